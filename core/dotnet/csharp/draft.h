/* Tokens as text for tree-sitter. It spends its time by the character, so it is given no comments and one
 * letter for most names and literals. What its grammar misreads is put in other words. */
#pragma once

#include "core/base/str.h"
#include "core/dotnet/csharp/layout.h"

/* Starts zeroed but for `tokens`, and ends with draft_done(). */
typedef struct {
    const Tokens *tokens;
    Str text;
    uint32_t *token_at; /* for each byte */
} Draft;

void draft_add_tokens(Draft *draft, TokenRange range);

/* Adds text that the source lacks, and counts it as part of that token. */
void draft_add_text(Draft *draft, const char *text, uint32_t token);
void draft_done(Draft *draft);
