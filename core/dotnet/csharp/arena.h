/* Memory for tree-sitter. A parse makes many small blocks that all die together, so it takes them from a
 * pool. */
#pragma once

#include "core/base/pool.h"

/* Makes this tree-sitter's allocator. Call it once, before any parse. */
void arena_install(void);

/* What tree-sitter allocates on this thread comes from `pool`, and is freed only with it; NULL means the
 * heap. Nothing of tree-sitter's may live across a change. */
void arena_use(Pool *pool);
