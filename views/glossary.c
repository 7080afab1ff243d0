#include "views/teach.h"
#include "views/view.h"

enum { TERM = 19, ROOMY = 56 };

static void detail(Sheet *sheet, Session *session)
{
    (void)session;
    sheet->title = "Glossary";
    for (const GlossaryEntry *entry = glossary; entry->term; entry++) {
        Line *line = line_column(sheet_line(sheet), ROLE_ACCENT, TERM, entry->term);
        line_column(sheet->width >= ROOMY ? line_hang(line) : sheet_line(sheet), ROLE_TEXT, 0,
                    entry->meaning);
    }
}

static const Offer offers[] = {{ACTION_BACK, "close", NULL, go_back}, {0}};

const View glossary_view = {.name = "Glossary", .popup = true, .detail = detail, .offers = offers};
