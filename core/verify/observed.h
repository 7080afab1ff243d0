/* What each request was seen to get, kept in the cache folder for as long as the files stay as they are. It
 * has names and kinds, and no value of a body. */
#pragma once

#include "core/engine.h"
#include "core/verify/inputs.h"
#include "core/verify/measurement.h"

/* What every response to one request had in common. */
typedef struct {
    int status; /* 0 where they differed, or none was seen; then so is the rest */
    bool has_body;
    const char *media_type; /* NULL where they differed; empty where none had one */
    const Schema *schema;   /* with the members that all had, as required; may be NULL */
    bool echoes_status;     /* a member `status` held the code */
    Strings headers;        /* those that the contract requires, and all had */
} Observed;

/* A failure to write is ignored: nothing is lost but a convenience. */
void observed_save(Pool *pool, const Inputs *inputs, const Service *service, const Measurement *measured);

/* Observed by observed_key(); empty unless the service was verified with its files as they are now. */
Map observed_load(Pool *pool, const Scan *scan, const Service *service);

const char *observed_key(Pool *pool, const Exchange *exchange);
