#include "core/dotnet/csharp/lower.h"

CsNode *lower_initializer(const Lowering *lowering, const Phrase *phrase)
{
    const Phrase *value = last_child(phrase);
    if (phrase && phrase->broken)
        return lower_node(lowering, CS_ERROR, phrase);
    return value && value->first > phrase->first && lowering->tokens->items[value->first - 1].sign == '='
               ? lower_expression(lowering, value)
               : NULL;
}

static CsNode *lower_declarator(const Lowering *lowering, const Phrase *phrase, const CsTypeRef *type)
{
    if (phrase->rule != RULE_variable_declarator || !phrase->child)
        return lower_node(lowering, CS_ERROR, phrase);
    CsNode *target = lower_designation(lowering, phrase->child);
    if (target->kind == CS_DECLARE) {
        target->type = type;
        target->value = lower_initializer(lowering, phrase);
        target->end = lowering->tokens->items[phrase->last].end;
        return target;
    }
    CsNode *assignment = lower_node(lowering, CS_ASSIGN, phrase);
    assignment->op = CS_OP_ASSIGN;
    assignment->left = target;
    assignment->right = lower_initializer(lowering, phrase);
    return assignment->right ? assignment : lower_node(lowering, CS_ERROR, phrase);
}

/* Adds a declaration's locals, or an expression, to the parent's list as statements. */
static void append_locals(const Lowering *lowering, CsNode *parent, const Phrase *phrase)
{
    if (phrase->rule != RULE_variable_declaration || !phrase->child) {
        lower_append(lowering, parent, lower_statement(lowering, phrase));
        return;
    }
    const CsTypeRef *type = lower_type(lowering, phrase->child);
    for (const Phrase *item = phrase->child->next; item; item = item->next) {
        CsNode *local = lower_declarator(lowering, item, type);
        local->statement = true;
        lower_append(lowering, parent, local);
    }
}

static CsNode *lower_block(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *block = lower_node(lowering, CS_BLOCK, phrase);
    EACH_CHILD (item, phrase)
        append_locals(lowering, block, item);
    return block;
}

static CsNode *lower_locals(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *block = lower_node(lowering, CS_BLOCK, phrase);
    block->flat = true;
    append_locals(lowering, block, last_child(phrase));
    return block->list.count == 1 ? pool_copy(lowering->pool, block->list.items[0], sizeof(CsNode)) : block;
}

static CsNode *lower_label(const Lowering *lowering, const Phrase *section)
{
    if (section->child && token_is(lowering->tokens, section->first, "case"))
        return lower_pattern(lowering, section->child);
    CsNode *any =
        lower_node(lowering, CS_PATTERN_TYPE, &(Phrase){.first = section->first, .last = section->first});
    any->conditional = true;
    return any;
}

/* Joins labels into a balanced tree, so that hundreds of them nest only a few levels. */
static const CsNode *join_labels(const Lowering *lowering, const CsNode *const *labels, size_t count)
{
    if (count == 1)
        return labels[0];
    CsNode either = {.kind = CS_BINARY, .op = CS_OP_OR, .line = labels[0]->line, .start = labels[0]->start};
    either.end = labels[count - 1]->end;
    either.left = join_labels(lowering, labels, (count + 1) / 2);
    either.right = join_labels(lowering, labels + (count + 1) / 2, count / 2);
    return pool_copy(lowering->pool, &either, sizeof either);
}

/* The grammar gives each label a section of its own; those without statements fall through. */
static CsNode *lower_switch(const Lowering *lowering, const Phrase *phrase)
{
    const Phrase *body = last_child(phrase);
    CsNode *node = lower_node(lowering, body->broken ? CS_ERROR : CS_SWITCH_STATEMENT, phrase);
    node->subject = lower_expression(lowering, phrase->child);
    CsNodes labels = {0};
    EACH_CHILD (section, body) {
        const Phrase *guard = child_of(section, RULE_when_clause);
        Phrase *first = section->child;
        if (first && token_is(lowering->tokens, section->first, "case"))
            first = guard ? guard->next : first->next;
        vec_push(lowering->pool, &labels, lower_label(lowering, section));
        if (!first && section->next)
            continue;
        CsNode *choice = lower_node(lowering, CS_CASE, section);
        choice->label = join_labels(lowering, labels.items, labels.count);
        choice->guard = labels.count == 1 ? lower_expression(lowering, guard) : NULL;
        choice->result =
            lower_block(lowering, &(Phrase){.first = section->first, .last = section->last, .child = first});
        lower_append(lowering, node, choice);
        labels.count = 0;
    }
    return node;
}

static CsNode *lower_loop(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *loop = lower_node(lowering, CS_LOOP, phrase);
    CsNode *steps = NULL;
    loop->conditional = phrase->rule != RULE_do_statement;
    loop->condition = lower_expression(lowering, child_in(phrase, FIELD_condition));
    loop->body = lower_statement(lowering, child_in(phrase, FIELD_body));
    EACH_CHILD (item, phrase) {
        if (item->field == FIELD_initializer)
            append_locals(lowering, loop, item);
        if (item->field != FIELD_update)
            continue;
        steps = steps ? steps : lower_node(lowering, CS_BLOCK, item);
        append_locals(lowering, steps, item);
    }
    loop->step = steps && steps->list.count == 1 ? steps->list.items[0] : steps;
    return loop;
}

