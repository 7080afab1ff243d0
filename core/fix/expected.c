#include "core/fix/expected.h"

#include "core/base/text.h"
#include "core/lens/promise.h"
#include "core/openapi/media.h"

#include <stdlib.h>

enum { MOST_CHECKS = 4 };

static Surface *surface_of(Mender *mender, const Exchange *exchange)
{
    void **surface = map_slot(mender->pool, &mender->surfaces, exchange->service->project);
    if (!*surface)
        *surface = surface_new(mender->pool, exchange->service);
    return *surface;
}

/* ---- Status ---- */

/* The one success code among several sightings: 0 while there is none, -1 once they differ. */
static int join_success(int known, int status)
{
    if (status / 100 != 2)
        return known;
    return !known || known == status ? status : -1;
}

static const char *doubt_about_success(Pool *pool, const Endpoint *endpoint)
{
    int declared = 0;
    int returned = 0;
    VEC_EACH (declaration, endpoint->declarations)
        VEC_EACH (response, declaration->operation->responses)
            declared = join_success(declared, (int)strtol(response->status, NULL, 10));
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses)
            returned = join_success(returned, response->status);
    if (!declared && !returned)
        return "neither a contract nor the source says which status it answers with";
    if (declared < 0 || returned < 0)
        return "the operation has several success codes, and the test does not say which it gets";
    if (declared && returned && declared != returned)
        return pool_format(pool, "the contract says %d, but the source returns %d", declared, returned);
    return NULL;
}

static bool can_fail(const Endpoint *endpoint)
{
    VEC_EACH (declaration, endpoint->declarations)
        VEC_EACH (response, declaration->operation->responses)
            if (response->status[0] != '2')
                return true;
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses)
            if (response->status / 100 != 2 && (!response->implied || (*route)->secured))
                return true;
    return false;
}

/* Why the response that a request gets cannot be told; NULL if it can. */
static const char *doubt_about_response(Pool *pool, const Exchange *exchange, const Endpoint *endpoint)
{
    const Asserted *asserted = &exchange->asserted;
    if (endpoint->anonymous)
        return "its route is known only at run time";
    if (asserted->status)
        return exchange->status ? NULL : "the status code that the test expects is known only at run time";
    if (exchange->expects_error || exchange->reads_problem || exchange->status >= 300)
        return "the test expects an error without pinning its code, and only the developer knows which";
    const char *doubt = doubt_about_success(pool, endpoint);
    if (!doubt && !asserted->success && !asserted->body && can_fail(endpoint))
        return "nothing in the test says that the request succeeds, and the operation can also fail";
    return doubt;
}

/* ---- Content type ---- */

/* What the source sends with that code, if every way to it agrees. */
static const char *returned_media_type(Expected *expected, Pool *pool, const Endpoint *endpoint,
                                       const Promise *promise)
{
    if (!promise->returned)
        return NULL;
    /* A filter or a library may answer 400 too, and then not as a failure to bind would. */
    if (promise->returned->implied && promise->status == 400 && promise->returned->body != BODY_PROBLEM)
        return NULL;
    const char *media_type = media_bare(pool, promise->returned->media_type);
    VEC_EACH (route, endpoint->routes) {
        VEC_EACH (response, (*route)->responses) {
            const char *other = media_bare(pool, response->media_type);
            if (response->status != promise->status || text_is_nocase(other, media_type))
                continue;
            if (response->implied == promise->returned->implied)
                return NULL;
            expected->may_not_bind = expected->may_not_bind || promise->status == 400;
        }
    }
    return media_type;
}

/* The declared content that goes out: the source's choice, else the only one, else plain JSON. */
static const Content *declared_content(Pool *pool, const Response *declared, const char *returned)
{
    const char *wanted = returned ? returned : "application/json";
    VEC_EACH (content, declared->contents)
        if (text_is_nocase(media_bare(pool, content->media_type), wanted))
            return content;
    return !returned && declared->contents.count == 1 ? declared->contents.items : NULL;
}

