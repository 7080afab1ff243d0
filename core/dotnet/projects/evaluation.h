/* One project while it is evaluated: what the files of core/dotnet/projects share. */
#pragma once

#include "core/dotnet/projects/project.h"
#include "core/dotnet/projects/xml.h"

/* Where MSBuild's absolute paths place the repository, so that no result depends on where it really is. */
#define VIRTUAL_ROOT "/@/"

/* An <ItemGroup>. One with no element stands where the SDK adds its default items. */
typedef struct {
    const XmlElement *element;
    const char *file;
} ItemGroup;

typedef struct {
    Pool *pool;
    const Snapshot *snapshot;
    ProjectCache *cache;
    const Map *project_folders;   /* of every project */
    const char *path, *folder;    /* of this one */
    const char *file;             /* the one being read: the project, or an import */
    const char *chosen_framework; /* of several; else NULL */
    bool has_test_sdk;            /* whose own props, once restored, set IsTestProject */
    const char *problem;
    Location frameworks_at;
    const char *central_file;
    Map properties; /* by lower-case name */
    Map imported;
    Strings sdks;
    VEC(ItemGroup) groups;
    int depth;       /* of imports, or of nesting in an expression */
    size_t expanded; /* bytes so far */
} Evaluation;

/* cache.c: the root element of a file, on loan until the sweep that ends a load. */
const XmlElement *project_cache_get(ProjectCache *cache, const Snapshot *snapshot, const SourceFile *file,
                                    Error *error);
void project_cache_sweep(ProjectCache *cache);

/* properties.c: reads the project and its imports, setting properties and collecting item groups. */
void evaluate_properties(Evaluation *evaluation);
const char *property_get(const Evaluation *evaluation, const char *name); /* "" when unset */
bool property_is(const Evaluation *evaluation, const char *name, const char *value);
void property_set(Evaluation *evaluation, const char *name, const char *value);
bool uses_sdk(const Evaluation *evaluation, const char *name);

/* Counts one more level of depth. Past the limit it sets the problem instead, and gives false. */
bool evaluation_descend(Evaluation *evaluation);

/* expand.c: replaces each $(…). What cannot be known is empty. */
const char *expand(Evaluation *evaluation, const char *text);

/* The expanded entries of a list that semicolons separate. NULL is empty. */
Strings expand_list(Evaluation *evaluation, const char *text);

/* Just past the quoted text or the bracket that opens at `text`; the end, if it never closes. */
const char *skip_group(const char *text);

/* functions.c */
const char *call_static(Evaluation *evaluation, const char *name, const Strings *arguments);
const char *call_method(Pool *pool, const char *value, const char *name, const Strings *arguments);

/* The repository's path for one of MSBuild's, which may be relative to `folder`; NULL if it lies outside. */
const char *repository_path(Pool *pool, const char *folder, const char *path);

/* The nearest file of that name in `folder` or above, or NULL. */
const SourceFile *file_above(const Evaluation *evaluation, const char *folder, const char *name);

/* condition.c: whether the element's Condition holds; Exists() looks from `folder`. */
bool condition_holds(Evaluation *evaluation, const XmlElement *element, const char *folder);

/* frameworks.c */
int version_compare(const char *a, const char *b);

/* "net8.0-windows" gives family "net" and version "8.0"; "net472" gives "netframework" and "4.7.2". */
typedef struct {
    const char *family, *version;
} Framework;
Framework framework_parse(Pool *pool, const char *moniker);
const char *framework_newest(Pool *pool, const Strings *monikers);
void framework_add_symbols(Pool *pool, Strings *symbols, const char *moniker);

/* glob.c: `*`, `?` and `**`, in any letter case. */
typedef VEC(const SourceFile *) FileList;
bool glob_matches(const char *pattern, const char *path);
FileList glob_files(Pool *pool, const Snapshot *snapshot, const char *pattern);

/* items.c: fills in the sources, packages and usings; gives the referenced project files and assemblies. */
typedef struct {
    FileList projects;
    Strings assemblies;
} References;
References evaluate_items(Evaluation *evaluation, Project *project);

/* test_framework.c: what a package, an SDK or an assembly of that name says about a project's tests. */
typedef struct {
    TestFramework framework;
    TestFramework likely; /* a runner or an add-on suggests it */
    bool has_runner;
} TestEvidence;
void test_evidence_add(TestEvidence *evidence, const char *name);

/* Adds `more`, keeping what is known already. */
void test_evidence_merge(TestEvidence *evidence, const TestEvidence *more);
