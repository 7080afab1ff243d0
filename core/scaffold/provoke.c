/* The request that makes a correct service give one response, or what the developer must arrange. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scaffold/choose.h"
#include "core/scaffold/values.h"

typedef struct {
    TestCase *test;
    Pool *pool;
    Traits *traits;
    TestCase *creator;
    Needs needs;
    bool reaches_handler; /* the framework does not answer by itself */
} Attempt;

const char *exchange_status(const ApiExample *exchange)
{
    const char *status = doc_text(exchange->response, "status");
    return status ? status : "200";
}

static bool is_secured(const Attempt *attempt)
{
    const Promise *promise = &attempt->test->promise;
    return attempt->needs.refuses || (promise->route && promise->route->secured) ||
           (promise->operation && promise->operation->secured);
}

static bool has_header(const Request *request)
{
    VEC_EACH (argument, request->arguments)
        if (argument->place == IN_HEADER && !argument->invented && !text_is_nocase(argument->name, "Accept"))
            return true;
    return false;
}

static void obstruct(Attempt *attempt, const char *arrange)
{
    if (!attempt->test->arrange)
        attempt->test->arrange = arrange;
}

static void obstruct_by_description(Attempt *attempt)
{
    const TestCase *test = attempt->test;
    const Location at = test->promise.returned ? test->promise.returned->at : (Location){0};
    const char *text = test->promise.declared ? test->promise.declared->description : NULL;
    const char *why = text && *text ? pool_format(attempt->pool, " (%.*s)", (int)strcspn(text, "\r\n"), text)
                      : at.path     ? pool_format(attempt->pool, " (see %s)", path_name(at.path))
                                    : "";
    obstruct(attempt,
             pool_format(attempt->pool, "set up the data or the request for which the service answers %d%s",
                         test->expect.status, why));
}

/* For what is needed besides, and before, anything else. */
static void obstruct_first(Attempt *attempt, const char *arrange)
{
    const char *rest = attempt->test->arrange;
    attempt->test->arrange = rest ? pool_format(attempt->pool, "%s; then %s", arrange, rest) : arrange;
}

/* ---- By example ---- */

static const char *paired_example(const Promise *promise)
{
    VEC_EACH (name, promise->declared->microcks_refs)
        if (request_has_example(promise->operation, *name))
            return *name;
    VEC_EACH (content, promise->declared->contents)
        VEC_EACH (example, content->examples)
            if (request_has_example(promise->operation, example->name))
                return example->name;
    return NULL;
}

static bool follow_example(Attempt *attempt)
{
    TestCase *test = attempt->test;
    const Promise *promise = &test->promise;
    if (!promise->declared)
        return false;
    const char *name = paired_example(promise);
    if (name)
        test->request = request_new(attempt->pool, promise, test->request.base_path, name);
    const char *operation = pool_format(attempt->pool, "%s %s", promise->method, promise->operation->path);
    VEC_EACH (exchange, promise->contract->api_examples) {
        const char *media_type = doc_text(exchange->response, "mediaType");
        if (name || !text_is(exchange->operation, operation) ||
            !text_is(exchange_status(exchange), test->key.status) ||
            (media_type && test->expect.media_type && !text_starts(media_type, test->expect.media_type)))
            continue;
        test->request =
            request_of_exchange(attempt->pool, promise, test->request.base_path, exchange->request);
        name = exchange->name;
    }
    if (name)
        test->means = pool_format(attempt->pool, "the example '%s'", name);
    return name != NULL;
}

/* ---- The resource in the path ---- */

static const SchemaMember *created_id(const TestCase *creator, const Argument *resource)
{
    if (!creator || creator->arrange || creator->creation || !creator->expect.schema)
        return NULL;
    const SchemaMember *found = NULL;
    VEC_EACH (member, creator->expect.schema->members)
        if (text_is_nocase(member->name, resource->name) ||
            (!found && name_is_id(resource->name) && text_is_nocase(member->name, "id")))
            found = member;
    return found;
}

static bool may_be_missing(const Promise *promise, const Argument *argument)
{
    if (name_is_id(argument->name) || !promise->route)
        return true;
    if (promise->operation)
        VEC_EACH (response, promise->operation->responses)
            if (text_is(response->status, "404"))
                return true;
    VEC_EACH (response, promise->route->responses)
        if (response->status == 404 && !response->implied)
            return true;
    return !promise->route->responses.count;
}

