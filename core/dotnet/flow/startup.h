/* What a web project's start-up does, found by following it from Main through the repository's source. */
#pragma once

#include "core/dotnet/csharp/program.h"
#include "core/lens/facts.h"

/* A call of a method without source, such as `UseStatusCodePages()` or `.Produces<Order>(201)`. */
typedef struct {
    const char *name;
    const CsNode *call;
    CsScope scope;
    Strings texts;       /* for each argument, its value as text, or NULL where that is not known */
    bool by_environment; /* it stands under a test of the environment, which a test host may change */
} StartupCall;
typedef VEC(StartupCall) StartupCalls;

/* One MapGet, MapMethods, MapHealthChecks, MapHub, MapControllerRoute or the like. */
typedef struct {
    StartupCall call;
    const char *pattern;     /* with its groups' prefixes, maybe with HOLEs */
    Strings methods;         /* for MapMethods */
    const CsMember *handler; /* a lambda, a local function or a method; NULL if there is none to be found */
    CsScope handler_scope;
    StartupCalls conventions; /* chained on it and on its groups, outermost group first */
} MappedRoute;

typedef struct {
    bool found; /* the project has an entry point */
    VEC(MappedRoute) routes;
    StartupCalls calls; /* every other call without source, in order, those in configuring lambdas too */
    bool partial;       /* some of it could not be followed */
    Doubt lost;         /* code without source builds its host, if anything does */
    const CsType *token_transformer; /* that rewrites `[controller]` and `[action]`; or NULL */
} Startup;

/* The class through which a framework starts the project, as AWS Lambda does; or NULL. */
const CsType *startup_function(CsProgram *program, const Project *project);

/* Follows the project's start-up in the Development environment. Where a condition is not known, both
 * branches count. Methods that take a route builder and are found by reflection (Carter modules, IEndpoint)
 * run too. */
const Startup *startup_follow(Pool *pool, CsProgram *program, const Snapshot *snapshot,
                              const Project *project);

/* Whether a deployed build lacks that line. */
typedef bool LineTest(void *context, Location at);

/* The same in Production, and without the routes that such a line or a [Conditional] method leads to. */
const Startup *startup_follow_deployed(Pool *pool, CsProgram *program, const Snapshot *snapshot,
                                       const Project *project, LineTest *is_left_out, void *context);

/* The value of an expression that needs no locals, maybe with HOLEs, or NULL. Numbers come in decimal, as do
 * HttpStatusCode and StatusCodes members. */
const char *constant_text(Pool *pool, CsProgram *program, CsScope scope, const CsNode *expression);

/* What a method of a new object of the class gives for that text; NULL unless all of it is known. */
const char *method_text(Pool *pool, CsProgram *program, const CsType *type, const char *method,
                        const char *argument);

/* A property of an attribute of the repository, made with those arguments; as constant_text(). */
const char *attribute_text(Pool *pool, CsProgram *program, CsScope scope, const CsTypeRef *type,
                           const CsNodes *arguments, const char *property);
