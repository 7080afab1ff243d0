#include "core/verify/verify.h"

#include "core/base/text.h"
#include "core/scaffold/blueprint.h"
#include "core/verify/child.h"
#include "core/verify/duties.h"
#include "core/verify/inputs.h"
#include "core/verify/trx.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

enum { MOST_LINES = 20000 };

struct Verify {
    Pool *pool;
    uv_loop_t *loop;
    uv_timer_t starter;       /* defers the first stage; closing it frees everything */
    VerifyListener *listener; /* NULL once freed */
    void *context;
    VerifyReport report;
    TestCommand command;
    const char *folder;  /* absolute */
    const char *results; /* the running stage's folder of TRX files, or NULL */
    Inputs inputs;
    Map duties;
    Map positions; /* in report.tests, by TrxResult.id */
    Child *child;
    bool cancelled;
    size_t without_docker; /* of the failed tests */
    size_t reddened;       /* tests that failed under a corrupted status */
    Map errors;
};

static const struct {
    const char *name, *corrupts;
} stages[] = {
    [VERIFY_STAGE_BUILD] = {"build", ""},
    [VERIFY_STAGE_TESTS] = {"tests", ""},
    [VERIFY_STAGE_STATUS] = {"status", "status"},
    [VERIFY_STAGE_CONTENT_TYPE] = {"content type", "content-type"},
    [VERIFY_STAGE_BODY] = {"body", "body"},
};

const char *verify_stage_name(VerifyStage stage)
{
    return stages[stage].name;
}

static void tell(Verify *verify)
{
    if (verify->listener)
        verify->listener(verify->context, &verify->report);
}

static PRINTF_LIKE(3) void conclude(Verify *verify, VerifyVerdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    verify->report.summary = pool_vformat(verify->pool, format, arguments);
    va_end(arguments);
    verify->report.verdict = verdict;
}

static bool output_has(const Verify *verify, const char *part)
{
    VEC_EACH (line, verify->report.output)
        if (text_has(*line, part))
            return true;
    return false;
}

/* ---- What each stage showed ---- */

static void judge_build(Verify *verify, int status)
{
    if (status == 0)
        return;
    if (output_has(verify, "SDK was not found") || output_has(verify, "No .NET SDKs were found") ||
        output_has(verify, "NETSDK1045"))
        conclude(
            verify, VERIFY_INCONCLUSIVE,
            "The .NET SDK that this repository asks for is not installed. Compare `dotnet --list-sdks` with "
            "global.json and the target framework.");
    else if (output_has(verify, "error NU1101") || output_has(verify, "error NU1102") ||
             output_has(verify, "error NU1301"))
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "A package could not be restored, so no test ran. Check your NuGet sources.");
    else
        conclude(verify, VERIFY_FAILED, "The build failed, so no test ran.");
}

/* Without Docker, Testcontainers may fail with nothing better than a null reference. */
static bool lacks_docker(const TrxResult *result)
{
    return text_has(result->stack, "Testcontainers") &&
           (text_has(result->message, "Docker") || text_has(result->stack, "ExposeHostPortsAsync"));
}

static void record_tests(Verify *verify, const TrxResults *results)
{
    VerifyReport *report = &verify->report;
    VEC_EACH (result, *results) {
        const Duty *duty = map_get(&verify->duties, result->method);
        VerifiedTest test = {
            .name = result->name, .message = result->message, .at = duty ? duty->at : (Location){0}};
        test.outcomes[VERIFY_STAGE_TESTS] = result->outcome;
        map_put(verify->pool, &verify->positions, result->id,
                pool_copy(verify->pool, &report->tests.count, sizeof report->tests.count));
        vec_push(verify->pool, &report->tests, test);
        ++*(result->outcome == TEST_PASSED   ? &report->passed
            : result->outcome == TEST_FAILED ? &report->failed
                                             : &report->skipped);
        verify->without_docker += result->outcome == TEST_FAILED && lacks_docker(result);
    }
}

#define NO_DOCKER "Docker is not running, so the tests that need it could not run. Start it and verify again."

