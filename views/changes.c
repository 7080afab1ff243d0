/* What my change does to the API: one row for each cause, with the old and the new shape beside it. */
#include "core/base/text.h"
#include "core/lens/diff.h"
#include "views/excerpt.h"
#include "views/marks.h"
#include "views/report/shapes.h"
#include "views/reviewing.h"
#include "views/routes.h"
#include "views/write.h"

enum { ROW_CAUSE = 1, ROW_NOTHING };
enum { MOST_GISTS = 6, MOST_OPERATIONS = 40, SHAPE_CONTEXT = 2, TALL = 24 };

typedef struct {
    const Cause *cause;
    const Defect *defect; /* NULL where it fails nothing and needs no reason */
} Item;

/* ---- The list ---- */

typedef struct {
    Listing *listing;
    const Report *report;
    const char *heading; /* still to be shown, before the next row */
    RouteSet routes;
} Builder;

static Mark mark_of(const Item *item)
{
    static const Mark marks[STANDING_COUNT] = {
        {ROLE_FAIL, "✗"}, {ROLE_MUTED, "·"}, {ROLE_WARNING, "?"}, {ROLE_PASS, "✓"}};
    return marks[cause_standing(item->cause)];
}

static void add_item(Builder *builder, Item item)
{
    Listing *listing = builder->listing;
    Pool *pool = listing->pool;
    if (builder->heading) {
        Row *heading = listing_add(listing, NULL, 0, NULL);
        heading->heading = heading->caption = true;
        line_column(heading->line, ROLE_STRONG, 0, builder->heading);
        builder->heading = NULL;
    }
    const ApiChange *first = item.cause->changes.items[0];
    const char *key = item.defect
                          ? item.defect->identity
                          : text_concat(pool, first->service->project, item.cause->operations.items[0],
                                        first->difference.description, NULL);
    Row *row = listing_add(listing, key, ROW_CAUSE, pool_copy(pool, &item, sizeof item));
    row->at = item.cause->at;
    row->to_mend = cause_standing(item.cause) == STANDING_BREAKING;
    Line *line = line_mark(row->line, mark_of(&item));
    if (builder->report->services.count > 1)
        line_add(line, ROLE_MUTED, "%s: ", first->service->name);
    const char *brief = cause_brief(pool, item.cause);
    const int left = listing->width - text_columns(brief) - 4, least = listing->width * 2 / 5;
    row->full_text = cause_subject(pool, item.cause);
    line_add(line, ROLE_TEXT, "%s  ",
             route_set_subject(&builder->routes, row->full_text, 0, left > least ? left : least));
    line_column(line, row->to_mend ? ROLE_WARNING : ROLE_MUTED, 0, brief);
    line_place(line, row->at);
}

static void add_defects(Builder *builder, const char *heading, const Defects *defects, DefectKind first,
                        DefectKind last)
{
    builder->heading = heading;
    VEC_EACH (defect, *defects)
        if (defect->gate == GATE_API && defect->kind >= first && defect->kind <= last)
            add_item(builder, (Item){defect->cause, defect});
}

static void add_causes(Builder *builder, const char *heading, const ApiDiff *diff, Standing standing)
{
    builder->heading = heading;
    VEC_EACH (cause, diff->causes)
        if (cause_standing(*cause) == standing && !cause_is_raised(*cause, builder->report))
            add_item(builder, (Item){.cause = *cause});
}

static const char *change_name(Pool *pool, const Session *session)
{
    return session->choices.scope == SCOPE_STAGED
               ? "my staged change"
               : text_concat(pool, "my change since ", session->choices.since, NULL);
}

