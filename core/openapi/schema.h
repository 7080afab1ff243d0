/* The shape of a JSON value, whether a contract or the source declares it. Schemas may form cycles. */
#pragma once

#include "core/openapi/document.h"

typedef enum {
    SCHEMA_ANY,
    SCHEMA_OBJECT,
    SCHEMA_ARRAY,
    SCHEMA_STRING,
    SCHEMA_INTEGER,
    SCHEMA_NUMBER,
    SCHEMA_BOOLEAN,
} SchemaType;

typedef struct Schema Schema;

typedef struct {
    const char *name; /* as on the wire */
    const Schema *schema;
    bool required;
} SchemaMember;

struct Schema {
    SchemaType type;
    bool nullable;
    const char *format;
    const Schema *items;
    VEC(SchemaMember) members;        /* those of `allOf` included */
    const Doc *source;                /* for examples, enum and bounds, `allOf` merged in; may be NULL */
    VEC(const Schema *) alternatives; /* of `oneOf` or `anyOf`, where several are not null */
    bool read_only, write_only;
};

typedef enum { IN_PATH, IN_QUERY, IN_HEADER, IN_COOKIE } ParameterPlace;

typedef struct {
    const char *name; /* NULL for a single, unnamed example */
    const Doc *value;
} Example;
typedef VEC(Example) Examples;

typedef struct {
    const char *name;
    ParameterPlace place;
    bool required;
    const Schema *schema; /* may be NULL */
    Examples examples;
} Parameter;
typedef VEC(Parameter) Parameters;
