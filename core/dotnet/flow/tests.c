#include "core/dotnet/flow/tests.h"

#include "core/base/parallel.h"
#include "core/dotnet/flow/suite/suite.h"

/* The tests of one file. */
typedef struct {
    const Suite *suite;
    Candidate file;
    VEC(TestRun) runs;
} Job;

typedef struct {
    World world;
    const ProjectSet *projects;
    Pool **pools;   /* by worker */
    Suite **suites; /* by project; NULL for most */
    VEC(Job) jobs;
} Survey;

/* A test to run: a method, on the class that declares or inherits it. */
typedef struct {
    Job *job;
    Pool *results;
    const World *world;
    const CsType *type;
    const CsType *declarer;
    const CsMember *method;
    const char *skipped;
} Test;

static Machine *machine_for(Pool *pool, const Test *test)
{
    Machine *m = machine_new(pool, test->world, test->job->suite->project);
    m->home = test->job->suite->home;
    m->trace = POOL_NEW(pool, Trace);
    frame_push(m, NULL, (CsScope){test->type->project, test->type->parts.items[0]}, NULL, NULL);
    return m;
}

static bool is_step(const CsMember *method)
{
    return attribute_among(&method->attributes, "Given When Then StepDefinition");
}

/* Runs one row of a test; gives how many rows it has. */
static uint32_t run_row(const Test *test, uint32_t index)
{
    Pool *pool = pool_new();
    Machine *m = machine_for(pool, test);
    const Type *type = type_from_source(m, test->type, (Types){0});
    Found method = {type, test->method};
    while (method.type->source != test->declarer && method.type->base)
        method.type = method.type->base;
    const Rows rows = rows_of(m, method);
    const Value *instance = test_set_up(m, test->job->suite, type);
    const Arguments *arguments = &rows.items[index < rows.count ? index : 0];
    const Found own = method_find(m, type, test->method->name, arguments, NULL);
    const bool is_overridden = own.member && (own.member->modifiers & CS_OVERRIDE);
    invoke(m, is_overridden ? own : method, instance, arguments, NULL);
    if (outcome_matters(m)) {
        const Location at = {test->method->owner->file->path, test->method->line};
        test_tear_down(m, instance);
        if (is_step(test->method)) {
            m->trace->probes.count = 0;
            machine_doubt(m, at, "it is a step of a Gherkin scenario, and those are not followed");
        }
        TestRun run = {pool_format(test->results, "%s.%s", test->type->name, test->method->name),
                       {pool_strdup(test->results, at.path), at.line},
                       test->skipped,
                       .host = NULL};
        outcome_collect(&run, test->results, m, test->job->suite);
        vec_push(test->results, &test->job->runs, run);
    }
    const uint32_t count = rows.count;
    pool_free(pool);
    return count;
}

static bool has_concrete_subclass(const Test *test)
{
    VEC_EACH (derived, *cs_derived(test->world->program, test->job->suite->project, test->type->name))
        if (!((*derived)->modifiers & CS_ABSTRACT))
            return true;
    return false;
}

static void run_methods(Test test, Machine *m, const Type *type, const Type *level, Map *seen)
{
    test.declarer = level->source;
    VEC_EACH (part, level->source->parts)
        VEC_EACH (member, (*part)->members) {
            test.method = *member;
            test.skipped = NULL;
            if (test.method->kind != CS_METHOD || test.method->attributes.count == 0 ||
                (!is_step(test.method) &&
                 !method_is_test(m, type, (Found){level, test.method}, &test.skipped)))
                continue;
            const Type *owner = map_get(seen, test.method->name);
            if (owner && owner != level) /* a subclass has a test of that name */
                continue;
            map_put(m->pool, seen, test.method->name, level);
            m->steps = 0;
            for (uint32_t row = 0, rows = 1; row < rows; row++)
                rows = run_row(&test, row);
        }
}

static void run_class(Test test)
{
    if ((test.type->modifiers & CS_ABSTRACT) && has_concrete_subclass(&test))
        return;
    Pool *pool = pool_new();
    Machine *m = machine_for(pool, &test);
    const Type *type = type_from_source(m, test.type, (Types){0});
    Map seen = {0};
    for (const Type *level = type; level && level->source; level = level->base)
        run_methods(test, m, type, level, &seen);
    pool_free(pool);
}

/* A syntax error between declarations may hide tests. */
static void doubt_file(Job *job, Pool *pool, const CsFile *file)
{
    const Location at = {pool_strdup(pool, file->path), file->error_line};
    TestRun run = {at.path, at, .doubt = {at, "the code there does not parse"}};
    vec_push(pool, &run.files, at.path);
    VEC_EACH (service, job->suite->services)
        vec_push(pool, &run.doubted, *service);
    vec_push(pool, &job->runs, run);
}

static void run_file(void *context, size_t index, size_t worker)
{
    const Survey *survey = context;
    Job *job = &survey->jobs.items[index];
    const CsFile *file = cs_parse(survey->world.program, job->file.project, job->file.outline);
    if (!file)
        return;
    if (file->error_line)
        doubt_file(job, survey->pools[worker], file);
    VEC_EACH (decl, file->decls) {
        const CsType *type = cs_type_of(survey->world.program, job->file.project, *decl);
        /* A partial class runs once, from the first of its parts. */
        if (type && type->parts.items[0] == *decl &&
            ((*decl)->kind == CS_CLASS || (*decl)->kind == CS_RECORD))
            run_class((Test){job, survey->pools[worker], &survey->world, type, .declarer = NULL});
    }
}

static void discover(void *context, size_t index, size_t worker)
{
    const Survey *survey = context;
    survey->suites[index] = suite_discover(survey->pools[worker], &survey->world, survey->projects,
                                           survey->projects->projects.items[index]);
}

static void add_suite(Survey *survey, Facts *facts, Pool *pool, const Suite *suite)
{
    VEC_EACH (file, suite->candidates)
        vec_push(pool, &survey->jobs, (Job){suite, *file, .runs = {0}});
    VEC_EACH (service, suite->services)
        VEC_EACH (doubt, suite->unread)
            vec_push(pool, &facts->services.items[*service - facts->services.items].unread, *doubt);
}

void tests_follow(Facts *facts, Pool *pool, const Workspace *workspace)
{
    const size_t projects = workspace->projects->projects.count;
    Survey survey = {{workspace->program, workspace->snapshot, facts, downstreams_new(pool)},
                     workspace->projects,
                     pool_alloc(pool, parallel_workers() * sizeof(Pool *)),
                     pool_alloc(pool, projects * sizeof(Suite *)),
                     .jobs = {0}};
    for (size_t i = 0; i < parallel_workers(); i++)
        survey.pools[i] = pool_child(pool);
    parallel_for(projects, discover, &survey);
    for (size_t i = 0; i < projects; i++)
        if (survey.suites[i])
            add_suite(&survey, facts, pool, survey.suites[i]);
    parallel_for(survey.jobs.count, run_file, &survey);
    VEC_EACH (job, survey.jobs)
        VEC_EACH (run, job->runs)
            vec_push(pool, &facts->tests, *run);
}
