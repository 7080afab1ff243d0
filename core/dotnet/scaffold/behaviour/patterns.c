/* Patterns, the arms of switches, and lists and tables of constants, as conditions. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

enum { MOST_CHOICES = 8 };

static bool is_negation(const CsNode *pattern)
{
    return pattern->kind == CS_UNARY && pattern->op == CS_OP_NOT;
}

static bool is_junction(const CsNode *pattern)
{
    return pattern->kind == CS_BINARY && (pattern->op == CS_OP_AND || pattern->op == CS_OP_OR);
}

static ConditionKind junction_of(const CsNode *pattern)
{
    return pattern->op == CS_OP_AND ? WHEN_ALL : WHEN_ANY;
}

static const Condition *members_match(Reading *reading, Meaning subject, const Typed *type,
                                      Expression pattern);

/* Of `[]` or `[var first, ..]`, only the length is read. */
static const Condition *length_matches(Reading *reading, Meaning list, const CsNode *pattern)
{
    unsigned least = 0;
    VEC_EACH (item, pattern->list)
        least += (*item)->kind != CS_SPREAD;
    return condition_of_meaning(
        reading, meaning_of_member(reading, list, NULL, "Count"),
        least < pattern->list.count ? IS_AT_LEAST : IS_EQUAL,
        meaning_constant(reading, DOC_NUMBER, pool_format(reading->pool, "%u", least)).term);
}

static const Condition *member_matches(Reading *reading, Meaning member, const Typed *type,
                                       Expression pattern)
{
    const CsNode *node = pattern.node;
    const Expression first = {node->first, pattern.frame}, second = {node->second, pattern.frame};
    if (is_negation(node))
        return condition_as(reading, member_matches(reading, member, type, first), false);
    if (is_junction(node))
        return condition_join(reading->pool, junction_of(node), member_matches(reading, member, type, first),
                              member_matches(reading, member, type, second));
    if (node->kind == CS_PATTERN_LIST)
        return length_matches(reading, member, node);
    if (node->kind == CS_PATTERN_TYPE && (node->list.count || node->conditional))
        return members_match(reading, member, type, pattern);
    if (node->kind == CS_PATTERN_TYPE)
        return condition_of_meaning(reading, member, IS_UNEQUAL,
                                    meaning_constant(reading, DOC_NULL, "null").term);
    Relation relation = IS_EQUAL;
    const Term other =
        meaning_at(reading,
                   node->kind == CS_PATTERN_COMPARE && relation_of(&relation, node->op) ? first : pattern)
            .term;
    return other.kind == TERM_CONSTANT ? condition_of_meaning(reading, member, relation, other)
                                       : condition_unknown();
}

static const Condition *members_match(Reading *reading, Meaning subject, const Typed *type,
                                      Expression pattern)
{
    const Condition *all = condition_constant(true);
    VEC_EACH (part, pattern.node->list) {
        const Strings names = text_split(reading->pool, (*part)->text ? (*part)->text : "", '.');
        Meaning member = names.count ? subject : (Meaning){0};
        const Typed *held = type;
        VEC_EACH (name, names) {
            member = meaning_of_member(reading, member, held, *name);
            held = type_held(datum_in(pattern.frame->reader, held, *name));
        }
        all = condition_join(
            reading->pool, WHEN_ALL, all,
            member_matches(reading, member, held, (Expression){(*part)->value, pattern.frame}));
    }
    return all;
}

static const Condition *matches(Reading *reading, Expression subject, Expression pattern);

static const Condition *elements_match(Reading *reading, Expression tuple, Expression pattern)
{
    const Condition *all = condition_constant(true);
    for (uint32_t i = 0; i < tuple.node->list.count && i < pattern.node->list.count; i++)
        all = condition_join(reading->pool, WHEN_ALL, all,
                             matches(reading, (Expression){tuple.node->list.items[i]->value, tuple.frame},
                                     (Expression){pattern.node->list.items[i]->value, pattern.frame}));
    return all;
}

static const Condition *matches(Reading *reading, Expression subject, Expression pattern)
{
    const CsNode *node = pattern.node;
    const Expression first = {node->first, pattern.frame}, second = {node->second, pattern.frame};
    Relation relation = IS_EQUAL;
    if (is_negation(node))
        return condition_as(reading, matches(reading, subject, first), false);
    if (is_junction(node))
        return condition_join(reading->pool, junction_of(node), matches(reading, subject, first),
                              matches(reading, subject, second));
    if ((node->kind == CS_TUPLE || node->kind == CS_PATTERN_TYPE) && node->list.count &&
        value_behind(subject).node->kind == CS_TUPLE)
        return elements_match(reading, value_behind(subject), pattern);
    if (node->kind == CS_PATTERN_COMPARE && relation_of(&relation, node->op))
        return condition_comparing(reading, subject, relation, first);
    if (node->kind == CS_NAME && text_is(node->text, "_")) /* as the grammar reads it in a tuple */
        return condition_constant(true);
    if (node->kind == CS_PATTERN_LIST)
        return length_matches(reading, meaning_at(reading, subject), node);
    if (node->kind != CS_PATTERN_TYPE)
        return condition_comparing(reading, subject, relation, pattern);
    const Typed *type = typed_of(subject), *wanted = typed_bind(pattern.frame, node->type);
    if (wanted && typed_is_abstract(type) && wanted->source != type->source)
        return condition_unknown();
    const Condition *present = node->conditional
                                   ? condition_constant(true)
                                   : condition_as(reading, condition_is_null(reading, subject), false);
    return node->list.count
               ? condition_join(reading->pool, WHEN_ALL, present,
                                members_match(reading, meaning_at(reading, subject), type, pattern))
               : present;
}

