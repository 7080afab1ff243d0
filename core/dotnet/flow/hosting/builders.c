/* The objects that set up a host. One kind of object stands for them all (IWebHostBuilder,
 * IServiceCollection, IConfiguration, WebApplication…), and gives itself for any member or method that says
 * nothing more. */
#include "core/dotnet/flow/hosting/hosts.h"

const Value *builder_of(Machine *m, Host *host, Builder builder)
{
    const Value *value = object_new(m, NULL, ROLE_BUILDER);
    value->object->host = host;
    value->object->state = pool_copy(m->pool, &builder, sizeof builder);
    return value;
}

const Builder *builder_state(const Value *builder)
{
    return builder->object->state;
}

/* The host that a new builder sets up. One made by a service's own code is that service's. */
static const Value *builder_new(Machine *m, bool bare)
{
    Host *host = m->start ? m->start->host : NULL;
    if (m->trace) {
        host = m->trace->starting ? m->trace->starting : host_new(m, "TestServer", machine_here(m));
        host->bare |= bare;
        if (!host->service && m->frame->scope.project != m->project)
            host->service = service_of_project(m->world, m->frame->scope.project);
    }
    return host ? builder_of(m, host, (Builder){0}) : UNKNOWN;
}

const Value *builder_new_of_type(Machine *m, const Typed *type)
{
    const Means means = known_member(type->name, "new").means;
    if (means == MEANS_STARTS_HOST) {
        if (m->start)
            m->start->has_host = true;
        return builder_new(m, true);
    }
    if (means != MEANS_NEW_SETTINGS)
        return NULL;
    if (m->start && !m->world->facts)
        return builder_new(m, false);
    Host *apart = POOL_NEW(m->pool, Host); /* it has only what is added to it */
    apart->bare = m->start;
    return builder_of(m, apart, (Builder){0});
}

void builder_configure(Machine *m, const Call *call, const Value *builder)
{
    const Value *builders[] = {builder, builder, builder};
    VEC_EACH (argument, call->arguments)
        if (argument->value->kind == V_CLOSURE || argument->value->kind == V_CHOICE) {
            const Closure *closure = argument->value->kind == V_CLOSURE ? argument->value->closure : NULL;
            const uint32_t count = closure ? closure->member->parameters.count : 1;
            call_closure(m, argument->value,
                         (Values){builders, count < COUNT_OF(builders) ? count : COUNT_OF(builders), 0});
        }
}

static const Value *alba_host(Machine *m, const Call *call)
{
    Host *host = host_new(m, "AlbaHost", machine_here(m));
    host->service = service_of_type(m, call_type_argument(m, call, 0));
    builder_configure(m, call, builder_of(m, host, (Builder){0}));
    const Object *given = object_in_role(argument_at(&call->arguments, 0), ROLE_BUILDER);
    return server_of(m, given ? given->host : host);
}

static const Value *start_host(Machine *m, Known known, const Call *call)
{
    const Value *builder = builder_new(m, known_says(known, "bare"));
    if (m->start) {
        m->start->has_host = true;
        m->start->is_unbuilt = known_says(known, "unbuilt");
        m->start->application = object_in_role(builder, ROLE_BUILDER);
        if (m->world->facts && m->start->is_unbuilt && !call->arguments.count && !m->start->host->bare)
            host_drop_arguments(m->start->host);
    }
    const Value *options = argument_of_kind(&call->arguments, V_OBJECT);
    const Value *environment = options ? object_field(options->object, "EnvironmentName") : NULL;
    if (environment && m->trace)
        builder_written(m, builder, "EnvironmentName", environment);
    return builder;
}

const Value *builder_of_package(Machine *m, const Call *call)
{
    if (!m->start || m->start->has_host || !call_class(call) || !sounds_like_host_builder(call->name))
        return NULL;
    m->start->result->lost = m->start->unfollowed;
    return start_host(m, known_member("WebApplication", "CreateBuilder"), call);
}

const Value *host_static_call(Machine *m, Known known, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    switch (known.means) {
    case MEANS_STARTS_HOST:
        return start_host(m, known, call);
    case MEANS_SERVER:
        return m->trace ? alba_host(m, call) : NULL;
    case MEANS_PUTS:
    case MEANS_SETTING:
        return environment_call(m, call, known.means == MEANS_PUTS);
    case MEANS_FOREIGN:
        return value_foreign(m);
    case MEANS_DESCRIBES_SERVICE: /* a descriptor stands as its type */
        if (m->start && m->world->facts)
            container_register(m, call, known);
        if (call->type_arguments)
            return value_type(m, call_type_argument(m, call, 0));
        return first->kind == V_CLOSURE ? call_closure_maybe(m, first, (Values){0}) : first;
    case MEANS_BINDS:
        configuration_bind(m, first, argument_at(&call->arguments, 1));
        return NULL;
    default:
        return NULL;
    }
}

const Value *builder_member(Machine *m, const Value *builder, const char *name)
{
    const char *section = builder_state(builder)->section;
    switch (known_member("Builder", name).means) {
    case MEANS_ENVIRONMENT:
        return value_plain(m, host_environment(builder->object->host));
    case MEANS_SOURCES:
        return builder_of(m, builder->object->host, (Builder){.is_sources = true});
    case MEANS_KEY:
        return section ? value_plain(m, strrchr(section, ':') ? strrchr(section, ':') + 1 : section) : NULL;
    case MEANS_VALUE:
        if (builder_state(builder)->options)
            return container_options(m, builder, "");
        return section ? configuration_read(m, builder, NULL) : NULL;
    case MEANS_UNRELATED:
        return UNKNOWN;
    default:
        return NULL;
    }
}

