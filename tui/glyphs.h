/* Any bytes into characters that are safe to send to a terminal, each with its width. */
#pragma once

#include "views/sheet.h"

#include <wchar.h>

typedef struct {
    wchar_t character;
    int width; /* 0 for one that combines with the one before */
    Role role;
} Glyph;

typedef struct {
    Pool *pool;
    bool ascii; /* the terminal shows nothing else */
    VEC(Glyph) list;
    int width; /* of them all */
} Glyphs;

/* Control characters become ^[, invalid bytes \xFF, and invisible or unknown characters <U+202E>. */
void glyphs_add(Glyphs *glyphs, Span span);

/* Pads to that width, or cuts to it with an ellipsis. */
void glyphs_fit(Glyphs *glyphs, int width, Role role);

/* Where the row that starts at `start` ends if it may be `width` wide: after a space, else a slash or a
 * bracket. */
uint32_t glyphs_break(const Glyphs *glyphs, uint32_t start, int width);
