/* HttpClient: where it points, and the requests that go through it. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/fluent.h"
#include "core/dotnet/flow/library/responses.h"

#include <ctype.h>
#include <strings.h>

const char *verb_of(const char *name, const char **rest)
{
    static const char *const verbs[] = {"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"};
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        const size_t length = strlen(verbs[i]);
        if (strncasecmp(name, verbs[i], length) != 0 || islower((unsigned char)name[length]))
            continue;
        if (rest)
            *rest = name + length;
        return verbs[i];
    }
    return NULL;
}

const char *url_path(const char *url)
{
    const char *scheme_end = url + strcspn(url, ":/?");
    if (!text_starts(scheme_end, "://"))
        return url;
    return scheme_end + 3 + strcspn(scheme_end + 3, "/?#");
}

const Value *client_new(Machine *m, Host *host, Client client)
{
    const Value *value = object_new(m, type_named(m, "HttpClient", NULL), ROLE_CLIENT);
    value->object->host = host;
    value->object->state = pool_copy(m->pool, &client, sizeof client);
    return value;
}

const Value *client_over(Machine *m, const Value *handler)
{
    return construct(m, type_named(m, "HttpClient", NULL), arguments_of(m, (Values){&handler, 1, 1}));
}

void client_lost(Machine *m)
{
    if (!m->trace->closing)
        m->trace->lost =
            (Doubt){machine_here(m), "where the client of this request comes from cannot be followed"};
}

void client_handed_over(Machine *m, const char *method)
{
    machine_doubt(m, machine_here(m),
                  pool_format(m->pool, "its client is handed to %s, which has no source here", method));
}

void client_construct(Machine *m, Object *client)
{
    if (client->arguments.count == 0)
        return;
    client_add_handlers(m, client, argument_at(&client->arguments, 0));
    const Value *handler = last_handler(m, argument_at(&client->arguments, 0));
    const Truth is_stub = object_in_role(handler, ROLE_HANDLER) ? NO : handler_is_stub(m, handler);
    Client *state = client->state;
    client->host = object_in_role(handler, ROLE_HANDLER) ? handler->object->host : NULL;
    state->stub = is_stub == YES;
    state->may_be_stub = is_stub == MAYBE;
}

static Target target_of(const Object *client, const char *name)
{
    const bool is_unsure = client->role == ROLE_CLIENT && ((const Client *)client->state)->may_be_stub;
    return (Target){client->host ? TARGET_IN_PROCESS : TARGET_REQUEST, .client = name,
                    .doubt = is_unsure ? "it is live, and goes to a handler that has no source here" : NULL};
}

void client_address_set(Machine *m, const Value *client, const Value *address)
{
    const Object *object = object_in_role(client, ROLE_CLIENT);
    if (!object) {
        if (client->kind == V_UNKNOWN)
            trace_target(m, (Target){TARGET_REQUEST, .client = "BaseAddress"}, address);
        return;
    }
    Client *state = object->state;
    const Values texts = value_options(m, value_as_text(m, address));
    state->prefix = NULL;
    VEC_EACH (text, texts)
        if ((*text)->kind == V_TEXT && text_has((*text)->text, "://"))
            state->prefix = url_path((*text)->text);
    if (state->stub)
        return;
    if (!object->host && address->kind == V_TEXT)
        client->object->host = host_listening_at(m, address->text);
    if (state->use)
        use_aim(m, state->use, address);
    else if (state->registration || m->start)
        registration_address_set(m, state->registration, address);
    else
        trace_target(m, target_of(object, "BaseAddress"), address);
}

/* A URL, or a package's request or options with a member that names one. */
static void aim_at(Machine *m, Registration *registration, const Value *given)
{
    const Object *options = object_in_role(given, ROLE_NONE);
    if (given->kind == V_TEXT)
        use_aim(m, registration, given);
    else if (options && options->type && !options->type->source)
        for (const Cell *cell = options->fields; cell; cell = cell->next)
            if (sounds_like_downstream(m->pool, cell->name))
                use_aim(m, registration, cell->value);
}

static Registration *registration_behind(const Value *value)
{
    const Object *client = value ? object_in_role(value, ROLE_CLIENT) : NULL;
    const Client *state = client ? client->state : NULL;
    return !state || state->stub ? NULL : state->use ? state->use : state->registration;
}

void client_handed_with_url(Machine *m, const Value *receiver, const Arguments *arguments)
{
    Registration *registration = m->start ? registration_behind(receiver) : NULL;
    if (registration) /* an extension's later arguments are what it sends */
        aim_at(m, registration, argument_at(arguments, 0));
    VEC_EACH (given, *arguments) {
        registration = m->start ? registration_behind(given->value) : NULL;
        for (uint32_t i = 0; registration && i < arguments->count; i++)
            aim_at(m, registration, arguments->items[i].value);
    }
}

static bool is_standard_request(const char *name)
{
    const Means means = known_member("HttpClient", name).means;
    return means && means != MEANS_SAME;
}

const Value *client_member(Machine *m, const Value *owner, const char *name)
{
    const Object *client = owner->object;
    const char *prefix = ((const Client *)client->state)->prefix;
    if (is_standard_request(name) || (client->host && m->trace && sounds_like_sending(name)))
        return method_of_library(m, owner, name);
    if (!text_is(name, "BaseAddress") || !client->host)
        return NULL;
    return value_plain(m, pool_format(m->pool, "http://localhost%s", prefix && *prefix ? prefix : "/"));
}

static const char *request_path(Machine *m, const Client *client, const char *url)
{
    const char *path = url_path(url);
    if (*path == *HOLE && path[1] != '/')
        return NULL;
    const char *folder = "/";
    if (*path == '/') {
        folder = "";
    } else if (path == url && client && client->prefix && strrchr(client->prefix, '/')) {
        folder = pool_strndup(m->pool, client->prefix,
                              (size_t)(strrchr(client->prefix, '/') - client->prefix) + 1);
    }
    return pool_format(m->pool, "%s%.*s", folder, (int)strcspn(path, "?#"), path);
}

