#include "core/base/text.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

static const char *listing(Fixture *f, const Snapshot *snapshot)
{
    if (!snapshot)
        fail_msg("%s", f->error.message);
    Strings paths = {0};
    VEC_EACH (file, *snapshot_files(snapshot))
        vec_push(f->pool, &paths, file->path);
    return text_join(f->pool, &paths, " ");
}

/* The file's text, or why it cannot be read. */
static const char *content(Fixture *f, const Snapshot *snapshot, const char *path)
{
    assert_non_null(snapshot);
    const SourceFile *file = snapshot_find(snapshot, path);
    assert_non_null(file);
    Text text;
    return snapshot_read(&text, f->pool, snapshot, file, &f->error) ? text.data : f->error.message;
}

static const char *changes(Fixture *f, const Snapshot *before, const Snapshot *after)
{
    const Strings paths = snapshot_changes(f->pool, before, after);
    return text_join(f->pool, &paths, " ");
}

static const Snapshot *base(Fixture *f, const char *ref)
{
    return snapshot_of_merge_base(f->pool, fixture_repo(f), ref, &f->error);
}

/* Makes the index newer than every file, as it is a moment after a commit. */
static void age_files(Fixture *f)
{
    fixture_run(f, "touch -t 203501010000 .git/index");
}

static void leaves_out_ignored_files_and_build_output_unless_tracked(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "gen/kept.cs", "");
    fixture_write(f, "src/bin/tracked.cs", "");
    fixture_commit(f);
    fixture_write(f, ".gitignore", "gen/\n*.log\n!keep.log\n");
    fixture_run(f, "mkdir -p src/obj web/node_modules && touch gen/new.cs a.log keep.log src/obj/x.cs "
                   "web/node_modules/y.js src/New.cs");
    assert_string_equal(listing(f, fixture_snapshot(f)), ".gitignore gen/kept.cs keep.log src/New.cs");
    assert_string_equal(listing(f, base(f, "HEAD")), "gen/kept.cs");
    Repo *repo = fixture_repo(f);
    assert_true(repo_ignores(repo, "gen/new.cs"));
    assert_true(repo_ignores(repo, "src/obj"));
    assert_false(repo_ignores(repo, "gen/kept.cs"));
    assert_false(repo_ignores(repo, "src/Gone.cs"));
}

static void follows_changes_to_the_ignore_rules(void **state)
{
    Fixture *f = *state;
    fixture_commit(f);
    fixture_write(f, "a/b/one.cs", "");
    fixture_write(f, "two.cs", "");
    Repo *repo = fixture_repo(f);
    assert_string_equal(listing(f, snapshot_of_work_tree(f->pool, repo, &f->error)), "a/b/one.cs two.cs");
    fixture_write(f, "a/.gitignore", "one.cs\n");
    assert_string_equal(listing(f, snapshot_of_work_tree(f->pool, repo, &f->error)), "a/.gitignore two.cs");
    fixture_write(f, ".git/info/exclude", "two.cs\n");
    assert_string_equal(listing(f, snapshot_of_work_tree(f->pool, repo, &f->error)), "a/.gitignore");
}

static void knows_a_file_that_was_saved_after_the_listing(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "A.cs", "a");
    const Snapshot *snapshot = fixture_snapshot(f);
    const SourceFile *file = snapshot_find(snapshot, "A.cs");
    assert_false(snapshot_is_behind(snapshot, file));
    fixture_write(f, "A.cs", "longer");
    assert_true(snapshot_is_behind(snapshot, file));
}

static void a_plain_folder_has_only_its_work_tree(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "Src/A.cs", "a");
    assert_string_equal(content(f, fixture_snapshot(f), "src/a.CS"), "a");
    assert_null(repo_branch(f->pool, fixture_repo(f)));
    assert_null(base(f, "main"));
    assert_true(text_has(f->error.message, "not in a git repository"));
    assert_null(repo_open(fixture_path(f, "missing"), &f->error));
    assert_true(text_ends(f->error.message, "missing: No such file or directory"));
}

