/* The resources that a test creates, through the API or else in the store, and how a request names them. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

const Thing *thing_find(const World *world, Resource resource)
{
    VEC_EACH (thing, world->things) {
        const Resource own = (*thing)->resource;
        if ((own.creator && own.creator == resource.creator && (!own.entity || !resource.entity)) ||
            text_is(own.entity, resource.entity))
            return *thing;
    }
    return NULL;
}

static Thing *add_thing(World *world, Resource resource, TestStep *step)
{
    Thing *thing =
        pool_copy(world->catalog->pool, &(Thing){.resource = resource, .step = step}, sizeof(Thing));
    vec_push(world->catalog->pool, &world->things, thing);
    return thing;
}

const Thing *thing_created(Attempt *attempt, Resource resource, TestStep *step)
{
    const Thing *thing = add_thing(attempt->world, resource, step);
    states_record(attempt, thing);
    return thing;
}

/* An optional member that the store cannot do without is a fault for the creator's own test alone to show. */
static void send_what_is_stored(Attempt *attempt, const char *entity_name, unsigned variant)
{
    Request *request = &attempt->request;
    const Entity *entity = traits_entity(attempt->world->catalog->traits, entity_name);
    if (!entity || !request->body || request->body->kind != DOC_MAP)
        return;
    VEC_EACH (field, entity->needed) {
        const SchemaMember *member = schema_member(request->schema, *field);
        Sampler sampler = {.pool = attempt->pool, .variant = variant};
        const bool lacks = member && member->nulls_declared && !words_same(*field, entity->key) &&
                           !doc_get(request->body, member->name);
        const Doc *value = lacks ? value_sample(&sampler, member->schema, member->name) : NULL;
        if (value && !sampler.trouble)
            request_put(request, attempt->pool, (Input){.name = member->name, .in_body = true}, value);
    }
}

static bool asks_for_owner(const Condition *condition, const char *entity)
{
    VEC_EACH (part, condition->parts)
        if (asks_for_owner(*part, entity))
            return true;
    if (condition->kind == WHEN_FOUND)
        return condition->lookup->caller_fields.count && text_is(condition->lookup->entity, entity);
    return condition->right.kind == TERM_CALLER && text_is(condition->left.entity, entity);
}

static bool must_be_callers(const World *world, const char *entity)
{
    VEC_EACH (action, world->under_way)
        VEC_EACH (exit, (*action)->behaviour->exits)
            if (asks_for_owner(exit->when, entity))
                return true;
    return false;
}

/* A creator that is told whose the thing is, as an administrator's is, makes it the caller's if need be. */
static void name_caller_as_owner(Attempt *attempt, const char *entity)
{
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    VEC_EACH (input, inputs)
        if (input->in_body && attempt_names_user(attempt, *input) && must_be_callers(attempt->world, entity))
            attempt_bind_to(
                attempt, *input, NULL,
                request_link(&attempt->request, attempt->pool, link_to_caller(input->name), *input));
}

static const Thing *create_by_request(World *world, Resource resource, unsigned variant)
{
    Pool *pool = world->catalog->pool;
    const Action *creator = resource.creator;
    const char *noun = resource_noun(pool, resource),
               *name = variant ? pool_format(pool, "other %s", noun) : noun;

    /* One action can make several things at once. */
    VEC_EACH (thing, world->things)
        if (!variant && (*thing)->resource.creator == creator && (*thing)->step->kind == STEP_REQUEST)
            return add_thing(world, resource, (*thing)->step);
    Attempt attempt =
        attempt_new(world, creator,
                    variant ? request_new(pool, &creator->promise, creator->request.base_path, NULL, variant)
                            : creator->request);
    send_what_is_stored(&attempt, resource.entity, variant);
    collections_send(&attempt, resource.entity);
    name_caller_as_owner(&attempt, resource.entity);
    VEC_EACH (preset, world->presets)
        if (preset->creator == creator && !variant) {
            attempt_bind_to(&attempt, preset->input, NULL, preset->value);
            name = pool_format(pool, "%s with other %s", noun, input_leaf(preset->input));
        }
    TestStep *step = attempt_perform(&attempt, name);
    if (!step)
        return NULL;
    step->noun = variant ? name : noun;
    return thing_created(&attempt, resource, step);
}

