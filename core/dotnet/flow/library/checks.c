#include "core/dotnet/flow/library/checks.h"

#include "core/dotnet/flow/library/responses.h"
#include "core/dotnet/status_names.h"

#include <ctype.h>
#include <stdlib.h>

/* As assertion-words.table spells them. */
static const char *const words[] = {
    [WORD_OTHER] = "other",
    [WORD_TRUE] = "true",
    [WORD_FALSE] = "false",
    [WORD_NULL] = "null",
    [WORD_PRESENT] = "present",
    [WORD_EMPTY] = "empty",
    [WORD_SINGLE] = "single",
    [WORD_TYPE] = "type",
    [WORD_SUCCESSFUL] = "successful",
    [WORD_ERROR] = "error",
    [WORD_EQUAL] = "equal",
    [WORD_SAME] = "same",
    [WORD_CONTAINS] = "contains",
    [WORD_CONTAINS_ALL] = "contains_all",
    [WORD_ONE_OF] = "one_of",
    [WORD_ABOVE] = "above",
    [WORD_AT_LEAST] = "at_least",
    [WORD_BELOW] = "below",
    [WORD_AT_MOST] = "at_most",
    [WORD_RANGE] = "range",
    [WORD_EACH] = "each",
    [WORD_SATISFIES] = "satisfies",
    [WORD_MEMBER] = "member",
    [WORD_THROWS] = "throws",
    [WORD_TOLERANCE] = "tolerance",
    [WORD_MODIFIER] = "nothing",
};

/* What follows `prefix` if a new word starts there, else NULL. */
static const char *after(const char *name, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && !islower((unsigned char)name[length]) ? name + length : NULL;
}

Meaning meaning_of(const char *name)
{
    Meaning meaning = {WORD_OTHER, .core = name};
    const Known status = known_member("Status", name);
    if (status.means) {
        meaning.status = status_of_name(status.detail);
        return meaning;
    }
    VEC_EACH (prefix, *known_list(MEANS_PREFIX)) {
        const char *rest = after(meaning.core, *prefix);
        meaning.negated |= rest && known_says(known_member("Prefix", *prefix), "not");
        meaning.core = rest ? rest : meaning.core;
    }
    if (strspn(meaning.core, "0123456789") == 3)
        meaning.status = (int)strtol(meaning.core, NULL, 10);
    const Known known = known_member("Assertion", *meaning.core ? meaning.core : "Equal");
    meaning.is_known = known.means;
    for (size_t i = 0; known.means && i < COUNT_OF(words); i++)
        if (text_is(known.detail, words[i]))
            meaning.word = (Word)i;
    return meaning;
}

Meaning meaning_of_call(Machine *m, const Call *call)
{
    Meaning meaning = meaning_of(call->name);
    meaning.exception = meaning.word == WORD_THROWS ? call_type_argument(m, call, 0) : NULL;
    return meaning;
}

bool is_assertion_name(const char *name)
{
    return meaning_of(name).word != WORD_OTHER || known_member("Static", name).means ||
           known_member("Assert", name).means;
}

bool is_should(const char *name)
{
    return after(name, "Should") && meaning_of(name).is_known;
}

bool is_status(const Value *value)
{
    return value->kind == V_PART && value->part->facet == FACET_STATUS;
}

static const Condition *examined(Machine *m, const Value *value)
{
    if (!object_in_role(value, ROLE_LIST))
        return condition_unsure(m, value_as_condition(m, value));
    return value_as_condition(m, member_read(m, value, "Count"));
}

static const Condition *is_empty(Machine *m, const Value *value)
{
    if (value->kind == V_PART)
        return part_is_empty(m, value->part);
    /* A list of the exceptions that were caught is empty when nothing failed. */
    const Condition *empty = condition_not(m, examined(m, value));
    if (object_in_role(value, ROLE_LIST))
        VEC_EACH (item, value->object->items)
            if ((*item)->kind == V_CAUGHT)
                empty = condition_either(m, empty, (*item)->condition);
    return empty;
}

/* Runs each lambda on each value; gives what their results say. */
static const Condition *inspect(Machine *m, const Arguments *lambdas, Values values)
{
    const Condition *all = condition_known(MAYBE);
    VEC_EACH (lambda, *lambdas)
        for (uint32_t i = 0; i < values.count && lambda->value->kind == V_CLOSURE; i++) {
            const Value *result = call_closure_with(m, lambda->value, values.items[i]);
            if (result->kind != V_SUBJECT)
                all = condition_either(m, all, value_as_condition(m, result));
        }
    return all;
}

