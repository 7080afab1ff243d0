/* The tests to write, in terms of HTTP alone, and what a stack supplies to have them written. */
#pragma once

#include "core/scaffold/request.h"
#include "core/scaffold/scaffold.h"

/* What a test asserts of the body. */
typedef enum {
    EXPECT_NOTHING,
    EXPECT_EMPTY,
    EXPECT_CONTENT, /* some bytes */
    EXPECT_JSON,
    EXPECT_PROBLEM, /* a ProblemDetails with the response's status */
} BodyCheck;

typedef struct {
    int status;
    const char *media_type; /* NULL where none is asserted */
    bool untyped;           /* there is asserted to be none */
    Strings headers;
    BodyCheck body;
    const Schema *schema; /* may be NULL */
} Expectation;

typedef enum {
    CALLER_ANONYMOUS,
    CALLER_ALLOWED,
    CALLER_FORBIDDEN, /* signed in, without the right */
    CALLER_STRANGER,  /* with the right, but not the user who arranged things */
    CALLER_NEWCOMER,  /* with the right, and no row in the store */
} CallerKind;

/* What a downstream is made to answer. */
typedef struct {
    const char *path; /* NULL for every call */
    int status;       /* or REPLY_NONE or REPLY_LATE */
    const Doc *body;  /* may be NULL */
} Stub;

/* What goes with a request. */
typedef struct {
    CallerKind caller;
    const char *role; /* one that the handler itself asks for; may be NULL */
    VEC(Stub) stubs;
    const char *file_type, *file_name; /* of its uploads */
    bool huge_files; /* just below what a server takes by default, and so above a handler's own limit */
} Circumstances;

typedef enum { STEP_REQUEST, STEP_ADD_ROW, STEP_LAST_ROW, STEP_UPDATE_ROW } TestStepKind;

/* What a request's step gives its links: the body, the end of `Location`, or the `ETag`. */
typedef enum { YIELD_NOTHING, YIELD_BODY, YIELD_LOCATION, YIELD_ETAG } Yield;

/* What a test does where a request of its own arranging fails: it adds a row instead, or else is skipped. */
typedef struct {
    const struct TestCase *test; /* that fails for the same request */
    const char *entity;          /* of the row; NULL for none */
    const Doc *values; /* those that the body does not have by name, with the request's links; or NULL */
    const char *key;   /* where the answer has the key: "data.id", "" for all of it, or NULL */
} Fallback;

/* One thing that a test does before its own request. */
typedef struct TestStep {
    TestStepKind kind;
    const char *noun; /* of its result: "work-order" */
    const char *name; /* in words, unique for what it does: "work-order", "submit application" */
    Request request;  /* for a row, only the body, which holds its values, and the links */
    Circumstances circumstances;
    Yield yield;
    const char *entity;       /* of a row */
    unsigned times;           /* how many such rows; 0 for one */
    bool may_exist;           /* start-up may have seeded a row with these values, which will do */
    const Doc *key;           /* of the row to update */
    const Fallback *fallback; /* NULL where a failure fails the test */
} TestStep;
typedef VEC(TestStep *) TestSteps;

typedef struct TestCase {
    ResponseKey key;
    Promise promise;
    bool covered; /* the service's tests assert all of it already */
    TestSteps steps;
    Request request;
    Circumstances circumstances;
    Expectation expect;
    const char *means;   /* how the response is provoked: "an unknown id"; may be NULL */
    const char *arrange; /* what stands in its way, as an instruction; NULL if it runs */
} TestCase;
typedef VEC(TestCase *) TestCases;

/* Layer 2's run: see microcks.h. */
typedef struct MicrocksRun MicrocksRun;

typedef struct {
    TestCases cases;
    const MicrocksRun *microcks; /* NULL for no Layer 2 */
    bool has_layer_2;            /* some test of the service runs Microcks already */
} Blueprint;

/* Who may call a route. */
typedef struct {
    bool secured;
    bool has_caller;                        /* a test signs in, secured or not */
    bool can_forbid;                        /* some signed-in caller is refused */
    int anonymous_status, forbidden_status; /* what those get; 0 if it is not known */
    bool forbids_nameless;                  /* the refused caller only lacks an id */
    const char *trouble;                    /* why no caller can be made, as what to arrange; or NULL */
} Admission;

/* A kind of row that a test can add to the store by itself. */
typedef struct {
    const char *name, *key;
    Strings fields;
    bool seeded;          /* start-up may give the store some */
    Strings needed;       /* the texts and ids that cannot be null */
    VEC(Strings) unique;  /* each unique index's fields */
    Strings owner_fields; /* those that name the user whom it belongs to */
} Entity;

/* The entity of a service's own roles, and its field that names each. It is all zero where there is none. */
typedef struct {
    const char *entity, *field;
    bool one_each; /* a user refers to one, rather than being linked to any number */
} RoleTable;

/* What a stack knows of a service and of the host that will run it. */
typedef struct Traits Traits;
struct Traits {
    bool starts_empty; /* it keeps its state in a database, which each test gets anew */
    VEC(Entity) entities;
    VEC(const Doc *) settings; /* that it reads under test, those that count most first */
    const char *user_entity;   /* of which a caller has a row; may be NULL */
    bool caller_has_password;  /* that row's is the made-up one */
    RoleTable roles;

    const Behaviour *(*behaviour)(Traits *traits, const Route *route);
    Admission (*admission)(Traits *traits, const Route *route);
};

/* The one of that name; or NULL. */
const Entity *traits_entity(const Traits *traits, const char *name);

typedef struct Scaffolder Scaffolder;
struct Scaffolder {
    /* NULL, with the result's blocker set, where no tests can be placed. */
    Traits *(*study)(Scaffold *result, Pool *pool, const Scan *scan);

    /* Adds the files, the tests, the notes and the test command to the result. */
    void (*write)(Scaffold *result, Traits *traits, const Blueprint *blueprint);
};

/* Adds a sentence to the result's notes. */
void scaffold_note(Scaffold *result, Pool *pool, const char *format, ...) PRINTF_LIKE(3);
