#include "core/dotnet/flow/suite/cache.h"

#include "core/dotnet/csharp/changes.h"

#include <stdlib.h>

/* The results of the last scan. */
struct TestCache {
    Pool *pool; /* shares theirs */
    const CsBaseline *baseline;
    uint64_t services;
    VEC(FileTests *) results;
    Launches launches; /* of their hosts */
};

TestCache *test_cache_new(void)
{
    return memory_alloc(sizeof(TestCache));
}

void test_cache_free(TestCache *cache)
{
    pool_free(cache->pool);
    free(cache);
}

/* Results and launches name a service by its place among them. */
static uint64_t hash_services(const Facts *facts)
{
    uint64_t hash = 0;
    VEC_EACH (service, facts->services)
        hash = hash_more(hash, service->project);
    return hash;
}

Standing test_cache_begin(const TestCache *cache, Pool *pool, const World *world)
{
    Standing standing = {0};
    CsChanges *changes = cache->services == hash_services(world->facts)
                             ? cs_changes(pool, cache->baseline, world->program)
                             : NULL;
    if (!changes)
        return standing;
    VEC_EACH (result, cache->results)
        if (!cs_outdates(changes, &(*result)->used))
            map_put(pool, &standing.results, (*result)->key, *result);
    VEC_EACH (launch, cache->launches)
        if (!cs_outdates(changes, &(*launch)->usage))
            map_put(pool, &standing.launches, (*launch)->recipe.signature, *launch);
    return standing;
}

void test_cache_end(TestCache *cache, const World *world, FileTests *const *results, size_t count,
                    const Launches *launches)
{
    Pool *pool = pool_new();
    TestCache next = {pool, cs_baseline(pool, world->program), .services = hash_services(world->facts)};
    for (size_t i = 0; i < count; i++) {
        pool_share(pool, results[i]->pool);
        vec_push(pool, &next.results, results[i]);
    }
    VEC_EACH (launch, *launches) {
        pool_share(pool, (*launch)->pool);
        vec_push(pool, &next.launches, *launch);
    }
    pool_free(cache->pool);
    *cache = next;
}