void builder_written(Machine *m, const Value *builder, const char *name, const Value *value)
{
    Registration *client = builder_state(builder)->client;
    const Means means = known_member("Builder", name).means;
    if (!client && builder_state(builder)->clients && m->trace && means == MEANS_BASE_ADDRESS)
        client = registration_of(m, builder->object->host, EVERY_CLIENT);
    if (means == MEANS_REGISTERS_HANDLER)
        registration_handler_set(m, builder, value, true);
    else if (means == MEANS_BASE_ADDRESS && client)
        registration_address_set(m, client, value);
    else if (means == MEANS_ENVIRONMENT && value_known_text(value) && m->trace)
        builder->object->host->environment = value->text;
}

void startup_class_run(Machine *m, const Value *builder, const Value *type_or_object)
{
    static const char *const methods[] = {"ConfigureServices", "ConfigureContainer", "Configure"};
    const Value *startup = type_or_object;
    if (startup->kind == V_TYPE)
        startup = container_construct(m, builder, startup->type, NULL);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        installer_run(m, builder, startup, methods[i]);
}

static bool is_startup_class(Machine *m, const Typed *type)
{
    return type_members(m, type, "ConfigureServices")->methods.count &&
           type_members(m, type, "Configure")->methods.count;
}

void startup_called_by_hand(Machine *m, Found callee, const Arguments *arguments)
{
    const Object *builder = object_in_role(argument_at(arguments, 0), ROLE_BUILDER);
    if (builder && builder->host->name && !builder->host->service &&
        text_is(callee.member->name, "Configure") && is_startup_class(m, callee.type))
        builder->host->service = service_of_project(m->world, callee.type->source->project);
}

static void use_startup(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    const Value *startup = first->kind == V_CLOSURE ? call_closure_with(m, first, call->receiver) : first;
    if (startup->kind != V_OBJECT && call->type_arguments)
        startup = value_type(m, call_type_argument(m, call, 0));
    if (startup->kind != V_TYPE && startup->kind != V_OBJECT && m->start) /* it is given an assembly's name */
        startup = value_type(m, type_resolve(m, &(CsTypeRef){.name = "Startup"}));
    if (startup->kind != V_TYPE && startup->kind != V_OBJECT)
        return;
    if (m->start) {
        vec_push(m->pool, &m->start->startup_classes, startup);
        return;
    }
    const Typed *type = startup->kind == V_TYPE ? startup->type : startup->object->type;
    Host *host = call->receiver->object->host;
    if (service_of_type(m, type))
        host->service = service_of_type(m, type);
    if (type && type->source && m->home[type->source->project->index]) {
        host->startup = service_of_type(m, type) ? type : NULL;
        startup_class_run(m, call->receiver, startup);
    }
}

static const Value *environment_question(Machine *m, const Host *host, const char *asked)
{
    if (m->start)
        m->start->environment_questions++;
    return asked ? value_bool(text_is_nocase(asked, host_environment(host))) : UNKNOWN;
}

static const Value *hosting_call(Machine *m, const Call *call, Known known)
{
    const Value *builder = call->receiver, *first = argument_at(&call->arguments, 0);
    Host *host = builder->object->host;
    switch (known.means) {
    case MEANS_ASKS_ENVIRONMENT:
        return environment_question(m, host, *known.detail ? known.detail : value_known_text(first));
    case MEANS_BUILDS:
        if (m->start && builder->object == m->start->application)
            m->start->is_unbuilt = false;
        return NULL;
    case MEANS_ENVIRONMENT:
        builder_written(m, builder, call->name, first);
        return builder;
    case MEANS_USES_STARTUP:
        use_startup(m, call);
        return builder;
    case MEANS_SERVER:
        return server_of(m, host);
    case MEANS_HTTP_CLIENT:
        return client_new(m, known_says(known, "outbound") ? NULL : host, (Client){0});
    default:
        return NULL;
    }
}

static void configure_late(Machine *m, Host *host, const Call *call)
{
    host->adds_late = true;
    builder_configure(m, call, call->receiver);
    host->adds_late = false;
}

/* What a service's lambda sets up for later, such as a library's options, sees the settings as they end up.
 */
static void run_deferred(Machine *m, const Call *call)
{
    const bool is_unbuilt = m->start->is_unbuilt;
    m->start->is_unbuilt = false;
    lambdas_run(m, call, UNKNOWN);
    m->start->is_unbuilt = is_unbuilt;
}

const Value *builder_call(Machine *m, const Call *call)
{
    Host *host = call->receiver->object->host;
    const Known known = known_member("Builder", call->name);
    const Value *result = hosting_call(m, call, known);
    if (!result)
        result = configuration_call(m, call);
    if (!result)
        result = registration_call(m, call);
    if (!result)
        result = container_call(m, call);
    if (!result && m->start)
        result = mapping_call(m, call);
    if (result)
        return result;
    if (m->start && !known.means && !m->start->startup_classes.count && sounds_like_starting(call->name) &&
        is_startup_class(m, call_type_argument(m, call, 0)))
        use_startup(m, &(Call){.receiver = call->receiver, .type_arguments = call->type_arguments});
    if (m->trace && known_says(known, "late"))
        configure_late(m, host, call);
    else if (known.means == MEANS_CONFIGURES)
        builder_configure(m, call, call->receiver);
    else if (m->start && known.means != MEANS_PER_REQUEST)
        run_deferred(m, call);
    return known.means == MEANS_UNRELATED ? UNKNOWN : call->receiver;
}
