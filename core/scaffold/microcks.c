#include "core/scaffold/microcks.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scaffold/choose.h"
#include "core/scaffold/pinned.h"

typedef struct {
    Scaffold *result;
    Pool *pool;
    MicrocksRun *run;
    const Contract *contract; /* NULL where it is still to be pinned */
    Map exchanges;            /* the Strings of names in APIExamples files, by operation and status */
} Survey;

static PRINTF_LIKE(3) void warn(Survey *survey, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Hazard hazard = {at, pool_vformat(survey->pool, format, arguments)};
    va_end(arguments);
    vec_push(survey->pool, &survey->result->hazards, hazard);
}

static Strings *exchanges_of(Survey *survey, const char *operation, const char *status)
{
    void **slot =
        map_slot(survey->pool, &survey->exchanges, text_concat(survey->pool, operation, " ", status, NULL));
    return *slot ? *slot : (*slot = POOL_NEW(survey->pool, Strings));
}

static Location place_of(const TestCase *test)
{
    const Promise *promise = &test->promise;
    return promise->declared    ? promise->declared->at
           : promise->operation ? promise->operation->at
                                : promise->route->at;
}

/* Why Microcks cannot test the response at all, or NULL. */
static const char *obstacle(Pool *pool, const TestCase *test)
{
    if (!text_among(test->request.method, "GET PUT POST DELETE OPTIONS HEAD PATCH TRACE"))
        return "Microcks does not import that method";
    if (strpbrk(test->request.path, " #?"))
        return "Microcks cannot address that path";
    return test->arrange ? pool_format(pool, "it would fail unless you %s", test->arrange) : NULL;
}

static bool has_named(const Examples *examples, const char *name)
{
    VEC_EACH (example, *examples)
        if (text_is(example->name, name))
            return true;
    return false;
}

/* The part of the request that has no example of that name although it is needed, or NULL. */
static const char *missing_part(Pool *pool, const TestCase *test, const char *name)
{
    const Operation *operation = test->promise.operation;
    const bool paired = request_has_example(operation, name);
    if (!paired &&
        (test->request.arguments.count > (request_argument(&test->request, IN_HEADER, "Accept") != NULL) ||
         test->request.body))
        return "the request";
    if (test->expect.status == 400 || test->expect.status == 422)
        return NULL;
    VEC_EACH (parameter, operation->parameters)
        if (parameter->required && !has_named(&parameter->examples, name))
            return pool_format(pool, "the parameter %s", parameter->name);
    VEC_EACH (content, operation->request)
        if (has_named(&content->examples, name))
            return NULL;
    return operation->request_required ? "the body" : NULL;
}

static bool fills_path(const Operation *operation, const char *name)
{
    VEC_EACH (parameter, operation->parameters)
        if (parameter->place == IN_PATH && !has_named(&parameter->examples, name))
            return false;
    return true;
}

static void add_name(Pool *pool, Strings *names, const char *name)
{
    if (name && !strings_have(names, name))
        vec_push(pool, names, name);
}

/* The response's named examples that have a whole request. */
static Strings inline_examples(Survey *survey, const TestCase *test, const char *operation)
{
    Pool *pool = survey->pool;
    const Response *declared = test->promise.declared;
    Strings names = {0}, whole = {0};
    if (!declared)
        return names;
    VEC_EACH (content, declared->contents)
        VEC_EACH (example, content->examples)
            add_name(pool, &names, example->name);
    VEC_EACH (reference, declared->microcks_refs)
        add_name(pool, &names, *reference);
    VEC_EACH (name, names) {
        const char *missing =
            fills_path(test->promise.operation, *name) ? missing_part(pool, test, *name) : "a path parameter";
        if (missing)
            warn(survey, declared->at, "%s: the example '%s' is dropped, as %s has none of that name.",
                 operation, *name, missing);
        else
            vec_push(pool, &whole, *name);
    }
    return whole;
}

static void rehearse(Survey *survey, const TestCase *test, const char *operation, const char *example)
{
    Pool *pool = survey->pool;
    const char *status = pool_format(pool, "%d", test->expect.status);
    vec_push(pool, &survey->run->rehearsals, (Rehearsal){test, operation, example});
    vec_push(pool, &survey->result->replays,
             (Replay){.operation = operation,
                      .example = example ? example : text_concat(pool, "arranged-", status, NULL),
                      .status = status});
}

static void add_case(Survey *survey, const TestCase *test)
{
    Pool *pool = survey->pool;
    const char *operation = draft_operation_name(pool, test);
    Strings names = inline_examples(survey, test, operation);
    VEC_EACH (name, *exchanges_of(survey, operation, pool_format(pool, "%d", test->expect.status)))
        add_name(pool, &names, *name);
    if (names.count && test->request.links.count)
        warn(survey, place_of(test),
             "%s: the example '%s' may name nothing on a new host, so an arranged request stands in for it.",
             operation, names.items[0]);
    if (!names.count || test->request.links.count)
        rehearse(survey, test, operation, NULL);
    else
        VEC_EACH (name, names)
            rehearse(survey, test, operation, *name);
}

