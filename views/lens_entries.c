#include "views/lens_entries.h"

#include "core/base/text.h"
#include "core/lens/drift.h"

#define LACKS "lacks "

enum { GROUPED_FROM = 4, FEW_MENDED = 3 };

/* The members of groups rank from RANK_DEFECT on by their place, so that each group shows some. */
enum { RANK_GROUP, RANK_NEWS, RANK_DEFECT, RANK_REST = 1 << 24 };

typedef struct {
    Pool *pool;
    const Report *report;
    const News *news;
    Gate gate;
    Entries entries;
} Collector;

static void add(Collector *collector, Entry entry)
{
    entry.subject = entry.subject ? entry.subject : "";
    vec_push(collector->pool, &collector->entries, entry);
}

static bool is_fresh(const Collector *collector, const Defect *defect)
{
    return defect_counts(defect) && news_is_broken(collector->news, defect);
}

static Entry defect_entry(const Collector *collector, const Defect *defect)
{
    Entry entry = {LENS_DEFECT,       defect,          defect->identity, defect->at,
                   {ROLE_MUTED, "·"}, defect->service, defect->subject,  .rank = RANK_REST};
    if (defect->allowed_reason) {
        entry.remark =
            (Span){ROLE_MUTED, text_concat(collector->pool, "allowed: ", defect->allowed_reason, NULL), 0};
    } else if (defect->preexisting) {
        entry.remark =
            (Span){ROLE_MUTED, text_concat(collector->pool, "preexisting: ", defect->brief, NULL), 0};
    } else {
        entry.mark = outcome_mark(OUTCOME_FAIL);
        entry.remark = (Span){ROLE_WARNING, defect->brief, 0};
        entry.to_mend = true;
        entry.fresh = is_fresh(collector, defect);
        entry.rank = entry.fresh ? RANK_NEWS : RANK_DEFECT + (defect->kind > DEFECT_BREAKING_CHANGE);
    }
    return entry;
}

static void add_group(Collector *collector, const DefectGroup *group)
{
    Pool *pool = collector->pool;
    const Defect *first = group->defects.items[0];
    const Entry like = defect_entry(collector, first);
    const char *key = text_concat(pool, "=", like.remark.text, NULL);
    const char *words =
        pool_format(pool, "%s%u %s%s", first->preexisting ? "preexisting: " : "", group->defects.count,
                    group->defects.count == 1 ? LACKS : "lack ", first->brief + strlen(LACKS));
    add(collector, (Entry){LENS_GROUP, group, key, .mark = like.mark, .remark = {like.remark.role, words, 0},
                           .rank = like.to_mend ? RANK_GROUP : RANK_REST});
    for (uint32_t i = 0; i < group->defects.count; i++) {
        Entry entry = defect_entry(collector, group->defects.items[i]);
        entry.group = key;
        entry.remark.text = "";
        entry.rank += entry.rank == RANK_NEWS ? 0 : (int)i + 1;
        add(collector, entry);
    }
}

typedef struct {
    DefectGroup group;
    bool fresh;
} Bundle;

static int by_urgency(const void *left, const void *right)
{
    const Bundle *a = *(Bundle *const *)left, *b = *(Bundle *const *)right;
    if (a->fresh != b->fresh)
        return b->fresh - a->fresh;
    if (a->group.defects.count != b->group.defects.count)
        return a->group.defects.count < b->group.defects.count ? 1 : -1;
    return strcmp(a->group.defects.items[0]->brief, b->group.defects.items[0]->brief);
}

/* By what they lack. Any other kind stands alone. */
static void add_grouped(Collector *collector, const DefectGroup *all)
{
    Pool *pool = collector->pool;
    Map by_lack = {0};
    VEC(Bundle *) bundles = {0};
    VEC_EACH (defect, all->defects) {
        if (!text_starts((*defect)->brief, LACKS) || !(*defect)->at.path) {
            add(collector, defect_entry(collector, *defect));
            continue;
        }
        void **slot = map_slot(pool, &by_lack, (*defect)->brief);
        if (!*slot)
            vec_push(pool, &bundles, *slot = POOL_NEW(pool, Bundle));
        Bundle *bundle = *slot;
        bundle->fresh |= is_fresh(collector, *defect);
        vec_push(pool, &bundle->group.defects, *defect);
    }
    vec_sort(&bundles, by_urgency);
    VEC_EACH (bundle, bundles)
        add_group(collector, &(*bundle)->group);
}

