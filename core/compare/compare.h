/* The one comparison of two descriptions of an API, be they documents or a service's source. */
#pragma once

#include "core/openapi/contract.h"

typedef VEC(Location) Lines;

/* What a difference means to a client that was written against the older description. In rising order. */
typedef enum { IMPACT_HARMLESS, IMPACT_UNKNOWN, IMPACT_BREAKING } Impact;

/* The part of an operation that differs. */
typedef enum {
    PART_OPERATION,
    PART_SECURITY,
    PART_PARAMETER,
    PART_REQUEST_BODY,
    PART_REQUEST_MEDIA,
    PART_REQUEST_MEMBER,
    PART_STATUS,
    PART_HEADER,
    PART_RESPONSE_BODY,
    PART_RESPONSE_MEDIA,
    PART_RESPONSE_MEMBER,
    PART_COUNT,
} Part;

/* How it differs. */
typedef enum {
    VERB_ADDED,
    VERB_REQUIRED_ADDED,
    VERB_REMOVED,
    VERB_RENAMED,
    VERB_CHANGED,
    VERB_DEPRECATED,
    VERB_BECAME_REQUIRED,
    VERB_BECAME_OPTIONAL,
    VERB_BECAME_NULLABLE,
    VERB_BECAME_NON_NULL,
    VERB_TYPE_CHANGED,
    VERB_FORMAT_CHANGED,
    VERB_DEFAULT_CHANGED,
    VERB_VALUE_ADDED,
    VERB_VALUE_REMOVED,
    VERB_ALTERNATIVE_ADDED,
    VERB_ALTERNATIVE_REMOVED,
    VERB_NARROWED,
    VERB_WIDENED,
    VERB_UNVALIDATED,
    VERB_UNFOLLOWED,
    VERB_COUNT,
} Verb;

/* One difference in one operation. */
typedef struct Difference {
    Part part;
    Verb verb;
    Impact impact;
    const Operation *old, *new;          /* one is NULL where the operation comes or goes */
    const char *status;                  /* of the response that it concerns, as it was; else NULL */
    const char *name;                    /* a parameter, a header, or a member's path; else NULL */
    const char *description;             /* "response 200: member 'driver.name' is removed" */
    const char *gist;                    /* the same wherever its cause shows: "Driver.name is removed" */
    const Schema *old_shape, *new_shape; /* what holds the member; either may be NULL */
    Lines old_lines, new_lines;          /* what speaks of it on each side, the most exact first */
    uint32_t old_exact, new_exact;       /* how many of those are its very own, and not what holds it */
    bool exposes;                        /* callers who were kept out are now let in */
    bool tolerated;                      /* a response still validates against the older description */
} Difference;
typedef VEC(Difference) Differences;

/* "response-member-removed". */
const char *difference_kind(Pool *pool, const Difference *difference);

/* The operation as it was, or else as it is. */
const Operation *difference_operation(const Difference *difference);

/* Two documents, or two states of a service's source. Neither may be broken. */
Differences compare_contracts(Pool *pool, const Contract *old, const Contract *new);

/* An operation of a contract, and the one in the source that serves it. */
typedef struct {
    const Operation *old, *new;
} OperationPair;
typedef VEC(OperationPair) OperationPairs;

/* Where the source, for certain, does not keep what the contract promises. All of these are breaking. */
Differences compare_with_source(Pool *pool, const Contract *contract, const Contract *source,
                                const OperationPairs *pairs);

/* Whether the source only declares the response, and nothing was seen to give it. */
bool is_mere_claim(const Operation *operation, const Response *response);

/* "string (uuid)", "array of Order", "integer or null". */
const char *schema_summary(Pool *pool, const Schema *schema);
