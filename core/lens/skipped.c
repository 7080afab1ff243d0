#include "core/lens/skipped.h"

#include "core/lens/promise.h"

bool promise_is_row(const Promise *promise, const CoverageRow *row)
{
    if (promise->declared)
        return promise->declared == row->promise.declared;
    return promise->route && promise->route == row->promise.route && promise->status == row->promise.status;
}

const TestRun *skipped_test_of(const Facts *facts, const Service *service, const CoverageRow *row)
{
    Pool *pool = pool_new();
    Surface *surface = NULL;
    const TestRun *found = NULL;
    VEC_EACH (test, facts->tests) {
        /* The requests before the last one arrange it. */
        const Exchange *last = test->exchanges.count ? &vec_last(&test->exchanges) : NULL;
        if (found || !test->not_running || !last || last->service != service)
            continue;
        surface = surface ? surface : surface_new(pool, service);
        const Promise promise = promise_of_exchange(surface, last);
        found = promise_is_row(&promise, row) ? test : NULL;
    }
    pool_free(pool);
    return found;
}
