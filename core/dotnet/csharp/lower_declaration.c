#include "core/dotnet/csharp/lower.h"

static CsAttribute lower_attribute(const Lowering *lowering, const Phrase *phrase)
{
    const Token *tokens = lowering->tokens->items;
    CsTypeRef *type = lower_type(lowering, phrase->child);
    if (!type)
        type = pool_copy(lowering->pool, &(CsTypeRef){.name = ""}, sizeof(CsTypeRef));
    type->is_attribute = true;
    type->name = text_without(lowering->pool, type->name, "Attribute");
    return (CsAttribute){
        .type = type,
        .arguments = lower_arguments(lowering, child_of(phrase, RULE_attribute_argument_list)),
        .line = tokens[phrase->first].line,
        .start = tokens[phrase->first].start,
        .end = tokens[phrase->last].end,
    };
}

static void append_attributes(const Lowering *lowering, CsAttributes *attributes, const Phrase *list)
{
    EACH_CHILD (item, list)
        if (item->rule == RULE_attribute)
            vec_push(lowering->pool, attributes, lower_attribute(lowering, item));
}

CsAttributes lower_attributes(const Lowering *lowering, const Phrase *phrase)
{
    CsAttributes attributes = {0};
    EACH_CHILD (list, phrase)
        if (list->rule == RULE_attribute_list)
            append_attributes(lowering, &attributes, list);
    return attributes;
}

static CsParameter lower_parameter(const Lowering *lowering, const Phrase *phrase)
{
    const Phrase *name = child_in(phrase, FIELD_name);
    CsParameter parameter = {
        .name = name ? lower_name(lowering, name) : "_",
        .type = lower_type(lowering, child_in(phrase, FIELD_type)),
        .default_value = lower_initializer(lowering, phrase),
        .attributes = lower_attributes(lowering, phrase),
    };
    EACH_CHILD (item, phrase) {
        if (item->rule != RULE_modifier && item->rule != RULE_ref_type && item->rule != RULE_this)
            continue;
        parameter.is_this |= token_is(lowering->tokens, item->first, "this");
        parameter.by_reference |= token_among(lowering->tokens, item->first, "out ref");
    }
    return parameter;
}

/* A `params` parameter, and a lambda's with a modifier but no type, lie loose among the phrase's children. */
static CsParameters lower_parameters(const Lowering *lowering, const Phrase *phrase)
{
    CsParameters parameters = {0};
    CsParameter loose = {0};
    const Phrase *list = phrase->rule == RULE_indexer_declaration ? child_in(phrase, FIELD_parameters)
                                                                  : child_of(phrase, RULE_parameter_list);
    EACH_CHILD (item, list ? list : phrase) {
        if (item->rule == RULE_parameter) {
            vec_push(lowering->pool, &parameters, lower_parameter(lowering, item));
        } else if (item->rule == RULE_implicit_parameter || (list && item->field == FIELD_name)) {
            loose.name = lower_name(lowering, item);
            loose.by_reference =
                !list && item->first && token_among(lowering->tokens, item->first - 1, "out ref");
            vec_push(lowering->pool, &parameters, loose);
            loose = (CsParameter){0};
        } else if (list && item->rule == RULE_attribute_list) {
            append_attributes(lowering, &loose.attributes, item);
        } else if (list && item->field == FIELD_type) {
            loose.type = lower_type(lowering, item);
            loose.is_params = true;
        }
    }
    return parameters;
}

static Strings lower_type_parameters(const Lowering *lowering, const Phrase *phrase)
{
    Strings names = {0};
    const Phrase *list = child_of(phrase, RULE_type_parameter_list);
    for (const Phrase *item = list ? list->child : NULL; item; item = item->next)
        vec_push(lowering->pool, &names, token_text(lowering->pool, lowering->tokens, item->last));
    return names;
}

static CsMember *new_member(const Lowering *lowering, CsMemberKind kind, const Phrase *phrase,
                            const Phrase *name)
{
    const Token *tokens = lowering->tokens->items;
    CsMember *member = POOL_NEW(lowering->pool, CsMember);
    member->kind = kind;
    member->name = lower_name(lowering, name);
    member->owner = lowering->owner;
    member->attributes = lower_attributes(lowering, phrase);
    member->line = tokens[(name ? name : phrase)->first].line;
    member->start = tokens[phrase->first].start;
    member->end = tokens[phrase->last].end;
    EACH_CHILD (item, phrase)
        if (item->rule == RULE_modifier)
            member->modifiers |= modifier_at(lowering->tokens, item->first);
    return member;
}

static CsNode *lower_chained_call(const Lowering *lowering, const Phrase *phrase, const Phrase *arguments)
{
    CsNode *call = lower_node(lowering, CS_CALL, phrase);
    call->callee = lower_node(lowering, child_of(phrase, RULE_this) ? CS_THIS : CS_BASE, phrase);
    call->list = lower_arguments(lowering, arguments);
    return call;
}

CsMember *lower_function(const Lowering *lowering, const Phrase *phrase)
{
    const bool constructs = phrase->rule == RULE_constructor_declaration;
    const Phrase *returns =
        child_in(phrase, phrase->rule == RULE_method_declaration ? FIELD_returns : FIELD_type);
    const Phrase *chained = child_of(phrase, RULE_constructor_initializer);
    const Phrase *body = child_in(phrase, FIELD_body);
    CsMember *function =
        new_member(lowering, constructs ? CS_CONSTRUCTOR : CS_METHOD, phrase, child_in(phrase, FIELD_name));
    if (returns && returns->first == returns->last && token_is(lowering->tokens, returns->first, "async"))
        function->modifiers |= CS_ASYNC;
    else
        function->type = lower_type(lowering, returns);
    function->type_parameters = lower_type_parameters(lowering, phrase);
    function->parameters = lower_parameters(lowering, phrase);
    function->body = lower_body(lowering, body ? body : child_of(phrase, RULE_block));
    if (chained)
        function->initializer = lower_chained_call(lowering, chained, child_of(chained, RULE_argument_list));
    return function;
}

