/* Which method a call means, and which argument goes to which parameter. */
#include "core/dotnet/flow/machine.h"

enum { FITS = 2, EXACT_COUNT = 1 };

static const CsParameter *parameter_for(const CsMember *member, const Arguments *arguments, uint32_t index)
{
    const CsParameters *parameters = &member->parameters;
    const char *name = arguments->items[index].name;
    if (name) {
        VEC_EACH (parameter, *parameters)
            if (text_is(parameter->name, name))
                return parameter;
        return NULL;
    }
    if (index < parameters->count)
        return &parameters->items[index];
    return parameters->count > 0 && vec_last(parameters).is_params ? &vec_last(parameters) : NULL;
}

static bool mentions_type(const CsTypeRef *type, const char *name)
{
    if (!type)
        return false;
    VEC_EACH (argument, type->arguments)
        if (mentions_type(*argument, name))
            return true;
    return text_is(type->name, name);
}

static bool type_arguments_fit(const CsMember *member, const Call *call)
{
    if (call && call->type_arguments)
        return call->type_arguments->count == member->type_parameters.count;
    VEC_EACH (name, member->type_parameters) {
        bool inferred = false;
        VEC_EACH (parameter, member->parameters)
            inferred |= mentions_type(parameter->type, *name);
        if (!inferred)
            return false;
    }
    return true;
}

/* A lambda must take as many parameters as the delegate gives. */
static bool arity_fits(const Value *value, const CsTypeRef *type)
{
    if (value->kind != V_CLOSURE || !value->closure->home || !type || !text_among(type->name, "Action Func"))
        return true;
    return value->closure->member->parameters.count + text_is(type->name, "Func") == type->arguments.count;
}

static Truth argument_fits(Machine *m, const CsMember *member, const CsParameter *parameter,
                           const Value *value)
{
    if (parameter->is_params ||
        (parameter->type && strings_have(&member->type_parameters, parameter->type->name)))
        return MAYBE;
    if (parameter->type && member->owner &&
        strings_have(&member->owner->type_parameters, parameter->type->name))
        return MAYBE;
    return arity_fits(value, parameter->type) ? value_fits(m, value, parameter->type) : NO;
}

int overload_score(Machine *m, const CsMember *member, const Arguments *arguments, const Call *call)
{
    if (!type_arguments_fit(member, call))
        return -1;
    int score = arguments->count == member->parameters.count ? EXACT_COUNT : 0;
    uint32_t required = 0;
    VEC_EACH (parameter, member->parameters)
        required += !parameter->default_value && !parameter->is_params;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const CsParameter *parameter = parameter_for(member, arguments, i);
        const Truth fits = parameter ? argument_fits(m, member, parameter, arguments->items[i].value) : NO;
        if (fits == NO)
            return -1;
        score += fits == YES ? FITS : 0;
        required -= required > 0 && !parameter->default_value && !parameter->is_params;
    }
    return required == 0 ? score : -1;
}

Found method_find(Machine *m, const Type *type, const char *name, const Arguments *arguments,
                  const Call *call)
{
    Found best = {0};
    int best_score = -1;
    VEC_EACH (method, type_members(m, type, name)->methods) {
        const int score = overload_score(m, method->member, arguments, call);
        /* In a tie, a method is likelier to call its overload than itself; and the declaring half of a
         * partial method has no body. */
        const bool ties = score == best_score && best.member && best.type == method->type;
        if (score > best_score || (ties && (!cs_has_body(best.member) ||
                                            entries_of(m, best.member) > entries_of(m, method->member)))) {
            best = *method;
            best_score = score;
        }
    }
    return best;
}

static const Value *gather(Machine *m, const CsMember *member, const CsParameter *parameter,
                           const Arguments *arguments)
{
    Values values = {0};
    for (uint32_t i = 0; i < arguments->count; i++)
        if (parameter_for(member, arguments, i) == parameter) {
            if (!parameter->is_params)
                return arguments->items[i].value;
            vec_push(m->pool, &values, arguments->items[i].value);
        }
    if (attribute_among(&parameter->attributes,
                        "CallerMemberName CallerFilePath CallerLineNumber CallerArgumentExpression"))
        return UNKNOWN;
    if (!parameter->is_params)
        return parameter->default_value ? evaluate(m, parameter->default_value) : UNKNOWN;
    if (values.count == 1 && object_in_role(values.items[0], ROLE_LIST))
        return values.items[0];
    const Value *list = list_of(m, values, false);
    list->object->is_params = values.count != 1; /* a lone argument may be the array itself */
    return list;
}

/* Learns `T` from an argument for a parameter of type `T` or `Something<T>`. */
static void infer_types(Machine *m, const CsMember *member, const CsTypeRef *declared, const Value *value)
{
    Types *known = &m->frame->type_arguments;
    if (!declared || value->kind != V_OBJECT)
        return;
    for (uint32_t i = 0; i < known->count; i++) {
        const char *name = member->type_parameters.items[i];
        if (!known->items[i] && text_is(declared->name, name))
            known->items[i] = value->object->type;
        for (const Type *type = value->object->type; type && !known->items[i]; type = type->base)
            for (uint32_t at = 0; at < declared->arguments.count && text_is(type->name, declared->name); at++)
                if (mentions_type(declared->arguments.items[at], name))
                    known->items[i] = type_argument(type, at);
    }
}

void parameters_bind(Machine *m, const CsMember *member, const Arguments *arguments)
{
    while (m->frame->type_arguments.count < member->type_parameters.count)
        vec_push(m->pool, &m->frame->type_arguments, NULL);
    VEC_EACH (parameter, member->parameters) {
        const Value *value = coerce(m, gather(m, member, parameter, arguments), parameter->type);
        if (member->type_parameters.count > 0)
            infer_types(m, member, parameter->type, value);
        if (parameter->name)
            local_declare(m, parameter->name, value)->declared = parameter->type;
    }
}
