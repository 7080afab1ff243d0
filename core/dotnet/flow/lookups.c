#include "core/dotnet/flow/lookups.h"

const void *lookup_get(const Lookups *lookups, const void *place, const void *context)
{
    return map_get_pair(&lookups->answers, place, context);
}

const void *lookup_put(Lookups *lookups, const void *place, const void *context, const void *answer)
{
    *map_slot_pair(lookups->pool, &lookups->answers, place, context) = (void *)answer;
    return answer;
}

Usage *lookups_watch(Lookups *lookups, Usage *usage)
{
    lookups->usage = usage;
    return usage_watch(usage);
}

void lookups_note_code(Lookups *lookups, const CsDecl *decl)
{
    if (decl && usage_is_new(lookups->usage, decl))
        usage_add(lookups->usage, decl->file->path);
}
