/* Work spread over every core. */
#pragma once

#include "core/base/pool.h"

/* Enough for the deep recursion of any job. */
enum { PARALLEL_STACK_SIZE = 8 * 1024 * 1024 };

/* How many workers parallel_for() uses at most. */
size_t parallel_workers(void);

/* Calls job(context, index, worker) for each index below `count`, and returns when all are done. Calls with
 * the same `worker`, a number below parallel_workers(), never overlap. */
void parallel_for(size_t count, void (*job)(void *context, size_t index, size_t worker), void *context);

/* The same, but the calls start in order of falling weight(context, index), so that no long one is left to
 * end alone. */
void parallel_for_heaviest_first(size_t count, void (*job)(void *context, size_t index, size_t worker),
                                 size_t (*weight)(const void *context, size_t index), void *context);

/* A pool for each worker, all freed with `parent`. */
Pool **parallel_pools(Pool *parent);