const Condition *condition_matches(Reading *reading, Expression subject, const CsNode *pattern)
{
    return matches(reading, subject, (Expression){pattern, subject.frame});
}

const Condition *condition_of_arm(Reading *reading, Expression choice, const CsNode *chosen)
{
    const Condition *none_before = condition_constant(true);
    VEC_EACH (arm, choice.node->list) {
        const Condition *applies =
            condition_matches(reading, (Expression){choice.node->subject, choice.frame}, (*arm)->label);
        if ((*arm)->guard)
            applies = condition_join(reading->pool, WHEN_ALL, applies,
                                     condition_of(reading, (Expression){(*arm)->guard, choice.frame}));
        if (*arm == chosen)
            return condition_is_sure(applies) ? none_before : applies;
        none_before =
            condition_join(reading->pool, WHEN_ALL, none_before, condition_as(reading, applies, false));
    }
    return condition_unknown();
}

/* ---- Lists and tables ---- */

/* The items that a list or a dictionary is made with, here or in a field; no node if they are not plain. */
static Expression items_of(Expression list)
{
    list = value_behind(list);
    const Datum datum = list.node && (list.node->kind == CS_NAME || list.node->kind == CS_MEMBER)
                            ? datum_of(list)
                            : (Datum){0};
    if (datum.frame && !datum.parameter)
        list = (Expression){datum.frame->member->initializer, datum.frame};
    if (list.node && list.node->kind == CS_CALL && text_starts(name_of(list.node), "To") &&
        list.node->callee->target)
        list.node = list.node->callee->target;
    if (list.node && list.node->kind == CS_NEW)
        list.node = list.node->initializer ? list.node->initializer : argument_in(&list.node->list, 0, NULL);
    return list.node && list.node->kind == CS_LIST ? list : (Expression){0};
}

static const Condition *is_among(Reading *reading, Expression item, Expression items)
{
    const Condition *any = condition_constant(false);
    for (uint32_t i = 0; i < items.node->list.count && i < MOST_CHOICES; i++)
        any = condition_join(reading->pool, WHEN_ANY, any,
                             matches(reading, item, (Expression){items.node->list.items[i], items.frame}));
    return any;
}

/* `table[key]`, or what `table.TryGetValue(key, out var list)` gives. */
static const Condition *is_in_entry(Reading *reading, Expression entry, Expression item)
{
    const CsNode *node = entry.node;
    const Expression table =
        items_of((Expression){node->kind == CS_CALL ? node->callee->target : node->target, entry.frame});
    const Expression key = {argument_in(&node->list, 0, NULL), entry.frame};
    if (!table.node || !key.node)
        return NULL;
    const Condition *any = condition_constant(false);
    VEC_EACH (row, table.node->list) {
        const bool indexed =
            (*row)->kind == CS_ASSIGN && (*row)->left->kind == CS_INDEX && (*row)->left->list.count;
        if (!indexed && ((*row)->kind != CS_LIST || (*row)->list.count != 2))
            return NULL;
        const Expression written = {indexed ? (*row)->left->list.items[0]->value : (*row)->list.items[0],
                                    table.frame};
        const Expression items =
            items_of((Expression){indexed ? (*row)->right : (*row)->list.items[1], table.frame});
        if (items.node)
            any = condition_join(reading->pool, WHEN_ANY, any,
                                 condition_join(reading->pool, WHEN_ALL, matches(reading, key, written),
                                                is_among(reading, item, items)));
    }
    return any;
}

static const Condition *is_in_setting(Reading *reading, const Doc *list, Expression item)
{
    const Meaning meaning = meaning_at(reading, item);
    const Condition *any = condition_constant(false);
    for (uint32_t i = 0; i < list->entries.count && i < MOST_CHOICES; i++) {
        const Term choice = {.kind = TERM_CONSTANT, .value = list->entries.items[i].value};
        if (choice.value->text)
            any = condition_join(reading->pool, WHEN_ANY, any,
                                 condition_of_meaning(reading, meaning, IS_EQUAL, choice));
    }
    return any;
}

const Condition *condition_of_membership(Reading *reading, Expression list, Expression item)
{
    const Expression behind = value_behind(list);
    if (!item.node)
        return NULL;
    if (behind.node->kind == CS_INDEX || text_among(name_of(behind.node), "TryGetValue GetValueOrDefault"))
        return is_in_entry(reading, behind, item);
    const Doc *setting = setting_at(reading, behind);
    if (setting && setting->kind == DOC_LIST)
        return is_in_setting(reading, setting, item);
    const Expression items = items_of(behind);
    return items.node && items.node->list.count ? is_among(reading, item, items) : NULL;
}
