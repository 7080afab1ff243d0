/* The trees behind JSON and YAML. Programs read their keys, so keys may be added but never changed. */
#include "views/report/writers.h"

static void add_locations(cJSON *object, const char *key, Pool *pool, const Locations *locations)
{
    cJSON *array = cJSON_AddArrayToObject(object, key);
    VEC_EACH (at, *locations)
        cJSON_AddItemToArray(array, cJSON_CreateString(location_text(pool, *at)));
}

static void add_optin(cJSON *tree, const Optin *optin)
{
    cJSON_AddBoolToObject(tree, "microcks", optin->microcks);
    tree_add_text(tree, "source", optin_source_name(optin->source));
    if (optin->at.path)
        tree_add_location(tree, "sourceLocation", optin->at);
}

static void add_doubts(cJSON *tree, const Doubts *doubts)
{
    cJSON *problems = cJSON_AddArrayToObject(tree, "problems");
    VEC_EACH (doubt, *doubts) {
        cJSON *item = tree_append(problems);
        tree_add_location(item, "location", doubt->at);
        tree_add_text(item, "message", doubt->reason);
    }
}

static void add_problems(cJSON *tree, const Scan *scan)
{
    Pool *pool = pool_new();
    const Doubts doubts = scan_problems(pool, scan);
    add_doubts(tree, &doubts);
    pool_free(pool);
}

static void add_service(cJSON *item, const Service *service)
{
    tree_add_text(item, "name", service->name);
    tree_add_text(item, "project", service->project);
    cJSON *contracts = cJSON_AddArrayToObject(item, "contracts");
    cJSON *secondaries = cJSON_AddArrayToObject(item, "secondaryArtifacts");
    VEC_EACH (contract, service->contracts) {
        cJSON_AddItemToArray(contracts, cJSON_CreateString((*contract)->path));
        VEC_EACH (secondary, (*contract)->secondaries)
            cJSON_AddItemToArray(secondaries, cJSON_CreateString(*secondary));
    }
    tree_add_strings(item, "frameworks", &service->frameworks);
    cJSON_AddNumberToObject(item, "routes", (double)api_route_count(service));
    cJSON_AddBoolToObject(item, "routesComplete", !service->routes_partial);
    tree_add_location(item, "shownAt", service->shown_at);
    cJSON *projects = cJSON_AddArrayToObject(item, "testProjects");
    VEC_EACH (project, service->test_projects) {
        cJSON *entry = tree_append(projects);
        tree_add_text(entry, "name", project->name);
        tree_add_text(entry, "project", project->project);
        tree_add_text(entry, "framework", project->framework);
    }
}

cJSON *detect_tree(const Scan *scan)
{
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    tree_add_text(tree, "stack", scan->adapter->stack);
    add_optin(tree, &scan->optin);
    cJSON *services = cJSON_AddArrayToObject(tree, "services");
    VEC_EACH (service, scan->selected)
        add_service(tree_append(services), *service);
    add_problems(tree, scan);
    return tree;
}

static cJSON *append_operation(cJSON *array, const Service *service, const char *method, const char *path)
{
    cJSON *item = tree_append(array);
    tree_add_text(item, "service", service ? service->name : NULL);
    tree_add_text(item, "method", method);
    tree_add_text(item, "path", path);
    return item;
}

static void add_difference(cJSON *item, Pool *pool, const Difference *difference, Location at)
{
    tree_add_text(item, "kind", difference_kind(pool, difference));
    tree_add_text(item, "status", difference->status);
    tree_add_text(item, "name", difference->name);
    tree_add_location(item, "location", at);
    tree_add_text(item, "description", difference->description);
}

