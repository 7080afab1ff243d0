/* The way to make a correct service give one response, or what the developer must arrange. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scaffold/choose.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/spoil.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

/* The search for one test's way. Each try starts in an empty world. */
typedef struct {
    TestCase *test;
    Catalog *catalog;
    const Action *action;
    World world;
    unsigned effort;
    Attempt attempt;
    const char *trouble; /* of the first try that failed for a reason worth telling */
} Search;

const char *exchange_status(const ApiExample *exchange)
{
    const char *status = doc_text(exchange->response, "status");
    return status ? status : "200";
}

static Attempt *begin_with(Search *search, Request request)
{
    search->effort = 0;
    search->world = (World){.catalog = search->catalog, .effort = &search->effort};
    search->attempt = attempt_new(&search->world, search->action, request);
    return &search->attempt;
}

/* An update sends other values than the creation did, as it would change nothing otherwise. */
static Attempt *begin(Search *search)
{
    const Action *action = search->action;
    const bool updates =
        text_among(action->request.method, "PUT PATCH") && !action->request.body_from_example;
    return begin_with(search, updates ? request_new(search->catalog->pool, &action->promise,
                                                    action->request.base_path, NULL, 1)
                                      : action->request);
}

static void adopt(Search *search)
{
    TestCase *test = search->test;
    test->steps = search->world.steps;
    test->request = search->attempt.request;
    test->circumstances = search->attempt.circumstances;
    test->means = search->attempt.means;
}

