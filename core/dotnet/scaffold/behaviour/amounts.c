/* Comparisons of sums, differences and spans of time, brought down to ones of two plain values. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"

#include <math.h>
#include <stdlib.h>

double seconds_in(const char *unit)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"Seconds", 1},
                 {"Minutes", 60},
                 {"Hours", 3600},
                 {"Days", SECONDS_A_DAY},
                 {"DayNumber", SECONDS_A_DAY},
                 {"Months", 30.0 * SECONDS_A_DAY},
                 {"Years", 365.0 * SECONDS_A_DAY},
                 {"Year", 365.0 * SECONDS_A_DAY}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_ends(unit, units[i].name))
            return units[i].seconds;
    return 0;
}

bool number_at(Reading *reading, Expression expression, double *number)
{
    const CsNode *node = expression.node;
    const bool negative = node && node->kind == CS_UNARY && node->op == CS_OP_SUBTRACT;
    const Term term =
        meaning_at(reading, (Expression){negative ? node->operand : node, expression.frame}).term;
    if (term.kind != TERM_CONSTANT || term.value->kind != DOC_NUMBER)
        return false;
    *number = strtod(term.value->text, NULL) * (negative ? -1 : 1);
    return true;
}

static bool is_operation(Expression at, CsOp op)
{
    return at.node->kind == CS_BINARY && at.node->op == op;
}

/* A number of those units, or without any a `TimeSpan.FromHours(2)`; 0 if it is neither. */
static double span_at(Reading *reading, Expression span, double unit)
{
    span = value_behind(span);
    if (!unit && span.node->kind == CS_CALL) {
        unit = seconds_in(name_of(span.node));
        span.node = argument_in(&span.node->list, 0, NULL);
    }
    double number = 0;
    return number_at(reading, span, &number) ? number * unit : 0;
}

static Term term_of_day(Reading *reading, Expression day)
{
    const bool numbered = day.node->kind == CS_MEMBER && text_among(day.node->text, "DayNumber Year");
    return meaning_at(reading, (Expression){numbered ? day.node->target : day.node, day.frame}).term;
}

/* `(end - start).TotalDays > 30` is `end > start + 30 days`, and `stock - quantity < 0` is `stock <
 * quantity`. */
static const Condition *compare_difference(Reading *reading, Expression a, Relation relation, Expression b)
{
    double unit = a.node->kind == CS_MEMBER ? seconds_in(a.node->text) : 0, zero = 1;
    a = unit ? value_behind((Expression){a.node->target, a.frame}) : a;
    if (!is_operation(a, CS_OP_SUBTRACT))
        return NULL;
    unit = text_among(name_of(a.node->left), "DayNumber Year") ? seconds_in(name_of(a.node->left)) : unit;
    const Term later = term_of_day(reading, (Expression){a.node->left, a.frame});
    Term earlier = term_of_day(reading, (Expression){a.node->right, a.frame});
    earlier.seconds = span_at(reading, b, unit);
    const bool is_read = earlier.seconds || (number_at(reading, b, &zero) && !zero);
    return is_read && later.kind && earlier.kind ? condition_compare(reading->pool, later, relation, earlier)
                                                 : NULL;
}

/* What is used or booked so far is nothing in a new store, and can only help an amount past its limit. */
static Term without_what_is_used(Reading *reading, Expression amount, CsOp op)
{
    amount = value_behind(amount);
    if (!is_operation(amount, op))
        return meaning_at(reading, amount).term;
    const Term left = without_what_is_used(reading, (Expression){amount.node->left, amount.frame}, op);
    const Term right = meaning_at(reading, (Expression){amount.node->right, amount.frame}).term;
    if (right.kind == TERM_CONSTANT || (right.kind == TERM_INPUT && left.kind == TERM_INPUT))
        return (Term){0};
    return right.kind != TERM_INPUT                        ? left
           : op == CS_OP_ADD && left.kind != TERM_CONSTANT ? right
                                                           : (Term){0};
}

