/* Files named one by one, wherever they lie, as a snapshot. No folder is listed. */
#pragma once

#include "core/repo/snapshot.h"

/* `paths` lead from the root of the file system, with no slash in front. Those that do not exist are left
 * out. */
const Snapshot *snapshot_of_files(Pool *pool, const Strings *paths, Error *error);
