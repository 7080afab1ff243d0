#include "core/dotnet/routes/pattern.h"

#include "core/base/str.h"
#include "core/base/text.h"

/* Past the parameter that opens at `start`. Braces in a constraint are doubled, so they balance. */
static size_t parameter_end(const char *pattern, size_t start)
{
    size_t at = start;
    for (int depth = 0; pattern[at] && (at == start || depth); at++)
        depth += (pattern[at] == '{') - (pattern[at] == '}');
    return at;
}

static PatternParameter read_parameter(Pool *pool, const char *pattern, size_t start, size_t end)
{
    char *inside = pool_strndup(pool, pattern + start + 1, end - start - 1 - (pattern[end - 1] == '}'));
    PatternParameter parameter = {.constraints = "", .optional = *inside == '*', .start = start, .end = end};
    inside += strspn(inside, "*");
    char *closing = strrchr(inside, ')');
    char *tail = strpbrk(closing ? closing : inside, "?=");
    if (tail) {
        parameter.optional = true;
        parameter.default_value = *tail == '=' ? tail + 1 : NULL;
        *tail = '\0';
    }
    char *colon = strchr(inside, ':');
    if (colon) {
        parameter.constraints = colon + 1;
        *colon = '\0';
    }
    parameter.name = inside;
    return parameter;
}

PatternParameters pattern_parameters(Pool *pool, const char *pattern)
{
    PatternParameters parameters = {0};
    for (size_t at = 0; pattern[at];) {
        if (pattern[at] != '{' || pattern[at + 1] == '{') {
            at += 1 + (pattern[at] == '{');
            continue;
        }
        vec_push(pool, &parameters, read_parameter(pool, pattern, at, parameter_end(pattern, at)));
        at = vec_last(&parameters).end;
    }
    return parameters;
}

static void add_part(Str *joined, const char *part)
{
    part = part ? part + strspn(part, "/") : "";
    size_t length = strlen(part);
    while (length && part[length - 1] == '/')
        length--;
    if (length)
        str_add_char(joined, '/');
    str_add_bytes(joined, part, length);
}

const char *pattern_join(Pool *pool, const char *prefix, const char *rest)
{
    Str joined = {0};
    add_part(&joined, text_starts(prefix, "~/") ? prefix + 1 : prefix);
    add_part(&joined, rest);
    if (!joined.length)
        str_add_char(&joined, '/');
    return str_finish(&joined, pool);
}

const char *pattern_path(Pool *pool, const char *pattern)
{
    const PatternParameters parameters = pattern_parameters(pool, pattern);
    Str path = {0};
    size_t done = 0;
    VEC_EACH (parameter, parameters) {
        str_add_bytes(&path, pattern + done, parameter->start - done);
        str_format(&path, "{%s}", parameter->name);
        done = parameter->end;
    }
    str_add(&path, pattern + done);
    return str_finish(&path, pool);
}

const char *pattern_replace(Pool *pool, const char *pattern, const PatternParameter *parameter,
                            const char *text)
{
    return pool_format(pool, "%.*s%s%s", (int)parameter->start, pattern, text, pattern + parameter->end);
}
