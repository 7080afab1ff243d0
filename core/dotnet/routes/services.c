#include "core/dotnet/routes/services.h"

#include "core/base/parallel.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/jobs.h"

#include <stdatomic.h>

typedef struct {
    const Workspace *workspace;
    RouteStore *store; /* NULL where only the gates are wanted */
    Pool **pools;      /* one for each worker */
    Candidates candidates;
    atomic_size_t unfollowed; /* of those */
} Search;

/* A test project or a plain program can hold a whole service, but not if it is there to drive another. */
static bool may_be_service(const Project *project)
{
    if (project_package(project, "BenchmarkDotNet"))
        return false;
    if (project->web_sdk && !project->runs_tests)
        return true;
    VEC_EACH (reference, project->references)
        if ((*reference)->web_sdk && (project->runs_tests || (*reference)->executable))
            return false;
    return project->runs_tests
               ? project->web_sdk
               : project->executable || project_package(project, "Amazon.Lambda.AspNetCoreServer");
}

static bool mentions_host(CsProgram *program, const Project *project)
{
    return cs_mentioning(program, project, known_names(MEANS_WEB_HOST))->count;
}

/* Whether start-up makes such a call, or may where it could not be followed. */
static bool may_call(CsProgram *program, const Candidate *candidate, Means means)
{
    if (startup_meaning(candidate->startup, means) ||
        (candidate->startup->lost.reason && candidate->project->web_sdk))
        return true;
    if (!candidate->startup->partial || !mentions_host(program, candidate->project))
        return false;
    VEC_EACH (project, candidate->project->reachable)
        if (cs_mentioning(program, *project, known_names(means))->count)
            return true;
    return false;
}

/* Nobody keeps API controllers in a host that does not serve them: a package's call then maps them. */
static bool package_maps_controllers(CsProgram *program, const Project *project)
{
    bool has_package = false;
    VEC_EACH (package, project->packages)
        has_package |= !sounds_like_platform(package->name);
    return project->web_sdk && has_package && cs_mentioning(program, project, "ApiController")->count;
}

static void follow_candidate(const Search *search, Candidate *candidate, Pool *pool)
{
    CsProgram *program = search->workspace->program;
    const Project *project = candidate->project;
    if (!cs_entry_point(program, project).member && !startup_function(program, project))
        return;
    candidate->startup = startup_follow(pool, program, search->workspace->snapshot, project);
    if (search->store)
        candidate->used = pool_copy(pool, &(Usage){pool, .reads_places = true}, sizeof(Usage));
    usage_watch(candidate->used);
    candidate->settings = settings_of(pool, program, project, candidate->startup);
    candidate->conventions.transformer = candidate->startup->token_transformer;
    candidate->conventions.is_versioned = startup_find(candidate->startup, "AddApiVersioning");
    odata_read_model(&candidate->conventions, pool, candidate->startup);
    usage_watch(NULL);
    if (may_call(program, candidate, MEANS_MAPS_CONTROLLERS) || package_maps_controllers(program, project))
        candidate->controllers = controllers_find(pool, program, project);
    if (may_call(program, candidate, MEANS_MAPS_ENDPOINT_CLASSES))
        candidate->endpoints = fast_endpoints_find(pool, program, project);
    if (may_call(program, candidate, MEANS_MAPS_MARKED_METHODS))
        candidate->marked = wolverine_find(pool, program, project);
}

/* Reads the controllers as if start-up had set nothing, only to have what they use parsed. */
static void read_ahead(const Search *search, const Project *project)
{
    static const Settings defaults;
    Pool *pool = pool_new();
    Reader reader = {pool, search->workspace->program, &defaults, .wanted = search->store ? NULL : &(Map){0}};
    const CsTypes controllers = controllers_find(pool, reader.program, project);
    for (uint32_t i = 0; i < controllers.count && atomic_load(&search->unfollowed); i++)
        controller_routes_read(&(Findings){0}, &reader, &(Conventions){0}, controllers.items[i]);
    pool_free(pool);
}

