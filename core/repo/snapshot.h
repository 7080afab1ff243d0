/* The work tree, the index and a commit's tree as one kind of thing: a sorted list of files that can be read.
 */
#pragma once

#include "core/base/error.h"
#include "core/base/vec.h"

/* A git work tree, or a plain folder. Any thread may use it. */
typedef struct Repo Repo;
typedef struct Snapshot Snapshot;

typedef struct {
    const char *path;
    uint64_t stamp; /* equal stamps at one path mean equal content, across snapshots: the key for caches */
    size_t size;
} SourceFile;
typedef VEC(SourceFile) SourceFiles;

typedef enum { ENCODING_UTF8, ENCODING_UTF8_BOM, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* A file's content without its byte order mark, closed by a NUL. UTF-16 is converted to UTF-8; other bytes,
 * line ends included, are as saved, and need not be valid UTF-8. */
typedef struct {
    const char *data;
    size_t size;
    Encoding encoding;
} Text;

/* A folder that could not be listed, or a name that could not be followed: what it holds is unknown. */
typedef struct {
    const char *path;
    const char *reason; /* "Permission denied" */
} Unlisted;
typedef VEC(Unlisted) UnlistedPaths;

/* A link to a folder of the repository. The files are listed once, where they really are. */
typedef struct {
    const char *path, *target;
} FolderLink;
typedef VEC(FolderLink) FolderLinks;

/* Opens the work tree that holds `path`, or else that folder itself. Its snapshots can be read until it is
 * freed. */
Repo *repo_open(const char *path, Error *error);
void repo_free(Repo *repo);

/* Absolute, with no slash at the end. */
const char *repo_root(const Repo *repo);

/* Changes when a snapshot has found that another folder, such as a new clone, stands at the root's path. */
uint64_t repo_identity(const Repo *repo);

/* False for a plain folder, which has no snapshot but its work tree. */
bool repo_is_git(const Repo *repo);

/* The branch, born or not; the short commit id on a detached HEAD; NULL outside git. */
const char *repo_branch(Pool *pool, Repo *repo);

/* The absolute folders whose entries change with a checkout, a commit, `git add` or info/exclude. */
Strings repo_git_folders(Pool *pool, Repo *repo);

/* Whether a change at that path (relative; it need not exist) cannot alter the work tree's snapshot. */
bool repo_ignores(Repo *repo, const char *path);

/* Ignored files and everything under bin/, obj/ and node_modules/ are left out. The snapshot dies with
 * `pool`. */
const Snapshot *snapshot_of_work_tree(Pool *pool, Repo *repo, Error *error);

/* The same, far sooner, from an earlier one and the only paths that have been touched since. NULL unless
 * those are plain files, and none has ignore rules. */
const Snapshot *snapshot_after_saves(Pool *pool, const Snapshot *earlier, const Strings *touched);

/* What is staged. */
const Snapshot *snapshot_of_index(Pool *pool, Repo *repo, Error *error);

/* The last commit; empty on an unborn branch. */
const Snapshot *snapshot_of_head(Pool *pool, Repo *repo, Error *error);

/* The commit where HEAD and `ref` parted. On an unborn branch it is `ref` itself, and empty for "HEAD". */
const Snapshot *snapshot_of_merge_base(Pool *pool, Repo *repo, const char *ref, Error *error);

/* Lets the snapshot live until `holder` is freed too. */
void snapshot_keep(Pool *holder, const Snapshot *snapshot);

/* Sorted by strcmp(). A FIFO or a file past the size limit is listed, and fails when it is read. */
const SourceFiles *snapshot_files(const Snapshot *snapshot);

/* The run of those files whose paths start with `prefix`, such as "src/Api/". */
SourceFiles snapshot_files_from(const Snapshot *snapshot, const char *prefix);

/* Every folder that the work tree's listing entered, "" first: the ones to watch. Empty for the others. */
const Strings *snapshot_folders(const Snapshot *snapshot);
const UnlistedPaths *snapshot_unlisted(const Snapshot *snapshot);
const FolderLinks *snapshot_folder_links(const Snapshot *snapshot);

/* Whether both list the same files and the same links to folders, whatever the files hold. */
bool snapshot_has_same_paths(const Snapshot *one, const Snapshot *other);

/* The paths that were added, removed or changed, sorted. Line ends alone are no change. */
Strings snapshot_changes(Pool *pool, const Snapshot *before, const Snapshot *after);

/* The file at that path, else the one that differs only in letter case, else NULL. */
const SourceFile *snapshot_find(const Snapshot *snapshot, const char *path);

/* Reads a file into `pool`. Any thread may call it. */
bool snapshot_read(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file, Error *error);

/* The same for no more than `most` bytes, which may end inside a character. */
bool snapshot_read_start(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file,
                         size_t most, Error *error);

/* Whether reading the file now may give another text than when it was listed. */
bool snapshot_is_behind(const Snapshot *snapshot, const SourceFile *file);
