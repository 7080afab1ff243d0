/* A typed array that grows in a pool. It starts zeroed; growing moves its items. */
#pragma once

#include "core/base/pool.h"

#include <stdint.h>

#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

typedef VEC(const char *) Strings;

/* Appends an item. The item's expression must not itself grow this array. */
#define vec_push(pool, vec, ...)                                                                             \
    ((vec)->items = vec_reserve((pool), (vec)->items, (vec)->count, &(vec)->capacity, sizeof *(vec)->items), \
     (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define vec_last(vec) ((vec)->items[(vec)->count - 1])

/* Loops with `item` pointing at each element that `vec` has when the loop starts. */
#define VEC_EACH(item, vec)                                                                                  \
    for (__typeof__(*(vec).items) *item = (vec).items, *item##_end = item ? item + (vec).count : NULL;       \
         item != item##_end; item++)

#define vec_sort(vec, compare) vec_sort_items((vec)->items, (vec)->count, sizeof *(vec)->items, (compare))

void *vec_grow(Pool *pool, const void *items, uint32_t count, uint32_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));
void vec_sort_items(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

static inline void *vec_reserve(Pool *pool, void *items, uint32_t count, uint32_t *capacity, size_t item_size)
{
    return items && count < *capacity ? items : vec_grow(pool, items, count, capacity, item_size);
}