/* The row belongs to the caller, and to the things that exist already. */
static Thing *create_row(World *world, Resource resource, const Entity *entity)
{
    Pool *pool = world->catalog->pool;
    TestStep *step = POOL_NEW(pool, TestStep);
    *step = (TestStep){.kind = STEP_ADD_ROW, .noun = entity->name, .entity = entity->name};
    VEC_EACH (field, entity->fields) {
        const Input input = {.name = *field, .in_body = true};
        const char *other = name_is_id(*field) ? name_identified(pool, *field) : "";
        const Doc *value = strings_have(&entity->owner_fields, *field)
                               ? request_link(&step->request, pool, (Link){.kind = LINK_OWNER}, input)
                               : NULL;
        for (uint32_t i = 0; i < world->things.count && !value && !text_is(*field, entity->key); i++) {
            const Thing *parent = world->things.items[i];
            if (entity_is_called(pool, parent->resource.entity, other))
                value = thing_value(world, parent, NULL, &step->request, input);
        }
        if (value)
            request_put(&step->request, pool, input, value);
    }
    vec_push(pool, &world->steps, step);
    return add_thing(world, (Resource){.entity = resource.entity}, step);
}

const Thing *thing_ensure(World *world, Resource resource, unsigned variant)
{
    const Thing *thing = variant ? NULL : thing_find(world, resource);
    if (!thing && resource.creator)
        thing = create_by_request(world, resource, variant);

    /* A user from the store has no password that a test knows. */
    const bool is_user = text_is(resource.entity, world->catalog->traits->user_entity);
    const Resource second = !thing && is_user && resource.creator
                                ? resource_made_otherwise(world->catalog, resource)
                                : (Resource){0};
    if (second.creator)
        thing = create_by_request(world, second, variant);
    const Entity *entity = thing ? NULL : traits_entity(world->catalog->traits, resource.entity);
    return entity ? create_row(world, resource, entity) : thing;
}

static Link link_to_owner(const Entity *entity, const char *field)
{
    return name_is_id(field) || strings_have(&entity->owner_fields, field) ? (Link){.kind = LINK_OWNER}
                                                                           : link_to_caller(field);
}

/* The rows share only what they are counted by, as any other parent might be taken for a duplicate. */
const Thing *things_counted(Attempt *attempt, const Lookup *lookup)
{
    World *world = attempt->world;
    const Entity *entity = traits_entity(world->catalog->traits, lookup->entity);
    if (!entity || text_is(entity->name, world->catalog->traits->user_entity))
        return NULL;
    Thing *thing = create_row(world, (Resource){.entity = entity->name}, entity);
    Request *row = &thing->step->request;
    thing->step->times = lookup->least;
    if (lookup->keys.count || lookup->caller_fields.count)
        row->body = NULL;
    VEC_EACH (field, lookup->caller_fields) {
        const Input input = {.name = *field, .in_body = true};
        if (!strings_have(&entity->fields, *field))
            return NULL;
        request_put(row, attempt->pool, input,
                    request_link(row, attempt->pool, link_to_owner(entity, *field), input));
    }
    VEC_EACH (key, lookup->keys) {
        const Input input = {.name = key->field, .in_body = true};
        const Doc *value = request_get(attempt->pool, &attempt->request, key->input);
        const Link *link = value ? request_linked(&attempt->request, value->text) : NULL;
        if (!value || !key->field || !strings_have(&entity->fields, key->field))
            return NULL;
        request_put(row, attempt->pool, input, link ? request_link(row, attempt->pool, *link, input) : value);
    }
    return thing;
}

/* What anyone can create, or what comes with a new user, is not the caller's. */
static bool creates_for_caller(const World *world, const Action *creator)
{
    return creator && creator->admission.has_caller &&
           !strings_have(&creator->behaviour->creates, world->catalog->traits->user_entity);
}

