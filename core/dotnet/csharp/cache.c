#include "core/dotnet/csharp/cache.h"

#include "core/base/lock.h"
#include "core/base/map.h"
#include "core/base/text.h"

#include <stdlib.h>

/* One refresh may scan the work tree, the index and a base in turn. */
enum { SCANS_KEPT = 4, FIRST_BUCKETS = 256 };

typedef struct Kept {
    struct Kept *next;
    CsOutline *outline;
    uint64_t hash, symbols;
    size_t last_scan;
} Kept;

struct CsCache {
    uv_mutex_t lock;
    size_t holders, scan;
    Phrasebook *book;
    Kept **buckets;
    size_t count, bucket_count;
};

static uint64_t hash_file(const char *path, uint64_t stamp)
{
    return hash_bytes(path, strlen(path)) ^ hash_bytes(&stamp, sizeof stamp);
}

static void link_kept(CsCache *cache, Kept *kept)
{
    Kept **bucket = &cache->buckets[kept->hash & (cache->bucket_count - 1)];
    kept->next = *bucket;
    *bucket = kept;
    cache->count++;
}

/* Moves what was used since that scan into new buckets, and drops the rest. */
static void rebuild(CsCache *cache, size_t bucket_count, size_t oldest_scan)
{
    Kept **old = cache->buckets;
    const size_t old_count = cache->bucket_count;
    cache->buckets = memory_alloc(bucket_count * sizeof(Kept *));
    cache->bucket_count = bucket_count;
    cache->count = 0;
    for (size_t i = 0; i < old_count; i++) {
        for (Kept *kept = old[i], *next = NULL; kept; kept = next) {
            next = kept->next;
            if (kept->last_scan >= oldest_scan) {
                link_kept(cache, kept);
            } else {
                outline_release(kept->outline);
                free(kept);
            }
        }
    }
    free(old);
}

CsCache *cs_cache_new(void)
{
    CsCache *cache = memory_alloc(sizeof(CsCache));
    lock_init(&cache->lock);
    cache->holders = 1;
    cache->book = phrasebook_new();
    cache->scan = SCANS_KEPT;
    rebuild(cache, FIRST_BUCKETS, 0);
    return cache;
}

void cs_cache_free(CsCache *cache)
{
    if (!cache)
        return;
    uv_mutex_lock(&cache->lock);
    const bool last = --cache->holders == 0;
    uv_mutex_unlock(&cache->lock);
    if (!last)
        return;
    rebuild(cache, 1, SIZE_MAX);
    uv_mutex_destroy(&cache->lock);
    phrasebook_free(cache->book);
    free(cache->buckets);
    free(cache);
}

void cache_begin_scan(CsCache *cache)
{
    uv_mutex_lock(&cache->lock);
    cache->holders++;
    cache->scan++;
    rebuild(cache, cache->bucket_count, cache->scan - SCANS_KEPT);
    uv_mutex_unlock(&cache->lock);
}

CsOutline *cache_find(CsCache *cache, const SourceFile *file, uint64_t symbols)
{
    const uint64_t hash = hash_file(file->path, file->stamp);
    CsOutline *found = NULL;
    uv_mutex_lock(&cache->lock);
    for (Kept *kept = cache->buckets[hash & (cache->bucket_count - 1)]; kept && !found; kept = kept->next) {
        CsOutline *outline = kept->outline;
        if (kept->hash == hash && outline->stamp == file->stamp && text_is(outline->path, file->path) &&
            (!outline->conditional || kept->symbols == symbols)) {
            kept->last_scan = cache->scan;
            found = outline_retain(outline);
        }
    }
    uv_mutex_unlock(&cache->lock);
    return found;
}

void cache_keep(CsCache *cache, CsOutline *outline, uint64_t symbols)
{
    if (outline->problem) /* it may be readable next time, with the same stamp */
        return;
    Kept *kept = memory_alloc(sizeof(Kept));
    *kept = (Kept){NULL, outline_retain(outline), hash_file(outline->path, outline->stamp), symbols, 0};
    uv_mutex_lock(&cache->lock);
    kept->last_scan = cache->scan;
    if (cache->count == cache->bucket_count)
        rebuild(cache, cache->bucket_count * 2, 0);
    link_kept(cache, kept);
    uv_mutex_unlock(&cache->lock);
}

Phrasebook *cache_phrasebook(const CsCache *cache)
{
    return cache->book;
}