static void judge_tests(Verify *verify, int status)
{
    const VerifyReport *report = &verify->report;
    if (report->failed > verify->without_docker)
        conclude(verify, VERIFY_FAILED, "%zu of %zu tests failed. Corruption shows nothing until they pass.",
                 report->failed, report->failed + report->passed);
    else if (!report->passed && report->failed)
        conclude(verify, VERIFY_INCONCLUSIVE, NO_DOCKER);
    else if (!report->passed && output_has(verify, "You must install or update .NET"))
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "The .NET runtime that the tests target is not installed, so none ran.");
    else if (!report->passed)
        conclude(verify, VERIFY_INCONCLUSIVE,
                 report->skipped ? "Every test is skipped. Arrange what one of them asks for."
                                 : "No test ran. The output may show why.");
    else if (status != 0 && !report->failed)
        conclude(verify, VERIFY_FAILED, "The run broke off with status %d before every test had reported.",
                 status);
    else if (!verify->command.switch_file)
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "The tests pass, but were not seen to fail: only a host that `contract-lens scaffold` wrote "
                 "has the switch that corrupts responses.");
}

static bool stayed_green(const VerifiedTest *test)
{
    for (int stage = VERIFY_STAGE_STATUS; stage < VERIFY_STAGE_COUNT; stage++)
        if (test->outcomes[stage] == TEST_PASSED)
            return true;
    return false;
}

static void judge_corruption(Verify *verify, const TrxResults *results)
{
    VerifyReport *report = &verify->report;
    if (results->count < report->tests.count) {
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "The run with the %s corrupted broke off before every test had reported.",
                 verify_stage_name(report->stage));
        return;
    }
    VEC_EACH (result, *results) {
        const uint32_t *position = map_get(&verify->positions, result->id);
        VerifiedTest *test = position ? &report->tests.items[*position] : NULL;
        const Duty *duty = map_get(&verify->duties, result->method);
        if (!test || test->outcomes[VERIFY_STAGE_TESTS] != TEST_PASSED)
            continue;
        if (result->outcome == TEST_FAILED) {
            test->outcomes[report->stage] = TEST_FAILED;
            verify->reddened += report->stage == VERIFY_STAGE_STATUS;
        } else if (duty && duty->must_fail[report->stage]) {
            report->stayed_green += !stayed_green(test);
            test->outcomes[report->stage] = TEST_PASSED;
        }
    }
}

static void judge_whole(Verify *verify)
{
    const VerifyReport *report = &verify->report;
    if (report->stayed_green)
        conclude(verify, VERIFY_FAILED,
                 "%zu of %zu tests stayed green on a corrupted response. Assert that part of it.",
                 report->stayed_green, report->passed);
    else if (!verify->reddened)
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "No test noticed a corrupted status: none that runs uses the host in %s.",
                 verify->command.switch_file);
    else if (verify->without_docker)
        conclude(verify, VERIFY_INCONCLUSIVE, NO_DOCKER);
    else
        conclude(verify, VERIFY_PASSED,
                 "The tests pass, and %zu of %zu were seen to fail on corrupted responses.", verify->reddened,
                 report->passed);
}

static void judge_stage(Verify *verify, int status)
{
    const VerifyStage stage = verify->report.stage;
    TrxResults results = {0};
    Error error = {0};
    const bool read = !verify->results || trx_collect(&results, verify->pool, verify->results, &error);
    verify->results = NULL;
    if (verify->cancelled) {
        conclude(verify, VERIFY_CANCELLED, "Cancelled.");
    } else if (status == UV_ENOENT) {
        conclude(verify, VERIFY_INCONCLUSIVE,
                 "`%s` is not on the PATH. Install the .NET SDK to run the tests.",
                 verify->command.build.items[0]);
    } else if (status < 0 || !read) {
        conclude(verify, VERIFY_INCONCLUSIVE, "The tests could not be run: %s.",
                 read ? uv_strerror(status) : error.message);
    } else if (stage == VERIFY_STAGE_BUILD) {
        judge_build(verify, status);
    } else if (stage == VERIFY_STAGE_TESTS) {
        record_tests(verify, &results);
        judge_tests(verify, status);
    } else {
        judge_corruption(verify, &results);
    }
    error_done(&error);
    if (verify->report.verdict == VERIFY_RUNNING && stage == VERIFY_STAGE_BODY)
        judge_whole(verify);
}

/* ---- Running the stages ---- */

static void on_closed(uv_handle_t *handle)
{
    const Verify *verify = handle->data;
    pool_free(verify->pool);
}

