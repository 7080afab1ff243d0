/* Styled text, as the screens compose it. It names roles and never colours, and may hold any bytes: what is
 * unsafe for a terminal is made visible when it is drawn. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

/* Each role with its name in a theme. */
#define ROLES(X)                                                                                             \
    X(TEXT, "text")                                                                                          \
    X(MUTED, "muted")                                                                                        \
    X(STRONG, "strong")                                                                                      \
    X(ACCENT, "accent")                                                                                      \
    X(BORDER, "border")                                                                                      \
    X(FOCUS, "focus")                                                                                        \
    X(SELECTION, "selection")                                                                                \
    X(KEY, "key")                                                                                            \
    X(PASS, "pass")                                                                                          \
    X(FAIL, "fail")                                                                                          \
    X(WARNING, "warning")                                                                                    \
    X(FRESH, "fresh")                                                                                        \
    X(MARKED, "marked")                                                                                      \
    X(KEYWORD, "keyword")                                                                                    \
    X(TYPE, "type")                                                                                          \
    X(FUNCTION, "function")                                                                                  \
    X(STRING, "string")                                                                                      \
    X(NUMBER, "number")                                                                                      \
    X(COMMENT, "comment")                                                                                    \
    X(ADDED, "added")                                                                                        \
    X(REMOVED, "removed")

#define ROLE_ENUMERATOR(id, name) ROLE_##id,
typedef enum { ROLES(ROLE_ENUMERATOR) ROLE_COUNT } Role;

typedef struct {
    Role role;
    const char *text;
    int width; /* the text is padded or cut to this; 0 leaves it as it is */
} Span;

typedef struct {
    Pool *pool;
    VEC(Span) spans;
    uint32_t hang; /* when it wraps, it goes on under this span */
    int indent;    /* and this much further in */
    Span tail;     /* at the right edge: where there is room if it is muted, else in any case */
    bool marked;   /* the line that a piece of source is shown for */
    bool rule;     /* a heading: a rule fills the rest of it */
} Line;

/* Text that wraps and scrolls. */
typedef struct {
    Pool *pool;
    int width, height; /* of the pane that will show it */
    const char *title;
    VEC(Line *) lines;
    const Line *anchor; /* in view when the sheet is first shown; NULL for the top */
} Sheet;

Line *line_new(Pool *pool);

/* These return `line`, so that calls can be chained. */
Line *line_add(Line *line, Role role, const char *format, ...) PRINTF_LIKE(3);
Line *line_column(Line *line, Role role, int width, const char *text);

/* What is added from now on wraps under itself. */
Line *line_hang(Line *line);

/* Whether a span or the tail holds `part`, in any letter case. */
bool line_has(const Line *line, const char *part);

/* A title too long for the border is repeated whole as the first line. */
void sheet_title(Sheet *sheet, const char *title);

/* Adds an empty line, to be filled. */
Line *sheet_line(Sheet *sheet);

/* Adds an empty line, unless the sheet is empty or ends with one. */
void sheet_gap(Sheet *sheet);

/* Adds a line for each line of the text. */
void sheet_text(Sheet *sheet, Role role, const char *format, ...) PRINTF_LIKE(3);
void sheet_heading(Sheet *sheet, const char *format, ...) PRINTF_LIKE(2);

/* Adds a line that starts with a label in a column of that width, and returns it for the value. */
Line *sheet_field(Sheet *sheet, int width, const char *label);
void sheet_bullet(Sheet *sheet, Role role, const char *bullet, const char *text);
