#include "core/base/text.h"
#include "core/dotnet/routes/constraints.h"
#include "core/lens/allow.h"
#include "core/lens/hosts.h"
#include "core/lens/router.h"
#include "tests/support/fixture.h"

static Router *router_of(Pool *pool, const char *templates)
{
    Router *router = router_new(pool);
    const Strings list = text_split(pool, templates, ' ');
    VEC_EACH (template, list)
        router_add(router, "GET", *template, constraints_accept, (void *)*template);
    return router;
}

static const char *lead(const Router *router, const char *path)
{
    const char *template = router_match(router, "GET", path, true).value;
    return template ? template : "nowhere";
}

static void the_most_specific_template_wins(void **state)
{
    const Fixture *fixture = *state;
    const Router *router =
        router_of(fixture->pool, "/{**rest} /o/{slug} /o/{id:int} /o/Latest /o/{name}.{ext} /p/{page?} /");
    assert_string_equal(lead(router, "/O/latest/"), "/o/Latest");
    assert_string_equal(lead(router, "/o/12"), "/o/{id:int}");
    assert_string_equal(lead(router, "/o/tea"), "/o/{slug}");
    assert_string_equal(lead(router, "/o/tea.pdf"), "/o/{name}.{ext}");
    assert_string_equal(lead(router, "/o/1/lines"), "/{**rest}");
    assert_string_equal(lead(router, "/p"), "/p/{page?}");
    assert_string_equal(lead(router, "/"), "/");
}

static void a_hole_is_a_parameter_before_it_is_a_literal(void **state)
{
    const Fixture *fixture = *state;
    const Router *router =
        router_of(fixture->pool, "/o /o/latest /o/{id} /api/v1/items /k/a /k/b /v{version}/x");
    assert_string_equal(lead(router, "/o/" HOLE), "/o/{id}");
    assert_string_equal(lead(router, "/o" HOLE), "/o");
    assert_string_equal(lead(router, "/api/" HOLE "/items"), "/api/v1/items");
    assert_string_equal(lead(router, "/k/" HOLE), "nowhere");
    assert_string_equal(lead(router, "/v" HOLE "/x"), "/v{version}/x");
    assert_null(router_match(router, "GET", "/api/" HOLE "/items", false).value);
}

static void another_method_is_told_from_no_route(void **state)
{
    const Fixture *fixture = *state;
    const Router *router = router_of(fixture->pool, "/o/{id:regex(^\\d{{2}}/?$)}/x");
    const RouterMatch found = router_match(router, "PUT", "/o/12/x", true);
    assert_null(found.value);
    assert_non_null(found.elsewhere);
    assert_null(router_match(router, "PUT", "/o/12", true).elsewhere);
}

static void constraints_refuse_what_the_framework_refuses(void **state)
{
    const Fixture *fixture = *state;
    const struct {
        const char *constraints, *good, *bad;
    } rows[] = {
        {"int", "-12", "3000000000"},
        {"long:min(1)", "3000000000", "0"},
        {"range(2,4)", "4", "5"},
        {"guid", "0f8fad5b-d9cb-469f-a165-70867728950e", "0f8fad5b"},
        {"alpha:minlength(3)", "tea", "te"},
        {"length(2)", "fr", "fra"},
        {"bool", "True", "1"},
        {"decimal", "1.5", "one"},
        {"datetime", "2020-01-02", "today"},
        {"nonfile", "page", "site.css"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_true(constraints_accept(fixture->pool, rows[i].constraints, rows[i].good));
        assert_false(constraints_accept(fixture->pool, rows[i].constraints, rows[i].bad));
    }
    assert_true(constraints_accept(fixture->pool, "apiVersion", "anything"));
}

static void expect_reach(Pool *pool, Reach expected, const char *addresses)
{
    const Strings list = text_split(pool, addresses, ' ');
    VEC_EACH (address, list) {
        const char *host = NULL;
        if (address_reach(pool, *address, &host) != expected)
            fail_msg("%s", *address);
    }
}

static void hosts_are_local_or_live(void **state)
{
    const Fixture *fixture = *state;
    expect_reach(
        fixture->pool, REACH_LOCAL,
        "http://localhost:5000/a.b HTTPS://LOCALHOST. http://127.8.0.1 http://[::1]:80 http://0.0.0.0 "
        "http://host.docker.internal http://host.testcontainers.internal:" HOLE " http://stock "
        "https://a.localhost https://a.test/x https://a.invalid?u=a.com https+http://basket "
        "http://a.com@localhost http://localhost" HOLE);
    expect_reach(fixture->pool, REACH_LIVE,
                 "https://example.com http://a.example http://10.0.0.1 http://localhost.evil.com "
                 "http://127.0.0.1.nip.io http://[2001:db8::1] http://localhost@a.com https://a.testing "
                 "https://" HOLE ".example.com https://example.com" HOLE " http://a.internal");
    expect_reach(fixture->pool, REACH_SUPPLIED, HOLE "/orders http://" HOLE ":" HOLE);
    expect_reach(fixture->pool, REACH_UNCLEAR, "https://api." HOLE "/x");
    expect_reach(fixture->pool, REACH_NONE, "/orders amqp://a.com a.com /go?to=https://a.com");
}

static const char *allowed(Pool *pool, const char *path, const char *source)
{
    const Allowances found = allowances_find(pool, path, &(Text){.data = source, .size = strlen(source)});
    Strings lines = {0};
    VEC_EACH (one, found)
        vec_push(pool, &lines,
                 pool_format(pool, "%d %s %s", one->line, gate_info(one->gate)->id, one->reason));
    return text_join(pool, &lines, "|");
}

static void allow_counts_only_in_a_comment_with_a_reason(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    assert_string_equal(allowed(pool, "a.cs",
                                "Get(\"https://a.com\"); // contract-lens: allow K5 a sandbox\r\n"
                                "var q = '\"'; /* contract-lens: allow k4 legacy */\n"
                                "// contract-lens: allow K5\n"
                                "/* contract-lens: allow K5 */ // contract-lens: allow K55 no such gate\n"
                                "Log(\"\\\" // contract-lens: allow K5 in a string\");\n"
                                "var a = @\"\"\"\n// contract-lens: allow K5 verbatim\\\";\n"
                                "var b = \"\"\"\n\" // contract-lens: allow K5 raw\n\"\"\";\n"
                                "// contract-lens: allow K3: last"),
                        "1 K5 a sandbox|2 K4 legacy|11 K3 last");
    assert_string_equal(allowed(pool, "A.csproj", "<Project> <!-- contract-lens: allow K1 a stub -->"),
                        "1 K1 a stub");
    assert_string_equal(allowed(pool, "A.csproj", "<A>// contract-lens: allow K1 text</A>"), "");
    assert_string_equal(allowed(pool, "s.md", "it's\nmicrocks: true # contract-lens: allow K2 soon"),
                        "2 K2 soon");
    assert_string_equal(allowed(pool, "a.json", "{\"a\": \"// contract-lens: allow K5 data\"}"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_most_specific_template_wins),
        FIXTURE_TEST(a_hole_is_a_parameter_before_it_is_a_literal),
        FIXTURE_TEST(another_method_is_told_from_no_route),
        FIXTURE_TEST(constraints_refuse_what_the_framework_refuses),
        FIXTURE_TEST(hosts_are_local_or_live),
        FIXTURE_TEST(allow_counts_only_in_a_comment_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
