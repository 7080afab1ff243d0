/* In the sources, a route's comment lists its responses: each error with the code of its origins in brackets,
 * or with `invalid` and `unbound` for its causes. Those that are only possible are left out. */
#include "core/base/str.h"
#include "core/dotnet/csharp/syntax.h"
#include "tests/support/served.h"

static void add_origins(Str *text, const RouteResponse *response, const char *source)
{
    VEC_EACH (origin, response->origins) {
        const CsNode *node = *origin;
        str_format(text, " [%.*s]", (int)(node->end - node->start), source + node->start);
    }
}

static const char *failures_text(Pool *pool, const Route *route, const char *source)
{
    Str text = {0};
    VEC_EACH (response, route->responses) {
        if (response->implied && !response->causes)
            continue;
        RouteResponse plain = *response;
        plain.implied = false;
        str_format(&text, "%s%s%s", text.length ? ", " : "", response->implied ? "(" : "",
                   responses_text(pool, &(Route){.responses = {&plain, 1, 1}}));
        if (response->status >= 400 && response->causes == CAUSE_CODE)
            add_origins(&text, response, source);
        str_format(&text, "%s%s%s", response->causes & CAUSE_VALIDATION ? " invalid" : "",
                   response->causes & CAUSE_BINDING ? " unbound" : "", response->implied ? ")" : "");
    }
    return str_finish(&text, pool);
}

static void exception_handlers_answer_what_a_handler_throws(void **state)
{
    served_check(*state, "exception_handler.cs", failures_text);
}

static void the_innermost_middleware_answers(void **state)
{
    served_check(*state, "exception_middleware.cs", failures_text);
}

static void filters_answer_before_middleware(void **state)
{
    served_check(*state, "exception_filters.cs", failures_text);
}

static void a_mapper_gives_only_the_errors_of_the_handler(void **state)
{
    served_check(*state, "house_results.cs", failures_text);
}

static void the_results_of_libraries_are_known(void **state)
{
    served_check(*state, "library_results.cs", failures_text);
}

static void result_classes_of_the_repository_are_followed(void **state)
{
    served_check(*state, "own_results.cs", failures_text);
}

static void fast_endpoints_send_errors_as_configured(void **state)
{
    served_check(*state, "fast_errors.cs", failures_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(exception_handlers_answer_what_a_handler_throws),
        FIXTURE_TEST(the_innermost_middleware_answers),
        FIXTURE_TEST(filters_answer_before_middleware),
        FIXTURE_TEST(a_mapper_gives_only_the_errors_of_the_handler),
        FIXTURE_TEST(the_results_of_libraries_are_known),
        FIXTURE_TEST(result_classes_of_the_repository_are_followed),
        FIXTURE_TEST(fast_endpoints_send_errors_as_configured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
