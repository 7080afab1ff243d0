/* An endpoint as its style declares it, and how it becomes routes. */
#pragma once

#include "core/dotnet/routes/answers.h"
#include "core/dotnet/routes/attributes.h"
#include "core/dotnet/workspace.h"

#define PROBLEM_JSON "application/problem+json"
#define PLAIN_TEXT "text/plain"

/* One method and pattern that lead to a handler. */
typedef struct {
    const char *method; /* NULL takes any */
    const char *pattern;
    Location at;
} Address;

typedef struct {
    Style style;
    Frame *frame; /* NULL where the handler cannot be found */
    const char *name;
    VEC(Address) addresses;
    Attributes attributes; /* the handler's, then those of its classes; conventions stand as attributes too */
    Answers declared;
    Answers filtered; /* the errors that its endpoint filters can give in its place */
    Strings versions;
    const Typed *request, *response; /* of a FastEndpoints endpoint */
    bool api_controller;
    bool promises_data; /* by its signature */
    bool sketch;        /* only its addresses are needed */
} Handler;

/* How much a handler looks like part of an HTTP API. */
typedef enum {
    ROLE_PAGE,    /* or health, or documentation */
    ROLE_DETOUR,  /* it only redirects or signs in */
    ROLE_UNCLEAR, /* nothing that it returns could be followed */
    ROLE_DATA,
} Role;

/* What was read of a service, or of one part of it. */
typedef struct {
    Routes routes;
    Location shown_at; /* the first route that makes it a service */
    bool partial;
} Findings;

/* Adds the handler's routes, with their parameters and responses. */
Role handler_add_routes(Findings *findings, Reader *reader, Handler *handler);

/* What `Route.detail` holds for the handler; NULL if it has no source. */
const RouteDetail *handler_keep(Reader *reader, const Handler *handler, const Returns *returns);

void findings_merge(Findings *findings, Pool *pool, const Findings *more);

/* Adds a route that is no part of the API. */
void findings_add_other(Findings *findings, Pool *pool, const char *pattern, Location at);

/* Takes in a call such as `.Produces<T>(201)` or `.RequireAuthorization()`. */
void handler_read_convention(Handler *handler, Expression call);

/* Takes in what the attributes declare: responses and versions. */
void handler_read_attributes(Handler *handler, Reader *reader);

/* Notes for `Reader.wanted` that the handler's response with that status is needed; 0 stands for all. */
void handler_want(Pool *pool, Map *wanted, const RouteDetail *detail, int status);

/* All that the handler answers: with the errors that the code behind it gives or throws, as they are mapped.
 */
Returns handler_returns(Reader *reader, const Handler *handler);

/* The classes of a controller's filters, innermost first. */
TypedList handler_filters(Reader *reader, const Handler *handler);

/* The responses as they go out, by status. */
RouteResponses responses_of(Reader *reader, const Handler *handler, const Returns *returns);

/* Keeps them by status, and once each: a status has several only where their bodies differ. */
void responses_add(Pool *pool, RouteResponses *responses, RouteResponse response);
bool responses_have(const RouteResponses *responses, int status);

/* A response with only a status, as it leaves the middleware. */
RouteResponse response_without_body(const Settings *settings, int status, Location at);

/* The same from an endpoint. */
RouteResponse response_left_empty(const Settings *settings, const Handler *handler, int status, Location at);

/* One answer as it goes out. */
RouteResponse response_of_answer(Reader *reader, const Handler *handler, const Answer *answer);

/* Fills in the route's parameters and request body. */
void parameters_read(Route *route, Reader *reader, const Handler *handler);

/* ---- Where routes come from ---- */

/* The classes that MVC would take for controllers. */
CsTypes controllers_find(Pool *pool, CsProgram *program, const Project *project);
void mapped_route_read(Findings *findings, Reader *reader, const Startup *startup, const MappedRoute *mapped);
CsTypes fast_endpoints_find(Pool *pool, CsProgram *program, const Project *project);
void fast_endpoint_read(Findings *findings, Reader *reader, const CsType *source);
void pages_add(Findings *findings, Pool *pool, const Workspace *workspace, const ServiceDetail *service);
