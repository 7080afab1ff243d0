/* The first step: what was found, and the file that shows it. */
#include "core/base/text.h"
#include "views/marks.h"
#include "views/view.h"

enum { ROW_SERVICE = 1, ROW_UNREAD };
enum { LABEL = 11, NAME = 30 };

static void list(Listing *listing, Session *session)
{
    const Scan *scan = session->scan;
    listing->title =
        scan->facts.services.count > 1 ? "Which service needs contract tests?" : "What was found";
    VEC_EACH (stack, scan->stacks) {
        Line *line = listing_add(listing, NULL, 0, NULL)->line;
        line_mark(line, outcome_mark(stack->adapter ? OUTCOME_PASS : OUTCOME_SKIPPED));
        line_add(line, ROLE_STRONG, "%s", stack->title);
        line_add(line, ROLE_MUTED, "%s, shown by %s", stack->adapter ? "" : " (not supported)",
                 stack->shown_by);
    }
    const Service *chosen = session_service(session);
    Cursor *cursor = &session->cursors[SCREEN_STACK];
    if (chosen && !cursor->key && !cursor->filter)
        keep_text(&cursor->key, chosen->project);
    VEC_EACH (service, scan->facts.services) {
        Row *row = listing_add(listing, service->project, ROW_SERVICE, service);
        size_t routes = 0;
        VEC_EACH (route, service->routes)
            routes += route->kind == ROUTE_API;
        row->at = service->shown_at;
        line_add(row->line, ROLE_ACCENT, "%s ", service == chosen ? "●" : "○");
        line_column(row->line, ROLE_STRONG, listing->width > 2 * NAME ? NAME : 0, service->name);
        line_add(row->line, ROLE_MUTED, " %s · %s", counted(listing->pool, routes, "route"),
                 service->contracts.count ? "contract" : "no contract");
    }
    VEC_EACH (doubt, scan->unread) {
        Row *row = listing_add(listing, location_text(listing->pool, doubt->at), ROW_UNREAD, doubt);
        row->at = doubt->at;
        line_add(line_mark(row->line, outcome_mark(OUTCOME_INCONCLUSIVE)), ROLE_TEXT, "%s", doubt->reason);
    }
}

static void add_fact(Sheet *sheet, const char *label, const char *value, Location from)
{
    Line *line = line_add(sheet_field(sheet, LABEL, label), ROLE_TEXT, "%s", value);
    if (from.path)
        line_add(line, ROLE_MUTED, "  %s", location_text(sheet->pool, from));
}

static void add_contracts(Sheet *sheet, const Service *service)
{
    VEC_EACH (item, service->contracts) {
        const Contract *contract = *item;
        add_fact(sheet, "Contract",
                 pool_format(sheet->pool, "%s, %s", contract->title ? contract->title : "untitled",
                             counted(sheet->pool, contract->operations.count, "operation")),
                 (Location){contract->path, 0});
        VEC_EACH (path, contract->secondaries)
            add_fact(sheet, "", "with", (Location){*path, 0});
        VEC_EACH (problem, contract->problems)
            line_add(sheet_field(sheet, LABEL, ""), ROLE_WARNING, "? %s  %s", problem->message,
                     location_text(sheet->pool, problem->at));
    }
    if (!service->contracts.count)
        add_fact(sheet, "Contract", "none found, so the routes in the source stand in for it", (Location){0});
}

static void add_routes(Sheet *sheet, const Service *service)
{
    sheet_heading(sheet, "Routes");
    VEC_EACH (route, service->routes) {
        if (route->kind != ROUTE_API)
            continue;
        Line *line =
            line_column(sheet_line(sheet), ROLE_KEYWORD, LABEL, route->method ? route->method : "ANY");
        line_place(line_column(line_hang(line), ROLE_TEXT, 0, route->path), route->at);
    }
    if (service->routes_partial)
        sheet_text(sheet, ROLE_WARNING, "? Some routes could not be followed.");
}

static void detail(Sheet *sheet, Session *session)
{
    if (session->row.kind == ROW_UNREAD) {
        const Doubt *doubt = session->row.item;
        sheet->title = session->row.key;
        sheet_text(sheet, ROLE_TEXT, "This could hide a service: %s", doubt->reason);
        return;
    }
    const Service *service = session->row.item;
    sheet->title = service->name;
    add_fact(sheet, "Project", service->project, (Location){0});
    add_fact(sheet, "Framework",
             service->frameworks.count ? text_join(sheet->pool, &service->frameworks, ", ") : "not stated",
             service->frameworks_at);
    add_fact(sheet, "Serves", "an HTTP API", service->shown_at);
    add_contracts(sheet, service);
    VEC_EACH (tests, service->test_projects)
        add_fact(sheet, "Tests", tests->framework ? tests->framework : tests->name,
                 (Location){tests->project, 0});
    if (!service->test_projects.count)
        add_fact(sheet, "Tests", "no test project refers to it yet", (Location){0});
    add_routes(sheet, service);
}

static bool on_service(Session *session)
{
    return session->row.kind == ROW_SERVICE;
}

static void take_service(Session *session)
{
    session_go(session, SCREEN_OPTIN);
    session_choose_service(session, session->row.item);
}

static const Offer offers[] = {
    {ACTION_OPEN, "next", on_service, take_service},
    {ACTION_LENS, "skip to the lens", NULL, go_lens},
    {ACTION_FILTER, "filter", has_services, start_filter},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {0},
};

const View stack_view = {
    .name = "Stack", .topic = "stack", .list_share = 40, .list = list, .detail = detail, .offers = offers};
