/* Lists, dictionaries, tuples and LINQ over them. */
#include "core/dotnet/flow/library/library.h"
#include "core/dotnet/flow/library/responses.h"

enum { MOST_ITEMS = 4096 };

static const Object *sequence_of(const Value *value)
{
    const Object *list = object_in_role(value, ROLE_LIST);
    return list ? list : object_in_role(value, ROLE_TUPLE);
}

Values items_of(Machine *m, const Value *collection)
{
    Values items = {0};
    const Values options = value_options(m, collection);
    VEC_EACH (option, options) {
        const Object *list = object_in_role(*option, ROLE_LIST);
        for (uint32_t i = 0; list && i < list->items.count && items.count < MOST_ITEMS; i++)
            vec_push(m->pool, &items, list->items.items[i]);
        if (!list || (list->open && list->items.count == 0)) {
            const Value *item = (*option)->kind == V_PART ? part_item(m, (*option)->part) : UNKNOWN;
            vec_push(m->pool, &items, item);
        }
    }
    return items;
}

const Value *item_at(Machine *m, const Value *collection, size_t index)
{
    const Object *sequence = sequence_of(collection);
    if (sequence)
        return index < sequence->items.count ? sequence->items.items[index] : UNKNOWN;
    if (collection->kind == V_PART)
        return part_item(m, collection->part);
    if (collection->kind == V_CHOICE) {
        const Value *joined = NULL;
        VEC_EACH (option, collection->options)
            joined = value_join(m, joined, item_at(m, *option, index));
        return joined;
    }
    /* A positional record. */
    const Typed *type = collection->kind == V_OBJECT ? collection->object->type : NULL;
    const CsMember *primary = type && type->source ? type->source->parts.items[0]->primary : NULL;
    return primary && index < primary->parameters.count
               ? member_read(m, collection, primary->parameters.items[index].name)
               : UNKNOWN;
}

void list_add_all(Machine *m, const Value *list, const Value *more)
{
    if (list->kind != V_OBJECT)
        return;
    const Object *known = object_in_role(more, ROLE_LIST);
    const Values items = items_of(m, more);
    VEC_EACH (item, items)
        if (list->object->items.count < MOST_ITEMS)
            vec_push(m->pool, &list->object->items, *item);
    list->object->open |= !known || known->open;
}

static const Value *each_item_at(Machine *m, const Object *list, size_t index)
{
    Values items = {0};
    VEC_EACH (pair, list->items) {
        const Value *item = item_at(m, *pair, index);
        vec_push(m->pool, &items, item);
    }
    return list_of(m, items, list->open || list->is_shuffled);
}

/* The count of what was gathered from a body tells of that body. */
static const Value *summary(Machine *m, const Object *list, Means means, const char *how)
{
    if (list->state)
        return condition_as_value(m, list->state);
    if (list->is_params && means != MEANS_DERIVES)
        return means == MEANS_FOR_ANY ? value_bool(list->items.count)
                                      : value_number(m, list->items.count, NULL);
    VEC_EACH (item, list->items)
        if ((*item)->kind == V_PART && (*item)->part->facet == FACET_BODY && list->open)
            return part_derived(m, (*item)->part, how);
    return UNKNOWN;
}

const Value *list_member(Machine *m, const Value *list, const char *name)
{
    const Known known = known_member("Enumerable", name);
    if (known.means != MEANS_ITEM)
        return known.means == MEANS_COUNTS ? summary(m, list->object, known.means, name) : NULL;
    const size_t place = (size_t)(*known.detail - '0');
    return known_says(known, "each") ? each_item_at(m, list->object, place) : item_at(m, list, place);
}

static const Value *any_item(Machine *m, const Object *list)
{
    const Value *joined = NULL;
    VEC_EACH (item, list->items)
        joined = value_join(m, joined, *item);
    return joined ? joined : UNKNOWN;
}

bool list_is_keyed(const Object *list)
{
    return list->type && known_says(known_type(type_root(list->type)->name), "keyed");
}

const Value *list_index(Machine *m, const Object *list, const Value *index)
{
    const bool is_dictionary = list_is_keyed(list);
    if (!is_dictionary && index->kind == V_NUMBER && !list->open && !list->is_shuffled) {
        const double at =
            index->number < 0 ? list->items.count + index->number : index->number; /* `^1` is -1 */
        if (at >= 0 && at < list->items.count)
            return list->items.items[(size_t)at];
    }
    if (!is_dictionary && index->kind != V_TEXT)
        return list->items.count || list->open ? any_item(m, list) : NULL_VALUE;
    const Value *possible = NULL;
    for (uint32_t i = list->items.count; i > 0; i--) {
        const Value *pair = list->items.items[i - 1];
        const Truth matches = values_equal(m, item_at(m, pair, 0), index)->truth;
        if (matches == YES)
            return item_at(m, pair, 1);
        if (matches == MAYBE && list->role == ROLE_LIST)
            possible = value_join(m, possible, item_at(m, pair, 1));
    }
    return possible ? value_join(m, possible, list->open ? UNKNOWN : NULL) : UNKNOWN;
}

