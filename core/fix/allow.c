/* Writes the comment that allows a defect, and keeps it only if the lens would read it. */
#include "core/lens/allow.h"

#include "core/base/text.h"
#include "core/fix/fix.h"
#include "core/fix/patch.h"

/* The reason on one line, with nothing that could end a comment. */
static const char *one_line(Pool *pool, const char *reason)
{
    static const char *const line_breaks[] = {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};
    char *text = pool_strdup(pool, reason);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    for (size_t i = 0; i < COUNT_OF(line_breaks); i++)
        text = text_replace(pool, text, line_breaks[i], " ");
    const Strings words = text_split(pool, text, ' ');
    return text_join(pool, &words, " ");
}

static const char *markup_comment(Pool *pool, const char *text)
{
    while (strstr(text, "--"))
        text = text_replace(pool, text, "--", "-");
    return pool_format(pool, "<!-- %s -->", text);
}

/* Nothing may stand above an XML declaration, so that line takes the comment at its end. */
static void add_comment(Patch *patch, int line, const char *text)
{
    Pool *pool = patch->pool;
    const uint32_t start = patch_offset_of_line(patch, line);
    const char *indent = patch_indent(patch, start);
    if (text_ends_nocase(patch->path, "proj")) {
        const uint32_t end = patch_line_end(patch, start);
        const char *first_line = patch_slice(patch, start, end);
        if (text_starts(first_line, "<?")) {
            patch_insert(patch, end, pool_format(pool, " %s", markup_comment(pool, text)));
            return;
        }
        text = markup_comment(pool, text);
    } else {
        const bool is_yaml =
            text_among(text_lower(pool, strrchr(patch->path, '.')), ".md .yaml .yml .env .ini");
        text = pool_format(pool, "%s %s", is_yaml ? "#" : "//", text);
    }
    patch_insert(patch, start, pool_format(pool, "%s%s\n", indent, text));
}

static bool is_read(Pool *pool, const FileChange *change, const Defect *defect, Location at)
{
    const Allowances allowances = allowances_find(pool, change->path, change->after);
    VEC_EACH (allowance, allowances)
        if (allowance->gate == defect->gate && allowance->line == at.line)
            return true;
    return false;
}

bool fix_plan_allow(Plan *plan, Pool *pool, const Scan *scan, const Defect *defect, const char *reason,
                    Error *error)
{
    Patches patches = {.pool = pool, .snapshot = scan->snapshot};
    const Location at = defect->comment_at.path ? defect->comment_at : defect->at;
    const char *words = one_line(pool, reason);
    *plan = (Plan){0};
    if (!*words)
        return error_set(error, "an allow comment needs a reason");
    Patch *patch = patches_open(&patches, at.path, error);
    if (!patch)
        return false;
    add_comment(patch, at.line,
                pool_format(pool, "contract-lens: allow %s %s", gate_info(defect->gate)->id, words));
    const Plan planned = patches_plan(&patches, pool, "Allow");
    if (!is_read(pool, planned.changes.items, defect, at))
        return error_at(
            error, at.path, at.line,
            "the comment would not count: the line is inside a string, or the reason has no word");
    *plan = planned;
    return true;
}
