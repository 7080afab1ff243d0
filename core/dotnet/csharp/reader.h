/* What reading C# without running it needs at hand. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/program.h"

/* What decides which class stands behind an interface. */
typedef struct {
    const Project *project; /* whose references hold the candidates */
    CsTypes registered;     /* the classes that start-up gives the container, in order */
} Wiring;

/* One for each thread. It starts zeroed but for `pool`, `program` and `steps`. */
typedef struct {
    Pool *pool;
    CsProgram *program;
    const struct Settings *settings; /* this and the next three are for routes/ */
    const Map *wanted; /* the handlers whose responses are needed, by pointer_key(); NULL for all */
    Map schemas;
    struct Frame *enclosing; /* the method around the last lambda read; most lambdas share one */
    size_t steps;            /* left for the handler being read */
    const Wiring *wiring;    /* may be NULL */
    int nesting;             /* of the questions being answered */
    Map heirs, handlers;     /* what dispatch.c remembers, by CsType */
} Reader;

/* How many names and expressions one handler, with its helpers, may take. */
enum { HANDLER_STEPS = 20000 };