void list_put(Machine *m, Object *dictionary, const Value *key, const Value *value)
{
    const bool is_conditional = m->branch > dictionary->born;
    VEC_EACH (pair, dictionary->items)
        if (object_in_role(*pair, ROLE_TUPLE) && values_equal(m, item_at(m, *pair, 0), key)->truth == YES) {
            *pair = pair_of(m, key, is_conditional ? value_join(m, item_at(m, *pair, 1), value) : value);
            return;
        }
    vec_push(m->pool, &dictionary->items, pair_of(m, key, value));
    dictionary->open |= is_conditional || !value_known_text(key);
}

const Condition *list_contains(Machine *m, const Value *list, const Value *wanted)
{
    const Condition *any = condition_known(NO);
    const Values items = items_of(m, list);
    VEC_EACH (item, items)
        any = condition_or(m, any, values_equal(m, *item, wanted));
    return list->kind == V_OBJECT && list->object->open ? condition_unsure(m, any) : any;
}

static const Value *add(Machine *m, const Call *call)
{
    Values row = {0};
    VEC_EACH (argument, call->arguments)
        vec_push(m->pool, &row, argument->value);
    Object *list = call->receiver->object;
    const Value *item = row.count == 1 ? row.items[0] : list_of(m, row, false);
    if (list->items.count < MOST_ITEMS)
        vec_push(m->pool, &list->items, item);
    list->open |= m->branch > list->born;
    /* `if (!ok) failures.Add(…)`: the list has an item when that condition is true. */
    if (m->branch > list->born && item->kind != V_PART && m->guards.count &&
        condition_has_claims(vec_last(&m->guards).condition)) {
        const Condition *added = vec_last(&m->guards).condition;
        list->state = (Condition *)(list->state ? condition_or(m, list->state, added) : added);
    }
    return call->receiver;
}

/* One item that is surely there settles `All` or `Any`. That there is no such item is never sure, as code
 * that is not followed may have added one. */
static const Value *quantified(Machine *m, const Object *list, const Condition *verdict, bool is_all)
{
    const bool is_settled = !list->open && !list->is_shuffled && verdict->truth == (is_all ? NO : YES);
    return condition_as_value(m, is_settled ? verdict : condition_unsure(m, verdict));
}

/* A lambda, or a method of the library such as `string.IsNullOrEmpty`. */
static const Value *apply_to_item(Machine *m, const Call *call, const Value *function, const Value *item)
{
    if (function->kind != V_SYMBOL)
        return call_closure_with(m, function, item);
    const Call named = {function->text, value_symbol(m, NULL, symbol_owner(function)),
                        arguments_of(m, (Values){&item, 1, 1}), .node = call->node};
    return library_call(m, &named);
}

/* Where, Select, Any and the others that take a lambda. */
static const Value *query(Machine *m, const Call *call, Known known, const Value *lambda)
{
    const bool is_all = known.means == MEANS_FOR_ALL;
    const bool filters = known.means == MEANS_FILTERS || known.means == MEANS_PICKS;
    const Value *result = list_of(m, (Values){0}, call->receiver->object->open);
    const Condition *verdict = condition_known(is_all ? YES : NO);
    const Values items = items_of(m, call->receiver);
    VEC_EACH (item, items) {
        const Value *value = apply_to_item(m, call, lambda, *item);
        const Condition *condition = value_as_condition(m, value);
        verdict = is_all ? condition_and(m, verdict, condition) : condition_or(m, verdict, condition);
        if (known_says(known, "flat"))
            list_add_all(m, result, value);
        else if (!filters || condition->truth != NO)
            vec_push(m->pool, &result->object->items, known.means == MEANS_MAPS ? value : *item);
    }
    result->object->is_shuffled = call->receiver->object->is_shuffled;
    if (is_all || known.means == MEANS_FOR_ANY)
        return quantified(m, call->receiver->object, verdict, is_all);
    if (known.means == MEANS_COUNTS)
        return condition_as_value(m, condition_unsure(m, verdict));
    if (filters && condition_has_claims(verdict))
        result->object->state = (Condition *)condition_unsure(m, verdict); /* true when it has any item */
    return result;
}

