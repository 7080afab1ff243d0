/* Runs a service's tests, then runs them again with each part of every response corrupted in turn, to show
 * that they can fail. All of it happens on the caller's loop and thread. */
#pragma once

#include "core/engine.h"

#include <uv.h>

typedef struct Verify Verify;

/* In the order in which they run. */
typedef enum {
    VERIFY_STAGE_BUILD,
    VERIFY_STAGE_TESTS,
    VERIFY_STAGE_STATUS,
    VERIFY_STAGE_CONTENT_TYPE,
    VERIFY_STAGE_BODY,
    VERIFY_STAGE_COUNT,
} VerifyStage;

typedef enum {
    TEST_NOT_RUN, /* not run (yet), or it met no response with that part to corrupt */
    TEST_PASSED,
    TEST_FAILED,
    TEST_SKIPPED,
} TestOutcome;

typedef struct {
    const char *name; /* "OrdersContractTests.GetOrderReturns404" */
    /* From VERIFY_STAGE_TESTS on. In the later stages a test should fail: one that passed stayed green. */
    TestOutcome outcomes[VERIFY_STAGE_COUNT];
    const char *message; /* of VERIFY_STAGE_TESTS: why it failed or was skipped; may be NULL */
    Location at;         /* where the test is, if known */
} VerifiedTest;

typedef enum {
    VERIFY_RUNNING,
    VERIFY_PASSED,       /* green, and red under each corruption */
    VERIFY_FAILED,       /* a test failed, or stayed green, or the build failed */
    VERIFY_INCONCLUSIVE, /* no SDK, no Docker, no test ran, or a host without the corruption switch */
    VERIFY_CANCELLED,
} VerifyVerdict;

typedef struct {
    const char *service;
    const char *command; /* the test command, as a person would type it; NULL if there is none */
    VerifyVerdict verdict;
    VerifyStage stage;   /* the one that is running, or the last that ran */
    const char *summary; /* once it has ended: what happened and, unless it passed, what to do */
    Strings output;      /* the lines that the commands printed so far; they may hold any bytes */
    Strings errors;      /* the build's errors, each once */
    VEC(VerifiedTest) tests;
    size_t passed, failed, skipped; /* in VERIFY_STAGE_TESTS */
    size_t stayed_green;            /* tests that passed under at least one corruption */
    const char *outdated_by;        /* a file that has changed since the run began; else NULL */
} VerifyReport;

/* Called on each line of output and each new stage, and a last time when the verdict is no longer
 * VERIFY_RUNNING. Never called from inside verify_start(), verify_cancel() or verify_free(). */
typedef void VerifyListener(void *context, const VerifyReport *report);

/* Copies what it needs, so the scan may be freed at once. `root` is the repository's. Never NULL. */
Verify *verify_start(uv_loop_t *loop, const char *root, const Scan *scan, const Service *service,
                     VerifyListener *listener, void *context);

/* On loan until verify_free(). */
const VerifyReport *verify_report(const Verify *verify);

/* Sets the report's `outdated_by`, given the files of a later scan. */
void verify_check_inputs(Verify *verify, const Snapshot *snapshot);

/* Ends the children and theirs; the listener then hears VERIFY_CANCELLED. Harmless once it has ended. */
void verify_cancel(Verify *verify);

/* At any time, from the listener too: kills what still runs, and the listener hears no more. The loop must
 * run again to release the memory. NULL is harmless. */
void verify_free(Verify *verify);

/* "build", "tests", "status", "content type", "body". */
const char *verify_stage_name(VerifyStage stage);
