#include "views/excerpt.h"

#include "core/base/text.h"
#include "core/teaching.h"

#include <stdlib.h>

enum { CONTINUATION = 4, LONGEST_LINE = 1000 /* bytes shown; a minified file is one line */ };

typedef struct {
    const char *text;
    const char *problem;  /* why there is no text */
    VEC(uint32_t) starts; /* of each line, and the end of the last */
    HighlightSpans spans;
    bool yaml;
} ShownFile;

static ShownFile *source_new(Pool *pool, const char *name, const char *text, size_t size)
{
    ShownFile *source = POOL_NEW(pool, ShownFile);
    source->text = text;
    source->yaml = text_ends_nocase(name, ".yaml") || text_ends_nocase(name, ".yml");
    const Adapter *adapter = roster_highlighting(strrchr(text_lower(pool, name), '.'));
    if (adapter)
        source->spans = adapter->teaching->highlight(pool, text, size);
    vec_push(pool, &source->starts, 0);
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n' || i + 1 == size)
            vec_push(pool, &source->starts, (uint32_t)i + 1);
    return source;
}

static ShownFile *read_source(Pool *pool, const Snapshot *snapshot, const char *path)
{
    const SourceFile *file = snapshot_find(snapshot, path);
    Text text = {0};
    Error error = {0};
    if (file && snapshot_read(&text, pool, snapshot, file, &error))
        return source_new(pool, path, text.data, text.size);
    ShownFile *source = source_new(pool, path, "", 0);
    source->problem = file ? pool_strdup(pool, error.message) : pool_format(pool, "%s is not there.", path);
    error_done(&error);
    return source;
}

/* Says so on the sheet where the file cannot be read; it then has no lines. */
static const ShownFile *find_source(Sheet *sheet, Session *session, const char *path)
{
    if (!session->scan || !path)
        return source_new(sheet->pool, "", "", 0);
    ShownFile *source = map_get(&session->derived.sources, path);
    if (!source) {
        source = read_source(session->derived.pool, session->scan->snapshot, path);
        map_put(session->derived.pool, &session->derived.sources, pool_strdup(session->derived.pool, path),
                source);
    }
    if (source->problem)
        sheet_text(sheet, ROLE_WARNING, "%s", source->problem);
    return source;
}

static int line_count(const ShownFile *source)
{
    return (int)source->starts.count - 1;
}

/* -1 for a blank line. */
static int indent_of(const ShownFile *source, int number)
{
    const char *text = source->text + source->starts.items[number - 1];
    const size_t indent = strspn(text, " \t");
    return strchr("\r\n", text[indent]) ? -1 : (int)indent;
}

static void add_piece(Line *line, Role role, const ShownFile *source, uint32_t start, uint32_t end)
{
    if (start < end)
        line_column(line, role, 0, pool_strndup(line->pool, source->text + start, end - start));
}

