#include "core/base/vec.h"

#include <stdlib.h>
#include <string.h>

void *vec_grow(Pool *pool, const void *items, uint32_t count, uint32_t *capacity, size_t item_size)
{
    if (count > UINT32_MAX / 2)
        memory_exhausted();
    *capacity = count ? count * 2 : 2;
    void *grown = pool_alloc(pool, *capacity * item_size);
    return items ? memcpy(grown, items, count * item_size) : grown;
}

void vec_sort_items(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
