/* The little that arranging needs of hand-written SQL. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

static const char *trimmed(Pool *pool, const char *text, size_t length)
{
    while (length && strchr(BLANKS "\"[];", text[length - 1]))
        length--;
    const size_t start = strspn(text, BLANKS "\"[]");
    return pool_strndup(pool, text + start, length > start ? length - start : 0);
}

static Term literal(Reading *reading, const char *text)
{
    if (text_among(text, "now() current_timestamp getutcdate() getdate() sysutcdatetime()"))
        return (Term){.kind = TERM_NOW};
    if (text_among(text, "true false null"))
        return meaning_constant(reading, *text == 'n' ? DOC_NULL : DOC_BOOL, text).term;
    if (isdigit((unsigned char)*text))
        return meaning_constant(reading, DOC_NUMBER, text).term;
    return *text == '\'' ? meaning_constant(reading, DOC_STRING,
                                            pool_strndup(reading->pool, text + 1, strcspn(text + 1, "'")))
                               .term
                         : (Term){0};
}

void sql_note_writes(Reading *reading, const char *text)
{
    Pool *pool = reading->pool;
    if (!text_starts_nocase(text + strspn(text, BLANKS), "update "))
        return;
    char *sql = text_lower(pool, text);
    for (char *c = sql; *c; c++)
        *c = (char)(strchr(BLANKS, *c) ? ' ' : *c);
    const char *set = strstr(sql, " set "), *where = set ? strstr(set, " where ") : NULL;
    if (!where || where < set + strlen(" set "))
        return;
    set += strlen(" set ");
    const Strings assignments = text_split(pool, pool_strndup(pool, set, (size_t)(where - set)), ',');
    VEC_EACH (assignment, assignments) {
        const char *sign = strchr(*assignment, '=');
        if (!sign)
            continue;
        const Write write = {NULL, trimmed(pool, *assignment, (size_t)(sign - *assignment)),
                             .value = literal(reading, trimmed(pool, sign + 1, strlen(sign + 1)))};
        vec_push(pool, &reading->behaviour->writes, write);
    }
}
