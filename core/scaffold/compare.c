/* Values that make a handler's comparison come out as wanted. */
#include "core/base/text.h"
#include "core/scaffold/dates.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/pattern.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_WRITTEN_ITEMS = 12 };

const Doc *term_value(Pool *pool, Term term)
{
    return term.kind == TERM_NOW        ? date_at(pool, day_seconds(SAMPLE_TODAY) + term.seconds, false)
           : term.kind == TERM_CONSTANT ? term.value
                                        : NULL;
}

Truth value_relates(Pool *pool, const Doc *value, Relation relation, Term other)
{
    double seconds = 0;
    if (other.kind == TERM_CALENDAR)
        return !date_seconds(value, &seconds)                            ? TRUTH_UNKNOWN
               : date_is_among(seconds, other) == (relation == IS_EQUAL) ? TRUTH_TRUE
                                                                         : TRUTH_FALSE;
    if (other.kind == TERM_PATTERN)
        return !value || !value->text || *value->text == *HOLE ? TRUTH_UNKNOWN
               : pattern_matches(pool, other.value->text, value->text) == (relation == IS_EQUAL)
                   ? TRUTH_TRUE
                   : TRUTH_FALSE;
    const bool by_number = other.ordinal && value && value->kind == DOC_NUMBER;
    return values_relate(value, relation,
                         by_number ? value_of_number(pool, other.ordinal - 1) : term_value(pool, other));
}

/* An enumeration goes by its names or by its numbers, as the schema says. */
static const Doc *member_in_relation(Pool *pool, const Schema *schema, Relation relation, Term other)
{
    const Doc *members = schema ? doc_get(schema->source, "enum") : NULL;
    const Doc *own =
        schema_is_numeric(schema) && other.ordinal ? value_of_number(pool, other.ordinal - 1) : other.value;
    VEC_EACH (entry, doc_as(members, DOC_LIST)->entries)
        if (entry->value->kind != DOC_NULL && values_relate(entry->value, relation, own) == TRUTH_TRUE)
            return entry->value;
    if (members)
        return NULL;
    return relation == IS_EQUAL ? own : value_of_number(pool, other.ordinal == 1);
}

static const Doc *number_in_relation(Pool *pool, const Schema *schema, Relation relation, double other)
{
    const bool upwards =
        relation == IS_GREATER || (relation == IS_UNEQUAL && other + 1 <= schema_highest(schema));
    if (relation == IS_EQUAL || relation == IS_AT_LEAST || relation == IS_AT_MOST)
        return value_of_number(pool, other);
    return value_of_number(pool, upwards ? floor(other) + 1 : ceil(other) - 1);
}

/* Beside another made-up date, the next day will do. Beside the present, it lies decades off. */
static const Doc *day_in_relation(Pool *pool, const Schema *schema, Relation relation, const Doc *other)
{
    const bool earlier = relation == IS_LESS || relation == IS_AT_MOST;
    if (relation == IS_EQUAL)
        return NULL;
    if (strcmp(other->text, "2002") > 0 && strcmp(other->text, "2098") < 0)
        return value_date(pool, schema, earlier ? SAMPLE_PAST : SAMPLE_FUTURE);
    const Doc *day = date_after(pool, other, earlier ? -SECONDS_A_DAY : SECONDS_A_DAY);
    return day ? value_date(pool, schema, pool_strndup(pool, day->text, strcspn(day->text, "T"))) : NULL;
}

static const Doc *text_in_relation(Pool *pool, const Schema *schema, Relation relation, Term pattern)
{
    const size_t shortest = (size_t)fmax(0, schema_bound(schema, "minLength", 0));
    const char *match = pattern_sample(pool, pattern.value->text, shortest, 0);
    const char *const candidates[] = {text_ends(match, " ") ? text_concat(pool, match, "sample", NULL) : NULL,
                                      match, "sample", "~"};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const Doc *text = candidates[i] ? doc_scalar(pool, DOC_STRING, candidates[i]) : NULL;
        if (value_relates(pool, text, relation, pattern) == TRUTH_TRUE)
            return text;
    }
    return NULL;
}

