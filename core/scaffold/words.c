#include "core/scaffold/words.h"

#include "core/base/text.h"

#include <ctype.h>

static bool is_separator(char c)
{
    return c == '_' || c == '-' || c == ' ';
}

static const char *past_separators(const char *text)
{
    while (is_separator(*text))
        text++;
    return text;
}

bool words_same(const char *a, const char *b)
{
    /* Most differ in their first letters, and the bit is that of ASCII's case. */
    if (!a || !b || ((*a | ' ') != (*b | ' ') && !is_separator(*a) && !is_separator(*b)))
        return false;
    for (;; a++, b++) {
        a = past_separators(a);
        b = past_separators(b);
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

bool words_end_with(const char *name, const char *end)
{
    for (const char *start = name; start && *start && *end; start++) {
        const bool opens_word = start == name || is_separator(start[-1]) ||
                                (isupper((unsigned char)*start) && !isupper((unsigned char)start[-1]));
        if (opens_word && words_same(start, end))
            return true;
    }
    return false;
}

bool words_overlap(const char *a, const char *b)
{
    return words_end_with(a, b) || words_end_with(b, a);
}

const char *entity_noun(Pool *pool, const char *entity)
{
    static const char *const suffixes[] = {"Model", "Entity", "Row", "Table", "Record", "Db", "Dbo", "Dao"};
    for (size_t i = 0; entity && i < COUNT_OF(suffixes); i++)
        if (text_ends(entity, suffixes[i]) && !text_is(entity, suffixes[i]))
            return pool_strndup(pool, entity, strlen(entity) - strlen(suffixes[i]));
    return entity;
}

bool entity_is_called(Pool *pool, const char *entity, const char *word)
{
    return words_end_with(entity, word) || words_end_with(entity_noun(pool, entity), word);
}

bool words_end_among(Pool *pool, const char *name, const char *ends)
{
    const Strings words = text_split(pool, ends, ' ');
    VEC_EACH (word, words)
        if (words_end_with(name, *word))
            return true;
    return false;
}

const char *word_singular(Pool *pool, const char *plural)
{
    /* The first ending that fits decides. */
    static const char *const endings[][2] = {
        {"movies", "movie"},  {"cookies", "cookie"}, {"series", "series"},
        {"people", "person"}, {"children", "child"}, {"ies", "y"},
        {"sses", "ss"},       {"tuses", "tus"},      {"xes", "x"},
        {"ches", "ch"},       {"shes", "sh"},        {"lves", "lf"},
        {"ss", "ss"},         {"us", "us"},          {"s", ""},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_nocase(plural, endings[i][0]))
            return pool_format(pool, "%.*s%s", (int)(strlen(plural) - strlen(endings[i][0])), plural,
                               endings[i][1]);
    return plural;
}

bool name_is_id(const char *name)
{
    return words_end_with(name, "id") || words_end_with(name, "ids");
}

const char *name_identified(Pool *pool, const char *name)
{
    size_t length = strlen(name) - strlen(words_end_with(name, "ids") ? "ids" : "id");
    while (length && is_separator(name[length - 1]))
        length--;
    return pool_strndup(pool, name, length);
}

bool name_is_birth(const char *name)
{
    return text_has_nocase(name, "birth") || text_has_nocase(name, "born") || text_is_nocase(name, "dob");
}

bool name_is_limit(Pool *pool, const char *name)
{
    return text_starts_nocase(name, "max") ||
           words_end_among(pool, name, "limit capacity quota allowance budget");
}

bool name_is_settings(const char *name)
{
    return words_end_with(name, "settings") || words_end_with(name, "options");
}

bool name_is_secret(const char *name)
{
    return text_has_nocase(name, "password") || words_end_with(name, "token") ||
           words_end_with(name, "otp") || words_end_with(name, "secret") || words_end_with(name, "signature");
}
