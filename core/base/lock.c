#include "core/base/lock.h"

static void destroy(void *lock)
{
    uv_mutex_destroy(lock);
}

void lock_init(uv_mutex_t *lock)
{
    if (uv_mutex_init(lock) != 0)
        memory_exhausted();
}

void lock_init_in(Pool *pool, uv_mutex_t *lock)
{
    lock_init(lock);
    pool_defer(pool, destroy, lock);
}
