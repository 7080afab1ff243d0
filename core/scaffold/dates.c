#include "core/scaffold/dates.h"

#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"

#include <math.h>
#include <time.h>

#define DAY_FORMAT "%Y-%m-%d"
#define MOMENT_FORMAT DAY_FORMAT "T%H:%M:%SZ"

static bool has_time(const char *date)
{
    return strchr(date, 'T') != NULL;
}

static bool read_date(const char *text, time_t *moment)
{
    struct tm parts = {0};
    if (!text || !strptime(text, has_time(text) ? MOMENT_FORMAT : DAY_FORMAT, &parts))
        return false;
    *moment = timegm(&parts);
    return true;
}

const Doc *date_after(Pool *pool, const Doc *date, double seconds)
{
    time_t moment = 0;
    struct tm parts;
    char text[32];
    if (!date || !read_date(date->text, &moment) || fabs(seconds) > 1e10)
        return NULL;
    moment += (time_t)seconds;
    if (!gmtime_r(&moment, &parts) || !strftime(text, sizeof text, MOMENT_FORMAT, &parts))
        return NULL;
    return doc_scalar(pool, DOC_STRING,
                      pool_strndup(pool, text, has_time(date->text) ? sizeof text : strcspn(text, "T")));
}

void dates_bring_near(Request *request, Pool *pool, int days)
{
    time_t first = 0, moment = 0;
    read_date(SAMPLE_FUTURE, &first);
    const Inputs inputs = request_inputs(pool, request);
    VEC_EACH (input, inputs) {
        const Doc *value = request_get(pool, request, *input);
        if (!value || !read_date(value->text, &moment) || moment < first)
            continue;
        const Link link = {.kind = has_time(value->text) ? LINK_MOMENT : LINK_DAY,
                           .minutes = (long)((moment - first + (time_t)days * SECONDS_A_DAY) / 60)};
        request_put(request, pool, *input, request_link(request, pool, link, *input));
    }
}
