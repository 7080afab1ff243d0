#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/repo/internal.h"

#include <stdlib.h>

/* A path whose stamps differ, which a mere `touch` is enough for. */
typedef struct {
    const char *path;
    bool changed;
} Suspect;

typedef struct {
    const Snapshot *before, *after;
    VEC(Suspect) suspects;
} Comparison;

/* For anything that starts with its path. */
static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool copy_blob(Bytes *bytes, Pool *pool, git_blob *blob, const SourceFile *file)
{
    git_buf filtered = GIT_BUF_INIT;
    Bytes found = {git_blob_rawcontent(blob), (size_t)git_blob_rawsize(blob)};
    /* The stamp stands for the file as checked out, where git may have changed its line ends. */
    if (found.size != file->size) {
        if (git_blob_filter(&filtered, blob, file->path, NULL) != 0)
            return false;
        found = (Bytes){filtered.ptr, filtered.size};
    }
    *bytes = (Bytes){pool_strndup(pool, found.data, found.size), found.size};
    git_buf_dispose(&filtered);
    return true;
}

static bool read_blob(Bytes *bytes, Pool *pool, Repo *repo, const Entry *entry, Error *error)
{
    git_blob *blob = NULL;
    uv_mutex_lock(&repo->lock);
    const bool done =
        git_blob_lookup(&blob, repo->git, &entry->blob) == 0 && copy_blob(bytes, pool, blob, &entry->file);
    git_blob_free(blob);
    uv_mutex_unlock(&repo->lock);
    return done || error_set(error, "%s: cannot be read from git: %s", entry->file.path, libgit2_message());
}

/* From the disk, it reads no more than `most` bytes. */
static bool read_entry(Bytes *bytes, Pool *pool, Repo *repo, const Entry *entry, size_t most, Error *error)
{
    const char *path = entry->file.path;
    struct stat status;
    if (entry->problem)
        return error_set(error, "%s: cannot be read: %s", path, entry->problem);
    if (!file_size_allowed(path, entry->file.size, error))
        return false;
    if (entry->planned.data) {
        *bytes = (Bytes){pool_strndup(pool, entry->planned.data, entry->planned.size), entry->planned.size};
        return true;
    }
    if (!entry->has_blob)
        return file_read_start(bytes, &status, pool, repo->root_folder, path, most, error);
    /* The disk is quicker than the blob, but the file may have changed since the index saw it. */
    Error unused = {0};
    const bool on_disk = entry->disk_key &&
                         file_read_start(bytes, &status, pool, repo->root_folder, path, most, &unused) &&
                         disk_key_of_status(&status) == entry->disk_key;
    error_done(&unused);
    return on_disk || read_blob(bytes, pool, repo, entry, error);
}

static bool same_but_for_line_ends(Bytes a, Bytes b)
{
    if (a.size == b.size && memcmp(a.data, b.data, a.size) == 0)
        return true;
    size_t i = 0, j = 0;
    for (; i < a.size && j < b.size; i++, j++) {
        i += a.data[i] == '\r' && a.data[i + 1] == '\n';
        j += b.data[j] == '\r' && b.data[j + 1] == '\n';
        if (a.data[i] != b.data[j])
            return false;
    }
    return i == a.size && j == b.size;
}

static bool same_content(const Comparison *comparison, const Entry *old, const Entry *new)
{
    if (old->problem || new->problem)
        return text_is(old->problem, new->problem);
    Pool *pool = pool_new();
    Error error = {0};
    Bytes a = {0}, b = {0};
    const bool same = read_entry(&a, pool, comparison->before->repo, old, SIZE_MAX, &error) &&
                      read_entry(&b, pool, comparison->after->repo, new, SIZE_MAX, &error) && a.data &&
                      b.data && same_but_for_line_ends(a, b);
    error_done(&error);
    pool_free(pool);
    return same;
}

static void compare_suspect(void *context, size_t index, size_t worker)
{
    (void)worker;
    const Comparison *comparison = context;
    Suspect *suspect = &comparison->suspects.items[index];
    const Entry *old = snapshot_entry(comparison->before, suspect->path);
    const Entry *new = snapshot_entry(comparison->after, suspect->path);
    suspect->changed = !old || !new || !same_content(comparison, old, new);
}

