/* Memory for things that die together. A pool belongs to one thread at a time. */
#pragma once

#include "core/base/memory.h"

#include <stdarg.h>

typedef struct Pool Pool;

Pool *pool_new(void);

/* Frees everything in the pool and runs what was deferred, last first. NULL is harmless. */
void pool_free(Pool *pool);

/* Zeroed memory, aligned for pointers and 64-bit numbers. */
void *pool_alloc(Pool *pool, size_t size) __attribute__((returns_nonnull));
#define POOL_NEW(pool, Type) ((Type *)pool_alloc((pool), sizeof(Type)))

void *pool_copy(Pool *pool, const void *data, size_t size) __attribute__((returns_nonnull));

/* NULL gives NULL. */
char *pool_strdup(Pool *pool, const char *text);
char *pool_strndup(Pool *pool, const char *text, size_t length) __attribute__((returns_nonnull));
char *pool_format(Pool *pool, const char *format, ...) PRINTF_LIKE(2) __attribute__((returns_nonnull));
char *pool_vformat(Pool *pool, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* Calls release(object) when the pool is freed. */
void pool_defer(Pool *pool, void (*release)(void *), void *object);

/* A new pool that is freed with `parent`; another thread may fill it meanwhile. */
Pool *pool_child(Pool *parent);

/* Keeps `shared` alive, past its own pool_free(), until `holder` is freed too. Any thread may free either. */
void pool_share(Pool *holder, Pool *shared);

/* A copy of all that a pool holds, released with free(). Restoring it puts every byte back where it was, and
 * frees what was allocated since; nothing may have been deferred meanwhile. */
typedef struct PoolImage PoolImage;
PoolImage *pool_save(const Pool *pool);
void pool_restore(Pool *pool, const PoolImage *image);
