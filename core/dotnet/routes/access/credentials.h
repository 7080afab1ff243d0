/* What a value takes from the request, to tell who calls and what is asked for. */
#pragma once

#include "core/dotnet/routes/access/origins.h"

/* The framework's claim types are long URIs, so they go by their names in C#. */
#define CLAIM_TYPES "ClaimTypes."
#define CLAIM_ID CLAIM_TYPES "NameIdentifier"
#define CLAIM_NAME CLAIM_TYPES "Name"
#define CLAIM_ROLE CLAIM_TYPES "Role"

typedef enum {
    READS_NOTHING,
    READS_CLAIM,
    READS_HEADER,
    READS_ITEM,  /* of HttpContext.Items */
    READS_TOKEN, /* a cookie, the session or the query */
    READS_PATH,  /* this and those below are the same for every caller */
    READS_METHOD,
    READS_METADATA, /* the endpoint's attributes of one type */
} Carrier;

/* The SHA-256 of a key, as bytes or in a form that a service keeps. */
typedef enum { DIGEST_NONE, DIGEST_BYTES, DIGEST_UPPER_HEX, DIGEST_LOWER_HEX, DIGEST_BASE64 } Digest;

typedef struct {
    Carrier reads;
    Digest digest;
    const char *name;
    const char *member;    /* of the claim or item, where one is read: "Type", "Role" */
    const char *parsed_as; /* "Guid", "int"; or NULL */
    const char *separator; /* that it is split at; or NULL */
    bool qualified;        /* a claim counts only from some issuer */
} Credential;

/* What that very node reads. */
Credential credential_at(Expression value);

/* What the value is made from. */
Credential credential_behind(Expression value);

/* The claim type that a constant names, or NULL. */
const char *claim_type_of(Expression value);

/* The type that a call such as `Guid.Parse(x)` or `Convert.ToInt32(x)` reads its first argument as, or NULL.
 */
const char *type_parsed_by(const CsNode *node);
