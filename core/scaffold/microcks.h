/* What Microcks is to replay, and the draft of examples for a contract that has none. */
#pragma once

#include "core/scaffold/blueprint.h"

/* One exchange. The test case gives its caller, and what is arranged first. */
typedef struct {
    const TestCase *test;
    const char *operation; /* "GET /orders/{id}" */
    const char *example;   /* that Microcks sends; NULL where the test case's own request is sent */
} Rehearsal;

struct MicrocksRun {
    const char *service_id; /* "title:version" */
    const char *base_path;
    const char *main; /* NULL for the pinned contract */
    Strings example_files;
    VEC(Rehearsal) rehearsals;
};

/* Fills the result's replays and hazards, and adds a draft to its plan. NULL, with a note, where nothing can
 * be replayed. `contract` is NULL for the pinned one. */
const MicrocksRun *microcks_prepare(Scaffold *result, Pool *pool, const Snapshot *snapshot,
                                    const Contract *contract, const TestCases *cases);

/* Whether an example can hold the case's request. */
bool draft_can_hold(const TestCase *test);
const char *draft_example_name(Pool *pool, const TestCase *test);
const char *draft_operation_name(Pool *pool, const TestCase *test);

/* An APIExamples file of the cases, in YAML. */
const char *draft_examples(Pool *pool, const char *title, const char *version, const TestCases *cases);
