/* How a request's values are spelled on the wire. Links stay as they are. */
#pragma once

#include "core/scaffold/request.h"

typedef struct {
    const char *name, *text;
} Field;
typedef VEC(Field) Fields;

/* A value as one piece of text, as in a path or a header. */
const char *argument_text(Pool *pool, const Argument *argument);

/* The fields of a form. */
Fields form_fields(Pool *pool, const Doc *body);

/* The path and query, escaped. */
const char *request_url(Pool *pool, const Request *request);
