#include "core/dotnet/flow/tests.h"

#include "core/base/parallel.h"
#include "core/dotnet/flow/suite/cache.h"
#include "core/dotnet/flow/suite/steps.h"

#include <stdlib.h>

/* The tests of one file. */
typedef struct {
    const Suite *suite;
    Candidate file;
    const SourceFile *feature; /* in place of `file`; or NULL */
    FileTests *results;
    bool is_known; /* from an earlier scan */
} Job;

typedef struct {
    World world;
    const ProjectSet *projects;
    Standing standing;
    Lookups *lookups; /* by worker */
    Suite **suites;   /* by project; NULL for most */
    VEC(Job) jobs;
    Map launches; /* of the jobs' hosts, by signature */
    Launches all_launches, new_launches;
    void (*meanwhile)(const Facts *facts, const Workspace *workspace);
} Survey;

/* A test class on the bench. Its set-up is followed once; each test starts from an image of the result. */
typedef struct {
    Job *job;
    Machine *m;
    const Typed *type;
    const Value *instance;
    PoolImage *ready;
} Bench;

typedef struct {
    Found method;
    const char *skipped;
    Truth is_test;
    bool may_skip;
} Test;
typedef VEC(Test) Tests;

static void record(const Bench *bench, const Test *test)
{
    Machine *m = bench->m;
    const CsMember *method = test->method.member;
    const Location at = {method->owner->file->path, method->line};
    test_tear_down(m, bench->instance);
    if (test->is_test == MAYBE) {
        m->trace->probes.count = 0;
        machine_doubt(m, at, "whether it runs is up to an attribute that has no source here");
    }
    TestRun run = {pool_format(m->pool, "%s.%s", bench->type->name, method->name), at, test->skipped,
                   .host = NULL};
    const TestHosts hosts = outcome_collect(&run, m, bench->job->suite);
    file_tests_add(bench->job->results, &run, &hosts);
}

static void run_test(const Bench *bench, const Test *test)
{
    Machine *m = bench->m;
    pool_restore(m->pool, bench->ready);
    if (test->may_skip)
        m->trace->skips = (Escapes){
            .count = m->trace->skips.count + 1,
            .at = {test->method.member->owner->file->path, test->method.member->attributes.items->line}};
    const Rows rows = rows_of(m, test->method);
    PoolImage *with_rows = rows.count > 1 ? pool_save(m->pool) : NULL;
    for (uint32_t i = 0; i < rows.count; i++) {
        if (i > 0)
            pool_restore(m->pool, with_rows);
        const Found own = method_find(m, bench->type, test->method.member->name, &rows.items[i], NULL);
        const bool is_overridden = own.member && (own.member->modifiers & CS_OVERRIDE);
        const Value *result =
            invoke(m, is_overridden ? own : test->method, bench->instance, &rows.items[i], NULL);
        VEC_EACH (argument, rows.items[i])
            if (text_is(argument->name, EXPECTED_RESULT))
                ledger_assert(m, values_equal(m, result, argument->value), machine_here(m));
        if (outcome_matters(m))
            record(bench, test);
    }
    free(with_rows);
}

static void add_tests(Machine *m, Tests *tests, const Typed *type, const Typed *level)
{
    VEC_EACH (part, level->source->parts)
        VEC_EACH (member, (*part)->members) {
            Test test = {{level, *member}, .is_test = NO};
            if ((*member)->kind == CS_METHOD && (*member)->attributes.count)
                test.is_test = method_is_test(m, type, test.method, &test.skipped, &test.may_skip);
            if (test.is_test == NO)
                continue;
            bool is_hidden = false; /* by a subclass's test of that name */
            for (uint32_t i = 0; i < tests->count && tests->items[i].method.type != level; i++)
                is_hidden |= text_is(tests->items[i].method.member->name, (*member)->name);
            if (!is_hidden)
                vec_push(m->pool, tests, test);
        }
}

static bool has_concrete_subclass(const World *world, const Project *project, const CsType *type)
{
    VEC_EACH (derived, *cs_derived(world->program, project, type->name))
        if (!((*derived)->modifiers & CS_ABSTRACT))
            return true;
    return false;
}

