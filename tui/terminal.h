/* The terminal, through curses: the only file that knows it. There can be one at a time. */
#pragma once

#include "tui/glyphs.h"
#include "tui/theme.h"

typedef struct Terminal Terminal;

typedef enum { INPUT_KEY, INPUT_CLICK, INPUT_WHEEL_UP, INPUT_WHEEL_DOWN } InputKind;

typedef struct {
    InputKind kind;
    char key[16];   /* as the keymap spells it */
    bool printable; /* `key` is the character itself */
    int x, y;       /* of the mouse */
} Input;

/* From here on the terminal is restored at exit() and on a crash too. */
Terminal *terminal_open(Error *error);

/* NULL is harmless. */
void terminal_close(Terminal *terminal);

/* Gives the terminal to the shell or to an editor, and takes it back. */
void terminal_leave(Terminal *terminal);
void terminal_return(Terminal *terminal);

/* Takes on the window's present size, and has everything painted anew. */
void terminal_refit(void);

void terminal_size(int *width, int *height);
bool terminal_is_ascii(const Terminal *terminal);
void terminal_use_mouse(bool on);

/* The next thing that the user did; false if nothing is waiting. */
bool terminal_read(const Terminal *terminal, Input *input);

/* A frame is terminal_begin(), any number of terminal_put(), and terminal_show(). */
void terminal_begin(Terminal *terminal, const Theme *theme);

/* Draws glyphs over a backdrop: ROLE_TEXT, ROLE_MARKED, or ROLE_SELECTION, which hides their roles. */
void terminal_put(const Terminal *terminal, int x, int y, const Glyph *glyphs, size_t count, Role backdrop);

/* A negative `caret_x` hides the caret. */
void terminal_show(int caret_x, int caret_y);