/* A span that is to stay within a bound is made that long, or for a strict bound a step more or less. */
static const Doc *end_of_span(Pool *pool, Relation relation, Term end)
{
    const bool in_days = !strchr(end.value->text, 'T') || fabs(end.seconds) > SECONDS_A_DAY;
    const double step = in_days ? SECONDS_A_DAY : 60;
    return date_after(pool, end.value,
                      relation == IS_LESS                                ? -step
                      : relation == IS_GREATER || relation == IS_UNEQUAL ? step
                                                                         : 0);
}

const Doc *value_in_relation(Pool *pool, const Schema *schema, Relation relation, Term other)
{
    if (other.kind == TERM_PATTERN)
        return text_in_relation(pool, schema, relation, other);
    if (other.kind == TERM_CONSTANT && other.seconds && other.value && other.value->text)
        return end_of_span(pool, relation, other);
    const Doc *value = term_value(pool, other);
    if (!value || !value->text || *value->text == *HOLE)
        return NULL;
    if (other.ordinal || (schema && doc_get(schema->source, "enum") && value->kind != DOC_NULL))
        return member_in_relation(pool, schema, relation, other);
    if (value->kind == DOC_NUMBER)
        return number_in_relation(pool, schema, relation, strtod(value->text, NULL));
    if (values_relate(value, IS_GREATER, doc_scalar(pool, DOC_STRING, "0000-")) == TRUTH_TRUE)
        return day_in_relation(pool, schema, relation, value);
    if (relation != IS_UNEQUAL)
        return relation == IS_EQUAL ? value : NULL;
    if (value->kind == DOC_BOOL)
        return doc_scalar(pool, DOC_BOOL, text_is(value->text, "true") ? "false" : "true");
    if (value->kind == DOC_NULL && !schema)
        return NULL;
    return value_sample(&(Sampler){.pool = pool, .variant = *value->text && value->kind != DOC_NULL ? 3 : 0},
                        schema, "value");
}

/* ---- Inputs ---- */

/* The caller is put in the role that the input names. */
static void share_role(Attempt *attempt, Input input)
{
    const Doc *role = request_get(attempt->pool, &attempt->request, input);
    if (!role || role->kind != DOC_STRING || attempt_binding(attempt, input))
        return;
    if (!attempt->action->admission.has_caller)
        attempt_fail(attempt, "give '%s' a role that the service has", input_leaf(input));
    attempt->circumstances.role = role->text;
    attempt_bind_to(attempt, input, NULL, role);
}

static void compare_with_caller(Attempt *attempt, const Wish *wish)
{
    if (text_is(wish->fact->right.name, CALLER_ROLE) && wish->fact->relation == IS_EQUAL) {
        share_role(attempt, wish->fact->left.input);
        return;
    }
    Pool *pool = attempt->pool;
    const Input input = wish->fact->left.input;
    const char *name = input_leaf(input);
    if (attempt_binding(attempt, input) || !attempt->action->admission.has_caller)
        return;
    if (wish->fact->relation == IS_EQUAL) {
        attempt_bind_to(attempt, input, NULL,
                        request_link(&attempt->request, pool, link_to_caller(name), input));
    } else if (wish->decides && request_put_unknown(&attempt->request, pool, input)) {
        attempt_bind_to(attempt, input, NULL, request_get(pool, &attempt->request, input));
    } else if (wish->decides) {
        attempt_fail(attempt, "make '%s' name another user", name);
    }
    if (wish->decides)
        attempt->means = pool_format(pool, "a request whose '%s' is%s the caller's", name,
                                     wish->fact->relation == IS_EQUAL ? "" : " not");
}

Term other_side(Attempt *attempt, Term other)
{
    const Thing *thing = other.kind == TERM_FIELD ? attempt_owner_of(attempt, other.entity) : NULL;
    if (other.kind == TERM_INPUT && other.measured)
        return (Term){
            .kind = TERM_CONSTANT,
            .value = value_of_number(attempt->pool,
                                     (double)request_length(attempt->pool, &attempt->request, other.input))};
    const Doc *value = thing                      ? state_of(attempt->world, thing, other)
                       : other.kind == TERM_INPUT ? request_get(attempt->pool, &attempt->request, other.input)
                                                  : NULL;
    value = other.seconds ? date_after(attempt->pool, value, other.seconds) : value;
    return value ? (Term){.kind = TERM_CONSTANT, .value = value, .seconds = other.seconds} : other;
}

