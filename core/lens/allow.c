#include "core/lens/allow.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <ctype.h>

#define MARKER "contract-lens:"
#define BLANKS " \t"

typedef struct {
    const char *extensions; /* NULL for all the rest */
    const char *line, *open, *close;
    bool strings; /* quotes hide what looks like a comment */
} CommentSyntax;

static const CommentSyntax syntaxes[] = {
    {"csproj props targets xml config runsettings", NULL, "<!--", "-->", false},
    {"md", "#", "<!--", "-->", false},
    {"yaml yml env ini toml", "#", NULL, NULL, true},
    {NULL, "//", "/*", "*/", true},
};

static const CommentSyntax *syntax_of(Pool *pool, const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    const char *extension = text_lower(pool, dot ? dot + 1 : "");
    const CommentSyntax *syntax = syntaxes;
    while (syntax->extensions && !text_among(extension, syntax->extensions))
        syntax++;
    return syntax;
}

static const char *past_fenced_string(const char *at, size_t quotes)
{
    for (at += quotes; *at; at++)
        if (strspn(at, "\"") >= quotes)
            return at + quotes;
    return at;
}

/* Past the string that opens at `at`. One marked with @, or fenced by three quotes, may span lines. */
static const char *past_string(const char *start, const char *at)
{
    const char quote = *at;
    const bool verbatim = quote == '"' && ((at - start >= 1 && at[-1] == '@') ||
                                           (at - start >= 2 && at[-1] == '$' && at[-2] == '@'));
    if (!verbatim && strspn(at, "\"") >= 3)
        return past_fenced_string(at, strspn(at, "\""));
    for (at++; *at && (verbatim || *at != '\n'); at++) {
        if (at[1] && (verbatim ? *at == quote && at[1] == quote : *at == '\\'))
            at++;
        else if (*at == quote)
            return at + 1;
    }
    return at;
}

static bool says_something(const char *reason)
{
    for (; *reason; reason++)
        if (isalnum((unsigned char)*reason) || (unsigned char)*reason > 127)
            return true;
    return false;
}

/* Reads one line of a comment. */
static bool read_allowance(Allowance *allowance, Pool *pool, const char *line)
{
    const char *at = strstr(line, MARKER);
    if (!at)
        return false;
    at += strlen(MARKER);
    at += strspn(at, BLANKS);
    if (!text_starts_nocase(at, "allow"))
        return false;
    at += strlen("allow");
    at += strspn(at, BLANKS);
    const size_t id_length = strcspn(at, BLANKS ":,-");
    if (!gate_parse(&allowance->gate, pool_strndup(pool, at, id_length)))
        return false;
    at += id_length + strspn(at + id_length, BLANKS ":,-");
    size_t length = strlen(at);
    while (length && isspace((unsigned char)at[length - 1]))
        length--;
    allowance->reason = pool_strndup(pool, at, length);
    return says_something(allowance->reason);
}

typedef struct {
    Pool *pool;
    Allowances found;
    const char *counted; /* lines are counted up to here */
    int line;
} Reader;

static void read_comment(Reader *reader, const char *at, const char *end)
{
    while (at < end) {
        for (; reader->counted < at; reader->counted++)
            reader->line += *reader->counted == '\n';
        const char *stop = memchr(at, '\n', (size_t)(end - at));
        stop = stop ? stop : end;
        Allowance allowance = {.line = reader->line};
        if (read_allowance(&allowance, reader->pool, pool_strndup(reader->pool, at, (size_t)(stop - at))))
            vec_push(reader->pool, &reader->found, allowance);
        at = stop + 1;
    }
}

Allowances allowances_find(Pool *pool, const char *path, const Text *text)
{
    Reader reader = {.pool = pool, .counted = text->data, .line = 1};
    if (!text_has(text->data, MARKER))
        return reader.found;
    const CommentSyntax *syntax = syntax_of(pool, path);
    for (const char *at = text->data; *at;) {
        const char *end = NULL;
        if (syntax->line && text_starts(at, syntax->line)) {
            end = at + strcspn(at, "\n");
        } else if (syntax->open && text_starts(at, syntax->open)) {
            end = strstr(at + strlen(syntax->open), syntax->close);
            end = end ? end : at + strlen(at);
        }
        if (end) {
            read_comment(&reader, at, end);
            at = end + (*end != '\0');
        } else {
            at = syntax->strings && (*at == '"' || *at == '\'') ? past_string(text->data, at) : at + 1;
        }
    }
    return reader.found;
}
