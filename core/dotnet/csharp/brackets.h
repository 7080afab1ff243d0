/* Which bracket closes which. Where they do not balance, as while typing, indentation decides. */
#pragma once

#include "core/dotnet/csharp/lexer.h"

/* For each opening bracket, the last token of its group: the closing bracket, or else the last token that
 * can belong to it. Other entries are not set. The caller frees the array. */
uint32_t *brackets_match(const Tokens *tokens);

/* Whether a member plainly starts there: a line opens with its accessibility, or with attributes and then
 * that. */
bool starts_member(const Tokens *tokens, uint32_t at);
