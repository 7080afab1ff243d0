/* Reading and changing single values of a request. */
#pragma once

#include "core/scaffold/request.h"

/* Every scalar that it sends, and every list of scalars. */
Inputs request_inputs(Pool *pool, const Request *request);

/* What it sends there; NULL for nothing. Of a list of scalars, the first item. */
const Doc *request_get(Pool *pool, const Request *request, Input input);

/* How many characters or items it sends there. */
size_t request_length(Pool *pool, const Request *request, Input input);

/* The schema of that value, sent or not, or of its items if it is a list of scalars; NULL if there is none.
 */
const Schema *request_schema(Pool *pool, const Request *request, Input input);

/* That schema's format; may be NULL. */
const char *request_format(Pool *pool, const Request *request, Input input);

bool request_is_list(Pool *pool, const Request *request, Input input);

/* Whether its operation refuses a request without that value. */
bool request_requires(Pool *pool, const Request *request, Input input);

/* Whether that list may be sent without items. */
bool request_takes_empty(Pool *pool, const Request *request, Input input);

/* Sends that value there, as the one item of a list if a list is wanted. NULL sends nothing. */
void request_put(Request *request, Pool *pool, Input input, const Doc *value);

/* A value for that input that stands for what the link gives at run time. */
const Doc *request_link(Request *request, Pool *pool, Link link, Input input);

/* To the caller's id, name or address, whichever a value of that name holds. */
Link link_to_caller(const char *name);

/* The link that a value of that request stands for, or NULL. */
const Link *request_linked(const Request *request, const char *text);

/* Gives the input a value that its route takes and that names nothing. False if none can be found. */
bool request_put_unknown(Request *request, Pool *pool, Input input);

/* Whether the path still matches the route with that text for its parameter. */
bool request_routes(Pool *pool, const Request *request, Input input, const char *text);

/* Whether the value is within the bounds of the input's schema and route. */
bool request_accepts(Pool *pool, const Request *request, Input input, const Doc *value);
