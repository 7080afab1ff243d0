/* One file's text as a CsFile. Declarations are parsed at once, and each body when cs_body() first asks. */
#pragma once

#include "core/dotnet/csharp/phrasebook.h"

/* `book`, and `text`, closed by a NUL, must live as long as `pool`. Later calls of cs_body() use a child of
 * the pool. */
const CsFile *cs_file_parse(Pool *pool, Phrasebook *book, const char *path, const char *text, size_t size,
                            const Strings *symbols);