/* The items that a filter has kept are those that passed it, so asserting the same of them says nothing. */
static const Condition *inspect_each(Machine *m, const Arguments *lambdas, const Value *collection)
{
    const Object *list = object_in_role(collection, ROLE_LIST);
    if (!list || !list->state)
        return condition_either(m, inspect(m, lambdas, items_of(m, collection)), examined(m, collection));
    const uint32_t first = m->guards.count;
    guard_push(m, list->state, machine_here(m), FLOW_NEXT);
    inspect(m, lambdas, items_of(m, collection));
    m->guards.count = first;
    m->flow = FLOW_NEXT;
    return condition_known(MAYBE);
}

static const Condition *each_equal(Machine *m, const Value *collection, const Value *expected)
{
    const Condition *all = condition_known(MAYBE);
    const Values items = items_of(m, collection);
    VEC_EACH (item, items)
        all = condition_and(m, all, values_equal(m, *item, expected));
    return all;
}

static const Condition *contains(Machine *m, const Value *subject, const Arguments *rest)
{
    const Value *other = argument_at(rest, 0);
    if (other->kind == V_CLOSURE)
        return condition_either(m, inspect(m, rest, items_of(m, subject)), examined(m, subject));
    if (object_in_role(subject, ROLE_LIST) && subject->object->items.count)
        return list_contains(m, subject, other);
    if (object_in_role(other, ROLE_LIST) && is_status(subject))
        return list_contains(m, other, subject);
    /* The libraries disagree on which comes first. */
    if (object_in_role(other, ROLE_LIST) && subject->kind != V_PART)
        return condition_unsure(m, list_contains(m, other, subject));
    const Condition *holds =
        condition_either(m, quotes_compared(m, subject, other), quotes_compared(m, other, subject));
    if (subject->kind == V_PART)
        holds = condition_either(m, holds, part_contains(m, subject->part, other));
    return other->kind == V_PART ? condition_either(m, holds, part_contains(m, other->part, subject)) : holds;
}

static const Condition *contains_all(Machine *m, const Value *subject, const Arguments *rest)
{
    const Condition *all = condition_known(MAYBE);
    VEC_EACH (wanted, *rest)
        all = condition_and(m, all, contains(m, subject, &(Arguments){wanted, 1, 1}));
    return all;
}

static const Condition *one_of(Machine *m, const Value *subject, const Arguments *rest)
{
    if (object_in_role(argument_at(rest, 0), ROLE_LIST))
        return list_contains(m, argument_at(rest, 0), subject);
    if (rest->count == 1 && argument_at(rest, 0)->kind == V_UNKNOWN) /* it may be any number of them */
        return examined(m, subject);
    const Condition *any = condition_known(NO);
    VEC_EACH (option, *rest)
        any = condition_or(m, any, values_equal(m, subject, option->value));
    return any;
}

static const Condition *bounded(Machine *m, const Value *subject, CsOp op, const Value *bound)
{
    return value_as_condition(m, operate(m, op, subject, bound));
}

/* The assertions that TUnit and FluentAssertions.Web have for a response; NULL for another. */
static const Condition *check_response(Machine *m, Meaning meaning, const Part *response, const Value *wanted)
{
    if (meaning.status)
        return values_equal(m, part_member(m, response, "StatusCode"), value_number(m, meaning.status, NULL));
    const Means means = known_member("OfResponse", meaning.core).means;
    if (means == MEANS_CONTENT_TYPE)
        return values_equal(m, part_member(m, response, "ContentType"), UNKNOWN);
    if (means == MEANS_TEXT)
        return values_equal(m, part_member(m, response, "Body"), wanted);
    if (means == MEANS_HEADER)
        return part_contains(m, part_member(m, response, "Headers")->part, wanted);
    return NULL;
}

static const Condition *check_other(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest)
{
    const Value *other = argument_at(rest, 0);
    if (subject->kind != V_PART && other->kind == V_PART &&
        other->part->parsed) /* the expectation came first */
        return condition_either(m, examined(m, subject), examined(m, other));
    if (subject->kind != V_PART || !part_is_whole(subject->part))
        return condition_either(m, examined(m, subject), inspect(m, rest, items_of(m, subject)));
    const Condition *known =
        subject->part->facet == FACET_RESPONSE ? check_response(m, meaning, subject->part, other) : NULL;
    if (!known && subject->part->facet != FACET_HEADERS)
        response_doubt(m, subject,
                       pool_format(m->pool, "what the assertion %s checks is not known", meaning.core));
    return known ? known : examined(m, subject);
}

