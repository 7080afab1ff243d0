#include "views/session.h"

#include "core/base/text.h"
#include "views/tour.h"
#include "views/write.h"

#include <stdlib.h>

enum { SLOW_SCAN_MS = 100 };

void keep_text(char **slot, const char *text)
{
    char *copy = text ? memory_strdup(text) : NULL;
    free(*slot);
    *slot = copy;
}

static void drop_derived(Session *session)
{
    pool_free(session->derived);
    session->derived = pool_new();
    session->optin = NULL;
    session->scaffold = NULL;
    session->scan_planned = false;
    session->sources = (Map){0};
}

void session_done(Session *session)
{
    char *const texts[] = {
        session->wants.edit_path, session->prompt,      session->service,        session->since,
        session->error,           session->branch,      session->question.text,  session->question.first_text,
        session->notice,          session->source_path, session->defect_to_allow};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++) {
        free(session->cursors[screen].key);
        free(session->cursors[screen].filter);
    }
    writes_free(session->pending);
    writes_free(session->written);
    tour_free(session->tour);
    news_done(&session->news);
    pool_free(session->derived);
    scan_free(session->scan);
}

void session_take_scan(Session *session, Scan *scan, const char *error, unsigned question_number)
{
    if (scan && session->verify)
        verify_settle_scan(session->verify, scan);
    const Report *before = session_report(session), *after = scan ? scan->report : NULL;
    if (before && after && question_number == session->scan_question_number)
        news_update(&session->news, before, after);
    else
        news_done(&session->news);
    session->scan_question_number = question_number;
    drop_derived(session);
    scan_free(session->scan);
    session->scan = scan;
    keep_text(&session->error, error);
}

void session_choices_changed(Session *session)
{
    drop_derived(session);
    session->choices_number++;
    session->wants.scan = true;
}

void session_question_changed(Session *session)
{
    session->question_number++;
    session_choices_changed(session);
}

const Report *session_report(const Session *session)
{
    return session->scan ? session->scan->report : NULL;
}

const Optin *session_optin(Session *session)
{
    if (!session->optin && session->scan) {
        const OptinRequest request = {session->choice, session->prompt};
        Optin optin = optin_resolve(session->derived, session->scan->snapshot, request);
        const Service *service = session_service(session);
        if (service)
            optin = optin_for(session->derived, &optin, &(Strings){(const char *[]){service->project}, 1, 1});
        session->optin = pool_copy(session->derived, &optin, sizeof optin);
    }
    return session->optin;
}

const Service *session_service(const Session *session)
{
    const Scan *scan = session->scan;
    if (!scan)
        return NULL;
    VEC_EACH (service, scan->facts.services)
        if (scan->facts.services.count == 1 || text_is(service->project, session->service))
            return service;
    const bool current = session->scan_question_number == session->question_number;
    return current && scan->selected.count == 1 ? scan->selected.items[0] : NULL;
}

void session_choose_service(Session *session, const Service *service)
{
    if (service && service == session_service(session))
        return;
    keep_text(&session->service, service ? service->project : NULL);
    session_question_changed(session);
}

static bool can_plan(Session *session)
{
    const Optin *optin = session_optin(session);
    return optin && !optin->blocker.type && !session->scan->blocker && session_service(session);
}

const Scaffold *session_scaffold(Session *session)
{
    if (session->scaffold || !can_plan(session))
        return session->scaffold;
    if (session->scan_ms >= SLOW_SCAN_MS && !session->scan_planned) {
        session->wants.scan |= !session->scanning;
        return NULL;
    }
    const ScaffoldRequest request = {.service = session_service(session),
                                     .microcks = session->optin->microcks};
    return session->scaffold = scaffold_plan(session->derived, session->scan, &request);
}

/* The walkthrough needs a service, and from the scaffold on a tab needs a scan that is not blocked. */
static bool tab_is_blocked(const Session *session)
{
    const Scan *scan = session->scan;
    if (!scan)
        return true;
    return (session->tab <= SCREEN_SCAFFOLD && !scan->facts.services.count) ||
           (session->tab >= SCREEN_SCAFFOLD && !scan->report);
}

Screen session_screen_behind(const Session *session, int depth)
{
    if (depth < session->overlay_count)
        return session->overlays[session->overlay_count - 1 - depth];
    return tab_is_blocked(session) ? SCREEN_BLOCKER : session->tab;
}

Screen session_screen(const Session *session)
{
    return session_screen_behind(session, 0);
}

Cursor *session_cursor(Session *session)
{
    return &session->cursors[session_screen(session)];
}

void session_go(Session *session, Screen tab)
{
    session->overlay_count = 0;
    session->tab = tab;
    session->cursors[tab].in_detail = false;
}

void session_open(Session *session, Screen overlay)
{
    if (session_screen(session) == overlay) {
        session_close(session);
        return;
    }
    for (int i = 0; i < session->overlay_count; i++)
        if (session->overlays[i] == overlay)
            session->overlay_count = i;
    session->overlays[session->overlay_count++] = overlay;
    Cursor *cursor = &session->cursors[overlay];
    keep_text(&cursor->filter, NULL);
    cursor->scrolled = cursor->in_detail = false;
}

void session_close(Session *session)
{
    if (session->overlay_count)
        session->overlay_count--;
}

void session_notify(Session *session, Role role, const char *format, ...)
{
    Pool *pool = pool_new();
    va_list arguments;
    va_start(arguments, format);
    keep_text(&session->notice, pool_vformat(pool, format, arguments));
    va_end(arguments);
    session->notice_role = role;
    pool_free(pool);
}

void session_ask(Session *session, Question question, const char *text)
{
    keep_text(&question.text, text ? text : "");
    keep_text(&question.first_text, question.text);
    question.caret = strlen(question.text);
    free(session->question.text);
    free(session->question.first_text);
    session->question = question;
}

const char *session_key(const Session *session, Action action)
{
    const char *key = keymap_key(session->keymap, action);
    return key ? key : "(no key)";
}
