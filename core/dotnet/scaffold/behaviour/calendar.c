/* Dates that the source spells out, and what it asks of a date's parts. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

#define DATE_TYPES "DateTime DateTimeOffset DateOnly"
#define TIME_TYPES "TimeSpan TimeOnly"

static Meaning day_of(Reading *reading, double year, double month, double day)
{
    return meaning_constant(reading, DOC_STRING,
                            pool_format(reading->pool, "%04.0f-%02.0f-%02.0f", year, month, day));
}

static bool number_in(Reading *reading, Expression creation, int position, double *number)
{
    return number_at(reading, (Expression){argument_in(&creation.node->list, position, NULL), creation.frame},
                     number);
}

/* Through a field that holds it for good. */
static Expression spelled_out(Expression value)
{
    value = value_behind(value);
    const Datum datum =
        value.node->kind == CS_NAME || value.node->kind == CS_MEMBER ? datum_of(value) : (Datum){0};
    const CsMember *field = datum.frame && !datum.parameter ? datum.frame->member : NULL;
    return field && field->initializer && field->modifiers & CS_READONLY
               ? (Expression){field->initializer, datum.frame}
               : value;
}

/* A `new()` has the type of the field that it is given to. */
static bool creates(Expression creation, const char *types)
{
    const CsMember *member = creation.frame->member;
    const CsTypeRef *type = creation.node->kind != CS_NEW                    ? NULL
                            : creation.node->type                            ? creation.node->type
                            : member && member->initializer == creation.node ? member->type
                                                                             : NULL;
    return type && text_among(type->name, types);
}

Meaning meaning_of_date(Reading *reading, Expression date)
{
    const CsNode *node = date.node;
    if (node->kind == CS_MEMBER && text_among(node->text, "MinValue MaxValue") &&
        text_among(name_of(node->target), DATE_TYPES))
        return text_is(node->text, "MinValue") ? day_of(reading, 1, 1, 1) : day_of(reading, 9999, 12, 31);
    date = spelled_out(date);
    double year = 0, month = 0, day = 0;
    return creates(date, DATE_TYPES) && number_in(reading, date, 0, &year) &&
                   number_in(reading, date, 1, &month) && number_in(reading, date, 2, &day)
               ? day_of(reading, year, month, day)
               : (Meaning){0};
}

/* A weekday counts from Sunday, and a time of day in hours. */
static bool limit_at(Reading *reading, Expression limit, double *number)
{
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
    limit = spelled_out(limit);
    for (size_t i = 0; limit.node->kind == CS_MEMBER && i < COUNT_OF(days); i++)
        if (text_is(limit.node->text, days[i])) {
            *number = (double)i;
            return true;
        }
    const bool in_hours = creates(limit, TIME_TYPES) ||
                          (limit.node->kind == CS_CALL && text_is(name_of(limit.node), "FromHours"));
    double minutes = 0;
    if (!in_hours)
        return number_at(reading, limit, number);
    if (!number_in(reading, limit, 0, number))
        return false;
    number_in(reading, limit, 1, &minutes);
    *number += minutes / 60;
    return true;
}

static bool relates(double a, Relation relation, double b)
{
    const bool holds[] = {a == b, a != b, (a < b), a >= b, (a > b), a <= b};
    return holds[relation];
}

static const Condition *compare_year(Reading *reading, Term date, Relation relation, Expression other)
{
    other = value_behind(other);
    double year = 0;
    const bool from_start = relation == IS_LESS || relation == IS_AT_LEAST;
    const Term limit = number_at(reading, other, &year)
                           ? day_of(reading, year, from_start ? 1 : 12, from_start ? 1 : 31).term
                       : other.node->kind == CS_MEMBER && text_is(other.node->text, "Year")
                           ? meaning_at(reading, (Expression){other.node->target, other.frame}).term
                           : (Term){0};
    return relation > IS_UNEQUAL && limit.kind ? condition_compare(reading->pool, date, relation, limit)
                                               : NULL;
}

const Condition *condition_of_calendar(Reading *reading, Expression a, Relation relation, Expression b)
{
    static const struct {
        const char *member;
        DatePart part;
    } parts[] = {{"DayOfWeek", PART_WEEKDAY}, {"Hour", PART_HOUR},     {"TimeOfDay", PART_HOUR},
                 {"Minute", PART_MINUTE},     {"Second", PART_SECOND}, {"Day", PART_DAY},
                 {"Month", PART_MONTH}};
    double divisor = 0, limit = 0;
    a = value_behind(a);
    if (a.node && a.node->kind == CS_BINARY && a.node->op == CS_OP_REMAINDER &&
        number_at(reading, (Expression){a.node->right, a.frame}, &divisor))
        a = value_behind((Expression){a.node->left, a.frame});
    if (!a.node || !b.node || a.node->kind != CS_MEMBER ||
        !text_among(a.node->text, "DayOfWeek Hour TimeOfDay Minute Second Day Month Year"))
        return NULL;
    const Meaning date = meaning_at(reading, (Expression){a.node->target, a.frame});
    if (date.term.kind != TERM_INPUT || date.term.seconds || !date.schema ||
        !text_among(date.schema->format, "date date-time"))
        return NULL;
    if (text_is(a.node->text, "Year"))
        return divisor ? NULL : compare_year(reading, date.term, relation, b);
    if (!limit_at(reading, b, &limit))
        return NULL;

    Term choices = {.kind = TERM_CALENDAR};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        choices.part = text_is(parts[i].member, a.node->text) ? parts[i].part : choices.part;
    for (int value = 0; value < 60; value++)
        choices.values |= (uint64_t)relates(divisor >= 1 ? value % (int)divisor : value, relation, limit)
                          << value;
    return condition_compare(reading->pool, date.term, IS_EQUAL, choices);
}
