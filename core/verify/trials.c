#include "core/verify/trials.h"

#include "core/base/text.h"

/* A test may take this long after a corruption: a few times its usual seconds, and some to spare. */
enum { PATIENCE_FACTOR = 3, PATIENCE_SECONDS = 10 };

/* From this variant on, a body may have values of another kind, which no typed read survives, asserting or
 * not. */
enum { WRONG_KIND = 2 };

typedef VEC(Trial *) Trials;

const Trial *contest_find(const Contest *contest, TrialState state)
{
    VEC_EACH (trial, *contest)
        if ((*trial)->state == state)
            return *trial;
    return NULL;
}

static bool is_open(const Contest *contest)
{
    return !contest_find(contest, TRIAL_NOTICED) && !contest_find(contest, TRIAL_RED);
}

/* ---- Choosing ---- */

/* While a test is believed to notice, that one is enough; failing that, all the others at once. */
static void choose_own(Trials *chosen, Pool *pool, const Contest *contest, Map *busy)
{
    bool waits = false;
    VEC_EACH (item, *contest) {
        Trial *trial = *item;
        if (trial->state != TRIAL_PENDING || (waits && !trial->believed))
            continue;
        waits |= trial->believed;
        if (trial->borrowed || map_get(busy, trial->test->id))
            continue;
        map_put(pool, busy, trial->test->id, trial);
        vec_push(pool, chosen, trial);
        if (trial->believed)
            return;
    }
}

/* A borrowed response is corrupted for whoever asks, so it has a pass to itself. */
static void choose_borrowed(Trials *chosen, Pool *pool, const Contest *contest)
{
    VEC_EACH (item, *contest) {
        const Trial *first = chosen->count ? chosen->items[0] : *item;
        if ((*item)->state == TRIAL_PENDING && (*item)->borrowed && (*item)->variant == first->variant &&
            text_is((*item)->sent->signature, first->sent->signature))
            vec_push(pool, chosen, *item);
    }
}

static Trials choose_trials(const Schedule *schedule)
{
    Trials chosen = {0};
    Map busy = {0};
    VEC_EACH (contest, schedule->contests)
        if (is_open(*contest))
            choose_own(&chosen, schedule->pool, *contest, &busy);
    VEC_EACH (contest, schedule->contests)
        if (!chosen.count && is_open(*contest))
            choose_borrowed(&chosen, schedule->pool, *contest);
    return chosen;
}

static Trials choose_controls(const Schedule *schedule)
{
    Trials chosen = {0};
    VEC_EACH (contest, schedule->contests)
        VEC_EACH (trial, **contest)
            if ((*trial)->state == TRIAL_RED && !contest_find(*contest, TRIAL_NOTICED))
                vec_push(schedule->pool, &chosen, *trial);
    return chosen;
}

static bool turn_careful(Schedule *schedule)
{
    if (schedule->careful)
        return false;
    VEC_EACH (contest, schedule->contests)
        VEC_EACH (trial, **contest)
            if ((*trial)->state == TRIAL_UNSETTLED && is_open(*contest)) {
                (*trial)->state = TRIAL_PENDING;
                schedule->careful = true;
                schedule->ran = (Map){0};
            }
    return schedule->careful;
}

static void add_corruption(cJSON *list, const Trial *trial)
{
    cJSON *item = cJSON_CreateObject();
    if (!trial->borrowed)
        cJSON_AddStringToObject(item, "test", trial->test->id);
    cJSON_AddStringToObject(item, "signature", trial->sent->signature);
    cJSON_AddStringToObject(item, "part", trial->part);
    cJSON_AddNumberToObject(item, "variant", trial->variant);
    cJSON_AddNumberToObject(item, "spare", trial->spare);
    cJSON_AddBoolToObject(item, "keepsText", trial->of_members);
    cJSON_AddItemToArray(list, item);
}

static void add_test(cJSON *list, Pool *pool, Map *listed, const char *id)
{
    if (!list || !id || map_get(listed, id))
        return;
    cJSON_AddItemToArray(list, cJSON_CreateString(id));
    map_put(pool, listed, id, id);
}

