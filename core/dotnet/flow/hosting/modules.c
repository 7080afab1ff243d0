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

/* The nearest of the class and its bases. */
static Found mapping_method_of(const Typed *type)
{
    for (; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts)
            if (mapping_method(*part))
                return (Found){type, mapping_method(*part)};
    return (Found){0};
}

bool is_module(const Typed *type)
{
    return mapping_method_of(type).member;
}

static void add_module(Machine *m, Values *types, const CsType *source)
{
    const Typed *type = type_from_source(m, source, (TypedList){0});
    bool is_new =
        is_module(type) && !(source->modifiers & CS_ABSTRACT) && source->parts.items[0]->kind != CS_INTERFACE;
    VEC_EACH (known, *types)
        is_new &= (*known)->type != type;
    if (is_new)
        vec_push(m->pool, types, value_type(m, type));
}

/* The heirs of an abstract module may do no more than name a path. */
static void add_modules_in(Machine *m, Values *types, const Project *project, const CsFile *file)
{
    CsProgram *program = m->world->program;
    usage_add(m->lookups->usage, file->path);
    VEC_EACH (decl, file->decls) {
        if (!mapping_method(*decl) || (*decl)->kind == CS_INTERFACE)
            continue;
        if ((*decl)->modifiers & CS_ABSTRACT)
            VEC_EACH (heir, *cs_derived(program, m->project, (*decl)->name))
                add_module(m, types, *heir);
        else if ((*decl)->bases.count)
            add_module(m, types, cs_type_of(program, project, *decl));
    }
}

const Value *startup_module_types(Machine *m)
{
    if (!m->start)
        return UNKNOWN;
    if (m->start->modules)
        return m->start->modules;
    CsProgram *program = m->world->program;
    const char *mappers =
        pool_format(m->pool, "MapGet MapPost MapPut MapPatch MapDelete MapMethods MapGroup %s",
                    known_names(MEANS_MODULE));
    Values types = {0};
    cs_prepare(program, &m->project->reachable);
    VEC_EACH (project, m->project->reachable)
        VEC_EACH (outline, *cs_mentioning(program, *project, mappers)) {
            const CsFile *file = cs_parse(program, *project, *outline);
            if (file)
                add_modules_in(m, &types, *project, file);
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

void startup_ran(Machine *m, const CsMember *member, const Value *self)
{
    if (m->start && member->kind == CS_METHOD && member->owner)
        map_put_at(m->pool, &m->start->ran, member->owner, member);
    if (m->start && takes_routes(member))
        map_put_at(m->pool, &m->start->ran,
                   self && self->kind == V_OBJECT ? (const void *)self->object->type : member, member);
}

void partial_method_called(Machine *m, const Call *call)
{
    if (m->start && object_in_role(argument_at(&call->arguments, 0), ROLE_BUILDER))
        m->start->result->partial = true;
}

static void run_module(Machine *m, const Value *builder, const Typed *type, Found method)
{
    const Value *module = instantiate(m, type);
    const Value *prefix =
        module->kind == V_OBJECT ? argument_of_kind(&module->object->arguments, V_TEXT) : NULL;
    if (prefix) /* CarterModule("/orders") */
        builder = mapping_group(m, builder, prefix);
    const Arguments arguments = arguments_of(m, (Values){&builder, 1, 1});
    invoke(m, method, method.member->modifiers & CS_STATIC ? NULL : module, &arguments, NULL);
}

/* Whether the start-up calls a method of that name on something that it has lost track of, or by reflection.
 */
static bool is_called_blindly(const Machine *m, const CsMember *method)
{
    VEC_EACH (call, m->start->result->calls)
        if (text_is(call->name, method->name) || text_is(call->name, "Invoke"))
            return true;
    return false;
}

void startup_modules_run(Machine *m, const Value *builder)
{
    installers_run_registered(m, builder);
    const Values types =
        m->start->finds_modules || m->start->modules ? startup_module_types(m)->object->items : (Values){0};
    VEC_EACH (type, types) {
        const Found method = mapping_method_of((*type)->kind == V_TYPE ? (*type)->type : NULL);
        if (method.member && (m->start->finds_modules || is_called_blindly(m, method.member)) &&
            !map_get_at(&m->start->ran, method.member) && !map_get_at(&m->start->ran, (*type)->type))
            run_module(m, m->start->module_builder ? m->start->module_builder : builder, (*type)->type,
                       method);
    }
}
