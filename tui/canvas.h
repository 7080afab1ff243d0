/* Lines and borders into rectangles of the terminal. Nothing is drawn outside them, however small they are.
 */
#pragma once

#include "tui/scene.h"
#include "tui/terminal.h"

typedef struct {
    Pool *pool; /* of the frame */
    const Terminal *terminal;
} Canvas;

/* One row of the terminal, from a line that wraps. */
typedef struct {
    const Line *line;
    const Glyph *glyphs;
    uint32_t count;
    int indent;
} Wrapped;
typedef VEC(Wrapped) WrappedRows;

int canvas_measure(const Canvas *canvas, const Line *line);

/* Draws the line in the top row of `area`, padded or cut to its width. */
void canvas_line(const Canvas *canvas, Rect area, const Line *line, Role backdrop);

/* Draws no more than the line takes, up to `most` columns, and returns how many that is. */
int canvas_label(const Canvas *canvas, int x, int y, int most, const Line *line);

void canvas_wrap(const Canvas *canvas, WrappedRows *rows, const Line *line, int width);

/* Fills `area` with the rows from `first` on. */
void canvas_rows(const Canvas *canvas, Rect area, const WrappedRows *rows, int first);

/* A border, with the inside cleared. A joined one hangs from the pane above. */
void canvas_box(const Canvas *canvas, Rect pane, Role role, bool joined);

/* A thumb on the right border, unless all `total` rows are in view. */
void canvas_scrollbar(const Canvas *canvas, Rect pane, int first, int total);
