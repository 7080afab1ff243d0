#include "tui/scene.h"

#include "core/base/text.h"
#include "views/tour.h"

enum {
    SIDE_BY_SIDE = 140, /* columns */
    STACKED = 15,       /* rows; with fewer there is one pane at a time, unless the list is short */
    LEAST_DETAIL = 5,
    WIDEST_POPUP = 100,
    MARGINS = 4, /* of a row: the cursor's column, and a space before each border */
};

Rect rect_inside(Rect pane)
{
    return (Rect){pane.x + 1, pane.y + 1, pane.width - 2, pane.height - 2};
}

bool rect_has(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static Rect popup_in(Rect body)
{
    const int width = body.width > WIDEST_POPUP + MARGINS ? WIDEST_POPUP : body.width;
    return (Rect){body.x + (body.width - width) / 2, body.y, width, body.height};
}

static void lay_out(Scene *scene, Rect body)
{
    const View *view = scene->view;
    const bool both = view->list && view->detail;
    if (both && view->list_share && body.width >= SIDE_BY_SIDE) {
        scene->list = scene->detail = body;
        scene->list.width = body.width * view->list_share / 100;
        scene->detail.x += scene->list.width;
        scene->detail.width -= scene->list.width;
    } else if (!view->list || (both && scene->cursor->in_detail)) {
        scene->detail = body;
    } else if (both && body.height >= STACKED) {
        scene->list = scene->detail = body;
        scene->list.height = body.height / 2 + 2;
    } else {
        scene->list = body;
    }
}

/* A list above its detail is no taller than its rows, and the two share a border. */
static void stack_panes(Scene *scene)
{
    const int needed = (scene->listing.rows.count ? (int)scene->listing.rows.count : 1) + 2;
    if (scene->view->detail && !scene->detail.width && needed + LEAST_DETAIL <= scene->list.height)
        scene->detail = scene->list;
    if (!scene->list.width || !scene->detail.width || scene->detail.x != scene->list.x)
        return;
    if (needed < scene->list.height)
        scene->list.height = needed;
    scene->detail.y += scene->list.height - 1;
    scene->detail.height -= scene->list.height - 1;
}

static bool passes(const Row *row, const char *filter)
{
    return !filter || line_has(row->line, filter) || text_has_nocase(row->full_text, filter) ||
           text_has_nocase(row->at.path, filter);
}

static void filter_rows(Scene *scene)
{
    const char *filter = scene->cursor->filter;
    Row *rows = scene->listing.rows.items;
    uint32_t kept = 0;
    VEC_EACH (row, scene->listing.rows) {
        if (filter && row->heading && kept && rows[kept - 1].caption)
            kept--;
        const bool matches = !row->heading && passes(row, filter);
        scene->unfiltered += !row->heading;
        scene->matched += matches;
        if (matches || row->heading)
            rows[kept++] = *row;
    }
    scene->listing.rows.count = kept - (filter && kept && rows[kept - 1].caption);
}

static bool select_towards(const Scene *scene, int index, int direction)
{
    Cursor *cursor = scene->cursor;
    for (; index >= 0 && index < (int)scene->listing.rows.count; index += direction) {
        const char *key = scene->listing.rows.items[index].key;
        if (!key)
            continue;
        cursor->scrolled &= text_is(key, cursor->key);
        cursor->index = index;
        keep_text(&cursor->key, key);
        return true;
    }
    return false;
}

void scene_select(const Scene *scene, int index, int direction)
{
    const int last = (int)scene->listing.rows.count - 1;
    index = index > last ? last : index < 0 ? 0 : index;
    if (!select_towards(scene, index, direction))
        select_towards(scene, index, -direction);
}

/* The row with the cursor's key; of several, the one where the cursor was. Else that place. */
static int find_selected(const Scene *scene)
{
    const Cursor *cursor = scene->cursor;
    int found = -1;
    for (int i = 0; i < (int)scene->listing.rows.count; i++)
        if (text_is(scene->listing.rows.items[i].key, cursor->key) && (found < 0 || i == cursor->index))
            found = i;
    return found < 0 ? cursor->index : found;
}

static int seek_from(const Scene *scene, int index)
{
    const int count = (int)scene->listing.rows.count;
    for (int step = 1; step <= count; step++) {
        const int candidate = (index + step * scene->cursor->seek + 2 * count) % count;
        if (scene->listing.rows.items[candidate].to_mend)
            return candidate;
    }
    return index;
}

static void build_list(Pool *pool, Session *session, Scene *scene, Rect room)
{
    const Rect inside = rect_inside(room);
    scene->listing = (Listing){
        .pool = pool, .width = inside.width - MARGINS, .height = inside.height, .status = line_new(pool)};
    scene->unfiltered = scene->matched = 0;
    scene->view->list(&scene->listing, session);
    filter_rows(scene);
}

Scene scene_build(Pool *pool, Session *session, Screen screen, Rect body)
{
    Scene scene = {.screen = screen, .view = view_of(screen), .cursor = &session->cursors[screen]};
    Cursor *cursor = scene.cursor;
    lay_out(&scene, scene.view->popup ? popup_in(body) : body);
    session->row = (Row){0};
    if (!scene.view->list)
        return scene;

    /* A view's rows may depend on which is selected, so they are built again when settling moves the cursor.
     */
    for (int round = 0; round < 2; round++) {
        const char *before = pool_strdup(pool, cursor->key);
        const bool seeking = cursor->seek != 0;
        build_list(pool, session, &scene, scene.list.width ? scene.list : body);
        const int index = find_selected(&scene);
        scene_select(&scene, seeking ? seek_from(&scene, index) : index, 1);
        cursor->seek = 0;
        if (!seeking && text_is(before, cursor->key))
            break;
    }
    if (cursor->index >= 0 && cursor->index < (int)scene.listing.rows.count &&
        scene.listing.rows.items[cursor->index].key)
        session->row = scene.listing.rows.items[cursor->index];
    stack_panes(&scene);
    const int spare = scene.list.height - 2 - (int)scene.unfiltered;
    if (scene.view->popup && scene.list.x > body.x && spare > 0) {
        scene.list.y += spare / 3;
        scene.list.height -= spare;
    }
    return scene;
}

void scene_scroll_detail(const Scene *scene, int lines)
{
    Cursor *cursor = scene->cursor;
    cursor->scroll = cursor->scroll + lines > 0 ? cursor->scroll + lines : 0;
    cursor->scrolled = true;
}

void scene_move(const Scene *scene, Action action)
{
    enum { FAR = 1 << 24 };
    Cursor *cursor = scene->cursor;
    const bool in_detail = !scene->view->list || cursor->in_detail;
    const int rows = rect_inside(in_detail ? scene->detail : scene->list).height;
    const int page = rows > 1 ? rows - 1 : 1, half = rect_inside(scene->detail).height / 2 + 1;
    const int distances[ACTION_PANE + 1] = {
        [ACTION_UP] = -1,    [ACTION_DOWN] = 1,     [ACTION_PAGE_UP] = -page,   [ACTION_PAGE_DOWN] = page,
        [ACTION_TOP] = -FAR, [ACTION_BOTTOM] = FAR, [ACTION_SCROLL_UP] = -half, [ACTION_SCROLL_DOWN] = half,
    };
    if (action == ACTION_PANE)
        cursor->in_detail = !cursor->in_detail && scene->view->list && scene->view->detail;
    else if (in_detail || action >= ACTION_SCROLL_UP)
        scene_scroll_detail(scene, distances[action]);
    else
        scene_select(scene, cursor->index + distances[action], distances[action] < 0 ? -1 : 1);
}

Offers scene_offers(Pool *pool, Session *session, const Scene *scene)
{
    const Offer *const tables[] = {session->tour ? tour_offers : NULL, scene->view->offers, common_offers};
    bool taken[ACTION_COUNT] = {0};
    Offers offers = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Offer *offer = tables[i]; offer && offer->action; offer++)
            if (!taken[offer->action] && (!offer->applies || offer->applies(session))) {
                taken[offer->action] = true;
                vec_push(pool, &offers, offer);
            }
    return offers;
}
