#include "core/dotnet/fix/dialect.h"

#include "core/base/text.h"

typedef enum { XUNIT, NUNIT, NUNIT_CLASSIC, MSTEST, TUNIT, FLUENT, SHOULDLY, LIBRARIES } Library;

static const Dialect dialects[LIBRARIES] = {
    [XUNIT] = {"Xunit", "Assert.Equal(@E, @A);", "Assert.True(@A);", "Assert.Null(@A);",
               "Assert.NotNull(@A);", "Assert.Empty(@A);", "Assert.NotEmpty(@A);", false, false},
    [NUNIT] = {"NUnit.Framework", "Assert.That(@A, Is.EqualTo(@E));", "Assert.That(@A, Is.True);",
               "Assert.That(@A, Is.Null);", "Assert.That(@A, Is.Not.Null);", "Assert.That(@A, Is.Empty);",
               "Assert.That(@A, Is.Not.Empty);", false, false},
    [NUNIT_CLASSIC] = {"NUnit.Framework.Legacy", "ClassicAssert.AreEqual(@E, @A);",
                       "ClassicAssert.IsTrue(@A);", "ClassicAssert.IsNull(@A);",
                       "ClassicAssert.IsNotNull(@A);", "ClassicAssert.IsEmpty(@A);",
                       "ClassicAssert.IsNotEmpty(@A);", false, false},
    [MSTEST] = {NULL, "Assert.AreEqual(@E, @A);", "Assert.IsTrue(@A);", "Assert.IsNull(@A);",
                "Assert.IsNotNull(@A);", "Assert.AreEqual(string.Empty, @A);",
                "Assert.AreNotEqual(string.Empty, @A);", false, false},
    [TUNIT] = {NULL, "await Assert.That(@A).IsEqualTo(@E);", "await Assert.That(@A).IsTrue();",
               "await Assert.That(@A).IsNull();", "await Assert.That(@A).IsNotNull();",
               "await Assert.That(@A).IsEmpty();", "await Assert.That(@A).IsNotEmpty();", false, true},
    [FLUENT] = {NULL, "@A.Should().Be(@E);", "@A.Should().BeTrue();", "@A.Should().BeNull();",
                "@A.Should().NotBeNull();", "@A.Should().BeEmpty();", "@A.Should().NotBeEmpty();", true,
                false},
    [SHOULDLY] = {NULL, "@A.ShouldBe(@E);", "@A.ShouldBeTrue();", "@A.ShouldBeNull();",
                  "@A.ShouldNotBeNull();", "@A.ShouldBeEmpty();", "@A.ShouldNotBeEmpty();", true, false},
};

typedef struct {
    size_t calls[LIBRARIES + 1];
    EditedFile *source;
} Tally;

/* The library of an `Assert.method` call. MSTest's spelling is also NUnit 3's. */
static Library library_of_assert(const EditedFile *source, const char *method)
{
    if (text_is(method, "That"))
        return source->project->test_framework == TESTS_TUNIT ? TUNIT
               : source_uses(source, "NUnit.Framework")       ? NUNIT
                                                              : LIBRARIES;
    if (text_among(method, "AreEqual AreNotEqual IsTrue IsFalse IsNull IsNotNull"))
        return MSTEST;
    const bool is_xunit =
        text_among(method, "Equal NotEqual True False Null NotNull Single Empty NotEmpty Contains");
    return is_xunit && source_uses(source, "Xunit") ? XUNIT : LIBRARIES;
}

static Library library_of_call(const EditedFile *source, const CsNode *node)
{
    const char *method = node_callee(node);
    if (!method || node->callee->kind != CS_MEMBER || !node->callee->target)
        return LIBRARIES;
    const char *receiver = node->callee->target->kind == CS_NAME ? node->callee->target->text : NULL;
    if (text_is(receiver, "Assert"))
        return library_of_assert(source, method);
    if (text_is(receiver, "ClassicAssert"))
        return NUNIT_CLASSIC;
    if (text_is(method, "Should") &&
        (source_uses(source, "FluentAssertions") || source_uses(source, "AwesomeAssertions")))
        return FLUENT;
    return text_starts(method, "Should") && source_uses(source, "Shouldly") ? SHOULDLY : LIBRARIES;
}

static bool count_call(const CsNode *node, const void *context)
{
    Tally *tally = *(Tally *const *)context;
    tally->calls[library_of_call(tally->source, node)]++;
    return false;
}

static void count_member(Tally *tally, const CsMember *member)
{
    NodePath unused;
    source_find(&unused, tally->source, member, count_call, &tally);
}

static const Dialect *most_used(const Tally *tally)
{
    size_t best = 0;
    for (size_t library = 1; library < LIBRARIES; library++)
        if (tally->calls[library] > tally->calls[best])
            best = library;
    return tally->calls[best] ? &dialects[best] : NULL;
}

static const Dialect *of_project(EditedFile *source)
{
    static const Library by_framework[] = {[TESTS_XUNIT2] = XUNIT,
                                           [TESTS_XUNIT3] = XUNIT,
                                           [TESTS_NUNIT] = NUNIT,
                                           [TESTS_MSTEST] = MSTEST,
                                           [TESTS_TUNIT] = TUNIT};
    if (source_uses(source, "Shouldly"))
        return &dialects[SHOULDLY];
    if (source_uses(source, "FluentAssertions") || source_uses(source, "AwesomeAssertions"))
        return &dialects[FLUENT];
    const TestFramework framework = source->project->test_framework;
    if (framework == TESTS_MSTEST)
        source_use(source, "Microsoft.VisualStudio.TestTools.UnitTesting");
    return framework == TESTS_NONE ? NULL : &dialects[by_framework[framework]];
}

const Dialect *dialect_of(EditedFile *source, const CsMember *member)
{
    Tally tally = {.source = source};
    count_member(&tally, member);
    VEC_EACH (decl, source->file->decls)
        VEC_EACH (other, (*decl)->members)
            if (!most_used(&tally))
                count_member(&tally, *other);
    return most_used(&tally) ? most_used(&tally) : of_project(source);
}

const char *dialect_say(EditedFile *source, const Dialect *dialect, const char *statement, const char *actual,
                        const char *expected)
{
    if (dialect->space)
        source_use(source, dialect->space);
    /* The values are text from a contract, and may themselves hold an @. */
    const char *first = strchr(statement, '@');
    const char *second = strchr(first + 1, '@');
    const char *rest = second ? pool_format(source->pool, "%.*s%s%s", (int)(second - first - 2), first + 2,
                                            second[1] == 'A' ? actual : expected, second + 2)
                              : first + 2;
    return pool_format(source->pool, "%.*s%s%s", (int)(first - statement), statement,
                       first[1] == 'A' ? actual : expected, rest);
}
