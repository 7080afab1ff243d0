/* Classes that map routes and that a start-up finds by reflection: Carter's modules, and home-made ones. */
#include "core/dotnet/flow/hosting/hosts.h"

static bool takes_routes(const CsMember *member)
{
    const CsParameter *first = member->parameters.count ? member->parameters.items : NULL;
    return member->kind == CS_METHOD && !(member->modifiers & CS_PRIVATE) && first && !first->is_this &&
           first->type &&
           text_among(first->type->name, "IEndpointRouteBuilder WebApplication RouteGroupBuilder");
}

static const CsMember *mapping_method(const CsDecl *decl)
{
    VEC_EACH (member, decl->members)
        if (takes_routes(*member))
            return *member;
    return NULL;
}

const Value *startup_module_types(Machine *m)
{
    if (!m->start)
        return UNKNOWN;
    m->start->finds_modules = true;
    if (m->start->modules)
        return m->start->modules;
    CsProgram *program = m->world->program;
    static const char mappers[] = "MapGet MapPost MapPut MapPatch MapDelete MapMethods MapGroup";
    Values types = {0};
    const CsWords words = cs_words(m->pool, mappers);
    usage_add_words(m->lookups->usage, &words);
    cs_prepare(program, &m->project->reachable);
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(program, *project, mappers)) {
            const CsFile *file = cs_parse(program, *project, *outline);
            if (file)
                usage_add(m->lookups->usage, file->path);
            for (uint32_t i = 0; file && i < file->decls.count; i++) {
                const CsDecl *decl = file->decls.items[i];
                if (!decl->bases.count || (decl->modifiers & CS_ABSTRACT) || decl->kind == CS_INTERFACE ||
                    !mapping_method(decl))
                    continue;
                const Value *type =
                    value_type(m, type_from_source(m, cs_type_of(program, *project, decl), (Types){0}));
                vec_push(m->pool, &types, type);
            }
        }
    m->start->modules = list_of(m, types, types.count == 0);
    return m->start->modules;
}

const Value *startup_modules_of(Machine *m, const char *base)
{
    const Values types = startup_module_types(m)->object->items;
    Values modules = {0};
    VEC_EACH (type, types)
        if ((*type)->kind == V_TYPE && type_is(m, (*type)->type, base)) {
            const Value *module = instantiate(m, (*type)->type);
            vec_push(m->pool, &modules, module);
        }
    return list_of(m, modules, modules.count == 0);
}

void startup_ran(Machine *m, const CsMember *member)
{
    if (m->start && takes_routes(member))
        map_put(m->pool, &m->start->ran, pool_format(m->pool, "%p", (const void *)member), member);
}

static void run_module(Machine *m, const Value *builder, Found method)
{
    const Value *module = instantiate(m, method.type);
    const Value *prefix =
        module->kind == V_OBJECT ? argument_of_kind(&module->object->arguments, V_TEXT) : NULL;
    if (prefix) /* CarterModule("/orders") */
        builder = mapping_group(m, builder, prefix);
    const Arguments arguments = arguments_of(m, (Values){&builder, 1, 1});
    invoke(m, method, method.member->modifiers & CS_STATIC ? NULL : module, &arguments, NULL);
}

void startup_modules_run(Machine *m, const Value *builder)
{
    const Values types = m->start->finds_modules ? startup_module_types(m)->object->items : (Values){0};
    VEC_EACH (type, types)
        for (uint32_t i = 0; (*type)->kind == V_TYPE && i < (*type)->type->source->parts.count; i++) {
            const CsMember *method = mapping_method((*type)->type->source->parts.items[i]);
            if (method && !map_get(&m->start->ran, pool_format(m->pool, "%p", (const void *)method)))
                run_module(m, builder, (Found){(*type)->type, method});
        }
}
