#include "core/dotnet/csharp/arena.h"

#include <stdlib.h>
#include <string.h>
#include <tree_sitter/api.h>

/* Tree-sitter gives its allocator no context. */
static _Thread_local Pool *current;

/* In a pool, a block follows its size. */
static void *allocate(size_t size)
{
    if (!current)
        return memory_alloc(size);
    size_t *block = pool_alloc(current, sizeof(size_t) + size);
    *block = size;
    return block + 1;
}

static void *allocate_zeroed(size_t count, size_t size)
{
    return allocate(count * size);
}

static void *resize(void *block, size_t size)
{
    if (!current)
        return memory_resize(block, size);
    const size_t old_size = block ? ((const size_t *)block)[-1] : 0;
    if (block && size <= old_size)
        return block;
    void *grown = allocate(size);
    return block ? memcpy(grown, block, old_size) : grown;
}

static void release(void *block)
{
    if (!current)
        free(block);
}

void arena_install(void)
{
    ts_set_allocator(allocate, allocate_zeroed, resize, release);
}

void arena_use(Pool *pool)
{
    current = pool;
}
