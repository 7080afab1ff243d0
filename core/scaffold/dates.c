#include "core/scaffold/dates.h"

#include "core/base/text.h"

#include <math.h>
#include <time.h>

bool date_seconds(const Doc *date, double *seconds)
{
    struct tm parts = {0};
    const char *text = date && date->kind == DOC_STRING ? date->text : NULL;
    const char *rest =
        text ? strptime(text, strchr(text, 'T') ? "%Y-%m-%dT%H:%M:%S" : "%Y-%m-%d", &parts) : NULL;
    if (!rest || (*rest && !text_is(rest, "Z")))
        return false;
    *seconds = (double)timegm(&parts);
    return true;
}

double day_seconds(const char *day)
{
    double seconds = 0;
    date_seconds(&(Doc){.kind = DOC_STRING, .text = day}, &seconds);
    return seconds;
}

static bool parts_of(double seconds, struct tm *parts)
{
    return fabs(seconds) < 1e12 && gmtime_r(&(time_t){(time_t)seconds}, parts);
}

const Doc *date_at(Pool *pool, double seconds, bool timed)
{
    struct tm parts;
    if (!parts_of(seconds, &parts))
        return NULL;
    const char *day =
        pool_format(pool, "%04d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
    return doc_scalar(
        pool, DOC_STRING,
        timed ? pool_format(pool, "%sT%02d:%02d:%02dZ", day, parts.tm_hour, parts.tm_min, parts.tm_sec)
              : day);
}

const Doc *date_after(Pool *pool, const Doc *date, double seconds)
{
    double start = 0;
    return date_seconds(date, &start) ? date_at(pool, start + seconds, strchr(date->text, 'T')) : NULL;
}

bool date_is_among(double seconds, Term calendar)
{
    struct tm parts = {0};
    parts_of(seconds, &parts);
    const int values[] = {
        [PART_SECOND] = parts.tm_sec,   [PART_MINUTE] = parts.tm_min, [PART_HOUR] = parts.tm_hour,
        [PART_WEEKDAY] = parts.tm_wday, [PART_DAY] = parts.tm_mday,   [PART_MONTH] = parts.tm_mon + 1};
    return calendar.values >> (unsigned)values[calendar.part] & 1U;
}
