/* Mutexes, which cannot fail to start unless memory has run out. */
#pragma once

#include "core/base/pool.h"

#include <uv.h>

/* The caller destroys it. */
void lock_init(uv_mutex_t *lock);

/* It is destroyed with the pool. */
void lock_init_in(Pool *pool, uv_mutex_t *lock);
