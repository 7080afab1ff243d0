/* The answers that filters, middleware and authentication handlers give in a handler's place. */
#pragma once

#include "core/dotnet/routes/access/origins.h"
#include "core/dotnet/routes/answers.h"

typedef struct {
    Answer answer;
    bool found;
    bool by_scheme; /* it asks for the scheme's challenge or refusal */
    bool thrown;    /* what goes out is up to the handling of exceptions */
} Refusal;

/* The error that a statement or a block answers with, outside its own branches. */
Refusal refusal_in(Expression code);

/* The first that the function gives on any branch. Where it only writes a body, that is `usual`'s. */
Refusal refusal_anywhere(Frame *function, int usual);

/* The condition of an `if`, a `?:` or a `return` of one, with its branches as `b` and `c`; else NULL. */
const CsNode *choice_in(const CsNode *statement);
