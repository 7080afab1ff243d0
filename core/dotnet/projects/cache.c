/* Parsed project files, kept between scans by path and stamp. */
#include "core/dotnet/projects/evaluation.h"

#include <inttypes.h>
#include <stdlib.h>

/* A review loads the base and the change in turn, so an entry must outlive a few loads that do not use it. */
enum { LOADS_KEPT = 4 };

typedef struct {
    Pool *pool;
    const XmlElement *root;
    unsigned last_load;
} Parsed;

struct ProjectCache {
    Pool *pool; /* for the table alone, which each sweep builds anew */
    Map parsed;
    unsigned load;
};

ProjectCache *project_cache_new(void)
{
    ProjectCache *cache = memory_alloc(sizeof(ProjectCache));
    cache->pool = pool_new();
    return cache;
}

void project_cache_free(ProjectCache *cache)
{
    if (!cache)
        return;
    cache->load += LOADS_KEPT;
    project_cache_sweep(cache);
    pool_free(cache->pool);
    free(cache);
}

const XmlElement *project_cache_get(ProjectCache *cache, const Snapshot *snapshot, const SourceFile *file,
                                    Error *error)
{
    const char *key = pool_format(cache->pool, "%" PRIx64 " %s", file->stamp, file->path);
    Parsed *parsed = map_get(&cache->parsed, key);
    if (!parsed) {
        Pool *pool = pool_new();
        Text text;
        const XmlElement *root = snapshot_read(&text, pool, snapshot, file, error)
                                     ? xml_parse(pool, &text, file->path, error)
                                     : NULL;
        if (!root) {
            pool_free(pool);
            return NULL;
        }
        parsed = pool_copy(pool, &(Parsed){.pool = pool, .root = root}, sizeof(Parsed));
        map_put(cache->pool, &cache->parsed, pool_strdup(pool, key), parsed);
    }
    parsed->last_load = cache->load;
    return parsed->root;
}

void project_cache_sweep(ProjectCache *cache)
{
    const ProjectCache old = *cache;
    *cache = (ProjectCache){.pool = pool_new(), .load = old.load + 1};
    for (size_t i = 0; i < old.parsed.capacity; i++) {
        const MapEntry *entry = &old.parsed.entries[i];
        const Parsed *parsed = entry->value;
        if (parsed && old.load - parsed->last_load < LOADS_KEPT)
            map_put(cache->pool, &cache->parsed, entry->key, parsed);
        else if (parsed)
            pool_free(parsed->pool);
    }
    pool_free(old.pool);
}
