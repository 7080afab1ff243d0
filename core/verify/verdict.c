#include "core/verify/verdict.h"

#include "core/base/text.h"

typedef struct {
    size_t subjects, weak, unmeasured, noticed, breaching;
} Counts;

void verdict_set(VerifyReport *report, Pool *pool, VerifyVerdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report->summary = pool_vformat(pool, format, arguments);
    va_end(arguments);
    report->verdict = verdict;
}

static Counts count_responses(Pool *pool, const Measurement *measured)
{
    Counts counts = {0};
    VEC_EACH (response, measured->responses) {
        counts.subjects += (*response)->subject;
        counts.breaching += (*response)->breaches.count > 0;
        counts.weak += required_parts(pool, *response, NOTICE_MISSED).count > 0;
        counts.unmeasured += required_parts(pool, *response, NOTICE_UNMEASURED).count > 0;
        counts.noticed += required_parts(pool, *response, NOTICE_SEEN).count;
    }
    return counts;
}

static Strings faults_of(Pool *pool, const VerifyReport *report, Counts counts)
{
    Strings faults = {0};
    size_t failed = 0;
    VEC_EACH (test, report->measured.tests)
        failed += test->outcome == TEST_FAILED && !test->lacks;
    if (failed)
        vec_push(pool, &faults,
                 pool_format(pool, "%zu of %s failed.", report->failed,
                             counted(pool, report->failed + report->passed, "test")));
    if (counts.breaching)
        vec_push(pool, &faults,
                 pool_format(pool, "%s broke the contract.", counted(pool, counts.breaching, "response")));
    if (counts.weak)
        vec_push(pool, &faults,
                 pool_format(pool, "Tests stayed green on a corrupted part of %zu of %s. Assert that part.",
                             counts.weak, counted(pool, counts.subjects, "response")));
    if (report->measured.calls.count)
        vec_push(pool, &faults,
                 pool_format(pool, "%s to a live host had to be refused. Give that client a stub.",
                             counted(pool, report->measured.calls.count, "call")));
    return faults;
}

static const char *doubt_of(Pool *pool, const VerifyReport *report, Counts counts)
{
    VEC_EACH (test, report->measured.tests)
        if (test->lacks)
            return pool_format(
                pool,
                "%s is not running, so the tests that need it could not run. Start it and verify again.",
                test->lacks);
    if (!report->passed)
        return report->skipped ? "Every test is skipped. Arrange what one of them asks for."
                               : "No test ran. The output may show why.";
    if (!counts.subjects)
        return pool_format(pool,
                           "The tests pass, but none sent a request to the API of %s in their own process.",
                           report->service->name);
    if (counts.unmeasured)
        return pool_format(pool,
                           "%zu of %s could not be measured, as their tests do not get them, or do not pass, "
                           "each time that they run.",
                           counts.unmeasured, counted(pool, counts.subjects, "response"));
    if (report->measured.unchecked)
        return pool_format(pool, "The responses could not be held to the contract. %s",
                           report->measured.unchecked);
    return NULL;
}

void verdict_reach(VerifyReport *report, Pool *pool)
{
    const Counts counts = count_responses(pool, &report->measured);
    const Strings faults = faults_of(pool, report, counts);
    const char *doubt = doubt_of(pool, report, counts);
    if (faults.count)
        verdict_set(report, pool, VERIFY_FAILED, "%s", text_join(pool, &faults, " "));
    else if (doubt)
        verdict_set(report, pool, VERIFY_INCONCLUSIVE, "%s", doubt);
    else
        verdict_set(report, pool, VERIFY_PASSED, "The tests pass, and were seen to fail on %s of %s.",
                    counted(pool, counts.noticed, "corrupted part"),
                    counted(pool, counts.subjects, "response"));
}
