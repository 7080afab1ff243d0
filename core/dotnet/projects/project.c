#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <stdlib.h>

/* A project with what linking it to the others needs. */
typedef struct {
    Project project;
    References references;
    TestEvidence tests;
    bool is_referenced;
    const Project *reached_from; /* the last project whose walk came by */
} Unlinked;

typedef struct {
    Pool *pool;
    VEC(Unlinked *) drafts;
    Map by_path;
} Loader;

static Strings frameworks_of(Evaluation *evaluation)
{
    /* One TargetFramework overrides the list, except the one chosen from that list. */
    Strings frameworks =
        evaluation->chosen_framework ? (Strings){0} : expand_list(evaluation, "$(TargetFramework)");
    if (frameworks.count == 0)
        frameworks = expand_list(evaluation, "$(TargetFrameworks)");
    if (frameworks.count == 0 && *property_get(evaluation, "TargetFrameworkVersion"))
        frameworks =
            expand_list(evaluation, "net$(TargetFrameworkVersion.Replace('v', '').Replace('.', ''))");
    return frameworks;
}

static Strings symbols_of(Evaluation *evaluation, const char *framework)
{
    Strings symbols = expand_list(evaluation, "$(DefineConstants.Replace(',', ';').Replace(' ', ';'))");
    if (evaluation->sdks.count == 0)
        return symbols;
    if (!property_is(evaluation, "DisableImplicitConfigurationDefines", "true"))
        vec_push(evaluation->pool, &symbols, "DEBUG");
    if (framework && !property_is(evaluation, "DisableImplicitFrameworkDefines", "true"))
        framework_add_symbols(evaluation->pool, &symbols, framework);
    return symbols;
}

/* Evaluates from `start`, which it amends and gives true where what it found calls for another round. */
static bool evaluate_once(Unlinked *draft, Evaluation *start)
{
    Pool *pool = start->pool;
    Evaluation evaluation = *start;
    evaluate_properties(&evaluation);
    const Strings frameworks = frameworks_of(&evaluation);
    const char *newest = framework_newest(pool, &frameworks);
    if (newest && !start->chosen_framework && !*property_get(&evaluation, "TargetFramework")) {
        start->chosen_framework = newest;
        return true;
    }
    Project project = {.index = draft->project.index,
                       .path = start->path,
                       .folder = start->folder,
                       .name = path_stem(pool, start->path),
                       .frameworks = frameworks};
    draft->references = evaluate_items(&evaluation, &project);
    const bool has_test_sdk =
        project_package(&project, "Microsoft.NET.Test.Sdk") || uses_sdk(&evaluation, "MSTest.Sdk");
    if (has_test_sdk && !start->has_test_sdk && !*property_get(&evaluation, "IsTestProject")) {
        start->has_test_sdk = true;
        return true;
    }
    project.frameworks_at = evaluation.frameworks_at;
    project.symbols = symbols_of(&evaluation, newest);
    project.web_sdk = uses_sdk(&evaluation, "Microsoft.NET.Sdk.Web");
    project.executable = text_ends_nocase(property_get(&evaluation, "OutputType"), "Exe");
    project.properties = evaluation.properties;
    project.central_file = evaluation.central_file;
    project.problem = evaluation.problem;
    draft->project = project;
    VEC_EACH (sdk, evaluation.sdks)
        test_evidence_add(&draft->tests, *sdk);
    VEC_EACH (package, project.packages)
        test_evidence_add(&draft->tests, package->name);
    VEC_EACH (assembly, draft->references.assemblies)
        test_evidence_add(&draft->tests, *assembly);
    return false;
}

static void evaluate(Unlinked *draft, Evaluation start)
{
    while (evaluate_once(draft, &start))
        continue;
}

static void link_references(const Loader *loader, Unlinked *draft)
{
    Project *project = &draft->project;
    VEC_EACH (file, draft->references.projects) {
        Unlinked *other = map_get(&loader->by_path, (*file)->path);
        if (other && other != draft && other->reached_from != project) {
            other->reached_from = project;
            other->is_referenced = true;
            vec_push(loader->pool, &project->references, &other->project);
        }
    }
}

static void find_reachable(const Loader *loader, Unlinked *draft)
{
    Project *project = &draft->project;
    draft->reached_from = project;
    vec_push(loader->pool, &project->reachable, project);
    for (size_t i = 0; i < project->reachable.count; i++) {
        VEC_EACH (reference, project->reachable.items[i]->references) {
            Unlinked *other = loader->drafts.items[(*reference)->index];
            if (other->reached_from != project)
                vec_push(loader->pool, &project->reachable, *reference);
            other->reached_from = project;
        }
    }
}