/* Takes the try if it worked. `response` is the source's that it leads to, or NULL for the promised one. */
static bool settle(Search *search, const RouteResponse *response)
{
    if (search->attempt.trouble) {
        search->trouble = search->trouble ? search->trouble : search->attempt.trouble;
        return false;
    }
    adopt(search);
    search->test->promise.returned = response ? response : search->test->promise.returned;
    return true;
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

static Attempt *begin_with_example(Search *search)
{
    Pool *pool = search->catalog->pool;
    const TestCase *test = search->test;
    const Promise *promise = &test->promise;
    const char *name = promise->declared ? paired_example(promise) : NULL,
               *base_path = test->request.base_path;
    Attempt *attempt = name ? begin_with(search, request_new(pool, promise, base_path, name, 0)) : NULL;
    for (uint32_t i = 0; promise->declared && !attempt && i < promise->contract->api_examples.count; i++) {
        const ApiExample *exchange = &promise->contract->api_examples.items[i];
        const char *media_type = doc_text(exchange->response, "mediaType");
        if (text_is(exchange->operation,
                    pool_format(pool, "%s %s", promise->method, promise->operation->path)) &&
            text_is(exchange_status(exchange), test->key.status) &&
            (!media_type || !test->expect.media_type || text_starts(media_type, test->expect.media_type))) {
            attempt = begin_with(search, request_of_exchange(pool, promise, base_path, exchange->request));
            name = exchange->name;
        }
    }
    if (attempt)
        attempt->means = pool_format(pool, "the example '%s'", name);
    return attempt;
}

/* The example holds what is wrong with the request. Only what its path names may have to exist. */
static bool by_example(Search *search)
{
    Attempt *attempt = begin_with_example(search);
    if (!attempt)
        return false;
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    VEC_EACH (input, inputs)
        if (input_in_path(*input) && search->test->expect.status != 404 && !attempt->trusts_examples)
            attempt_bind(attempt, *input, false);
    return settle(search, NULL);
}

/* ---- Before the handler ---- */

static bool by_caller(Search *search)
{
    const Admission admission = search->action->admission;
    const int status = search->test->expect.status;
    const bool anonymous = admission.secured && status == admission.anonymous_status;
    if (!anonymous && !(admission.can_forbid && status == admission.forbidden_status))
        return false;
    Attempt *attempt = begin_with(search, search->action->request);
    attempt->circumstances.caller = anonymous ? CALLER_ANONYMOUS : CALLER_FORBIDDEN;
    attempt->means = anonymous ? "no credentials" : "a caller without the right";
    attempt->trouble = anonymous ? NULL : attempt->trouble;
    const RouteResponse *refusal = NULL;
    VEC_EACH (response, search->test->promise.route->responses)
        if (response->status == status && (!refusal || !(response->causes & CAUSE_CODE)))
            refusal = response;
    return settle(search, refusal);
}

/* Whether the contract, if it declares the response, has the body that this one of the source sends. */
static bool is_promised(const Search *search, const RouteResponse *response)
{
    const Response *declared = search->test->promise.declared;
    if (response->status != search->test->expect.status || !declared || !declared->contents.count)
        return response->status == search->test->expect.status;
    VEC_EACH (content, declared->contents)
        if (text_is_nocase(media_bare(search->catalog->pool, content->media_type), response->media_type))
            return true;
    return false;
}

/* Only a validator's own code can refuse the request. */
static bool by_own_rule(Search *search, const RouteResponse *response)
{
    const Checker checker = response->causes & CAUSE_BINDING ? CHECKED_BY_BINDER : CHECKED_BY_SERVICE;
    VEC_EACH (rule, search->action->behaviour->rules) {
        Wishes wishes = {0};
        if (rule->checker != checker || !wishes_against(&wishes, search->catalog, search->action, rule))
            continue;
        Attempt *attempt = begin(search);
        attempt_fulfil(attempt, &wishes);
        if (settle(search, response))
            return true;
    }
    return false;
}

/* A service's own validation may come after it has looked for what the request names. */
static bool by_validation(Search *search, const RouteResponse *response)
{
    Attempt *attempt = begin(search);
    if (response->causes & CAUSE_BINDING || response->implied)
        attempt->means = spoil_rule(&attempt->request, attempt->pool, CHECKED_BY_FRAMEWORK);
    if (attempt->means || (response->causes & CAUSE_BINDING && response->implied))
        return attempt->means && settle(search, response);
    if (text_is(attempt->request.media_type, JSON_PATCH)) {
        attempt_admit(attempt);
        attempt_invalidate(attempt);
        return settle(search, response);
    }

    /* Code that asks only the binder does not hear of a validator that runs later. */
    const Checker checker =
        response->causes & CAUSE_BINDING ? CHECKED_BY_BINDER : own_checker(&attempt->request, attempt->pool);
    Request probe = attempt->request;
    if (!spoil_rule(&probe, attempt->pool, checker))
        return by_own_rule(search, response);
    attempt_admit(attempt);
    if (attempt->trouble)
        attempt = begin(search);
    attempt->means = spoil_rule(&attempt->request, attempt->pool, checker);
    return settle(search, response);
}

/* An endpoint filter runs even where binding has failed. */
static bool has_filter_that_loads(const Behaviour *behaviour)
{
    VEC_EACH (exit, behaviour->exits)
        if (exit->response && exit->response->implied && exit->when->kind == WHEN_FOUND &&
            exit->when->negated)
            return true;
    return false;
}

static bool by_binding(Search *search, const RouteResponse *response)
{
    Attempt *attempt = begin(search);
    if (has_filter_that_loads(search->action->behaviour))
        attempt_admit(attempt);
    attempt->means = spoil_binding(&attempt->request, attempt->pool);
    return attempt->means && settle(search, response);
}

/* ---- In the handler ---- */

static bool by_exit(Search *search, const RouteResponse *response)
{
    VEC_EACH (exit, search->action->behaviour->exits) {
        if (exit->response != response)
            continue;
        Attempt *attempt = begin(search);
        attempt_reach(attempt, exit);

        /* What looks like a duplicate or a miss there is a store that fails to save. */
        if (response->status == 500 && (attempt->repeats || attempt->seeks_unknown))
            continue;
        if (settle(search, response))
            return true;
    }
    return false;
}

static bool by_source(Search *search)
{
    static const struct {
        unsigned causes;
        bool (*provoke)(Search *search, const RouteResponse *response);
    } ways[] = {{CAUSE_VALIDATION, by_validation}, {CAUSE_CODE, by_exit}, {CAUSE_BINDING, by_binding}};
    const Route *route = search->test->promise.route;
    for (size_t i = 0; route && i < COUNT_OF(ways); i++)
        VEC_EACH (response, route->responses)
            if ((response->causes ? response->causes : CAUSE_CODE) & ways[i].causes &&
                is_promised(search, response) && ways[i].provoke(search, response))
                return true;
    return false;
}

/* ---- By what the status means ---- */

/* The source declares the response, and all that its handler answers is something else. */
static bool is_only_claimed(const TestCase *test)
{
    const Promise *promise = &test->promise;
    return promise->returned && promise->returned->only_declared && !promise->route->responses_partial;
}

/* Whether the handler is seen to give no 404 for what it does not find: it throws, or asks if a list is null.
 */
static bool never_misses(const Behaviour *behaviour)
{
    bool dead = false;
    VEC_EACH (exit, behaviour->exits) {
        if (exit->when->kind == WHEN_FOUND && exit->when->negated && !exit->when->lookup->inserts)
            return !exit->response;
        if (exit->response && exit->response->status == 404 && !(dead = condition_is_never(exit->when)))
            return false;
    }
    return dead;
}

static bool by_unknown_resource(Search *search)
{
    if (!search->test->promise.declared && never_misses(search->action->behaviour))
        return false;
    Attempt *attempt = begin(search);
    const Strings names = path_parameters(attempt->pool, attempt->request.path);
    const bool only_claimed = is_only_claimed(search->test);
    for (uint32_t i = names.count; i-- > 0;) {
        const Input input = {.name = names.items[i], .place = IN_PATH};
        Request probe = attempt->request;
        if (text_has_nocase(input.name, "version") || (only_claimed && !name_is_id(input.name)) ||
            !request_put_unknown(&probe, attempt->pool, input))
            continue;
        Lookup lookup = {0};
        vec_push(attempt->pool, &lookup.keys, (LookupKey){.input = input});
        Wishes wishes = {0};
        vec_push(attempt->pool, &wishes,
                 (Wish){&(Condition){.kind = WHEN_FOUND, .negated = true, .lookup = &lookup}, true});
        wishes_add_admission(&wishes, search->catalog, search->action, input);
        if (!wishes_add_rules(&wishes, search->catalog, search->action))
            return false;
        attempt_fulfil(attempt, &wishes);
        attempt_check_rules(attempt);
        if (!attempt->trouble)
            attempt->trouble = attempt->request.trouble;
        return settle(search, NULL);
    }
    return false;
}

static bool by_precondition(Search *search)
{
    const int status = search->test->expect.status;
    Attempt *attempt = begin(search);
    attempt_reach(attempt, NULL);
    if (status == 304)
        attempt_send_etag(attempt, "If-None-Match");
    else if (status == 412)
        request_set_header(&attempt->request, attempt->pool, "If-Match", "\"99999999\"");
    else
        request_put(&attempt->request, attempt->pool, (Input){.name = "If-Match", .place = IN_HEADER}, NULL);
    if (status != 304 && search->world.steps.count && vec_last(&search->world.steps)->yield == YIELD_ETAG)
        search->world.steps.count--;
    attempt->means = status == 304 ? "the present ETag" : status == 412 ? "an old ETag" : "no If-Match";
    return settle(search, NULL);
}

static bool by_media_type(Search *search)
{
    Attempt *attempt = begin(search);
    const bool upload = text_is(attempt->request.media_type, "multipart/form-data");
    if (!attempt->request.body)
        return false;
    if (upload)
        attempt_reach(attempt, NULL);
    else
        attempt->request.media_type = "application/x-unknown";
    attempt->circumstances.file_type = "application/x-unknown";
    attempt->circumstances.file_name = "sample.unknown";
    attempt->request.body =
        upload ? attempt->request.body
               : pool_copy(attempt->pool, &(Doc){.kind = DOC_STRING, .text = "sample"}, sizeof(Doc));
    attempt->means = "an unknown media type";
    return settle(search, NULL);
}

/* Only the contract is known, or the source does not show what gives the response. */
static bool by_schema(Search *search)
{
    const Promise *promise = &search->test->promise;
    Attempt *attempt = begin(search);
    const bool checks_by_hand =
        !promise->route || promise->route->responses_partial ||
        (promise->returned && !promise->returned->implied && !promise->returned->only_declared);
    if (!promise->declared || !checks_by_hand)
        return false;
    VEC_EACH (response, promise->operation->responses)
        if (search->test->expect.status == 422 && text_is(response->status, "400"))
            return false; /* then it stands for a rule that no schema shows */
    attempt_fulfil(attempt, &(Wishes){0});
    attempt->means = spoil_schema(&attempt->request, attempt->pool);
    return attempt->means && settle(search, NULL);
}

static bool by_missing_header(Search *search)
{
    Attempt *attempt = begin(search);
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    const Operation *operation = search->test->promise.operation;
    VEC_EACH (input, inputs)
        if (!input->in_body && (input->place == IN_HEADER || input->place == IN_COOKIE) &&
            !text_has_nocase(input->name, "version")) {
            request_put(&attempt->request, attempt->pool, *input, NULL);
            attempt->means = "no credentials";
        }
    attempt->means = operation && operation->secured ? "no credentials" : attempt->means;
    attempt->circumstances.caller = CALLER_ANONYMOUS;
    return attempt->means && settle(search, NULL);
}

/* Shared code answers so for any call that fails, and the source's routes do not list it for each. */
static bool by_mishap(Search *search)
{
    VEC_EACH (mishap, search->action->behaviour->mishaps) {
        if (mishap->status != search->test->expect.status)
            continue;
        Attempt *attempt = begin(search);
        attempt_reach(attempt, NULL);
        reply_with(attempt, 0, mishap->reply);
        return settle(search, NULL);
    }
    return false;
}

static bool by_status(Search *search)
{
    switch (search->test->expect.status) {
    case 400:
    case 422:
        return by_schema(search);
    case 401:
        return by_missing_header(search);
    case 404:
        return by_unknown_resource(search);
    case 415:
        return by_media_type(search);
    default:
        return false;
    }
}

/* ---- The usual success ---- */

/* A DELETE undoes the POST or the PUT on its very path, as with a like or a rating. */
static void do_what_it_undoes(Search *search)
{
    const Request *request = &search->action->request;
    if (!text_is(request->method, "DELETE") || text_ends(request->path, "}"))
        return;
    const Action *doing = catalog_at(search->catalog, "POST", request, strlen(request->path));
    doing = doing ? doing : catalog_at(search->catalog, "PUT", request, strlen(request->path));
    VEC_EACH (step, search->world.steps)
        doing = doing && (*step)->request.route != doing->request.route ? doing : NULL;
    if (!doing)
        return;
    Attempt attempt = attempt_new(&search->world, doing, doing->request);
    attempt_perform(&attempt, action_name(attempt.pool, doing));
}

static void succeed(Search *search)
{
    Attempt *attempt = begin_with_example(search);
    attempt = attempt ? attempt : begin(search);
    attempt_reach(attempt, NULL);
    if (!attempt->trouble)
        do_what_it_undoes(search);
    const Resource listed = resource_listed(search->catalog, search->action);
    if (!attempt->trouble && (listed.creator || listed.entity) &&
        !(attempt->trusts_examples && attempt->means))
        thing_ensure(&search->world, listed, 0);
    if (!attempt->trouble)
        period_cover(attempt);
    adopt(search);
    search->test->arrange = attempt->trouble;
}

static const char *describe(const Search *search)
{
    Pool *pool = search->catalog->pool;
    const TestCase *test = search->test;
    const Location at = test->promise.returned ? test->promise.returned->at : (Location){0};
    const char *text = test->promise.declared ? test->promise.declared->description : NULL;
    const char *why = at.path         ? pool_format(pool, " (see %s:%d)", path_name(at.path), at.line)
                      : text && *text ? pool_format(pool, " (%.*s)", (int)strcspn(text, "\r\n"), text)
                                      : "";
    if (is_only_claimed(test))
        return pool_format(pool, "find what gives this response, or remove its declaration%s", why);
    return search->trouble
               ? pool_format(pool, "%s%s", search->trouble, why)
               : pool_format(pool, "set up the data or the request for which the service answers %d%s",
                             test->expect.status, why);
}

void case_provoke(TestCase *test, Catalog *catalog, const Action *action)
{
    Search search = {.test = test, .catalog = catalog, .action = action};
    const int status = test->expect.status;
    if (status == action->expect.status) {
        succeed(&search);
        return;
    }

    /* A stranger shows more of what a refusal is for than a caller without an id does. */
    if (action->admission.forbids_nameless && status == action->admission.forbidden_status &&
        status != action->admission.anonymous_status && by_source(&search))
        return;
    if (by_caller(&search) || ((status == 304 || status == 412 || status == 428) && by_precondition(&search)))
        return;

    /* In a store that starts empty, an example cannot count on the rows that it was written for, nor anywhere
     * on what a downstream answers. */
    const bool calls_out = action->behaviour->downstreams.count && status != 400;
    const bool examples_first =
        !calls_out && (!catalog->traits->starts_empty || status == 400 || status == 404);
    if ((examples_first && by_example(&search)) || by_source(&search) || by_mishap(&search) ||
        (!calls_out && by_example(&search)) || by_status(&search))
        return;
    attempt_reach(begin(&search), NULL);
    adopt(&search);
    test->means = NULL;
    test->arrange = describe(&search);
}
