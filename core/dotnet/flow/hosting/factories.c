/* WebApplicationFactory, the fixtures built on it, and TestServer. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/workspace.h"

enum { MOST_PARENTS = 32 };

/* The address of a factory that runs on Kestrel. No port has that number, so no test names it. */
#define LISTENING_AT "http://127.0.0.1:0/"

typedef struct {
    const Value *parent, *configure; /* of a WithWebHostBuilder child */
    bool touched, listens;
    bool opaque;          /* code without source has configured it */
    const Value *options; /* ClientOptions */
} Factory;

Host *host_new(Machine *m, const char *name, Location at)
{
    Host *host = POOL_NEW(m->pool, Host);
    host->name = name;
    host->at = at;
    if (m->trace)
        vec_push(m->pool, &m->trace->hosts, host);
    return host;
}

const Service *service_of_project(const World *world, const Project *project)
{
    if (world->facts)
        VEC_EACH (service, world->facts->services)
            if (((const ServiceDetail *)service->detail)->project == project)
                return service;
    return NULL;
}

const Service *service_of_type(const Machine *m, const Typed *type)
{
    const Service *service = NULL;
    for (; type && type->source && !service; type = type_base(type))
        service = service_of_project(m->world, type->source->project);
    return service;
}

static bool is_marker(const CsType *type)
{
    VEC_EACH (part, type->parts)
        if ((*part)->members.count || (*part)->bases.count || (*part)->primary)
            return false;
    return true;
}

/* Whether the type is one by which fixtures are told whom to host: a service's entry point, its Startup, or
 * an empty marker. */
static bool starts_service(const Machine *m, const Typed *type)
{
    const Service *service = service_of_type(m, type);
    if (!service)
        return false;
    const Project *project = ((const ServiceDetail *)service->detail)->project;
    return is_marker(type->source) || type->source == cs_entry_point(m->world->program, project).type ||
           cs_members(m->world->program, type->source, "ConfigureServices")->count;
}

bool is_over_service(const Machine *m, const Typed *type)
{
    VEC_EACH (argument, type->arguments)
        if (starts_service(m, *argument))
            return true;
    return false;
}

/* The service that a type without source may host. */
static const Service *service_hosted_by(const Machine *m, const Typed *root)
{
    VEC_EACH (argument, root->arguments)
        if (service_of_type(m, *argument) && (sounds_like_host(root->name) || starts_service(m, *argument)))
            return known_type(root->name).means ? NULL : service_of_type(m, *argument);
    return NULL;
}

static void doubt_host(Machine *m, const char *name, const Service *service)
{
    host_new(m, name, machine_here(m))->service = service;
    machine_doubt(m, machine_here(m),
                  pool_format(m->pool, "its host is a %s, which has no source here", name));
}

/* In a class that derives from a package's fixture, a name that nothing declares may be its client. */
static void doubt_inherited_member(Machine *m, const Call *call)
{
    const Object *self = m->frame->self ? object_in_role(m->frame->self, ROLE_FOREIGN_HOST) : NULL;
    if (self && !m->trace->closing && call->receiver && call->receiver->kind == V_SYMBOL &&
        !known_type(call_class(call)).means)
        doubt_host(m, type_root(self->type)->name, service_hosted_by(m, type_root(self->type)));
}

void factory_doubt_call(Machine *m, const Call *call)
{
    doubt_inherited_member(m, call);
    const Typed *object =
        call->receiver && call->receiver->kind == V_OBJECT ? type_root(call->receiver->object->type) : NULL;
    if (call->receiver && !call_class(call) &&
        (!object || object->source || type_kind(object) || !sounds_like_host(object->name)))
        return;
    const Value *given = call_class(call) ? argument_of_kind(&call->arguments, V_TYPE) : NULL;
    if (given && starts_service(m, given->type))
        doubt_host(m, call_class(call), service_of_type(m, given->type));
    const CsNode *owner =
        call->receiver && call->node && call->node->callee ? call->node->callee->target : NULL;
    const bool is_named = owner && (owner->kind == CS_NAME || owner->kind == CS_MEMBER);
    const CsTypeRefs *const written[] = {call->type_arguments, is_named ? owner->type_arguments : NULL};
    for (size_t i = 0; i < COUNT_OF(written); i++)
        for (uint32_t at = 0; written[i] && at < written[i]->count; at++) {
            const Typed *type = type_from(m, written[i]->items[at]);
            if (starts_service(m, type))
                doubt_host(m, call_class(call) ? call_class(call) : call->name, service_of_type(m, type));
        }
}

void factory_prepare(Machine *m, Object *object, const Typed *root)
{
    if (!m->trace)
        return;
    if (type_kind(root) == MEANS_FACTORY)
        object->role = ROLE_FACTORY;
    else if (text_is(root->name, "TestServer"))
        object->role = ROLE_SERVER;
    else if (service_hosted_by(m, root))
        object->role = ROLE_FOREIGN_HOST;
    if (object->role == ROLE_NONE)
        return;
    Factory *factory = object->state = POOL_NEW(m->pool, Factory);
    factory->options = object_new(m, type_named(m, "WebApplicationFactoryClientOptions", NULL), ROLE_NONE);
}