/* A Layer 2 call in the set-up serves every test of the class, and one that asserts it is enough. */
static void share_set_up_results(TestRuns *runs, uint32_t first, const Trace *set_up)
{
    uint32_t index = 0;
    VEC_EACH (probe, set_up->probes) {
        const Verification *best = NULL;
        for (uint32_t i = first; (*probe)->verification && i < runs->count; i++) {
            const TestRun *run = &runs->items[i];
            if (!run->not_running && index < run->verifications.count &&
                (!best || run->verifications.items[index].use > best->use))
                best = &run->verifications.items[index];
        }
        for (uint32_t i = first; best && i < runs->count; i++) {
            const TestRun *run = &runs->items[i];
            if (run->verifications.items && index < run->verifications.count)
                run->verifications.items[index] = *best;
        }
        index += (*probe)->verification != NULL;
    }
}

static Machine *machine_for(Pool *pool, const Survey *survey, const Job *job, size_t worker)
{
    Machine *m = machine_new(pool, &survey->world, &survey->lookups[worker], job->suite->project);
    m->home = job->suite->home;
    m->trace = POOL_NEW(pool, Trace);
    return m;
}

/* What cannot be read there may hide tests. */
static void doubt_file(const Job *job, Location at, const char *reason)
{
    Pool *pool = job->results->pool;
    TestRun run = {at.path, at, .doubt = {at, reason}};
    vec_push(pool, &run.files, at.path);
    VEC_EACH (service, job->suite->services)
        vec_push(pool, &run.doubted, *service);
    file_tests_add(job->results, &run, &(TestHosts){0});
}

/* A class with no test of its own, whose base is a package's and is told the service, may inherit them all.
 */
static void doubt_inherited_tests(Machine *m, const Job *job, const Typed *type)
{
    const Typed *root = type_root(type);
    const CsDecl *decl = type->source->parts.items[0];
    if (!root->source && !type_kind(root) && !(type->source->modifiers & CS_ABSTRACT) &&
        is_over_service(m, root))
        doubt_file(job, (Location){decl->file->path, decl->line},
                   pool_format(m->pool, "its tests may come from %s, which has no source here", root->name));
}

static void run_class(const Survey *survey, Job *job, size_t worker, const CsType *source)
{
    /* The tests are listed in memory of their own, so that the image of the set-up does not grow with them.
     */
    Pool *pool = pool_new();
    Machine *lister = machine_for(pool_child(pool), survey, job, worker);
    const CsScope scope = {source->project, source->parts.items[0]};
    frame_push(lister, NULL, scope, NULL, NULL);
    Bench bench = {job, NULL, type_from_source(lister, source, (TypedList){0}), .ready = NULL};
    Tests tests = {0};
    for (const Typed *level = bench.type; level && level->source; level = type_base(level))
        add_tests(lister, &tests, bench.type, level);
    Machine *m = bench.m = machine_for(pool, survey, job, worker);
    frame_push(m, NULL, scope, NULL, NULL);
    if (tests.count &&
        !((source->modifiers & CS_ABSTRACT) && has_concrete_subclass(&survey->world, m->project, source))) {
        bench.instance = test_set_up(m, job->suite, bench.type);
        bench.ready = pool_save(pool);
        const uint32_t first = job->results->runs.count;
        for (uint32_t i = 0; i < tests.count; i++)
            run_test(&bench, &tests.items[i]);
        pool_restore(pool, bench.ready);
        share_set_up_results(&job->results->runs, first, m->trace);
        free(bench.ready);
    }
    if (!tests.count && bench.type && bench.type->source)
        doubt_inherited_tests(m, job, bench.type);
    pool_free(pool);
}

static void run_scenarios(Machine *m, const Job *job, const Feature *feature)
{
    const char *path = job->feature->path;
    frame_push(m, NULL, (CsScope){m->project, NULL}, NULL, NULL);
    const Bindings *bindings = bindings_read(m, job->suite);
    PoolImage *ready = pool_save(m->pool);
    VEC_EACH (scenario, feature->scenarios) {
        pool_restore(m->pool, ready);
        scenario_run(m, bindings, path, feature, scenario);
        if (!outcome_matters(m))
            continue;
        test_tear_down(m, UNKNOWN);
        TestRun run = {pool_format(m->pool, "%s: %s", feature->title, scenario->title),
                       {path, scenario->line},
                       .host = NULL};
        VEC_EACH (tag, scenario->tags)
            run.not_running = text_is_nocase(*tag, "ignore") ? "it is ignored" : run.not_running;
        const TestHosts hosts = outcome_collect(&run, m, job->suite);
        file_tests_add(job->results, &run, &hosts);
    }
    free(ready);
}

