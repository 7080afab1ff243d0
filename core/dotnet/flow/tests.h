/* Finds the tests and follows each one, to learn what it sends, asserts and aims at. */
#pragma once

#include "core/dotnet/workspace.h"

/* Keeps, between scans, what each file's tests were found to do. */
typedef struct TestCache TestCache;
TestCache *test_cache_new(void);
void test_cache_free(TestCache *cache);

/* Fills `facts->tests`, and each service's `unread`, once `facts->services` is complete. Any thread calls
 * meanwhile() when the tests lack only their targets, while K5 runs the start-ups for those. */
void tests_follow(Facts *facts, Pool *pool, const Workspace *workspace,
                  void (*meanwhile)(const Facts *facts, const Workspace *workspace));