static void add_changes(cJSON *tree, Pool *pool, const ApiDiff *diff)
{
    cJSON *array = cJSON_AddArrayToObject(tree, "changes");
    for (uint32_t i = 0; diff && i < diff->causes.count; i++)
        VEC_EACH (entry, diff->causes.items[i]->changes) {
            const ApiChange *change = *entry;
            cJSON *item = append_operation(array, change->service, change->method, change->path);
            cJSON_AddBoolToObject(item, "breaking", change->difference.impact == IMPACT_BREAKING);
            cJSON_AddBoolToObject(item, "unknown", change->difference.impact == IMPACT_UNKNOWN);
            add_difference(item, pool, &change->difference, change->at);
            tree_add_text(item, "in", change->contract ? "contract" : "source");
            cJSON_AddNumberToObject(item, "cause", i + 1);
            tree_add_text(item, "accepted", change->accepted);
        }
}

static void add_drift(cJSON *tree, Pool *pool, const Report *report)
{
    static const char *const sides[] = {
        [DRIFT_NOT_IN_SOURCE] = "contract", [DRIFT_NOT_IN_CONTRACT] = "source", [DRIFT_WITHIN] = NULL};
    cJSON *array = cJSON_AddArrayToObject(tree, "drift");
    VEC_EACH (result, report->services)
        VEC_EACH (drift, result->drift) {
            cJSON *item = append_operation(array, result->service, drift->method, drift->path);
            tree_add_text(item, "only", sides[drift->kind]);
            add_difference(item, pool, drift->difference, drift->at);
        }
}

/* Those of the `api` section, or else those of the gates. */
static void add_defects(cJSON *tree, const char *key, Pool *pool, const Defects *defects, bool api)
{
    cJSON *array = cJSON_AddArrayToObject(tree, key);
    VEC_EACH (defect, *defects) {
        if ((defect->gate == GATE_API) != api)
            continue;
        cJSON *item = tree_append(array);
        tree_add_text(item, "id", defect->id);
        tree_add_text(item, "gate", gate_info(defect->gate)->id);
        tree_add_text(item, "severity", gate_info(defect->gate)->severity);
        tree_add_text(item, "service", defect->service->name);
        tree_add_location(item, "location", defect->at);
        tree_add_text(item, "subject", defect->subject);
        tree_add_strings(item, "missing", &defect->missing);
        add_locations(item, "also", pool, &defect->also);
        tree_add_text(item, "description", defect->description);
        tree_add_text(item, "suggestion", defect->suggestion);
        tree_add_text(item, "test", defect->test ? defect->test->name : NULL);
        tree_add_text(item, "excerpt", defect->excerpt);
        tree_add_text(item, "identity", defect->identity);
        cJSON_AddBoolToObject(item, "preexisting", defect->preexisting);
        if (api) {
            tree_add_text(item, "kind", api_defect_info(defect->kind)->name);
            tree_add_strings(item, "operations", &defect->cause->operations);
        }
        if (defect->allowed_reason)
            tree_add_text(item, "reason", defect->allowed_reason);
    }
}

static void add_unknowns(cJSON *tree, const Report *report)
{
    cJSON *array = cJSON_AddArrayToObject(tree, "inconclusive");
    VEC_EACH (unknown, report->unknowns) {
        cJSON *item = tree_append(array);
        tree_add_text(item, "gate", gate_info(unknown->gate)->id);
        tree_add_text(item, "service", unknown->service ? unknown->service->name : NULL);
        tree_add_location(item, "location", unknown->at);
        tree_add_text(item, "subject", unknown->subject);
        tree_add_text(item, "reason", unknown->reason);
        cJSON_AddBoolToObject(item, "preexisting", unknown->preexisting);
    }
}

static void add_result(cJSON *item, const ServiceReport *result)
{
    tree_add_text(item, "name", result->service->name);
    tree_add_text(item, "project", result->service->project);
    tree_add_text(item, "verdict", outcome_name(result->verdict));
    cJSON *gates = cJSON_AddObjectToObject(item, "gates");
    tree_add_text(item, "api", outcome_name(result->gates[GATE_API].outcome));
    cJSON *summaries = cJSON_AddObjectToObject(item, "summaries");
    cJSON *proofs = cJSON_AddArrayToObject(item, "evidence");
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
        const char *id = gate_info(gate)->id;
        tree_add_text(gates, id, outcome_name(result->gates[gate].outcome));
        tree_add_text(summaries, id, result->gates[gate].summary);
        VEC_EACH (evidence, result->gates[gate].evidence) {
            cJSON *proof = tree_append(proofs);
            tree_add_text(proof, "gate", id);
            tree_add_location(proof, "location", evidence->at);
            tree_add_text(proof, "subject", evidence->subject);
            tree_add_text(proof, "detail", evidence->brief);
        }
    }
}

