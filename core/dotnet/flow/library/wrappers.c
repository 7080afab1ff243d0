/* Libraries that send through an in-process client: Ardalis' and FastEndpoints' extensions, Refit, generated
 * clients, Alba, and TestServer's own methods. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/fluent.h"
#include "core/dotnet/flow/library/responses.h"
#include "core/dotnet/status_names.h"

#include <stdlib.h>

/* A request that a lambda or a fluent chain describes. */
typedef struct {
    const Value *method, *url;
    bool any_status;      /* Alba expects 200 unless told otherwise */
    bool is_sent_by_verb; /* TestServer's RequestBuilder */
    VEC(Call) expectations;
    const Value *header; /* Alba's `Header("…")` */
} Request;

static const Value *doubt_at(Machine *m, const Value *response, const char *name)
{
    response_doubt(m, response, pool_format(m->pool, "it is sent by %s, which has no source here", name));
    return response;
}

/* GetAndDeserializeAsync, PostAndEnsureNotFoundAsync and so on. */
static const Value *ardalis_call(Machine *m, const Call *call, const char *verb, Known known)
{
    const Value *response = client_send(m, call->receiver->object, value_plain(m, verb),
                                        argument_named(&call->arguments, "requestUri", 0));
    if (known.means == MEANS_SENDS) {
        response_claim(m, response, CLAIM_STATUS, (int)strtol(known.detail, NULL, 10));
        return response;
    }
    if (*known.detail)
        response_claim(m, response, known_says(known, "throws") ? CLAIM_SUCCESS : CLAIM_BODY, 0);
    return response_body(m, response, known.means == MEANS_SENDS_FOR_VALUE ? call : NULL);
}

/* The route that a FastEndpoints class declares, with a HOLE for each parameter. */
static const Value *endpoint_url(Machine *m, const Service *service, const Typed *endpoint, const char *verb)
{
    const CsDecl *decl = endpoint && endpoint->source ? endpoint->source->parts.items[0] : NULL;
    const Route *best = NULL;
    if (m->lookups->usage) /* routes come from all over the service */
        m->lookups->usage->is_open = true;
    for (uint32_t i = 0; decl && service && i < service->routes.count; i++) {
        const Route *route = &service->routes.items[i];
        if (text_is(route->at.path, decl->file->path) && route->at.line >= decl->line &&
            (!route->method || text_is(route->method, verb)) && (!best || route->at.line < best->at.line))
            best = route;
    }
    if (!best)
        return UNKNOWN;
    Strings segments = text_split(m->pool, best->path, '/');
    VEC_EACH (segment, segments)
        *segment = text_has(*segment, "{") ? HOLE : *segment;
    return value_plain(m, pool_format(m->pool, "/%s", text_join(m->pool, &segments, "/")));
}

/* GETAsync<TEndpoint, TRequest, TResponse>(request), or with a URL in place of the endpoint. */
static const Value *fast_endpoints_call(Machine *m, const Call *call, const char *verb)
{
    const Object *client = call->receiver->object;
    const Value *url = argument_at(&call->arguments, 0);
    const bool has_url = url->kind == V_TEXT;
    if (!has_url)
        url = endpoint_url(m, client->host ? client->host->service : NULL, call_type_argument(m, call, 0),
                           verb);
    const Value *response = client_send(m, client, value_plain(m, verb), url);
    if (!has_url && call->arguments.count > 0 && call->type_arguments->count == 2)
        return response;
    const Value *result = pair_of(m, response, response_body(m, response, call));
    object_add_cell(m, result->object, NULL, "Response", response);
    object_add_cell(m, result->object, NULL, "Result", result->object->items.items[1]);
    object_add_cell(m, result->object, NULL, "ErrorContent", response_body(m, response, NULL));
    return result;
}

const Value *client_extension_call(Machine *m, const Call *call)
{
    const Object *client = call->receiver->object;
    const char *rest = NULL, *verb = verb_of(call->name, &rest);
    if (known_member("Ardalis", rest).means)
        return ardalis_call(m, call, verb, known_member("Ardalis", rest));
    if (verb && text_is(rest, "Async") && call->type_arguments)
        return fast_endpoints_call(m, call, verb);
    if (!client->host || text_is(call->name, "ToString"))
        return NULL;
    const Value *url = argument_of_kind(&call->arguments, V_TEXT);
    if (verb && url)
        return doubt_at(m, client_send(m, client, value_plain(m, verb), url), call->name);
    client_handed_over(m, call->name);
    return NULL;
}

