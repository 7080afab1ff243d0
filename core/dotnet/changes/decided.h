/* What a handler's code decides, beyond what its types say. It is read with the route, and kept with it. */
#pragma once

#include "core/dotnet/routes/kept.h"

RouteReading decided_read;

/* Gives it to copies of a route's two states, which must both have it. `keepers` are for the service's old
 * and new state, as in route_source_with(). */
void decided_add(Pool *pool, Reader keepers[2], Route *old, Route *new);
