#include "core/dotnet/flow/lookups.h"

#include "core/base/text.h"

const void *lookup_get(const Lookups *lookups, const void *place, const void *context)
{
    return map_get_pair(&lookups->answers, place, context);
}

const void *lookup_put(Lookups *lookups, const void *place, const void *context, const void *answer)
{
    *map_slot_pair(lookups->pool, &lookups->answers, place, context) = (void *)answer;
    return answer;
}

void usage_add(Usage *usage, const char *path)
{
    if (usage && !map_get(&usage->paths, path))
        map_put(usage->pool, &usage->paths, pool_strdup(usage->pool, path), usage);
}

void usage_add_heads(Usage *usage, const CsFile *file)
{
    if (!usage)
        return;
    const uint64_t *known = map_get(&usage->heads, file->path);
    if (!known)
        map_put(usage->pool, &usage->heads, pool_strdup(usage->pool, file->path),
                pool_copy(usage->pool, &file->heads_hash, sizeof file->heads_hash));
    else if (*known != file->heads_hash) /* two projects compile it with different symbols */
        usage_add(usage, file->path);
}

void usage_add_words(Usage *usage, const CsWords *words)
{
    for (uint32_t i = 0; usage && i < words->count; i++) {
        bool is_new = true;
        VEC_EACH (known, usage->sought)
            is_new &= *known != words->items[i];
        if (is_new)
            vec_push(usage->pool, &usage->sought, words->items[i]);
    }
}

void usage_add_launch(Usage *usage, const char *signature, uint64_t digest)
{
    if (!usage)
        return;
    VEC_EACH (known, usage->launches)
        if (text_is(known->signature, signature))
            return;
    vec_push(usage->pool, &usage->launches, (UsedLaunch){pool_strdup(usage->pool, signature), digest});
}

void lookups_note_code(Lookups *lookups, const CsDecl *decl)
{
    if (!decl || !lookups->usage || lookup_get(lookups, decl->file, lookups->usage))
        return;
    usage_add(lookups->usage, decl->file->path);
    lookup_put(lookups, decl->file, lookups->usage, decl);
}
