/* Makes a handler's search of the store find something, or nothing. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

/* Of a search's keys, the one that most surely tells its entity from others. */
static const LookupKey *own_key(const Catalog *catalog, const Lookup *lookup)
{
    const LookupKey *best = NULL;
    int best_score = -1;
    VEC_EACH (key, lookup->keys) {
        const int score = 4 * key_is_own(catalog, lookup, key) + 2 * input_in_path(key->input) +
                          name_is_id(input_leaf(key->input));
        best = score >= best_score ? key : best;
        best_score = score >= best_score ? score : best_score;
    }
    return best;
}

/* A handler that reads back what it has added, by a key that the request does not hold. */
static bool seeks_what_it_adds(const Attempt *attempt, const Lookup *lookup)
{
    return !lookup->keys.count && !lookup->caller_fields.count && !lookup->within.name && !lookup->inserts &&
           strings_have(&attempt->action->behaviour->creates, lookup->entity);
}

void search_miss(Attempt *attempt, const Lookup *lookup)
{
    Pool *pool = attempt->pool;
    const LookupKey *key = own_key(attempt->world->catalog, lookup);
    if (!key && lookup->within.name && !lookup->caller_fields.count) {
        collection_preset_empty(attempt, lookup->within);
        attempt->means = pool_format(pool, "no %s", lookup->within.name + (*lookup->within.name == '_'));
        return;
    }
    if (lookup_seeks_member(attempt->world->catalog->traits, lookup)) {
        attempt->means = pool_format(pool, "a caller who is not among its %s", lookup->within.name);
        return;
    }
    if (!key) {
        const Entity *entity = traits_entity(attempt->world->catalog->traits, lookup->entity);
        if (text_is(lookup->entity, attempt->world->catalog->traits->user_entity) || !lookup->entity ||
            seeks_what_it_adds(attempt, lookup) ||
            (!lookup->caller_fields.count &&
             ((entity && entity->seeded) || text_ends(attempt->request.path, "}"))) ||
            (!lookup->caller_fields.count && !lookup->unfilled &&
             !attempt->world->catalog->traits->starts_empty))
            attempt_fail(attempt, "make the handler's search find nothing");
        attempt->seeks_unknown = true;
        attempt->means = pool_format(pool, "no %s", lookup->entity ? lookup->entity : "");
        return;
    }
    const char *name = request_name_of(pool, &attempt->request, key->input);

    if (strings_have(&attempt->action->behaviour->creates, lookup->entity) && key->input.in_body &&
        text_is(attempt->request.method, "POST") && !name_is_id(name))
        attempt_fail(attempt, "make the handler miss the %s that it has added", lookup->entity);

    /* What a user creates under their own id is unknown until they do, and another's id may be forbidden. */
    const Action *creator = resource_of_entity(attempt->world->catalog, lookup->entity).creator;
    if (creator && request_argument(&creator->request, IN_PATH, name) &&
        attempt_names_user(attempt, key->input)) {
        request_put(
            &attempt->request, pool, key->input,
            request_link(&attempt->request, pool, (Link){.kind = LINK_CALLER, .member = "id"}, key->input));
        if (text_is(lookup->entity, attempt->world->catalog->traits->user_entity))
            attempt->circumstances.caller = CALLER_NEWCOMER;
    } else if (!request_put_unknown(&attempt->request, pool, key->input)) {
        attempt_fail(attempt, "give '%s' a valid value that names nothing", name);
    }
    const uint32_t earlier = attempt->bindings.count;
    attempt_bind_to(attempt, key->input, NULL, request_get(pool, &attempt->request, key->input));
    attempt->bindings.items[earlier].names_nothing = true;
    attempt->seeks_unknown = true;
    attempt->means = pool_format(pool, "an unknown %s", input_leaf((Input){.name = name}));
}

