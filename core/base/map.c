#include "core/base/map.h"

#include <stdbool.h>
#include <string.h>

/* The slot that holds the key, or the empty one where it belongs. */
static MapEntry *find(const Map *map, const char *key, uint64_t hash, bool is_text)
{
    for (size_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && (entry->key == key || (is_text && strcmp(entry->key, key) == 0))))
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
            *find(map, old.entries[i].key, old.entries[i].hash, false) = old.entries[i];
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static uint64_t four_bytes(const unsigned char *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* Fewer than eight bytes as a big-endian number. The loads may overlap: a loop is slow on short names. */
static uint64_t short_word(const unsigned char *at, size_t length)
{
    if (length >= 4)
        return four_bytes(at) << 8 * (length - 4) | four_bytes(at + length - 4);
    if (length == 0)
        return 0;
    const size_t last = length - 1;
    return (uint64_t)at[0] << 8 * last | (uint64_t)at[last / 2] << 8 * (last - last / 2) | at[last];
}

uint64_t hash_bytes(const void *bytes, size_t length)
{
    const unsigned char *at = bytes;
    uint64_t hash = mix(1, length);
    for (uint64_t word = 0; length >= sizeof word; length -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = mix(hash, word);
    }
    return mix(mix(hash, short_word(at, length)), 0);
}

uint64_t hash_more(uint64_t hash, const char *text)
{
    return hash * 31 + hash_bytes(text, strlen(text));
}

void *map_get(const Map *map, const char *key)
{
    return map->count ? find(map, key, hash_bytes(key, strlen(key)), true)->value : NULL;
}

static void **slot_of(Pool *pool, Map *map, const char *key, uint64_t hash, bool is_text)
{
    if ((map->count + 1) * 3 > map->capacity * 2)
        grow(pool, map);
    MapEntry *entry = find(map, key, hash, is_text);
    if (!entry->key) {
        *entry = (MapEntry){key, NULL, hash};
        map->count++;
    }
    return &entry->value;
}

void **map_slot(Pool *pool, Map *map, const char *key)
{
    return slot_of(pool, map, key, hash_bytes(key, strlen(key)), true);
}

void map_put(Pool *pool, Map *map, const char *key, const void *value)
{
    *map_slot(pool, map, key) = (void *)value;
}

/* For one address, no two contexts share a hash, so an entry need not hold its context. */
static uint64_t hash_pair(const void *address, const void *context)
{
    return mix(mix(0, (uintptr_t)address), (uintptr_t)context);
}

void *map_get_pair(const Map *map, const void *address, const void *context)
{
    return map->count ? find(map, address, hash_pair(address, context), false)->value : NULL;
}

void **map_slot_pair(Pool *pool, Map *map, const void *address, const void *context)
{
    return slot_of(pool, map, address, hash_pair(address, context), false);
}

void *map_get_at(const Map *map, const void *address)
{
    return map_get_pair(map, address, NULL);
}

void **map_slot_at(Pool *pool, Map *map, const void *address)
{
    return map_slot_pair(pool, map, address, NULL);
}

void map_put_at(Pool *pool, Map *map, const void *address, const void *value)
{
    *map_slot_at(pool, map, address) = (void *)value;
}
