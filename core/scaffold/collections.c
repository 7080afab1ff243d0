/* The lists that a test's things hold: an order's lines, or the recipes of a book. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static Term field_of(Collection collection)
{
    return (Term){.kind = TERM_FIELD, .entity = collection.holder, .name = collection.name};
}

/* The list of the creator's request that becomes the collection; its name is NULL if there is none. */
static Input list_for(Pool *pool, const Action *creator, Collection collection)
{
    const Input input = creator ? input_for_field(pool, creator, field_of(collection)) : (Input){0};
    return input.name && request_is_list(pool, &creator->request, input) ? input : (Input){0};
}

bool collection_is_filled_by(const Action *action, Collection collection)
{
    VEC_EACH (write, action->behaviour->writes)
        if (text_is(write->entity, collection.holder) && words_same(write->field, collection.name))
            return true;
    return false;
}

void collections_send(Attempt *attempt, const char *entity)
{
    Request *request = &attempt->request;
    VEC_EACH (collection, attempt->world->catalog->collections) {
        const Input list = text_is(collection->holder, entity)
                               ? list_for(attempt->pool, attempt->action, *collection)
                               : (Input){0};
        if (!list.name || request_get(attempt->pool, request, list))
            continue;
        Sampler sampler = {.pool = attempt->pool};
        const Doc *item =
            value_sample(&sampler, request_schema(attempt->pool, request, list), input_leaf(list));
        if (!sampler.trouble)
            request_put(request, attempt->pool, list, item);
    }
}

void collection_preset_empty(Attempt *attempt, Collection collection)
{
    Pool *pool = attempt->pool;
    const Action *creator = resource_of_entity(attempt->world->catalog, collection.holder).creator;
    const Input list = list_for(pool, creator, collection);
    if (list.name && request_takes_empty(pool, &creator->request, list))
        vec_push(pool, &attempt->world->presets,
                 (Preset){creator, list, doc_new(pool, DOC_LIST, (Location){0})});
}

static const Thing *holder_of(Attempt *attempt, Collection collection)
{
    const Thing *holder = collection.name ? attempt_owner_of(attempt, collection.holder) : NULL;
    return holder && text_is(holder->resource.entity, collection.holder) ? holder : NULL;
}

bool collection_has_items(Attempt *attempt, Collection collection)
{
    const Thing *holder = holder_of(attempt, collection);
    const State *state = holder ? state_given(attempt->world, holder, field_of(collection)) : NULL;
    if (state)
        return !state->value || state->value->kind != DOC_NULL;
    const Input list = holder ? list_for(attempt->pool, holder->resource.creator, collection) : (Input){0};
    return list.name && request_get(attempt->pool, &holder->step->request, list);
}

bool collection_fill(Attempt *attempt, const Lookup *lookup, Resource item)
{
    const Collection collection = lookup->within;
    const Thing *holder = holder_of(attempt, collection);
    if (!holder)
        return false;
    const bool made_apart = item.creator && item.creator != holder->resource.creator;
    if (made_apart && collection_is_filled_by(item.creator, collection))
        return false;
    const Term null = {.kind = TERM_CONSTANT, .value = doc_scalar(attempt->pool, DOC_NULL, "null")};
    if (collection_has_items(attempt, collection) ||
        state_change_by_request(attempt, holder,
                                condition_compare(attempt->pool, field_of(collection), IS_UNEQUAL, null)))
        return true;
    if (!made_apart && !thing_ensure(attempt->world, (Resource){.entity = item.entity}, 0))
        attempt_fail(attempt, "add an item to the %s's %s", collection.holder, collection.name);
    return false;
}

const char *collection_item_key(Pool *pool, const Thing *item)
{
    const Schema *answer = item->resource.creator->expect.schema;
    const Schema *inner = answer && answer->members.count && schema_member(answer, "data")
                              ? schema_member(answer, "data")->schema
                              : NULL;
    const Schema *object = inner ? inner : answer;
    for (uint32_t i = 0; object && item->resource.entity && i < object->members.count; i++) {
        const SchemaMember *list = &object->members.items[i];
        const SchemaMember *key = list->schema ? schema_member(list->schema->items, "id") : NULL;
        if (key && entity_is_called(pool, item->resource.entity, word_singular(pool, list->name)))
            return pool_format(pool, "%s%s%s.0.%s", inner ? schema_member(answer, "data")->name : "",
                               inner ? "." : "", list->name, key->name);
    }
    return NULL;
}
