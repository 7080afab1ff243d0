/* What a test asserts of a response. */
#include "core/base/text.h"
#include "core/scaffold/choose.h"

/* Of several, the one that the source sends, else a ProblemDetails for an error, else JSON. */
static const Content *declared_content(Pool *pool, const Promise *promise)
{
    const char *sent = promise->returned ? promise->returned->media_type : NULL;
    const Content *best = NULL;
    int best_score = -1;
    VEC_EACH (content, promise->declared->contents) {
        const char *media_type = media_bare(pool, content->media_type);
        const int score = 8 * text_is_nocase(media_type, sent) +
                          4 * (promise->status >= 400 && text_is(media_type, "application/problem+json")) +
                          2 * text_is(media_type, "application/json") + media_is_json(media_type);
        if (score > best_score) {
            best = content;
            best_score = score;
        }
    }
    return best;
}

static void expect_declared(Expectation *expect, Pool *pool, const Promise *promise)
{
    const Content *content = promise->body == BODY_NONE ? NULL : declared_content(pool, promise);
    if (!content)
        return;
    expect->schema = content->schema;
    expect->media_type = media_bare(pool, content->media_type);
    if (strchr(expect->media_type, '*')) {
        const bool structured = content->schema && (content->schema->type == SCHEMA_OBJECT ||
                                                    content->schema->type == SCHEMA_ARRAY);
        const char *sent = promise->returned ? promise->returned->media_type : NULL;
        expect->media_type = sent ? sent : structured ? "application/json" : "application/octet-stream";
    }
    if (promise->returned && promise->returned->untyped && strchr(content->media_type, '*')) {
        expect->untyped = true;
        expect->media_type = NULL;
    }
    const bool problem =
        promise->body == BODY_PROBLEM || text_is(expect->media_type, "application/problem+json");
    expect->body = !media_is_json(expect->media_type)               ? EXPECT_CONTENT
                   : problem && problem_has_status(content->schema) ? EXPECT_PROBLEM
                                                                    : EXPECT_JSON;
}

static void expect_returned(Expectation *expect, Pool *pool, const Promise *promise)
{
    const RouteResponse *returned = promise->returned;
    if (returned && returned->has_location)
        vec_push(pool, &expect->headers, "Location");
    if (expect->status == 204 || expect->status / 100 == 3 || text_is(promise->method, "HEAD"))
        return;
    const BodyKind body = returned ? returned->body : BODY_UNKNOWN;
    if (body == BODY_NONE) {
        expect->body = EXPECT_EMPTY;
    } else if (returned && returned->untyped) {
        expect->untyped = true;
        expect->body = EXPECT_CONTENT;
    } else if (body != BODY_UNKNOWN || promise->body != BODY_NONE) {
        const char *sent = returned ? media_bare(pool, returned->media_type) : NULL;
        expect->media_type = sent                   ? sent
                             : body == BODY_PROBLEM ? "application/problem+json"
                                                    : "application/json";
        expect->schema = returned ? returned->schema : NULL;
        expect->body = body == BODY_PROBLEM                ? EXPECT_PROBLEM
                       : media_is_json(expect->media_type) ? EXPECT_JSON
                                                           : EXPECT_CONTENT;
    }
}

Expectation expectation_of(Pool *pool, const Promise *promise)
{
    Expectation expect = {.status = promise->status};
    VEC_EACH (header, promise->headers)
        vec_push(pool, &expect.headers, *header);
    if (promise->declared)
        expect_declared(&expect, pool, promise);
    else
        expect_returned(&expect, pool, promise);
    return expect;
}
