/* Highlighted source and diffs, added to a sheet. */
#pragma once

#include "views/session.h"

/* The lines of a file of the scan from `before` above the place to `after` below it, with the place marked.
 * Returns the marked line, or NULL. */
const Line *excerpt_around(Sheet *sheet, Session *session, Location at, int before, int after);

/* The line at the place and the deeper ones that follow it, as in a YAML mapping: `most` lines at most. */
void excerpt_block(Sheet *sheet, Session *session, Location at, int most);

/* A snippet without line numbers. `language` is a file's extension, such as "cs". */
void excerpt_snippet(Sheet *sheet, const char *language, const char *text);

void excerpt_change(Sheet *sheet, const FileChange *change);
