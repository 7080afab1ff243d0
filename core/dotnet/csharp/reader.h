/* What reading C# without running it needs at hand. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/usage.h"

/* What decides which class stands behind an interface. */
typedef struct {
    const Project *project; /* whose references hold the candidates */
    Strings registered;     /* the names of the classes that start-up gives the container, in order */
} Wiring;

typedef struct Instances Instances;

/* One for each thread. It starts zeroed but for `pool`, `program` and `steps`. */
typedef struct Reader {
    Pool *pool;
    CsProgram *program;
    const struct Settings *settings; /* this and the next five are for routes/ */
    const Map *wanted;               /* the handlers whose responses are needed, by address; NULL for all */
    bool sketches;                   /* only the addresses of routes are needed */
    bool is_compared;                /* what only a change needs of them is read too */
    Map schemas;
    struct Frame *enclosing;         /* the method around the last lambda read; most lambdas share one */
    size_t steps;                    /* left for the handler being read */
    const Wiring *wiring;            /* may be NULL */
    struct Supposition *supposition; /* see outcomes.h; may be NULL */
    int nesting, following, running; /* how deep it is in types, in values and in statements */
    int shallowest; /* the depth of the frames on whose callers the resolver's answer at hand depends */

    /* What is remembered by CsType, through usage_remember(). A reader with a short life leaves that to its
     * `keeper`. */
    struct Reader *keeper;
    Map heirs, handlers, outcomes, filters;
    Map returns;          /* by CsMember */
    Instances *instances; /* for those that it is the keeper of; may be NULL */
} Reader;

static inline Reader *reader_keeper(Reader *reader)
{
    return reader->keeper ? reader->keeper : reader;
}

/* One for the same service, that leaves nothing behind but what `keeper` remembers. */
static inline Reader reader_brief(Pool *pool, Reader *keeper)
{
    return (Reader){pool, keeper->program, keeper->settings, .wiring = keeper->wiring, .keeper = keeper};
}

/* How many names and expressions one handler, with its helpers, may take. */
enum { HANDLER_STEPS = 20000 };
