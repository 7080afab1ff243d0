#include "core/verify/settle.h"

#include "core/base/text.h"
#include "core/lens/lens.h"
#include "core/lens/promise.h"
#include "core/openapi/loader.h"

typedef struct {
    Pool *pool;
    Report *report;
    ServiceReport *result;
    const VerifyReport *run;
    Map responses; /* measured, by name */
    size_t subjects;
    bool thorough; /* every test ran and passed, and every response that one is about was measured */
    size_t found[GATE_COUNT]; /* defects that were added */
} Settlement;

static void add_defect(Settlement *settlement, Defect defect)
{
    const Service *service = settlement->result->service;
    Pool *pool = settlement->pool;
    defect.kind = DEFECT_MEASURED;
    defect.subject = pool_strdup(pool, defect.subject);
    defect.description = pool_strdup(pool, defect.description);
    VEC_EACH (part, defect.missing)
        *part = pool_strdup(pool, *part);
    defect.service = service;
    defect.at = defect.at.path ? (Location){pool_strdup(pool, defect.at.path), defect.at.line}
                               : (Location){service->project, 1};
    defect.id = pool_format(pool, "M%u", settlement->report->defects.count + 1);
    defect.identity = pool_format(pool, "%s|%s|measured %s %s", gate_info(defect.gate)->id, service->name,
                                  defect.subject, defect.brief);

    /* Defects stand in the order of their gates. */
    Defects *defects = &settlement->report->defects;
    vec_push(pool, defects, defect);
    uint32_t at = defects->count - 1;
    for (; at && defects->items[at - 1].gate > defect.gate; at--)
        defects->items[at] = defects->items[at - 1];
    defects->items[at] = defect;
    settlement->found[defect.gate]++;
}

/* A baseline that is red guards nothing. */
static void add_failures(Settlement *settlement)
{
    const VerifyReport *run = settlement->run;
    VEC_EACH (test, run->measured.tests)
        if (test->outcome == TEST_FAILED && !test->lacks)
            add_defect(settlement,
                       (Defect){.gate = GATE_K1,
                                .at = test->at,
                                .subject = test->name,
                                .brief = "fails",
                                .description = test->message ? test->message : "It failed when it was run.",
                                .suggestion = "Mend the service or the test, then run the tests again."});
    if (!run->complete && run->verdict == VERIFY_FAILED)
        add_defect(settlement, (Defect){.gate = GATE_K1,
                                        .subject = run->suite,
                                        .brief = "does not run to its end",
                                        .description = run->summary,
                                        .suggestion = "The Test screen has the output."});
}

static void add_calls(Settlement *settlement)
{
    VEC_EACH (call, settlement->run->measured.calls)
        add_defect(
            settlement,
            (Defect){.gate = GATE_K5,
                     .at = call->at,
                     .subject = call->address,
                     .brief = pool_format(settlement->pool, "is called in %s",
                                          call->test ? call->test : "a fixture"),
                     .description = "When the tests were run, a call to this live host had to be refused.",
                     .suggestion = "Give that client a stub handler."});
}

/* ---- K4 ---- */

static Defect *defect_about(const Settlement *settlement, Gate gate, const char *subject)
{
    VEC_EACH (defect, settlement->report->defects)
        if (defect->gate == gate && defect->kind != DEFECT_MEASURED &&
            defect->service == settlement->result->service && (!subject || text_is(defect->subject, subject)))
            return defect;
    return NULL;
}

static void dispute(Pool *pool, Defect *defect, const char *how)
{
    if (!text_has(defect->brief, "(disputed)"))
        defect->brief = pool_format(pool, "%s (disputed)", defect->brief);
    defect->description = pool_format(pool, "%s %s", defect->description, how);
}

static void settle_response(Settlement *settlement, const MeasuredResponse *response)
{
    Pool *pool = settlement->pool;
    Defect *read = defect_about(settlement, GATE_K4, response->name);
    const Strings missed = required_parts(pool, response, NOTICE_MISSED);
    Strings disputes = {0};
    VEC_EACH (part, response->parts)
        if (part_is_disputed(*part))
            vec_push(pool, &disputes, part_dispute(pool, *part));
    if (read && disputes.count)
        dispute(pool, read, text_join(pool, &disputes, " "));
    if (!read && missed.count)
        add_defect(settlement,
                   (Defect){.gate = GATE_K4,
                            .at = response->at,
                            .subject = response->name,
                            .brief = pool_format(pool, "lacks %s (measured)", missing_words(pool, &missed)),
                            .missing = missed,
                            .description =
                                pool_format(pool, "Every test stayed green when this was corrupted: %s. %s",
                                            missing_words(pool, &missed), text_join(pool, &disputes, " ")),
                            .suggestion = "Assert it in a way that can fail."});
}

