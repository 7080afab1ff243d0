/* The third step: the plan as a tree of files, each with its diff. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "views/excerpt.h"
#include "views/marks.h"
#include "views/view.h"
#include "views/write.h"

enum { KIND = 8, ROOMY = 44 };

static int by_folder(const void *a, const void *b)
{
    const char *left = (*(const FileChange *const *)a)->path, *right = (*(const FileChange *const *)b)->path;
    const size_t left_folder = (size_t)(path_name(left) - left),
                 right_folder = (size_t)(path_name(right) - right);
    const int order = strncmp(left, right, left_folder < right_folder ? left_folder : right_folder);
    if (order || left_folder == right_folder)
        return order ? order : strcmp(left, right);
    return left_folder < right_folder ? -1 : 1;
}

static void add_file(Listing *listing, const FileChange *change, const char *branch)
{
    const bool second = text_is(change->label, LABEL_LAYER_2), first = text_is(change->label, LABEL_LAYER_1);
    Row *row = listing_add(listing, change->path, 0, change);
    row->topic = second ? "layer-2" : NULL;
    const Span kind = change_kind(change);
    line_column(row->line, ROLE_BORDER, 0, branch);
    const int kind_width = listing->width >= ROOMY ? KIND : 0;
    line_column(row->line, ROLE_TEXT, listing->width - KIND - kind_width - (*branch ? 2 : 0),
                path_name(change->path));
    line_column(row->line, kind.role, kind_width + 1,
                pool_format(listing->pool, " %s", kind_width ? kind.text : ""));
    line_column(row->line, first ? ROLE_ACCENT : second ? ROLE_KEYWORD : ROLE_MUTED, 0, change->label);
}

static void list(Listing *listing, Session *session)
{
    const Scaffold *scaffold = session_scaffold(session);
    listing->title = "Preview: nothing is written until you confirm";
    line_add(listing_add(listing, "", 0, NULL)->line, ROLE_STRONG, "Summary");
    if (!scaffold)
        return;
    VEC(const FileChange *) changes = {0};
    VEC_EACH (change, scaffold->plan.changes)
        vec_push(listing->pool, &changes, change);
    vec_sort(&changes, by_folder);
    const char *folder = "";
    VEC_EACH (change, changes) {
        const char *own = path_folder(listing->pool, (*change)->path);
        if (!text_is(own, folder))
            line_add(listing_add(listing, NULL, 0, NULL)->line, ROLE_MUTED, "%s/", own);
        folder = own;
        const bool last =
            change == &vec_last(&changes) || !text_is(path_folder(listing->pool, change[1]->path), folder);
        add_file(listing, *change, !*folder ? "" : last ? "└ " : "├ ");
    }
}

static void add_tests(Sheet *sheet, const Scaffold *scaffold, bool skipped)
{
    VEC_EACH (test, scaffold->tests) {
        if ((test->arrange != NULL) != skipped)
            continue;
        Line *line =
            line_hang(line_mark(sheet_line(sheet), outcome_mark(skipped ? OUTCOME_SKIPPED : OUTCOME_PASS)));
        line_add(line, ROLE_TEXT, "%s %s %s", test->response.method, test->response.path,
                 test->response.status);
        if (skipped)
            line_add(line, ROLE_MUTED, ": %s", test->arrange);
    }
}

static void add_summary(Sheet *sheet, const Scaffold *scaffold)
{
    sheet_text(sheet, ROLE_STRONG, "%s", scaffold_headline(sheet->pool, scaffold));
    if (scaffold->tests.count)
        VEC_EACH (stand_in, scaffold->stand_ins)
            sheet_bullet(sheet, ROLE_ACCENT, "·", *stand_in);
    if (scaffold->skipped)
        sheet_heading(sheet, "Left to do");
    add_tests(sheet, scaffold, true);
    if (scaffold->notes.count)
        sheet_heading(sheet, "Notes");
    VEC_EACH (note, scaffold->notes)
        sheet_bullet(sheet, ROLE_MUTED, "·", *note);
    if (scaffold->running)
        sheet_heading(sheet, "Will run");
    add_tests(sheet, scaffold, false);
}

static void detail(Sheet *sheet, Session *session)
{
    const Scaffold *scaffold = session_scaffold(session);
    const FileChange *change = session->row.item;
    sheet->title = change ? change->path : "Summary";
    if (change) {
        excerpt_change(sheet, change);
    } else if (lacks_service(session)) {
        sheet_text(sheet, ROLE_TEXT, "There are several services. Press %s to choose one.",
                   session_key(session, ACTION_OPEN));
    } else if (!scaffold) {
        sheet_bullet(sheet, ROLE_ACCENT, spinner(session->progress.tick), "Planning the tests");
    } else if (scaffold->blocker) {
        sheet_bullet(sheet, ROLE_WARNING, "!", scaffold->blocker);
        excerpt_around(sheet, session, scaffold->blocker_at, 2, 2);
    } else {
        add_summary(sheet, scaffold);
    }
}

static bool has_changes(Session *session)
{
    const Scaffold *scaffold = session_scaffold(session);
    return scaffold && scaffold->plan.changes.count;
}

static bool is_planned(Session *session)
{
    return session_scaffold(session) != NULL;
}

static void propose(Session *session)
{
    write_propose_scaffold(session, session_scaffold(session));
}

static const Offer offers[] = {
    {ACTION_OPEN, "write…", has_changes, propose},
    {ACTION_OPEN, "choose a service", lacks_service, choose_service},
    {ACTION_OPEN, "next", is_planned, go_lens},
    {ACTION_LENS, "skip", has_changes, go_lens},
    {ACTION_UNDO, "undo", can_undo, undo_write},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View scaffold_view = {.name = "Scaffold",
                            .topic = "layer-1",
                            .list_share = 33,
                            .list = list,
                            .detail = detail,
                            .offers = offers};
