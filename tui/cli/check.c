#include "tui/cli/command.h"

static ExitCode print_report(const Invocation *invocation, const Scan *scan)
{
    static const ExitCode codes[] = {
        [OUTCOME_SKIPPED] = EXIT_DONE,
        [OUTCOME_PASS] = EXIT_DONE,
        [OUTCOME_INCONCLUSIVE] = EXIT_INCONCLUSIVE,
        [OUTCOME_FAIL] = EXIT_FAILED,
    };
    Str out = {0};
    format_check(&out, scan, invocation->style);
    return cli_print(&out, codes[scan->report->verdict]);
}

static ExitCode run(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_GATES, print_report);
}

const Command command_check = {
    .name = "check",
    .operand = "[PATH]",
    .summary = "judge the gates K1 to K5, once",
    .details = "Judges the contract tests against the gates K1 to K5, without building or\n"
               "running anything. With --since or --staged, old defects do not fail it, and it\n"
               "also fails on a breaking change, new drift, and tests that are missing or lost.",
    .takes = TAKES_SCAN | TAKES_CHANGE | TAKES_FORMAT | TAKES_REPORTS,
    .options = {{"all", NULL, "fold no list, and show the evidence for each pass"}},
    .run = run,
};
