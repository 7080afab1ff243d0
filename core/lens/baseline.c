/* K1: Layer 1 is present. */
#include "core/base/text.h"
#include "core/lens/review.h"

/* A test names one host, which need not be this service's if it asks several. */
static const char *own_host(const Review *review, const TestRun *test)
{
    VEC_EACH (exchange, test->exchanges)
        if (exchange->service != review->service)
            return NULL;
    return test->host;
}

static void report_present(Review *review)
{
    const char *host = own_host(review, review->baseline.items[0]);
    VEC_EACH (test, review->baseline) {
        const char *own = own_host(review, *test);
        if (!text_is(own, host))
            host = NULL;
        review_evidence(review, GATE_K1,
                        (Evidence){(*test)->at, (*test)->name,
                                   own ? pool_format(review->pool, "through %s", own) : "in process"});
    }
    const char *tests = counted(review->pool, review->result->gates[GATE_K1].evidence.count, "test");
    review_judged(review, GATE_K1, "%s %s%s", tests, host ? "through " : "in process", host ? host : "");
}

/* The first test that would be Layer 1 if it ran. */
static const TestRun *dormant_test(const Review *review)
{
    const TestRun *first = NULL;
    VEC_EACH (request, review->requests)
        if (request->api && (!first || location_compare(request->test->at, first->at) < 0))
            first = request->test;
    return first;
}

/* A running test that may ask the service over the network, or NULL. */
static const TestRun *outside_test(const Review *review)
{
    VEC_EACH (test, review->input->facts->tests)
        VEC_EACH (service, test->doubted)
            if (test->out_of_process && !test->not_running && *service == review->service)
                return test;
    return NULL;
}

static const char *what_does_not_count(const Review *review)
{
    const TestRun *outside = outside_test(review);
    if (outside && !review->providers.count)
        return pool_format(
            review->pool,
            " Tests such as %s (%s) run out of process, as under Aspire. They are not Layer 1: "
            "they need a started service, whose dependencies they cannot replace.",
            outside->name, location_text(review->pool, outside->at));
    if (review->providers.count)
        return " Layer 2 does not replace it: Microcks needs Docker and checks no headers.";
    if (review->requests.count)
        return " Its tests ask only for health checks, documentation, pages, files or OPTIONS, which do not "
               "count.";
    return "";
}

static void report_absent(Review *review)
{
    Pool *pool = review->pool;
    const char *name = review->service->name;
    Defect defect = {.gate = GATE_K1, .kind = DEFECT_NO_BASELINE, .test = dormant_test(review)};
    if (defect.test) {
        defect.at = defect.test->at;
        defect.subject = defect.test->name;
        defect.brief = "does not run";
        defect.description = pool_format(pool, "%s has no running baseline test. %s would be one, but %s.",
                                         name, defect.test->name, defect.test->not_running);
        defect.suggestion = "Make this test run, or add a baseline with `contract-lens scaffold`.";
    } else {
        defect.at = (Location){review->service->project, 1};
        defect.subject = name;
        defect.brief = "has no baseline test";
        defect.description =
            pool_format(pool, "No running test sends an API request to %s through an in-process client.%s",
                        name, what_does_not_count(review));
        defect.suggestion = "Add the baseline (Layer 1): `contract-lens scaffold` previews one.";
    }
    review_defect(review, "baseline", defect);
    review_judged(review, GATE_K1, "%s",
                  defect.test               ? "no baseline test runs"
                  : review->providers.count ? "only Layer 2, which does not replace it"
                                            : "no test sends an API request");
}

void judge_baseline(Review *review)
{
    if (review->baseline.count)
        report_present(review);
    else if (review_doubts(review, GATE_K1))
        review_judged(review, GATE_K1, "none seen, but some tests cannot be followed");
    else
        report_absent(review);
}
