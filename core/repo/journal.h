/* Several files written all together or not at all.
 *
 * New and old contents are first put in a folder of the repository, with a journal that lists the steps. Then
 * each file is renamed into place. While the journal exists the steps count as not done, and are taken back:
 * by the writer on a failure, by a guardian process if the writer is killed, else by the next run. */
#pragma once

#include "core/repo/file.h"

#define JOURNAL_FOLDER_PREFIX ".contract-lens-write-"

typedef struct {
    const char *path;    /* with no link on the way */
    Bytes before, after; /* no data for no file */
} FileWrite;
typedef VEC(FileWrite) FileWrites;

/* Where `path` really is, or will be. NULL if that is outside `root`, or in .git. */
const char *journal_place(Pool *pool, const char *root, const char *path, Error *error);

bool journal_write(const char *root, const FileWrites *writes, Error *error);

/* Takes back a write that was cut short, if there is one. */
void journal_recover(const char *root);