Truth input_relates(Attempt *attempt, const Condition *fact)
{
    Pool *pool = attempt->pool;
    const Term left = fact->left, right = fact->right;
    const Doc *sent = left.kind == TERM_INPUT ? request_get(pool, &attempt->request, left.input) : NULL;
    if (!sent || !sent->text || *sent->text == *HOLE || right.kind == TERM_FIELD ||
        text_is(request_format(pool, &attempt->request, left.input), "binary"))
        return TRUTH_UNKNOWN;
    if (left.measured)
        sent = value_of_number(pool, (double)request_length(pool, &attempt->request, left.input));
    return value_relates(pool, sent, fact->relation, other_side(attempt, right));
}

/* What is known only at run time can still be repeated, or avoided. */
static bool match_unseen(Attempt *attempt, const Wish *wish, Term other)
{
    Request *request = &attempt->request;
    const Condition *fact = wish->fact;
    const Input input = fact->left.input;
    if (fact->relation == IS_UNEQUAL)
        return !wish->decides || request_put_unknown(request, attempt->pool, input);
    if (fact->relation != IS_EQUAL || (attempt_binding(attempt, input) && !wish->decides))
        return !wish->decides;
    const Link *link =
        other.kind == TERM_CONSTANT && other.value ? request_linked(request, other.value->text) : NULL;
    const Thing *thing =
        fact->right.kind == TERM_FIELD ? attempt_owner_of(attempt, fact->right.entity) : NULL;
    const Doc *value = link    ? request_link(request, attempt->pool, *link, input)
                       : thing ? thing_value(attempt->world, thing, fact->right.name, request, input)
                               : NULL;
    if (value)
        attempt_bind_to(attempt, input, thing, value);
    return value || (!wish->decides && !name_is_secret(input_leaf(input)));
}

/* NULL where the items name things, as each would need its own. */
static const Doc *list_of_length(Attempt *attempt, Input input, double length)
{
    const Schema *item = request_schema(attempt->pool, &attempt->request, input);
    VEC_EACH (binding, attempt->bindings)
        if (length && text_starts(binding->input.name, input.name))
            return NULL;
    if (length < 0 || length > MOST_WRITTEN_ITEMS)
        return NULL;
    Doc *list = doc_new(attempt->pool, DOC_LIST, (Location){0});
    Sampler sampler = {.pool = attempt->pool, .distinct = true};
    for (; sampler.variant < length; sampler.variant++)
        vec_push(attempt->pool, &list->entries,
                 (DocEntry){.value = value_sample(&sampler, item, input_leaf(input))});
    return sampler.trouble ? NULL : list;
}

static bool resize(Attempt *attempt, const Condition *fact, Term other)
{
    Pool *pool = attempt->pool;
    const Input input = fact->left.input;
    const Doc *length = value_of_number(pool, (double)request_length(pool, &attempt->request, input));
    if (values_relate(length, fact->relation, term_value(pool, other)) == TRUTH_TRUE)
        return true;
    const Doc *sent = request_get(pool, &attempt->request, input);
    if (sent && sent->kind == DOC_MAP && !request_is_list(pool, &attempt->request, input))
        return false;
    const Doc *wanted = value_in_relation(pool, NULL, fact->relation, other);
    const double size = wanted && wanted->kind == DOC_NUMBER ? strtod(wanted->text, NULL) : -1;
    const Doc *value = request_is_list(pool, &attempt->request, input)
                           ? list_of_length(attempt, input, size)
                           : value_of_length(pool, "sample", size);
    if (!request_accepts(pool, &attempt->request, input, value))
        return false;
    request_put(&attempt->request, pool, input, value);
    return true;
}

