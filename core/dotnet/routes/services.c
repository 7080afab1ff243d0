#include "core/dotnet/routes/services.h"

#include "core/base/parallel.h"
#include "core/dotnet/routes/handler.h"
#include "core/lens/surface.h"

#include <stdatomic.h>

#define MAPS_CONTROLLERS                                                                                     \
    "MapControllers MapControllerRoute MapDefaultControllerRoute MapAreaControllerRoute UseMvc "             \
    "UseMvcWithDefaultRoute"
#define ADDS_CONTROLLERS "AddControllers AddControllersWithViews AddMvc AddMvcCore"
#define USES_FAST_ENDPOINTS "UseFastEndpoints MapFastEndpoints"
#define BUILDS_WEB_HOST                                                                                      \
    "WebApplication WebHost WebHostBuilder ConfigureWebHostDefaults ConfigureWebHost UseStartup"

/* A project that may be a service. */
typedef struct {
    const Project *project;
    const Startup *startup;
    const Settings *settings;
    CsTypes controllers, endpoints;
    Findings findings;
} Candidate;

/* A mapped route, a controller or a FastEndpoints class. */
typedef struct {
    Candidate *candidate;
    Style style;
    const void *subject;
    Findings findings;
    size_t first; /* where its routes start among the candidate's */
} Job;

typedef struct ServiceSearch {
    const Workspace *workspace;
    Pool **pools; /* one for each worker */
    VEC(Candidate) candidates;
    atomic_size_t unfollowed; /* of those */
    VEC(Job) jobs;
    Map wanted; /* see Reader */
    bool gates_only;
    Reader *readers; /* one for each candidate and worker, as schemas depend on the service's settings */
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
    return project->runs_tests ? project->web_sdk : project->executable;
}

/* Whether start-up makes one of those calls, or may where it could not be followed. */
static bool may_call(CsProgram *program, const Candidate *candidate, const char *names)
{
    if (startup_find(candidate->startup, names))
        return true;
    if (!candidate->startup->partial || !cs_mentioning(program, candidate->project, BUILDS_WEB_HOST)->count)
        return false;
    VEC_EACH (project, candidate->project->reachable)
        if (cs_mentioning(program, *project, names)->count)
            return true;
    return false;
}

static void follow_candidate(const Search *search, Candidate *candidate, Pool *pool)
{
    CsProgram *program = search->workspace->program;
    const Project *project = candidate->project;
    if (!cs_entry_point(program, project).member)
        return;
    candidate->startup = startup_follow(pool, program, search->workspace->snapshot, project);
    candidate->settings = settings_of(pool, program, project, candidate->startup);
    if (may_call(program, candidate, MAPS_CONTROLLERS " " ADDS_CONTROLLERS))
        candidate->controllers = controllers_find(pool, program, project);
    if (may_call(program, candidate, USES_FAST_ENDPOINTS))
        candidate->endpoints = fast_endpoints_find(pool, program, project);
}

/* Reads the controllers as if start-up had set nothing, only to have what they use parsed. */
static void read_ahead(const Search *search, const Project *project)
{
    static const Settings defaults;
    Pool *pool = pool_new();
    Reader reader = {pool, search->workspace->program, &defaults,
                     .wanted = search->gates_only ? &search->wanted : NULL};
    const CsTypes controllers = controllers_find(pool, reader.program, project);
    for (uint32_t i = 0; i < controllers.count && atomic_load(&search->unfollowed); i++)
        controller_read(&(Findings){0}, &reader, controllers.items[i]);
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
        if (!(*project)->web_sdk && !cs_mentioning(program, *project, BUILDS_WEB_HOST)->count)
            continue;
        vec_push(pool, &search->candidates, (Candidate){.project = *project});
        VEC_EACH (other, (*project)->reachable)
            vec_push(pool, &reached, *other);
    }
    cs_prepare(program, &reached);
    atomic_store(&search->unfollowed, search->candidates.count);
    parallel_for(2 * (size_t)search->candidates.count, follow_or_read_ahead, search);
}

static void read_job(void *context, size_t index, size_t worker)
{
    const Search *search = context;
    Job *job = &search->jobs.items[index];
    const Candidate *candidate = job->candidate;
    Reader *reader =
        &search->readers[worker * search->candidates.count + (size_t)(candidate - search->candidates.items)];
    reader->pool = search->pools[worker];
    reader->program = search->workspace->program;
    reader->settings = candidate->settings;
    reader->wanted = search->gates_only ? &search->wanted : NULL;
    job->findings = (Findings){0};
    if (job->style == STYLE_MINIMAL)
        mapped_route_read(&job->findings, reader, candidate->startup, job->subject);
    else if (job->style == STYLE_CONTROLLER)
        controller_read(&job->findings, reader, job->subject);
    else
        fast_endpoint_read(&job->findings, reader, job->subject);
}