Snapshot *snapshot_new(Pool *holder, Repo *repo)
{
    Pool *pool = pool_child(holder);
    Snapshot *snapshot = POOL_NEW(pool, Snapshot);
    *snapshot = (Snapshot){.pool = pool, .repo = repo, .listing = snapshot};
    return snapshot;
}

/* It shares the paths, and their index. */
static const Snapshot *with_saves(Pool *holder, const Snapshot *earlier, const Entries *saved)
{
    Pool *pool = pool_child(holder);
    Snapshot *copy = pool_copy(pool, earlier, sizeof *earlier);
    const uint32_t count = earlier->files.count;
    snapshot_keep(pool, earlier->listing);
    copy->pool = pool;
    copy->entries = (Entries){pool_copy(pool, earlier->entries.items, count * sizeof(Entry)), count, count};
    copy->files.items = pool_copy(pool, earlier->files.items, count * sizeof(SourceFile));
    VEC_EACH (entry, *saved) {
        const ptrdiff_t at = snapshot_entry(earlier, entry->file.path) - earlier->entries.items;
        copy->entries.items[at] = *entry;
        copy->entries.items[at].file.path = earlier->files.items[at].path;
        copy->files.items[at] = copy->entries.items[at].file;
    }
    return copy;
}

static void add_copy(Snapshot *snapshot, Entry entry)
{
    entry.file.path = pool_strdup(snapshot->pool, entry.file.path);
    entry.problem = pool_strdup(snapshot->pool, entry.problem);
    vec_push(snapshot->pool, &snapshot->entries, entry);
}

/* It shares nothing, or each new file would keep one more listing alive. */
static const Snapshot *with_other_files(Pool *holder, const Snapshot *earlier, const Entries *written,
                                        const Strings *removed)
{
    Snapshot *snapshot = snapshot_new(holder, earlier->repo);
    Pool *pool = snapshot->pool;
    Map outdated = {0};
    VEC_EACH (entry, *written) {
        add_copy(snapshot, *entry);
        map_put(holder, &outdated, entry->file.path, entry);
    }
    VEC_EACH (path, *removed)
        map_put(holder, &outdated, *path, path);
    VEC_EACH (entry, earlier->entries)
        if (!map_get(&outdated, entry->file.path))
            add_copy(snapshot, *entry);
    VEC_EACH (folder, earlier->folders)
        vec_push(pool, &snapshot->folders, pool_strdup(pool, *folder));
    VEC_EACH (unlisted, earlier->unlisted)
        vec_push(pool, &snapshot->unlisted,
                 (Unlisted){pool_strdup(pool, unlisted->path), pool_strdup(pool, unlisted->reason)});
    VEC_EACH (link, earlier->links)
        vec_push(pool, &snapshot->links,
                 (FolderLink){pool_strdup(pool, link->path), pool_strdup(pool, link->target)});
    snapshot_finish(snapshot);
    return snapshot;
}

const Snapshot *snapshot_edited(Pool *holder, const Snapshot *earlier, const Entries *written,
                                const Strings *removed)
{
    bool same_paths = !removed->count;
    VEC_EACH (entry, *written)
        same_paths = same_paths && snapshot_entry(earlier, entry->file.path);
    return same_paths ? with_saves(holder, earlier, written)
                      : with_other_files(holder, earlier, written, removed);
}

void snapshot_keep(Pool *holder, const Snapshot *snapshot)
{
    pool_share(holder, snapshot->pool);
}

Entry entry_of_blob(const char *path, const git_oid *blob, size_t size, uint64_t disk_key)
{
    const SourceFile file = {path, hash_bytes(blob->id, sizeof blob->id) + size, size};
    return (Entry){.file = file, .has_blob = true, .blob = *blob, .disk_key = disk_key};
}

void snapshot_finish(Snapshot *snapshot)
{
    Pool *pool = snapshot->pool;
    vec_sort(&snapshot->entries, compare_paths);
    vec_sort(&snapshot->unlisted, compare_paths);
    vec_sort(&snapshot->links, compare_paths);
    const uint32_t count = snapshot->entries.count;
    snapshot->files = (SourceFiles){pool_alloc(pool, count * sizeof(SourceFile)), count, count};
    for (uint32_t i = 0; i < count; i++) {
        SourceFile *file = &snapshot->files.items[i];
        *file = snapshot->entries.items[i].file;
        map_put(pool, &snapshot->by_folded_path, text_lower(pool, file->path), file);
    }
}

