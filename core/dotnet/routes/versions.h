/* How a request names the API's version, where that is not in its path. */
#pragma once

#include "core/dotnet/routes/handler.h"

/* Takes in an option that start-up sets, if it is one of AddApiVersioning's. */
void version_read_option(Settings *settings, const char *option, Expression given);

/* Adds the header or query parameter that holds the version, if the route has one. */
void version_add_parameter(Route *route, Reader *reader, const Handler *handler);

/* Fills in the versions that its attributes and conventions say that the handler serves. */
void versions_read(Handler *handler);
