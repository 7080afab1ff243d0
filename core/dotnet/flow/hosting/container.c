/* Dependency injection and the options pattern. A start-up's registrations are kept, to make its HTTP clients
 * from; a test's are replacements. */
#include "core/dotnet/flow/hosting/hosts.h"

enum { MOST_MAKING = 4 };

static const char *options_key(Machine *m, const char *type, const char *member)
{
    return pool_format(m->pool, "<%s>:%s", type, member);
}

/* A test that gives an options object, or configures one, overrides those members. */
static void override_options(Machine *m, Host *host, const char *type, const Value *options)
{
    for (const Cell *cell = options->kind == V_OBJECT && type ? options->object->fields : NULL; cell;
         cell = cell->next)
        if (cell->value->kind != V_OBJECT && cell->value->kind != V_NULL)
            host_set(m, host, LAYER_CODE, value_plain(m, options_key(m, type, cell->name)), cell->value);
}

static const Value *with_overrides(Machine *m, Host *host, const char *type, const Value *object)
{
    const char *prefix = options_key(m, type, "");
    VEC_EACH (source, host->sources)
        if (text_starts(source->key, prefix))
            member_write(m, object, source->key + strlen(prefix), source->value);
    return object;
}

static void configure_options(Machine *m, const Call *call, const Typed *type, bool names_section)
{
    Host *host = call->receiver->object->host;
    const char *label = names_section ? NULL : value_known_text(argument_at(&call->arguments, 0));
    label = label ? label : builder_state(call->receiver)->label;
    VEC_EACH (argument, call->arguments) {
        const Value *how = argument->value;
        if (names_section && value_known_text(how))
            how = builder_of(m, host, (Builder){.section = how->text});
        if (m->start && (how->kind == V_CLOSURE || object_in_role(how, ROLE_BUILDER)))
            vec_push(m->pool, &host->provisions,
                     (Provision){type->name, .value = how, .is_options = true, .label = label});
        if (how->kind != V_CLOSURE || (m->start && type->source))
            continue;
        const Value *recorder = object_new(m, type_named(m, type->name, NULL), ROLE_NONE);
        call_closure_maybe(m, how, (Values){&recorder, 1, 1});
        if (m->trace && type->source)
            override_options(m, host, type->name, recorder);
    }
}

static int making_depth(const Machine *m)
{
    int depth = 0;
    for (const Activation *frame = m->frame; frame; frame = frame->caller)
        depth += !frame->member;
    return depth;
}

static void apply_provision(Machine *m, const Value *builder, const Provision *provision,
                            const Value *options)
{
    const Value *arguments[] = {options, builder};
    if (provision->type) { /* an IConfigureOptions<T> */
        const Value *set_up = container_construct(m, builder, provision->type, NULL);
        if (set_up->kind == V_OBJECT && !call_own_method(m, set_up, "Configure", (Values){arguments, 1, 1}))
            call_own_method(m, set_up, "PostConfigure", (Values){(const Value *[]){UNKNOWN, options}, 2, 2});
    } else if (provision->value->kind == V_CLOSURE) {
        call_closure(m, provision->value, (Values){arguments, 2, 2});
    } else {
        configuration_bind(m, provision->value, options);
    }
}

const Value *container_options(Machine *m, const Value *accessor, const char *label)
{
    Host *host = accessor->object->host;
    const Typed *type = builder_state(accessor)->options;
    const Value *builder = builder_of(m, host, (Builder){0});
    if (making_depth(m) > MOST_MAKING)
        return UNKNOWN;
    frame_push(m, NULL, m->frame->scope, NULL, NULL);
    const Value *options = container_construct(m, builder, type, NULL);
    for (uint32_t i = 0; i < host->provisions.count; i++) {
        const Provision provision = host->provisions.items[i];
        if (provision.is_options && text_is(provision.name, type->name) &&
            (!label || text_is(provision.label ? provision.label : "", label)))
            apply_provision(m, builder, &provision, options);
    }
    frame_pop(m);
    return with_overrides(m, host, type->name, options);
}

