#include "core/lens/promise.h"

#include "core/base/str.h"
#include "core/base/text.h"

#include <stdlib.h>

/* The code of a key such as "404"; 0 for a range or `default`. */
static int exact_code(const char *key)
{
    return strspn(key, "0123456789") == 3 && !key[3] ? (int)strtol(key, NULL, 10) : 0;
}

/* 3 for the code itself, 2 for its range, 1 for `default`, 0 if the key does not speak of it. */
static int closeness(const Operation *operation, const char *key, int status)
{
    if (exact_code(key))
        return exact_code(key) == status ? 3 : 0;
    if (key[0] == '0' + status / 100 && text_is_nocase(key + 1, "XX"))
        return 2;
    /* Beside other responses, `default` describes the errors. */
    return text_is(key, "default") && (status >= 400 || operation->responses.count == 1);
}

static void find_declared(Promise *promise, const Endpoint *endpoint)
{
    int closest = 0;
    VEC_EACH (declaration, endpoint->declarations)
        VEC_EACH (response, declaration->operation->responses) {
            const int close = closeness(declaration->operation, response->status, promise->status);
            if (close > closest) {
                closest = close;
                promise->contract = declaration->contract;
                promise->operation = declaration->operation;
                promise->declared = response;
            }
        }
}

/* What two ways to answer with one code have in common. */
static BodyKind common_body(BodyKind a, BodyKind b)
{
    if (a == b)
        return a;
    return a >= BODY_PROBLEM && b >= BODY_PROBLEM ? BODY_VALUE : BODY_UNKNOWN;
}

/* What the handler answers outranks what the framework supplies. */
static void find_returned(Promise *promise, const Endpoint *endpoint)
{
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses) {
            const RouteResponse *first = promise->returned;
            if (response->status != promise->status || (first && response->implied && !first->implied))
                continue;
            if (!first || first->implied != response->implied) {
                promise->route = *route;
                promise->returned = response;
                promise->body = response->body;
                /* A filter or a middleware may send that code too, in a shape of its own. */
                const bool sure = !response->implied || response->body == BODY_PROBLEM;
                promise->media_type = sure ? response->media_type : NULL;
            } else {
                promise->body = common_body(promise->body, response->body);
                if (!text_is(promise->media_type, response->media_type))
                    promise->media_type = NULL;
            }
        }
}

static bool is_problem(const Content *content)
{
    if (text_has_nocase(content->media_type, "problem+"))
        return true;
    size_t members = 0;
    if (content->schema)
        VEC_EACH (member, content->schema->members)
            members += text_among(member->name, "type title status detail instance");
    return members >= 4;
}

static void read_declared(Promise *promise, Pool *pool)
{
    const Contents *contents = &promise->declared->contents;
    const bool error = promise->status >= 400 || (!promise->status && promise->declared->status[0] >= '4');
    promise->body = !contents->count ? BODY_NONE : error ? BODY_PROBLEM : BODY_VALUE;
    promise->media_type = NULL;
    VEC_EACH (content, *contents) {
        if (!is_problem(content))
            promise->body = BODY_VALUE;
        /* Of several, a client that asks for nothing gets JSON; among others it cannot be told. */
        if (!promise->media_type && (contents->count == 1 || text_has(content->media_type, "json")))
            promise->media_type = content->media_type;
    }
    VEC_EACH (header, promise->declared->headers)
        if ((header->required || text_is_nocase(header->name, "Location")) &&
            !text_is_nocase(header->name, "Content-Type")) /* OpenAPI says to ignore that one */
            vec_push(pool, &promise->headers, header->name);
}

static bool never_has_body(const Promise *promise)
{
    const int status = promise->status;
    return text_is(promise->method, "HEAD") || status == 204 || status / 100 == 3 || status / 100 == 1;
}

/* Refusals that middleware sends before the handler runs. */
static bool is_refusal(int status)
{
    return status == 401 || status == 403 || status == 405 || status == 406 || status == 415 || status == 429;
}

static Promise begin(const Service *service, const Endpoint *endpoint, int status)
{
    Promise promise = {.method = endpoint->method, .path = endpoint->path, .status = status};
    if (endpoint->declarations.count) {
        promise.contract = endpoint->declarations.items->contract;
        promise.operation = endpoint->declarations.items->operation;
    }
    if (endpoint->routes.count)
        promise.route = endpoint->routes.items[0];
    find_returned(&promise, endpoint);
    if (endpoint->unrouted && status == 404) {
        promise.returned = &service->unmatched;
        promise.body = service->unmatched.body;
        promise.media_type = service->unmatched.media_type;
    }
    return promise;
}

/* Where the source cannot tell, these are taken to have no body. */
static bool needs_proof_of_body(const Promise *promise)
{
    return promise->status == 404 || (promise->returned && promise->returned->bare);
}

static Promise finish(Promise promise, Pool *pool)
{
    if (promise.declared)
        read_declared(&promise, pool);
    else if (is_refusal(promise.status) || (promise.body == BODY_UNKNOWN && needs_proof_of_body(&promise)))
        promise.body = BODY_NONE;
    if (never_has_body(&promise))
        promise.body = BODY_NONE;
    if (promise.body == BODY_PROBLEM && promise.status && promise.status < 400)
        promise.body = BODY_VALUE;
    if (promise.body == BODY_NONE)
        promise.media_type = NULL;
    return promise;
}