void factory_construct(Machine *m, const Value *object)
{
    if (!m->trace)
        return;
    const Value *given = argument_of_kind(&object->object->arguments, V_TYPE);
    const Typed *root = type_root(object->object->type);
    if (given && !type_kind(root) && sounds_like_host(root->name) && starts_service(m, given->type))
        doubt_host(m, root->name, service_of_type(m, given->type));
    const Object *builder = object_in_role(argument_at(&object->object->arguments, 0), ROLE_BUILDER);
    if (object->object->role == ROLE_SERVER)
        object->object->host = builder ? builder->host : host_new(m, "TestServer", machine_here(m));
    else if (object->object->role == ROLE_FACTORY)
        vec_push(m->pool, &m->trace->factories, object);
}

const Value *server_of(Machine *m, Host *host)
{
    const Value *server = object_new(m, type_named(m, "TestServer", NULL), ROLE_SERVER);
    server->object->host = host;
    return server;
}

static void configure(Machine *m, const Value *factory, const Value *builder, int depth)
{
    const Factory *state = factory->object->state;
    builder->object->host->opaque |= state->opaque;
    if (state->parent) {
        if (depth < MOST_PARENTS)
            configure(m, state->parent, builder, depth + 1);
        call_closure_with(m, state->configure, builder);
        return;
    }
    VEC_EACH (name, *known_list(MEANS_OVERRIDDEN)) {
        const bool takes_builder = !known_says(known_member("Factory", *name), "without");
        const Arguments arguments = arguments_of(m, (Values){&builder, takes_builder, 1});
        const Found hook = method_find(m, factory->object->type, *name, &arguments, NULL);
        if (hook.member && (hook.member->modifiers & CS_OVERRIDE))
            invoke(m, hook, factory, &arguments, NULL);
    }
}

static const Value *root_factory(const Value *factory)
{
    while (((const Factory *)factory->object->state)->parent)
        factory = ((const Factory *)factory->object->state)->parent;
    return factory;
}

static void configure_host(Machine *m, const Value *factory, Host *host)
{
    Host *outer = m->trace->starting;
    m->trace->starting = host;
    configure(m, factory, builder_of(m, host, (Builder){0}), 0);
    m->trace->starting = outer;
}

const Value *machine_question(Machine *m)
{
    Host *starting = m->trace ? m->trace->starting : NULL;
    if (starting)
        starting->asks_machine = true;
    return starting && starting->original ? value_bool(starting->answer) : UNKNOWN;
}

/* An override that waits for a variable, or for one kind of machine, does nothing on another. */
static void start_elsewhere(Machine *m, const Value *factory, const Host *original, bool answer)
{
    Host *host = host_new(m, original->name, original->at);
    host->service = original->service;
    host->original = original;
    host->answer = answer;
    configure_host(m, factory, host);
}

/* A factory configures its host when it is first used. */
static Host *start(Machine *m, const Value *factory)
{
    Object *object = factory->object;
    if (object->host)
        return object->host;
    const Object *root = root_factory(factory)->object;
    const CsDecl *decl = root->type->source ? root->type->source->parts.items[0] : NULL;
    lookups_note_code(m->lookups, decl);
    Host *host = object->host =
        host_new(m, root->type->name, decl ? (Location){decl->file->path, decl->line} : root->at);
    host->service = service_of_type(m, typed_argument(type_root(root->type), 0));
    configure_host(m, factory, host);
    if (host->asks_for_variable || host->asks_machine)
        start_elsewhere(m, factory, host, false);
    if (host->asks_machine)
        start_elsewhere(m, factory, host, true);
    return host;
}

void factories_start_touched(Machine *m)
{
    for (uint32_t i = 0; i < m->trace->factories.count; i++) {
        const Value *factory = m->trace->factories.items[i];
        if (((const Factory *)factory->object->state)->touched)
            start(m, factory);
    }
}

Host *host_listening_at(Machine *m, const char *address)
{
    for (uint32_t i = m->trace && text_starts(address, LISTENING_AT) ? m->trace->factories.count : 0; i > 0;
         i--) {
        const Value *factory = m->trace->factories.items[i - 1];
        if (((const Factory *)factory->object->state)->listens)
            return start(m, factory);
    }
    return NULL;
}

static const Value *address_given(const Value *given)
{
    if (given->kind == V_TEXT)
        return given;
    const Value *address = given->kind == V_OBJECT ? object_field(given->object, "BaseAddress") : NULL;
    return address && address->kind == V_TEXT ? address : NULL;
}

