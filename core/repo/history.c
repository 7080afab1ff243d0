/* Snapshots of what git holds: the index, and commits. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/repo/internal.h"

enum { LONGEST_LINK_CHAIN = 32 };

#define DEEPEN                                                                                               \
    "this is a shallow clone: fetch more with `git fetch --unshallow` (`fetch-depth: 0` in GitHub Actions)"

typedef struct {
    Pool *pool;
    Repo *repo;
    Snapshot *snapshot;
    git_odb *objects;
    Strings links;
    Map link_targets;   /* path -> target, or "/" for one outside */
    const char *absent; /* a file whose content a partial clone has not fetched; or NULL */
    Error *error;
} Builder;

static void add_link(Builder *builder, const char *path, const git_oid *id)
{
    Pool *pool = builder->pool;
    git_blob *blob = NULL;
    if (git_blob_lookup(&blob, builder->repo->git, id) != 0)
        return;
    const char *text = pool_strndup(pool, git_blob_rawcontent(blob), (size_t)git_blob_rawsize(blob));
    git_blob_free(blob);
    const char *root = builder->repo->root;
    const char *target = path_is_inside(text, root) ? path_resolve(pool, "", text + strlen(root) + 1)
                                                    : path_resolve(pool, path_folder(pool, path), text);
    vec_push(pool, &builder->links, path);
    map_put(pool, &builder->link_targets, path, target ? target : "/");
}

static void add_path(Builder *builder, const char *path, uint32_t mode, const git_oid *id)
{
    const Tracked *tracked = &builder->repo->tracked;
    if (mode == GIT_FILEMODE_COMMIT) {
        /* A submodule's history is another repository's: every snapshot has it as it is checked out. */
        work_tree_list(builder->snapshot, path);
    } else if (mode == GIT_FILEMODE_LINK) {
        add_link(builder, path, id);
    } else {
        const git_index_entry *indexed = map_get(&tracked->files, path);
        const bool is_indexed = indexed && git_oid_equal(&indexed->id, id);
        const uint64_t key = is_indexed ? disk_key_of_entry(tracked, indexed) : 0;
        size_t size = key ? indexed->file_size : 0;
        /* One that is the same on both sides of a change fails when it is read, if it ever is. */
        if (!key && git_odb_read_header(&size, &(git_object_t){0}, builder->objects, id) != 0 && !is_indexed)
            builder->absent = path;
        vec_push(builder->pool, &builder->snapshot->entries, entry_of_blob(path, id, size, key));
    }
}

/* Only the disk can tell whether it leads to a file or a folder. */
static void add_link_to_outside(Builder *builder, const char *path)
{
    struct stat status;
    const bool exists = fstatat(builder->repo->root_folder, path, &status, 0) == 0;
    if (exists ? !S_ISDIR(status.st_mode) : link_names_a_file(path))
        vec_push(builder->pool, &builder->snapshot->entries,
                 (Entry){.file.path = path, .problem = LEAVES_REPOSITORY});
    else if (!folder_is_hidden(path_name(path)))
        vec_push(builder->pool, &builder->snapshot->unlisted, (Unlisted){path, LEAVES_REPOSITORY});
}

/* Gives a link the meaning that it has on disk: its file's content, or a way into its folder. */
static void resolve_link(Builder *builder, const char *path)
{
    Pool *pool = builder->pool;
    Snapshot *snapshot = builder->snapshot;
    const char *target = path;
    int hops = 0;
    for (const char *next; hops < LONGEST_LINK_CHAIN && (next = map_get(&builder->link_targets, target));
         hops++)
        target = next;
    const Entry *file = snapshot_entry(snapshot, target);
    if (file) {
        Entry alias = *file;
        alias.file.path = path;
        vec_push(pool, &snapshot->entries, alias);
    } else if (hops == LONGEST_LINK_CHAIN) {
        vec_push(pool, &snapshot->entries, (Entry){.file.path = path, .problem = LINK_LOOP});
    } else if (*target == '/') {
        add_link_to_outside(builder, path);
    } else if (!*target || snapshot_files_from(snapshot, pool_format(pool, "%s/", target)).count > 0) {
        vec_push(pool, &snapshot->links, (FolderLink){path, target});
    }
}

static bool add_index(Builder *builder, const char *unused)
{
    (void)unused;
    const Tracked *tracked = &builder->repo->tracked;
    for (size_t i = 0, count = git_index_entrycount(tracked->index); i < count; i++) {
        const git_index_entry *entry = git_index_get_byindex(tracked->index, i);
        if (GIT_INDEX_ENTRY_STAGE(entry) != 0)
            return error_set(builder->error, "%s: has a merge conflict; resolve and stage it first",
                             entry->path);
        if (!(entry->flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD) &&
            !path_is_hidden(builder->pool, entry->path))
            add_path(builder, pool_strdup(builder->pool, entry->path), entry->mode, &entry->id);
    }
    return true;
}

