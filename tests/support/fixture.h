/* A throwaway folder for one test, removed even when the test fails. Anything that goes wrong fails the test.
 */
#pragma once

#include "core/repo/snapshot.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct {
    Pool *pool;       /* freed with the fixture */
    const char *root; /* absolute */
    Error error;      /* for the test to pass around; released with the fixture */
} Fixture;

/* A row of cmocka's table, for a test whose `*state` is a Fixture. */
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

int fixture_setup(void **state);
int fixture_teardown(void **state);

/* The absolute form of a path in the folder. */
const char *fixture_path(Fixture *fixture, const char *path);

/* Both make the folders that lead to the file. */
void fixture_write(Fixture *fixture, const char *path, const char *text);
void fixture_write_bytes(Fixture *fixture, const char *path, const void *bytes, size_t size);

/* Writes out a file of tests/unit/sources. In it, a line `// file: PATH` starts a file of the folder; what
 * comes before the first is Api/Program.cs. */
void fixture_lay_out(Fixture *fixture, const char *name);

/* The file's bytes, or NULL where there is none. */
const char *fixture_read(Fixture *fixture, const char *path);

/* Removes a file, or a folder with all that it holds. */
void fixture_remove(Fixture *fixture, const char *path);

/* Runs a shell command in the folder, such as "git checkout -q -b topic", and gives its output. */
const char *fixture_run(Fixture *fixture, const char *command);

/* Commits everything, first making the folder a repository on branch `main` if it is none. */
void fixture_commit(Fixture *fixture);

/* The folder, opened anew, and its work tree as it is now. Both die with the fixture. */
Repo *fixture_repo(Fixture *fixture);
const Snapshot *fixture_snapshot(Fixture *fixture);

/* Commits a copy of that folder of the project, and opens an engine on it, which dies with the fixture. */
struct Engine *fixture_engine(Fixture *fixture, const char *sample);
