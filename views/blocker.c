/* Stands in for a screen that has nothing to show: before the first scan, after an error, and when blocked.
 */
#include "views/excerpt.h"
#include "views/marks.h"
#include "views/view.h"

static void add_blocker(Sheet *sheet, Session *session, const Blocker *blocker)
{
    sheet->title = pool_format(sheet->pool, "Blocked: %s", blocker->type);
    sheet_bullet(sheet, ROLE_FAIL, "✗", blocker->message);
    if (blocker->at.path) {
        sheet_place(sheet, "", blocker->at);
        excerpt_around(sheet, session, blocker->at, 3, 2);
    }
    sheet_gap(sheet);
    VEC_EACH (fact, blocker->context)
        line_column(sheet_field(sheet, 10, fact->key), ROLE_TEXT, 0, fact->value);
}

static void detail(Sheet *sheet, Session *session)
{
    if (!session->scan && !session->error) {
        sheet->title = "Scanning";
        sheet_bullet(sheet, ROLE_ACCENT, spinner(session->progress.tick),
                     session->progress.stage ? session->progress.stage : scan_stage_name(STAGE_FILES));
        return;
    }
    if (session->error) {
        sheet->title = "The scan failed";
        sheet_bullet(sheet, ROLE_FAIL, "✗", session->error);
    } else if (session->scan->blocker) {
        add_blocker(sheet, session, session->scan->blocker);
    } else {
        sheet->title = "Nothing to show";
        sheet_text(sheet, ROLE_TEXT, "No service is among the files that are judged.");
    }
    sheet_gap(sheet);
    sheet_text(sheet, ROLE_MUTED, "This screen clears by itself once that is changed.");
}

static bool has_file(Session *session)
{
    return session->scan && session->scan->blocker && session->scan->blocker->at.path;
}

static void edit_file(Session *session)
{
    session->row.at = session->scan->blocker->at;
    edit_place(session);
}

static bool blocked_by_optin(Session *session)
{
    return session->scan && session->scan->optin.blocker.type && session->scan->facts.services.count;
}

static bool failed_when_narrowed(Session *session)
{
    return session->error && (session->choices.service || session->choices.scope != SCOPE_TREE);
}

static void widen(Session *session)
{
    keep_text(&session->choices.service, NULL);
    session->choices.scope = SCOPE_TREE;
    session_question_changed(session);
}

static const Offer offers[] = {
    {ACTION_EDIT, "edit", has_file, edit_file},
    {ACTION_OPEN, "choose on screen", blocked_by_optin, go_optin},
    {ACTION_OPEN, "judge the whole tree", failed_when_narrowed, widen},
    {0},
};

const View blocker_view = {.name = "Blocker", .topic = "contract", .detail = detail, .offers = offers};