static void decodes_byte_order_marks(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "bom", "\xEF\xBB\xBFé");
    fixture_write_bytes(f, "little", "\xFF\xFE\xE9\0", 4);
    fixture_write_bytes(f, "big", "\xFE\xFF\0\xE9", 4);
    fixture_write_bytes(f, "cut", "\xFF\xFE\xE9", 3);
    const Snapshot *snapshot = fixture_snapshot(f);
    assert_string_equal(content(f, snapshot, "bom"), "é");
    assert_string_equal(content(f, snapshot, "little"), "é");
    assert_string_equal(content(f, snapshot, "big"), "é");
    assert_string_equal(content(f, snapshot, "cut"), "cut: starts like UTF-16 but is not; save it as UTF-8");
}

static void names_what_it_cannot_read(void **state)
{
    Fixture *f = *state;
    fixture_run(
        f, "mkfifo pipe.cs && ln -s loop.cs loop.cs && ln -s nowhere .#lock.cs && touch gone.cs && "
           "echo secret > ../outside && ln -s ../outside out.cs && mkdir ../away && ln -s ../away away && "
           "ln -s . here && dd if=/dev/null of=huge.cs bs=1048576 seek=33");
    const Snapshot *snapshot = fixture_snapshot(f);
    fixture_remove(f, "gone.cs");
    assert_string_equal(listing(f, snapshot), "gone.cs huge.cs loop.cs out.cs pipe.cs");
    assert_string_equal(content(f, snapshot, "gone.cs"),
                        "gone.cs: cannot be read: No such file or directory");
    assert_string_equal(content(f, snapshot, "huge.cs"), "huge.cs: is larger than the limit of 32 MB");
    assert_true(text_ends(content(f, snapshot, "loop.cs"), "leads back to itself"));
    assert_true(text_ends(content(f, snapshot, "out.cs"), "leads out of the repository"));
    assert_string_equal(content(f, snapshot, "pipe.cs"), "pipe.cs: is not a regular file");
    assert_int_equal(snapshot_unlisted(snapshot)->count, 1);
    assert_string_equal(snapshot_unlisted(snapshot)->items[0].path, "away");
}

static void links_mean_the_same_on_disk_and_in_a_commit(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "shared/a.cs", "a");
    fixture_run(f,
                "ln -s shared/a.cs one.cs && ln -s one.cs two.cs && ln -s shared way && ln -s self self && "
                "mkdir ../away && ln -s ../away away && ln -s ../missing missing");
    fixture_commit(f);
    const Snapshot *head = base(f, "HEAD");
    assert_string_equal(content(f, head, "two.cs"), "a");
    assert_int_equal(snapshot_folder_links(head)->count, 1);
    assert_string_equal(snapshot_folder_links(head)->items[0].target, "shared");
    assert_string_equal(changes(f, head, fixture_snapshot(f)), "");
}

static void every_quick_edit_gets_a_stamp_of_its_own(void **state)
{
    Fixture *f = *state;
    Repo *repo = fixture_repo(f);
    uint64_t last = 0;
    for (int i = 0; i < 20; i++) {
        fixture_write(f, "a.cs", i % 2 ? "odd" : "eve");
        const uint64_t stamp = snapshot_find(snapshot_of_work_tree(f->pool, repo, &f->error), "a.cs")->stamp;
        assert_int_not_equal(stamp, last);
        last = stamp;
    }
}