static void add_breaches(Settlement *settlement, const MeasuredResponse *response)
{
    if (response->breaches.count)
        add_defect(settlement,
                   (Defect){.gate = GATE_K4,
                            .at = response->at.path ? response->at : response->promise.declared->at,
                            .subject = response->name,
                            .brief = "breaks the contract",
                            .description = text_join(settlement->pool, &response->breaches, "; "),
                            .suggestion = "Mend the service, or change the contract."});
}

static bool is_in_contract(const Service *service, Location at)
{
    VEC_EACH (contract, service->contracts)
        if (at.path && contract_has_file(*contract, at.path))
            return true;
    return false;
}

/* A run cannot tell what an unreadable contract would have asked for, nor judge Layer 2's gates. */
static bool is_answered(const Settlement *settlement, const Unknown *unknown)
{
    if (unknown->service != settlement->result->service || is_in_contract(unknown->service, unknown->at))
        return false;
    if (unknown->gate == GATE_K1)
        return settlement->subjects > 0;
    const MeasuredResponse *response =
        unknown->subject ? map_get(&settlement->responses, unknown->subject) : NULL;
    if (unknown->gate == GATE_K4 && response && response->subject)
        return response_outcome(settlement->pool, response) != OUTCOME_INCONCLUSIVE;
    return (unknown->gate == GATE_K4 || unknown->gate == GATE_K5) && settlement->thorough;
}

static void settle_unknowns(Settlement *settlement, const Report *read)
{
    const char *summaries[GATE_COUNT] = {
        [GATE_K1] = "tests were seen to send API requests",
        [GATE_K4] = pool_format(settlement->pool, "%s measured",
                                counted(settlement->pool, settlement->subjects, "response")),
        [GATE_K5] = "its calls were watched"};
    bool answered[GATE_COUNT] = {0};
    settlement->report->unknowns.count = settlement->report->unknowns.capacity = 0;
    settlement->report->unknowns.items = NULL;
    VEC_EACH (unknown, read->unknowns)
        if (is_answered(settlement, unknown))
            answered[unknown->gate] = true;
        else
            vec_push(settlement->pool, &settlement->report->unknowns, *unknown);
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++) {
        GateResult *result = &settlement->result->gates[gate];
        if (summaries[gate] &&
            (answered[gate] || (result->outcome == OUTCOME_SKIPPED && settlement->thorough)))
            *result = (GateResult){OUTCOME_PASS, summaries[gate], result->evidence};
    }
}

static void settle_measurement(Settlement *settlement, const Report *read)
{
    const VerifyReport *run = settlement->run;
    settlement->thorough = !run->failed;
    VEC_EACH (response, run->measured.responses) {
        map_put(settlement->pool, &settlement->responses, (*response)->name, *response);
        settlement->subjects += (*response)->subject;
        settlement->thorough &= response_outcome(settlement->pool, *response) != OUTCOME_INCONCLUSIVE;
        settle_response(settlement, *response);
        add_breaches(settlement, *response);
    }
    settlement->thorough &= settlement->subjects > 0;
    settle_unknowns(settlement, read);
    Defect *absent = defect_about(settlement, GATE_K1, NULL);
    if (absent && settlement->subjects)
        dispute(settlement->pool, absent, "Yet tests were seen to send API requests when they were run.");
}

const Report *report_settled(Pool *pool, const Report *read, const VerifyReport *run)
{
    Report *report = pool_copy(pool, read, sizeof *read);
    Settlement settlement = {.pool = pool, .report = report, .run = run};
    report->defects = (Defects){0};
    VEC_EACH (defect, read->defects)
        vec_push(pool, &report->defects, *defect);
    if (!read->services.count)
        return read;
    report->services.items =
        pool_copy(pool, read->services.items, read->services.count * sizeof(ServiceReport));
    report->by_project = (Map){0};
    VEC_EACH (result, report->services)
        map_put(pool, &report->by_project, result->service->project, result);
    settlement.result = map_get(&report->by_project, run->service->project);
    if (!settlement.result)
        return read;

    /* A run cannot tell what a change brought from what was there, but a red test is red either way. */
    add_failures(&settlement);
    if (!read->trigger) {
        add_calls(&settlement);
        if (run->complete)
            settle_measurement(&settlement, read);
    } else if (!settlement.found[GATE_K1]) {
        return read;
    }
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        if (settlement.found[gate])
            settlement.result->gates[gate].summary =
                pool_format(pool, "%zu found by running the tests; %s", settlement.found[gate],
                            settlement.result->gates[gate].summary);
    report_settle(report);
    return report;
}
