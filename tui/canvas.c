#include "tui/canvas.h"

#include <string.h>

static Glyphs no_glyphs(const Canvas *canvas)
{
    return (Glyphs){.pool = canvas->pool, .ascii = terminal_is_ascii(canvas->terminal)};
}

/* `hang` gets the column under which the line wraps. */
static Glyphs shape(const Canvas *canvas, const Line *line, int *hang)
{
    Glyphs glyphs = no_glyphs(canvas);
    for (uint32_t i = 0; i < line->spans.count; i++) {
        if (hang && i == line->hang)
            *hang = glyphs.width;
        glyphs_add(&glyphs, line->spans.items[i]);
    }
    return glyphs;
}

static void put(const Canvas *canvas, int x, int y, const Glyphs *glyphs, Role backdrop)
{
    terminal_put(canvas->terminal, x, y, glyphs->list.items, glyphs->list.count, backdrop);
}

/* The tail takes what the line leaves, or `claim` columns if that is more. Its end says the most, so that is
 * what stays. */
static void add_tail(const Canvas *canvas, Glyphs *glyphs, Span tail, int width, int claim)
{
    enum { LEAST = 12 };
    const int left = width - glyphs->width - 1, room = left > claim ? left : claim;
    if (!tail.text || (room < LEAST && room < (int)strlen(tail.text)))
        return;
    Glyphs end = no_glyphs(canvas);
    glyphs_add(&end, tail);
    const bool cut = end.width > room;
    const Glyph *first = end.list.items, *last = first + end.list.count;
    while (cut && first < last && (end.width >= room || !first->width))
        end.width -= first++->width;
    glyphs_fit(glyphs, width - end.width - cut - 1, ROLE_TEXT);
    glyphs_add(glyphs, (Span){tail.role, cut ? " …" : " ", 0});
    for (; first < last; first++)
        vec_push(canvas->pool, &glyphs->list, *first);
    glyphs->width += end.width;
}

int canvas_measure(const Canvas *canvas, const Line *line)
{
    return shape(canvas, line, NULL).width;
}

void canvas_line(const Canvas *canvas, Rect area, const Line *line, Role backdrop)
{
    if (area.width <= 0 || area.height <= 0)
        return;
    Glyphs glyphs = shape(canvas, line, NULL);
    add_tail(canvas, &glyphs, line->tail, area.width, line->tail.role == ROLE_MUTED ? 0 : area.width / 5);
    glyphs_fit(&glyphs, area.width, ROLE_TEXT);
    put(canvas, area.x, area.y, &glyphs, backdrop);
}

int canvas_label(const Canvas *canvas, int x, int y, int most, const Line *line)
{
    const int wanted = canvas_measure(canvas, line), width = wanted < most ? wanted : most;
    canvas_line(canvas, (Rect){x, y, width, 1}, line, ROLE_TEXT);
    return width > 0 ? width : 0;
}

void canvas_wrap(const Canvas *canvas, WrappedRows *rows, const Line *line, int width)
{
    if (width <= 0)
        return;
    int hang = 0;
    Glyphs glyphs = shape(canvas, line, &hang);
    add_tail(canvas, &glyphs, line->tail, width, 0);
    if (line->rule && glyphs.width < width)
        glyphs_add(&glyphs, (Span){ROLE_TEXT, " ", 0});
    while (line->rule && glyphs.width < width)
        glyphs_add(&glyphs, (Span){ROLE_BORDER, "─", 0});
    hang += line->indent;
    hang = hang > width / 2 ? width / 4 : hang;
    uint32_t start = 0;
    do {
        const int indent = start ? hang : 0;
        const uint32_t end = glyphs_break(&glyphs, start, width - indent);
        vec_push(canvas->pool, rows,
                 (Wrapped){line, end ? glyphs.list.items + start : NULL, end - start, indent});
        for (start = end; start < glyphs.list.count && glyphs.list.items[start].character == L' ';)
            start++;
    } while (start < glyphs.list.count);
}

void canvas_rows(const Canvas *canvas, Rect area, const WrappedRows *rows, int first)
{
    for (int y = 0; y < area.height && first + y < (int)rows->count; y++) {
        const Wrapped *row = &rows->items[first + y];
        Glyphs glyphs = no_glyphs(canvas);
        glyphs_fit(&glyphs, row->indent, ROLE_TEXT);
        for (uint32_t i = 0; i < row->count && glyphs.width + row->glyphs[i].width <= area.width; i++) {
            vec_push(canvas->pool, &glyphs.list, row->glyphs[i]);
            glyphs.width += row->glyphs[i].width;
        }
        const Glyphs text = glyphs;
        glyphs_fit(&glyphs, area.width, ROLE_TEXT);
        put(canvas, area.x, area.y + y, &glyphs, ROLE_TEXT);
        if (row->line->marked)
            put(canvas, area.x, area.y + y, &text, ROLE_MARKED);
    }
}

static void draw_edge(const Canvas *canvas, Rect row, Role role, const char *const pieces[3])
{
    Glyphs glyphs = no_glyphs(canvas);
    for (int x = 0; x < row.width; x++)
        glyphs_add(&glyphs, (Span){role, pieces[x == 0 ? 0 : x < row.width - 1 ? 1 : 2], 0});
    put(canvas, row.x, row.y, &glyphs, ROLE_TEXT);
}

void canvas_box(const Canvas *canvas, Rect pane, Role role, bool joined)
{
    static const char *const top[] = {"┌", "─", "┐"}, *const joint[] = {"├", "─", "┤"};
    static const char *const middle[] = {"│", " ", "│"}, *const bottom[] = {"└", "─", "┘"};
    const char *const *first = joined ? joint : top;
    for (int y = 0; y < pane.height; y++)
        draw_edge(canvas, (Rect){pane.x, pane.y + y, pane.width, 1}, role,
                  y == 0                ? first
                  : y < pane.height - 1 ? middle
                                        : bottom);
}

void canvas_scrollbar(const Canvas *canvas, Rect pane, int first, int total)
{
    const int height = pane.height - 2;
    if (height <= 0 || total <= height)
        return;
    const int length = height * height / total > 1 ? height * height / total : 1;
    const int start = (int)((long)(height - length) * first / (total - height));
    for (int y = start; y < start + length; y++)
        canvas_label(canvas, pane.x + pane.width - 1, pane.y + 1 + y, 1,
                     line_column(line_new(canvas->pool), ROLE_FOCUS, 0, "┃"));
}
