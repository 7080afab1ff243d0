#include "core/repo/plan.h"

#include "core/base/str.h"
#include "core/repo/internal.h"
#include "core/repo/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_utf16(const Text *text)
{
    return text && (text->encoding == ENCODING_UTF16_LE || text->encoding == ENCODING_UTF16_BE);
}

static Bytes as_read(const Text *text)
{
    return text ? (Bytes){text->data, text->size} : (Bytes){0};
}

static const char *patch_of(Pool *pool, const char *path, Bytes before, Bytes after, bool binary)
{
    libgit2_start();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = binary ? GIT_DIFF_FORCE_BINARY | GIT_DIFF_SHOW_BINARY : GIT_DIFF_FORCE_TEXT;
    git_patch *patch = NULL;
    git_buf text = GIT_BUF_INIT;
    /* Memory is all that this can lack. */
    if (git_patch_from_buffers(&patch, before.data, before.size, path, after.data, after.size, path,
                               &options) != 0 ||
        git_patch_to_buf(&text, patch) != 0)
        memory_exhausted();
    const char *result = pool_strndup(pool, text.ptr, text.size);
    git_buf_dispose(&text);
    git_patch_free(patch);
    return result;
}

static bool add_write(Pool *pool, FileWrites *writes, Map *places, const char *root, const FileChange *change,
                      Error *error)
{
    const FileWrite write = {journal_place(pool, root, change->path, error),
                             text_encode(pool, change->before), text_encode(pool, change->after)};
    if (!write.path)
        return false;
    if ((change->before && !write.before.data) || (change->after && !write.after.data))
        return error_set(error, "%s: the text cannot be saved as UTF-16; nothing was changed", change->path);
    const char *twin = map_get(places, write.path);
    if (twin)
        return error_set(error, "%s: is the same file as %s; nothing was changed", change->path, twin);
    map_put(pool, places, write.path, change->path);
    vec_push(pool, writes, write);
    return true;
}

const char *change_diff(Pool *pool, const FileChange *change)
{
    return patch_of(pool, change->path, text_encode(pool, change->before), text_encode(pool, change->after),
                    is_utf16(change->before) || is_utf16(change->after));
}

const char *change_preview(Pool *pool, const FileChange *change)
{
    return patch_of(pool, change->path, as_read(change->before), as_read(change->after), false);
}

const char *plan_diff(Pool *pool, const Plan *plan)
{
    Str patch = {0};
    VEC_EACH (change, plan->changes)
        str_add(&patch, change_diff(pool, change));
    return str_finish(&patch, pool);
}

bool plan_apply(const Plan *plan, const char *root, Error *error)
{
    char *real_root = realpath(root, NULL);
    if (!real_root)
        return error_set(error, "%s: %s", root, strerror(errno));
    Pool *pool = pool_new();
    FileWrites writes = {0};
    Map places = {0};
    bool applied = true;
    VEC_EACH (change, plan->changes)
        applied = applied && add_write(pool, &writes, &places, real_root, change, error);
    applied = applied && (writes.count == 0 || journal_write(real_root, &writes, error));
    pool_free(pool);
    free(real_root);
    return applied;
}

Plan plan_reverse(Pool *pool, const Plan *plan)
{
    Plan reverse = {0};
    VEC_EACH (change, plan->changes)
        vec_push(pool, &reverse.changes,
                 (FileChange){change->path, change->label, change->after, change->before});
    return reverse;
}
