#include "tui/cli/command.h"
#include "views/report/fix_text.h"
#include "views/report/plan_text.h"

#include <unistd.h>

/* Under --since, what the base already had is left alone. */
static Defects chosen_defects(Pool *pool, const Invocation *invocation, const Report *report)
{
    const char *only = invocation_option(invocation, "gate");
    Gate gate = GATE_K1;
    const bool narrowed = only && gate_parse(&gate, only);
    Defects chosen = {0};
    VEC_EACH (defect, report->defects)
        if (!defect->preexisting && (!narrowed || defect->gate == gate))
            vec_push(pool, &chosen, *defect);
    return chosen;
}

static ExitCode mend(const Invocation *invocation, const Scan *scan)
{
    Pool *pool = pool_new();
    const Defects defects = chosen_defects(pool, invocation, scan->report);
    const Fix fix = fix_plan(pool, scan, defects.items, defects.count);
    const bool writes = invocation_option(invocation, "write") && fix.plan.changes.count;
    Error error = {0};
    Str out = {0};
    ExitCode code = EXIT_DONE;
    if (writes && !plan_apply(&fix.plan, scan->root, &error)) {
        code = cli_fail("%s", error.message);
    } else {
        if (!writes && invocation->style.format == FORMAT_TEXT)
            format_plan(&out, &fix.plan, invocation->style, isatty(STDOUT_FILENO));
        format_fix(&out, &fix, writes, invocation->style);
        code = cli_print(&out, EXIT_DONE);
    }
    error_done(&error);
    pool_free(pool);
    return code;
}

static ExitCode run(const Invocation *invocation)
{
    const char *only = invocation_option(invocation, "gate");
    Gate gate = GATE_K1;
    if (only && !gate_parse(&gate, only))
        return cli_fail("--gate takes K1, K2, K3, K4 or K5, not '%s'", only);
    if (invocation->scan.scope == SCOPE_STAGED)
        return cli_fail("fix edits the work tree, so it cannot take --staged; use --since HEAD");
    return cli_with_scan(invocation, DEPTH_REPORT, mend);
}

const Command command_fix = {
    .name = "fix",
    .operand = "[PATH]",
    .summary = "mend defects, as a patch or in place",
    .details = "Prints the edits that mend defects as a patch for `git apply`, then what became\n"
               "of each defect. Expected values come from the contract or the source; where\n"
               "they are not known, it makes no edit and says why. With --since it leaves old\n"
               "defects alone.",
    .takes = TAKES_SCAN | TAKES_CHANGE | TAKES_FORMAT,
    .options = {{"gate", "GATE", "only this gate's defects, such as K4"}, {"write", NULL, "apply the edits"}},
    .run = run,
};
