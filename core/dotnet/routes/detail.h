/* A route's handler, for reading it again once the routes are found. Any thread may call these. */
#pragma once

#include "core/dotnet/routes/attributes.h"

typedef struct {
    Frame *frame; /* NULL where the handler has no source; then the rest is empty too */
    Style style;

    /* The handler's, then those of its classes. A minimal API's conventions (the route's, then its groups')
     * and the calls in FastEndpoints' Configure() stand as attributes too. */
    Attributes attributes;
    const Typed *request, *response; /* of a FastEndpoints endpoint */
    bool api_controller;
    Map leads; /* as in Returns; empty but for a RouteReading */
} RouteSource;

/* Its frames share a new reader in `pool`, which knows the service's settings and has HANDLER_STEPS. */
RouteSource route_source(Pool *pool, const Route *route);

/* The same, for one of many routes of a service. `keeper` starts zeroed but for its pool, and remembers what
 * is resolved for the next ones. */
RouteSource route_source_with(Pool *pool, Reader *keeper, const Route *route);

/* The same source, with its frames copied for another reader. */
RouteSource route_source_copy(Reader *reader, const RouteSource *source);