static void read_routes(Search *search, Pool *pool)
{
    VEC_EACH (candidate, search->candidates) {
        for (size_t i = 0; candidate->startup && i < candidate->startup->routes.count; i++)
            vec_push(pool, &search->jobs,
                     (Job){candidate, STYLE_MINIMAL, .subject = &candidate->startup->routes.items[i]});
        VEC_EACH (type, candidate->controllers)
            vec_push(pool, &search->jobs, (Job){candidate, STYLE_CONTROLLER, .subject = *type});
        VEC_EACH (type, candidate->endpoints)
            vec_push(pool, &search->jobs, (Job){candidate, STYLE_FAST, .subject = *type});
    }
    search->readers = pool_alloc(pool, parallel_workers() * search->candidates.count * sizeof(Reader));
    parallel_for(search->jobs.count, read_job, search);
    VEC_EACH (job, search->jobs) {
        job->first = job->candidate->findings.routes.count;
        findings_merge(&job->candidate->findings, pool, &job->findings);
    }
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
    const ServiceDetail detail = {project, startup};
    pages_add(&candidate->findings, pool, workspace, &detail);
    Service service = {
        .name = project->name,
        .project = project->path,
        .frameworks = project->frameworks,
        .frameworks_at = project->frameworks_at,
        .shown_at = candidate->findings.shown_at,
        .routes = candidate->findings.routes,
        .routes_partial = candidate->findings.partial || candidate->settings->rewrites_routes ||
                          startup->partial || has_hidden_declarations(&candidate->controllers),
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

void services_find(Facts *facts, Doubts *unread, Pool *pool, Workspace *workspace)
{
    Search *search = workspace->search = POOL_NEW(pool, Search);
    search->workspace = workspace;
    search->gates_only = facts->gates_only;
    search->pools = parallel_pools(pool);
    VEC_EACH (project, workspace->projects->projects)
        if ((*project)->problem)
            vec_push(pool, unread, (Doubt){{(*project)->path, 1}, (*project)->problem});
    find_candidates(search, pool);
    read_routes(search, pool);
    VEC_EACH (candidate, search->candidates) {
        if (candidate->findings.shown_at.path)
            vec_push(pool, &facts->services, service_of(pool, workspace, candidate));
        else
            note_unread_files(unread, pool, workspace->program, candidate->project);
    }
}

static void want_requested(Search *search, Pool *pool, const Facts *facts)
{
    Surface **surfaces = pool_alloc(pool, facts->services.count * sizeof(Surface *));
    VEC_EACH (test, facts->tests) {
        VEC_EACH (exchange, test->exchanges) {
            if (!exchange->service)
                continue;
            Surface **surface = &surfaces[exchange->service - facts->services.items];
            *surface = *surface ? *surface : surface_new(pool, exchange->service);
            const Endpoint *endpoint = surface_resolve(*surface, exchange);
            VEC_EACH (route, endpoint->routes) {
                const RouteDetail *detail = (*route)->detail;
                if (detail)
                    map_put(pool, &search->wanted, pointer_key(pool, detail->handler), detail);
            }
        }
    }
}

static bool is_wanted(const Search *search, Pool *pool, const Job *job)
{
    VEC_EACH (route, job->findings.routes) {
        const RouteDetail *detail = route->detail;
        if (detail && detail->controller && map_get(&search->wanted, pointer_key(pool, detail->handler)))
            return true;
    }
    return false;
}

void services_complete(const Facts *facts, Pool *pool, const Workspace *workspace)
{
    Search *search = workspace->search;
    if (!search || !search->gates_only)
        return;
    want_requested(search, pool, facts);
    uint32_t kept = 0;
    VEC_EACH (job, search->jobs)
        if (is_wanted(search, pool, job))
            search->jobs.items[kept++] = *job;
    search->jobs.count = kept;
    parallel_for(search->jobs.count, read_job, search);
    /* The same routes come again in the same order, and the service shares its candidate's array. */
    VEC_EACH (job, search->jobs)
        memcpy(job->candidate->findings.routes.items + job->first, job->findings.routes.items,
               job->findings.routes.count * sizeof(Route));
}
