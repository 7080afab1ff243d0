/* The errors that the code behind a handler makes, and the exceptions that it throws. */
#pragma once

#include "core/dotnet/routes/answers.h"

typedef struct {
    Supposition supposition;
    Expression origin; /* as in RouteResponse */
    unsigned causes;   /* ResponseCause */
    bool escapes;      /* it is thrown, and the handler does not catch it */
    bool meets_catch;  /* it is thrown, and may be caught on the way */
    bool unsure;       /* a library throws it, for reasons that the source does not show */
} Failure;
typedef VEC(Failure) Failures;

/* Those of a mediator's behaviours too. False if not all of the code could be read. */
bool failures_reached(Failures *failures, Frame *handler);
