/* What a change does to each service's API, and which of its lines does it. */
#pragma once

#include "core/compare/compare.h"
#include "core/lens/report.h"
#include "core/repo/edits.h"

/* One difference in one operation, traced to the change. */
typedef struct {
    Difference difference;
    const Service *service;    /* the base's where it is gone; NULL between two documents */
    const Contract *contract;  /* the one that differs; NULL for the source */
    const char *method, *path; /* as they were */
    const char *operation_key; /* equal for the operation in the source and in a contract */
    Location at;               /* the line that caused it */
    Location echo;             /* where the contract changes to say the same; maybe nowhere */
    const char *accepted;      /* the reason why it is meant; else NULL */
    bool by_version;           /* that reason is a new major version */
    bool contract_lost;        /* the service no longer has `contract` */
    bool in_tests;             /* its cause is among the tests, not in the service */
} ApiChange;
typedef VEC(ApiChange) ApiChanges;

/* The changes that one line brings about. */
typedef struct Cause {
    VEC(const ApiChange *) changes; /* they share service, impact and acceptance */
    Location at;
    Strings gists;      /* the distinct ones */
    Strings operations; /* "GET /orders/{id}" */
} Cause;
typedef VEC(const Cause *) Causes;

/* Words, any of which marks an edit that could cause the difference from afar; NULL for none. */
typedef const char *Clues(const Difference *difference);

/* An edit after which tests may not run, or not whole, though their code reads as before. */
typedef struct {
    const char *folder; /* of those tests */
    Strings marks;      /* if any, it concerns only tests that run a file with one of them */
    Location at;
    const char *why; /* goes on from "a test " */
} Lapse;
typedef VEC(Lapse) Lapses;

/* Reads what is too dear for every scan, and gives copies of a service's two states new routes with that. */
typedef Lapses Refiner(Pool *pool, const Edits *edits, Service *old, Service *new);

/* A service on both sides of the change. One of them may be NULL. */
typedef struct {
    const Service *old, *new;
    Lapses lapses;
} ServicePair;
typedef VEC(const Service *) ServiceList;

typedef struct ApiDiff {
    Pool *pool;
    const Edits *edits; /* NULL between two documents */
    Clues *clues;       /* may be NULL */
    VEC(ServicePair) services;
    ApiChanges changes;
    Causes causes; /* breaking first, then accepted, unknown and harmless; then by service and line */
} ApiDiff;

typedef struct {
    ServiceList old, new;
    const Edits *edits;
    Clues *clues;
    Refiner *refine;
    bool services_hidden; /* something that could hide a service cannot be read now */
} DiffInput;

/* It points into both sides' facts. */
const ApiDiff *api_diff(Pool *pool, const DiffInput *input);

/* For two documents from document_open(). */
const ApiDiff *api_diff_of_documents(Pool *pool, const Contract *old, const Contract *new);

/* How a cause counts, in the order of `ApiDiff.causes`. */
typedef enum {
    STANDING_BREAKING,
    STANDING_ACCEPTED,
    STANDING_UNKNOWN,
    STANDING_HARMLESS,
    STANDING_COUNT
} Standing;

Standing cause_standing(const Cause *cause);

/* Whether defects of the review stand for all of its changes, though those break nothing. */
bool cause_is_raised(const Cause *cause, const Report *report);

/* "breaking", "accepted", "unknown" or "harmless". */
const char *standing_name(Standing standing);

/* "GET /orders/{id}", or "12 operations". */
const char *cause_subject(Pool *pool, const Cause *cause);

/* Its first gist, and how many more there are. */
const char *cause_brief(Pool *pool, const Cause *cause);

/* "1 breaking, 2 harmless"; "" for none. */
const char *causes_count(Pool *pool, const Causes *causes);
