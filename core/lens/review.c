#include "core/lens/review.h"

static int compare_locations(const void *a, const void *b)
{
    return location_compare(*(const Location *)a, *(const Location *)b);
}

static const char *place_key(Pool *pool, char list, Gate gate, Location at, const char *detail)
{
    return pool_format(pool, "%c%d %d %s\n%s", list, gate, at.line, at.path ? at.path : "",
                       detail ? detail : "");
}

static bool first(Review *review, char list, Gate gate, Location at, const char *detail)
{
    void **slot = map_slot(review->pool, &review->seen, place_key(review->pool, list, gate, at, detail));
    const bool is_new = !*slot;
    *slot = review;
    return is_new;
}

bool review_first(Review *review, Gate gate, Location at, const char *detail)
{
    return first(review, 'D', gate, at, detail);
}

void review_defect(Review *review, const char *name, Defect defect)
{
    defect.service = review->service;
    defect.identity =
        pool_format(review->pool, "%s|%s|%s", gate_info(defect.gate)->id, review->service->name, name);
    vec_push(review->pool, &review->report->defects, defect);
}

Unknown *review_unknown(Review *review, Gate gate, const char *subject, Doubt doubt)
{
    Report *report = review->report;
    void **slot = map_slot(review->pool, &review->unknowns,
                           place_key(review->pool, 'U', gate, doubt.at, subject ? subject : doubt.reason));
    if (!*slot) {
        *slot = pool_copy(review->pool, &report->unknowns.count, sizeof report->unknowns.count);
        vec_push(review->pool, &report->unknowns,
                 (Unknown){gate, review->service, doubt.at, subject, .reason = doubt.reason});
    }
    return &report->unknowns.items[*(const uint32_t *)*slot];
}

void review_evidence(Review *review, Gate gate, Evidence evidence)
{
    if (first(review, 'E', gate, evidence.at, evidence.subject))
        vec_push(review->pool, &review->result->gates[gate].evidence, evidence);
}

bool review_unread(Review *review, Gate gate)
{
    VEC_EACH (doubt, review->service->unread)
        review_unknown(review, gate, NULL, *doubt);
    return review->service->unread.count > 0;
}

bool review_doubts(Review *review, Gate gate)
{
    VEC_EACH (test, review->doubted)
        review_unknown(review, gate, NULL, (*test)->doubt);
    return review_unread(review, gate) || review->doubted.count;
}

void review_judged(Review *review, Gate gate, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    review->result->gates[gate].summary = pool_vformat(review->pool, format, arguments);
    va_end(arguments);
    review->result->gates[gate].outcome = OUTCOME_PASS;
}

void review_skipped(Review *review, Gate gate, const char *summary)
{
    review->result->gates[gate].summary = summary;
    review->result->gates[gate].outcome = OUTCOME_SKIPPED;
}

void locations_tidy(Locations *locations, Location except)
{
    vec_sort(locations, compare_locations);
    uint32_t kept = 0;
    VEC_EACH (at, *locations)
        if (location_compare(*at, except) != 0 &&
            (!kept || location_compare(*at, locations->items[kept - 1]) != 0))
            locations->items[kept++] = *at;
    locations->count = kept;
}
