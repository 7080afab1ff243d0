/* What each file's tests do, kept between scans. A result stands while the repository keeps its shape (files,
 * projects, settings, and the names that each C# file declares) and no code that it ran, or declaration that
 * it read, has changed. */
#pragma once

#include "core/dotnet/flow/hosting/launches.h"
#include "core/dotnet/flow/tests.h"

typedef VEC(TestRun) TestRuns;

/* The tests of one file, with the services that their pointers mean. */
typedef struct {
    Pool *pool;
    const char *key;
    TestRuns runs;
    const Service *services; /* the array of the scan that made it: only to count from */
    Usage used;              /* what its results depend on */
} FileTests;

/* What still holds of earlier scans. It stays the cache's. */
typedef struct {
    Map results;          /* by key; each stands if the launches that it used come out as before */
    Launches *launches;   /* for the scan to add to */
    VEC(Launch *) to_run; /* those of them whose code has changed */
} Standing;

Standing test_cache_begin(TestCache *cache, Pool *pool, const Facts *facts, const Workspace *workspace,
                          const ProjectList *outlined);

/* Takes over the scan's results, reused or new, in place of those of the same shape. */
void test_cache_end(TestCache *cache, FileTests *const *results, size_t count, Launches *launches);

TestRun test_run_copy(Pool *pool, const TestRun *run);

/* The same run, with the services of the array `to` where it had those of `from`. It borrows the run's texts.
 */
TestRun test_run_moved(Pool *pool, const TestRun *run, const Service *from, const Service *to);
