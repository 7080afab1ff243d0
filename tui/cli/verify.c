#include "tui/cli/command.h"
#include "views/report/verify_text.h"

#include <signal.h>
#include <stdio.h>

/* The children have a session of their own, so what ends this program must be passed on to them. */
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

typedef struct {
    Verify *verify;
    uv_signal_t signals[COUNT_OF(endings)];
    int caught;
    VerifyStage announced;
} Run;

static void on_signal(uv_signal_t *handle, int number)
{
    Run *run = handle->data;
    run->caught = number;
    verify_cancel(run->verify);
}

static void announce(const VerifyReport *report)
{
    Str line = {0};
    str_format(&line, "[%d/%d] ", (int)report->stage + 1, (int)VERIFY_STAGE_COUNT);
    if (report->stage > VERIFY_STAGE_TESTS) {
        str_format(&line, "running again with the %s corrupted", verify_stage_name(report->stage));
    } else {
        str_add(&line, report->stage == VERIFY_STAGE_BUILD ? "building the tests of " : "running ");
        format_visible(&line, report->stage == VERIFY_STAGE_BUILD ? report->service : report->command);
    }
    (void)fprintf(stderr, "%s\n", str_text(&line));
    str_done(&line);
}

static void on_progress(void *context, const VerifyReport *report)
{
    Run *run = context;
    if (report->verdict == VERIFY_RUNNING && report->stage != run->announced)
        announce(report);
    run->announced = report->stage;
}

static ExitCode verify_service(const Invocation *invocation, const Scan *scan, const Service *service)
{
    static const ExitCode codes[] = {[VERIFY_PASSED] = EXIT_DONE,
                                     [VERIFY_FAILED] = EXIT_FAILED,
                                     [VERIFY_INCONCLUSIVE] = EXIT_INCONCLUSIVE,
                                     [VERIFY_CANCELLED] = EXIT_INCONCLUSIVE};
    uv_loop_t loop;
    const int failure = uv_loop_init(&loop);
    if (failure)
        return cli_fail("the tests cannot be started: %s", uv_strerror(failure));
    Run run = {.announced = VERIFY_STAGE_COUNT};
    run.verify = verify_start(&loop, scan->root, scan, service, on_progress, &run);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        uv_signal_init(&loop, &run.signals[i]);
        run.signals[i].data = &run;
        uv_signal_start(&run.signals[i], on_signal, endings[i]);
        uv_unref((uv_handle_t *)&run.signals[i]);
    }
    uv_run(&loop, UV_RUN_DEFAULT);

    Str out = {0};
    format_verify(&out, verify_report(run.verify), invocation->style);
    const ExitCode code = cli_print(&out, codes[verify_report(run.verify)->verdict]);
    verify_free(run.verify);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        uv_close((uv_handle_t *)&run.signals[i], NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);

    /* Ending by the same signal lets a calling script stop too. */
    if (run.caught)
        (void)raise(run.caught);
    return code;
}

static ExitCode verify(const Invocation *invocation, const Scan *scan)
{
    Pool *pool = pool_new();
    const Blocker *blocker = NULL;
    const Service *service = scan_only_service(scan, pool, &blocker);
    const ExitCode code =
        service ? verify_service(invocation, scan, service) : cli_blocked(invocation, blocker);
    pool_free(pool);
    return code;
}

static ExitCode start(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_REPORT, verify);
}

const Command command_verify = {
    .name = "verify",
    .operand = "[PATH]",
    .summary = "run the tests, and see that they can fail",
    .details = "Builds and runs the service's tests, which runs its start-up. Then runs them\n"
               "again with the status, the content type and the body of every response\n"
               "corrupted in turn, and reports each test that stayed green. It needs the .NET\n"
               "SDK, and Docker for the Microcks layer.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .run = start,
};
