/* IHttpClientFactory: the clients that are registered, their addresses and their handlers. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/fluent.h"

#define FACTORY_OPTIONS "HttpClientFactoryOptions"

Registration *registration_of(Machine *m, Host *host, const char *name)
{
    VEC_EACH (client, host->clients)
        if (text_is((*client)->name, name))
            return *client;
    Registration *client = POOL_NEW(m->pool, Registration);
    client->name = name;
    vec_push(m->pool, &host->clients, client);
    return client;
}

Registration *registration_made(Machine *m, const char *name, const Value *address)
{
    Registration *registration = registration_of(m, m->start->host, name);
    registration->outside_factory = true;
    registration_address_set(m, registration, address);
    return registration;
}

/* Service discovery looks the name in `https+http://stock` up among the settings. */
static const Value *discovered(Machine *m, const Value *address)
{
    static const char *const endpoints[] = {"https:0", "https", "http:0", "http", "default:0"};
    const char *host = m->start && value_known_text(address) ? strstr(address->text, "://") : NULL;
    for (size_t i = 0; host && i < COUNT_OF(endpoints); i++) {
        const char *name = host + strlen("://");
        const Value *found = host_setting(
            m, m->start->host,
            pool_format(m->pool, "services:%.*s:%s", (int)strcspn(name, "/"), name, endpoints[i]));
        if (found)
            return text_has(found->text, "://") ? found : value_concat(m, value_plain(m, "http://"), found);
    }
    return address;
}

void registration_address_set(Machine *m, Registration *registration, const Value *address)
{
    if (!registration) {
        registration_made(m, m->start->making ? m->start->making : "HttpClient", address);
        return;
    }
    registration->address_at = machine_here(m);
    address = discovered(m, address);
    registration->address = m->guards.count ? value_join(m, registration->address, address) : address;
}

void registration_handler_set(Machine *m, const Value *builder, const Value *handler, bool is_primary)
{
    const Builder *state = builder_state(builder);
    const Truth truth = handler_is_stub(m, handler);
    const bool is_stub = truth == YES;
    if (truth == MAYBE && m->trace && state->client)
        state->client->may_be_stubbed = true;
    else if (truth == MAYBE && m->trace)
        builder->object->host->opaque = true;
    if (state->client) {
        state->client->stubbed = is_stub || (state->client->stubbed && !is_primary);
        state->client->has_handler |= is_primary;
    } else if (state->clients == CLIENTS_ALL || (state->clients == CLIENTS_DEFAULT && !is_primary)) {
        builder->object->host->guarded |= is_stub;
    } else if (state->clients == CLIENTS_DEFAULT) {
        builder->object->host->default_stubbed |= is_stub;
    }
}

void registration_filter_run(Machine *m, const Value *builder, const Value *filter)
{
    const Value *all = builder_of(m, builder->object->host, (Builder){.clients = CLIENTS_ALL});
    const Value *next = UNKNOWN;
    const Value *action =
        filter->kind == V_OBJECT ? call_own_method(m, filter, "Configure", (Values){&next, 1, 1}) : NULL;
    if (action)
        call_closure_with(m, action, all);
    else
        registration_handler_set(m, all, filter, false);
}

static bool reads_client(const CsNode *node, const char *name)
{
    return node->kind == CS_MEMBER && node->target && node->target->kind == CS_NAME &&
           text_is(node->target->text, name) &&
           text_among(node->text, "Address BaseAddress DefaultRequestHeaders Timeout");
}

static bool is_return(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_RETURN && node->value;
}

/* `(provider, client) => …` configures; `(client, provider) => new Typed(client)` makes. */
static bool takes_client_first(const Machine *m, const CsMember *lambda)
{
    const CsParameter *first = lambda->parameters.items;
    if (lambda->parameters.count < 2 || first->type)
        return lambda->parameters.count < 2 || text_is(first->type->name, "HttpClient");
    const CsNode *body = body_to_search(m, lambda);
    if (node_find(body, reads_client, first[1].name))
        return false;
    return body && (node_find(body, reads_client, first->name) || body->kind == CS_NEW ||
                    node_find(body, is_return, NULL));
}

static void configure_client(Machine *m, const Value *builder, Registration *registration,
                             const Value *lambda)
{
    const Value *client = client_new(m, NULL, (Client){.registration = registration});
    const CsParameters *parameters = &lambda->closure->member->parameters;
    const bool client_first = takes_client_first(m, lambda->closure->member);
    const Value *arguments[] = {client_first ? client : builder, client_first ? builder : client};
    call_closure(m, lambda, (Values){arguments, parameters->count < 2 ? 1 : 2, 2});
}

