/* The addresses that a service gives its clients after they are made: whole URLs in requests, and a
 * BaseAddress set on a client from IHttpClientFactory. The classes that hold such a client are made, and each
 * of their methods is run once. */
#include "core/dotnet/flow/hosting/hosts.h"

#define FACTORY "IHttpClientFactory"

/* One user's share of a registered client, which a test can take out of play by replacing that user. */
static Registration *use_of(Machine *m, const char *name, const Typed *contract, const Typed *implementation)
{
    Host *host = m->start->host;
    Registration use = {name, contract, implementation, .in_constructor = true, .is_use = true};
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
}

static const Value *run_method(Machine *m, const Arm *arm)
{
    return call_closure(m, arm->value, arm->values);
}

/* What cannot be followed there is no part of the start-up, and raises no doubt about it. */
static void run_apart(Machine *m, const Value *function, Values arguments)
{
    const Doubt doubt = m->doubt;
    attempt(m, &(Arm){run_method, .value = function, .values = arguments}, NULL);
    m->doubt = doubt;
}

/* The factory for each parameter that takes it, and the host's settings for those that may hold some. */
static Values parameters_given(Machine *m, const Value *builder, const CsMember *function)
{
    Values values = {0};
    VEC_EACH (parameter, function->parameters) {
        const Value *value = container_parameter(m, builder, parameter->type);
        vec_push(m->pool, &values, value);
    }
    return values;
}

static void run_methods(Machine *m, const Value *builder, const Value *object)
{
    for (const Typed *type = object->kind == V_OBJECT ? object->object->type : NULL; type && type->source;
         type = type_base(type))
        VEC_EACH (part, type->source->parts)
            VEC_EACH (member, (*part)->members) {
                if ((*member)->kind != CS_METHOD || !cs_has_body(*member) ||
                    !((*member)->modifiers & (CS_PUBLIC | CS_INTERNAL | CS_OVERRIDE)))
                    continue;
                frame_push_for(m, (Found){type, *member}, object);
                const Value method = {V_CLOSURE,
                                      .closure = &(Closure){*member, .type = type, .self = object}};
                run_apart(m, &method, parameters_given(m, builder, *member));
                frame_pop(m);
            }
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
    run_methods(m, builder, typed);
}

static bool takes_factory(const CsMember *function)
{
    for (uint32_t i = 0; function && i < function->parameters.count; i++)
        if (function->parameters.items[i].type && text_is(function->parameters.items[i].type->name, FACTORY))
            return true;
    return false;
}

static const Provision *provision_of(const Host *host, const char *implementation)
{
    VEC_EACH (provision, host->provisions)
        if (text_is(provision->implementation, implementation))
            return provision;
    return NULL;
}

/* A class of the service's own project that has a base may be a controller or a handler, which nobody
 * registers. Those of its libraries count where the start-up registers them. */
static void run_users_in(Machine *m, const Value *builder, const Project *project, const CsOutline *outline)
{
    const Host *host = builder->object->host;
    bool matters = project == m->project;
    VEC_EACH (name, *cs_outline_names(outline))
        matters = matters || provision_of(host, *name);
    const CsFile *file = matters ? cs_parse(m->world->program, project, outline) : NULL;
    for (uint32_t i = 0; file && i < file->decls.count; i++) {
        const CsDecl *decl = file->decls.items[i];
        const Provision *provision = provision_of(host, decl->name);
        if ((!provision && (project != m->project || !decl->bases.count)) || (decl->modifiers & CS_ABSTRACT))
            continue;
        const Typed *type = type_from_source(m, cs_type_of(m->world->program, project, decl), (TypedList){0});
        bool is_user = type && takes_factory(widest_constructor(type));
        VEC_EACH (member, decl->members)
            is_user |= type && takes_factory(*member);
        if (!is_user)
            continue;
        m->start->making = provision ? provision->name : decl->name;
        m->start->user = type;
        run_methods(m, builder, container_construct(m, builder, type, NULL));
    }
}

void factory_users_run(Machine *m, const Value *builder)
{
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(m->world->program, *project, FACTORY))
            run_users_in(m, builder, *project, *outline);
    m->start->making = NULL;
    m->start->user = NULL;
    VEC_EACH (handler, m->start->handlers)
        if (takes_factory((*handler)->closure->member)) {
            const Closure *closure = (*handler)->closure;
            frame_push(m, closure->type,
                       closure->home ? closure->home->scope
                                     : (CsScope){closure->type->source->project, closure->member->owner},
                       NULL, NULL);
            const Values given = parameters_given(m, builder, closure->member);
            frame_pop(m);
            run_apart(m, *handler, given);
        }
}
