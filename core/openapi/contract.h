/* OpenAPI 3.0, 3.1 and Swagger 2 as one model, with every $ref followed. */
#pragma once

#include "core/openapi/schema.h"

typedef struct {
    const char *media_type;
    const Schema *schema; /* may be NULL */
    Examples examples;
} Content;
typedef VEC(Content) Contents;

typedef struct {
    const char *name;
    bool required;
    const Schema *schema; /* may be NULL */
    Location at;
} ResponseHeader;

typedef struct {
    const char *status; /* the key as written: "200", "4XX" or "default" */
    const char *description;
    Location at;
    Contents contents;
    VEC(ResponseHeader) headers;
    Strings microcks_refs;
    bool unfollowed;   /* its $ref, or a header's, could not be followed: it may promise more than this */
    bool implied;      /* in the source: only the framework, or shared code, supplies it */
    bool may_be_empty; /* in the source: it can go out with no body, whatever `contents` holds */
} Response;

typedef struct {
    const char *method; /* in capitals */
    const char *path;   /* as the contract spells it, without the base path */
    const char *id;     /* may be NULL */
    Location at;
    Parameters parameters; /* the path item's too */
    Contents request;
    bool request_required;
    bool secured;
    SecuritySchemes security; /* each that any of its requirements names */
    VEC(Response) responses;
    bool responses_partial; /* in the source: the handler may answer more than was seen */
    const Doc *source;      /* in a document; else NULL */
    const void *route;      /* in the source, its first Route; else NULL */
} Operation;

/* One exchange of a Microcks APIExamples file. */
typedef struct {
    const char *operation; /* "GET /orders/{id}" */
    const char *name;
    const Doc *request, *response;
} ApiExample;

/* What could not be read or followed. */
typedef struct {
    Location at;
    const char *message;
} ContractProblem;

typedef struct {
    const char *path;
    const char *title, *version; /* NULL where missing */
    Strings base_paths;          /* from `servers` or `basePath`, with no slash at the end; "" for the root */
    VEC(Operation) operations;
    VEC(Operation) calls; /* whose `path` is "webhook NAME" or "callback NAME of POST /orders" */
    Strings parts;        /* other files that $ref leads to */
    Strings secondaries;  /* its APIExamples and APIMetadata files */
    VEC(ApiExample) api_examples;
    VEC(ContractProblem) problems;
    VEC(ContractProblem)
    notes;       /* on secondary files that Microcks would refuse or skip; no gate needs them */
    bool broken; /* it could not be parsed; `problems` says why */
    bool
        incomplete; /* a $ref that holds operations or responses could not be followed: some may be missing */
    bool swagger;   /* Swagger 2, whose examples Microcks does not import */
    bool pinned;    /* written from the source and kept beside the tests, which hold the service to it */
    const Doc *root;
} Contract;
typedef VEC(const Contract *) Contracts;

/* At the top of a pinned contract: `service` is its project, `replaces` the documents that its build writes.
 */
#define PINNED_KEY "x-contract-lens"