static cJSON *order_for(const Schedule *schedule, const Trials *chosen)
{
    cJSON *order = cJSON_CreateObject();
    cJSON *tests = schedule->careful ? NULL : cJSON_AddArrayToObject(order, "tests");
    cJSON *corruptions = cJSON_AddArrayToObject(order, "corrupt");
    Map listed = {0};
    double longest = 0;
    VEC_EACH (item, *chosen) {
        Trial *trial = *item;
        trial->is_running = true;
        longest = trial->test->seconds > longest ? trial->test->seconds : longest;
        add_test(tests, schedule->pool, &listed, trial->sent->test); /* another, if it is borrowed */
        add_test(tests, schedule->pool, &listed, trial->test->id);
        if (!schedule->control)
            add_corruption(corruptions, trial);
    }
    cJSON_AddNumberToObject(order, "patience", PATIENCE_SECONDS + PATIENCE_FACTOR * longest);
    return order;
}

cJSON *schedule_next(Schedule *schedule)
{
    do {
        Trials chosen = choose_trials(schedule);
        schedule->control = !chosen.count;
        if (schedule->control)
            chosen = choose_controls(schedule);
        if (chosen.count)
            return order_for(schedule, &chosen);
    } while (turn_careful(schedule));
    return NULL;
}

/* ---- Judging ---- */

static int values_in(const CaseLog *log, const Trial *trial)
{
    const Sent *sent = case_response(log, trial->sent->signature);
    return sent ? sent->values : trial->sent->values;
}

static void judge_trial(Trial *trial, const CaseLog *log, const PassLog *pass)
{
    const bool delivered =
        trial->borrowed ? pass->corrupted : strings_have(&log->corrupted, trial->sent->signature);
    const Sent *last = case_response(log, trial->sent->signature);
    if (!delivered && last && last->earlier < trial->spare) {
        trial->spare = last->earlier; /* it polls, and was answered sooner this time */
    } else if (!delivered || log->outcome == TEST_SKIPPED) {
        trial->state = TRIAL_UNSETTLED;
    } else if (log->outcome == TEST_PASSED || (log->unreadable && trial->variant >= WRONG_KIND)) {
        trial->state = ++trial->variant < trial->variants ? TRIAL_PENDING : TRIAL_MISSED;
    } else {
        trial->state = TRIAL_RED;
        trial->values = values_in(log, trial);
    }
}

/* Run without the others, a test may have failed on a list that they fill. So the body on which it failed
 * must be of a size between two on which it passed. */
static bool is_comparable(const Trial *trial, const CaseLog *passed)
{
    const int first = trial->sent->values, later = values_in(passed, trial);
    return trial->values >= (first < later ? first : later) &&
           trial->values <= (first < later ? later : first);
}

/* Returns whether the pass says anything about the trial. */
static bool judge(Trial *trial, const Schedule *schedule, const PassLog *pass)
{
    const CaseLog *log = map_get(&pass->by_id, trial->test->id);
    if (!log)
        return false;
    const bool repeats = map_get(&schedule->ran, log->id) != NULL;
    const bool recovered = trial->state == TRIAL_RED && log->outcome == TEST_PASSED &&
                           (schedule->careful || is_comparable(trial, log));

    /* A test that passes once in each process has not recovered in a new one, until it passes there again. */
    if (trial->state == TRIAL_PENDING && trial->is_running) {
        judge_trial(trial, log, pass);
        trial->repeated = repeats;
    } else if (recovered && (repeats || !trial->repeated)) {
        trial->state = TRIAL_NOTICED;
    } else if (trial->is_running && !(recovered && pass->done && !schedule->careful)) {
        trial->state = TRIAL_UNSETTLED;
    }
    return trial->is_running;
}

void schedule_record(Schedule *schedule, const PassLog *pass)
{
    bool advanced = false;
    Trials unreached = {0};
    VEC_EACH (contest, schedule->contests)
        VEC_EACH (trial, **contest) {
            if (judge(*trial, schedule, pass))
                advanced = true;
            else if ((*trial)->is_running)
                vec_push(schedule->pool, &unreached, *trial);
            (*trial)->is_running = false;
        }

    /* After a pass that broke off, the rest get another, as long as each gets further. */
    VEC_EACH (trial, unreached)
        if (pass->done || !advanced)
            (*trial)->state = TRIAL_UNSETTLED;
    VEC_EACH (log, pass->cases)
        map_put(schedule->pool, &schedule->ran, (*log)->id, *log);
    if (!pass->done || schedule->careful)
        schedule->ran = (Map){0};
}

size_t schedule_progress(const Schedule *schedule)
{
    size_t count = 0;
    VEC_EACH (contest, schedule->contests)
        count += !is_open(*contest) || !contest_find(*contest, TRIAL_PENDING);
    return count;
}
