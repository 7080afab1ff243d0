#include "core/dotnet/scaffold/assertion.h"

#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/support.h"
#include "core/scaffold/pinned.h"

#define CONTRACT_FILE "Contract.cs"
#define PINNED_FILE "openapi.yaml"

static const char *pinned_path(const Suite *suite)
{
    const Contract *pinned = pinned_contract(suite->service);
    return pinned ? pinned->path : suite_path(suite, PINNED_FILE);
}

const char *contract_document(Suite *suite)
{
    const Contract *own = handwritten_contract(suite->scan, suite->service);
    return own ? own->path : pinned_path(suite);
}

/* As C#. A suite that was made for another contract goes on naming that one. */
static const char *usual_document(Suite *suite)
{
    const char *named = support_former_value(suite, CONTRACT_FILE, "string Document = ", "\n");
    return text_ends(named, ";") ? pool_strndup(suite->pool, named, strlen(named) - 1)
                                 : cs_string_literal(suite->pool, contract_document(suite));
}

const char *contract_assertion(Suite *suite, const TestCase *test)
{
    Pool *pool = suite->pool;
    const Promise *promise = &test->promise;
    if (!contract_declares(promise))
        return NULL;
    const char *document =
        cs_string_literal(pool, promise->operation ? promise->contract->path : pinned_path(suite));
    const char *path = promise->operation ? promise->operation->path : promise->route->path;
    return pool_format(pool, "await Contract.AssertAsync(response, %s%s);",
                       cs_string_literal(pool, text_concat(pool, promise->method, " ", path, NULL)),
                       text_is(document, usual_document(suite)) ? ""
                                                                : text_concat(pool, ", ", document, NULL));
}

static void note_pinned(Suite *suite, const char *path)
{
    const Contracts *generated = &suite->service->contracts;
    const char *why =
        generated->count
            ? pool_format(suite->pool, "The build writes %s anew, so it would follow every break",
                          generated->items[0]->path)
            : "The service has no contract";
    scaffold_note(
        suite->result, suite->pool,
        "%s. The tests hold it to %s, pinned from today's source: review it. To accept a change that is "
        "meant, run `contract-lens openapi --write`.",
        why, path);
}

static void pin(Suite *suite)
{
    Error error = {0};
    const FileChange change =
        pinned_change(suite->pool, suite->scan, suite->service, pinned_path(suite), true, &error);
    if (error.message) {
        suite->result->blocker = pool_format(suite->pool, "%s.", error.message);
        suite->result->blocker_at = (Location){change.path, 1};
    } else if (change.after && change.before) {
        vec_push(suite->pool, &suite->result->plan.changes, change);
        scaffold_note(suite->result, suite->pool, "%s gains the operations and statuses that it lacked.",
                      change.path);
    } else if (change.after) {
        suite_create(suite, change.path, change.label, change.after->data);
        note_pinned(suite, change.path);
    }
    error_done(&error);
}

/* The service's own, as the tests' build would refuse a lower one, and a higher one could break the service.
 */
static const char *yaml_version(const Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable) {
        const Package *package = project_package(*project, YAML_PACKAGE);
        if (package && package->version)
            return package->version;
    }
    return YAML_VERSION;
}

void contract_write(Suite *suite, bool adds)
{
    Pool *pool = suite->pool;
    if (!adds && !support_has_file(suite, CONTRACT_FILE))
        return;
    if (adds && !handwritten_contract(suite->scan, suite->service))
        pin(suite);
    Map values = suite_values(suite);
    map_put(pool, &values, "document", usual_document(suite));
    map_put(pool, &values, "project", cs_string_literal(pool, suite->project_path));
    const Strings files = text_split(pool, CONTRACT_FILE " " VALIDATOR_FILES, ' ');
    VEC_EACH (file, files)
        support_add_file(suite, *file, &values);
    support_add_package(suite, SCHEMA_PACKAGE, SCHEMA_VERSION);
    support_add_package(suite, YAML_PACKAGE, yaml_version(suite));
}
