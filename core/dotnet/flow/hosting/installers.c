/* Parts of a start-up that Main does not call itself: a container's modules, start-up filters, and classes
 * that a framework or reflection finds. */
#include "core/dotnet/csharp/search.h"
#include "core/dotnet/flow/hosting/hosts.h"

/* A parameter of a package's type, such as a module's context, leads to the builder too. */
static const Value *run_with_builder(Machine *m, const Value *builder, const Value *object, Found method)
{
    frame_push_for(m, method, NULL);
    Values values = {0};
    VEC_EACH (parameter, method.member->parameters) {
        const Typed *type = type_from(m, parameter->type);
        const bool is_context = type && !type->source && !type->arguments.count && !values.count;
        const Value *value = container_resolve(m, builder, type);
        vec_push(m->pool, &values, value == UNKNOWN && is_context ? builder : value);
    }
    frame_pop(m);
    const Arguments arguments = arguments_of(m, values);
    return invoke(m, method, object, &arguments, NULL);
}

void installer_run(Machine *m, const Value *builder, const Value *type_or_object, const char *method)
{
    const Value *object = type_or_object;
    if (object->kind == V_TYPE)
        object = container_construct(m, builder, object->type, NULL);
    Found last = {0};
    VEC_EACH (found, type_members(m, object->kind == V_OBJECT ? object->object->type : NULL, method)->methods)
        last = !last.member || last.type == found->type ? *found : last;
    if (last.member)
        run_with_builder(m, builder, object, last);
}

static bool may_build_web_host(Machine *m, const Provision *provision)
{
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(m->world->program, *project, known_names(MEANS_WEB_HOST)))
            if (provision->implementation &&
                strings_have(cs_outline_names(*outline), provision->implementation))
                return true;
    return false;
}

void installers_run_registered(Machine *m, const Value *builder)
{
    const Host *host = builder->object->host;
    for (uint32_t i = 0, count = host->provisions.count; i < count; i++) {
        const Provision provision = host->provisions.items[i];
        const bool is_filter = text_is(provision.name, "IStartupFilter");
        if (!is_filter && !(text_is(provision.name, "IHostedService") && may_build_web_host(m, &provision)))
            continue;
        m->start->user = provision_class(m, &provision);
        const Value *object = container_construct(m, builder, m->start->user, NULL), *next = UNKNOWN;
        const Value *action = is_filter && object->kind == V_OBJECT
                                  ? call_own_method(m, object, "Configure", (Values){&next, 1, 1})
                                  : NULL;
        if (action)
            call_closure_with(m, action, builder);
        else
            methods_run(m, builder, object);
    }
    m->start->user = NULL;
}

/* A package's base class says that its framework calls the class. Reflection may find any that has a base. */
static bool may_be_found(Machine *m, const Typed *type)
{
    const Project *project = type->source->project;
    const bool reflects = m->start->modules || m->start->scans;
    return reflects ||
           (!type_root(type)->source &&
            (project == m->project || cs_mentioning(m->world->program, m->project, type->name)->count));
}

static void run_if_unreached(Machine *m, const Value *builder, const Project *project, const CsDecl *decl)
{
    if (!decl->bases.count || (decl->modifiers & CS_ABSTRACT) || decl->kind == CS_INTERFACE)
        return;
    const Typed *type = type_from_source(m, cs_type_of(m->world->program, project, decl), (TypedList){0});
    if (!type || map_get_at(&m->start->ran, decl) || !may_be_found(m, type))
        return;
    VEC_EACH (member, decl->members)
        if (node_find(body_to_search(m, *member), node_is_member, known_names(MEANS_REGISTERS_CLIENT))) {
            m->start->user = type;
            const Value *object = container_construct(m, builder, type, NULL);
            VEC_EACH (method, decl->members)
                if ((*method)->kind == CS_METHOD && ((*method)->modifiers & (CS_PUBLIC | CS_OVERRIDE)))
                    run_with_builder(m, builder, object, (Found){type, *method});
            m->start->user = NULL;
            return;
        }
}

void installers_run_unreached(Machine *m, const Value *builder)
{
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(m->world->program, *project, known_names(MEANS_REGISTERS_CLIENT))) {
            const CsFile *file = cs_parse(m->world->program, *project, *outline);
            for (uint32_t i = 0; file && i < file->decls.count; i++)
                run_if_unreached(m, builder, *project, file->decls.items[i]);
        }
}
