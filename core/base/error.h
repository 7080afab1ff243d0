/* Why something failed, composed where it failed. A function that takes one returns false or NULL with it
 * set. */
#pragma once

#include "core/base/memory.h"

#include <stdbool.h>

/* Starts zeroed and ends with error_done(). */
typedef struct {
    char *message; /* names the file and the cause */
    int line;      /* in that file, or 0 */
} Error;

/* Replaces the message. Returns false, for `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* The same, with "path:line: " in front. */
bool error_at(Error *error, const char *path, int line, const char *format, ...) PRINTF_LIKE(4);
void error_done(Error *error);