/* One start-up takes one core, so the cores left over read ahead meanwhile. */
static void follow_or_read_ahead(void *context, size_t index, size_t worker)
{
    Search *search = context;
    const size_t count = search->candidates.count;
    if (index < count) {
        follow_candidate(search, &search->candidates.items[index], search->pools[worker]);
        atomic_fetch_sub(&search->unfollowed, 1);
    } else if (atomic_load(&search->unfollowed)) {
        read_ahead(search, search->candidates.items[index - count].project);
    }
}

static bool names_any(CsProgram *program, const Project *project, const CsOutline *declaring)
{
    VEC_EACH (name, *cs_outline_names(declaring))
        if (cs_mentioning(program, project, *name)->count)
            return true;
    return false;
}

/* A plain program builds a web host itself, or names a class of a library that does. */
static bool may_start_host(CsProgram *program, const Project *project)
{
    if (project->web_sdk || mentions_host(program, project) || startup_function(program, project))
        return true;
    VEC_EACH (library, project->reachable)
        if (!(*library)->executable)
            VEC_EACH (outline, *cs_mentioning(program, *library, known_names(MEANS_WEB_HOST)))
                if (names_any(program, project, *outline))
                    return true;
    return false;
}

static void find_candidates(Search *search, Pool *pool)
{
    CsProgram *program = search->workspace->program;
    ProjectList possible = {0};
    ProjectList reached = {0};
    VEC_EACH (project, search->workspace->projects->projects)
        if (may_be_service(*project))
            vec_push(pool, &possible, *project);
    cs_prepare(program, &possible);
    VEC_EACH (project, possible) {
        if (!may_start_host(program, *project))
            continue;
        vec_push(pool, &search->candidates, (Candidate){.project = *project});
        VEC_EACH (other, (*project)->reachable)
            vec_push(pool, &reached, *other);
    }
    cs_prepare(program, &reached);
    atomic_store(&search->unfollowed, search->candidates.count);
    const size_t rounds = search->store && route_store_is_warm(search->store) ? 1 : 2;
    parallel_for(rounds * search->candidates.count, follow_or_read_ahead, search);
}

static void add_test_projects(Service *service, Pool *pool, const ProjectSet *projects,
                              const Project *project)
{
    static const char *const frameworks[] = {
        [TESTS_NONE] = "unknown", [TESTS_XUNIT2] = "xUnit v2", [TESTS_XUNIT3] = "xUnit v3",
        [TESTS_NUNIT] = "NUnit",  [TESTS_MSTEST] = "MSTest",   [TESTS_TUNIT] = "TUnit",
    };
    VEC_EACH (other, projects->projects)
        if ((*other)->runs_tests && project_reaches(*other, project))
            vec_push(pool, &service->test_projects,
                     (TestProject){(*other)->name, (*other)->path, frameworks[(*other)->test_framework]});
}

static bool has_hidden_declarations(const CsTypes *types)
{
    VEC_EACH (type, *types)
        VEC_EACH (decl, (*type)->parts)
            if ((*decl)->file->error_line)
                return true;
    return false;
}

static Service service_of(Pool *pool, const Workspace *workspace, Candidate *candidate)
{
    const Project *project = candidate->project;
    const Startup *startup = candidate->startup;
    const ServiceDetail detail = {project, startup, workspace->program};
    Service service = {
        .name = project->name,
        .project = project->path,
        .frameworks = project->frameworks,
        .frameworks_at = project->frameworks_at,
        .shown_at = candidate->findings.shown_at,
        .routes = candidate->findings.routes,
        .routes_partial = candidate->findings.partial || candidate->settings->rewrites_routes ||
                          startup->partial || package_mapping(startup) ||
                          has_hidden_declarations(&candidate->controllers),
        .routes_prefixed = candidate->settings->rewrites_routes || startup_find(startup, "UsePathBase"),
        .unmatched = response_without_body(candidate->settings, 404, (Location){0}),
        .detail = pool_copy(pool, &detail, sizeof detail),
    };
    if (startup_find(startup,
                     "MapFallback MapFallbackToFile MapFallbackToPage MapFallbackToController UseSpa"))
        service.unmatched = (RouteResponse){.status = 404};
    add_test_projects(&service, pool, workspace->projects, project);
    return service;
}

