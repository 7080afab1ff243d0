/* Text that a regular expression matches. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* One that PCRE2 cannot compile is taken to match. */
bool pattern_matches(Pool *pool, const char *pattern, const char *text);

/* A short match, of at least `shortest` characters where the pattern allows, and another for each `variant`
 * where it leaves a choice. NULL for a pattern that refers back to a group or cannot be read. */
const char *pattern_sample(Pool *pool, const char *pattern, size_t shortest, unsigned variant);
