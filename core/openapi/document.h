/* One tree, with line numbers, for YAML and JSON. */
#pragma once

#include "core/base/error.h"
#include "core/base/location.h"
#include "core/base/vec.h"

typedef enum { DOC_NULL, DOC_BOOL, DOC_NUMBER, DOC_STRING, DOC_LIST, DOC_MAP } DocKind;

typedef struct Doc Doc;

typedef struct {
    const char *key; /* NULL in a list */
    int line;        /* of the key */
    const Doc *value;
} DocEntry;

struct Doc {
    DocKind kind;
    Location at;
    const char *text; /* a scalar's value, as spelled */
    VEC(DocEntry) entries;
};

/* Aliases and merge keys are resolved. JSON may have comments and trailing commas, as .NET settings do. */
const Doc *doc_parse_yaml(Pool *pool, const char *path, const char *text, size_t size, Error *error);
const Doc *doc_parse_json(Pool *pool, const char *path, const char *text, size_t size, Error *error);

/* The value under that key, or NULL; `map` may be NULL or no map. */
const Doc *doc_get(const Doc *map, const char *key);

/* The scalar under that key, or NULL. */
const char *doc_text(const Doc *map, const char *key);

/* The value as JSON: on one line if `indent` is 0, else with that many spaces for each level. */
const char *doc_to_json(Pool *pool, const Doc *doc, int indent);
