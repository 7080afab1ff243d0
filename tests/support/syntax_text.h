/* C# trees as short text, for tests to compare. */
#pragma once

#include "core/dotnet/csharp/syntax.h"

/* Such as `(call (member Foo x) 'a')`. A part that is left out shows as nothing. */
const char *node_text(Pool *pool, const CsNode *node);

/* Such as `List<int> Name(this string text = 'a')`, without the body. */
const char *member_text(Pool *pool, const CsMember *member);
