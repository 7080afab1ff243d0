#include "core/scaffold/choose.h"

#include "core/base/text.h"
#include "core/lens/surface.h"
#include "core/scaffold/fallbacks.h"

typedef struct {
    TestCase *test;
    const Action *action;
    bool implied; /* nothing declares it, so it gets a test only if it can be provoked */
} Candidate;

typedef struct {
    Pool *pool;
    const Service *service;
    Catalog catalog;
    VEC(Candidate) candidates;
    Map base_paths; /* by the contract's path */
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

/* Whether the handler comes to that status only past another success that needs no condition, as after a
 * `catch`. */
static bool is_afterthought(const Behaviour *behaviour, int status)
{
    bool has_succeeded = false;
    VEC_EACH (exit, behaviour->exits) {
        if (exit->response && exit->response->status == status)
            return has_succeeded;
        has_succeeded = has_succeeded || (exit->response && exit->response->status / 100 == 2 &&
                                          condition_is_sure(exit->when));
    }
    return false;
}

/* A POST that can answer 201 gives 200 for a repeat. */
static int usualness(const Promise *success)
{
    return success->status == 201 && text_is(success->method, "POST") ? 0 : -success->status;
}

static TestCase *add_case(Chooser *chooser, Action *action, Promise promise, const char *status, bool implied)
{
    Pool *pool = chooser->pool;
    TestCase *test = POOL_NEW(pool, TestCase);
    *test = (TestCase){.key = {promise.method, promise.path, status},
                       .promise = promise,
                       .request = action->request,
                       .expect = expectation_of(pool, &promise)};
    vec_push(pool, &chooser->candidates, (Candidate){test, action, implied});
    const bool contradicted = !promise.declared && promise.returned && promise.returned->contradicted;
    const bool success = promise.status >= 200 && promise.status < 400 && promise.status != 304;
    if (!implied && !contradicted && success && !is_afterthought(action->behaviour, promise.status) &&
        (!action->expect.status || usualness(&promise) > usualness(&action->promise))) {
        action->promise = promise;
        action->expect = test->expect;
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

static void add_implied(Chooser *chooser, Action *action, int status, const CoverageRow *rows, size_t count)
{
    if (!status || has_status(rows, count, status, status))
        return;
    for (uint32_t i = chooser->candidates.count; i-- > 0 && chooser->candidates.items[i].action == action;)
        if (chooser->candidates.items[i].test->expect.status == status)
            return;
    Promise promise = {.method = action->promise.method,
                       .path = action->promise.path,
                       .status = status,
                       .contract = action->promise.contract,
                       .operation = action->promise.operation,
                       .route = action->promise.route,
                       .body = BODY_NONE};
    VEC_EACH (response, promise.route->responses)
        promise.returned = !promise.returned && response->status == status ? response : promise.returned;
    add_case(chooser, action, promise, pool_format(chooser->pool, "%d", status), true);
}

/* What the framework, a filter or other shared code answers is a promise too, declared or not. */
static void add_framework_cases(Chooser *chooser, Action *action, const CoverageRow *rows, size_t count)
{
    const Admission admission = action->admission;
    const Route *route = action->promise.route;
    if (!route)
        return;
    VEC_EACH (response, route->responses)
        if (response->status / 100 == 4 && response->causes & (CAUSE_BINDING | CAUSE_VALIDATION))
            add_implied(chooser, action, response->status, rows, count);
    const int statuses[] = {admission.secured ? admission.anonymous_status : 0,
                            admission.can_forbid && admission.forbidden_status != admission.anonymous_status
                                ? admission.forbidden_status
                                : 0};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        add_implied(chooser, action, statuses[i], rows, count);
    VEC_EACH (exit, action->behaviour->exits)
        if (exit->response && exit->response->implied && exit->response->status / 100 == 4)
            add_implied(chooser, action, exit->response->status, rows, count);
}

static size_t add_operation(Chooser *chooser, const CoverageRow *rows, size_t count)
{
    if (!rows->promise.operation && !rows->promise.route)
        return count;
    size_t vague = 0;
    Action *action =
        catalog_add(&chooser->catalog, &rows->promise, base_path(chooser, rows->promise.contract));
    for (const CoverageRow *row = rows; row < rows + count; row++) {
        Promise promise = row->promise;
        promise.status = promise.status ? promise.status : vague_success(row, rows, count);
        if (promise.status)
            add_case(chooser, action, promise, row->status, false)->covered = row->state == COVERED_FULL;
        else
            vague++;
    }
    add_framework_cases(chooser, action, rows, count);
    return vague;
}

static void provoke(Chooser *chooser, TestCase *test, const Action *action)
{
    case_provoke(test, &chooser->catalog, action);
    test->expect = expectation_of(chooser->pool, &test->promise);

    /* Which of several declared types is sent may be up to the request. */
    const Response *declared = test->promise.declared;
    if (declared && declared->contents.count > 1 && test->expect.media_type && test->expect.status < 400 &&
        !request_argument(&test->request, IN_HEADER, "Accept"))
        request_set_header(&test->request, chooser->pool, "Accept", test->expect.media_type);

    /* Of a handler that cannot be followed, only a plain GET may be taken to answer 200 with JSON. */
    const RouteResponse *returned = test->promise.returned;
    const bool usual = test->expect.status == action->expect.status;
    const bool known = declared || !test->expect.media_type || (returned && returned->body != BODY_UNKNOWN);
    const bool unseen =
        !declared && returned && test->expect.status < 300 && (returned->implied || returned->contradicted);
    if (!test->arrange && (unseen || (!known && !(usual && text_is(test->request.method, "GET")))))
        test->arrange = "check the status, content type and body below, as the source does not show them";
}

TestCases cases_choose(Pool *pool, const ServiceReport *report, Traits *traits, bool whole,
                       Omissions *omissions)
{
    Chooser chooser = {.pool = pool, .service = report->service, .catalog = {.pool = pool, .traits = traits}};
    const CoverageRow *rows = report->coverage.items;
    for (size_t first = 0, end = 0; first < report->coverage.count; first = end) {
        while (end < report->coverage.count && rows[end].promise.operation == rows[first].promise.operation &&
               text_is(rows[end].promise.method, rows[first].promise.method) &&
               rows[end].promise.path == rows[first].promise.path)
            end++;
        /* A route that is known only at run time has no URL to write down. */
        if (rows[first].promise.path && !strstr(rows[first].promise.path, HOLE) &&
            !strstr(rows[first].promise.path, "{…}"))
            omissions->vague += add_operation(&chooser, rows + first, end - first);
    }
    TestCases cases = {0};
    VEC_EACH (candidate, chooser.candidates) {
        TestCase *test = candidate->test;
        provoke(&chooser, test, candidate->action);
        const bool fault = test->arrange && test->expect.status == 500;
        omissions->faults += fault;
        if (!fault && !(test->arrange && candidate->implied))
            vec_push(pool, &cases, test);
    }
    if (whole)
        fallbacks_plan(&chooser.catalog, &cases);
    return cases;
}
