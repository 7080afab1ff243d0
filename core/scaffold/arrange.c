/* Brings about what a request needs: things that exist, their states, and the answers of downstreams. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/spoil.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

enum { DEEPEST_ARRANGEMENT = 8, MOST_EFFORT = 60 };

void attempt_fail(Attempt *attempt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!attempt->trouble)
        attempt->trouble = pool_vformat(attempt->pool, format, arguments);
    va_end(arguments);
}

Attempt attempt_new(World *world, const Action *action, Request request)
{
    Pool *pool = world->catalog->pool;
    const Behaviour *behaviour = action->behaviour;
    Attempt attempt = {
        .world = world,
        .pool = pool,
        .action = action,
        .request = request,
        .circumstances = {.caller = action->admission.has_caller ? CALLER_ALLOWED : CALLER_ANONYMOUS,
                          .file_type = behaviour->file_type ? behaviour->file_type : "text/plain",
                          .file_name = behaviour->file_name ? behaviour->file_name : "sample.txt"},
        .trusts_examples = !world->catalog->traits->starts_empty,
        .trouble = action->admission.trouble};
    return attempt;
}

/* ---- Other facts ---- */

static bool was_given_password(const Attempt *attempt)
{
    if (attempt->action->admission.secured && attempt->world->catalog->traits->caller_has_password)
        return true;
    VEC_EACH (binding, attempt->bindings) {
        const Inputs inputs = binding->thing && binding->thing->step->kind == STEP_REQUEST
                                  ? request_inputs(attempt->pool, &binding->thing->step->request)
                                  : (Inputs){0};
        VEC_EACH (input, inputs)
            if (words_end_with(input->name, "password"))
                return true;
    }
    return false;
}

/* Every made-up password is the same one. */
static void present_secret(Attempt *attempt, const Condition *fact)
{
    const Input input = fact->left.input;
    VEC_EACH (lookup, attempt->action->behaviour->lookups)
        if ((*lookup)->entity && (*lookup)->keys.count && !(*lookup)->inserts && !attempt->bindings.count)
            search_hit(attempt, &(Wish){.fact = &(Condition){.kind = WHEN_FOUND, .lookup = *lookup}});
    const bool is_mailed = fact->right.value && text_is(fact->right.value->text, SAMPLE_CODE);
    if (fact->negated) {
        request_put(&attempt->request, attempt->pool, input,
                    doc_scalar(attempt->pool, DOC_STRING, is_mailed ? WRONG_CODE : "Wrong-Pa55word!"));
        attempt->means = pool_format(attempt->pool, "a wrong '%s'", input_leaf(input));
    } else if (is_mailed) {
        attempt_bind_to(attempt, input, NULL, fact->right.value);
    } else if (fact->right.value && was_given_password(attempt)) {
        request_put(&attempt->request, attempt->pool, input, fact->right.value);
    } else if (!words_end_with(input.name, "password") || !was_given_password(attempt)) {
        attempt_fail(attempt, "give '%s' a value that the service accepts", input_leaf(input));
    }
}

void attempt_invalidate(Attempt *attempt)
{
    Request *request = &attempt->request;
    attempt->means = text_is(request->media_type, JSON_PATCH)
                         ? spoil_patch(request, attempt->pool, attempt->action->behaviour->reports_patch)
                         : spoil_rule(request, attempt->pool, own_checker(request, attempt->pool));
    if (!attempt->means)
        attempt_fail(attempt, "send a request that the handler's validation refuses");
}

/* The caller's first request gives that user a row, as does a row that is theirs. */
static bool caller_is_known(const World *world)
{
    VEC_EACH (step, world->steps) {
        if ((*step)->circumstances.caller != CALLER_ANONYMOUS)
            return true;
        VEC_EACH (link, (*step)->request.links)
            if (link->kind == LINK_OWNER)
                return true;
    }
    return false;
}

static bool needs_sign_in(const Condition *fact)
{
    const Doc *other = fact->right.kind == TERM_CONSTANT ? fact->right.value : NULL;
    if (other && text_is(fact->left.name, "IsAuthenticated"))
        return (fact->relation == IS_EQUAL) == text_is(other->text, "true");
    return other && other->kind == DOC_NULL && fact->relation == IS_UNEQUAL &&
           text_is(fact->left.name, CALLER_ROW);
}

