/* From findings to outcomes. */
#include "core/lens/review.h"

static void raise_to(Outcome *outcome, Outcome least)
{
    if (*outcome < least)
        *outcome = least;
}

static ServiceReport *result_of(const Report *report, const Service *service)
{
    VEC_EACH (result, report->services)
        if (result->service == service)
            return result;
    return NULL;
}

static void count_against(Report *report, const Service *service, Gate gate, Outcome outcome)
{
    ServiceReport *result = result_of(report, service);
    raise_to(result ? &result->gates[gate].outcome : &report->gates[gate], outcome);
}

void report_settle(Report *report)
{
    report->verdict = OUTCOME_PASS;
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
        report->gates[gate] = OUTCOME_SKIPPED;
        VEC_EACH (result, report->services)
            if (result->gates[gate].outcome > OUTCOME_PASS)
                result->gates[gate].outcome = OUTCOME_PASS;
    }
    VEC_EACH (defect, report->defects)
        if (!defect->preexisting)
            count_against(report, defect->service, defect->gate, OUTCOME_FAIL);
    VEC_EACH (unknown, report->unknowns)
        if (!unknown->preexisting)
            count_against(report, unknown->service, unknown->gate, OUTCOME_INCONCLUSIVE);

    VEC_EACH (result, report->services) {
        result->verdict = OUTCOME_PASS;
        for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
            raise_to(&result->verdict, result->gates[gate].outcome);
            raise_to(&report->gates[gate], result->gates[gate].outcome);
        }
    }
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        raise_to(&report->verdict, report->gates[gate]);
}

void report_mention(Report *report, Pool *pool, const Defects *defects, const char *what)
{
    VEC_EACH (result, report->services) {
        size_t counts[GATE_COUNT] = {0};
        VEC_EACH (defect, *defects)
            counts[defect->gate] += defect->service == result->service;
        for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
            if (counts[gate])
                result->gates[gate].summary =
                    pool_format(pool, "%s; %zu %s", result->gates[gate].summary, counts[gate], what);
    }
}
