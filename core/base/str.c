#include "core/base/str.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where `extra` more bytes and a NUL can be written. */
static char *make_room(Str *str, size_t extra)
{
    if (!str->data || str->length + extra >= str->capacity) {
        str->capacity = (str->length + extra) * 2 + 32;
        str->data = memory_resize(str->data, str->capacity);
    }
    return str->data + str->length;
}

void str_add_bytes(Str *str, const char *bytes, size_t length)
{
    char *end = make_room(str, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    str->length += length;
}

void str_add(Str *str, const char *text)
{
    str_add_bytes(str, text, strlen(text));
}

void str_add_char(Str *str, char c)
{
    str_add_bytes(str, &c, 1);
}

void str_vformat(Str *str, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0) {
        (void)vsnprintf(make_room(str, (size_t)length), (size_t)length + 1, format, again);
        str->length += (size_t)length;
    }
    va_end(again);
}

void str_format(Str *str, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    str_vformat(str, format, arguments);
    va_end(arguments);
}

const char *str_text(const Str *str)
{
    return str->data ? str->data : "";
}

char *str_finish(Str *str, Pool *pool)
{
    char *text = pool_strndup(pool, str_text(str), str->length);
    str_done(str);
    return text;
}

void str_done(Str *str)
{
    free(str->data);
    *str = (Str){0};
}