static void compare_caller(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (needs_sign_in(fact) && !attempt->action->admission.has_caller)
        attempt_fail(attempt, "call as a signed-in user");
    const Doc *value = fact->relation == IS_EQUAL ? term_value(attempt->pool, fact->right) : NULL;
    if (text_is(fact->left.name, CALLER_ROLE) && value && value->kind == DOC_STRING)
        attempt->circumstances.role = value->text;
    else if (text_is(fact->left.name, CALLER_ROLE) && wish->decides && !attempt->means)
        attempt->means = "a caller without the role";
    if (!text_is(fact->left.name, CALLER_ROW) || !wish->decides || fact->relation != IS_EQUAL)
        return;
    if (!value || value->kind != DOC_NULL || caller_is_known(attempt->world) ||
        !attempt->action->admission.has_caller || !attempt->world->catalog->traits->user_entity)
        attempt_fail(attempt, "call as a user whom the store does not have");
    attempt->circumstances.caller = CALLER_NEWCOMER;
    attempt->means = "a user whom the store does not have";
}

static void compare(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->left.kind == TERM_INPUT) {
        compare_input(attempt, wish);
    } else if (fact->left.kind == TERM_REPLY || fact->left.kind == TERM_REPLY_STATUS) {
        compare_reply(attempt, wish);
    } else if (fact->left.kind == TERM_CALLER) {
        compare_caller(attempt, wish);
    } else if (fact->left.kind == TERM_FIELD && fact->right.kind != TERM_CALLER) {
        state_reach(attempt, wish);
    } else if (fact->left.kind == TERM_FIELD && wish->decides && fact->relation == IS_UNEQUAL) {
        const Thing *thing = attempt_owner_of(attempt, fact->left.entity);
        if (!thing || !attempt->action->admission.has_caller)
            attempt_fail(attempt, "call as another user than the owner");
        attempt->circumstances.caller = CALLER_STRANGER;
        attempt->means = "another user than the owner";
    } else if (fact->left.kind == TERM_FIELD && wish->decides &&
               text_is(fact->left.entity, attempt->world->catalog->traits->user_entity)) {
        attempt_fail(attempt, "name the caller's own user");
    }
}

static void bring_about(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->kind == WHEN_FOUND && fact->negated && !wish->decides && !fact->lookup->least)
        search_avoid_seeded(attempt, fact->lookup);
    else if (fact->kind == WHEN_COMPARED)
        compare(attempt, wish);
    else if (fact->kind == WHEN_VERIFIED)
        present_secret(attempt, fact);
    else if (fact->kind == WHEN_VALID && fact->negated)
        attempt_invalidate(attempt);
}

/* ---- Conditional requests ---- */

void attempt_send_etag(Attempt *attempt, const char *header)
{
    const Request *request = &attempt->request;
    const Action *reader = NULL;
    for (size_t length = strlen(request->path); length && !reader; length--)
        if (!request->path[length] || request->path[length] == '/')
            reader = catalog_at(attempt->world->catalog, "GET", request, length);
    Attempt reading = reader ? attempt_new(attempt->world, reader, reader->request) : (Attempt){0};
    reading.trusts_examples = attempt->trusts_examples;
    TestStep *step = reader ? attempt_perform(&reading, pool_format(attempt->pool, "etag of %s",
                                                                    action_name(attempt->pool, reader)))
                            : NULL;
    if (!step) {
        attempt_fail(attempt, "send the resource's ETag in %s", header);
        return;
    }
    step->noun = "etag";
    step->yield = YIELD_ETAG;
    const Input input = {.name = header, .place = IN_HEADER};
    request_put(&attempt->request, attempt->pool, input,
                request_link(&attempt->request, attempt->pool, (Link){.step = step}, input));
}

static bool wants_etag(const Attempt *attempt)
{
    const Promise *promise = &attempt->action->promise;
    if (request_argument(&attempt->request, IN_HEADER, "If-Match"))
        return true;
    if (promise->route)
        VEC_EACH (response, promise->route->responses)
            if (response->status == 428 || response->status == 412)
                return method_changes_state(attempt->request.method);
    return false;
}

/* ---- Whole attempts ---- */

static bool is_conditional_header(const Condition *fact)
{
    return fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT &&
           text_starts_nocase(fact->left.input.name, "If-");
}

/* `id == 1`: the handler knows its one resource by heart. */
static bool is_fixed_key(const Condition *fact)
{
    return fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT && input_in_path(fact->left.input) &&
           !fact->left.measured && fact->relation == IS_EQUAL && fact->right.kind == TERM_CONSTANT &&
           fact->right.value->kind == DOC_NUMBER;
}

