#include "core/dotnet/csharp/lower.h"

#include "core/dotnet/csharp/literals.h"

static const Token *token_at(const Lowering *lowering, uint32_t at)
{
    return &lowering->tokens->items[at];
}

static const Phrase *second_child(const Phrase *phrase)
{
    return phrase->child ? phrase->child->next : NULL;
}

/* A node whose a, b and c are the phrase's children. */
static CsNode *with_operands(const Lowering *lowering, CsKind kind, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, kind, phrase);
    const CsNode **operands[] = {&node->first, &node->second, &node->third};
    const Phrase *child = phrase->child;
    for (size_t i = 0; child && i < COUNT_OF(operands); i++, child = child->next)
        *operands[i] = lower_expression(lowering, child);
    return node;
}

static CsNode *with_list(const Lowering *lowering, CsKind kind, const Phrase *phrase, const Phrase *items)
{
    CsNode *node = lower_node(lowering, kind, phrase);
    for (const Phrase *item = items ? items->child : NULL; item; item = item->next)
        lower_append(lowering, node, lower_expression(lowering, item));
    return node;
}

static CsNode *with_type(const Lowering *lowering, CsNode *node, const Phrase *type)
{
    node->type = lower_type(lowering, type);
    return node;
}

static CsNode *with_name(const Lowering *lowering, CsNode *node, const Phrase *name)
{
    node->text = lower_name(lowering, name);
    const CsTypeRefs arguments = lower_type_arguments(lowering, name);
    if (arguments.count)
        node->type_arguments = pool_copy(lowering->pool, &arguments, sizeof arguments);
    return node;
}

CsOp lower_operator(const Lowering *lowering, uint32_t at)
{
    static const struct {
        char spelling[3];
        CsOp op;
    } operators[] = {
        {"==", CS_OP_EQUAL}, {"!=", CS_OP_NOT_EQUAL}, {"<=", CS_OP_LESS_EQUAL}, {">=", CS_OP_GREATER_EQUAL},
        {"<<", CS_OP_OTHER}, {">>", CS_OP_OTHER},     {"??", CS_OP_COALESCE},   {"++", CS_OP_STEP},
        {"--", CS_OP_STEP},  {"=", CS_OP_ASSIGN},     {"+", CS_OP_ADD},         {"-", CS_OP_SUBTRACT},
        {"<", CS_OP_LESS},   {">", CS_OP_GREATER},    {"&", CS_OP_AND},         {"|", CS_OP_OR},
        {"!", CS_OP_NOT},    {"^", CS_OP_CARET},      {"%", CS_OP_REMAINDER},
    };
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_starts(lowering->tokens->text + token_at(lowering, at)->start, operators[i].spelling))
            return operators[i].op;
    return CS_OP_OTHER;
}

static CsNode *with_operator(const Lowering *lowering, CsKind kind, const Phrase *phrase, uint32_t at)
{
    CsNode *node = with_operands(lowering, kind, phrase);
    node->op = lower_operator(lowering, at);
    return node;
}

static CsNode *lower_argument(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *argument = lower_node(lowering, CS_ARGUMENT, phrase);
    const Phrase *value = last_child(phrase);
    if (!value || phrase->broken) {
        argument->value = lower_node(lowering, CS_ERROR, phrase);
        return argument;
    }
    const Phrase *name = value == phrase->child ? NULL : phrase->child;
    if (phrase->rule != RULE_argument && !name && value->rule == RULE_assignment_expression) {
        name = value->child;
        value = last_child(value);
    }
    argument->text = lower_name(lowering, name);
    if (name && token_at(lowering, name->last + 1)->sign == '=')
        argument->op = CS_OP_ASSIGN;
    argument->by_reference =
        value->first > phrase->first && token_among(lowering->tokens, value->first - 1, "out ref");
    argument->by_reference |= value->rule == RULE_ref_expression;
    argument->value = lower_expression(lowering, value);
    return argument;
}

