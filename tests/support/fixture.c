#include "tests/support/fixture.h"

#include "core/base/str.h"
#include "core/engine.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16 };

/* Keeps the developer's own git settings out of the tests. */
static void isolate_git(const char *home)
{
    static const char *const settings[][2] = {
        {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "Test"},
        {"GIT_COMMITTER_NAME", "Test"},
        {"GIT_AUTHOR_EMAIL", "test@example.invalid"},
        {"GIT_COMMITTER_EMAIL", "test@example.invalid"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        setenv(settings[i][0], settings[i][1], 1);
    setenv("HOME", home, 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("GIT_DIR");
    unsetenv("GIT_INDEX_FILE");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static const char *read_stream(Pool *pool, FILE *stream)
{
    Str text = {0};
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;)
        str_add_bytes(&text, block, size);
    return str_finish(&text, pool);
}

static void release_repo(void *repo)
{
    repo_free(repo);
}

int fixture_setup(void **state)
{
    Pool *pool = pool_new();
    const char *temporary = getenv("TMPDIR");
    char *home = pool_format(pool, "%s/contract-lens-test-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(home));
    home = realpath(home, NULL);
    pool_defer(pool, free, home);
    Fixture *fixture = POOL_NEW(pool, Fixture);
    *fixture = (Fixture){.pool = pool, .root = pool_format(pool, "%s/work", home)};
    isolate_git(home);
    *state = fixture;
    return mkdir(fixture->root, 0777);
}

int fixture_teardown(void **state)
{
    Fixture *fixture = *state;
    char *home = pool_strdup(fixture->pool, fixture->root);
    *strrchr(home, '/') = '\0';
    const int result = nftw(home, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    error_done(&fixture->error);
    pool_free(fixture->pool);
    return result;
}

const char *fixture_path(Fixture *fixture, const char *path)
{
    return pool_format(fixture->pool, "%s/%s", fixture->root, path);
}

void fixture_write_bytes(Fixture *fixture, const char *path, const void *bytes, size_t size)
{
    char *full = pool_strdup(fixture->pool, fixture_path(fixture, path));
    for (char *slash = full + strlen(fixture->root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(full, 0777);
        *slash = '/';
    }
    FILE *file = fopen(full, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void fixture_write(Fixture *fixture, const char *path, const char *text)
{
    fixture_write_bytes(fixture, path, text, strlen(text));
}

static const char *read_file(Pool *pool, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    const char *text = read_stream(pool, file);
    assert_int_equal(fclose(file), 0);
    return text;
}

void fixture_lay_out(Fixture *fixture, const char *name)
{
    static const char heading[] = "// file: ";
    const char *text = read_file(fixture->pool, pool_format(fixture->pool, "tests/unit/sources/%s", name));
    assert_non_null(text);
    const char *path = "Api/Program.cs";
    for (const char *next; (next = strstr(text, heading)); text = strchr(next, '\n') + 1) {
        if (next > text)
            fixture_write_bytes(fixture, path, text, (size_t)(next - text));
        next += strlen(heading);
        path = pool_strndup(fixture->pool, next, strcspn(next, "\n"));
    }
    fixture_write(fixture, path, text);
}

const char *fixture_read(Fixture *fixture, const char *path)
{
    return read_file(fixture->pool, fixture_path(fixture, path));
}

void fixture_remove(Fixture *fixture, const char *path)
{
    assert_int_equal(nftw(fixture_path(fixture, path), remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS), 0);
}

const char *fixture_run(Fixture *fixture, const char *command)
{
    setenv("FIXTURE_ROOT", fixture->root, 1);
    /* NOLINTNEXTLINE(cert-env33-c): running the test's own shell command is the point. */
    FILE *pipe = popen(pool_format(fixture->pool, "cd \"$FIXTURE_ROOT\" && (%s) 2>&1", command), "r");
    assert_non_null(pipe);
    const char *output = read_stream(fixture->pool, pipe);
    if (pclose(pipe) != 0)
        fail_msg("`%s` failed: %s", command, output);
    return output;
}

void fixture_commit(Fixture *fixture)
{
    fixture_run(fixture, "(test -e .git || git init -q -b main) && git add -A && "
                         "git commit -q --allow-empty -m change");
}

Repo *fixture_repo(Fixture *fixture)
{
    Repo *repo = repo_open(fixture->root, &fixture->error);
    if (!repo)
        fail_msg("%s", fixture->error.message);
    pool_defer(fixture->pool, release_repo, repo);
    return repo;
}

const Snapshot *fixture_snapshot(Fixture *fixture)
{
    const Snapshot *snapshot = snapshot_of_work_tree(fixture->pool, fixture_repo(fixture), &fixture->error);
    if (!snapshot)
        fail_msg("%s", fixture->error.message);
    return snapshot;
}

static void release_engine(void *engine)
{
    engine_free(engine);
}

Engine *fixture_engine(Fixture *fixture, const char *sample)
{
    fixture_run(fixture, pool_format(fixture->pool, "cp -R \"$OLDPWD\"/%s/. .", sample));
    fixture_commit(fixture);
    Engine *engine = engine_open(fixture->root, &fixture->error);
    assert_non_null(engine);
    pool_defer(fixture->pool, release_engine, engine);
    return engine;
}
