/* Tells whether a support file is as it was written, and from which edition of its template.
 *
 * Its first line carries a fingerprint of the template and one of the rest of the file, so a changed template
 * needs no entry anywhere. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

typedef struct {
    bool edited;
    bool earlier; /* its template has changed since */
} Seal;

/* The rendered template `name` as a support file. */
const char *seal_put(Pool *pool, const char *name, const char *rendered);

/* `text` is the file as it stands, and `today` what seal_put() gives now. Line ends are "\n". */
Seal seal_read(Pool *pool, const char *name, const char *text, const char *today);

/* Whether it is edited, where today's form is not at hand. */
bool seal_is_broken(Pool *pool, const char *name, const char *text);

/* Whether each line of `text` after its first is among those of `today`. */
bool only_gains(Pool *pool, const char *text, const char *today);