CsNodes lower_arguments(const Lowering *lowering, const Phrase *list)
{
    CsNodes arguments = {0};
    for (const Phrase *item = list ? list->child : NULL; item; item = item->next)
        vec_push(lowering->pool, &arguments, lower_argument(lowering, item));
    return arguments;
}

static CsNode *with_arguments(const Lowering *lowering, CsNode *node, const Phrase *list)
{
    node->list = lower_arguments(lowering, list);
    return node;
}

static CsNode *lower_piece(const Lowering *lowering, uint32_t piece, const Phrase *literal)
{
    CsNode *node = lower_node(lowering, CS_STRING, &(Phrase){.first = piece, .last = piece});
    node->text = literal_value(lowering->pool, lowering->tokens, piece, literal->first, literal->last);
    return node;
}

static void append_piece(const Lowering *lowering, CsNode *node, uint32_t piece, const Phrase *literal)
{
    const CsNode *text = lower_piece(lowering, piece, literal);
    if (*text->text)
        lower_append(lowering, node, text);
}

/* The parser saw a call. An argument that follows no piece of the string is a hole's alignment. */
static CsNode *lower_interpolated(const Lowering *lowering, const Phrase *phrase, const Phrase *holes)
{
    if (holes->broken || token_at(lowering, phrase->last)->kind != TOKEN_STRING_TAIL)
        return lower_node(lowering, CS_ERROR, phrase);
    CsNode *node = lower_node(lowering, CS_INTERPOLATED, phrase);
    EACH_CHILD (hole, holes) {
        const uint8_t before = token_at(lowering, hole->first - 1)->kind;
        if (before == TOKEN_STRING_HEAD || before == TOKEN_STRING_JOIN) {
            append_piece(lowering, node, hole->first - 1, phrase);
            lower_append(lowering, node, lower_expression(lowering, last_child(hole)));
        }
    }
    append_piece(lowering, node, phrase->last, phrase);
    return node;
}

static CsNode *lower_call(const Lowering *lowering, const Phrase *phrase)
{
    const Phrase *arguments = last_child(phrase);
    if (token_at(lowering, arguments->first)->kind == TOKEN_STRING_HEAD)
        return lower_interpolated(lowering, phrase, arguments);
    CsNode *call = with_arguments(lowering, lower_node(lowering, CS_CALL, phrase), arguments);
    call->callee = lower_expression(lowering, phrase->child);
    if (call->callee->kind == CS_MEMBER)
        call->line = call->callee->line;
    if (call->callee->kind != CS_NAME || !text_is(call->callee->text, "nameof") || call->list.count != 1 ||
        !call->list.items[0]->value->text)
        return call;
    CsNode *name = lower_node(lowering, CS_STRING, phrase);
    name->text = call->list.items[0]->value->text;
    return name;
}

static CsNode *lower_access(const Lowering *lowering, const Phrase *phrase)
{
    const Phrase *part = last_child(phrase);
    const bool indexed =
        phrase->rule == RULE_element_access_expression || part->rule == RULE_element_binding_expression;
    CsNode *node = lower_node(lowering, indexed ? CS_INDEX : CS_MEMBER, phrase);
    node->target = lower_expression(lowering, phrase->child);
    node->conditional = token_at(lowering, phrase->child->last + 1)->sign == '?';
    if (indexed)
        return with_arguments(lowering, node, part);
    node->line = token_at(lowering, part->first)->line;
    return with_name(lowering, node, part);
}

static CsNode *lower_new(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = with_type(lowering, lower_node(lowering, CS_NEW, phrase), child_in(phrase, FIELD_type));
    node->initializer = lower_expression(lowering, child_of(phrase, RULE_initializer_expression));
    return with_arguments(lowering, node, child_of(phrase, RULE_argument_list));
}

