/* A request that is refused because the store has its like already. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static bool is_sought(const Wishes *wishes, Input input, bool decides)
{
    VEC_EACH (wish, *wishes)
        if (wish->fact->kind == WHEN_FOUND && wish->decides == decides && wish->fact->negated != decides &&
            lookup_has_key(wish->fact->lookup, input))
            return true;
    return false;
}

/* The second request repeats only what is to be refused, and is no retry of the first. */
static void vary_the_rest(Attempt *attempt, const Wishes *wishes)
{
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    VEC_EACH (input, inputs)
        if ((is_sought(wishes, *input, false) || text_has_nocase(input->name, "idempotency")) &&
            !is_sought(wishes, *input, true) && !attempt_binding(attempt, *input) &&
            request_put_unknown(&attempt->request, attempt->pool, *input))
            vec_push(attempt->pool, &attempt->varied, *input);
}

/* Whether an earlier check has made the second request differ in every unique index. */
static bool escapes_indexes(const Attempt *attempt, const char *entity_name)
{
    const Entity *entity = traits_entity(attempt->world->catalog->traits, entity_name);
    if (!entity)
        return false;
    VEC_EACH (index, entity->unique) {
        bool differs = false;
        VEC_EACH (field, *index)
            VEC_EACH (input, attempt->varied)
                differs |= words_same(*field, input_leaf(*input));
        if (!differs)
            return false;
    }
    return entity->unique.count;
}

static bool awaits_refused_insertion(const Wishes *wishes)
{
    VEC_EACH (wish, *wishes)
        if (wish->decides && wish->fact->kind == WHEN_FOUND && wish->fact->lookup->inserts &&
            !wish->fact->lookup->keys.count)
            return true;
    return false;
}

static bool is_update(const Attempt *attempt)
{
    return text_among(attempt->request.method, "PUT PATCH") && !attempt->action->behaviour->creates.count &&
           attempt->bindings.count && attempt->bindings.items->thing &&
           input_in_path(attempt->bindings.items->input);
}

/* An update that is made twice clashes with nothing. So it takes the values of a second row. */
static void clash_with_another(Attempt *attempt)
{
    const Thing *first = attempt->bindings.items->thing;
    const Entity *entity = traits_entity(attempt->world->catalog->traits, first->resource.entity);
    const Thing *second =
        entity && entity->unique.count ? thing_ensure(attempt->world, first->resource, 2) : NULL;
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    const char *taken = NULL;
    for (uint32_t i = 0; second && i < entity->unique.items->count; i++) {
        const char *field = entity->unique.items->items[i];
        VEC_EACH (input, inputs) {
            const Doc *value = input->in_body && words_same(field, input_leaf(*input))
                                   ? thing_value(attempt->world, second, field, &attempt->request, *input)
                                   : NULL;
            if (value) {
                attempt_bind_to(attempt, *input, second, value);
                taken = input_leaf(*input);
            }
        }
    }
    if (taken)
        attempt->means = pool_format(attempt->pool, "another's '%s'", taken);
    else
        attempt_fail(attempt, "send a value that a unique index has for another row");
}

void attempt_repeat(Attempt *attempt, const Wishes *wishes)
{
    if (awaits_refused_insertion(wishes) && is_update(attempt)) {
        clash_with_another(attempt);
        return;
    }
    Attempt first = attempt_new(attempt->world, attempt->action, attempt->request);
    first.circumstances.role = attempt->circumstances.role;
    first.bindings = attempt->bindings;
    first.bindings.capacity = first.bindings.count;
    const Resource own = resource_of_creator(attempt->world->catalog, attempt->action);
    const bool creates = attempt->action->behaviour->creates.count || attempt->action->expect.status == 201;
    TestStep *step = attempt_perform(&first, creates ? resource_noun(attempt->pool, own)
                                                     : action_name(attempt->pool, attempt->action));
    if (!step)
        attempt_fail(attempt, "%s", first.trouble);
    else if (creates)
        thing_created(&first, own, step);
    attempt->request = first.request;
    vary_the_rest(attempt, wishes);
    if (awaits_refused_insertion(wishes) && escapes_indexes(attempt, own.entity))
        attempt_fail(attempt, "get a duplicate past the check that comes before the store's");
}
