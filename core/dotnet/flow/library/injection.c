#include "core/dotnet/flow/library/injection.h"

#include "core/dotnet/flow/hosting/hosts.h"

/* The field that holds the type for which `Customize<T>` is running. */
#define CUSTOMIZED "<customized>"

static const Value *find(const Value *container, const char *key)
{
    const Object *object = object_in_role(container, ROLE_CONTAINER);
    for (uint32_t i = object ? object->items.count : 0; i > 0; i--) {
        const Object *pair = object_in_role(object->items.items[i - 1], ROLE_TUPLE);
        if (pair && text_is(pair->items.items[0]->text, key))
            return pair->items.items[1];
    }
    return NULL;
}

static void keep(Machine *m, const Value *container, const char *key, const Value *value)
{
    if (key)
        list_put(m, container->object, value_plain(m, key), value);
}

static const Value *take_fitting(Machine *m, Values *given, const CsTypeRef *type)
{
    VEC_EACH (value, *given)
        if (*value && value_fits(m, *value, type) == YES) {
            const Value *taken = *value;
            *value = NULL;
            return taken;
        }
    return NULL;
}

const Value *injection_construct(Machine *m, const Value *container, const Typed *type, Values given)
{
    const CsMember *constructor = type && type->source ? widest_constructor(type) : NULL;
    Values values = {0};
    if (constructor) {
        frame_push_for(m, (Found){type, constructor}, NULL);
        VEC_EACH (parameter, constructor->parameters) {
            const Value *value = take_fitting(m, &given, parameter->type);
            value = value ? value : injection_give(m, container, type_from(m, parameter->type));
            vec_push(m->pool, &values, value ? value : UNKNOWN);
        }
        frame_pop(m);
    }
    return construct(m, type, arguments_of(m, values));
}

static bool takes_registered(const Value *container, const Typed *type)
{
    const CsMember *constructor = type->source ? widest_constructor(type) : NULL;
    for (uint32_t i = 0; constructor && i < constructor->parameters.count; i++)
        if (constructor->parameters.items[i].type &&
            find(container, constructor->parameters.items[i].type->name))
            return true;
    return false;
}

static const Value *make(Machine *m, const Value *container, const Value *recipe)
{
    if (recipe->kind == V_CLOSURE)
        return call_closure_with(m, recipe, container);
    const Typed *type = recipe->type;
    const Value *client = find(container, "HttpClient");
    if (type->source && type->source->parts.items[0]->kind != CS_INTERFACE)
        return injection_construct(m, container, type, (Values){0});
    /* Refit implements it, or a generator whose output is not here. */
    const Value *wrapper =
        client ? wrapper_new(m, type, &(Arguments){&(Argument){.value = client}, 1, 1}) : NULL;
    return wrapper ? wrapper : UNKNOWN;
}

const Value *injection_find(Machine *m, const Value *container, const Typed *type)
{
    const Value *kept = find(container, type->name);
    if (!kept || (kept->kind != V_CLOSURE && kept->kind != V_TYPE))
        return kept;
    keep(m, container, type->name, UNKNOWN); /* so that a circle ends */
    kept = make(m, container, kept);
    keep(m, container, type->name, kept);
    return kept;
}

const Value *injection_give(Machine *m, const Value *container, const Typed *type)
{
    if (type && !find(container, type->name) && takes_registered(container, type))
        keep(m, container, type->name, value_type(m, type));
    return type ? injection_find(m, container, type) : NULL;
}

void injection_customize(Machine *m, const Value *container, const Value *customization)
{
    if (customization->kind == V_TYPE)
        customization = construct(m, customization->type, (Arguments){0});
    if (customization->kind != V_OBJECT ||
        call_own_method(m, customization, "Customize", (Values){&container, 1, 1}))
        return;
    VEC_EACH (part, customization->object->arguments) /* of a CompositeCustomization */
        if (part->value->kind == V_OBJECT && machine_enter(m)) {
            injection_customize(m, container, part->value);
            machine_leave(m);
        }
}

static void customize(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (first->kind != V_CLOSURE) {
        injection_customize(m, call->receiver, first);
        return;
    }
    object_set(m, call->receiver->object, CUSTOMIZED, value_type(m, call_type_argument(m, call, 0)));
    call_closure_with(m, first, call->receiver);
    object_set(m, call->receiver->object, CUSTOMIZED, NULL_VALUE);
}

static void register_given(Machine *m, const Call *call, bool is_reversed)
{
    const Value *container = call->receiver, *first = argument_at(&call->arguments, 0);
    const Value *customized = object_field(container->object, CUSTOMIZED);
    const uint32_t types = call->type_arguments ? call->type_arguments->count : 0;
    const Typed *contract = call_type_argument(m, call, is_reversed && types > 1);
    const Value *kept = call->arguments.count
                            ? first
                            : value_type(m, call_type_argument(m, call, is_reversed ? 0 : types - 1));
    if (!contract && customized && customized->kind == V_TYPE)
        contract = customized->type;
    else if (!contract && kept->kind == V_CLOSURE)
        kept = call_closure_with(m, kept, container);
    const char *key = value_known_text(argument_at(&call->arguments, 1));
    keep(m, container,
         key                     ? key
         : contract              ? contract->name
         : call->arguments.count ? argument_type_name(m, call->arguments.items)
                                 : NULL,
         kept);
    /* Where the type that C# infers is not told, the object stands for each that it is. */
    for (const Typed *type = !key && !contract && kept->kind == V_OBJECT ? kept->object->type : NULL; type;
         type = type_base(type))
        keep(m, container, type->name, kept);
}

static const Value *resolve(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (first->kind == V_TEXT)
        return find(call->receiver, first->text);
    return injection_give(m, call->receiver,
                          first->kind == V_TYPE ? first->type : call_type_argument(m, call, 0));
}

const Value *injection_call(Machine *m, const Call *call)
{
    const Value *container = call->receiver, *first = argument_at(&call->arguments, 0), *found = NULL;
    const Known known = known_member(type_root(container->object->type)->name, call->name);
    switch (known.means) {
    case MEANS_REGISTERS:
        register_given(m, call, text_is(known.detail, "reversed"));
        return container;
    case MEANS_REGISTERS_CLIENT:
        if (call->type_arguments)
            register_given(m, &(Call){.receiver = container, .type_arguments = call->type_arguments}, false);
        return container;
    case MEANS_REGISTERS_HANDLER:
        keep(m, container, "HttpClient", client_over(m, call_closure_with(m, first, container)));
        return container;
    case MEANS_PUTS:
        keep(m, container, value_known_text(first), argument_at(&call->arguments, 1));
        return container;
    case MEANS_CUSTOMIZES:
        customize(m, call);
        return container;
    case MEANS_RESOLVES:
        found = resolve(m, call);
        return found ? found : stray_call(m, call);
    case MEANS_TRIES_TO_RESOLVE:
        found = resolve(m, call);
        argument_set_out(m, call, found ? found : UNKNOWN);
        return found && !container->object->open ? value_bool(true) : UNKNOWN;
    default:
        return known.means == MEANS_SAME ? container : NULL;
    }
}

const Value *injection_member(const Value *container, const char *name)
{
    return known_member(type_root(container->object->type)->name, name).means == MEANS_SAME ? container
                                                                                            : NULL;
}
