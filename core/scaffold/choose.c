#include "core/scaffold/choose.h"

#include "core/base/text.h"
#include "core/lens/surface.h"

typedef struct {
    Pool *pool;
    const Service *service;
    Traits *traits;
    TestCases cases;
    Map base_paths; /* by the contract's path */
    Map usual;      /* each operation's lowest success or redirect, by operation_key() */
} Chooser;

const char *contract_base_path(Pool *pool, const Service *service, const Contract *contract)
{
    const char *base = surface_base_path(surface_of_routes(pool, service), contract);
    return base ? base : "";
}

static const char *base_path(Chooser *chooser, const Contract *contract)
{
    if (!contract)
        return "";
    if (!map_get(&chooser->base_paths, contract->path))
        map_put(chooser->pool, &chooser->base_paths, contract->path,
                contract_base_path(chooser->pool, chooser->service, contract));
    return map_get(&chooser->base_paths, contract->path);
}

static const char *operation_key(Pool *pool, const char *method, const Request *request, size_t path_length)
{
    while (path_length && request->path[path_length - 1] == '/')
        path_length--;
    return pool_format(pool, "%s %s%.*s", method, request->base_path, (int)path_length, request->path);
}

static const char *own_key(Pool *pool, const TestCase *test)
{
    return operation_key(pool, test->request.method, &test->request, strlen(test->request.path));
}

static TestCase *add_case(Chooser *chooser, Promise promise, const char *status)
{
    Pool *pool = chooser->pool;
    TestCase *test = POOL_NEW(pool, TestCase);
    *test = (TestCase){.key = {promise.method, promise.path, status},
                       .promise = promise,
                       .request = request_new(pool, &promise, base_path(chooser, promise.contract), NULL),
                       .expect = expectation_of(pool, &promise)};
    vec_push(pool, &chooser->cases, test);
    const bool contradicted = !promise.declared && promise.returned && promise.returned->contradicted;
    if (!contradicted && promise.status >= 200 && promise.status < 400 && promise.status != 304) {
        void **usual = map_slot(pool, &chooser->usual, own_key(pool, test));
        if (!*usual || ((const TestCase *)*usual)->expect.status > promise.status)
            *usual = test;
    }
    return test;
}

static bool has_status(const CoverageRow *rows, size_t count, int lowest, int highest)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i].promise.status >= lowest && rows[i].promise.status <= highest)
            return true;
    return false;
}

/* What `2XX`, or a `default` that is all there is, stands for. */
static int vague_success(const CoverageRow *row, const CoverageRow *rows, size_t count)
{
    if (has_status(rows, count, 200, 299) || (row->status[0] != '2' && (count > 1 || row->status[0] != 'd')))
        return 0;
    if (row->promise.route)
        VEC_EACH (response, row->promise.route->responses)
            if (response->status / 100 == 2)
                return response->status;
    return 200;
}

static void add_implied(Chooser *chooser, Promise promise, int status, const RouteResponse *returned)
{
    promise = (Promise){.method = promise.method,
                        .path = promise.path,
                        .status = status,
                        .contract = promise.contract,
                        .operation = promise.operation,
                        .route = promise.route,
                        .returned = returned,
                        .body = BODY_NONE};
    add_case(chooser, promise, pool_format(chooser->pool, "%d", status));
}

/* The responses that the framework gives before the handler runs are promises too. */
static void add_framework_cases(Chooser *chooser, const CoverageRow *rows, size_t count)
{
    const Promise *promise = &rows->promise;
    const Route *route = promise->route;
    if (!route)
        return;
    const RouteResponse *unbound = chooser->traits->unbound(chooser->traits, route);
    if (!promise->operation && route->request && route->request->type == SCHEMA_OBJECT && !route->secured &&
        unbound && !has_status(rows, count, 400, 400))
        add_implied(chooser, *promise, 400, unbound);
    if (route->secured && !chooser->traits->no_challenge && !has_status(rows, count, 401, 401)) {
        const RouteResponse *challenge = NULL;
        VEC_EACH (response, route->responses)
            challenge = response->status == 401 && response->implied ? response : challenge;
        add_implied(chooser, *promise, 401, challenge);
    }
}

static size_t add_operation(Chooser *chooser, const CoverageRow *rows, size_t count)
{
    size_t vague = 0;
    for (const CoverageRow *row = rows; row < rows + count; row++) {
        Promise promise = row->promise;
        promise.status = promise.status ? promise.status : vague_success(row, rows, count);
        if (promise.status && (promise.operation || promise.route))
            add_case(chooser, promise, row->status)->covered = row->state == COVERED_FULL;
        else
            vague++;
    }
    add_framework_cases(chooser, rows, count);
    return vague;
}

/* The POST on the collection above the path's only parameter. */
static TestCase *creator_of(Chooser *chooser, const TestCase *test)
{
    const char *path = test->request.path, *open = strchr(path, '{');
    if (!open || strchr(open + 1, '{'))
        return NULL;
    return map_get(&chooser->usual,
                   operation_key(chooser->pool, "POST", &test->request, (size_t)(open - path)));
}

static void provoke(Chooser *chooser, TestCase *test)
{
    const bool usual = map_get(&chooser->usual, own_key(chooser->pool, test)) == test;
    case_provoke(test, chooser->pool, chooser->traits, creator_of(chooser, test), usual);

    /* Which of several declared types is sent may be up to the request. */
    const Response *declared = test->promise.declared;
    if (declared && declared->contents.count > 1 && test->expect.media_type && test->expect.status < 400)
        request_set_header(&test->request, chooser->pool, "Accept", test->expect.media_type);

    /* Of a handler that cannot be followed, only a plain GET may be taken to answer 200 with JSON. */
    const RouteResponse *returned = test->promise.returned;
    const bool known = declared || !test->expect.media_type || (returned && returned->body != BODY_UNKNOWN);
    const bool unseen =
        !declared && returned && test->expect.status < 400 && (returned->implied || returned->contradicted);
    if (!test->arrange && (unseen || (!known && !(usual && text_is(test->request.method, "GET")))))
        test->arrange = "check the status, content type and body below, as the source does not show them";
}

TestCases cases_choose(Pool *pool, const ServiceReport *report, Traits *traits, size_t *vague)
{
    Chooser chooser = {.pool = pool, .service = report->service, .traits = traits};
    const CoverageRow *rows = report->coverage.items;
    *vague = 0;
    for (size_t first = 0, end = 0; first < report->coverage.count; first = end) {
        while (end < report->coverage.count && rows[end].promise.operation == rows[first].promise.operation &&
               text_is(rows[end].promise.method, rows[first].promise.method) &&
               rows[end].promise.path == rows[first].promise.path)
            end++;
        /* A route that is known only at run time has no URL to write down. */
        if (rows[first].promise.path && !strstr(rows[first].promise.path, HOLE) &&
            !strstr(rows[first].promise.path, "{…}"))
            *vague += add_operation(&chooser, rows + first, end - first);
    }
    /* Those without a parameter in their path go first, as they may create what the others need. */
    for (int templated = 0; templated <= 1; templated++)
        VEC_EACH (test, chooser.cases)
            if ((strchr((*test)->request.path, '{') != NULL) == templated)
                provoke(&chooser, *test);
    return chooser.cases;
}
