/* Who may call each route of the services in tests/e2e/callers, whose suites test_callers.py runs. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/callers/callers.h"
#include "tests/support/served.h"

#include <unistd.h>

static void describe(Str *out, Suite *suite, const Route *route)
{
    const Access access = callers_access(suite, route);
    str_format(out, "%s %s: %s\n", route->method, route->path, responses_text(suite->pool, route));
    VEC_EACH (demand, route->demands)
        str_format(out, "  needs %s\n", text_join(suite->pool, demand, " or "));
    if (access.secured)
        str_format(out, "  %d for nobody\n", access.anonymous_status);
    if (access.forbidden)
        str_format(out, "  %d for %s\n", access.forbidden_status, access.forbidden);
    if (access.allowed)
        str_format(out, "  allows %s\n", access.allowed);
    if (access.trouble)
        str_format(out, "  must %s\n", access.trouble);
}

static void check_service(Fixture *fixture, const char *name)
{
    char root[4096];
    assert_non_null(getcwd(root, sizeof root));
    fixture_run(fixture, pool_format(fixture->pool, "cp -R '%s/tests/e2e/callers/%s/.' .", root, name));
    const Facts *facts = served_facts(fixture);
    assert_int_equal(facts->services.count, 1);
    const Service *service = facts->services.items;
    Suite suite = {.pool = fixture->pool,
                   .workspace = facts->workspace,
                   .service = service,
                   .detail = service->detail,
                   .has_ef_store = true};
    Str out = {0};
    VEC_EACH (route, service->routes)
        if (route->kind == ROUTE_API)
            describe(&out, &suite, route);
    assert_string_equal(str_finish(&out, fixture->pool), fixture_read(fixture, "access.txt"));
}

static void policies_are_met_with_roles_claims_or_a_grant(void **state)
{
    check_service(*state, "policies");
}

static void a_house_s_filters_and_middleware_are_followed(void **state)
{
    check_service(*state, "house");
}

static void cookies_redirect_unless_the_endpoint_is_an_api(void **state)
{
    check_service(*state, "cookies");
}

static void fast_endpoints_are_secured_unless_they_say_otherwise(void **state)
{
    check_service(*state, "fast");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(policies_are_met_with_roles_claims_or_a_grant),
        FIXTURE_TEST(a_house_s_filters_and_middleware_are_followed),
        FIXTURE_TEST(cookies_redirect_unless_the_endpoint_is_an_api),
        FIXTURE_TEST(fast_endpoints_are_secured_unless_they_say_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
