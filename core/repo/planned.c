#include "core/repo/planned.h"

#include "core/repo/internal.h"

const Snapshot *snapshot_after_plan(Pool *pool, const Snapshot *snapshot, const Plan *plan)
{
    Snapshot *after = snapshot_new(pool, snapshot->repo);
    VEC_EACH (unlisted, snapshot->unlisted)
        vec_push(pool, &after->unlisted, *unlisted);
    VEC_EACH (link, snapshot->links)
        vec_push(pool, &after->links, *link);
    Map changed = {0};
    VEC_EACH (change, plan->changes) {
        const Bytes bytes = text_encode(pool, change->after);
        map_put(pool, &changed, change->path, change);
        if (bytes.data)
            vec_push(pool, &after->entries,
                     (Entry){.file = {change->path, hash_bytes(bytes.data, bytes.size), bytes.size},
                             .planned = bytes});
    }
    VEC_EACH (entry, snapshot->entries)
        if (!map_get(&changed, entry->file.path))
            vec_push(pool, &after->entries, *entry);
    snapshot_finish(after);
    return after;
}