static bool set_input(Attempt *attempt, const Wish *wish, Term other)
{
    Pool *pool = attempt->pool;
    Request *request = &attempt->request;
    const Condition *fact = wish->fact;
    const Input input = fact->left.input;
    const Schema *schema = request_schema(pool, request, input);
    const Doc *sent = request_get(pool, request, input), *wanted = term_value(pool, other);
    const bool blank = wanted->kind == DOC_NULL || text_is(wanted->text, "");
    if (!sent && (blank ? fact->relation == IS_EQUAL
                        : !wish->decides && fact->relation != IS_EQUAL && schema &&
                              (schema->nullable || doc_get(schema->source, "default"))))
        return true;
    if (sent && (blank && !sent->text ? fact->relation == IS_UNEQUAL
                                      : value_relates(pool, sent, fact->relation, other) == TRUTH_TRUE))
        return true;
    if (attempt_binding(attempt, input) && !wish->decides)
        return true;
    const Doc *value = blank && fact->relation == IS_UNEQUAL
                           ? value_sample(&(Sampler){.pool = pool}, schema, input_leaf(input))
                           : value_in_relation(pool, schema, fact->relation, other);
    if (!value || !request_accepts(pool, request, input, value))
        return false;
    request_put(request, pool, input, value->kind == DOC_NULL ? NULL : value);
    if (!sent && !wish->decides)
        attempt_bind(attempt, input, false);
    if (input.in_body && request->schema)
        VEC_EACH (twin, request->schema->members)
            if (twin->schema && text_is(doc_text(twin->schema->source, RULE_EQUALS), input.name))
                request_put(request, pool, (Input){.name = twin->name, .in_body = true}, value);
    return true;
}

/* A value that is left out, or that names a thing, stays so unless it is to be refused. */
static void give_form(Attempt *attempt, const Wish *wish)
{
    Pool *pool = attempt->pool;
    Request *request = &attempt->request;
    const Condition *fact = wish->fact;
    const Input input = fact->left.input;
    const Truth truth = input_relates(attempt, fact);
    if (wish->decides)
        attempt->means = pool_format(pool, "a request whose '%s' has the wrong form", input_leaf(input));
    if (truth == TRUTH_TRUE || (truth == TRUTH_UNKNOWN && !wish->decides &&
                                (fact->relation == IS_UNEQUAL || request_get(pool, request, input))))
        return;
    const Doc *value =
        value_in_relation(pool, request_schema(pool, request, input), fact->relation, fact->right);
    if (request_accepts(pool, request, input, value))
        request_put(request, pool, input, value);
    else
        attempt_fail(attempt, "give '%s' a form that the handler %s", input_leaf(input),
                     wish->decides ? "refuses" : "takes");
}

/* Where the input's own bounds leave no room, as for a withdrawal from an empty account, the field gives way.
 */
static bool move_field(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    const Doc *sent = request_get(attempt->pool, &attempt->request, fact->left.input);
    if (fact->right.kind != TERM_FIELD || !sent || sent->kind != DOC_NUMBER)
        return false;
    const Condition *mirrored =
        condition_compare(attempt->pool, fact->right, relation_mirrored(fact->relation),
                          (Term){.kind = TERM_CONSTANT, .value = sent});
    state_reach(attempt, &(Wish){mirrored, wish->decides});
    return true;
}

static const char *describe(Pool *pool, const Condition *fact, const Doc *limit)
{
    static const char *const relations[] = {"equal to", "other than", "below",
                                            "at least", "above",      "at most"};
    const char *other = limit ? doc_to_json(pool, limit, 0) : "the limit";
    if (fact->right.kind == TERM_INPUT && fact->right.seconds)
        other = pool_format(pool, "the limit that '%s' sets", input_leaf(fact->right.input));
    else if (fact->right.kind == TERM_INPUT)
        other = pool_format(pool, "'%s'", input_leaf(fact->right.input));
    else if (fact->right.kind == TERM_FIELD)
        other = pool_format(pool, "the stored %s", fact->right.name);
    else if (fact->right.kind == TERM_NOW)
        other = fact->right.seconds ? "the limit" : "today";
    return pool_format(pool, "a request whose '%s' %s %s %s", input_leaf(fact->left.input),
                       fact->left.measured ? "has a length" : "is", relations[fact->relation], other);
}

