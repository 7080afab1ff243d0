/* The routes of each class or mapped handler, kept from one scan to the next until what they were read from
 * has changed. */
#pragma once

#include "core/dotnet/csharp/usage.h"
#include "core/dotnet/routes/handler.h"

typedef struct {
    Pool *origin; /* of the scan that read them, which holds all that they point to */
    Findings findings;
    Usage used;
} KeptRoutes;

/* Reads what only a comparison needs of a route, as part of the work that is kept. `keeper` has read the
 * route.
 */
typedef void RouteReading(Reader *keeper, Route *route);

typedef struct RouteStore RouteStore;

/* What is read goes to `pool`. `holder`, which must outlive that, shares the pools of what is reused: so a
 * scan that is reused keeps none before it alive. `earlier` may be NULL. */
RouteStore *route_store_new(Pool *pool, Pool *holder, CsProgram *program, const RouteStore *earlier,
                            RouteReading *for_comparison);

/* NULL unless its routes are to be compared. */
RouteReading *route_store_for_comparison(const RouteStore *store);

/* Whether an earlier scan has parsed most of what routes are read from. */
bool route_store_is_warm(const RouteStore *store);

/* Adds a service, with what was read to make its Settings. */
void route_store_add_service(RouteStore *store, const Project *project, const Startup *startup, Usage *used);

/* Once the services are added: the earlier routes under that key, if they stand; else NULL. */
const KeptRoutes *route_store_find(RouteStore *store, const char *key);

/* Keeps routes of that service, found or new. The key is borrowed. */
void route_store_put(RouteStore *store, const Project *project, const char *key, const KeptRoutes *routes);

/* Once all is read. */
void route_store_close(RouteStore *store);
