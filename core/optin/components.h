/* SKRAFT 2's skraft-config.json, which opts in one component of a repository at a time. */
#pragma once

#include "core/optin/optin.h"

#define CONFIG_FILE_NAME "skraft-config.json"

/* A file that names the key but cannot be read is one component that holds everything, and is unclear. */
OptinComponents components_read(Pool *pool, const Snapshot *snapshot, const SourceFile *file);

/* The innermost component that holds the path, or NULL. */
const OptinComponent *component_holding(const OptinComponents *components, const char *path);