static bool has_examples(const Contract *contract)
{
    VEC_EACH (operation, contract->operations)
        VEC_EACH (response, operation->responses) {
            if (response->microcks_refs.count)
                return true;
            VEC_EACH (content, response->contents)
                VEC_EACH (example, content->examples)
                    if (example->name)
                        return true;
        }
    return contract->api_examples.count;
}

/* Beside the contract, unless that is where the service keeps its own files or those that it serves. */
static const char *draft_path(const Survey *survey)
{
    Pool *pool = survey->pool;
    const Contract *contract = survey->contract;
    const Service *service = survey->result->service;
    if (!contract || contract->pinned || text_has_nocase(contract->path, "wwwroot/"))
        return pool_format(pool, "contracts/%s.apiexamples.yaml", text_lower(pool, service->name));
    return path_resolve(pool, path_folder(pool, contract->path),
                        pool_format(pool, "%s.apiexamples.yaml", path_stem(pool, contract->path)));
}

static void add_draft(Survey *survey, const Snapshot *snapshot, const char *title, const char *version,
                      const TestCases *cases)
{
    Pool *pool = survey->pool;
    const char *path = draft_path(survey);
    TestCases held = {0};
    VEC_EACH (test, *cases)
        if (draft_can_hold(*test))
            vec_push(pool, &held, *test);
    if (!held.count || snapshot_find(snapshot, path))
        return;
    const char *content = draft_examples(pool, title, version, &held);
    const Text text = {content, strlen(content), ENCODING_UTF8};
    vec_push(pool, &survey->result->plan.changes,
             (FileChange){path, LABEL_DRAFT, NULL, pool_copy(pool, &text, sizeof text)});
    scaffold_note(survey->result, pool, "%s is a draft of the requests that Microcks replays: review it.",
                  path);
    vec_push(pool, &survey->run->example_files, path);
    VEC_EACH (test, held)
        add_name(pool,
                 exchanges_of(survey, draft_operation_name(pool, *test),
                              pool_format(pool, "%d", (*test)->expect.status)),
                 draft_example_name(pool, *test));
}

static void read_secondaries(Survey *survey, const Contract *contract)
{
    VEC_EACH (exchange, contract->api_examples) {
        if (!exchange->request || !exchange->response)
            continue;
        add_name(survey->pool, exchanges_of(survey, exchange->operation, exchange_status(exchange)),
                 exchange->name);
        add_name(survey->pool, &survey->run->example_files, exchange->request->at.path);
    }
    VEC_EACH (note, contract->notes)
        warn(survey, note->at, "%s", note->message);
}

/* Those of the contract's responses that can be replayed. */
static TestCases replayable(Survey *survey, const Contract *contract, const TestCases *cases)
{
    TestCases kept = {0};
    VEC_EACH (test, *cases) {
        if ((*test)->promise.contract != contract || !contract_declares(&(*test)->promise))
            continue;
        const char *why = obstacle(survey->pool, *test);
        if (why)
            warn(survey, place_of(*test), "%s %d is left out: %s.", draft_operation_name(survey->pool, *test),
                 (*test)->expect.status, why);
        else
            vec_push(survey->pool, &kept, *test);
    }
    return kept;
}

const MicrocksRun *microcks_prepare(Scaffold *result, Pool *pool, const Snapshot *snapshot,
                                    const Contract *contract, const TestCases *cases)
{
    const Contract *written = contract ? contract : pinned_contract(result->service);
    Survey survey = {result, pool, POOL_NEW(pool, MicrocksRun), .contract = written};
    const char *title = written && written->title ? written->title : result->service->name;
    const char *version = written && written->version ? written->version : "1.0.0";
    const TestCases kept = replayable(&survey, contract, cases);
    if (!kept.count) {
        scaffold_note(result, pool, "Layer 2 is not added, as no response can be replayed yet.");
        return NULL;
    }
    /* Microcks splits the id at its first colon, and reads a plus as a space. */
    const char *id = pool_format(pool, "%s:%s", text_replace(pool, title, ":", " "),
                                 text_replace(pool, version, ":", " "));
    *survey.run =
        (MicrocksRun){.service_id = text_replace(pool, id, "+", " "),
                      .base_path = contract ? contract_base_path(pool, result->service, contract) : "",
                      .main = contract ? contract->path : NULL};
    if (written)
        read_secondaries(&survey, written);
    if (!written || (written->title && written->version && !has_examples(written)))
        add_draft(&survey, snapshot, title, version, &kept);
    VEC_EACH (test, kept)
        add_case(&survey, *test);
    return survey.run;
}
