/* What each file's tests do, kept between scans until what they read has changed. */
#pragma once

#include "core/dotnet/flow/hosting/downstreams.h"
#include "core/dotnet/flow/tests.h"

typedef VEC(TestRun) TestRuns;

/* The tests of one file, with the services that their pointers mean. */
typedef struct {
    Pool *pool;
    const char *key;
    TestRuns runs;
    VEC(TestHosts) hosts;    /* for each run */
    Map texts;               /* of the runs, each kept once */
    const Service *services; /* the array of the scan that made it: only to count from */
    Usage used;              /* what its results depend on */
} FileTests;

typedef VEC(Launch *) Launches;

/* What still holds of earlier scans. It stays the cache's. */
typedef struct {
    Map results;  /* by key */
    Map launches; /* by signature */
} Standing;

Standing test_cache_begin(const TestCache *cache, Pool *pool, const World *world);

/* Keeps the scan's results and launches, reused or new, in place of the earlier ones. */
void test_cache_end(TestCache *cache, const World *world, FileTests *const *results, size_t count,
                    const Launches *launches);

/* Adds a copy of the run. */
void file_tests_add(FileTests *tests, const TestRun *run, const TestHosts *hosts);

/* Whether that run has the hosts and targets of the one before it. */
static inline bool file_tests_repeats(const FileTests *tests, uint32_t run)
{
    return run > 0 && tests->hosts.items[run].items == tests->hosts.items[run - 1].items;
}

/* Adds the runs to the facts, with their services in place of those that made them. `pool` shares the texts.
 * The runs still lack the targets that come from their hosts. */
void file_tests_hand_in(const FileTests *tests, Facts *facts, Pool *pool);

/* Gives those to the runs, which start at `first` among the facts'. `launches` is by signature. */
void file_tests_add_targets(const FileTests *tests, Facts *facts, uint32_t first, Pool *pool,
                            const Map *launches);