static CsNode *lower_anonymous(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, CS_ANONYMOUS, phrase);
    EACH_CHILD (item, phrase) {
        CsNode *member = lower_node(lowering, CS_ARGUMENT, item);
        const Phrase *value = item;
        if (item->rule == RULE_assignment_expression)
            value = last_child(item);
        else if (item->next && token_at(lowering, item->last + 1)->sign == '=')
            value = item->next;
        member->value = lower_expression(lowering, value);
        member->end = member->value->end;
        if (value != item)
            member->text = lower_name(lowering, item);
        else if (member->value->kind == CS_NAME || member->value->kind == CS_MEMBER)
            member->text = member->value->text;
        lower_append(lowering, node, member);
        if (value == item->next)
            item = value;
    }
    return node;
}

static CsNode *lower_with(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, CS_WITH, phrase);
    CsNode *changes =
        lower_node(lowering, CS_LIST, &(Phrase){.first = phrase->child->last + 2, .last = phrase->last});
    node->subject = lower_expression(lowering, phrase->child);
    node->changes = changes;
    for (const Phrase *item = phrase->child->next; item; item = item->next) {
        CsNode *change = with_operands(lowering, item->broken ? CS_ERROR : CS_ASSIGN, item);
        change->op = CS_OP_ASSIGN;
        lower_append(lowering, changes, change);
    }
    return node;
}

static CsNode *lower_switch(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, CS_SWITCH, phrase);
    node->subject = lower_expression(lowering, phrase->child);
    for (const Phrase *arm = phrase->child->next; arm; arm = arm->next) {
        CsNode *choice = lower_node(lowering, CS_CASE, arm);
        const bool whole = arm->child && !arm->broken;
        choice->label = whole ? lower_pattern(lowering, arm->child) : lower_node(lowering, CS_ERROR, arm);
        choice->guard = lower_expression(lowering, child_of(arm, RULE_when_clause));
        choice->result = whole ? lower_expression(lowering, last_child(arm)) : choice->label;
        lower_append(lowering, node, choice);
    }
    return node;
}

static CsNode *lower_cast(const Lowering *lowering, const Phrase *phrase, const Phrase *type,
                          const Phrase *value)
{
    CsNode *node = with_type(lowering, lower_node(lowering, CS_CAST, phrase), type);
    node->operand = lower_expression(lowering, value);
    return node;
}

static CsNode *lower_leaf(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = NULL;
    switch (phrase->rule) {
    case RULE_identifier:
    case RULE_generic_name:
    case RULE_predefined_type:
    case RULE_discard:
        return with_name(lowering, lower_node(lowering, CS_NAME, phrase), phrase);
    case RULE_string_literal:
        return lower_piece(lowering, phrase->first, &(Phrase){.first = phrase->first, .last = phrase->first});
    case RULE_integer_literal:
        node = lower_node(lowering, CS_NUMBER, phrase);
        node->text = lower_name(lowering, phrase);
        return node;
    case RULE_boolean_literal:
        return lower_node(lowering, token_is(lowering->tokens, phrase->first, "true") ? CS_TRUE : CS_FALSE,
                          phrase);
    case RULE_null_literal:
    case RULE_default_expression:
        return lower_node(lowering, CS_NULL, phrase);
    case RULE_this:
        return lower_node(lowering, CS_THIS, phrase);
    case RULE_base:
        return lower_node(lowering, CS_BASE, phrase);
    case RULE_range_expression:
        node = with_list(lowering, CS_OTHER, phrase, phrase);
        node->op = CS_OP_RANGE;
        return node;
    default:
        return with_list(lowering, CS_OTHER, phrase, phrase);
    }
}