/* A web project is cleared of being a service only if all of it could be read. */
static void note_unread_files(Doubts *unread, Pool *pool, CsProgram *program, const Project *project)
{
    const CsOutlines *outlines = cs_outlines(program, project);
    VEC_EACH (outline, *outlines)
        if (cs_outline_problem(*outline))
            vec_push(pool, unread, (Doubt){{cs_outline_path(*outline), 1}, cs_outline_problem(*outline)});
}

/* Only one side of a conflict is read, and the other may start the service differently. */
static void note_conflicts(Service *service, Pool *pool, CsProgram *program, const Project *project)
{
    const char *words =
        pool_format(pool, "%s %s", known_names(MEANS_WEB_HOST), known_names(MEANS_REGISTERS_CLIENT));
    VEC_EACH (outline, *cs_outlines(program, project)) {
        const CsWords starting = cs_outline_conflict(*outline) ? cs_words(pool, words) : (CsWords){0};
        if (cs_outline_mentions_any(*outline, &starting))
            vec_push(pool, &service->unread,
                     (Doubt){{cs_outline_path(*outline), cs_outline_conflict(*outline)},
                             "its start-up holds a merge conflict"});
    }
}

static bool is_site(const Search *search, Candidate *candidate)
{
    if (!site_is_mostly_pages(&candidate->findings.routes))
        return false;
    route_jobs_read_in_full(search->workspace->route_jobs, candidate);
    return !site_has_api(&candidate->findings.routes);
}

static bool add_service(Facts *facts, Pool *pool, const Search *search, Candidate *candidate)
{
    if (!candidate->startup)
        return false;
    const ServiceDetail detail = {candidate->project, candidate->startup, search->workspace->program};
    pages_add(&candidate->findings, pool, search->workspace, &detail);
    if (!candidate->findings.shown_at.path)
        candidate->findings.shown_at = framework_api(candidate->startup);
    const Doubt hidden = candidate->findings.shown_at.path
                             ? (Doubt){0}
                             : hidden_api(pool, search->workspace, &detail, &candidate->findings.routes);
    if ((!candidate->findings.shown_at.path && !hidden.reason) || is_site(search, candidate))
        return false;
    Service service = service_of(pool, search->workspace, candidate);
    if (hidden.reason) {
        service.shown_at = hidden.at;
        service.unread = (Doubts){pool_copy(pool, &hidden, sizeof hidden), 1, 1};
    }
    note_conflicts(&service, pool, search->workspace->program, candidate->project);
    vec_push(pool, &facts->services, service);
    return true;
}

void services_find(Facts *facts, Doubts *unread, Pool *pool, Workspace *workspace, RouteStore *store)
{
    Search search = {workspace, store, .pools = parallel_pools(pool)};
    VEC_EACH (project, workspace->projects->projects)
        if ((*project)->problem)
            vec_push(pool, unread, (Doubt){{(*project)->path, 1}, (*project)->problem});
    find_candidates(&search, pool);
    workspace->route_jobs = route_jobs_run(pool, workspace->program, &search.candidates, store);
    VEC_EACH (candidate, search.candidates)
        if (!add_service(facts, pool, &search, candidate))
            note_unread_files(unread, pool, workspace->program, candidate->project);
}

void services_complete(const Facts *facts, const Workspace *workspace)
{
    if (workspace->route_jobs)
        route_jobs_read_requested(workspace->route_jobs, facts);
}
