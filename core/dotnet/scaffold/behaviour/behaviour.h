/* A C# service's handlers and entities, in the terms that tests are arranged in. */
#pragma once

#include "core/dotnet/csharp/reader.h"
#include "core/dotnet/scaffold/suite.h"

/* Fills `suite->traits.entities` with the classes of the service's EF Core contexts. */
void entities_find(Suite *suite);

/* Any thread may call it, with a pool and a keeper (see route_source_with()) of its own. */
const Behaviour *behaviour_read(Pool *pool, Reader *keeper, const Traits *traits, const Route *route);

/* Only its exits with a response, which is far cheaper. For a RouteReading, as it goes by the route's leads.
 */
const Behaviour *behaviour_read_exits(Pool *pool, Reader *keeper, const Traits *traits, const Route *route);

/* A part of entities_find(): their unique indexes. */
void entities_find_unique(Suite *suite);