/* The client that the value is, wraps or can make, or that a package's options hold. */
static const Object *client_in(Machine *m, const Value *value, bool looks_inside)
{
    if (object_in_role(value, ROLE_WRAPPER))
        return value->object->state;
    if (object_in_role(value, ROLE_HANDLER))
        return client_over(m, value)->object;
    const Object *client = object_in_role(fluent_client(m, value), ROLE_CLIENT),
                 *options = object_in_role(value, ROLE_NONE);
    looks_inside &= options && options->type && !options->type->source;
    for (const Cell *cell = looks_inside ? options->fields : NULL; cell && !client; cell = cell->next)
        client = client_in(m, cell->value, false);
    return client;
}

const Value *wrapper_new(Machine *m, const Typed *type, const Arguments *arguments)
{
    VEC_EACH (argument, *arguments) {
        const Object *client = type && !is_message_handler(type) ? client_in(m, argument->value, true) : NULL;
        if (!client || !client->host || !type || (!type->source && sounds_like_other_protocol(type->name)))
            continue;
        const Value *wrapper = object_new(m, type, ROLE_WRAPPER);
        wrapper->object->host = client->host;
        wrapper->object->state = (Object *)client;
        return wrapper;
    }
    return NULL;
}

/* The URL of a Refit method, with each parameter's argument in its place. */
static const Value *refit_url(Machine *m, Found method, const CsAttribute *attribute, const Call *call)
{
    frame_push_for(m, method, NULL);
    const Arguments written = evaluate_arguments(m, &attribute->arguments);
    frame_pop(m);
    const char *pattern = value_known_text(argument_at(&written, 0));
    if (!pattern)
        return UNKNOWN;
    const char *prefix = ((const Client *)((const Object *)call->receiver->object->state)->state)->prefix;
    const Value *url = value_plain(m, prefix && strlen(prefix) > 1 ? prefix : "");
    while (*pattern) {
        const size_t length = *pattern == '{' ? strcspn(pattern, "}") : strcspn(pattern, "{");
        url = value_concat(
            m, url, *pattern == '{' ? UNKNOWN : value_plain(m, pool_strndup(m->pool, pattern, length)));
        pattern += length + (*pattern == '{' && pattern[length]);
    }
    return url;
}

static const Value *refit_call(Machine *m, const Call *call, Found method, const CsAttribute *attribute)
{
    const Value *verb = value_plain(m, verb_of(attribute->type->name, NULL));
    const Value *response =
        client_send(m, call->receiver->object->state, verb, refit_url(m, method, attribute, call));
    const CsTypeRef *task = method.member->type;
    const CsTypeRef *result = task && task->arguments.count ? task->arguments.items[0] : NULL;
    if (response->kind != V_PART || (result && text_is(result->name, "HttpResponseMessage")))
        return response;
    if (result && known_type(result->name).means == MEANS_RESPONSE)
        return response_as(m, response, result->name);
    response_claim(m, response, CLAIM_SUCCESS, 0);
    return response_body(m, response, call);
}

const Value *wrapper_call(Machine *m, const Call *call)
{
    const Object *wrapper = call->receiver->object;
    const Found method = interface_method_find(m, wrapper->type, call);
    for (uint32_t i = 0; method.member && i < method.member->attributes.count; i++)
        if (verb_of(method.member->attributes.items[i].type->name, NULL))
            return refit_call(m, call, method, &method.member->attributes.items[i]);
    if (text_among(call->name, "Dispose DisposeAsync"))
        return UNKNOWN;
    if (!method.member && !sounds_like_sending(call->name))
        return call->receiver;
    const Value *response = client_send(m, wrapper->state, UNKNOWN, UNKNOWN);
    return response_body(m, doubt_at(m, response, call->name), call);
}

static const Value *request_new(Machine *m, Host *host, Request request)
{
    const Value *value = object_new(m, NULL, ROLE_REQUEST);
    value->object->host = host;
    value->object->state = pool_copy(m->pool, &request, sizeof request);
    return value;
}

