/* Which stacks a repository holds, and the adapter that knows each. A new stack is one folder and one row. */
#pragma once

#include "core/lens/diff.h"

typedef struct {
    const char *stack; /* "dotnet" */
    const char *title; /* ".NET" */

    /* What is kept from one scan to the next. A scan's facts stay readable, on another thread, while later
     * scans use the cache, and one cache serves the work tree, the index and a base in turn. So whatever
     * facts borrow from it must last until their `pool` is freed, which may be after cache_free() and on
     * another thread. */
    void *(*cache_new)(void);
    void (*cache_free)(void *cache);

    /* Fills `facts->services`, with their routes, and `facts->workspace`. What could hide a service, such as
     * a project file that cannot be read, goes to `unread`. */
    void (*find_services)(Facts *facts, Doubts *unread, Pool *pool, void *cache, const Snapshot *snapshot);

    /* After a search with `gates_only`, reads all the parameters and responses of that service. */
    void (*describe)(const Facts *facts, const Service *service);

    /* Fills `facts->tests`, and each service's `unread`. */
    void (*find_tests)(Facts *facts, Pool *pool);

    /* Whether the service's build writes that document anew from the source. */
    bool (*regenerates)(const Snapshot *snapshot, const Service *service, const Contract *contract);

    /* Words, any of which marks an edit that could cause the difference from afar; NULL for none. */
    const char *(*clues)(const struct Difference *difference);

    Refiner *refine;

    const struct Scaffolder *scaffolder; /* see core/scaffold/blueprint.h */
    const struct Runner *runner;         /* see core/verify/runner.h */
    const struct Mending *mending;       /* see core/fix/mender.h */
    const struct Teaching *teaching;     /* see core/teaching.h */
} Adapter;

extern const Adapter dotnet_adapter;

typedef struct {
    const char *name;       /* "dotnet", "java", "node", "python" or "go" */
    const char *title;      /* "Node.js" */
    const char *shown_by;   /* the file nearest the root that shows it */
    const Adapter *adapter; /* NULL where there is none */
} Stack;
typedef VEC(Stack) Stacks;

/* For what is taught outside any repository. */
const Adapter *roster_first(void);

/* The adapter that can highlight files with that extension, such as ".cs", or NULL. */
const Adapter *roster_highlighting(const char *extension);

/* Every stack found, those with an adapter first. */
Stacks roster_detect(Pool *pool, const Snapshot *snapshot);
