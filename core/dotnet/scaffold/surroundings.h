/* What a service reaches for when it starts, and what its host must do about each. */
#pragma once

#include "core/dotnet/scaffold/support.h"

/* ---- surroundings.c ---- */

/* The first package of the service, or of a project that it references, with a part of its name that starts
 * with one of the space-separated `parts`; or NULL. */
const Package *service_package(const Suite *suite, const char *parts);

/* Whether the text holds one of the space-separated `parts`. */
bool has_any_part(const char *text, const char *parts);

/* Calls visit() for each of the service's files whose code uses one of the space-separated identifiers. */
void service_files_using(Suite *suite, const char *names,
                         void (*visit)(Suite *suite, const Project *project, const CsFile *file));
bool service_uses(Suite *suite, const char *names);

/* A statement that prepares the host, such as `Settings.Require("Jwt:Key");`. */
void support_add_preparation(Suite *suite, const char *call, const char *argument);

/* ---- The parts ---- */

void study_store(Suite *suite);
void study_stand_ins(Suite *suite);
void write_stand_ins(Suite *suite, const Map *values);

/* Rewrites the host of format 1, which is not isolated. False, with a blocker, where it cannot. */
bool upgrade_host(Suite *suite);
