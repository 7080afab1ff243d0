#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/suite.h"

/* Tests run one at a time, as some start-ups cannot run side by side. */
static const Framework frameworks[] = {
    [TESTS_XUNIT2] = {.space = "Xunit",
                      .class_attributes = "[Collection(\"Contract\")]",
                      .test = "[Fact]",
                      .skipped_test = "[Fact(Skip = {0})]",
                      .equal = "Assert.Equal({0}, {1})",
                      .is_true = "Assert.True({0}, {1})",
                      .is_null = "Assert.Null({0})",
                      .is_empty = "Assert.Empty({0})",
                      .not_empty = "Assert.NotEmpty({0})"},
    [TESTS_XUNIT3] = {.space = "Xunit",
                      .class_attributes = "[Collection(\"Contract\")]",
                      .test = "[Fact]",
                      .skipped_test = "[Fact(Skip = {0})]",
                      .skip_call = "Assert.Skip",
                      .token = "TestContext.Current.CancellationToken",
                      .equal = "Assert.Equal({0}, {1})",
                      .is_true = "Assert.True({0}, {1})",
                      .is_null = "Assert.Null({0})",
                      .is_empty = "Assert.Empty({0})",
                      .not_empty = "Assert.NotEmpty({0})"},
    [TESTS_NUNIT] = {.space = "NUnit.Framework",
                     .class_attributes = "[NonParallelizable]",
                     .test = "[Test]",
                     .skipped_test = "[Test]\n    [Ignore({0})]",
                     .skip_call = "Assert.Ignore",
                     .equal = "Assert.That({1}, Is.EqualTo({0}))",
                     .is_true = "Assert.That({0}, Is.True, {1})",
                     .is_null = "Assert.That({0}, Is.Null)",
                     .is_empty = "Assert.That({0}, Is.Empty)",
                     .not_empty = "Assert.That({0}, Is.Not.Empty)"},
    /* Assert.IsEmpty is too new for some projects, and the analyzers of others object to comparing a length.
     */
    [TESTS_MSTEST] = {.space = "Microsoft.VisualStudio.TestTools.UnitTesting",
                      .class_attributes = "[TestClass]\n[DoNotParallelize]",
                      .test = "[TestMethod]",
                      .skipped_test = "[TestMethod]\n    [Ignore({0})]",
                      .skip_call = "Assert.Inconclusive",
                      .equal = "Assert.AreEqual({0}, {1})",
                      .is_true = "Assert.IsTrue({0}, {1})",
                      .is_null = "Assert.IsNull({0})",
                      .is_empty = "Assert.AreEqual(\"\", {0})",
                      .not_empty = "Assert.AreNotEqual(\"\", {0})"},
};

const Framework *framework_of(TestFramework kind)
{
    return &frameworks[kind];
}

static const char *fill(Pool *pool, const char *format, const char *first, const char *second)
{
    Str out = {0};
    for (const char *c = format; *c; c++) {
        if (*c == '{') {
            str_add(&out, c[1] == '0' ? first : second);
            c += 2;
        } else {
            str_add_char(&out, *c);
        }
    }
    return str_finish(&out, pool);
}

bool is_old_xunit(const Package *package)
{
    return package && text_is_nocase(package->name, "xunit") && package->version &&
           strcmp(package->version, "2.5") < 0;
}

const char *framework_assert(Pool *pool, const char *assertion, const char *first, const char *second)
{
    return pool_format(pool, "%s;", fill(pool, assertion, first, second));
}

const char *framework_test_attributes(const Suite *suite, const char *skip)
{
    Pool *pool = suite->pool;
    if (suite->not_isolated)
        skip = pool_format(pool, "Arrange: %s.", suite->not_isolated);
    const char *format = skip ? suite->framework->skipped_test : suite->framework->test;
    if (!skip && suite->needs_postgres && !suite->framework->skip_call)
        format = "[PostgresFact]";
    return pool_format(pool, "    %s", fill(pool, format, skip ? cs_string_literal(pool, skip) : "", ""));
}
