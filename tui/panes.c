#include "tui/panes.h"

#include <string.h>

enum { CONTEXT_ROWS = 1 /* kept in view around the selection */ };

static int clamp(int value, int least, int most)
{
    return value > most ? (most > least ? most : least) : value < least ? least : value;
}

static bool is_stacked(const Scene *scene)
{
    return scene->list.width && scene->detail.width && scene->detail.x == scene->list.x;
}

/* A path that is too long loses its folders, as its end says the most. */
static void draw_title(const Canvas *canvas, Rect pane, int room, const char *title, bool focused)
{
    if (!title || !*title)
        return;
    const char *shown = title;
    while ((int)strlen(shown) + 4 > room && !strchr(title, ' ') && strchr(shown + 1, '/'))
        shown = strchr(shown + 1, '/');
    canvas_label(canvas, pane.x + 1, pane.y, room,
                 line_add(line_new(canvas->pool), focused ? ROLE_ACCENT : ROLE_STRONG, " %s%s ",
                          shown == title ? "" : "…", shown));
}

/* Draws a remark at the right of a border, unless it would crowd it. Returns the columns that it took. */
static int draw_remark(const Canvas *canvas, Rect pane, int y, const Line *remark)
{
    const int width = canvas_measure(canvas, remark) + 2, x = pane.x + pane.width - 2 - width;
    if (width == 2 || x <= pane.x)
        return 0;
    canvas_line(canvas, (Rect){x, y, width, 1}, line_new(canvas->pool), ROLE_TEXT);
    canvas_label(canvas, x + 1, y, width, remark);
    return width + 1;
}

static void draw_row(const Canvas *canvas, Rect area, const Row *row, bool selected, bool focused)
{
    const Role backdrop = selected && focused ? ROLE_SELECTION : ROLE_TEXT;
    canvas_line(canvas, area, line_add(line_new(canvas->pool), ROLE_ACCENT, "%s", selected ? "▶" : ""),
                backdrop);
    canvas_line(canvas, (Rect){area.x + 2, area.y, area.width - 3, 1}, row->line, backdrop);
}

/* The counts stay, however long the filter is. */
static const Line *filter_remark(const Canvas *canvas, const Scene *scene)
{
    const char *filter = scene->cursor->filter;
    const int most = scene->list.width / 5;
    Line *line = line_add(line_new(canvas->pool), ROLE_WARNING, "filter '");
    line_column(line, ROLE_WARNING, (int)strlen(filter) > most ? most : 0, filter);
    return line_add(line, ROLE_WARNING, "': %u of %u", scene->matched, scene->unfiltered);
}

static void draw_list(const Canvas *canvas, const Session *session, const Scene *scene, bool focused)
{
    const Listing *listing = &scene->listing;
    const Rect inside = rect_inside(scene->list);
    Cursor *cursor = scene->cursor;
    const int count = (int)listing->rows.count, context = inside.height > 4 ? CONTEXT_ROWS : 0;
    cursor->top = clamp(cursor->top, cursor->index + context + 1 - inside.height, cursor->index - context);
    cursor->top = clamp(cursor->top, 0, count - inside.height);
    for (int y = 0; y < inside.height && cursor->top + y < count; y++) {
        const Row *row = &listing->rows.items[cursor->top + y];
        draw_row(canvas, (Rect){inside.x, inside.y + y, inside.width, 1}, row,
                 row->key && cursor->top + y == cursor->index, focused);
    }
    if (!count)
        canvas_line(canvas, inside, line_add(line_new(canvas->pool), ROLE_MUTED, "  Nothing to list."),
                    ROLE_TEXT);
    canvas_scrollbar(canvas, scene->list, cursor->top, count);

    /* Under a filter an empty list must not look like a pass. */
    const Line *remark = listing->status;
    if (cursor->filter)
        remark = filter_remark(canvas, scene);
    const bool shared = is_stacked(scene);
    const int y = shared ? scene->list.y : scene->list.y + scene->list.height - 1;
    const int taken = draw_remark(canvas, scene->list, y, remark);
    const Line *hint =
        line_add(line_new(canvas->pool), ROLE_MUTED, " %s detail ", session_key(session, ACTION_PANE));
    if (scene->view->detail && !scene->detail.width &&
        canvas_measure(canvas, hint) + taken + 2 <= scene->list.width)
        canvas_label(canvas, scene->list.x + 1, y, inside.width, hint);
    draw_title(canvas, scene->list, scene->list.width - 2 - (shared ? taken : 0), listing->title, focused);
}

static void draw_detail(const Canvas *canvas, Session *session, Scene *scene, bool focused)
{
    Rect text = rect_inside(scene->detail);
    text = (Rect){text.x + 1, text.y, text.width - 2, text.height};
    Sheet sheet = {.pool = canvas->pool, .width = text.width, .height = text.height};
    if (!scene->view->list || session->row.key)
        scene->view->detail(&sheet, session);

    WrappedRows rows = {0};
    Cursor *cursor = scene->cursor;
    int anchored = 0;
    VEC_EACH (line, sheet.lines) {
        anchored = *line == sheet.anchor ? (int)rows.count - text.height / 3 : anchored;
        canvas_wrap(canvas, &rows, *line, text.width);
    }
    if (scene->view->popup && (int)rows.count < text.height && scene->detail.x > 0) {
        const int spare = text.height - (int)rows.count;
        scene->detail.y += spare / 3;
        scene->detail.height -= spare;
        text.y += spare / 3;
    }
    cursor->scroll = clamp(cursor->scrolled ? cursor->scroll : anchored, 0, (int)rows.count - text.height);

    canvas_box(canvas, scene->detail, focused ? ROLE_FOCUS : ROLE_BORDER, is_stacked(scene));
    draw_title(canvas, scene->detail, scene->detail.width - 2, sheet.title, focused);
    canvas_rows(canvas, text, &rows, cursor->scroll);
    canvas_scrollbar(canvas, scene->detail, cursor->scroll, (int)rows.count);
    const int below = (int)rows.count - cursor->scroll - text.height;
    if (below > 0)
        draw_remark(canvas, scene->detail, scene->detail.y + scene->detail.height - 1,
                    line_add(line_new(canvas->pool), ROLE_MUTED, "%s (%s)",
                             counted(canvas->pool, (size_t)below, "more line"),
                             session_key(session, focused ? ACTION_DOWN : ACTION_PANE)));
}

void panes_draw(const Canvas *canvas, Session *session, Scene *scene)
{
    const bool in_front = scene->screen == session_screen(session);
    const bool in_list = scene->view->list && !scene->cursor->in_detail;
    if (scene->list.width)
        canvas_box(canvas, scene->list, in_front && in_list && !is_stacked(scene) ? ROLE_FOCUS : ROLE_BORDER,
                   false);
    if (scene->detail.width)
        draw_detail(canvas, session, scene, in_front && !in_list);
    if (scene->list.width)
        draw_list(canvas, session, scene, in_front && in_list);
}
