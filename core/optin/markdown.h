/* The parts of a Markdown file in which YAML may stand. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

typedef struct {
    const char
        *text;     /* without its line end, and with HTML comments blanked: offsets are those of the file */
    size_t offset; /* in the file */
} MarkdownLine;

/* The lines from `first` up to `end`, counted from 0. */
typedef struct {
    size_t first, end;
    bool is_yaml; /* front matter or a fenced block; else running text */
} MarkdownRegion;

typedef struct {
    VEC(MarkdownLine) lines;
    VEC(MarkdownRegion) regions; /* blocks in other languages are left out */
} Markdown;

Markdown markdown_read(Pool *pool, const char *text, size_t size);
