/* SARIF 2.1.0, for code scanning. */
#include "core/base/text.h"
#include "core/lens/drift.h"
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

static void append_rule(cJSON *rules, const GateInfo *info)
{
    cJSON *rule = tree_append(rules);
    tree_add_text(rule, "id", info->id);
    add_message(rule, "shortDescription", info->title);
    add_message(rule, "fullDescription", info->rule);
    add_message(rule, "help", info->rule);
    tree_add_text(cJSON_AddObjectToObject(rule, "defaultConfiguration"), "level", "error");
    tree_add_text(cJSON_AddObjectToObject(rule, "properties"), "severity", info->severity);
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
    for (Gate gate = GATE_K1; gate < SECTION_COUNT; gate++)
        append_rule(rules, gate_info(gate));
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
    const char *level = defect->preexisting ? "note" : "error";
    cJSON *result = append_result(results, pool, defect->gate, level, defect->at,
                                  pool_format(pool, "%s %s", defect->description, defect->suggestion));
    add_age(result, report, defect->preexisting);
    tree_add_text(cJSON_AddObjectToObject(result, "partialFingerprints"), "contractLensIdentity/v1",
                  defect->identity);
    cJSON *related = cJSON_AddArrayToObject(result, "relatedLocations");
    VEC_EACH (at, defect->also)
        add_message(append_location(related, pool, *at), "message", "Another test of the same response.");
    cJSON *properties = cJSON_AddObjectToObject(result, "properties");
    tree_add_text(properties, "service", defect->service->name);
    tree_add_strings(properties, "missing", &defect->missing);
}

/* In the whole tree it fails nothing. */
static void append_drift(cJSON *results, Pool *pool, const Report *report)
{
    VEC_EACH (service, report->services)
        VEC_EACH (drift, service->drift)
            append_result(results, pool, GATE_API, "note", drift->at,
                          pool_format(pool, "Drift: %s.", drift_headline(pool, drift)));
}

/* Code scanning takes no notice of a result's suppressions, and would raise an alert for each. */
static void add_allowed(cJSON *properties, const Report *report)
{
    cJSON *array = cJSON_AddArrayToObject(properties, "allowed");
    VEC_EACH (defect, report->allowed) {
        cJSON *item = tree_append(array);
        tree_add_text(item, "ruleId", gate_info(defect->gate)->id);
        tree_add_location(item, "location", defect->at);
        tree_add_text(item, "description", defect->description);
        tree_add_text(item, "reason", defect->allowed_reason);
    }
}

cJSON *check_sarif(const Report *report)
{
    Pool *pool = pool_new();
    cJSON *log = NULL, *run = begin_run(&log);
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    VEC_EACH (defect, report->defects)
        append_defect(results, pool, report, defect);
    VEC_EACH (unknown, report->unknowns) {
        cJSON *result = append_result(
            results, pool, unknown->gate, unknown->preexisting ? "note" : "warning", unknown->at,
            pool_format(pool, "Inconclusive: %s.", unknown_headline(pool, unknown)));
        add_age(result, report, unknown->preexisting);
    }
    if (!report->trigger)
        append_drift(results, pool, report);
    cJSON *properties = cJSON_AddObjectToObject(run, "properties");
    tree_add_text(properties, "verdict", outcome_name(report->verdict));
    cJSON_AddBoolToObject(properties, "triggered", report->triggered);
    add_allowed(properties, report);
    pool_free(pool);
    return log;
}

/* Code scanning refuses a run that failed or has no `results`, and takes an empty list for all being well. So
 * a blocker is a result, which needs a file to stand on. */
cJSON *blocker_sarif(const Blocker *blocker)
{
    Pool *pool = pool_new();
    cJSON *log = NULL, *run = begin_run(&log);
    cJSON *driver = cJSON_GetObjectItem(cJSON_GetObjectItem(run, "tool"), "driver");
    append_rule(cJSON_GetObjectItem(driver, "rules"),
                &(GateInfo){"blocked", "The lens can run", "blocker",
                            "The stack, a service and the opt-in can be told."});
    cJSON *result = tree_append(cJSON_AddArrayToObject(run, "results"));
    tree_add_text(result, "ruleId", "blocked");
    cJSON_AddNumberToObject(result, "ruleIndex", SECTION_COUNT);
    tree_add_text(result, "level", "error");
    add_message(result, "message", plain_message(pool, blocker->message));
    append_location(cJSON_AddArrayToObject(result, "locations"), pool,
                    blocker->at.path ? blocker->at : (Location){blocker->landmark, 1});
    tree_add_text(cJSON_AddObjectToObject(result, "properties"), "type", blocker->type);
    pool_free(pool);
    return log;
}
