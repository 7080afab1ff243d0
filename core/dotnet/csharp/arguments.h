/* The conditions that a caller settles with what it writes for a parameter. */
#pragma once

#include "core/dotnet/csharp/values.h"

/* For a flag, or a test for null or for an empty text. */
Certainty certainty_by_argument(Expression condition);
Certainty argument_is_null(Expression read);
