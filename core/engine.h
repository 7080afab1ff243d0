/* From a path to a result: snapshot, stack, opt-in, facts and report. The panel and the commands share it. */
#pragma once

#include "core/lens/report.h"
#include "core/optin/optin.h"
#include "core/roster.h"

/* A repository and the caches that make its next scan quick. One thread at a time may use it. */
typedef struct Engine Engine;

typedef enum {
    SCOPE_TREE,   /* the whole work tree */
    SCOPE_SINCE,  /* the work tree against its merge base with `since` */
    SCOPE_STAGED, /* the index against HEAD */
} ScanScope;

typedef enum {
    DEPTH_REPORT,   /* everything */
    DEPTH_GATES,    /* quicker: the same, but the whole tree is judged without coverage */
    DEPTH_CHANGES,  /* the next, and what the change does to the API */
    DEPTH_SERVICES, /* stack, opt-in, services, routes and contracts: no tests and no report */
    DEPTH_OUTLINE,  /* quicker: the same, but routes may lack their parameters and responses */
} ScanDepth;

typedef enum { STAGE_FILES, STAGE_SERVICES, STAGE_TESTS, STAGE_BASE, STAGE_GATES, STAGE_COUNT } ScanStage;

/* Zeroed, it judges every service in the whole work tree. */
typedef struct {
    OptinRequest optin;
    const char *service; /* a project's name or path; NULL for all */
    ScanScope scope;
    const char *since;
    ScanDepth depth;

    /* An earlier scan's snapshot and `base_key`, or NULL and 0; never under SCOPE_STAGED. With `touched`,
     * only those paths are looked at anew, if that will do. Without, the scan stops if the files and the base
     * are still as they were. */
    const Snapshot *known;
    uint64_t known_base;
    const Strings *touched;

    /* Called on the scanning thread as each stage starts; returning false cancels the scan. May be NULL. */
    bool (*progress)(void *context, ScanStage stage);
    void *context;
} ScanOptions;

typedef struct {
    const char *key, *value;
} BlockerFact;

/* Why no result can be given until the developer changes something. */
typedef struct {
    const char *type;    /* "unsupported_stack", "clarification_needed" or "invalid_contract_optin" */
    const char *message; /* what is wrong and what to change */
    Location at;         /* maybe nowhere */
    VEC(BlockerFact) context;
    const char *landmark; /* a file to show it at, for formats that need one where `at` is nowhere; or NULL */
} Blocker;

/* What one scan found. It never changes, and any one thread may read it while the engine scans again. */
typedef struct Scan {
    Pool *pool; /* holds all of this */
    const char *root;
    ScanScope scope;
    const Snapshot *snapshot; /* the index's under SCOPE_STAGED */
    uint64_t base_key;        /* equal where the base would be judged alike; 0 for no base */
    bool unchanged;           /* since `ScanOptions.known`: nothing below is filled */
    Stacks stacks;
    const Adapter *adapter; /* NULL when the stack is unsupported */
    Optin optin;
    Facts facts;                   /* every service, whatever `ScanOptions.service` says */
    VEC(const Service *) selected; /* those that it leaves */
    Doubts unread;                 /* what could hide a service */
    const Blocker *blocker;        /* or NULL; the fields above are filled as far as they can be, even so */
    const struct ApiDiff *diff;    /* of the selected services; NULL when blocked, and for the whole tree */
    const Report *report;          /* on the selected services; NULL when blocked, or not asked for */
    const Report *unmeasured;      /* what `report` was before a run of the tests settled it; else NULL */
} Scan;

Engine *engine_open(const char *path, Error *error);

/* Free the engine's scans first. NULL is harmless. */
void engine_free(Engine *engine);
Repo *engine_repo(const Engine *engine);

/* A blocker is a result. NULL means an error, such as a ref or a service that does not exist, or, with no
 * message in `error`, that the scan was cancelled. */
Scan *engine_scan(Engine *engine, const ScanOptions *options, Error *error);

/* The gates of the scan's services on other files, such as edits that are not yet written. It uses no engine,
 * so any thread may call it. Free it before `scan`. */
Scan *scan_again(const Scan *scan, const Snapshot *snapshot);

/* Any thread may free a scan, also while another runs. NULL is harmless. */
void scan_free(Scan *scan);

/* For a command that works on one service: the only one selected. Else NULL, and a `clarification_needed`
 * that lists them is made in `pool`. */
const Service *scan_only_service(const Scan *scan, Pool *pool, const Blocker **blocker);

/* "Following the tests". */
const char *scan_stage_name(ScanStage stage);
