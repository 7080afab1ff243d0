#include "core/fix/expected.h"

#include "core/base/text.h"
#include "core/lens/promise.h"
#include "core/openapi/media.h"
#include "core/verify/observed.h"

#include <stdlib.h>

enum { MOST_CHECKS = 4 };

static Surface *surface_of(Mender *mender, const Exchange *exchange)
{
    void **surface = map_slot(mender->pool, &mender->surfaces, exchange->service->project);
    if (!*surface)
        *surface = surface_new(mender->pool, exchange->service);
    return *surface;
}

static const Observed *observed_of(Mender *mender, const Exchange *exchange)
{
    void **all = map_slot(mender->pool, &mender->observed, exchange->service->project);
    if (!*all) {
        const Map loaded = observed_load(mender->pool, mender->scan, exchange->service);
        *all = pool_copy(mender->pool, &loaded, sizeof loaded);
    }
    return map_get(*all, observed_key(mender->pool, exchange));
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

/* Whether a code that was seen may be pinned: one that the test can have meant, and the contract has. */
static bool is_intended(const Exchange *exchange, const Promise *seen)
{
    const bool wants_error = exchange->expects_error || exchange->reads_problem;
    if (seen->operation && !seen->declared && !exchange->asserted.status)
        return false;
    return exchange->asserted.status || seen->status / 100 == (wants_error ? 4 : 2);
}

/* ---- Content type ---- */

/* What the source sends with that code, if every way to it is known and agrees. */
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
        if ((*route)->responses_partial && promise->status >= 400)
            return NULL;
        VEC_EACH (response, (*route)->responses) {
            const bool alike = response->body == promise->returned->body &&
                               text_is_nocase(media_bare(pool, response->media_type), media_type);
            if (response->status != promise->status || alike)
                continue;

            /* A request that is well formed may still break a rule. */
            if (response->implied == promise->returned->implied || response->causes & CAUSE_VALIDATION)
                return NULL;
            expected->may_not_bind = expected->may_not_bind || promise->status == 400;
        }
    }
    return media_type;
}

/* A media type that the source is sure to send with that code on some way, other than `media_type`. */
static const char *rival_media_type(Pool *pool, const Endpoint *endpoint, int status, const char *media_type)
{
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses) {
            const char *other = media_bare(pool, response->media_type);
            if (response->status == status && other &&
                (!response->implied || response->body == BODY_PROBLEM) && !text_is_nocase(other, media_type))
                return other;
        }
    return NULL;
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

static const Schema *expect_declared(Expected *expected, Pool *pool, const Endpoint *endpoint,
                                     const Promise *promise, const char *sent)
{
    const Content *content = declared_content(pool, promise->declared, sent);
    const char *declared = content ? media_bare(pool, content->media_type) : NULL;
    const char *rival = sent || !content ? sent : rival_media_type(pool, endpoint, promise->status, declared);
    if (promise->returned && !promise->returned->implied && promise->returned->body == BODY_NONE)
        expected->no_media_type = "the contract gives it content, but the source returns none";
    else if (rival && !declared_content(pool, promise->declared, rival))
        expected->no_media_type =
            pool_format(pool, "the source returns %s, which the contract does not declare", rival);
    else if (!content || strchr(declared, '*') || (rival && !sent))
        expected->no_media_type = "the contract allows several content types";
    else
        expected->media_type = sent ? sent : declared;
    return content && expected->media_type ? content->schema : NULL;
}

