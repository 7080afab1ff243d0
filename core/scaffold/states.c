/* What the fields of a test's things hold, and how one is brought to another value. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static bool links_caller(const Action *creator, const char *entity)
{
    VEC_EACH (write, creator->behaviour->writes)
        if (text_is(write->entity, entity) && write->value.kind == TERM_CALLER)
            return true;
    return false;
}

/* The row that links the caller to a thing, if it came with that thing; else NULL. */
static const Thing *link_of_caller(const Attempt *attempt, Term field)
{
    VEC_EACH (whole, attempt->world->things) {
        const Action *creator = (*whole)->resource.creator;
        if (field.of_caller && creator && links_caller(creator, field.entity))
            return pool_copy(attempt->pool, &(Thing){{creator, field.entity}, (*whole)->step, true},
                             sizeof(Thing));
    }
    return NULL;
}

static const Thing *existing_owner(const Attempt *attempt, const char *entity)
{
    const Thing *thing = entity ? thing_find(attempt->world, (Resource){.entity = entity}) : NULL;
    VEC_EACH (binding, attempt->bindings)
        if (binding->thing && text_is(binding->thing->resource.entity, entity))
            return binding->thing;
    for (uint32_t i = attempt->bindings.count; !thing && i-- > 0;) {
        const Binding *binding = &attempt->bindings.items[i];
        if (binding->thing && !binding->input.in_body && (!entity || !binding->thing->resource.entity))
            thing = binding->thing;
    }
    return thing;
}

const Thing *attempt_owner_of(Attempt *attempt, const char *entity)
{
    const Thing *thing = existing_owner(attempt, entity);
    if (thing || !entity || text_is(entity, attempt->world->catalog->traits->user_entity))
        return thing;

    /* It may be a part of what the request names, made with it. */
    const Action *usual = resource_of_entity(attempt->world->catalog, entity).creator;
    VEC_EACH (whole, attempt->world->things) {
        const Action *creator = (*whole)->resource.creator;
        if (creator && (creator == usual || strings_have(&creator->behaviour->creates, entity)))
            return thing_ensure(attempt->world, (Resource){creator, entity}, 0);
    }
    return existing_owner(attempt, NULL);
}

const State *state_given(const World *world, const Thing *thing, Term field)
{
    for (uint32_t i = world->states.count; i-- > 0;)
        if (world->states.items[i].thing->step == thing->step &&
            words_same(world->states.items[i].field, field.name))
            return &world->states.items[i];
    return NULL;
}

const Doc *state_of(const World *world, const Thing *thing, Term field)
{
    const State *state = state_given(world, thing, field);
    return state ? state->value : thing->step->kind == STEP_REQUEST ? field.value : NULL;
}

Truth field_relates(const Attempt *attempt, const Condition *fact)
{
    const Thing *thing = link_of_caller(attempt, fact->left);
    thing = thing || fact->left.kind != TERM_FIELD ? thing : existing_owner(attempt, fact->left.entity);
    const State *state = thing && text_is(thing->resource.entity, fact->left.entity)
                             ? state_given(attempt->world, thing, fact->left)
                             : NULL;
    return state ? value_relates(attempt->pool, state->value, fact->relation, fact->right) : TRUTH_UNKNOWN;
}

static const Doc *written_value(const Attempt *attempt, Term value)
{
    if (value.kind != TERM_INPUT)
        return term_value(attempt->pool, value);
    const Doc *sent = request_get(attempt->pool, &attempt->request, value.input);
    return sent ? sent : doc_scalar(attempt->pool, DOC_NULL, "null");
}

void states_record(Attempt *attempt, const Thing *made)
{
    World *world = attempt->world;

    /* Mappers copy by name, out of sight. */
    const Inputs inputs = made ? request_inputs(attempt->pool, &attempt->request) : (Inputs){0};
    VEC_EACH (input, inputs) {
        const State state = {made, input_leaf(*input), request_get(attempt->pool, &attempt->request, *input)};
        vec_push(attempt->pool, &world->states, state);
    }
    VEC_EACH (write, attempt->action->behaviour->writes) {
        const bool of_made = strings_have(&attempt->action->behaviour->creates, write->entity);
        const Thing *thing = made ? made : existing_owner(attempt, write->entity);
        const Truth sets =
            !write->when || write->when == attempt->also ? TRUTH_TRUE : truth_of(attempt, write->when);
        const State state = {thing, write->field,
                             sets == TRUTH_TRUE ? written_value(attempt, write->value) : NULL};
        if (thing && sets != TRUTH_FALSE &&
            (made ? of_made || !write->entity : !of_made || thing->resource.creator != attempt->action))
            vec_push(attempt->pool, &world->states, state);
    }
}

