/* K4: each response that a test is about is really asserted. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/lens/review.h"

typedef struct {
    size_t judged, weak, unknown;
} Counts;

/* The request that lacks least, among the subjects if `subject` is set; in a tie, the first. */
static const Request *strongest(Pool *pool, const Tally *tally, bool subject)
{
    const Request *best = NULL;
    size_t least = 0;
    VEC_EACH (request, tally->requests) {
        if (subject && !request->subject)
            continue;
        const size_t lacks = promise_missing(pool, &tally->promise, &request->exchange->asserted).count;
        if (!best || lacks < least ||
            (lacks == least && location_compare(request->exchange->at, best->exchange->at) < 0)) {
            best = request;
            least = lacks;
        }
    }
    return best;
}

/* Why the contract may promise something else of this response than can be read. */
static Doubt contract_doubt(Pool *pool, const Service *service, const Promise *promise)
{
    if (promise->declared && promise->declared->unfollowed)
        return (Doubt){promise->declared->at, "a $ref in this response of the contract cannot be followed"};
    VEC_EACH (item, service->contracts) {
        const Contract *contract = *item;
        if (promise->declared || !(contract->broken || contract->incomplete))
            continue;
        const char *reason =
            contract->broken ? "the contract cannot be read" : "part of the contract cannot be read";
        const ContractProblem *problem = contract->problems.items;
        return problem ? (Doubt){problem->at, pool_format(pool, "%s: %s", reason, problem->message)}
                       : (Doubt){{contract->path, 1}, reason};
    }
    return (Doubt){0};
}

/* Why what the tally lacks may be asserted after all, or not needed. */
static Doubt doubt_about(const Service *service, const Tally *tally, const Request *subject)
{
    VEC_EACH (request, tally->requests)
        if (request->exchange->doubt.reason)
            return request->exchange->doubt;
    if (tally->code_unknown)
        return (Doubt){subject->exchange->at, "the status code that it expects is known only at run time"};
    const Endpoint *endpoint = tally->endpoint;
    if (service->routes_partial && tally->sum.status && !tally->sum.body && !tally->sum.content_type &&
        !subject->exchange->reads_json && !endpoint->anonymous && !endpoint->routes.count &&
        !endpoint->declarations.count)
        return (Doubt){subject->exchange->at,
                       "its route is not in the source, so nothing shows that it has a body"};
    return subject->test->doubt;
}

/* "a, b or c". */
static void add_list(Str *text, const Strings *items, const char *conjunction)
{
    for (uint32_t i = 0; i < items->count; i++) {
        if (i && i + 1 == items->count)
            str_format(text, " %s ", conjunction);
        else if (i)
            str_add(text, ", ");
        str_add(text, items->items[i]);
    }
}

static const char *header_of(const char *missing)
{
    return text_starts(missing, "header:") ? missing + strlen("header:") : NULL;
}

static void add_source_of_promise(Str *text, Pool *pool, const Tally *tally)
{
    const Promise *promise = &tally->promise;
    const Exchange *exchange = tally->requests.items[0].exchange;
    const char *what = promise->media_type             ? promise->media_type
                       : promise->body == BODY_PROBLEM ? "a ProblemDetails"
                                                       : NULL;
    if (tally->endpoint->anonymous)
        str_add(text, " Its route is known only at run time, so no other test can settle it.");
    else if (!promise->status && !exchange->expects_error && exchange->tolerated)
        str_format(text, " The test passes on a %d as well as on a success, so no other test can settle it.",
                   exchange->tolerated);
    else if (!promise->status)
        str_add(text, " The test expects an error but names no code, so no other test can settle it.");
    else if (promise->declared && what)
        str_format(text, " The contract promises %s (%s).", what, location_text(pool, promise->declared->at));
    else if (promise->declared)
        str_format(text, " The contract declares it at %s.", location_text(pool, promise->declared->at));
    else if (promise->returned && what && tally->endpoint->unrouted)
        str_format(text, " No route takes this path, and the service answers such requests with %s.", what);
    else if (promise->returned && what && promise->returned->at.path)
        str_format(text, " The service returns %s (%s).", what, location_text(pool, promise->returned->at));
}

static const char *describe(Pool *pool, const Tally *tally, const char *name, const Strings *missing)
{
    Strings parts = {0};
    VEC_EACH (item, *missing) {
        const char *header = header_of(*item);
        vec_push(pool, &parts,
                 header                           ? pool_format(pool, "%s header", header)
                 : text_is(*item, "status")       ? "exact status"
                 : text_is(*item, "content-type") ? "content type"
                                                  : "body");
    }
    Str text = {0};
    str_add(&text, "No test asserts the ");
    add_list(&text, &parts, "or");
    str_format(&text, " of %s.", name);
    add_source_of_promise(&text, pool, tally);
    return str_finish(&text, pool);
}

static const char *remedy(Pool *pool, const Promise *promise, const char *missing)
{
    if (header_of(missing))
        return pool_format(pool, "the presence of %s", header_of(missing));
    if (text_is(missing, "body"))
        return promise->body == BODY_PROBLEM ? "a member of the ProblemDetails (title or status, say)"
               : promise->body == BODY_VALUE ? "a value in the body"
                                             : "a value in the body (or that it is empty)";
    if (text_is(missing, "content-type"))
        return promise->media_type ? pool_format(pool, "the Content-Type (%s)", promise->media_type)
                                   : "the Content-Type";
    const bool known = promise->status && (promise->declared || promise->returned);
    return known ? pool_format(pool, "the exact status (%d)", promise->status) : "the exact status";
}

