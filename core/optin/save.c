/* Sets the key in the instructions file. Each edit is kept only if the file, read again, bears it out. */
#include "core/optin/instructions.h"

#include "core/base/str.h"
#include "core/base/text.h"

enum { MOST_EDITS = 100 };

typedef struct {
    Pool *pool;
    const char *text;
    Instructions instructions;
    OptinAnswer answer; /* the one wanted */
    const char *value;
} Draft;

static size_t count_wrong(const Draft *draft)
{
    size_t wrong = draft->instructions.settings.count == 0;
    VEC_EACH (setting, draft->instructions.settings)
        wrong += setting->answer != draft->answer;
    return wrong;
}

/* Replaces some bytes, if that leaves fewer settings wrong. */
static bool try_edit(Draft *draft, size_t offset, size_t length, const char *replacement)
{
    Draft edited = *draft;
    edited.text = pool_format(draft->pool, "%.*s%s%s", (int)offset, draft->text, replacement,
                              draft->text + offset + length);
    edited.instructions = instructions_read(draft->pool, edited.text, strlen(edited.text));
    if (count_wrong(&edited) >= count_wrong(draft))
        return false;
    *draft = edited;
    return true;
}

/* Replaces the scalar that starts at or after `column`, keeping its quotes and the comment after it. */
static bool try_value(Draft *draft, MarkdownLine line, size_t column)
{
    const char *start = line.text + column + strspn(line.text + column, " \t");
    const char *quote_end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (quote_end)
        return try_edit(draft, line.offset + (size_t)(start + 1 - line.text), (size_t)(quote_end - start - 1),
                        draft->value);
    size_t length = strcspn(start, memchr(line.text, '{', column) || strchr(start, '}') ? ",}#" : "#");
    while (length && (start[length - 1] == ' ' || start[length - 1] == '\t'))
        length--;
    if (!length)
        return try_edit(draft, line.offset + column, 0, pool_format(draft->pool, " %s", draft->value));
    return try_edit(draft, line.offset + (size_t)(start - line.text), length, draft->value);
}

static bool change_setting(Draft *draft, const Setting *setting)
{
    const MarkdownLine *lines = draft->instructions.markdown.lines.items;
    if (setting->broken)
        return false;
    if (setting->value_line > setting->line && *setting->value)
        return !strchr("{[", *setting->value) && try_value(draft, lines[setting->value_line - 1], 0);
    const MarkdownLine line = lines[setting->line - 1];
    const char *lower = text_lower(draft->pool, line.text);
    int tries = 0;
    for (const char *at = strstr(lower, "microcks"); at && tries++ < MOST_EDITS;
         at = strstr(at + 1, "microcks")) {
        const char *colon = at + strlen("microcks");
        colon += strspn(colon, "\"' \t");
        if (*colon == ':' && try_value(draft, line, (size_t)(colon + 1 - lower)))
            return true;
    }
    return false;
}

static const char *line_end(const Draft *draft)
{
    return strstr(draft->text, "\r\n") ? "\r\n" : "\n";
}

/* Adds the key as the first child of the map that is already there, indented like its other children. */
static bool add_under_parent(Draft *draft)
{
    const SettingParent parent = draft->instructions.parent;
    const Markdown *markdown = &draft->instructions.markdown;
    size_t child = (size_t)parent.line;
    while (child < markdown->lines.count &&
           strchr("#", markdown->lines.items[child].text[strspn(markdown->lines.items[child].text, " ")]))
        child++;
    if (!parent.rest || child >= markdown->lines.count)
        return false;
    const int outer = (int)strspn(markdown->lines.items[parent.line - 1].text, " ");
    const int inner = (int)strspn(markdown->lines.items[child].text, " ");
    const bool nested = strchr(parent.rest, '.') != NULL;
    Str added = {0};
    if (nested)
        str_format(&added, "%*scontract:%s", inner, "", line_end(draft));
    str_format(&added, "%*smicrocks: %s%s", nested ? 2 * inner - outer : inner, "", draft->value,
               line_end(draft));
    const char *text = str_finish(&added, draft->pool);
    return inner > outer && try_edit(draft, markdown->lines.items[parent.line].offset, 0, text);
}

static bool append_block(Draft *draft)
{
    const char *gap = !*draft->text ? "" : text_ends(draft->text, "\n") ? "\n" : "\n\n";
    const char *block = pool_format(draft->pool, "%s```yaml\ntesting:\n  contract:\n    microcks: %s\n```\n",
                                    gap, draft->value);
    return try_edit(draft, strlen(draft->text), 0, text_replace(draft->pool, block, "\n", line_end(draft)));
}

static const Setting *first_wrong(const Draft *draft)
{
    VEC_EACH (setting, draft->instructions.settings)
        if (setting->answer != draft->answer)
            return setting;
    return NULL;
}

const char *instructions_set(Pool *pool, const char *path, const Text *text, bool microcks, Error *error)
{
    Draft draft = {pool, text->data, instructions_read(pool, text->data, text->size),
                   microcks ? SAYS_YES : SAYS_NO, microcks ? "true" : "false"};
    if (strlen(text->data) != text->size) {
        error_set(error, "%s: it holds NUL bytes; save it as UTF-8 first", path);
        return NULL;
    }
    if (!draft.instructions.settings.count && !add_under_parent(&draft) && !append_block(&draft)) {
        error_set(error, "%s: it ends inside a comment or a fenced block; close that first", path);
        return NULL;
    }
    int edits = 0;
    for (const Setting *wrong = first_wrong(&draft); wrong; wrong = first_wrong(&draft)) {
        if (edits++ == MOST_EDITS || !change_setting(&draft, wrong)) {
            error_at(error, path, wrong->line, "cannot tell what to replace here; set " OPTIN_KEY " by hand");
            return NULL;
        }
    }
    return draft.text;
}
