#include "core/fix/proof.h"

#include "core/base/text.h"
#include "core/repo/planned.h"

/* Findings that are alike are told apart only by their order, so they are counted together. */
typedef struct {
    Pool *pool;
    Map counts;
} Balance;

static long *entry(Balance *balance, const char *key)
{
    void **slot = map_slot(balance->pool, &balance->counts, key);
    return *slot ? *slot : (*slot = POOL_NEW(balance->pool, long));
}

static long *defect_entry(Balance *balance, const Defect *defect)
{
    const char *ordinal = strstr(defect->identity, "|#");
    return entry(balance,
                 ordinal ? pool_strndup(balance->pool, defect->identity, (size_t)(ordinal - defect->identity))
                         : defect->identity);
}

/* Of one response, or with no subject of one file. */
static long *unknown_entry(Balance *balance, Gate gate, const char *subject, const char *path)
{
    return entry(balance, pool_format(balance->pool, "?%d %s", gate, subject ? subject : path ? path : ""));
}

/* A weak response counts once for each part that it lacks. */
static long weight_of(const Defect *defect)
{
    return defect->missing.count ? (long)defect->missing.count : 1;
}

static void enter_report(Balance *balance, const Report *report, long sign)
{
    VEC_EACH (defect, report->defects)
        *defect_entry(balance, defect) += sign * weight_of(defect);
    VEC_EACH (unknown, report->unknowns)
        *unknown_entry(balance, unknown->gate, unknown->subject, unknown->at.path) += sign;
}

bool proof_refutes(const Scan *scan, const Fix *fix, bool *refuted)
{
    Balance balance = {.pool = pool_new()};
    Scan *after = scan_again(scan, snapshot_after_plan(balance.pool, scan->snapshot, &fix->plan));

    /* What is left, less what there was, plus what the edits claim: nothing may be above zero. */
    enter_report(&balance, after->report, 1);
    enter_report(&balance, scan->unmeasured ? scan->unmeasured : scan->report, -1);
    VEC_EACH (mend, fix->mends)
        *defect_entry(&balance, mend->defect) +=
            mend->kind == MEND_WHOLE ? weight_of(mend->defect) : (long)mend->parts;

    bool any = false;
    for (uint32_t i = 0; i < fix->mends.count; i++) {
        const Defect *defect = fix->mends.items[i].defect;
        if (fix->mends.items[i].edit && (*defect_entry(&balance, defect) > 0 ||
                                         *unknown_entry(&balance, defect->gate, defect->subject, NULL) > 0 ||
                                         *unknown_entry(&balance, defect->gate, NULL, defect->at.path) > 0))
            any = refuted[i] = true;
    }
    scan_free(after);
    pool_free(balance.pool);
    return any;
}
