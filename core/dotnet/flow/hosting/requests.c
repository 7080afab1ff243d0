/* The addresses that a service gives its clients after they are made: whole URLs in requests, and a
 * BaseAddress set on a client from IHttpClientFactory. The classes that hold such a client are made, and each
 * of their methods is run once. */
#include "core/dotnet/flow/hosting/hosts.h"

#define FACTORY "IHttpClientFactory"
#define CLIENT "HttpClient"

/* A request is made within a few hundred. Without this limit, one large method would use up the others'
 * steps. */
enum { STEPS_OF_METHOD = 20000 };

/* A typed client that is handed to the classes that take it, as they name its URLs. */
typedef struct {
    Client *client;
    const char *name;
} Lending;

/* One user's share of a registered client, which a test can take out of play by replacing that user. */
static Registration *use_of(Machine *m, const char *name, const Typed *contract, const Typed *implementation)
{
    Host *host = m->start->host;
    Registration use = {name,           contract,
                        implementation, .in_constructor = true,
                        .is_use = true, .is_unsure = m->start->user_is_unsure};
    VEC_EACH (client, host->clients)
        if (!(*client)->is_use && text_is((*client)->name, name)) {
            use.stubbed = (*client)->stubbed;
            use.has_handler = (*client)->has_handler;
        }
    vec_push(m->pool, &host->clients, pool_copy(m->pool, &use, sizeof use));
    return vec_last(&host->clients);
}

const Value *factory_client_new(Machine *m, const Value *name)
{
    if (m->trace && m->trace->starting && value_known_text(name))
        vec_push(m->pool, &m->trace->starting->drawn, name->text);
    if (!m->start || !m->world->facts)
        return client_new(m, NULL, (Client){0});
    const Typed *contract = m->start->making ? type_named(m, m->start->making, NULL) : NULL;
    Registration *use = use_of(m, value_known_text(name) ? name->text : "", contract, m->start->user);
    return client_new(m, NULL, (Client){.registration = use, .use = use});
}

void use_aim(Machine *m, Registration *use, const Value *url)
{
    const Values options = value_options(m, value_as_text(m, url));
    VEC_EACH (option, options)
        if ((*option)->kind == V_TEXT && (*option)->origin.path && text_has((*option)->text, "://"))
            use->address = value_join(m, use->address, *option);
        else
            use->awaits_url |= (*option)->kind == V_TEXT && *(*option)->text == *HOLE;
}

static const Value *run_method(Machine *m, const Arm *arm)
{
    return call_closure(m, arm->value, arm->values);
}

/* What cannot be followed there is no part of the start-up, and raises no doubt about it. */
static void run_apart(Machine *m, const Value *function, Values arguments)
{
    const Doubt doubt = m->doubt;
    const size_t steps = m->steps;
    m->steps = MOST_STEPS - STEPS_OF_METHOD;
    attempt(m, &(Arm){run_method, .value = function, .values = arguments}, NULL);
    m->steps = steps;
    m->doubt = doubt;
}

static const CsParameter *parameter_of_type(const CsMember *function, const char *type)
{
    for (uint32_t i = 0; function && i < function->parameters.count; i++)
        if (function->parameters.items[i].type && text_is(function->parameters.items[i].type->name, type))
            return &function->parameters.items[i];
    return NULL;
}

/* What the container gives for an HttpClient: a registered one, else the factory's default or keyed one. */
static const Value *client_injected(Machine *m, const CsParameter *parameter)
{
    const CsAttribute *keyed = attribute_among(&parameter->attributes, "FromKeyedServices");
    const Arguments key = keyed ? evaluate_arguments(m, &keyed->arguments) : (Arguments){0};
    const Value *client = factory_client_new(m, argument_at(&key, 0));
    Registration *use = ((const Client *)client->object->state)->use;
    if (use) {
        use->via = CLIENT;
        use->outside_factory = provision_named(m->start->host, CLIENT);
    }
    return client;
}

static bool is_injected_client(const CsParameter *parameter)
{
    return parameter->type && text_is(parameter->type->name, CLIENT) &&
           attribute_among(&parameter->attributes, "FromServices FromKeyedServices");
}

