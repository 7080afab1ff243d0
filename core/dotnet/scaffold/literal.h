/* Users' text as C#, in forms that keep it text. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* A string literal with its quotes, on one line. */
const char *cs_string_literal(Pool *pool, const char *text);

/* What goes between the quotes of an interpolated string. */
const char *cs_interpolated_text(Pool *pool, const char *text);

/* One line of JSON for a raw string literal, with what C# would take for a line end escaped as JSON does. */
const char *cs_json_line(Pool *pool, const char *line);

/* Text for one line of a documentation comment. */
const char *cs_comment_text(Pool *pool, const char *text);

/* The words of the text run together, such as "FindPetById"; "" if it has none. It may start with a digit. */
const char *cs_pascal_case(Pool *pool, const char *text);

/* A name for a local, such as "orderLine": never empty, and never a keyword. */
const char *cs_local_name(Pool *pool, const char *text);

/* A dotted name with each part made an identifier. */
const char *cs_namespace_name(Pool *pool, const char *text);

/* "HttpStatusCode.NotFound", or a cast where the code has no name. */
const char *cs_status_code(Pool *pool, int status);

/* The name, with an @ if it is a keyword. */
const char *cs_identifier(Pool *pool, const char *name);

/* .NET keeps the headers that describe the content apart, and throws if they are sought among the others. */
bool cs_is_content_header(Pool *pool, const char *name);

/* For sorting namespaces as the usual editors do, with System's first. */
int cs_compare_namespaces(const void *a, const void *b);
