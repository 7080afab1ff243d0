/* Who may call each route of the services in tests/e2e/callers, whose suites test_callers.py runs. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/callers/callers.h"
#include "core/dotnet/scaffold/callers/people.h"
#include "tests/support/served.h"

#include <unistd.h>

static void describe(Str *out, Suite *suite, const Route *route)
{
    const Access access = callers_access(suite, &(Reader){.pool = suite->pool}, route);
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

static Suite suite_of(Fixture *fixture)
{
    const Facts *facts = served_facts(fixture);
    assert_int_equal(facts->services.count, 1);
    const Service *service = facts->services.items;
    return (Suite){.pool = fixture->pool,
                   .workspace = facts->workspace,
                   .service = service,
                   .detail = service->detail,
                   .has_ef_store = true};
}

static void check_service(Fixture *fixture, const char *name)
{
    char root[4096];
    assert_non_null(getcwd(root, sizeof root));
    fixture_run(fixture, pool_format(fixture->pool, "cp -R '%s/tests/e2e/callers/%s/.' .", root, name));
    Suite suite = suite_of(fixture);
    Str out = {0};
    VEC_EACH (route, suite.service->routes)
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

static Access access_of(Fixture *fixture, const char *name)
{
    served(fixture, name);
    Suite suite = suite_of(fixture);
    return callers_access(&suite, &(Reader){.pool = suite.pool}, suite.service->routes.items);
}

static void a_row_s_initial_value_is_no_claim_to_ask_for(void **state)
{
    const Access access = access_of(*state, "callers/owner.cs");
    assert_string_equal(access.allowed, "Caller.SignedIn");
    assert_null(access.forbidden);
}

static void a_key_that_is_looked_up_must_be_arranged(void **state)
{
    const Access access = access_of(*state, "callers/stored_key.cs");
    assert_int_equal(access.anonymous_status, 401);
    assert_string_equal(access.trouble, "send the credentials that Keys accepts");
}

static void middleware_that_lets_the_anonymous_by_secures_nothing(void **state)
{
    const Access access = access_of(*state, "callers/optional_key.cs");
    assert_false(access.secured);
    assert_null(access.allowed);
}

static void a_handler_that_may_succeed_unseen_promises_no_refusal(void **state)
{
    const Access access = access_of(*state, "callers/assertion.cs");
    assert_string_equal(access.allowed, "Caller.SignedIn.InRole(\"Staff\")");
    assert_int_equal(access.forbidden_status, 0);
}

static void without_a_scheme_no_refusal_is_promised(void **state)
{
    const Access access = access_of(*state, "callers/no_scheme.cs");
    assert_string_equal(access.allowed, "Caller.SignedIn.InRole(\"A\")");
    assert_int_equal(access.anonymous_status, 0);
    assert_int_equal(access.forbidden_status, 0);
}

static void a_usual_claim_may_meet_a_granted_requirement(void **state)
{
    const Access access = access_of(*state, "callers/requirement.cs");
    assert_string_equal(access.allowed, "Caller.SignedIn.Granted(\"Age\")");
    assert_int_equal(access.forbidden_status, 0);
}

static void a_user_whose_key_is_a_name_is_found_by_it(void **state)
{
    Fixture *fixture = *state;
    served(fixture, "callers/named_user.cs");
    Suite suite = suite_of(fixture);
    const People *people = people_of(&suite);
    assert_string_equal(people->key, "Username");
    assert_string_equal(text_join(fixture->pool, &people->values, ", "), "Username = caller.Name");
}

static void a_key_among_the_settings_partners_is_given_to_the_first(void **state)
{
    Fixture *fixture = *state;
    served(fixture, "callers/listed_key.cs");
    Suite suite = suite_of(fixture);
    assert_string_equal(
        callers_access(&suite, &(Reader){.pool = suite.pool}, suite.service->routes.items).allowed,
        "Caller.SignedIn.WithApiKey(\"X-Key\")");
    assert_string_equal(suite.settings.items[0].name, "Partners:Clients:0:Key");
}

static void a_guid_in_the_token_names_a_counted_user_by_its_public_id(void **state)
{
    served(*state, "callers/public_id.cs");
    Suite suite = suite_of(*state);
    assert_string_equal(people_of(&suite)->link, "UserIdentifier = caller.Id");
}

static void the_entity_that_the_user_s_id_is_a_key_to_is_the_user(void **state)
{
    served(*state, "callers/owning_member.cs");
    Suite suite = suite_of(*state);
    assert_string_equal(people_of(&suite)->entity, "Nurse");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(policies_are_met_with_roles_claims_or_a_grant),
        FIXTURE_TEST(a_house_s_filters_and_middleware_are_followed),
        FIXTURE_TEST(cookies_redirect_unless_the_endpoint_is_an_api),
        FIXTURE_TEST(fast_endpoints_are_secured_unless_they_say_otherwise),
        FIXTURE_TEST(a_row_s_initial_value_is_no_claim_to_ask_for),
        FIXTURE_TEST(a_key_that_is_looked_up_must_be_arranged),
        FIXTURE_TEST(middleware_that_lets_the_anonymous_by_secures_nothing),
        FIXTURE_TEST(a_handler_that_may_succeed_unseen_promises_no_refusal),
        FIXTURE_TEST(without_a_scheme_no_refusal_is_promised),
        FIXTURE_TEST(a_usual_claim_may_meet_a_granted_requirement),
        FIXTURE_TEST(a_user_whose_key_is_a_name_is_found_by_it),
        FIXTURE_TEST(a_key_among_the_settings_partners_is_given_to_the_first),
        FIXTURE_TEST(a_guid_in_the_token_names_a_counted_user_by_its_public_id),
        FIXTURE_TEST(the_entity_that_the_user_s_id_is_a_key_to_is_the_user),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
