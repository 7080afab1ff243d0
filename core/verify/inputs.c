#include "core/verify/inputs.h"

#include "core/base/text.h"
#include "core/repo/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static bool counts(const Inputs *inputs, const char *path)
{
    VEC_EACH (ending, inputs->endings)
        if (text_ends_nocase(path, *ending))
            return true;
    return false;
}

/* The snapshot's own stamps will not do: it may be the index's, while the tests are built from the disk. */
static uint64_t stamp_on_disk(const Inputs *inputs, const char *path)
{
    char absolute[PATH_MAX];
    struct stat status;
    const bool fits = snprintf(absolute, sizeof absolute, "%s/%s", inputs->root, path) < PATH_MAX;
    return fits && stat(absolute, &status) == 0 ? file_stamp(&status) : 0;
}

/* Of what the file holds, as a build or a test may write the same again. Its stamp, if it cannot be read. */
static uint64_t hash_on_disk(const Inputs *inputs, const char *path)
{
    Pool *pool = pool_new();
    Bytes bytes = {0};
    struct stat status;
    Error error = {0};
    const bool read =
        file_read(&bytes, &status, pool, AT_FDCWD, pool_format(pool, "%s/%s", inputs->root, path), &error);
    const uint64_t hash = read ? hash_bytes(bytes.data, bytes.size) : stamp_on_disk(inputs, path);
    error_done(&error);
    pool_free(pool);
    return hash;
}

Inputs inputs_note(Pool *pool, const char *root, const char *endings, const Snapshot *snapshot)
{
    Inputs inputs = {
        .pool = pool, .root = pool_strdup(pool, root), .endings = text_split(pool, endings, ' ')};
    VEC_EACH (file, *snapshot_files(snapshot)) {
        if (!counts(&inputs, file->path))
            continue;
        const InputFile input = {pool_strdup(pool, file->path), stamp_on_disk(&inputs, file->path),
                                 hash_on_disk(&inputs, file->path)};
        vec_push(pool, &inputs.files, input);
        map_put(pool, &inputs.known, input.path, input.path);
    }
    return inputs;
}

const char *inputs_fingerprint(const Inputs *inputs)
{
    uint64_t hash = 0;
    VEC_EACH (file, inputs->files)
        hash = hash_more(hash ^ file->hash, file->path);
    return pool_format(inputs->pool, "%016" PRIx64, hash);
}

const char *inputs_changed(const Inputs *inputs, const Snapshot *snapshot)
{
    VEC_EACH (file, *snapshot_files(snapshot))
        if (counts(inputs, file->path) && !map_get(&inputs->known, file->path))
            return pool_strdup(inputs->pool, file->path);
    VEC_EACH (file, inputs->files)
        if (stamp_on_disk(inputs, file->path) != file->stamp &&
            hash_on_disk(inputs, file->path) != file->hash)
            return file->path;
    return NULL;
}
