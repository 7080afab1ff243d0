/* K2: Layer 2 is present exactly on opt-in. K3: its result can fail a test. */
#include "core/lens/review.h"

static const char *optin_words(const Review *review)
{
    const LensInput *input = review->input;
    return pool_format(review->pool, "%s by %s", input->microcks ? "on" : "off", input->optin_source);
}

static void report_unwanted(Review *review, const Call *call)
{
    const Location at = call->verification->at;
    if (!review_first(review, GATE_K2, at, NULL))
        return;
    review_defect(
        review, pool_format(review->pool, "unwanted|%s", at.path),
        (Defect){
            .gate = GATE_K2,
            .kind = DEFECT_LAYER_2_UNWANTED,
            .at = at,
            .subject = call->test->name,
            .brief = "runs Microcks without the opt-in",
            .description = pool_format(review->pool, "%s runs Microcks against %s, but the opt-in is %s.",
                                       call->test->name, review->service->name, optin_words(review)),
            .suggestion =
                "Set testing.contract.microcks: true in skraft.instructions.md, or remove this test.",
            .test = call->test,
            .verification = call->verification,
        });
}

static void judge_opted_out(Review *review)
{
    bool present = false, doubtful = review_unread(review, GATE_K2);
    VEC_EACH (call, review->calls) {
        if (call->test->not_running)
            continue;
        /* Whichever service it belongs to, it is unwanted. */
        if (call->verification->runner_doubt.reason) {
            review_unknown(review, GATE_K2, call->test->name, call->doubt);
            doubtful = true;
        } else {
            report_unwanted(review, call);
            present = true;
        }
    }
    review_judged(review, GATE_K2, "%s; %s", optin_words(review),
                  present    ? "Layer 2 runs all the same"
                  : doubtful ? "a Layer 2 may run"
                             : "no Layer 2 runs");
    review_skipped(review, GATE_K3, "the opt-in is off");
}

static void report_missing(Review *review)
{
    const Location optin = review->input->optin_at;
    review_defect(review, "missing",
                  (Defect){
                      .gate = GATE_K2,
                      .kind = DEFECT_LAYER_2_MISSING,
                      .at = optin.path ? optin : (Location){review->service->project, 1},
                      .subject = review->service->name,
                      .brief = "has no Layer 2",
                      .description = pool_format(review->pool,
                                                 "The opt-in is %s, but no test has Microcks check %s with "
                                                 "TestEndpointAsync and the OPEN_API_SCHEMA runner.",
                                                 optin_words(review), review->service->name),
                      .suggestion = "Add Layer 2 with `contract-lens scaffold`, or turn the opt-in off.",
                  });
}

/* Adds what could hide a Layer 2 call; returns whether there is any. */
static bool may_be_hidden(Review *review)
{
    bool doubtful = review_unread(review, GATE_K2) || review->calls.count;
    VEC_EACH (call, review->calls)
        review_unknown(review, GATE_K2, call->test->name, call->doubt);
    VEC_EACH (test, review->doubted)
        if (!(*test)->exchanges.count) {
            review_unknown(review, GATE_K2, NULL, (*test)->doubt);
            doubtful = true;
        }
    return doubtful;
}

static bool judge_opted_in(Review *review)
{
    VEC_EACH (call, review->calls)
        if (!call->doubt.reason)
            review_evidence(review, GATE_K2,
                            (Evidence){call->verification->at, call->test->name, "runs OPEN_API_SCHEMA"});
    const bool present = review->result->gates[GATE_K2].evidence.count > 0;
    const bool doubtful = !present && may_be_hidden(review);
    if (!present && !doubtful)
        report_missing(review);
    review_judged(review, GATE_K2, "%s; %s", optin_words(review),
                  present    ? "Layer 2 is there"
                  : doubtful ? "a Layer 2 may be there"
                             : "Layer 2 is missing");
    return present;
}

static void report_result(Review *review, const Call *call, Defect defect)
{
    if (!review_first(review, GATE_K3, defect.at, NULL))
        return;
    defect.gate = GATE_K3;
    defect.subject = call->test->name;
    defect.test = call->test;
    defect.verification = call->verification;
    review_defect(review, pool_format(review->pool, "%d|%s", defect.kind, call->test->name), defect);
}

