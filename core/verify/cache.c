#include "core/verify/cache.h"

#include "core/base/folder.h"

#include <errno.h>
#include <limits.h>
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

static const char *new_folder(Pool *pool, char *pattern)
{
    if (!mkdtemp(pattern))
        return NULL;
    pool_defer(pool, remove_folder, pattern);
    return pattern;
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
    return new_folder(pool, path);
}

const char *temporary_folder(Pool *pool)
{
    const char *named = getenv("TMPDIR");
    char real[PATH_MAX];
    return realpath(named && *named ? named : "/tmp", real)
               ? new_folder(pool, pool_format(pool, "%s/contract-lens-XXXXXX", real))
               : NULL;
}

bool cache_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    const bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}
