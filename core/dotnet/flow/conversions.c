/* What becomes of a value that is stored as a type: `new(…)` is constructed, a tuple's items are named, and
 * the repository's conversion operators run. */
#include "core/dotnet/flow/machine.h"

static bool is_typed_body(const Value *value)
{
    return value->kind == V_PART && value->part->read_as && !value->part->member && !value->part->derived;
}

static bool is_taken_by(Machine *m, const Value *value, const CsMember *conversion)
{
    const CsTypeRef *taken = conversion->parameters.items[0].type;
    if (taken && is_typed_body(value))
        return text_is(taken->name, value->part->read_as->name) ||
               strings_have(&conversion->owner->type_parameters, taken->name);
    return value_fits(m, value, taken) == YES;
}

/* Runs the operator of `owner` that takes the value to one of the types so named; NULL if there is none. */
static const Value *convert_by(Machine *m, const Typed *owner, const Value *value, const char *targets)
{
    const Arguments given = {&(Argument){.value = value}, 1, 1};
    VEC_EACH (conversion, type_members(m, owner, CS_CONVERSION)->methods) {
        const CsMember *member = conversion->member;
        if (!member->type || !text_among(member->type->name, targets) || member->parameters.count != 1 ||
            !is_taken_by(m, value, member))
            continue;
        const Value *converted = invoke(m, *conversion, NULL, &given, NULL);
        return converted == UNKNOWN ? NULL : converted;
    }
    return NULL;
}

const Value *object_converted(Machine *m, const Value *object, const char *targets)
{
    return convert_by(m, object->object->type, object, targets);
}

/* `Link link = "/orders"`, or a wrapper made of a response or its body. */
static const Value *convert_into(Machine *m, const Value *value, const CsTypeRef *declared)
{
    const bool may_convert = value->kind == V_TEXT ||
                             (value->kind == V_PART && value->part->facet == FACET_RESPONSE) ||
                             (is_typed_body(value) && !text_is(value->part->read_as->name, declared->name));
    const Value *converted = may_convert && value_fits(m, value, declared) == MAYBE
                                 ? convert_by(m, type_from(m, declared), value, declared->name)
                                 : NULL;
    return converted ? converted : value;
}

static void name_items(Machine *m, Object *tuple, const CsTypeRef *declared)
{
    for (uint32_t i = 0; i < tuple->items.count && i < declared->arguments.count; i++) {
        const CsTypeRef *element = declared->arguments.items[i];
        if (!element)
            continue;
        tuple->items.items[i] = coerce(m, tuple->items.items[i], element);
        if (element->label && !object_field(tuple, element->label))
            object_add_cell(m, tuple, NULL, element->label, tuple->items.items[i]);
    }
}

static const Value *coerce_object(Machine *m, const Value *value, const CsTypeRef *declared)
{
    Object *object = value->object;
    if (object->role == ROLE_UNTYPED)
        return coerce(m, give_type(m, object, type_from(m, declared)), declared);
    if (object->role == ROLE_TUPLE && text_is(declared->name, "()"))
        name_items(m, object, declared);
    if (object->role == ROLE_LIST && declared->arguments.count == 1)
        VEC_EACH (item, object->items)
            *item = coerce(m, *item, declared->arguments.items[0]);
    const bool differs = object->type && !text_is(object->type->name, declared->name);
    const Value *converted = differs ? object_converted(m, value, declared->name) : NULL;
    return converted ? converted : value;
}

static const Value *coerce_choice(Machine *m, const Value *choice, const CsTypeRef *declared)
{
    const Value *joined = NULL;
    bool has_object = false;
    VEC_EACH (option, choice->options)
        has_object |= (*option)->kind == V_OBJECT;
    for (uint32_t i = 0; has_object && i < choice->options.count; i++)
        joined = value_join(m, joined, coerce(m, choice->options.items[i], declared));
    return joined ? joined : choice;
}

const Value *coerce(Machine *m, const Value *value, const CsTypeRef *declared)
{
    if (!declared)
        return value;
    if (declared->arguments.count == 1 && text_among(declared->name, "Task ValueTask"))
        return coerce(m, value, declared->arguments.items[0]);
    if (value->kind == V_OBJECT)
        return coerce_object(m, value, declared);
    return value->kind == V_CHOICE ? coerce_choice(m, value, declared) : convert_into(m, value, declared);
}
