#include "core/dotnet/changes/decided.h"

#include "core/dotnet/changes/byname.h"
#include "core/dotnet/changes/checks.h"
#include "core/dotnet/changes/envelopes.h"
#include "core/dotnet/changes/exits.h"
#include "core/dotnet/scaffold/behaviour/behaviour.h"

/* `Route.decided`. */
typedef struct {
    Route route; /* with what one side alone can tell */
    ReadByName by_name;
    const Behaviour *exits; /* with the responses of that route */
} Decided;

/* The code is read as if the service had no entities and no users. */
static const Traits no_traits;

static void own_parts(Pool *pool, Route *route)
{
    Parameters parameters = {0};
    VEC_EACH (parameter, route->parameters)
        vec_push(pool, &parameters, *parameter);
    route->parameters = parameters;
    RouteResponses responses = {0};
    VEC_EACH (response, route->responses)
        vec_push(pool, &responses, *response);
    route->responses = responses;
}

static bool refuses(const Route *route)
{
    VEC_EACH (response, route->responses)
        if (response->status >= 400 && response->origins.count)
            return true;
    return false;
}

void decided_read(Reader *keeper, Route *route)
{
    static const Behaviour unread;
    if (route->kind != ROUTE_API)
        return;
    Pool *pool = keeper->pool;
    Decided *decided = pool_copy(pool, &(Decided){.route = *route}, sizeof(Decided));
    Route *own = &decided->route;
    own_parts(pool, own);
    decided->by_name = byname_read(keeper, own);
    checks_add_constraints(pool, own);
    envelopes_open(pool, own);
    decided->exits = refuses(own) ? behaviour_read_exits(pool, keeper, &no_traits, own) : &unread;
    route->decided = decided;
}

/* How many places give that status. */
static uint32_t ways_to(const Route *route, int status)
{
    uint32_t ways = 0;
    VEC_EACH (response, route->responses)
        if (response->status == status && response->causes & CAUSE_CODE)
            ways += response->origins.count ? response->origins.count : 1;
    return ways;
}

static bool loses_answers(const Route *old, const Route *new)
{
    VEC_EACH (response, old->responses)
        if (ways_to(new, response->status) < ways_to(old, response->status))
            return true;
    return false;
}

static void take_decided(Pool *pool, Route *route)
{
    const Decided *decided = route->decided;
    route->parameters = decided->route.parameters;
    route->headers = decided->route.headers;
    own_parts(pool, route);
    route->responses = decided->route.responses;
    exits_add(pool, route, decided->exits);
}

/* What has become of an answer that is gone takes all the code to tell: it may now be an exception that
 * nothing answers. That is rare and dear, so it is not read ahead. */
static void read_in_depth(Pool *pool, Reader *keeper, Route *route)
{
    route->responses = ((const Decided *)route->decided)->route.responses;
    exits_add(pool, route, behaviour_read(pool, keeper, &no_traits, route));
}

void decided_add(Pool *pool, Reader keepers[2], Route *old, Route *new)
{
    const Decided *was = old->decided, *is = new->decided;
    take_decided(pool, old);
    take_decided(pool, new);
    byname_keep_inputs(pool, old, new, &is->by_name);
    if (loses_answers(old, new) && (refuses(&was->route) || refuses(&is->route))) {
        read_in_depth(pool, &keepers[0], old);
        read_in_depth(pool, &keepers[1], new);
    }
    checks_add(pool, old, was->exits, new, is->exits);
}
