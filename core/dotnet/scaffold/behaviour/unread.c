/* How a condition that cannot be read bears on a test, by what it depends on. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

#include <stdlib.h>

#define SETTINGS                                                                                             \
    "IOptions IOptionsSnapshot IOptionsMonitor IConfiguration IFeatureManager IFeatureManagerSnapshot "      \
    "IHostEnvironment IWebHostEnvironment"

enum { DEEPEST_SOURCE = 6, STEPS_OF_A_TRACE = 200, LEAST_LIMIT = 5, LEAST_LARGE = 50, LARGE = 1000000 };

/* What a value is worked out from. */
typedef struct {
    bool input, field, rows, clock, setting;
    bool precondition; /* a test sends the ETag that it has read */
    Term password;
} Sources;

typedef struct {
    Reading *reading;
    Frame *frame;
    Sources *sources;
    int depth;
} Trace;

/* Keys, files, members of an enumeration and dates of birth are all made up so as to be accepted. */
static bool is_made_to_fit(Meaning meaning)
{
    const char *name = meaning.term.kind == TERM_INPUT ? input_leaf(meaning.term.input) : meaning.term.name;
    const Schema *schema = meaning.schema && meaning.schema->items ? meaning.schema->items : meaning.schema;
    return name_is_id(name) || name_is_birth(name) ||
           (schema && (text_is(schema->format, "binary") || doc_get(schema->source, "enum")));
}

static bool is_setting(Expression at)
{
    const Typed *type = typed_of(at);
    return typed_is(type, SETTINGS) || (type && type->source && name_is_settings(type->name));
}

/* False if the parts of the expression may tell more. */
static bool note_source(const Trace *trace, Expression at)
{
    Sources *sources = trace->sources;
    const Meaning meaning = meaning_at(trace->reading, at);
    const Term term = meaning.term;
    sources->rows |= meaning.kind == MEANS_FOUND;
    sources->clock |= term.kind == TERM_NOW;
    sources->precondition |= term.kind == TERM_INPUT && (words_same(term.input.name, "If-Match") ||
                                                         words_same(term.input.name, "If-None-Match"));
    if (term.kind == TERM_INPUT && words_end_with(term.input.name, "password"))
        sources->password = term;
    else if (term.kind == TERM_INPUT)
        sources->input |= !is_made_to_fit(meaning);
    else if (term.kind == TERM_FIELD)
        sources->field |= !is_made_to_fit(meaning);
    else if (meaning_is_unknown(meaning))
        sources->setting |= is_setting(at);
    return !meaning_is_unknown(meaning);
}

static bool trace_node(void *context, const CsNode *node);

static void trace_from(Trace trace, Expression at)
{
    trace.frame = at.frame;
    if (++trace.depth <= DEEPEST_SOURCE)
        walk_nodes(at.node, trace_node, &trace);
}

static bool trace_node(void *context, const CsNode *node)
{
    const Trace *trace = context;
    const Expression at = {node, trace->frame};
    if (node->kind == CS_NEW || node->kind == CS_LAMBDA || !trace->reading->steps)
        return false;
    if (node->kind != CS_NAME && node->kind != CS_MEMBER && node->kind != CS_CALL)
        return true;
    if (note_source(trace, at))
        return false;

    /* A local that a loop adds to depends on all that it is given. */
    const Variable variable = node->kind == CS_NAME ? frame_variable(trace->frame, node) : (Variable){0};
    if (variable.local && variable.local->values.count > 1) {
        VEC_EACH (value, variable.local->values)
            if ((*value)->end <= node->start)
                trace_from(*trace, (Expression){*value, variable.frame});
        return false;
    }
    const Expression behind = value_behind(at);
    if (behind.node != node)
        trace_from(*trace, behind);
    return behind.node == node;
}

/* It has steps of its own, as the question that comes to it has often used up its share. Neither a search's
 * predicate nor a comparison has any use for the odds. */
static Sources sources_of(Reading *reading, Expression expression)
{
    Sources sources = {0};
    const unsigned steps = reading->steps;
    reading->steps = steps && !reading->predicates && !reading->exits_only ? STEPS_OF_A_TRACE : 0;
    trace_from((Trace){.reading = reading, .sources = &sources}, expression);
    reading->steps = steps;
    return sources.precondition ? (Sources){0} : sources;
}

const Condition *condition_unread(const Reading *reading, Expression at, Odds odds, bool negated)
{
    return condition_of_fact(reading, (Condition){.kind = WHEN_UNKNOWN,
                                                  .negated = negated,
                                                  .odds = odds,
                                                  .at = frame_location(at.frame, at.node->line)});
}

