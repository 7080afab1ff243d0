/* Rows that link a user to something, which the request that creates that thing often adds as well. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static bool is_link(const Traits *traits, const Lookup *lookup)
{
    const Entity *entity = traits_entity(traits, lookup->entity);
    VEC_EACH (key, lookup->keys)
        if (!name_is_id(key->field) || text_is(key->field, entity ? entity->key : "Id"))
            return false;
    return !lookup->inserts && !lookup->least && (lookup->caller_fields.count || lookup->keys.count > 1);
}

bool lookup_seeks_member(const Traits *traits, const Lookup *lookup)
{
    return lookup->within.name && lookup->caller_fields.count && !lookup->keys.count &&
           (!lookup->entity || text_is(lookup->entity, traits->user_entity));
}

bool membership_exists(const World *world, const Lookup *lookup)
{
    if (lookup_seeks_member(world->catalog->traits, lookup)) {
        const Action *creator = resource_of_entity(world->catalog, lookup->within.holder).creator;
        return creator && collection_is_filled_by(creator, lookup->within) &&
               strings_have(&world->made_by_caller, lookup->within.holder);
    }
    return is_link(world->catalog->traits, lookup) &&
           strings_have(lookup->caller_fields.count ? &world->made_by_caller : &world->made, lookup->entity);
}

void memberships_record(const Attempt *attempt)
{
    World *world = attempt->world;
    VEC_EACH (entity, attempt->action->behaviour->creates) {
        vec_push(attempt->pool, &world->made, *entity);
        if (attempt->circumstances.caller == CALLER_ALLOWED)
            vec_push(attempt->pool, &world->made_by_caller, *entity);
    }
}

static bool needs_this_caller(const Wishes *wishes)
{
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        if (fact->kind == WHEN_FOUND ? !fact->negated && fact->lookup->caller_fields.count
                                     : fact->right.kind == TERM_CALLER && fact->relation == IS_EQUAL)
            return true;
    }
    return false;
}

/* What the path names is the thing to be joined, so the last of the other keys is who joins. */
static void name_another(Attempt *attempt, const Lookup *lookup)
{
    const LookupKey *joining = &vec_last(&lookup->keys);
    VEC_EACH (key, lookup->keys)
        joining = input_in_path(key->input) ? joining : key;
    const char *field = NULL;
    const Resource resource =
        resource_of_input(attempt->world->catalog, attempt->action, joining->input, &field);
    if (!attempt_binding(attempt, joining->input) &&
        (!resource.entity || text_is(resource.entity, lookup->entity)))
        return; /* it names no row, so a made-up value is new */
    const Thing *other = thing_ensure(attempt->world, resource, 2);
    const Doc *value =
        other ? thing_value(attempt->world, other, field, &attempt->request, joining->input) : NULL;
    if (value)
        attempt_bind_to(attempt, joining->input, other, value);
    else
        attempt_fail(attempt, "give '%s' a value that has no %s yet", input_leaf(joining->input),
                     lookup->entity);
}

/* Nobody may approve their own order, or bid on their own lot. */
static bool needs_other_than_owner(const Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    return !wish->decides && fact->kind == WHEN_COMPARED && fact->left.kind == TERM_FIELD &&
           fact->right.kind == TERM_CALLER && fact->relation == IS_UNEQUAL && attempt->world->steps.count &&
           attempt->circumstances.caller == CALLER_ALLOWED;
}

static bool names_its_creator(Attempt *attempt, Term field)
{
    const Thing *thing = attempt_owner_of(attempt, field.entity);
    if (thing && thing->step->kind == STEP_REQUEST && thing->step->circumstances.caller == CALLER_ALLOWED)
        VEC_EACH (write, thing->resource.creator->behaviour->writes)
            if (write->value.kind == TERM_CALLER && field.entity && text_is(write->entity, field.entity) &&
                text_is(write->field, field.name))
                return true;
    return false;
}

void memberships_avoid(Attempt *attempt, const Wishes *wishes)
{
    VEC_EACH (wish, *wishes) {
        if (needs_other_than_owner(attempt, wish) && !needs_this_caller(wishes))
            attempt->circumstances.caller = CALLER_STRANGER;
        else if (needs_other_than_owner(attempt, wish) && names_its_creator(attempt, wish->fact->left))
            attempt_fail(attempt, "call as a member who is not the %s's %s", wish->fact->left.entity,
                         wish->fact->left.name);
        const Lookup *lookup = wish->fact->lookup;
        if (wish->fact->kind != WHEN_FOUND || !wish->fact->negated ||
            !membership_exists(attempt->world, lookup) || (wish->decides && lookup->keys.count))
            continue;
        if (!lookup->caller_fields.count)
            name_another(attempt, lookup);
        else if (needs_this_caller(wishes))
            attempt_fail(attempt, "call as a user who has no %s",
                         lookup->entity ? lookup->entity : "place there");
        else
            attempt->circumstances.caller = CALLER_STRANGER;
    }
}