const Thing *thing_of_caller(World *world, Resource resource, const Strings *fields)
{
    Pool *pool = world->catalog->pool;
    const Entity *entity = traits_entity(world->catalog->traits, resource.entity);
    if (!entity || creates_for_caller(world, resource.creator) ||
        !strings_have(&entity->fields, fields->items[0]))
        return thing_ensure(world, resource, 0);
    VEC_EACH (thing, world->things)
        if (text_is((*thing)->resource.entity, resource.entity) &&
            ((*thing)->is_callers ||
             ((*thing)->step->kind == STEP_ADD_ROW && strings_have(&entity->owner_fields, fields->items[0]))))
            return *thing;
    Thing *thing = create_row(world, resource, entity);
    const Input input = {.name = fields->items[0], .in_body = true};
    const Link link = link_to_owner(entity, input.name);
    request_put(&thing->step->request, pool, input, request_link(&thing->step->request, pool, link, input));
    thing->is_callers = true;
    return thing;
}

/* It has a reference to the user, and no key for that but its own. */
static bool shares_key_with_user(Pool *pool, const Entity *entity, const char *user_entity)
{
    bool refers = false;
    VEC_EACH (field, entity->fields)
        refers = refers || entity_is_called(pool, user_entity, *field);
    return refers && entity->key && !entity->owner_fields.count;
}

void attempt_add_profile(Attempt *attempt)
{
    const Traits *traits = attempt->world->catalog->traits;
    VEC_EACH (write, attempt->action->behaviour->writes) {
        if (write->value.kind != TERM_CALLER || !name_is_id(write->field) ||
            !attempt->action->admission.has_caller)
            continue;
        VEC_EACH (entity, traits->entities)
            if (words_end_with(name_identified(attempt->pool, write->field), entity->name) &&
                shares_key_with_user(attempt->pool, entity, traits->user_entity))
                thing_of_caller(attempt->world, (Resource){.entity = entity->name},
                                &(Strings){(const char *[]){entity->key}, 1, 1});
    }
}

/* ---- What a thing is known by ---- */

static bool is_scalar(const Schema *schema)
{
    return schema && schema->type != SCHEMA_OBJECT && schema->type != SCHEMA_ARRAY;
}

static const char *member_among(const Schema *schema, const Strings *names)
{
    VEC_EACH (name, *names) {
        const SchemaMember *member = schema_member(schema, *name);
        if (member && is_scalar(member->schema))
            return member->name;
    }
    return NULL;
}

/* The member of the creator's answer with one of those names, at the top or in an envelope; or NULL. */
static const char *answered_member(Pool *pool, const Action *creator, const char *noun, const Strings *names)
{
    const Schema *schema = creator->expect.schema;
    if (!schema || member_among(schema, names))
        return member_among(schema, names);
    VEC_EACH (member, schema->members) {
        const bool envelope = schema->members.count == 1 || words_same(member->name, noun) ||
                              words_end_among(pool, member->name, "data result value item payload");
        if (envelope && member_among(member->schema, names))
            return text_concat(pool, member->name, ".", member_among(member->schema, names), NULL);
    }
    return NULL;
}

static bool answers_with_key(const Action *creator)
{
    const Schema *answer = creator->expect.schema;
    return is_scalar(answer) && answer->type != SCHEMA_ANY && answer->type != SCHEMA_BOOLEAN &&
           media_is_json(creator->expect.media_type);
}

const char *answered_key(Pool *pool, const Action *creator, const char *noun)
{
    const Strings names = text_split(pool, pool_format(pool, "id,%s id", noun), ',');
    return answers_with_key(creator) ? "" : answered_member(pool, creator, noun, &names);
}

/* What the creator was given under that name, as a value of another request. */
static const Doc *sent_value(Pool *pool, const TestStep *step, const char *name, Request *request,
                             Input input)
{
    const Inputs inputs = request_inputs(pool, &step->request);
    VEC_EACH (sent, inputs) {
        const Doc *value = request_get(pool, &step->request, *sent);
        const Link *link = value ? request_linked(&step->request, value->text) : NULL;
        if (words_same(input_leaf(*sent), name))
            return link ? request_link(request, pool, *link, input) : value;
    }
    return NULL;
}

