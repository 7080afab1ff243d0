/* The coverage screen's list: operations against responses, by resource where there are many. */
#include "core/base/text.h"
#include "core/lens/drift.h"
#include "views/coverage.h"
#include "views/marks.h"
#include "views/routes.h"

#include <stdlib.h>

enum { METHOD = 7, CELL = 7, BAR = 10, LEAST_PATH = 16, MOST_IN_RESOURCE = 10 };

typedef VEC(const OperationRows *) Operations;

typedef struct {
    Listing *listing;
    const Session *session;
    uint32_t hidden; /* segments of each route, which the service's heading shows */
} Builder;

/* How the operations of one resource are laid out. */
typedef struct {
    RouteSet routes;
    uint32_t hidden;  /* segments, which a heading shows */
    Strings statuses; /* one column each; empty where they do not fit, and cells are packed */
    int indent, path_width;
    bool marks_only; /* only the selected cell has room for its status */
} Table;

static const char *path_of(const OperationRows *operation)
{
    return operation->responses->promise.path;
}

static RouteSet routes_of(Pool *pool, const Operations *operations)
{
    RouteSet routes = {.pool = pool};
    VEC_EACH (operation, *operations)
        route_set_add(&routes, path_of(*operation));
    return routes;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int least_of(int a, int b)
{
    return a < b ? a : b;
}

static Table table_of(const Listing *listing, const Operations *operations, uint32_t hidden, int indent)
{
    Table table = {routes_of(listing->pool, operations), hidden, .indent = indent};
    int most_cells = 0;
    VEC_EACH (operation, *operations) {
        most_cells = (*operation)->count > most_cells ? (*operation)->count : most_cells;
        for (int i = 0; i < (*operation)->count; i++)
            if (!strings_have(&table.statuses, (*operation)->responses[i].status))
                vec_push(listing->pool, &table.statuses, (*operation)->responses[i].status);
    }
    vec_sort(&table.statuses, by_text);
    const int width = listing->width - indent - METHOD;
    const int longest = table.routes.widest - text_columns(route_set_prefix(&table.routes, hidden)) + 2;
    const int wanted =
        indent && longest < width * 2 / 5 ? width * 2 / 5 : longest; /* so that resources line up */
    int room = width - CELL * (int)table.statuses.count;
    if (room < wanted || indent) {
        table.statuses.count = 0;
        room = width - CELL * most_cells;
    }
    table.marks_only = room < least_of(longest, LEAST_PATH);
    if (table.marks_only)
        room = width - CELL - 2 * (most_cells - 1);
    table.path_width = room > 2 ? least_of(wanted, room) : 2;
    return table;
}

const CoverageRow *coverage_cell(const Session *session, const OperationRows *operation)
{
    if (session->screens.coverage.response_index != FIRST_GAP)
        return &operation
                    ->responses[least_of(session->screens.coverage.response_index, operation->count - 1)];
    for (int i = 0; i < operation->count; i++)
        if (operation->responses[i].state != COVERED_FULL)
            return &operation->responses[i];
    return operation->responses;
}

static void add_cell(Line *line, const Table *table, const CoverageRow *response, bool selected)
{
    const Mark mark = covered_mark(response->state);
    if (table->marks_only && !selected)
        line_add(line, mark.role, " %s", mark.symbol);
    else
        line_column(
            line, mark.role, CELL,
            pool_format(line->pool, selected ? "[%s %.3s]" : " %s %.3s", mark.symbol, response->status));
}

static void add_cells(Line *line, const Table *table, const OperationRows *operation,
                      const CoverageRow *selected)
{
    const CoverageRow *response = operation->responses, *end = response + operation->count;
    VEC_EACH (status, table->statuses)
        if (response < end && text_is(response->status, *status)) {
            add_cell(line, table, response, response == selected);
            response++;
        } else {
            line_column(line, ROLE_BORDER, CELL, " ·");
        }
    for (; response < end; response++)
        add_cell(line, table, response, response == selected);
}

static void add_operation(const Builder *builder, const Table *table, const OperationRows *operation)
{
    Pool *pool = builder->listing->pool;
    const Promise *promise = &operation->responses->promise;
    const char *name = text_concat(pool, promise->method, " ", promise->path, NULL);
    const char *key = text_concat(
        pool, promise->contract ? promise->contract->path : operation->service->project, " ", name, NULL);
    Row *row = listing_add(builder->listing, key, COVERAGE_OPERATION, operation);
    const CoverageRow *chosen = coverage_cell(builder->session, operation);
    row->at = chosen->tests.count ? chosen->tests.items[0] : chosen->at;
    row->full_text = name;
    for (int i = 0; i < operation->count; i++)
        row->to_mend |= operation->responses[i].state != COVERED_FULL;
    line_column(line_column(row->line, ROLE_TEXT, table->indent, ""), ROLE_KEYWORD, METHOD, promise->method);
    line_column(row->line, ROLE_TEXT, table->path_width,
                route_set_label(&table->routes, promise->path, table->hidden, table->path_width - 1));
    add_cells(row->line, table, operation,
              text_is(key, builder->session->cursors[SCREEN_COVERAGE].key) ? chosen : NULL);
}

static void add_caption(const Builder *builder, const Table *table, const Operations *operations)
{
    enum { COUNTS = 10 };
    size_t full = 0, total = 0;
    VEC_EACH (operation, *operations)
        for (int i = 0; i < (*operation)->count; i++, total++)
            full += (*operation)->responses[i].state == COVERED_FULL;
    Row *row = listing_add(builder->listing, NULL, 0, NULL);
    row->heading = row->caption = true;
    const RouteSet alone = {.pool = builder->listing->pool};
    line_column(row->line, ROLE_STRONG, 0,
                route_set_label(&alone, route_set_prefix(&table->routes, table->hidden), builder->hidden,
                                builder->listing->width - COUNTS));
    line_add(row->line, ROLE_MUTED, "  %zu/%zu", full, total);
}

/* The operations under their first `depth` segments. */
static void add_resource(const Builder *builder, const Operations *operations, uint32_t depth)
{
    if (!operations->count)
        return;
    const bool named = depth > builder->hidden;
    const Table table = table_of(builder->listing, operations, depth, named ? 2 : 0);
    if (named)
        add_caption(builder, &table, operations);
    VEC_EACH (operation, *operations)
        add_operation(builder, &table, *operation);
}

typedef struct {
    const char *segment;
    Operations operations;
} Branch;

/* Splits the operations by the segment after those that all share. Those of a lone route stay here, as do the
 * few that go on with a parameter. */
static void add_resources(const Builder *builder, const Operations *operations)
{
    Pool *pool = builder->listing->pool;
    const uint32_t depth = routes_of(pool, operations).shared;
    Map by_segment = {0};
    VEC(Branch *) branches = {0};
    VEC_EACH (operation, *operations) {
        const Strings segments = text_split(pool, path_of(*operation), '/');
        const char *segment = depth < segments.count ? segments.items[depth] : "";
        void **slot = map_slot(pool, &by_segment, segment);
        if (!*slot)
            vec_push(pool, &branches, *slot = pool_copy(pool, &(Branch){.segment = segment}, sizeof(Branch)));
        vec_push(pool, &((Branch *)*slot)->operations, *operation);
    }
    Operations here = {0};
    VEC_EACH (item, branches) {
        Operations *own = &(*item)->operations;
        const char first = *(*item)->segment;
        if (!first || routes_of(pool, own).routes.count == 1 ||
            (first == '{' && own->count <= MOST_IN_RESOURCE))
            for (; own->count; own->count--)
                vec_push(pool, &here, *own->items++);
    }
    add_resource(builder, &here, depth);
    VEC_EACH (item, branches)
        if ((*item)->operations.count > MOST_IN_RESOURCE)
            add_resources(builder, &(*item)->operations);
        else
            add_resource(builder, &(*item)->operations, routes_of(pool, &(*item)->operations).shared);
}

static int by_status(const void *a, const void *b)
{
    return strcmp(((const CoverageRow *)a)->status, ((const CoverageRow *)b)->status);
}

static int by_route(const void *left, const void *right)
{
    const OperationRows *a = *(const OperationRows *const *)left, *b = *(const OperationRows *const *)right;
    const int order = strcmp(path_of(a), path_of(b));
    return order ? order : strcmp(a->responses->promise.method, b->responses->promise.method);
}

static Operations operations_of(Pool *pool, const ServiceReport *result)
{
    Operations operations = {0};
    for (uint32_t start = 0, end = 0; start < result->coverage.count; start = end) {
        const Promise *first = &result->coverage.items[start].promise;
        for (end = start + 1; end < result->coverage.count; end++) {
            const Promise *next = &result->coverage.items[end].promise;
            if (!text_is(next->path, first->path) || !text_is(next->method, first->method))
                break;
        }
        CoverageRow *responses =
            pool_copy(pool, &result->coverage.items[start], (end - start) * sizeof *responses);
        qsort(responses, end - start, sizeof *responses, by_status);
        const OperationRows operation = {result->service, responses, (int)(end - start)};
        vec_push(pool, &operations, pool_copy(pool, &operation, sizeof operation));
    }
    return operations;
}

static void add_drift(Listing *listing, const ServiceReport *result)
{
    Pool *pool = listing->pool;
    RouteSet routes = {.pool = pool};
    VEC_EACH (drift, result->drift)
        route_set_add(&routes, drift->path);
    if (result->drift.count) {
        Row *row = listing_add(listing, NULL, 0, NULL);
        row->heading = row->caption = true;
        line_add(row->line, ROLE_WARNING, "! Drift between contract and source");
    }
    VEC_EACH (drift, result->drift) {
        const char *headline = drift_headline(pool, drift);
        Row *row = listing_add(listing, text_concat(pool, "drift ", result->service->project, headline, NULL),
                               COVERAGE_DRIFT, drift);
        row->at = drift->at;
        row->full_text = text_concat(pool, "drift ", headline, NULL);
        row->to_mend = true;
        line_column(line_column(row->line, ROLE_TEXT, 2, ""), ROLE_KEYWORD, METHOD, drift->method);
        line_add(row->line, ROLE_TEXT, "%s  ",
                 route_set_label(&routes, drift->path, 0, listing->width * 2 / 5));
        line_column(row->line, ROLE_WARNING, 0, drift->description);
    }
}

static void add_service(Listing *listing, const Session *session, const ServiceReport *result)
{
    Operations operations = operations_of(listing->pool, result);
    const RouteSet routes = routes_of(listing->pool, &operations);
    const bool plain =
        operations.count <= MOST_IN_RESOURCE && routes.widest < listing->width * 2 / 3 - METHOD;
    const Builder builder = {listing, session, plain ? 0 : routes.shared};
    Row *row = listing_add(listing, NULL, 0, NULL);
    row->heading = true;
    line_coverage(line_add(row->line, ROLE_STRONG, "%s  ", result->service->name), result->covered, BAR);
    if (builder.hidden)
        line_add(row->line, ROLE_TEXT, "  under %s", route_set_prefix(&routes, builder.hidden));
    row->line->tail = (Span){ROLE_MUTED, result->service->contracts.count ? "by contract" : "by source", 0};
    if (plain) {
        add_resource(&builder, &operations, 0);
    } else {
        vec_sort(&operations, by_route);
        add_resources(&builder, &operations);
    }
    add_drift(listing, result);
}

void coverage_list(Listing *listing, Session *session)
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
