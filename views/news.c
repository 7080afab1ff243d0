#include "views/news.h"

static Map by_identity(Pool *pool, const Defects *defects)
{
    Map map = {0};
    VEC_EACH (defect, *defects)
        map_put(pool, &map, defect->identity, defect);
    return map;
}

void news_update(News *news, const Report *before, const Report *after)
{
    Pool *scratch = pool_new();
    const Map had = by_identity(scratch, &before->defects), has = by_identity(scratch, &after->defects);
    const Map allowed = by_identity(scratch, &after->allowed);
    News latest = {.pool = pool_new()};
    VEC_EACH (defect, after->defects) {
        const Defect *old = map_get(&had, defect->identity);
        if (defect->preexisting || (old && old->missing.count >= defect->missing.count))
            continue;
        const char *identity = pool_strdup(latest.pool, defect->identity);
        map_put(latest.pool, &latest.broken, identity, identity);
        latest.broken_in[defect->gate]++;
    }
    bool changed = latest.unseen = latest.broken.count > 0;
    VEC_EACH (defect, before->defects) {
        if (map_get(&has, defect->identity))
            continue;
        changed = true;
        /* A defect that went because its gate no longer applies, that was accepted, or whose run is out of
         * date, was not mended. */
        if (after->gates[defect->gate] == OUTCOME_SKIPPED || map_get(&allowed, defect->identity) ||
            defect->kind == DEFECT_MEASURED)
            continue;
        const Mended mended = {defect->gate,
                               pool_strdup(latest.pool, defect->identity),
                               pool_strdup(latest.pool, defect->subject),
                               pool_strdup(latest.pool, defect->brief),
                               {pool_strdup(latest.pool, defect->at.path), defect->at.line}};
        /* Where the whole service was the defect, the gate's own row says it all. */
        if (defect->kind != DEFECT_NO_BASELINE && defect->kind != DEFECT_LAYER_2_MISSING)
            vec_push(latest.pool, &latest.mended, mended);
        latest.mended_in[defect->gate]++;
    }
    news_done(changed ? news : &latest);
    if (changed)
        *news = latest;
    pool_free(scratch);
}

bool news_is_broken(const News *news, const Defect *defect)
{
    return map_get(&news->broken, defect->identity) != NULL;
}

void news_done(News *news)
{
    pool_free(news->pool);
    *news = (News){0};
}
