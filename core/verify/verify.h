/* Runs a service's tests, then runs them again with one part of one response corrupted at a time, to show
 * that they can fail. All of it happens on the caller's loop and thread. */
#pragma once

#include "core/engine.h"
#include "core/verify/measurement.h"

#include <uv.h>

typedef struct Verify Verify;

/* In the order in which they run, for each test project. */
typedef enum {
    VERIFY_STAGE_BUILD,
    VERIFY_STAGE_TESTS,
    VERIFY_STAGE_CORRUPTION,
    VERIFY_STAGE_COUNT
} VerifyStage;

typedef enum {
    VERIFY_RUNNING,
    VERIFY_PASSED,       /* green, and every part that K4 needs was seen to be noticed */
    VERIFY_FAILED,       /* a failed build or test, a missed part, a breach, or a live call */
    VERIFY_INCONCLUSIVE, /* no SDK, no Docker, no test ran, or a part could not be measured */
    VERIFY_CANCELLED,
} VerifyVerdict;

typedef struct {
    const Service *service;
    const char *suite;   /* the test project whose turn it is; NULL if there is none */
    const char *command; /* what runs it, as a person would type it; likewise */
    VerifyVerdict verdict;
    VerifyStage stage;   /* the one that is running, or the last that ran */
    size_t done, total;  /* tests or parts of that stage; the total is 0 where it is not known */
    const char *summary; /* once it has ended: what happened and, unless it passed, what to do */
    Strings output;      /* the lines of the builds and the first passes so far; they may hold any bytes */
    Strings errors;      /* the build's errors, each once */
    Measurement measured;
    bool complete; /* every test project was measured to its end */
    size_t passed, failed, skipped;
    size_t stayed_green;     /* tests that missed a part which none notices */
    const char *outdated_by; /* a file that has changed since the run began; else NULL */
} VerifyReport;

/* Called on each line of output and each step forward, and a last time when the verdict is no longer
 * VERIFY_RUNNING. Never called from inside verify_start(), verify_cancel() or verify_free(). */
typedef void VerifyListener(void *context, const VerifyReport *report);

/* Keeps the scan alive, so the caller may free it at once. `root` is the repository's. Never NULL. */
Verify *verify_start(uv_loop_t *loop, const char *root, const Scan *scan, const Service *service,
                     VerifyListener *listener, void *context);

/* On loan until verify_free(). */
const VerifyReport *verify_report(const Verify *verify);

/* Takes a later scan, which no other thread reads yet. If its files have changed, sets `outdated_by`. If not,
 * and the run has ended, its results go into the scan's report. */
void verify_settle_scan(Verify *verify, Scan *scan);

/* Ends the children and theirs; the listener then hears VERIFY_CANCELLED. Harmless once it has ended. */
void verify_cancel(Verify *verify);

/* At any time, from the listener too: kills what still runs, and the listener hears no more. The loop must
 * run again to release the memory. NULL is harmless. */
void verify_free(Verify *verify);

/* "build", "tests", "corruption". */
const char *verify_stage_name(VerifyStage stage);