static void add_api(cJSON *section, Pool *pool, const Scan *scan)
{
    const Report *report = scan->report;
    tree_add_text(section, "verdict", outcome_name(report->gates[GATE_API]));
    add_defects(section, "defects", pool, &report->defects, true);
    add_defects(section, "allowed", pool, &report->allowed, true);
    add_changes(section, pool, scan->diff);
    add_drift(section, pool, report);
}

cJSON *check_tree(const Scan *scan)
{
    const Report *report = scan->report;
    Pool *pool = pool_new();
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "lens", "contract-fidelity");
    tree_add_text(tree, "verdict", outcome_name(report->verdict));
    tree_add_text(tree, "review", review_name(report->verdict));
    cJSON_AddBoolToObject(tree, "triggered", report->triggered);
    if (report->trigger)
        tree_add_text(tree, "trigger", report->trigger);
    add_optin(tree, &scan->optin);
    cJSON *gates = cJSON_AddObjectToObject(tree, "gates");
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        tree_add_text(gates, gate_info(gate)->id, outcome_name(report->gates[gate]));
    add_defects(tree, "defects", pool, &report->defects, false);
    add_defects(tree, "allowed", pool, &report->allowed, false);
    add_unknowns(tree, report);
    add_api(cJSON_AddObjectToObject(tree, "api"), pool, scan);
    cJSON *services = cJSON_AddArrayToObject(tree, "services");
    VEC_EACH (result, report->services)
        add_result(tree_append(services), result);
    pool_free(pool);
    return tree;
}

cJSON *diff_tree(const ApiDiff *diff, const Doubts *problems)
{
    Pool *pool = pool_new();
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    add_changes(tree, pool, diff);
    add_doubts(tree, problems);
    pool_free(pool);
    return tree;
}

static void add_rows(cJSON *responses, Pool *pool, const ServiceReport *result)
{
    VEC_EACH (row, result->coverage) {
        cJSON *item = append_operation(responses, result->service, row->promise.method, row->promise.path);
        tree_add_text(item, "status", row->status);
        tree_add_text(item, "state", covered_name(row->state));
        add_locations(item, "tests", pool, &row->tests);
        tree_add_strings(item, "missing", &row->missing);
        tree_add_location(item, "declaredAt", row->at);
    }
}

cJSON *coverage_tree(const Scan *scan)
{
    Pool *pool = pool_new();
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    cJSON *totals = cJSON_AddObjectToObject(tree, "totals");
    cJSON *responses = cJSON_AddArrayToObject(tree, "responses");
    add_drift(tree, pool, scan->report);
    size_t counts[COVERED_FULL + 1] = {0};
    VEC_EACH (result, scan->report->services) {
        add_rows(responses, pool, result);
        for (size_t state = 0; state < COUNT_OF(counts); state++)
            counts[state] += result->covered[state];
    }
    for (size_t state = COUNT_OF(counts); state-- > 0;)
        cJSON_AddNumberToObject(totals, covered_name((Covered)state), (double)counts[state]);
    add_problems(tree, scan);
    pool_free(pool);
    return tree;
}

cJSON *blocker_tree(const Blocker *blocker)
{
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "blocked");
    tree_add_text(tree, "type", blocker->type);
    tree_add_text(tree, "message", blocker->message);
    if (blocker->at.path)
        tree_add_location(tree, "location", blocker->at);
    cJSON *context = cJSON_AddObjectToObject(tree, "context");
    VEC_EACH (fact, blocker->context)
        tree_add_text(context, fact->key, fact->value);
    return tree;
}
