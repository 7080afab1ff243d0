/* JSON values made from schemas: ones that fit, and ones that must be refused. */
#pragma once

#include "core/openapi/schema.h"

typedef struct {
    Pool *pool;
    bool every_member;   /* the schema does not tell which members a request needs */
    const char *trouble; /* the first value that could not be made up, as what to arrange */
    unsigned made;       /* how many values so far; past a limit, objects and arrays stay empty */
} Sampler;

/* The schema's own example, default, constant or first enumerated value; else NULL. */
const Doc *value_given(const Schema *schema);

/* A value that fits. `name`, that of its member or parameter, makes it plausible. */
const Doc *value_sample(Sampler *sampler, const Schema *schema, const char *name);

/* The valid object with each member broken that has a bound; NULL if none has. With `blank`, the other texts
 * are emptied and numbers made negative too, which hand-written checks commonly refuse. */
const Doc *value_spoiled(Pool *pool, const Schema *schema, const Doc *valid, bool blank);

/* Another text for each `number` if the value is a made-up one; else the value itself. */
const Doc *value_varied(Pool *pool, const Doc *value, unsigned number);

/* The object with that member added, or its value replaced. */
const Doc *value_with(Pool *pool, const Doc *object, const char *key, const Doc *value);
const Doc *value_scalar(Pool *pool, DocKind kind, const char *text);

/* Whether the name is that of an identifier: `id`, `orderId`, `order_id`. */
bool name_is_id(const char *name);
