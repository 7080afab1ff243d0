/* The .NET side of verifying. */
#pragma once

#include "core/dotnet/workspace.h"
#include "core/verify/runner.h"

#define HARMONY_VERSION "2.4.3" /* of Lib.Harmony, with which the guards patch .NET */

extern const Runner dotnet_runner;

Program *validator_new(Pool *pool, const Scan *scan, const Service *service);

/* What runs the tests of the project at `path`, which need not exist yet, as a person would type it at the
 * root. */
const char *test_command_text(Pool *pool, const Workspace *workspace, const char *path);

/* Where that command starts, so that the project's global.json applies. */
const char *test_command_folder(Pool *pool, const Snapshot *snapshot, const char *path);
