/* The user's cache and temporary folders, which hold nothing that cannot be made again. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* Absolute; it need not exist. NULL where the user has no home. */
const char *cache_path(Pool *pool, const char *name);

/* A new, private folder in it that is removed with the pool, to be filled and then renamed. NULL sets errno.
 */
const char *cache_new_folder(Pool *pool);

/* The same in the temporary folder, by a path without links. */
const char *temporary_folder(Pool *pool);

/* Writes a whole file; false sets errno. */
bool cache_write(const char *path, const char *text);