static CsNode *lower_creation(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = NULL;
    switch (phrase->rule) {
    case RULE_object_creation_expression:
    case RULE_implicit_object_creation_expression:
        return lower_new(lowering, phrase);
    case RULE_anonymous_object_creation_expression:
        return lower_anonymous(lowering, phrase);
    case RULE_array_creation_expression:
    case RULE_implicit_array_creation_expression:
        node = with_list(lowering, CS_LIST, phrase, child_of(phrase, RULE_initializer_expression));
        return with_type(lowering, node, child_in(phrase, FIELD_type));
    case RULE_initializer_expression:
    case RULE_collection_expression:
        return with_list(lowering, CS_LIST, phrase, phrase);
    case RULE_tuple_expression:
        return with_arguments(lowering, lower_node(lowering, CS_TUPLE, phrase), phrase);
    case RULE_with_expression:
        return lower_with(lowering, phrase);
    case RULE_lambda_expression:
    case RULE_anonymous_method_expression:
        node = lower_node(lowering, CS_LAMBDA, phrase);
        node->function = lower_function(lowering, phrase);
        return node;
    case RULE_query_expression:
        node = lower_query(lowering, phrase);
        return node ? node : lower_leaf(lowering, phrase);
    case RULE_declaration_expression:
        node = with_type(lowering, lower_node(lowering, CS_DECLARE, phrase), child_in(phrase, FIELD_type));
        node->text = token_text(lowering->pool, lowering->tokens, phrase->last);
        return node;
    default:
        return lower_leaf(lowering, phrase);
    }
}

CsNode *lower_expression(const Lowering *lowering, const Phrase *phrase)
{
    if (!phrase)
        return NULL;
    if (phrase->rule == RULE_ERROR || phrase->broken)
        return lower_node(lowering, CS_ERROR, phrase);
    switch (phrase->rule) {
    case RULE_invocation_expression:
        return lower_call(lowering, phrase);
    case RULE_member_access_expression:
    case RULE_qualified_name:
    case RULE_element_access_expression:
        return lower_access(lowering, phrase);
    case RULE_conditional_access_expression:
        return last_child(phrase)->rule == RULE_element_binding_expression ? lower_access(lowering, phrase)
                                                                           : lower_leaf(lowering, phrase);
    case RULE_element_binding_expression:
        if (token_at(lowering, phrase->last + 1)->sign != '=') /* the grammar's other reading of `[a, b]` */
            return with_list(lowering, CS_LIST, phrase, phrase);
        return with_arguments(lowering, lower_node(lowering, CS_INDEX, phrase), phrase);
    case RULE_postfix_unary_expression:
        if (token_at(lowering, phrase->last)->sign == '!')
            return lower_expression(lowering, phrase->child);
        return with_operator(lowering, CS_UNARY, phrase, phrase->last - 1);
    case RULE_prefix_unary_expression:
        return with_operator(lowering, CS_UNARY, phrase, phrase->first);
    case RULE_binary_expression:
        return with_operator(lowering, CS_BINARY, phrase, phrase->child->last + 1);
    case RULE_assignment_expression:
        return with_operator(lowering, CS_ASSIGN, phrase, phrase->child->last + 1);
    case RULE_conditional_expression:
        return with_operands(lowering, CS_CONDITIONAL, phrase);
    case RULE_await_expression:
        return with_operands(lowering, CS_AWAIT, phrase);
    case RULE_throw_expression:
        return with_operands(lowering, CS_THROW, phrase);
    case RULE_spread_element:
        return with_operands(lowering, CS_SPREAD, phrase);
    case RULE_cast_expression:
        return lower_cast(lowering, phrase, phrase->child, second_child(phrase));
    case RULE_as_expression:
        return lower_cast(lowering, phrase, second_child(phrase), phrase->child);
    case RULE_typeof_expression:
        return with_type(lowering, lower_node(lowering, CS_TYPEOF, phrase), phrase->child);
    case RULE_is_expression:
    case RULE_is_pattern_expression:
        return lower_is(lowering, phrase);
    case RULE_switch_expression:
        return lower_switch(lowering, phrase);
    case RULE_parenthesized_expression:
    case RULE_checked_expression:
    case RULE_ref_expression:
    case RULE_collection_element:
    case RULE_expression_element:
    case RULE_argument:
    case RULE_alias_qualified_name:
    case RULE_when_clause:
    case RULE_catch_filter_clause:
    case RULE_arrow_expression_clause:
        return phrase->child ? lower_expression(lowering, last_child(phrase)) : lower_leaf(lowering, phrase);
    default:
        return lower_creation(lowering, phrase);
    }
}
