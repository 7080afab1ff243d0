/* The coverage screen's detail and keys. */
#include "views/coverage.h"

#include "core/base/text.h"
#include "core/lens/drift.h"
#include "core/lens/promise.h"
#include "core/lens/skipped.h"
#include "views/lens.h"
#include "views/marks.h"
#include "views/write.h"

static bool on_operation(Session *session)
{
    return session->row.kind == COVERAGE_OPERATION;
}

static const CoverageRow *selected_response(Session *session)
{
    return on_operation(session) ? coverage_cell(session, session->row.item) : NULL;
}

static bool lacks_test(Session *session)
{
    return on_operation(session) && selected_response(session)->state == COVERED_NONE;
}

static const TestRun *skipped_test(Session *session)
{
    if (!lacks_test(session))
        return NULL;
    const OperationRows *operation = session->row.item;
    return skipped_test_of(&session->scan->facts, operation->service, selected_response(session));
}

static const char *state_words(Pool *pool, const CoverageRow *response, const TestRun *skipped)
{
    if (skipped)
        return pool_format(pool, "%s would test this response, but %s.", skipped->name, skipped->not_running);
    if (response->state == COVERED_NONE)
        return "No test asks for this response.";
    if (response->state == COVERED_FULL)
        return pool_format(pool, "Fully asserted, by %s.", counted(pool, response->tests.count, "test"));
    return pool_format(pool, "Tested, but no test asserts its %s.", missing_words(pool, &response->missing));
}

static void detail(Sheet *sheet, Session *session)
{
    const CoverageRow *response = selected_response(session);
    if (!response) {
        const Drift *drift = session->row.item;
        sheet->title = location_text(sheet->pool, drift->at);
        sheet_text(sheet, ROLE_WARNING, "! %s.", drift_headline(sheet->pool, drift));
        lens_add_source(sheet, session, drift->at);
        return;
    }
    sheet_title(sheet, pool_format(sheet->pool, "%s %s %s", response->promise.method, response->promise.path,
                                   response->status));
    const TestRun *skipped = skipped_test(session);
    const Mark mark = covered_mark(response->state);
    sheet_bullet(sheet, mark.role, mark.symbol, state_words(sheet->pool, response, skipped));
    if (skipped || response->tests.count) {
        const Location at = skipped ? skipped->at : response->tests.items[0];
        sheet_place(sheet, "", at);
        lens_add_source(sheet, session, at);
    }
    lens_add_promise(sheet, session, &response->promise, sheet->height);
    if (response->tests.count > 1)
        sheet_heading(sheet, "Also tested at");
    for (uint32_t i = 1; i < response->tests.count; i++)
        sheet_text(sheet, ROLE_MUTED, "%s", location_text(sheet->pool, response->tests.items[i]));
}

static bool has_test(Session *session)
{
    return on_operation(session) && selected_response(session)->tests.count;
}

static bool has_skipped_test(Session *session)
{
    return skipped_test(session) != NULL;
}

static void show_skipped_test(Session *session)
{
    session->row.at = skipped_test(session)->at;
    show_place(session);
}

static int selected_index(Session *session)
{
    return (int)(selected_response(session) - ((const OperationRows *)session->row.item)->responses);
}

static void move_left(Session *session)
{
    session->screens.coverage.response_index = selected_index(session) ? selected_index(session) - 1 : 0;
}

static void move_right(Session *session)
{
    session->screens.coverage.response_index = selected_index(session) + 1;
}

/* Within the row, else to the first gap of another. */
static void seek_gap(Session *session, int direction)
{
    const OperationRows *operation = session->row.item;
    if (on_operation(session))
        for (int i = selected_index(session) + direction; i >= 0 && i < operation->count; i += direction)
            if (operation->responses[i].state != COVERED_FULL) {
                session->screens.coverage.response_index = i;
                return;
            }
    session->screens.coverage.response_index = FIRST_GAP;
    session_cursor(session)->seek = direction;
}

static void next_gap(Session *session)
{
    seek_gap(session, 1);
}

static void previous_gap(Session *session)
{
    seek_gap(session, -1);
}

static void scaffold_response(Session *session)
{
    const CoverageRow *response = selected_response(session);
    const ResponseKey only = {response->promise.method, response->promise.path, response->status};
    const ScaffoldRequest request = {.service = ((const OperationRows *)session->row.item)->service,
                                     .only = &only};
    write_propose_scaffold(session, scaffold_plan(session->derived.pool, session->scan, &request));
}

/* The defect of a response that is tested in part, or NULL. */
static const Defect *weakness(Session *session)
{
    const CoverageRow *response = selected_response(session);
    if (!response || response->state != COVERED_PARTIAL)
        return NULL;
    VEC_EACH (defect, session_report(session)->defects)
        if (defect->kind == DEFECT_WEAK_RESPONSE && promise_is_row(defect->promise, response))
            return defect;
    return NULL;
}

static bool has_weakness(Session *session)
{
    return weakness(session) != NULL;
}

static void mend_weakness(Session *session)
{
    const Defect *defect = weakness(session);
    mend_propose(session, &(DefectGroup){{&defect, 1, 1}});
}

static const Offer offers[] = {
    {ACTION_OPEN, "its test", has_test, show_place},
    {ACTION_OPEN, NULL, has_skipped_test, show_skipped_test},
    {ACTION_OPEN, NULL, has_place, show_place},
    {ACTION_FIX, "the skipped test", has_skipped_test, show_skipped_test},
    {ACTION_FIX, "scaffold", lacks_test, scaffold_response},
    {ACTION_FIX, "fix", has_weakness, mend_weakness},
    {ACTION_NEXT, "next gap", NULL, next_gap},
    {ACTION_PREVIOUS, NULL, NULL, previous_gap},
    {ACTION_UNDO, "undo", can_undo, undo_write},
    {ACTION_RIGHT, "next cell", on_operation, move_right},
    {ACTION_LEFT, NULL, on_operation, move_left},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_FILTER, "filter", NULL, start_filter},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View coverage_view = {.name = "Coverage",
                            .topic = "coverage",
                            .list_share = 60,
                            .list = coverage_list,
                            .detail = detail,
                            .offers = offers};
