#include "core/base/text.h"
#include "core/repo/plan.h"
#include "tests/support/fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MANY_FILES = 200 };

/* Adds a change that makes the file hold `after`, in the encoding that it has. */
static void change(Fixture *f, Plan *plan, const char *path, const char *after)
{
    const Snapshot *snapshot = fixture_snapshot(f);
    const SourceFile *file = snapshot_find(snapshot, path);
    Text *old = file ? POOL_NEW(f->pool, Text) : NULL, *new = POOL_NEW(f->pool, Text);
    assert_true(!file || snapshot_read(old, f->pool, snapshot, file, &f->error));
    *new = (Text){after, strlen(after), old ? old->encoding : ENCODING_UTF8};
    vec_push(f->pool, &plan->changes, (FileChange){path, "", old, new});
}

/* Every name, mode and content in the folder. */
static const char *state_of(Fixture *f)
{
    return fixture_run(f, "find . -name .git -prune -o -print | sort && find . -name .git -prune -o -type f "
                          "-exec cksum {} + | sort && find . -name .git -prune -o -type f -perm -100 -print");
}

static Plan varied_plan(Fixture *f)
{
    fixture_write(f, "bom.cs", "\xEF\xBB\xBFone\r\ntwo\r\n");
    fixture_write(f, "with space é.sh", "no end");
    fixture_write_bytes(f, "wide.cs", "\xFF\xFEo\0\n\0", 6);
    fixture_run(f, "chmod +x with*");
    fixture_commit(f);
    Plan plan = {0};
    change(f, &plan, "bom.cs", "one\r\nand\r\ntwo\r\n");
    change(f, &plan, "with space é.sh", "still no end");
    change(f, &plan, "wide.cs", "é\n");
    change(f, &plan, "new/deep/a b.cs", "new\n");
    change(f, &plan, "new/empty.txt", "");
    return plan;
}

static void assert_refused(Fixture *f, const Plan *plan, const char *reason)
{
    const char *before = state_of(f);
    assert_false(plan_apply(plan, f->root, &f->error));
    if (!text_has(f->error.message, reason))
        fail_msg("%s", f->error.message);
    assert_string_equal(state_of(f), before);
}

static void keeps_encodings_and_modes_and_can_be_undone(void **state)
{
    Fixture *f = *state;
    const Plan plan = varied_plan(f), undo = plan_reverse(f->pool, &plan);
    const char *before = state_of(f);
    assert_true(plan_apply(&plan, f->root, &f->error));
    assert_string_equal(fixture_read(f, "bom.cs"), "\xEF\xBB\xBFone\r\nand\r\ntwo\r\n");
    assert_memory_equal(fixture_read(f, "wide.cs"), "\xFF\xFE\xE9\0\n\0", 6);
    assert_string_equal(fixture_read(f, "new/deep/a b.cs"), "new\n");
    fixture_run(f, "test -x with*");
    assert_true(plan_apply(&undo, f->root, &f->error));
    assert_string_equal(state_of(f), before);
}

static void git_apply_does_what_writing_does(void **state)
{
    Fixture *f = *state;
    const Plan plan = varied_plan(f);
    fixture_write(f, ".git/plan.patch", plan_diff(f->pool, &plan));
    assert_true(plan_apply(&plan, f->root, &f->error));
    const char *written = state_of(f);
    fixture_run(f, "git checkout -q . && git clean -fdq && git apply .git/plan.patch");
    assert_string_equal(state_of(f), written);
    assert_true(text_has(change_preview(f->pool, &plan.changes.items[2]), "-o\n+é\n"));
}

static void never_writes_over_what_the_preview_did_not_show(void **state)
{
    Fixture *f = *state;
    const Plan plan = varied_plan(f);
    fixture_write(f, "new/empty.txt", "mine");
    assert_refused(f, &plan, "new/empty.txt: already exists");
    fixture_write(f, "with space é.sh", "edited");
    assert_refused(f, &plan, "has changed since the preview");
}