static CsMember *lower_property(const Lowering *lowering, const Phrase *phrase)
{
    CsMember *property = new_member(lowering, CS_PROPERTY, phrase, child_in(phrase, FIELD_name));
    const Phrase *accessors = child_of(phrase, RULE_accessor_list);
    property->type = lower_type(lowering, child_in(phrase, FIELD_type));
    property->initializer = lower_initializer(lowering, phrase);
    for (const Phrase *accessor = accessors ? accessors->child : NULL; accessor; accessor = accessor->next) {
        const Phrase *body = child_in(accessor, FIELD_body);
        if (body)
            *(token_is(lowering->tokens, body->first - 1, "get") ? &property->body : &property->setter) =
                lower_body(lowering, body);
    }
    return property;
}

static void add_member(const Lowering *lowering, CsDecl *decl, const CsMember *member)
{
    if (member->name)
        vec_push(lowering->pool, &decl->members, member);
}

static void lower_conversion(const Lowering *lowering, CsDecl *decl, const Phrase *phrase)
{
    CsMember *conversion = lower_function(lowering, phrase);
    conversion->name = CS_CONVERSION;
    add_member(lowering, decl, conversion);
}

static void lower_indexer(const Lowering *lowering, CsDecl *decl, const Phrase *phrase)
{
    CsMember *getter = lower_property(lowering, phrase);
    getter->kind = CS_METHOD;
    getter->name = CS_INDEXER_GET;
    getter->modifiers &= ~(unsigned)CS_PUBLIC;
    getter->parameters = lower_parameters(lowering, phrase);
    if (getter->setter) {
        CsMember *setter = pool_copy(lowering->pool, getter, sizeof *getter);
        setter->name = CS_INDEXER_SET;
        setter->body = getter->setter;
        setter->parameters.capacity = setter->parameters.count;
        vec_push(lowering->pool, &setter->parameters, (CsParameter){.name = "value", .type = getter->type});
        add_member(lowering, decl, setter);
    }
    add_member(lowering, decl, getter);
}

static void lower_fields(const Lowering *lowering, CsDecl *decl, const Phrase *phrase)
{
    const Phrase *declaration = child_of(phrase, RULE_variable_declaration);
    const CsTypeRef *type = lower_type(lowering, child_in(declaration, FIELD_type));
    for (const Phrase *item = child_of(declaration, RULE_variable_declarator); item; item = item->next) {
        CsMember *field = new_member(lowering, CS_FIELD, phrase, child_in(item, FIELD_name));
        field->type = type;
        field->initializer = lower_initializer(lowering, item);
        add_member(lowering, decl, field);
    }
}

void lower_member(const Lowering *lowering, CsDecl *decl, const Phrase *phrase)
{
    if (phrase->rule == RULE_field_declaration)
        lower_fields(lowering, decl, phrase);
    else if (phrase->rule == RULE_property_declaration)
        add_member(lowering, decl, lower_property(lowering, phrase));
    else if (phrase->rule == RULE_method_declaration || phrase->rule == RULE_constructor_declaration)
        add_member(lowering, decl, lower_function(lowering, phrase));
    else if (phrase->rule == RULE_conversion_operator_declaration)
        lower_conversion(lowering, decl, phrase);
    else if (phrase->rule == RULE_indexer_declaration)
        lower_indexer(lowering, decl, phrase);
}

static void lower_enum_members(const Lowering *lowering, CsDecl *decl, const Phrase *list)
{
    const CsTypeRef *type = pool_copy(lowering->pool, &(CsTypeRef){.name = decl->name}, sizeof(CsTypeRef));
    EACH_CHILD (item, list) {
        CsMember *member = new_member(lowering, CS_FIELD, item, child_in(item, FIELD_name));
        member->modifiers = CS_PUBLIC | CS_STATIC | CS_CONST;
        member->type = type;
        member->initializer = lower_initializer(lowering, item);
        add_member(lowering, decl, member);
    }
}

void lower_type_head(const Lowering *lowering, CsDecl *decl, const Phrase *phrase)
{
    const Phrase *bases = child_of(phrase, RULE_base_list);
    const Phrase *body = child_in(phrase, FIELD_body);
    const Phrase *arguments = NULL;
    decl->attributes = lower_attributes(lowering, phrase);
    decl->type_parameters = lower_type_parameters(lowering, phrase);
    for (const Phrase *item = bases ? bases->child : NULL; item; item = item->next) {
        const CsTypeRef *base = item->rule == RULE_argument_list ? NULL : lower_type(lowering, item);
        if (base && item->rule != RULE_ERROR)
            vec_push(lowering->pool, &decl->bases, base);
        if (!arguments)
            arguments = item->rule == RULE_argument_list ? item : child_of(item, RULE_argument_list);
    }
    if (child_of(phrase, RULE_parameter_list)) {
        CsMember *primary = new_member(lowering, CS_CONSTRUCTOR, phrase, child_in(phrase, FIELD_name));
        primary->modifiers = CS_PUBLIC;
        primary->attributes = (CsAttributes){0};
        primary->parameters = lower_parameters(lowering, phrase);
        primary->initializer = arguments ? lower_chained_call(lowering, arguments, arguments) : NULL;
        decl->primary = primary;
    }
    if (decl->kind == CS_ENUM && body)
        lower_enum_members(lowering, decl, body);
}
