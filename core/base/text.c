#include "core/base/text.h"

#include "core/base/str.h"

#include <ctype.h>
#include <strings.h>

bool text_is_nocase(const char *a, const char *b)
{
    return a && b && (*a | ' ') == (*b | ' ') && strcasecmp(a, b) == 0;
}

bool text_starts(const char *text, const char *prefix)
{
    return text && (!*prefix || (*text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0));
}

bool text_starts_nocase(const char *text, const char *prefix)
{
    return text && strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* The end of `text` that is as long as `suffix`, or NULL. */
static const char *tail(const char *text, const char *suffix)
{
    if (!text)
        return NULL;
    const size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted ? text + length - wanted : NULL;
}

bool text_ends(const char *text, const char *suffix)
{
    return text_is(tail(text, suffix), suffix);
}

bool text_ends_nocase(const char *text, const char *suffix)
{
    return text_is_nocase(tail(text, suffix), suffix);
}

const char *text_after(const char *text, const char *prefix)
{
    return text_starts(text, prefix) ? text + strlen(prefix) : NULL;
}

const char *text_before(Pool *pool, const char *text, const char *suffix)
{
    return text_ends(text, suffix) ? pool_strndup(pool, text, strlen(text) - strlen(suffix)) : NULL;
}

const char *text_without(Pool *pool, const char *text, const char *suffix)
{
    const char *rest = text_before(pool, text, suffix);
    return rest && *rest ? rest : text;
}

bool text_has(const char *text, const char *part)
{
    return text && strstr(text, part);
}

bool text_has_nocase(const char *text, const char *part)
{
    const size_t length = strlen(part);
    for (; text; text = *text ? text + 1 : NULL)
        if ((!length || (*text | ' ') == (*part | ' ')) && strncasecmp(text, part, length) == 0)
            return true;
    return false;
}

bool text_among(const char *word, const char *words)
{
    if (!word || !*word)
        return false;
    for (const char *at = strchr(words, *word); at; at = strchr(at + 1, *word)) {
        size_t same = 1;
        while (word[same] && word[same] == at[same])
            same++;
        if (!word[same] && (at == words || at[-1] == ' ') && (at[same] == ' ' || at[same] == '\0'))
            return true;
    }
    return false;
}

static char *shift_letters(Pool *pool, const char *text, char from, char to)
{
    char *copy = pool_strdup(pool, text);
    for (char *at = copy; at && *at; at++)
        if (*at >= from && *at <= from + ('z' - 'a'))
            *at = (char)(*at - from + to);
    return copy;
}

char *text_lower(Pool *pool, const char *text)
{
    return shift_letters(pool, text, 'A', 'a');
}

char *text_upper(Pool *pool, const char *text)
{
    return shift_letters(pool, text, 'a', 'A');
}

char *text_replace(Pool *pool, const char *text, const char *old, const char *replacement)
{
    Str result = {0};
    for (const char *at; *old && (at = strstr(text, old)); text = at + strlen(old)) {
        str_add_bytes(&result, text, (size_t)(at - text));
        str_add(&result, replacement);
    }
    str_add(&result, text);
    return str_finish(&result, pool);
}

char *text_trimmed(Pool *pool, const char *text, size_t length)
{
    for (; length > 0 && isspace((unsigned char)*text); length--)
        text++;
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return pool_strndup(pool, text, length);
}

Strings text_split(Pool *pool, const char *text, char separator)
{
    Strings pieces = {0};
    const char separators[] = {separator, '\0'};
    while (*text) {
        const size_t length = strcspn(text, separators);
        if (length)
            vec_push(pool, &pieces, pool_strndup(pool, text, length));
        text += length ? length : 1;
    }
    return pieces;
}

char *text_join(Pool *pool, const Strings *pieces, const char *separator)
{
    Str result = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        str_add(&result, i ? separator : "");
        str_add(&result, pieces->items[i]);
    }
    return str_finish(&result, pool);
}

char *text_concat(Pool *pool, ...)
{
    va_list pieces;
    size_t length = 0;
    va_start(pieces, pool);
    for (const char *piece; (piece = va_arg(pieces, const char *));)
        length += strlen(piece);
    va_end(pieces);
    char *text = pool_alloc(pool, length + 1), *end = text;
    va_start(pieces, pool);
    for (const char *piece; (piece = va_arg(pieces, const char *));)
        end = stpcpy(end, piece);
    va_end(pieces);
    return text;
}

int strings_index(const Strings *strings, const char *text)
{
    for (uint32_t i = 0; i < strings->count; i++)
        if (text_is(strings->items[i], text))
            return (int)i;
    return -1;
}

bool strings_have(const Strings *strings, const char *text)
{
    return strings_index(strings, text) >= 0;
}

bool strings_same(const Strings *a, const Strings *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = text_same(a->items[i], b->items[i]);
    return same;
}
