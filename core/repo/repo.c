#include "core/base/lock.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/repo/internal.h"
#include "core/repo/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { SHORT_ID = 7 };

static void start_once(void)
{
    /* These change nothing about reading files and history, but libgit2 refuses what it is not told of. */
    const char *extensions[] = {"worktreeconfig", "partialclone", "preciousobjects", "relativeworktrees"};
    git_libgit2_init();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions));
    /* As git itself does, trust an object's name instead of hashing it again on each read. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
}

static int note_wildcard(const git_config_entry *entry, void *trusted)
{
    *(bool *)trusted = text_is(entry->value, "*") || (*(bool *)trusted && entry->value && *entry->value);
    return 0;
}

/* Whether the user's git has `safe.directory = *`, which older libgit2 overlooks. */
static bool trusts_every_owner(void)
{
    bool trusted = false;
    git_config *config = NULL;
    if (git_config_open_default(&config) == 0)
        git_config_get_multivar_foreach(config, "safe.directory", NULL, note_wildcard, &trusted);
    git_config_free(config);
    return trusted;
}

static bool refuse_other_owner(const char *path, Error *error)
{
    Pool *pool = pool_new();
    char *real = realpath(path, NULL);
    const char *root = real ? real : path;
    while (*root && access(pool_format(pool, "%s/.git", root), F_OK) != 0)
        root = path_folder(pool, root);
    error_set(error,
              "%s: the repository is owned by another user; if you trust it, run: "
              "git config --global --add safe.directory '%s'",
              root, text_replace(pool, root, "'", "'\\''"));
    free(real);
    pool_free(pool);
    return false;
}

static int try_open(git_repository **git, const char *path)
{
    const char *ceilings = getenv("GIT_CEILING_DIRECTORIES");
    int result = git_repository_open_ext(git, path, 0, ceilings);
    /* For another user's repository, libgit2 1.5 passes on that it found no `safe.directory`. */
    git_buf found = GIT_BUF_INIT;
    if (result == GIT_ENOTFOUND && git_repository_discover(&found, path, 0, ceilings) == 0)
        result = GIT_EOWNER;
    git_buf_dispose(&found);
    return result;
}

static bool open_git(git_repository **git, const char *path, Error *error)
{
    libgit2_start();
    int result = try_open(git, path);
    if (result == GIT_EOWNER && trusts_every_owner()) {
        git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
        result = try_open(git, path);
    }
    if (result == GIT_EOWNER)
        return refuse_other_owner(path, error);
    if (result != 0 && result != GIT_ENOTFOUND)
        return error_set(error, "%s: the git repository cannot be opened: %s", path, libgit2_message());
    if (*git && git_repository_is_bare(*git))
        return error_set(error, "%s: is a bare repository, with no files to read", path);
    return true;
}

