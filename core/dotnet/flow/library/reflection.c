/* The little reflection that hosts and start-ups use: finding endpoint classes, and closing a generic
 * factory. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/injection.h"

/* The field of a MethodInfo that holds its method. */
#define TARGET "<target>"

static const Value *assembly_of(Machine *m, const Project *project)
{
    const Value *assembly = object_new(m, NULL, ROLE_ASSEMBLY);
    assembly->object->state = (Project *)project;
    return assembly;
}

static const Value *assembly_named(Machine *m, const char *name)
{
    VEC_EACH (project, m->project->reachable)
        if (text_is(project_assembly_name(*project), name))
            return assembly_of(m, *project);
    return assembly_of(m, NULL);
}

static const Value *entry_type(Machine *m, const Value *assembly)
{
    const Project *project = assembly->object->state;
    return project ? value_type(m, type_from_source(m, cs_entry_point(m->world->program, project).type,
                                                    (TypedList){0}))
                   : UNKNOWN;
}

static const Value *assembly_of_type(Machine *m, const Typed *type)
{
    return assembly_of(m, type->source ? type->source->project : NULL);
}

const Value *type_reflect(Machine *m, const Typed *type, const char *name)
{
    const Means means = known_member("Reflection", name).means;
    if (means == MEANS_AS_TEXT)
        return value_plain(m, type->name);
    return means == MEANS_ASSEMBLY ? assembly_of_type(m, type) : NULL;
}

const Value *assembly_member(Machine *m, const Value *assembly, const char *name)
{
    const Means means = known_member("Reflection", name).means;
    if (means == MEANS_LISTS_TYPES)
        return startup_module_types(m);
    if (means == MEANS_SAME)
        return assembly;
    return means == MEANS_ENTRY_TYPE ? entry_type(m, assembly) : NULL;
}

static const Value *close_generic(Machine *m, const Typed *type, const Arguments *given)
{
    TypedList arguments = {0};
    VEC_EACH (argument, *given)
        vec_push(m->pool, &arguments, argument->value->kind == V_TYPE ? argument->value->type : NULL);
    const Typed *only = arguments.count ? arguments.items[0] : NULL;
    return value_type(m, type->source ? type_from_source(m, type->source, arguments)
                                      : type_named(m, type->name, only));
}

static const Value *attribute_of(Machine *m, const Typed *type, const Typed *wanted)
{
    const CsDecl *decl = type->source && wanted && wanted->source ? type->source->parts.items[0] : NULL;
    const Value *found = NULL;
    for (uint32_t i = 0; decl && !found && i < decl->attributes.count; i++) {
        const CsAttribute *attribute = &decl->attributes.items[i];
        frame_push(m, type, (CsScope){type->source->project, decl}, NULL, NULL);
        if (cs_resolve(m->world->program, m->frame->scope, attribute->type) == wanted->source)
            found = attribute_new(m, wanted, &attribute->arguments);
        frame_pop(m);
    }
    return found;
}

static const Value *type_call(Machine *m, const Call *call, Means means)
{
    const Typed *type = call->receiver->type;
    const char *named = value_known_text(argument_at(&call->arguments, 0));
    if (means == MEANS_CLOSES_GENERIC)
        return close_generic(m, type, &call->arguments);
    if (means == MEANS_FINDS_ATTRIBUTE)
        return attribute_of(m, type, call_type_argument(m, call, 0));
    if (means == MEANS_FINDS_METHOD && named && type->source) {
        const Value *method = object_new(m, type_named(m, "MethodInfo", NULL), ROLE_NONE);
        object_add_cell(m, method->object, NULL, TARGET, member_read(m, call->receiver, named));
        return method;
    }
    return means == MEANS_SAME ? call->receiver : NULL;
}

static const Value *create_instance(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0),
                *given = argument_of_kind(&call->arguments, V_TYPE);
    const Typed *type = given ? given->type : call_type_argument(m, call, 0);
    Values rest = {0};
    VEC_EACH (argument, call->arguments)
        if (argument->value != given && argument->value != first)
            vec_push(m->pool, &rest, argument->value);
    return rest.count || object_in_role(first, ROLE_CONTAINER) ? injection_construct(m, first, type, rest)
                                                               : instantiate(m, type);
}

const Value *reflection_static_call(Machine *m, Known known, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (known.means == MEANS_INSTANTIATES)
        return create_instance(m, call);
    if (first->kind == V_TYPE)
        return assembly_of_type(m, first->type);
    return assembly_named(m, known_says(known, "names") ? value_known_text(first) : m->project->name);
}

const Value *reflection_call(Machine *m, const Call *call)
{
    const Value *receiver = call->receiver;
    const Means means = known_member("Reflection", call->name).means;
    if (means == MEANS_LISTS_TYPES)
        return startup_module_types(m);
    if (means == MEANS_TYPE_OF && call->arguments.count == 0) {
        receiver = receiver ? receiver : m->frame->self;
        return receiver && receiver->kind == V_OBJECT ? value_type(m, receiver->object->type) : UNKNOWN;
    }
    if (means == MEANS_TYPE_OF && object_in_role(receiver, ROLE_ASSEMBLY))
        return entry_type(m, receiver); /* any of its types tells the same assembly */
    if (means == MEANS_INVOKES && receiver && receiver->kind == V_OBJECT &&
        object_field(receiver->object, TARGET))
        return call_closure(m, object_field(receiver->object, TARGET),
                            items_of(m, argument_at(&call->arguments, 1)));
    return means && receiver && receiver->kind == V_TYPE ? type_call(m, call, means) : NULL;
}
