/* What an adapter found in the source, in terms of HTTP alone. The gates are decided from these. */
#pragma once

#include "core/openapi/contract.h"

/* Stands in a URL or a route for a part that is known only at run time. */
#define HOLE "\x01"

/* Something that could not be read or followed. No reason means that there is no doubt. */
typedef struct {
    Location at;
    const char *reason;
} Doubt;
typedef VEC(Doubt) Doubts;

/* A piece of source, as byte offsets into the file's Text. */
typedef struct {
    Location at;
    uint32_t start, end;
} Site;
typedef VEC(Site) Sites;

/* ---- The service ---- */

typedef enum { BODY_UNKNOWN, BODY_NONE, BODY_PROBLEM, BODY_VALUE } BodyKind;

/* What makes the service give a response. One response can have several. */
typedef enum {
    CAUSE_CODE = 1 << 0,       /* the handler, or code that it reaches, returns or throws */
    CAUSE_VALIDATION = 1 << 1, /* the request breaks a rule of a validator or an attribute */
    CAUSE_BINDING = 1 << 2,    /* a parameter or the body cannot be read as its type */
    CAUSE_STATE = 1 << 3,      /* that code asks its store or a downstream; read only for a change */
} ResponseCause;

/* A response that the source declares or plainly returns, as it really goes out. */
typedef struct {
    int status;
    BodyKind body;
    const char *media_type; /* NULL where the source cannot tell */
    const Schema *schema;   /* may be NULL */
    Location at;
    bool implied; /* the framework supplies it (a binding 400, a 401), or shared code may: no row in coverage
                   */
    bool bare;    /* the handler gives it no body; middleware still may */
    bool has_location;
    bool untyped;       /* its body goes out with no Content-Type */
    bool contradicted;  /* a success that is declared, while the handler plainly returns only others */
    bool only_declared; /* an attribute or a convention claims it, and nothing was seen to give it */
    unsigned causes;    /* ResponseCause */

    /* The adapter's syntax nodes that lead to it, each at the innermost place where a condition decides so.
     */
    VEC(const void *) origins;
} RouteResponse;
typedef VEC(RouteResponse) RouteResponses;

/* Whether a value meets a parameter's constraints, such as "int:min(1)". What they mean is the stack's own.
 */
typedef bool ConstraintCheck(Pool *pool, const char *constraints, const char *value);

typedef enum { ROUTE_API, ROUTE_OTHER /* health, documentation, a page, gRPC, a socket */ } RouteKind;

typedef struct {
    RouteKind kind;
    const char *method;       /* in capitals; NULL takes any */
    const char *path;         /* "/orders/{id}": a leading slash, no constraints */
    const char *pattern;      /* "/orders/{id:int}", with its `?`, `*` and defaults */
    ConstraintCheck *accepts; /* for the constraints in `pattern`; NULL takes any value */
    const char *name;         /* of the handler; may be NULL */
    Location at;
    const char *unserved; /* "in Production", if only developers get it; read only for a change */
    bool secured;

    /* What a signed-in caller needs: one of each list, such as "role Admin" or "claim scope write". It is
     * left empty where only the gates are wanted. */
    VEC(Strings) demands;
    Parameters parameters;
    SecuritySchemes security; /* the ways to sign in that the service registers, where it is secured */
    const char *version;      /* of the API, where the service has versions; else NULL */
    const Schema *request;    /* of the body; NULL for none */
    const char *
        request_media_type; /* set with `request`: JSON, JSON Patch, or a form whose fields are its members */
    Strings validators;     /* the names of what may validate its requests, be that followed or not */
    bool request_optional;
    bool request_by_hand;        /* the handler reads it, so the framework refuses none */
    RouteResponses responses;    /* one status may have several, with different bodies */
    VEC(ResponseHeader) headers; /* that the handler sets by hand; read only for a change */
    bool responses_partial;      /* some return could not be followed, so a missing status proves nothing */
    const void *detail;          /* the adapter's own; may be NULL */
    const void *decided;         /* the same, for its Refiner */
} Route;
typedef VEC(Route) Routes;

typedef struct {
    const char *name, *project, *framework; /* "xUnit v2" */
} TestProject;

typedef struct {
    const char *name, *project;
    Strings frameworks; /* "net10.0" */
    Location frameworks_at;
    Location shown_at; /* a route that makes it a service */
    VEC(TestProject) test_projects;
    Routes routes;
    bool routes_partial;     /* some routes could not be followed: absence from `routes` proves nothing */
    bool routes_prefixed;    /* code that is not followed may put segments, such as a version, before them */
    RouteResponse unmatched; /* what a request that matches no route gets */
    Doubts unread;           /* files that could hold its tests and could not be read */
    Contracts contracts;     /* matched by the lens */
    const struct Surface *index; /* of its routes, made by the lens; NULL until then */
    const void *detail;          /* the adapter's own */
} Service;

/* ---- Its tests ---- */

/* What a test asserts of one response, counting only assertions that can fail. */
typedef struct {
    bool status;  /* the exact code; `Exchange.status` has it where it is known */
    bool success; /* mere success */
    bool content_type;
    bool body;    /* something of its content */
    bool problem; /* a member that a ProblemDetails has, or an extension */
    bool filled;  /* only that its text is not empty */
    bool empty;   /* that there is no body */
    bool whole;   /* a snapshot of the whole response */
    bool other;   /* more than mere success, yet none of these: a status range, NotNull on the body */
    Strings headers;
} Asserted;