/* An update names the version of the row that it has read. */
static void bind_row_version(Attempt *attempt, Input input)
{
    const Binding *named = attempt->bindings.items;
    const Entity *entity = named && named->thing
                               ? traits_entity(attempt->world->catalog->traits, named->thing->resource.entity)
                               : NULL;
    if (!entity || !input.in_body || attempt_binding(attempt, input) ||
        !words_end_among(attempt->pool, input.name, "version concurrencystamp concurrencytoken"))
        return;
    VEC_EACH (field, entity->fields) {
        const Doc *value = words_same(*field, input.name) && text_among(attempt->request.method, "PUT PATCH")
                               ? thing_value(attempt->world, named->thing, *field, &attempt->request, input)
                               : NULL;
        if (value)
            attempt_bind_to(attempt, input, NULL, value);
    }
}

bool lookup_has_key(const Lookup *lookup, Input input)
{
    VEC_EACH (key, lookup->keys)
        if (input_is(key->input, input))
            return true;
    return false;
}

static bool names_nothing(const Attempt *attempt, Input input)
{
    const Binding *binding = attempt_binding(attempt, input);
    return binding && binding->names_nothing;
}

/* Whether the handler searches by the input before it does by one that is to name nothing. */
static bool is_sought_first(const Attempt *attempt, Input input)
{
    VEC_EACH (lookup, attempt->action->behaviour->lookups) {
        VEC_EACH (key, (*lookup)->keys)
            if (names_nothing(attempt, key->input))
                return false;
        if (lookup_has_key(*lookup, input) && !(*lookup)->inserts)
            return true;
    }
    return false;
}

/* A parent that must exist has no children yet, so the search for those needs no unknown key. */
static bool parents_are_wished(const Attempt *attempt, const Wishes *wishes, const Lookup *lookup)
{
    const Catalog *catalog = attempt->world->catalog;
    bool wished = false;
    VEC_EACH (key, lookup->keys) {
        if (key_is_own(catalog, lookup, key))
            return false;
        VEC_EACH (wish, *wishes)
            wished = wished || (wish->fact->kind == WHEN_FOUND && !wish->fact->negated &&
                                !text_is(wish->fact->lookup->entity, lookup->entity) &&
                                lookup_has_key(wish->fact->lookup, key->input));
    }
    return wished;
}

static bool is_by_callers_id(const Wishes *wishes, const Lookup *lookup)
{
    VEC_EACH (wish, *wishes)
        if (lookup->keys.count == 1 && wish->fact->right.kind == TERM_CALLER &&
            wish->fact->relation == IS_EQUAL && wish->fact->left.kind == TERM_INPUT &&
            lookup_has_key(lookup, wish->fact->left.input))
            return true;
    return false;
}

/* Nothing is kept under the caller's id but that user's own row. */
static void miss_by_caller(Attempt *attempt, const Lookup *lookup)
{
    if (!lookup->entity || text_is(lookup->entity, attempt->world->catalog->traits->user_entity))
        attempt->circumstances.caller = CALLER_NEWCOMER;
    attempt->means = "nothing under the caller's id";
}

static void bind_references(Attempt *attempt, const Wishes *wishes)
{
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        const bool misses = fact->kind == WHEN_FOUND && fact->negated && wish->decides &&
                            !fact->lookup->inserts && !fact->lookup->least;
        if (misses && is_by_callers_id(wishes, fact->lookup))
            miss_by_caller(attempt, fact->lookup);
        else if (misses && parents_are_wished(attempt, wishes, fact->lookup))
            attempt->means = pool_format(attempt->pool, "no %s", fact->lookup->entity);
        else if (misses)
            search_miss(attempt, fact->lookup);
        else if (fact->kind == WHEN_COMPARED && fact->left.kind == TERM_FIELD)
            state_preset(attempt, fact);
        else if (fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT &&
                 fact->right.kind == TERM_CALLER)
            compare_input(attempt, wish);
        else if (is_fixed_key(fact))
            attempt_bind_to(attempt, fact->left.input, NULL, fact->right.value);
    }
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    bool past_unknown = false;
    VEC_EACH (input, inputs) {
        past_unknown |= attempt->seeks_unknown && (!input_in_path(*input) || names_nothing(attempt, *input));
        if (!past_unknown || (input->in_body && is_sought_first(attempt, *input)))
            attempt_bind(attempt, *input, false);
        if (!past_unknown)
            bind_row_version(attempt, *input);
    }
}

