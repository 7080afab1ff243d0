/* A service's start-up, as run under one test host's settings. Hosts that agree on those share a launch, in
 * one scan and across scans. Any thread may use the table. */
#pragma once

#include "core/dotnet/flow/hosting/hosts.h"

#include <uv.h>

/* What a start-up depends on of a test's host, in terms that outlast the scan while the projects and
 * services stay the same. */
typedef struct {
    size_t service; /* among the facts' */
    size_t startup_project;
    const char *startup_path, *startup_name; /* of the tests' own Startup class; or NULL */
    const char *environment;
    bool bare;
    VEC(SettingSource) sources; /* of a file, only the path counts */
} Recipe;

typedef struct Launch {
    Pool *pool;            /* holds all of this */
    const char *signature; /* of the host */
    Recipe recipe;
    uv_mutex_t lock; /* held while it runs */
    Usage usage;
    const struct Registered *registered; /* NULL until it has run */
    uint64_t digest;                     /* of `registered` */
} Launch;

typedef struct Launches Launches;
Launches *launches_new(Pool *pool);

/* The launch for that host, added if it is new. */
Launch *launches_open(Launches *launches, Machine *m, const Host *host);

/* Adds a launch that has yet to run, with the recipe of one of an earlier scan. */
Launch *launches_repeat(Launches *launches, const Launch *earlier);

/* NULL if there is none. */
Launch *launches_find(Launches *launches, const char *signature);

/* Adds one of an earlier scan. */
void launches_adopt(Launches *launches, Launch *launch);

/* The recipe's host, in the machine's pool. */
Host *launch_host(const Launch *launch, Machine *m);

/* Runs the start-up, unless that has been done. In downstreams.c. */
void launch_run(Launch *launch, const World *world, Lookups *lookups);
