#include "core/scaffold/scaffold.h"

#include "core/base/text.h"
#include "core/scaffold/choose.h"
#include "core/scaffold/foreseen.h"
#include "core/scaffold/microcks.h"
#include "core/scaffold/pinned.h"

void scaffold_note(Scaffold *result, Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *note = pool_vformat(pool, format, arguments);
    va_end(arguments);
    vec_push(pool, &result->notes, note);
}

static const ServiceReport *report_of(const Scan *scan, const Service *service)
{
    if (scan->report)
        VEC_EACH (report, scan->report->services)
            if (report->service == service)
                return report;
    return NULL;
}

/* Tests written from the source would be at odds with the contract once that is mended. */
static bool refuse_broken_contract(Scaffold *result, Pool *pool)
{
    VEC_EACH (contract, result->service->contracts) {
        if ((*contract)->broken) {
            const ContractProblem *problem = (*contract)->problems.items;
            result->blocker = pool_format(pool, "The contract %s cannot be read: %s. Mend it first.",
                                          (*contract)->path, problem ? problem->message : "it is not valid");
            result->blocker_at = problem ? problem->at : (Location){(*contract)->path, 1};
            return true;
        }
    }
    return false;
}

static bool is_asked_for(const TestCase *test, const ResponseKey *only)
{
    return !only || (text_is(test->key.method, only->method) && text_is(test->key.path, only->path) &&
                     (!only->status || text_is(test->key.status, only->status)));
}

static bool has_layer_2(const Scan *scan, const Service *service, const char *service_id)
{
    VEC_EACH (test, scan->facts.tests)
        VEC_EACH (verification, test->verifications) {
            if (text_is(verification->service_id, service_id))
                return true;
            if (verification->referenced.count == 1 && verification->referenced.items[0] == service)
                return true;
        }
    return false;
}

static void note_gaps(Scaffold *result, Pool *pool, const ServiceReport *report, Omissions omissions)
{
    size_t missing = 0, undeclared = 0;
    VEC_EACH (drift, report->drift) {
        missing += drift->kind == DRIFT_NOT_IN_SOURCE;
        undeclared += drift->kind == DRIFT_NOT_IN_CONTRACT;
    }
    if (missing)
        scaffold_note(result, pool,
                      "The source has no route for %zu of the contract's operations: their tests will fail.",
                      missing);
    if (undeclared)
        scaffold_note(result, pool, "The contract lacks %zu of the source's operations: they get no test.",
                      undeclared);
    if (omissions.faults)
        scaffold_note(result, pool, "A 500 that no request is seen to cause gets no test: %zu.",
                      omissions.faults);
    if (omissions.vague)
        scaffold_note(result, pool,
                      "Responses that name no exact status ('default', '4XX') get no test: %zu.",
                      omissions.vague);
    if (result->service->routes_partial && !result->contract)
        scaffold_note(result, pool, "Some of the service's routes could not be followed, and get no test.");
    VEC_EACH (contract, result->service->contracts)
        VEC_EACH (problem, (*contract)->problems)
            scaffold_note(result, pool, "%s:%d: %s.", problem->at.path, problem->at.line, problem->message);
    if (result->tests.count && !result->running && report->gates[GATE_K1].outcome == OUTCOME_FAIL)
        scaffold_note(result, pool, "None of the tests can run yet: arrange what one of them asks for.");
}

const Scaffold *scaffold_plan(Pool *pool, const Scan *scan, const ScaffoldRequest *request)
{
    Scaffold *result = POOL_NEW(pool, Scaffold);
    const Blocker *blocker = scan->blocker;
    result->microcks = request->microcks;
    result->service =
        request->service || blocker ? request->service : scan_only_service(scan, pool, &blocker);
    const ServiceReport *report = report_of(scan, result->service);
    if (!result->service || !report) {
        result->blocker =
            blocker ? blocker->message : "The service has not been reviewed, so its responses are not known.";
        return result;
    }
    const Scaffolder *scaffolder = scan->adapter->scaffolder;
    Traits *traits = refuse_broken_contract(result, pool) ? NULL : scaffolder->study(result, pool, scan);
    if (!traits)
        return result;

    report = pinned_report(pool, scan, report);
    Omissions omissions = {0};
    const TestCases cases = cases_choose(pool, report, traits, !request->only, &omissions);
    const Contract *contract = cases.count ? cases.items[0]->promise.contract : NULL;
    result->contract = contract ? contract->path : NULL;
    Blueprint blueprint = {0};
    VEC_EACH (test, cases) {
        if (is_asked_for(*test, request->only) && (*test)->covered)
            result->kept++;
        else if (is_asked_for(*test, request->only))
            vec_push(pool, &blueprint.cases, *test);
    }
    if (request->microcks && !request->only)
        blueprint.microcks = microcks_prepare(result, pool, scan->snapshot, contract, &cases);
    if (blueprint.microcks)
        blueprint.has_layer_2 = has_layer_2(scan, result->service, blueprint.microcks->service_id);
    if (blueprint.microcks && result->service->contracts.count > 1)
        scaffold_note(result, pool, "Layer 2 loads %s alone, of the service's contracts.", result->contract);
    if (!result->blocker)
        scaffolder->write(result, traits, &blueprint);
    note_foreseen_failures(result, pool, report, &blueprint.cases);
    if (result->blocker)
        result->plan = (Plan){0};
    else if (!request->only)
        note_gaps(result, pool, report, omissions);
    else if (!result->tests.count)
        scaffold_note(result, pool,
                      result->kept
                          ? "That response has a test already. If it is skipped, arrange what it asks for."
                          : "No test can be written for a response without an exact status and path.");
    return result;
}