typedef enum { ASPECT_STATUS, ASPECT_CONTENT_TYPE, ASPECT_BODY, ASPECT_HEADER, ASPECT_COUNT } Aspect;

/* The conditions under which a test may end, or skip, before an assertion, where they say nothing of the
 * response: a variable of the environment, the system, the date. */
typedef struct {
    bool asserted;
    int count;
    Location at; /* of the last */
} Escapes;

/* One request through an in-process client. */
typedef struct {
    const Service *service;
    const char *method;   /* in capitals; NULL if unknown */
    const char *path;     /* with a leading slash and maybe HOLEs, without host or query; NULL if unknown */
    Location at;          /* the line in the test that leads to the request */
    bool path_is_guessed; /* it counts only if a route takes it */
    int turn;             /* its order in the test; alternatives (branches that pick the request) share one */
    int status;           /* the code that the test names, pinned or not; else 0 */
    int tolerated;        /* an error code that it looks for and does not fail on; else 0 */
    bool expects_error;   /* it names a 4xx or 5xx code, asserts failure, or reads a ProblemDetails */
    bool reads_json, reads_problem;
    Strings read_members; /* of the class that its body is read as, where that is known */
    Asserted asserted;
    Escapes escapes[ASPECT_COUNT]; /* before the surest assertion of each kind */
    Doubt doubt;                   /* the response went where it cannot be followed */
    Sites trail;                   /* the calls from the test down to the one that sends, outermost first */
} Exchange;

typedef enum {
    RESULT_DROPPED,    /* never awaited, or its Success never asserted */
    RESULT_SUPPRESSED, /* asserted in a way that cannot fail the test */
    RESULT_UNFOLLOWED, /* handed to a method without source */
    RESULT_NEGATIVE,   /* asserted to be a failure */
    RESULT_ASSERTED,
} ResultUse;

/* One Layer 2 call. */
typedef struct {
    const char *service_id;          /* "title:version"; NULL if unknown */
    VEC(const Service *) referenced; /* the services that its test hosts, else that its project references */
    Location at;                     /* the TestEndpointAsync call */
    Doubt runner_doubt;              /* its runner could not be told, so it may not be Layer 2 */
    ResultUse use;
    Location use_at;    /* the assertion, what suppresses it, or the call */
    const char *reason; /* unless asserted: "a catch swallows the assertion" */
    Sites trail;
} Verification;

/* The order counts: from TARGET_SETTING on they belong to a test host, and from TARGET_LEFT_IN_PLACE on to
 * the service. */
typedef enum {
    TARGET_REQUEST,       /* a request URI or BaseAddress of a real client */
    TARGET_IN_PROCESS,    /* the same on the in-process client */
    TARGET_TEST_ENDPOINT, /* Layer 2's */
    TARGET_SETTING,       /* a downstream's address given to the test host */
    TARGET_LEFT_IN_PLACE, /* a client of the service that the test's host does not replace */
    TARGET_GUARDED,       /* a client of the service that it does: evidence for a pass */
} TargetKind;

/* Why a test's override of a setting has no effect. */
typedef enum {
    OVERRIDE_NONE,
    OVERRIDE_LATE,   /* it comes after the service has read the setting */
    OVERRIDE_HIDDEN, /* the service's own files come after it, or it never arrives */
} Override;

/* An address that a test or its host aims at. The lens tells local from live. */
typedef struct {
    TargetKind kind;
    const char *address;    /* maybe with HOLEs; a HOLE for a host is one supplied at run time */
    Location at;            /* the literal or setting that holds the host */
    const char *client;     /* the client or setting by name; may be NULL */
    const char *doubt;      /* why the address is unknown, such as that it is read from the environment */
    Location host_at;       /* where the test's host is declared, for TARGET_LEFT_IN_PLACE */
    const Service *service; /* whose host it concerns; NULL for every service of the test */
    Override override;
} Target;
typedef VEC(Target) Targets;

/* One execution of a test: a theory has one for each row. */
typedef struct {
    const char *name; /* "OrderTests.Known_order_is_returned" */
    Location at;
    const char *not_running; /* why not: "it is skipped"; NULL if it runs */
    const char *host;        /* the factory or fixture that it uses, by name; may be NULL */
    VEC(Exchange) exchanges;
    VEC(Verification) verifications;
    Targets targets;
    Strings files;       /* every file whose code it runs, outside the service */
    bool verifies_mock;  /* it calls Microcks' VerifyAsync */
    bool out_of_process; /* it sends a request over the network, maybe to one of `doubted` */
    /* It may send requests that cannot be seen: a syntax error, a limit, an in-process client handed to a
     * method without source. */
    Doubt doubt;
    VEC(const Service *) doubted; /* the services that this may concern */
} TestRun;

typedef struct {
    VEC(Service) services; /* by project path; the array never moves once tests point into it */
    VEC(TestRun) tests;    /* only those with a request, a verification, a mock or a doubt */
    void *workspace;       /* the adapter's own */

    /* Set beforehand where only the gates are wanted, to save time: a route that no test requests may then
     * lack its parameters and responses. */
    bool gates_only;
    bool uncompared; /* likewise where there is no base: routes may then lack their `demands` */
    bool is_base;    /* of a change: the next scan will be nearer to the one before it, so nothing is kept */
} Facts;