static bool open_root(Repo *repo, const char *path, Error *error)
{
    if (access(path, F_OK) != 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    if (!open_git(&repo->git, path, error))
        return false;
    repo->root = realpath(repo->git ? git_repository_workdir(repo->git) : path, NULL);
    if (repo->root)
        repo->root_folder = open(repo->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return repo->root_folder >= 0 || error_set(error, "%s: %s", path, strerror(errno));
}

bool repo_is_in_place(const Repo *repo)
{
    struct stat named, opened;
    return stat(repo->root, &named) == 0 && fstat(repo->root_folder, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/* Earlier snapshots may be read meanwhile, so the descriptor keeps its number. */
static bool reopen(Repo *repo, Error *error)
{
    Repo fresh = {.root_folder = -1};
    bool done = open_root(&fresh, repo->root, error);
    if (done && (!text_is(fresh.root, repo->root) || !fresh.git != !repo->git))
        done = error_set(error, "%s: another folder has taken the checkout's place", repo->root);
    if (done &&
        (dup2(fresh.root_folder, repo->root_folder) < 0 || fcntl(repo->root_folder, F_SETFD, FD_CLOEXEC) < 0))
        done = error_set(error, "%s: %s", repo->root, strerror(errno));
    if (done) {
        git_repository *old = repo->git;
        repo->git = fresh.git;
        fresh.git = old;
        tracked_done(&repo->tracked);
    }
    git_repository_free(fresh.git);
    if (fresh.root_folder >= 0)
        close(fresh.root_folder);
    free(fresh.root);
    return done;
}

bool repo_refresh(Repo *repo, Error *error)
{
    if (!repo_is_in_place(repo) && !reopen(repo, error))
        return false;
    tracked_refresh(repo);
    return !repo->tracked.problem ||
           error_set(error, "git's index cannot be read: %s", repo->tracked.problem);
}

static const char *branch_of(Pool *pool, const git_reference *head)
{
    if (git_reference_type(head) == GIT_REFERENCE_DIRECT)
        return pool_strndup(pool, git_oid_tostr_s(git_reference_target(head)), SHORT_ID);
    static const char prefix[] = "refs/heads/";
    const char *name = git_reference_symbolic_target(head);
    return pool_strdup(pool, text_starts(name, prefix) ? name + strlen(prefix) : name);
}

/* Adds the folder if it exists and is new. */
static void add_git_folder(Pool *pool, Strings *folders, const char *parent, const char *name)
{
    const char *folder = path_folder(pool, pool_format(pool, "%s%s", parent, name));
    if (!strings_have(folders, folder) && access(folder, F_OK) == 0)
        vec_push(pool, folders, folder);
}

void libgit2_start(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_once);
}

const char *libgit2_message(void)
{
    const git_error *error = git_error_last();
    return error && error->message ? error->message : "unknown error";
}

bool folder_is_hidden(const char *name)
{
    return text_is(name, "bin") || text_is(name, "obj") || text_is(name, "node_modules") ||
           text_is(name, ".git") || text_starts(name, JOURNAL_FOLDER_PREFIX);
}

bool path_is_hidden(Pool *pool, const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (folder_is_hidden(pool_strndup(pool, path, (size_t)(slash - path))))
            return true;
    return false;
}

Repo *repo_open(const char *path, Error *error)
{
    Repo *repo = memory_alloc(sizeof(Repo));
    repo->root_folder = -1;
    lock_init(&repo->lock);
    if (!open_root(repo, path, error)) {
        repo_free(repo);
        return NULL;
    }
    journal_recover(repo->root);
    return repo;
}

void repo_free(Repo *repo)
{
    if (!repo)
        return;
    tracked_done(&repo->tracked);
    pool_free(repo->ignores.pool);
    git_repository_free(repo->git);
    if (repo->root_folder >= 0)
        close(repo->root_folder);
    uv_mutex_destroy(&repo->lock);
    free(repo->root);
    free(repo);
}

const char *repo_root(const Repo *repo)
{
    return repo->root;
}

uint64_t repo_identity(const Repo *repo)
{
    struct stat status;
    return fstat(repo->root_folder, &status) == 0 ? (uint64_t)status.st_ino : 0;
}

bool repo_is_git(const Repo *repo)
{
    return repo->git != NULL;
}

const char *repo_branch(Pool *pool, Repo *repo)
{
    if (!repo->git)
        return NULL;
    git_reference *head = NULL;
    uv_mutex_lock(&repo->lock);
    const char *branch = git_reference_lookup(&head, repo->git, "HEAD") == 0 ? branch_of(pool, head) : "HEAD";
    git_reference_free(head);
    uv_mutex_unlock(&repo->lock);
    return branch;
}

Strings repo_git_folders(Pool *pool, Repo *repo)
{
    Strings folders = {0};
    if (!repo->git)
        return folders;
    const char *own = git_repository_path(repo->git), *common = git_repository_commondir(repo->git);
    add_git_folder(pool, &folders, own, "");
    add_git_folder(pool, &folders, common, "");
    add_git_folder(pool, &folders, common, "info/");
    add_git_folder(pool, &folders, common, pool_format(pool, "refs/heads/%s", repo_branch(pool, repo)));
    return folders;
}

bool repo_ignores(Repo *repo, const char *path)
{
    Pool *pool = pool_new();
    int ignored = path_is_hidden(pool, pool_format(pool, "%s/", path));
    pool_free(pool);
    /* An ignore file takes effect even where it is itself ignored. */
    if (ignored || !repo->git || text_is(path_name(path), ".gitignore"))
        return ignored;
    uv_mutex_lock(&repo->lock);
    tracked_refresh(repo);
    if (!map_get(&repo->tracked.files, path) && !map_get(&repo->tracked.folders, path))
        git_ignore_path_is_ignored(&ignored, repo->git, path);
    uv_mutex_unlock(&repo->lock);
    return ignored;
}
