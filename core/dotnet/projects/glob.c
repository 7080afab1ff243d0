#include "core/base/text.h"
#include "core/dotnet/projects/evaluation.h"

#include <ctype.h>

static bool ends_name(char c)
{
    return c == '/' || c == '\0';
}

static const char *next_name(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : path + strlen(path);
}

/* Compares one name of each. Going back only to the last star keeps this, and the loop below, polynomial. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (!ends_name(*name)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || tolower((unsigned char)*pattern) == tolower((unsigned char)*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return ends_name(pattern[strspn(pattern, "*")]);
}

bool glob_matches(const char *pattern, const char *path)
{
    const char *after_stars = NULL, *retry = NULL;
    while (*path) {
        if (pattern[0] == '*' && pattern[1] == '*' && ends_name(pattern[2])) {
            after_stars = pattern = next_name(pattern);
            retry = path;
            if (!*pattern)
                return true;
        } else if (*pattern && name_matches(pattern, path)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = retry = next_name(retry);
        } else {
            return false;
        }
    }
    return !*pattern;
}

FileList glob_files(Pool *pool, const Snapshot *snapshot, const char *pattern)
{
    FileList found = {0};
    size_t fixed = strcspn(pattern, "*?");
    if (!pattern[fixed]) {
        const SourceFile *file = snapshot_find(snapshot, pattern);
        if (file)
            vec_push(pool, &found, file);
        return found;
    }
    while (fixed > 0 && pattern[fixed - 1] != '/')
        fixed--;
    SourceFiles candidates = snapshot_files_from(snapshot, pool_strndup(pool, pattern, fixed));
    /* The folder may be there in other letter case. */
    if (candidates.count == 0)
        candidates = *snapshot_files(snapshot);
    VEC_EACH (file, candidates)
        if (glob_matches(pattern, file->path))
            vec_push(pool, &found, file);
    return found;
}
