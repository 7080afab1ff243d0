#include "core/base/text.h"
#include "core/scaffold/pinned.h"
#include "tui/cli/command.h"
#include "views/report/writers.h"

static ExitCode print_document(Pool *pool, const Service *service, bool json)
{
    Str out = {0};
    add_harmless(&out, source_document(pool, service, json), true);
    return cli_print(&out, EXIT_DONE);
}

static ExitCode write_document(Pool *pool, const Scan *scan, const Service *service, bool json)
{
    const Contract *pinned = pinned_contract(service), *own = handwritten_contract(scan, service);
    if (own && !pinned)
        return cli_fail(
            own->broken ? "%s cannot be read. Mend it, or delete it to have it written anew"
                        : "%s is the service's own contract, and is never replaced. Edit it, or leave out "
                          "--write to print the document",
            own->path);
    const char *path = pinned ? pinned->path
                              : pool_format(pool, "contracts/%s.openapi.%s", text_lower(pool, service->name),
                                            json ? "json" : "yaml");
    Error error = {0};
    Plan plan = {0};
    const FileChange change = pinned_change(pool, scan, service, path, false, &error);
    vec_push(pool, &plan.changes, change);
    if (error.message || (change.after && !plan_apply(&plan, scan->root, &error))) {
        const ExitCode code = cli_fail("%s", error.message);
        error_done(&error);
        return code;
    }
    Str out = {0};
    format_visible(
        &out,
        pool_format(pool, change.after ? "Wrote %s. Review it as you would a contract." : "%s is up to date.",
                    path));
    str_add_char(&out, '\n');
    return cli_print(&out, EXIT_DONE);
}

static ExitCode describe(const Invocation *invocation, const Scan *scan)
{
    Pool *pool = pool_new();
    const Blocker *blocker = NULL;
    const Service *service = scan_only_service(scan, pool, &blocker);
    const bool json = invocation->style.format == FORMAT_JSON;
    const ExitCode code = !service                                 ? cli_blocked(invocation, blocker)
                          : invocation_option(invocation, "write") ? write_document(pool, scan, service, json)
                                                                   : print_document(pool, service, json);
    pool_free(pool);
    return code;
}

static ExitCode run(const Invocation *invocation)
{
    return cli_with_scan(invocation, DEPTH_SERVICES, describe);
}

const Command command_openapi = {
    .name = "openapi",
    .operand = "[PATH]",
    .summary = "print a service's OpenAPI document, read from its source",
    .details = "Describes the service in OpenAPI 3.1, as YAML or with --format json, without\n"
               "building or running anything. What the source cannot tell is marked x-unknown.\n"
               "With --write it replaces the contract that is pinned for the tests, which\n"
               "accepts a change to the API. A contract written by hand is never replaced.",
    .takes = TAKES_SCAN | TAKES_FORMAT,
    .options = {{"write", NULL, "write it as the service's pinned contract"}},
    .run = run,
};