/* What just broke comes first. */
static void add_defects(Collector *collector, bool preexisting)
{
    DefectGroup all = {0};
    for (int fresh = 1; fresh >= 0; fresh--)
        VEC_EACH (defect, collector->report->defects)
            if (defect->gate == collector->gate && defect->preexisting == preexisting &&
                is_fresh(collector, defect) == fresh)
                vec_push(collector->pool, &all.defects, defect);
    if (collector->gate == GATE_K4 && all.defects.count >= GROUPED_FROM)
        add_grouped(collector, &all);
    else
        VEC_EACH (defect, all.defects)
            add(collector, defect_entry(collector, *defect));
}

static void add_unknowns(Collector *collector)
{
    Pool *pool = collector->pool;
    VEC_EACH (unknown, collector->report->unknowns) {
        if (unknown->gate != collector->gate)
            continue;
        const char *key = pool_format(
            pool, "?%d %s %s %s", unknown->gate, unknown->service ? unknown->service->name : "",
            location_text(pool, unknown->at), unknown->subject ? unknown->subject : unknown->reason);
        add(collector, (Entry){LENS_UNKNOWN,
                               unknown,
                               key,
                               unknown->at,
                               outcome_mark(OUTCOME_INCONCLUSIVE),
                               unknown->service,
                               unknown->subject ? unknown->subject : "not followed",
                               {ROLE_MUTED, unknown->reason, 0},
                               .to_mend = !unknown->preexisting,
                               .rank = unknown->preexisting ? RANK_REST : RANK_REST - 1});
    }
}

static void add_mended(Collector *collector, int rank)
{
    VEC_EACH (mended, collector->news->mended)
        if (mended->gate == collector->gate)
            add(collector,
                (Entry){LENS_MENDED,
                        mended,
                        mended->identity,
                        mended->at,
                        outcome_mark(OUTCOME_PASS),
                        NULL,
                        mended->subject,
                        {ROLE_PASS, pool_format(collector->pool, "mended (was: %s)", mended->brief), 0},
                        .rank = rank});
}

static void add_drift(Collector *collector)
{
    Pool *pool = collector->pool;
    VEC_EACH (result, collector->report->services)
        VEC_EACH (drift, result->drift)
            add(collector,
                (Entry){LENS_DRIFT,
                        drift,
                        text_concat(pool, "!", result->service->project, drift_headline(pool, drift), NULL),
                        drift->at,
                        {ROLE_WARNING, "!"},
                        result->service,
                        text_concat(pool, drift->method, " ", drift->path, NULL),
                        {ROLE_MUTED, drift->description, 0},
                        .rank = RANK_REST});
}

static void add_evidence(Collector *collector)
{
    VEC_EACH (result, collector->report->services)
        VEC_EACH (evidence, result->gates[collector->gate].evidence) {
            const char *key = pool_format(collector->pool, "+%d %s %s %s", collector->gate,
                                          result->service->name, evidence->subject ? evidence->subject : "",
                                          evidence->at.path ? evidence->at.path : "");
            add(collector, (Entry){LENS_EVIDENCE,
                                   evidence,
                                   key,
                                   evidence->at,
                                   outcome_mark(OUTCOME_PASS),
                                   result->service,
                                   evidence->subject,
                                   {ROLE_MUTED, evidence->brief, 0},
                                   .rank = RANK_REST});
        }
}

Entries lens_entries(Pool *pool, const Session *session, Gate gate, bool all)
{
    Collector collector = {pool, session_report(session), &session->screens.lens.news, gate, {0}};
    const bool few_mended = session->screens.lens.news.mended.count <= FEW_MENDED;
    if (few_mended)
        add_mended(&collector, RANK_NEWS);
    add_defects(&collector, false);
    add_unknowns(&collector);
    add_defects(&collector, true);
    if (!few_mended)
        add_mended(&collector, RANK_REST);
    VEC_EACH (defect, collector.report->allowed)
        if (defect->gate == gate)
            add(&collector, defect_entry(&collector, defect));
    /* In the whole tree drift fails nothing; of a change, what is new is among the defects. */
    if (gate == GATE_API && (all || !collector.report->trigger))
        add_drift(&collector);
    if (all)
        add_evidence(&collector);
    return collector.entries;
}
