/* A hash table to pointers that grows in a pool. It starts zeroed and borrows its keys, which are either all
 * strings or all addresses. */
#pragma once

#include "core/base/pool.h"

#include <stdint.h>

typedef struct {
    const char *key; /* NULL in an empty slot */
    void *value;
    uint64_t hash;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* The journal of an interrupted write holds these on disk, so the values must never change. */
uint64_t hash_bytes(const void *bytes, size_t length);

/* The hash of what `hash` stands for, followed by `text`. */
uint64_t hash_more(uint64_t hash, const char *text);

/* The key's value, or NULL. */
void *map_get(const Map *map, const char *key);

/* Where the key's value is kept, adding the key with NULL if it is new. Valid until the next addition. */
void **map_slot(Pool *pool, Map *map, const char *key);
void map_put(Pool *pool, Map *map, const char *key, const void *value);

/* The same three for a table whose keys are addresses, never NULL. */
void *map_get_at(const Map *map, const void *address);
void **map_slot_at(Pool *pool, Map *map, const void *address);
void map_put_at(Pool *pool, Map *map, const void *address, const void *value);

/* The same where the key is an address and a context, which may be NULL. */
void *map_get_pair(const Map *map, const void *address, const void *context);
void **map_slot_pair(Pool *pool, Map *map, const void *address, const void *context);
