/* ASP.NET Core's route constraints, such as the `int:min(1)` of `{id:int:min(1)}`. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* Whether `value` meets every constraint in the list. One that is not known, or a regex, refuses nothing. */
bool constraints_accept(Pool *pool, const char *constraints, const char *value);