static int add_tree_entry(const char *folder, const git_tree_entry *entry, void *context)
{
    Builder *builder = context;
    const char *name = git_tree_entry_name(entry);
    if (git_tree_entry_type(entry) == GIT_OBJECT_TREE)
        return folder_is_hidden(name); /* a positive answer skips the folder */
    add_path(builder, pool_format(builder->pool, "%s%s", folder, name), git_tree_entry_filemode(entry),
             git_tree_entry_id(entry));
    return 0;
}

static bool add_commit(Builder *builder, const git_oid *id)
{
    git_commit *commit = NULL;
    git_tree *tree = NULL;
    const bool done = git_commit_lookup(&commit, builder->repo->git, id) == 0 &&
                      git_commit_tree(&tree, commit) == 0 &&
                      git_tree_walk(tree, GIT_TREEWALK_PRE, add_tree_entry, builder) == 0;
    git_tree_free(tree);
    git_commit_free(commit);
    if (done && builder->absent)
        return error_set(builder->error,
                         "%s: its content in the base is missing, as in a partial clone; fetch it with `git "
                         "diff --stat %s`",
                         builder->absent, git_oid_tostr_s(id));
    return done || error_set(builder->error,
                             "commit %s cannot be read: %s; in a partial clone, fetch it with `git diff "
                             "--stat` and its name",
                             git_oid_tostr_s(id), libgit2_message());
}

static bool find_commit(git_oid *id, git_repository *git, const char *ref, Error *error)
{
    git_object *named = NULL, *commit = NULL;
    const bool found =
        git_revparse_single(&named, git, ref) == 0 && git_object_peel(&commit, named, GIT_OBJECT_COMMIT) == 0;
    if (found)
        git_oid_cpy(id, git_object_id(commit));
    git_object_free(commit);
    git_object_free(named);
    return found || error_set(error, "the base '%s' is not a commit in this repository%s", ref,
                              git_repository_is_shallow(git) == 1 ? "; " DEEPEN : "");
}

static bool add_merge_base(Builder *builder, const char *ref)
{
    git_repository *git = builder->repo->git;
    const bool unborn = git_repository_head_unborn(git) == 1;
    if (unborn && (text_is(ref, "HEAD") || text_is(ref, "@")))
        return true;
    git_oid named, head, base;
    if (!find_commit(&named, git, ref, builder->error))
        return false;
    if (unborn)
        return add_commit(builder, &named);
    if (!find_commit(&head, git, "HEAD", builder->error))
        return false;
    if (!merge_base_find(&base, git, &head, &named))
        return error_set(builder->error, "HEAD has no merge base with '%s'%s", ref,
                         git_repository_is_shallow(git) == 1 ? "; " DEEPEN : "");
    return add_commit(builder, &base);
}

static const Snapshot *build(Pool *pool, Repo *repo, bool (*fill)(Builder *, const char *), const char *ref,
                             Error *error)
{
    if (!repo->git) {
        error_set(error, "%s: is not in a git repository, so there is no change to review", repo->root);
        return NULL;
    }
    Snapshot *snapshot = snapshot_new(pool, repo);
    Builder builder = {.pool = snapshot->pool, .repo = repo, .snapshot = snapshot, .error = error};
    uv_mutex_lock(&repo->lock);
    const bool filled =
        repo_refresh(repo, error) &&
        (git_repository_odb(&builder.objects, repo->git) == 0
             ? fill(&builder, ref)
             : error_set(error, "%s: git's objects cannot be read: %s", repo->root, libgit2_message()));
    git_odb_free(builder.objects);
    uv_mutex_unlock(&repo->lock);
    if (!filled)
        return NULL;
    builder.snapshot->folders.count = 0;
    snapshot_finish(builder.snapshot);
    VEC_EACH (path, builder.links)
        resolve_link(&builder, *path);
    if (builder.links.count > 0)
        snapshot_finish(builder.snapshot);
    return builder.snapshot;
}

const Snapshot *snapshot_of_index(Pool *pool, Repo *repo, Error *error)
{
    return build(pool, repo, add_index, NULL, error);
}

const Snapshot *snapshot_of_head(Pool *pool, Repo *repo, Error *error)
{
    return build(pool, repo, add_merge_base, "HEAD", error);
}

const Snapshot *snapshot_of_merge_base(Pool *pool, Repo *repo, const char *ref, Error *error)
{
    return build(pool, repo, add_merge_base, ref, error);
}
