#include "core/dotnet/csharp/usage.h"

#include "core/base/text.h"

/* The work reaches the program through readers, frames and machines that outlive it, so none can carry it. */
static _Thread_local Usage *watched;

Usage *usage_watch(Usage *usage)
{
    Usage *before = watched;
    watched = usage;
    return before;
}

Usage *usage_watched(void)
{
    return watched;
}

Usage *usage_watch_part(void)
{
    if (!watched)
        return NULL;
    Usage *part = pool_copy(watched->pool, &(Usage){watched->pool, .reads_places = watched->reads_places},
                            sizeof(Usage));
    vec_push(watched->pool, &watched->parts, part);
    return usage_watch(part);
}

const void *usage_recall(const Map *cache, const void *key)
{
    const Remembered *known = map_get_at(cache, key);
    if (known)
        usage_add_part(watched, known->used);
    return known ? known->answer : NULL;
}

void usage_remember(Pool *pool, Map *cache, const void *key, const void *answer, Usage *whole)
{
    const Remembered entry = {(void *)answer, usage_watch(whole)};
    map_put_at(pool, cache, key, pool_copy(pool, &entry, sizeof entry));
}

void usage_add(Usage *usage, const char *path)
{
    if (usage && !map_get(&usage->paths, path))
        map_put(usage->pool, &usage->paths, pool_strdup(usage->pool, path), usage);
}

void usage_add_heads(Usage *usage, const CsFile *file)
{
    if (!usage_is_new(usage, file))
        return;
    const uint64_t *known = map_get(&usage->heads, file->path);
    /* Two projects may compile it with different symbols. */
    if (usage->reads_places || (known && *known != file->heads_hash))
        usage_add(usage, file->path);
    else if (!known)
        map_put(usage->pool, &usage->heads, pool_strdup(usage->pool, file->path),
                pool_copy(usage->pool, &file->heads_hash, sizeof file->heads_hash));
}

void usage_add_words(Usage *usage, const Project *project, const CsWords *words)
{
    if (!usage_is_new(usage, words))
        return;
    const CsWords copy = {pool_copy(usage->pool, words->items, words->count * sizeof *words->items),
                          words->count, words->count};
    vec_push(usage->pool, &usage->sought, (Sought){project->index, copy});
}

void usage_add_part(Usage *usage, const Usage *part)
{
    if (usage && !part) /* nobody watched it being made */
        usage->is_open = true;
    else if (part != usage && usage_is_new(usage, part))
        vec_push(usage->pool, &usage->parts, part);
}

void usage_add_heirs(Usage *usage, const char *base, const CsTypes *heirs)
{
    if (!usage_is_new(usage, heirs))
        return;
    map_put(usage->pool, &usage->bases, pool_strdup(usage->pool, base), usage);
    VEC_EACH (heir, *heirs)
        usage_add_type(usage, *heir);
}

const CsType *usage_add_type(Usage *usage, const CsType *type)
{
    for (uint32_t i = 0; usage && type && i < type->parts.count; i++)
        usage_add_heads(usage, type->parts.items[i]->file);
    return type;
}

bool usage_is_new(Usage *usage, const void *answer)
{
    if (!usage || map_get_at(&usage->noted, answer))
        return false;
    map_put_at(usage->pool, &usage->noted, answer, usage);
    return true;
}