/* Whether what is sought is what this same request would add. */
static bool seeks_own_work(const Attempt *attempt, const Lookup *lookup, Resource resource)
{
    const Action *action = attempt->action;
    if (!method_changes_state(action->request.method) || text_is(action->request.method, "DELETE"))
        return false;
    if (lookup->inserts || resource.creator == action || collection_is_filled_by(action, lookup->within) ||
        strings_have(&action->behaviour->creates, lookup->entity))
        return true;
    return !lookup->entity && text_is(action->request.method, "POST");
}

static bool has_free_key(const Attempt *attempt, const Lookup *lookup)
{
    VEC_EACH (key, lookup->keys)
        if (!attempt_binding(attempt, key->input) && !attempt_leaves(attempt, key->input))
            return true;
    return false;
}

static bool names_one_already(const Attempt *attempt, const Thing *thing)
{
    VEC_EACH (binding, attempt->bindings)
        if (thing && binding->thing == thing)
            return true;
    return false;
}

/* No answer of the API shows a token that the service keeps, so a row is made that holds the one being sent.
 */
static bool provide_token(Attempt *attempt, const Lookup *lookup)
{
    const LookupKey *key = NULL;
    VEC_EACH (each, lookup->keys)
        key = each->field && name_is_secret(each->field) && !text_has_nocase(each->field, "password") ? each
                                                                                                      : key;
    const Doc *sent = key ? request_get(attempt->pool, &attempt->request, key->input) : NULL;
    const Thing *thing = sent ? thing_ensure(attempt->world, (Resource){.entity = lookup->entity}, 1) : NULL;
    if (!thing)
        return false;
    request_put(&thing->step->request, attempt->pool, (Input){.name = key->field, .in_body = true}, sent);
    attempt_bind_to(attempt, key->input, thing, sent);
    VEC_EACH (other, lookup->keys) {
        const Doc *value = other != key && other->field ? thing_value(attempt->world, thing, other->field,
                                                                      &attempt->request, other->input)
                                                        : NULL;
        if (value)
            attempt_bind_to(attempt, other->input, thing, value);
    }
    return true;
}

static void provide(Attempt *attempt, const Wish *wish, Resource resource)
{
    World *world = attempt->world;
    const Lookup *lookup = wish->fact->lookup;

    /* A value that is taken is taken by another than the one that the request changes. */
    const bool another = wish->decides && has_free_key(attempt, lookup) &&
                         names_one_already(attempt, thing_find(world, resource));
    const Thing *thing = lookup->caller_fields.count && !lookup->keys.count
                             ? thing_of_caller(world, resource, &lookup->caller_fields)
                             : thing_ensure(world, resource, another ? 2 : 0);
    if (!thing && (wish->decides || lookup->keys.count || lookup->unfilled))
        attempt_fail(attempt, "add the %s that the handler looks for", lookup->entity);
    const bool by_nothing_known = thing && !lookup->keys.count && !lookup->caller_fields.count;
    if (by_nothing_known && wish->decides && !lookup->within.name && names_one_already(attempt, thing))
        attempt_fail(attempt, "add the other %s that the handler looks for", lookup->entity);
    if (by_nothing_known)
        thing->step->may_exist = true;
    VEC_EACH (key, lookup->keys) {
        if (!thing || attempt_binding(attempt, key->input))
            continue;
        const Doc *value = thing_value(world, thing, key->field, &attempt->request, key->input);
        if (value)
            attempt_bind_to(attempt, key->input, thing, value);
        else
            attempt_fail(attempt, "give '%s' the value that the %s has", input_leaf(key->input),
                         lookup->entity);
    }
    if (wish->decides && !attempt->means)
        attempt->means = pool_format(attempt->pool, "%s %s", another ? "a value of another" : "an existing",
                                     lookup->entity);
}

/* Where the input is the caller's id and names no user, a row of that entity gets that key. */
static void provide_under_callers_id(Attempt *attempt, const Lookup *lookup, const LookupKey *key)
{
    const Traits *traits = attempt->world->catalog->traits;
    const Entity *entity = traits_entity(traits, lookup->entity);
    const Doc *sent = request_get(attempt->pool, &attempt->request, key->input);
    const Link *link = sent ? request_linked(&attempt->request, sent->text) : NULL;
    if (entity && entity->key && !lookup->inserts && !text_is(entity->name, traits->user_entity) && link &&
        link->kind == LINK_CALLER && text_is(link->member, "id") &&
        (!key->field || text_is(key->field, entity->key)))
        thing_of_caller(attempt->world, (Resource){.entity = entity->name},
                        &(Strings){(const char *[]){entity->key}, 1, 1});
}

