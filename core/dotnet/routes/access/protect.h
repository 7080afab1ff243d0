/* Who may call a route, as the lens sees it. */
#pragma once

#include "core/dotnet/routes/handler.h"

/* Gives the route what follows from its protection: `secured`, the schemes, the demands, and the 401 and 403.
 */
void route_protect(Route *route, Reader *reader, const Handler *handler);
