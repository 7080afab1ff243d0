/* The files that a run of the tests was built from, to tell when its results no longer hold. */
#pragma once

#include "core/base/map.h"
#include "core/repo/snapshot.h"

typedef struct {
    const char *path;
    uint64_t stamp, hash;
} InputFile;

typedef struct {
    Pool *pool;
    const char *root;
    Strings endings; /* of the names that count; a log or a database that the run itself writes does not */
    VEC(InputFile) files;
    Map known; /* their paths */
} Inputs;

/* Notes how the snapshot's files stand on disk now. `endings` is space-separated. */
Inputs inputs_note(Pool *pool, const char *root, const char *endings, const Snapshot *snapshot);

/* Equal where the same files stand on disk in the same way. In the inputs' pool. */
const char *inputs_fingerprint(const Inputs *inputs);

/* A file that was saved, created or deleted since, in the inputs' pool; else NULL. */
const char *inputs_changed(const Inputs *inputs, const Snapshot *snapshot);
