#include "core/base/pool.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_BLOCK = 1024, LARGEST_BLOCK = 32 * 1024 };

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__)
#define ALLOCATE_SINGLY 1
#else
#define ALLOCATE_SINGLY 0
#endif

typedef struct Block {
    struct Block *next;
    size_t size;
    char bytes[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *object;
} Deferred;

struct Pool {
    Block *blocks;
    Deferred *deferred;
    char *cursor;
    size_t room;
    size_t block_size;
    atomic_uint sharers;
};

static char *add_block(Pool *pool, size_t size)
{
    Block *block = memory_alloc(sizeof(Block) + size);
    block->next = pool->blocks;
    block->size = size;
    pool->blocks = block;
    return block->bytes;
}

static void free_blocks(Pool *pool, const Block *kept)
{
    while (pool->blocks != kept) {
        Block *next = pool->blocks->next;
        free(pool->blocks);
        pool->blocks = next;
    }
}

static void free_child(void *child)
{
    pool_free(child);
}

Pool *pool_new(void)
{
    Pool *pool = memory_alloc(sizeof(Pool));
    pool->block_size = FIRST_BLOCK;
    return pool;
}

void pool_free(Pool *pool)
{
    if (!pool || atomic_fetch_sub(&pool->sharers, 1) > 0)
        return;
    for (const Deferred *deferred = pool->deferred; deferred; deferred = deferred->next)
        deferred->release(deferred->object);
    free_blocks(pool, NULL);
    free(pool);
}

void *pool_alloc(Pool *pool, size_t size)
{
    if (ALLOCATE_SINGLY)
        return add_block(pool, size);
    size = size ? (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1) : ALIGNMENT;
    if (size > pool->room) {
        if (size > pool->block_size / 2)
            return add_block(pool, size);
        pool->cursor = add_block(pool, pool->block_size);
        pool->room = pool->block_size;
        if (pool->block_size < LARGEST_BLOCK)
            pool->block_size *= 2;
    }
    void *result = pool->cursor;
    pool->cursor += size;
    pool->room -= size;
    return result;
}

void *pool_copy(Pool *pool, const void *data, size_t size)
{
    void *copy = pool_alloc(pool, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *pool_strdup(Pool *pool, const char *text)
{
    return text ? pool_strndup(pool, text, strlen(text)) : NULL;
}

char *pool_strndup(Pool *pool, const char *text, size_t length)
{
    char *copy = pool_alloc(pool, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *pool_vformat(Pool *pool, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char usual[256]; /* so that most texts are formatted once */
    const int written = vsnprintf(usual, sizeof usual, format, arguments);
    const size_t length = written > 0 ? (size_t)written : 0;
    char *text = pool_alloc(pool, length + 1);
    if (length < sizeof usual)
        memcpy(text, usual, length);
    else
        (void)vsnprintf(text, length + 1, format, again);
    va_end(again);
    return text;
}

char *pool_format(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_vformat(pool, format, arguments);
    va_end(arguments);
    return text;
}

void pool_defer(Pool *pool, void (*release)(void *), void *object)
{
    const Deferred deferred = {pool->deferred, release, object};
    pool->deferred = pool_copy(pool, &deferred, sizeof deferred);
}

Pool *pool_child(Pool *parent)
{
    Pool *child = pool_new();
    pool_defer(parent, free_child, child);
    return child;
}

void pool_share(Pool *holder, Pool *shared)
{
    atomic_fetch_add(&shared->sharers, 1);
    pool_defer(holder, free_child, shared);
}

struct PoolImage {
    Pool pool;
    char bytes[];
};

PoolImage *pool_save(const Pool *pool)
{
    size_t size = 0;
    for (const Block *block = pool->blocks; block; block = block->next)
        size += block->size;
    PoolImage *image = memory_resize(NULL, sizeof(PoolImage) + size);
    image->pool = *pool;
    char *at = image->bytes;
    for (const Block *block = pool->blocks; block; at += block->size, block = block->next)
        memcpy(at, block->bytes, block->size);
    return image;
}

void pool_restore(Pool *pool, const PoolImage *image)
{
    free_blocks(pool, image->pool.blocks);
    *pool = image->pool;
    const char *at = image->bytes;
    for (Block *block = pool->blocks; block; at += block->size, block = block->next)
        memcpy(block->bytes, at, block->size);
}
