#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

/* The first pattern that matches a name decides. */
static const struct {
    const char *pattern;
    TestEvidence evidence;
} known[] = {
    {"xunit.v3.assert*", {.likely = TESTS_XUNIT3}},
    {"xunit.v3.common", {.likely = TESTS_XUNIT3}},
    {"xunit.v3.extensibility*", {.framework = TESTS_XUNIT3}},
    {"xunit.v3*", {.framework = TESTS_XUNIT3, .has_runner = true}},
    {"xunit", {.framework = TESTS_XUNIT2}},
    {"xunit.core", {.framework = TESTS_XUNIT2}},
    {"xunit.extensibility*", {.framework = TESTS_XUNIT2}},
    {"xunit.runner*", {.likely = TESTS_XUNIT2, .has_runner = true}},
    {"xunit.analyzers", {0}},
    {"NUnit", {.framework = TESTS_NUNIT}},
    {"nunit.framework", {.framework = TESTS_NUNIT}},
    {"NUnit*TestAdapter", {.likely = TESTS_NUNIT, .has_runner = true}},
    {"NUnit.Analyzers", {0}},
    {"MSTest", {.framework = TESTS_MSTEST, .has_runner = true}},
    {"MSTest.Sdk", {.framework = TESTS_MSTEST, .has_runner = true}},
    {"MSTest.TestFramework", {.framework = TESTS_MSTEST}},
    {"MSTest.TestAdapter", {.likely = TESTS_MSTEST, .has_runner = true}},
    {"MSTest.Analyzers", {0}},
    {"Microsoft.VisualStudio.*TestFramework", {.framework = TESTS_MSTEST}},
    {"TUnit", {.framework = TESTS_TUNIT, .has_runner = true}},
    {"TUnit.Engine", {.framework = TESTS_TUNIT, .has_runner = true}},
    {"TUnit.Core", {.framework = TESTS_TUNIT}},
    {"TUnit.Assertions*", {0}},
    {"Microsoft.NET.Test.Sdk", {.has_runner = true}},
    /* Add-ons that bring their framework with them. */
    {"*xunit*3*", {.likely = TESTS_XUNIT3}},
    {"*xunit*", {.likely = TESTS_XUNIT2}},
    {"FastEndpoints.Testing", {.likely = TESTS_XUNIT3}},
    {"*.NUnit*", {.likely = TESTS_NUNIT}},
    {"*.MSTest*", {.likely = TESTS_MSTEST}},
    {"*.TUnit", {.likely = TESTS_TUNIT}},
    {"TUnit.*", {.likely = TESTS_TUNIT}},
};

void test_evidence_add(TestEvidence *evidence, const char *name)
{
    /* Most packages are about something else, and every project has dozens. */
    if (!text_has_nocase(name, "unit") && !text_has_nocase(name, "test"))
        return;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (glob_matches(known[i].pattern, name)) {
            test_evidence_merge(evidence, &known[i].evidence);
            return;
        }
    }
}

void test_evidence_merge(TestEvidence *evidence, const TestEvidence *more)
{
    if (evidence->framework == TESTS_NONE)
        evidence->framework = more->framework;
    /* The one runner serves both versions of xUnit, so any word of v3 outweighs it. */
    if (evidence->likely == TESTS_NONE || (evidence->likely == TESTS_XUNIT2 && more->likely == TESTS_XUNIT3))
        evidence->likely = more->likely;
    evidence->has_runner |= more->has_runner;
}
