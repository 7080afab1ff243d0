/* K4, coverage, drift, and whose contract is whose. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "tests/support/world.h"

#define ORDERS_PATHS                                                                                         \
    "paths:\n"                                                                                               \
    "  /orders:\n"                                                                                           \
    "    post:\n"                                                                                            \
    "      responses:\n"                                                                                     \
    "        '201': {headers: {Location: {}, ETag: {}, X-Id: {required: true}}, content: "                   \
    "{application/json: {}}}\n"                                                                              \
    "        '202': {description: later}\n"                                                                  \
    "        4XX: {content: {application/problem+json: {}}}\n"                                               \
    "  /orders/{id}:\n"                                                                                      \
    "    get:\n"                                                                                             \
    "      responses:\n"                                                                                     \
    "        '200': {content: {application/json: {}}}\n"                                                     \
    "        '404': {content: {application/problem+json: {}}}\n"

static World *orders(void **state)
{
    World *world = world_new(state);
    world_route(world, world->facts.services.items, "POST /orders");
    world_route(world, world->facts.services.items, "GET /orders/{key}");
    world_contract(world, "orders.yaml", "Orders", ORDERS_PATHS);
    return world;
}

static const char *weak(World *world)
{
    return defects_text(world, &world_judge(world)->defects);
}

static const char *coverage(World *world)
{
    Str text = {0};
    const Report *report = world_judge(world);
    VEC_EACH (row, report->services.items->coverage)
        str_format(&text, "%s %s %s %s %u\n", row->promise.method, row->promise.path, row->status,
                   covered_name(row->state), row->tests.count);
    return str_finish(&text, world->pool);
}

static void missing_parts_come_in_order(void **state)
{
    World *world = orders(state);
    world_sends(world, "POST /Orders/", 0, "success ETag");
    assert_string_equal(
        weak(world),
        "tests/T.cs:11 POST /orders 201 lacks status, content type, body, header Location, header X-Id\n");
    world_sends(world, "POST /orders", 201, "status type body LOCATION X-ID");
    assert_string_equal(weak(world), "");
}

static void tests_add_up_and_the_strongest_is_blamed(void **state)
{
    World *world = orders(state);
    world_sends(world, "GET /orders/0", 404, "status");
    world_sends(world, "GET /orders/" HOLE, 404, "status type body");
    world_sends(world, "GET /orders/3", 404, "status")->at.line = 11; /* another row of the first */
    const Report *report = world_judge(world);
    assert_string_equal(defects_text(world, &report->defects),
                        "tests/T.cs:21 GET /orders/{id} 404 lacks body\n");
    assert_int_equal(report->defects.items->also.count, 1);
    world_sends(world, "GET /orders/4", 404, "problem");
    assert_string_equal(weak(world), "");
}

static void only_the_subject_is_judged(void **state)
{
    World *world = orders(state);
    TestRun *test = world_test(world, "T.Flow", 10);
    test_sends(world, test, "POST /orders", 201, "status");
    test_sends(world, test, "GET /orders/1", 200, "status type");
    test_sends(world, test, "POST /orders", 0, "success");
    test_sends(world, test, "GET /health", 200, "status");
    assert_string_equal(weak(world), "tests/T.cs:12 GET /orders/{id} 200 lacks body\n");
    assert_string_equal(coverage(world),
                        "POST /orders 201 partial 2\nPOST /orders 202 none 0\nPOST /orders 4XX none 0\n"
                        "GET /orders/{id} 200 partial 1\nGET /orders/{id} 404 none 0\n");
}

static void signing_in_elsewhere_hides_no_subject(void **state)
{
    World *world = orders(state);
    Service *identity = world_service(world, "Identity");
    TestRun *test = world_test(world, "T.Flow", 10);
    test_sends(world, test, "POST /token", 200, "status type body")->service = identity;
    test_sends(world, test, "GET /orders/1", 0, "success");
    assert_string_equal(weak(world), "tests/T.cs:12 GET /orders/{id} 200 lacks status, content type, body\n");
}

static void a_baseline_that_only_arranges_is_still_judged(void **state)
{
    World *world = orders(state);
    Service *identity = world_service(world, "Identity");
    TestRun *test = world_test(world, "T.Flow", 10);
    test_sends(world, test, "POST /token", 0, "success")->service = identity;
    test_sends(world, test, "GET /orders/1", 200, "status type body");
    assert_string_equal(weak(world), "tests/T.cs:11 POST /token 200 lacks status, content type, body\n");
    world_sends(world, "GET /me", 200, "status type body")->service = identity;
    assert_string_equal(weak(world), "");
}

