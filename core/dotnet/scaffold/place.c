/* Where the suite goes: where it is already, in a test project that can host the service, or in a new one. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/surroundings.h"
#include "core/repo/ignored.h"

#include <stdlib.h>

enum { OLDEST_FRAMEWORK = 8, OLDEST_LANGUAGE = 12 };

int framework_major(const Project *project)
{
    long newest = 0;
    VEC_EACH (framework, project->frameworks) {
        const long major = strchr(*framework, '.') ? strtol(*framework + strlen("net"), NULL, 10) : 0;
        newest = major > newest && major < 100 ? major : newest;
    }
    return (int)newest;
}

const char *sdk_folder(Pool *pool, const Snapshot *snapshot, const char *folder)
{
    while (*folder && !snapshot_find(snapshot, path_resolve(pool, folder, "global.json")))
        folder = path_folder(pool, folder);
    return folder;
}

const char *testing_platform_at(Pool *pool, const Snapshot *snapshot, const char *folder)
{
    folder = sdk_folder(pool, snapshot, folder);
    const SourceFile *file = snapshot_find(snapshot, path_resolve(pool, folder, "global.json"));
    Text text = {0};
    Error error = {0};
    const Doc *settings = file && snapshot_read(&text, pool, snapshot, file, &error)
                              ? doc_parse_json(pool, file->path, text.data, text.size, &error)
                              : NULL;
    error_done(&error);
    return text_is_nocase(doc_text(doc_get(settings, "test"), "runner"), "Microsoft.Testing.Platform")
               ? folder
               : NULL;
}

const SourceFile *host_file_of(const Project *project)
{
    const SourceFile *host = NULL;
    bool generated = false; /* by what stands beside it: in format 1, a ResponseCorruption.cs */
    VEC_EACH (source, project->sources) {
        host = text_is(path_name((*source)->path), HOST_FILE) ? *source : host;
        generated =
            generated || text_among(path_name((*source)->path), BASE_HOST_FILE " ResponseCorruption.cs");
    }
    return generated ? host : NULL;
}

static bool tests_service(const Suite *suite, const Project *project)
{
    return project->runs_tests && project != suite->detail->project &&
           project_reaches(project, suite->detail->project);
}

static bool references_service(const Suite *suite, const Project *project)
{
    VEC_EACH (reference, project->references)
        if (*reference == suite->detail->project)
            return true;
    return false;
}

/* It hosts services in memory, this one alone, and its compiler and framework take the generated code. */
static bool is_suitable(const Suite *suite, const Project *project)
{
    const char *language = project_property(project, "LangVersion");
    const long version = language ? strtol(language, NULL, 10) : 0;
    if (!tests_service(suite, project) || project->problem || project->test_framework == TESTS_NONE ||
        project->test_framework == TESTS_TUNIT || project->frameworks.count != 1 || host_file_of(project) ||
        framework_major(project) < OLDEST_FRAMEWORK || (version && version < OLDEST_LANGUAGE) ||
        is_old_xunit(project_package(project, "xunit")) ||
        text_is_nocase(project_property(project, "EnableDefaultCompileItems"), "false"))
        return false;

    /* What it sets up for all of its tests, such as containers, would run for these too. */
    if (cs_mentioning(suite->workspace->program, project, "SetUpFixture AssemblyInitialize AssemblyFixture")
            ->count)
        return false;
    bool hosts = false;
    VEC_EACH (other, project->reachable) {
        hosts = hosts || project_package(*other, "Microsoft.AspNetCore.Mvc.Testing");
        if ((*other)->web_sdk && (*other)->executable && *other != project &&
            !project_reaches(suite->detail->project, *other))
            return false;
    }
    return hosts;
}

static bool declares(const Suite *suite, const Project *project, const char *name)
{
    VEC_EACH (reached, project->reachable)
        VEC_EACH (outline, *cs_outlines(suite->workspace->program, *reached))
            if (strings_have(cs_outline_names(*outline), name))
                return true;
    return false;
}

/* A namespace hides the type of the same name from the whole project, unless the two live side by side. */
static const char *namespace_for(const Suite *suite, const Project *seen_from, const char *dotted)
{
    Pool *pool = suite->pool;
    const char *space = cs_namespace_name(pool, dotted),
               *first = pool_strndup(pool, space, strcspn(space, "."));
    if (!declares(suite, seen_from, first))
        return space;
    VEC_EACH (source, suite->detail->project->sources) {
        Text text = {0};
        Error error = {0};
        snapshot_read(&text, pool, suite->workspace->snapshot, *source, &error);
        error_done(&error);
        if (text_has(text.data, pool_format(pool, "namespace %s.", first)) ||
            text_has(text.data, pool_format(pool, "namespace %s;", first)))
            return space;
    }
    return text_replace(pool, text_replace(pool, space, ".", ""), "@", "");
}