/* Its results are not kept between scans, as any new file may hold a step of it. */
static void run_feature(const Survey *survey, Job *job, size_t worker)
{
    Pool *pool = pool_new();
    const Location top = {job->feature->path, 1};
    Error error = {0};
    Text text;
    job->results->used.is_open = true;
    const bool is_read = snapshot_read(&text, pool, survey->world.snapshot, job->feature, &error);
    const Feature feature = is_read ? gherkin_read(pool, text.data) : (Feature){0};
    if (feature.title)
        run_scenarios(machine_for(pool, survey, job, worker), job, &feature);
    else
        doubt_file(job, top,
                   is_read ? "it is no Gherkin feature in a language that is known here" : error.message);
    error_done(&error);
    pool_free(pool);
}

static void run_file(const Survey *survey, Job *job, size_t worker)
{
    const CsFile *file = cs_parse(survey->world.program, job->file.project, job->file.outline);
    job->results->used.is_open = !file;
    if (!file)
        return;
    usage_add(&job->results->used, file->path);
    if (file->error_line)
        doubt_file(job, (Location){file->path, file->error_line}, "the code there does not parse");
    VEC_EACH (decl, file->decls) {
        const CsType *type = cs_type_of(survey->world.program, job->file.project, *decl);
        /* A partial class runs once, from the first of its parts. */
        if (type && type->parts.items[0] == *decl &&
            ((*decl)->kind == CS_CLASS || (*decl)->kind == CS_RECORD))
            run_class(survey, job, worker, type);
    }
}

static void run_job(void *context, size_t index, size_t worker)
{
    const Survey *survey = context;
    Job *job = &survey->jobs.items[index];
    if (job->is_known)
        return;
    lookups_watch(&survey->lookups[worker], &job->results->used);
    (job->feature ? run_feature : run_file)(survey, job, worker);
    lookups_watch(&survey->lookups[worker], NULL);
}

static size_t weigh_job(const void *context, size_t index)
{
    const Survey *survey = context;
    const Job *job = &survey->jobs.items[index];
    return (job->feature ? job->feature
                         : snapshot_find(survey->world.snapshot, cs_outline_path(job->file.outline)))
        ->size;
}

static void discover(void *context, size_t index, size_t worker)
{
    const Survey *survey = context;
    survey->suites[index] = suite_discover(survey->lookups[worker].pool, &survey->world, survey->projects,
                                           survey->projects->projects.items[index]);
}

/* Before a service is said to have no test, its suites are searched for one whose host a package supplies. */
static void look_for_missing_tests(const Survey *survey, Pool *pool)
{
    const Service *first = survey->world.facts->services.items;
    const size_t count = survey->projects->projects.count;
    bool *is_tested = pool_alloc(pool, survey->world.facts->services.count * sizeof(bool));
    for (size_t i = 0; i < count; i++)
        if (survey->suites[i] && survey->suites[i]->candidates.count)
            VEC_EACH (service, survey->suites[i]->services)
                is_tested[*service - first] = true;
    for (size_t i = 0; i < count; i++) {
        bool is_wanted = false;
        for (uint32_t j = 0; survey->suites[i] && j < survey->suites[i]->services.count; j++)
            is_wanted |= !is_tested[survey->suites[i]->services.items[j] - first];
        if (is_wanted)
            suite_look_further(pool, &survey->world, survey->suites[i]);
    }
}

/* The projects that the tests can see. */
static ProjectList projects_in_reach(const Survey *survey, Pool *pool)
{
    const ProjectList *all = &survey->projects->projects;
    bool *is_listed = pool_alloc(pool, all->count * sizeof(bool));
    ProjectList reached = {0};
    for (uint32_t i = 0; i < all->count; i++)
        for (uint32_t j = 0;
             survey->suites[i] && survey->suites[i]->candidates.count + survey->suites[i]->features.count &&
             j < all->items[i]->reachable.count;
             j++) {
            const Project *project = all->items[i]->reachable.items[j];
            if (!is_listed[project->index])
                vec_push(pool, &reached, project);
            is_listed[project->index] = true;
        }
    return reached;
}

static FileTests *results_new(const Survey *survey, Pool *pool, const char *key)
{
    Pool *own = pool_child(pool);
    const FileTests results = {own, pool_strdup(own, key), .services = survey->world.facts->services.items,
                               .used.pool = own};
    return pool_copy(own, &results, sizeof results);
}

static void add_jobs(Survey *survey, Pool *pool, const Suite *suite)
{
    Strings starters = {0};
    VEC_EACH (starter, suite->starters)
        vec_push(pool, &starters, (*starter)->name);
    const char *set_up = text_join(pool, &starters, " ");
    VEC_EACH (file, suite->candidates) {
        const char *key =
            pool_format(pool, "%s\n%s\n%s", suite->project->path, cs_outline_path(file->outline), set_up);
        FileTests *known = map_get(&survey->standing.results, key);
        vec_push(pool, &survey->jobs,
                 (Job){suite, *file, NULL, known ? known : results_new(survey, pool, key), known != NULL});
    }
    VEC_EACH (feature, suite->features)
        vec_push(pool, &survey->jobs,
                 (Job){suite, .feature = *feature, .results = results_new(survey, pool, (*feature)->path)});
}

