/* What happened in one pass of a suite's tests, as its program told it. */
#pragma once

#include "core/base/map.h"
#include "core/base/vec.h"

#include <cJSON.h>
#include <stdbool.h>

typedef enum { TEST_NOT_RUN, TEST_PASSED, TEST_FAILED, TEST_SKIPPED } TestOutcome;

/* A response as the service sent it. */
typedef struct {
    const char *signature, *method, *path;
    const char *test; /* the id of the one that asked; NULL for a fixture */
    int status;
    const char *media_type; /* may be NULL */
    const cJSON *headers;
    bool has_body;
    const char *body; /* NULL where it was not recorded */
    int values;       /* how many its JSON holds */
    int earlier;      /* how many with its signature the test had before */
} Sent;
typedef VEC(const Sent *) SentList;

/* What can be run by itself: a test, one of its rows, or all of them. */
typedef struct {
    const char *id;
    const char *owner;   /* its class */
    const char *method;  /* "Class.Method", as the lens names a test */
    TestOutcome outcome; /* failed if a row did; TEST_NOT_RUN until it is reported */
    double seconds;
    SentList responses;
    SentList prepared; /* those sent since the test before it, to a fixture */
    Strings corrupted; /* signatures */
    bool unreadable;
} CaseLog;

typedef struct {
    CaseLog *log;
    const char *name; /* "Class.Method", with a row's arguments */
    TestOutcome outcome;
    const char *message, *lacks; /* may be NULL */
} CaseResult;

typedef struct {
    CaseLog *log; /* NULL between tests */
    const char *address;
} RefusedCall;

/* It starts zeroed, but for its pool, and borrows from the messages. */
typedef struct {
    Pool *pool;
    VEC(CaseLog *) cases;
    Map by_id;
    VEC(CaseResult) results;
    VEC(RefusedCall) refused;
    SentList unclaimed; /* sent to a fixture since the last test */
    bool corrupted;     /* some response was */
    bool done;
} PassLog;

/* Takes note of an event. Returns the answer to send, or NULL. */
cJSON *pass_hear(PassLog *pass, const cJSON *event);

/* The last response with that signature that the test got, or NULL. `log` may be NULL. */
const Sent *case_response(const CaseLog *log, const char *signature);
