#include "views/report/verify_text.h"

#include "core/base/text.h"
#include "core/lens/promise.h"
#include "views/report/page.h"

enum { MOST_MESSAGE_LINES = 8, MOST_OUTPUT_LINES = 20, WIDEST_NAME = 56 };

static const char *const verdict_names[] = {[VERIFY_RUNNING] = "running",
                                            [VERIFY_PASSED] = "pass",
                                            [VERIFY_FAILED] = "fail",
                                            [VERIFY_INCONCLUSIVE] = "inconclusive",
                                            [VERIFY_CANCELLED] = "cancelled"};
static const char *const outcome_names[] = {
    [TEST_PASSED] = "passed", [TEST_FAILED] = "failed", [TEST_SKIPPED] = "skipped"};

static const char *const notice_names[] = {[NOTICE_UNMEASURED] = "unmeasured",
                                           [NOTICE_SEEN] = "noticed",
                                           [NOTICE_MISSED] = "missed",
                                           [NOTICE_ABSENT] = "absent"};
static const char *const view_names[] = {
    [LENS_MISSING] = "missing", [LENS_UNSURE] = "inconclusive", [LENS_ASSERTED] = "asserted"};

typedef struct {
    size_t compared, agreed;
} Agreement;

static Agreement agreement_of(const Measurement *measured)
{
    Agreement agreement = {0};
    VEC_EACH (response, measured->responses)
        VEC_EACH (part, (*response)->parts) {
            agreement.compared += part_is_compared(*part);
            agreement.agreed += part_is_compared(*part) && !part_is_disputed(*part);
        }
    return agreement;
}

static Strings in_words(Pool *pool, const Strings *parts)
{
    Strings words = {0};
    VEC_EACH (part, *parts)
        vec_push(pool, &words, part_words(pool, *part));
    return words;
}

/* What explains a run in which no test reported. */
static Strings last_words(Pool *pool, const VerifyReport *report)
{
    Strings lines = {0};
    if (report->errors.count || report->measured.tests.count || report->verdict == VERIFY_CANCELLED)
        return report->errors;
    const uint32_t count = report->output.count;
    for (uint32_t i = count > MOST_OUTPUT_LINES ? count - MOST_OUTPUT_LINES : 0; i < count; i++)
        vec_push(pool, &lines, report->output.items[i]);
    return lines;
}

static void put_place(const Page *page, Location at)
{
    if (at.path)
        page_put(page, INK_FAINT, "  %s:%d", at.path, at.line);
}

static void put_note(const Page *page, Ink ink, const char *text)
{
    page_put(page, ink, "    %s", text);
    page_end_line(page);
}

static void put_parts(const Page *page, Ink ink, const char *verb, Strings parts)
{
    if (parts.count)
        page_put(page, ink, "  %s %s", verb, missing_words(page->pool, &parts));
}

static void put_response(const Page *page, const MeasuredResponse *response, int width)
{
    const Outcome outcome = response_outcome(page->pool, response);
    const Strings missed = required_parts(page->pool, response, NOTICE_MISSED);
    Strings noticed = {0};
    VEC_EACH (part, response->parts)
        if ((*part)->notice == NOTICE_SEEN)
            vec_push(page->pool, &noticed, (*part)->name);
    page_put(page, outcome_ink(outcome), "%s ", outcome_symbol(page, outcome));
    page_put(page, INK_PLAIN, "%-*s", width, response->name);
    put_parts(page, INK_BAD, "missed:", missed);
    put_parts(page, INK_WARNING, "not measured:", required_parts(page->pool, response, NOTICE_UNMEASURED));
    put_parts(page, INK_FAINT, "noticed:", noticed);
    if (!response->subject && !noticed.count)
        page_put(page, INK_FAINT, "  no passing test is about it");
    page_end_line(page);
    VEC_EACH (breach, response->breaches)
        put_note(page, INK_BAD, pool_format(page->pool, "breaks the contract: %s", *breach));
    if (response_is_undeclared(response))
        put_note(page, INK_WARNING,
                 pool_format(page->pool, "the contract does not declare this status (%s)",
                             location_text(page->pool, response->promise.operation->at)));
    if (outcome > OUTCOME_PASS && response->test) {
        page_put(page, INK_PLAIN, "    %s%s", response->test, missed.count ? " stayed green" : "");
        put_place(page, response->at);
        page_end_line(page);
    }
    VEC_EACH (part, response->parts)
        if (part_is_disputed(*part))
            put_note(page, INK_NOTE, part_dispute(page->pool, *part));
}

