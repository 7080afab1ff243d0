/* What start-up puts around and behind every handler. Its frames are for frame_copy(): their reader is gone.
 */
#pragma once

#include "core/dotnet/routes/typed.h"

#define REGISTERS                                                                                            \
    "AddSingleton AddScoped AddTransient TryAddSingleton TryAddScoped TryAddTransient AddHttpClient "        \
    "AddDbContext AddDbContextPool"

typedef enum {
    CATCHER_WRITES,  /* a function that is handed the exception and writes the response */
    CATCHER_RETURNS, /* one that returns a result: the endpoint of `UseExceptionHandler("/error")` */
    CATCHER_PROBLEM, /* one that gives a problem, or its status; without a function, `status` is that */
} CatcherKind;

/* Code that turns exceptions into responses. */
typedef struct {
    CatcherKind kind;
    Style style;
    const Frame *function;
    const CsNode *attempt; /* in middleware, the `try` around the rest of the pipeline */
    const Typed *only;     /* the exceptions that it takes; NULL for all */
    int status;
} Catcher;
typedef VEC(Catcher) Catchers;

typedef struct Pipeline {
    Wiring wiring;
    Catchers catchers;          /* innermost first */
    TypedList filters;          /* MVC's global ones */
    TypedList behaviours;       /* of a mediator, and the decorators of handlers */
    const Frame *invalid_model; /* InvalidModelStateResponseFactory; or NULL */
    bool fills_errors;          /* Hellang's middleware makes a problem of each error without a body */
    struct {
        int status;             /* 0 for the usual */
        const char *media_type; /* NULL for the usual */
        bool is_own;
        const Typed *body; /* where it is the service's own; may be NULL */
    } errors;              /* of FastEndpoints' validation */
} Pipeline;

/* Whether the node is the call by which middleware or a filter runs what comes next; whether it holds one. */
bool calls_next(const Frame *frame, const CsNode *node);
bool hands_on(const Frame *frame, const CsNode *statement);

/* The `try` in which middleware or a filter calls what comes next; or NULL. `function` may be NULL. */
const CsNode *attempt_in(const Frame *function);

const Pipeline *pipeline_of(Reader *reader, const Project *project, const Startup *startup);