static void a_clean_file_shares_its_stamp_and_stays_true_to_it(void **state)
{
    Fixture *f = *state;
    fixture_write(f, ".gitattributes", "* text eol=crlf\n");
    fixture_write(f, "a.cs", "one\r\n");
    fixture_commit(f);
    age_files(f);
    const Snapshot *work = fixture_snapshot(f), *head = base(f, "HEAD");
    assert_int_equal(snapshot_find(work, "a.cs")->stamp, snapshot_find(head, "a.cs")->stamp);
    fixture_write(f, "a.cs", "two\r\n");
    assert_string_equal(content(f, work, "a.cs"), "one\r\n");
    assert_string_equal(content(f, head, "a.cs"), "one\r\n");
    assert_string_equal(content(f, fixture_snapshot(f), "a.cs"), "two\r\n");
}

static void tells_staged_from_unstaged_and_touched_from_changed(void **state)
{
    Fixture *f = *state;
    fixture_run(f, "for name in edited removed touched ends; do echo 1 > $name; done");
    fixture_commit(f);
    fixture_run(
        f, "echo 2 > edited && git add edited && echo 3 > edited && rm removed && touch touched added && "
           "git add -N added && printf '1\\r\\n' > ends");
    const Snapshot *index = snapshot_of_index(f->pool, fixture_repo(f), &f->error), *head = base(f, "HEAD");
    assert_string_equal(content(f, index, "edited"), "2\n");
    assert_string_equal(changes(f, head, index), "edited");
    assert_string_equal(changes(f, head, fixture_snapshot(f)), "added edited removed");
}

static void reads_the_index_that_a_hook_is_given(void **state)
{
    Fixture *f = *state;
    fixture_commit(f);
    fixture_run(f, "touch a && GIT_INDEX_FILE=.git/other git add a");
    setenv("GIT_INDEX_FILE", fixture_path(f, ".git/other"), 1);
    assert_string_equal(listing(f, snapshot_of_index(f->pool, fixture_repo(f), &f->error)), "a");
}

static void an_unborn_branch_has_an_empty_head(void **state)
{
    Fixture *f = *state;
    fixture_run(f, "git init -q -b trunk && touch a");
    assert_string_equal(repo_branch(f->pool, fixture_repo(f)), "trunk");
    assert_string_equal(listing(f, snapshot_of_head(f->pool, fixture_repo(f), &f->error)), "");
    assert_null(base(f, "main"));
    assert_string_equal(f->error.message, "the base 'main' is not a commit in this repository");
}

/* main: first, fork, later. topic: first, fork, mine. */
static void make_two_branches(Fixture *f)
{
    fixture_run(
        f, "git init -q -b main && save() { touch $1 && git add $1 && git commit -qm $1; } && "
           "save first && save fork && git branch topic && save later && git checkout -q topic && save mine");
}

static void finds_the_merge_base_from_a_detached_linked_work_tree(void **state)
{
    Fixture *f = *state;
    make_two_branches(f);
    fixture_run(f,
                "git worktree add -q --detach linked topic && git config extensions.worktreeConfig true && "
                "git config core.repositoryFormatVersion 1");
    assert_string_equal(listing(f, fixture_snapshot(f)), "first fork mine");
    Fixture linked = {.pool = f->pool, .root = fixture_path(f, "linked")};
    assert_string_equal(listing(f, base(&linked, "main")), "first fork");
    assert_true(
        text_starts(fixture_run(f, "git rev-parse topic"), repo_branch(f->pool, fixture_repo(&linked))));
    const Strings watched = repo_git_folders(f->pool, fixture_repo(&linked));
    assert_true(strings_have(&watched, fixture_path(f, ".git/worktrees/linked")));
}

static void a_shallow_clone_works_when_deep_enough_and_says_so_when_not(void **state)
{
    Fixture *f = *state;
    make_two_branches(f);
    fixture_run(
        f, "for n in 1 2; do git clone -q --depth $n --no-single-branch \"file://$PWD\" ../depth$n; done");
    Fixture deep = {.pool = f->pool, .root = fixture_path(f, "../depth2")};
    assert_string_equal(listing(&deep, base(&deep, "origin/main")), "first fork");
    f->root = fixture_path(f, "../depth1");
    const Snapshot *missing = base(f, "origin/main");
    f->root = text_replace(f->pool, f->root, "/../depth1", "");
    assert_null(missing);
    assert_true(text_has(f->error.message, "git fetch --unshallow"));
}

