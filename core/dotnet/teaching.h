/* C# as the screens show it, and the lessons' examples in it. */
#pragma once

#include "core/teaching.h"

extern const Teaching dotnet_teaching;