/* Sets the media type, and returns the body's schema where one is known. */
static const Schema *expect_media_type(Expected *expected, Pool *pool, const Endpoint *endpoint,
                                       const Promise *promise)
{
    const char *returned = returned_media_type(expected, pool, endpoint, promise);
    expected->negotiable = !promise->declared || promise->declared->contents.count > 1;
    if (!promise->declared) {
        expected->media_type = returned;
        expected->no_media_type =
            returned ? NULL : "neither a contract nor the source says what its content type is";
        return returned ? promise->returned->schema : NULL;
    }
    const Content *content = declared_content(pool, promise->declared, returned);
    if (promise->returned && !promise->returned->implied && promise->returned->body == BODY_NONE)
        expected->no_media_type = "the contract gives it content, but the source returns none";
    else if (!content && returned)
        expected->no_media_type =
            pool_format(pool, "the source returns %s, which the contract does not declare", returned);
    else if (!content || strchr(content->media_type, '*'))
        expected->no_media_type = "the contract allows several content types";
    else
        expected->media_type = returned ? returned : media_bare(pool, content->media_type);
    return expected->media_type ? content->schema : NULL;
}

/* ---- Body ---- */

/* A boolean has two kinds of JSON value, and a nullable member may be left out. */
static bool has_one_kind(const Schema *schema)
{
    return schema && !schema->nullable && !schema->write_only && schema->type != SCHEMA_ANY &&
           schema->type != SCHEMA_BOOLEAN;
}

static void add_member_checks(Expected *expected, Pool *pool, const Schema *schema)
{
    VEC_EACH (member, schema->members)
        if (member->required && has_one_kind(member->schema) && expected->checks.count < MOST_CHECKS)
            vec_push(pool, &expected->checks, (BodyCheck){member->name, member->schema->type, 0});
}

static void expect_body(Expected *expected, Pool *pool, const Schema *schema)
{
    if (expected->no_media_type) {
        expected->no_body = expected->no_media_type;
        return;
    }
    if (!media_is_json(expected->media_type)) {
        expected->no_body = "its body is not JSON, and only the developer knows what it should say";
        return;
    }
    if (expected->is_problem && problem_has_status(schema))
        vec_push(pool, &expected->checks, (BodyCheck){"status", SCHEMA_INTEGER, expected->status});
    else if (has_one_kind(schema) && schema->type == SCHEMA_OBJECT)
        add_member_checks(expected, pool, schema);
    else if (has_one_kind(schema))
        vec_push(pool, &expected->checks, (BodyCheck){NULL, schema->type, 0});
    if (!expected->checks.count)
        expected->no_body = "neither a contract nor the source names a member that its body always has";
}

Expected expected_of(Mender *mender, const Exchange *exchange)
{
    Pool *pool = mender->pool;
    Surface *surface = surface_of(mender, exchange);
    const Endpoint *endpoint = surface_resolve(surface, exchange);
    Expected expected = {.no_response = doubt_about_response(pool, exchange, endpoint)};
    if (expected.no_response)
        return expected;
    const Promise promise = promise_of_exchange(surface, exchange);
    expected.status = promise.status;
    expected.response = promise_name(pool, &promise);
    expected.headers = promise.headers;
    expected.is_problem = promise.body == BODY_PROBLEM;
    expect_body(&expected, pool, expect_media_type(&expected, pool, endpoint, &promise));
    if (exchange->reads_problem && expected.media_type && !media_is_json(expected.media_type))
        expected.no_media_type =
            pool_format(pool, "the test reads a ProblemDetails where %s is promised", expected.media_type);
    if (promise.body == BODY_NONE)
        expected.no_media_type = expected.no_body = "it has no body";
    return expected;
}

static bool same_checks(const Expected *a, const Expected *b)
{
    for (size_t i = 0; i < a->checks.count && i < b->checks.count; i++) {
        const BodyCheck *first = &a->checks.items[i];
        const BodyCheck *second = &b->checks.items[i];
        if (first->type != second->type || first->number != second->number ||
            (first->member != second->member && !text_is(first->member, second->member)))
            return false;
    }
    return a->checks.count == b->checks.count;
}

void expected_narrow(Pool *pool, Expected *expected, const Expected *other)
{
    const char *shared = pool_format(pool, "the same code also receives %s",
                                     other->response ? other->response : "a response that cannot be told");
    if (other->no_response && !expected->no_response)
        expected->no_response = shared;
    if (other->status != expected->status)
        expected->no_status = shared;
    if (!expected->no_media_type &&
        (other->no_media_type || !text_is(other->media_type, expected->media_type)))
        expected->no_media_type = shared;
    if (!expected->no_body && (other->no_body || !same_checks(expected, other)))
        expected->no_body = shared;
    Strings headers = {0};
    VEC_EACH (header, expected->headers)
        if (strings_have(&other->headers, *header))
            vec_push(pool, &headers, *header);
    expected->headers = headers;
}
