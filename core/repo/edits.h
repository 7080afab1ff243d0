/* What a change does to the lines of its files. Each file is compared when it is first asked for. */
#pragma once

#include "core/base/map.h"
#include "core/repo/snapshot.h"

/* A run of lines. An empty one starts at the line that follows it. */
typedef struct {
    int start, count;
    const char *text;
} LineRun;

typedef struct {
    LineRun old, new;
} Hunk;

typedef struct {
    const char *path;
    const Text *text; /* as it is now; NULL if it is gone, or cannot be read */
    int line_count;   /* of that */
    VEC(Hunk) hunks;
} Edit;

typedef struct {
    Pool *pool;
    const Snapshot *before, *after;
    Strings paths; /* added, removed or changed; sorted */
    Map by_path;
} Edits;

Edits *edits_between(Pool *pool, const Snapshot *before, const Snapshot *after);

/* NULL for a file that the change leaves alone, and for NULL. */
const Edit *edit_of(const Edits *edits, const char *path);

static inline bool run_has_line(LineRun run, int line)
{
    return line >= run.start && line < run.start + run.count;
}