/* What to send there for the fact to hold; NULL if the action's own rules leave nothing. */
static const Doc *value_for(Pool *pool, const Action *action, Input input, const Condition *fact)
{
    const Schema *schema = request_schema(pool, &action->request, input);
    const Doc *value = value_in_relation(pool, schema, fact->relation, fact->right);
    const bool too_early =
        value && schema && doc_get(schema->source, RULE_AFTER) &&
        values_relate(value, IS_LESS, value_date(pool, schema, SAMPLE_TODAY)) == TRUTH_TRUE;
    VEC_EACH (exit, action->behaviour->exits) {
        const Condition *when = exit->when;
        if (when->kind == WHEN_COMPARED && when->left.kind == TERM_INPUT &&
            input_is(when->left.input, input) &&
            value_relates(pool, value, when->relation, when->right) == TRUTH_TRUE)
            return NULL;
    }
    return !too_early && request_accepts(pool, &action->request, input, value) ? value : NULL;
}

/* A row that the handler knows by name, such as a built-in role, may be seeded and so cannot be created. */
static bool take_seeded(Attempt *attempt, const Condition *fact)
{
    World *world = attempt->world;
    const Entity *entity = traits_entity(world->catalog->traits, fact->left.entity);
    const Term name = fact->right;
    if (!entity || !words_end_among(attempt->pool, fact->left.name, "name code slug") ||
        !strings_have(&entity->fields, fact->left.name) || fact->relation != IS_EQUAL ||
        name.kind != TERM_CONSTANT || name.value->kind != DOC_STRING || !*name.value->text ||
        thing_find(world, (Resource){.entity = entity->name}))
        return false;
    const Thing *row = thing_ensure(world, (Resource){.entity = entity->name}, 0);
    row->step->may_exist = true;
    request_put(&row->step->request, attempt->pool, (Input){.name = fact->left.name, .in_body = true},
                name.value);
    vec_push(attempt->pool, &world->states, (State){row, fact->left.name, name.value});
    return true;
}

void state_preset(Attempt *attempt, const Condition *fact)
{
    if (take_seeded(attempt, fact))
        return;
    Pool *pool = attempt->pool;
    const Action *creator = resource_of_entity(attempt->world->catalog, fact->left.entity).creator;
    const Input input = creator ? input_for_field(pool, creator, fact->left) : (Input){0};
    if (!input.name || name_is_id(input_leaf(input)) ||
        (fact->left.of_caller && !links_caller(creator, fact->left.entity)))
        return;
    const Doc *sent = request_get(pool, &creator->request, input), *wanted = term_value(pool, fact->right);
    const Schema *schema = request_schema(pool, &creator->request, input);
    const bool is_blank = !sent && schema && schema->nullable && wanted &&
                          (wanted->kind == DOC_NULL || text_is(wanted->text, ""));
    if (is_blank ? fact->relation != IS_UNEQUAL
                 : value_relates(pool, sent, fact->relation, fact->right) != TRUTH_FALSE)
        return;
    const Doc *value = value_for(pool, creator, input, fact);
    if (value)
        vec_push(pool, &attempt->world->presets, (Preset){creator, input, value});
}

/* ---- Changing a state ---- */

static bool acts_on(const Attempt *attempt, const Thing *thing)
{
    VEC_EACH (binding, attempt->bindings)
        if (binding->thing && binding->thing->step == thing->step)
            return true;
    return false;
}

static bool change_by(Attempt *attempt, const Action *action, const Write *write, const Thing *thing,
                      const Condition *fact)
{
    Pool *pool = attempt->pool;
    World *world = attempt->world;
    const World before = *world;
    Attempt change = attempt_new(world, action, action->request);
    change.trusts_examples = false;
    change.also = write->when;
    const char *name = action_name(pool, action);
    const Doc *wanted = term_value(pool, fact->right);
    if (write->value.kind == TERM_INPUT && !name_is_id(input_leaf(write->value.input)) &&
        value_relates(pool, written_value(&change, write->value), fact->relation, fact->right) !=
            TRUTH_TRUE) {
        const Doc *value = value_for(pool, action, write->value.input, fact);
        if (!value)
            return false;
        attempt_bind_to(&change, write->value.input, NULL, value);
        change.also =
            condition_compare(pool, write->value, IS_EQUAL, (Term){.kind = TERM_CONSTANT, .value = value});
        name = pool_format(pool, "%s to %s", name, value->text ? value->text : "none");
    } else if (write->value.kind != TERM_INPUT) {
        const bool fills =
            write->value.kind != TERM_CONSTANT && wanted->kind == DOC_NULL && fact->relation == IS_UNEQUAL;
        if (!fills &&
            value_relates(pool, term_value(pool, write->value), fact->relation, fact->right) != TRUTH_TRUE)
            return false;
    }
    if (attempt_perform(&change, name) && acts_on(&change, thing) &&
        value_relates(pool, state_of(world, thing, fact->left), fact->relation, fact->right) != TRUTH_FALSE)
        return true;
    *world = before;
    return false;
}

