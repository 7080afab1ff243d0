/* Work spread over every core. */
#pragma once

#include <stddef.h>

/* How many workers parallel_for() uses at most. */
size_t parallel_workers(void);

/* Calls job(context, index, worker) for each index below `count`, and returns when all are done. Calls with
 * the same `worker`, a number below parallel_workers(), never overlap. Workers have stacks for deep
 * recursion. */
void parallel_for(size_t count, void (*job)(void *context, size_t index, size_t worker), void *context);
