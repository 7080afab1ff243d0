/* Operations against responses: which are asserted, and where contract and source have drifted apart. */
#include "core/base/text.h"
#include "core/lens/drift.h"
#include "core/lens/promise.h"
#include "views/excerpt.h"
#include "views/lens.h"
#include "views/marks.h"
#include "views/write.h"

#include <stdlib.h>

enum { ROW_OPERATION = 1, ROW_DRIFT };
enum { METHOD = 7, CELL = 7, BAR = 10 };

/* The adjacent coverage rows of one operation. */
typedef struct {
    const Service *service;
    const CoverageRow *responses;
    int count;
} Group;

typedef struct {
    Strings statuses; /* one column each; empty where they do not fit, and cells are packed */
    int path_width;
} Columns;

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Columns columns_of(const Listing *listing, const ServiceReport *result)
{
    Columns columns = {0};
    int longest = 0;
    VEC_EACH (response, result->coverage) {
        if (!strings_have(&columns.statuses, response->status))
            vec_push(listing->pool, &columns.statuses, response->status);
        const int length = (int)strlen(response->promise.path) + 1;
        longest = length > longest ? length : longest;
    }
    vec_sort(&columns.statuses, by_text);
    int room = listing->width - METHOD - CELL * (int)columns.statuses.count;
    if (room < longest && room < listing->width / 2 - METHOD) {
        columns.statuses.count = 0;
        room = listing->width * 3 / 5 - METHOD;
    }
    columns.path_width = longest < room ? longest : room > 1 ? room : 1;
    return columns;
}

static int selected_index(const Session *session, const Group *group)
{
    return session->response_index < group->count ? session->response_index : group->count - 1;
}

static void add_cell(Line *line, const CoverageRow *response, bool selected)
{
    const Mark mark = covered_mark(response->state);
    line_column(line, mark.role, CELL,
                pool_format(line->pool, selected ? "[%s %.3s]" : " %s %.3s", mark.symbol, response->status));
}

static void add_group(Listing *listing, const Session *session, const Group *group, const Columns *columns)
{
    const Promise *promise = &group->responses->promise;
    const char *method = promise->method ? promise->method : "ANY";
    Row *row = listing_add(listing,
                           pool_format(listing->pool, "%s %s %s",
                                       promise->contract ? promise->contract->path : group->service->project,
                                       method, promise->path),
                           ROW_OPERATION, pool_copy(listing->pool, group, sizeof *group));
    const CoverageRow *chosen = &group->responses[selected_index(session, group)];
    const bool selected = text_is(row->key, session->cursors[SCREEN_COVERAGE].key);
    row->at = chosen->tests.count ? chosen->tests.items[0] : chosen->at;
    line_column(line_column(row->line, ROLE_KEYWORD, METHOD, method), ROLE_TEXT, columns->path_width,
                promise->path);
    for (const CoverageRow *response = group->responses; response < group->responses + group->count;
         response++) {
        row->to_mend |= response->state != COVERED_FULL;
        if (!columns->statuses.count)
            add_cell(row->line, response, selected && response == chosen);
    }
    VEC_EACH (status, columns->statuses) {
        int i = 0;
        while (i < group->count && !text_is(group->responses[i].status, *status))
            i++;
        if (i < group->count)
            add_cell(row->line, &group->responses[i], selected && &group->responses[i] == chosen);
        else
            line_column(row->line, ROLE_BORDER, CELL, " ·");
    }
}

static int by_status(const void *a, const void *b)
{
    return strcmp(((const CoverageRow *)a)->status, ((const CoverageRow *)b)->status);
}

static void add_matrix(Listing *listing, const Session *session, const ServiceReport *result)
{
    const Columns columns = columns_of(listing, result);
    for (uint32_t start = 0, end = 0; start < result->coverage.count; start = end) {
        const Promise *first = &result->coverage.items[start].promise;
        for (end = start + 1; end < result->coverage.count; end++) {
            const Promise *next = &result->coverage.items[end].promise;
            if (!text_is(next->path, first->path) || !text_is(next->method, first->method))
                break;
        }
        CoverageRow *responses =
            pool_copy(listing->pool, &result->coverage.items[start], (end - start) * sizeof *responses);
        qsort(responses, end - start, sizeof *responses, by_status);
        add_group(listing, session, &(Group){result->service, responses, (int)(end - start)}, &columns);
    }
}

static const char *drift_words(const Drift *drift)
{
    return drift->kind == DRIFT_WITHIN          ? drift->description
           : drift->kind == DRIFT_NOT_IN_SOURCE ? "in the contract, not in the source"
                                                : "in the source, not in the contract";
}

