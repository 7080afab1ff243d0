/* C# types as the JSON that the serializer makes of them. */
#pragma once

#include "core/dotnet/routes/attributes.h"

/* A public property or field, or a positional record's parameter. */
typedef struct {
    const char *name;
    const Typed *type;
    Attributes attributes;
    Location at;
    bool is_field, is_write_only;
    bool is_conditional; /* it has a ShouldSerialize method */
    Expression initial;  /* its initializer or default value; may be none */
    bool is_required;    /* the `required` modifier */
    bool has_default;    /* an initializer or a default value */
    bool is_set;         /* nothing can create the object and leave it null */
    bool is_parameter;   /* of a positional record, with no default */
    bool is_computed;    /* a getter with a body, and no setter */
    bool is_read_only;   /* the same, and no request can give it through a constructor */
    bool knows_nulls;    /* declared where nullable reference types are on */
} Property;
typedef VEC(Property) Properties;

/* Inherited ones too. */
Properties properties_of(Reader *reader, const Typed *type);

/* In a response, `required` means always written; in a request, refused when missing. */
typedef enum { AS_RESPONSE, AS_REQUEST } Direction;

/* Never NULL: an unknown type gives SCHEMA_ANY. */
const Schema *schema_of(Reader *reader, Style style, Direction direction, const Typed *type);

/* The same where the service calls the serializer itself. */
const Schema *schema_by_hand(Reader *reader, const JsonSettings *json, Direction direction,
                             const Typed *type);

/* A copy that allows null too. */
const Schema *schema_or_null(Pool *pool, const Schema *schema);

/* As schema_of() for a request, whose DataAnnotations `checker` applies. */
const Schema *schema_of_request(Reader *reader, Style style, const Typed *type, Checker checker);

/* The schema of a value bound from the path, the query, a header or a form; NULL if it is not known. */
const Schema *schema_of_text(Reader *reader, const Typed *type);

/* The same for an object or a list whose members are bound from the query or a form, one by one. */
const Schema *schema_of_fields(Reader *reader, Style style, const Typed *type, Checker checker);

/* Whether binding reads the type from one piece of text. */
bool typed_is_simple(Reader *reader, const Typed *type);
bool project_knows_nulls(const Project *project);

/* "OrderItems" as "order-items", for the separator `-`. */
const char *separated_words(Pool *pool, const char *name, char separator);