/* FastEndpoints and Blazor fill properties in. */
static bool is_injected_factory(const CsMember *member)
{
    return member->kind == CS_PROPERTY && (member->modifiers & CS_PUBLIC) && !cs_has_body(member) &&
           member->type && text_is(member->type->name, FACTORY);
}

/* A method may be called after any other, so a field that is not set yet may have been by then. */
static void prepare_members(Machine *m, const Value *object)
{
    for (const Typed *type = object->object->type; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts)
            VEC_EACH (item, (*part)->members) {
                const CsMember *member = *item;
                const bool may_change =
                    member->kind == CS_FIELD && !(member->modifiers & (CS_READONLY | CS_STATIC));
                const Cell *cell =
                    may_change ? object_cell(object->object, type->source, member->name) : NULL;
                if (may_change && (cell ? cell->value->kind == V_NULL || cell->value->kind == V_BOOL
                                        : !member->initializer))
                    member_write(m, object, member->name, UNKNOWN);
                else if (is_injected_factory(member))
                    member_write(m, object, member->name, client_new(m, NULL, (Client){0}));
            }
}

/* Its members are bound as a handler's parameters are. */
static bool is_parameter_object(const CsParameter *parameter)
{
    return attribute_among(&parameter->attributes, "AsParameters");
}

static const Value *parameter_given(Machine *m, const Value *builder, const CsParameter *parameter)
{
    if (is_parameter_object(parameter)) {
        const Value *object = container_construct(m, builder, type_from(m, parameter->type), NULL);
        if (object->kind == V_OBJECT)
            prepare_members(m, object);
        return object;
    }
    return is_injected_client(parameter) ? client_injected(m, parameter)
                                         : container_parameter(m, builder, parameter->type);
}

/* The factory for each parameter that takes it, and the host's settings for those that may hold some. */
static Values parameters_given(Machine *m, const Value *builder, const CsMember *function)
{
    Values values = {0};
    VEC_EACH (parameter, function->parameters) {
        const Value *value = parameter_given(m, builder, parameter);
        if (value == UNKNOWN && parameter->default_value)
            value = value_join(m, value, evaluate(m, parameter->default_value));
        vec_push(m->pool, &values, value);
    }
    return values;
}

/* An interface's explicit implementation has no modifier of access, and a private helper seldom lacks one. */
static bool may_be_called(const CsMember *method)
{
    return (method->modifiers & (CS_PUBLIC | CS_INTERNAL | CS_OVERRIDE)) ||
           (!(method->modifiers & (CS_PRIVATE | CS_PROTECTED | CS_STATIC)) && *method->name != '<');
}

void methods_run(Machine *m, const Value *builder, const Value *object)
{
    if (object->kind != V_OBJECT)
        return;
    prepare_members(m, object);
    for (const Typed *type = object->object->type; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts)
            VEC_EACH (member, (*part)->members) {
                if ((*member)->kind != CS_METHOD || !cs_has_body(*member) || !may_be_called(*member))
                    continue;
                frame_push_for(m, (Found){type, *member}, object);
                const Value method = {V_CLOSURE,
                                      .closure = &(Closure){*member, .type = type, .self = object}};
                run_apart(m, &method, parameters_given(m, builder, *member));
                frame_pop(m);
            }
}

static const Provision *provision_of(const Host *host, const char *implementation)
{
    VEC_EACH (provision, host->provisions)
        if (text_is(provision->implementation, implementation))
            return provision;
    return NULL;
}

static bool is_typed_client(const Host *host, const Typed *type)
{
    VEC_EACH (client, host->clients)
        if (!(*client)->is_use && (*client)->implementation &&
            (*client)->implementation->source == type->source)
            return true;
    return false;
}

/* Whether a library that the start-up calls registers the class by its base. */
static bool is_found(Machine *m, const Typed *type)
{
    VEC_EACH (names, m->start->found_bases) {
        const Strings bases = text_split(m->pool, *names, ' ');
        VEC_EACH (base, bases)
            if (type_is(m, type, *base))
                return true;
    }
    return false;
}

