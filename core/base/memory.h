/* The one allocator. It ends the program when memory runs out, so no caller checks. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, (format_index), 0)))

/* Zeroed memory, released with free(). */
void *memory_alloc(size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *memory_strdup(const char *text) __attribute__((returns_nonnull));

/* Says that memory ran out and exits with status 2, through the handlers given to atexit(). */
_Noreturn void memory_exhausted(void);
