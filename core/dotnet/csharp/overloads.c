#include "core/dotnet/csharp/overloads.h"

#include "core/base/text.h"

const CsParameter *cs_parameter_for(const CsMember *member, const char *name, uint32_t index)
{
    const CsParameters *parameters = &member->parameters;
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

bool cs_type_mentions(const CsTypeRef *type, const char *name)
{
    if (!type)
        return false;
    VEC_EACH (argument, type->arguments)
        if (cs_type_mentions(*argument, name))
            return true;
    return text_is(type->name, name);
}

static bool type_arguments_fit(const CsMember *member, const CsTypeRefs *written)
{
    if (written)
        return written->count == member->type_parameters.count;
    VEC_EACH (name, member->type_parameters) {
        bool inferred = false;
        VEC_EACH (parameter, member->parameters)
            inferred |= cs_type_mentions(parameter->type, *name);
        if (!inferred)
            return false;
    }
    return true;
}

static bool is_required(const CsParameter *parameter)
{
    return !parameter->default_value && !parameter->is_params;
}

int cs_overload_score(const CsMember *member, const CsArguments *arguments)
{
    if (!type_arguments_fit(member, arguments->type_arguments))
        return CS_MISFIT;
    int score = arguments->count == member->parameters.count;
    uint32_t required = 0;
    VEC_EACH (parameter, member->parameters)
        required += is_required(parameter);
    for (uint32_t i = 0; i < arguments->count; i++) {
        const CsParameter *parameter = cs_parameter_for(member, arguments->name(arguments->context, i), i);
        if (!parameter)
            return CS_MISFIT;
        const CsFit fit = arguments->fit && !parameter->is_params
                              ? arguments->fit(arguments->context, i, parameter)
                              : CS_POSSIBLE;
        if (fit == CS_MISFIT)
            return CS_MISFIT;
        score += fit;
        required -= required > 0 && is_required(parameter);
    }
    return required ? CS_MISFIT : score;
}
