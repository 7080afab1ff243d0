/* In the sources, a route's comment gives its responses, or the schema of the first. */
#include "tests/support/served.h"

static const char *answers(Pool *pool, const Route *route, const char *source)
{
    (void)source;
    return responses_text(pool, route);
}

static const char *first_body(Pool *pool, const Route *route, const char *source)
{
    (void)source;
    return schema_text(pool, route->responses.items[0].schema);
}

static void minimal_handlers_answer_as_the_framework_does(void **state)
{
    served_check(*state, "responses/minimal.cs", answers);
}

static void a_mediator_is_followed_to_its_one_handler(void **state)
{
    served_check(*state, "responses/mediator.cs", answers);
}

static void filters_have_their_answers(void **state)
{
    served_check(*state, "responses/filters.cs", answers);
}

static void helpers_are_followed(void **state)
{
    served_check(*state, "responses/helpers.cs", answers);
}

static void api_controllers_answer_as_the_framework_does(void **state)
{
    served_check(*state, "responses/api_controller.cs", answers);
}

static void other_controllers_leave_errors_empty(void **state)
{
    served_check(*state, "responses/plain_controller.cs", answers);
    served_check(*state, "responses/suppressed.cs", answers);
}

static void fast_endpoints_answer_by_what_they_send(void **state)
{
    served_check(*state, "responses/fast.cs", answers);
}

static void middleware_fills_empty_errors(void **state)
{
    served_check(*state, "responses/problem_details_alone.cs", answers);
    served_check(*state, "responses/status_pages.cs", answers);
    served_check(*state, "responses/status_pages_if.cs", answers);
    served_check(*state, "responses/status_pages_again.cs", answers);
    assert_int_equal(served_check(*state, "responses/status_problems.cs", answers)->unmatched.body,
                     BODY_PROBLEM);
}

static void a_schema_has_what_the_serializer_writes(void **state)
{
    served_check(*state, "schemas/written.cs", first_body);
}

static void a_values_type_is_inferred(void **state)
{
    served_check(*state, "schemas/inferred.cs", first_body);
    served_check(*state, "inference.cs", first_body);
}

static void serializer_options_change_the_schema(void **state)
{
    served_check(*state, "schemas/options.cs", first_body);
    served_check(*state, "schemas/own_policy.cs", first_body);
    served_check(*state, "schemas/options_of_mvc.cs", first_body);
    served_check(*state, "schemas/options_in_local.cs", first_body);
}

static void a_declared_success_that_is_never_returned_is_marked(void **state)
{
    const Route *route = served_check(*state, "responses/contradicted.cs", answers)->routes.items;
    assert_true(route->responses.items[0].contradicted);
    assert_false(route->responses.items[1].contradicted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(minimal_handlers_answer_as_the_framework_does),
        FIXTURE_TEST(a_mediator_is_followed_to_its_one_handler),
        FIXTURE_TEST(filters_have_their_answers),
        FIXTURE_TEST(helpers_are_followed),
        FIXTURE_TEST(api_controllers_answer_as_the_framework_does),
        FIXTURE_TEST(other_controllers_leave_errors_empty),
        FIXTURE_TEST(fast_endpoints_answer_by_what_they_send),
        FIXTURE_TEST(middleware_fills_empty_errors),
        FIXTURE_TEST(a_schema_has_what_the_serializer_writes),
        FIXTURE_TEST(a_values_type_is_inferred),
        FIXTURE_TEST(serializer_options_change_the_schema),
        FIXTURE_TEST(a_declared_success_that_is_never_returned_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
