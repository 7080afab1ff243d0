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
    Strings headers;
    BodyCheck body;
    const Schema *schema; /* may be NULL */
} Expectation;

typedef struct TestCase TestCase;
struct TestCase {
    ResponseKey key;
    Promise promise;
    bool covered; /* the service's tests assert all of it already */
    Request request;
    Expectation expect;
    const char *means;   /* how the response is provoked: "an unknown id"; may be NULL */
    const char *arrange; /* what stands in its way, as an instruction; NULL if it runs */
    bool changes_state;
    bool held; /* it stays off until the host has a test store */

    /* The POST that makes the resource for which CREATED_ID stands, or NULL, and where its id is answered. */
    const Request *creation;
    const SchemaMember *id_member;
    unsigned reuses; /* how many other tests create a resource with this one's request */
};
typedef VEC(TestCase *) TestCases;

/* Layer 2's run. */
typedef struct {
    const char *service_id; /* "title:version" */
    const char *base_path;
    const char *main;
    Strings secondaries;
    Strings operations; /* "GET /orders/{id}" */
    Strings stateful;   /* those that change state or are held */
} MicrocksRun;

typedef struct {
    TestCases cases;
    const MicrocksRun *microcks; /* NULL for no Layer 2 */
    bool has_layer_2;            /* some test of the service runs Microcks already */
} Blueprint;

/* What a handler depends on before it gives one response. */
typedef struct {
    const char *downstream; /* the class that calls out over HTTP; or NULL */
    bool store;             /* a database that the service does not set up by itself */
    bool raw_body;          /* it reads a form, a file or the body's stream by itself */
    bool refuses;           /* it checks credentials by itself */
} Needs;

/* What a stack knows of a service and of the host that will run it. */
typedef struct Traits Traits;
struct Traits {
    bool has_store;
    bool starts_on_store;     /* its start-up migrates a database server, so no test may run before there is a
                                 test store */
    const char *no_challenge; /* what to arrange for a request without credentials to get a 401; or NULL */

    /* `returned` may be NULL; `success` says whether the response is what the handler is there for. */
    Needs (*needs)(Traits *traits, const Route *route, const RouteResponse *returned, bool success);

    /* What a request that cannot be bound gets from that route; NULL if that is not known. */
    const RouteResponse *(*unbound)(Traits *traits, const Route *route);
};

/* How a service's tests are built and run. */
typedef struct {
    const char *display; /* as a person would type it at the root */
    const char *folder;  /* where the two commands start */
    Strings environment; /* "NAME=value" */
    Strings build;
    Strings test;            /* its last argument, the folder for the TRX files, is still to be added */
    const char *switch_file; /* the host that reads CONTRACT_LENS_CORRUPT; NULL if there is none */
} TestCommand;

typedef struct Scaffolder Scaffolder;
struct Scaffolder {
    const char *input_endings; /* of the files that decide how the tests come out, space-separated */

    /* NULL, with the result's blocker set, where no tests can be placed. */
    Traits *(*study)(Scaffold *result, Pool *pool, const Scan *scan);

    /* Adds the files, the tests, the notes and the test command to the result. */
    void (*write)(Scaffold *result, Traits *traits, const Blueprint *blueprint);

    /* False where the service has no test project. */
    bool (*find_command)(TestCommand *command, Pool *pool, const Scan *scan, const Service *service);
};

/* Adds a sentence to the result's notes. */
void scaffold_note(Scaffold *result, Pool *pool, const char *format, ...) PRINTF_LIKE(3);
