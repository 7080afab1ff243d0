/* $(Name), $(Name.Method(…)) and $([Type]::Function(…)). */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <ctype.h>
#include <stdlib.h>

/* Properties that double each other would otherwise fill the memory. */
enum { MOST_EXPANDED_MB = 16, DEEPEST_GROUP = 64 };

static bool is_quote(char c)
{
    return c == '\'' || c == '"' || c == '`';
}

static bool within_budget(Evaluation *evaluation, size_t more)
{
    evaluation->expanded += more;
    if (evaluation->expanded <= (size_t)MOST_EXPANDED_MB << 20)
        return true;
    evaluation->problem =
        pool_format(evaluation->pool, "%s: its properties expand to more than the limit of %d MB",
                    evaluation->path, MOST_EXPANDED_MB);
    return false;
}

/* Reads the arguments in brackets at `*cursor`, if there are any, and moves past them. */
static Strings read_arguments(Evaluation *evaluation, const char **cursor)
{
    Pool *pool = evaluation->pool;
    Strings arguments = {0};
    if (**cursor != '(')
        return arguments;
    const char *end = skip_group(*cursor);
    for (const char *start = *cursor + 1, *at = start; start < end - 1; start = ++at) {
        while (at < end - 1 && *at != ',')
            at = *at == '(' || is_quote(*at) ? skip_group(at) : at + 1;
        const char *argument = text_trimmed(pool, start, (size_t)(at - start));
        if (is_quote(*argument) && argument[1])
            argument = pool_strndup(pool, argument + 1, strlen(argument) - 2);
        vec_push(pool, &arguments, expand(evaluation, argument));
    }
    *cursor = end;
    return arguments;
}

static const char *read_name(Pool *pool, const char **cursor)
{
    const char *start = *cursor, *members = *start == '[' ? strstr(start, "]::") : NULL;
    *cursor = members ? members : start;
    *cursor += strcspn(*cursor, ".(");
    return text_trimmed(pool, start, (size_t)(*cursor - start));
}

/* Replace() is the one method whose result can dwarf its input. */
static size_t growth(const char *value, const Strings *arguments)
{
    return strlen(value) * (arguments->count == 2 ? strlen(arguments->items[1]) + 1 : 1);
}

static const char *evaluate(Evaluation *evaluation, const char *expression)
{
    Pool *pool = evaluation->pool;
    const char *name = read_name(pool, &expression);
    Strings arguments = read_arguments(evaluation, &expression);
    const char *value =
        *name == '[' ? call_static(evaluation, name, &arguments) : property_get(evaluation, name);
    while (*expression == '.') {
        expression++;
        name = read_name(pool, &expression);
        arguments = read_arguments(evaluation, &expression);
        value = within_budget(evaluation, growth(value, &arguments))
                    ? call_method(pool, value, name, &arguments)
                    : "";
    }
    return value;
}

/* MSBuild writes a character that it would otherwise read as %XX. */
static const char *unescaped(Pool *pool, const char *text)
{
    char *result = pool_strdup(pool, text), *out = result;
    for (; *text; text++, out++) {
        *out = *text;
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *out = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
    }
    *out = '\0';
    return result;
}

const char *skip_group(const char *text)
{
    char closers[DEEPEST_GROUP];
    size_t depth = 0;
    for (const char *at = text; *at; at++) {
        const bool quoted = depth > 0 && closers[depth - 1] != ')';
        if (depth > 0 && *at == closers[depth - 1])
            depth--;
        else if (depth < DEEPEST_GROUP && *at == '(' && (!quoted || at[-1] == '$'))
            closers[depth++] = ')';
        else if (depth < DEEPEST_GROUP && !quoted && is_quote(*at))
            closers[depth++] = *at;
        if (depth == 0)
            return at + 1;
    }
    return text + strlen(text);
}

const char *expand(Evaluation *evaluation, const char *text)
{
    if (!text_has(text, "$("))
        return pool_strdup(evaluation->pool, text);
    if (!within_budget(evaluation, strlen(text)) || !evaluation_descend(evaluation))
        return "";
    Str result = {0};
    for (const char *start; (start = strstr(text, "$("));) {
        str_add_bytes(&result, text, (size_t)(start - text));
        text = skip_group(start + 1);
        const size_t length = text > start + 2 ? (size_t)(text - start) - 3 : 0;
        const char *value = evaluate(evaluation, text_trimmed(evaluation->pool, start + 2, length));
        if (!within_budget(evaluation, strlen(value)))
            break;
        str_add(&result, value);
    }
    str_add(&result, text);
    evaluation->depth--;
    return str_finish(&result, evaluation->pool);
}

Strings expand_list(Evaluation *evaluation, const char *text)
{
    Pool *pool = evaluation->pool;
    Strings entries = {0};
    const Strings pieces = text_split(pool, text ? expand(evaluation, text) : "", ';');
    VEC_EACH (piece, pieces) {
        const char *entry = unescaped(pool, text_trimmed(pool, *piece, strlen(*piece)));
        if (*entry)
            vec_push(pool, &entries, entry);
    }
    return entries;
}
