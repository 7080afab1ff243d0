/* The commands that open the full-screen application. */
#include "tui/app.h"
#include "tui/cli/command.h"

// clang-format off
#define SCREEN_OPTIONS {                                                          \
    {"theme", "NAME", "dark, light, high-contrast, monochrome, or a file"},       \
    {"no-mouse", NULL, "leave the mouse to the terminal"},                        \
    {"poll", NULL, "look for changes at intervals, not by file events"},          \
}
// clang-format on

static ExitCode open_app(const Invocation *invocation, AppStart start)
{
    if (!app_has_terminal())
        return cli_fail(
            "this needs a terminal. Without one, use `contract-lens check` for the gates, `detect` "
            "for the stack, `scaffold` for the tests or `coverage` for the responses.");
    const ScanOptions *scan = &invocation->scan;
    const AppOptions options = {
        .start = start,
        .path = invocation->operand ? invocation->operand : ".",
        .service = scan->service,
        .microcks = scan->optin.choice == OPTIN_YES,
        .no_microcks = scan->optin.choice == OPTIN_NO,
        .prompt = scan->optin.prompt,
        .since = scan->since,
        .staged = scan->scope == SCOPE_STAGED,
        .theme = invocation_option(invocation, "theme"),
        .no_mouse = invocation_option(invocation, "no-mouse") != NULL,
        .poll = invocation_option(invocation, "poll") != NULL,
    };
    Error error = {0};
    const ExitCode code = app_run(&options, &error) ? EXIT_DONE : cli_fail("%s", error.message);
    error_done(&error);
    return code;
}

static ExitCode run_walkthrough(const Invocation *invocation)
{
    return open_app(invocation, START_WALKTHROUGH);
}

static ExitCode run_watch(const Invocation *invocation)
{
    return open_app(invocation, START_WATCH);
}

static ExitCode run_demo(const Invocation *invocation)
{
    return open_app(invocation, START_DEMO);
}

const Command command_walkthrough = {
    .operand = "[PATH]",
    .summary = "the walkthrough, then the live panel",
    .details = "Wires and reviews provider-side contract tests for ASP.NET Core services.\n"
               "PATH is `.` by default; inside a git work tree, its root is used.",
    .takes = TAKES_SCAN | TAKES_CHANGE,
    .options = SCREEN_OPTIONS,
    .run = run_walkthrough,
};

const Command command_watch = {
    .name = "watch",
    .operand = "[PATH]",
    .summary = "the live panel directly",
    .details = "Opens the panel of gates, which updates whenever a file is saved.",
    .takes = TAKES_SCAN | TAKES_CHANGE,
    .options = SCREEN_OPTIONS,
    .run = run_watch,
};

const Command command_demo = {
    .name = "demo",
    .summary = "a guided tour on a throwaway copy of a sample service",
    .details = "Gives a guided tour on a temporary copy of a bundled sample service. It needs no\n"
               ".NET SDK, and touches none of your files.",
    .takes = TAKES_SCAN | TAKES_CHANGE,
    .options = SCREEN_OPTIONS,
    .run = run_demo,
};