/* A test deletes only what it created, where it can: the others may need what the examples name. */
static void aim_at_existing(Attempt *attempt)
{
    TestCase *test = attempt->test;
    Argument *resource = request_resource(&test->request);
    if (!resource)
        return;
    const bool lacking = resource->invented && may_be_missing(&test->promise, resource);
    if (lacking || text_is(test->request.method, "DELETE"))
        test->id_member = created_id(attempt->creator, resource);
    if (test->id_member) {
        test->creation =
            request_varied(attempt->pool, &attempt->creator->request, attempt->creator->reuses++);
        request_identify(&test->request, attempt->pool, resource, CREATED_ID);
    } else if (!test->means && !resource->invented) {
        request_identify(&test->request, attempt->pool, resource, resource->value);
    }
    VEC_EACH (argument, test->request.arguments)
        if (argument->place == IN_PATH && argument->invented &&
            (argument == resource ? lacking : name_is_id(argument->name)))
            obstruct(attempt, pool_format(attempt->pool,
                                          "seed the resource that {%s} stands for, and name it in the URL",
                                          argument->name));
}

static void aim_at_unknown(Attempt *attempt)
{
    TestCase *test = attempt->test;
    Argument *resource = request_resource(&test->request);
    if (!resource) {
        obstruct_by_description(attempt);
    } else if (request_identify_unknown(&test->request, attempt->pool, resource, test->promise.route)) {
        test->means = pool_format(attempt->pool, "an unknown %s", resource->name);
    } else {
        obstruct(attempt, pool_format(attempt->pool, "put a valid {%s} that names nothing in the URL",
                                      resource->name));
    }
}

/* ---- Invalid requests ---- */

/* Whether the framework's own answer to a request that it cannot bind is the one expected. */
static bool binding_answers(const Attempt *attempt)
{
    const TestCase *test = attempt->test;
    const RouteResponse *unbound =
        test->promise.route ? attempt->traits->unbound(attempt->traits, test->promise.route) : NULL;
    if (!unbound || test->expect.status != 400)
        return false;
    if (test->expect.body == EXPECT_NOTHING)
        return true;
    if (test->expect.body == EXPECT_EMPTY)
        return unbound->body == BODY_NONE;
    /* The handler's own ProblemDetails may have members that the framework's lacks. */
    const RouteResponse *returned = test->promise.returned;
    const bool own = returned && !returned->implied && returned != unbound;
    return !own && text_is(unbound->media_type, test->expect.media_type);
}

static bool break_binding(Attempt *attempt)
{
    Request *request = &attempt->test->request;
    if (request->body && request->schema && media_is_json(request->media_type) &&
        request->schema->type != SCHEMA_ANY && request->schema->type != SCHEMA_STRING) {
        request->body = value_scalar(attempt->pool, DOC_STRING, "not the expected type");
        attempt->test->means = "a body of the wrong type";
        return true;
    }
    const Promise *promise = &attempt->test->promise;
    VEC_EACH (parameter, promise->operation ? promise->operation->parameters : promise->route->parameters) {
        const SchemaType type = parameter->schema ? parameter->schema->type : SCHEMA_ANY;
        if (parameter->place != IN_QUERY || (type != SCHEMA_INTEGER && type != SCHEMA_NUMBER))
            continue;
        Argument *argument = NULL;
        VEC_EACH (other, request->arguments)
            argument = other->place == IN_QUERY && text_is(other->name, parameter->name) ? other : argument;
        if (argument)
            argument->value = "not-a-number";
        else
            vec_push(attempt->pool, &request->arguments,
                     (Argument){.name = parameter->name, .place = IN_QUERY, .value = "not-a-number"});
        attempt->test->means = pool_format(attempt->pool, "a '%s' that is no number", parameter->name);
        return true;
    }
    return false;
}

static bool requires_member(const Schema *schema)
{
    VEC_EACH (member, schema->members)
        if (member->required)
            return true;
    return false;
}

/* A body that binds, and that the schema, or failing that common sense, forbids. */
static bool break_rules(Attempt *attempt)
{
    TestCase *test = attempt->test;
    Request *request = &test->request;
    if (!request->body || request->body->kind != DOC_MAP || !request->schema)
        return false;
    const bool bounded = value_spoiled(attempt->pool, request->schema, request->body, false) != NULL;
    if (!bounded && test->promise.operation && requires_member(request->schema)) {
        request->body = doc_new(attempt->pool, DOC_MAP, (Location){0});
        test->means = "a body without its required members";
        return true;
    }
    const bool checked_by_hand = test->expect.status == 400 && test->promise.returned;
    const Doc *spoiled = value_spoiled(attempt->pool, request->schema, request->body, true);
    if (!spoiled || (!bounded && !checked_by_hand))
        return false;
    request->body = spoiled;
    test->means = "a body with invalid values";
    return true;
}

