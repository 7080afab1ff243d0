/* Documents to compare, named on the command line: they need lie in no repository. */
#pragma once

#include "core/openapi/contract.h"

/* The document at that path, with the files that it refers to. Its locations lead from the root of the file
 * system. NULL, with the cause, for one that cannot be read. */
const Contract *document_open(Pool *pool, const char *path, Error *error);

/* Such a location as the user would type it: from the current folder, or else absolute. */
Location document_location(Pool *pool, Location at);
