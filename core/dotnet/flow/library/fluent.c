/* Clients that put a request together by fluent calls and send it through an HttpClient. The libraries'
 * tables say what each member does. */
#include "core/dotnet/flow/library/fluent.h"

#include "core/dotnet/flow/library/responses.h"
#include "core/lens/hosts.h"

#include <ctype.h>

/* The fields of a sender or a request. One that is not set is that of what it sends through. */
#define THROUGH "<through>"
#define BASE_ADDRESS "<base>"
#define PATH "<path>"
#define METHOD "<method>"
#define MESSAGE "<message>"
#define TOLERANT "<tolerant>"

enum { MOST_LAYERS = 16 };

static const char *owner_of(const Object *object)
{
    return type_root(object->type)->name;
}

static const Value *through(Machine *m, const Object *object)
{
    const Value *inner = object_field(object, THROUGH);
    const Values options = inner ? value_options(m, inner) : (Values){0};
    return options.count ? vec_last(&options) : NULL;
}

static const Value *setting(Machine *m, const Object *object, const char *field)
{
    for (int i = 0; object && i < MOST_LAYERS; i++, object = object_in_role(through(m, object), ROLE_FLUENT))
        if (object_field(object, field))
            return object_field(object, field);
    return NULL;
}

const Value *fluent_client(Machine *m, const Value *value)
{
    for (int i = 0; object_in_role(value, ROLE_FLUENT) && i < MOST_LAYERS; i++)
        value = through(m, value->object);
    return object_in_role(value, ROLE_CLIENT) ? value : NULL;
}

static bool is_verb(const Value *value)
{
    const char *rest = NULL;
    return value->kind == V_TEXT && isupper((unsigned char)*value->text) && verb_of(value->text, &rest) &&
           !*rest && isupper((unsigned char)value->text[1]);
}

/* A URI template with a HOLE for each parameter, and without Kiota's base address and query. */
static const Value *expanded(Machine *m, const Value *path)
{
    path = value_as_text(m, path);
    if (path->kind != V_TEXT || !strchr(path->text, '{'))
        return path;
    const char *at = path->text + (text_starts(path->text, "{+") ? strcspn(path->text, "/") : 0);
    const Value *text = value_text(m, "", path->origin);
    while (*at && !text_starts(at, "{?") && !text_starts(at, "{&")) {
        const size_t length = strcspn(at, *at == '{' ? "}" : "{");
        text =
            value_concat(m, text, *at == '{' ? UNKNOWN : value_plain(m, pool_strndup(m->pool, at, length)));
        at += length + (*at == '{' && at[length]);
    }
    return text;
}

static const Value *base_address(Machine *m, const Object *object, bool is_read)
{
    const Value *own = setting(m, object, BASE_ADDRESS), *client = fluent_client(m, through(m, object));
    if (own || !client)
        return own ? own : NULL_VALUE;
    const char *prefix = ((const Client *)client->object->state)->prefix;
    return is_read ? member_read(m, client, "BaseAddress") : value_plain(m, prefix ? prefix : "");
}

static const Value *url_of(Machine *m, const Object *request)
{
    const Value *path = setting(m, request, PATH), *base = value_as_text(m, base_address(m, request, false));
    if (!path)
        return base;
    const bool stands_alone = path->kind == V_TEXT && (text_has(path->text, "://") || *path->text == *HOLE);
    return stands_alone ? path : url_joined(m, base, path);
}

static void set(Machine *m, Object *object, const char *field, const Value *value)
{
    if (object_cell(object, NULL, field))
        object_set(m, object, field, value);
    else
        object_add_cell(m, object, NULL, field, value);
    const Value *message = object_field(object, MESSAGE);
    if (message && text_is(field, METHOD))
        member_write(m, message, "Method", value);
    else if (message && text_among(field, PATH " " BASE_ADDRESS))
        member_write(m, message, "RequestUri", url_of(m, object));
}

static void append_path(Machine *m, Object *request, const Arguments *segments)
{
    VEC_EACH (argument, *segments) {
        const Value *given = argument->value;
        const Values pieces = object_in_role(given, ROLE_LIST) ? items_of(m, given) : (Values){&given, 1, 1};
        VEC_EACH (piece, pieces) {
            const Value *path = setting(m, request, PATH);
            if ((*piece)->kind != V_BOOL)
                set(m, request, PATH, path ? url_joined(m, path, *piece) : value_as_text(m, *piece));
        }
    }
}