static const Value *make_client(Machine *m, const Value *factory, const Call *call)
{
    Host *host = start(m, factory);
    /* An address given to the factory only chooses the Host header, but its path prefixes every request. */
    const Factory *state = factory->object->state;
    const Value *address = state ? address_given(state->options) : NULL;
    for (uint32_t i = 0; call && i < call->arguments.count; i++)
        if (address_given(call->arguments.items[i].value))
            address = address_given(call->arguments.items[i].value);
    const Value *client = client_new(m, host, (Client){.prefix = address ? url_path(address->text) : NULL});
    for (uint32_t i = 0; call && i < call->arguments.count; i++)
        client_add_handlers(m, client->object, call->arguments.items[i].value);
    if (state)
        call_own_method(m, root_factory(factory), "ConfigureClient", (Values){&client, 1, 1});
    if (call)
        lambdas_run(m, call, client);
    return client;
}

static const Value *foreign_use(Machine *m, const Value *factory, const char *name, bool is_call)
{
    const Typed *root = type_root(factory->object->type);
    if (m->trace->closing || !is_call || text_among(name, "InitializeAsync Dispose DisposeAsync"))
        return NULL;
    doubt_host(m, root->name, service_hosted_by(m, root));
    return UNKNOWN;
}

/* In a class that derives from a package's fixture, a bare name is likelier a type, such as `Assert`, than a
 * member. If it is a client, the request that goes through it raises the doubt. */
static bool is_self_name(const Machine *m, const Value *factory, const char *name)
{
    const CsNode *node = m->frame->node;
    return factory == m->frame->self && !(node && node->kind == CS_MEMBER && node->text == name);
}

const Value *factory_member(Machine *m, const Value *factory, const char *name)
{
    Factory *state = factory->object->state;
    if (factory->object->role == ROLE_FOREIGN_HOST)
        return foreign_use(m, factory, name, !is_self_name(m, factory, name));
    const Means means = known_member("Factory", name).means;
    if (means == MEANS_SERVER)
        return server_of(m, start(m, factory));
    if (means == MEANS_HTTP_CLIENT || means == MEANS_HANDLER)
        return method_of_library(m, factory, name);
    if (means == MEANS_BASE_ADDRESS)
        return value_plain(m, "http://localhost/");
    if (!state)
        return NULL;
    if (text_is(name, known_type(type_root(factory->object->type)->name).detail))
        return object_add_cell(m, factory->object, NULL, "Client", make_client(m, factory, NULL))->value;
    state->touched |= means == MEANS_STARTS;
    if (means == MEANS_CHILDREN)
        return list_of(m, (Values){0}, false);
    if (means == MEANS_OPTIONS)
        return state->options;
    return means == MEANS_STARTS ? UNKNOWN : NULL;
}

static const Value *make_child(Machine *m, const Value *parent, const Value *configure_more)
{
    const Value *child = object_new(m, type_root(parent->object->type), ROLE_FACTORY);
    const Factory state = {parent, configure_more, .opaque = configure_more == UNKNOWN,
                           .options = ((const Factory *)parent->object->state)->options};
    child->object->state = pool_copy(m->pool, &state, sizeof state);
    vec_push(m->pool, &m->trace->factories, child);
    return child;
}

const Value *factory_call(Machine *m, const Call *call)
{
    const Value *factory = call->receiver;
    if (factory->object->role == ROLE_FOREIGN_HOST)
        return foreign_use(m, factory, call->name, true);
    const Known known = known_member("Factory", call->name);
    if (known.means == MEANS_HTTP_CLIENT)
        return make_client(m, factory, call);
    if (known.means == MEANS_SERVER)
        return server_of(m, start(m, factory));
    if (known.means == MEANS_HANDLER) {
        const Value *handler = object_new(m, NULL, ROLE_HANDLER);
        handler->object->host = start(m, factory);
        return handler;
    }
    if (factory->object->role != ROLE_FACTORY)
        return known.means == MEANS_UNRELATED ? UNKNOWN : factory;
    if (known.means == MEANS_CHILD)
        return make_child(m, factory, argument_at(&call->arguments, 0));
    if (sounds_like_set_up(call->name))
        return make_child(m, factory, UNKNOWN); /* a package's extension */
    const Typed *root = type_root(factory->object->type);
    const Value *path = argument_of_kind(&call->arguments, V_TEXT);
    if (!known.means && path && text_has(path->text, "/") && root->arguments.count) /* it may send to that */
        doubt_host(m, root->name, service_of_type(m, root->arguments.items[0]));
    Factory *state = factory->object->state;
    state->touched |= known.means == MEANS_STARTS;
    if (known_says(known, "listens")) {
        state->listens = true;
        object_set(m, state->options->object, "BaseAddress", value_plain(m, LISTENING_AT));
    }
    /* The base class's own part of a hook. */
    if (m->trace->starting && known.means == MEANS_OVERRIDDEN)
        return builder_of(m, m->trace->starting, (Builder){0});
    return UNKNOWN;
}