/* Items whose keys are not known to be equal get a group each. */
static const Value *group_by(Machine *m, const Value *list, const Value *lambda)
{
    Values groups = {0};
    Map by_key = {0};
    VEC_EACH (item, list->object->items) {
        const Value *key = call_closure_with(m, lambda, *item);
        const char *text = value_known_text(key);
        const Value *group = text ? map_get(&by_key, text) : NULL;
        if (!group) {
            group = list_of(m, (Values){0}, true);
            object_add_cell(m, group->object, NULL, "Key", key);
            vec_push(m->pool, &groups, group);
            if (text)
                map_put(m->pool, &by_key, text, group);
        }
        vec_push(m->pool, &group->object->items, *item);
    }
    return list_of(m, groups, true);
}

/* First() and its kin, without a filter, pick one item of a list that is known whole and in order. */
static const Value *pick(Machine *m, const Call *call, Known known, const Object *list)
{
    if (!list->items.count)
        return UNKNOWN;
    if (list->state && known_says(known, "or_null"))
        return value_join(m, value_under(m, NULL_VALUE, condition_not(m, list->state)), any_item(m, list));
    const bool is_last = known_says(known, "last");
    if (list->open || list->is_shuffled || call->arguments.count || (!is_last && !known_says(known, "first")))
        return any_item(m, list);
    return is_last ? vec_last(&list->items) : list->items.items[0];
}

static const Value *to_dictionary(Machine *m, const Call *call)
{
    const Object *list = call->receiver->object;
    const Value *key = argument_at(&call->arguments, 0), *value = argument_at(&call->arguments, 1);
    const Value *pairs = object_new(m, type_named(m, "Dictionary", NULL), ROLE_LIST);
    pairs->object->open = list->open || list->is_shuffled;
    VEC_EACH (item, list->items)
        list_put(m, pairs->object,
                 key->kind == V_CLOSURE ? call_closure_with(m, key, *item) : item_at(m, *item, 0),
                 value->kind == V_CLOSURE ? call_closure_with(m, value, *item)
                 : key->kind == V_CLOSURE ? *item
                                          : item_at(m, *item, 1));
    return pairs;
}

static const Value *list_query(Machine *m, const Call *call, Known known)
{
    const Value *list = call->receiver, *first = argument_at(&call->arguments, 0);
    if (known.means == MEANS_GROUPS && first->kind == V_CLOSURE && call->arguments.count == 1)
        return group_by(m, list, first);
    if (first->kind == V_CLOSURE ||
        (first->kind == V_SYMBOL && (known.means == MEANS_FOR_ALL || known.means == MEANS_FOR_ANY ||
                                     known_member(symbol_owner(first), first->text).means)))
        list = query(m, call, known, first);
    if (!object_in_role(list, ROLE_LIST))
        return list;
    if (known.means == MEANS_PICKS)
        return pick(m, call, known, list->object);
    if (known.means == MEANS_COUNTS || known.means == MEANS_FOR_ANY || known.means == MEANS_DERIVES)
        return summary(m, list->object, known.means, call->name);
    list->object->is_shuffled |= known_says(known, "shuffles");
    return list;
}

const Value *list_call(Machine *m, const Call *call)
{
    const Known known = known_member("Enumerable", call->name);
    const Value *list = call->receiver, *first = argument_at(&call->arguments, 0);
    const Value *other = argument_at(&call->arguments, 1);
    switch (known.means) {
    case MEANS_ADDS:
        return add(m, call);
    case MEANS_GETS_OR_ADDS:
        return other->kind == V_CLOSURE ? call_closure_with(m, other, first) : other;
    case MEANS_ADDS_ALL:
        list = known_says(known, "copy") ? list_of(m, list->object->items, list->object->open) : list;
        list_add_all(m, list, first);
        return list;
    case MEANS_FINDS:
        return condition_as_value(m, condition_unsure(m, list_contains(m, list, first)));
    case MEANS_EQUALS:
        return condition_as_value(m, values_equal(m, list, first));
    case MEANS_LOOKS_UP:
        other = list_index(m, list->object, first);
        argument_set_out(m, call, other);
        return known_says(known, "out") ? UNKNOWN : other;
    case MEANS_KEYS_ITEMS:
        return to_dictionary(m, call);
    case MEANS_EXPECTS:
        object_add_cell(m, list->object, NULL, EXPECTED_RESULT, first);
        return list;
    default:
        return list_query(m, call, known);
    }
}
