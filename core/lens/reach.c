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

static void add_way(Pool *pool, Map *all, const Service *service, const TestRun *test, const Target *target)
{
    const char *host = NULL;
    if (target->kind == TARGET_GUARDED || !target->address ||
        (target->service && target->service != service) ||
        address_reach(pool, target->address, &host) != REACH_LIVE)
        return;
    void **slot = map_slot(pool, all, ways_key(pool, service, target->at, host));
    Ways *ways = *slot ? *slot : (*slot = POOL_NEW(pool, Ways));
    if (!map_get(&ways->names, test->name))
        vec_push(pool, &ways->tests, test->name);
    map_put(pool, &ways->names, test->name, test);
    const bool by_host = target->kind >= TARGET_SETTING && test->host;
    map_put(pool, &ways->routes,
            pool_format(pool, "%d %s\n%s\n%s", target->kind, target->client ? target->client : "",
                        target->address, by_host ? test->host : ""),
            target);
}

static void index_ways(Pool *pool, Map *all, const Report *report)
{
    VEC_EACH (result, report->services)
        VEC_EACH (test, result->review->providers)
            VEC_EACH (target, (*test)->targets)
                add_way(pool, all, result->service, *test, target);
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