static void a_submodule_is_read_as_checked_out(void **state)
{
    Fixture *f = *state;
    fixture_run(f,
                "git init -q contracts && cd contracts && touch api.yaml && git add . && git commit -qm one");
    fixture_commit(f);
    assert_string_equal(listing(f, fixture_snapshot(f)), "contracts/api.yaml");
    assert_string_equal(changes(f, base(f, "HEAD"), fixture_snapshot(f)), "");
}

static void a_spoilt_index_is_refused(void **state)
{
    Fixture *f = *state;
    fixture_write(f, "a.cs", "");
    fixture_commit(f);
    fixture_write(f, ".git/index", "not an index");
    assert_null(snapshot_of_work_tree(f->pool, fixture_repo(f), &f->error));
    error_done(&f->error);
    assert_null(snapshot_of_index(f->pool, fixture_repo(f), &f->error));
    assert_true(text_starts(f->error.message, "git's index cannot be read"));
}

static const Snapshot *after_touching(Fixture *f, const Snapshot *earlier, const char *path)
{
    return snapshot_after_saves(f->pool, earlier, &(Strings){&path, 1, 1});
}

static void plain_files_that_are_saved_added_or_removed_spare_a_new_listing(void **state)
{
    Fixture *f = *state;
    fixture_run(f, "mkdir a && touch a/One.cs a/Two.cs && git init -q && echo *.log > .gitignore");
    const Snapshot *first = fixture_snapshot(f);
    fixture_run(f, "echo saved > a/One.cs && rm a/Two.cs && touch a/New.cs a/New.log");
    const Snapshot *second = after_touching(f, after_touching(f, first, "a/One.cs~"), "a/One.cs");
    assert_int_equal(snapshot_find(second, "A/ONE.CS")->size, strlen("saved\n"));
    assert_int_equal(snapshot_find(first, "a/One.cs")->size, 0);
    const Snapshot *third = after_touching(f, after_touching(f, second, "a/Two.cs"), "a/New.cs");
    assert_string_equal(listing(f, after_touching(f, third, "a/New.log")), listing(f, fixture_snapshot(f)));
    assert_non_null(snapshot_find(third, "A/NEW.CS"));
    assert_null(after_touching(f, first, "a"));
    assert_null(after_touching(f, first, ".gitignore"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(plain_files_that_are_saved_added_or_removed_spare_a_new_listing),
        FIXTURE_TEST(knows_a_file_that_was_saved_after_the_listing),
        FIXTURE_TEST(leaves_out_ignored_files_and_build_output_unless_tracked),
        FIXTURE_TEST(follows_changes_to_the_ignore_rules),
        FIXTURE_TEST(a_plain_folder_has_only_its_work_tree),
        FIXTURE_TEST(decodes_byte_order_marks),
        FIXTURE_TEST(names_what_it_cannot_read),
        FIXTURE_TEST(links_mean_the_same_on_disk_and_in_a_commit),
        FIXTURE_TEST(every_quick_edit_gets_a_stamp_of_its_own),
        FIXTURE_TEST(a_clean_file_shares_its_stamp_and_stays_true_to_it),
        FIXTURE_TEST(tells_staged_from_unstaged_and_touched_from_changed),
        FIXTURE_TEST(reads_the_index_that_a_hook_is_given),
        FIXTURE_TEST(an_unborn_branch_has_an_empty_head),
        FIXTURE_TEST(finds_the_merge_base_from_a_detached_linked_work_tree),
        FIXTURE_TEST(a_shallow_clone_works_when_deep_enough_and_says_so_when_not),
        FIXTURE_TEST(a_submodule_is_read_as_checked_out),
        FIXTURE_TEST(a_spoilt_index_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
