#include "views/report/verify_text.h"

#include "core/base/text.h"
#include "views/report/page.h"

enum { MOST_MESSAGE_LINES = 8, MOST_OUTPUT_LINES = 20 };

static const char *const verdict_names[] = {[VERIFY_RUNNING] = "running",
                                            [VERIFY_PASSED] = "pass",
                                            [VERIFY_FAILED] = "fail",
                                            [VERIFY_INCONCLUSIVE] = "inconclusive",
                                            [VERIFY_CANCELLED] = "cancelled"};
static const char *const outcome_names[] = {
    [TEST_PASSED] = "passed", [TEST_FAILED] = "failed", [TEST_SKIPPED] = "skipped"};

/* The corruptions under which the test had that outcome. */
static Strings parts_with(Pool *pool, const VerifiedTest *test, TestOutcome outcome)
{
    Strings parts = {0};
    for (int stage = VERIFY_STAGE_STATUS; stage < VERIFY_STAGE_COUNT; stage++)
        if (test->outcomes[stage] == outcome)
            vec_push(pool, &parts, verify_stage_name((VerifyStage)stage));
    return parts;
}

/* What explains a run in which no test reported. */
static Strings last_words(Pool *pool, const VerifyReport *report)
{
    Strings lines = {0};
    if (report->errors.count || report->tests.count || report->verdict == VERIFY_CANCELLED)
        return report->errors;
    const uint32_t count = report->output.count;
    for (uint32_t i = count > MOST_OUTPUT_LINES ? count - MOST_OUTPUT_LINES : 0; i < count; i++)
        vec_push(pool, &lines, report->output.items[i]);
    return lines;
}

static void put_test(const Page *page, const VerifiedTest *test)
{
    const TestOutcome result = test->outcomes[VERIFY_STAGE_TESTS];
    const Strings red = parts_with(page->pool, test, TEST_FAILED),
                  green = parts_with(page->pool, test, TEST_PASSED);
    const Outcome outcome = result == TEST_SKIPPED                 ? OUTCOME_SKIPPED
                            : result == TEST_FAILED || green.count ? OUTCOME_FAIL
                                                                   : OUTCOME_PASS;
    page_put(page, outcome_ink(outcome), "%s %-8s", outcome_symbol(page, outcome),
             green.count ? "weak" : outcome_names[result]);
    page_put(page, INK_PLAIN, "%s", test->name);
    if (green.count)
        page_put(page, INK_BAD, "  stayed green on a corrupted %s", text_join(page->pool, &green, ", "));
    else if (red.count)
        page_put(page, INK_FAINT, "  notices %s", text_join(page->pool, &red, ", "));
    if (outcome == OUTCOME_FAIL && test->at.path)
        page_put(page, INK_FAINT, "  %s:%d", test->at.path, test->at.line);
    page_end_line(page);
    const Strings lines =
        text_split(page->pool, test->message ? text_replace(page->pool, test->message, "\r", "") : "", '\n');
    for (uint32_t i = 0; i < lines.count && i < MOST_MESSAGE_LINES; i++) {
        page_put(page, INK_FAINT, "%10s%s", "", lines.items[i]);
        page_end_line(page);
    }
}

static void format_text(Str *out, const VerifyReport *report, Style style)
{
    Page page = page_open(out, style);
    VEC_EACH (test, report->tests)
        put_test(&page, test);
    const Strings lines = last_words(page.pool, report);
    VEC_EACH (line, lines) {
        page_put(&page, INK_PLAIN, "%s", *line);
        page_end_line(&page);
    }
    page_gap(&page);
    const Ink ink = report->verdict == VERIFY_PASSED   ? INK_GOOD
                    : report->verdict == VERIFY_FAILED ? INK_BAD
                                                       : INK_WARNING;
    page_put(&page, ink, "%s:", verdict_names[report->verdict]);
    page_put(&page, INK_PLAIN, " %s", report->summary);
    if (report->skipped && report->passed)
        page_put(&page, INK_PLAIN, " Skipped: %zu.", report->skipped);
    page_end_line(&page);
    page_close(&page);
}

static void add_test(cJSON *list, Pool *pool, const VerifiedTest *test)
{
    const Strings red = parts_with(pool, test, TEST_FAILED), green = parts_with(pool, test, TEST_PASSED);
    cJSON *item = tree_append(list);
    tree_add_text(item, "name", test->name);
    tree_add_location(item, "location", test->at);
    tree_add_text(item, "outcome", outcome_names[test->outcomes[VERIFY_STAGE_TESTS]]);
    tree_add_text(item, "message", test->message);
    tree_add_strings(item, "noticed", &red);
    tree_add_strings(item, "stayedGreen", &green);
}

void format_verify(Str *out, const VerifyReport *report, Style style)
{
    if (style.format == FORMAT_TEXT) {
        format_text(out, report, style);
        return;
    }
    Pool *pool = pool_new();
    const Strings errors = last_words(pool, report);
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "verdict", verdict_names[report->verdict]);
    tree_add_text(tree, "summary", report->summary);
    tree_add_text(tree, "service", report->service);
    tree_add_text(tree, "testCommand", report->command);
    cJSON_AddNumberToObject(tree, "passed", (double)report->passed);
    cJSON_AddNumberToObject(tree, "failed", (double)report->failed);
    cJSON_AddNumberToObject(tree, "skipped", (double)report->skipped);
    cJSON_AddNumberToObject(tree, "stayedGreen", (double)report->stayed_green);
    tree_add_strings(tree, "errors", &errors);
    cJSON *list = cJSON_AddArrayToObject(tree, "tests");
    VEC_EACH (test, report->tests)
        add_test(list, pool, test);
    format_tree(out, tree, style.format);
    pool_free(pool);
}
