#include "core/dotnet/csharp/lower.h"

static CsNode *combine(const Lowering *lowering, CsOp op, const CsNode *left, const CsNode *right)
{
    CsNode *node = pool_copy(lowering->pool, &(CsNode){.kind = CS_BINARY, .op = op}, sizeof(CsNode));
    node->left = left;
    node->right = right;
    node->line = left->line;
    node->start = left->start;
    node->end = right->end;
    return node;
}

static void append_subpatterns(const Lowering *lowering, CsNode *pattern, const Phrase *clause)
{
    for (const Phrase *item = clause ? clause->child : NULL; item; item = item->next) {
        CsNode *member = lower_node(lowering, CS_ARGUMENT, item);
        const Phrase *value = item->broken ? NULL : last_child(item);
        member->value = value ? lower_pattern(lowering, value) : lower_node(lowering, CS_ERROR, item);
        if (value && value != item->child)
            member->text = lower_dotted(lowering, (TokenRange){item->first, item->child->last + 1});
        lower_append(lowering, pattern, member);
    }
}

static CsNode *lower_type_pattern(const Lowering *lowering, const Phrase *phrase, const Phrase *type)
{
    CsNode *pattern = lower_node(lowering, CS_PATTERN_TYPE, phrase);
    pattern->type = lower_type(lowering, type);
    if (type != phrase)
        pattern->text = lower_name(lowering, child_in(phrase, FIELD_name));
    pattern->conditional = !pattern->type && phrase->rule != RULE_recursive_pattern;
    append_subpatterns(lowering, pattern, child_of(phrase, RULE_positional_pattern_clause));
    append_subpatterns(lowering, pattern, child_of(phrase, RULE_property_pattern_clause));
    return pattern;
}

/* `left and right`, or `left or right`. A `not` in the right side may have reached over an `or`. */
static CsNode *join(const Lowering *lowering, const Phrase *phrase, const CsNode *left)
{
    const CsNode *right = lower_pattern(lowering, last_child(phrase));
    if (phrase->rule == RULE_or_pattern)
        return combine(lowering, CS_OP_OR, left, right);
    if (last_child(phrase)->rule == RULE_negated_pattern && right->kind == CS_BINARY && right->op == CS_OP_OR)
        return combine(lowering, CS_OP_OR, combine(lowering, CS_OP_AND, left, right->left), right->right);
    return combine(lowering, CS_OP_AND, left, right);
}

/* The grammar lets `not` reach over `and` and `or`; in C# it binds tightest. */
static CsNode *negate(const Lowering *lowering, const Phrase *keyword, const Phrase *operand)
{
    if ((operand->rule == RULE_and_pattern || operand->rule == RULE_or_pattern) && !operand->broken)
        return join(lowering, operand, negate(lowering, keyword, operand->child));
    CsNode *node = lower_node(lowering, CS_UNARY, &(Phrase){.first = keyword->first, .last = operand->last});
    node->op = CS_OP_NOT;
    node->operand = lower_pattern(lowering, operand);
    return node;
}

/* A bare name may be a type or a constant, and only the program could tell: it is left as an expression. */
static bool may_be_constant(const Phrase *type)
{
    return type->rule == RULE_identifier ||
           (type->rule == RULE_qualified_name && child_in(type, FIELD_name) &&
            child_in(type, FIELD_name)->rule == RULE_identifier);
}

/* The grammar reads `A.B(var c)` as a call. */
static CsNode *lower_positional(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *pattern = lower_node(lowering, CS_PATTERN_TYPE, phrase);
    const Phrase *name = phrase->child->child ? last_child(phrase->child) : phrase->child;
    const CsTypeRef type = {.name = lower_name(lowering, name),
                            .qualifier =
                                name == phrase->child
                                    ? NULL
                                    : lower_dotted(lowering, (TokenRange){phrase->first, name->first - 1})};
    pattern->type = pool_copy(lowering->pool, &type, sizeof type);
    append_subpatterns(lowering, pattern, last_child(phrase));
    return pattern;
}

