/* The user's cache folder, which holds nothing that cannot be made again. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* Absolute; it need not exist. NULL where the user has no home. */
const char *cache_path(Pool *pool, const char *name);

/* A new, private folder in it that is removed with the pool, to be filled and then renamed. NULL sets errno.
 */
const char *cache_new_folder(Pool *pool);

/* Writes a whole file; false sets errno. */
bool cache_write(const char *path, const char *text);
