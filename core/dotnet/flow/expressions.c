#include "core/dotnet/flow/outside.h"

#include <stdlib.h>

static const Value *evaluate_link(Machine *m, const CsNode *node, bool chained);

static const Value *evaluate_number(Machine *m, const CsNode *node)
{
    const char *digits = strchr(node->text, '_') ? text_replace(m->pool, node->text, "_", "") : node->text;
    return value_number(m, strtod(digits, NULL), NULL);
}

static const Value *evaluate_interpolation(Machine *m, const CsNode *node)
{
    const Value *text = value_text(m, "", machine_at(m, node));
    VEC_EACH (piece, node->list) {
        const Value *value = evaluate(m, *piece);
        if (node->list.count == 1 && value->kind == V_PART)
            return value;
        text = value_concat(m, text, value);
    }
    return text;
}

Arguments evaluate_arguments(Machine *m, const CsNodes *nodes)
{
    Arguments arguments = {0};
    VEC_EACH (item, *nodes) {
        const CsNode *node = *item;
        const bool wrapped = node->kind == CS_ARGUMENT;
        const Value *value = evaluate(m, wrapped ? node->value : node);
        vec_push(m->pool, &arguments, (Argument){wrapped ? node->text : NULL, value, wrapped ? node : NULL});
    }
    return arguments;
}

/* An anonymous object or a tuple. */
static const Value *evaluate_record(Machine *m, const CsNode *node, Role role)
{
    const Value *record = object_new(m, NULL, role);
    const Arguments members = evaluate_arguments(m, &node->list);
    VEC_EACH (member, members) {
        const CsNode *written = member->node ? member->node->value : NULL;
        const char *name = member->name;
        if (!name && written && (written->kind == CS_NAME || written->kind == CS_MEMBER))
            name = written->text;
        vec_push(m->pool, &record->object->items, member->value);
        if (name)
            object_add_cell(m, record->object, NULL, name, member->value);
    }
    return record;
}

static const Value *evaluate_list(Machine *m, const CsNode *node)
{
    const Value *list = list_of(m, (Values){0}, false);
    object_initialize(m, list, node);
    return coerce(m, list, node->type);
}

static const Value *evaluate_with(Machine *m, const CsNode *node)
{
    const Value *original = evaluate(m, node->subject);
    if (original->kind == V_PART) { /* what the copy does not set is still the body's */
        const Value *copy = object_new(m, NULL, ROLE_NONE);
        object_add_cell(m, copy->object, NULL, SINK_CONTENT, original);
        object_initialize(m, copy, node->changes);
        return copy;
    }
    if (original->kind != V_OBJECT) {
        object_initialize(m, UNKNOWN, node->changes);
        return original;
    }
    const Value *copy = object_new(m, original->object->type, original->object->role);
    copy->object->arguments = original->object->arguments;
    for (const Cell *cell = original->object->fields; cell; cell = cell->next)
        object_add_cell(m, copy->object, cell->owner, cell->name, cell->value);
    object_initialize(m, copy, node->changes);
    return copy;
}

static const Value *evaluate_lambda(Machine *m, const CsNode *node)
{
    Closure *closure = POOL_NEW(m->pool, Closure);
    *closure = (Closure){node->function, m->frame, m->frame->locals, m->frame->type, m->frame->self, NULL};
    Value *value = value_new(m, V_CLOSURE);
    value->closure = closure;
    return value;
}

static void deconstruct(Machine *m, const CsNode *tuple, const Value *value)
{
    const Typed *type = value->kind == V_OBJECT ? value->object->type : NULL;
    VEC_EACH (method, type_members(m, type, "Deconstruct")->methods)
        if (method->member->parameters.count == tuple->list.count) {
            Arguments outputs = {0};
            VEC_EACH (target, tuple->list) {
                const CsNode out = {CS_ARGUMENT, .by_reference = true,
                                    .value = (*target)->kind == CS_ARGUMENT ? (*target)->value : *target};
                vec_push(m->pool, &outputs, (Argument){NULL, UNKNOWN, pool_copy(m->pool, &out, sizeof out)});
            }
            invoke(m, *method, value, &outputs, NULL);
            return;
        }
    for (uint32_t i = 0; i < tuple->list.count; i++) {
        const CsNode *target = tuple->list.items[i];
        assign(m, target->kind == CS_ARGUMENT ? target->value : target, item_at(m, value, i));
    }
}

void assign(Machine *m, const CsNode *target, const Value *value)
{
    if (!target)
        return;
    switch (target->kind) {
    case CS_DECLARE:
        if (target->text)
            local_declare(m, target->text, coerce(m, value, target->type))->declared = target->type;
        break;
    case CS_NAME:
        name_write(m, target->text, value);
        break;
    case CS_MEMBER:
        member_write(m, evaluate(m, target->target), target->text, value);
        break;
    case CS_INDEX: {
        const Value *owner = evaluate(m, target->target);
        const Arguments index = evaluate_arguments(m, &target->list);
        index_write(m, owner, argument_at(&index, 0), value);
        break;
    }
    case CS_TUPLE:
        deconstruct(m, target, value);
        break;
    default:
        break;
    }
}