static const Value *send_one(Machine *m, const Object *client, const char *method, const Value *url)
{
    Probe *probe = trace_probe(m);
    Exchange *exchange = probe->exchange = POOL_NEW(m->pool, Exchange);
    exchange->service = client->host->service;
    exchange->method = method ? text_upper(m->pool, method) : NULL;
    exchange->path = request_path(m, client->role == ROLE_CLIENT ? client->state : NULL,
                                  url->kind == V_TEXT ? url->text : HOLE);
    exchange->path_is_guessed = url->guessed;
    exchange->turn = m->turn;
    exchange->trail = trace_trail(m, &exchange->at);
    client->host->used = true;
    return part_new(m, probe, FACET_RESPONSE);
}

const Value *client_send(Machine *m, const Object *client, const Value *method, const Value *url)
{
    const bool is_stub = client->role == ROLE_CLIENT && ((const Client *)client->state)->stub;
    const Value *text = value_as_text(m, url);
    if (!is_stub && (text->foreign || !text_is(text->text, HOLE)))
        trace_target(m, target_of(client, NULL), text);
    if (client->role == ROLE_CLIENT && ((const Client *)client->state)->use)
        use_aim(m, ((const Client *)client->state)->use, text);
    if (m->trace && !m->trace->closing && !client->host && !is_stub)
        m->trace->out_of_process = true;
    if (!client->host || !client->host->service || !m->trace)
        return UNKNOWN;
    const Values methods = value_options(m, method), urls = value_options(m, text);
    const Value *response = NULL;
    m->turn++;
    m->trace->lost = m->trace->closing ? m->trace->lost : (Doubt){0};
    VEC_EACH (verb, methods)
        VEC_EACH (option, urls)
            response = value_join(m, response, send_one(m, client, value_known_text(*verb), *option));
    if (response && client->role == ROLE_CLIENT)
        client_run_handlers(m, client->state, response);
    return response ? response : UNKNOWN;
}

static const Value *message_part(const Value *message, const char *field, const char *parameter, size_t index)
{
    if (message->kind != V_OBJECT)
        return UNKNOWN;
    const Value *set = object_field(message->object, field);
    return set ? set : argument_named(&message->object->arguments, parameter, index);
}

bool is_request_message(const Value *value)
{
    return value->kind == V_OBJECT && value->object->type &&
           text_is(type_root(value->object->type)->name, "HttpRequestMessage");
}

const Value *message_uri(const Value *message)
{
    return message_part(message, "RequestUri", "requestUri", 1);
}

const Value *client_send_message(Machine *m, const Object *client, const Value *messages)
{
    const Values options = value_options(m, messages);
    const Value *response = NULL;
    const int turn = m->turn;
    VEC_EACH (message, options) {
        const Value *method = message_part(*message, "Method", "method", 0);
        if ((*message)->kind == V_OBJECT && (*message)->object->arguments.count == 0 && method == UNKNOWN)
            method = value_plain(m, "GET");
        m->turn = turn;
        response = value_join(m, response, client_send(m, client, method, message_uri(*message)));
    }
    return response ? response : UNKNOWN;
}

static bool sends_message(const char *name)
{
    return text_among(name, "SendAsync Send");
}

const Value *stray_call(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (text_is(call->name, "CreateHttpClient") ||
        (text_is(call->name, "CreateClient") && first->kind == V_TEXT))
        return client_new(m, NULL, (Client){0});
    const CsTypeRefs *types = call->type_arguments;
    const bool resolves =
        types && types->count == 1 && known_member("ServiceCollection", call->name).means == MEANS_RESOLVES;
    if (types && types->count == 1 && text_is(types->items[0]->name, "IHttpClientFactory"))
        return client_new(m, NULL, (Client){0}); /* it stands for the clients that it makes */
    if (resolves && !text_is(types->items[0]->name, "HttpClient"))
        return object_new(m, type_named(m, types->items[0]->name, NULL),
                          ROLE_MOCK); /* whatever it is, it sends nothing */
    if (m->trace && m->trace->hosts.count && sends_message(call->name) && is_request_message(first))
        client_lost(m);
    if (!m->trace || !is_standard_request(call->name) || first->kind != V_TEXT)
        return NULL;
    if (text_has(first->text, "://"))
        trace_target(m, (Target){TARGET_REQUEST, .client = NULL}, first);
    else if (text_has(first->text, "/"))
        client_lost(m);
    return NULL;
}

const Value *client_call(Machine *m, const Call *call)
{
    const Object *client = object_in_role(call->receiver, ROLE_CLIENT);
    if (!client)
        return stray_call(m, call);
    if (text_is(call->name, "CreateClient"))
        return factory_client_new(m, argument_at(&call->arguments, 0));
    const Value *described = fluent_call_on_client(m, call);
    if (described)
        return described;
    if (sends_message(call->name))
        return client_send_message(m, client, argument_named(&call->arguments, "request", 0));
    const char *verb = verb_of(call->name, NULL);
    const Means means = known_member("HttpClient", call->name).means;
    if (means == MEANS_SAME)
        return call->receiver;
    if (!means)
        return client_extension_call(m, call);
    const Value *response =
        client_send(m, client, value_plain(m, verb), argument_named(&call->arguments, "requestUri", 0));
    if (means == MEANS_SENDS)
        return response;
    response_claim(m, response, CLAIM_SUCCESS, 0);
    return response_body(m, response, means == MEANS_SENDS_FOR_VALUE ? call : NULL);
}
