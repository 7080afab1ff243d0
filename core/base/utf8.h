/* UTF-8, read whatever the locale is. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

enum { UTF8_INVALID = -1 };

typedef struct {
    long code;   /* or UTF8_INVALID */
    size_t size; /* in bytes; 1 where it is invalid */
} Character;

static inline bool utf8_continues(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* The character that the text starts with. It reads past neither `room` bytes nor a NUL. */
Character utf8_first(const char *text, size_t room);

/* How many characters it has. */
size_t utf8_count(const char *text);

/* A copy, closed by a NUL, in which U+FFFD stands for each NUL and each byte that is not valid UTF-8. */
char *utf8_repair(Pool *pool, const char *text, size_t size);
