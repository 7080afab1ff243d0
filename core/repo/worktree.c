/* Lists the work tree one depth at a time: every core reads folders, then git judges what it does not track.
 */
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/repo/internal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {

    LONGEST_TICK_MS = 10, /* of the clock that file times come from, and of exFAT's times */
    COARSE_TICK_S = 2,    /* on file systems that keep whole seconds */
};

typedef enum { ITEM_FILE, ITEM_FOLDER, ITEM_FOLDER_LINK, ITEM_UNLISTED } ItemKind;

typedef struct {
    ItemKind kind;
    bool tracked;
    Entry entry;
    const char *target; /* of a link to a folder */
} Item;

typedef struct {
    const char *path;
    uint64_t rules; /* a stamp of every ignore file that applies */
    bool tracked;
    bool is_repository;
    bool has_rules, rules_restored; /* it has a .gitignore; see negations_restore() */
    const char *problem;
    int64_t newest_ms; /* the last change to a file in it */
    VEC(Item) items;
} Folder;
typedef VEC(Folder) Folders;

typedef struct {
    uint64_t rules;
    int ignored;
} Answer;

typedef struct {
    Pool *pool;
    Pool **worker_pools;
    Repo *repo;
    Snapshot *snapshot;
    Folders level;
    IgnoreCache ignores;
    int64_t newest_ms;
} Listing;

static int64_t milliseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static int64_t tick_ms(void)
{
#ifdef CLOCK_REALTIME_COARSE
    struct timespec tick;
    if (clock_getres(CLOCK_REALTIME_COARSE, &tick) == 0)
        return milliseconds(tick) + 1;
#endif
    return LONGEST_TICK_MS + 1;
}

/* The last moment at which a change may have given the file that time. */
static int64_t changed_ms(const struct stat *status)
{
    const bool is_rounded = status->st_ctim.tv_nsec % (LONGEST_TICK_MS * 1000000L) == 0;
    return milliseconds(status->st_ctim) + (is_rounded ? LONGEST_TICK_MS : 0);
}

static uint64_t combine(uint64_t a, uint64_t b)
{
    const uint64_t both[] = {a, b};
    return hash_bytes(both, sizeof both);
}

static const char *child_path(Pool *pool, const char *folder, const char *name)
{
    char *path = pool_alloc(pool, strlen(folder) + strlen(name) + 2);
    stpcpy(*folder ? stpcpy(stpcpy(path, folder), "/") : path, name);
    return path;
}

static Entry entry_on_disk(const char *path, const struct stat *status)
{
    uint64_t stamp = file_stamp(status);
    if (status->st_ctim.tv_nsec == 0 && llabs(time(NULL) - status->st_ctim.tv_sec) <= COARSE_TICK_S)
        stamp = combine(stamp, uv_hrtime());
    return (Entry){.file = {path, stamp, (size_t)status->st_size}, .disk_key = disk_key_of_status(status)};
}

/* Whether the link's own text leads out of the repository, be there something or not. */
static bool aims_outside(Pool *pool, const Repo *repo, const char *path)
{
    char text[PATH_MAX] = "";
    return readlinkat(repo->root_folder, path, text, sizeof text - 1) > 0 &&
           !path_resolve(pool, path_folder(pool, path), text);
}

/* Follows a link as far as the repository goes. False for one that leads nowhere, such as an editor's lock.
 */
static bool follow_link(Pool *pool, const Repo *repo, Item *item, struct stat *status)
{
    const char *path = item->entry.file.path, *target = file_real_path(pool, repo->root, path);
    if (!target || fstatat(repo->root_folder, path, status, 0) != 0) {
        item->entry.problem = errno == ELOOP ? LINK_LOOP : pool_strdup(pool, strerror(errno));
        if (errno != ENOENT && errno != ENOTDIR)
            return true;
        /* A committed link into a checkout that is missing here stands for something all the same. */
        item->kind = link_names_a_file(path) ? ITEM_FILE : ITEM_UNLISTED;
        item->entry.problem = LEAVES_REPOSITORY;
        return item->tracked && aims_outside(pool, repo, path);
    }
    const bool leaves = *target == '/';
    if (S_ISDIR(status->st_mode)) {
        item->kind = leaves ? ITEM_UNLISTED : ITEM_FOLDER_LINK;
        item->target = target;
    } else {
        item->entry = entry_on_disk(path, status);
    }
    item->entry.problem = leaves ? LEAVES_REPOSITORY : NULL;
    return !S_ISDIR(status->st_mode) || !folder_is_hidden(path_name(path));
}

