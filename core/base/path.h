/* Paths relative to the repository's root, with forward slashes. The root itself is "". */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* The last component, on loan from `path`. */
const char *path_name(const char *path);

/* The last component without its extension. */
char *path_stem(Pool *pool, const char *path);
char *path_folder(Pool *pool, const char *path);

/* Where `relative` (with either kind of slash) leads from `folder`; NULL if it is absolute or leaves the
 * root. */
char *path_resolve(Pool *pool, const char *folder, const char *relative);

/* The way from `folder` to `path`, such as "../../src/Api". */
char *path_relative(Pool *pool, const char *folder, const char *path);
bool path_is_inside(const char *path, const char *folder);
