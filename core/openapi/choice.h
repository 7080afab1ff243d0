/* A body that can have one of several shapes from the source. */
#pragma once

#include "core/openapi/schema.h"

/* The choice between the two; or one of them, where it stands for both. Neither may be NULL. */
const Schema *schema_either(Pool *pool, const Schema *first, const Schema *second);