/* A key that is to be refused for its value names nothing, so a search that comes first would miss. */
static bool spoils_found_key(const Attempt *attempt, const Wishes *wishes, const Condition *fact)
{
    const Binding *binding = fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT &&
                                     !fact->left.measured && fact->right.kind == TERM_CONSTANT &&
                                     fact->relation != IS_UNEQUAL
                                 ? attempt_binding(attempt, fact->left.input)
                                 : NULL;
    VEC_EACH (wish, *wishes)
        if (binding && binding->thing && name_is_id(input_leaf(binding->input)) &&
            wish->fact->kind == WHEN_FOUND && !wish->fact->negated &&
            lookup_has_key(wish->fact->lookup, binding->input))
            return true;
    return false;
}

void attempt_fulfil(Attempt *attempt, const Wishes *wishes)
{
    World *world = attempt->world;
    const World before = *world;
    vec_push(attempt->pool, &world->under_way, attempt->action);
    replies_begin(attempt);
    bind_references(attempt, wishes);
    if (!attempt->seeks_unknown)
        attempt_add_profile(attempt);
    VEC_EACH (wish, *wishes)
        if (wish->fact->kind == WHEN_FOUND && !wish->fact->negated)
            search_hit(attempt, wish);
    VEC_EACH (wish, *wishes)
        if (!wish->decides && !is_conditional_header(wish->fact))
            bring_about(attempt, wish);
    memberships_avoid(attempt, wishes);

    /* What decides comes last, and may take this same operation: closing a ticket makes it a closed one. */
    world->under_way.count = before.under_way.count;
    if (attempt->repeats && !attempt->trouble)
        attempt_repeat(attempt, wishes);
    VEC_EACH (wish, *wishes)
        if (wish->decides && spoils_found_key(attempt, wishes, wish->fact))
            attempt_fail(attempt, "get a wrong '%s' past the search for it",
                         input_leaf(wish->fact->left.input));
        else if (wish->decides)
            bring_about(attempt, wish);
    compare_settle(attempt, wishes);
    uploads_choose(attempt, wishes);
    moments_place(attempt, wishes);
    if (wants_etag(attempt) && !attempt->trouble && attempt->seeks_unknown)
        request_set_header(&attempt->request, attempt->pool, "If-Match", "\"1\"");
    else if (wants_etag(attempt) && !attempt->trouble)
        attempt_send_etag(attempt, "If-Match");
}

void attempt_admit(Attempt *attempt)
{
    Wishes own = {0};
    wishes_add_admission(&own, attempt->world->catalog, attempt->action, (Input){0});
    attempt_fulfil(attempt, &own);
}

void attempt_reach(Attempt *attempt, const Exit *exit)
{
    Wishes wishes = {0};
    if ((attempt->also && !wishes_add(&wishes, attempt->world->catalog, attempt->action, attempt->also)) ||
        !wishes_for(&wishes, attempt->world->catalog, attempt->action, exit)) {
        attempt_fail(attempt, "meet the condition on which the handler answers so");
        return;
    }
    attempt_fulfil(attempt, &wishes);
    attempt_check(attempt, &wishes, exit);
    const Behaviour *behaviour = attempt->action->behaviour;
    if (exit && attempt->seeks_unknown && behaviour->downstreams.count &&
        exit < behaviour->exits.items + behaviour->downstreams.items->after)
        attempt->circumstances.stubs.count = 0;
    if (!attempt->trouble)
        attempt->trouble = attempt->request.trouble;
    if (!attempt->trouble && !exit)
        attempt->trouble = behaviour->obstacle;
}

TestStep *attempt_perform(Attempt *attempt, const char *name)
{
    World *world = attempt->world;
    const World before = *world;
    bool circular = world->under_way.count > DEEPEST_ARRANGEMENT || ++*world->effort > MOST_EFFORT;
    VEC_EACH (action, world->under_way)
        circular = circular || *action == attempt->action;
    if (circular || !attempt->action->expect.status)
        attempt_fail(attempt, "make a %s %s that succeeds first", attempt->request.method,
                     attempt->request.path);
    else
        attempt_reach(attempt, NULL);
    if (attempt->trouble) {
        *world = before;
        return NULL;
    }
    TestStep *step = POOL_NEW(attempt->pool, TestStep);
    *step = (TestStep){
        .noun = name, .name = name, .request = attempt->request, .circumstances = attempt->circumstances};
    vec_push(attempt->pool, &world->steps, step);
    states_record(attempt, NULL);
    memberships_record(attempt);
    return step;
}
