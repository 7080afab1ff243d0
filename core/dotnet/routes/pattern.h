/* Route patterns, such as "/orders/{id:int}/{*rest}". */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    const char *constraints;   /* "int:min(1)", or "" */
    const char *default_value; /* or NULL */
    bool optional;
    size_t start, end; /* in the pattern, braces included */
} PatternParameter;
typedef VEC(PatternParameter) PatternParameters;

PatternParameters pattern_parameters(Pool *pool, const char *pattern);

/* Both parts with one slash before and between them, and none at the end. Either may be NULL. */
const char *pattern_join(Pool *pool, const char *prefix, const char *rest);

/* With nothing but a name in each pair of braces. */
const char *pattern_path(Pool *pool, const char *pattern);
const char *pattern_replace(Pool *pool, const char *pattern, const PatternParameter *parameter,
                            const char *text);
