/* Results as text, in each output format. Everything is appended to a Str; nothing here prints. */
#pragma once

#include "core/base/str.h"
#include "core/engine.h"

#include <cJSON.h>

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_YAML,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_MARKDOWN,
    FORMAT_COUNT,
} Format;

typedef struct {
    Format format;
    bool colour; /* escape sequences in text */
    bool ascii;  /* no symbols beyond ASCII in text */
    bool all;    /* fold no list, and show the evidence for each pass */
} Style;

/* "sarif". */
const char *format_name(Format format);

/* Each takes a scan that is not blocked; the last two need its report. Only `check` has all six formats. */
void format_detect(Str *out, const Scan *scan, Style style);
void format_check(Str *out, const Scan *scan, Style style);
void format_coverage(Str *out, const Scan *scan, Style style);
void format_diff(Str *out, const struct ApiDiff *diff, const Doubts *problems, Style style);
void format_blocker(Str *out, const Blocker *blocker, Style style);

/* Writes the tree as JSON, or as YAML for FORMAT_YAML, always in valid UTF-8, and deletes it. */
void format_tree(Str *out, cJSON *tree, Format format);

/* Adds `text`, or null. */
void tree_add_text(cJSON *object, const char *key, const char *text);
void tree_add_strings(cJSON *object, const char *key, const Strings *strings);

/* Adds "path:line", or null for nowhere. */
void tree_add_location(cJSON *object, const char *key, Location at);

/* Appends a new object to the array. */
cJSON *tree_append(cJSON *array);

/* Adds text for a terminal: control characters, line ends too, are spelled out, and invalid bytes replaced.
 */
void format_visible(Str *out, const char *text);
