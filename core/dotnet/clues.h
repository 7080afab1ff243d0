/* Which edits to C# can change many operations from afar. */
#pragma once

#include "core/lens/diff.h"

Clues dotnet_clues;
