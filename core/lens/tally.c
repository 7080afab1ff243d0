/* Adds up what the running tests assert, response by response. */
#include "core/base/text.h"
#include "core/lens/review.h"

static void add_asserted(Pool *pool, Asserted *sum, const Asserted *part)
{
    sum->status |= part->status;
    sum->content_type |= part->content_type;
    sum->body |= part->body;
    sum->problem |= part->problem;
    sum->filled |= part->filled;
    sum->empty |= part->empty;
    sum->whole |= part->whole;
    VEC_EACH (header, part->headers)
        if (!strings_have(&sum->headers, *header))
            vec_push(pool, &sum->headers, *header);
}

static Tally *tally_new(Review *review, const Request *request, int status, const char *key)
{
    const Exchange *exchange = request->exchange;

    Tally *tally = POOL_NEW(review->pool, Tally);
    *tally = (Tally){
        .key = key, .endpoint = request->endpoint, .code_unknown = !status && exchange->asserted.status};
    tally->promise = promise_of_exchange(review->surface, exchange);
    vec_push(review->pool, &review->tallies, tally);
    return tally;
}

static Tally *tally_for(Review *review, Map *tallies, const Request *request)
{
    Pool *pool = review->pool;
    const Endpoint *endpoint = request->endpoint;
    const Exchange *exchange = request->exchange;
    const int status = promise_status(endpoint, exchange);
    const char *method = !endpoint->method && exchange->method ? exchange->method : "";
    const char *key = pool_format(pool, "%s%s%s %d", endpoint->prefix ? endpoint->prefix : "", method,
                                  endpoint->key ? endpoint->key : "?", status);

    /* A response that cannot be told from others is one for each line that asks for it. */
    const bool alone = endpoint->anonymous || !status;
    const char *place = alone ? pool_format(pool, "%s %s", key, location_text(pool, exchange->at)) : key;
    Tally *tally = map_get(tallies, place);
    if (!tally) {
        tally = tally_new(review, request, status,
                          alone ? pool_format(pool, "%s|%s", key, request->test->name) : key);
        map_put(pool, tallies, place, tally);
    }
    return tally;
}

/* Where a service's whole baseline only arranges tests of other services, that is what there is to judge. */
static void ensure_subjects(const Review *review)
{
    VEC_EACH (request, review->requests)
        if (request->subject && !request->test->not_running)
            return;
    VEC_EACH (request, review->requests)
        request->subject = request->foremost;
}

static bool is_routed(const Request *request)
{
    return request->endpoint->routes.count || request->endpoint->declarations.count;
}

static bool is_alternative(const Request *a, const Request *b)
{
    return a->test == b->test && a->exchange->turn == b->exchange->turn;
}

/* Of the verbs that a helper may pick for one path, one that the service lacks cannot give the expected
 * success. */
static bool is_branch_not_taken(const Review *review, const Request *request)
{
    if (is_routed(request) || request->exchange->status / 100 != 2)
        return false;
    const Request *other = request, *end = review->requests.items + review->requests.count;
    while (other > review->requests.items && is_alternative(other - 1, request))
        other--;
    for (; other < end && is_alternative(other, request); other++)
        if (is_routed(other) && text_is(other->exchange->path, request->exchange->path))
            return true;
    return false;
}

void tally_responses(Review *review)
{
    ensure_subjects(review);
    Map tallies = {0};
    VEC_EACH (request, review->requests) {
        if (request->test->not_running || !(request->api || request->endpoint->declarations.count) ||
            is_branch_not_taken(review, request))
            continue;
        Tally *tally = tally_for(review, &tallies, request);
        vec_push(review->pool, &tally->requests, *request);
        if (request->subject)
            vec_push(review->pool, &review->result->subjects, request->exchange);
        add_asserted(review->pool, &tally->sum, &request->exchange->asserted);
    }
    VEC_EACH (tally, review->tallies)
        (*tally)->missing = promise_missing(review->pool, &(*tally)->promise, &(*tally)->sum);
}
