#include "core/dotnet/routes/jobs.h"

#include "core/base/parallel.h"
#include "core/dotnet/csharp/instance.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/lens/surface.h"

typedef enum { JOB_MAPPED, JOB_CONTROLLER, JOB_FAST, JOB_WOLVERINE } JobKind;

/* A mapped route or a class. */
typedef struct {
    Candidate *candidate;
    JobKind kind;
    const void *subject;
    size_t size;     /* of its source */
    const char *key; /* in the store */
    const KeptRoutes *kept;
    Findings findings;
    size_t first; /* where its routes start among the candidate's */
} Job;

struct RouteJobs {
    Pool *pool;
    Pool **pools; /* one for each worker */
    CsProgram *program;
    RouteStore *store;
    Map *readers; /* for each worker: by candidate, as schemas depend on the service's settings */
    VEC(Job) all;
    VEC(Job *) chosen; /* to be read again */
    Map wanted;        /* see Reader */
};

static Findings read_subject(const Job *job, Reader *reader)
{
    const Candidate *candidate = job->candidate;
    Findings findings = {0};
    if (job->kind == JOB_MAPPED)
        mapped_route_read(&findings, reader, candidate->startup, job->subject);
    else if (job->kind == JOB_CONTROLLER)
        controller_routes_read(&findings, reader, &candidate->conventions, job->subject);
    else if (job->kind == JOB_FAST)
        fast_endpoint_read(&findings, reader, job->subject);
    else
        wolverine_read(&findings, reader, job->subject);
    return findings;
}

static Reader *reader_for(const RouteJobs *jobs, const Job *job, size_t worker)
{
    Pool *pool = jobs->pools[worker];
    void **slot = map_slot_at(pool, &jobs->readers[worker], job->candidate);
    Reader *reader = *slot ? *slot : (*slot = POOL_NEW(pool, Reader));
    const Settings *settings = job->candidate->settings;
    if (!reader->pool)
        *reader = (Reader){pool, jobs->program, settings, .wiring = &settings->pipeline->wiring};
    if (!jobs->store && !reader->instances)
        reader->instances = instances_new(pool);
    reader->is_compared = jobs->store && route_store_for_comparison(jobs->store);
    reader->wanted = jobs->store ? NULL : &jobs->wanted;
    return reader;
}

/* A route's detail leads into a program, which has to be this scan's. So the routes are sketched anew. */
static bool renew_details(const RouteJobs *jobs, Job *job, size_t worker)
{
    const Reader sketcher = {jobs->pools[worker], jobs->program, job->candidate->settings, .sketches = true};
    Reader *reader = pool_copy(sketcher.pool, &sketcher, sizeof sketcher);
    Routes routes = read_subject(job, reader).routes;
    if (routes.count != job->kept->findings.routes.count)
        return false;
    for (uint32_t i = 0; i < routes.count; i++) {
        const void *detail = routes.items[i].detail;
        routes.items[i] = job->kept->findings.routes.items[i];
        routes.items[i].detail = detail;
    }
    job->findings = job->kept->findings;
    job->findings.routes = routes;
    return true;
}

/* Each job has a Usage of its own, so it shares nothing that is resolved with the next. */
static Findings read_apart(const RouteJobs *jobs, const Job *job, Reader *reader)
{
    Pool *scratch = pool_new();
    reader->instances = instances_new(scratch);
    const Findings findings = read_subject(job, reader);
    for (uint32_t i = 0; reader->is_compared && i < findings.routes.count; i++)
        route_store_for_comparison(jobs->store)(reader, &findings.routes.items[i]);
    reader->instances = NULL;
    pool_free(scratch);
    return findings;
}

static void read_to_keep(const RouteJobs *jobs, Job *job, size_t worker)
{
    Pool *pool = jobs->pools[worker];
    KeptRoutes *kept = POOL_NEW(pool, KeptRoutes);
    *kept = (KeptRoutes){jobs->pool, .used = {pool, .reads_places = true}};
    usage_add_type(&kept->used, job->kind == JOB_MAPPED ? NULL : job->subject);
    usage_watch(&kept->used);
    job->findings = kept->findings = read_apart(jobs, job, reader_for(jobs, job, worker));
    usage_watch(NULL);
    job->kept = kept;
}

static void read_first(void *context, size_t index, size_t worker)
{
    const RouteJobs *jobs = context;
    Job *job = &jobs->all.items[index];
    if (!jobs->store)
        job->findings = read_subject(job, reader_for(jobs, job, worker));
    else if (!job->kept || !renew_details(jobs, job, worker))
        read_to_keep(jobs, job, worker);
}

/* The same routes come again in the same order, and the service shares its candidate's array. */
static void read_again(void *context, size_t index, size_t worker)
{
    const RouteJobs *jobs = context;
    const Job *job = jobs->chosen.items[index];
    const Routes routes = read_subject(job, reader_for(jobs, job, worker)).routes;
    if (routes.count)
        memcpy(job->candidate->findings.routes.items + job->first, routes.items,
               routes.count * sizeof(Route));
}

static size_t weigh_first(const void *context, size_t index)
{
    return ((const RouteJobs *)context)->all.items[index].size;
}

