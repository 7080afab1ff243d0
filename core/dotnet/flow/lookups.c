#include "core/dotnet/flow/lookups.h"

#include "core/base/text.h"

static Lookup *slot_of(const Lookups *lookups, const void *place, const void *context)
{
    const uint64_t hash = ((uintptr_t)place * 31 + (uintptr_t)context) * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t at = hash >> 32;; at++) {
        Lookup *slot = &lookups->slots[at & (lookups->capacity - 1)];
        if (!slot->place || (slot->place == place && slot->context == context))
            return slot;
    }
}

const void *lookup_get(const Lookups *lookups, const void *place, const void *context)
{
    return lookups->count ? slot_of(lookups, place, context)->answer : NULL;
}

static void grow(Lookups *lookups)
{
    const Lookups old = *lookups;
    lookups->capacity = old.capacity ? old.capacity * 4 : 16;
    lookups->slots = pool_alloc(lookups->pool, lookups->capacity * sizeof(Lookup));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].place)
            *slot_of(lookups, old.slots[i].place, old.slots[i].context) = old.slots[i];
}

const void *lookup_put(Lookups *lookups, const void *place, const void *context, const void *answer)
{
    if ((lookups->count + 1) * 3 > lookups->capacity * 2)
        grow(lookups);
    Lookup *slot = slot_of(lookups, place, context);
    lookups->count += !slot->place;
    *slot = (Lookup){place, context, answer};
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
