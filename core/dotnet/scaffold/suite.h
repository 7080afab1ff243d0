/* A service's contract suite: where it is or will be, and the files that are planned for it. */
#pragma once

#include "core/dotnet/projects/xml.h"
#include "core/dotnet/workspace.h"
#include "core/scaffold/blueprint.h"

#define SUPPORT_FOLDER "Support"
#define HOST_FILE "ContractHost.cs"
#define BASE_HOST_FILE "IsolatedHost.cs"
#define HOST_ANCHOR "base.ConfigureWebHost(builder);" /* the host is prepared above this line */

/* What differs between test frameworks. In a format, {0} and {1} stand for its arguments. */
typedef struct {
    const char *space;
    const char *class_attributes;
    const char *test, *skipped_test;  /* {0}: the reason */
    const char *skip_call;            /* skips at run time; NULL where only an attribute can */
    const char *token;                /* that its analyzers want passed to awaited calls; or NULL */
    const char *equal;                /* {0}: expected, {1}: actual */
    const char *is_true;              /* {0}: condition, {1}: message */
    const char *is_null;              /* {0}: the value */
    const char *is_empty, *not_empty; /* {0}: a string */
} Framework;

typedef struct {
    const char *name, *value;
} Pair;
typedef VEC(Pair) Pairs;

typedef struct {
    Traits traits; /* first, so that its callbacks find the rest */
    Pool *pool;
    Scaffold *result;
    const Scan *scan;
    const Workspace *workspace;
    const Service *service;
    const ServiceDetail *detail;

    const Project *project; /* an existing one, or what a new one inherits */
    bool is_new;
    const char *project_path;
    const char *folder, *space; /* of the suite's files */
    Strings solutions;          /* that list the service, the nearest first */
    TestFramework kind;
    const Framework *framework;
    const char *testing_platform; /* the folder of a global.json that chooses that runner; else NULL */
    bool crlf;

    bool has_ef_store;        /* the host has `Store` */
    bool needs_postgres;      /* its tests skip where there is no PostgreSQL to make a database on */
    const char *not_isolated; /* what to arrange before the host may start, as an instruction; or NULL */

    bool uses_postgres;
    bool has_own_rules; /* the repository has analyzers or rules of style that generated code cannot know */
    Map given_settings; /* by key in lower case */
    Map texts;          /* of the files that were read, by path */

    /* What support.h was asked for. */
    Strings preparations, installs;
    Pairs settings, packages, contents;
    Pairs kept; /* the support files that stay as they are, each with its text of today */

    const char *former_factory; /* what a host that is being upgraded derived from; may be NULL */
    const CsType *factory;      /* of the test project, which the host builds on; may be NULL */
    Map planned;                /* positions in the plan, by path */
    struct People *people;      /* what callers/ has read of the users; NULL until then */
} Suite;

extern const Scaffolder dotnet_scaffolder;

/* ---- place.c ---- */

/* Fills in the project, folder, framework and runner. False, with a blocker, where there is no place. */
bool suite_place(Suite *suite);

/* The folder of the global.json that makes `dotnet test` use Microsoft.Testing.Platform there, or NULL. */
const char *testing_platform_at(Pool *pool, const Snapshot *snapshot, const char *folder);

/* The folder of the nearest global.json at or above `folder`, else "": where dotnet must be started. */
const char *sdk_folder(Pool *pool, const Snapshot *snapshot, const char *folder);

/* The generated host among the project's sources, or NULL. */
const SourceFile *host_file_of(const Project *project);

/* The 8 of "net8.0", for the newest framework that the project targets; 0 if it names none. */
int framework_major(const Project *project);

/* ---- files.c ---- */

/* The file as the plan leaves it so far; NULL if there is none or it cannot be read. */
const char *suite_read(Suite *suite, const char *path);
const char *suite_path(const Suite *suite, const char *name);

/* Plans a new file, unless there is one. Here and below, "\n" becomes the line end in use. */
void suite_create(Suite *suite, const char *path, const char *label, const char *text);

/* The same for C#, whose usings come first, then a file-scoped namespace. */
void suite_create_source(Suite *suite, const char *name, const char *label, const char *text);

/* Plans to put `text` at an offset of what suite_read() gives. */
void suite_insert(Suite *suite, const char *path, const char *label, size_t offset, const char *text);

/* Plans a new text for a file that exists. */
void suite_rewrite(Suite *suite, const char *path, const char *label, const char *text);
bool suite_uses_globally(const Suite *suite, const char *space);

/* The values that every template may use. */
Map suite_values(const Suite *suite);

/* ---- frameworks.c ---- */

const Framework *framework_of(TestFramework kind);

/* Whether it is an xUnit v2 that is too old for the generated code. `package` may be NULL. */
bool is_old_xunit(const Package *package);

/* An assertion of the framework, such as `framework->equal`, as a statement. */
const char *framework_assert(Pool *pool, const char *assertion, const char *first, const char *second);

/* The attributes of a test, indented. `skip` may be NULL. */
const char *framework_test_attributes(const Suite *suite, const char *skip);

/* ---- The parts ---- */

/* Fills in the traits, and what the host needs to know. */
void suite_study_settings(Suite *suite);
void suite_study_host(Suite *suite);

/* NULL, with a blocker, for a file that cannot be added to. */
const XmlElement *suite_parse_xml(Suite *suite, const char *path);

/* Plans the element as the last child of `parent`, indented as its siblings are. */
void suite_append_xml(Suite *suite, const char *path, const char *label, const XmlElement *parent,
                      const char *element);

/* The version to take of a package that is released with .NET, among those whose names start with `family`.
 */
const char *microsoft_version(const Suite *suite, int major, const char *family);

void suite_write_project(Suite *suite);
void suite_write_solution(Suite *suite);
void suite_write_host(Suite *suite);
void suite_write_store(Suite *suite);
void suite_write_tests(Suite *suite, const TestCases *cases);

/* False where the suite has a Layer 2 that cannot be added to. */
bool suite_write_layer_2(Suite *suite, const MicrocksRun *run);
bool suite_has_layer_2(Suite *suite);
