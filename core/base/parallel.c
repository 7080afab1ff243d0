#include "core/base/parallel.h"

#include <stdatomic.h>
#include <uv.h>

enum { MOST_WORKERS = 16, STACK_SIZE = 8 * 1024 * 1024 };

typedef struct {
    void (*job)(void *context, size_t index, size_t worker);
    void *context;
    size_t count;
    atomic_size_t next_index, next_worker;
} Batch;

static void work(void *argument)
{
    Batch *batch = argument;
    const size_t worker = atomic_fetch_add(&batch->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&batch->next_index, 1)) < batch->count;)
        batch->job(batch->context, index, worker);
}

size_t parallel_workers(void)
{
    const size_t cores = uv_available_parallelism();
    return cores < MOST_WORKERS ? cores : MOST_WORKERS;
}

void parallel_for(size_t count, void (*job)(void *context, size_t index, size_t worker), void *context)
{
    Batch batch = {.job = job, .context = context, .count = count};
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_SIZE};
    const size_t workers = parallel_workers();
    uv_thread_t threads[MOST_WORKERS];
    size_t started = 0;
    while (started + 1 < workers && started + 1 < count &&
           uv_thread_create_ex(&threads[started], &options, work, &batch) == 0)
        started++;
    work(&batch);
    while (started > 0)
        uv_thread_join(&threads[--started]);
}