/* Sets the media type, and returns the body's schema where one is known. `seen` may be NULL. */
static const Schema *expect_media_type(Expected *expected, Pool *pool, const Endpoint *endpoint,
                                       const Promise *promise, const Observed *seen)
{
    const char *returned = returned_media_type(expected, pool, endpoint, promise);
    if (seen && !seen->media_type) {
        expected->no_media_type = "it was seen with several content types";
        return NULL;
    }
    if (seen && promise->declared && (!seen->has_body || !*seen->media_type)) {
        expected->no_media_type = pool_format(pool, "it was seen without the %s that the contract declares",
                                              seen->has_body ? "content type" : "body");
        return NULL;
    }
    const char *sent = seen ? seen->media_type : returned;
    const bool as_returned = text_is_nocase(sent, returned);
    if (sent && !as_returned && !(promise->declared && promise->declared->contents.count == 1))
        vec_push(pool, &expected->observed, "content-type");
    expected->negotiable = !promise->declared || promise->declared->contents.count > 1;
    if (promise->declared)
        return expect_declared(expected, pool, endpoint, promise, sent);
    expected->media_type = sent;
    expected->no_media_type =
        sent ? NULL : "neither a contract nor the source says what its content type is" ASK_VERIFY;
    return as_returned ? promise->returned->schema : NULL;
}

/* ---- Body ---- */

/* A boolean has two kinds of JSON value, and so has what may be null. */
static bool has_one_kind(const Schema *schema)
{
    return schema && !schema->nullable && !schema->write_only && schema->type != SCHEMA_ANY &&
           schema->type != SCHEMA_BOOLEAN;
}

static const SchemaMember *member_named(const Schema *schema, const char *name)
{
    VEC_EACH (member, schema->members)
        if (text_is(member->name, name))
            return member;
    return NULL;
}

static SchemaType json_kind(SchemaType type)
{
    return type == SCHEMA_INTEGER ? SCHEMA_NUMBER : type;
}

/* Whether another account of the body, which may be NULL, says that the check would fail. */
static bool contradicts(const Schema *other, const BodyCheck *check)
{
    if (!other || other->type == SCHEMA_ANY)
        return false;
    if (!check->member)
        return json_kind(other->type) != json_kind(check->type);
    const SchemaMember *member = member_named(other, check->member);
    if (!member)
        return other->type != SCHEMA_OBJECT || (other->members.count && !other->unknown);
    return check->type == SCHEMA_ANY ? !member->required
                                     : contradicts(member->schema, &(BodyCheck){.type = check->type});
}

static BodyChecks checks_of(Pool *pool, const Schema *schema, int problem_status)
{
    BodyChecks checks = {0};
    if (problem_status) {
        vec_push(pool, &checks, (BodyCheck){"status", SCHEMA_INTEGER, problem_status});
    } else if (has_one_kind(schema) && schema->type == SCHEMA_OBJECT) {
        VEC_EACH (member, schema->members)
            if (member->required && has_one_kind(member->schema))
                vec_push(pool, &checks, (BodyCheck){member->name, member->schema->type, 0});
        const bool has_kinds = checks.count > 0;
        VEC_EACH (member, schema->members)
            if (!has_kinds && member->required && !(member->schema && member->schema->write_only))
                vec_push(pool, &checks, (BodyCheck){member->name, SCHEMA_ANY, 0});
    } else if (has_one_kind(schema)) {
        vec_push(pool, &checks, (BodyCheck){NULL, schema->type, 0});
    }
    return checks;
}

static bool was_seen(const Observed *seen, const BodyCheck *check)
{
    if (check->number)
        return seen->echoes_status;
    const SchemaMember *member =
        seen->schema && check->member ? member_named(seen->schema, check->member) : NULL;
    const Schema *value = !check->member ? seen->schema : member ? member->schema : NULL;
    return value && (check->type == SCHEMA_ANY || json_kind(value->type) == json_kind(check->type));
}

/* Keeps the first few that `other` and the run bear out. */
static void keep_checks(Expected *expected, Pool *pool, BodyChecks checks, const Schema *other,
                        const Observed *seen)
{
    VEC_EACH (check, checks)
        if (!contradicts(other, check) && (!seen || was_seen(seen, check)) &&
            expected->checks.count < MOST_CHECKS)
            vec_push(pool, &expected->checks, *check);
}

