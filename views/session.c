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
    pool_free(session->derived.pool);
    session->derived = (Derived){.pool = pool_new()};
}

void session_done(Session *session)
{
    char *const texts[] = {session->wants.edit_path, session->choices.prompt,
                           session->choices.service, session->choices.since,
                           session->error,           session->branch,
                           session->question.text,   session->question.first_text,
                           session->notice,          session->screens.source.path,
                           session->question.row_key};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++) {
        free(session->cursors[screen].key);
        free(session->cursors[screen].filter);
    }
    writes_free(session->screens.preview.write);
    writes_free(session->written);
    tour_free(session->tour);
    news_done(&session->screens.lens.news);
    pool_free(session->derived.pool);
    scan_free(session->scan);
}

void session_take_scan(Session *session, Scan *scan, const char *error, unsigned question_number)
{
    if (scan && session->verify)
        verify_settle_scan(session->verify, scan);
    const Report *before = session_report(session), *after = scan ? scan->report : NULL;
    if (before && after && question_number == session->scan_question_number)
        news_update(&session->screens.lens.news, before, after);
    else
        news_done(&session->screens.lens.news);
    session->scan_question_number = question_number;
    drop_derived(session);
    scan_free(session->scan);
    session->scan = scan;
    keep_text(&session->error, error);
}

void session_choices_changed(Session *session)
{
    drop_derived(session);
    session->choices.number++;
    session->wants.scan = true;
}

void session_question_changed(Session *session)
{
    session->choices.question_number++;
    session_choices_changed(session);
}

const Report *session_report(const Session *session)
{
    return session->scan ? session->scan->report : NULL;
}

const Optin *session_optin(Session *session)
{
    if (!session->derived.optin && session->scan) {
        const OptinRequest request = {session->choices.optin, session->choices.prompt};
        Optin optin = optin_resolve(session->derived.pool, session->scan->snapshot, request);
        const Service *service = session_service(session);
        if (service)
            optin = optin_for(session->derived.pool, &optin,
                              &(Strings){(const char *[]){service->project}, 1, 1});
        session->derived.optin = pool_copy(session->derived.pool, &optin, sizeof optin);
    }
    return session->derived.optin;
}

const Service *session_service(const Session *session)
{
    const Scan *scan = session->scan;
    if (!scan)
        return NULL;
    VEC_EACH (service, scan->facts.services)
        if (scan->facts.services.count == 1 || text_is(service->project, session->choices.service))
            return service;
    const bool current = session->scan_question_number == session->choices.question_number;
    return current && scan->selected.count == 1 ? scan->selected.items[0] : NULL;
}

void session_choose_service(Session *session, const Service *service)
{
    if (service && service == session_service(session))
        return;
    keep_text(&session->choices.service, service ? service->project : NULL);
    session_question_changed(session);
}

static bool can_plan(Session *session)
{
    const Optin *optin = session_optin(session);
    return optin && !optin->blocker.type && !session->scan->blocker && session_service(session);
}

const Scaffold *session_scaffold(Session *session)
{
    if (session->derived.scaffold || !can_plan(session))
        return session->derived.scaffold;
    if (session->progress.scan_ms >= SLOW_SCAN_MS && !session->derived.scan_planned) {
        session->wants.scan |= !session->progress.scanning;
        return NULL;
    }
    const ScaffoldRequest request = {.service = session_service(session),
                                     .microcks = session->derived.optin->microcks};
    return session->derived.scaffold = scaffold_plan(session->derived.pool, session->scan, &request);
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
    keep_text(&question.row_key, session->row.key);
    question.caret = strlen(question.text);
    free(session->question.text);
    free(session->question.first_text);
    free(session->question.row_key);
    session->question = question;
}

const char *session_key(const Session *session, Action action)
{
    const char *key = keymap_key(session->keymap, action);
    return key ? key : "(no key)";
}
