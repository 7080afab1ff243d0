#include "core/scaffold/microcks.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scaffold/choose.h"

typedef struct {
    Scaffold *result;
    Pool *pool;
    const Snapshot *snapshot;
    MicrocksRun *run;
    Map cases;     /* by operation and status */
    Map exchanges; /* the Replays of the APIExamples files, by operation */
} Survey;

static PRINTF_LIKE(3) void warn(Survey *survey, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Hazard hazard = {at, pool_vformat(survey->pool, format, arguments)};
    va_end(arguments);
    vec_push(survey->pool, &survey->result->hazards, hazard);
}

static const TestCase *case_of(Survey *survey, const Replay *replay)
{
    return map_get(&survey->cases, pool_format(survey->pool, "%s %s", replay->operation, replay->status));
}

static void add_exchange(Survey *survey, Replay replay)
{
    void **slot = map_slot(survey->pool, &survey->exchanges, replay.operation);
    Replays *replays = *slot ? *slot : (*slot = POOL_NEW(survey->pool, Replays));
    vec_push(survey->pool, replays, replay);
}

/* Microcks runs all of an operation's examples or none, so one that cannot pass keeps the others out. */
static void admit(Survey *survey, const Replays *replays, Location at)
{
    const char *operation = replays->items->operation;
    bool stateful = method_changes_state(pool_strndup(survey->pool, operation, strcspn(operation, " ")));
    VEC_EACH (replay, *replays) {
        const TestCase *test = case_of(survey, replay);
        if (!test || test->arrange || strspn(replay->status, "0123456789") != 3) {
            warn(survey, at, "%s is left out: its example '%s' %s.", operation, replay->example,
                 test && test->arrange
                     ? pool_format(survey->pool, "would fail unless you %s", test->arrange)
                     : pool_format(survey->pool, "is for '%s', which is no status that it declares",
                                   replay->status));
            return;
        }
    }
    vec_push(survey->pool, stateful ? &survey->run->stateful : &survey->run->operations, operation);
    VEC_EACH (replay, *replays)
        vec_push(survey->pool, &survey->result->replays,
                 (Replay){operation, replay->example, replay->status, false});
}

static bool has_named(const Examples *examples, const char *name)
{
    VEC_EACH (example, *examples)
        if (text_is(example->name, name))
            return true;
    return false;
}

static void add_step(Survey *survey, Replays *replays, const Operation *operation, Replay replay, Location at)
{
    VEC_EACH (parameter, operation->parameters) {
        if (parameter->place == IN_PATH && !has_named(&parameter->examples, replay.example)) {
            warn(survey, at, "%s: the example '%s' is dropped, as {%s} has none of that name.",
                 replay.operation, replay.example, parameter->name);
            return;
        }
    }
    if (!request_has_example(operation, replay.example) &&
        (operation->request_required || replay.status[0] != '2'))
        warn(survey, at, "%s: the example '%s' has no request, so it is sent bare and will hardly get a %s.",
             replay.operation, replay.example, replay.status);
    vec_push(survey->pool, replays, replay);
}

static Replays inline_steps(Survey *survey, const Operation *operation, const char *name)
{
    Replays replays = {0};
    VEC_EACH (response, operation->responses) {
        Replay replay = {.operation = name, .status = response->status};
        VEC_EACH (content, response->contents) {
            const size_t before = replays.count;
            VEC_EACH (example, content->examples) {
                replay.example = example->name;
                if (example->name)
                    add_step(survey, &replays, operation, replay, response->at);
            }
            if (replays.count > before && !content->schema && media_is_json(content->media_type))
                warn(survey, response->at, "%s: the %s response has no schema, which fails it.", name,
                     response->status);
        }
        VEC_EACH (reference, response->microcks_refs) {
            replay.example = *reference;
            add_step(survey, &replays, operation, replay, response->at);
        }
    }
    return replays;
}

static bool has_named_examples(const Contract *contract)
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
    return false;
}

static void survey_operations(Survey *survey, const Contract *contract)
{
    VEC_EACH (operation, contract->operations) {
        const char *name = pool_format(survey->pool, "%s %s", operation->method, operation->path);
        Replays replays = contract->swagger ? (Replays){0} : inline_steps(survey, operation, name);
        const Replays *exchanges = map_get(&survey->exchanges, name);
        if (exchanges)
            VEC_EACH (exchange, *exchanges)
                vec_push(survey->pool, &replays, *exchange);
        if (replays.count)
            admit(survey, &replays, operation->at);
        else
            warn(survey, operation->at, "%s is left out: it has no named example to replay.", name);
    }
}

static void survey_document(Survey *survey, const Contract *contract)
{
    const Location top = {contract->path, 1};
    const Doc *version = doc_get(doc_get(contract->root, "info"), "version");
    if (strpbrk(contract->title, ":+"))
        warn(survey, top, "Microcks cannot address a title that holds ':' or '+'. Rename it.");
    if (version && version->kind == DOC_NUMBER)
        warn(survey, version->at,
             "The version is a number, which Microcks may spell otherwise. Put it in quotes.");
    if (contract->parts.count)
        warn(survey, top,
             "Microcks is given one file, and cannot follow the $ref to %s. Bundle the contract.",
             contract->parts.items[0]);
    VEC_EACH (note, contract->notes)
        warn(survey, note->at, "%s", note->message);

    Text text = {0};
    Error error = {0};
    const SourceFile *file = snapshot_find(survey->snapshot, contract->path);
    if (text_ends_nocase(contract->path, ".json") && file &&
        snapshot_read(&text, survey->pool, survey->snapshot, file, &error) &&
        (text.encoding != ENCODING_UTF8 || text.data[0] != '{'))
        warn(survey, top,
             "Microcks refuses JSON that does not start with '{'. Remove the byte order mark or blank.");
    error_done(&error);
}

