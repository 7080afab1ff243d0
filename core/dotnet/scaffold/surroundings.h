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

/* The text of the declaration. */
const char *source_of(Suite *suite, const CsDecl *decl);

/* A statement that prepares the host, such as `Settings.Require("Jwt:Key");`. */
void support_add_preparation(Suite *suite, const char *call, const char *argument);

/* ---- settings.c ---- */

enum { SETTINGS_FILES = 2 };

/* One of the files that the service reads under test, in their order; NULL if it is absent or broken. */
const Doc *service_settings(Suite *suite, size_t index);

/* ---- host.c ---- */

/* A statement for the host to run once its settings are in place, and before the service starts. */
void host_add_guard(Suite *suite, const char *statement);

/* ---- builders.c ---- */

/* Whether the team's factory gets a builder from the service or makes one, where another would run Main. */
bool asks_for_builder(const Suite *suite, const CsType *factory);

/* Has such a builder made only once the guards are up. The factory is NULL for .NET's own. */
void write_late_builders(Suite *suite, const CsType *factory, Map *values);

/* ---- The parts ---- */

void study_store(Suite *suite);

/* Whether the service counts on someone else to run the scripts that make its tables. */
bool lacks_tables(Suite *suite);

void study_stand_ins(Suite *suite);
void write_stand_ins(Suite *suite, const Map *values);
void write_static_resets(Suite *suite);
void write_guards(Suite *suite, Map *values);

/* Rewrites the host of format 1, which is not isolated. False, with a blocker, where it cannot. */
bool upgrade_host(Suite *suite);
