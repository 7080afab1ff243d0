/* `detect` and blockers as text. */
#include "core/base/text.h"
#include "views/report/page.h"
#include "views/report/writers.h"

/* One line: what was found, and the file that shows it. */
static void put_fact(const Page *page, const char *label, const char *value, Location shown_by)
{
    page_put(page, INK_NOTE, "%-13s", label);
    page_put(page, INK_PLAIN, "%s", value);
    if (shown_by.path)
        page_put(page, INK_FAINT, "  %s", location_text(page->pool, shown_by));
    page_end_line(page);
}

static void put_contract(const Page *page, const Contract *contract)
{
    const char *value =
        contract->broken
            ? "cannot be read"
            : pool_format(page->pool, "%s %s, %s", contract->title ? contract->title : "untitled",
                          contract->version ? contract->version : "(no version)",
                          counted(page->pool, contract->operations.count, "operation"));
    put_fact(page, "  contract", value, (Location){contract->path, 0});
    VEC_EACH (secondary, contract->secondaries)
        put_fact(page, "", "with", (Location){*secondary, 0});
}

static void put_service(const Page *page, const Service *service)
{
    Pool *pool = page->pool;
    page_gap(page);
    page_put(page, INK_STRONG, "%s", service->name);
    page_put(page, INK_FAINT, "  %s", service->project);
    page_end_line(page);
    put_fact(page, "  framework",
             service->frameworks.count ? text_join(pool, &service->frameworks, ", ") : "not stated",
             service->frameworks_at);
    put_fact(page, "  routes",
             pool_format(pool, "%zu%s", api_route_count(service),
                         service->routes_partial ? ", and some that cannot be followed" : ""),
             service->shown_at);
    VEC_EACH (contract, service->contracts)
        put_contract(page, *contract);
    if (!service->contracts.count)
        put_fact(page, "  contract", "none; the routes in the source stand in for it", (Location){0});
    VEC_EACH (project, service->test_projects)
        put_fact(page, "  tests", project->framework ? project->framework : project->name,
                 (Location){project->project, 0});
    if (!service->test_projects.count)
        put_fact(page, "  tests", "no test project", (Location){0});
}

void detect_text(Str *out, const Scan *scan, Style style)
{
    Page page = page_open(out, style);
    VEC_EACH (stack, scan->stacks)
        put_fact(&page, stack->adapter ? "Stack" : "Beside it", stack->title, (Location){stack->shown_by, 0});
    const Optin *optin = &scan->optin;
    put_fact(
        &page, "Microcks",
        pool_format(page.pool, "%s by %s", optin->microcks ? "on" : "off", optin_source_name(optin->source)),
        optin->at);
    VEC_EACH (service, scan->selected)
        put_service(&page, *service);
    page_put_problems(&page, scan);
    page_close(&page);
}

void blocker_text(Str *out, const Blocker *blocker, Style style)
{
    Page page = page_open(out, style);
    if (blocker->at.path)
        page_put(&page, INK_STRONG, "%s: ", location_text(page.pool, blocker->at));
    page_put(&page, INK_BAD, "blocked[%s]: ", blocker->type);
    page_put(&page, INK_PLAIN, "%s", blocker->message);
    page_end_line(&page);
    page_close(&page);
}
