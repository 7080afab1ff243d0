#include "core/base/map.h"

#include <string.h>

/* The slot that holds the key, or the empty one where it belongs. */
static MapEntry *find(const Map *map, const char *key, uint64_t hash)
{
    for (size_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && strcmp(entry->key, key) == 0))
            return entry;
    }
}

static void grow(Pool *pool, Map *map)
{
    const Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = pool_alloc(pool, map->capacity * sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const void *bytes, size_t length)
{
    const unsigned char *at = bytes;
    uint64_t hash = mix(1, length);
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | *at++;
    return mix(mix(hash, word), 0);
}

uint64_t hash_more(uint64_t hash, const char *text)
{
    return hash * 31 + hash_bytes(text, strlen(text));
}

void *map_get(const Map *map, const char *key)
{
    return map->count ? find(map, key, hash_bytes(key, strlen(key)))->value : NULL;
}

void **map_slot(Pool *pool, Map *map, const char *key)
{
    if ((map->count + 1) * 3 > map->capacity * 2)
        grow(pool, map);
    const uint64_t hash = hash_bytes(key, strlen(key));
    MapEntry *entry = find(map, key, hash);
    if (!entry->key) {
        *entry = (MapEntry){key, NULL, hash};
        map->count++;
    }
    return &entry->value;
}

void map_put(Pool *pool, Map *map, const char *key, const void *value)
{
    *map_slot(pool, map, key) = (void *)value;
}