bool state_change_by_request(Attempt *attempt, const Thing *thing, const Condition *fact)
{
    VEC_EACH (action, attempt->world->catalog->actions) {
        if (*action == thing->resource.creator || !method_changes_state((*action)->request.method))
            continue;
        VEC_EACH (write, (*action)->behaviour->writes)
            if (words_same(write->field, fact->left.name) &&
                (!write->entity || !fact->left.entity || text_is(write->entity, fact->left.entity)) &&
                change_by(attempt, *action, write, thing, fact))
                return true;
    }
    return false;
}

static bool change_in_store(Attempt *attempt, const Thing *thing, const Condition *fact)
{
    Pool *pool = attempt->pool;
    World *world = attempt->world;
    const Entity *entity = traits_entity(world->catalog->traits, thing->resource.entity);
    const bool fills =
        fact->relation == IS_UNEQUAL && fact->right.value && fact->right.value->kind == DOC_NULL;
    const Doc *value = fills ? fact->left.filled : value_in_relation(pool, NULL, fact->relation, fact->right);
    if (!entity || !strings_have(&entity->fields, fact->left.name) || text_is(entity->key, fact->left.name) ||
        !value)
        return false;
    const Input input = {.name = fact->left.name, .in_body = true};
    TestStep *step = thing->step;
    if (!step->times && (step->kind != STEP_ADD_ROW || step != vec_last(&world->steps))) {
        step = pool_copy(pool, &(TestStep){.kind = STEP_UPDATE_ROW, .entity = entity->name}, sizeof *step);
        step->key = (entity->key ? thing_value : thing_row)(world, thing, NULL, &step->request,
                                                            (Input){.name = "id", .in_body = true});
        if (!step->key)
            return false;
        vec_push(pool, &world->steps, step);
    }
    request_put(&step->request, pool, input, value);
    vec_push(pool, &world->states, (State){thing, fact->left.name, value});
    return true;
}

static bool is_last_of_kind(const World *world, const Thing *thing)
{
    VEC_EACH (other, world->things)
        if (text_is((*other)->resource.entity, thing->resource.entity) && (*other)->step != thing->step)
            return false;
    return true;
}

/* Of a field whose value is not known: sets what a new thing is unlikely to hold already. */
static void make_likely(Attempt *attempt, const Thing *thing, const Condition *fact, const Doc *wanted)
{
    if (thing->step->kind == STEP_ADD_ROW ||
        (fact->relation == IS_EQUAL && wanted->kind != DOC_NULL && !text_is(wanted->text, "false")))
        change_in_store(attempt, thing, fact);
    else if (wanted->kind == DOC_NULL && fact->relation == IS_UNEQUAL &&
             !state_given(attempt->world, thing, fact->left))
        state_change_by_request(attempt, thing, fact);
}

void state_reach(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    const Doc *wanted = term_value(attempt->pool, fact->right);
    const Thing *link = link_of_caller(attempt, fact->left);
    const Thing *thing = link ? link
                         : attempt->seeks_unknown && !wish->decides
                             ? existing_owner(attempt, fact->left.entity)
                             : attempt_owner_of(attempt, fact->left.entity);
    if (wish->decides && !attempt->means)
        attempt->means = pool_format(attempt->pool, "the %s's %s",
                                     fact->left.entity ? fact->left.entity : "resource", fact->left.name);
    if (!thing || !wanted) {
        if (wish->decides)
            attempt_fail(attempt, "bring %s to the value that the handler refuses", fact->left.name);
        return;
    }
    const Truth truth = value_relates(attempt->pool, state_of(attempt->world, thing, fact->left),
                                      fact->relation, fact->right);
    if (truth == TRUTH_TRUE)
        return;
    if (truth == TRUTH_UNKNOWN && !wish->decides) {
        make_likely(attempt, thing, fact, wanted);
        return;
    }
    /* The caller's link is found in the store as the last of its kind. */
    const bool changed = link ? is_last_of_kind(attempt->world, link) && change_in_store(attempt, thing, fact)
                              : (!thing->step->times && state_change_by_request(attempt, thing, fact)) ||
                                    change_in_store(attempt, thing, fact);
    if (!changed)
        attempt_fail(attempt, "bring %s to the value that the handler %s", fact->left.name,
                     wish->decides ? "refuses" : "wants");
}
