/* Holds the responses that really went out to the contract, while the tests go on running. */
#pragma once

#include "core/verify/measurement.h"
#include "core/verify/worker.h"

typedef struct {
    MeasuredResponse *response;
    const Sent *sent;
} Inspection;

/* Its owner fills the first part. */
typedef struct {
    Pool *pool;
    uv_loop_t *loop;
    const char *root;
    Program *validator;
    Measurement *measurement;
    void (*on_end)(void *context);
    void *context;

    Worker worker; /* it has a child until on_end() */
    VEC(Inspection) inspections;
    uint32_t answered;
    Map seen;
    bool starting;
} Conformance;

/* Checks the responses that are new since the last call, and adds their breaches to them. Only if that takes
 * a child is on_end() called, later. */
void conformance_start(Conformance *conformance);
