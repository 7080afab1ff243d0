/* The errors that the code behind a handler makes, and the exceptions that it throws. */
#pragma once

#include "core/dotnet/routes/answers.h"

typedef struct {
    Supposition supposition;
    Expression origin; /* as in RouteResponse */
    unsigned causes;   /* ResponseCause */
    bool escapes;      /* it is thrown, and the handler does not catch it */
    bool meets_catch;  /* it is thrown, and may be caught on the way */
    bool
        asks_no_right; /* a behaviour fails so, for a message that asks for no role or policy: it is no 403 */
    bool unsure;       /* nothing shows that a request can provoke it */
} Failure;
typedef VEC(Failure) Failures;

/* Those of a mediator's behaviours too. */
Failures failures_reached(Frame *handler);

/* What a Refit interface has in place of that method's implementation; or NULL. `declared` may be NULL. */
const CsAttribute *refit_attribute(const Frame *declared);
