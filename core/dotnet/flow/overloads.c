/* Which method a call means, and which argument goes to which parameter. */
#include "core/dotnet/csharp/overloads.h"
#include "core/dotnet/csharp/calls.h"
#include "core/dotnet/flow/machine.h"

enum { DEEPEST_INTERFACE = 4 };

typedef struct {
    Machine *m;
    const CsMember *member;
    const Arguments *arguments;
} Fitting;

/* A lambda must take as many parameters as the delegate gives. */
static bool arity_fits(const Value *value, const CsTypeRef *type)
{
    if (value->kind != V_CLOSURE || !value->closure->home || !type || !text_among(type->name, "Action Func"))
        return true;
    return value->closure->member->parameters.count + text_is(type->name, "Func") == type->arguments.count;
}

static const char *name_of_argument(const void *context, uint32_t index)
{
    return ((const Fitting *)context)->arguments->items[index].name;
}

static CsFit fit_of_argument(const void *context, uint32_t index, const CsParameter *parameter)
{
    const Fitting *fitting = context;
    const CsMember *member = fitting->member;
    const Value *value = fitting->arguments->items[index].value;
    const char *type = parameter->type ? parameter->type->name : NULL;
    if (strings_have(&member->type_parameters, type) ||
        (member->owner && strings_have(&member->owner->type_parameters, type)))
        return CS_POSSIBLE;
    const Truth fits =
        arity_fits(value, parameter->type) ? value_fits(fitting->m, value, parameter->type) : NO;
    return fits == YES ? CS_CONVERTS : fits == NO ? CS_MISFIT : CS_POSSIBLE;
}

int overload_score(Machine *m, const CsMember *member, const Arguments *arguments, const Call *call)
{
    return cs_overload_score(member, &(CsArguments){arguments->count, call ? call->type_arguments : NULL,
                                                    name_of_argument, fit_of_argument,
                                                    &(Fitting){m, member, arguments}});
}

/* Where the values leave a tie, the types that the arguments are declared with may settle it. */
static const CsMember *member_by_types(const Machine *m, const Call *call)
{
    if (!m->frame || !m->frame->member || !m->frame->scope.decl || !call || !call->node ||
        call->node->kind != CS_CALL)
        return NULL;
    Usage *whole = usage_watch_part();
    if (whole) /* the resolver reads more than declarations */
        usage_watched()->reads_places = true;
    for (const Typed *type = m->frame->type; type; type = type_base(type))
        usage_add_type(usage_watched(), type->source);
    const Frame *callee = frame_as_declared((Expression){call->node, resolver_frame(m)});
    usage_watch(whole);
    return callee ? callee->member : NULL;
}

/* Whether a value says too little of its type. */
static bool has_unknown(const Arguments *arguments)
{
    VEC_EACH (argument, *arguments)
        if (argument->value->kind == V_UNKNOWN || argument->value->kind == V_SYMBOL ||
            argument->value->kind == V_NUMBER ||
            (argument->value->kind == V_PART && argument->value->part->member))
            return true;
    return false;
}

/* A method is likelier to call its overload than itself, and the declaring half of a partial method has no
 * body. */
static bool wins_tie(const Machine *m, const CsMember *member, const CsMember *best,
                     const Arguments *arguments, const Call *call)
{
    if (!cs_has_body(best) || entries_of(m, best) != entries_of(m, member))
        return !cs_has_body(best) || entries_of(m, best) > entries_of(m, member);
    return has_unknown(arguments) && member_by_types(m, call) == member;
}

Found method_find(Machine *m, const Typed *type, const char *name, const Arguments *arguments,
                  const Call *call)
{
    Found best = {0};
    int best_score = -1;
    VEC_EACH (method, type_members(m, type, name)->methods) {
        const int score = overload_score(m, method->member, arguments, call);
        const bool ties = score == best_score && best.member && best.type == method->type;
        if (score > best_score || (ties && wins_tie(m, method->member, best.member, arguments, call))) {
            best = *method;
            best_score = score;
        }
    }
    return best;
}

static Found method_in_bases(Machine *m, const Typed *type, const Call *call, int depth)
{
    Found method = method_find(m, type, call->name, &call->arguments, call);
    if (type && type->source && depth > 0)
        VEC_EACH (part, type->source->parts)
            for (uint32_t i = 0; i < (*part)->bases.count && !method.member; i++) {
                frame_push(m, type, (CsScope){type->source->project, *part}, NULL, NULL);
                const Typed *base = type_from(m, (*part)->bases.items[i]);
                frame_pop(m);
                method = method_in_bases(m, base, call, depth - 1);
            }
    return method;
}

Found interface_method_find(Machine *m, const Typed *type, const Call *call)
{
    return method_in_bases(m, type, call, DEEPEST_INTERFACE);
}

static const Value *gather(Machine *m, const CsMember *member, const CsParameter *parameter,
                           const Arguments *arguments)
{
    Values values = {0};
    for (uint32_t i = 0; i < arguments->count; i++)
        if (cs_parameter_for(member, arguments->items[i].name, i) == parameter) {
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
    TypedList *known = &m->frame->type_arguments;
    if (!declared || value->kind != V_OBJECT)
        return;
    for (uint32_t i = 0; i < known->count; i++) {
        const char *name = member->type_parameters.items[i];
        if (!known->items[i] && text_is(declared->name, name))
            known->items[i] = value->object->type;
        for (const Typed *type = value->object->type; type && !known->items[i]; type = type_base(type))
            for (uint32_t at = 0; at < declared->arguments.count && text_is(type->name, declared->name); at++)
                if (cs_type_mentions(declared->arguments.items[at], name))
                    known->items[i] = typed_argument(type, at);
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
