#include "core/repo/loose.h"

#include "core/base/lock.h"
#include "core/repo/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

static void release_repo(void *repo)
{
    repo_free(repo);
}

const Snapshot *snapshot_of_files(Pool *pool, const Strings *paths, Error *error)
{
    Repo *repo = memory_alloc(sizeof(Repo));
    lock_init(&repo->lock);
    pool_defer(pool, release_repo, repo);
    repo->root = memory_strdup("/");
    repo->root_folder = open("/", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (repo->root_folder < 0) {
        error_set(error, "/: %s", strerror(errno));
        return NULL;
    }
    Snapshot *snapshot = snapshot_new(pool, repo);
    VEC_EACH (path, *paths) {
        struct stat status;
        if (fstatat(repo->root_folder, *path, &status, 0) == 0)
            vec_push(snapshot->pool, &snapshot->entries,
                     (Entry){.file = {*path, file_stamp(&status), (size_t)status.st_size}});
    }
    snapshot_finish(snapshot);
    return snapshot;
}
