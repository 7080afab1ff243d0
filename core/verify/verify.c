#include "core/verify/verify.h"

#include "core/verify/conformance.h"
#include "core/verify/observed.h"
#include "core/verify/settle.h"
#include "core/verify/survey.h"
#include "core/verify/verdict.h"
#include "core/verify/worker.h"

struct Verify {
    Pool *pool;
    uv_loop_t *loop;
    uv_timer_t starter;       /* defers the start; closing it frees everything */
    VerifyListener *listener; /* NULL once freed */
    void *context;
    VerifyReport report;
    Inputs inputs;
    Survey survey;
    Programs suites;
    uint32_t turn; /* of the suites */
    Worker worker;
    int status; /* with which the worker ended */
    Conformance conformance;
    Schedule schedule;
    PassLog *pass; /* the one that is running, or NULL */
    cJSON *order;  /* the next, while its process starts; or NULL */
    bool cancelled;
};

const char *verify_stage_name(VerifyStage stage)
{
    static const char *const names[] = {[VERIFY_STAGE_BUILD] = "build",
                                        [VERIFY_STAGE_TESTS] = "tests",
                                        [VERIFY_STAGE_CORRUPTION] = "corruption"};
    return names[stage];
}

static void tell(Verify *verify)
{
    if (verify->listener)
        verify->listener(verify->context, &verify->report);
}

static void on_closed(uv_handle_t *handle)
{
    const Verify *verify = handle->data;
    cJSON_Delete(verify->order);
    pool_free(verify->pool);
}

/* ---- Passes ---- */

static void start_pass(Verify *verify)
{
    verify->pass = POOL_NEW(verify->pool, PassLog);
    verify->pass->pool = verify->pool;
    worker_send(&verify->worker, verify->order);
    verify->order = NULL;
}

static void count_results(VerifyReport *report, const PassLog *pass)
{
    VEC_EACH (result, pass->results)
        ++*(result->outcome == TEST_PASSED   ? &report->passed
            : result->outcome == TEST_FAILED ? &report->failed
                                             : &report->skipped);
}

/* Takes the results of the pass, and prepares the next one's order, if there is to be one. */
static void end_pass(Verify *verify)
{
    VerifyReport *report = &verify->report;
    if (report->stage == VERIFY_STAGE_TESTS) {
        count_results(report, verify->pass);
        verify->schedule = survey_add(&verify->survey, verify->pass);
        report->stage = VERIFY_STAGE_CORRUPTION;
        conformance_start(&verify->conformance);
    } else {
        schedule_record(&verify->schedule, verify->pass);
    }
    verify->pass = NULL;
    verify->order = schedule_next(&verify->schedule);
    report->done = schedule_progress(&verify->schedule);
    report->total = verify->schedule.contests.count;
}

static void on_ready(Worker *worker)
{
    Verify *verify = worker->context;
    if (verify->report.stage == VERIFY_STAGE_BUILD) {
        verify->report.stage = VERIFY_STAGE_TESTS;
        verify->order = cJSON_CreateObject();
        cJSON_AddTrueToObject(verify->order, "record");
    }
    start_pass(verify);
}

static void on_message(Worker *worker, const cJSON *event)
{
    Verify *verify = worker->context;

    /* Between passes too, a call that the service makes needs its answer. */
    cJSON *answer = pass_hear(verify->pass ? verify->pass : &(PassLog){.pool = verify->pool}, event);
    if (answer)
        worker_send(worker, answer);
    if (verify->pass && verify->report.stage == VERIFY_STAGE_TESTS)
        verify->report.done = verify->pass->results.count;
    if (verify->pass && verify->pass->done) {
        end_pass(verify);
        if (verify->order && !verify->schedule.careful)
            start_pass(verify);
        else
            worker_hang_up(worker);
    }
    tell(verify);
}

static void on_line(Worker *worker, const char *line)
{
    Verify *verify = worker->context;
    if (verify->report.stage != VERIFY_STAGE_CORRUPTION) {
        vec_push(verify->pool, &verify->report.output, line);
        tell(verify);
    }
}

/* ---- Suites ---- */

static void settle(Verify *verify)
{
    VerifyReport *report = &verify->report;
    measurement_settle(&report->measured, verify->pool);
    VEC_EACH (test, report->measured.tests)
        report->stayed_green += test->missed.count > 0;
}

static void on_end(Worker *worker, int status);

static void take_next_suite(Verify *verify)
{
    VerifyReport *report = &verify->report;
    if (verify->turn == verify->suites.count) {
        report->complete = true;
        settle(verify);
        verdict_reach(report, verify->pool);
        observed_save(verify->pool, &verify->inputs, report->service, &report->measured);
        return;
    }
    Program *suite = verify->suites.items[verify->turn++];
    report->suite = suite->name;
    report->command = suite->display;
    report->stage = VERIFY_STAGE_BUILD;
    report->done = report->total = 0;
    verify->worker = (Worker){.pool = verify->pool,
                              .loop = verify->loop,
                              .program = suite,
                              .context = verify,
                              .on_line = on_line,
                              .on_ready = on_ready,
                              .on_message = on_message,
                              .on_end = on_end};
    worker_start(&verify->worker);
}

