/* What a write would change, before the user says yes. */
#include "views/excerpt.h"
#include "views/marks.h"
#include "views/view.h"
#include "views/write.h"

enum { KIND = 9, LINES_AHEAD = 1000 };

static void detail(Sheet *sheet, Session *session)
{
    const Write *write = session->screens.preview.write;
    sheet->title = pool_format(sheet->pool, "%s? (%s/%s)", write->title, session_key(session, ACTION_YES),
                               session_key(session, ACTION_NO));
    VEC_EACH (note, write->notes)
        sheet_text(sheet, ROLE_TEXT, "%s", *note);
    if (write->plan.changes.count > 1) {
        sheet_gap(sheet);
        VEC_EACH (change, write->plan.changes) {
            const Span kind = change_kind(change);
            line_column(line_hang(line_column(sheet_line(sheet), kind.role, KIND, kind.text)), ROLE_TEXT, 0,
                        change->path);
        }
    }
    /* A plan can run to many thousands of lines, so its diffs are made only as the reader nears them. */
    const Cursor *cursor = &session->cursors[SCREEN_PREVIEW];
    const int needed = (cursor->scrolled ? cursor->scroll : 0) + LINES_AHEAD;
    VEC_EACH (change, write->plan.changes) {
        if ((int)sheet->lines.count > needed)
            break;
        sheet_heading(sheet, "%s", change->path);
        excerpt_change(sheet, change);
    }
}

static const Offer offers[] = {
    {ACTION_YES, "write", NULL, write_confirm},
    {ACTION_NO, "cancel", NULL, go_back},
    {0},
};

const View preview_view = {.name = "Preview", .popup = true, .detail = detail, .offers = offers};
