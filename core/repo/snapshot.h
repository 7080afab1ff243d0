/* The work tree, the index and a commit's tree as one kind of thing: a sorted list of files that can be read.
 */
#pragma once

#include "core/base/error.h"
#include "core/base/vec.h"

/* A git work tree, or a plain folder. */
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

/* Opens the work tree that holds `path`, or else that folder itself. */
Repo *repo_open(const char *path, Error *error);
void repo_free(Repo *repo);

/* Absolute, with no slash at the end. */
const char *repo_root(const Repo *repo);

/* Ignored files and everything under bin/, obj/ and node_modules/ are left out. The snapshot dies with
 * `pool`. */
const Snapshot *snapshot_of_work_tree(Pool *pool, Repo *repo, Error *error);

const SourceFiles *snapshot_files(const Snapshot *snapshot);

/* The file at that path, else the one that differs only in letter case, else NULL. */
const SourceFile *snapshot_find(const Snapshot *snapshot, const char *path);

/* Reads a file into `pool`. Any thread may call it. */
bool snapshot_read(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file, Error *error);