static void decide_tests(const Loader *loader, Unlinked *draft)
{
    Project *project = &draft->project;
    TestEvidence inherited = {0};
    VEC_EACH (other, project->reachable)
        test_evidence_merge(&inherited, &loader->drafts.items[(*other)->index]->tests);
    project->test_framework = inherited.framework != TESTS_NONE ? inherited.framework : inherited.likely;
    /* With a framework and no runner, it is a support library if another project uses it. */
    const bool meant_to_run =
        !draft->is_referenced && (inherited.has_runner || draft->tests.framework != TESTS_NONE);
    const char *declared = project_property(project, "IsTestProject");
    const bool turned_off = text_is_nocase(declared, "false");
    project->runs_tests =
        !turned_off &&
        (draft->tests.has_runner || /* its framework may come with a package */
         (project->test_framework != TESTS_NONE && (meant_to_run || text_is_nocase(declared, "true"))));
}

static void find_files(Loader *loader, ProjectSet *set, Map *folders, const Snapshot *snapshot)
{
    Pool *pool = loader->pool;
    VEC_EACH (file, *snapshot_files(snapshot)) {
        const char *extension = strrchr(file->path, '.');
        if (text_is_nocase(extension, ".sln") || text_is_nocase(extension, ".slnx"))
            vec_push(pool, &set->solutions, file->path);
        if (!text_is_nocase(extension, ".csproj"))
            continue;
        Unlinked *draft = POOL_NEW(pool, Unlinked);
        draft->project = (Project){
            .index = loader->drafts.count, .path = file->path, .folder = path_folder(pool, file->path)};
        vec_push(pool, &loader->drafts, draft);
        vec_push(pool, &set->projects, &draft->project);
        map_put(pool, &loader->by_path, file->path, draft);
        map_put(pool, folders, draft->project.folder, draft);
    }
}

static uint64_t hash_project(uint64_t hash, const Project *project)
{
    const unsigned kind[] = {project->web_sdk, project->executable, project->runs_tests,
                             project->test_framework};
    hash = hash_more(hash + hash_bytes(kind, sizeof kind), project->path);
    hash = hash_more(hash, project->problem ? project->problem : "");
    VEC_EACH (package, project->packages)
        hash = hash_more(hash_more(hash, package->name), package->version ? package->version : "");
    VEC_EACH (using, project->usings)
        hash = hash_more(hash_more(hash + using->is_static, using->name), using->alias ? using->alias : "");
    VEC_EACH (symbol, project->symbols)
        hash = hash_more(hash, *symbol);
    VEC_EACH (reference, project->references)
        hash = hash_more(hash, (*reference)->path);
    for (size_t i = 0; i < project->properties.capacity; i++) {
        const MapEntry *property = &project->properties.entries[i];
        hash = property->value ? hash_more(hash + property->hash, property->value) : hash;
    }
    return hash;
}

const ProjectSet *projects_load(Pool *pool, ProjectCache *cache, const Snapshot *snapshot)
{
    ProjectSet *set = POOL_NEW(pool, ProjectSet);
    set->files = snapshot_files(snapshot);
    Loader loader = {.pool = pool};
    Map folders = {0};
    find_files(&loader, set, &folders, snapshot);
    VEC_EACH (draft, loader.drafts) {
        Evaluation start = {.pool = pool,
                            .snapshot = snapshot,
                            .cache = cache,
                            .project_folders = &folders,
                            .path = (*draft)->project.path,
                            .folder = (*draft)->project.folder};
        evaluate(*draft, start);
        link_references(&loader, *draft);
    }
    project_cache_sweep(cache);
    VEC_EACH (draft, loader.drafts)
        (*draft)->reached_from = NULL;
    VEC_EACH (draft, loader.drafts) {
        find_reachable(&loader, *draft);
        decide_tests(&loader, *draft);
        set->digest = hash_project(set->digest, &(*draft)->project);
    }
    return set;
}

const Project *project_preview(Pool *pool, const Snapshot *snapshot, const char *path)
{
    Unlinked *draft = POOL_NEW(pool, Unlinked);
    ProjectCache *cache = project_cache_new();
    evaluate(draft, (Evaluation){.pool = pool,
                                 .snapshot = snapshot,
                                 .cache = cache,
                                 .project_folders = &(Map){0},
                                 .path = pool_strdup(pool, path),
                                 .folder = path_folder(pool, path),
                                 .has_test_sdk = true});
    project_cache_free(cache);
    return &draft->project;
}

const char *project_property(const Project *project, const char *name)
{
    Pool *pool = pool_new();
    const char *value = map_get(&project->properties, text_lower(pool, name));
    pool_free(pool);
    return value && *value ? value : NULL;
}

const char *project_assembly_name(const Project *project)
{
    const char *name = project_property(project, "AssemblyName");
    return name ? name : project->name;
}

const Package *project_package(const Project *project, const char *name)
{
    VEC_EACH (package, project->packages)
        if (text_is_nocase(package->name, name))
            return package;
    return NULL;
}

static int compare_path_to_source(const void *path, const void *source)
{
    return strcmp(path, (*(const SourceFile *const *)source)->path);
}

bool project_compiles(const Project *project, const char *path)
{
    return project->sources.count && bsearch(path, project->sources.items, project->sources.count,
                                             sizeof *project->sources.items, compare_path_to_source);
}

bool project_reaches(const Project *project, const Project *other)
{
    VEC_EACH (reached, project->reachable)
        if (*reached == other)
            return true;
    return false;
}
