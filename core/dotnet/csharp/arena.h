/* Memory for tree-sitter. A parse makes many small blocks that all die together, so it takes them from an
 * arena. */
#pragma once

#include "core/base/pool.h"

/* It hands out `room` words from `next` on, which need not be zeroed, and then takes more from `pool`. */
typedef struct {
    Pool *pool;
    size_t *next;
    size_t room;
} Arena;

/* Makes this tree-sitter's allocator. Call it once, before any parse. */
void arena_install(void);

/* What tree-sitter allocates on this thread comes from `arena`, and is freed only with it; NULL means the
 * heap. Nothing of tree-sitter's may live across a change. */
void arena_use(Arena *arena);
