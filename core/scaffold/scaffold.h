/* From a scan to a plan of contract tests. Nothing is written here: see plan_apply(). */
#pragma once

#include "core/engine.h"
#include "core/repo/plan.h"

/* The labels of a plan's changes. */
#define LABEL_LAYER_1 "Layer 1"
#define LABEL_LAYER_2 "Layer 2"
#define LABEL_PROJECT "Project" /* project, solution and package files */
#define LABEL_DRAFT "Draft"     /* a starter contract or APIExamples file */

/* One response, spelled as a row of the coverage has it. */
typedef struct {
    const char *method, *path, *status; /* in a request, no status means each of the operation's */
} ResponseKey;

typedef struct {
    const Service *service; /* of that scan; NULL leaves the choice to scaffold_plan() */
    bool microcks;
    const ResponseKey *only; /* NULL for every response that lacks a test */
} ScaffoldRequest;

/* A Layer 1 test that the plan adds. */
typedef struct {
    const char *name; /* "OrdersContractTests.GetOrderReturns404" */
    const char *file;
    ResponseKey response;
    const char *arrange; /* why it is skipped, as what to arrange; NULL if it runs */
} PlannedTest;

/* A request that Microcks will replay. */
typedef struct {
    const char *operation; /* "GET /orders/{id}" */
    const char *example, *status;
} Replay;
typedef VEC(Replay) Replays;

/* Something in the contract that would trip Microcks, or that it will pass over. */
typedef struct {
    Location at;
    const char *message;
} Hazard;
typedef VEC(Hazard) Hazards;

typedef struct {
    /* Why there is no plan, as what to change; else NULL. It is always a `clarification_needed`. */
    const char *blocker;
    Location blocker_at; /* where a file is the cause */

    const Service *service;
    bool microcks;
    Plan plan; /* empty where nothing is left to add */
    VEC(PlannedTest) tests;
    size_t running, skipped; /* of `tests` */
    size_t kept;             /* responses left alone, as they have a test already */
    const char *contract;    /* the path of the one that was used; NULL where the source's routes were */
    Replays replays;         /* with the opt-in only, as are the hazards */
    Hazards hazards;
    Strings stand_ins; /* what the tests put in place of the real thing; whole sentences, as are the notes */
    Strings notes;
    const char *test_command;
} Scaffold;

/* Never NULL. The result dies with `pool`, and points into the scan. Any thread may call it. */
const Scaffold *scaffold_plan(Pool *pool, const Scan *scan, const ScaffoldRequest *request);
