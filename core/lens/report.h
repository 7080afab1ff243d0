/* What the lens decided. A report never changes; it points into the facts, and dies with their pool. */
#pragma once

#include "core/base/map.h"
#include "core/lens/facts.h"

typedef enum {
    GATE_K1,
    GATE_K2,
    GATE_K3,
    GATE_K4,
    GATE_K5,
    GATE_COUNT,
    GATE_API = GATE_COUNT, /* no gate, but a section beside them: it judges only a change */
    SECTION_COUNT,
} Gate;

/* In rising order: over several services or gates, the greatest counts. */
typedef enum { OUTCOME_SKIPPED, OUTCOME_PASS, OUTCOME_INCONCLUSIVE, OUTCOME_FAIL } Outcome;

typedef struct {
    const char *id;       /* "K4" */
    const char *title;    /* "Response asserted" */
    const char *severity; /* "blocker" or "high" */
    const char *rule;     /* one sentence: when it holds */
} GateInfo;

typedef VEC(Location) Locations;

/* One response of a service, and what is promised of it. Any pointer may be NULL. */
typedef struct {
    const char *method;
    const char *path; /* the contract's spelling, else the source's, else the request's with {…} for HOLEs */
    int status;       /* 0 for an error whose code the test does not name, or a contract's range */
    const Contract *contract;
    const Operation *operation;
    const Response *declared; /* by the contract */
    const Route *route;
    const RouteResponse *returned; /* by the source; the service's `unmatched` where no route matches */
    BodyKind body;                 /* what K4 takes its body to be */
    const char *media_type;        /* where the contract or else the source names one */
    Strings headers;               /* that a test must assert */
} Promise;

/* The order counts: the `api` kinds come last, in the order in which reports show them. */
typedef enum {
    DEFECT_NO_BASELINE,      /* K1; `test` is one that would be Layer 1 if it ran, or NULL */
    DEFECT_LAYER_2_MISSING,  /* K2 */
    DEFECT_LAYER_2_UNWANTED, /* K2 */
    DEFECT_RESULT_UNUSED,    /* K3: dropped or suppressed, as `verification->use` says */
    DEFECT_NOT_RUNNING,      /* K3 */
    DEFECT_ONLY_NEGATIVE,    /* K3 */
    DEFECT_WEAK_RESPONSE,    /* K4 */
    DEFECT_LIVE_HOST,        /* K5 */
    DEFECT_MEASURED,        /* any gate: a run of the tests showed it, so nothing of the facts is behind it */
    DEFECT_BREAKING_CHANGE, /* api, as are the rest */
    DEFECT_OPENED_OPERATION,
    DEFECT_NEW_DRIFT,
    DEFECT_UNTESTED_OPERATION,
    DEFECT_LOST_COVERAGE,
} DefectKind;

typedef struct {
    const char *id;       /* "D1", by its order in this report; "A1" if allowed */
    const char *identity; /* the same from scan to scan when lines move; unique in a report */
    Gate gate;
    DefectKind kind;
    const Service *service;
    Location at;
    Locations also;
    const char *subject; /* "GET /orders/{id} 404", a host, a test's name */
    const char *brief;   /* "lacks content type, body" */
    Strings missing;     /* K4: "status", "content-type", "body", "header:NAME" */
    const char *excerpt; /* the line at `at` as saved, without its indentation; NULL if it cannot be read */
    const char *description, *suggestion;
    bool preexisting;           /* the base of the change had it too, so it fails nothing */
    const char *allowed_reason; /* from its allow comment; else NULL */

    /* What is behind it, each NULL where it does not apply. */
    const TestRun *test;
    const Exchange *exchange;
    const Promise *promise;
    const Verification *verification;
    const Target *target;
    const struct Cause *cause; /* api; see diff.h */
    Location comment_at;       /* where its allow comment belongs, if not at `at`; else nowhere */
} Defect;
typedef VEC(Defect) Defects;

