/* What the files of core/repo share. */
#pragma once

#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/repo/file.h"

#include <git2.h>
#include <uv.h>

/* The index as last read. */
typedef struct {
    Pool *pool;
    git_index *index; /* NULL where it cannot be read */
    const char *problem;
    uint64_t stamp;          /* of the index file */
    struct timespec written; /* likewise */
    Map files;               /* path -> git_index_entry */
    Map folders;             /* those that hold a tracked file, at any depth */
} Tracked;

/* git's answers about untracked paths, from the last listing. */
typedef struct {
    Pool *pool;
    Map answers;
} IgnoreCache;

struct Repo {
    char *root;
    int root_folder;     /* open */
    git_repository *git; /* NULL for a plain folder */
    uv_mutex_t lock;     /* over `git` and what follows */
    Tracked tracked;
    IgnoreCache ignores;
};

/* A listed file, and where its content is: on disk, in a blob, or the same in both. */
typedef struct {
    SourceFile file;
    const char *problem; /* why it must not be read; else NULL */
    Bytes planned;       /* what a plan would write; no data for a file as it is */
    bool has_blob;
    git_oid blob;
    uint64_t disk_key; /* the file on disk holds the same while it has this key; 0 for never */
} Entry;
typedef VEC(Entry) Entries;

struct Snapshot {
    Pool *pool; /* holds all of this */
    Repo *repo;
    const Snapshot *listing; /* itself, or the one whose paths it shares */
    Entries entries;
    SourceFiles files;  /* as `entries`, once finished */
    Map by_folded_path; /* to `listing`'s files */
    Strings folders;
    UnlistedPaths unlisted;
    FolderLinks links;
};

#define LEAVES_REPOSITORY "it is a link that leads out of the repository"
/* Where its target is missing, only a link's extension tells a file from a folder. */
static inline bool link_names_a_file(const char *path)
{
    return strchr(path_name(path), '.') != NULL;
}

#define NOT_CHECKED_OUT "it is a submodule that is not checked out; run `git submodule update --init`"
#define LINK_LOOP "it is a link that leads back to itself"

/* repo.c */
void libgit2_start(void);
const char *libgit2_message(void);

/* Whether a folder of that name does not exist for the product. */
bool folder_is_hidden(const char *name);
bool path_is_hidden(Pool *pool, const char *path);

/* Opens the checkout anew if another folder has taken its place, and reads its index. False where either
 * cannot be done. The caller holds the lock. */
bool repo_refresh(Repo *repo, Error *error);

/* Whether the root's path still leads to the folder that is open. */
bool repo_is_in_place(const Repo *repo);

/* negations.c: makes libgit2 heed the `!name` rules of the folder's .gitignore. Gives whether it did, or a
 * folder above has, which is then `from_the_top` for those below. The caller holds the lock. */
bool negations_restore(Repo *repo, const char *folder, bool from_the_top);

/* tracked.c; the caller holds the lock. */
void tracked_refresh(Repo *repo);
void tracked_done(Tracked *tracked);

/* What the index records of a file's status. The entry's key is 0 where that proves nothing. */
uint64_t disk_key_of_status(const struct stat *status);
uint64_t disk_key_of_entry(const Tracked *tracked, const git_index_entry *entry);

/* worktree.c: adds what is on disk under `folder`. The caller holds the lock. */
void work_tree_list(Snapshot *snapshot, const char *folder);

/* merge_base.c; the caller holds the lock. */
bool merge_base_find(git_oid *base, git_repository *git, const git_oid *one, const git_oid *other);

/* snapshot.c */
Snapshot *snapshot_new(Pool *holder, Repo *repo);
Entry entry_of_blob(const char *path, const git_oid *blob, size_t size, uint64_t disk_key);

/* A finished snapshot of the same files, but for those that are written, new or not, or removed. */
const Snapshot *snapshot_edited(Pool *holder, const Snapshot *earlier, const Entries *written,
                                const Strings *removed);

/* Sorts and indexes the entries so far. */
void snapshot_finish(Snapshot *snapshot);
const Entry *snapshot_entry(const Snapshot *snapshot, const char *path);