/* That the search finds that many, or more. */
static const Condition *reaches_count(Reading *reading, Meaning count, Relation relation, const Doc *limit)
{
    enum { MOST_ROWS = 100 };
    const double least = strtod(limit->text, NULL) + (relation == IS_GREATER || relation == IS_AT_MOST);
    if (limit->kind != DOC_NUMBER || least < 2 || least > MOST_ROWS)
        return NULL;
    Lookup *lookup = pool_copy(reading->pool, count.lookup, sizeof *lookup);
    lookup->least = (unsigned)least;
    count.lookup = lookup;
    return condition_as(reading, condition_of_found(reading, count),
                        relation == IS_AT_LEAST || relation == IS_GREATER);
}

/* Else a test makes one row, so a class is full when it has one booking and one seat. */
static const Condition *compare_count(Reading *reading, Meaning count, Relation relation, Meaning limit)
{
    if (count.kind == MEANS_FOUND && !count.lookup->inserts && limit.term.kind == TERM_CONSTANT &&
        traits_entity(reading->traits, count.lookup->entity))
        return reaches_count(reading, count, relation, limit.term.value);
    if (count.kind != MEANS_FOUND || count.lookup->inserts || limit.term.kind != TERM_FIELD ||
        (relation != IS_AT_LEAST && relation != IS_LESS))
        return NULL;
    const Condition *full =
        condition_join(reading->pool, WHEN_ALL, condition_of_found(reading, count),
                       condition_compare(reading->pool, limit.term, IS_AT_MOST,
                                         meaning_constant(reading, DOC_NUMBER, "1").term));
    return condition_as(reading, full, relation == IS_AT_LEAST);
}

/* Also through a function that works it out. */
static Expression amount_behind(Reading *reading, Expression amount)
{
    amount = value_behind(amount);
    Frame *callee = amount.node->kind == CS_CALL ? frame_of_call(amount) : NULL;
    const Places returns = callee && cs_has_body(callee->member) ? returns_in(reading, callee) : (Places){0};
    const Expression result = returns.count == 1 ? value_behind(returns.items[0]->at) : amount;
    return result.node->kind == CS_BINARY ? result : amount;
}

/* `minutes % 15 == 0` holds for the first few multiples that the input's bounds allow. */
static const Condition *compare_remainder(Reading *reading, Expression a, Relation relation, Expression b)
{
    enum { MULTIPLES = 8 };
    double step = 0, rest = 1;
    const Meaning input = meaning_at(reading, (Expression){a.node->left, a.frame});
    if (input.term.kind != TERM_INPUT || input.term.measured || !number_at(reading, b, &rest) || rest ||
        !number_at(reading, (Expression){a.node->right, a.frame}, &step) || step <= 1)
        return NULL;
    const double first = fmax(1, ceil(schema_lowest(input.schema) / step));
    const Condition *any = condition_constant(false);
    for (int i = 0; i < MULTIPLES; i++) {
        const Term multiple = {.kind = TERM_CONSTANT,
                               .value = value_of_number(reading->pool, (first + i) * step)};
        any = condition_join(reading->pool, WHEN_ANY, any,
                             condition_compare(reading->pool, input.term, IS_EQUAL, multiple));
    }
    return condition_as(reading, any, relation == IS_EQUAL);
}

const Condition *condition_of_amounts(Reading *reading, Expression a, Relation relation, Expression b)
{
    a = amount_behind(reading, a);
    b = amount_behind(reading, b);
    if (is_operation(a, CS_OP_REMAINDER) && relation <= IS_UNEQUAL)
        return compare_remainder(reading, a, relation, b);
    const Condition *difference = compare_difference(reading, a, relation, b);
    if (difference || relation <= IS_UNEQUAL)
        return difference;

    /* `a <= b` is the opposite of `a > b`, so either way round the input is what would exceed. */
    for (int turn = 0; turn < 2; turn++) {
        const Relation turned = turn ? relation_mirrored(relation) : relation;
        const Condition *full = compare_count(reading, meaning_at(reading, turn ? b : a), turned,
                                              meaning_at(reading, turn ? a : b));
        if (full)
            return full;
        const Term amount = without_what_is_used(reading, turn ? b : a, CS_OP_ADD);
        const Term limit = without_what_is_used(reading, turn ? a : b, CS_OP_SUBTRACT);
        if (amount.kind == TERM_INPUT && (limit.kind == TERM_FIELD || limit.kind == TERM_CONSTANT))
            return condition_compare(reading->pool, amount, turned, limit);
    }
    return NULL;
}
