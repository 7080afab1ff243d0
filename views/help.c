/* The keys of the screen beneath, then those of every screen, all from the live keymap. */
#include "core/base/text.h"
#include "views/tour.h"
#include "views/view.h"

enum { KEYS = 19, NARROW_KEYS = 10, ROOMY = 56 };

static void add_action(Sheet *sheet, const Session *session, Action action, bool *listed)
{
    const Strings *keys = &session->keymap->keys[action];
    if (listed[action] || !keys->count)
        return;
    listed[action] = true;
    const bool roomy = sheet->width >= ROOMY;
    Line *line = line_column(sheet_line(sheet), ROLE_KEY, roomy ? KEYS : NARROW_KEYS,
                             roomy ? text_join(sheet->pool, keys, " ") : keys->items[0]);
    line_column(line_hang(line), ROLE_TEXT, 0, action_description(action));
}

static void add_offers(Sheet *sheet, const Session *session, const Offer *offers, bool *listed)
{
    for (const Offer *offer = offers; offer && offer->action; offer++)
        add_action(sheet, session, offer->action, listed);
}

static void detail(Sheet *sheet, Session *session)
{
    const View *beneath = view_of(session_screen_behind(session, 1));
    bool listed[ACTION_COUNT] = {0};
    sheet->title = "Keys";
    sheet_heading(sheet, "%s", beneath->name);
    add_offers(sheet, session, session->tour ? tour_offers : NULL, listed);
    add_offers(sheet, session, beneath->offers, listed);
    sheet_heading(sheet, "Everywhere");
    add_offers(sheet, session, common_offers, listed);
    sheet_heading(sheet, "Moving");
    for (Action action = ACTION_UP; action <= ACTION_PANE; action++)
        add_action(sheet, session, action, listed);
    sheet_heading(sheet, "Symbols");
    sheet_text(sheet, ROLE_TEXT, "✓ pass   ✗ fail   ? inconclusive   – skipped\n● full   ◐ partial   ○ none");
}

static const Offer offers[] = {{ACTION_BACK, "close", NULL, go_back}, {0}};

const View help_view = {.name = "Help", .popup = true, .detail = detail, .offers = offers};