static void add_service(Listing *listing, const Session *session, const ServiceReport *result)
{
    Row *row = listing_add(listing, NULL, 0, NULL);
    row->heading = true;
    line_coverage(line_add(row->line, ROLE_STRONG, "%s  ", result->service->name), result->covered, BAR);
    line_add(row->line, ROLE_MUTED, "  by %s",
             result->service->contracts.count ? "its contract" : "its source");
    add_matrix(listing, session, result);
    VEC_EACH (drift, result->drift) {
        const char *method = drift->method ? drift->method : "ANY";
        row = listing_add(listing,
                          pool_format(listing->pool, "drift %s %s", result->service->project,
                                      drift_headline(listing->pool, drift)),
                          ROW_DRIFT, drift);
        row->at = drift->at;
        row->to_mend = true;
        line_add(line_column(row->line, ROLE_KEYWORD, METHOD, method), ROLE_TEXT, "%s  ", drift->path);
        line_add(row->line, ROLE_WARNING, "! drift: %s", drift_words(drift));
    }
}

static void list(Listing *listing, Session *session)
{
    size_t covered[COVERED_FULL + 1] = {0}, drift = 0;
    listing->title = "Which responses are asserted?";
    VEC_EACH (result, session_report(session)->services) {
        add_service(listing, session, result);
        for (Covered state = 0; state <= COVERED_FULL; state++)
            covered[state] += result->covered[state];
        drift += result->drift.count;
    }
    for (int state = COVERED_FULL; state >= COVERED_NONE; state--)
        line_add(line_mark(listing->status, covered_mark((Covered)state)), ROLE_TEXT, "%zu %s%s",
                 covered[state], covered_name((Covered)state), state == COVERED_NONE ? "" : "  ");
    if (drift)
        line_add(listing->status, ROLE_WARNING, "  ! %zu drift", drift);
}

static const CoverageRow *selected_response(const Session *session)
{
    const Group *group = session->row.item;
    return session->row.kind == ROW_OPERATION ? &group->responses[selected_index(session, group)] : NULL;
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
    sheet->title =
        pool_format(sheet->pool, "%s %s %s", response->promise.method ? response->promise.method : "ANY",
                    response->promise.path, response->status);
    Line *line = line_hang(line_mark(sheet_line(sheet), covered_mark(response->state)));
    if (response->state == COVERED_NONE)
        line_add(line, ROLE_TEXT, "No running test speaks of this response.");
    else if (response->state == COVERED_FULL)
        line_add(line, ROLE_TEXT, "Fully asserted, by %s.",
                 counted(sheet->pool, response->tests.count, "test"));
    else
        line_add(line, ROLE_TEXT, "Tested, but no test asserts its %s.",
                 missing_words(sheet->pool, &response->missing));
    if (response->tests.count) {
        sheet_place(sheet, "", response->tests.items[0]);
        lens_add_source(sheet, session, response->tests.items[0]);
    }
    lens_add_promise(sheet, session, &response->promise, sheet->height);
    if (response->tests.count > 1)
        sheet_heading(sheet, "Also tested at");
    for (uint32_t i = 1; i < response->tests.count; i++)
        sheet_text(sheet, ROLE_MUTED, "%s", location_text(sheet->pool, response->tests.items[i]));
}

static bool on_operation(Session *session)
{
    return session->row.kind == ROW_OPERATION;
}

static bool has_test(Session *session)
{
    return on_operation(session) && selected_response(session)->tests.count;
}

static bool lacks_test(Session *session)
{
    return on_operation(session) && selected_response(session)->state == COVERED_NONE;
}

static void move_left(Session *session)
{
    const int index = selected_index(session, session->row.item);
    session->response_index = index > 0 ? index - 1 : 0;
}

static void move_right(Session *session)
{
    session->response_index = selected_index(session, session->row.item) + 1;
}

static void scaffold_response(Session *session)
{
    const CoverageRow *response = selected_response(session);
    const ResponseKey only = {response->promise.method, response->promise.path, response->status};
    const ScaffoldRequest request = {.service = ((const Group *)session->row.item)->service, .only = &only};
    write_propose_scaffold(session, scaffold_plan(session->derived, session->scan, &request));
}

static const Offer offers[] = {
    {ACTION_OPEN, "its test", has_test, show_place},
    {ACTION_OPEN, NULL, has_place, show_place},
    {ACTION_FIX, "scaffold", lacks_test, scaffold_response},
    {ACTION_RIGHT, "next cell", on_operation, move_right},
    {ACTION_LEFT, NULL, on_operation, move_left},
    {ACTION_UNDO, "undo", can_undo, undo_write},
    {ACTION_NEXT, "next gap", NULL, seek_next},
    {ACTION_PREVIOUS, NULL, NULL, seek_previous},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_FILTER, "filter", NULL, start_filter},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View coverage_view = {.name = "Coverage",
                            .topic = "coverage",
                            .list_share = 55,
                            .list = list,
                            .detail = detail,
                            .offers = offers};
