/* What code that returns no result puts on the response: middleware, filters, exception and challenge
 * handlers. */
#pragma once

#include "core/dotnet/routes/answers.h"

typedef struct {
    Answers answers; /* status 0 where that is set and not known, or where only a body is written */
    bool silent;     /* on some way nothing is seen to be written, or `false` is returned */
    bool unfollowed; /* the response is handed to code that cannot be read */
} Written;

/* Follows `Response.StatusCode = …`, the writing of bodies and problems, and `context.Result = …`, through
 * helpers. `style` is that of the results which it makes. */
Written answers_written(Frame *function, Style style);
