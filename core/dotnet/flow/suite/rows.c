/* The data of theories. */
#include "core/dotnet/flow/library/injection.h"
#include "core/dotnet/flow/suite/suite.h"

enum { MOST_ROWS = 4000 };

/* `expected` is what the test must return, or NULL. */
static void add_row(Machine *m, Rows *rows, Values values, const CsMember *method, const Value *expected)
{
    while (values.count < method->parameters.count && !method->parameters.items[values.count].default_value)
        vec_push(m->pool, &values, UNKNOWN);
    Arguments row = arguments_of(m, values);
    if (expected)
        vec_push(m->pool, &row, (Argument){.name = EXPECTED_RESULT, .value = expected});
    if (rows->count < MOST_ROWS)
        vec_push(m->pool, rows, row);
    else
        machine_doubt(m, machine_here(m), "it has more than 4,000 rows");
}

static bool is_customization(Machine *m, const Value *value)
{
    return value->kind == V_TYPE &&
           (type_is(m, value->type, "ICustomization") || type_is(m, value->type, "CompositeCustomization"));
}

/* The fixture that an attribute derived from AutoFixture's hands to its base class, or NULL. */
static const Value *fixture_inside(Machine *m, const Value *attribute, int depth)
{
    for (uint32_t i = 0; attribute->kind == V_OBJECT && depth > 0 && i < attribute->object->arguments.count;
         i++) {
        const Value *given = attribute->object->arguments.items[i].value;
        given = given->kind == V_CLOSURE ? call_closure(m, given, (Values){0}) : given;
        given = object_in_role(given, ROLE_CONTAINER) ? given : fixture_inside(m, given, depth - 1);
        if (given)
            return given;
    }
    return NULL;
}

/* The AutoFixture fixture that fills the parameters which the attribute leaves open; NULL if it has none. */
static const Value *fixture_for(Machine *m, const CsAttribute *attribute)
{
    const Typed *type = type_from(m, attribute->type);
    const bool is_known = type && known_type(type_root(type)->name).means == MEANS_AUTO_DATA;
    if (!is_known && !(type && !type->source && sounds_like_auto_data(type->name)))
        return NULL;
    const Arguments written = evaluate_arguments(m, &attribute->arguments);
    const Value *fixture = type->source ? fixture_inside(m, construct(m, type, written), 2) : NULL;
    if (fixture)
        return fixture;
    fixture = construct(m, type_named(m, "Fixture", NULL), (Arguments){0});
    VEC_EACH (argument, written)
        if (is_customization(m, argument->value))
            injection_customize(m, fixture, argument->value);
    return fixture;
}

static void add_inline(Machine *m, Rows *rows, const CsAttribute *attribute, const CsMember *method,
                       const Value *fixture)
{
    const Arguments written = evaluate_arguments(m, &attribute->arguments);
    Values values = {0};
    const Value *expected = NULL;
    VEC_EACH (argument, written) {
        if (fixture && is_customization(m, argument->value))
            continue;
        if (!argument->node || argument->node->op != CS_OP_ASSIGN)
            vec_push(m->pool, &values, argument->value);
        else if (text_is(argument->name, EXPECTED_RESULT))
            expected = argument->value;
        else if (text_among(argument->name, "Skip Ignore IgnoreReason"))
            return;
    }
    while (fixture && values.count < method->parameters.count) {
        const Typed *type = type_from(m, method->parameters.items[values.count].type);
        const Value *value = injection_give(m, fixture, type);
        if (!value) /* AutoFixture makes a factory as it does any class */
            value = type && text_is(type_root(type)->name, "WebApplicationFactory") ? fixture_of(m, type)
                                                                                    : UNKNOWN;
        vec_push(m->pool, &values, value);
    }
    add_row(m, rows, values, method, expected);
}