static void add_configurers(Machine *m, const Call *call, Registration *registration)
{
    const Value *root = builder_of(m, call->receiver->object->host, (Builder){0});
    VEC_EACH (argument, call->arguments) {
        if (argument->value->kind != V_CLOSURE)
            continue;
        if (m->start)
            vec_push(m->pool, &registration->configurers, argument->value);
        else
            configure_client(m, root, registration, argument->value);
    }
}

/* Of `<…, IStock, Stock>`, the service that is asked for. */
static const Typed *contract_of(Machine *m, const Call *call)
{
    const uint32_t count = call->type_arguments ? call->type_arguments->count : 0;
    return call_type_argument(m, call, count > 1 ? count - 2 : 0);
}

static void add_types(Machine *m, const Call *call, Registration *registration)
{
    const CsTypeRefs *written = call->type_arguments;
    if (written && written->count && m->world->facts) {
        registration->contract = contract_of(m, call);
        registration->implementation = call_type_argument(m, call, written->count - 1);
    }
    add_configurers(m, call, registration);
}

static const Value *add_client(Machine *m, const Call *call)
{
    Host *host = call->receiver->object->host;
    const Value *given = argument_of_kind(&call->arguments, V_TEXT);
    const Value *address = given && text_has(given->text, "://") ? given : NULL;
    given = address ? NULL : given;
    const Typed *contract = !given && m->world->facts ? contract_of(m, call) : NULL;
    const char *name = contract ? contract->name : "";
    VEC_EACH (replaced,
              host->replaced) /* removed, then registered again: the name's old set-up still applies */
        *replaced = text_is(*replaced, name) ? "" : *replaced;
    Registration *registration = registration_of(m, host, given ? given->text : name);
    if (address)
        registration_address_set(m, registration, address);
    add_types(m, call, registration);
    return builder_of(m, host, (Builder){.client = registration});
}

static const Value *handler_given(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (first->kind == V_CLOSURE)
        return call_closure_with(m, first, call->receiver);
    return call->type_arguments ? value_type(m, call_type_argument(m, call, 0)) : first;
}

/* `(handler, services) => …` sets up the handler that is there. */
static bool only_tunes(const Call *call)
{
    const Value *lambda = argument_at(&call->arguments, 0);
    return lambda->kind == V_CLOSURE && lambda->closure->member->parameters.count == 2;
}

static const Value *client_builder_call(Machine *m, const Call *call)
{
    Registration *registration = builder_state(call->receiver)->client;
    const Known known = known_member("IHttpClientBuilder", call->name);
    const bool adds_handler = known.means == MEANS_ADDS_HANDLER && m->trace;
    if (!m->world->facts)
        return call->receiver;
    if (known.means == MEANS_SETS_UP_CLIENT && registration)
        add_types(m, call, registration);
    else if (known.means == MEANS_SETS_UP_CLIENT && m->start)
        add_configurers(m, call, registration_of(m, call->receiver->object->host, EVERY_CLIENT));
    else if (known.means == MEANS_REGISTERS_HANDLER && *known.detail)
        registration_handler_set(m, call->receiver, value_type(m, type_named(m, known.detail, NULL)), true);
    else if (known.means == MEANS_REGISTERS_HANDLER && !only_tunes(call))
        registration_handler_set(m, call->receiver, handler_given(m, call), true);
    else if (known.means == MEANS_ADDS_HANDLER && m->start && registration && !known_says(known, "given"))
        vec_push(m->pool, &registration->handlers,
                 call->arguments.count ? call->arguments.items[0].value : handler_given(m, call));
    else if (adds_handler && !known_says(known, "given"))
        registration_handler_set(m, call->receiver, handler_given(m, call), false);
    else if (adds_handler && call->arguments.count && !argument_of_kind(&call->arguments, V_CLOSURE))
        registration_handler_set(m, call->receiver, vec_last(&call->arguments).value, false);
    else if (known.means == MEANS_CONFIGURES)
        builder_configure(m, call, call->receiver);
    else
        return NULL;
    return call->receiver;
}

