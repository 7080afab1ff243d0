#include "core/dotnet/changes/decisions.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/dotnet/changes/checks.h"
#include "core/dotnet/changes/decided.h"
#include "core/dotnet/changes/exits.h"
#include "core/dotnet/changes/lapses.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/reader.h"
#include "core/dotnet/workspace.h"
#include "core/lens/versions.h"

static const char *key_of(Pool *pool, const Route *route)
{
    return text_concat(pool, operation_key(pool, route->method, route->path), " ", route->version, NULL);
}

/* A route on each side of the change. */
typedef struct {
    Route *old, *new;
} RoutePair;

typedef struct {
    Pool **pools;    /* one for each worker */
    Reader *keepers; /* two for each */
    VEC(RoutePair) pairs;
} Batch;

static void decide_pair(void *context, size_t index, size_t worker)
{
    const Batch *batch = context;
    const RoutePair *pair = &batch->pairs.items[index];
    decided_add(batch->pools[worker], &batch->keepers[2 * worker], pair->old, pair->new);
}

static const Startup *startup_of(const Service *service)
{
    return ((const ServiceDetail *)service->detail)->startup;
}

static bool maps_controllers(const Service *service)
{
    return startup_find(startup_of(service), SERVES_CONTROLLERS);
}

/* Whether start-up has a call without source, such as a generator's `MapOrderEndpoints()`, that `other`
 * lacks.
 */
static bool maps_more(const Startup *startup, const Startup *other)
{
    VEC_EACH (call, startup->calls)
        if (sounds_like_generated_mapping(call->name) && !startup_find(other, call->name))
            return true;
    VEC_EACH (mapped, startup->routes)
        if (sounds_like_generated_mapping(mapped->call.name) && !startup_find(other, mapped->call.name))
            return true;
    return false;
}

/* Controllers count wherever they are mapped, unless that was seen and no longer is. */
static void own_routes(Pool *pool, Service *service, bool unmapped)
{
    Routes routes = {0};
    VEC_EACH (route, service->routes) {
        const RouteDetail *detail = route->detail;
        if (route->kind == ROUTE_API && !(unmapped && detail && detail->controller))
            vec_push(pool, &routes, *route);
    }
    VEC_EACH (route, routes)
        checks_add_password(pool, startup_of(service), route);
    service->routes = routes;
}

static bool concerns_project(const char *path, const Project *project)
{
    if (text_ends_nocase(path, ".cs"))
        return project_compiles(project, path);
    return path_is_inside(path, project->folder) || text_among(strrchr(path, '.'), ".props .targets");
}

/* Whether the change is in the service, or in a library of it. */
static bool is_concerned(const Edits *edits, const Service *service)
{
    VEC_EACH (project, ((const ServiceDetail *)service->detail)->project->reachable)
        VEC_EACH (path, edits->paths)
            if (concerns_project(*path, *project))
                return true;
    return false;
}

Lapses decisions_add(Pool *pool, const Edits *edits, Service *old, Service *new)
{
    const Lapses lapses = lapses_find(pool, edits, new);
    if (old->routes.items == new->routes.items || (!is_concerned(edits, old) && !is_concerned(edits, new)))
        return lapses;
    own_routes(pool, old, false);
    own_routes(pool, new, maps_controllers(old) && !maps_controllers(new) && !startup_of(new)->partial);
    Batch batch = {parallel_pools(pool),
                   .keepers = pool_alloc(pool, 2 * parallel_workers() * sizeof(Reader))};
    for (size_t i = 0; i < 2 * parallel_workers(); i++)
        batch.keepers[i].pool = batch.pools[i / 2];
    if (maps_more(startup_of(new), startup_of(old))) {
        old->routes_partial = false;
        new->routes_partial = true;
    }
    Map had = {0};
    for (uint32_t i = old->routes.count; i-- > 0;) /* of several, the first stands for the operation */
        map_put(pool, &had, key_of(pool, &old->routes.items[i]), &old->routes.items[i]);
    VEC_EACH (route, new->routes) {
        void **slot = map_slot(pool, &had, key_of(pool, route));
        Route *before = *slot;
        *slot = NULL;
        if (before && before->decided && route->decided && before->decided != route->decided)
            vec_push(pool, &batch.pairs, (RoutePair){before, route});
    }
    parallel_for(batch.pairs.count, decide_pair, &batch);
    VEC_EACH (pair, batch.pairs) {
        exits_imply_challenges(edits, pair->old, pair->new);
        exits_imply_challenges(edits, pair->new, pair->old);
    }
    return lapses;
}
