#include "tui/theme.h"

#include "core/base/path.h"
#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/openapi/document.h"

#include <stdlib.h>

enum { BLACK = 0, WHITE = 7, BRIGHT = 8, CUBE = 16, GREYS = 232, PALETTE = 256 };

#define ROLE_NAME(id, name) name,
static const char *const role_names[] = {ROLES(ROLE_NAME)};
static const char *const colour_names[] = {"black", "red",     "green", "yellow",
                                           "blue",  "magenta", "cyan",  "white"};
static const char *const attribute_names[] = {"bold", "dim", "italic", "underline", "reverse"};

static int index_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_is_nocase(names[i], name))
            return (int)i;
    return -1;
}

static bool parse_colour(int *colour, const char *word)
{
    if (text_is_nocase(word, "default")) {
        *colour = COLOUR_DEFAULT;
        return true;
    }
    const bool bright = text_starts_nocase(word, "bright-");
    const int named = index_of(word + (bright ? strlen("bright-") : 0), colour_names, COUNT_OF(colour_names));
    char *end = NULL;
    const long number = strtol(word, &end, 10);
    if (named < 0 && (*end || number < 0 || number >= PALETTE))
        return false;
    *colour = named < 0 ? (int)number : named + (bright ? BRIGHT : 0);
    return true;
}

static bool parse_look(Look *look, Pool *pool, const char *path, const DocEntry *entry, Error *error)
{
    const bool scalar = entry->value->kind == DOC_STRING || entry->value->kind == DOC_NUMBER;
    const Strings words = text_split(pool, scalar ? entry->value->text : "", ' ');
    *look = (Look){COLOUR_INHERITED, COLOUR_INHERITED, 0};
    int *colour = &look->foreground;
    VEC_EACH (word, words) {
        const int attribute = index_of(*word, attribute_names, COUNT_OF(attribute_names));
        if (attribute >= 0)
            look->attributes |= 1U << attribute;
        else if (text_is_nocase(*word, "on") && word != &vec_last(&words))
            colour = &look->background;
        else if (!parse_colour(colour, *word))
            return error_at(error, path, entry->line,
                            "'%s' is neither a colour (a name, or 0 to 255) nor an attribute", *word);
    }
    return words.count ||
           error_at(error, path, entry->line, "'%s' needs a style, such as 'red on black bold'", entry->key);
}

static bool parse_theme(Theme *theme, Pool *pool, const char *path, const Doc *root, Error *error)
{
    if (root->kind != DOC_MAP && root->kind != DOC_NULL)
        return error_at(error, path, root->at.line, "expected lines such as 'fail: red bold'");
    VEC_EACH (entry, root->entries) {
        if (text_is(entry->key, "extends"))
            continue;
        const int role = index_of(entry->key, role_names, COUNT_OF(role_names));
        if (role < 0)
            return error_at(error, path, entry->line, "there is no role named '%s'", entry->key);
        if (!parse_look(&theme->looks[role], pool, path, entry, error))
            return false;
    }
    return true;
}

bool themes_add(Themes *themes, Pool *pool, const char *path, const char *text, size_t size, Error *error)
{
    const Doc *root = doc_parse_yaml(pool, path, text, size, error);
    if (!root)
        return false;
    const char *extends = doc_text(root, "extends");
    const Theme *base = themes_find(themes, extends ? extends : "default");
    if (extends && !base)
        return error_at(error, path, doc_get(root, "extends")->at.line, "there is no theme named '%s'",
                        extends);
    Theme theme = base ? *base : (Theme){0};
    theme.name = path_stem(pool, path);
    if (!parse_theme(&theme, pool, path, root, error))
        return false;
    const Theme *namesake = themes_find(themes, theme.name);
    if (namesake)
        themes->items[namesake - themes->items] = theme;
    else
        vec_push(pool, themes, theme);
    return true;
}

Themes themes_built_in(Pool *pool)
{
    static const char *const names[] = {"default", "dark", "light", "high-contrast", "monochrome"};
    Themes themes = {0};
    Error error = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Resource *file = resource_find(pool_format(pool, "themes/%s.yaml", names[i]));
        themes_add(&themes, pool, file->path, file->text, file->size, &error);
    }
    error_done(&error);
    return themes;
}

const Theme *themes_find(const Themes *themes, const char *name)
{
    VEC_EACH (theme, *themes)
        if (text_is_nocase(theme->name, name))
            return theme;
    return NULL;
}

Look look_over(Look over, Look under)
{
    return (Look){over.foreground == COLOUR_INHERITED ? under.foreground : over.foreground,
                  over.background == COLOUR_INHERITED ? under.background : over.background,
                  over.attributes | under.attributes};
}

/* Keeps the hue. A middle grey has none, and would vanish as black or white, so it becomes `grey`. */
static int nearest_of_eight(int colour, int grey)
{
    if (colour < CUBE)
        return colour < BRIGHT ? colour : colour - BRIGHT;
    if (colour >= GREYS)
        return colour < GREYS + 7 ? BLACK : colour < GREYS + 18 ? grey : WHITE;
    const int channels[] = {(colour - CUBE) / 36, (colour - CUBE) / 6 % 6, (colour - CUBE) % 6};
    int most = 0;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        most = channels[i] > most ? channels[i] : most;
    int nearest = BLACK;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        nearest |= (channels[i] * 3 > most * 2) << i;
    return nearest;
}

Look look_for_eight_colours(Look look)
{
    const int background = nearest_of_eight(look.background, BLACK);
    const int readable = background < 0 ? COLOUR_DEFAULT : background == WHITE ? BLACK : WHITE;
    const int foreground = nearest_of_eight(look.foreground, readable);
    return (Look){foreground == background ? readable : foreground, background, look.attributes};
}
