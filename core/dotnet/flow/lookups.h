/* What names and types mean, remembered by one thread across its runs: tests ask the same again and again. */
#pragma once

#include "core/base/map.h"

typedef struct {
    const void *place, *context;
    const void *answer;
} Lookup;

/* Starts zeroed apart from `pool`, which holds the table and every answer. */
typedef struct {
    Pool *pool;
    Lookup *slots;
    size_t count, capacity;
    Map library_types; /* by name */
} Lookups;

/* The answer for that place in the source, or NULL. Both keys are compared as pointers. */
const void *lookup_get(const Lookups *lookups, const void *place, const void *context);
const void *lookup_put(Lookups *lookups, const void *place, const void *context, const void *answer);
