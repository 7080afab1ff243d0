/* Whether a file that is yet to be written would be seen. */
#pragma once

#include "core/repo/snapshot.h"

/* Whether the repository that the snapshot is of ignores that path, which need not exist. */
bool snapshot_ignores(const Snapshot *snapshot, const char *path);