static bool can_carry(const Value *value)
{
    if (value->kind != V_OBJECT)
        return false;
    const Role role = value->object->role;
    return role == ROLE_CLIENT || role == ROLE_FLUENT || role == ROLE_HANDLER ||
           is_message_handler(value->object->type);
}

static void send_through(Machine *m, Object *object, const Value *inner)
{
    if (inner->kind == V_CLOSURE)
        inner = call_closure_with(m, inner, UNKNOWN);
    const bool is_client = object_in_role(inner, ROLE_CLIENT) || object_in_role(inner, ROLE_FLUENT);
    set(m, object, THROUGH, is_client ? inner : can_carry(inner) ? client_over(m, inner) : UNKNOWN);
}

/* The libraries order their constructors' arguments in many ways, so each is taken for what it is. */
void fluent_construct(Machine *m, const Value *value)
{
    Object *object = value->object;
    const char *address = known_type(owner_of(object)).means == MEANS_SENDER ? BASE_ADDRESS : PATH;
    VEC_EACH (argument, object->arguments) {
        const Values options = value_options(m, argument->value);
        const Value *given = options.count ? vec_last(&options) : NULL_VALUE;
        const bool may_be_address =
            given->kind == V_TEXT || (text_is(address, PATH) && argument == object->arguments.items);
        if (can_carry(given)) {
            send_through(m, object, given);
        } else if (is_request_message(given)) {
            const Value *uri = message_uri(given);
            object_add_cell(m, object, NULL, BASE_ADDRESS, uri == UNKNOWN ? value_plain(m, "") : uri);
            object_add_cell(m, object, NULL, MESSAGE, given);
        } else if (is_verb(given)) {
            set(m, object, METHOD, argument->value);
        } else if (given->kind == V_CLOSURE && text_is(address, BASE_ADDRESS)) {
            call_closure_with(m, given, value);
        } else if (may_be_address && !object_field(object, address)) {
            set(m, object, address, expanded(m, argument->value));
        }
    }
}

static const Value *request_through(Machine *m, const Value *sender, const char *type)
{
    const Value *request = object_new(m, type_named(m, type, NULL), ROLE_FLUENT);
    object_add_cell(m, request->object, NULL, THROUGH, sender);
    return request;
}

/* The request that a sending method's arguments describe, on top of its receiver. */
static const Object *request_given(Machine *m, const Call *call, bool on_sender)
{
    const Value *request = request_through(m, call->receiver, "SendBuilder");
    const Value *first = argument_at(&call->arguments, 0);
    const char *named = verb_of(call->name, NULL);
    named = named ? named : verb_of(known_member(owner_of(call->receiver->object), call->name).detail, NULL);
    if (object_in_role(first, ROLE_FLUENT)) {
        static const char *const fields[] = {PATH, METHOD};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (object_field(first->object, fields[i]))
                set(m, request->object, fields[i], object_field(first->object, fields[i]));
    } else if (on_sender && first->kind == V_CLOSURE) {
        call_closure_with(m, first, request);
    } else if (on_sender) {
        set(m, request->object, PATH, expanded(m, first));
    }
    VEC_EACH (argument, call->arguments)
        if (!named && (is_verb(argument->value) || (!on_sender && argument == call->arguments.items)))
            set(m, request->object, METHOD, argument->value);
    if (named)
        set(m, request->object, METHOD, value_plain(m, named));
    return request->object;
}

/* Without a client, it may still reach the test's host: by what it was given, or by the library's global
 * settings, which hold where it has no address of its own. */
static bool may_reach_host(Machine *m, const Value *sender)
{
    const Value *url = url_of(m, sender->object);
    const bool has_address = setting(m, sender->object, BASE_ADDRESS);
    for (int i = 0; object_in_role(sender, ROLE_FLUENT) && i < MOST_LAYERS; i++)
        sender = through(m, sender->object);
    const char *name = NULL;
    const bool is_live = url->kind == V_TEXT && address_reach(m->pool, url->text, &name) == REACH_LIVE;
    return sender || (!has_address && !is_live && m->trace->hosts.count);
}

static const Value *send(Machine *m, const Call *call, bool on_sender)
{
    const Value *client = fluent_client(m, call->receiver), *first = argument_at(&call->arguments, 0);
    if (!client && m->trace && may_reach_host(m, call->receiver))
        client_lost(m);
    client = client ? client : client_new(m, NULL, (Client){0});
    if (is_request_message(first))
        return client_send_message(m, client->object, first);
    const Object *request = request_given(m, call, on_sender);
    const Value *method = setting(m, request, METHOD);
    return client_send(m, client->object, method ? method : value_plain(m, "GET"), url_of(m, request));
}

