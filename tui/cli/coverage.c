#include "tui/cli/command.h"

/* A broken contract leaves the rows in doubt, and an unread test file their states. */
static bool is_complete(const Scan *scan)
{
    VEC_EACH (service, scan->selected) {
        VEC_EACH (contract, (*service)->contracts)
            if ((*contract)->broken || (*contract)->incomplete)
                return false;
        if ((*service)->unread.count)
            return false;
    }
    return true;
}

static ExitCode print_coverage(const Invocation *invocation, const Scan *scan)
{
    Str out = {0};
    format_coverage(&out, scan, invocation->style);
    return cli_print(&out, is_complete(scan) ? EXIT_DONE : EXIT_INCONCLUSIVE);
}

static ExitCode run(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_REPORT, print_coverage);
}

const Command command_coverage = {
    .name = "coverage",
    .operand = "[PATH]",
    .summary = "show which declared responses are asserted, and by which test",
    .details = "Lists each response that the contract, or else the source, declares as full,\n"
               "partial or none, with its tests. Then lists drift: the operations, statuses and\n"
               "members in which the source does not keep the contract.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .options = {{"all", NULL, "fold no list"}},
    .run = run,
};
