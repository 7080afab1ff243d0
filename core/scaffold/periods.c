/* A report on a month or between two dates is asked for the time of what the test has created. */
#include "core/base/text.h"
#include "core/scaffold/dates.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

#include <stdlib.h>

/* A fixed date, or else one that is counted from the day of the run. */
typedef struct {
    const Doc *date;
    Link link;
} Time;

/* Without a date in its request, the service or the store stamps it with the present. */
static Time time_of(Pool *pool, const TestStep *step)
{
    const Inputs inputs = request_inputs(pool, &step->request);
    VEC_EACH (input, inputs) {
        const Doc *value = request_get(pool, &step->request, *input);
        const Link *link = value ? request_linked(&step->request, value->text) : NULL;
        if (link && (link->kind == LINK_DAY || link->kind == LINK_MOMENT))
            return (Time){.link = *link};
        if (date_seconds(value, &(double){0}) && !name_is_birth(input->name))
            return (Time){.date = value};
    }
    return (Time){0};
}

static int days_beyond(Pool *pool, const char *name)
{
    const bool opens = text_starts_nocase(name, "from") || text_starts_nocase(name, "start") ||
                       words_end_among(pool, name, "from start since after");
    const bool closes = text_starts_nocase(name, "to") || text_starts_nocase(name, "end") ||
                        words_end_among(pool, name, "to end until before");
    return closes - opens;
}

/* NULL for a parameter that names no time. */
static const Doc *value_at(Attempt *attempt, Time time, const Parameter *parameter, Input input)
{
    Pool *pool = attempt->pool;
    const char *format = parameter->schema->format;
    const bool is_year = words_end_with(input.name, "year"), is_date = text_among(format, "date date-time");
    if (!is_date &&
        !(schema_is_numeric(parameter->schema) && (is_year || words_end_with(input.name, "month"))))
        return NULL;
    const int days = is_date ? days_beyond(pool, input.name) : 0;
    if (time.date && is_date)
        return value_date(
            pool, parameter->schema,
            pool_strndup(pool, date_after(pool, time.date, days * SECONDS_A_DAY)->text, strlen(SAMPLE_PAST)));
    if (time.date)
        return value_of_number(pool,
                               (double)strtol(time.date->text + (is_year ? 0 : strlen("2001-")), NULL, 10));
    time.link.kind = !is_date                  ? is_year ? LINK_YEAR : LINK_MONTH
                     : text_is(format, "date") ? LINK_DAY
                                               : LINK_MOMENT;
    time.link.minutes += (long)days * SECONDS_A_DAY / 60;
    return request_link(&attempt->request, pool, time.link, input);
}

static bool answers_for_nothing(const Route *route)
{
    VEC_EACH (response, route->responses)
        if (response->status == 204 || response->status == 404)
            return true;
    return false;
}

void period_cover(Attempt *attempt)
{
    const Request *request = &attempt->request;
    if (!attempt->world->things.count || method_changes_state(request->method) || !request->route ||
        !answers_for_nothing(request->route))
        return;
    const Time time = time_of(attempt->pool, vec_last(&attempt->world->things)->step);
    Attempt covering = *attempt;
    VEC_EACH (parameter, request->parameters) {
        const Input input = {.name = parameter->name, .place = parameter->place};
        const Argument *sent = request_argument(request, input.place, input.name);
        const Schema *schema = parameter->schema;
        if (!schema || attempt_binding(attempt, input) ||
            (sent ? request_linked(request, sent->value->text) != NULL
                  : schema->nullable || doc_get(schema->source, "default")))
            continue;
        const Doc *value = value_at(&covering, time, parameter, input);
        if (value && (!time.date || request_accepts(attempt->pool, request, input, value)))
            request_put(&covering.request, attempt->pool, input, value);
    }
    attempt_check(&covering, &(Wishes){0}, NULL);
    if (!covering.trouble)
        attempt->request = covering.request;
}
