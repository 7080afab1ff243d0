#include "core/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void memory_exhausted(void)
{
    (void)fputs("contract-lens: out of memory\n", stderr);
    exit(2);
}

void *memory_alloc(size_t size)
{
    void *block = calloc(1, size ? size : 1);
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t size)
{
    void *resized = realloc(block, size ? size : 1);
    if (!resized)
        memory_exhausted();
    return resized;
}

char *memory_strdup(const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(memory_alloc(size), text, size);
}
