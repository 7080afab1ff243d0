/* A file with the edits that are planned for it. Offsets are always those of the file as it is now. */
#pragma once

#include "core/base/map.h"
#include "core/repo/plan.h"

typedef struct {
    uint32_t start, end;
    const char *text;
    uint32_t order; /* keeps insertions at one place as they were made */
} Splice;

typedef struct {
    Pool *pool;
    const char *path;
    Text text;
    bool is_new;
    const char *line_end;
    VEC(Splice) edits;
} Patch;

typedef struct {
    Pool *pool;
    const Snapshot *snapshot;
    Map by_path;
    VEC(Patch *) all;
} Patches;

/* The same patch for each call with that path; NULL with `error` if the file cannot be read. */
Patch *patches_open(Patches *patches, const char *path, Error *error);

/* An empty file; NULL if there is one at that path already. */
Patch *patches_create(Patches *patches, const char *path);

/* The changed files, by path, copied into `pool`. */
Plan patches_plan(const Patches *patches, Pool *pool, const char *label);

/* Each "\n" of `text` becomes the file's own line end. Replaced ranges must not overlap. */
void patch_replace(Patch *patch, uint32_t start, uint32_t end, const char *text);
void patch_insert(Patch *patch, uint32_t at, const char *text);

/* Removes the range, and with it the line if nothing else is on that. */
void patch_remove(Patch *patch, uint32_t start, uint32_t end);

/* Whether an edit replaces part of the range, or inserts strictly inside it. */
bool patch_touches(const Patch *patch, uint32_t start, uint32_t end);

const char *patch_slice(const Patch *patch, uint32_t start, uint32_t end);

/* Where the line that holds that offset starts, and where it ends, before its line end. */
uint32_t patch_line_start(const Patch *patch, uint32_t offset);
uint32_t patch_line_end(const Patch *patch, uint32_t offset);

/* Where that line, counted from 1, starts; the file's size if it is shorter. */
uint32_t patch_offset_of_line(const Patch *patch, int line);

/* The blanks that start the line that holds that offset. */
const char *patch_indent(const Patch *patch, uint32_t offset);

/* What parts new code from the code at that offset: a new line with its indentation if that starts its line,
 * else a space. */
const char *patch_separator_before(const Patch *patch, uint32_t offset);
