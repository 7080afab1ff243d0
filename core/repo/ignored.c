#include "core/repo/ignored.h"

#include "core/repo/internal.h"

bool snapshot_ignores(const Snapshot *snapshot, const char *path)
{
    return repo_ignores(snapshot->repo, path);
}
