#include "core/dotnet/routes/cache.h"

#include "core/base/text.h"
#include "core/dotnet/routes/services.h"

#include <stdlib.h>

/* What one search found. Its pool is shared by the cache and by each scan that uses it. */
typedef struct {
    Pool *pool;
    Workspace workspace;
    Facts facts;
    RouteStore *routes; /* NULL where only the gates were wanted */
    Doubts unread;
    ProjectList outlined; /* the projects whose code it looked at */
    bool *was_read;       /* for each file of its snapshot: whether it may have been */
} Found;

struct ServiceCache {
    ProjectCache *projects;
    CsCache *sources;
    Pool *keeper;      /* of `last` */
    const Found *last; /* may be NULL */
    RouteReading *for_comparison;
    bool has_compared; /* from then on, routes are read for that */
};

static Found *search(const ServiceCache *cache, Pool *holder, const Snapshot *snapshot, bool gates_only)
{
    Pool *pool = pool_child(holder);
    Found *found = POOL_NEW(holder, Found);
    const ProjectSet *projects = projects_load(pool, cache->projects, snapshot);
    CsProgram *program = cs_program_new(pool, cache->sources, snapshot, projects);
    snapshot_keep(pool, snapshot);
    *found = (Found){holder, .workspace = {snapshot, projects, .program = program}};
    if (!gates_only)
        found->routes = route_store_new(pool, holder, program, cache->last ? cache->last->routes : NULL,
                                        cache->has_compared ? cache->for_comparison : NULL);
    services_find(&found->facts, &found->unread, pool, &found->workspace, found->routes);
    return found;
}

/* False if a file could not be read: it may be readable next time, with the same stamp. */
static bool note_what_was_read(Found *found)
{
    const SourceFiles *files = snapshot_files(found->workspace.snapshot);
    found->was_read = pool_alloc(found->pool, files->count * sizeof(bool));
    for (uint32_t i = 0; i < files->count; i++)
        found->was_read[i] = !text_among(strrchr(files->items[i].path, '.'), ".cs .md .yaml .yml");
    found->outlined = cs_prepared(found->pool, found->workspace.program);
    VEC_EACH (project, found->outlined) {
        VEC_EACH (file, (*project)->sources)
            found->was_read[*file - files->items] = true;
        VEC_EACH (outline, *cs_outlines(found->workspace.program, *project))
            if (cs_outline_problem(*outline))
                return false;
    }
    return found->unread.count == 0;
}

static bool stands(const Found *found, const Snapshot *snapshot)
{
    if (!found || !snapshot_has_same_paths(found->workspace.snapshot, snapshot))
        return false;
    const SourceFiles *before = snapshot_files(found->workspace.snapshot), *now = snapshot_files(snapshot);
    for (uint32_t i = 0; i < now->count; i++)
        if (found->was_read[i] && before->items[i].stamp != now->items[i].stamp)
            return false;
    return true;
}

static void keep(ServiceCache *cache, const Found *found)
{
    pool_free(cache->keeper);
    cache->keeper = pool_new();
    cache->last = found;
    pool_share(cache->keeper, found->pool);
}

/* The program is new, as the tests have changed. Outlining the same projects keeps their files cached. */
static Workspace workspace_again(const ServiceCache *cache, Pool *pool, const Snapshot *snapshot)
{
    const Found *found = cache->last;
    pool_share(pool, found->pool);
    CsProgram *program = cs_program_new(pool, cache->sources, snapshot, found->workspace.projects);
    cs_prepare(program, &found->outlined);
    return (Workspace){snapshot, found->workspace.projects, .program = program};
}

ServiceCache *service_cache_new(RouteReading *for_comparison)
{
    ServiceCache *cache = memory_alloc(sizeof *cache);
    *cache = (ServiceCache){
        .projects = project_cache_new(), .sources = cs_cache_new(), .for_comparison = for_comparison};
    return cache;
}

void service_cache_free(ServiceCache *cache)
{
    pool_free(cache->keeper);
    project_cache_free(cache->projects);
    cs_cache_free(cache->sources);
    free(cache);
}

Workspace *service_cache_find(ServiceCache *cache, Facts *facts, Doubts *unread, Pool *pool,
                              const Snapshot *snapshot)
{
    Workspace *workspace = POOL_NEW(pool, Workspace);
    if (!facts->uncompared && !facts->gates_only && !cache->has_compared) {
        cache->has_compared = true;
        cache->last = NULL;
    }
    const Found *found = cache->last;
    if (stands(found, snapshot)) {
        *workspace = workspace_again(cache, pool, snapshot);
    } else {
        Found *fresh = search(cache, pool_child(pool), snapshot, facts->gates_only);
        if (!facts->gates_only && !facts->is_base && note_what_was_read(fresh))
            keep(cache, fresh);
        *workspace = fresh->workspace;
        found = fresh;
    }
    VEC_EACH (service, found->facts.services)
        vec_push(pool, &facts->services, *service);
    VEC_EACH (doubt, found->unread)
        vec_push(pool, unread, *doubt);
    return workspace;
}