static void list(Listing *listing, Session *session)
{
    const ApiDiff *diff = session->scan->diff;
    Builder builder = {listing, .report = session_report(session), .routes = {.pool = listing->pool}};
    listing->title = session->choices.scope == SCOPE_TREE
                         ? "Changes to the API"
                         : text_concat(listing->pool, "API · ", change_name(listing->pool, session), NULL);
    if (diff) {
        VEC_EACH (cause, diff->causes)
            route_set_add_subject(&builder.routes, cause_subject(listing->pool, *cause));
        const Defects *defects = &builder.report->defects;
        add_defects(&builder, "Breaking", defects, DEFECT_BREAKING_CHANGE, DEFECT_BREAKING_CHANGE);
        add_defects(&builder, "Opened", defects, DEFECT_OPENED_OPERATION, DEFECT_OPENED_OPERATION);
        add_defects(&builder, "New drift", defects, DEFECT_NEW_DRIFT, DEFECT_NEW_DRIFT);
        add_defects(&builder, "Without a test", defects, DEFECT_UNTESTED_OPERATION, DEFECT_LOST_COVERAGE);
        add_defects(&builder, "Accepted", &builder.report->allowed, DEFECT_BREAKING_CHANGE,
                    DEFECT_LOST_COVERAGE);
        add_causes(&builder, "Cannot be judged", diff, STANDING_UNKNOWN);
        add_causes(&builder, "Harmless", diff, STANDING_HARMLESS);
        if (diff->causes.count)
            line_column(listing->status, ROLE_TEXT, 0, causes_count(listing->pool, &diff->causes));
    }
    if (!listing->rows.count)
        line_column(listing_add(listing, "nothing", ROW_NOTHING, NULL)->line, ROLE_MUTED, 0,
                    diff                  ? "No change to the API."
                    : !is_in_git(session) ? "This folder is not in git, so there is no change to review."
                    : session->choices.scope == SCOPE_TREE ? "The whole tree is judged, not a change."
                                                           : "Comparing…");
}

/* ---- The detail ---- */

static bool is_near_difference(const ShapeRows *rows, uint32_t index, uint32_t reach)
{
    for (uint32_t i = index > reach ? index - reach : 0; i < rows->count && i <= index + reach; i++)
        if (rows->items[i].differs)
            return true;
    return index == 0;
}

static void add_side(Line *line, Role role, const char *sign, const char *text, int width)
{
    line_column(line, role, width, text ? text_concat(line->pool, sign, text, NULL) : "");
}

/* Cutting a row that differs could hide how, so a long one takes a line for each side. */
static void add_shape_row(Sheet *sheet, const ShapeRow *row)
{
    const int half = (sheet->width - 3) / 2;
    const size_t longest = (size_t)(half > 2 ? half - 2 : 0);
    if (row->differs &&
        ((row->old && strlen(row->old) > longest) || (row->new &&strlen(row->new) > longest))) {
        if (row->old)
            sheet_bullet(sheet, ROLE_REMOVED, "-", row->old);
        if (row->new)
            sheet_bullet(sheet, ROLE_ADDED, "+", row->new);
        return;
    }
    Line *line = sheet_line(sheet);
    add_side(line, row->differs ? ROLE_REMOVED : ROLE_MUTED, row->differs ? "- " : "  ", row->old, half);
    line_column(line, ROLE_BORDER, 0, " │ ");
    add_side(line, row->differs ? ROLE_ADDED : ROLE_MUTED, row->differs ? "+ " : "  ", row->new, half);
}

static void add_shapes(Sheet *sheet, const Item *item)
{
    const Difference *difference = &item->cause->changes.items[0]->difference;
    const ShapeRows rows = shape_rows(sheet->pool, difference);
    const bool drift = item->defect && item->defect->kind == DEFECT_NEW_DRIFT;
    if (!rows.count)
        return;
    if (sheet->height >= TALL)
        sheet_gap(sheet);
    const int half = (sheet->width - 3) / 2;
    Line *head = line_column(sheet_line(sheet), ROLE_STRONG, half, drift ? "  Contract" : "  Before");
    line_column(line_column(head, ROLE_BORDER, 0, " │ "), ROLE_STRONG, 0, drift ? "  Source" : "  After");
    const uint32_t reach = (int)rows.count <= sheet->height / 2 ? rows.count
                           : sheet->height >= TALL              ? SHAPE_CONTEXT
                                                                : 0;
    for (uint32_t i = 0; i < rows.count; i++) {
        if (is_near_difference(&rows, i, reach))
            add_shape_row(sheet, &rows.items[i]);
        else if (reach && is_near_difference(&rows, i - 1, reach))
            add_shape_row(sheet, &(ShapeRow){"  …", .new = "  …"});
    }
}

