/* The .NET side of scaffolding and verifying. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/suite.h"

#include <ctype.h>

static const char *shell_word(Pool *pool, const char *text)
{
    for (const char *c = text; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._-/", *c))
            return pool_format(pool, "'%s'", text_replace(pool, text, "'", "'\\''"));
    return text;
}

static void add_words(Pool *pool, Strings *command, const char *words)
{
    const Strings split = text_split(pool, words, ' ');
    VEC_EACH (word, split)
        vec_push(pool, command, *word);
}

/* A folder names its project only if it holds no other, and no solution. */
static const char *shortest_name(Pool *pool, const Workspace *workspace, const char *project_path)
{
    const char *folder = path_folder(pool, project_path);
    VEC_EACH (other, workspace->projects->projects)
        if (text_is((*other)->folder, folder) && !text_is((*other)->path, project_path))
            return project_path;
    VEC_EACH (solution, workspace->projects->solutions)
        if (text_is(path_folder(pool, *solution), folder))
            return project_path;
    return folder;
}

static TestCommand command_for(Pool *pool, const Workspace *workspace, const char *path,
                               const Project *project)
{
    const char *own_folder = path_folder(pool, path);
    const bool platform = testing_platform_at(pool, workspace->snapshot, own_folder) != NULL;
    TestCommand command = {.folder = sdk_folder(pool, workspace->snapshot, own_folder)};
    const char *target = path_relative(pool, command.folder, shortest_name(pool, workspace, path));
    target = !*target ? "." : *target == '-' ? pool_format(pool, "./%s", target) : target;
    command.display =
        pool_format(pool, "%sdotnet test %s%s",
                    *command.folder ? pool_format(pool, "cd %s && ", shell_word(pool, command.folder)) : "",
                    platform ? "--project " : "", shell_word(pool, target));

    add_words(pool, &command.environment,
              "DOTNET_CLI_UI_LANGUAGE=en MSBUILDTERMINALLOGGER=off MSBUILDDISABLENODEREUSE=1");

    /* No build server may outlive a run that is cancelled. */
    add_words(pool, &command.build, "dotnet build");
    vec_push(pool, &command.build, target);
    add_words(pool, &command.build, "--nologo --disable-build-servers");
    add_words(pool, &command.test, platform ? "dotnet test --project" : "dotnet test");
    vec_push(pool, &command.test, target);
    const bool bridged =
        !platform && text_is_nocase(project_property(project, "TestingPlatformDotnetTestSupport"), "true");
    add_words(pool, &command.test, bridged ? "--no-build --" : "--no-build");
    add_words(pool, &command.test,
              !platform && !bridged                     ? "--logger trx"
              : project->test_framework == TESTS_XUNIT3 ? "--report-xunit-trx"
                                                        : "--report-trx");
    add_words(pool, &command.test, "--results-directory");
    return command;
}

size_t count_tests(const Scan *scan, const Service *service, const Project *project)
{
    size_t count = 0;
    VEC_EACH (test, scan->facts.tests)
        count += test->exchanges.count && test->exchanges.items->service == service &&
                 path_is_inside(test->at.path, project->folder);
    return count;
}

/* The project with the generated host, else the one with most tests of the service. */
static bool find_command(TestCommand *command, Pool *pool, const Scan *scan, const Service *service)
{
    const Workspace *workspace = scan->facts.workspace;
    const ServiceDetail *detail = service->detail;
    const Project *best = NULL;
    size_t best_score = 0;
    VEC_EACH (project, workspace->projects->projects) {
        if (!(*project)->runs_tests || !project_reaches(*project, detail->project))
            continue;
        const size_t tests = count_tests(scan, service, *project);
        const size_t score =
            1 + 2 * tests + (host_file_of(*project) ? (tests ? 2 * scan->facts.tests.count : 1) : 0);
        if (score > best_score) {
            best = *project;
            best_score = score;
        }
    }
    if (!best)
        return false;
    *command = command_for(pool, workspace, best->path, best);
    command->switch_file = host_file_of(best) ? host_file_of(best)->path : NULL;
    return true;
}

static Traits *study(Scaffold *result, Pool *pool, const Scan *scan)
{
    Suite *suite = POOL_NEW(pool, Suite);
    *suite = (Suite){.traits = {.needs = suite_needs, .unbound = suite_unbound},
                     .pool = pool,
                     .result = result,
                     .scan = scan,
                     .workspace = scan->facts.workspace,
                     .service = result->service,
                     .detail = result->service->detail};
    if (!suite_place(suite))
        return NULL;
    suite_study_settings(suite);
    suite_study_host(suite);
    suite_read_ahead(suite);
    return &suite->traits;
}

static void note_safety(Suite *suite)
{
    scaffold_note(suite->result, suite->pool,
                  "Running the tests runs the service's start-up, with any migrations, seeding and "
                  "background services. Its outbound HTTP calls are refused.");
    if (suite->traits.starts_on_store)
        scaffold_note(suite->result, suite->pool,
                      "The start-up migrates the service's database, so every test waits for a test store.");
    if (suite->traits.has_store)
        scaffold_note(
            suite->result, suite->pool,
            "The service has a connection string or a database. Requests that change state stay off, in both "
            "layers, until you point the host at a test store in %s.",
            suite_path(suite, STORE_FILE));
}

static void write_suite(Scaffold *result, Traits *traits, const Blueprint *blueprint)
{
    Suite *suite = (Suite *)traits;
    const MicrocksRun *microcks = blueprint->microcks;
    const Plan drafts = result->plan;
    result->plan = (Plan){0};
    result->test_command =
        command_for(suite->pool, suite->workspace, suite->project_path, suite->project).display;
    if (microcks && blueprint->has_layer_2 && !suite_has_layer_2(suite)) {
        scaffold_note(result, suite->pool,
                      "Layer 2 is left as it is: the service has a Microcks test already.");
        result->replays = (Replays){0};
        microcks = NULL;
    }
    suite_write_tests(suite, &blueprint->cases);
    const bool adds = result->tests.count || microcks;
    if (adds)
        suite_write_host(suite);
    suite_write_store(suite);
    if (microcks) {
        suite_write_layer_2(suite, microcks);
        VEC_EACH (draft, drafts.changes)
            suite_create(suite, draft->path, draft->label, draft->after->data);
    }
    if (adds) {
        suite_write_project(suite, microcks);
        suite_write_solution(suite);
    }
    if (result->plan.changes.count)
        note_safety(suite);
}

const Scaffolder dotnet_scaffolder = {
    .input_endings = ".cs .csproj .props .targets .runsettings .razor .cshtml .resx .json .yaml .yml",
    .study = study,
    .write = write_suite,
    .find_command = find_command,
};
