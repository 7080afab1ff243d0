/* A screen is a list, the detail of its selected row, and the keys that it takes. Layout, scrolling,
 * filtering, the footer and the help are written once, around this table. */
#pragma once

#include "views/session.h"

typedef struct {
    Pool *pool;
    int width, height; /* the most room that the list can get */
    const char *title;
    VEC(Row) rows;
    Line *status; /* shown in the bottom border */
} Listing;

/* A key that a screen takes. Of several for one action, the first that applies is run. */
typedef struct {
    Action action;
    const char *hint;                  /* for the footer; NULL keeps it to the help */
    bool (*applies)(Session *session); /* NULL for always */
    void (*run)(Session *session);
} Offer;

typedef struct {
    const char *name;
    const char *topic;
    bool popup;     /* it floats over the screen beneath */
    int list_share; /* of the width, in percent, when list and detail stand side by side */
    void (*list)(Listing *listing, Session *session); /* NULL for a screen of text alone */
    void (*detail)(Sheet *sheet, Session *session);
    const Offer *offers; /* closed by ACTION_NONE; may be NULL */
} View;

extern const View stack_view, optin_view, scaffold_view, lens_view, coverage_view, test_view, changes_view,
    blocker_view, services_view, source_view, map_view, glossary_view, why_view, help_view, preview_view,
    written_view;

const View *view_of(Screen screen);

/* Adds a row with an empty line. The pointer is good until the next is added. */
Row *listing_add(Listing *listing, const char *key, int kind, const void *item);

/* Call on each step of a run of the tests. */
void hear_test_run(Session *session, const VerifyReport *report);

/* The keys that work on every screen, after its own. */
extern const Offer common_offers[];

/* Pieces of offers that several screens make. */
bool has_place(Session *session);
bool has_services(Session *session);
bool lacks_service(Session *session);
bool can_undo(Session *session);
void edit_place(Session *session);
void show_place(Session *session);
void choose_service(Session *session);
void undo_write(Session *session);
void start_filter(Session *session);
void seek_next(Session *session);
void seek_previous(Session *session);
void go_back(Session *session);
void go_optin(Session *session);
void go_scaffold(Session *session);
void go_lens(Session *session);
void go_coverage(Session *session);
void go_test(Session *session);

/* It also turns the scans from the whole tree to my change. */
void go_changes(Session *session);
void open_map(Session *session);
void open_glossary(Session *session);
