#include "tui/frame.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "tui/panes.h"
#include "views/marks.h"
#include "views/tour.h"

enum { ROOMY = 72, ROWS_FOR_TABS = 16, GAP = 2, SHORT_NAME = 12 };

static Line *status_line(Pool *pool, const Session *session, bool roomy)
{
    Line *line = line_new(pool);
    if (session_report(session))
        line_verdict(line, session_report(session)->verdict);
    else if (session->scan || session->error)
        line_add(line, ROLE_FAIL, "✗ %s", session->scan ? "BLOCKED" : "ERROR");
    if (session->progress.stage)
        return line_add(line, ROLE_ACCENT, "  %s%s%s ", spinner(session->progress.tick), roomy ? " " : "",
                        roomy ? session->progress.stage : "");
    if (session->progress.paused)
        return line_add(line, ROLE_WARNING, "  ○ paused ");
    line_add(line, ROLE_PASS, "  ● ");
    if (roomy && session->scan)
        line_add(line, ROLE_MUTED, "%s · %llu ms ", session->progress.polling ? "polling" : "live",
                 (unsigned long long)session->progress.scan_ms);
    return line;
}

static void draw_header(const Canvas *canvas, const Session *session, int width, bool names_tab)
{
    const Line *status = status_line(canvas->pool, session, width >= ROOMY);
    const int status_width = canvas_measure(canvas, status), room = width - status_width - 1;
    const Service *service = session_service(session);
    Line *line = line_new(canvas->pool);
    if (names_tab)
        line_add(line, ROLE_ACCENT, " %d %s ", session->tab + 1, view_of(session->tab)->name);
    else if (width >= ROOMY + 2 * (int)strlen("contract-lens"))
        line_add(line, ROLE_ACCENT, " contract-lens ");
    const uint32_t name = line->spans.count;
    line_add(line, ROLE_STRONG, " %s", path_name(session->root));
    if (session->branch)
        line_add(line, ROLE_TEXT, " · %s", session->branch);
    if (service)
        line_add(line, ROLE_TEXT, " · %s", service->name);
    else if (session->scan && session->scan->selected.count)
        line_add(line, ROLE_TEXT, " · %u services", session->scan->selected.count);
    /* The folder's name gives way first: it is what the user knows best. */
    const int excess = canvas_measure(canvas, line) - room,
              length = (int)strlen(line->spans.items[name].text);
    if (excess > 0 && length > SHORT_NAME)
        line->spans.items[name].width = length - excess > SHORT_NAME ? length - excess : SHORT_NAME;
    canvas_label(canvas, 0, 0, room, line);
    canvas_label(canvas, room < 0 ? 0 : room + 1, 0, width, status);
}

static void draw_tabs(const Canvas *canvas, DrawnFrame *frame, const Session *session, int width)
{
    int x = 1;
    for (Screen tab = 0; tab < TAB_COUNT; tab++) {
        const Action action = (Action)(ACTION_STACK + tab);
        const bool current = tab == session->tab;
        Line *line = line_add(line_new(canvas->pool), current ? ROLE_SELECTION : ROLE_KEY, " %s ",
                              session_key(session, action));
        if (current || width >= ROOMY)
            line_add(line, current ? ROLE_SELECTION : ROLE_MUTED, "%s ", view_of(tab)->name);
        const int taken = canvas_label(canvas, x, 1, width - x, line);
        vec_push(frame->pool, &frame->hotspots, (Hotspot){{x, 1, taken, 1}, action});
        x += taken + 1;
    }
}

typedef struct {
    Action action;
    const Line *line;
    int width;
} Hint;

static Hint make_hint(const Canvas *canvas, const Session *session, Action action, const char *words)
{
    Line *line = line_add(line_new(canvas->pool), ROLE_KEY, "%s", session_key(session, action));
    line_add(line, ROLE_MUTED, " %s", words);
    return (Hint){action, line, canvas_measure(canvas, line) + GAP};
}

