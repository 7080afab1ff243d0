#include "core/dotnet/csharp/directives.h"

enum { DEEPEST_CONDITION = 64, MARKER_LENGTH = 7 };

typedef struct {
    Directives *directives;
    const char *at;
    int depth;
} Condition;

static bool accept(Condition *condition, const char *sign)
{
    condition->at += strspn(condition->at, " \t");
    if (!text_starts(condition->at, sign))
        return false;
    condition->at += strlen(sign);
    return true;
}

static const char *take_word(Condition *condition)
{
    Directives *directives = condition->directives;
    if (!directives->pool)
        directives->pool = pool_new();
    const char *word = condition->at + strspn(condition->at, " \t");
    const size_t length = strcspn(word, " \t\r\n()!=&|/");
    condition->at = word + length;
    return pool_strndup(directives->pool, word, length);
}

static bool is_defined(Directives *directives, const char *name)
{
    if (text_is(name, "true") || text_is(name, "false"))
        return text_is(name, "true");
    for (size_t i = directives->definitions.count; i > 0; i--)
        if (text_is(directives->definitions.items[i - 1].name, name))
            return directives->definitions.items[i - 1].defined;
    directives->consulted = true;
    return strings_have(directives->symbols, name);
}

static bool read_any(Condition *condition);

static bool read_operand(Condition *condition)
{
    bool negated = false;
    while (accept(condition, "!"))
        negated = !negated;
    if (condition->depth == DEEPEST_CONDITION || !accept(condition, "("))
        return negated != is_defined(condition->directives, take_word(condition));
    condition->depth++;
    const bool value = read_any(condition);
    condition->depth--;
    (void)accept(condition, ")");
    return negated != value;
}

static bool read_comparison(Condition *condition)
{
    bool value = read_operand(condition);
    for (;;) {
        const bool equal = accept(condition, "==");
        if (!equal && !accept(condition, "!="))
            return value;
        value = (value == read_operand(condition)) == equal;
    }
}

static bool read_all(Condition *condition)
{
    bool value = read_comparison(condition);
    while (accept(condition, "&&"))
        value = read_comparison(condition) && value;
    return value;
}

static bool read_any(Condition *condition)
{
    bool value = read_all(condition);
    while (accept(condition, "||"))
        value = read_all(condition) || value;
    return value;
}

static void read_while_active(Directives *directives, const char *name, Condition *rest)
{
    if (text_is(name, "if") && !read_any(rest)) {
        directives->skipped_depth = 1;
        directives->branch_taken = false;
    } else if (text_among(name, "elif else")) {
        directives->skipped_depth = 1;
        directives->branch_taken = true;
    } else if (text_among(name, "define undef")) {
        const Definition definition = {take_word(rest), text_is(name, "define")};
        vec_push(directives->pool, &directives->definitions, definition);
    }
}

static void read_while_skipping(Directives *directives, const char *name, Condition *rest)
{
    if (text_is(name, "if"))
        directives->skipped_depth++;
    else if (text_is(name, "endif"))
        directives->skipped_depth--;
    else if (directives->skipped_depth == 1 && !directives->branch_taken &&
             (text_is(name, "else") || (text_is(name, "elif") && read_any(rest))))
        directives->skipped_depth = 0;
}

bool is_merge_marker(const char *line)
{
    if (*line != '<' && *line != '=' && *line != '>' && *line != '|')
        return false;
    for (size_t i = 1; i < MARKER_LENGTH; i++)
        if (line[i] != *line)
            return false;
    return strchr(" \r\n", line[MARKER_LENGTH]) != NULL;
}

void directives_read(Directives *directives, const char *line)
{
    if (*line != '#') {
        directives->other_side = *line == '=' || *line == '|';
    } else if (!directives->other_side) {
        Condition rest = {directives, line + 1, 0};
        const char *name = take_word(&rest);
        if (directives->skipped_depth)
            read_while_skipping(directives, name, &rest);
        else
            read_while_active(directives, name, &rest);
    }
}

bool directives_skip(const Directives *directives)
{
    return directives->skipped_depth || directives->other_side;
}

void directives_done(Directives *directives)
{
    pool_free(directives->pool);
}