/* One that is left out and cannot be null is zero, and so equal to the other. */
static void send_if_zero(Attempt *attempt, Input input)
{
    const Schema *schema = request_schema(attempt->pool, &attempt->request, input);
    if (schema && !schema->nullable && !doc_get(schema->source, "default") &&
        !request_get(attempt->pool, &attempt->request, input))
        request_put(&attempt->request, attempt->pool, input,
                    value_sample(&(Sampler){.pool = attempt->pool}, schema, input_leaf(input)));
}

/* Where it comes to lie is for moments_place() to find. */
static void send_date(Attempt *attempt, const Wish *wish)
{
    Pool *pool = attempt->pool;
    const Condition *fact = wish->fact;
    const Input input = fact->left.input;
    send_if_zero(attempt, input);
    if (!wish->decides)
        return;
    if (!request_get(pool, &attempt->request, input))
        request_put(&attempt->request, pool, input,
                    value_sample(&(Sampler){.pool = pool}, request_schema(pool, &attempt->request, input),
                                 input_leaf(input)));
    attempt->means =
        fact->right.kind == TERM_CALENDAR
            ? pool_format(pool, "a request whose '%s' falls at the wrong time", input_leaf(input))
            : describe(pool, fact, term_value(pool, fact->right));
}

/* Then it is null whenever the field is. */
static bool echoes_field(Attempt *attempt, const Condition *fact)
{
    const Doc *sent = request_get(attempt->pool, &attempt->request, fact->left.input);
    const Link *link = sent ? request_linked(&attempt->request, sent->text) : NULL;
    return link && link->may_be_null && fact->right.kind == TERM_FIELD;
}

void compare_input(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->right.kind == TERM_CALLER) {
        compare_with_caller(attempt, wish);
        return;
    }
    if (fact->right.kind == TERM_PATTERN) {
        give_form(attempt, wish);
        return;
    }
    if (is_about_moment(fact) &&
        text_starts(request_format(attempt->pool, &attempt->request, fact->left.input), "date")) {
        send_date(attempt, wish);
        return;
    }
    if (wish->decides && wants_huge_upload(attempt->pool, &attempt->request, fact)) {
        attempt->circumstances.huge_files = true;
        attempt->means = "too large a file";
        return;
    }
    if (fact->right.kind == TERM_INPUT && fact->relation > IS_UNEQUAL &&
        (wish->decides ||
         text_starts(request_format(attempt->pool, &attempt->request, fact->left.input), "date"))) {
        send_if_zero(attempt, fact->left.input);
        send_if_zero(attempt, fact->right.input);
    }
    const Term other = other_side(attempt, fact->right);
    const Doc *wanted = term_value(attempt->pool, other);
    const bool unseen = !wanted || !wanted->text || *wanted->text == *HOLE ||
                        (wanted->kind == DOC_NULL && echoes_field(attempt, fact));
    const bool done = fact->left.measured ? !unseen && resize(attempt, fact, other)
                      : unseen            ? match_unseen(attempt, wish, other) || move_field(attempt, wish)
                                          : set_input(attempt, wish, other) || move_field(attempt, wish);
    const char *name = input_leaf(fact->left.input);
    if (!done && (wish->decides || !fact->left.measured))
        attempt_fail(attempt, "give '%s' a value that the handler %s", name,
                     wish->decides ? "refuses" : "takes");
    if (wish->decides)
        attempt->means = describe(attempt->pool, fact, unseen ? NULL : wanted);
}

static bool meets_all(Attempt *attempt, const Wishes *wishes, Input input, const Doc *value)
{
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        if (fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT &&
            input_is(fact->left.input, input) &&
            value_relates(attempt->pool, value, fact->relation, fact->right) == TRUTH_FALSE)
            return false;
    }
    return true;
}

void compare_settle(Attempt *attempt, const Wishes *wishes)
{
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        const Input input = fact->left.input;
        const Schema *schema =
            fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT && !attempt_binding(attempt, input)
                ? request_schema(attempt->pool, &attempt->request, input)
                : NULL;
        VEC_EACH (member, doc_as(schema ? doc_get(schema->source, "enum") : NULL, DOC_LIST)->entries)
            if (input_relates(attempt, fact) == TRUTH_FALSE && member->value->kind != DOC_NULL &&
                meets_all(attempt, wishes, input, member->value))
                request_put(&attempt->request, attempt->pool, input, member->value);
    }
}
