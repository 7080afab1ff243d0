/* Values that make a handler's comparison come out as wanted. */
#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

#include <math.h>
#include <stdlib.h>

const Doc *term_value(Pool *pool, Term term)
{
    return term.kind == TERM_NOW        ? doc_scalar(pool, DOC_STRING, SAMPLE_TODAY)
           : term.kind == TERM_CONSTANT ? term.value
                                        : NULL;
}

Truth value_relates(Pool *pool, const Doc *value, Relation relation, Term other)
{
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

static const Doc *day_in_relation(Pool *pool, const Schema *schema, Relation relation, const char *other)
{
    if (relation == IS_EQUAL)
        return NULL;
    if (relation == IS_LESS || relation == IS_AT_MOST)
        return value_date(pool, schema, strcmp(other, "2002") > 0 ? SAMPLE_PAST : "1901-01-15");
    return value_date(pool, schema, strcmp(other, "2098") < 0 ? SAMPLE_FUTURE : "2199-01-15");
}

const Doc *value_in_relation(Pool *pool, const Schema *schema, Relation relation, Term other)
{
    const Doc *value = term_value(pool, other);
    if (!value || !value->text || *value->text == *HOLE)
        return NULL;
    if (other.ordinal || (schema && doc_get(schema->source, "enum") && value->kind != DOC_NULL))
        return member_in_relation(pool, schema, relation, other);
    if (value->kind == DOC_NUMBER)
        return number_in_relation(pool, schema, relation, strtod(value->text, NULL));
    if (values_relate(value, IS_GREATER, doc_scalar(pool, DOC_STRING, "0000-")) == TRUTH_TRUE)
        return day_in_relation(pool, schema, relation, value->text);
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

static void compare_with_caller(Attempt *attempt, const Wish *wish)
{
    Pool *pool = attempt->pool;
    const Input input = wish->fact->left.input;
    const char *name = input_leaf(input);
    if (attempt_binding(attempt, input) || !attempt->action->admission.has_caller)
        return;
    if (wish->fact->relation == IS_EQUAL) {
        const Link link = {.kind = LINK_CALLER,
                           .member = words_end_with(name, "email")    ? "email"
                                     : text_ends_nocase(name, "name") ? "name"
                                                                      : "id"};
        attempt_bind_to(attempt, input, NULL, request_link(&attempt->request, pool, link, input));
    } else if (wish->decides && request_put_unknown(&attempt->request, pool, input)) {
        attempt_bind_to(attempt, input, NULL, request_get(pool, &attempt->request, input));
    } else if (wish->decides) {
        attempt_fail(attempt, "make '%s' name another user", name);
    }
    if (wish->decides)
        attempt->means = pool_format(pool, "a request whose '%s' is%s the caller's", name,
                                     wish->fact->relation == IS_EQUAL ? "" : " not");
}

/* The right side as a constant, where it is known. */
static Term other_side(Attempt *attempt, Term other)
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
    return value ? (Term){.kind = TERM_CONSTANT, .value = value} : other;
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

static bool resize(Attempt *attempt, const Condition *fact, Term other)
{
    Pool *pool = attempt->pool;
    const Input input = fact->left.input;
    const Doc *length = value_of_number(pool, (double)request_length(pool, &attempt->request, input));
    if (values_relate(length, fact->relation, term_value(pool, other)) == TRUTH_TRUE)
        return true;
    const Doc *wanted = value_in_relation(pool, NULL, fact->relation, other);
    const double size = wanted && wanted->kind == DOC_NUMBER ? strtod(wanted->text, NULL) : -1;
    const Doc *value = request_is_list(pool, &attempt->request, input)
                           ? (size ? NULL : doc_new(pool, DOC_LIST, (Location){0}))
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
    if (!request_accepts(pool, request, input, value))
        return false;
    request_put(request, pool, input, value->kind == DOC_NULL ? NULL : value);
    if (!sent && !wish->decides)
        attempt_bind(attempt, input, false);
    return true;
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
    if (fact->right.kind == TERM_INPUT)
        other = pool_format(pool, "'%s'", input_leaf(fact->right.input));
    else if (fact->right.kind == TERM_FIELD)
        other = pool_format(pool, "the stored %s", fact->right.name);
    else if (fact->right.kind == TERM_NOW)
        other = "today";
    return pool_format(pool, "a request whose '%s' %s %s %s", input_leaf(fact->left.input),
                       fact->left.measured ? "has a length" : "is", relations[fact->relation], other);
}

void compare_input(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->right.kind == TERM_CALLER) {
        compare_with_caller(attempt, wish);
        return;
    }
    if (wish->decides && wants_huge_upload(attempt->pool, &attempt->request, fact)) {
        attempt->circumstances.huge_files = true;
        attempt->means = "too large a file";
        return;
    }
    const Term other = other_side(attempt, fact->right);
    const Doc *wanted = term_value(attempt->pool, other);
    const bool unseen = !wanted || !wanted->text || *wanted->text == *HOLE;
    const bool done = fact->left.measured ? !unseen && resize(attempt, fact, other)
                      : unseen            ? match_unseen(attempt, wish, other)
                                          : set_input(attempt, wish, other) || move_field(attempt, wish);
    const char *name = input_leaf(fact->left.input);
    if (!done && (wish->decides || !fact->left.measured))
        attempt_fail(attempt, "give '%s' a value that the handler %s", name,
                     wish->decides ? "refuses" : "takes");
    if (wish->decides)
        attempt->means = describe(attempt->pool, fact, unseen ? NULL : wanted);
}

/* ---- Downstreams ---- */

static void answer_with_status(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    static const int statuses[] = {200, 500, 404};
    const Doc *wanted = term_value(attempt->pool, fact->right);
    int status =
        fact->relation == IS_EQUAL && wanted && wanted->text ? (int)strtol(wanted->text, NULL, 10) : 0;
    for (size_t i = 0; !status && i < COUNT_OF(statuses); i++)
        if (values_relate(value_of_number(attempt->pool, statuses[i]), fact->relation, wanted) == TRUTH_TRUE)
            status = statuses[i];
    if (!wish->decides || status == 200)
        return;
    if (status < 100)
        attempt_fail(attempt, "make the downstream answer as the handler expects here");
    attempt->circumstances.stubs.count = 0;
    vec_push(attempt->pool, &attempt->circumstances.stubs, (Stub){.status = status});
    attempt->means = pool_format(attempt->pool, "a downstream that answers %d", status);
}

void compare_reply(Attempt *attempt, const Wish *wish)
{
    const Condition *fact = wish->fact;
    if (fact->left.kind == TERM_REPLY_STATUS) {
        answer_with_status(attempt, wish);
        return;
    }
    const Term other = other_side(attempt, fact->right);
    const Behaviour *behaviour = attempt->action->behaviour;
    bool done = false;
    for (uint32_t i = 0; i < attempt->circumstances.stubs.count && i < behaviour->downstreams.count; i++) {
        Stub *stub = &attempt->circumstances.stubs.items[i];
        const SchemaMember *member =
            stub->body ? schema_member(behaviour->downstreams.items[i].reply, fact->left.name) : NULL;
        if (!member)
            continue;
        const bool holds = value_relates(attempt->pool, doc_get(stub->body, member->name), fact->relation,
                                         other) == TRUTH_TRUE;
        const Doc *value =
            holds ? NULL : value_in_relation(attempt->pool, member->schema, fact->relation, other);
        stub->body = value ? doc_with(attempt->pool, stub->body, member->name, value) : stub->body;
        done = done || holds || value;
    }
    if (wish->decides && !done)
        attempt_fail(attempt, "make the downstream answer with the %s that the handler refuses",
                     fact->left.name);
    if (wish->decides)
        attempt->means = pool_format(attempt->pool, "the downstream's %s", fact->left.name);
}
