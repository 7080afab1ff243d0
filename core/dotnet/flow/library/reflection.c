/* The little reflection that hosts and start-ups use: finding endpoint classes, and closing a generic
 * factory. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/injection.h"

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

const Value *type_reflect(Machine *m, const Typed *type, const char *name)
{
    if (text_is(name, "Name"))
        return value_plain(m, type->name);
    return text_is(name, "Assembly") ? assembly_of(m, type->source ? type->source->project : NULL) : NULL;
}

const Value *assembly_member(Machine *m, const Value *assembly, const char *name)
{
    if (text_among(name, "DefinedTypes ExportedTypes"))
        return startup_module_types(m);
    if (text_is(name, "EntryPoint"))
        return assembly;
    return text_is(name, "DeclaringType") ? entry_type(m, assembly) : NULL;
}

static const Value *type_call(Machine *m, const Call *call)
{
    const Typed *type = call->receiver->type;
    const Value *first = argument_at(&call->arguments, 0);
    if (text_is(call->name, "MakeGenericType")) {
        TypedList arguments = {0};
        VEC_EACH (argument, call->arguments)
            vec_push(m->pool, &arguments, argument->value->kind == V_TYPE ? argument->value->type : NULL);
        const Typed *only = arguments.count ? arguments.items[0] : NULL;
        return value_type(m, type->source ? type_from_source(m, type->source, arguments)
                                          : type_named(m, type->name, only));
    }
    if (text_among(call->name, "AsType GetTypeInfo"))
        return call->receiver;
    if (text_is(call->name, "GetMethod") && value_known_text(first) && type->source) {
        const Value *method = object_new(m, type_named(m, "MethodInfo", NULL), ROLE_NONE);
        object_add_cell(m, method->object, NULL, "Target", member_read(m, call->receiver, first->text));
        return method;
    }
    return NULL;
}

const Value *reflection_call(Machine *m, const Call *call)
{
    const Value *receiver = call->receiver, *first = argument_at(&call->arguments, 0);
    const char *owner = call_class(call);
    if (text_among(call->name, "GetTypes GetExportedTypes"))
        return startup_module_types(m);
    if (text_is(call->name, "GetType") && call->arguments.count == 0) {
        receiver = receiver ? receiver : m->frame->self;
        return receiver && receiver->kind == V_OBJECT ? value_type(m, receiver->object->type) : UNKNOWN;
    }
    if (text_is(call->name, "GetType") && object_in_role(receiver, ROLE_ASSEMBLY))
        return entry_type(m, receiver); /* any of its types tells the same assembly */
    if (text_is(owner, "Assembly"))
        return assembly_named(m, text_is(call->name, "Load") ? value_known_text(first) : m->project->name);
    if (text_among(owner, "Activator ActivatorUtilities") && text_is(call->name, "CreateInstance")) {
        const Value *given = argument_of_kind(&call->arguments, V_TYPE);
        const Typed *type = given ? given->type : call_type_argument(m, call, 0);
        Values rest = {0};
        VEC_EACH (argument, call->arguments)
            if (argument->value != given && argument->value != first)
                vec_push(m->pool, &rest, argument->value);
        return rest.count || object_in_role(first, ROLE_CONTAINER) ? injection_construct(m, first, type, rest)
                                                                   : instantiate(m, type);
    }
    if (receiver && receiver->kind == V_OBJECT && text_is(call->name, "Invoke") &&
        object_field(receiver->object, "Target"))
        return call_closure(m, object_field(receiver->object, "Target"),
                            items_of(m, argument_at(&call->arguments, 1)));
    return receiver && receiver->kind == V_TYPE ? type_call(m, call) : NULL;
}
