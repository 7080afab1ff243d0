#include "core/dotnet/scaffold/traits.h"

#include "core/base/parallel.h"
#include "core/dotnet/scaffold/behaviour/behaviour.h"
#include "core/dotnet/scaffold/surroundings.h"

typedef struct {
    Suite suite;                  /* first, so that a Suite or its Traits lead here */
    Reader *keepers;              /* one for each worker */
    const Behaviour **behaviours; /* by the route's index, as are the next */
    Access *accesses;
    Givens givens;
} Study;

Access suite_access(const Suite *suite, const Route *route)
{
    return route ? ((const Study *)suite)->accesses[route - suite->service->routes.items] : (Access){0};
}

Givens *suite_givens(Suite *suite)
{
    return &((Study *)suite)->givens;
}

static const Behaviour *behaviour_of(Traits *traits, const Route *route)
{
    const Study *study = (const Study *)traits;
    return study->behaviours[route - study->suite.service->routes.items];
}

static Admission admission_of(Traits *traits, const Route *route)
{
    const Access access = suite_access((const Suite *)traits, route);
    return (Admission){.secured = access.secured,
                       .has_caller = access.allowed != NULL,
                       .can_forbid = access.forbidden != NULL,
                       .forbids_nameless = access.forbids_nameless,
                       .anonymous_status = access.anonymous_status,
                       .forbidden_status = access.forbidden_status,
                       .trouble = access.trouble};
}

Suite *suite_new(Scaffold *result, Pool *pool, const Scan *scan)
{
    Study *study = POOL_NEW(pool, Study);
    study->suite = (Suite){.traits = {.behaviour = behaviour_of, .admission = admission_of},
                           .pool = pool,
                           .result = result,
                           .scan = scan,
                           .workspace = scan->facts.workspace,
                           .service = result->service,
                           .detail = result->service->detail};
    return &study->suite;
}

/* The callers of all routes make the first job, as they share the suite's people. */
static void read_route(void *context, size_t job, size_t worker)
{
    Study *study = context;
    Suite *suite = &study->suite;
    const Routes *routes = &suite->service->routes;
    Reader *keeper = &study->keepers[worker];
    if (job)
        study->behaviours[job - 1] =
            behaviour_read(keeper->pool, keeper, &suite->traits, &routes->items[job - 1]);
    else
        for (uint32_t i = 0; i < routes->count; i++)
            if (routes->items[i].kind == ROUTE_API)
                study->accesses[i] = callers_access(suite, keeper, &routes->items[i]);
}

void suite_study_routes(Suite *suite)
{
    Study *study = (Study *)suite;
    const Routes *routes = &suite->service->routes;
    suite->traits.user_entity = callers_user_entity(suite);
    suite->traits.roles = callers_role_table(suite);
    suite->traits.caller_has_password = callers_have_password(suite);
    for (size_t i = SETTINGS_FILES; i-- > 0;) {
        const Doc *file = service_settings(suite, i);
        vec_push(suite->pool, &suite->traits.settings, file);
    }
    if (suite->has_ef_store)
        entities_find(suite);
    study->keepers = pool_alloc(suite->pool, parallel_workers() * sizeof(Reader));
    for (size_t i = 0; i < parallel_workers(); i++)
        study->keepers[i].pool = pool_child(suite->pool);
    study->behaviours = pool_alloc(suite->pool, routes->count * sizeof *study->behaviours);
    study->accesses = pool_alloc(suite->pool, routes->count * sizeof *study->accesses);
    parallel_for(1 + routes->count, read_route, study);
}