static void a_test_that_does_not_run_settles_nothing(void **state)
{
    World *world = orders(state);
    world_sends(world, "GET /orders/1", 200, "status");
    world_sends(world, "GET /orders/1", 200, "whole");
    assert_string_equal(weak(world), "");
    vec_last(&world->facts.tests).not_running = "it is skipped";
    assert_string_equal(weak(world), "tests/T.cs:11 GET /orders/{id} 200 lacks content type, body\n");
}

static void the_contract_says_what_has_a_body(void **state)
{
    World *world = orders(state);
    world_sends(world, "POST /orders", 202, "status");
    world_sends(world, "GET /orders/1", 401, "status");
    world_sends(world, "GET /orders/1", 304, "status");
    world_sends(world, "HEAD /orders/1", 200, "status");
    world_sends(world, "POST /orders", 403, "status");
    assert_string_equal(weak(world), "tests/T.cs:51 POST /orders 403 lacks content type, body\n");
    assert_true(text_has(coverage(world), "POST /orders 4XX partial 1\n"));
}

static void without_a_contract_the_source_says_it(void **state)
{
    World *world = world_new(state);
    Service *service = world->facts.services.items;
    Route *route = world_route(world, service, "PUT /a/{id:int}");
    route_returns(world, route, 202, BODY_NONE);
    route_returns(world, route, 404, BODY_PROBLEM);
    world_route(world, service, "GET /b");
    world_sends(world, "PUT /a/1", 202, "status");
    world_sends(world, "PUT /a/1", 404, "status");
    world_sends(world, "PUT /a/x", 404, "status");
    world_sends(world, "GET /b", 404, "status");
    world_sends(world, "GET /b", 400, "status empty");
    world_sends(world, "GET /b", 409, "status type body");
    assert_string_equal(weak(world), "tests/T.cs:21 PUT /a/{id:int} 404 lacks content type, body\n");
    assert_string_equal(coverage(world),
                        "PUT /a/{id:int} 202 full 1\nPUT /a/{id:int} 404 partial 1\nGET /b 200 none 0\n");
    service->unmatched.body = BODY_PROBLEM;
    assert_true(text_has(weak(world), "PUT /a/x 404 lacks content type, body"));
    service->routes_partial = true;
    assert_false(text_has(weak(world), "/a/x"));
}

static void what_cannot_be_told_apart_stands_alone(void **state)
{
    World *world = orders(state);
    world_sends(world, "GET /orders/1", 200, "status type body");
    world_sends(world, "GET", 200, "status type body");
    world_sends(world, "GET", 200, "status type");
    world_sends(world, "GET /orders/1", 0, "type problem")->reads_problem = true;
    assert_string_equal(
        weak(world),
        "tests/T.cs:31 GET (unresolved route) 200 lacks body\ntests/T.cs:41 GET /orders/{id} lacks status\n");
}

static void a_doubt_matters_only_where_the_rest_falls_short(void **state)
{
    World *world = orders(state);
    world_sends(world, "GET /orders/1", 200, "status")->doubt =
        (Doubt){{"tests/T.cs", 13}, "it goes to Acme.Check"};
    const Report *report = world_judge(world);
    assert_string_equal(gates_text(world, report->gates), "pass pass skipped inconclusive pass");
    assert_int_equal(report->unknowns.items->at.line, 13);
    world_sends(world, "GET /orders/1", 0, "type body");
    assert_int_equal(world_judge(world)->verdict, OUTCOME_PASS);
}

static void an_unknown_code_is_not_taken_for_success(void **state)
{
    World *world = orders(state);
    world_sends(world, "GET /orders/1", 0, "type body");
    world_sends(world, "GET /orders/1", 0, "status");
    const Report *report = world_judge(world);
    assert_string_equal(defects_text(world, &report->defects),
                        "tests/T.cs:11 GET /orders/{id} 200 lacks status\n");
    assert_int_equal(report->unknowns.count, 1);
}

static void a_broken_contract_leaves_only_the_status_certain(void **state)
{
    World *world = orders(state);
    world_contract(world, "orders.yaml", "Orders", "paths:\n  /orders: [\n");
    world_sends(world, "GET /orders/1", 200, "status type body");
    const Report *report = world_judge(world);
    assert_int_equal(report->gates[GATE_K4], OUTCOME_INCONCLUSIVE);
    assert_string_equal(report->unknowns.items->at.path, "orders.yaml");
    world_sends(world, "POST /orders", 0, "success");
    assert_string_equal(weak(world), "tests/T.cs:21 POST /orders 200 lacks status\n");
}

