/* The request of one test, put together from examples and schemas. */
#pragma once

#include "core/lens/report.h"
#include "core/openapi/media.h"

/* Stands, as an argument or a string in the body, for the id of a resource that the test creates first. */
#define CREATED_ID HOLE

typedef struct {
    const char *name;
    ParameterPlace place;
    const char *value;
    const Schema *schema; /* may be NULL */
    bool invented;        /* no example, default or enumeration gave it */
} Argument;

typedef struct {
    const char *method;
    const char *base_path, *path; /* the path is a template */
    VEC(Argument) arguments;
    const char *media_type; /* of the body */
    const Doc *body;        /* or NULL; a string holds the text itself unless the media type is JSON */
    const Schema *schema;   /* of the body; may be NULL */
    const char *trouble;    /* a value that could not be made up, as what to arrange; or NULL */
} Request;

/* The request of the operation, else of the route. Each part is the example of that name, else one that no
 * error response claims, else made from its schema. `example` may be NULL. */
Request request_new(Pool *pool, const Promise *promise, const char *base_path, const char *example);

/* The same, from an exchange of an APIExamples file. */
Request request_of_exchange(Pool *pool, const Promise *promise, const char *base_path, const Doc *exchange);

/* Whether any part of the operation's request has an example of that name. */
bool request_has_example(const Operation *operation, const char *name);

/* Whether the route's one parameter is optional text in the query, and its handler can answer 400. */
bool request_wants_text(const Route *route);

/* A copy with other made-up texts for each `number`, so that a store that outlives a test sees no duplicate.
 */
const Request *request_varied(Pool *pool, const Request *request, unsigned number);

/* The last path argument that could name a resource, or NULL. */
Argument *request_resource(const Request *request);

/* Sets a path argument, and the body's `id` with it, as handlers often demand that the two agree. */
void request_identify(Request *request, Pool *pool, Argument *argument, const char *value);

/* Gives the argument a value that its route takes and no resource has. False if none can be found. */
bool request_identify_unknown(Request *request, Pool *pool, Argument *argument, const Route *route);

/* Sets a header, in place of any of that name. */
void request_set_header(Request *request, Pool *pool, const char *name, const char *value);

/* The path and query, escaped; CREATED_ID is left as it is. */
const char *request_url(Pool *pool, const Request *request);

bool method_changes_state(const char *method);
