/* A C# service's handlers and entities, in the terms that tests are arranged in. */
#pragma once

#include "core/dotnet/scaffold/suite.h"

/* Fills `suite->traits.entities` with the classes of the service's EF Core contexts. */
void entities_find(Suite *suite);

/* Any thread may call it, with a pool of its own. */
const Behaviour *behaviour_read(Pool *pool, const Traits *traits, const Route *route);

/* A part of that: their unique indexes. */
void entities_find_unique(Suite *suite);
