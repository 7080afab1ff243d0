/* K5: no provider test can reach a live host. */
#include "core/lens/hosts.h"
#include "core/lens/review.h"

typedef struct {
    size_t live, guarded, local;
    bool doubtful;
} Counts;

static void explain(Defect *defect, Pool *pool, const char *host)
{
    const Target *target = defect->target;
    const char *test = defect->test->name;
    switch (target->kind) {
    case TARGET_IN_PROCESS:
        defect->brief = "is named in place of the in-process host";
        defect->description =
            pool_format(pool, "%s names the live host %s in place of the in-process one.", test, host);
        defect->suggestion = "Use a relative URL. To choose the Host header, give the address to the "
                             "factory's client options.";
        break;
    case TARGET_TEST_ENDPOINT:
        defect->brief = "is Layer 2's target";
        defect->description = pool_format(
            pool, "%s has Microcks test the live host %s, not the service that it starts.", test, host);
        defect->suggestion =
            "Aim TestEndpoint at host.testcontainers.internal and the port of the test host.";
        break;
    case TARGET_SETTING:
        defect->brief = "is given to the test host";
        defect->description =
            pool_format(pool, "The test host of %s is given the live host %s%s%s.", test, host,
                        target->client ? " for " : "", target->client ? target->client : "");
        defect->suggestion = "Give it a local address, such as a mock's or a name that ends in .invalid.";
        break;
    case TARGET_LEFT_IN_PLACE:
        defect->brief = "is left in place by a test host";
        defect->description = pool_format(
            pool,
            "The service points %s at the live host %s, and the host of %s%s leaves it in place: any test "
            "could call it.",
            target->client ? target->client : "an HTTP client", host, test,
            target->host_at.path ? pool_format(pool, " (%s)", location_text(pool, target->host_at)) : "");
        defect->suggestion = "In the test host, override the address, replace the client or its handler, or "
                             "guard every handler.";
        if (target->override == OVERRIDE_HIDDEN)
            defect->suggestion = "The test's override never takes effect: the service's settings files hide "
                                 "it, or its builder is not given args. Override the address in "
                                 "ConfigureAppConfiguration, or replace the client's handler.";
        if (target->override == OVERRIDE_LATE)
            defect->suggestion =
                "Override the address with UseSetting: the service reads it before Build(), and "
                "ConfigureAppConfiguration takes effect only then.";
        break;
    default:
        defect->brief = "is called by a test";
        defect->description = pool_format(pool, "%s sends a real request to the live host %s.", test, host);
        defect->suggestion = "Use the in-process client for the service, and a local mock for what it calls.";
    }
}

static void report_live(Review *review, const TestRun *test, const Target *target, const char *host)
{
    Defect defect = {.gate = GATE_K5,
                     .kind = DEFECT_LIVE_HOST,
                     .at = target->at,
                     .subject = host,
                     .test = test,
                     .target = target};
    explain(&defect, review->pool, host);
    review_defect(review, pool_format(review->pool, "%s|%s", host, target->at.path), defect);
}

/* `certain` is false for a test that may not be a provider test at all. */
static void judge_target(Review *review, const TestRun *test, const Target *target, bool certain,
                         Counts *counts)
{
    if (target->service && target->service != review->service)
        return;
    const char *host = NULL;
    const Reach reach = target->address ? address_reach(review->pool, target->address, &host) : REACH_NONE;
    const char *name = target->client ? target->client : host ? host : "an address";
    const char *doubt = reach == REACH_UNCLEAR ? "the end of its host name is known only at run time"
                        : reach == REACH_LIVE && !certain ? "it is live, in a test that cannot be followed"
                                                          : target->doubt;
    if (target->kind == TARGET_GUARDED) {
        counts->guarded += review_first(review, GATE_K5, (Location){0}, name);
        review_evidence(review, GATE_K5, (Evidence){target->at, name, "replaced by the test host"});
    } else if (reach == REACH_LIVE && certain) {
        if (review_first(review, GATE_K5, target->at, host)) {
            report_live(review, test, target, host);
            counts->live++;
        }
    } else if (doubt) {
        review_unknown(review, GATE_K5, name, (Doubt){target->at, doubt});
        counts->doubtful = true;
    } else if (reach != REACH_NONE) {
        counts->local++;
        review_evidence(
            review, GATE_K5,
            (Evidence){target->at, name,
                       host ? pool_format(review->pool, "stays local: %s", host) : "supplied at run time"});
    }
}

static void summarise(Review *review, Counts counts)
{
    Pool *pool = review->pool;
    if (counts.live)
        review_judged(review, GATE_K5, "%s a live host",
                      counts.live == 1 ? "1 address names"
                                       : pool_format(pool, "%zu addresses name", counts.live));
    else if (counts.doubtful)
        review_judged(review, GATE_K5, "not every address can be followed");
    else if (counts.guarded)
        review_judged(review, GATE_K5, "%s guarded", counted(pool, counts.guarded, "client"));
    else
        review_judged(review, GATE_K5, "%s",
                      counts.local ? "every address stays local"
                                   : "no outbound address in the tests or their hosts");
}

void judge_leaks(Review *review)
{
    Counts counts = {.doubtful = review->providers.count ? review_unread(review, GATE_K5)
                                                         : review_doubts(review, GATE_K5)};
    if (!review->providers.count && !counts.doubtful) {
        review_skipped(review, GATE_K5, "no provider test");
        return;
    }
    VEC_EACH (test, review->providers) /* a test often shares the targets of the one before it */
        if (test == review->providers.items || (*test)->targets.items != test[-1]->targets.items)
            VEC_EACH (target, (*test)->targets)
                judge_target(review, *test, target, true, &counts);
    VEC_EACH (test, review->doubted)
        if (!(*test)->exchanges.count && !(*test)->verifications.count)
            VEC_EACH (target, (*test)->targets)
                judge_target(review, *test, target, false, &counts);
    if (review->providers.count && !review->result->gates[GATE_K5].evidence.count && !counts.live &&
        !counts.doubtful)
        review_evidence(review, GATE_K5,
                        (Evidence){review->providers.items[0]->at, review->providers.items[0]->name,
                                   "like every provider test, aims at no address"});
    summarise(review, counts);
}