static const Value *data_of(Machine *m, const CsAttribute *attribute, const Typed *owner)
{
    const Arguments written = evaluate_arguments(m, &attribute->arguments);
    const Value *name = argument_of_kind(&written, V_TEXT), *holder = argument_of_kind(&written, V_TYPE);
    if (attribute->type && attribute->type->arguments.count)
        holder = value_type(m, type_from(m, attribute->type->arguments.items[0]));
    if (!name) {
        const Value *data =
            holder && holder->kind == V_TYPE ? construct(m, holder->type, (Arguments){0}) : UNKNOWN;
        const Value *enumerated =
            data->kind == V_OBJECT ? call_own_method(m, data, "GetEnumerator", (Values){0}) : NULL;
        return enumerated ? enumerated : data;
    }
    const Value *data = member_read(m, holder ? holder : value_type(m, owner), name->text);
    Values extra = {0};
    VEC_EACH (argument, written)
        if (argument->value != name && argument->value != holder && !argument->name)
            vec_push(m->pool, &extra, argument->value);
    return data->kind == V_CLOSURE ? call_closure(m, data, extra) : data;
}

static void add_data(Machine *m, Rows *rows, const CsAttribute *attribute, Found method)
{
    const Values items = items_of(m, data_of(m, attribute, method.type));
    VEC_EACH (item, items) {
        /* TUnit's rows may be made by functions. */
        const bool is_maker = (*item)->kind == V_CLOSURE && m->project->test_framework == TESTS_TUNIT;
        const Value *row = is_maker ? call_closure(m, *item, (Values){0}) : *item;
        if (row->kind == V_OBJECT && object_field(row->object, "Skip"))
            continue;
        const Object *untyped = object_in_role(row, ROLE_UNTYPED);
        const bool is_row = untyped || object_in_role(row, ROLE_LIST) ||
                            (object_in_role(row, ROLE_TUPLE) && method.member->parameters.count > 1);
        Values values = {0};
        for (uint32_t i = 0; i < (is_row ? method.member->parameters.count : 1); i++) {
            const Value *value = is_row ? item_at(m, row, i) : row;
            vec_push(m->pool, &values, untyped ? argument_at(&untyped->arguments, i) : value);
        }
        add_row(m, rows, values, method.member,
                row->kind == V_OBJECT ? object_field(row->object, EXPECTED_RESULT) : NULL);
    }
}

/* With no data on the method, each parameter may list its own values, as NUnit's [Values] does. */
static Values parameter_values(Machine *m, const CsMember *method)
{
    Values values = {0};
    VEC_EACH (parameter, method->parameters) {
        const CsAttribute *listed = attribute_among(&parameter->attributes, known_names(MEANS_VALUES));
        const Arguments options = listed ? evaluate_arguments(m, &listed->arguments) : (Arguments){0};
        const Value *value = NULL;
        VEC_EACH (option, options)
            value = value_join(m, value, option->value);
        const CsAttribute *source = attribute_among(&parameter->attributes, "ValueSource");
        const Values sourced = source ? items_of(m, data_of(m, source, m->frame->type)) : (Values){0};
        VEC_EACH (item, sourced)
            value = value_join(m, value, *item);
        if (!value && attribute_among(&method->attributes, "ClassDataSource"))
            value = fixture_of(m, type_from(m, parameter->type));
        vec_push(m->pool, &values, value ? value : UNKNOWN);
    }
    return values;
}

/* A data attribute of the repository that is given `params` values is taken to put them first in its row. */
static bool derives_from_data(Machine *m, const CsAttribute *attribute)
{
    const Typed *type = attribute->arguments.count ? type_from(m, attribute->type) : NULL;
    const CsMember *constructor = type && type->source && text_is(type_root(type)->name, "DataAttribute")
                                      ? widest_constructor(type)
                                      : NULL;
    return constructor && constructor->parameters.count && vec_last(&constructor->parameters).is_params;
}

Rows rows_of(Machine *m, Found method)
{
    Rows rows = {0};
    frame_push_for(m, method, NULL);
    VEC_EACH (attribute, method.member->attributes) {
        const char *name = attribute->type && attribute->arguments.count + attribute->type->arguments.count
                               ? attribute->type->name
                               : NULL;
        const Value *fixture = method.member->parameters.count ? fixture_for(m, attribute) : NULL;
        const Means means = name ? attribute_known(attribute).means : MEANS_NOTHING;
        if (fixture || means == MEANS_ROW || (text_is(name, "Test") && !method.member->parameters.count) ||
            derives_from_data(m, attribute))
            add_inline(m, &rows, attribute, method.member, fixture);
        else if (means == MEANS_ROWS)
            add_data(m, &rows, attribute, method);
    }
    if (rows.count == 0)
        add_row(m, &rows, parameter_values(m, method.member), method.member, NULL);
    frame_pop(m);
    return rows;
}
