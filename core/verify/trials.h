/* Which tests to run on which corruption, and what their results prove.
 *
 * A test gets one part of one response corrupted at a time, so its failure has one cause. It counts once the
 * test has passed again without it. Passes are quick at first: some of the tests, in the process that ran
 * them before. What that leaves unsettled is tried carefully: all of the tests, in a new process each time.
 */
#pragma once

#include "core/verify/pass.h"

typedef enum {
    TRIAL_PENDING,
    TRIAL_MISSED,    /* the test stayed green on every variant */
    TRIAL_RED,       /* it failed, and is yet to be seen passing again */
    TRIAL_NOTICED,   /* and it has been */
    TRIAL_UNSETTLED, /* it did not get that response again, or fails without the corruption too */
} TrialState;

/* One test, and one part of a response that it gets. */
typedef struct {
    const CaseLog *test; /* in the first pass */
    const Sent *sent;
    const char *part;
    bool borrowed;   /* a fixture or another test sends the request */
    bool believed;   /* the lens says that it asserts the part */
    bool of_members; /* a body must be noticed by a member, and not by a piece of its text */
    TrialState state;
    int variant, variants;
    int spare;       /* how many such responses the test gets intact first, as it only arranges with them */
    int values;      /* of the body, when it failed */
    bool repeated;   /* it failed in a process that had run it before */
    bool is_running; /* in the pass that was last ordered */
} Trial;

/* The trials of one part of one response, those that are believed first. One that notices is enough. */
typedef VEC(Trial *) Contest;

/* One suite's. It starts zeroed, but for its pool and the first pass. */
typedef struct {
    Pool *pool;
    VEC(Contest *) contests;
    Map ran;      /* the tests that the process has run */
    bool careful; /* each pass now needs a new process */
    bool control; /* the pass that was last ordered corrupts nothing */
} Schedule;

/* The order for the next pass; NULL when all is tried. */
cJSON *schedule_next(Schedule *schedule);

/* Takes that pass's results, whether or not it got to its end. */
void schedule_record(Schedule *schedule, const PassLog *pass);

/* How many of its contests need no more passes. */
size_t schedule_progress(const Schedule *schedule);

/* The first trial in that state, or NULL. */
const Trial *contest_find(const Contest *contest, TrialState state);