const Typed *provision_class(Machine *m, const Provision *provision)
{
    if (provision->type || !provision->written)
        return provision->type;
    Activation *here = m->frame;
    m->frame = (Activation *)provision->frame;
    const Typed *type = type_from(m, provision->written);
    m->frame = here;
    return type;
}

/* A factory that has given an object is not run again: it would bind the same settings for every parameter.
 */
static const Value *provide(Machine *m, const Value *builder, uint32_t index)
{
    Host *host = builder->object->host;
    const Provision *provision = &host->provisions.items[index];
    if (provision->made)
        return provision->made;
    if (provision->value && provision->value->kind == V_CLOSURE) {
        const uint32_t clients = host->clients.count;
        const Value *made = call_closure_with(m, provision->value, builder);
        if (made->kind == V_OBJECT && host->clients.count == clients) /* each user has a client of its own */
            host->provisions.items[index].made = made;
        return made;
    }
    return provision->value ? provision->value
                            : container_construct(m, builder, provision_class(m, provision), NULL);
}

const Provision *provision_named(const Host *host, const char *name)
{
    for (uint32_t i = host->provisions.count; i > 0; i--)
        if (!host->provisions.items[i - 1].is_options && text_is(host->provisions.items[i - 1].name, name))
            return &host->provisions.items[i - 1];
    return NULL;
}

static const Value *resolve_registered(Machine *m, const Value *builder, const Typed *type)
{
    Host *host = builder->object->host;
    const Provision *named = provision_named(host, type->name);
    if (named)
        return provide(m, builder, (uint32_t)(named - host->provisions.items));
    for (uint32_t i = host->provisions.count; i > 0; i--) {
        const Value *value = host->provisions.items[i - 1].name ? UNKNOWN : provide(m, builder, i - 1);
        if (value->kind == V_OBJECT && value->object->type && value->object->type->source == type->source)
            return value;
    }
    return UNKNOWN;
}

const Value *container_resolve(Machine *m, const Value *builder, const Typed *type)
{
    const CsTypeRef reference = {.name = type ? type->name : ""};
    if (value_fits(m, builder, &reference) == YES || type_kind(type) == MEANS_BUILDER)
        return builder_of(m, builder->object->host, (Builder){0});
    if (!type || !m->start || !m->world->facts || making_depth(m) > MOST_MAKING)
        return UNKNOWN;
    const Typed *inner = typed_argument(type, 0);
    if (type_kind(type) == MEANS_OPTIONS && inner && inner->source)
        return builder_of(m, builder->object->host, (Builder){.options = inner});
    if (!type->source)
        return UNKNOWN;
    frame_push(m, NULL, m->frame->scope, NULL, NULL);
    const Value *value = resolve_registered(m, builder, type);
    frame_pop(m);
    return with_overrides(m, builder->object->host, type->name, value);
}

const CsMember *widest_constructor(const Typed *type)
{
    const CsMember *widest = NULL;
    VEC_EACH (part, type->source->parts) {
        widest = (*part)->primary ? (*part)->primary : widest;
        VEC_EACH (member, (*part)->members)
            if ((*member)->kind == CS_CONSTRUCTOR && ((*member)->modifiers & CS_PUBLIC) &&
                (!widest || (*member)->parameters.count > widest->parameters.count))
                widest = *member;
    }
    return widest;
}

static bool is_address_type(const CsTypeRef *type)
{
    return type && text_among(type->name, "string String Uri HttpRequestMessage");
}

