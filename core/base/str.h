/* Text that grows. A Str starts zeroed and ends with str_done() or str_finish(). */
#pragma once

#include "core/base/pool.h"

typedef struct {
    char *data; /* NULL until something is added; then closed by a NUL */
    size_t length, capacity;
} Str;

void str_add(Str *str, const char *text);
void str_add_bytes(Str *str, const char *bytes, size_t length);
void str_add_char(Str *str, char c);
void str_format(Str *str, const char *format, ...) PRINTF_LIKE(2);
void str_vformat(Str *str, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* The text so far, on loan; never NULL. */
const char *str_text(const Str *str);

/* Moves the text into the pool and leaves `str` empty. */
char *str_finish(Str *str, Pool *pool);
void str_done(Str *str);