/* One of Alba's `StatusCodeShouldBe(404)`, `ContentShouldContain("…")`, `Header("…").ShouldHaveValues(…)`. */
static void expect(Machine *m, const Value *response, const Call *expectation)
{
    const char *what = known_member("Scenario", expectation->name).detail;
    const Value *expected = argument_at(&expectation->arguments, 0);
    if (text_is(what, "success"))
        response_claim(m, response, CLAIM_SUCCESS, 0);
    else if (text_among(what, "status ok"))
        ledger_assert(m,
                      values_equal(m, member_read(m, response, "StatusCode"),
                                   text_is(what, "ok") ? value_number(m, 200, NULL) : expected),
                      machine_here(m));
    else if (text_is(what, "content_type"))
        response_claim(m, response, CLAIM_CONTENT_TYPE, 0);
    else if (text_is(what, "text"))
        ledger_assert(m, values_equal(m, response_body(m, response, NULL), expected), machine_here(m));
    else if (text_is(what, "body"))
        response_claim(m, response, CLAIM_BODY, 0);
    else if (expectation->receiver)
        ledger_assert(m,
                      values_equal(m,
                                   index_read(m, member_read(m, response, "Headers"), expectation->receiver),
                                   UNKNOWN),
                      machine_here(m));
}

static const Value *send_described(Machine *m, const Call *call, bool is_scenario)
{
    const Object *server = call->receiver->object;
    const Value *described =
        request_new(m, server->host, (Request){value_plain(m, "GET"), UNKNOWN, .any_status = !is_scenario});
    call_closure_with(m, argument_at(&call->arguments, 0), described);
    const Request *request = described->object->state;
    const Value *method = object_field(described->object, "Method"),
                *path = object_field(described->object, "Path");
    const Value *response =
        client_send(m, server, method ? method : request->method, path ? path : request->url);
    VEC_EACH (expectation, request->expectations)
        expect(m, response, expectation);
    if (!request->any_status)
        response_claim(m, response, CLAIM_STATUS, 200);
    return response;
}

const Value *server_call(Machine *m, const Call *call)
{
    const Object *server = call->receiver->object;
    const Value *first = argument_at(&call->arguments, 0);
    if (text_among(call->name, "SendAsync Scenario"))
        return send_described(m, call, text_is(call->name, "Scenario"));
    if (text_is(call->name, "CreateRequest"))
        return request_new(m, server->host, (Request){UNKNOWN, first, .is_sent_by_verb = true});
    const char *rest = NULL, *verb = verb_of(call->name, &rest);
    if (!verb || !text_among(rest, "AsJson AsText Json"))
        return factory_call(m, call);
    const Value *response =
        client_send(m, server, value_plain(m, verb), argument_at(&call->arguments, text_is(rest, "Json")));
    response_claim(m, response, CLAIM_STATUS, 200);
    return response_body(m, response, text_is(rest, "AsText") ? NULL : call);
}

const Value *request_member(Machine *m, const Value *request, const char *name)
{
    const char *rest = NULL, *verb = verb_of(name, &rest);
    if (verb && !*rest)
        ((Request *)request->object->state)->method = value_plain(m, verb);
    return request;
}

const Value *request_call(Machine *m, const Call *call)
{
    Request *request = call->receiver->object->state;
    const Value *first = argument_at(&call->arguments, 0);
    const char *verb = verb_of(call->name, NULL);
    const Known known = known_member("Scenario", call->name);
    if (request->is_sent_by_verb && text_among(call->name, "GetAsync PostAsync SendAsync"))
        return client_send(m, call->receiver->object, verb ? value_plain(m, verb) : first, request->url);
    if (text_among(call->name, "Url ToUrl")) {
        request->url = first;
    } else if (text_is(call->name, "Header")) {
        request->header = first;
    } else if (known.means == MEANS_EXPECTS) {
        Call expectation = *call;
        expectation.receiver = request->header;
        vec_push(m->pool, &request->expectations, expectation);
    }
    request->any_status |= known.means == MEANS_TOLERATES_ERRORS || text_among(known.detail, "status ok");
    return call->receiver;
}