static bool has_address(Machine *m, const Typed *type, bool looks_inside)
{
    bool found = false;
    for (; type && type->source && !found; type = type_base(type))
        VEC_EACH (part, type->source->parts) {
            for (uint32_t i = 0; (*part)->primary && i < (*part)->primary->parameters.count; i++)
                found |= is_address_type((*part)->primary->parameters.items[i].type);
            VEC_EACH (member, (*part)->members) {
                const bool is_data = (*member)->kind == CS_PROPERTY || (*member)->kind == CS_FIELD;
                if (found || ((*member)->modifiers & CS_PRIVATE) ||
                    (!is_data && (*member)->parameters.count > 1))
                    continue;
                found = is_address_type((*member)->type);
                if (found || !looks_inside || (*member)->kind != CS_PROPERTY)
                    continue;
                frame_push_for(m, (Found){type, *member}, NULL);
                found = has_address(m, type_from(m, (*member)->type), false);
                frame_pop(m);
            }
        }
    return found;
}

bool may_hold_settings(Machine *m, const Typed *type)
{
    return type && (!type->source || has_address(m, type, true));
}

const Value *container_parameter(Machine *m, const Value *builder, const CsTypeRef *type)
{
    if (type && text_is(type->name, "IHttpClientFactory"))
        return client_new(m, NULL, (Client){0}); /* it stands for the clients that it makes */
    if (type && m->start && m->start->lent && text_is(type->name, m->start->lent_as))
        return m->start->lent;
    const Typed *wanted = type_from(m, type);
    if (is_message_handler(wanted))
        return value_type(m, wanted);
    return may_hold_settings(m, wanted) ? container_resolve(m, builder, wanted) : UNKNOWN;
}

const Value *container_construct(Machine *m, const Value *builder, const Typed *type, const Value *client)
{
    if (!type || !type->source)
        return UNKNOWN;
    const CsMember *constructor = widest_constructor(type);
    Values values = {0};
    if (constructor) {
        frame_push_for(m, (Found){type, constructor}, NULL);
        VEC_EACH (parameter, constructor->parameters) {
            const bool is_client = client && parameter->type && text_is(parameter->type->name, "HttpClient");
            const Value *value = is_client ? client : container_parameter(m, builder, parameter->type);
            vec_push(m->pool, &values, value);
        }
        frame_pop(m);
    }
    return construct(m, type, arguments_of(m, values));
}

static const char *type_name_of(const Value *value)
{
    if (value->kind == V_TYPE)
        return value->type->name;
    return value->kind == V_OBJECT && value->object->type ? value->object->type->name : NULL;
}

static void replace(Machine *m, Host *host, const char *name)
{
    if (name && m->home[m->frame->scope.project->index])
        vec_push(m->pool, &host->replaced, name);
}

const char *argument_type_name(Machine *m, const Argument *argument)
{
    if (argument->value->kind == V_TYPE)
        return argument->value->type->name;
    const CsNode *node = argument->node ? argument->node->value : NULL;
    const CsNode *name = node && node->kind == CS_CALL ? node->callee : node;
    const CsTypeRef *declared = node && node->kind == CS_CAST ? node->type : NULL;
    if (name && name != node && name->kind == CS_MEMBER && name->type_arguments &&
        known_member("IServiceCollection", name->text).means == MEANS_RESOLVES)
        declared = name->type_arguments->items[0];
    if (name && name->kind == CS_NAME) {
        const Cell *local = local_find(m, name->text);
        const Members *members = type_members(m, m->frame->type, name->text);
        const CsMember *member =
            members->methods.count ? members->methods.items[0].member : members->data.member;
        declared = member ? member->type : NULL;
        if (local)
            declared =
                local->value->kind == V_CLOSURE ? local->value->closure->member->type : local->declared;
    }
    const Typed *type = type_from(m, declared);
    return type ? type->name : type_name_of(argument->value);
}

