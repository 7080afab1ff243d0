#include "core/base/resources.h"

#include <string.h>

const Resource *resource_find(const char *path)
{
    for (const Resource *resource = resources; resource->path; resource++)
        if (strcmp(resource->path, path) == 0)
            return resource;
    return NULL;
}
