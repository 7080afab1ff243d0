/* A service's start-up, as run under one test host's settings. Hosts that agree on those share a launch, in
 * one scan and across scans. */
#pragma once

#include "core/dotnet/flow/hosting/hosts.h"

/* What a start-up depends on of a test's host, in terms that outlast the scan while the projects and
 * services stay the same. */
typedef struct {
    const char *signature; /* of all the rest, but for where the settings are written */
    size_t service;        /* among the facts' */
    size_t startup_project;
    const char *startup_path, *startup_name; /* of the tests' own Startup class; or NULL */
    const char *environment;
    bool bare;
    VEC(SettingSource) sources; /* of a file, only the path counts */
} Recipe;

/* It borrows from the host. */
Recipe recipe_of(Machine *m, const Host *host);
Recipe recipe_copy(Pool *pool, const Recipe *recipe);
bool recipe_is_same(const Recipe *a, const Recipe *b);

/* What a place that a launch has found means under this recipe: one of its settings, or itself. */
Location recipe_place(const Recipe *recipe, Location found);

/* One address of one client. */
typedef struct {
    const char *name, *contract, *implementation, *via;
    Value address;
    bool is_lost; /* its address comes from code that cannot be followed */
    bool is_live, stubbed, has_handler, in_constructor, outside_factory, is_use, is_unsure;
    Override override;
} Downstream;

typedef struct {
    Pool *pool; /* holds all of this */
    Recipe recipe;
    Usage usage;
    VEC(Downstream) clients;
    Doubt doubt;
} Launch;

/* It has yet to run, and its pool is a child of `holder`. */
Launch *launch_new(Pool *holder, const Recipe *recipe);
void launch_run(Launch *launch, const World *world, Lookups *lookups);