static const char *suggest(Pool *pool, const Promise *promise, const Strings *missing)
{
    Strings parts = {0};
    VEC_EACH (item, *missing)
        vec_push(pool, &parts, remedy(pool, promise, *item));
    Str text = {0};
    str_add(&text, "Assert ");
    add_list(&text, &parts, "and");
    str_add_char(&text, '.');
    return str_finish(&text, pool);
}

static void report_weak(Review *review, const Tally *tally, const Request *subject, Strings missing)
{
    Pool *pool = review->pool;
    const char *name = promise_name(pool, &tally->promise);
    Defect defect = {
        .gate = GATE_K4,
        .kind = DEFECT_WEAK_RESPONSE,
        .at = subject->exchange->at,
        .subject = name,
        .brief = pool_format(pool, "lacks %s", missing_words(pool, &missing)),
        .missing = missing,
        .description = describe(pool, tally, name, &missing),
        .suggestion = suggest(pool, &tally->promise, &missing),
        .test = subject->test,
        .exchange = subject->exchange,
        .promise = &tally->promise,
    };
    VEC_EACH (request, tally->requests)
        if (request->subject)
            vec_push(pool, &defect.also, request->exchange->at);
    locations_tidy(&defect.also, defect.at);
    review_defect(review, tally->key, defect);
}

static void report_full(Review *review, const Tally *tally)
{
    Pool *pool = review->pool;
    const Strings needed = promise_missing(pool, &tally->promise, &(Asserted){.empty = tally->sum.empty});
    const char *brief = tally->sum.whole ? "a snapshot of the whole response" : missing_words(pool, &needed);
    if (!tally->sum.whole && (tally->sum.empty || tally->promise.body == BODY_NONE))
        brief = pool_format(pool, "%s (no body is promised)", brief);
    review_evidence(
        review, GATE_K4,
        (Evidence){strongest(pool, tally, false)->exchange->at, promise_name(pool, &tally->promise), brief});
}

/* What is asserted stays on record, so that a change cannot take it away under cover of an old doubt. */
static void report_doubt(Review *review, const Tally *tally, const char *subject, Doubt doubt)
{
    Pool *pool = review->pool;
    Unknown *unknown = review_unknown(review, GATE_K4, subject, doubt);
    const char *name = promise_name(pool, &tally->promise);
    const Asserted *sum = &tally->sum;
    const char *const parts[] = {sum->status ? "status" : NULL, sum->content_type ? "content-type" : NULL,
                                 sum->body || sum->problem || sum->empty ? "body" : NULL,
                                 sum->problem ? "problem" : NULL, sum->whole ? "whole" : NULL};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            vec_push(pool, &unknown->asserted, text_concat(pool, name, " ", parts[i], NULL));
    VEC_EACH (header, sum->headers)
        vec_push(pool, &unknown->asserted,
                 text_concat(pool, name, " header:", text_lower(pool, *header), NULL));
}

static void judge_response(Review *review, const Tally *tally, Counts *counts)
{
    Pool *pool = review->pool;
    const Request *subject = strongest(pool, tally, true);
    if (!subject)
        return;
    counts->judged++;

    /* Without the contract's word, only a missing status is certain, and only a snapshot is surely enough. */
    const Doubt unread =
        tally->sum.whole ? (Doubt){0} : contract_doubt(pool, review->service, &tally->promise);
    Strings missing = tally->missing;
    if (unread.reason)
        missing.count = !tally->sum.status;
    const Doubt doubt = missing.count ? doubt_about(review->service, tally, subject) : (Doubt){0};

    if (doubt.reason) {
        report_doubt(review, tally, promise_name(pool, &tally->promise),
                     (Doubt){doubt.at.path ? doubt.at : subject->exchange->at, doubt.reason});
        counts->unknown++;
    } else if (missing.count) {
        report_weak(review, tally, subject, missing);
        counts->weak++;
    } else if (unread.reason) {
        report_doubt(review, tally, NULL, unread);
        counts->unknown++;
    } else {
        report_full(review, tally);
    }
}

static void summarise(Review *review, Counts counts, bool doubts)
{
    const char *responses = counted(review->pool, counts.judged, "response");
    if (counts.weak && counts.unknown)
        review_judged(review, GATE_K4, "%zu of %s %s short, %zu inconclusive", counts.weak, responses,
                      counts.weak == 1 ? "falls" : "fall", counts.unknown);
    else if (counts.weak)
        review_judged(review, GATE_K4, "%zu of %s %s short", counts.weak, responses,
                      counts.weak == 1 ? "falls" : "fall");
    else if (counts.unknown)
        review_judged(review, GATE_K4, "%zu of %s cannot be judged", counts.unknown, responses);
    else
        review_judged(review, GATE_K4, "%s asserted in full%s", responses,
                      doubts ? "; some tests cannot be followed" : "");
}

void judge_responses(Review *review)
{
    Counts counts = {0};
    VEC_EACH (tally, review->tallies)
        judge_response(review, *tally, &counts);
    const bool doubts = review_doubts(review, GATE_K4);
    if (counts.judged)
        summarise(review, counts, doubts);
    else if (doubts)
        review_judged(review, GATE_K4, "some tests cannot be followed");
    else
        review_skipped(review, GATE_K4, "no Layer 1");
}