static void adopt(Suite *suite, const Project *project, const char *folder)
{
    const char *root = project_property(project, "RootNamespace");
    const char *below = text_replace(suite->pool, folder + strlen(project->folder), "/", ".");
    suite->project = project;
    suite->project_path = project->path;
    suite->kind = project->test_framework;
    suite->folder = folder;
    suite->space =
        namespace_for(suite, project, pool_format(suite->pool, "%s.%s", root ? root : project->name, below));
}

static bool adopt_earlier_suite(Suite *suite)
{
    VEC_EACH (item, suite->workspace->projects->projects) {
        const Project *project = *item;
        const SourceFile *host = tests_service(suite, project) ? host_file_of(project) : NULL;
        const char *text = host ? suite_read(suite, host->path) : NULL;
        const bool ours =
            text && (references_service(suite, project) ||
                     text_has(text, pool_format(suite->pool, "Runs %s in", suite->service->name)));
        if (!ours || project->test_framework == TESTS_NONE || project->test_framework == TESTS_TUNIT ||
            !path_is_inside(host->path, project->folder))
            continue;
        adopt(suite, project, path_folder(suite->pool, host->path));
        const char *declared = text_starts(text, "namespace ") ? text : strstr(text, "\nnamespace ");
        if (declared) {
            declared = strchr(declared, ' ') + 1;
            suite->space = pool_strndup(suite->pool, declared, strcspn(declared, "; {\r\n"));
        }
        return true;
    }
    return false;
}

static bool holds_files(const Suite *suite, const char *folder)
{
    VEC_EACH (file, *snapshot_files(suite->workspace->snapshot))
        if (text_starts_nocase(file->path, folder) && file->path[strlen(folder)] == '/')
            return true;
    return false;
}

/* The first of the two that holds nothing yet, or NULL. */
static const char *free_folder(const Suite *suite, const char *parent, const char *prefix)
{
    static const char *const names[] = {"ContractTests", "ProviderTests"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder =
            path_resolve(suite->pool, parent, pool_format(suite->pool, "%s%s", prefix, names[i]));
        if (folder && !holds_files(suite, folder))
            return folder;
    }
    return NULL;
}

/* How many of the project's tests send the service a request. */
static size_t count_tests(const Scan *scan, const Service *service, const Project *project)
{
    size_t count = 0;
    VEC_EACH (test, scan->facts.tests)
        count += test->exchanges.count && test->exchanges.items->service == service &&
                 path_is_inside(test->at.path, project->folder);
    return count;
}

/* How much the project is this service's own: by its tests, its reference and its name. */
static size_t closeness(const Suite *suite, const Project *project)
{
    if (!tests_service(suite, project))
        return 0;
    return 1 + 4 * count_tests(suite->scan, suite->service, project) +
           2 * (size_t)references_service(suite, project) + text_starts(project->name, suite->service->name);
}

static bool adopt_suitable_project(Suite *suite)
{
    const Project *best = NULL;
    VEC_EACH (project, suite->workspace->projects->projects)
        if (is_suitable(suite, *project) && (!best || closeness(suite, *project) > closeness(suite, best)))
            best = *project;
    const char *folder = best ? free_folder(suite, best->folder, "") : NULL;
    if (folder)
        adopt(suite, best, folder);
    return folder != NULL;
}

static void find_solutions(Suite *suite)
{
    size_t best_depth = 0;
    VEC_EACH (path, suite->workspace->projects->solutions) {
        const char *data = suite_read(suite, *path), *folder = path_folder(suite->pool, *path);
        Strings listed = {0};
        Error error = {0};
        if (data)
            solution_projects(&listed, suite->pool, &(Text){data, strlen(data), ENCODING_UTF8}, *path,
                              &error);
        error_done(&error);
        bool lists = false;
        VEC_EACH (project, listed)
            lists = lists || text_is_nocase(*project, suite->service->project);
        if (!lists)
            continue;
        vec_push(suite->pool, &suite->solutions, *path);
        const size_t depth = path_is_inside(suite->service->project, folder) ? strlen(folder) + 2 : 1;
        if (depth > best_depth) {
            suite->solutions.items[suite->solutions.count - 1] = suite->solutions.items[0];
            suite->solutions.items[0] = *path;
            best_depth = depth;
        }
    }
}

/* The project that would compile the sources below `folder` as its own, or NULL. */
static const Project *enclosing_project(const Suite *suite, const char *folder)
{
    VEC_EACH (project, suite->workspace->projects->projects)
        if (text_is(folder, (*project)->folder) || path_is_inside(folder, (*project)->folder))
            return *project;
    return NULL;
}

