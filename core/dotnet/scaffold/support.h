/* What the parts of a suite add to its support code, its host and its project.
 *
 * Call these before suite_write_host() and suite_write_project(), which carry them out. Each adds nothing
 * that the suite has already. */
#pragma once

#include "core/dotnet/scaffold/suite.h"

/* The path of a file in the suite's Support folder. */
const char *support_path(const Suite *suite, const char *name);
bool support_has_file(Suite *suite, const char *name);

/* Plans Support/`name` from the template of that name. `values` start as suite_values(). One that is there is
 * brought up to date unless the team has edited it, so a template must keep its public members. */
void support_add_file(Suite *suite, const char *name, const Map *values);
void support_add_labelled_file(Suite *suite, const char *name, const char *label, const Map *values);

/* Whether the team has edited that file, which so will not gain the word. */
bool support_stays_without(Suite *suite, const char *name, const char *word);

/* What stands between `before` and the next of the characters `ends` in that file; or NULL. */
const char *support_former_value(Suite *suite, const char *name, const char *before, const char *ends);

/* Call it last. It blocks a plan that would use a member which a file that stays does not have. */
void support_check_kept(Suite *suite);

/* A statement for the host to run on `services`, after the service has registered its own. */
void support_add_install(Suite *suite, const char *statement);

/* A setting that the service sees from its first line on, whatever its own sources say. */
void support_add_setting(Suite *suite, const char *key, const char *value);

void support_add_package(Suite *suite, const char *name, const char *version);

/* Has the build copy the repository's file at `path` to `link`, below AppContext.BaseDirectory. */
void support_add_content(Suite *suite, const char *path, const char *link);
