/* Reviewing a change: whether the lens is triggered, and which findings the base had too. */
#include "core/base/text.h"
#include "core/lens/causes.h"
#include "core/lens/review.h"
#include "core/optin/optin.h"

/* Ways to recognise a defect of the base, surest first. */
typedef enum { BY_NAME_AND_LINE, BY_NAME, BY_LINE /* its file or test was renamed */, BY_NOTHING } Likeness;

typedef struct {
    VEC(const Defect *) defects;
    uint32_t next; /* those before it are taken */
} Queue;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *defect_key(Pool *pool, const Defect *defect, Likeness likeness)
{
    const char *ordinal = strstr(defect->identity, "|#");
    const int name_length = (int)(ordinal ? (size_t)(ordinal - defect->identity) : strlen(defect->identity));
    if (likeness != BY_LINE)
        return pool_format(pool, "%.*s\n%s", name_length, defect->identity,
                           likeness == BY_NAME ? "" : or_empty(defect->excerpt));
    const bool named_by_test = defect->gate < GATE_K4;
    return pool_format(pool, "%d %s\n%s\n%s", defect->kind, defect->service->name,
                       named_by_test ? "" : defect->subject, or_empty(defect->excerpt));
}

/* An old defect that now lacks something more is the change's doing. */
static bool is_no_worse(LeakReach *reach, const Defect *defect, const Defect *old)
{
    VEC_EACH (item, defect->missing)
        if (!strings_have(&old->missing, *item))
            return false;
    return defect->kind != DEFECT_LIVE_HOST || !leak_has_grown(reach, old, defect);
}

/* Each old defect excuses one new one at most; `taken` says which have. */
static void match_by(const Defects *olds, const Defects *news, LeakReach *reach, Likeness likeness,
                     bool *taken)
{
    Pool *scratch = reach->pool;
    Map queues = {0};
    VEC_EACH (old, *olds) {
        if (taken[old - olds->items])
            continue;
        void **slot = map_slot(scratch, &queues, defect_key(scratch, old, likeness));
        Queue *queue = *slot ? *slot : (*slot = POOL_NEW(scratch, Queue));
        vec_push(scratch, &queue->defects, old);
    }
    VEC_EACH (defect, *news) {
        Queue *queue = defect->preexisting ? NULL : map_get(&queues, defect_key(scratch, defect, likeness));
        if (!queue || queue->next == queue->defects.count ||
            !is_no_worse(reach, defect, queue->defects.items[queue->next]))
            continue;
        taken[queue->defects.items[queue->next++] - olds->items] = true;
        defect->preexisting = true;
    }
}

static void match_defects(const Defects *olds, const Defects *news, LeakReach *reach)
{
    bool *taken = pool_alloc(reach->pool, olds->count * sizeof *taken);
    for (Likeness likeness = BY_NAME_AND_LINE; likeness < BY_NOTHING; likeness++)
        match_by(olds, news, reach, likeness, taken);
}

/* An old comment speaks only for the defect that it was written for. */
static void revoke_allowances(Report *report, Pool *pool, LeakReach *reach, const Edits *edits)
{
    match_defects(&reach->old->allowed, &report->allowed, reach);
    uint32_t kept = 0;
    VEC_EACH (allowed, report->allowed) {
        Defect defect = *allowed;
        defect.preexisting = false;
        if (allowed->preexisting || reason_is_new(edits, defect.at.path, defect.allowed_reason)) {
            report->allowed.items[kept++] = defect;
            continue;
        }
        defect.allowed_reason = NULL;
        defect.suggestion =
            text_concat(pool, defect.suggestion,
                        " The allow comment here is older than this; to extend it, give a new reason.", NULL);
        vec_push(pool, &report->defects, defect);
    }
    report->allowed.count = kept;
}

static const char *unknown_key(Pool *pool, const Unknown *unknown)
{
    return pool_format(pool, "%d %s\n%s\n%s\n%s\n%s", unknown->gate,
                       unknown->service ? unknown->service->name : "", or_empty(unknown->at.path),
                       or_empty(unknown->subject), unknown->reason, or_empty(unknown->excerpt));
}

static bool asserts_no_less(Pool *scratch, const Unknown *unknown, const Unknown *old)
{
    Map asserted = {0};
    VEC_EACH (part, unknown->asserted)
        map_put(scratch, &asserted, *part, *part);
    VEC_EACH (part, old->asserted)
        if (!map_get(&asserted, *part))
            return false;
    return true;
}

