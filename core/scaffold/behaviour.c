#include "core/scaffold/behaviour.h"

#include "core/base/text.h"
#include "core/scaffold/words.h"

#include <ctype.h>
#include <stdlib.h>

/* Conditions share their parts, so one that is followed through many helpers could grow without end. */
enum { MOST_PARTS = 16, DEEPEST_CONDITION = 5 };

bool behaviour_keeps_elsewhere(const Behaviour *behaviour, Container container)
{
    bool keeps = false;
    VEC_EACH (own, behaviour->containers) {
        if (!text_is(own->item, container.item))
            continue;
        if (text_is(own->type, container.type) &&
            (!own->name || !container.name || text_is(own->name, container.name)))
            return false;
        keeps = true;
    }
    return keeps;
}

bool input_is(Input a, Input b)
{
    return a.in_body == b.in_body && (a.in_body || a.place == b.place) && text_is_nocase(a.name, b.name);
}

bool input_in_path(Input input)
{
    return !input.in_body && input.place == IN_PATH;
}

const char *input_leaf(Input input)
{
    const char *dot = strrchr(input.name, '.');
    return dot ? dot + 1 : *input.name ? input.name : "body";
}

const Condition *condition_constant(bool truth)
{
    static const Condition always = {.kind = WHEN_ALL}, never = {.kind = WHEN_ANY};
    return truth ? &always : &never;
}

const Condition *condition_unknown(void)
{
    static const Condition unknown = {.kind = WHEN_UNKNOWN};
    return &unknown;
}

static bool is_junction(const Condition *condition)
{
    return condition->kind == WHEN_ALL || condition->kind == WHEN_ANY;
}

const Condition *condition_opposite(Pool *pool, const Condition *condition)
{
    Condition *result = pool_copy(pool, condition, sizeof *condition);
    if (is_junction(condition)) {
        *result = (Condition){.kind = condition->kind == WHEN_ALL ? WHEN_ANY : WHEN_ALL};
        VEC_EACH (part, condition->parts) {
            const Condition *opposite = condition_opposite(pool, *part);
            vec_push(pool, &result->parts, opposite);
        }
    } else if (condition->kind == WHEN_COMPARED) {
        result->relation ^= 1U;
    } else {
        result->negated = !condition->negated;
    }
    return result;
}

static bool nests_within(const Condition *condition, int levels)
{
    VEC_EACH (part, condition->parts)
        if (!levels || !nests_within(*part, levels - 1))
            return false;
    return true;
}

const Condition *condition_join(Pool *pool, ConditionKind kind, const Condition *a, const Condition *b)
{
    Condition *result = pool_copy(pool, &(Condition){.kind = kind}, sizeof(Condition));
    const Condition *const sides[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (sides[i]->kind == kind)
            VEC_EACH (part, sides[i]->parts)
                vec_push(pool, &result->parts, *part);
        else if (is_junction(sides[i]) && !sides[i]->parts.count)
            return sides[i];
        else
            vec_push(pool, &result->parts, sides[i]);
    }
    if (result->parts.count > MOST_PARTS || !nests_within(result, DEEPEST_CONDITION))
        return condition_unknown();
    return result->parts.count == 1 ? result->parts.items[0] : result;
}

static int ease_of_change(Term term)
{
    static const int ease[] = {
        [TERM_REPLY_STATUS] = 7, [TERM_REPLY] = 6,  [TERM_INPUT] = 4,   [TERM_FILE] = 3,
        [TERM_FIELD] = 2,        [TERM_CALLER] = 1, [TERM_CALENDAR] = 0};
    return ease[term.kind] + (term.kind == TERM_INPUT && term.input.in_body);
}

Relation relation_mirrored(Relation relation)
{
    static const Relation mirrored[] = {IS_EQUAL, IS_UNEQUAL, IS_GREATER, IS_AT_MOST, IS_LESS, IS_AT_LEAST};
    return mirrored[relation];
}

const Condition *condition_compare(Pool *pool, Term left, Relation relation, Term right)
{
    if (ease_of_change(right) > ease_of_change(left))
        return condition_compare(pool, right, relation_mirrored(relation), left);
    if (left.kind == TERM_CONSTANT && right.kind == TERM_CONSTANT) {
        const Truth truth = values_relate(left.value, relation, right.value);
        return truth ? condition_constant(truth == TRUTH_TRUE) : condition_unknown();
    }
    if (!ease_of_change(left))
        return condition_unknown();
    right.seconds -= left.seconds;
    left.seconds = 0;
    const Condition compared = {.kind = WHEN_COMPARED, .left = left, .relation = relation, .right = right};
    return pool_copy(pool, &compared, sizeof compared);
}

bool condition_is_sure(const Condition *condition)
{
    return condition->kind == WHEN_ALL && !condition->parts.count;
}

bool condition_is_never(const Condition *condition)
{
    return condition->kind == WHEN_ANY && !condition->parts.count;
}

bool condition_has(const Condition *condition, ConditionKind kind)
{
    VEC_EACH (part, condition->parts)
        if (condition_has(*part, kind))
            return true;
    return condition->kind == kind;
}

static bool is_date(const Doc *value)
{
    return value->kind == DOC_STRING && strspn(value->text, "0123456789") == 4 && value->text[4] == '-';
}

static bool is_number(const Doc *value)
{
    char *end = NULL;
    (void)strtod(value->text, &end);
    return isdigit((unsigned char)value->text[*value->text == '-']) && !*end;
}

/* A scalar, and no link. */
static bool is_plain(const Doc *value)
{
    return value->text && *value->text != *HOLE;
}

Truth values_relate(const Doc *a, Relation relation, const Doc *b)
{
    if (!a || !b || (a->kind != DOC_NULL && b->kind != DOC_NULL && (!is_plain(a) || !is_plain(b))))
        return TRUTH_UNKNOWN;
    int order = 0;
    if (a->kind == DOC_NULL || b->kind == DOC_NULL) {
        if (relation > IS_UNEQUAL)
            return TRUTH_FALSE;
        order = a->kind != b->kind;
    } else if (is_number(a) && is_number(b)) {
        const double difference = strtod(a->text, NULL) - strtod(b->text, NULL);
        order = (difference > 0) - (difference < 0);
    } else if (is_date(a) && is_date(b)) {
        const bool timed = strchr(a->text, 'T') && strchr(b->text, 'T');
        order = strncmp(a->text, b->text, strlen(timed ? "2000-01-01T00:00" : "2000-01-01"));
    } else if (relation <= IS_UNEQUAL) {
        order = !words_same(a->text, b->text);
    } else {
        return TRUTH_UNKNOWN;
    }
    const bool holds[] = {order == 0, order != 0, (order < 0), order >= 0, (order > 0), order <= 0};
    return holds[relation] ? TRUTH_TRUE : TRUTH_FALSE;
}
