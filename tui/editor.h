/* The command that opens the user's editor at a line. */
#pragma once

#include "core/base/vec.h"

/* An argument list closed by NULL. `editor` is shell text, as in $EDITOR; NULL takes $VISUAL, $EDITOR or vi.
 * The path must be absolute, and reaches the editor as one argument that no shell reads. */
Strings editor_command(Pool *pool, const char *editor, const char *path, int line);
