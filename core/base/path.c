#include "core/base/path.h"

#include "core/base/str.h"
#include "core/base/text.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(Pool *pool, const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return pool_strndup(pool, name, dot ? (size_t)(dot - name) : strlen(name));
}

char *path_folder(Pool *pool, const char *path)
{
    const char *slash = strrchr(path, '/');
    return pool_strndup(pool, path, slash ? (size_t)(slash - path) : 0);
}

char *path_resolve(Pool *pool, const char *folder, const char *relative)
{
    if (*relative == '/' || *relative == '\\')
        return NULL;
    Strings parts = text_split(pool, folder, '/');
    const Strings steps = text_split(pool, text_replace(pool, relative, "\\", "/"), '/');
    VEC_EACH (step, steps) {
        if (text_is(*step, "..")) {
            if (parts.count == 0)
                return NULL;
            parts.count--;
        } else if (!text_is(*step, ".")) {
            vec_push(pool, &parts, *step);
        }
    }
    return text_join(pool, &parts, "/");
}

char *path_relative(Pool *pool, const char *folder, const char *path)
{
    const Strings from = text_split(pool, folder, '/'), to = text_split(pool, path, '/');
    size_t shared = 0;
    while (shared < from.count && shared < to.count && text_is(from.items[shared], to.items[shared]))
        shared++;
    Strings steps = {0};
    for (size_t i = shared; i < from.count; i++)
        vec_push(pool, &steps, "..");
    for (size_t i = shared; i < to.count; i++)
        vec_push(pool, &steps, to.items[i]);
    return text_join(pool, &steps, "/");
}

bool path_is_inside(const char *path, const char *folder)
{
    return !*folder || (text_starts(path, folder) && path[strlen(folder)] == '/');
}