static CsNode *lower_foreach(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *loop = lower_node(lowering, CS_FOREACH, phrase);
    const Phrase *left = child_in(phrase, FIELD_left);
    const Phrase *type = child_in(phrase, FIELD_type);
    CsNode *variable = type && left ? lower_designation(lowering, left) : lower_expression(lowering, left);
    if (variable && variable->kind == CS_DECLARE)
        variable->type = lower_type(lowering, type);
    loop->subject = lower_expression(lowering, child_in(phrase, FIELD_right));
    loop->body = lower_statement(lowering, child_in(phrase, FIELD_body));
    loop->variable = variable;
    return loop;
}

static CsNode *lower_try(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, CS_TRY, phrase);
    node->attempt = lower_statement(lowering, phrase->child);
    node->finally = lower_statement(lowering, last_child(child_of(phrase, RULE_finally_clause)));
    EACH_CHILD (clause, phrase) {
        if (clause->rule != RULE_catch_clause)
            continue;
        const Phrase *caught = child_of(clause, RULE_catch_declaration);
        CsNode *handler = lower_node(lowering, CS_CATCH, clause);
        handler->type = lower_type(lowering, child_in(caught, FIELD_type));
        handler->text = lower_name(lowering, child_in(caught, FIELD_name));
        handler->condition = lower_expression(lowering, child_of(clause, RULE_catch_filter_clause));
        handler->body = lower_statement(lowering, last_child(clause));
        lower_append(lowering, node, handler);
    }
    return node;
}

static CsNode *lower_jump(const Lowering *lowering, CsKind kind, const Phrase *phrase)
{
    CsNode *node = lower_node(lowering, kind, phrase);
    node->value = lower_expression(lowering, phrase->child);
    return node;
}

static CsNode *lower_by_rule(const Lowering *lowering, const Phrase *phrase)
{
    CsNode *node = NULL;
    switch (phrase->rule) {
    case RULE_block:
    case RULE_using_statement:
    case RULE_lock_statement:
    case RULE_fixed_statement:
    case RULE_empty_statement:
        return lower_block(lowering, phrase);
    case RULE_expression_statement:
        return lower_expression(lowering, phrase->child);
    case RULE_local_declaration_statement:
        return lower_locals(lowering, phrase);
    case RULE_checked_statement:
    case RULE_unsafe_statement:
    case RULE_labeled_statement:
        return lower_statement(lowering, last_child(phrase));
    case RULE_if_statement:
        node = lower_node(lowering, CS_IF, phrase);
        node->condition = lower_expression(lowering, child_in(phrase, FIELD_condition));
        node->then = lower_statement(lowering, child_in(phrase, FIELD_consequence));
        node->otherwise = lower_statement(lowering, child_in(phrase, FIELD_alternative));
        return node;
    case RULE_switch_statement:
        return lower_switch(lowering, phrase);
    case RULE_for_statement:
    case RULE_while_statement:
    case RULE_do_statement:
        return lower_loop(lowering, phrase);
    case RULE_foreach_statement:
        return lower_foreach(lowering, phrase);
    case RULE_try_statement:
        return lower_try(lowering, phrase);
    case RULE_return_statement:
        return lower_jump(lowering, CS_RETURN, phrase);
    case RULE_throw_statement:
        return lower_jump(lowering, CS_THROW, phrase);
    case RULE_yield_statement:
        return lower_jump(lowering, phrase->child ? CS_YIELD : CS_RETURN, phrase);
    case RULE_break_statement:
        return lower_node(lowering, CS_BREAK, phrase);
    case RULE_continue_statement:
        return lower_node(lowering, CS_CONTINUE, phrase);
    case RULE_goto_statement:
        node = lower_node(lowering, CS_OTHER, phrase);
        node->op = CS_OP_GOTO;
        return node;
    case RULE_local_function_statement:
        node = lower_node(lowering, CS_FUNCTION, phrase);
        node->function = lower_function(lowering, phrase);
        return node;
    default:
        return lower_expression(lowering, phrase);
    }
}

CsNode *lower_statement(const Lowering *lowering, const Phrase *phrase)
{
    if (!phrase)
        return NULL;
    CsNode *node = phrase->broken && phrase->rule != RULE_block ? NULL : lower_by_rule(lowering, phrase);
    if (!node)
        node = lower_node(lowering, CS_ERROR, phrase);
    node->statement = true;
    node->start = lowering->tokens->items[phrase->first].start;
    node->end = lowering->tokens->items[phrase->last].end;
    return node;
}

CsNode *lower_body(const Lowering *lowering, const Phrase *phrase)
{
    return phrase && phrase->rule == RULE_block ? lower_statement(lowering, phrase)
                                                : lower_expression(lowering, phrase);
}
