/* Runs Gherkin scenarios as Reqnroll and SpecFlow do: hooks, then the method that each step's text matches.
 */
#pragma once

#include "core/dotnet/flow/suite/gherkin.h"
#include "core/dotnet/flow/suite/suite.h"

typedef struct Bindings Bindings;

/* The suite's steps and hooks, in the machine's pool. */
const Bindings *bindings_read(Machine *m, const Suite *suite);

/* `path` is the feature file's. */
void scenario_run(Machine *m, const Bindings *bindings, const char *path, const Feature *feature,
                  const Scenario *scenario);