static CsNode *lower_bare(const Lowering *lowering, const Phrase *phrase)
{
    const bool is_type = phrase->rule == RULE_generic_name || phrase->rule == RULE_predefined_type ||
                         phrase->rule == RULE_array_type || phrase->rule == RULE_nullable_type ||
                         (phrase->rule == RULE_qualified_name && !may_be_constant(phrase));
    if (phrase->first == phrase->last && token_is(lowering->tokens, phrase->first, "_"))
        return lower_type_pattern(lowering, phrase, NULL);
    if (phrase->rule == RULE_declaration_expression) {
        CsNode *variable = lower_type_pattern(lowering, phrase, child_in(phrase, FIELD_type));
        variable->text = token_text(lowering->pool, lowering->tokens, phrase->last);
        return variable;
    }
    CsNode *node =
        is_type ? lower_type_pattern(lowering, phrase, phrase) : lower_expression(lowering, phrase);
    return node->kind == CS_CALL && phrase->rule == RULE_invocation_expression
               ? lower_positional(lowering, phrase)
               : node;
}

CsNode *lower_pattern(const Lowering *lowering, const Phrase *phrase)
{
    if (!phrase || phrase->broken)
        return lower_expression(lowering, phrase);
    CsNode *node = NULL;
    switch (phrase->rule) {
    case RULE_constant_pattern:
    case RULE_type_pattern:
    case RULE_parenthesized_pattern:
        return phrase->child ? lower_pattern(lowering, phrase->child)
                             : lower_node(lowering, CS_OTHER, phrase);
    case RULE_declaration_pattern:
    case RULE_recursive_pattern:
    case RULE_var_pattern:
        return lower_type_pattern(lowering, phrase, child_in(phrase, FIELD_type));
    case RULE_negated_pattern:
        return negate(lowering, phrase, phrase->child);
    case RULE_and_pattern:
    case RULE_or_pattern:
        return join(lowering, phrase, lower_pattern(lowering, phrase->child));
    case RULE_relational_pattern:
        node = lower_node(lowering, CS_PATTERN_COMPARE, phrase);
        node->op = lower_operator(lowering, phrase->first);
        node->operand = lower_expression(lowering, phrase->child);
        return node;
    case RULE_list_pattern:
        node = lower_node(lowering, CS_PATTERN_LIST, phrase);
        node->text = lower_name(lowering, child_in(phrase, FIELD_name));
        EACH_CHILD (item, phrase)
            if (item->field != FIELD_name)
                lower_append(lowering, node, lower_pattern(lowering, item));
        return node;
    case RULE_slice_pattern:
        node = lower_node(lowering, CS_SPREAD, phrase);
        node->operand = phrase->child ? lower_pattern(lowering, phrase->child)
                                      : lower_type_pattern(lowering, phrase, NULL);
        return node;
    default:
        return lower_bare(lowering, phrase);
    }
}

/* The pattern stands in the fence that draft_add_tokens() put around it. */
CsNode *lower_is(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *is = lower_node(lowering, CS_IS, phrase);
    is->subject = lower_expression(lowering, phrase->child);
    const Phrase *fence = last_child(phrase);
    const Phrase *inside = last_child(child_of(fence, RULE_property_pattern_clause));
    if (!inside || fence->first != phrase->child->last + 1)
        is->pattern = lower_pattern(lowering, fence);
    else if (fence->broken || fence->child->broken || inside->broken)
        is->pattern = lower_node(lowering, CS_ERROR, fence);
    else
        is->pattern = lower_pattern(lowering, last_child(inside));
    return is;
}

CsNode *lower_designation(const Lowering *lowering, const Phrase *phrase)
{
    if (phrase->rule != RULE_tuple_pattern && phrase->rule != RULE_parenthesized_variable_designation) {
        CsNode *local = lower_node(lowering, CS_DECLARE, phrase);
        local->text = lower_name(lowering, phrase);
        return local;
    }
    CsNode *tuple = lower_node(lowering, CS_TUPLE, phrase);
    EACH_CHILD (item, phrase) {
        CsNode *element = lower_node(lowering, CS_ARGUMENT, item);
        element->value = lower_designation(lowering, item);
        lower_append(lowering, tuple, element);
    }
    return tuple;
}
