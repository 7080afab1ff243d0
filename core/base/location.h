#pragma once

/* A place in the repository: a path relative to its root, and a line counted from 1. No path means nowhere.
 */
typedef struct {
    const char *path;
    int line;
} Location;