static size_t weigh_again(const void *context, size_t index)
{
    return ((const RouteJobs *)context)->chosen.items[index]->size;
}

static void add_job(RouteJobs *jobs, Job job, const char *path, size_t position)
{
    if (jobs->store) {
        job.key =
            pool_format(jobs->pool, "%s\n%d %s %zu", job.candidate->project->path, job.kind, path, position);
        job.kept = route_store_find(jobs->store, job.key);
    }
    vec_push(jobs->pool, &jobs->all, job);
}

static void add_classes(RouteJobs *jobs, Candidate *candidate, JobKind kind, const CsTypes *types)
{
    VEC_EACH (type, *types) {
        const CsDecl *decl = (*type)->parts.items[0];
        add_job(jobs, (Job){candidate, kind, *type, .size = decl->end - decl->start}, decl->file->path,
                decl->start);
    }
}

RouteJobs *route_jobs_run(Pool *pool, CsProgram *program, const Candidates *candidates, RouteStore *store)
{
    RouteJobs *jobs = POOL_NEW(pool, RouteJobs);
    *jobs = (RouteJobs){pool, parallel_pools(pool), program, store,
                        .readers = pool_alloc(pool, parallel_workers() * sizeof(Map))};
    VEC_EACH (candidate, *candidates)
        if (store && candidate->startup)
            route_store_add_service(store, candidate->project, candidate->startup, candidate->used);
    VEC_EACH (candidate, *candidates) {
        for (size_t i = 0; candidate->startup && i < candidate->startup->routes.count; i++)
            add_job(jobs, (Job){candidate, JOB_MAPPED, .subject = &candidate->startup->routes.items[i]}, "",
                    i);
        add_classes(jobs, candidate, JOB_CONTROLLER, &candidate->controllers);
        add_classes(jobs, candidate, JOB_FAST, &candidate->endpoints);
        add_classes(jobs, candidate, JOB_WOLVERINE, &candidate->marked);
    }
    parallel_for_heaviest_first(jobs->all.count, read_first, weigh_first, jobs);
    VEC_EACH (job, jobs->all) {
        job->first = job->candidate->findings.routes.count;
        findings_merge(&job->candidate->findings, pool, &job->findings);
        if (store)
            route_store_put(store, job->candidate->project, job->key, job->kept);
    }
    if (store)
        route_store_close(store);
    return jobs;
}

static void want_route(RouteJobs *jobs, const Route *route, int status)
{
    const RouteDetail *detail = route->detail;
    if (detail)
        handler_want(jobs->pool, &jobs->wanted, detail, status);
}

/* Drift takes every route of a service that has a contract. It decides no gate here, so a large service is
 * spared the search for what each route throws. */
static void want_requested(RouteJobs *jobs, const Facts *facts)
{
    enum { SEARCHED_ROUTES = 100 };
    VEC_EACH (service, facts->services)
        for (uint32_t i = 0; service->contracts.count && i < service->routes.count; i++)
            want_route(jobs, &service->routes.items[i], service->routes.count <= SEARCHED_ROUTES ? 0 : 200);
    Surface **surfaces = pool_alloc(jobs->pool, facts->services.count * sizeof(Surface *));
    VEC_EACH (test, facts->tests) {
        VEC_EACH (exchange, test->exchanges) {
            if (!exchange->service)
                continue;
            Surface **surface = &surfaces[exchange->service - facts->services.items];
            *surface = *surface ? *surface : surface_new(jobs->pool, exchange->service);
            const Endpoint *endpoint = surface_resolve(*surface, exchange);
            VEC_EACH (route, endpoint->routes)
                want_route(jobs, *route, exchange->status ? exchange->status : 200);
        }
    }
}

static bool is_wanted(const RouteJobs *jobs, const Job *job)
{
    VEC_EACH (route, job->findings.routes) {
        const RouteDetail *detail = route->detail;
        if (detail && map_get_at(&jobs->wanted, detail->handler))
            return true;
    }
    return false;
}

/* Of one candidate, or of all where that is NULL. */
static void read_wanted(RouteJobs *jobs, const Candidate *candidate)
{
    jobs->chosen.count = 0;
    VEC_EACH (job, jobs->all)
        if ((!candidate || job->candidate == candidate) && is_wanted(jobs, job))
            vec_push(jobs->pool, &jobs->chosen, job);
    parallel_for_heaviest_first(jobs->chosen.count, read_again, weigh_again, jobs);
}

void route_jobs_read_in_full(RouteJobs *jobs, const Candidate *candidate)
{
    if (jobs->store)
        return;
    VEC_EACH (route, candidate->findings.routes)
        if (route->kind == ROUTE_API)
            want_route(jobs, route, 0);
    read_wanted(jobs, candidate);
}

void route_jobs_read_requested(RouteJobs *jobs, const Facts *facts)
{
    if (jobs->store)
        return;
    want_requested(jobs, facts);
    read_wanted(jobs, NULL);
}

void route_jobs_read_service(RouteJobs *jobs, const Service *service)
{
    VEC_EACH (job, jobs->all) {
        if (text_is(job->candidate->project->path, service->project)) {
            route_jobs_read_in_full(jobs, job->candidate);
            return;
        }
    }
}