static const Value *send_and_read(Machine *m, const Call *call, const char *owner, Known known)
{
    const Known type = known_type(owner);
    const Value *response = send(m, call, type.means == MEANS_SENDER);
    const uint32_t types = call->type_arguments ? call->type_arguments->count : 0;
    const bool parses = known.means == MEANS_SENDS_FOR_VALUE ||
                        (known.means == MEANS_SENDS_AS_ASKED && types) ||
                        (known.means == MEANS_SENDS_FOR_STATUS && types == 2);
    if ((parses || text_is(known.detail, "throws")) && !setting(m, call->receiver->object, TOLERANT))
        response_claim(m, response, CLAIM_SUCCESS, 0);
    if (parses || known.means == MEANS_SENDS_FOR_TEXT)
        return response_body(m, response, parses ? call : NULL);
    if (known.means == MEANS_SENDS_FOR_STATUS)
        return member_read(m, response, "StatusCode");
    if (types) /* the response holds a body of that type */
        response_body(m, response, call);
    return *type.detail ? response_as(m, response, type.detail) : response;
}

/* False where the member is none that can be set. */
static bool write_known(Machine *m, Object *object, Means means, const Value *value)
{
    if (means == MEANS_THROUGH)
        send_through(m, object, value);
    else if (means == MEANS_PATH || means == MEANS_BASE_ADDRESS)
        set(m, object, means == MEANS_PATH ? PATH : BASE_ADDRESS, expanded(m, value));
    else if (means == MEANS_METHOD || means == MEANS_TOLERATES_ERRORS)
        set(m, object, means == MEANS_METHOD ? METHOD : TOLERANT, value);
    else
        return false;
    return true;
}

void fluent_written(Machine *m, Object *object, const char *name, const Value *value)
{
    write_known(m, object, known_member(owner_of(object), name).means, value);
}

const Value *fluent_member(Machine *m, const Value *value, const char *name)
{
    const Object *object = value->object;
    switch (known_member(owner_of(object), name).means) {
    case MEANS_SAME:
        return value;
    case MEANS_THROUGH:
        return through(m, object);
    case MEANS_HTTP_CLIENT:
        return fluent_client(m, value);
    case MEANS_BASE_ADDRESS:
        return base_address(m, object, true);
    case MEANS_PATH:
        return setting(m, object, PATH);
    case MEANS_MESSAGE:
        return object_field(object, MESSAGE);
    default:
        return NULL;
    }
}

static const Value *call_known(Machine *m, const Call *call, const char *owner)
{
    const Value *receiver = call->receiver;
    const Known known = known_member(owner, call->name);
    switch (known.means) {
    case MEANS_SAME:
        lambdas_run(m, call, receiver);
        return receiver;
    case MEANS_STARTS_REQUEST:
        receiver = request_through(m, receiver, known.detail);
        append_path(m, receiver->object, &call->arguments);
        return receiver;
    case MEANS_APPENDS_PATH:
        append_path(m, receiver->object, &call->arguments);
        return receiver;
    case MEANS_SENDS:
    case MEANS_SENDS_FOR_VALUE:
    case MEANS_SENDS_FOR_TEXT:
    case MEANS_SENDS_AS_ASKED:
    case MEANS_SENDS_FOR_STATUS:
        return send_and_read(m, call, owner, known);
    default:
        return write_known(m, receiver->object, known.means,
                           call->arguments.count ? argument_at(&call->arguments, 0)
                                                 : value_plain(m, text_upper(m->pool, call->name)))
                   ? receiver
                   : NULL;
    }
}

const Value *fluent_call(Machine *m, const Call *call)
{
    const Value *result = call_known(m, call, owner_of(call->receiver->object));
    const Value *client = result ? NULL : fluent_client(m, call->receiver);
    if (client && client->object->host && !text_is(call->name, "ToString"))
        client_handed_over(m, call->name);
    return result;
}

const Value *fluent_call_on_url(Machine *m, const Call *call)
{
    if (!known_member("Url", call->name).means)
        return NULL;
    Call on_request = *call;
    on_request.receiver =
        construct(m, type_named(m, "Url", NULL), arguments_of(m, (Values){&on_request.receiver, 1, 1}));
    return fluent_call(m, &on_request);
}

const Value *fluent_call_on_client(Machine *m, const Call *call)
{
    return argument_at(&call->arguments, 0)->kind == V_CLOSURE ? call_known(m, call, "FluentClient") : NULL;
}

const Value *fluent_as_text(Machine *m, const Object *object)
{
    return url_of(m, object);
}
