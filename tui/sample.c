#include "tui/sample.h"

#include "core/base/folder.h"
#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/repo/plan.h"

#include <errno.h>
#include <git2.h>
#include <stdio.h>
#include <stdlib.h>

#define EXAMPLES "examples/"
#define SAMPLE "bookshop"

static void remove_folder(void *path)
{
    folder_remove(path);
}

/* The tour's change to the API is shown against this commit. */
static bool commit_all(git_repository *repository)
{
    git_index *index = NULL;
    git_tree *tree = NULL;
    git_signature *author = NULL;
    git_oid id;
    const bool made =
        git_repository_index(&index, repository) == 0 &&
        git_index_add_all(index, NULL, GIT_INDEX_ADD_FORCE, NULL, NULL) == 0 && git_index_write(index) == 0 &&
        git_index_write_tree(&id, index) == 0 && git_tree_lookup(&tree, repository, &id) == 0 &&
        git_signature_now(&author, "contract-lens", "demo@example.invalid") == 0 &&
        git_commit_create(&id, repository, "HEAD", author, author, NULL, "Add the bookshop", tree, 0, NULL) ==
            0;
    git_signature_free(author);
    git_tree_free(tree);
    git_index_free(index);
    return made;
}

/* A repository of its own, or one that happens to hold the temporary folder would be taken for the sample's.
 */
static bool make_repository(const char *path, Error *error)
{
    git_libgit2_init();
    git_repository_init_options options;
    git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
    options.initial_head = "main";
    git_repository *repository = NULL;
    const bool made = (git_repository_init_ext(&repository, path, &options) == 0 && commit_all(repository)) ||
                      error_set(error, "%s: %s", path, git_error_last()->message);
    git_repository_free(repository);
    git_libgit2_shutdown();
    return made;
}

const char *sample_copy(Pool *pool, Error *error)
{
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : "/tmp";
    char *folder = pool_format(pool, "%s/contract-lens-demo-XXXXXX", temporary);
    if (!mkdtemp(folder)) {
        error_set(error, "%s: cannot make a folder for the demo: %s", temporary, strerror(errno));
        return NULL;
    }
    pool_defer(pool, remove_folder, folder);
    Plan plan = {0};
    for (const Resource *file = resources; file->path; file++)
        if (text_starts(file->path, EXAMPLES SAMPLE "/")) {
            const Text text = {file->text, file->size, ENCODING_UTF8};
            vec_push(pool, &plan.changes,
                     (FileChange){.path = file->path + strlen(EXAMPLES),
                                  .after = pool_copy(pool, &text, sizeof text)});
        }
    const char *root = pool_format(pool, "%s/" SAMPLE, folder);
    return plan_apply(&plan, folder, error) && make_repository(root, error) ? root : NULL;
}
