/* Running the .NET SDK, and reading what it says. */
#pragma once

#include "core/verify/runner.h"

/* `dotnet` and those space-separated words, started in `folder`. */
ChildCommand sdk_command(Pool *pool, const char *folder, const char *words);

/* `dotnet build` of a project, with no server left behind. */
ChildCommand sdk_build(Pool *pool, const char *folder, const char *project);

/* Adds NAME=value, where NULL is empty. */
void sdk_set(Pool *pool, ChildCommand *command, const char *name, const char *value);

/* Why a build ended with that status. It is the repository's fault unless the machine lacks something. */
Step sdk_failure(Pool *pool, const Strings *output, int status);

/* What the machine lacks, if the output says; else NULL. */
const char *sdk_explain(const Strings *output);

/* Where a build says that it put the project's assembly, or NULL. */
const char *sdk_built_assembly(Pool *pool, const Strings *output, const char *project_name);

/* A C# program whose source is embedded. It is built once, in the user's cache folder. */
typedef struct {
    const char *name;    /* of its project and its assembly */
    Strings files;       /* a name, then its text, for each */
    Strings environment; /* for its build; with `variant`, what else decides the result */
    const char *variant;
    const char *assembly; /* where it is, once built */
    const char *staging;
} Tool;

/* Adds the files of core/dotnet/templates whose paths there start so. */
void tool_add_resources(Tool *tool, Pool *pool, const char *start);

/* Adds a file that it shares with scaffolded suites. */
void tool_add_template(Tool *tool, Pool *pool, const char *name);

/* As Program.advance(), but STEP_READY has no command. The SDK is the one that `folder` selects. */
Step tool_advance(Tool *tool, Pool *pool, const char *folder, const Strings *output, int status);
