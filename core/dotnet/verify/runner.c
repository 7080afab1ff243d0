/* Test projects as programs: each is built, then started with the probe of core/dotnet/templates/probe. */
#include "core/dotnet/verify/runner.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"
#include "core/dotnet/verify/sdk.h"
#include "core/repo/file.h"
#include "core/verify/cache.h"

#include <errno.h>
#include <fcntl.h>

static const char *const hosting_packages[] = {"Microsoft.AspNetCore.Mvc.Testing",
                                               "Microsoft.AspNetCore.TestHost", "Alba",
                                               "FastEndpoints.Testing", "TUnit.AspNetCore"};

/* The first whose sign lies beside the tests runs them. The probe is compiled against its library. */
static const struct {
    const char *sign, *source, *library;
} drivers[] = {
    {"TUnit.Engine.dll", "TUnitDriver.cs", "Microsoft.Testing.Platform.dll"},
    {"xunit.v3.runner.inproc.console.dll", "XunitDriver.cs", "xunit.v3.runner.inproc.console.dll"},
    {"Microsoft.VisualStudio.TestPlatform.ObjectModel.dll", "AdapterDriver.cs",
     "Microsoft.VisualStudio.TestPlatform.ObjectModel.dll"},
};

typedef struct {
    Program program;
    Pool *pool;
    const Scan *scan;
    const Service *service;
    const Project *project;
    const char *folder; /* absolute: where its global.json applies */
    bool building;
    const char *assembly; /* absolute, once it is built */
    Tool probe;
} TestProgram;

static const char *assembly_name(const Service *service)
{
    return project_assembly_name(((const ServiceDetail *)service->detail)->project);
}

static Step build_tests(TestProgram *suite)
{
    Pool *pool = suite->pool;
    const Project *project = suite->project;
    Step step = {.command = sdk_build(pool, suite->folder,
                                      pool_format(pool, "%s/%s", suite->scan->root, project->path))};
    if (project->frameworks.count > 1) {
        vec_push(pool, &step.command.arguments, "--framework");
        vec_push(pool, &step.command.arguments, framework_newest(pool, &project->frameworks));
    }
    suite->building = true;
    return step;
}

/* As it was built, which the project file alone does not always tell. */
static const char *framework_of_assembly(Pool *pool, const char *assembly)
{
    const char *path =
        pool_format(pool, "%s/%s.runtimeconfig.json", path_folder(pool, assembly), path_stem(pool, assembly));
    Bytes bytes = {0};
    struct stat status;
    Error error = {0};
    const Doc *settings = file_read(&bytes, &status, pool, AT_FDCWD, path, &error)
                              ? doc_parse_json(pool, path, bytes.data, bytes.size, &error)
                              : NULL;
    error_done(&error);
    return doc_text(doc_get(settings, "runtimeOptions"), "tfm");
}

static bool choose_probe(TestProgram *suite)
{
    Pool *pool = suite->pool;
    const char *folder = path_folder(pool, suite->assembly),
               *framework = framework_of_assembly(pool, suite->assembly);
    for (size_t i = 0; framework && i < COUNT_OF(drivers); i++) {
        const char *library = pool_format(pool, "%s/%s", folder, drivers[i].library);
        struct stat status;
        if (stat(pool_format(pool, "%s/%s", folder, drivers[i].sign), &status) != 0 ||
            stat(library, &status) != 0)
            continue;
        Tool *probe = &suite->probe;
        probe->name = "ContractLens.Probe";

        /* The library's size stands for its version. */
        probe->variant = pool_format(pool, "%s %s %jd " HARMONY_VERSION, framework, drivers[i].source,
                                     (intmax_t)status.st_size);
        tool_add_resources(probe, pool, "probe/");
        tool_add_template(probe, pool, "FileGuard.cs");
        vec_push(pool, &probe->environment, "CONTRACT_LENS_HARMONY_VERSION=" HARMONY_VERSION);
        vec_push(pool, &probe->environment, pool_format(pool, "CONTRACT_LENS_FRAMEWORK=%s", framework));
        vec_push(pool, &probe->environment, pool_format(pool, "CONTRACT_LENS_DRIVER=%s", drivers[i].source));
        vec_push(pool, &probe->environment, pool_format(pool, "CONTRACT_LENS_DRIVER_LIBRARY=%s", library));
        return true;
    }
    return false;
}

static const char *run_settings_of(const TestProgram *suite)
{
    const char *written = project_property(suite->project, "VSTestSetting");
    written = written && *written ? written : project_property(suite->project, "RunSettingsFilePath");
    const char *path =
        written && *written ? repository_path(suite->pool, suite->project->folder, written) : NULL;
    return path ? pool_format(suite->pool, "%s/%s", suite->scan->root, path) : written;
}

/* The folders of the repository that a build fills, one a line. */
static const char *build_folders(const TestProgram *suite)
{
    Pool *pool = suite->pool;
    const char *root = suite->scan->root, *output = path_folder(pool, suite->assembly);
    Strings folders = {0};
    VEC_EACH (project, suite->project->reachable) {
        vec_push(pool, &folders, pool_format(pool, "%s/%s/bin", root, (*project)->folder));
        vec_push(pool, &folders, pool_format(pool, "%s/%s/obj", root, (*project)->folder));
    }
    if (!path_is_inside(pool_format(pool, "%s/%s", root, suite->project->path), output))
        vec_push(pool, &folders, output);
    return text_join(pool, &folders, "\n");
}