typedef VEC(const CoverageRow *) CoverageRows;

/* The responses of the operation that the change leaves, or that its tests still ask for where it was. */
static CoverageRows responses_of(Pool *pool, const Report *report, const ApiChange *change)
{
    const ServiceReport *result = report_on(report, change->service);
    const Route *route = change->difference.new ? change->difference.new->route : NULL;
    CoverageRows rows = {0};
    for (uint32_t i = 0; result && i < result->coverage.count; i++) {
        const Promise *promise = &result->coverage.items[i].promise;
        const bool same = (route && promise->route && text_is(promise->route->path, route->path) &&
                           text_is(promise->method, route->method)) ||
                          (text_is(promise->method, change->method) && text_is(promise->path, change->path));
        if (same)
            vec_push(pool, &rows, &result->coverage.items[i]);
    }
    return rows;
}

static void add_operation(Sheet *sheet, const Report *report, const ApiChange *change)
{
    Line *line = line_add(line_add(sheet_line(sheet), ROLE_KEYWORD, "%s ", change->method), ROLE_TEXT, "%s",
                          change->path);
    const CoverageRows rows = responses_of(sheet->pool, report, change);
    size_t tested = 0;
    VEC_EACH (row, rows) {
        if (!(*row)->tests.count)
            continue;
        Line *test = line_mark(line_column(sheet_line(sheet), ROLE_TEXT, 2, ""), covered_mark((*row)->state));
        line_hang(line_add(test, ROLE_TEXT, "%s ", (*row)->status));
        line_column(test, ROLE_MUTED, 0, location_text(sheet->pool, (*row)->tests.items[0]));
        if ((*row)->tests.count > 1)
            line_add(test, ROLE_MUTED, " and %u more", (*row)->tests.count - 1);
        tested++;
    }
    if (!tested && change->difference.new)
        line_add(line, ROLE_WARNING, "  no test");
}

static void add_operations(Sheet *sheet, const Report *report, const Cause *cause)
{
    sheet_heading(sheet, "%s and %s tests", counted(sheet->pool, cause->operations.count, "operation"),
                  cause->operations.count == 1 ? "its" : "their");
    Map shown = {0};
    VEC_EACH (change, cause->changes) {
        const char *name = text_concat(sheet->pool, (*change)->method, " ", (*change)->path, NULL);
        if (shown.count == MOST_OPERATIONS || map_get(&shown, name))
            continue;
        map_put(sheet->pool, &shown, name, *change);
        add_operation(sheet, report, *change);
    }
    if (cause->operations.count > shown.count)
        sheet_text(sheet, ROLE_MUTED, "… and %zu more", cause->operations.count - shown.count);
}

static void add_advice(Sheet *sheet, Session *session)
{
    sheet->title = "Changes to the API";
    sheet_text(sheet, ROLE_TEXT,
               "Each save is compared with the base of your change: operations, parameters, statuses and "
               "members, in the source and in the contract.");
    sheet_gap(sheet);
    if (is_in_git(session))
        sheet_text(sheet, ROLE_MUTED,
                   "To see what your branch has committed too, press %s and name its base, such as main.",
                   session_key(session, ACTION_BASE));
}