/* The same, or what it was given under another name and keeps in that field. */
static const Doc *given_value(Pool *pool, const Thing *thing, const char *field, Request *request,
                              Input input)
{
    const Doc *sent = sent_value(pool, thing->step, field, request, input);
    const Input source = input_for_field(pool, thing->resource.creator,
                                         (Term){.entity = thing->resource.entity, .name = field});
    return !sent && source.name ? sent_value(pool, thing->step, input_leaf(source), request, input) : sent;
}

static bool can_yield(TestStep *step, Yield yield)
{
    step->yield = step->yield ? step->yield : yield;
    return step->yield == yield;
}

static bool gives_location(const Action *creator)
{
    if (creator->behaviour->located_by && !name_is_id(creator->behaviour->located_by))
        return false;
    VEC_EACH (header, creator->expect.headers)
        if (text_is_nocase(*header, "Location"))
            return true;
    return creator->promise.returned && creator->promise.returned->has_location;
}

static const Doc *value_of_row(World *world, const Thing *thing, const char *field, Request *request,
                               Input input)
{
    const Entity *entity = traits_entity(world->catalog->traits, thing->resource.entity);
    const char *name = entity && !field ? entity->key : field;
    return entity && name && !thing->step->times && strings_have(&entity->fields, name)
               ? thing_row(world, thing, name, request, input)
               : NULL;
}

const Doc *thing_row(World *world, const Thing *thing, const char *field, Request *request, Input input)
{
    Pool *pool = world->catalog->pool;
    const Entity *entity = traits_entity(world->catalog->traits, thing->resource.entity);
    TestStep *row = thing->step->kind == STEP_ADD_ROW ? thing->step : NULL;
    VEC_EACH (step, world->steps)
        row = !row && (*step)->kind == STEP_LAST_ROW && text_is((*step)->entity, entity->name) ? *step : row;
    if (!row) {
        row =
            pool_copy(pool, &(TestStep){.kind = STEP_LAST_ROW, .noun = entity->name, .entity = entity->name},
                      sizeof *row);
        vec_push(pool, &world->steps, row);
    }
    row->yield = YIELD_BODY;
    return request_link(request, pool, (Link){.step = row, .member = field}, input);
}

static bool is_own_key(Pool *pool, const Thing *thing, const char *field)
{
    return name_is_id(field) &&
           (!*name_identified(pool, field) ||
            entity_is_called(pool, thing->resource.entity, name_identified(pool, field)));
}

/* A key that the creator's caller chose, such as a user's own, is not the id that it answers with. */
static const Doc *chosen_key(Pool *pool, TestStep *step, Request *request, Input input)
{
    return name_is_id(input_leaf(input)) && !words_same(input_leaf(input), "id")
               ? sent_value(pool, step, input_leaf(input), request, input)
               : NULL;
}

const Doc *thing_value(World *world, const Thing *thing, const char *field, Request *request, Input input)
{
    Pool *pool = world->catalog->pool;
    TestStep *step = thing->step;
    if (step->kind != STEP_REQUEST)
        return value_of_row(world, thing, field, request, input);
    const char *wanted = field ? field : input_leaf(input);
    const bool is_key = !field || is_own_key(pool, thing, field);
    const Doc *chosen = chosen_key(pool, step, request, input);
    if (chosen)
        return chosen;
    const bool is_id = is_key && name_is_id(wanted);
    Strings names = {0};
    if (!is_id)
        vec_push(pool, &names, wanted);
    const char *member = answered_member(pool, thing->resource.creator, step->noun, &names);
    const Doc *sent = !is_id && !member ? given_value(pool, thing, wanted, request, input) : NULL;
    if (sent)
        return sent;
    const bool seeks_key = is_key && !member;
    const char *of_item = seeks_key ? collection_item_key(pool, thing) : NULL;
    const bool is_chief =
        text_is(resource_of_creator(world->catalog, thing->resource.creator).entity, thing->resource.entity);
    const Doc *of_row =
        seeks_key && !of_item && !is_chief ? value_of_row(world, thing, field, request, input) : NULL;
    if (of_row)
        return of_row;
    if (of_item && !is_chief) {
        member = of_item;
    } else if (seeks_key) {
        names = text_split(pool, pool_format(pool, "id,%s id,%s", step->noun, wanted), ',');
        member = answered_member(pool, thing->resource.creator, step->noun, &names);
    }
    if ((member || (is_key && answers_with_key(thing->resource.creator))) && can_yield(step, YIELD_BODY))
        return request_link(request, pool, (Link){.step = step, .member = member}, input);
    if (is_id && gives_location(thing->resource.creator) && can_yield(step, YIELD_LOCATION))
        return request_link(request, pool, (Link){.step = step}, input);
    const Doc *stored = value_of_row(world, thing, field, request, input);
    return stored || !is_key ? stored : sent_value(pool, step, "id", request, input);
}

