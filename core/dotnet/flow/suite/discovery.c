/* Which files can hold provider tests. Parsing is the dear part of a scan, so this goes by outlines alone: a
 * file counts if it mentions a way to host a service, or a name that such a file declares. */
#include "core/dotnet/flow/suite/suite.h"

static const char seeds[] =
    "WebApplicationFactory TestWebApplicationFactory TestServer UseTestServer GetTestServer GetTestClient "
    "AlbaHost IAlbaHost AppFixture TestEndpointAsync MicrocksContainer MicrocksBuilder IMicrocksClient "
    "CreateClient CreateDefaultClient Program";

/* Where no file mentions those, a package may supply the host, or the tests may run it out of process. Unit
 * tests use the second list's words too, so that is only for a project that is known to send requests. */
#define HTTP_WORDS                                                                                           \
    "HttpClient RestClient FlurlClient CreateHttpClient HttpStatusCode IsSuccessStatusCode "                 \
    "EnsureSuccessStatusCode "                                                                               \
    "GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync ReadFromJsonAsync ReadAsStringAsync GetStringAsync"
#define VERB_WORDS "GetAsync PostAsync PutAsync PatchAsync DeleteAsync HttpRequestMessage"

static void find_services(Pool *pool, Suite *suite, const World *world)
{
    const Project *project = suite->project;
    const ProjectList itself = {&project, 1, 1};
    const ProjectList *circles[] = {&itself, &project->references, &project->reachable};
    for (size_t i = 0; i < COUNT_OF(circles) && suite->services.count == 0; i++)
        VEC_EACH (other, *circles[i])
            if (service_of_project(world, *other))
                vec_push(pool, &suite->services, service_of_project(world, *other));
}

/* The tests' own code is what they reach apart from applications and the libraries of those. */
static void find_home(Pool *pool, Suite *suite, const ProjectSet *projects)
{
    suite->home = pool_alloc(pool, projects->projects.count * sizeof(bool));
    VEC_EACH (project, suite->project->reachable)
        suite->home[(*project)->index] = true;
    VEC_EACH (project, suite->project->reachable)
        if ((*project)->web_sdk && !(*project)->runs_tests && (*project)->test_framework == TESTS_NONE &&
            !project_package(*project, "Microsoft.AspNetCore.Mvc.Testing"))
            VEC_EACH (used, (*project)->reachable)
                suite->home[(*used)->index] = false;
    VEC_EACH (service, suite->services)
        VEC_EACH (used, ((const ServiceDetail *)(*service)->detail)->project->reachable)
            suite->home[(*used)->index] = false;
    suite->home[suite->project->index] = true;
}

/* Moves to `found` each file that mentions one of the words; gives the names that those declare. */
static CsWords sift(Pool *pool, Candidates *waiting, Candidates *found, const CsWords *words, Map *seen)
{
    CsWords declared = {0};
    uint32_t kept = 0;
    VEC_EACH (file, *waiting) {
        if (!cs_outline_mentions_any(file->outline, words)) {
            waiting->items[kept++] = *file;
            continue;
        }
        vec_push(pool, found, *file);
        VEC_EACH (name, *cs_outline_names(file->outline))
            if (!map_get(seen, *name)) {
                map_put(pool, seen, *name, *name);
                vec_push(pool, &declared, cs_word(*name));
            }
    }
    waiting->count = kept;
    return declared;
}

static void find_starters(Pool *pool, Suite *suite, CsProgram *program)
{
    const CsWords marks = cs_words(
        pool,
        "SetUpFixture AssemblyInitialize ModuleInitializer CollectionDefinition AssemblyFixture TestSession");
    VEC_EACH (outline, *cs_outlines(program, suite->project)) {
        const bool is_hook =
            cs_outline_mentions(*outline, "Before") && cs_outline_mentions(*outline, "Assembly");
        const CsFile *file = is_hook || cs_outline_mentions_any(*outline, &marks)
                                 ? cs_parse(program, suite->project, *outline)
                                 : NULL;
        for (uint32_t i = 0; file && i < file->decls.count; i++) {
            const CsType *type = cs_type_of(program, suite->project, file->decls.items[i]);
            if (type && type->parts.items[0] == file->decls.items[i])
                vec_push(pool, &suite->starters, type);
        }
    }
}

static Candidates list_files(Pool *pool, Suite *suite, CsProgram *program)
{
    Candidates files = {0};
    VEC_EACH (project, suite->project->reachable) {
        if (!suite->home[(*project)->index])
            continue;
        VEC_EACH (outline, *cs_outlines(program, *project)) {
            if (cs_outline_conflict(*outline)) /* no test of the project can be built */
                vec_push(pool, &suite->unread,
                         (Doubt){{cs_outline_path(*outline), cs_outline_conflict(*outline)},
                                 "it holds a merge conflict"});
            if (cs_outline_problem(*outline))
                vec_push(pool, &suite->unread,
                         (Doubt){{cs_outline_path(*outline), 1}, cs_outline_problem(*outline)});
            else
                vec_push(pool, &files, (Candidate){*project, *outline});
        }
    }
    return files;
}

static void sift_all(Pool *pool, Candidates *waiting, Candidates *found, const char *first)
{
    CsWords names = cs_words(pool, first);
    for (Map seen = {0}; names.count > 0;)
        names = sift(pool, waiting, found, &names, &seen);
}

static void find_features(Pool *pool, Suite *suite, const World *world)
{
    const Project *project = suite->project;
    const SourceFiles files = snapshot_files_from(
        world->snapshot, *project->folder ? pool_format(pool, "%s/", project->folder) : "");
    VEC_EACH (file, files)
        if (text_ends_nocase(file->path, ".feature"))
            vec_push(pool, &suite->features, file);
}

static bool sends_requests(const Project *project)
{
    return project_package(project, "Microsoft.AspNetCore.Mvc.Testing") ||
           project_package(project, "Microsoft.AspNetCore.TestHost") ||
           project_package(project, "Aspire.Hosting.Testing");
}

static void take_candidates(Pool *pool, Suite *suite, const World *world, const char *words)
{
    Candidates found = {0};
    sift_all(pool, &suite->other_files, &found, words);
    if (found.count && !suite->features.count)
        find_features(pool, suite, world);
    VEC_EACH (file, found)
        if (file->project == suite->project)
            vec_push(pool, &suite->candidates, *file);
    if (suite->candidates.count)
        find_starters(pool, suite, world->program);
}

void suite_look_further(Pool *pool, const World *world, Suite *suite)
{
    if (!suite->candidates.count && !suite->features.count)
        take_candidates(pool, suite, world, HTTP_WORDS);
}

Suite *suite_discover(Pool *pool, const World *world, const ProjectSet *projects, const Project *project)
{
    Suite *suite = POOL_NEW(pool, Suite);
    suite->project = project;
    find_services(pool, suite, world);
    if (!project->runs_tests ||
        (!suite->services.count && !project_package(project, "Microcks.Testcontainers") &&
         !project_package(project, "Microcks.Aspire")))
        return NULL;
    find_home(pool, suite, projects);
    suite->other_files = list_files(pool, suite, world->program);
    take_candidates(pool, suite, world, seeds);
    if (!suite->candidates.count && !suite->features.count && sends_requests(project))
        take_candidates(pool, suite, world, HTTP_WORDS " " VERB_WORDS);
    return suite;
}
