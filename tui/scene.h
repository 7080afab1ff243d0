/* One screen made ready for one frame or one key: its rows, filtered, with the cursor settled on them. */
#pragma once

#include "views/view.h"

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Screen screen;
    const View *view;
    Cursor *cursor;
    Listing listing;
    uint32_t unfiltered, matched; /* rows other than headings */
    Rect list, detail;            /* with their borders; without width where hidden */
} Scene;

/* Lays the screen out in `body`, and sets the session's selected row. */
Scene scene_build(Pool *pool, Session *session, Screen screen, Rect body);

/* Carries out an action up to ACTION_PANE. */
void scene_move(const Scene *scene, Action action);
void scene_scroll_detail(const Scene *scene, int lines);

/* Selects that row, or the nearest that can be selected in that direction, else in the other. */
void scene_select(const Scene *scene, int index, int direction);

/* The offers that apply now, one for each action, in the order in which they take a key. */
typedef VEC(const Offer *) Offers;
Offers scene_offers(Pool *pool, Session *session, const Scene *scene);

/* What lies inside a pane's border. */
Rect rect_inside(Rect pane);
bool rect_has(Rect rect, int x, int y);