/* ---- Inputs that name things ---- */

const Binding *attempt_binding(const Attempt *attempt, Input input)
{
    input.name = request_name_of(attempt->pool, &attempt->request, input);
    VEC_EACH (binding, attempt->bindings)
        if (input_is(binding->input, input))
            return binding;
    return NULL;
}

/* Whether a member of that name holds the entity's own key, as the `productId` of a `Product` does. */
static bool holds_key_of(const Attempt *attempt, const char *member, const char *entity_name)
{
    const Entity *entity = traits_entity(attempt->world->catalog->traits, entity_name);
    return entity && words_same(entity->key, member) &&
           words_same(name_identified(attempt->pool, member), entity->name);
}

/* Handlers often demand that a body which repeats the path's key agrees with it. */
static void mirror_in_body(Attempt *attempt, Input input, const Thing *thing, const Doc *value)
{
    Request *request = &attempt->request;
    const Strings parameters = path_parameters(attempt->pool, request->path);
    const bool own = text_is(vec_last(&parameters), input.name) && name_is_id(input.name) &&
                     (text_ends(request->path, "}") || text_is_nocase(input.name, "id"));
    VEC_EACH (member, request->schema->members) {
        const Input twin = {.name = member->name, .in_body = true};
        const bool is_key = words_same(member->name, "id") ||
                            (thing && holds_key_of(attempt, member->name, thing->resource.entity));
        if (!(words_same(member->name, input.name) || (own && is_key)) || !member->schema ||
            member->schema->read_only || attempt_binding(attempt, twin))
            continue;
        const Link *link = request_linked(request, value->text);
        const DocKind kind = schema_is_numeric(member->schema) ? DOC_NUMBER : DOC_STRING;
        if (link || kind == DOC_STRING || !value->text[strspn(value->text, "0123456789")])
            attempt_bind_to(attempt, twin, thing,
                            link ? request_link(request, attempt->pool, *link, twin)
                                 : doc_scalar(attempt->pool, kind, value->text));
    }
}

void attempt_bind_to(Attempt *attempt, Input input, const Thing *thing, const Doc *value)
{
    const Request *request = &attempt->request;
    request_put(&attempt->request, attempt->pool, input, value);
    input.name = request_name_of(attempt->pool, request, input);
    vec_push(attempt->pool, &attempt->bindings, (Binding){.input = input, .thing = thing});
    if (input_in_path(input) && value && value->text && request->schema && request->body &&
        request->body->kind == DOC_MAP && strchr(request->path, '{'))
        mirror_in_body(attempt, input, thing, value);
}

/* A path's value that is no id may be a word to search for, whatever is declared. */
static bool may_be_missing(const Action *action, const char *name)
{
    const Promise *promise = &action->promise;
    const bool by_source = !name_is_id(name) && promise->route && !promise->route->responses_partial;
    if (promise->operation && !by_source)
        VEC_EACH (response, promise->operation->responses)
            if (text_is(response->status, "404"))
                return true;
    if (promise->route)
        VEC_EACH (response, promise->route->responses)
            if (response->status == 404 && !response->implied && !(by_source && response->only_declared))
                return true;
    return !promise->route || !promise->route->responses.count;
}

