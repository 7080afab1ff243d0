#include "core/fix/fix.h"
#include "tests/support/fixture.h"

/* The file once a K5 defect on that line is allowed; NULL if that is refused. */
static const char *allowed(Fixture *fixture, const char *path, const char *text, int line, const char *reason)
{
    fixture_write(fixture, path, text);
    const Scan scan = {.snapshot = fixture_snapshot(fixture)};
    const Defect defect = {.gate = GATE_K5, .at = {path, line}};
    Plan plan = {0};
    if (!fix_plan_allow(&plan, fixture->pool, &scan, &defect, reason, &fixture->error))
        return NULL;
    assert_true(plan_apply(&plan, fixture->root, &fixture->error));
    return fixture_read(fixture, path);
}

static void each_kind_of_file_gets_its_kind_of_comment(void **state)
{
    assert_string_equal(allowed(*state, "a.cs", "{\r\n\tGet();\r\n}", 2, " a sandbox "),
                        "{\r\n\t// contract-lens: allow K5 a sandbox\r\n\tGet();\r\n}");
    assert_string_equal(allowed(*state, "a.md", "a:\n  b: 1\n", 2, "soon"),
                        "a:\n  # contract-lens: allow K5 soon\n  b: 1\n");
    assert_string_equal(allowed(*state, "a.csproj", "<Project />\n", 1, "soon"),
                        "<!-- contract-lens: allow K5 soon -->\n<Project />\n");
    assert_string_equal(allowed(*state, "b.csproj", "<?xml version=\"1.0\"?>\n<Project />", 1, "soon"),
                        "<?xml version=\"1.0\"?> <!-- contract-lens: allow K5 soon -->\n<Project />");
}

static void a_reason_cannot_leave_its_comment(void **state)
{
    assert_string_equal(allowed(*state, "a.cs", "Get();", 1,
                                "a\nb\xE2\x80\xA8"
                                "c"),
                        "// contract-lens: allow K5 a b c\nGet();");
    assert_string_equal(allowed(*state, "a.csproj", "<a/>", 1, "b ---> c"),
                        "<!-- contract-lens: allow K5 b -> c -->\n<a/>");
}

static void a_comment_that_would_not_count_is_refused(void **state)
{
    assert_null(allowed(*state, "a.cs", "Get();", 1, " \t"));
    assert_null(allowed(*state, "a.cs", "var text = @\"\nhttps://example.com\";", 2, "a sandbox"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_kind_of_file_gets_its_kind_of_comment),
        FIXTURE_TEST(a_reason_cannot_leave_its_comment),
        FIXTURE_TEST(a_comment_that_would_not_count_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