static void put_test(const Page *page, const MeasuredTest *test)
{
    const Outcome outcome = test->outcome == TEST_SKIPPED ? OUTCOME_SKIPPED : OUTCOME_FAIL;
    page_put(page, outcome_ink(outcome), "%s %-8s", outcome_symbol(page, outcome),
             outcome_names[test->outcome]);
    page_put(page, INK_PLAIN, "%s", test->name);
    put_place(page, test->at);
    page_end_line(page);
    const Strings lines =
        text_split(page->pool, test->message ? text_replace(page->pool, test->message, "\r", "") : "", '\n');
    for (uint32_t i = 0; i < lines.count && i < MOST_MESSAGE_LINES; i++)
        put_note(page, INK_FAINT, lines.items[i]);
}

static void put_call(const Page *page, const LiveCall *call)
{
    page_put(page, INK_BAD, "%s %-8s", outcome_symbol(page, OUTCOME_FAIL), "refused");
    page_put(page, INK_PLAIN, "%s, called %s%s", call->address, call->test ? "in " : "outside any test",
             call->test ? call->test : "");
    put_place(page, call->at);
    page_end_line(page);
}

static void put_measurement(const Page *page, const Measurement *measured)
{
    int width = 0;
    VEC_EACH (response, measured->responses) {
        const int length = (int)strlen((*response)->name);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    VEC_EACH (response, measured->responses)
        put_response(page, *response, width);
    page_gap(page);
    VEC_EACH (test, measured->tests)
        if (test->outcome != TEST_PASSED)
            put_test(page, test);
    VEC_EACH (call, measured->calls)
        put_call(page, call);
}

static void format_text(Str *out, const VerifyReport *report, Style style)
{
    Page page = page_open(out, style);
    put_measurement(&page, &report->measured);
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

static void add_test(cJSON *list, Pool *pool, const MeasuredTest *test)
{
    const Strings noticed = in_words(pool, &test->noticed), missed = in_words(pool, &test->missed);
    cJSON *item = tree_append(list);
    tree_add_text(item, "name", test->name);
    tree_add_location(item, "location", test->at);
    tree_add_text(item, "outcome", outcome_names[test->outcome]);
    tree_add_text(item, "message", test->message);
    tree_add_strings(item, "noticed", &noticed);
    tree_add_strings(item, "stayedGreen", &missed);
}

static void add_response(cJSON *list, Pool *pool, const MeasuredResponse *response)
{
    cJSON *item = tree_append(list);
    tree_add_text(item, "response", response->name);
    tree_add_text(item, "outcome", outcome_name(response_outcome(pool, response)));
    tree_add_text(item, "test", response->test);
    tree_add_location(item, "location", response->at);
    tree_add_strings(item, "breaches", &response->breaches);
    cJSON_AddBoolToObject(item, "undeclared", response_is_undeclared(response));
    cJSON *parts = cJSON_AddArrayToObject(item, "parts");
    VEC_EACH (part, response->parts) {
        cJSON *entry = tree_append(parts);
        tree_add_text(entry, "part", (*part)->name);
        cJSON_AddBoolToObject(entry, "needed", response->subject && (*part)->needed);
        tree_add_text(entry, "measured", notice_names[(*part)->notice]);
        tree_add_text(entry, "noticedBy", (*part)->by);
        tree_add_text(entry, "lens", view_names[(*part)->lens]);
    }
}

static void add_measurement(cJSON *tree, Pool *pool, const Measurement *measured)
{
    const Agreement agreement = agreement_of(measured);
    cJSON *counts = cJSON_AddObjectToObject(tree, "agreement");
    cJSON_AddNumberToObject(counts, "compared", (double)agreement.compared);
    cJSON_AddNumberToObject(counts, "agreed", (double)agreement.agreed);
    cJSON *responses = cJSON_AddArrayToObject(tree, "responses");
    VEC_EACH (response, measured->responses)
        add_response(responses, pool, *response);
    cJSON *calls = cJSON_AddArrayToObject(tree, "refusedCalls");
    VEC_EACH (call, measured->calls) {
        cJSON *item = tree_append(calls);
        tree_add_text(item, "address", call->address);
        tree_add_text(item, "test", call->test);
        tree_add_location(item, "location", call->at);
    }
    cJSON *tests = cJSON_AddArrayToObject(tree, "tests");
    VEC_EACH (test, measured->tests)
        add_test(tests, pool, test);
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
    tree_add_text(tree, "service", report->service->name);
    tree_add_text(tree, "testCommand", report->command);
    cJSON_AddNumberToObject(tree, "passed", (double)report->passed);
    cJSON_AddNumberToObject(tree, "failed", (double)report->failed);
    cJSON_AddNumberToObject(tree, "skipped", (double)report->skipped);
    cJSON_AddNumberToObject(tree, "stayedGreen", (double)report->stayed_green);
    tree_add_strings(tree, "errors", &errors);
    add_measurement(tree, pool, &report->measured);
    format_tree(out, tree, style.format);
    pool_free(pool);
}