/* Whether the input is sought in a list that starts empty, and that some operation adds to. */
static bool starts_without(const Attempt *attempt, Input input)
{
    const char *name = request_name_of(attempt->pool, &attempt->request, input);
    VEC_EACH (lookup, attempt->action->behaviour->lookups)
        VEC_EACH (key, (*lookup)->keys)
            if ((*lookup)->unfilled && !(*lookup)->inserts &&
                text_is_nocase(request_name_of(attempt->pool, &attempt->request, key->input), name))
                return resource_of_lookup(attempt->world->catalog, *lookup).creator;
    return false;
}

/* A test deletes only what it created, as a store in a static field outlasts its host. */
bool attempt_leaves(const Attempt *attempt, Input input)
{
    const Request *request = &attempt->request;
    const Schema *schema = request_schema(attempt->pool, request, input);
    const Argument *argument =
        input.in_body
            ? NULL
            : request_argument(request, input.place, request_name_of(attempt->pool, request, input));
    if (text_has_nocase(input.name, "version") || (!input.in_body && input.place == IN_HEADER) ||
        (schema && (schema->type == SCHEMA_BOOLEAN || doc_get(schema->source, "enum"))))
        return true;
    return attempt->trusts_examples && !text_is(request->method, "DELETE") &&
           !starts_without(attempt, input) &&
           (argument ? argument->from_example : request->body_from_example);
}

bool attempt_names_user(const Attempt *attempt, Input input)
{
    const char *name = input_leaf(input);
    return attempt->action->admission.has_caller && name_is_id(name) &&
           words_end_among(attempt->pool, name_identified(attempt->pool, name), "user owner");
}

/* Two members of a body that name the same kind of thing, as the ends of a transfer do, name two of them. */
static unsigned variant_for(const Attempt *attempt, Input input, Resource resource)
{
    const Thing *existing = thing_find(attempt->world, resource);
    const char *name = input_leaf(input);
    if (!existing || !input.in_body || !name_is_id(name) || words_same(name, "id"))
        return 0;

    /* An update's body may repeat the key in its path. */
    const bool is_key =
        text_among(attempt->request.method, "PUT PATCH") && resource.entity &&
        words_same(entity_noun(attempt->pool, resource.entity), name_identified(attempt->pool, name));
    VEC_EACH (binding, attempt->bindings)
        if (binding->thing == existing && !words_same(input_leaf(binding->input), name) &&
            !(is_key && input_in_path(binding->input)))
            return 2;
    return 0;
}

void attempt_bind(Attempt *attempt, Input input, bool wanted)
{
    World *world = attempt->world;
    const bool in_path = input_in_path(input);
    const char *name = input_leaf(input), *field = NULL;
    if (attempt_binding(attempt, input) || attempt_leaves(attempt, input) ||
        (!wanted && !in_path &&
         (!name_is_id(name) || (words_same(name, "id") && !is_named_in_body(&attempt->request)))))
        return;
    const Resource resource = resource_of_input(world->catalog, attempt->action, input, &field);
    if (attempt_names_user(attempt, input) && (!resource.creator || resource.creator == attempt->action)) {
        attempt_bind_to(attempt, input, NULL,
                        request_link(&attempt->request, attempt->pool,
                                     (Link){.kind = LINK_CALLER, .member = "id"}, input));
        return;
    }
    if (resource.creator == attempt->action && !wanted && !name_is_id(name))
        return;
    if (resource.creator == attempt->action && !wanted && input.in_body &&
        holds_key_of(attempt, input.name, resource.entity)) {
        if (!request_requires(attempt->pool, &attempt->request, input)) /* the store gives it */
            request_put(&attempt->request, attempt->pool, input, NULL);
        return;
    }
    const Thing *thing = thing_ensure(world, resource, variant_for(attempt, input, resource));
    const Doc *value = thing ? thing_value(world, thing, field, &attempt->request, input) : NULL;
    const Argument *argument = in_path ? request_argument(&attempt->request, IN_PATH, input.name) : NULL;
    if (value)
        attempt_bind_to(attempt, input, thing, value);
    else if (argument && argument->from_example)
        attempt_bind_to(attempt, input, NULL, argument->value);
    else if (wanted || (in_path ? may_be_missing(attempt->action, name) : resource.creator != NULL))
        attempt_fail(attempt, "add what '%s' names, and send its value", name);
}
