/* The resolver, with the settings that its reader holds. */
#pragma once

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/reader.h"
