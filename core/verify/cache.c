#include "core/verify/cache.h"

#include "core/base/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *cache_path(Pool *pool, const char *name)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && *base == '/')
        return pool_format(pool, "%s/contract-lens/%s", base, name);
    return home && *home == '/' ? pool_format(pool, "%s/.cache/contract-lens/%s", home, name) : NULL;
}

static void remove_folder(void *path)
{
    folder_remove(path);
}

const char *cache_new_folder(Pool *pool)
{
    char *path = pool_strdup(pool, cache_path(pool, "new-XXXXXX"));
    if (!path) {
        errno = ENOENT;
        return NULL;
    }
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    if (!mkdtemp(path))
        return NULL;
    pool_defer(pool, remove_folder, path);
    return path;
}

bool cache_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    const bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}