const Entry *snapshot_entry(const Snapshot *snapshot, const char *path)
{
    const size_t count = snapshot->files.count;
    return count ? bsearch(&path, snapshot->entries.items, count, sizeof(Entry), compare_paths) : NULL;
}

const SourceFiles *snapshot_files(const Snapshot *snapshot)
{
    return &snapshot->files;
}

SourceFiles snapshot_files_from(const Snapshot *snapshot, const char *prefix)
{
    const size_t length = strlen(prefix);
    SourceFile *files = snapshot->files.items;
    uint32_t first = 0;
    for (uint32_t last = snapshot->files.count; first < last;) {
        const uint32_t middle = first + (last - first) / 2;
        if (strcmp(files[middle].path, prefix) < 0)
            first = middle + 1;
        else
            last = middle;
    }
    uint32_t end = first;
    while (end < snapshot->files.count && strncmp(files[end].path, prefix, length) == 0)
        end++;
    return (SourceFiles){files + first, end - first, end - first};
}

const Strings *snapshot_folders(const Snapshot *snapshot)
{
    return &snapshot->folders;
}

const UnlistedPaths *snapshot_unlisted(const Snapshot *snapshot)
{
    return &snapshot->unlisted;
}

const FolderLinks *snapshot_folder_links(const Snapshot *snapshot)
{
    return &snapshot->links;
}

const SourceFile *snapshot_find(const Snapshot *snapshot, const char *path)
{
    if (!path)
        return NULL;
    const Entry *entry = snapshot_entry(snapshot, path);
    if (entry)
        return &snapshot->files.items[entry - snapshot->entries.items];
    Pool *pool = pool_new();
    const SourceFile *file = map_get(&snapshot->by_folded_path, text_lower(pool, path));
    pool_free(pool);
    return file ? &snapshot->files.items[file - snapshot->listing->files.items] : NULL;
}

bool snapshot_read(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file, Error *error)
{
    return snapshot_read_start(text, pool, snapshot, file, SIZE_MAX, error);
}

bool snapshot_read_start(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file,
                         size_t most, Error *error)
{
    const Entry *entry = snapshot_entry(snapshot, file->path);
    if (!entry)
        return error_set(error, "%s: no such file", file->path);
    Bytes bytes = {0};
    if (!read_entry(&bytes, pool, snapshot->repo, entry, most, error))
        return false;
    if (bytes.size > most)
        bytes = (Bytes){pool_strndup(pool, bytes.data, most), most};
    return text_decode(text, pool, bytes, file->path, error);
}

bool snapshot_is_behind(const Snapshot *snapshot, const SourceFile *file)
{
    const Entry *entry = snapshot_entry(snapshot, file->path);
    struct stat status;
    return entry && entry->disk_key && !entry->has_blob && !entry->planned.data &&
           (fstatat(snapshot->repo->root_folder, file->path, &status, 0) != 0 ||
            disk_key_of_status(&status) != entry->disk_key);
}

bool snapshot_has_same_paths(const Snapshot *one, const Snapshot *other)
{
    bool same = one->files.count == other->files.count && one->links.count == other->links.count;
    for (uint32_t i = 0; same && i < one->files.count; i++)
        same = text_is(one->files.items[i].path, other->files.items[i].path);
    for (uint32_t i = 0; same && i < one->links.count; i++)
        same = text_is(one->links.items[i].path, other->links.items[i].path) &&
               strcmp(one->links.items[i].target, other->links.items[i].target) == 0;
    return same;
}

Strings snapshot_changes(Pool *pool, const Snapshot *before, const Snapshot *after)
{
    Comparison comparison = {.before = before, .after = after};
    for (size_t i = 0, j = 0; i < before->files.count || j < after->files.count;) {
        const SourceFile *old = &before->files.items[i], *new = &after->files.items[j];
        int order = i == before->files.count ? 1 : -1;
        if (i < before->files.count && j < after->files.count)
            order = strcmp(old->path, new->path);
        if (order != 0 || old->stamp != new->stamp)
            vec_push(pool, &comparison.suspects, (Suspect){.path = order < 0 ? old->path : new->path});
        i += order <= 0;
        j += order >= 0;
    }
    parallel_for(comparison.suspects.count, compare_suspect, &comparison);
    Strings paths = {0};
    VEC_EACH (suspect, comparison.suspects)
        if (suspect->changed)
            vec_push(pool, &paths, pool_strdup(pool, suspect->path));
    return paths;
}