static bool declares(const Operation *operation, const char *status)
{
    if (operation)
        VEC_EACH (response, operation->responses)
            if (text_is(response->status, status))
                return true;
    return false;
}

/* A handler that refuses some request, and takes nothing but optional text, wants that text. */
static bool omit_text(Attempt *attempt)
{
    Request *request = &attempt->test->request;
    const Promise *promise = &attempt->test->promise;
    if (promise->operation || !request_wants_text(promise->route))
        return false;
    request->arguments.count = 0;
    attempt->test->means = "no query";
    return true;
}

static void send_invalid(Attempt *attempt)
{
    TestCase *test = attempt->test;
    if (binding_answers(attempt) && break_binding(attempt)) {
        attempt->reaches_handler = false;
        return;
    }
    /* Beside a 400, a 422 stands for a rule that no schema shows. */
    const bool beyond_schema = test->expect.status == 422 && declares(test->promise.operation, "400");
    aim_at_existing(attempt);
    if (beyond_schema || !(break_rules(attempt) || omit_text(attempt)))
        obstruct_by_description(attempt);
    test->request.trouble = NULL;
}

static void withhold_credentials(Attempt *attempt)
{
    TestCase *test = attempt->test;
    const bool secured = is_secured(attempt);
    uint32_t kept = 0;
    VEC_EACH (argument, test->request.arguments)
        if (argument->place != IN_HEADER && argument->place != IN_COOKIE)
            test->request.arguments.items[kept++] = *argument;
    if (!secured && kept == test->request.arguments.count) {
        obstruct_by_description(attempt);
        return;
    }
    test->request.arguments.count = kept;
    test->means = "no credentials";
    test->request.trouble = NULL;
    attempt->reaches_handler = attempt->needs.refuses;
    if (secured && !attempt->needs.refuses)
        obstruct(attempt, attempt->traits->no_challenge);
}

static void provoke_by_status(Attempt *attempt)
{
    const int status = attempt->test->expect.status;
    if (status == 404)
        aim_at_unknown(attempt);
    else if (status == 400 || status == 422)
        send_invalid(attempt);
    else if (status == 401)
        withhold_credentials(attempt);
    else
        obstruct_by_description(attempt);
}

/* ---- What stands in the way ---- */

static void check_needs(Attempt *attempt)
{
    TestCase *test = attempt->test;
    const Needs needs = attempt->needs;
    if (needs.raw_body && test->expect.status != 401 && !test->request.body)
        obstruct(attempt, "send the form or body that the handler reads");
    if (attempt->reaches_handler) {
        obstruct(attempt, test->request.trouble);
        if (needs.downstream)
            obstruct_first(attempt,
                           pool_format(attempt->pool, "stub %s in the test host, which refuses its HTTP call",
                                       needs.downstream));
    }
    test->changes_state = method_changes_state(test->request.method) || test->creation;
    test->held = attempt->traits->has_store && (attempt->traits->starts_on_store || test->changes_state ||
                                                (needs.store && attempt->reaches_handler));
}

/* An example's own header may be the key that a hand-written check wants; no example holds a live token. */
static void check_credentials(Attempt *attempt, bool by_example)
{
    TestCase *test = attempt->test;
    const bool challenged = test->promise.route && test->promise.route->secured;
    const bool by_hand = !challenged && (has_header(&test->request) || attempt->needs.refuses);
    const bool declared = test->promise.operation && test->promise.operation->secured;
    if (!is_secured(attempt) || (by_example && by_hand) ||
        (!attempt->reaches_handler && !challenged && !declared))
        return;
    if (test->expect.status == 403)
        test->arrange = "authenticate the request as a caller who lacks the right";
    else
        obstruct_first(attempt, "authenticate the request");
}

void case_provoke(TestCase *test, Pool *pool, Traits *traits, TestCase *creator, bool usual)
{
    Attempt attempt = {
        .test = test, .pool = pool, .traits = traits, .creator = creator, .reaches_handler = true};
    const int status = test->expect.status;
    if (test->promise.route)
        attempt.needs = traits->needs(traits, test->promise.route, test->promise.returned, status < 400);
    const bool by_example =
        !(status == 401 && is_secured(&attempt) && !attempt.needs.refuses) && follow_example(&attempt);
    if (usual)
        aim_at_existing(&attempt);
    else if (!by_example)
        provoke_by_status(&attempt);
    check_needs(&attempt);
    if (status != 401)
        check_credentials(&attempt, by_example);
}
