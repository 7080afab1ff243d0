/* Where one of a handler's inputs is bound from. */
#pragma once

#include "core/dotnet/routes/handler.h"
#include "core/dotnet/routes/schemas.h"

typedef struct {
    Route *route;
    Reader *reader;
    const Handler *handler;
    Checker checker;       /* of annotations */
    TypedList bound;       /* the types whose members are inputs */
    const char *body_name; /* of the parameter that takes the body */
    Schema *form;          /* NULL until a field is found */
    const char *prefix;    /* of the members being read, with its dot; else NULL */
    bool excused;          /* MVC passes over those unless the request names one */
} Binding;

/* Where an input's value comes from unless an attribute says otherwise. */
typedef enum { AS_PARAMETER, AS_MEMBER, AS_FORM_MEMBER } Standing;

/* Adds it to the route as what it is: a parameter, a field, the body, its own members, or nothing. */
void bind_input(Binding *binding, const Property *input, Standing standing);
void bind_members(Binding *binding, const Typed *type, Standing standing);
void bind_body(Binding *binding, const Property *input);

/* `source` is the attribute that says where it comes from, or NULL. */
void bind_text(const Binding *binding, const Property *input, const Attribute *source);
const char *bound_name(const Binding *binding, const Property *input, const Attribute *source);

/* NULL if the path has none of that name. */
Parameter *route_path_parameter(const Route *route, const char *name);
bool route_takes_body(const Route *route);
