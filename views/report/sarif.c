/* SARIF 2.1.0, for code scanning. */
#include "core/base/text.h"
#include "views/report/writers.h"

#include <ctype.h>

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static void add_message(cJSON *object, const char *key, const char *text)
{
    tree_add_text(cJSON_AddObjectToObject(object, key), "text", text);
}

/* In a result's message, square brackets make a link and braces a placeholder. */
static const char *plain_message(Pool *pool, const char *text)
{
    Str plain = {0};
    for (; *text; text++) {
        if (strchr("[]{}", *text))
            str_add_bytes(&plain, strchr("[]", *text) ? "\\" : text, 1);
        str_add_char(&plain, *text);
    }
    return str_finish(&plain, pool);
}

static const char *uri_of(Pool *pool, const char *path)
{
    Str uri = {0};
    for (; *path; path++) {
        const unsigned char byte = (unsigned char)*path;
        if ((byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte))
            str_add_char(&uri, *path);
        else
            str_format(&uri, "%%%02X", byte);
    }
    return str_finish(&uri, pool);
}

static cJSON *append_location(cJSON *array, Pool *pool, Location at)
{
    cJSON *location = tree_append(array);
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    cJSON *artifact = cJSON_AddObjectToObject(physical, "artifactLocation");
    tree_add_text(artifact, "uri", uri_of(pool, at.path ? at.path : "."));
    tree_add_text(artifact, "uriBaseId", "%SRCROOT%");
    if (at.line > 0)
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(physical, "region"), "startLine", at.line);
    return location;
}

/* Makes the log in `*log`, and returns its one run. */
static cJSON *begin_run(cJSON **log)
{
    *log = cJSON_CreateObject();
    tree_add_text(*log, "$schema", SCHEMA);
    tree_add_text(*log, "version", "2.1.0");
    cJSON *run = tree_append(cJSON_AddArrayToObject(*log, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    tree_add_text(driver, "name", "contract-lens");
    tree_add_text(driver, "version", CONTRACT_LENS_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
        const GateInfo *info = gate_info(gate);
        cJSON *rule = tree_append(rules);
        tree_add_text(rule, "id", info->id);
        add_message(rule, "shortDescription", info->title);
        add_message(rule, "fullDescription", info->rule);
        add_message(rule, "help", info->rule);
        tree_add_text(cJSON_AddObjectToObject(rule, "defaultConfiguration"), "level", "error");
        tree_add_text(cJSON_AddObjectToObject(rule, "properties"), "severity", info->severity);
    }
    return run;
}

static cJSON *append_result(cJSON *results, Pool *pool, Gate gate, const char *level, Location at,
                            const char *message)
{
    cJSON *result = tree_append(results);
    tree_add_text(result, "ruleId", gate_info(gate)->id);
    cJSON_AddNumberToObject(result, "ruleIndex", gate);
    tree_add_text(result, "level", level);
    add_message(result, "message", plain_message(pool, message));
    append_location(cJSON_AddArrayToObject(result, "locations"), pool, at);
    return result;
}

static void add_age(cJSON *result, const Report *report, bool preexisting)
{
    if (report->trigger)
        tree_add_text(result, "baselineState", preexisting ? "unchanged" : "new");
}

static void append_defect(cJSON *results, Pool *pool, const Report *report, const Defect *defect)
{
    const char *level = defect->preexisting || defect->allowed_reason ? "note" : "error";
    cJSON *result = append_result(results, pool, defect->gate, level, defect->at,
                                  pool_format(pool, "%s %s", defect->description, defect->suggestion));
    add_age(result, report, defect->preexisting);
    tree_add_text(cJSON_AddObjectToObject(result, "partialFingerprints"), "contractLensIdentity/v1",
                  defect->identity);
    cJSON *related = cJSON_AddArrayToObject(result, "relatedLocations");
    VEC_EACH (at, defect->also)
        add_message(append_location(related, pool, *at), "message", "Another test of the same response.");
    cJSON *suppressions = cJSON_AddArrayToObject(result, "suppressions");
    if (defect->allowed_reason) {
        cJSON *suppression = tree_append(suppressions);
        tree_add_text(suppression, "kind", "inSource");
        tree_add_text(suppression, "justification", defect->allowed_reason);
    }
    cJSON *properties = cJSON_AddObjectToObject(result, "properties");
    tree_add_text(properties, "service", defect->service->name);
    tree_add_strings(properties, "missing", &defect->missing);
}

cJSON *check_sarif(const Report *report)
{
    Pool *pool = pool_new();
    cJSON *log = NULL, *run = begin_run(&log);
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    VEC_EACH (defect, report->defects)
        append_defect(results, pool, report, defect);
    VEC_EACH (defect, report->allowed)
        append_defect(results, pool, report, defect);
    VEC_EACH (unknown, report->unknowns) {
        cJSON *result = append_result(
            results, pool, unknown->gate, unknown->preexisting ? "note" : "warning", unknown->at,
            pool_format(pool, "Inconclusive: %s.", unknown_headline(pool, unknown)));
        add_age(result, report, unknown->preexisting);
        cJSON_AddArrayToObject(result, "suppressions"); /* all results have them, or none */
    }
    cJSON *properties = cJSON_AddObjectToObject(run, "properties");
    tree_add_text(properties, "verdict", outcome_name(report->verdict));
    cJSON_AddBoolToObject(properties, "triggered", report->triggered);
    pool_free(pool);
    return log;
}

/* A run with no `results` did not analyse anything, where an empty list would say that all is well. */
cJSON *blocker_sarif(const Blocker *blocker)
{
    Pool *pool = pool_new();
    cJSON *log = NULL, *run = begin_run(&log);
    cJSON *invocation = tree_append(cJSON_AddArrayToObject(run, "invocations"));
    cJSON_AddFalseToObject(invocation, "executionSuccessful");
    cJSON *notification = tree_append(cJSON_AddArrayToObject(invocation, "toolExecutionNotifications"));
    tree_add_text(notification, "level", "error");
    tree_add_text(cJSON_AddObjectToObject(notification, "descriptor"), "id", blocker->type);
    add_message(notification, "message", plain_message(pool, blocker->message));
    if (blocker->at.path)
        append_location(cJSON_AddArrayToObject(notification, "locations"), pool, blocker->at);
    pool_free(pool);
    return log;
}
