/* The values of string literals. */
#pragma once

#include "core/dotnet/csharp/lexer.h"

/* The text that one token of a literal stands for. `first` and `last` are the literal's own first and last
 * tokens: all three are the same where it has no holes. */
char *literal_value(Pool *pool, const Tokens *tokens, uint32_t piece, uint32_t first, uint32_t last);
