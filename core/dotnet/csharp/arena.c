#include "core/dotnet/csharp/arena.h"

#include <stdlib.h>
#include <string.h>
#include <tree_sitter/api.h>

/* Tree-sitter gives its allocator no context. */
static _Thread_local Arena *current;

/* In an arena, a block follows its size. */
static void *allocate(size_t size)
{
    enum { REFILL = 4096 };
    if (!current)
        return memory_alloc(size);
    const size_t words = 1 + (size + sizeof(size_t) - 1) / sizeof(size_t);
    if (words > current->room) {
        current->room = words > REFILL ? words : REFILL;
        current->next = pool_alloc(current->pool, current->room * sizeof(size_t));
    }
    size_t *block = current->next;
    current->next += words;
    current->room -= words;
    *block = size;
    return block + 1;
}

static void *allocate_zeroed(size_t count, size_t size)
{
    return memset(allocate(count * size), 0, count * size);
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

void arena_use(Arena *arena)
{
    current = arena;
}