/* When it is tight, help and quit stay, then why, then the screen's keys in their order. */
static void draw_footer(const Canvas *canvas, DrawnFrame *frame, Session *session, const Scene *scene,
                        Rect row)
{
    VEC(Hint) hints = {0};
    const Offers offers = scene_offers(canvas->pool, session, scene);
    const char *back = scene->cursor->in_detail ? "list" : scene->cursor->filter ? "clear filter" : NULL;
    if (back)
        vec_push(canvas->pool, &hints, make_hint(canvas, session, ACTION_BACK, back));
    int total = 0;
    VEC_EACH (offer, offers) {
        const Action action = (*offer)->action;
        if ((*offer)->hint && keymap_key(session->keymap, action) && !(action == ACTION_BACK && back))
            vec_push(canvas->pool, &hints, make_hint(canvas, session, action, (*offer)->hint));
    }
    VEC_EACH (hint, hints)
        total += hint->width;
    const Action spared = row.width >= ROOMY ? ACTION_WHY : ACTION_HELP;
    for (uint32_t i = hints.count; i-- > 0 && total > row.width + 1;)
        if (hints.items[i].action != ACTION_HELP && hints.items[i].action != ACTION_QUIT &&
            hints.items[i].action != spared) {
            total -= hints.items[i].width;
            hints.items[i].line = NULL;
        }
    int x = 1;
    VEC_EACH (hint, hints)
        if (hint->line) {
            const int taken = canvas_label(canvas, x, row.y, row.width - x, hint->line);
            vec_push(frame->pool, &frame->hotspots, (Hotspot){{x, row.y, taken, 1}, hint->action});
            x += hint->width;
        }
}

/* Returns the caret's column. Text that is too long loses its start, so that the caret stays in view. */
static int draw_question(const Canvas *canvas, const Question *question, Rect row)
{
    const int x = canvas_label(canvas, 0, row.y, row.width * 2 / 3,
                               line_add(line_new(canvas->pool), ROLE_ACCENT, " %s: ", question->label));
    for (size_t start = 0;; start++) {
        if (utf8_continues(question->text[start]))
            continue;
        const int before =
            canvas_measure(canvas, line_add(line_new(canvas->pool), ROLE_TEXT, "%.*s",
                                            (int)(question->caret - start), question->text + start));
        if (x + before < row.width || start >= question->caret) {
            canvas_label(canvas, x, row.y, row.width - x,
                         line_column(line_new(canvas->pool), ROLE_TEXT, 0, question->text + start));
            return x + before;
        }
    }
}

/* Draws the notice, else the guide's advice, at the bottom of `body`, and returns the rows that it took. */
static int draw_message(const Canvas *canvas, Session *session, Rect body)
{
    const char *advice = session->tour ? tour_advice(canvas->pool, session) : NULL;
    Line *line = line_new(canvas->pool);
    if (session->notice)
        line_column(line, session->notice_role, 0, session->notice);
    else if (advice)
        line_column(line_hang(line_add(line, ROLE_ACCENT, "Tour ")), ROLE_STRONG, 0, advice);
    else
        return 0;
    WrappedRows rows = {0};
    canvas_wrap(canvas, &rows, line, body.width - 2);
    const int height = (int)rows.count < body.height / 2 ? (int)rows.count : body.height / 2;
    canvas_rows(canvas, (Rect){1, body.y + body.height - height, body.width - 2, height}, &rows, 0);
    return height;
}

void frame_draw(DrawnFrame *frame, Terminal *terminal, const Theme *theme, Session *session)
{
    frame_done(frame);
    frame->pool = pool_new();
    const Canvas canvas = {pool_new(), terminal};
    int width = 0, height = 0;
    terminal_size(&width, &height);
    terminal_begin(terminal, theme);

    const bool has_tabs = height >= ROWS_FOR_TABS;
    draw_header(&canvas, session, width, !has_tabs);
    if (has_tabs)
        draw_tabs(&canvas, frame, session, width);
    frame->body = (Rect){0, 1 + has_tabs, width, height - 2 - has_tabs};
    frame->body.height -= draw_message(&canvas, session, frame->body);

    int depth = 0;
    while (view_of(session_screen_behind(session, depth))->popup)
        depth++;
    Scene scene = scene_build(canvas.pool, session, session_screen_behind(session, depth), frame->body);
    panes_draw(&canvas, session, &scene);
    if (depth) {
        scene = scene_build(canvas.pool, session, session_screen(session), frame->body);
        panes_draw(&canvas, session, &scene);
    }

    const Rect footer = {0, height - 1, width, 1};
    int caret = -1;
    if (session->question.label)
        caret = draw_question(&canvas, &session->question, footer);
    else
        draw_footer(&canvas, frame, session, &scene, footer);
    terminal_show(caret, footer.y);
    session->row = (Row){0};
    pool_free(canvas.pool);
}

void frame_done(DrawnFrame *frame)
{
    pool_free(frame->pool);
    *frame = (DrawnFrame){0};
}
