/* How a stack's code is shown and taught. */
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

/* What a lesson says in one stack's terms. Any part but the topic may be NULL. */
typedef struct {
    const char *topic;
    const char *note;     /* a paragraph */
    const char *language; /* of the two snippets, as a file's extension */
    const char *bad, *good;
} Illustration;

typedef struct Teaching {
    const char *extensions; /* of the files that `highlight` reads: ".cs .json" */

    /* The spans in order, never overlapping; what lies between them is plain. `text[size]` must be a NUL. */
    HighlightSpans (*highlight)(Pool *pool, const char *text, size_t size);

    const Illustration *examples; /* closed by one without a topic */

    /* For messages: what a repository must hold, what a service is not, and what runs its tests. */
    const char *wanted, *no_service, *toolchain;
} Teaching;