static void on_line(void *context, const char *text)
{
    Verify *verify = context;
    VerifyReport *report = &verify->report;
    if (report->output.count >= MOST_LINES)
        return;
    const char *line = pool_strdup(verify->pool, text);
    vec_push(verify->pool, &report->output, line);
    if (report->stage == VERIFY_STAGE_BUILD && text_has(line, ": error ") &&
        !map_get(&verify->errors, line)) {
        map_put(verify->pool, &verify->errors, line, line);
        vec_push(verify->pool, &report->errors, line);
    }
    tell(verify);
}

static void start_stage(Verify *verify);

static void on_end(void *context, int status)
{
    Verify *verify = context;
    verify->child = NULL;
    judge_stage(verify, status);
    if (!verify->listener) {
        uv_close((uv_handle_t *)&verify->starter, on_closed);
        return;
    }
    if (verify->report.verdict == VERIFY_RUNNING) {
        verify->report.stage++;
        start_stage(verify);
    }
    tell(verify);
}

static Strings copy_strings(Pool *pool, const Strings *strings)
{
    Strings copy = {0};
    VEC_EACH (text, *strings)
        vec_push(pool, &copy, pool_strdup(pool, *text));
    return copy;
}

static void start_stage(Verify *verify)
{
    Pool *pool = verify->pool;
    const VerifyStage stage = verify->report.stage;
    Strings arguments =
        copy_strings(pool, stage == VERIFY_STAGE_BUILD ? &verify->command.build : &verify->command.test);
    if (stage != VERIFY_STAGE_BUILD) {
        char temporary[PATH_MAX] = "";
        size_t size = sizeof temporary;
        uv_os_tmpdir(temporary, &size);
        verify->results = mkdtemp(pool_format(pool, "%s/contract-lens-XXXXXX", temporary));
        if (!verify->results) {
            conclude(verify, VERIFY_INCONCLUSIVE, "No folder for the results could be made in %s: %s.",
                     temporary, strerror(errno));
            return;
        }
        vec_push(pool, &arguments, verify->results);
    }
    Strings environment = copy_strings(pool, &verify->command.environment);
    vec_push(pool, &environment, pool_format(pool, "CONTRACT_LENS_CORRUPT=%s", stages[stage].corrupts));
    verify->child = child_start(
        verify->loop, &(ChildOptions){verify->folder, &arguments, &environment, on_line, on_end, verify});
}

static void on_start(uv_timer_t *timer)
{
    Verify *verify = timer->data;
    if (verify->cancelled)
        conclude(verify, VERIFY_CANCELLED, "Cancelled.");
    else if (!verify->report.command)
        conclude(verify, VERIFY_INCONCLUSIVE, "%s has no test project. `contract-lens scaffold` writes one.",
                 verify->report.service);
    else
        start_stage(verify);
    tell(verify);
}

Verify *verify_start(uv_loop_t *loop, const char *root, const Scan *scan, const Service *service,
                     VerifyListener *listener, void *context)
{
    Pool *pool = pool_new();
    Verify *verify = POOL_NEW(pool, Verify);
    *verify = (Verify){.pool = pool, .loop = loop, .listener = listener, .context = context};
    verify->report.service = pool_strdup(pool, service->name);
    verify->inputs = inputs_note(pool, root, scan->adapter->scaffolder->input_endings, scan->snapshot);
    if (scan->adapter->scaffolder->find_command(&verify->command, pool, scan, service)) {
        verify->report.command = verify->command.display;
        verify->folder = pool_format(pool, "%s/%s", root, verify->command.folder);
        verify->command.build = copy_strings(pool, &verify->command.build);
        verify->command.test = copy_strings(pool, &verify->command.test);
        verify->command.switch_file = pool_strdup(pool, verify->command.switch_file);
        verify->duties = duties_of(pool, scan, service, verify->command.switch_file);
    }
    uv_timer_init(loop, &verify->starter);
    verify->starter.data = verify;
    uv_timer_start(&verify->starter, on_start, 0, 0);
    return verify;
}

const VerifyReport *verify_report(const Verify *verify)
{
    return &verify->report;
}

void verify_check_inputs(Verify *verify, const Snapshot *snapshot)
{
    if (!verify->report.outdated_by)
        verify->report.outdated_by = inputs_changed(&verify->inputs, snapshot);
}

void verify_cancel(Verify *verify)
{
    verify->cancelled = true;
    if (verify->child)
        child_stop(verify->child);
}

void verify_free(Verify *verify)
{
    if (!verify)
        return;
    verify->listener = NULL;
    verify->cancelled = true;
    if (verify->child)
        child_kill(verify->child);
    else
        uv_close((uv_handle_t *)&verify->starter, on_closed);
}
