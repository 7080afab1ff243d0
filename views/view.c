#include "views/view.h"

const View *view_of(Screen screen)
{
    static const View *const views[SCREEN_COUNT] = {
        [SCREEN_STACK] = &stack_view,       [SCREEN_OPTIN] = &optin_view,
        [SCREEN_SCAFFOLD] = &scaffold_view, [SCREEN_LENS] = &lens_view,
        [SCREEN_COVERAGE] = &coverage_view, [SCREEN_TEST] = &test_view,
        [SCREEN_CHANGES] = &changes_view,   [SCREEN_BLOCKER] = &blocker_view,
        [SCREEN_SERVICES] = &services_view, [SCREEN_SOURCE] = &source_view,
        [SCREEN_MAP] = &map_view,           [SCREEN_GLOSSARY] = &glossary_view,
        [SCREEN_WHY] = &why_view,           [SCREEN_HELP] = &help_view,
        [SCREEN_PREVIEW] = &preview_view,   [SCREEN_WRITTEN] = &written_view,
    };
    return views[screen];
}

Row *listing_add(Listing *listing, const char *key, int kind, const void *item)
{
    vec_push(listing->pool, &listing->rows,
             (Row){.line = line_new(listing->pool), .key = key, .kind = kind, .item = item});
    return &vec_last(&listing->rows);
}
