/* What the gates of one service share while they are judged. Private to the lens. */
#pragma once

#include "core/lens/lens.h"
#include "core/lens/promise.h"

/* One request of a test, and where it leads. */
typedef struct {
    const TestRun *test;
    const Exchange *exchange;
    const Endpoint *endpoint;
    bool api;
    bool subject;  /* the test is about it */
    bool foremost; /* it would be the subject if the test knew no other service */
} Request;
typedef VEC(Request) Requests;

/* One Layer 2 call, as one test makes it. */
typedef struct {
    const TestRun *test;
    const Verification *verification;
    Doubt doubt; /* why it may not be this service's Layer 2 */
} Call;

/* Every running request for one response, and the sum of what they assert. */
typedef struct {
    const char *key; /* the same from scan to scan */
    const Endpoint *endpoint;
    Promise promise;
    Requests requests;
    Asserted sum;
    Strings missing;
    bool code_unknown; /* its test pins a code that cannot be read */
} Tally;

typedef VEC(const TestRun *) TestRuns;

typedef struct Review {
    Pool *pool;
    const LensInput *input; /* only while it is judged */
    const Service *service;
    Report *report;
    ServiceReport *result;
    Surface *surface;
    Requests requests; /* of every test, running or not */
    VEC(Call) calls;
    TestRuns baseline;  /* Layer 1 */
    TestRuns providers; /* running tests of either layer */
    TestRuns doubted;   /* running tests that may do more than can be seen */
    VEC(Tally *) tallies;
    Map seen;     /* for review_first() */
    Map unknowns; /* their places in the report */
} Review;

/* Whether this is the first time that the gate meets that place with that detail, which may be NULL. */
bool review_first(Review *review, Gate gate, Location at, const char *detail);

/* Adds a defect of this service. `name` tells it from the gate's others, whatever its line. */
void review_defect(Review *review, const char *name, Defect defect);

/* Each adds one, unless it is there already. An unknown with no subject concerns a whole file. The pointer is
 * good until the next is added. */
Unknown *review_unknown(Review *review, Gate gate, const char *subject, Doubt doubt);
void review_evidence(Review *review, Gate gate, Evidence evidence);

/* Adds an unknown for each file of the service's tests that could not be read; returns whether any was. */
bool review_unread(Review *review, Gate gate);

/* The same for those files and for each doubted test. */
bool review_doubts(Review *review, Gate gate);

/* Says that the gate applies, or does not; report_settle() turns a pass into worse. */
void review_judged(Review *review, Gate gate, const char *format, ...) PRINTF_LIKE(3);
void review_skipped(Review *review, Gate gate, const char *summary);

/* Sorts and drops repeats, and `except`. */
void locations_tidy(Locations *locations, Location except);

void tally_responses(Review *review);
void judge_baseline(Review *review);
void judge_layer_2(Review *review);
void judge_responses(Review *review);
void judge_leaks(Review *review);
void measure_coverage(Review *review);
void find_drift(Review *review);

/* Adds the defects of the `api` section. Call it once the gates' findings have their age. */
void judge_api(Report *report, Pool *pool, const Report *base, const struct ApiDiff *diff);

/* Whether a K5 defect that the base had too now lets more reach its host. Its maps start zeroed. */
typedef struct {
    Pool *pool;
    const Report *old, *new;
    Map old_ways, new_ways, old_tests;
} LeakReach;
bool leak_has_grown(LeakReach *reach, const Defect *old, const Defect *new);

/* Sorts the defects, reads the lines of those that lack one, numbers them, and settles the verdict. */
void report_order(Report *report, Pool *pool, const Snapshot *snapshot);

/* Reads each finding's line, and moves the defects that a comment allows. */
void report_annotate(Report *report, Pool *pool, const Snapshot *snapshot);

/* Appends "; 2 allowed" or the like to the summary of each gate that has such defects. */
void report_mention(Report *report, Pool *pool, const Defects *defects, const char *what);
