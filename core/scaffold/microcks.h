/* What Microcks will make of a contract, and the drafts that stand in for what it lacks. */
#pragma once

#include "core/scaffold/blueprint.h"

/* Fills the result's replays and hazards, and adds drafts to its plan. NULL where Layer 2 can have no
 * contract to load; a note then says why. `contract` may be NULL. */
const MicrocksRun *microcks_prepare(Scaffold *result, Pool *pool, const Snapshot *snapshot,
                                    const Contract *contract, const TestCases *cases);

/* Whether a case's request stands by itself, so that Microcks could send it. */
bool draft_can_replay(const TestCase *test);
const char *draft_example_name(Pool *pool, const TestCase *test);

/* YAML: an OpenAPI document that declares the cases, and an APIExamples file of those that can be replayed.
 */
const char *draft_contract(Pool *pool, const char *title, const char *version, const TestCases *cases);
const char *draft_examples(Pool *pool, const char *title, const char *version, const TestCases *cases);
