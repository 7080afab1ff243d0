/* A look for each role, read from YAML. */
#pragma once

#include "core/base/error.h"
#include "views/sheet.h"

/* Besides the 256 colours of the terminal's palette. */
enum { COLOUR_INHERITED = -2, COLOUR_DEFAULT = -1 };

enum { LOOK_BOLD = 1, LOOK_DIM = 2, LOOK_ITALIC = 4, LOOK_UNDERLINE = 8, LOOK_REVERSE = 16 };

typedef struct {
    int foreground, background;
    unsigned attributes;
} Look;

typedef struct {
    const char *name;
    Look looks[ROLE_COUNT];
} Theme;
typedef VEC(Theme) Themes;

/* The default comes first. */
Themes themes_built_in(Pool *pool);

/* The theme of that name, or NULL. */
const Theme *themes_find(const Themes *themes, const char *name);

/* Adds the theme in that text, named after its file, or replaces the one of that name. Roles that it leaves
 * out are those of the theme under its `extends` key, else of the default. */
bool themes_add(Themes *themes, Pool *pool, const char *path, const char *text, size_t size, Error *error);

/* `over` laid on `under`: inherited colours show through, and attributes add up. */
Look look_over(Look over, Look under);

/* The nearest look that a terminal with eight colours can show. */
Look look_for_eight_colours(Look look);