/* The suite's program is gone before its first pass has ended. */
static void give_up(Verify *verify, int status)
{
    VerifyReport *report = &verify->report;
    const Worker *worker = &verify->worker;
    const bool reported = report->stage == VERIFY_STAGE_TESTS && verify->pass->cases.count;
    if (reported) {
        count_results(report, verify->pass);
        survey_add(&verify->survey, verify->pass);
    }
    settle(verify);
    const char *reason =
        worker->step.reason ? worker->step.reason : worker->program->explain(&worker->output);
    report->errors = worker->step.errors;
    if (verify->cancelled)
        verdict_set(report, verify->pool, VERIFY_CANCELLED, "Cancelled.");
    else if (reason)
        verdict_set(report, verify->pool,
                    worker->step.kind == STEP_BROKEN ? VERIFY_FAILED : VERIFY_INCONCLUSIVE, "%s", reason);
    else if (reported)
        verdict_set(report, verify->pool, VERIFY_FAILED,
                    "The run broke off with status %d before every test had reported.", status);
    else
        verdict_set(report, verify->pool, VERIFY_INCONCLUSIVE, "No test of %s ran. The output may show why.",
                    report->suite);
}

static bool has_children(const Verify *verify)
{
    return verify->worker.child || verify->conformance.worker.child;
}

/* A suite's turn is over when its tests and its validator have both ended. */
static void end_turn(void *context)
{
    Verify *verify = context;
    if (has_children(verify))
        return;
    if (!verify->listener)
        uv_close((uv_handle_t *)&verify->starter, on_closed);
    else if (verify->cancelled || verify->report.stage != VERIFY_STAGE_CORRUPTION)
        give_up(verify, verify->status);
    else
        take_next_suite(verify);
    tell(verify);
}

static void on_end(Worker *worker, int status)
{
    Verify *verify = worker->context;
    const bool goes_on = verify->report.stage == VERIFY_STAGE_CORRUPTION && !verify->cancelled;
    verify->status = status;
    if (goes_on && verify->pass)
        end_pass(verify);
    if (goes_on && verify->order)
        worker_start(worker);
    else
        end_turn(verify);
}

static void on_start(uv_timer_t *timer)
{
    Verify *verify = timer->data;
    if (verify->cancelled)
        verdict_set(&verify->report, verify->pool, VERIFY_CANCELLED, "Cancelled.");
    else if (!verify->suites.count)
        verdict_set(&verify->report, verify->pool, VERIFY_INCONCLUSIVE,
                    "%s has no test project. `contract-lens scaffold` writes one.",
                    verify->report.service->name);
    else
        take_next_suite(verify);
    tell(verify);
}

Verify *verify_start(uv_loop_t *loop, const char *root, const Scan *scan, const Service *service,
                     VerifyListener *listener, void *context)
{
    Pool *pool = pool_new();
    pool_share(pool, scan->pool);
    const Runner *runner = scan->adapter->runner;
    Verify *verify = POOL_NEW(pool, Verify);
    *verify = (Verify){.pool = pool,
                       .loop = loop,
                       .listener = listener,
                       .context = context,
                       .report.service = service,
                       .inputs = inputs_note(pool, root, runner->input_endings, scan->snapshot),
                       .survey = survey_new(pool, scan, service, &verify->report.measured),
                       .suites = runner->find_suites(pool, scan, service)};
    verify->conformance = (Conformance){.pool = pool,
                                        .loop = loop,
                                        .root = verify->inputs.root,
                                        .validator = runner->find_validator(pool, scan, service),
                                        .measurement = &verify->report.measured,
                                        .on_end = end_turn,
                                        .context = verify};
    uv_timer_init(loop, &verify->starter);
    verify->starter.data = verify;
    uv_timer_start(&verify->starter, on_start, 0, 0);
    return verify;
}

const VerifyReport *verify_report(const Verify *verify)
{
    return &verify->report;
}

void verify_settle_scan(Verify *verify, Scan *scan)
{
    VerifyReport *report = &verify->report;
    if (!report->outdated_by)
        report->outdated_by = inputs_changed(&verify->inputs, scan->snapshot);

    /* The tests ran on the work tree, which is not what a scan of the index judges. */
    if (report->outdated_by || report->verdict == VERIFY_RUNNING || !scan->report ||
        scan->scope == SCOPE_STAGED)
        return;
    scan->unmeasured = scan->report;
    scan->report = report_settled(scan->pool, scan->report, report);
}

void verify_cancel(Verify *verify)
{
    verify->cancelled = true;
    worker_stop(&verify->worker);
    worker_stop(&verify->conformance.worker);
}

void verify_free(Verify *verify)
{
    if (!verify)
        return;
    verify->listener = NULL;
    verify->cancelled = true;
    worker_kill(&verify->worker);
    worker_kill(&verify->conformance.worker);
    if (!has_children(verify))
        uv_close((uv_handle_t *)&verify->starter, on_closed);
}
