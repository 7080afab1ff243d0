#include "core/dotnet/scaffold/literal.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/dotnet/status_names.h"

#include <ctype.h>

static const char keywords[] =
    "abstract as await base bool break byte case catch char checked class const continue decimal default "
    "delegate do double else enum event explicit extern false finally fixed float for foreach goto if "
    "implicit in int interface internal is lock long namespace new null object operator out override params "
    "private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct "
    "switch this throw true try typeof uint ulong unchecked unsafe ushort using var virtual void volatile "
    "while";

/* The code of the control character or C# line end at `text`, with its size in bytes; else 0. */
static unsigned hidden_character(const char *text, size_t *size)
{
    const unsigned char *bytes = (const unsigned char *)text;
    *size = 1;
    if (bytes[0] < 0x20 || bytes[0] == 0x7f)
        return bytes[0];
    if (bytes[0] == 0xc2 && bytes[1] < 0xa0) {
        *size = 2;
        return bytes[1];
    }
    if (bytes[0] == 0xe2 && bytes[1] == 0x80 && bytes[2] >= 0xa8 && bytes[2] <= 0xae) {
        *size = 3;
        return 0x2000 + (bytes[2] & 0x3fU);
    }
    return 0;
}

/* Hidden characters become \uXXXX, and each of `escaped` gets a backslash. */
static const char *escape(Pool *pool, const char *text, const char *escaped)
{
    Str out = {0};
    size_t size = 0;
    for (const char *c = utf8_repair(pool, text, strlen(text)); *c; c += size) {
        const unsigned code = hidden_character(c, &size);
        if (code) {
            str_format(&out, "\\u%04x", code);
            continue;
        }
        if (strchr(escaped, *c))
            str_add_char(&out, '\\');
        str_add_char(&out, *c);
    }
    return str_finish(&out, pool);
}

const char *cs_string_literal(Pool *pool, const char *text)
{
    return pool_format(pool, "\"%s\"", escape(pool, text, "\"\\"));
}

const char *cs_interpolated_text(Pool *pool, const char *text)
{
    return text_replace(pool, text_replace(pool, escape(pool, text, "\"\\"), "{", "{{"), "}", "}}");
}

const char *cs_json_line(Pool *pool, const char *line)
{
    return escape(pool, line, "");
}

const char *cs_comment_text(Pool *pool, const char *text)
{
    Str out = {0};
    size_t size = 0;
    for (const char *c = utf8_repair(pool, text, strlen(text)); *c; c += size) {
        if (hidden_character(c, &size))
            str_add_char(&out, ' ');
        else if (*c == '<' || *c == '>' || *c == '&')
            str_add(&out, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else
            str_add_char(&out, *c);
    }
    return str_finish(&out, pool);
}

static bool is_word_character(char c)
{
    return (unsigned char)c < 0x80 && isalnum((unsigned char)c);
}

const char *cs_pascal_case(Pool *pool, const char *text)
{
    Str out = {0};
    for (const char *c = text; *c; c++) {
        /* A letter beyond ASCII is left out without ending its word. */
        const bool starts_word = c == text || ((unsigned char)c[-1] < 0x80 && !is_word_character(c[-1]));
        if (is_word_character(*c))
            str_add_char(&out, (char)(starts_word ? toupper((unsigned char)*c) : *c));
    }
    return str_finish(&out, pool);
}

const char *cs_local_name(Pool *pool, const char *text)
{
    char *name = pool_strdup(pool, cs_pascal_case(pool, text));
    if (!isalpha((unsigned char)*name))
        return pool_format(pool, "value%s", name);
    *name = (char)tolower((unsigned char)*name);
    return text_among(name, keywords) ? pool_format(pool, "%sValue", name) : name;
}

const char *cs_identifier(Pool *pool, const char *name)
{
    return text_among(name, keywords) ? pool_format(pool, "@%s", name) : name;
}

const char *cs_namespace_name(Pool *pool, const char *text)
{
    Strings parts = text_split(pool, text, '.');
    VEC_EACH (part, parts) {
        bool plain = !text_among(*part, keywords);
        for (const char *c = *part; *c; c++)
            plain = plain && is_word_character(*c);
        const char *name = plain ? *part : cs_pascal_case(pool, *part);
        *part = isalpha((unsigned char)*name) ? name : pool_format(pool, "Api%s", name);
    }
    return text_join(pool, &parts, ".");
}

const char *cs_status_code(Pool *pool, int status)
{
    const char *name = status_name(status);
    return name ? pool_format(pool, "HttpStatusCode.%s", name)
                : pool_format(pool, "(HttpStatusCode)%d", status);
}

bool cs_is_content_header(Pool *pool, const char *name)
{
    return text_among(text_lower(pool, name),
                      "allow content-disposition content-encoding content-language content-length "
                      "content-location content-md5 content-range content-type expires last-modified");
}

static bool is_of_system(const char *space)
{
    return strcmp(space, "System") == 0 || text_starts(space, "System.");
}

int cs_compare_namespaces(const void *a, const void *b)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    const int by_family = is_of_system(second) - is_of_system(first);
    return by_family ? by_family : strcmp(first, second);
}
