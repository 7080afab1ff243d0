/* The keys that every screen takes, and the pieces of offers that several share. */
#include "views/view.h"
#include "views/write.h"

bool has_place(Session *session)
{
    return session->row.at.path != NULL;
}

bool has_services(Session *session)
{
    return session->scan && session->scan->facts.services.count > 1;
}

bool lacks_service(Session *session)
{
    return has_services(session) && !session_service(session);
}

bool can_undo(Session *session)
{
    return session->written != NULL;
}

void edit_place(Session *session)
{
    keep_text(&session->wants.edit_path, session->row.at.path);
    session->wants.edit_line = session->row.at.line;
}

void show_place(Session *session)
{
    keep_text(&session->screens.source.path, session->row.at.path);
    session->screens.source.line = session->row.at.line;
    session_open(session, SCREEN_SOURCE);
}

void choose_service(Session *session)
{
    const Service *service = session_service(session);
    session_open(session, SCREEN_SERVICES);
    keep_text(&session_cursor(session)->key, service ? service->project : "");
}

void undo_write(Session *session)
{
    write_undo(session);
}

static void set_filter(Session *session, const char *text)
{
    Cursor *cursor = session_cursor(session);
    keep_text(&cursor->filter, *text ? text : NULL);
    cursor->in_detail = false;
    cursor->seek = cursor->filter ? 1 : 0;
    if (cursor->filter) {
        keep_text(&cursor->key, NULL);
        cursor->index = -1;
    }
}

void start_filter(Session *session)
{
    session_ask(session, (Question){.label = "Filter", .answer = set_filter, .live = true},
                session_cursor(session)->filter);
}

void seek_next(Session *session)
{
    session_cursor(session)->seek = 1;
}

void seek_previous(Session *session)
{
    session_cursor(session)->seek = -1;
}

void go_back(Session *session)
{
    Cursor *cursor = session_cursor(session);
    if (cursor->in_detail)
        cursor->in_detail = false;
    else if (cursor->filter)
        keep_text(&cursor->filter, NULL);
    else if (session->overlay_count)
        session_close(session);
    else if (session->tab > SCREEN_STACK)
        session_go(session, session->tab > SCREEN_LENS ? SCREEN_LENS : session->tab - 1);
}

static void go_stack(Session *session)
{
    session_go(session, SCREEN_STACK);
}

void go_optin(Session *session)
{
    session_go(session, SCREEN_OPTIN);
}

void go_scaffold(Session *session)
{
    session_go(session, SCREEN_SCAFFOLD);
}

void go_lens(Session *session)
{
    session_go(session, SCREEN_LENS);
}

void go_coverage(Session *session)
{
    session_go(session, SCREEN_COVERAGE);
}

void go_test(Session *session)
{
    session_go(session, SCREEN_TEST);
}

static bool on_tab(Session *session)
{
    return !session->overlay_count;
}

static void open_why(Session *session)
{
    const char *topic = session->row.topic ? session->row.topic : view_of(session_screen(session))->topic;
    if (topic || !session->screens.why.topic)
        session->screens.why.topic = topic ? topic : "contract";
    session_open(session, SCREEN_WHY);
}

void open_map(Session *session)
{
    session_open(session, SCREEN_MAP);
}

void open_glossary(Session *session)
{
    session_open(session, SCREEN_GLOSSARY);
}

static void open_help(Session *session)
{
    session_open(session, SCREEN_HELP);
}

static void refresh(Session *session)
{
    session->wants.scan = session->wants.repaint = true;
}

static void toggle_pause(Session *session)
{
    session->progress.paused = !session->progress.paused;
    session->wants.scan |= !session->progress.paused;
}

static void next_theme(Session *session)
{
    session->wants.next_theme = true;
}

static void toggle_mouse(Session *session)
{
    session->wants.toggle_mouse = true;
}

static void quit(Session *session)
{
    session->wants.quit = true;
}

const Offer common_offers[] = {
    {ACTION_STACK, NULL, NULL, go_stack},
    {ACTION_OPTIN, NULL, NULL, go_optin},
    {ACTION_SCAFFOLD, NULL, NULL, go_scaffold},
    {ACTION_LENS, NULL, NULL, go_lens},
    {ACTION_COVERAGE, NULL, NULL, go_coverage},
    {ACTION_TEST, NULL, NULL, go_test},
    {ACTION_CHANGES, NULL, NULL, go_changes},
    {ACTION_BACK, NULL, NULL, go_back},
    {ACTION_WHY, "why", on_tab, open_why},
    {ACTION_WHY, NULL, NULL, open_why},
    {ACTION_MAP, NULL, NULL, open_map},
    {ACTION_GLOSSARY, NULL, NULL, open_glossary},
    {ACTION_REFRESH, NULL, NULL, refresh},
    {ACTION_PAUSE, NULL, NULL, toggle_pause},
    {ACTION_THEME, NULL, NULL, next_theme},
    {ACTION_MOUSE, NULL, NULL, toggle_mouse},
    {ACTION_HELP, "help", NULL, open_help},
    {ACTION_QUIT, "quit", NULL, quit},
    {0},
};