static void register_in_test(Machine *m, const Call *call)
{
    Host *host = call->receiver->object->host;
    const Value *given = call->arguments.count ? vec_last(&call->arguments).value : UNKNOWN;
    const Typed *contract = call_type_argument(m, call, 0);
    const char *name = contract ? contract->name : NULL;
    const Value *provider = call->receiver;
    const Value *made = given->kind == V_CLOSURE && (!name || may_make_client(m, given))
                            ? call_closure_maybe(m, given, (Values){&provider, 1, 1})
                            : NULL;
    if (!name && call->arguments.count)
        name = made ? type_name_of(made) : argument_type_name(m, &call->arguments.items[0]);
    if (text_is(name, "IHttpMessageHandlerBuilderFilter")) {
        const Typed *filter = call->arguments.count ? NULL : call_type_argument(m, call, 1);
        given = given->kind == V_CLOSURE ? call_closure_with(m, given, call->receiver) : given;
        registration_filter_run(m, call->receiver,
                                !filter          ? given
                                : filter->source ? container_construct(m, call->receiver, filter, NULL)
                                                 : value_type(m, filter));
    }
    if (!strings_have(&host->drawn, name)) /* else it is the same client in a new wrapping */
        replace(m, host, name);
    override_options(m, host, type_name_of(given), given);
}

static void register_in_autofac(Machine *m, const Call *call, Known known)
{
    const Typed *contract = call_type_argument(m, call, 0);
    if (contract)
        replace(m, call->receiver->object->host, contract->name);
    else if (call->arguments.count && known_says(known, "given"))
        replace(m, call->receiver->object->host, argument_type_name(m, call->arguments.items));
}

/* A class that configures options says which by its interface. */
static bool names_options(const CsTypeRef *base)
{
    return base->arguments.count == 1 && known_type(base->name).means == MEANS_SETS_OPTIONS;
}

bool sets_options_up(const Typed *type)
{
    VEC_EACH (part, type->source->parts)
        VEC_EACH (base, (*part)->bases)
            if (names_options(*base))
                return true;
    return false;
}

static void register_set_up(Machine *m, Host *host, const Typed *type)
{
    for (uint32_t i = 0; type && type->source && i < type->source->parts.count; i++)
        VEC_EACH (base, type->source->parts.items[i]->bases)
            if (names_options(*base))
                vec_push(m->pool, &host->provisions,
                         (Provision){(*base)->arguments.items[0]->name, type, .is_options = true});
}

void container_register(Machine *m, const Call *call, Known known)
{
    const CsTypeRefs *written = call->type_arguments;
    if (written && written->count && m->world->facts &&
        (known_says(known, "options") || known_type(written->items[0]->name).means == MEANS_SETS_OPTIONS)) {
        register_set_up(m, m->start->host, call_type_argument(m, call, written->count - 1));
        return;
    }
    const Value *given = call->arguments.count ? vec_last(&call->arguments).value : NULL;
    if (given && written && given->kind > V_NULL && given->kind <= V_SYMBOL) /* a keyed service's key */
        given = NULL;
    Provision provision = {.name = written && written->count ? written->items[0]->name : NULL,
                           .value = given};
    if (!provision.name && given)
        provision.name = type_name_of(argument_at(&call->arguments, 0));
    if (given && given->kind == V_TYPE)
        provision = (Provision){provision.name, given->type, .value = NULL};
    else if (!given && written && written->count)
        provision.written = vec_last(written);
    provision.frame = m->frame;
    provision.implementation = provision.written ? provision.written->name
                               : provision.type  ? provision.type->name
                                                 : NULL;
    if (known_says(known, "hosted"))
        provision.name = "IHostedService";
    if (provision.name || (given && given->kind == V_CLOSURE))
        vec_push(m->pool, &m->start->host->provisions, provision);
}

static const Value *get_service(Machine *m, const Call *call, Known known)
{
    const CsTypeRef *written =
        call->type_arguments && call->type_arguments->count ? call->type_arguments->items[0] : NULL;
    if (!written)
        return UNKNOWN;
    if (m->start && (known_says(known, "all") || text_is(written->name, "IEnumerable")))
        return startup_modules_of(m, written->arguments.count ? written->arguments.items[0]->name
                                                              : written->name);
    if (text_is(written->name, "IServer") && m->trace)
        return server_of(m, call->receiver->object->host);
    return container_parameter(m, call->receiver, written);
}

