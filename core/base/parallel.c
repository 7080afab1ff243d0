#include "core/base/parallel.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <uv.h>

enum { MOST_WORKERS = 16 };

typedef struct Batch {
    void (*job)(void *context, size_t index, size_t worker);
    void *context;
    size_t count;
    atomic_size_t next_index;
    size_t vacancies, helpers; /* threads that may still join it, and that are in it */
    struct Batch *next;
} Batch;

/* The process's helper threads. They wait between batches, since a new thread may stand for milliseconds in
 * line behind the one that made it. A batch inside a batch takes further threads. */
static struct {
    size_t workers;
    uv_mutex_t lock; /* of what follows, and of each batch's `vacancies`, `helpers` and `next` */
    uv_cond_t batch_opened, helper_left;
    Batch *batches;
    size_t idle, vacancies;
} crew;

static void work(Batch *batch, size_t worker)
{
    for (size_t index; (index = atomic_fetch_add(&batch->next_index, 1)) < batch->count;)
        batch->job(batch->context, index, worker);
}

static void help(void *unused)
{
    (void)unused;
    uv_mutex_lock(&crew.lock);
    while (true) {
        Batch *batch = crew.batches;
        while (batch && !batch->vacancies)
            batch = batch->next;
        if (!batch) {
            uv_cond_wait(&crew.batch_opened, &crew.lock);
            continue;
        }
        const size_t worker = batch->vacancies--;
        batch->helpers++;
        crew.vacancies--;
        crew.idle--;
        uv_mutex_unlock(&crew.lock);
        work(batch, worker);
        uv_mutex_lock(&crew.lock);
        crew.idle++;
        if (--batch->helpers == 0)
            uv_cond_broadcast(&crew.helper_left);
    }
}

static void open_batch(Batch *batch)
{
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, PARALLEL_STACK_SIZE};
    uv_mutex_lock(&crew.lock);
    batch->next = crew.batches;
    crew.batches = batch;
    crew.vacancies += batch->vacancies;
    for (uv_thread_t thread;
         crew.idle < crew.vacancies && uv_thread_create_ex(&thread, &options, help, NULL) == 0;)
        crew.idle++;
    for (size_t i = 0; i < batch->vacancies; i++)
        uv_cond_signal(&crew.batch_opened);
    uv_mutex_unlock(&crew.lock);
}

static void close_batch(Batch *batch)
{
    uv_mutex_lock(&crew.lock);
    Batch **link = &crew.batches;
    while (*link != batch)
        link = &(*link)->next;
    *link = batch->next;
    crew.vacancies -= batch->vacancies;
    while (batch->helpers)
        uv_cond_wait(&crew.helper_left, &crew.lock);
    uv_mutex_unlock(&crew.lock);
}

static void start_crew(void)
{
    const size_t cores = uv_available_parallelism();
    crew.workers = cores < MOST_WORKERS ? cores : MOST_WORKERS;
    if (uv_mutex_init(&crew.lock) != 0 || uv_cond_init(&crew.batch_opened) != 0 ||
        uv_cond_init(&crew.helper_left) != 0)
        memory_exhausted();
}

size_t parallel_workers(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_crew);
    return crew.workers;
}

void parallel_for(size_t count, void (*job)(void *context, size_t index, size_t worker), void *context)
{
    const size_t workers = count < parallel_workers() ? count : parallel_workers();
    Batch batch = {.job = job, .context = context, .count = count};
    if (workers <= 1) {
        work(&batch, 0);
        return;
    }
    batch.vacancies = workers - 1;
    open_batch(&batch);
    work(&batch, 0);
    close_batch(&batch);
}

typedef struct {
    size_t weight, index;
} Weighed;

typedef struct {
    void (*job)(void *context, size_t index, size_t worker);
    void *context;
    const Weighed *order;
} Reordered;

static int compare_weights(const void *left, const void *right)
{
    const Weighed *a = left, *b = right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static void run_in_order(void *context, size_t turn, size_t worker)
{
    const Reordered *reordered = context;
    reordered->job(reordered->context, reordered->order[turn].index, worker);
}

void parallel_for_heaviest_first(size_t count, void (*job)(void *context, size_t index, size_t worker),
                                 size_t (*weight)(const void *context, size_t index), void *context)
{
    Weighed *order = memory_alloc(count * sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (Weighed){weight(context, i), i};
    qsort(order, count, sizeof *order, compare_weights);
    parallel_for(count, run_in_order, &(Reordered){job, context, order});
    free(order);
}

Pool **parallel_pools(Pool *parent)
{
    Pool **pools = pool_alloc(parent, parallel_workers() * sizeof(Pool *));
    for (size_t i = 0; i < parallel_workers(); i++)
        pools[i] = pool_child(parent);
    return pools;
}