static bool add_draft(Survey *survey, const char *path, const char *content)
{
    if (snapshot_find(survey->snapshot, path)) {
        scaffold_note(survey->result, survey->pool, "No draft is offered, as %s exists already.", path);
        return false;
    }
    const Text text = {content, strlen(content), ENCODING_UTF8};
    vec_push(survey->pool, &survey->result->plan.changes,
             (FileChange){path, LABEL_DRAFT, NULL, pool_copy(survey->pool, &text, sizeof text)});
    scaffold_note(survey->result, survey->pool, "%s is a draft for Microcks to load: review it.", path);
    return true;
}

/* The replays that the draft holds, by operation in order. */
static Strings add_draft_examples(Survey *survey, const char *path, const char *title, const char *version,
                                  const TestCases *cases)
{
    Pool *pool = survey->pool;
    TestCases replayed = {0};
    Strings operations = {0};
    VEC_EACH (test, *cases)
        if (draft_can_replay(*test))
            vec_push(pool, &replayed, *test);
    if (!add_draft(survey, path, draft_examples(pool, title, version, &replayed)))
        return operations;
    vec_push(pool, &survey->run->secondaries, path);
    VEC_EACH (test, replayed) {
        const char *operation = pool_format(pool, "%s %s", (*test)->request.method, (*test)->request.path);
        if (!map_get(&survey->exchanges, operation))
            vec_push(pool, &operations, operation);
        add_exchange(survey,
                     (Replay){operation, draft_example_name(pool, *test), (*test)->key.status, false});
    }
    return operations;
}

static bool prepare_drafts(Survey *survey, const TestCases *cases)
{
    Pool *pool = survey->pool;
    const Service *service = survey->result->service;
    const char *title = text_replace(pool, text_replace(pool, service->name, ":", " "), "+", " ");
    const char *stem = pool_format(pool, "contracts/%s", text_lower(pool, service->name));
    survey->run->main = pool_format(pool, "%s.openapi.yaml", stem);
    survey->run->service_id = pool_format(pool, "%s:1.0.0", title);
    if (!cases->count || !add_draft(survey, survey->run->main, draft_contract(pool, title, "1.0.0", cases)))
        return false;
    const char *path = pool_format(pool, "%s.apiexamples.yaml", stem);
    const Strings operations = add_draft_examples(survey, path, title, "1.0.0", cases);
    VEC_EACH (operation, operations)
        admit(survey, map_get(&survey->exchanges, *operation), (Location){path, 1});
    return true;
}

static bool prepare_contract(Survey *survey, const Contract *contract, const TestCases *cases)
{
    Pool *pool = survey->pool;
    MicrocksRun *run = survey->run;
    if (!contract->title || !contract->version) {
        survey->result->blocker =
            pool_format(pool, "%s has no info.title or info.version, by which Microcks names it. Add them.",
                        contract->path);
        survey->result->blocker_at = (Location){contract->path, 1};
        return false;
    }
    run->main = contract->path;
    run->service_id = pool_format(pool, "%s:%s", contract->title, contract->version);
    run->base_path = contract_base_path(pool, survey->result->service, contract);
    VEC_EACH (path, contract->secondaries)
        vec_push(pool, &run->secondaries, *path);
    VEC_EACH (exchange, contract->api_examples)
        add_exchange(survey, (Replay){exchange->operation, exchange->name, exchange_status(exchange), false});
    if (!contract->api_examples.count && (contract->swagger || !has_named_examples(contract))) {
        const char *name = pool_format(pool, "%s.apiexamples.yaml", path_stem(pool, contract->path));
        add_draft_examples(survey, path_resolve(pool, path_folder(pool, contract->path), name),
                           contract->title, contract->version, cases);
    }
    survey_document(survey, contract);
    survey_operations(survey, contract);
    return true;
}

const MicrocksRun *microcks_prepare(Scaffold *result, Pool *pool, const Snapshot *snapshot,
                                    const Contract *contract, const TestCases *cases)
{
    Survey survey = {
        .result = result, .pool = pool, .snapshot = snapshot, .run = POOL_NEW(pool, MicrocksRun)};
    survey.run->base_path = "";
    TestCases own = {0};
    VEC_EACH (test, *cases) {
        if ((*test)->promise.contract != contract)
            continue;
        vec_push(pool, &own, *test);
        const Request *request = &(*test)->request;
        map_put(pool, &survey.cases,
                pool_format(pool, "%s %s %s", request->method, request->path, (*test)->key.status), *test);
    }
    if (!(contract ? prepare_contract(&survey, contract, &own) : prepare_drafts(&survey, &own)))
        return NULL;
    if (!result->replays.count)
        scaffold_note(result, pool,
                      "Microcks has no example that it could replay, so Layer 2 fails until one is added.");
    return survey.run;
}
