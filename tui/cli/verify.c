#include "tui/cli/command.h"
#include "views/report/verify_text.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { COUNT_WIDTH = 32 };

/* The children have a session of their own, so what ends this program must be passed on to them. */
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

typedef struct {
    Verify *verify;
    uv_signal_t signals[COUNT_OF(endings)];
    int caught;
    const char *suite; /* with the next three, what was last announced */
    VerifyStage stage;
    size_t done;
    bool counting; /* a count stands on the terminal's last line */
} Run;

static void on_signal(uv_signal_t *handle, int number)
{
    Run *run = handle->data;
    run->caught = number;
    verify_cancel(run->verify);
}

static void announce(const VerifyReport *report)
{
    static const char *const words[] = {[VERIFY_STAGE_BUILD] = "building ",
                                        [VERIFY_STAGE_TESTS] = "running ",
                                        [VERIFY_STAGE_CORRUPTION] = "corrupting the responses of "};
    Str line = {0};
    str_format(&line, "[%d/%d] %s", (int)report->stage + 1, (int)VERIFY_STAGE_COUNT, words[report->stage]);
    format_visible(&line, report->suite);
    (void)fprintf(stderr, "%s\n", str_text(&line));
    str_done(&line);
}

/* A terminal also gets a count, which the next line overwrites. */
static void on_progress(void *context, const VerifyReport *report)
{
    Run *run = context;
    const bool running = report->verdict == VERIFY_RUNNING;
    const bool moved_on = report->stage != run->stage || report->suite != run->suite;
    if (running && !moved_on && report->done == run->done)
        return;
    if (run->counting)
        (void)fprintf(stderr, "\r%*s\r", COUNT_WIDTH, "");
    if (running && moved_on)
        announce(report);
    run->counting = running && (report->done || report->total) && isatty(STDERR_FILENO);
    if (run->counting && report->total)
        (void)fprintf(stderr, "      %zu of %zu parts", report->done, report->total);
    else if (run->counting)
        (void)fprintf(stderr, "      %zu so far", report->done);
    run->suite = report->suite;
    run->stage = report->stage;
    run->done = report->done;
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
    Run run = {0};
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
               "again with the status, the content type, the body or a header of one response\n"
               "corrupted, and reports each part that no test notices. It holds every response\n"
               "to the contract, and refuses calls to live hosts. It needs the .NET SDK, and\n"
               "Docker for the Microcks layer.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .run = start,
};