/* Fills in the item. False if it does not exist for the product, or no longer exists. */
static bool examine(Pool *pool, const Repo *repo, Folder *folder, Item *item, int open_folder,
                    const struct dirent *child)
{
    const char *path = item->entry.file.path;
    const git_index_entry *indexed = map_get(&repo->tracked.files, path);
    item->tracked = indexed != NULL;
    struct stat status = {.st_mode = S_IFDIR};
    if (child->d_type != DT_DIR && fstatat(open_folder, child->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        const bool gone = errno == ENOENT;
        item->entry.problem = pool_strdup(pool, strerror(errno));
        return !gone;
    }
    if (S_ISDIR(status.st_mode)) {
        item->kind = ITEM_FOLDER;
        item->tracked = indexed || map_get(&repo->tracked.folders, path);
        return !folder_is_hidden(child->d_name);
    }
    const uint64_t key = disk_key_of_status(&status);
    if (indexed && key == disk_key_of_entry(&repo->tracked, indexed))
        item->entry = entry_of_blob(path, &indexed->id, (size_t)status.st_size, key);
    else
        item->entry = entry_on_disk(path, &status);
    if (S_ISLNK(status.st_mode) && !follow_link(pool, repo, item, &status))
        return false;
    if (changed_ms(&status) > folder->newest_ms)
        folder->newest_ms = changed_ms(&status);
    if (text_is(child->d_name, ".gitignore")) {
        folder->rules = combine(folder->rules, item->entry.file.stamp);
        folder->has_rules = true;
    }
    return true;
}

static void read_children(Pool *pool, const Repo *repo, Folder *folder, DIR *stream)
{
    for (const struct dirent *child; (errno = 0, child = readdir(stream));) {
        if (text_is(child->d_name, ".git")) {
            folder->is_repository = true;
        } else if (!text_is(child->d_name, ".") && !text_is(child->d_name, "..")) {
            Item item = {.entry.file.path = child_path(pool, folder->path, child->d_name)};
            if (examine(pool, repo, folder, &item, dirfd(stream), child))
                vec_push(pool, &folder->items, item);
        }
    }
}

static void read_folder(void *context, size_t index, size_t worker)
{
    const Listing *listing = context;
    Pool *pool = listing->worker_pools[worker];
    Folder *folder = &listing->level.items[index];
    const int opened = openat(listing->repo->root_folder, *folder->path ? folder->path : ".",
                              O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *stream = opened < 0 ? NULL : fdopendir(opened);
    if (stream)
        read_children(pool, listing->repo, folder, stream);
    if (errno != 0 && errno != ENOENT && errno != ENOTDIR)
        folder->problem = pool_strdup(pool, strerror(errno));
    if (stream)
        closedir(stream);
    else if (opened >= 0)
        close(opened);
}

/* libgit2 reads the rules anew for each question, so answers are kept for as long as the rules stand. */
static bool is_ignored(Listing *listing, const char *path, uint64_t rules)
{
    const Answer *known = map_get(&listing->repo->ignores.answers, path);
    Pool *pool = listing->ignores.pool;
    Answer *answer = POOL_NEW(pool, Answer);
    answer->rules = rules;
    if (known && known->rules == rules)
        answer->ignored = known->ignored;
    else
        git_ignore_path_is_ignored(&answer->ignored, listing->repo->git, path);
    map_put(pool, &listing->ignores.answers, pool_strdup(pool, path), answer);
    return answer->ignored;
}

static void add_item(Listing *listing, const Folder *folder, const Item *item, Folders *next)
{
    Pool *pool = listing->pool;
    Snapshot *snapshot = listing->snapshot;
    const char *path = item->entry.file.path;
    switch (item->kind) {
    case ITEM_FILE:
        vec_push(pool, &snapshot->entries, item->entry);
        break;
    case ITEM_FOLDER:
        vec_push(pool, next,
                 (Folder){.path = path,
                          .rules = folder->rules,
                          .tracked = item->tracked,
                          .rules_restored = folder->rules_restored});
        break;
    case ITEM_FOLDER_LINK:
        vec_push(pool, &snapshot->links, (FolderLink){path, item->target});
        break;
    case ITEM_UNLISTED:
        vec_push(pool, &snapshot->unlisted, (Unlisted){path, item->entry.problem});
        break;
    }
}

static void add_folder(Listing *listing, Folder *folder, Folders *next)
{
    const bool in_git = repo_is_git(listing->repo);
    /* A submodule is tracked. Any other repository in here, such as a linked work tree, is not ours. */
    if (in_git && folder->is_repository && !folder->tracked)
        return;
    vec_push(listing->pool, &listing->snapshot->folders, folder->path);
    const git_index_entry *indexed = map_get(&listing->repo->tracked.files, folder->path);
    if (indexed && indexed->mode == GIT_FILEMODE_COMMIT && !folder->items.count && !folder->is_repository &&
        !folder->problem)
        folder->problem = NOT_CHECKED_OUT;
    if (in_git && folder->has_rules)
        folder->rules_restored = negations_restore(listing->repo, folder->path, folder->rules_restored);
    if (folder->problem)
        vec_push(listing->pool, &listing->snapshot->unlisted, (Unlisted){folder->path, folder->problem});
    if (folder->newest_ms > listing->newest_ms)
        listing->newest_ms = folder->newest_ms;
    VEC_EACH (item, folder->items)
        if (!in_git || item->tracked || !is_ignored(listing, item->entry.file.path, folder->rules))
            add_item(listing, folder, item, next);
}

static void list_level(Listing *listing)
{
    parallel_for(listing->level.count, read_folder, listing);
    Folders next = {0};
    VEC_EACH (folder, listing->level)
        add_folder(listing, folder, &next);
    listing->level = next;
}

static uint64_t exclude_stamp(Pool *pool, const Repo *repo)
{
    struct stat status;
    const char *path =
        repo->git ? pool_format(pool, "%sinfo/exclude", git_repository_commondir(repo->git)) : "";
    return stat(path, &status) == 0 ? file_stamp(&status) : 0;
}

/* A second save within the clock's tick leaves a stamp as it is. Reading only after the tick makes it true.
 */
static void let_tick_pass(int64_t newest_ms)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const int64_t age = milliseconds(now) - newest_ms;
    if (age >= -LONGEST_TICK_MS && age < tick_ms())
        uv_sleep((unsigned)(tick_ms() - age));
}

void work_tree_list(Snapshot *snapshot, const char *folder)
{
    Pool *pool = snapshot->pool;
    Repo *repo = snapshot->repo;
    Listing listing = {.pool = pool, .repo = repo, .snapshot = snapshot, .ignores.pool = pool_new()};
    listing.worker_pools = parallel_pools(pool);
    vec_push(pool, &listing.level,
             (Folder){.path = folder, .rules = exclude_stamp(pool, repo), .tracked = true});
    while (listing.level.count > 0)
        list_level(&listing);
    pool_free(repo->ignores.pool);
    repo->ignores = listing.ignores;
    let_tick_pass(listing.newest_ms);
}

/* What a sparse checkout leaves off the disk is part of the work tree all the same, as git holds it. So is a
 * submodule without a folder. */
static void add_left_out(Snapshot *snapshot)
{
    const Repo *repo = snapshot->repo;
    git_odb *objects = NULL;
    for (size_t i = 0, count = repo->tracked.index ? git_index_entrycount(repo->tracked.index) : 0; i < count;
         i++) {
        const git_index_entry *entry = git_index_get_byindex(repo->tracked.index, i);
        const bool is_submodule = entry->mode == GIT_FILEMODE_COMMIT;
        if (!(is_submodule || entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) ||
            path_is_hidden(snapshot->pool, entry->path) ||
            faccessat(repo->root_folder, entry->path, F_OK, 0) == 0)
            continue;
        const char *path = pool_strdup(snapshot->pool, entry->path);
        size_t size = 0;
        if (objects || git_repository_odb(&objects, repo->git) == 0)
            git_odb_read_header(&size, &(git_object_t){0}, objects, &entry->id);
        if (is_submodule)
            vec_push(snapshot->pool, &snapshot->unlisted, (Unlisted){path, NOT_CHECKED_OUT});
        else if (S_ISREG(entry->mode))
            vec_push(snapshot->pool, &snapshot->entries, entry_of_blob(path, &entry->id, size, 0));
    }
    git_odb_free(objects);
}

const Snapshot *snapshot_of_work_tree(Pool *pool, Repo *repo, Error *error)
{
    if (access(repo->root, R_OK | X_OK) != 0) {
        error_set(error, "%s: cannot be listed: %s", repo->root, strerror(errno));
        return NULL;
    }
    Snapshot *snapshot = snapshot_new(pool, repo);
    uv_mutex_lock(&repo->lock);
    const bool is_ready = repo_refresh(repo, error);
    if (is_ready) {
        if (repo->git)
            git_ignore_clear_internal_rules(repo->git);
        work_tree_list(snapshot, "");
        add_left_out(snapshot);
    }
    uv_mutex_unlock(&repo->lock);
    snapshot_finish(snapshot);
    return is_ready ? snapshot : NULL;
}

/* Whether a listing would take in a new file at that path. */
static bool would_list(Pool *pool, const Snapshot *snapshot, const char *path)
{
    return strings_have(&snapshot->folders, path_folder(pool, path)) && !repo_ignores(snapshot->repo, path);
}

const Snapshot *snapshot_after_saves(Pool *pool, const Snapshot *earlier, const Strings *touched)
{
    if (!repo_is_in_place(earlier->repo))
        return NULL;
    Entries written = {0};
    Strings removed = {0};
    int64_t newest_ms = 0;
    VEC_EACH (path, *touched) {
        const bool is_listed = snapshot_entry(earlier, *path);
        struct stat status;
        const bool exists = fstatat(earlier->repo->root_folder, *path, &status, AT_SYMLINK_NOFOLLOW) == 0;
        if ((exists ? !S_ISREG(status.st_mode) : errno != ENOENT) || text_is(path_name(*path), ".gitignore"))
            return NULL;
        if (!exists && is_listed) /* else an editor's own file came and went */
            vec_push(pool, &removed, *path);
        if (!exists || (!is_listed && !would_list(pool, earlier, *path)))
            continue;
        vec_push(pool, &written, entry_on_disk(*path, &status));
        newest_ms = changed_ms(&status) > newest_ms ? changed_ms(&status) : newest_ms;
    }
    const Snapshot *snapshot = snapshot_edited(pool, earlier, &written, &removed);
    let_tick_pass(newest_ms);
    return snapshot;
}