static void an_unfollowed_response_is_not_one_without_content(void **state)
{
    World *world = orders(state);
    world_contract(world, "orders.yaml", "Orders",
                   "paths: {/orders: {post: {responses: {'201': {$ref: 'gone.yaml#/R'}}}}}");
    world_sends(world, "POST /orders", 201, "status");
    assert_int_equal(world_judge(world)->verdict, OUTCOME_INCONCLUSIVE);
    assert_string_equal(coverage(world), "POST /orders 201 partial 1\n");
}

static void a_contract_goes_to_the_service_that_it_describes(void **state)
{
    World *world = world_new(state);
    Service *own = world->facts.services.items, *gateway = world_service(world, "Gateway");
    world_route(world, own, "POST /v{version}/orders");
    world_route(world, own, "GET /v{version}/orders/{id:guid}");
    world_route(world, gateway, "GET /{**rest}");
    world_route(world, gateway, "POST /{**rest}");
    world_contract(world, "docs/a.yaml", "Shop",
                   "servers: [{url: 'https://shop.example.com/v1'}]\n" ORDERS_PATHS);
    world_contract(world, "docs/b.yaml", "Stock", "paths: {/stock: {get: {responses: {'200': {}}}}}");
    world_contract(world, "docs/c.yaml", "Archive",
                   "paths: {'/v1/orders/{n}': {get: {responses: {'200': {}}}}}");
    world_sends(world, "POST /v1/orders", 201, "status type body Location");
    assert_true(text_starts(weak(world), "src/Gateway/Gateway.csproj:1 Gateway has no baseline "
                                         "test\ntests/T.cs:11 POST /orders 201 lacks header X-Id"));
    assert_int_equal(own->contracts.count, 1);
    assert_string_equal(own->contracts.items[0]->path, "docs/a.yaml");
    assert_int_equal(gateway->contracts.count, 0);
}

static void one_shared_operation_makes_no_contract(void **state)
{
    World *world = world_new(state);
    Service *service = world->facts.services.items;
    world_route(world, service, "GET /orders/{id}");
    world_route(world, service, "GET /carts");
    world_route(world, service, "POST /carts");
    world_contract(world, "a.yaml", "Archive", ORDERS_PATHS);
    world_judge(world);
    assert_int_equal(service->contracts.count, 0);
    world_contract(world, "a.yaml", "Orders API", ORDERS_PATHS);
    world_judge(world);
    assert_int_equal(service->contracts.count, 1);
}

static void drift_goes_both_ways(void **state)
{
    World *world = world_new(state);
    Service *service = world->facts.services.items;
    world_route(world, service, "POST /orders");
    world_route(world, service, "DELETE /orders/{id}");
    world_route(world, service, "GET /status")->kind = ROUTE_OTHER;
    world_contract(world, "orders.yaml", "Orders", ORDERS_PATHS);
    const ServiceReport *result = world_judge(world)->services.items;
    assert_int_equal(result->drift.count, 2);
    assert_int_equal(result->drift.items[0].kind, DRIFT_NOT_IN_SOURCE);
    assert_string_equal(result->drift.items[0].method, "GET");
    assert_int_equal(result->drift.items[1].kind, DRIFT_NOT_IN_CONTRACT);
    assert_string_equal(result->drift.items[1].method, "DELETE");
    service->routes_partial = true;
    assert_int_equal(world_judge(world)->services.items->drift.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(missing_parts_come_in_order),
        FIXTURE_TEST(tests_add_up_and_the_strongest_is_blamed),
        FIXTURE_TEST(only_the_subject_is_judged),
        FIXTURE_TEST(signing_in_elsewhere_hides_no_subject),
        FIXTURE_TEST(a_baseline_that_only_arranges_is_still_judged),
        FIXTURE_TEST(a_test_that_does_not_run_settles_nothing),
        FIXTURE_TEST(the_contract_says_what_has_a_body),
        FIXTURE_TEST(without_a_contract_the_source_says_it),
        FIXTURE_TEST(what_cannot_be_told_apart_stands_alone),
        FIXTURE_TEST(a_doubt_matters_only_where_the_rest_falls_short),
        FIXTURE_TEST(an_unknown_code_is_not_taken_for_success),
        FIXTURE_TEST(a_broken_contract_leaves_only_the_status_certain),
        FIXTURE_TEST(an_unfollowed_response_is_not_one_without_content),
        FIXTURE_TEST(a_contract_goes_to_the_service_that_it_describes),
        FIXTURE_TEST(one_shared_operation_makes_no_contract),
        FIXTURE_TEST(drift_goes_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
