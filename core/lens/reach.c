/* K5 reports a live host once for its line, however many tests, clients and test hosts lead there. A change
 * that adds to those makes an old defect its own. */
#include "core/base/text.h"
#include "core/lens/hosts.h"
#include "core/lens/review.h"

/* What leads to one live host from one line. */
typedef struct {
    Strings tests;
    Map names;  /* of those */
    Map routes; /* each distinct client, address and test host */
} Ways;

static const char *ways_key(Pool *pool, const Service *service, Location at, const char *host)
{
    return pool_format(pool, "%s\n%s %d %s", service->project, host, at.line, at.path ? at.path : "");
}

typedef VEC(Ways *) WaysList;

/* Adds the test's clients and addresses, and gives the ways that they are part of. */
static WaysList add_routes(Pool *pool, Map *all, const Service *service, const TestRun *test)
{
    WaysList list = {0};
    VEC_EACH (target, test->targets) {
        const char *host = NULL;
        if (target->kind == TARGET_GUARDED || !target->address ||
            (target->service && target->service != service) ||
            address_reach(pool, target->address, &host) != REACH_LIVE)
            continue;
        void **slot = map_slot(pool, all, ways_key(pool, service, target->at, host));
        Ways *ways = *slot ? *slot : (*slot = POOL_NEW(pool, Ways));
        const bool by_host = target->kind >= TARGET_SETTING && test->host;
        map_put(pool, &ways->routes,
                pool_format(pool, "%d %s\n%s\n%s", target->kind, target->client ? target->client : "",
                            target->address, by_host ? test->host : ""),
                target);
        vec_push(pool, &list, ways);
    }
    return list;
}

static void add_test(Pool *pool, const WaysList *list, const TestRun *test)
{
    VEC_EACH (ways, *list) {
        void **slot = map_slot(pool, &(*ways)->names, test->name);
        if (!*slot)
            vec_push(pool, &(*ways)->tests, test->name);
        *slot = *ways;
    }
}

/* A test often shares the targets and the host of the one before it. */
static void index_ways(Pool *pool, Map *all, const Report *report)
{
    VEC_EACH (result, report->services) {
        WaysList list = {0};
        const TestRun *before = NULL;
        VEC_EACH (test, result->review->providers) {
            if (!before || before->targets.items != (*test)->targets.items ||
                !text_is(before->host, (*test)->host))
                list = add_routes(pool, all, result->service, *test);
            add_test(pool, &list, *test);
            before = *test;
        }
    }
}

bool leak_has_grown(LeakReach *reach, const Defect *old, const Defect *new)
{
    Pool *pool = reach->pool;
    if (!reach->old_tests.count) {
        index_ways(pool, &reach->old_ways, reach->old);
        index_ways(pool, &reach->new_ways, reach->new);
        VEC_EACH (name, reach->old->provider_tests)
            map_put(pool, &reach->old_tests, *name, *name);
    }
    const Ways *before = map_get(&reach->old_ways, ways_key(pool, old->service, old->at, old->subject));
    const Ways *now = map_get(&reach->new_ways, ways_key(pool, new->service, new->at, new->subject));
    if (!before || !now)
        return false;
    VEC_EACH (name, now->tests)
        if (map_get(&reach->old_tests, *name) && !map_get(&before->names, *name))
            return true;
    return now->routes.count > before->routes.count;
}
