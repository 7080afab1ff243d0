#pragma once

#include "core/base/text.h"

/* A place in the repository: a path relative to its root, and a line counted from 1. No path means nowhere.
 */
typedef struct {
    const char *path;
    int line;
} Location;

static inline bool location_is(Location a, Location b)
{
    return a.line == b.line && text_same(a.path, b.path);
}
