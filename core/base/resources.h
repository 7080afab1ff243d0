/* Files compiled into the program: themes/, examples/ and core/dotnet/templates/. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* as in the source tree, such as "themes/dark.yaml" */
    const char *text; /* ends with a NUL that `size` does not count */
    size_t size;
} Resource;

/* Sorted by path, and closed by an entry whose path is NULL. */
extern const Resource resources[];

/* The resource at that path, or NULL. */
const Resource *resource_find(const char *path);
