/* C# types as the JSON that System.Text.Json makes of them. */
#pragma once

#include "core/dotnet/routes/attributes.h"

/* In a response, `required` means always written; in a request, refused when missing. */
typedef enum { AS_RESPONSE, AS_REQUEST } Direction;

/* A public property, or a positional record's parameter. */
typedef struct {
    const char *name;
    const Typed *type;
    Attributes attributes;
    bool is_required; /* the `required` modifier */
    bool has_default; /* an initializer or a default value */
    bool is_set;      /* nothing can create the object and leave it null */
    bool is_computed; /* a getter with a body, and no setter */
    bool knows_nulls; /* declared where nullable reference types are on */
} Property;
typedef VEC(Property) Properties;

/* Inherited ones too. */
Properties properties_of(Reader *reader, const Typed *type);

/* Never NULL: an unknown type gives SCHEMA_ANY. */
const Schema *schema_of(Reader *reader, Style style, Direction direction, const Typed *type);

/* The schema of a value bound from the path, the query or a header. */
const Schema *schema_of_text(Reader *reader, const Typed *type, const Attributes *attributes);

/* Whether binding reads the type from one piece of text. */
bool typed_is_simple(Reader *reader, const Typed *type);
bool typed_is_value(const Typed *type);
bool project_knows_nulls(const Project *project);

/* "OrderItems" as "order-items", for the separator `-`. */
const char *separated_words(Pool *pool, const char *name, char separator);
