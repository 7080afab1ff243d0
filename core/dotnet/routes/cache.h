/* The projects, services and routes of the last scan. They stand while the same files exist and none that
 * they were read from has changed, as when a test or a contract is saved. Otherwise the services are
 * searched again, and kept.h says which routes stand. */
#pragma once

#include "core/dotnet/routes/kept.h"
#include "core/dotnet/workspace.h"

typedef struct ServiceCache ServiceCache;
ServiceCache *service_cache_new(RouteReading *for_comparison);
void service_cache_free(ServiceCache *cache);

/* Fills `facts->services`, and gives the workspace, which lives as long as `pool`. What could hide a service
 * goes to `unread`. */
Workspace *service_cache_find(ServiceCache *cache, Facts *facts, Doubts *unread, Pool *pool,
                              const Snapshot *snapshot);