static int lower_success(int lowest, int status)
{
    return status / 100 == 2 && (!lowest || status < lowest) ? status : lowest;
}

static bool has_header(const Asserted *asserted, const char *name)
{
    VEC_EACH (header, asserted->headers)
        if (text_is_nocase(*header, name) || text_is(*header, "*")) /* a check against the contract */
            return true;
    return false;
}

/* The endpoint's lowest declared 2xx code, or 200. */
static int usual_status(const Endpoint *endpoint)
{
    int lowest = 0;
    VEC_EACH (declaration, endpoint->declarations)
        VEC_EACH (response, declaration->operation->responses)
            lowest = lower_success(lowest, exact_code(response->status));
    if (!lowest)
        VEC_EACH (route, endpoint->routes)
            VEC_EACH (response, (*route)->responses)
                lowest = lower_success(lowest, response->status);
    return lowest ? lowest : 200;
}

static bool may_be_read(const Schema *schema, const Strings *names)
{
    if (!schema || schema->unknown || !schema->members.count)
        return true;
    VEC_EACH (member, schema->members)
        VEC_EACH (name, *names)
            if (text_is_nocase(member->name, *name) || text_is_nocase(member->code_name, *name))
                return true;
    return false;
}

/* Whether the test reads the body as a class that shares no member with any success. */
static bool reads_other_body(const Endpoint *endpoint, const Exchange *exchange)
{
    bool has_success = false;
    if (!exchange->read_members.count || exchange->asserted.success)
        return false;
    VEC_EACH (route, endpoint->routes)
        VEC_EACH (response, (*route)->responses) {
            if (response->status / 100 == 2 && may_be_read(response->schema, &exchange->read_members))
                return false;
            has_success |= response->status / 100 == 2;
        }
    return has_success;
}

int promise_status(const Endpoint *endpoint, const Exchange *exchange)
{
    if (exchange->asserted.status || exchange->status >= 400)
        return exchange->status;
    /* With no route to say what it answers, a test that passes either way is no sign of a success. */
    if (exchange->tolerated && !endpoint->routes.count && !endpoint->declarations.count)
        return 0;
    return exchange->expects_error || exchange->reads_problem || reads_other_body(endpoint, exchange)
               ? 0
               : usual_status(endpoint);
}

Promise promise_of_exchange(Surface *surface, const Exchange *exchange)
{
    Endpoint endpoint = *surface_resolve(surface, exchange);
    if (!endpoint.method)
        endpoint.method = exchange->method;
    return promise_of(surface->pool, surface->service, &endpoint, promise_status(&endpoint, exchange));
}

Promise promise_of(Pool *pool, const Service *service, const Endpoint *endpoint, int status)
{
    Promise promise = begin(service, endpoint, status);
    if (status)
        find_declared(&promise, endpoint);
    return finish(promise, pool);
}

Promise promise_declared(Pool *pool, const Service *service, const Endpoint *endpoint,
                         Declaration declaration, const Response *response)
{
    Promise promise = begin(service, endpoint, exact_code(response->status));
    promise.contract = declaration.contract;
    promise.operation = declaration.operation;
    promise.declared = response;
    return finish(promise, pool);
}

Strings promise_missing(Pool *pool, const Promise *promise, const Asserted *asserted)
{
    Strings missing = {0};
    if (asserted->whole)
        return missing;
    if (!asserted->status)
        vec_push(pool, &missing, "status");
    if (promise->body != BODY_NONE && !asserted->empty) {
        if (!asserted->content_type)
            vec_push(pool, &missing, "content-type");
        /* Any JSON at all, even `null`, is a text that is not empty. */
        const bool is_data = promise->status < 400 && text_has(promise->media_type, "json");
        const bool has_body = asserted->body || (asserted->filled && !is_data);
        if (!asserted->problem && (!has_body || promise->body == BODY_PROBLEM))
            vec_push(pool, &missing, "body");
    }
    VEC_EACH (header, promise->headers)
        if (!has_header(asserted, *header))
            vec_push(pool, &missing, pool_format(pool, "header:%s", *header));
    return missing;
}

const char *promise_name(Pool *pool, const Promise *promise)
{
    Str name = {0};
    if (promise->method)
        str_format(&name, "%s ", promise->method);
    str_add(&name, promise->path ? promise->path : "(unresolved route)");
    if (promise->status)
        str_format(&name, " %d", promise->status);
    return str_finish(&name, pool);
}

const char *missing_words(Pool *pool, const Strings *missing)
{
    Str words = {0};
    VEC_EACH (item, *missing) {
        str_add(&words, words.length ? ", " : "");
        if (text_starts(*item, "header:"))
            str_format(&words, "header %s", *item + strlen("header:"));
        else
            str_add(&words, text_is(*item, "content-type") ? "content type" : *item);
    }
    return str_finish(&words, pool);
}
