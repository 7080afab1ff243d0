/* The .NET side of scaffolding. */
#include "core/dotnet/scaffold/assertion.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/support.h"
#include "core/dotnet/scaffold/traits.h"
#include "core/dotnet/verify/runner.h"

static Traits *study(Scaffold *result, Pool *pool, const Scan *scan)
{
    Suite *suite = suite_new(result, pool, scan);
    if (!suite_place(suite))
        return NULL;
    suite_study_settings(suite);
    suite_study_host(suite);
    suite_study_routes(suite);
    return &suite->traits;
}

static void list_stand_ins(Suite *suite, const TestCases *cases)
{
    bool signs_in = false, stubs = false;
    VEC_EACH (test, *cases) {
        signs_in = signs_in || (*test)->circumstances.caller != CALLER_ANONYMOUS;
        stubs = stubs || (*test)->circumstances.stubs.count;
    }
    const char *const lines[] = {
        suite->needs_postgres ? "Each test creates a PostgreSQL database and drops it. They skip unless "
                                "Docker runs or CONTRACT_TESTS_POSTGRES names a server."
        : suite->has_ef_store ? "The database is SQLite in memory, new for each test."
                              : NULL,
        signs_in
            ? "Each test names its caller in place of signing in. The service's authorization still runs."
            : NULL,
        stubs ? "Stubs answer for the downstreams." : NULL,
        "Background services are off, and outbound connections are refused.",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (lines[i])
            vec_push(suite->pool, &suite->result->stand_ins, lines[i]);
}

static void write_suite(Scaffold *result, Traits *traits, const Blueprint *blueprint)
{
    Suite *suite = (Suite *)traits;
    const MicrocksRun *microcks = blueprint->microcks;
    const Plan drafts = result->plan;
    result->plan = (Plan){0};
    result->test_command = test_command_text(suite->pool, suite->workspace, suite->project_path);
    if (microcks && blueprint->has_layer_2 && !suite_has_layer_2(suite)) {
        scaffold_note(result, suite->pool,
                      "Layer 2 is left as it is: the service has a Microcks test already.");
        result->replays = (Replays){0};
        microcks = NULL;
    }
    suite_write_tests(suite, &blueprint->cases);
    if (microcks && !suite_write_layer_2(suite, microcks)) {
        result->replays = (Replays){0};
        microcks = NULL;
    }
    for (size_t i = 0; microcks && i < drafts.changes.count; i++)
        suite_create(suite, drafts.changes.items[i].path, LABEL_DRAFT, drafts.changes.items[i].after->data);
    givens_write(suite);
    contract_write(suite, result->tests.count || microcks);

    /* A suite that needs no new test may still need its host brought up to date. */
    const bool adds = result->tests.count || microcks || host_file_of(suite->project);
    if (adds) {
        callers_write(suite);
        suite_write_host(suite);
        suite_write_store(suite);
        list_stand_ins(suite, &blueprint->cases);
        suite_write_project(suite);
        suite_write_solution(suite);
        support_check_kept(suite);
    }
}

const Scaffolder dotnet_scaffolder = {.study = study, .write = write_suite};
