#include "core/base/error.h"

#include "core/base/str.h"

#include <stdlib.h>

static bool replace(Error *error, Str *message, int line)
{
    free(error->message);
    *error = (Error){message->data, line};
    return false;
}

bool error_set(Error *error, const char *format, ...)
{
    Str message = {0};
    va_list arguments;
    va_start(arguments, format);
    str_vformat(&message, format, arguments);
    va_end(arguments);
    return replace(error, &message, 0);
}

bool error_at(Error *error, const char *path, int line, const char *format, ...)
{
    Str message = {0};
    str_format(&message, "%s:%d: ", path, line);
    va_list arguments;
    va_start(arguments, format);
    str_vformat(&message, format, arguments);
    va_end(arguments);
    return replace(error, &message, line);
}

void error_done(Error *error)
{
    free(error->message);
    *error = (Error){0};
}