/* The start-up registers another class for its interface. */
static bool is_passed_over(const Host *host, const CsDecl *decl)
{
    VEC_EACH (base, decl->bases) {
        const Provision *provision = (*base)->arguments.count ? NULL : provision_named(host, (*base)->name);
        if (provision && provision->implementation && !text_is(provision->name, "IHostedService"))
            return true;
    }
    return false;
}

static bool may_declare_user(Machine *m, const Project *project, const CsOutline *outline,
                             const CsWords *bases)
{
    bool may = project == m->project || m->start->scans || cs_outline_mentions_any(outline, bases);
    VEC_EACH (name, *cs_outline_names(outline))
        may = may || provision_of(m->start->host, *name);
    return may;
}

static bool names_factory(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_MEMBER && node->type_arguments && node->type_arguments->count == 1 &&
           text_is(node->type_arguments->items[0]->name, FACTORY);
}

/* It asks a container for the factory, as through `HttpContext.RequestServices`. */
static bool resolves_factory(const Machine *m, const CsDecl *decl)
{
    VEC_EACH (member, decl->members)
        if (node_find(body_to_search(m, *member), names_factory, NULL))
            return true;
    return false;
}

static bool takes(const Typed *type, const CsDecl *decl, const char *service)
{
    bool found = parameter_of_type(widest_constructor(type), service);
    VEC_EACH (member, decl->members) {
        found |= text_is(service, FACTORY) && is_injected_factory(*member);
        const CsParameter *parameter = parameter_of_type(*member, service);
        found |= parameter && (text_is(service, FACTORY) || is_injected_client(parameter));
    }
    return found;
}

static void run_user(Machine *m, const Value *builder, const Typed *type, const char *name)
{
    m->start->making = name;
    m->start->user = type;
    const CsParameter *parameter = parameter_of_type(widest_constructor(type), CLIENT);
    frame_push(m, type, (CsScope){type->source->project, type->source->parts.items[0]}, NULL, NULL);
    const Value *client = parameter ? client_injected(m, parameter) : NULL;
    frame_pop(m);
    methods_run(m, builder, container_construct(m, builder, type, client));
}

/* A class counts if the start-up registers it, or a library finds it. In the service's own project, any that
 * has a base and takes the factory may be a handler that reflection finds. */
static void run_if_user(Machine *m, const Value *builder, const Typed *type, const CsDecl *decl,
                        const Lending *lending)
{
    const Provision *provision = provision_of(m->start->host, decl->name);
    const bool asks =
        lending ? takes(type, decl, m->start->lent_as)
                : takes(type, decl, FACTORY) || takes(type, decl, CLIENT) || resolves_factory(m, decl);
    if (!asks || is_typed_client(m->start->host, type))
        return;
    const bool counts = provision || is_found(m, type) ||
                        (type->source->project == m->project && takes(type, decl, FACTORY) &&
                         !is_passed_over(m->start->host, decl));
    if (!counts && !m->start->scans)
        return;
    m->start->user_is_unsure = !counts;
    const char *name = provision ? provision->name : decl->name;
    if (lending) {
        lending->client->use = use_of(m, lending->name, type_named(m, name, NULL), type);
        lending->client->use->via = m->start->lent_as;
    }
    run_user(m, builder, type, name);
    m->start->user_is_unsure = false;
    m->start->making = NULL;
    m->start->user = NULL;
}

/* Runs the classes whose files name one of those services. */
static void run_users(Machine *m, const Value *builder, const char *services, const Lending *lending)
{
    CsProgram *program = m->world->program;
    const CsWords bases = cs_words(m->pool, text_join(m->pool, &m->start->found_bases, " "));
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(program, *project, services)) {
            const CsFile *file = may_declare_user(m, *project, *outline, &bases)
                                     ? cs_parse(program, *project, *outline)
                                     : NULL;
            for (uint32_t i = 0; file && i < file->decls.count; i++) {
                const CsDecl *decl = file->decls.items[i];
                const bool may_be_made = !(decl->modifiers & CS_ABSTRACT) &&
                                         (decl->bases.count || provision_of(m->start->host, decl->name));
                const Typed *type =
                    may_be_made ? type_from_source(m, cs_type_of(program, *project, decl), (TypedList){0})
                                : NULL;
                if (type)
                    run_if_user(m, builder, type, decl, lending);
            }
        }
}