static void fill_to_limit(Attempt *attempt, const Lookup *lookup)
{
    VEC_EACH (key, lookup->keys)
        attempt_bind(attempt, key->input, false);
    if (!things_counted(attempt, lookup))
        attempt_fail(attempt, "add %u of what the handler counts", lookup->least);
    attempt->means = pool_format(attempt->pool, "%u of %s already", lookup->least, lookup->entity);
}

static void note_existing(Attempt *attempt, const Wish *wish)
{
    const char *entity = wish->fact->lookup->entity;
    if (wish->decides)
        attempt->means = pool_format(attempt->pool, "an existing %s", entity ? entity : "member");
}

void search_hit(Attempt *attempt, const Wish *wish)
{
    if (wish->fact->lookup->least) {
        fill_to_limit(attempt, wish->fact->lookup);
        return;
    }
    World *world = attempt->world;
    const Lookup *lookup = wish->fact->lookup;
    Resource resource = resource_of_lookup(world->catalog, lookup);
    const bool is_caller =
        lookup->caller_fields.count && text_is(lookup->entity, world->catalog->traits->user_entity);
    if (lookup->caller_fields.count && !is_caller && !lookup->inserts &&
        !attempt->action->admission.has_caller)
        attempt_fail(attempt, "call as a signed-in user");
    if (lookup->caller_fields.count && !has_free_key(attempt, lookup) && membership_exists(world, lookup)) {
        note_existing(attempt, wish);
        return;
    }
    if (wish->decides && seeks_own_work(attempt, lookup, resource)) {
        attempt->repeats = true;
        attempt->means = "a second time";
        return;
    }
    if (lookup->within.name && !lookup->inserts && !lookup->caller_fields.count &&
        collection_fill(attempt, lookup, resource) && !has_free_key(attempt, lookup)) {
        attempt->means = wish->decides && !attempt->means
                             ? pool_format(attempt->pool, "an item in its %s", lookup->within.name)
                             : attempt->means;
        return;
    }
    const LookupKey *own = own_key(attempt->world->catalog, lookup);
    const bool is_named = own && !has_free_key(attempt, lookup) && key_is_own(world->catalog, lookup, own);
    if (is_named && !wish->decides)
        provide_under_callers_id(attempt, lookup, own);
    if (is_caller || (!wish->decides && (lookup->inserts || is_named || seeks_what_it_adds(attempt, lookup))))
        return;
    if (!lookup->entity) {
        VEC_EACH (key, lookup->keys)
            if (name_is_secret(input_leaf(key->input)) ||
                request_get(attempt->pool, &attempt->request, key->input))
                attempt_bind(attempt, key->input, lookup->keys.count == 1);
        if (wish->decides)
            attempt_fail(attempt, "add what the handler looks for");
        return;
    }

    if (!provide_token(attempt, lookup))
        provide(attempt, wish, resource);
}

/* A number that must be unused should not be one that seeded rows have. */
void search_avoid_seeded(Attempt *attempt, const Lookup *lookup)
{
    Pool *pool = attempt->pool;
    VEC_EACH (key, lookup->keys) {
        const Schema *schema = request_schema(pool, &attempt->request, key->input);
        const Doc *value = value_of_number(pool, schema_highest(schema) < 87 ? schema_highest(schema) : 87);
        if (key->field && key->input.in_body && schema_is_numeric(schema) &&
            !attempt->request.body_from_example && !attempt_binding(attempt, key->input) &&
            !name_is_id(input_leaf(key->input)) &&
            request_accepts(pool, &attempt->request, key->input, value))
            request_put(&attempt->request, pool, key->input, value);
    }
}
