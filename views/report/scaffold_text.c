#include "views/report/scaffold_text.h"

#include "core/base/text.h"
#include "views/report/page.h"

enum { MOST_LISTED = 12 };

/* Whether the item at that index is still shown; at the first that is not, says how many remain. */
static bool is_listed(const Page *page, size_t index, size_t count)
{
    if (index == MOST_LISTED) {
        page_put(page, INK_FAINT, "  and %zu more; --format yaml lists them all", count - index);
        page_end_line(page);
    }
    return index < MOST_LISTED;
}

static void put_heading(const Page *page, const char *heading)
{
    page_gap(page);
    page_put(page, INK_STRONG, "%s", heading);
    page_end_line(page);
}

static void put_files(const Page *page, const Scaffold *scaffold, bool written)
{
    put_heading(
        page, pool_format(page->pool, "%s for %s", written ? "Written" : "Planned", scaffold->service->name));
    VEC_EACH (change, scaffold->plan.changes) {
        page_put(page, INK_FAINT, "  %-8s %-8s", change->label, change->before ? "changed" : "new");
        page_put(page, INK_PLAIN, "%s", change->path);
        page_end_line(page);
    }
}

static void put_tests(const Page *page, const Scaffold *scaffold)
{
    put_heading(page, pool_format(page->pool, "Layer 1, from %s: %zu running, %zu skipped, %zu there already",
                                  scaffold->contract ? scaffold->contract : "the source's routes",
                                  scaffold->running, scaffold->skipped, scaffold->kept));
    VEC_EACH (line, scaffold->stand_ins) {
        page_put(page, INK_FAINT, "  %s", *line);
        page_end_line(page);
    }
    size_t shown = 0;
    VEC_EACH (test, scaffold->tests) {
        if (!test->arrange || !is_listed(page, shown++, scaffold->skipped))
            continue;
        page_put(page, INK_WARNING, "  skipped");
        page_put(page, INK_PLAIN, " %s %s %s: %s", test->response.method, test->response.path,
                 test->response.status, test->arrange);
        page_end_line(page);
    }
}

static void put_microcks(const Page *page, const Scaffold *scaffold)
{
    put_heading(page, pool_format(page->pool, "Layer 2, examples that Microcks will replay: %u",
                                  scaffold->replays.count));
    for (size_t i = 0; i < scaffold->replays.count && is_listed(page, i, scaffold->replays.count); i++) {
        const Replay *replay = &scaffold->replays.items[i];
        page_put(page, INK_PLAIN, "  %s %s '%s'", replay->operation, replay->status, replay->example);
        page_end_line(page);
    }
    for (size_t i = 0; i < scaffold->hazards.count && is_listed(page, i, scaffold->hazards.count); i++) {
        const Hazard *hazard = &scaffold->hazards.items[i];
        page_put(page, INK_WARNING, "  %s:%d:", hazard->at.path, hazard->at.line);
        page_put(page, INK_PLAIN, " %s", hazard->message);
        page_end_line(page);
    }
}

static void format_text(Str *out, const Scaffold *scaffold, bool written, Style style)
{
    Page page = page_open(out, style);
    if (scaffold->plan.changes.count) {
        put_tests(&page, scaffold);
        put_files(&page, scaffold, written);
    } else {
        put_heading(&page, pool_format(page.pool, "Nothing to add for %s. Responses that have a test: %zu.",
                                       scaffold->service->name, scaffold->kept));
    }
    if (scaffold->replays.count || scaffold->hazards.count)
        put_microcks(&page, scaffold);
    page_gap(&page);
    VEC_EACH (note, scaffold->notes) {
        page_put(&page, INK_NOTE, "note:");
        page_put(&page, INK_PLAIN, " %s", *note);
        page_end_line(&page);
    }
    page_gap(&page);
    if (scaffold->plan.changes.count && !written)
        page_put(&page, INK_PLAIN, "Nothing was written. Add --write, then run: ");
    else
        page_put(&page, INK_PLAIN, "Run the tests: ");
    page_put(&page, INK_STRONG, "%s", scaffold->test_command);
    page_end_line(&page);
    page_close(&page);
}

static void add_tests(cJSON *tree, const Scaffold *scaffold)
{
    cJSON_AddNumberToObject(tree, "running", (double)scaffold->running);
    cJSON_AddNumberToObject(tree, "skipped", (double)scaffold->skipped);
    cJSON_AddNumberToObject(tree, "kept", (double)scaffold->kept);
    cJSON *tests = cJSON_AddArrayToObject(tree, "tests");
    VEC_EACH (test, scaffold->tests) {
        cJSON *item = tree_append(tests);
        tree_add_text(item, "name", test->name);
        tree_add_text(item, "method", test->response.method);
        tree_add_text(item, "path", test->response.path);
        tree_add_text(item, "status", test->response.status);
        tree_add_text(item, "arrange", test->arrange);
    }
}

static void add_microcks(cJSON *tree, const Scaffold *scaffold)
{
    cJSON *replays = cJSON_AddArrayToObject(tree, "replays");
    VEC_EACH (replay, scaffold->replays) {
        cJSON *item = tree_append(replays);
        tree_add_text(item, "operation", replay->operation);
        tree_add_text(item, "example", replay->example);
        tree_add_text(item, "status", replay->status);
    }
    cJSON *hazards = cJSON_AddArrayToObject(tree, "hazards");
    VEC_EACH (hazard, scaffold->hazards) {
        cJSON *item = tree_append(hazards);
        tree_add_location(item, "location", hazard->at);
        tree_add_text(item, "message", hazard->message);
    }
}

void format_scaffold(Str *out, const Scan *scan, const Scaffold *scaffold, bool written, Style style)
{
    if (style.format == FORMAT_TEXT) {
        format_text(out, scaffold, written, style);
        return;
    }
    Pool *pool = pool_new();
    Strings files = {0};
    VEC_EACH (change, scaffold->plan.changes)
        vec_push(pool, &files, change->path);
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    tree_add_text(tree, "capability", "contract-testing");
    tree_add_text(tree, "stack", scan->adapter->stack);
    cJSON_AddBoolToObject(tree, "microcks", scaffold->microcks);
    tree_add_strings(tree, "files", &files);
    tree_add_text(tree, "testCommand", scaffold->test_command);
    tree_add_text(tree, "notes", text_join(pool, &scaffold->notes, " "));
    cJSON_AddBoolToObject(tree, "written", written);
    tree_add_text(tree, "service", scaffold->service->name);
    tree_add_text(tree, "contract", scaffold->contract);
    tree_add_strings(tree, "standIns", &scaffold->stand_ins);
    add_tests(tree, scaffold);
    if (scaffold->microcks)
        add_microcks(tree, scaffold);
    format_tree(out, tree, style.format);
    pool_free(pool);
}
