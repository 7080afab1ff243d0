/* From findings to outcomes. */
#include "core/lens/review.h"

static void raise_to(Outcome *outcome, Outcome least)
{
    if (*outcome < least)
        *outcome = least;
}

static void count_against(Report *report, const Service *service, Gate gate, Outcome outcome)
{
    ServiceReport *result = report_on(report, service);
    raise_to(result ? &result->gates[gate].outcome : &report->gates[gate], outcome);
}

void report_settle(Report *report)
{
    report->verdict = OUTCOME_PASS;
    for (Gate gate = GATE_K1; gate < SECTION_COUNT; gate++) {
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
        for (Gate gate = GATE_K1; gate < SECTION_COUNT; gate++) {
            raise_to(&result->verdict, result->gates[gate].outcome);
            raise_to(&report->gates[gate], result->gates[gate].outcome);
        }
    }
    for (Gate gate = GATE_K1; gate < SECTION_COUNT; gate++)
        raise_to(&report->verdict, report->gates[gate]);
}

void report_mention(Report *report, Pool *pool, const Defects *defects, const char *what)
{
    size_t(*counts)[GATE_COUNT] = pool_alloc(pool, report->services.count * sizeof *counts);
    VEC_EACH (defect, *defects)
        counts[report_on(report, defect->service) - report->services.items][defect->gate]++;
    VEC_EACH (result, report->services)
        for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
            const size_t count = counts[result - report->services.items][gate];
            if (count)
                result->gates[gate].summary =
                    pool_format(pool, "%s; %zu %s", result->gates[gate].summary, count, what);
        }
}
