/* One tree, with line numbers, for YAML and JSON. */
#pragma once

#include "core/base/error.h"
#include "core/base/location.h"
#include "core/base/map.h"
#include "core/base/vec.h"

enum {
    DOC_DEEPEST = 200,                  /* levels of nesting, aliases expanded */
    DOC_MOST_ALIASED = 32 * 1024 * 1024 /* bytes that a YAML document's aliases may stand for */
};

/* The order counts: scalars without quotes, the string, then the containers. */
typedef enum { DOC_NULL, DOC_BOOL, DOC_NUMBER, DOC_STRING, DOC_LIST, DOC_MAP } DocKind;

typedef struct Doc Doc;

typedef struct {
    const char *key; /* NULL in a list */
    int line;        /* of the key */
    const Doc *value;
} DocEntry;

struct Doc {
    DocKind kind;
    bool in_line; /* a list that YAML shows on one line */
    Location at;
    const char *text;      /* a scalar's value, as spelled */
    VEC(DocEntry) entries; /* in the file's order; a repeated key is there twice */
    const Map *index;      /* of a large map; else NULL */
    const Doc *target;     /* where its $ref leads, once a contract has followed that; else NULL */
};

/* Aliases and merge keys are resolved. JSON may have comments and trailing commas, as .NET settings do.
 * Of several YAML documents the first is read. Bytes that are not UTF-8 read as U+FFFD. Any thread may call
 * these. */
const Doc *doc_parse_yaml(Pool *pool, const char *path, const char *text, size_t size, Error *error);
const Doc *doc_parse_json(Pool *pool, const char *path, const char *text, size_t size, Error *error);

/* One or the other, by the path's extension. */
const Doc *doc_parse(Pool *pool, const char *path, const char *text, size_t size, Error *error);

/* The value under that key, or NULL; `map` may be NULL or no map. Of a repeated key, the last. */
const Doc *doc_get(const Doc *map, const char *key);

/* The scalar under that key; NULL if there is none, or it is null. */
const char *doc_text(const Doc *map, const char *key);
bool doc_is_true(const Doc *map, const char *key);

/* The document if it is of that kind, else an empty one: for loops over `entries`. */
const Doc *doc_as(const Doc *doc, DocKind kind) __attribute__((returns_nonnull));

/* The value as JSON: on one line if `indent` is 0, else with that many spaces for each level. */
const char *doc_to_json(Pool *pool, const Doc *doc, int indent);
const char *doc_to_yaml(Pool *pool, const Doc *doc);

/* For those who build a tree: a new node, and the call that closes a map once its entries are in. */
Doc *doc_new(Pool *pool, DocKind kind, Location at);
void doc_close_map(Pool *pool, Doc *map);
Doc *doc_scalar(Pool *pool, DocKind kind, const char *text);

/* Appends to a list, for a NULL key, or to a map. A NULL value or text adds nothing. */
void doc_add(Pool *pool, Doc *doc, const char *key, const Doc *value);
void doc_add_text(Pool *pool, Doc *doc, const char *key, const char *text);

/* The same for a new, empty map or list, which is returned. */
Doc *doc_open(Pool *pool, Doc *doc, const char *key, DocKind kind);

/* A copy of the map, which may be NULL, with that key's value replaced or added at the end. */
const Doc *doc_with(Pool *pool, const Doc *map, const char *key, const Doc *value);
