/* What running the tests showed. */
#pragma once

#include "core/lens/report.h"
#include "core/verify/trials.h"

typedef enum { NOTICE_UNMEASURED, NOTICE_SEEN, NOTICE_MISSED, NOTICE_ABSENT /* never sent */ } Notice;
typedef enum { LENS_MISSING, LENS_UNSURE, LENS_ASSERTED } LensView; /* over several tests, the greatest */

typedef struct {
    const char *name; /* as in a defect: "status", "content-type", "body" or "header:NAME" */
    bool needed;      /* by K4, if a test is about the response */
    bool reported;    /* `check` says that it is lacking, which is then the lens's view */
    Notice notice;
    const char *by; /* the test that noticed */
    LensView lens;
    Contest trials;
} MeasuredPart;

/* All that the service sent with one method, route and status. */
typedef struct {
    const char *name; /* "GET /orders/{id} 404", as the lens has it */
    Promise promise;
    bool subject;      /* some test is about it, rather than arranging with it */
    bool failing;      /* a test that fails gets it, and might notice what no other does */
    const char *test;  /* one that is about it, else one that gets it */
    Location at;       /* that test's request, else the test; may be nowhere */
    SentList examples; /* in the first pass */
    VEC(MeasuredPart *) parts;
    Strings breaches; /* of the contract, each with its place there */
} MeasuredResponse;

/* A response that may be the one to a request that the lens sees, in a test that passes. */
typedef struct {
    const Exchange *exchange;
    const Sent *sent;
    const MeasuredResponse *response;
} Sighting;

/* How a test that the lens cannot follow ends. It is about the DELETE if its status is noticed. */
typedef struct {
    MeasuredResponse *before, *deletion;
} Ending;

typedef struct {
    const char *name; /* "OrdersContractTests.GetOrderReturns404", with a row's arguments */
    TestOutcome outcome;
    const char *message; /* why it failed or was skipped; may be NULL */
    const char *lacks;   /* what it failed for want of: "Docker"; else NULL */
    Location at;         /* where the test is, if known */
    Strings noticed;     /* the parts on which it was seen to fail */
    Strings missed;      /* those that it stayed green on, and that are needed and noticed by no other */
    const CaseLog *log;
} MeasuredTest;

/* A call to a live host, which was refused. */
typedef struct {
    const char *address;
    const char *test; /* NULL between tests */
    Location at;      /* of the test; may be nowhere */
} LiveCall;

typedef struct {
    VEC(MeasuredTest) tests;           /* by name */
    VEC(MeasuredResponse *) responses; /* by name */
    VEC(LiveCall) calls;
    VEC(Ending) endings;
    VEC(Sighting) sightings;
    const char *unchecked; /* why not every response could be held to the contract; else NULL */
} Measurement;

/* Works out each part's notice and each test's lists, once the trials are over. */
void measurement_settle(Measurement *measurement, Pool *pool);

/* The parts that K4 needs of it and that have that notice; none unless a test is about it. */
Strings required_parts(Pool *pool, const MeasuredResponse *response, Notice notice);

/* Whether K4 needs the part and both the lens and the run have a view of it; and whether those differ. */
bool part_is_compared(const MeasuredPart *part);
bool part_is_disputed(const MeasuredPart *part);

/* Whether the contract has its operation, and not its status. */
bool response_is_undeclared(const MeasuredResponse *response);

/* Failed if a needed part is missed or it breaks the contract, and skipped if no test is about it. */
Outcome response_outcome(Pool *pool, const MeasuredResponse *response);

/* "The lens finds it asserted, but no test noticed it.", or the like, for a part that is disputed. */
const char *part_dispute(Pool *pool, const MeasuredPart *part);

/* "content type", "header Location". */
const char *part_words(Pool *pool, const char *part);
