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
    VEC(Launch *) launches; /* those that the results used */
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
        hash = hash_more(hash, file->path) + (is_read_by_tests(file->path) ? file->stamp : 0);
    VEC_EACH (service, facts->services)
        hash = hash_more(hash, service->project);
    VEC_EACH (project, *outlined)
        VEC_EACH (outline, *cs_outlines(workspace->program, *project))
            hash = hash * 31 + cs_outline_shape(*outline);
    return hash;
}

/* A file with another stamp, as one project compiles it. */
typedef struct {
    const Project *project;
    const CsOutline *outline;
} Change;

typedef struct {
    CsProgram *program;
    VEC(Change) files;
} Changes;

/* With the same shape, only C# can have changed. */
static Changes changes_since(const Generation *old, Pool *pool, const Workspace *workspace,
                             const ProjectList *outlined)
{
    const SourceFiles *now = snapshot_files(workspace->snapshot);
    Changes changes = {.program = workspace->program};
    VEC_EACH (project, *outlined)
        for (uint32_t i = 0; i < (*project)->sources.count; i++) {
            const ptrdiff_t at = (*project)->sources.items[i] - workspace->projects->files->items;
            if (old->stamps[at] != now->items[at].stamp)
                vec_push(pool, &changes.files,
                         (Change){*project, cs_outlines(workspace->program, *project)->items[i]});
        }
    return changes;
}

static bool is_outdated(const Usage *used, const Changes *changes)
{
    VEC_EACH (change, changes->files) {
        const char *path = cs_outline_path(change->outline);
        if (map_get(&used->paths, path) || cs_outline_mentions_any(change->outline, &used->sought))
            return true;
        const uint64_t *heads = map_get(&used->heads, path);
        const CsFile *file = heads ? cs_parse(changes->program, change->project, change->outline) : NULL;
        if (heads && (!file || file->heads_hash != *heads))
            return true;
    }
    return used->is_open;
}

Standing test_cache_begin(TestCache *cache, Pool *pool, const Facts *facts, const Workspace *workspace,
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
    for (uint32_t i = 0; i < files->count; i++)
        next->stamps[i] = files->items[i].stamp;
    Standing standing = {.launches = launches_new(pool)};
    if (!same_shape)
        return standing;
    const Changes changes = changes_since(old, pool, workspace, outlined);
    VEC_EACH (launch, old->launches) {
        if (is_outdated(&(*launch)->usage, &changes))
            vec_push(pool, &standing.to_run, launches_repeat(standing.launches, *launch));
        else
            launches_adopt(standing.launches, *launch);
    }
    VEC_EACH (result, old->results)
        if (!is_outdated(&(*result)->used, &changes))
            map_put(pool, &standing.results, (*result)->key, *result);
    return standing;
}

static void keep_launches(Generation *generation, Launches *launches)
{
    Map kept = {0};
    VEC_EACH (result, generation->results)
        VEC_EACH (used, (*result)->used.launches) {
            if (map_get(&kept, used->signature))
                continue;
            Launch *launch = launches_find(launches, used->signature);
            map_put(generation->pool, &kept, used->signature, launch);
            pool_share(generation->pool, launch->pool);
            vec_push(generation->pool, &generation->launches, launch);
        }
}

void test_cache_end(TestCache *cache, FileTests *const *results, size_t count, Launches *launches)
{
    Generation *next = &cache->pending;
    Map kept = {0};
    for (size_t i = 0; i < count; i++) {
        vec_push(next->pool, &next->results, results[i]);
        map_put(next->pool, &kept, results[i]->key, results[i]);
    }
    keep_launches(next, launches);
    VEC_EACH (result, cache->latest.results)
        if (map_get(&kept, (*result)->key) == *result)
            *result = NULL;
    generation_done(&cache->latest);
    cache->latest = *next;
}
