#include "core/fix/mender.h"

#include "core/base/text.h"
#include "core/fix/proof.h"

#define UNPROVEN "the lens would not find it mended in the edited text"

/* ---- Requests by place ---- */

static const char *site_key(Pool *pool, const Site *site)
{
    return pool_format(pool, "%u-%u %s", site->start, site->end, site->at.path);
}

static const char *line_key(Pool *pool, Location at)
{
    return pool_format(pool, "%d %s", at.line, at.path);
}

static void index_exchange(Mender *mender, const char *key, const Exchange *exchange)
{
    void **slot = map_slot(mender->pool, &mender->exchanges, key);
    if (!*slot)
        *slot = POOL_NEW(mender->pool, Exchanges);
    vec_push(mender->pool, (Exchanges *)*slot, exchange);
}

static Exchanges exchanges_under(Mender *mender, const char *key)
{
    const bool indexed = mender->exchanges.count > 0;
    VEC_EACH (test, mender->scan->facts.tests) {
        if (indexed)
            break;
        VEC_EACH (exchange, test->exchanges) {
            if (test->not_running || !exchange->service)
                continue;
            index_exchange(mender, line_key(mender->pool, exchange->at), exchange);
            VEC_EACH (site, exchange->trail)
                index_exchange(mender, site_key(mender->pool, site), exchange);
        }
    }
    const Exchanges *found = map_get(&mender->exchanges, key);
    return found ? *found : (Exchanges){0};
}

Exchanges mender_exchanges_through(Mender *mender, const Site *site)
{
    return exchanges_under(mender, site_key(mender->pool, site));
}

Exchanges mender_exchanges_at(Mender *mender, Location at)
{
    return exchanges_under(mender, line_key(mender->pool, at));
}

/* ---- The plan ---- */

static Mend mend_defect(Mender *mender, const Defect *defect)
{
    Mend mend = {.defect = defect};
    switch (defect->kind) {
    case DEFECT_NO_BASELINE:
    case DEFECT_LAYER_2_MISSING:
        mend.kind = MEND_SCAFFOLD;
        mend.reason = "the scaffold writes the missing layer";
        break;
    case DEFECT_LAYER_2_UNWANTED:
        mend.reason = "only the developer can choose between opting in and removing the test";
        break;
    case DEFECT_MEASURED:
        mend.reason = "only a run of the tests shows it, so no edit could be judged";
        break;
    case DEFECT_ONLY_NEGATIVE:
        mend.reason = "it needs a new test, one that expects Microcks to succeed";
        break;
    default:
        if (mender->scan->adapter->mending)
            mender->scan->adapter->mending->mend(mender, &mend);
        else
            mend.reason = "the adapter for this stack offers no edits";
    }
    return mend;
}

static Fix draft(Pool *pool, const Scan *scan, const Defect *defects, size_t count, const bool *refuted)
{
    Pool *scratch = pool_new();
    Mender mender = {.pool = scratch, .scan = scan, .patches = {.pool = scratch, .snapshot = scan->snapshot}};
    Fix fix = {0};
    for (size_t i = 0; i < count; i++) {
        Mend mend = refuted[i] ? (Mend){.defect = &defects[i], .reason = UNPROVEN}
                               : mend_defect(&mender, &defects[i]);
        mend.edit = pool_strdup(pool, mend.edit);
        mend.reason = pool_strdup(pool, mend.reason);
        vec_push(pool, &fix.mends, mend);
    }
    if (mender.editor)
        scan->adapter->mending->finish(&mender);
    fix.plan = patches_plan(&mender.patches, pool, "Fix");
    pool_free(scratch);
    return fix;
}

/* Edits may share text, so without those that are refuted the rest are drafted and judged anew. */
Fix fix_plan(Pool *pool, const Scan *scan, const Defect *defects, size_t count)
{
    bool *refuted = pool_alloc(pool, count * sizeof *refuted);
    Fix fix;
    do
        fix = draft(pool, scan, defects, count, refuted);
    while (fix.plan.changes.count && proof_refutes(scan, &fix, refuted));
    return fix;
}