static void expect_body(Expected *expected, Pool *pool, const Promise *promise, const Schema *schema,
                        const Observed *seen)
{
    if (expected->no_media_type) {
        expected->no_body = expected->no_media_type;
        return;
    }
    expected->is_empty = seen && !seen->has_body;
    if (expected->is_empty || !media_is_json(expected->media_type)) {
        if (expected->is_empty || (seen && !expected->is_problem))
            vec_push(pool, &expected->observed, "body");
        else
            expected->no_body = "its body is not JSON, and only the developer knows what it should say";
        return;
    }
    const RouteResponse *returned = promise->returned;
    const bool has_status = expected->is_problem && problem_has_status(schema);
    const BodyChecks promised = checks_of(pool, schema, has_status ? expected->status : 0);
    keep_checks(expected, pool, promised, returned && !returned->implied ? returned->schema : NULL, seen);
    if (expected->checks.count)
        return;
    if (promised.count && promise->declared) {
        expected->no_body = "the contract and the service disagree about its body";
        return;
    }
    if (seen) {
        keep_checks(expected, pool, checks_of(pool, seen->schema, seen->echoes_status ? expected->status : 0),
                    promise->declared ? schema : NULL, seen);
        vec_push(pool, &expected->observed, "body");
    }
    if (!expected->checks.count)
        expected->no_body =
            seen ? "no member was seen that its body always has"
                 : "neither a contract nor the source names a member that its body always has" ASK_VERIFY;
}

/* ---- The whole response ---- */

static void expect_headers(Expected *expected, Pool *pool, const Promise *promise, const Observed *seen)
{
    const RouteResponse *returned = promise->returned;
    VEC_EACH (header, promise->headers)
        if (seen && !strings_have(&seen->headers, *header))
            expected->no_header =
                pool_format(pool, "it was seen without the header %s, which the contract requires", *header);
        else if (!seen && text_is_nocase(*header, "Location") && returned && !returned->has_location &&
                 promise->status / 100 == 2)
            expected->no_header =
                "the contract requires a Location, which the source does not show" ASK_VERIFY;
        else
            vec_push(pool, &expected->headers, *header);
}

/* The response that the request gets, or else `no_response`. */
static Promise expect_response(Expected *expected, Surface *surface, const Exchange *exchange,
                               const Observed *seen)
{
    Pool *pool = surface->pool;
    const Endpoint *endpoint = surface_resolve(surface, exchange);
    const Promise promise = promise_of_exchange(surface, exchange);
    expected->no_response = doubt_about_response(pool, exchange, endpoint);
    if (!seen || (!expected->no_response && promise.status == seen->status))
        return promise;
    const Promise observed = promise_of(pool, surface->service, endpoint, seen->status);
    if (is_intended(exchange, &observed)) {
        expected->no_response = NULL;
        vec_push(pool, &expected->observed, "status");
    } else {
        expected->no_response = pool_format(
            pool, "it was seen to get %d, and only the developer knows whether it should", seen->status);
    }
    return observed;
}

Expected expected_of(Mender *mender, const Exchange *exchange)
{
    Pool *pool = mender->pool;
    Surface *surface = surface_of(mender, exchange);
    const Endpoint *endpoint = surface_resolve(surface, exchange);
    const Observed *seen = observed_of(mender, exchange);
    Expected expected = {.confirmed = seen != NULL};
    const Promise promise = expect_response(&expected, surface, exchange, seen);
    if (expected.no_response)
        return expected;
    expected.status = promise.status;
    expected.response = promise_name(pool, &promise);
    expected.is_problem = promise.body == BODY_PROBLEM;
    expect_headers(&expected, pool, &promise, seen);
    expect_body(&expected, pool, &promise, expect_media_type(&expected, pool, endpoint, &promise, seen),
                seen);
    if (exchange->reads_problem && expected.media_type && !media_is_json(expected.media_type))
        expected.no_media_type =
            pool_format(pool, "the test reads a ProblemDetails where %s is promised", expected.media_type);
    if (promise.status == 500 && !promise.declared && !seen && !exchange->reads_problem)
        expected.no_media_type = expected.no_body =
            "the 500 may come from an exception that nothing handles, in another form" ASK_VERIFY;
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
    return a->checks.count == b->checks.count && a->is_empty == b->is_empty;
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