/* A password is compared with what the store keeps of it. */
static const Condition *password_check(const Reading *reading, Sources sources)
{
    return sources.password.kind && sources.field
               ? condition_of_fact(reading, (Condition){.kind = WHEN_VERIFIED, .left = sources.password})
               : NULL;
}

const Condition *unread_test(Reading *reading, Expression test)
{
    const CsNode *node = test.node;
    const Sources sources = sources_of(reading, test);
    const char *name = name_of(node);
    const Condition *verified = text_has(name, "Equal") ? password_check(reading, sources) : NULL;
    if (verified)
        return verified;
    if (text_is(name, "IsInRoleAsync") && sources.input)
        return condition_unread(reading, test, ODDS_SELDOM, false);
    const bool of_rows = sources.rows && text_among(name, "All AllAsync");
    const bool of_enum = node->kind == CS_CALL && text_is(name_of(node->callee->target), "Enum");
    return of_rows || sources.setting || sources.clock || sources.field || (sources.input && !of_enum)
               ? condition_unread(reading, test, ODDS_OPEN, false)
               : condition_unknown();
}

/* Whether the least values and a store with one row stay below it. */
static bool is_limit(Reading *reading, Expression limit, Sources below)
{
    const Term term = meaning_at(reading, limit).term;
    if (term.kind == TERM_CONSTANT)
        return term.value->kind == DOC_NUMBER &&
               strtod(term.value->text, NULL) >= (below.input || below.field ? LEAST_LIMIT : 1);
    const Sources sources = sources_of(reading, limit);
    return !sources.input && !sources.clock &&
           (term.kind == TERM_FIELD ? name_is_limit(reading->pool, term.name) : !sources.rows || below.input);
}

/* The number of the request that an amount is, or grows with. */
static Meaning input_within(Reading *reading, Expression amount)
{
    amount = value_behind(amount);
    const CsNode *node = amount.node;
    if (node->kind != CS_BINARY || node->op != CS_OP_ADD || !reading_step(reading, amount)) {
        const Meaning meaning = meaning_at(reading, amount);
        return meaning.term.kind == TERM_INPUT && !meaning.term.measured && schema_is_numeric(meaning.schema)
                   ? meaning
                   : (Meaning){0};
    }
    const Meaning left = input_within(reading, (Expression){node->left, amount.frame});
    return left.term.kind ? left : input_within(reading, (Expression){node->right, amount.frame});
}

/* A limit that is worked out from a test's few rows lies below the most that a request may send. */
static const Condition *past_limit(Reading *reading, Expression comparison, Expression amount, Sources limit)
{
    const Condition *unread = condition_unread(reading, comparison, ODDS_SELDOM, false);
    const Meaning input =
        (limit.field || limit.rows) && !limit.setting ? input_within(reading, amount) : (Meaning){0};
    const double highest = input.term.kind ? schema_highest(input.schema) : 0;
    if (highest < LEAST_LARGE)
        return unread;
    const Term large = {.kind = TERM_CONSTANT,
                        .value = value_of_number(reading->pool, highest < LARGE ? highest : LARGE)};
    return condition_join(reading->pool, WHEN_ANY, unread,
                          condition_compare(reading->pool, input.term, IS_AT_LEAST, large));
}

const Condition *unread_comparison(Reading *reading, Expression comparison, Relation relation)
{
    const Expression a = {comparison.node->left, comparison.frame}, b = {comparison.node->right, a.frame};
    const Sources both = sources_of(reading, comparison);
    if (a.node->kind == CS_NULL || b.node->kind == CS_NULL)
        return condition_unknown();
    const Condition *verified = relation <= IS_UNEQUAL ? password_check(reading, both) : NULL;
    if (verified)
        return condition_as(reading, verified, relation == IS_EQUAL);
    if (!both.input && !both.field && !both.clock && !(both.rows && relation > IS_UNEQUAL))
        return condition_unknown();
    if (both.clock && !both.rows)
        return condition_unread(reading, comparison, ODDS_OPEN, false);
    if (relation <= IS_UNEQUAL)
        return condition_unread(reading, comparison, ODDS_SELDOM, relation == IS_UNEQUAL);
    const Sources left = sources_of(reading, a), right = sources_of(reading, b);
    const bool exceeds = relation == IS_GREATER || relation == IS_AT_LEAST;
    if ((left.input || left.rows || left.field) && is_limit(reading, b, left))
        return condition_as(reading, past_limit(reading, comparison, a, right), exceeds);
    if ((right.input || right.rows || right.field) && is_limit(reading, a, right))
        return condition_as(reading, past_limit(reading, comparison, b, left), !exceeds);
    return condition_unread(reading, comparison, ODDS_OPEN, false);
}
