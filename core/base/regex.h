/* Regular expressions of .NET and of JSON Schema, run by PCRE2, whose syntax is all but the same. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

typedef struct Regex Regex;

/* NULL if the pattern is not valid. It dies with the pool, and one thread at a time may use it. */
Regex *regex_new(Pool *pool, const char *pattern);

/* Whether it matches anywhere in the text. Adds what each group took to `groups`, which may be NULL. */
bool regex_match(Regex *regex, const char *text, Pool *pool, Strings *groups);

/* The text with every match replaced, where `$1` is a group; NULL if that fails or grows past 4 KB. */
const char *regex_replace(Regex *regex, const char *text, const char *replacement, Pool *pool);