static bool adds_one_to_count(const Machine *m, const CsNode *node)
{
    if (node->op != CS_OP_ADD || !node->left || node->left->kind != CS_NAME || !node->right ||
        node->right->kind != CS_NUMBER || !text_is(node->right->text, "1"))
        return false;
    const Cell *local = local_find(m, node->left->text);
    return local && (local->value->kind == V_NUMBER || local->value->kind == V_CONDITION);
}

static const Value *evaluate_assignment(Machine *m, const CsNode *node)
{
    const Value *value = NULL;
    if (node->op == CS_OP_ASSIGN) {
        value = evaluate(m, node->right);
        if (value->kind == V_NUMBER && node->right->kind == CS_BINARY) /* it may count the rounds of a loop */
            value = UNKNOWN;
    } else if (adds_one_to_count(m, node)) {
        value = count_stepped(m, evaluate(m, node->left));
    } else {
        CsNode operation = *node;
        operation.kind = CS_BINARY;
        value = evaluate_binary(m, &operation);
        value = value->kind == V_NUMBER ? UNKNOWN : value;
    }
    m->frame->node = node;
    assign(m, node->left, value);
    return value;
}

/* A task stands for its result. */
static const Value *evaluate_await(Machine *m, const CsNode *node)
{
    const Value *task = evaluate(m, node->operand);
    if (m->task.is_nested && m->task.call == node->operand)
        m->task = (StartedTask){node, m->task.span, false};
    const Value *own = task->kind == V_OBJECT ? call_own_method(m, task, "GetAwaiter", (Values){0}) : NULL;
    return own ? own : task;
}

static const Value *evaluate_conditional(Machine *m, const CsNode *node)
{
    const Arm yes = arm_of_expression(node->then), no = arm_of_expression(node->otherwise);
    const Condition *condition = value_as_condition(m, evaluate(m, node->condition));
    const Value *value = branch(m, condition, &yes, &no, machine_at(m, node));
    /* `ok ? null : "why not"` is as good as a caught exception. */
    if (node->then && node->otherwise && node->then->kind == CS_NULL &&
        (node->otherwise->kind == CS_STRING || node->otherwise->kind == CS_INTERPOLATED) &&
        condition_has_claims(condition))
        return exception_if_failed(m, condition);
    return value ? value : UNKNOWN;
}

static const Value *evaluate_cast(Machine *m, const CsNode *node)
{
    const Value *value = evaluate(m, node->operand);
    if (value->kind == V_NUMBER && value->text && node->type && !text_is(node->type->name, "HttpStatusCode"))
        return value_number(m, value->number, NULL);
    return value->kind == V_SYMBOL && value->constant ? UNKNOWN : coerce(m, value, node->type);
}

static const Value *evaluate_base(Machine *m)
{
    return m->frame->self ? m->frame->self : UNKNOWN;
}

static bool is_link(const CsNode *node)
{
    return node->kind == CS_MEMBER || node->kind == CS_INDEX || node->kind == CS_CALL;
}

/* What stands before a `.`, `?.` or `[`. After a `?.`, the rest of the chain runs only if that is not null,
 * up to a closing parenthesis: a link in parentheses starts later than the one around it. */
static const Value *evaluate_receiver(Machine *m, const CsNode *link)
{
    const CsNode *inner = link->target;
    const bool continues = inner && is_link(inner) && inner->start == link->start;
    const Value *receiver = continues ? evaluate_link(m, inner, true) : evaluate(m, inner);
    if (link->conditional) {
        const Condition *missing = value_is_null(m, receiver);
        if (condition_has_claims(missing))
            guard_push(m, condition_not(m, missing), machine_at(m, link), FLOW_NEXT);
    }
    return receiver;
}

/* A member that the value does not have may be an extension property. */
static const Value *read_member(Machine *m, const CsNode *node, const Value *receiver)
{
    m->frame->node = node;
    const Value *value = member_read(m, receiver, node->text);
    const bool is_missing =
        value->kind == V_PART ? value->part->facet == FACET_OTHER
                              : value == UNKNOWN || value == receiver ||
                                    (receiver->kind == V_TYPE && value->kind == V_SYMBOL && !value->constant);
    if (!is_missing || receiver->kind == V_UNKNOWN)
        return value;
    const Value *extended = call_extension(m, &(Call){node->text, receiver, .node = node}, CS_PROPERTY);
    return extended ? extended : value;
}

