/* The request of one test, put together from examples and schemas. */
#pragma once

#include "core/lens/report.h"
#include "core/openapi/media.h"
#include "core/scaffold/behaviour.h"

typedef struct {
    const char *name;
    ParameterPlace place;
    const Doc *value;
    Spelling spelling;
    bool from_example; /* the contract vouches for it */
} Argument;
typedef VEC(Argument) Arguments;

typedef enum {
    LINK_STEP,
    LINK_CALLER,
    LINK_OWNER, /* the caller, as a key that a row can refer to */
    LINK_DAY,   /* this and the rest go by the clock */
    LINK_MOMENT,
    LINK_YEAR, /* of such a day */
    LINK_MONTH,
} LinkKind;

/* A value that is known only when the test runs. In a request it is its index between two HOLEs. */
typedef struct {
    LinkKind kind;
    const struct TestStep *step; /* whose result it is */
    const char *member; /* of that result, or NULL for all of it; of the caller: "id", "name" or "email" */
    long minutes;       /* of a day or a moment, from the start of the day on which the test runs */
    bool from_sunday;   /* or from that of the Sunday before, so that its weekday is fixed */
    bool bare;          /* JSON takes it without quotes */
    bool may_be_null;   /* a member that is sent back as it came, and is no key */
} Link;

typedef struct {
    const char *method;
    const char *base_path, *path; /* the path is a template */
    const Route *route;           /* may be NULL */
    Parameters parameters;        /* all that it could send */
    Arguments arguments;
    const char *media_type; /* of the body */
    const Doc *body;        /* or NULL; an object for a form; else, unless it is JSON, the text itself */
    const Schema *schema;   /* of the body; may be NULL */
    bool body_from_example;
    VEC(Link) links;
    const char *trouble; /* a value that could not be made up, as what to arrange; or NULL */
} Request;

/* The request of the operation, else of the route. Each part is the example of that name, else one that no
 * error response claims, else made from its schema. `example` may be NULL. A `variant` other than 0 makes up
 * other values, and takes no example of the body. */
Request request_new(Pool *pool, const Promise *promise, const char *base_path, const char *example,
                    unsigned variant);

/* The same, from an exchange of an APIExamples file. */
Request request_of_exchange(Pool *pool, const Promise *promise, const char *base_path, const Doc *exchange);

/* Whether any part of the operation's request has an example of that name. */
bool request_has_example(const Operation *operation, const char *name);

Argument *request_argument(const Request *request, ParameterPlace place, const char *name);

/* What the request calls that input of its route: a contract may name a path's parameters otherwise. */
const char *request_name_of(Pool *pool, const Request *request, Input input);

/* The `int:min(1)` of `{id:int:min(1)}`; "" for none. */
const char *request_constraints(Pool *pool, const Request *request, Input input);

/* Sets a header, in place of any of that name. */
void request_set_header(Request *request, Pool *pool, const char *name, const char *value);

/* The names of a template's parameters, in order. */
Strings path_parameters(Pool *pool, const char *path);

/* Whether it changes a resource that its path does not name, so that the body's `id` must. */
bool is_named_in_body(const Request *request);

bool media_is_form(const char *media_type);
bool method_changes_state(const char *method);

#define JSON_PATCH "application/json-patch+json"

/* A JSON Patch of one operation. */
const Doc *patch_replacing(Pool *pool, const char *member, const Doc *value);
