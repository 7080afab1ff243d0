#include "core/dotnet/flow/suite/cache.h"

#include "core/base/text.h"

#include <stdlib.h>

/* The results for one shape of the repository. */
typedef struct {
    Pool *pool;
    uint64_t shape;
    uint64_t *stamps; /* of the snapshot's files, in order */
    size_t file_count;
    VEC(FileTests *) results;
    Map shared; /* the paths that every result depends on */
} Generation;

/* Two generations, since a review scans a base and the work tree in turn. */
struct TestCache {
    Generation latest, other;
    Generation pending;
};

static void generation_done(Generation *generation)
{
    VEC_EACH (result, generation->results)
        if (*result)
            pool_free((*result)->pool);
    pool_free(generation->pool);
    *generation = (Generation){0};
}

TestCache *test_cache_new(void)
{
    return memory_alloc(sizeof(TestCache));
}

void test_cache_free(TestCache *cache)
{
    generation_done(&cache->latest);
    generation_done(&cache->other);
    free(cache);
}

static bool is_read_by_tests(const char *path)
{
    const char *dot = strrchr(path, '.');
    return !dot || !text_among(dot, ".cs .md .yaml .yml .txt .razor .cshtml .js .ts .css .sql");
}

static uint64_t shape_of(const Facts *facts, const Workspace *workspace, const ProjectList *outlined)
{
    uint64_t hash = 0;
    VEC_EACH (file, *snapshot_files(workspace->snapshot))
        hash = hash_more(hash, file->path) +
               (text_ends(file->path, ".cs") || !is_read_by_tests(file->path) ? 0 : file->stamp);
    VEC_EACH (service, facts->services)
        hash = hash_more(hash, service->project);
    VEC_EACH (project, *outlined)
        VEC_EACH (outline, *cs_outlines(workspace->program, *project))
            hash = hash * 31 + cs_outline_shape(*outline);
    return hash;
}

static bool has_any(const Map *used, const Strings *paths)
{
    VEC_EACH (path, *paths)
        if (map_get(used, *path))
            return true;
    return false;
}

static void share(Generation *generation, const Map *paths)
{
    for (size_t i = 0; i < paths->capacity; i++)
        if (paths->entries[i].key && !map_get(&generation->shared, paths->entries[i].key))
            map_put(generation->pool, &generation->shared,
                    pool_strdup(generation->pool, paths->entries[i].key), generation->pool);
}

const Map *test_cache_begin(TestCache *cache, Pool *pool, const Facts *facts, const Workspace *workspace,
                            const ProjectList *outlined)
{
    const SourceFiles *files = snapshot_files(workspace->snapshot);
    Generation *next = &cache->pending;
    *next = (Generation){pool_new(), shape_of(facts, workspace, outlined), .file_count = files->count};
    next->stamps = pool_alloc(next->pool, files->count * sizeof *next->stamps);
    if (cache->latest.shape != next->shape) {
        const Generation other = cache->other;
        cache->other = cache->latest;
        cache->latest = other;
    }
    const Generation *old = &cache->latest;
    const bool same_shape = old->shape == next->shape && old->file_count == files->count;
    Strings changed = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        next->stamps[i] = files->items[i].stamp;
        if (same_shape && old->stamps[i] != next->stamps[i])
            vec_push(pool, &changed, files->items[i].path);
    }
    Map *standing = POOL_NEW(pool, Map);
    if (!same_shape || has_any(&old->shared, &changed))
        return standing;
    share(next, &old->shared);
    for (uint32_t i = 0; i < old->results.count; i++)
        if (!old->results.items[i]->is_fleeting && !has_any(&old->results.items[i]->used, &changed))
            map_put(pool, standing, old->results.items[i]->key, old->results.items[i]);
    return standing;
}

void test_cache_end(TestCache *cache, FileTests *const *results, size_t count, const Map *shared)
{
    Generation *next = &cache->pending;
    share(next, shared);
    Map kept = {0};
    for (size_t i = 0; i < count; i++) {
        vec_push(next->pool, &next->results, results[i]);
        map_put(next->pool, &kept, results[i]->key, results[i]);
    }
    VEC_EACH (result, cache->latest.results)
        if (map_get(&kept, (*result)->key) == *result)
            *result = NULL;
    generation_done(&cache->latest);
    cache->latest = *next;
}