static void report_not_running(Review *review, const Call *call)
{
    VEC_EACH (other, review->calls) /* another row or subclass runs the same test */
        if (!other->test->not_running && location_compare(other->test->at, call->test->at) == 0)
            return;
    report_result(review, call,
                  (Defect){
                      .kind = DEFECT_NOT_RUNNING,
                      .at = call->test->at,
                      .brief = "does not run",
                      .description = pool_format(review->pool, "%s never checks the contract: %s.",
                                                 call->test->name, call->test->not_running),
                      .suggestion = "Make the test run.",
                  });
}

static void report_unused(Review *review, const Call *call, Location at)
{
    const Verification *verification = call->verification;
    const bool dropped = verification->use == RESULT_DROPPED;
    report_result(
        review, call,
        (Defect){
            .kind = DEFECT_RESULT_UNUSED,
            .at = at,
            .brief = dropped ? "never asserts Success" : "cannot fail on Success",
            .description = pool_format(
                review->pool, "%s stays green when Microcks reports a failure: %s.", call->test->name,
                verification->reason ? verification->reason : "Success is not asserted"),
            .suggestion = dropped ? "Await the result and assert that its Success is true."
                                  : "Assert Success on every path, with nothing that swallows the failure.",
        });
}

static void report_only_negative(Review *review, const Call *call)
{
    report_result(review, call,
                  (Defect){
                      .kind = DEFECT_ONLY_NEGATIVE,
                      .at = call->verification->at,
                      .brief = "expects Microcks to fail",
                      .description = pool_format(
                          review->pool, "%s expects Microcks to fail, and no test expects it to succeed.",
                          call->test->name),
                      .suggestion = "Add a test that asserts that Success is true.",
                  });
}

static void judge_result(Review *review, const Call *call, bool any_positive)
{
    const Verification *verification = call->verification;
    const Location at = verification->use_at.path ? verification->use_at : verification->at;
    const bool running = !call->test->not_running;
    if (running && verification->use == RESULT_ASSERTED)
        review_evidence(review, GATE_K3, (Evidence){at, call->test->name, "asserts Success"});
    else if (running && verification->use == RESULT_NEGATIVE && any_positive)
        review_evidence(review, GATE_K3,
                        (Evidence){at, call->test->name, "expects a failure, beside a positive test"});
    else if (call->doubt.reason)
        review_unknown(review, GATE_K3, call->test->name, call->doubt);
    else if (!running)
        report_not_running(review, call);
    else if (verification->use == RESULT_UNFOLLOWED)
        review_unknown(
            review, GATE_K3, call->test->name,
            (Doubt){at, verification->reason ? verification->reason : "the result cannot be followed"});
    else if (verification->use == RESULT_NEGATIVE)
        report_only_negative(review, call);
    else
        report_unused(review, call, at);
}

static void judge_results(Review *review)
{
    const Report *report = review->report;
    const size_t defects = report->defects.count, unknowns = report->unknowns.count;
    bool any_positive = false;
    VEC_EACH (call, review->calls)
        any_positive |= call->verification->use != RESULT_NEGATIVE;
    VEC_EACH (call, review->calls)
        judge_result(review, call, any_positive);
    review_unread(review, GATE_K3);

    Pool *pool = review->pool;
    if (report->defects.count > defects)
        review_judged(review, GATE_K3, "%s cannot fail a test",
                      counted(pool, report->defects.count - defects, "Microcks run"));
    else if (report->unknowns.count > unknowns)
        review_judged(review, GATE_K3, "a result cannot be followed");
    else
        review_judged(review, GATE_K3, "%s asserted",
                      counted(pool, review->result->gates[GATE_K3].evidence.count, "Microcks run"));
}

void judge_layer_2(Review *review)
{
    if (!review->input->microcks)
        judge_opted_out(review);
    else if (judge_opted_in(review))
        judge_results(review);
    else
        review_skipped(review, GATE_K3, "no Layer 2");
}