static void add_unread(Facts *facts, Pool *pool, const Suite *suite)
{
    VEC_EACH (service, suite->services)
        VEC_EACH (doubt, suite->unread)
            vec_push(pool, &facts->services.items[*service - facts->services.items].unread, *doubt);
}

/* A project that cannot be read may be any service's tests. */
static void add_unread_projects(Facts *facts, Pool *pool, const ProjectSet *projects)
{
    VEC_EACH (project, projects->projects)
        if ((*project)->problem)
            VEC_EACH (service, facts->services)
                vec_push(pool, &service->unread, (Doubt){{(*project)->path, 1}, (*project)->problem});
}

static void add_launch(Survey *survey, Pool *pool, const Recipe *recipe)
{
    void **slot = map_slot(pool, &survey->launches, recipe->signature);
    if (*slot)
        return;
    Launch *known = map_get(&survey->standing.launches, recipe->signature);
    Launch *launch = *slot = known ? known : launch_new(pool, recipe);
    vec_push(pool, &survey->all_launches, launch);
    if (!known)
        vec_push(pool, &survey->new_launches, launch);
}

static void launch_or_meanwhile(void *context, size_t index, size_t worker)
{
    const Survey *survey = context;
    if (index < survey->new_launches.count)
        launch_run(survey->new_launches.items[index], &survey->world, &survey->lookups[worker]);
    else
        survey->meanwhile(survey->world.facts, survey->world.facts->workspace);
}

static void run_launches(Survey *survey, Pool *pool)
{
    VEC_EACH (job, survey->jobs)
        for (uint32_t i = 0; i < job->results->runs.count; i++)
            if (!file_tests_repeats(job->results, i))
                VEC_EACH (host, job->results->hosts.items[i])
                    add_launch(survey, pool, &host->recipe);
    parallel_for(survey->new_launches.count + 1, launch_or_meanwhile, survey);
}

static void hand_in(Survey *survey, Pool *scratch, Facts *facts, Pool *pool, TestCache *cache)
{
    uint32_t first = facts->tests.count;
    VEC(FileTests *) results = {0};
    VEC_EACH (job, survey->jobs) {
        vec_push(scratch, &results, job->results);
        file_tests_hand_in(job->results, facts, pool);
    }
    run_launches(survey, scratch);
    VEC_EACH (launch, survey->all_launches)
        pool_share(pool, (*launch)->pool);
    VEC_EACH (result, results) {
        file_tests_add_targets(*result, facts, first, pool, &survey->launches);
        first += (*result)->runs.count;
    }
    if (!facts->is_base)
        test_cache_end(cache, &survey->world, results.items, results.count, &survey->all_launches);
}

void tests_follow(Facts *facts, Pool *pool, const Workspace *workspace,
                  void (*meanwhile)(const Facts *facts, const Workspace *workspace))
{
    Pool *scratch = pool_new();
    const size_t projects = workspace->projects->projects.count, workers = parallel_workers();
    Survey survey = {.world = {workspace->program, workspace->snapshot, .facts = facts},
                     .projects = workspace->projects,
                     .lookups = pool_alloc(scratch, workers * sizeof(Lookups)),
                     .suites = pool_alloc(scratch, projects * sizeof(Suite *)),
                     .meanwhile = meanwhile};
    for (size_t i = 0; i < workers; i++)
        survey.lookups[i].pool = pool_child(scratch);
    parallel_for(projects, discover, &survey);
    look_for_missing_tests(&survey, scratch);
    const ProjectList reached = projects_in_reach(&survey, scratch);
    cs_prepare(workspace->program, &reached);
    survey.standing = test_cache_begin(workspace->tests, scratch, &survey.world);
    for (size_t i = 0; i < projects; i++)
        if (survey.suites[i]) {
            add_jobs(&survey, scratch, survey.suites[i]);
            add_unread(facts, pool, survey.suites[i]);
        }
    add_unread_projects(facts, pool, workspace->projects);
    parallel_for_heaviest_first(survey.jobs.count, run_job, weigh_job, &survey);
    hand_in(&survey, scratch, facts, pool, workspace->tests);
    pool_free(scratch);
}
