#include "core/dotnet/routes/constraints.h"

#include "core/base/text.h"

#include <errno.h>
#include <stdlib.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool integer_within(const char *value, long long least, long long most)
{
    char *end = NULL;
    errno = 0;
    const long long number = strtoll(value, &end, 10);
    return end != value && !*end && errno == 0 && number >= least && number <= most;
}

static bool is_guid(const char *value)
{
    size_t digits = 0;
    for (; *value; value++) {
        if (strchr("0123456789abcdefABCDEF", *value))
            digits++;
        else if (!strchr("-{}()", *value))
            return false;
    }
    return digits == 32;
}

static bool made_of(const char *value, const char *characters)
{
    return value[strspn(value, characters)] == '\0';
}

/* `low` and `high` are the constraint's first and last argument. */
static bool accepts(const char *name, long long low, long long high, const char *value)
{
    const long long length = (long long)strlen(value);
    if (text_is(name, "int"))
        return integer_within(value, INT32_MIN, INT32_MAX);
    if (text_among(name, "long min max range"))
        return integer_within(value, text_among(name, "min range") ? low : INT64_MIN,
                              text_among(name, "max range") ? high : INT64_MAX);
    if (text_among(name, "length minlength maxlength"))
        return (text_is(name, "maxlength") || length >= low) &&
               (text_is(name, "minlength") || length <= high);
    if (text_among(name, "decimal double float"))
        return made_of(value, "0123456789+-.,eE");
    if (text_is(name, "bool"))
        return text_is_nocase(value, "true") || text_is_nocase(value, "false");
    if (text_is(name, "guid"))
        return is_guid(value);
    if (text_is(name, "alpha"))
        return made_of(value, LETTERS);
    if (text_is(name, "datetime"))
        return !made_of(value, LETTERS "-_");
    if (text_among(name, "file nonfile"))
        return text_has(value, ".") == text_is(name, "file");
    return true;
}

bool constraints_accept(Pool *pool, const char *constraints, const char *value)
{
    const Strings list = text_split(pool, text_lower(pool, constraints), ':');
    VEC_EACH (constraint, list) {
        const char *open = strchr(*constraint, '('), *comma = strchr(*constraint, ',');
        const char *name = pool_strndup(pool, *constraint, strcspn(*constraint, "("));
        if (text_is(name, "regex")) /* its pattern may hold colons, so the rest is not a list */
            return true;
        const long long low = open ? strtoll(open + 1, NULL, 10) : 0;
        if (!accepts(name, low, comma ? strtoll(comma + 1, NULL, 10) : low, value))
            return false;
    }
    return true;
}
