/* Condition="…": or, and, !, brackets, comparisons, Exists() and HasTrailingSlash(). */
#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <ctype.h>

typedef struct {
    Evaluation *evaluation;
    const char *folder;
    const char *at;
} Parser;

static bool parse_or(Parser *parser);

static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '-';
}

static bool take(Parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t\r\n");
    const size_t length = strlen(token);
    if (!text_starts_nocase(parser->at, token) || (is_word_part(*token) && is_word_part(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

static const char *parse_value(Parser *parser)
{
    parser->at += strspn(parser->at, " \t\r\n");
    const char *start = parser->at;
    size_t quotes = 0;
    if (*start == '\'' && start[1]) {
        parser->at = skip_group(start);
        quotes = 1;
    } else if (*start && strchr("$@%", *start) && start[1] == '(') {
        parser->at = skip_group(start + 1);
    } else {
        while (is_word_part(*parser->at))
            parser->at++;
    }
    const size_t length = (size_t)(parser->at - start) - 2 * quotes;
    return expand(parser->evaluation, pool_strndup(parser->evaluation->pool, start + quotes, length));
}

static const char *parse_argument(Parser *parser)
{
    take(parser, "(");
    const char *value = parse_value(parser);
    take(parser, ")");
    return value;
}

static bool exists(const Parser *parser, const char *written)
{
    Pool *pool = parser->evaluation->pool;
    const Snapshot *snapshot = parser->evaluation->snapshot;
    const char *path = *written ? repository_path(pool, parser->folder, written) : NULL;
    return path && (!*path || snapshot_find(snapshot, path) ||
                    snapshot_files_from(snapshot, pool_format(pool, "%s/", path)).count > 0);
}

static bool is_true(const char *value)
{
    return text_is_nocase(value, "true") || text_is_nocase(value, "on") || text_is_nocase(value, "yes");
}

static bool are_equal(const char *a, const char *b)
{
    return text_is_nocase(a, b) || (is_true(a) && is_true(b));
}

static bool parse_comparison(Parser *parser)
{
    if (take(parser, "Exists"))
        return exists(parser, parse_argument(parser));
    if (take(parser, "HasTrailingSlash")) {
        const char *path = parse_argument(parser);
        return text_ends(path, "/") || text_ends(path, "\\");
    }
    const char *left = parse_value(parser);
    if (take(parser, "=="))
        return are_equal(left, parse_value(parser));
    if (take(parser, "!="))
        return !are_equal(left, parse_value(parser));
    const bool less = take(parser, "<");
    if (!less && !take(parser, ">"))
        return is_true(left);
    const bool or_equal = take(parser, "=");
    const int order = version_compare(left, parse_value(parser));
    return order == 0 ? or_equal : less == (order < 0);
}

static bool parse_factor(Parser *parser)
{
    bool negated = false;
    while (take(parser, "!"))
        negated = !negated;
    if (!take(parser, "("))
        return parse_comparison(parser) != negated;
    if (!evaluation_descend(parser->evaluation))
        return false;
    const bool value = parse_or(parser);
    parser->evaluation->depth--;
    take(parser, ")");
    return value != negated;
}

static bool parse_and(Parser *parser)
{
    bool value = parse_factor(parser);
    while (take(parser, "and"))
        value = parse_factor(parser) && value;
    return value;
}

static bool parse_or(Parser *parser)
{
    bool value = parse_and(parser);
    while (take(parser, "or"))
        value = parse_and(parser) || value;
    return value;
}

bool condition_holds(Evaluation *evaluation, const XmlElement *element, const char *folder)
{
    const char *condition = xml_attribute(element, "Condition");
    return !condition || !*condition || parse_or(&(Parser){evaluation, folder, condition});
}
