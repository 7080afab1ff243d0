/* Media types and ProblemDetails, as both the scaffold and the fixer must read them. */
#pragma once

#include "core/openapi/schema.h"

/* Without its parameters, and in the letter case that it has. NULL gives NULL. */
const char *media_bare(Pool *pool, const char *media_type);
bool media_is_json(const char *media_type);

/* ASP.NET Core fills a ProblemDetails' `status` with the code; a schema, which may be NULL, can say
 * otherwise. */
bool problem_has_status(const Schema *schema);