/* Something that a gate needs and that could not be read or followed. */
typedef struct {
    Gate gate;
    const Service *service; /* NULL for a file that could hide a service */
    Location at;
    const char *subject; /* the response or call; may be NULL */
    const char *reason;
    const char *excerpt; /* may be NULL */
    Strings asserted;    /* K4: what is seen to be asserted of the responses that it leaves in doubt */
    bool preexisting;
} Unknown;

/* A reason to believe that a gate holds. */
typedef struct {
    Location at;
    const char *subject; /* "GET /orders/{id} 200", a test's name, a client */
    const char *brief;   /* "status, content type, body" */
} Evidence;

typedef struct {
    Outcome outcome;
    const char *summary; /* "2 of 9 responses fall short" */
    VEC(Evidence) evidence;
} GateResult;

typedef enum { COVERED_NONE, COVERED_PARTIAL, COVERED_FULL } Covered;

/* One response that the contract, or else the source, declares. Rows of one operation are adjacent. */
typedef struct {
    Promise promise;
    const char *status; /* as declared: "404", "4XX" or "default" */
    Location at;        /* its declaration */
    Covered state;
    Strings missing; /* as in a defect */
    Locations tests; /* those that are about it first */
} CoverageRow;

typedef enum { DRIFT_NOT_IN_SOURCE, DRIFT_NOT_IN_CONTRACT, DRIFT_WITHIN } DriftKind;

/* An operation that only one of the contract and the source has, or a breach within one that both have. */
typedef struct {
    DriftKind kind;
    const char *method, *path;
    Location at;
    const char *operation_key;
    const struct Difference *difference; /* from the contract to the source */
    const char *description;             /* its own */
} Drift;

typedef struct {
    const Service *service;
    Outcome verdict;
    GateResult gates[SECTION_COUNT];
    VEC(CoverageRow) coverage;
    size_t covered[COVERED_FULL + 1]; /* how many rows are in each state */
    VEC(Drift) drift;
    VEC(const Exchange *) subjects; /* the requests that its running tests are about */
    const struct Review *review;    /* the lens's own */
} ServiceReport;

typedef struct {
    Outcome verdict;
    Outcome gates[SECTION_COUNT];
    VEC(ServiceReport) services;
    Map by_project;  /* to those */
    Defects defects; /* by gate, path and line, as are the next two */
    Defects allowed;
    VEC(Unknown) unknowns;
    bool triggered;         /* if not, the verdict and every gate are skipped, and there are no defects */
    const char *trigger;    /* why it is or is not triggered; NULL when the whole tree is judged */
    Map watched;            /* from each path whose change triggers the lens to what it is: "a contract" */
    Map raised;             /* by address: the harmless changes that an `api` defect stands for */
    Strings provider_tests; /* by name */
} Report;

const GateInfo *gate_info(Gate gate);

/* NULL for a service that was not judged, and for NULL. */
ServiceReport *report_on(const Report *report, const Service *service);

/* Reads "K4" or "api" in either letter case. */
bool gate_parse(Gate *gate, const char *id);

/* The words for a kind of defect in the `api` section. */
typedef struct {
    const char *name;   /* "breaking-change" */
    const char *title;  /* "Breaking changes" */
    const char *lead;   /* what comes before its operations in a sentence */
    const char *advice; /* what comes before "say why in a comment" */
} ApiDefectInfo;

const ApiDefectInfo *api_defect_info(DefectKind kind);

/* "pass", "fail", "inconclusive" or "skipped". */
const char *outcome_name(Outcome outcome);

/* "full", "partial" or "none". */
const char *covered_name(Covered state);

/* What the reviewer is told: "APPROVED" on a pass or when the lens is not triggered, else "NEEDS_REWORK". */
const char *review_name(Outcome verdict);

/* Orders by path, then line; nowhere comes first. */
int location_compare(Location a, Location b);

/* "tests/A.cs:41". */
const char *location_text(Pool *pool, Location at);

/* "1 test", "2 tests". */
const char *counted(Pool *pool, size_t count, const char *noun);
