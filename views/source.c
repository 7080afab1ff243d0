/* A whole file, opened at a line. */
#include "views/excerpt.h"
#include "views/view.h"

enum { REACH = 2000 /* lines each way */ };

static void detail(Sheet *sheet, Session *session)
{
    const Location at = {session->screens.source.path, session->screens.source.line};
    sheet->title = location_text(sheet->pool, at);
    sheet->anchor = excerpt_around(sheet, session, at, REACH, REACH);
}

static void edit(Session *session)
{
    session->row.at = (Location){session->screens.source.path, session->screens.source.line};
    edit_place(session);
}

static const Offer offers[] = {
    {ACTION_EDIT, "edit", NULL, edit},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View source_view = {.name = "Source", .detail = detail, .offers = offers};
