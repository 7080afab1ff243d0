/* What each file's tests do, kept between scans until what they read has changed. */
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

Standing test_cache_begin(const TestCache *cache, Pool *pool, const World *world);

/* Keeps the scan's results, reused or new, in place of the earlier ones. */
void test_cache_end(TestCache *cache, const World *world, FileTests *const *results, size_t count);

/* Adds a copy of the run. */
void file_tests_add(FileTests *tests, const TestRun *run);

/* Adds the runs to the facts, with their services in place of those that made them. `pool` shares the texts.
 */
void file_tests_hand_in(const FileTests *tests, Facts *facts, Pool *pool);
