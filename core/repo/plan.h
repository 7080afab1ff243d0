/* Changes to files that can be previewed, then written all together or not at all. */
#pragma once

#include "core/repo/snapshot.h"

typedef struct {
    const char *path;
    const char *label;  /* what the file is for, such as "Layer 1" */
    const Text *before; /* NULL for a new file */
    const Text *after;  /* NULL removes the file, which only an undo does */
} FileChange;

typedef struct {
    VEC(FileChange) changes;
} Plan;

/* One change, or all of them, as a patch that `git apply` takes. */
const char *change_diff(Pool *pool, const FileChange *change);
const char *plan_diff(Pool *pool, const Plan *plan);

/* The change for people to read: the same, but with no byte order mark, and UTF-16 as text. */
const char *change_preview(Pool *pool, const FileChange *change);

/* Writes every change under `root`, or none. Refuses when a file is no longer as `before` has it. */
bool plan_apply(const Plan *plan, const char *root, Error *error);

/* The plan that undoes `plan` once that is applied. */
Plan plan_reverse(Pool *pool, const Plan *plan);
