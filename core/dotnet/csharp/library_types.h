/* What the members of types without source give. */
#pragma once

#include "core/dotnet/csharp/typed.h"

/* The type of a call or a member access; NULL for a member that is not known. */
const Typed *typed_by_library(Expression use);
