/* What may be asserted of a response without guessing: what its contract or its source says, else
 * what `verify` saw, and never a value on which two of those disagree. */
#pragma once

#include "core/fix/mender.h"

#define ASK_VERIFY "; `verify` can observe it"

/* A JSON value that the body must have. */
typedef struct {
    const char *member; /* NULL for the body itself */
    SchemaType type;    /* SCHEMA_ANY for a member of which only its presence is known */
    int number;         /* its value, where that is known; else 0 */
} BodyCheck;
typedef VEC(BodyCheck) BodyChecks;

/* Where a part is not known, its `no_` field says why. */
typedef struct {
    const char *response; /* "GET /orders/{id} 404" */
    int status;
    const char *no_response; /* which response the request gets is not known, so nothing else is */
    const char *no_status;
    const char *media_type, *no_media_type; /* the first is empty where none is sent */
    bool is_empty;
    bool negotiable;   /* another media type may be sent on request */
    bool may_not_bind; /* a malformed request gets the same code from the framework, in another form */
    bool is_problem;
    BodyChecks checks; /* none for a body that is not JSON, of which only its presence is known */
    const char *no_body;
    Strings headers;
    const char *no_header; /* why one that the contract requires is not among them */
    Strings observed;      /* the parts that only a run showed: "status", "content-type", "body" */
    bool confirmed;        /* a run showed this very request getting it */
} Expected;

Expected expected_of(Mender *mender, const Exchange *exchange);

/* Leaves in `expected` only what also holds of `other`, a response that the same code receives. */
void expected_narrow(Pool *pool, Expected *expected, const Expected *other);
