/* Questions about strings. NULL is equal to nothing, and letter case means ASCII case. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>
#include <string.h>

static inline bool text_is(const char *a, const char *b)
{
    return a && b && *a == *b && (!*a || (a[1] == b[1] && strcmp(a, b) == 0));
}

/* Here alone, NULL is equal to itself. */
static inline bool text_same(const char *a, const char *b)
{
    return a == b || text_is(a, b);
}

bool text_is_nocase(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_starts_nocase(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
bool text_ends_nocase(const char *text, const char *suffix);
bool text_has(const char *text, const char *part);
bool text_has_nocase(const char *text, const char *part);

/* What is left without that start or end; NULL where the text lacks it. */
const char *text_after(const char *text, const char *prefix);
const char *text_before(Pool *pool, const char *text, const char *suffix);

/* The text without that end, where it has it and more. */
const char *text_without(Pool *pool, const char *text, const char *suffix);

/* Whether `word` is one of the space-separated `words`. */
bool text_among(const char *word, const char *words);

char *text_lower(Pool *pool, const char *text);
char *text_upper(Pool *pool, const char *text);
char *text_replace(Pool *pool, const char *text, const char *old, const char *replacement);

/* The first `length` bytes, without the white space around them. */
char *text_trimmed(Pool *pool, const char *text, size_t length);

/* The pieces between separators, without the empty ones. */
Strings text_split(Pool *pool, const char *text, char separator);
char *text_join(Pool *pool, const Strings *pieces, const char *separator);

/* The texts up to a NULL, one after the other. Several times quicker than pool_format(), for keys. */
char *text_concat(Pool *pool, ...) __attribute__((sentinel));

/* Where the text stands among the strings, or -1. */
int strings_index(const Strings *strings, const char *text);
bool strings_have(const Strings *strings, const char *text);

/* Whether they are the same, by text_same(), in the same order. */
bool strings_same(const Strings *a, const Strings *b);
