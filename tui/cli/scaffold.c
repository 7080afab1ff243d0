#include "tui/cli/command.h"
#include "views/report/plan_text.h"
#include "views/report/scaffold_text.h"

#include <unistd.h>

static ExitCode deliver(const Invocation *invocation, const Scan *scan, const Scaffold *scaffold)
{
    const bool writes = invocation_option(invocation, "write") && scaffold->plan.changes.count;
    Error error = {0};
    if (writes && !plan_apply(&scaffold->plan, scan->root, &error)) {
        const ExitCode code = cli_fail("%s", error.message);
        error_done(&error);
        return code;
    }
    Str out = {0};
    if (!writes && invocation->style.format == FORMAT_TEXT)
        format_plan(&out, &scaffold->plan, invocation->style, isatty(STDOUT_FILENO));
    format_scaffold(&out, scan, scaffold, writes, invocation->style);
    return cli_print(&out, EXIT_DONE);
}

static ExitCode plan(const Invocation *invocation, const Scan *scan)
{
    Pool *pool = pool_new();
    const Blocker *blocker = NULL;
    const ScaffoldRequest request = {.service = scan_only_service(scan, pool, &blocker),
                                     .microcks = scan->optin.microcks};
    const Scaffold *scaffold = request.service ? scaffold_plan(pool, scan, &request) : NULL;
    Blocker own = {.type = "clarification_needed"};
    if (scaffold && scaffold->blocker) {
        own.message = scaffold->blocker;
        own.at = scaffold->blocker_at;
        vec_push(pool, &own.context, (BlockerFact){"stack", scan->adapter->stack});
        vec_push(pool, &own.context, (BlockerFact){"service", request.service->name});
        blocker = &own;
    }
    const ExitCode code =
        scaffold && !blocker ? deliver(invocation, scan, scaffold) : cli_blocked(invocation, blocker);
    pool_free(pool);
    return code;
}

static ExitCode run(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_REPORT, plan);
}

const Command command_scaffold = {
    .name = "scaffold",
    .operand = "[PATH]",
    .summary = "plan contract tests as a diff, or write them",
    .details = "Plans one test for each response of the contract, or else of the source's\n"
               "routes, that lacks one; with the opt-in, the Microcks layer too. It prints the\n"
               "plan as a diff and writes nothing without --write. It never edits the service,\n"
               "replaces a file or commits.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .options = {{"write", NULL, "write the files"}},
    .run = run,
};
