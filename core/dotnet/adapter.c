/* .NET, as the roster sees it. */
#include "core/dotnet/changes/decided.h"
#include "core/dotnet/changes/decisions.h"
#include "core/dotnet/changes/deployed.h"
#include "core/dotnet/clues.h"
#include "core/dotnet/flow/tests.h"
#include "core/dotnet/routes/cache.h"
#include "core/dotnet/routes/jobs.h"
#include "core/dotnet/routes/services.h"
#include "core/dotnet/scaffold/regenerated.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/dotnet/teaching.h"
#include "core/dotnet/verify/runner.h"
#include "core/fix/mender.h"
#include "core/roster.h"

#include <stdlib.h>

typedef struct {
    ServiceCache *services;
    TestCache *tests;
} Cache;

static void *cache_new(void)
{
    Cache *cache = memory_alloc(sizeof(Cache));
    cache->services = service_cache_new(decided_read);
    cache->tests = test_cache_new();
    return cache;
}

static void cache_free(void *object)
{
    Cache *cache = object;
    service_cache_free(cache->services);
    test_cache_free(cache->tests);
    free(cache);
}

static void find_services(Facts *facts, Doubts *unread, Pool *pool, void *object, const Snapshot *snapshot)
{
    const Cache *cache = object;
    Workspace *workspace = service_cache_find(cache->services, facts, unread, pool, snapshot);
    workspace->tests = cache->tests;
    facts->workspace = workspace;
}

static void describe(const Facts *facts, const Service *service)
{
    const Workspace *workspace = facts->workspace;
    if (workspace->route_jobs) /* else they are an earlier scan's, and whole */
        route_jobs_read_service(workspace->route_jobs, service);
}

static void find_tests(Facts *facts, Pool *pool)
{
    tests_follow(facts, pool, facts->workspace, services_complete);
}

static Lapses refine(Pool *pool, const Edits *edits, Service *old, Service *new)
{
    const Lapses lapses = decisions_add(pool, edits, old, new);
    deployed_compare(pool, edits, old, new);
    return lapses;
}

const Adapter dotnet_adapter = {
    .stack = "dotnet",
    .title = ".NET",
    .cache_new = cache_new,
    .cache_free = cache_free,
    .find_services = find_services,
    .describe = describe,
    .find_tests = find_tests,
    .regenerates = build_regenerates,
    .clues = dotnet_clues,
    .refine = refine,
    .scaffolder = &dotnet_scaffolder,
    .runner = &dotnet_runner,
    .mending = &dotnet_mending,
    .teaching = &dotnet_teaching,
};