static void never_writes_outside_or_into_git(void **state)
{
    Fixture *f = *state;
    fixture_commit(f);
    fixture_run(f, "mkdir ../away && ln -s ../away out && ln -s .git/info way && ln -s ../away/x dangling");
    static const char *const cases[][2] = {
        {"../away/x", "not a plain path"},  {"/x", "not a plain path"}, {"a/../../x", "not a plain path"},
        {"out/x", "out of the repository"}, {"way/x", "inside .git"},   {"a/.GIT/x", "inside .git"},
        {"dangling", "leads nowhere"},      {"harmless", "same file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Plan plan = {0};
        change(f, &plan, "harmless", "");
        change(f, &plan, cases[i][0], "");
        assert_refused(f, &plan, cases[i][1]);
    }
    assert_string_equal(fixture_run(f, "ls ../away"), "");
}

static void takes_everything_back_when_a_late_step_fails(void **state)
{
    Fixture *f = *state;
    Plan plan = varied_plan(f);
    change(f, &plan, "new/deep", "a file where the plan has just made a folder");
    assert_refused(f, &plan, "new/deep: is not a regular file");
}

static void changes_nothing_when_there_is_no_room(void **state)
{
    Fixture *f = *state;
    Plan plan = varied_plan(f);
    change(f, &plan, "large.cs", pool_format(f->pool, "%9000s", ""));
    const char *before = state_of(f);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
    const bool applied = plan_apply(&plan, f->root, &f->error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(applied);
    assert_string_equal(f->error.message, "large.cs: cannot be written: File too large; nothing was changed");
    assert_string_equal(state_of(f), before);
}

/* Starts a writer, and stops it when it has put its first file in place. False if it got to its last. */
static bool stop_writer_midway(Fixture *f, const Plan *plan, pid_t *writer)
{
    *writer = fork();
    if (*writer == 0)
        _exit(!plan_apply(plan, f->root, &f->error));
    const char *first = fixture_path(f, "many/0");
    siginfo_t ended = {0};
    while (access(first, F_OK) != 0 && ended.si_pid == 0)
        waitid(P_PID, (id_t)*writer, &ended, WEXITED | WNOHANG | WNOWAIT);
    kill(*writer, SIGSTOP);
    waitid(P_PID, (id_t)*writer, &ended, WEXITED | WSTOPPED | WNOWAIT);
    return !fixture_read(f, vec_last(&plan->changes).path);
}

static void kill_and_wait(pid_t writer)
{
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
}

/* A writer stopped midway through a plan of many files; `before` is the folder as it found it. */
static pid_t interrupted_writer(Fixture *f, const char **before)
{
    fixture_write(f, "old.cs", "old");
    *before = state_of(f);
    Plan plan = {0};
    change(f, &plan, "old.cs", "new");
    static const Text text = {"x", 1, ENCODING_UTF8};
    for (int i = 0; i < MANY_FILES; i++)
        vec_push(f->pool, &plan.changes, (FileChange){pool_format(f->pool, "many/%d", i), "", NULL, &text});
    for (int attempt = 0; attempt < 100; attempt++) {
        pid_t writer = 0;
        if (stop_writer_midway(f, &plan, &writer))
            return writer;
        kill(writer, SIGCONT);
        waitpid(writer, NULL, 0);
        fixture_run(f, "rm -r many && printf old > old.cs");
    }
    fail_msg("the writer was never caught midway");
    return 0;
}

static void a_killed_writer_leaves_nothing_behind(void **state)
{
    Fixture *f = *state;
    int held[2];
    assert_int_equal(pipe(held), 0);
    const char *before = NULL;
    kill_and_wait(interrupted_writer(f, &before));
    /* The pipe ends when the guardian, which inherited it, has finished. */
    close(held[1]);
    char byte = 0;
    assert_int_equal(read(held[0], &byte, 1), 0);
    close(held[0]);
    assert_string_equal(state_of(f), before);
}

static void after_a_power_cut_the_next_run_takes_it_back_but_keeps_later_edits(void **state)
{
    Fixture *f = *state;
    const char *before = NULL;
    const pid_t writer = interrupted_writer(f, &before);
    fixture_run(f, "cp -Rp . ../cut");
    kill_and_wait(writer);
    fixture_repo(f);
    fixture_run(f, "cp -Rp ../cut/. . && test -f many/0 && echo mine > old.cs");
    fixture_repo(f);
    assert_string_equal(fixture_run(f, "ls -A && cat old.cs"), "old.cs\nmine\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(keeps_encodings_and_modes_and_can_be_undone),
        FIXTURE_TEST(git_apply_does_what_writing_does),
        FIXTURE_TEST(never_writes_over_what_the_preview_did_not_show),
        FIXTURE_TEST(never_writes_outside_or_into_git),
        FIXTURE_TEST(takes_everything_back_when_a_late_step_fails),
        FIXTURE_TEST(changes_nothing_when_there_is_no_room),
        FIXTURE_TEST(a_killed_writer_leaves_nothing_behind),
        FIXTURE_TEST(after_a_power_cut_the_next_run_takes_it_back_but_keeps_later_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