static const Value *options_call(Machine *m, const Call *call, Known known)
{
    const Typed *own = builder_state(call->receiver)->options;
    const Typed *type = own ? own : call_type_argument(m, call, 0);
    if (type)
        configure_options(m, call, type, known_says(known, "named"));
    return type ? call->receiver : NULL;
}

/* A start-up that asks whether it has registered one of its own classes yet, so as not to do it twice. */
static const Value *registered_before(Machine *m, const Host *host, const Value *type)
{
    if (!m->world->facts || type->kind != V_TYPE || !type->type->source)
        return NULL;
    const Provision *provision = provision_named(host, type->type->name);
    if (!provision)
        return NULL_VALUE;
    const Value *descriptor = object_new(m, type_named(m, "ServiceDescriptor", NULL), ROLE_NONE);
    const bool is_instance = provision->value && provision->value->kind != V_CLOSURE;
    object_set(m, descriptor->object, "ImplementationInstance", is_instance ? provision->value : NULL_VALUE);
    return descriptor;
}

/* `services.Single(d => d.ServiceType == typeof(IStock))`: a descriptor stands as its type. */
static const Value *find_descriptor(Machine *m, const Call *call)
{
    const Known known = known_member("Enumerable", call->name);
    if (known.means != MEANS_PICKS && known.means != MEANS_FILTERS)
        return NULL;
    const Value *type = evaluate(m, node_of_kind(call->arguments.items[0].node, CS_TYPEOF));
    if (m->start)
        return known_says(known, "or_null") ? registered_before(m, call->receiver->object->host, type) : NULL;
    return known.means == MEANS_FILTERS ? list_of(m, value_options(m, type), false) : type;
}

static void remove_in_test(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    const Typed *removed = call_type_argument(m, call, 0);
    if (first->kind == V_OBJECT && text_is(type_name_of(first), "ServiceDescriptor"))
        first = argument_at(&first->object->arguments, 0);
    replace(m, call->receiver->object->host, removed ? removed->name : type_name_of(first));
}

const Value *container_call(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    const Known known = known_member("IServiceCollection", call->name);
    switch (known.means) {
    case MEANS_RESOLVES:
        return get_service(m, call, known);
    case MEANS_OPENS_OPTIONS:
        return call->type_arguments ? builder_of(m, call->receiver->object->host,
                                                 (Builder){.options = call_type_argument(m, call, 0),
                                                           .label = value_known_text(first)})
                                    : NULL;
    case MEANS_SETS_OPTIONS:
        return options_call(m, call, known);
    case MEANS_REGISTERS:
        if (m->start)
            container_register(m, call, known);
        else if (m->trace && !known_says(known, "beside"))
            register_in_test(m, call);
        return call->receiver;
    case MEANS_REPLACES_SERVICE:
        if (!m->trace || (!*known.detail && first->kind == V_CLOSURE))
            return NULL;
        if (*known.detail)
            register_in_autofac(m, call, known);
        else
            remove_in_test(m, call);
        return call->receiver;
    case MEANS_INSTALLS:
        installer_run(m, call->receiver,
                      call->type_arguments ? value_type(m, call_type_argument(m, call, 0)) : first,
                      known.detail);
        return call->receiver;
    case MEANS_FINDS_CLASSES:
        if (m->start && *known.detail)
            vec_push(m->pool, &m->start->found_bases, known.detail);
        else if (m->start)
            m->start->scans = true;
        return NULL;
    default:
        if (m->trace && !known.means && call_type_argument(m, call, 0))
            vec_push(m->pool, &call->receiver->object->host->named, call_type_argument(m, call, 0)->name);
        return first->kind == V_CLOSURE ? find_descriptor(m, call) : NULL;
    }
}