const Value *registration_call(Machine *m, const Call *call)
{
    Host *host = call->receiver->object->host;
    const Builder *state = builder_state(call->receiver);
    const CsTypeRefs *written = call->type_arguments;
    const Known known = known_member("IServiceCollection", call->name);
    if (known.means == MEANS_REGISTERS_CLIENT || (m->start && sounds_like_client_registration(call->name)))
        return add_client(m, call);
    if (known.means == MEANS_SETS_UP_CLIENT) {
        builder_configure(m, call, builder_of(m, host, (Builder){.clients = CLIENTS_DEFAULT}));
        return call->receiver;
    }
    if (written && written->count == 1 && text_is(written->items[0]->name, FACTORY_OPTIONS)) {
        const Value *name = argument_of_kind(&call->arguments, V_TEXT);
        const bool is_all = known_says(known, "all");
        const Builder options = {.client = is_all ? NULL : registration_of(m, host, name ? name->text : ""),
                                 .clients = is_all ? CLIENTS_ALL : CLIENTS_NONE};
        builder_configure(m, call, builder_of(m, host, options));
        return call->receiver;
    }
    return state->client || state->clients ? client_builder_call(m, call) : NULL;
}

static bool makes_client(const CsNode *node, const char *unused)
{
    (void)unused;
    if (node->kind == CS_NEW)
        return node->type && (known_type(node->type->name).means == MEANS_SENDER ||
                              known_member(node->type->name, "Add").means == MEANS_NAMES_CLIENT);
    return node->kind != CS_STRING && text_among(node->text, "BaseAddress CreateClient RestService");
}

bool may_make_client(const Machine *m, const Value *lambda)
{
    return lambda->kind == V_CLOSURE &&
           node_find(body_to_search(m, lambda->closure->member), makes_client, NULL);
}

/* A service that a lambda makes, or an instance, may be a library's client or a class around a client. */
static void make_provided(Machine *m, const Value *builder, const Provision *provision)
{
    Host *host = builder->object->host;
    const uint32_t first = host->clients.count;
    const Value *made = provision->value;
    m->start->making = provision->name;
    if (may_make_client(m, made))
        made = call_closure_with(m, made, builder);
    const Typed *type = made->kind == V_OBJECT ? made->object->type : NULL;
    if (type && object_in_role(made, ROLE_FLUENT) && !fluent_client(m, made))
        registration_made(m, provision->name ? provision->name : type->name, fluent_as_text(m, made->object));
    if (!type || !type->source || host->clients.count == first)
        return;
    methods_run(m, builder, made);
    for (uint32_t i = first; i < host->clients.count; i++)
        if (!host->clients.items[i]->contract && host->clients.items[i]->is_use)
            host->clients.items[i]->contract = type;
}

/* An IConfigureNamedOptions<T> is asked about each client, and an IConfigureOptions<T> about the unnamed one.
 */
static void run_set_ups(Machine *m, const Value *builder, Registration *registration)
{
    Host *host = builder->object->host;
    for (uint32_t i = 0; i < host->provisions.count; i++) {
        const Provision provision = host->provisions.items[i];
        if (!provision.is_options || !provision.type || !text_is(provision.name, FACTORY_OPTIONS))
            continue;
        const Value *set_up = container_construct(m, builder, provision.type, NULL);
        const Value *given[] = {value_plain(m, registration->name),
                                builder_of(m, host, (Builder){.client = registration})};
        const Values named = {given, 2, 2};
        if (set_up->kind == V_OBJECT && !call_own_method(m, set_up, "Configure", named) &&
            !call_own_method(m, set_up, "PostConfigure", named) && !*registration->name)
            call_own_method(m, set_up, "Configure", (Values){given + 1, 1, 1});
    }
}

void registrations_resolve(Machine *m, const Value *builder)
{
    Host *host = builder->object->host;
    installers_run_registered(m, builder);
    installers_run_unreached(m, builder);
    for (uint32_t i = 0; i < host->clients.count; i++) {
        Registration *registration = host->clients.items[i];
        if (registration->is_use)
            continue;
        run_set_ups(m, builder, registration);
        for (uint32_t j = 0; j < registration->configurers.count; j++)
            configure_client(m, builder, registration, registration->configurers.items[j]);
        if (registration->implementation)
            typed_client_run(m, builder, registration);
        VEC_EACH (handler, registration->handlers)
            client_handler_run(m, builder, registration,
                               (*handler)->kind == V_CLOSURE ? call_closure_with(m, *handler, builder)
                                                             : *handler);
    }
    for (uint32_t i = 0; i < host->provisions.count; i++) {
        const Provision provision = host->provisions.items[i];
        if (!provision.is_options && provision.value)
            make_provided(m, builder, &provision);
    }
    client_users_run(m, builder);
}
