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
} Rewrite;

static size_t count_wrong(const Rewrite *rewrite)
{
    size_t wrong = rewrite->instructions.settings.count == 0;
    VEC_EACH (setting, rewrite->instructions.settings)
        wrong += setting->answer != rewrite->answer;
    return wrong;
}

/* Replaces some bytes, if that leaves fewer settings wrong. */
static bool try_edit(Rewrite *rewrite, size_t offset, size_t length, const char *replacement)
{
    Rewrite edited = *rewrite;
    edited.text = pool_format(rewrite->pool, "%.*s%s%s", (int)offset, rewrite->text, replacement,
                              rewrite->text + offset + length);
    edited.instructions = instructions_read(rewrite->pool, edited.text, strlen(edited.text));
    if (count_wrong(&edited) >= count_wrong(rewrite))
        return false;
    *rewrite = edited;
    return true;
}

/* Replaces the scalar that starts at or after `column`, keeping its quotes and the comment after it. */
static bool try_value(Rewrite *rewrite, MarkdownLine line, size_t column)
{
    const char *start = line.text + column + strspn(line.text + column, " \t");
    const char *quote_end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (quote_end)
        return try_edit(rewrite, line.offset + (size_t)(start + 1 - line.text),
                        (size_t)(quote_end - start - 1), rewrite->value);
    size_t length = strcspn(start, memchr(line.text, '{', column) || strchr(start, '}') ? ",}#" : "#");
    while (length && (start[length - 1] == ' ' || start[length - 1] == '\t'))
        length--;
    if (!length)
        return try_edit(rewrite, line.offset + column, 0, pool_format(rewrite->pool, " %s", rewrite->value));
    return try_edit(rewrite, line.offset + (size_t)(start - line.text), length, rewrite->value);
}

static bool change_setting(Rewrite *rewrite, const Setting *setting)
{
    const MarkdownLine *lines = rewrite->instructions.markdown.lines.items;
    if (setting->broken)
        return false;
    if (setting->value_line > setting->line && *setting->value)
        return !strchr("{[", *setting->value) && try_value(rewrite, lines[setting->value_line - 1], 0);
    const MarkdownLine line = lines[setting->line - 1];
    const char *lower = text_lower(rewrite->pool, line.text);
    int tries = 0;
    for (const char *at = strstr(lower, "microcks"); at && tries++ < MOST_EDITS;
         at = strstr(at + 1, "microcks")) {
        const char *colon = at + strlen("microcks");
        colon += strspn(colon, "\"' \t");
        if (*colon == ':' && try_value(rewrite, line, (size_t)(colon + 1 - lower)))
            return true;
    }
    return false;
}

static const char *line_end(const Rewrite *rewrite)
{
    return strstr(rewrite->text, "\r\n") ? "\r\n" : "\n";
}

/* Adds the key as the first child of the map that is already there, indented like its other children. */
static bool add_under_parent(Rewrite *rewrite)
{
    const SettingParent parent = rewrite->instructions.parent;
    const Markdown *markdown = &rewrite->instructions.markdown;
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
        str_format(&added, "%*scontract:%s", inner, "", line_end(rewrite));
    str_format(&added, "%*smicrocks: %s%s", nested ? 2 * inner - outer : inner, "", rewrite->value,
               line_end(rewrite));
    const char *text = str_finish(&added, rewrite->pool);
    return inner > outer && try_edit(rewrite, markdown->lines.items[parent.line].offset, 0, text);
}

static bool append_block(Rewrite *rewrite)
{
    const char *gap = !*rewrite->text ? "" : text_ends(rewrite->text, "\n") ? "\n" : "\n\n";
    const char *block = pool_format(
        rewrite->pool, "%s```yaml\ntesting:\n  contract:\n    microcks: %s\n```\n", gap, rewrite->value);
    return try_edit(rewrite, strlen(rewrite->text), 0,
                    text_replace(rewrite->pool, block, "\n", line_end(rewrite)));
}

static const Setting *first_wrong(const Rewrite *rewrite)
{
    VEC_EACH (setting, rewrite->instructions.settings)
        if (setting->answer != rewrite->answer)
            return setting;
    return NULL;
}

const char *instructions_set(Pool *pool, const char *path, const Text *text, bool microcks, Error *error)
{
    Rewrite rewrite = {pool, text->data, instructions_read(pool, text->data, text->size),
                       microcks ? SAYS_YES : SAYS_NO, microcks ? "true" : "false"};
    if (strlen(text->data) != text->size) {
        error_set(error, "%s: it holds NUL bytes; save it as UTF-8 first", path);
        return NULL;
    }
    if (!rewrite.instructions.settings.count && !add_under_parent(&rewrite) && !append_block(&rewrite)) {
        error_set(error, "%s: it ends inside a comment or a fenced block; close that first", path);
        return NULL;
    }
    int edits = 0;
    for (const Setting *wrong = first_wrong(&rewrite); wrong; wrong = first_wrong(&rewrite)) {
        if (edits++ == MOST_EDITS || !change_setting(&rewrite, wrong)) {
            error_at(error, path, wrong->line, "cannot tell what to replace here; set " OPTIN_KEY " by hand");
            return NULL;
        }
    }
    return rewrite.text;
}
