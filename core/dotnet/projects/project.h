/* MSBuild projects, evaluated as for a Debug build, as far as the repository's own files say. */
#pragma once

#include "core/base/location.h"
#include "core/base/map.h"
#include "core/repo/snapshot.h"

typedef struct Project Project;
typedef VEC(const Project *) ProjectList;

typedef struct {
    const char *name;
    const char *version; /* its own or the central one; may be NULL */
    Location at;
} Package;

/* A <Using> item, or one that the SDK adds for ImplicitUsings. */
typedef struct {
    const char *name, *alias;
    bool is_static;
} ProjectUsing;

typedef enum { TESTS_NONE, TESTS_XUNIT2, TESTS_XUNIT3, TESTS_NUNIT, TESTS_MSTEST, TESTS_TUNIT } TestFramework;

struct Project {
    size_t index; /* in ProjectSet.projects */
    const char *path, *folder, *name;
    const char *problem; /* why it could not be read, with file and line; else NULL */
    bool web_sdk;
    bool executable;
    bool runs_tests; /* `dotnet test` runs it: not so for a support library */
    TestFramework test_framework;
    Strings frameworks;
    Location frameworks_at;
    Strings symbols; /* for #if */
    VEC(Package) packages;
    VEC(Package) central;     /* the PackageVersion items */
    const char *central_file; /* the Directory.Packages.props that applies, or NULL */
    VEC(ProjectUsing) usings;
    ProjectList references;          /* direct */
    ProjectList reachable;           /* itself, then all that it references, nearest first */
    VEC(const SourceFile *) sources; /* by path */
    Map properties;                  /* for project_property() */
};

typedef struct {
    const SourceFiles *files; /* those that `Project.sources` point into */
    ProjectList projects;     /* by path */
    Strings solutions;
    uint64_t digest; /* equal where the projects are, but for their sources */
} ProjectSet;

/* Keeps parsed project files between scans. */
typedef struct ProjectCache ProjectCache;
ProjectCache *project_cache_new(void);
void project_cache_free(ProjectCache *cache);

/* The result lives in `pool` and borrows from `snapshot` only. With several target frameworks, a project is
 * evaluated for the newest. */
const ProjectSet *projects_load(Pool *pool, ProjectCache *cache, const Snapshot *snapshot);

/* What an empty test project would inherit at `path`, where there is no file yet. It has no references. */
const Project *project_preview(Pool *pool, const Snapshot *snapshot, const char *path);

/* The evaluated property, or NULL. */
const char *project_property(const Project *project, const char *name);

const char *project_assembly_name(const Project *project);

/* The package that the project itself references, or NULL. */
const Package *project_package(const Project *project, const char *name);
bool project_compiles(const Project *project, const char *path);
bool project_reaches(const Project *project, const Project *other);

/* The projects that a .sln or .slnx file lists, as paths from the root; they need not exist. */
bool solution_projects(Strings *paths, Pool *pool, const Text *text, const char *path, Error *error);
