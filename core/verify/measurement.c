#include "core/verify/measurement.h"

#include "core/base/text.h"
#include "core/lens/promise.h"

static bool ever_has_body(const MeasuredResponse *response)
{
    VEC_EACH (sent, response->examples)
        if ((*sent)->has_body)
            return true;
    return false;
}

static void settle_part(MeasuredPart *part, const MeasuredResponse *response)
{
    const Trial *noticed = contest_find(&part->trials, TRIAL_NOTICED);
    bool missed = part->trials.count && !response->failing;
    VEC_EACH (trial, part->trials)
        missed = missed && (*trial)->state == TRIAL_MISSED;
    part->notice = noticed ? NOTICE_SEEN : missed ? NOTICE_MISSED : NOTICE_UNMEASURED;
    if (text_among(part->name, "content-type body") && !part->trials.count && !ever_has_body(response))
        part->notice = NOTICE_ABSENT;
    part->by = noticed ? noticed->test->method : NULL;
}

static void settle_ending(const Ending *ending)
{
    bool noticed = false;
    VEC_EACH (part, ending->deletion->parts)
        noticed |= text_is((*part)->name, "status") && (*part)->notice == NOTICE_SEEN;
    (noticed ? ending->deletion : ending->before)->subject = true;
}

static const char *case_key(Pool *pool, const CaseLog *log)
{
    return pool_format(pool, "%s %s", log->method, log->id);
}

/* `lists` has a MeasuredTest for each case. */
static void credit_tests(Pool *pool, const Map *lists, const MeasuredResponse *response,
                         const MeasuredPart *part)
{
    const bool is_lacking = response->subject && part->needed && part->notice == NOTICE_MISSED;
    VEC_EACH (trial, part->trials) {
        MeasuredTest *test = map_get(lists, case_key(pool, (*trial)->test));
        Strings *list = (*trial)->state == TRIAL_NOTICED ? &test->noticed : is_lacking ? &test->missed : NULL;
        if (list && !strings_have(list, part->name))
            vec_push(pool, list, part->name);
    }
}

void measurement_settle(Measurement *measurement, Pool *pool)
{
    VEC_EACH (response, measurement->responses)
        VEC_EACH (part, (*response)->parts)
            settle_part(*part, *response);
    VEC_EACH (ending, measurement->endings)
        settle_ending(ending);

    /* Rows that are run together share their lists. */
    Map lists = {0};
    VEC_EACH (test, measurement->tests)
        map_put(pool, &lists, case_key(pool, test->log), POOL_NEW(pool, MeasuredTest));
    VEC_EACH (response, measurement->responses)
        VEC_EACH (part, (*response)->parts)
            credit_tests(pool, &lists, *response, *part);
    VEC_EACH (test, measurement->tests) {
        const MeasuredTest *shared = map_get(&lists, case_key(pool, test->log));
        test->noticed = shared->noticed;
        test->missed = shared->missed;
    }
}

Strings required_parts(Pool *pool, const MeasuredResponse *response, Notice notice)
{
    Strings names = {0};
    VEC_EACH (part, response->parts)
        if (response->subject && (*part)->needed && (*part)->notice == notice)
            vec_push(pool, &names, (*part)->name);
    return names;
}

bool part_is_compared(const MeasuredPart *part)
{
    return part->needed && part->notice != NOTICE_UNMEASURED && part->lens != LENS_UNSURE;
}

bool part_is_disputed(const MeasuredPart *part)
{
    return part_is_compared(part) &&
           part->notice != (part->lens == LENS_ASSERTED ? NOTICE_SEEN : NOTICE_MISSED);
}

bool response_is_undeclared(const MeasuredResponse *response)
{
    return response->promise.operation && !response->promise.declared;
}

Outcome response_outcome(Pool *pool, const MeasuredResponse *response)
{
    if (required_parts(pool, response, NOTICE_MISSED).count || response->breaches.count)
        return OUTCOME_FAIL;
    if (required_parts(pool, response, NOTICE_UNMEASURED).count)
        return OUTCOME_INCONCLUSIVE;
    return response->subject ? OUTCOME_PASS : OUTCOME_SKIPPED;
}

const char *part_dispute(Pool *pool, const MeasuredPart *part)
{
    const char *words = part_words(pool, part->name);
    if (part->notice == NOTICE_ABSENT)
        return pool_format(pool, "The lens asks for its %s, but it was sent without one.", words);
    return part->by ? pool_format(pool, "The lens finds no assertion on the %s, but %s noticed it.", words,
                                  part->by)
                    : pool_format(pool, "The lens finds the %s asserted, but no test noticed it.", words);
}

const char *part_words(Pool *pool, const char *part)
{
    return missing_words(pool, &(Strings){&part, 1, 1});
}