static const Value *follow_link(Machine *m, const CsNode *node, bool chained)
{
    if (node->kind == CS_CALL) {
        const bool has_receiver = node->callee && node->callee->kind == CS_MEMBER;
        return evaluate_call(m, node, has_receiver ? evaluate_receiver(m, node->callee) : NULL, chained);
    }
    const Value *receiver = evaluate_receiver(m, node);
    if (node->conditional && receiver->kind == V_NULL)
        return NULL_VALUE;
    if (node->kind == CS_INDEX) {
        const Arguments index = evaluate_arguments(m, &node->list);
        m->frame->node = node;
        return index_read(m, receiver, argument_at(&index, 0));
    }
    return read_member(m, node, receiver);
}

static const Value *evaluate_link(Machine *m, const CsNode *node, bool chained)
{
    if (!machine_enter(m))
        return UNKNOWN;
    const Value *value = follow_link(m, node, chained);
    machine_leave(m);
    return value;
}

static const Value *evaluate_chain(Machine *m, const CsNode *node)
{
    const uint32_t first = m->guards.count;
    const Value *value = follow_link(m, node, false);
    const Flow flow = m->flow;
    m->flow = FLOW_NEXT;
    guards_close(m, first, FLOW_NEXT);
    m->flow = flow;
    return value;
}

static const Value *evaluate_range(Machine *m, const CsNode *node)
{
    const Value *ends[] = {value_number(m, 0, NULL), NULL_VALUE};
    VEC_EACH (end, node->list) {
        const bool is_last = (*end)->start > node->start;
        ends[is_last] = evaluate(m, *end);
    }
    return pair_of(m, ends[0], ends[1]);
}

static const Value *evaluate_other(Machine *m, const CsNode *node)
{
    if (node->kind == CS_OTHER && node->op == CS_OP_RANGE)
        return evaluate_range(m, node);
    if (node->kind == CS_ERROR)
        machine_doubt(m, machine_at(m, node), "the code there does not parse");
    /* A query over a body is still of that body. */
    const Value *result = UNKNOWN;
    VEC_EACH (child, node->list) {
        if ((*child)->statement || (*child)->kind >= CS_BLOCK) {
            execute(m, *child);
            continue;
        }
        const Value *value = evaluate(m, *child);
        if (value->kind == V_PART && result == UNKNOWN)
            result = part_derived(m, value->part, "query");
    }
    return result;
}

static const Value *evaluate_simple(Machine *m, const CsNode *node)
{
    switch (node->kind) {
    case CS_STRING:
        return value_text(m, node->text ? node->text : "", machine_at(m, node));
    case CS_NUMBER:
        return evaluate_number(m, node);
    case CS_TRUE:
    case CS_FALSE:
        return value_bool(node->kind == CS_TRUE);
    case CS_NULL:
        return NULL_VALUE;
    case CS_NAME:
        return name_read(m, node);
    case CS_THIS:
    case CS_BASE:
        return evaluate_base(m);
    case CS_TYPEOF:
        return value_type(m, type_from(m, node->type));
    case CS_LAMBDA:
        return evaluate_lambda(m, node);
    case CS_DECLARE:
        assign(m, node, UNKNOWN);
        return UNKNOWN;
    default:
        return evaluate_other(m, node);
    }
}

static const Value *dispatch(Machine *m, const CsNode *node)
{
    switch (node->kind) {
    case CS_MEMBER:
    case CS_INDEX:
    case CS_CALL:
        return evaluate_chain(m, node);
    case CS_INTERPOLATED:
        return evaluate_interpolation(m, node);
    case CS_NEW:
        return evaluate_new(m, node);
    case CS_ANONYMOUS:
        return evaluate_record(m, node, ROLE_NONE);
    case CS_TUPLE:
        return evaluate_record(m, node, ROLE_TUPLE);
    case CS_LIST:
        return evaluate_list(m, node);
    case CS_WITH:
        return evaluate_with(m, node);
    case CS_UNARY:
        return evaluate_unary(m, node);
    case CS_BINARY:
        return evaluate_binary(m, node);
    case CS_ASSIGN:
        return evaluate_assignment(m, node);
    case CS_CONDITIONAL:
        return evaluate_conditional(m, node);
    case CS_CAST:
        return evaluate_cast(m, node);
    case CS_AWAIT:
        return evaluate_await(m, node);
    case CS_SPREAD:
    case CS_ARGUMENT:
        return evaluate(m, node->first);
    case CS_IS:
        return condition_as_value(m, pattern_match(m, node->pattern, evaluate(m, node->subject)));
    case CS_SWITCH:
        return evaluate_switch(m, node);
    case CS_THROW:
        exception_note(m, evaluate(m, node->value));
        exception_thrown(m, node->value);
        return UNKNOWN;
    default:
        return evaluate_simple(m, node);
    }
}

const Value *evaluate(Machine *m, const CsNode *node)
{
    if (!node || !machine_enter(m))
        return UNKNOWN;
    const Value *value = dispatch(m, node);
    machine_leave(m);
    return value;
}
