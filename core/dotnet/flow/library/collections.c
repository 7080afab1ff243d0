/* Lists, dictionaries, tuples and LINQ over them. */
#include "core/dotnet/flow/library/library.h"
#include "core/dotnet/flow/library/responses.h"

/* After these, an item is no longer known by its position. */
#define SHUFFLES                                                                                             \
    "Where FindAll OfType Distinct DistinctBy Except Skip SkipWhile SkipLast Take TakeWhile TakeLast "       \
    "GetRange Reverse Sort Order OrderDescending OrderBy OrderByDescending Insert Append Prepend Remove "    \
    "RemoveAt RemoveAll RemoveRange Clear"

enum { MOST_ITEMS = 4096 };

bool is_list_type(const char *name)
{
    return text_among(
        name, "List Dictionary HashSet Collection Queue Stack SortedDictionary ConcurrentBag ConcurrentQueue "
              "ConcurrentDictionary TheoryData TheoryDataRow TestCaseData");
}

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
static const Value *summary(Machine *m, const Object *list, const char *how)
{
    if (list->state)
        return condition_as_value(m, list->state);
    if (list->is_params && text_among(how, "Count Length Any"))
        return text_is(how, "Any") ? value_bool(list->items.count) : value_number(m, list->items.count, NULL);
    VEC_EACH (item, list->items)
        if ((*item)->kind == V_PART && (*item)->part->facet == FACET_BODY && list->open)
            return part_derived(m, (*item)->part, how);
    return UNKNOWN;
}

const Value *list_member(Machine *m, const Value *list, const char *name)
{
    if (text_among(name, "Key Value"))
        return item_at(m, list, text_is(name, "Value"));
    if (text_among(name, "Keys Values"))
        return each_item_at(m, list->object, text_is(name, "Values"));
    if (text_starts(name, "Item") && name[4] >= '1' && name[4] <= '9')
        return item_at(m, list, (size_t)(name[4] - '1'));
    return text_among(name, "Count Length") ? summary(m, list->object, name) : NULL;
}

static const Value *any_item(Machine *m, const Object *list)
{
    const Value *joined = NULL;
    VEC_EACH (item, list->items)
        joined = value_join(m, joined, *item);
    return joined ? joined : UNKNOWN;
}

const Value *list_index(Machine *m, const Object *list, const Value *index)
{
    const bool is_dictionary = list->type && text_among(type_root(list->type)->name,
                                                        "Dictionary SortedDictionary ConcurrentDictionary");
    if (!is_dictionary && index->kind == V_NUMBER && !list->open && !list->is_shuffled) {
        const double at =
            index->number < 0 ? list->items.count + index->number : index->number; /* `^1` is -1 */
        if (at >= 0 && at < list->items.count)
            return list->items.items[(size_t)at];
    }
    if (!is_dictionary && index->kind != V_TEXT)
        return list->items.count || list->open ? any_item(m, list) : NULL_VALUE;
    for (uint32_t i = list->items.count; i > 0; i--)
        if (values_equal(m, item_at(m, list->items.items[i - 1], 0), index)->truth == YES)
            return item_at(m, list->items.items[i - 1], 1);
    return UNKNOWN;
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
static const Value *query(Machine *m, const Call *call, const Value *lambda)
{
    const bool maps = text_among(call->name, "Select SelectMany ConvertAll"),
               is_all = text_among(call->name, "All TrueForAll");
    const bool filters =
        text_among(call->name, "Where FindAll Find First FirstOrDefault Single SingleOrDefault Last");
    const Value *result = list_of(m, (Values){0}, call->receiver->object->open);
    const Condition *verdict = condition_known(is_all ? YES : NO);
    const Values items = items_of(m, call->receiver);
    VEC_EACH (item, items) {
        const Value *value = apply_to_item(m, call, lambda, *item);
        const Condition *condition = value_as_condition(m, value);
        verdict = is_all ? condition_and(m, verdict, condition) : condition_or(m, verdict, condition);
        if (text_is(call->name, "SelectMany"))
            list_add_all(m, result, value);
        else if (!filters || condition->truth != NO)
            vec_push(m->pool, &result->object->items, maps ? value : *item);
    }
    result->object->is_shuffled = call->receiver->object->is_shuffled;
    if (is_all || text_among(call->name, "Any Exists"))
        return quantified(m, call->receiver->object, verdict, is_all);
    if (text_is(call->name, "Count"))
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
static const Value *pick(Machine *m, const Call *call, const Object *list)
{
    if (!list->items.count)
        return UNKNOWN;
    const bool is_last = text_among(call->name, "Last LastOrDefault");
    if (list->open || list->is_shuffled || call->arguments.count ||
        (!is_last && !text_among(call->name, "First FirstOrDefault")))
        return any_item(m, list);
    return is_last ? vec_last(&list->items) : list->items.items[0];
}

const Value *list_call(Machine *m, const Call *call)
{
    const char *name = call->name;
    const Value *list = call->receiver, *first = argument_at(&call->arguments, 0);
    if (text_among(name, "Add TryAdd Enqueue Push"))
        return add(m, call);
    if (text_is(name, "GetOrAdd")) {
        const Value *made = argument_at(&call->arguments, 1);
        return made->kind == V_CLOSURE ? call_closure_with(m, made, first) : made;
    }
    if (text_among(name, "AddRange Concat Union")) {
        if (!text_is(name, "AddRange"))
            list = list_of(m, list->object->items, list->object->open);
        list_add_all(m, list, first);
        return list;
    }
    if (text_among(name, "Contains"))
        return condition_as_value(m, condition_unsure(m, list_contains(m, list, first)));
    if (text_is(name, "SequenceEqual"))
        return condition_as_value(m, values_equal(m, list, first));
    if (text_among(name, "TryGetValue GetValueOrDefault ElementAt")) {
        const Value *found = list_index(m, list->object, first);
        argument_set_out(m, call, found);
        return text_is(name, "TryGetValue") ? UNKNOWN : found;
    }
    if (text_is(name, "GroupBy") && first->kind == V_CLOSURE && call->arguments.count == 1)
        return group_by(m, list, first);
    if (first->kind == V_CLOSURE || (first->kind == V_SYMBOL && text_among(name, "All Any")))
        list = query(m, call, first);
    if (!object_in_role(list, ROLE_LIST))
        return list;
    if (list->object->state && list->object->items.count &&
        text_among(name, "FirstOrDefault SingleOrDefault LastOrDefault Find"))
        return value_join(m, value_under(m, NULL_VALUE, condition_not(m, list->object->state)),
                          any_item(m, list->object));
    if (text_among(name, "First FirstOrDefault Single SingleOrDefault Last LastOrDefault Find Dequeue Pop"))
        return pick(m, call, list->object);
    if (text_among(name, "Count Any Sum Min Max Average IndexOf ContainsKey ToString"))
        return summary(m, list->object, name);
    if (text_is(name, "Returns")) /* NUnit's TestCaseData */
        object_add_cell(m, list->object, NULL, EXPECTED_RESULT, first);
    list->object->is_shuffled |= text_among(name, SHUFFLES);
    return list;
}
