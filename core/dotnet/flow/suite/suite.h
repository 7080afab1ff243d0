/* The tests of a repository, as their frameworks would find and run them. */
#pragma once

#include "core/dotnet/flow/hosting/downstreams.h"
#include "core/dotnet/workspace.h"

/* A source file that may hold provider tests. */
typedef struct {
    const Project *project;
    const CsOutline *outline;
} Candidate;
typedef VEC(Candidate) Candidates;

typedef VEC(const Service *) ServiceList;

/* One test project. */
typedef struct {
    const Project *project;
    bool *home;           /* by project index: it is this project or one that supports it */
    ServiceList services; /* that it references: directly if any, else through others */
    Candidates candidates, other_files;
    VEC(const SourceFile *) features; /* Gherkin's */
    CsTypes starters; /* classes that set up for all tests: NUnit's set-up fixtures and their kin */
    Doubts unread;
} Suite;

/* ---- discovery.c ---- */

/* NULL where the project can hold no provider test. */
Suite *suite_discover(Pool *pool, const World *world, const ProjectSet *projects, const Project *project);

/* Where a suite has no candidates, takes the files that speak of HTTP at all. That is dear, as unit tests do.
 */
void suite_look_further(Pool *pool, const World *world, Suite *suite);

/* ---- attributes.c ---- */

/* On the class or one of its bases. */
const CsAttribute *class_attribute_among(const Typed *type, const char *names);

/* What the tables say of an attribute that is written with the library's own name. */
Known attribute_known(const CsAttribute *attribute);

/* Whether it has a test attribute: MAYBE for one of a package that only sounds like it. `skipped` is set to
 * why it does not run, if it does not. */
Truth method_is_test(Machine *m, const Typed *type, Found method, const char **skipped, bool *may_skip);

/* ---- rows.c ---- */

/* The argument lists that a test is run with: at least one. */
typedef VEC(Arguments) Rows;
Rows rows_of(Machine *m, Found method);

/* ---- fixtures.c ---- */

/* Makes the test class, with all that its framework does before a test. */
const Value *test_set_up(Machine *m, const Suite *suite, const Typed *type);
void test_tear_down(Machine *m, const Value *instance);

/* ---- outcome.c ---- */

/* Whether the machine saw anything that the lens needs. */
bool outcome_matters(const Machine *m);

/* Completes `run` with what the machine saw, in the machine's pool. Gives the hosts that its targets still
 * lack. */
TestHosts outcome_collect(TestRun *run, Machine *m, const Suite *suite);