static const char *tests_folder(Suite *suite, const Project *model)
{
    Pool *pool = suite->pool;
    if (model && tests_service(suite, model) && !enclosing_project(suite, path_folder(pool, model->folder)))
        return path_folder(pool, model->folder);
    const char *base = path_folder(pool, suite->detail->project->folder);
    const char *around = suite->solutions.count ? path_folder(pool, suite->solutions.items[0]) : NULL;
    if (around && path_is_inside(suite->service->project, around))
        base = around;
    if (text_is_nocase(path_name(base), "src"))
        base = path_folder(pool, base);
    while (*base && enclosing_project(suite, base))
        base = path_folder(pool, base);

    /* The SDK leaves only folders that start with a dot out of the project above them. */
    const Project *enclosing = enclosing_project(suite, base);
    if (enclosing) {
        scaffold_note(suite->result, pool,
                      "The tests go in .tests, as %s would compile any other folder as its own.",
                      enclosing->name);
        return ".tests";
    }
    static const char *const names[] = {"tests", "test"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder = path_resolve(pool, base, names[i]);
        if (enclosing_project(suite, folder))
            return base;
        if (holds_files(suite, folder))
            return folder;
    }
    const char *usual = path_resolve(pool, base, names[0]);
    return snapshot_ignores(suite->workspace->snapshot, pool_format(pool, "%s/any.cs", usual)) ? base : usual;
}

/* The test project whose framework to follow: one of the service's, else any. */
static const Project *model_project(const Suite *suite)
{
    const Project *model = NULL;
    VEC_EACH (project, suite->workspace->projects->projects)
        if ((*project)->runs_tests && (*project)->test_framework != TESTS_NONE &&
            (!model || closeness(suite, *project) > closeness(suite, model)))
            model = *project;
    return model;
}

static bool place_new_project(Suite *suite)
{
    Pool *pool = suite->pool;
    const Project *model = model_project(suite);
    const char *parent = tests_folder(suite, model);
    suite->folder = free_folder(suite, parent, pool_format(pool, "%s.", suite->service->name));
    if (!suite->folder) {
        suite->result->blocker =
            pool_format(pool,
                        "%s/%s.ContractTests holds other files. Move them, or make it a test "
                        "project that references the service and Microsoft.AspNetCore.Mvc.Testing.",
                        parent, suite->service->name);
        return false;
    }
    suite->is_new = true;
    suite->project_path = pool_format(pool, "%s/%s.csproj", suite->folder, path_name(suite->folder));
    suite->project = project_preview(pool, suite->workspace->snapshot, suite->project_path);
    suite->space = namespace_for(suite, suite->detail->project, path_name(suite->folder));
    suite->kind = suite->project->test_framework ? suite->project->test_framework
                  : model                        ? model->test_framework
                                                 : TESTS_XUNIT2;
    if (suite->kind == TESTS_TUNIT)
        scaffold_note(suite->result, pool,
                      "The tests are written for xUnit v3: TUnit is read, but not generated.");

    /* xUnit v2 cannot run on Microsoft.Testing.Platform. */
    if (suite->kind == TESTS_TUNIT ||
        (suite->kind == TESTS_XUNIT2 && testing_platform_at(pool, suite->workspace->snapshot, suite->folder)))
        suite->kind = TESTS_XUNIT3;
    return true;
}

/* Beyond the SDK's recommended rules, which the generated code follows. */
static bool has_own_rules(Suite *suite)
{
    static const char *const names[] = {".editorconfig", ".globalconfig", "Directory.Build.props",
                                        "Directory.Build.targets", "Directory.Packages.props"};
    static const char signs[] =
        "Analyzer StyleCop Roslynator .ruleset >All< -all< -All< AllEnabled .severity "
        ":error :warning xUnit1004";
    if (!suite->is_new && has_any_part(suite_read(suite, suite->project_path),
                                       "StyleCop Sonar Roslynator Meziantou xUnit1004 >All<"))
        return true;
    for (const char *folder = suite->folder;; folder = path_folder(suite->pool, folder)) {
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (has_any_part(suite_read(suite, path_resolve(suite->pool, folder, names[i])), signs))
                return true;
        if (!*folder)
            return false;
    }
}

bool suite_place(Suite *suite)
{
    if (!cs_entry_point(suite->workspace->program, suite->detail->project).member) {
        suite->result->blocker = pool_format(suite->pool,
                                             "%s has no Main, which a test host starts. Add one that builds "
                                             "the web host around its Startup class.",
                                             suite->service->name);
        return false;
    }
    find_solutions(suite);
    if (!adopt_earlier_suite(suite) && !adopt_suitable_project(suite) && !place_new_project(suite))
        return false;
    suite->framework = framework_of(suite->kind);
    suite->has_own_rules = has_own_rules(suite);
    suite->testing_platform = testing_platform_at(suite->pool, suite->workspace->snapshot, suite->folder);

    /* Templates save project files with CRLF on every system, so a source file tells more. */
    const Project *sample = suite->is_new ? suite->detail->project : suite->project;
    const char *path = sample->sources.count ? vec_last(&sample->sources)->path : sample->path;
    suite->crlf = text_has(suite_read(suite, path), "\r\n");
    return true;
}
