#include "views/sheet.h"

#include "core/base/text.h"

Line *line_new(Pool *pool)
{
    Line *line = POOL_NEW(pool, Line);
    line->pool = pool;
    return line;
}

Line *line_column(Line *line, Role role, int width, const char *text)
{
    vec_push(line->pool, &line->spans, (Span){role, text ? text : "", width});
    return line;
}

Line *line_add(Line *line, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    line_column(line, role, 0, pool_vformat(line->pool, format, arguments));
    va_end(arguments);
    return line;
}

Line *line_hang(Line *line)
{
    line->hang = line->spans.count;
    return line;
}

bool line_has(const Line *line, const char *part)
{
    VEC_EACH (span, line->spans)
        if (text_has_nocase(span->text, part))
            return true;
    return text_has_nocase(line->tail.text, part);
}

Line *sheet_line(Sheet *sheet)
{
    Line *line = line_new(sheet->pool);
    vec_push(sheet->pool, &sheet->lines, line);
    return line;
}

void sheet_title(Sheet *sheet, const char *title)
{
    sheet->title = title;
    if ((int)strlen(title) > sheet->width)
        line_column(sheet_line(sheet), ROLE_STRONG, 0, title);
}

void sheet_gap(Sheet *sheet)
{
    if (sheet->lines.count && vec_last(&sheet->lines)->spans.count)
        sheet_line(sheet);
}

void sheet_text(Sheet *sheet, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vformat(sheet->pool, format, arguments);
    va_end(arguments);
    while (*text) {
        const size_t length = strcspn(text, "\n");
        Line *line = sheet_line(sheet);
        if (length)
            line_column(line, role, 0, pool_strndup(sheet->pool, text, length));
        text += length + (text[length] == '\n');
    }
}

void sheet_heading(Sheet *sheet, const char *format, ...)
{
    enum { ROOMY = 14 };
    if (sheet->height >= ROOMY)
        sheet_gap(sheet);
    va_list arguments;
    va_start(arguments, format);
    line_column(sheet_line(sheet), ROLE_STRONG, 0, pool_vformat(sheet->pool, format, arguments))->rule = true;
    va_end(arguments);
}

Line *sheet_field(Sheet *sheet, int width, const char *label)
{
    return line_hang(line_column(sheet_line(sheet), ROLE_MUTED, width, label));
}

void sheet_bullet(Sheet *sheet, Role role, const char *bullet, const char *text)
{
    line_column(line_hang(line_add(sheet_line(sheet), role, "%s ", bullet)), ROLE_TEXT, 0, text);
}
