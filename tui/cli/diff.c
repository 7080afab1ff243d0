#include "core/lens/diff.h"
#include "core/compare/documents.h"
#include "tui/cli/command.h"
#include "views/report/words.h"

static ExitCode print_diff(const Invocation *invocation, const ApiDiff *diff, const Doubts *problems,
                           bool whole)
{
    Str out = {0};
    format_diff(&out, diff, problems, invocation->style);
    const bool breaks = diff->causes.count && cause_standing(diff->causes.items[0]) == STANDING_BREAKING;
    return cli_print(&out, breaks ? EXIT_FAILED : whole ? EXIT_DONE : EXIT_INCONCLUSIVE);
}

static ExitCode print_scan(const Invocation *invocation, const Scan *scan)
{
    bool whole = true;
    VEC_EACH (service, scan->selected)
        VEC_EACH (contract, (*service)->contracts)
            whole = whole && !(*contract)->broken && !(*contract)->incomplete;
    const Doubts problems = scan_problems(scan->pool, scan);
    return print_diff(invocation, scan->diff, &problems, whole);
}

static void add_problems(Pool *pool, Doubts *problems, const Contract *contract)
{
    VEC_EACH (problem, contract->problems)
        vec_push(pool, problems, (Doubt){document_location(pool, problem->at), problem->message});
}

static ExitCode compare_documents(const Invocation *invocation, Pool *pool, const char *from, const char *to)
{
    Error error = {0};
    const Contract *old = document_open(pool, from, &error),
                   *new = old ? document_open(pool, to, &error) : NULL;
    if (!new) {
        cli_fail("%s", error.message);
        error_done(&error);
        return EXIT_TROUBLE;
    }
    Doubts problems = {0};
    add_problems(pool, &problems, old);
    add_problems(pool, &problems, new);
    return print_diff(invocation, api_diff_of_documents(pool, old, new), &problems,
                      !old->incomplete && !new->incomplete);
}

static ExitCode run(const Invocation *invocation)
{
    const char *from = invocation_option(invocation, "from"), *to = invocation_option(invocation, "to");
    Invocation change = *invocation;
    if (!from && !to) {
        if (change.scan.scope == SCOPE_TREE) {
            change.scan.scope = SCOPE_SINCE;
            change.scan.since = "HEAD";
        }
        return cli_with_scan(&change, DEPTH_CHANGES, print_scan);
    }
    if (!from || !to)
        return cli_fail("--from and --to go together. See `contract-lens diff --help`.");
    if (change.scan.scope != SCOPE_TREE || change.scan.service)
        return cli_fail(
            "--from and --to compare two documents, so --since, --staged and --service do not apply.");
    Pool *pool = pool_new();
    const ExitCode code = compare_documents(invocation, pool, from, to);
    pool_free(pool);
    return code;
}

const Command command_diff = {
    .name = "diff",
    .operand = "[PATH]",
    .summary = "list what a change does to the API, and what it breaks",
    .details = "Compares each service's source and contract with those before the change, which\n"
               "is what is not yet committed unless --since or --staged says otherwise. With\n"
               "--from and --to it compares two OpenAPI documents instead. The exit code is 1 if\n"
               "a breaking change has not been accepted.",
    .takes = TAKES_SCAN | TAKES_CHANGE | TAKES_FORMAT,
    .options = {{"from", "OLD", "the older document"},
                {"to", "NEW", "the newer document"},
                {"all", NULL, "fold no list"}},
    .run = run,
};
