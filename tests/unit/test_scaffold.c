/* The part of scaffolding that no command reaches: one response alone, and users' text as C#. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/scaffold/scaffold.h"
#include "tests/support/fixture.h"

static void release_scan(void *scan)
{
    scan_free(scan);
}

static void release_engine(void *engine)
{
    engine_free(engine);
}

static const Scaffold *plan_only(Fixture *f, ResponseKey only)
{
    Engine *engine = engine_open(f->root, &f->error);
    assert_non_null(engine);
    pool_defer(f->pool, release_engine, engine);
    Scan *scan = engine_scan(engine, &(ScanOptions){0}, &f->error);
    assert_non_null(scan);
    pool_defer(f->pool, release_scan, scan);
    return scaffold_plan(f->pool, scan, &(ScaffoldRequest){.microcks = true, .only = &only});
}

static void one_response_gets_one_test_and_only_once(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "src/Api/Api.csproj",
                  "<Project Sdk=\"Microsoft.NET.Sdk.Web\"><PropertyGroup>"
                  "<TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>");
    fixture_write(f, "src/Api/Program.cs",
                  "var app = WebApplication.Create(args);\n"
                  "app.MapGet(\"/cats/{id}\", (int id) => id == 1 ? Results.Ok(id) : Results.NotFound());\n"
                  "app.Run();\n");
    const ResponseKey found = {"GET", "/cats/{id}", "200"}, missing = {"GET", "/cats/{id}", "404"};

    const Scaffold *first = plan_only(f, found);
    assert_int_equal(first->tests.count, 1);
    assert_int_equal(first->running, 1);
    VEC_EACH (change, first->plan.changes)
        assert_true(!text_is(change->label, LABEL_LAYER_2));
    assert_true(plan_apply(&first->plan, f->root, &f->error));

    const Scaffold *again = plan_only(f, found);
    assert_int_equal(again->plan.changes.count, 0);
    assert_true(text_has(vec_last(&again->notes), "has a test already"));

    const Scaffold *second = plan_only(f, missing);
    assert_int_equal(second->plan.changes.count, 1);
    assert_string_equal(second->tests.items->name, "CatsContractTests.GetCatsByIdReturns404");
    assert_true(text_has(second->plan.changes.items->after->data, "GetCatsByIdReturns200"));
}

static void text_cannot_leave_its_literal_comment_or_name(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    assert_string_equal(cs_string_literal(pool, "a\"\\\n\xe2\x80\xa8\xc2\x85\xc3\xa9"),
                        "\"a\\\"\\\\\\u000a\\u2028\\u0085\xc3\xa9\"");
    assert_string_equal(cs_interpolated_text(pool, "{x}\""), "{{x}}\\\"");
    assert_string_equal(cs_comment_text(pool, "</c>\r\n&\xe2\x80\xa9x"), "&lt;/c&gt;  &amp; x");
    assert_string_equal(cs_local_name(pool, "class"), "classValue");
    assert_string_equal(cs_local_name(pool, "2fa-code"), "value2faCode");
    assert_string_equal(cs_namespace_name(pool, "my-shop.3d.event"), "MyShop.Api3d.Event");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(one_response_gets_one_test_and_only_once),
        FIXTURE_TEST(text_cannot_leave_its_literal_comment_or_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