/* A file that cannot be followed as a whole is old news only while the change leaves it alone. */
static void match_unknowns(Report *report, Pool *scratch, const Report *base, const Strings *changes)
{
    Map old = {0}, changed = {0};
    VEC_EACH (unknown, base->unknowns)
        map_put(scratch, &old, unknown_key(scratch, unknown), unknown);
    VEC_EACH (path, *changes)
        map_put(scratch, &changed, *path, *path);
    VEC_EACH (unknown, report->unknowns) {
        const Unknown *same = map_get(&old, unknown_key(scratch, unknown));
        unknown->preexisting = same && asserts_no_less(scratch, unknown, same) &&
                               (unknown->subject || !map_get(&changed, or_empty(unknown->at.path)));
    }
}

static void mark_preexisting(Report *report, Pool *pool, const Report *base, const Edits *edits)
{
    Pool *scratch = pool_new();
    LeakReach reach = {scratch, base, .new = report};
    revoke_allowances(report, pool, &reach, edits);
    match_defects(&base->defects, &report->defects, &reach);
    match_unknowns(report, scratch, base, &edits->paths);
    Defects old = {0};
    VEC_EACH (defect, report->defects)
        if (defect->preexisting)
            vec_push(scratch, &old, *defect);
    report_mention(report, pool, &old, "preexisting");
    pool_free(scratch);
}

static const char *touch(Pool *pool, const Report *report, const Strings *changes)
{
    VEC_EACH (path, *changes) {
        const char *what = optin_is_file(*path) ? "the opt-in file" : map_get(&report->watched, *path);
        if (what)
            return pool_format(pool, "the change touches %s: %s", what, *path);
    }
    return NULL;
}

/* A provider test of `one` that `other` lacks: a project file can add or remove one by itself. */
static const char *test_only_in(Pool *pool, const Report *one, const Report *other)
{
    Map names = {0};
    VEC_EACH (name, other->provider_tests)
        map_put(pool, &names, *name, *name);
    VEC_EACH (name, one->provider_tests)
        if (!map_get(&names, *name))
            return *name;
    return NULL;
}

static const char *touch_in_base(Pool *pool, const Report *report, const Report *base, const Strings *changes)
{
    const char *why = touch(pool, base, changes), *name = NULL;
    if (!why && (name = test_only_in(pool, base, report)))
        why = pool_format(pool, "the change removes a provider test: %s", name);
    if (!why && (name = test_only_in(pool, report, base)))
        why = pool_format(pool, "the change adds a provider test: %s", name);
    return why;
}

/* What the change does to the findings, wherever it was made: in a setting, a project file or the service. */
static const char *altered_finding(Pool *pool, const Report *report, const Report *base)
{
    VEC_EACH (defect, report->defects)
        if (!defect->preexisting)
            return pool_format(pool, "the change brings a defect under %s", gate_info(defect->gate)->id);
    VEC_EACH (unknown, report->unknowns)
        if (!unknown->preexisting)
            return pool_format(pool, "the change leaves %s in doubt", gate_info(unknown->gate)->id);
    if (report->allowed.count > base->allowed.count)
        return "the change allows a defect";
    if (report->defects.count < base->defects.count || report->unknowns.count < base->unknowns.count ||
        report->allowed.count < base->allowed.count)
        return "the change mends a finding";
    return NULL;
}

static const char *trigger_of(Pool *pool, const Report *report, const Report *base, const ApiDiff *diff)
{
    const char *why = touch(pool, report, &diff->edits->paths);
    if (!why && diff->changes.count)
        why = pool_format(pool, "the change alters the API of %s", diff->changes.items->service->name);
    if (!why)
        why = touch_in_base(pool, report, base, &diff->edits->paths);
    return why ? why : altered_finding(pool, report, base);
}

static void stand_down(Report *report, const Strings *changes)
{
    report->triggered = false;
    report->trigger = changes->count ? "the change alters no API, contract, opt-in, provider test or finding"
                                     : "nothing has changed";
    report->verdict = OUTCOME_SKIPPED;
    report->defects.count = report->allowed.count = report->unknowns.count = 0;
    for (Gate gate = GATE_K1; gate < SECTION_COUNT; gate++) {
        report->gates[gate] = OUTCOME_SKIPPED;
        VEC_EACH (result, report->services) {
            result->gates[gate] = (GateResult){.outcome = OUTCOME_SKIPPED, .summary = "not triggered"};
            result->verdict = OUTCOME_SKIPPED;
        }
    }
}

void report_narrow(Report *report, Pool *pool, const Report *base, const ApiDiff *diff)
{
    if (base) {
        mark_preexisting(report, pool, base, diff->edits);
        judge_api(report, pool, base, diff);
        report_order(report, pool, diff->edits->after);
        report->trigger = trigger_of(pool, report, base, diff);
    }
    if (!report->trigger)
        stand_down(report, &diff->edits->paths);
}
