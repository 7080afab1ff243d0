/* Gherkin feature files, as the scenarios that they would run. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *keyword; /* Given, When or Then, which `And` takes from the step before */
    const char *text;
    const char *doc_string; /* or NULL */
    int line;
} GherkinStep;
typedef VEC(GherkinStep) GherkinSteps;

/* A scenario, or one row of an outline's examples, with its backgrounds' steps first. */
typedef struct {
    const char *title;
    int line;
    Strings tags; /* without `@`; those of its feature, rule and examples too */
    GherkinSteps steps;
} Scenario;

typedef struct {
    const char *title; /* NULL where no keyword of a known language opens a feature */
    VEC(Scenario) scenarios;
} Feature;

Feature gherkin_read(Pool *pool, const char *text);

/* The regular expression that a step definition's text stands for, be it one or a Cucumber expression. */
const char *gherkin_pattern(Pool *pool, const char *definition);
