/* The index, kept until its file changes. It spares tracked files the ignore rules, and names their blobs. */
#include "core/base/path.h"
#include "core/repo/internal.h"

#include <stdlib.h>
#include <string.h>

static void add_folders(Tracked *tracked, const char *path)
{
    for (const char *folder = path; strchr(folder, '/');) {
        folder = path_folder(tracked->pool, folder);
        void **slot = map_slot(tracked->pool, &tracked->folders, folder);
        if (*slot)
            return;
        *slot = tracked;
    }
}

static bool same_folder(const char *a, const char *b)
{
    const size_t length = (size_t)(path_name(a) - a);
    return length == (size_t)(path_name(b) - b) && memcmp(a, b, length) == 0;
}

/* Why libgit2 refuses an index that git wrote, and how to have git write one that it reads. */
static const char *explained(Pool *pool, const char *message)
{
    static const char *const causes[][2] = {
        {"'link'",
         "it is split; run `git config core.splitIndex false && git update-index --no-split-index`"},
        {"'sdir'", "it is sparse; run `git sparse-checkout reapply --no-sparse-index`"},
        {"checksum",
         "it has no valid checksum, as under feature.manyFiles; run `git config index.skipHash false "
         "&& git update-index --force-write-index`"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (strstr(message, causes[i][0]))
            return causes[i][1];
    return pool_format(pool, "%s; if `git status` fails too, remove it and run `git reset`", message);
}

static void load(Tracked *tracked, const char *path)
{
    if (git_index_open(&tracked->index, path) != 0) {
        tracked->problem = explained(tracked->pool, libgit2_message());
        return;
    }
    const char *previous = "";
    for (size_t i = 0, count = git_index_entrycount(tracked->index); i < count; i++) {
        const git_index_entry *entry = git_index_get_byindex(tracked->index, i);
        map_put(tracked->pool, &tracked->files, entry->path, entry);
        if (!same_folder(previous, entry->path))
            add_folders(tracked, entry->path);
        previous = entry->path;
    }
}

/* The index keeps 32 bits of each. */
static uint64_t disk_key(uint32_t inode, uint32_t size, git_index_time modified, git_index_time changed)
{
    const uint32_t fields[] = {
        inode, size, modified.seconds, modified.nanoseconds, changed.seconds, changed.nanoseconds};
    return hash_bytes(fields, sizeof fields);
}

static git_index_time index_time(struct timespec time)
{
    return (git_index_time){(int32_t)time.tv_sec, (uint32_t)time.tv_nsec};
}

void tracked_refresh(Repo *repo)
{
    if (!repo->git)
        return;
    Pool *pool = pool_new();
    /* `git commit -a` and `git commit FILE` hand their hooks an index of their own. */
    const char *path = getenv("GIT_INDEX_FILE");
    const bool is_named = path && *path;
    if (!is_named)
        path = pool_format(pool, "%sindex", git_repository_path(repo->git));
    else if (*path != '/') /* git starts a hook at the root, wherever that goes then */
        path = pool_format(pool, "%s/%s", repo->root, path);
    struct stat status = {0};
    const uint64_t stamp = stat(path, &status) == 0 ? file_stamp(&status) : 1;
    if (stamp == repo->tracked.stamp) {
        pool_free(pool);
        return;
    }
    tracked_done(&repo->tracked);
    repo->tracked = (Tracked){.pool = pool, .stamp = stamp, .written = status.st_mtim};
    if (is_named && stamp == 1 && git_repository_head_unborn(repo->git) != 1)
        repo->tracked.problem = pool_format(pool, "GIT_INDEX_FILE names %s, which does not exist", path);
    else
        load(&repo->tracked, path);
}

void tracked_done(Tracked *tracked)
{
    git_index_free(tracked->index);
    pool_free(tracked->pool);
    *tracked = (Tracked){0};
}

uint64_t disk_key_of_status(const struct stat *status)
{
    return disk_key((uint32_t)status->st_ino, (uint32_t)status->st_size, index_time(status->st_mtim),
                    index_time(status->st_ctim));
}

uint64_t disk_key_of_entry(const Tracked *tracked, const git_index_entry *entry)
{
    /* A file changed in the tick when the index was written may have changed again within it. */
    const git_index_time written = index_time(tracked->written), changed = entry->ctime;
    const bool settled = changed.seconds < written.seconds ||
                         (changed.seconds == written.seconds && changed.nanoseconds < written.nanoseconds);
    const bool plain = S_ISREG(entry->mode) && GIT_INDEX_ENTRY_STAGE(entry) == 0 && entry->file_size > 0;
    return settled && plain ? disk_key(entry->ino, entry->file_size, entry->mtime, changed) : 0;
}
