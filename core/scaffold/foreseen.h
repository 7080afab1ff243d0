/* The tests of a plan that will fail, as the source already disagrees with the contract. */
#pragma once

#include "core/scaffold/blueprint.h"

/* Adds a note for each, with the cause. Call it once the result has its tests. */
void note_foreseen_failures(Scaffold *result, Pool *pool, const ServiceReport *report,
                            const TestCases *cases);