/* A comparer of the test's own decides what an equal status or content type is. */
static const Condition *equality(Machine *m, const Value *subject, const Arguments *rest)
{
    const Value *pair[] = {subject, argument_at(rest, 0)}, *how = argument_at(rest, 1);
    const Value *part = subject->kind == V_PART ? subject : pair[1];
    if (part->kind != V_PART || (!is_status(part) && part->part->facet != FACET_CONTENT_TYPE))
        return values_equal(m, subject, pair[1]);
    if (how->kind == V_NUMBER && how->number >= 1 && is_status(part))
        return condition_known(MAYBE); /* a tolerance */
    const Value *verdict =
        how->kind == V_OBJECT ? call_own_method(m, how, "Equals", (Values){pair, 2, 2}) : NULL;
    if (how->kind == V_CLOSURE && how->closure->member->parameters.count == 2)
        verdict = call_closure(m, how, (Values){pair, 2, 2});
    return verdict ? value_as_condition(m, verdict) : values_equal(m, subject, pair[1]);
}

static const Condition *check_pair(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest)
{
    const Value *other = argument_at(rest, 0);
    switch (meaning.word) {
    case WORD_EQUAL:
        return equality(m, subject, rest);
    case WORD_CONTAINS:
        return contains(m, subject, rest);
    case WORD_CONTAINS_ALL:
        return contains_all(m, subject, rest);
    case WORD_ONE_OF:
        return one_of(m, subject, rest);
    case WORD_ABOVE:
    case WORD_AT_LEAST:
        return bounded(m, subject, meaning.word == WORD_ABOVE ? CS_OP_GREATER : CS_OP_GREATER_EQUAL, other);
    case WORD_BELOW:
    case WORD_AT_MOST:
        return bounded(m, subject, meaning.word == WORD_BELOW ? CS_OP_LESS : CS_OP_LESS_EQUAL, other);
    case WORD_RANGE:
        if (values_equal(m, other, argument_at(rest, 1))->truth == YES)
            return values_equal(m, subject, other);
        return condition_and(m, bounded(m, subject, CS_OP_GREATER_EQUAL, other),
                             bounded(m, subject, CS_OP_LESS_EQUAL, argument_at(rest, 1)));
    case WORD_EACH:
        return other->kind == V_CLOSURE ? inspect_each(m, rest, subject) : each_equal(m, subject, other);
    case WORD_SATISFIES:
        return argument_of_kind(rest, V_CLOSURE) ? inspect(m, rest, (Values){&subject, 1, 1})
                                                 : contains(m, subject, rest);
    case WORD_MEMBER:
        return values_equal(m, member_read(m, subject, meaning.core), other);
    default:
        return condition_known(MAYBE);
    }
}

static const Condition *check_one(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest)
{
    const bool is_part = subject->kind == V_PART;
    switch (meaning.word) {
    case WORD_OTHER:
        return check_other(m, meaning, subject, rest);
    case WORD_TRUE:
        return value_as_condition(m, subject);
    case WORD_FALSE:
        return condition_not(m, value_as_condition(m, subject));
    case WORD_NULL:
        return value_is_null(m, subject);
    case WORD_PRESENT:
        /* Of an enum, or of a header. */
        if (argument_at(rest, 0)->kind == V_NUMBER ||
            (rest->count && is_part && subject->part->facet == FACET_CONTENT_TYPE))
            return values_equal(m, subject, argument_at(rest, 0));
        return condition_not(m, value_is_null(m, subject));
    case WORD_TYPE:
        return condition_not(m, value_is_null(m, subject));
    case WORD_EMPTY:
        return is_empty(m, subject);
    case WORD_SINGLE:
        return condition_either(m, condition_not(m, is_empty(m, subject)),
                                inspect(m, rest, items_of(m, subject)));
    case WORD_SUCCESSFUL:
        return is_part ? part_succeeds(m, subject->part) : condition_known(MAYBE);
    case WORD_ERROR:
        if (is_part && rest->count > 1 && known_member("OfResponse", meaning.core).means) /* of a field */
            return examined(m, member_read(m, part_parsed(m, subject->part, NULL),
                                           known_member("OfResponse", meaning.core).detail));
        return is_part ? condition_not(m, part_succeeds(m, subject->part)) : condition_known(MAYBE);
    default:
        return check_pair(m, meaning, subject, rest);
    }
}

const Condition *check(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest)
{
    if (meaning.word == WORD_SAME && meaning.negated)
        return condition_known(MAYBE);
    meaning.word = meaning.word == WORD_SAME ? WORD_EQUAL : meaning.word;
    const Condition *holds = NULL;
    const bool splits = subject->kind == V_CHOICE && meaning.word > WORD_NULL && meaning.word != WORD_EQUAL;
    const Values options = splits ? value_options(m, subject) : (Values){&subject, 1, 1};
    VEC_EACH (option, options)
        holds = condition_either(m, holds, check_one(m, meaning, *option, rest));
    holds = holds ? holds : condition_known(MAYBE);
    return meaning.negated ? condition_not(m, holds) : holds;
}
