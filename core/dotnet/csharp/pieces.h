/* Parses a declaration or a body in pieces that the phrasebook is likely to know: each attribute list,
 * parameter and statement by itself. What has a syntax error is parsed whole, so that the cuts change
 * nothing.
 */
#pragma once

#include "core/dotnet/csharp/phrasebook.h"

typedef struct {
    Phrasebook *book;
    const Tokens *tokens;
    Pool *pool; /* for the phrases */
    bool whole; /* nothing is cut, which must give the same phrases */
} Reading;

/* The part as a member of a class, without the body that can wait. A using's target is a field's type, and an
 * extension block's head a method's. */
Parsed pieces_of_part(const Reading *reading, const Part *part);

/* A block, or the expression after `=>`; NULL if it does not parse. `bare` statements have no braces. */
const Phrase *pieces_of_body(const Reading *reading, TokenRange range, bool bare);
