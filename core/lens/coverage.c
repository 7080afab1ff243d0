/* How far each declared response is asserted. */
#include "core/base/text.h"
#include "core/lens/review.h"

typedef VEC(const Tally *) Tallies;

typedef struct {
    Review *review;
    Map tallies; /* by row_key() */
    Map rows;    /* those that are there already */
} Sheet;

static const char *row_key(Pool *pool, const Endpoint *endpoint, const char *status)
{
    return text_concat(pool, endpoint->key, " ", status, NULL);
}

static void file_tally(Sheet *sheet, const Tally *tally)
{
    Pool *pool = sheet->review->pool;
    const Promise *promise = &tally->promise;
    const char *status =
        promise->declared ? promise->declared->status : pool_format(pool, "%d", promise->status);
    void **slot = map_slot(pool, &sheet->tallies, row_key(pool, tally->endpoint, status));
    Tallies *tallies = *slot ? *slot : (*slot = POOL_NEW(pool, Tallies));
    vec_push(pool, tallies, tally);
}

static void add_test(CoverageRow *row, Pool *pool, Map *listed, Location at)
{
    void **slot = map_slot(pool, listed, location_text(pool, at));
    if (!*slot)
        vec_push(pool, &row->tests, at);
    *slot = row;
}

/* A range is as well covered as the weakest of its tested codes. */
static void fill_row(CoverageRow *row, Pool *pool, const Tallies *tallies)
{
    Map listed = {0};
    VEC_EACH (tally, *tallies) {
        if ((*tally)->missing.count > row->missing.count)
            row->missing = (*tally)->missing;
        VEC_EACH (request, (*tally)->requests)
            if (request->subject)
                add_test(row, pool, &listed, request->exchange->at);
    }
    locations_tidy(&row->tests, (Location){0});
    VEC_EACH (tally, *tallies)
        VEC_EACH (request, (*tally)->requests)
            add_test(row, pool, &listed, request->exchange->at);
    const bool unfollowed = row->promise.declared && row->promise.declared->unfollowed;
    row->state = row->missing.count || unfollowed ? COVERED_PARTIAL : COVERED_FULL;
}

static void add_row(Sheet *sheet, const Endpoint *endpoint, CoverageRow row)
{
    Pool *pool = sheet->review->pool;
    const char *key = row_key(pool, endpoint, row.status);
    if (map_get(&sheet->rows, key))
        return;
    map_put(pool, &sheet->rows, key, endpoint);
    const Tallies *tallies = map_get(&sheet->tallies, key);
    if (tallies)
        fill_row(&row, pool, tallies);
    else
        row.missing = promise_missing(pool, &row.promise, &(Asserted){0});
    if (!row.promise.method)
        row.promise.method = "ANY";
    ServiceReport *result = sheet->review->result;
    result->covered[row.state]++;
    vec_push(pool, &result->coverage, row);
}

static void add_declared(Sheet *sheet, const Endpoint *endpoint)
{
    const Review *review = sheet->review;
    VEC_EACH (declaration, endpoint->declarations)
        VEC_EACH (response, declaration->operation->responses)
            add_row(sheet, endpoint,
                    (CoverageRow){.promise = promise_declared(review->pool, review->service, endpoint,
                                                              *declaration, response),
                                  .status = response->status,
                                  .at = response->at});
}

static int compare_responses(const void *left, const void *right)
{
    const RouteResponse *a = left, *b = right;
    return a->status != b->status ? a->status - b->status : location_compare(a->at, b->at);
}

static void add_returned(Sheet *sheet, const Endpoint *endpoint)
{
    const Review *review = sheet->review;
    RouteResponses responses = {0};
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses)
            if (!response->implied)
                vec_push(review->pool, &responses, *response);
    if (!responses.count) /* the operation must not vanish because its handler is opaque */
        vec_push(review->pool, &responses, (RouteResponse){.status = 200});
    vec_sort(&responses, compare_responses);
    VEC_EACH (response, responses)
        add_row(
            sheet, endpoint,
            (CoverageRow){.promise = promise_of(review->pool, review->service, endpoint, response->status),
                          .status = pool_format(review->pool, "%d", response->status),
                          .at = response->at.path ? response->at : endpoint->routes.items[0]->at});
}

void measure_coverage(Review *review)
{
    Sheet sheet = {.review = review};
    VEC_EACH (tally, review->tallies)
        if ((*tally)->endpoint->key)
            file_tally(&sheet, *tally);
    if (review->surface->declared.count) {
        VEC_EACH (endpoint, review->surface->declared)
            add_declared(&sheet, *endpoint);
        return;
    }
    VEC_EACH (endpoint, review->surface->routed)
        if ((*endpoint)->api && !text_is((*endpoint)->method, "OPTIONS"))
            add_returned(&sheet, *endpoint);
}