void client_handler_run(Machine *m, const Value *builder, const Registration *registration,
                        const Value *given)
{
    const Typed *type = given->kind == V_TYPE     ? given->type
                        : given->kind == V_OBJECT ? given->object->type
                                                  : NULL;
    VEC_EACH (method, type_members(m, type, "SendAsync")->methods) {
        if (!node_find(body_to_search(m, method->member), node_is_member, "RequestUri"))
            continue;
        m->start->user = type;
        const Value *handler = given->kind == V_TYPE ? container_construct(m, builder, type, NULL) : given;
        const Value *request = construct(m, type_named(m, "HttpRequestMessage", NULL), (Arguments){0});
        const Value send = {V_CLOSURE,
                            .closure = &(Closure){method->member, .type = method->type, .self = handler}};
        run_apart(m, &send, (Values){(const Value *[]){request, UNKNOWN}, 2, 2});
        use_aim(m, use_of(m, registration->name, registration->contract, type), message_uri(request));
        m->start->user = NULL;
    }
}

static bool has_parameter_object(const CsMember *function)
{
    VEC_EACH (parameter, function->parameters)
        if (is_parameter_object(parameter))
            return true;
    return false;
}

static void run_handler(Machine *m, const Value *builder, const Value *handler)
{
    const Closure *closure = handler->closure;
    const CsParameter *client = parameter_of_type(closure->member, CLIENT);
    const bool may_resolve = parameter_of_type(closure->member, "HttpContext") ||
                             parameter_of_type(closure->member, "IServiceProvider");
    if (!client && !m->start->lent && !parameter_of_type(closure->member, FACTORY) &&
        !(has_parameter_object(closure->member) &&
          node_find(body_to_search(m, closure->member), node_is_member, "CreateClient")) &&
        !(may_resolve && node_find(body_to_search(m, closure->member), names_factory, NULL)))
        return;
    frame_push(m, closure->type,
               closure->home ? closure->home->scope
                             : (CsScope){closure->type->source->project, closure->member->owner},
               NULL, NULL);
    const Values given = parameters_given(m, builder, closure->member);
    if (client && given.items && !is_injected_client(client))
        given.items[client - closure->member->parameters.items] = client_injected(m, client);
    frame_pop(m);
    run_apart(m, handler, given);
}

void typed_client_run(Machine *m, const Value *builder, Registration *registration)
{
    const Value *client = client_new(m, NULL, (Client){.registration = registration});
    const Value *configured = registration->address;
    m->start->making = registration->contract ? registration->contract->name : NULL;
    const Value *typed = container_construct(m, builder, registration->implementation, client);
    registration->in_constructor = registration->address != configured;
    Client *state = client->object->state;
    state->registration = state->use =
        use_of(m, registration->name, registration->contract, registration->implementation);
    methods_run(m, builder, typed);
    if (!state->use->awaits_url || registration->address || !registration->contract)
        return;
    m->start->lent = typed;
    m->start->lent_as = registration->contract->name;
    run_users(m, builder, m->start->lent_as, &(Lending){state, registration->name});
    state->use = use_of(m, registration->name, registration->contract, NULL);
    for (uint32_t i = 0; i < m->start->handlers.count; i++)
        if (parameter_of_type(m->start->handlers.items[i]->closure->member, m->start->lent_as))
            run_handler(m, builder, m->start->handlers.items[i]);
    m->start->lent = NULL;
}

void client_users_run(Machine *m, const Value *builder)
{
    m->start->making = NULL;
    if (!m->start->host->clients.count && !provision_named(m->start->host, CLIENT))
        return;
    run_users(m, builder, FACTORY " " CLIENT, NULL);
    for (uint32_t i = 0; i < m->start->handlers.count; i++)
        run_handler(m, builder, m->start->handlers.items[i]);
}