static ChildCommand probe_command(const TestProgram *suite, const char *scratch)
{
    Pool *pool = suite->pool;
    Strings others = {0};
    VEC_EACH (service, suite->scan->facts.services)
        if (service != suite->service)
            vec_push(pool, &others, assembly_name(service));
    ChildCommand command = sdk_command(pool, path_folder(pool, suite->assembly), "exec");
    vec_push(pool, &command.arguments, suite->assembly);
    sdk_set(pool, &command, "DOTNET_STARTUP_HOOKS", suite->probe.assembly);
    sdk_set(pool, &command, "CONTRACT_LENS_ROOT", suite->scan->root);
    sdk_set(pool, &command, "CONTRACT_LENS_BUILD_FOLDERS", build_folders(suite));
    sdk_set(pool, &command, "CONTRACT_LENS_SCRATCH", scratch);
    sdk_set(pool, &command, "MONOMOD_HelperDropPath", scratch); /* Harmony's native part, else in /tmp */

    /* Nothing new can be made in a folder that holds the repository. */
    if (path_is_inside(suite->scan->root, path_folder(pool, scratch)))
        sdk_set(pool, &command, "TMPDIR", scratch);
    sdk_set(pool, &command, "CONTRACT_LENS_SERVICE", assembly_name(suite->service));
    sdk_set(pool, &command, "CONTRACT_LENS_OTHER_SERVICES", text_join(pool, &others, "/"));
    sdk_set(pool, &command, "CONTRACT_LENS_RUN_SETTINGS", run_settings_of(suite));
    sdk_set(pool, &command, "CONTRACT_LENS_FILTER", project_property(suite->project, "VSTestTestCaseFilter"));
    sdk_set(pool, &command, "CONTRACT_LENS_PLATFORM_ARGUMENTS",
            project_property(suite->project, "TestingPlatformCommandLineArguments"));
    sdk_set(pool, &command, "CONTRACT_LENS_CORRUPT", NULL); /* the switch of an early scaffold's host */
    return command;
}

static Step advance(Program *program, const Strings *output, int status)
{
    TestProgram *suite = (TestProgram *)program;
    if (!suite->building)
        return build_tests(suite);
    if (!suite->assembly) {
        if (status != 0)
            return sdk_failure(suite->pool, output, status);
        suite->assembly = sdk_built_assembly(suite->pool, output, suite->project->name);
        if (!suite->assembly || !choose_probe(suite))
            return (Step){.kind = STEP_BLOCKED,
                          .reason = pool_format(suite->pool,
                                                "The build of %s gave no program with a test runner. Does it "
                                                "reference Microsoft.NET.Test.Sdk?",
                                                program->name)};
    }
    Step step = tool_advance(&suite->probe, suite->pool, suite->folder, output, status);
    if (step.kind != STEP_READY)
        return step;
    const char *scratch = temporary_folder(suite->pool);
    if (!scratch)
        return (Step){.kind = STEP_BLOCKED,
                      .reason = pool_format(suite->pool,
                                            "No temporary folder can be made: %s. Name a place with TMPDIR.",
                                            strerror(errno))};
    step.command = probe_command(suite, scratch);
    return step;
}

/* ---- Which projects ---- */

static bool has_tests_of(const Scan *scan, const Service *service, const Project *project)
{
    VEC_EACH (test, scan->facts.tests) {
        if (!path_is_inside(test->at.path, project->folder))
            continue;
        VEC_EACH (exchange, test->exchanges)
            if (exchange->service == service)
                return true;
        VEC_EACH (doubted, test->doubted)
            if (*doubted == service)
                return true;
    }
    return false;
}

static bool has_hosting_package(const Project *project)
{
    VEC_EACH (reached, project->reachable)
        for (size_t i = 0; i < COUNT_OF(hosting_packages); i++)
            if (project_package(*reached, hosting_packages[i]))
                return true;
    return false;
}

/* A project that the lens sees hosting only other services is theirs. */
static bool may_host(const Scan *scan, const Service *service, const Project *project)
{
    if (has_tests_of(scan, service, project))
        return true;
    VEC_EACH (other, scan->facts.services)
        if (has_tests_of(scan, other, project))
            return false;
    return has_hosting_package(project);
}

static Program *program_for(Pool *pool, const Scan *scan, const Service *service, const Project *project)
{
    TestProgram *suite = POOL_NEW(pool, TestProgram);
    *suite = (TestProgram){
        .program = {project->name, test_command_text(pool, scan->facts.workspace, project->path), advance,
                    sdk_explain},
        .pool = pool,
        .scan = scan,
        .service = service,
        .project = project,
        .folder =
            pool_format(pool, "%s/%s", scan->root, test_command_folder(pool, scan->snapshot, project->path))};
    return &suite->program;
}

/* Where none shows a sign of hosting the service, all that could are run. */
static Programs find_suites(Pool *pool, const Scan *scan, const Service *service)
{
    const Workspace *workspace = scan->facts.workspace;
    const ServiceDetail *detail = service->detail;
    Programs hosting = {0}, all = {0};
    VEC_EACH (project, workspace->projects->projects) {
        if (!(*project)->runs_tests || !project_reaches(*project, detail->project))
            continue;
        Program *program = program_for(pool, scan, service, *project);
        vec_push(pool, &all, program);
        if (may_host(scan, service, *project))
            vec_push(pool, &hosting, program);
    }
    return hosting.count ? hosting : all;
}

const Runner dotnet_runner = {
    .input_endings =
        ".cs .csproj .props .targets .runsettings .razor .cshtml .resx .feature .json .yaml .yml",
    .find_suites = find_suites,
    .find_validator = validator_new,
};