static const HighlightSpan *first_span_after(const HighlightSpans *spans, uint32_t offset)
{
    uint32_t low = 0, high = spans->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (spans->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < spans->count ? &spans->items[low] : NULL;
}

/* Adds the highlighted part of the range, and returns where the plain rest starts. */
static uint32_t add_highlights(Line *line, const ShownFile *source, uint32_t start, uint32_t end)
{
    static const Role roles[] = {
        [HIGHLIGHT_KEYWORD] = ROLE_KEYWORD,   [HIGHLIGHT_TYPE] = ROLE_TYPE,
        [HIGHLIGHT_FUNCTION] = ROLE_FUNCTION, [HIGHLIGHT_STRING] = ROLE_STRING,
        [HIGHLIGHT_NUMBER] = ROLE_NUMBER,     [HIGHLIGHT_COMMENT] = ROLE_COMMENT,
        [HIGHLIGHT_DIRECTIVE] = ROLE_MUTED,
    };
    const char *colon = source->yaml ? memchr(source->text + start, ':', end - start) : NULL;
    if (colon) {
        add_piece(line, ROLE_TYPE, source, start, (uint32_t)(colon - source->text));
        return (uint32_t)(colon - source->text);
    }
    for (const HighlightSpan *span;
         start < end && (span = first_span_after(&source->spans, start)) && span->start < end;) {
        const uint32_t from = span->start > start ? span->start : start;
        add_piece(line, ROLE_TEXT, source, start, from);
        const uint32_t to = span->end < end ? span->end : end;
        add_piece(line, roles[span->role], source, from, to);
        start = to;
    }
    return start;
}

/* Adds a line's code less `dedent` of its indentation. What wraps goes on under the code. */
static void add_code(Line *line, const ShownFile *source, int number, int dedent)
{
    const int indent = number >= 1 && number <= line_count(source) ? indent_of(source, number) : -1;
    if (indent < 0)
        return;
    const uint32_t start = source->starts.items[number - 1] + (uint32_t)indent;
    uint32_t end = source->starts.items[number];
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
        end--;
    const bool cut = end - start > LONGEST_LINE;
    end = cut ? start + LONGEST_LINE : end;
    add_piece(line, ROLE_TEXT, source, start - (uint32_t)(indent > dedent ? indent - dedent : 0), start);
    line_hang(line)->indent = CONTINUATION;
    add_piece(line, ROLE_TEXT, source, add_highlights(line, source, start, end), end);
    if (cut)
        line_add(line, ROLE_MUTED, "…");
}

static const Line *add_range(Sheet *sheet, const ShownFile *source, int first, int last, int marked)
{
    first = first < 1 ? 1 : first;
    last = last > line_count(source) ? line_count(source) : last;
    int dedent = LONGEST_LINE;
    for (int number = first; number <= last; number++) {
        const int indent = indent_of(source, number);
        dedent = indent >= 0 && indent < dedent ? indent : dedent;
    }
    const int digits = (int)strlen(pool_format(sheet->pool, "%d", last));
    const Line *found = NULL;
    for (int number = first; number <= last; number++) {
        Line *line = sheet_line(sheet);
        line->marked = number == marked;
        line_add(line, line->marked ? ROLE_ACCENT : ROLE_MUTED, "%s %*d  ", line->marked ? "▶" : " ", digits,
                 number);
        add_code(line, source, number, dedent);
        found = line->marked ? line : found;
    }
    return found;
}

const Line *excerpt_around(Sheet *sheet, Session *session, Location at, int before, int after)
{
    return add_range(sheet, find_source(sheet, session, at.path), at.line - before, at.line + after, at.line);
}

void excerpt_block(Sheet *sheet, Session *session, Location at, int most)
{
    const ShownFile *source = find_source(sheet, session, at.path);
    if (at.line < 1 || at.line > line_count(source))
        return;
    int last = at.line;
    while (last < line_count(source) && last - at.line + 1 < most &&
           indent_of(source, last + 1) > indent_of(source, at.line))
        last++;
    add_range(sheet, source, at.line, last, 0);
}

void excerpt_snippet(Sheet *sheet, const char *language, const char *text)
{
    const ShownFile *source =
        source_new(sheet->pool, pool_format(sheet->pool, ".%s", language), text, strlen(text));
    for (int number = 1; number <= line_count(source); number++)
        add_code(line_add(sheet_line(sheet), ROLE_TEXT, "  "), source, number, 0);
}

static const ShownFile *side_of(Pool *pool, const char *path, const Text *text)
{
    return source_new(pool, path, text ? text->data : "", text ? text->size : 0);
}

static void add_diff_line(Sheet *sheet, const ShownFile *source, int number, char sign)
{
    const Role role = sign == '+' ? ROLE_ADDED : sign == '-' ? ROLE_REMOVED : ROLE_MUTED;
    Line *line = line_add(sheet_line(sheet), role, "%3d %c ", number, sign);
    add_code(line, source, number, 0);
    if (sign == '-')
        VEC_EACH (span, line->spans)
            span->role = ROLE_REMOVED;
}

/* The patch gives only the line numbers: the lines come from the files, where they can be highlighted. */
void excerpt_change(Sheet *sheet, const FileChange *change)
{
    const ShownFile *before = side_of(sheet->pool, change->path, change->before);
    const ShownFile *after = side_of(sheet->pool, change->path, change->after);
    const Strings patch = text_split(sheet->pool, change_preview(sheet->pool, change), '\n');
    const uint32_t first = sheet->lines.count;
    bool in_hunk = false;
    int old_number = 0, new_number = 0;
    VEC_EACH (text, patch) {
        const char sign = **text;
        if (text_starts(*text, "@@ -") && strchr(*text, '+')) {
            in_hunk = true;
            old_number = (int)strtol(*text + strlen("@@ -"), NULL, 10);
            new_number = (int)strtol(strchr(*text, '+'), NULL, 10);
            if (sheet->lines.count > first)
                sheet_text(sheet, ROLE_MUTED, "  …");
        } else if (in_hunk && sign == '-') {
            add_diff_line(sheet, before, old_number++, sign);
        } else if (in_hunk && (sign == '+' || sign == ' ')) {
            add_diff_line(sheet, after, new_number++, sign);
            old_number += sign == ' ';
        }
    }
}
