/* Colours for C#, from its tokens alone, so that a fragment or a half-typed file reads as well as a whole
 * one.
 */
#pragma once

#include "core/base/vec.h"

typedef enum {
    HIGHLIGHT_KEYWORD,
    HIGHLIGHT_TYPE,     /* an attribute's name too */
    HIGHLIGHT_FUNCTION, /* a name that is called or declared with parameters */
    HIGHLIGHT_STRING,
    HIGHLIGHT_NUMBER,
    HIGHLIGHT_COMMENT,
    HIGHLIGHT_DIRECTIVE, /* `#if`, a merge marker */
} HighlightRole;

typedef struct {
    uint32_t start, end; /* byte offsets; a span may cross lines */
    HighlightRole role;
} HighlightSpan;
typedef VEC(HighlightSpan) HighlightSpans;

/* The spans in order, never overlapping; what lies between them is plain. `text[size]` must be a NUL. */
HighlightSpans highlight_csharp(Pool *pool, const char *text, size_t size);
