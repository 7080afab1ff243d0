#include "tui/cli/command.h"

static ExitCode print_findings(const Invocation *invocation, const Scan *scan)
{
    Str out = {0};
    format_detect(&out, scan, invocation->style);
    return cli_print(&out, EXIT_DONE);
}

static ExitCode run(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_OUTLINE, print_findings);
}

const Command command_detect = {
    .name = "detect",
    .operand = "[PATH]",
    .summary = "show the stack, services, contracts and opt-in",
    .details = "Shows the stack, each service with its contracts and test projects, and the\n"
               "Microcks opt-in, each with the file that shows it.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .run = run,
};