static void detail(Sheet *sheet, Session *session)
{
    if (session->row.kind != ROW_CAUSE) {
        add_advice(sheet, session);
        return;
    }
    const Item *item = session->row.item;
    const Cause *cause = item->cause;
    const Mark mark = mark_of(item);
    sheet->title = location_text(sheet->pool, cause->at);
    const uint32_t most = sheet->height >= TALL ? MOST_GISTS : 1;
    for (uint32_t i = 0; i < cause->gists.count && i < most; i++)
        sheet_bullet(sheet, mark.role, mark.symbol, cause->gists.items[i]);
    if (cause->changes.items[0]->accepted)
        sheet_bullet(sheet, ROLE_MUTED, "Accepted:", cause->changes.items[0]->accepted);
    add_shapes(sheet, item);
    if (snapshot_find(session->scan->snapshot, cause->at.path)) {
        sheet_place(sheet, "Caused at · ", cause->at);
        excerpt_around(sheet, session, cause->at, sheet->height >= TALL ? 2 : 0,
                       sheet->height >= TALL ? 2 : 0);
    } else {
        sheet_place(sheet, "Deleted · ", (Location){.path = cause->at.path});
    }
    add_operations(sheet, session_report(session), cause);
    if (cause->gists.count > most)
        sheet_heading(sheet, "It also causes");
    for (uint32_t i = most; i < cause->gists.count; i++)
        sheet_bullet(sheet, mark.role, mark.symbol, cause->gists.items[i]);
}

/* ---- The keys ---- */

static const Item *selected(const Session *session)
{
    return session->row.kind == ROW_CAUSE ? session->row.item : NULL;
}

static bool on_defect(Session *session)
{
    return selected(session) && cause_standing(selected(session)->cause) == STANDING_BREAKING;
}

static bool has_file(Session *session)
{
    return snapshot_find(session->scan->snapshot, session->row.at.path) != NULL;
}

static bool lacks_test(Session *session)
{
    const Item *item = selected(session);
    if (!item)
        return false;
    const Difference *first = &item->cause->changes.items[0]->difference;
    return (item->defect && item->defect->kind == DEFECT_LOST_COVERAGE) || (first->new && !first->old);
}

/* For several operations, all that the service lacks. */
static void scaffold(Session *session)
{
    const Cause *cause = selected(session)->cause;
    const ApiChange *change = cause->changes.items[0];
    const CoverageRows rows = responses_of(session->derived.pool, session_report(session), change);
    if (!rows.count) {
        session_notify(session, ROLE_WARNING, "Tests follow the contract: add %s %s to it first.",
                       change->method, change->path);
        return;
    }
    const ResponseKey operation = {rows.items[0]->promise.method, .path = rows.items[0]->promise.path};
    const ScaffoldRequest request = {.service = change->service,
                                     .only = cause->operations.count == 1 ? &operation : NULL};
    write_propose_scaffold(session, scaffold_plan(session->derived.pool, session->scan, &request));
}

static bool shows_tree(Session *session)
{
    return is_in_git(session) && session->choices.scope == SCOPE_TREE;
}

static void show_change(Session *session)
{
    show_scope(session, session->choices.change_scope);
}

static bool can_read(Session *session)
{
    return selected(session) && !session_cursor(session)->in_detail;
}

void go_changes(Session *session)
{
    session_go(session, SCREEN_CHANGES);
    if (shows_tree(session))
        show_change(session);
}

static const Offer offers[] = {
    {ACTION_OPEN, "read", can_read, read_detail},
    {ACTION_OPEN, "whole file", has_file, show_place},
    {ACTION_FIX, "scaffold", lacks_test, scaffold},
    {ACTION_ALLOW, "accept", on_defect, ask_to_allow},
    {ACTION_UNDO, "undo", can_undo, undo_write},
    {ACTION_EDIT, "edit", has_file, edit_place},
    {ACTION_SCOPE, "my change", shows_tree, show_change},
    {ACTION_BASE, "base", is_in_git, ask_for_base},
    {ACTION_NEXT, NULL, NULL, seek_next},
    {ACTION_PREVIOUS, NULL, NULL, seek_previous},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_FILTER, "filter", NULL, start_filter},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View changes_view = {
    .name = "Changes", .topic = "api", .list = list, .detail = detail, .offers = offers};
