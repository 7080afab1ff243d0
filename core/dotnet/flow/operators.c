/* Operators and patterns. */
#include "core/dotnet/flow/outside.h"

static const Condition *known(bool truth)
{
    return condition_known(truth ? YES : NO);
}

const Condition *value_is_null(Machine *m, const Value *value)
{
    const Condition *joined = NULL;
    switch (value->kind) {
    case V_NULL:
        return value->condition ? value->condition : known(true);
    case V_UNKNOWN:
        return condition_known(MAYBE);
    case V_SYMBOL:
        return value->constant ? known(false) : condition_known(MAYBE);
    case V_TEXT:
        return text_is(value->text, HOLE) ? condition_known(MAYBE) : known(false);
    case V_PART:
        return part_is_null(m, value->part);
    case V_CAUGHT:
        return value->condition;
    case V_CONDITION:
        return condition_known(MAYBE);
    case V_CHOICE:
        VEC_EACH (option, value->options)
            joined = condition_either(m, joined, value_is_null(m, *option));
        return joined;
    default:
        return known(false);
    }
}

/* `new { response.StatusCode, Body } == expected`, and a response or result against such a shape. */
static const Condition *shapes_equal(Machine *m, const Value *shape, const Value *other)
{
    const Condition *all = condition_known(MAYBE);
    const Object *object = shape->object;
    if (object->role == ROLE_LIST || object->role == ROLE_TUPLE) {
        for (uint32_t i = 0; i < object->items.count; i++)
            all = condition_and(m, all, values_equal(m, object->items.items[i], item_at(m, other, i)));
        return all;
    }
    for (const Cell *cell = object->fields; cell; cell = cell->next) {
        const Value *counterpart = other->kind == V_PART ? member_read(m, other, cell->name) : NULL;
        if (other->kind == V_OBJECT)
            counterpart = object_field(other->object, cell->name);
        if (counterpart || other->kind != V_OBJECT)
            all = condition_and(m, all, values_equal(m, cell->value, counterpart ? counterpart : UNKNOWN));
    }
    return all;
}

static bool holds_part(const Object *object)
{
    for (const Cell *cell = object->fields; cell; cell = cell->next)
        if (cell->value->kind == V_PART)
            return true;
    return false;
}

static bool is_shape(const Value *value)
{
    if (value->kind != V_OBJECT)
        return false;
    const Role role = value->object->role;
    return role == ROLE_LIST || role == ROLE_TUPLE ||
           (role == ROLE_NONE && (!value->object->type || holds_part(value->object)));
}

static const Condition *plain_equal(const Value *a, const Value *b)
{
    if (a->kind != b->kind)
        return condition_known(MAYBE);
    if (a->kind == V_BOOL)
        return known(a->truth == b->truth);
    if (a->kind == V_NUMBER)
        return known(a->number == b->number);
    if (value_known_text(a) && value_known_text(b))
        return known(text_is(a->text, b->text));
    if (a->kind == V_SYMBOL && a->constant && b->constant)
        return known(text_is(a->text, b->text));
    if (a->kind == V_TYPE && !text_is(a->type->name, b->type->name))
        return known(false);
    return condition_known(MAYBE);
}

/* `any` stands for a count being above zero. That the count stays below a higher bar says nothing. */
static const Condition *count_compared(Machine *m, const Condition *any, CsOp op, double bar)
{
    const bool is_strict = op == CS_OP_GREATER || op == CS_OP_LESS_EQUAL;
    const double least = is_strict ? bar + 1 : bar;
    Condition reaches = {MAYBE, least >= 1 ? any->when_true : (Claims){0},
                         .when_false = least == 1 ? any->when_false : (Claims){0}};
    const Condition *result = pool_copy(m->pool, &reaches, sizeof reaches);
    return op == CS_OP_GREATER || op == CS_OP_GREATER_EQUAL ? result : condition_not(m, result);
}

/* The order in which kinds decide how two values compare. */
static int rank(const Value *value)
{
    switch (value->kind) {
    case V_CHOICE:
        return 5;
    case V_NULL:
        return 4;
    case V_CONDITION:
        return 3;
    case V_PART:
        return 2;
    default:
        return is_shape(value) ? 1 : 0;
    }
}

static const Condition *ranked_equal(Machine *m, const Value *a, const Value *b)
{
    const Condition *joined = NULL;
    switch (a->kind) {
    case V_CHOICE:
        VEC_EACH (option, a->options)
            joined = condition_either(m, joined, values_equal(m, *option, b));
        return joined;
    case V_NULL:
        return value_is_null(m, b);
    case V_CONDITION:
        if (b->kind == V_CONDITION && a->condition->when_true.count && b->condition->when_true.count &&
            a->condition->when_true.items->probe == b->condition->when_true.items->probe)
            return condition_or(m, a->condition, known(true));
        /* `Count(predicate)` stands for `Any(predicate)`, so zero is false. */
        if ((b->kind == V_BOOL && !b->truth) || (b->kind == V_NUMBER && b->number == 0) ||
            (b->kind == V_TEXT && text_is_nocase(b->text, "false")))
            return condition_not(m, a->condition);
        return b->kind == V_NUMBER && b->number != 1
                   ? count_compared(m, a->condition, CS_OP_GREATER_EQUAL, b->number)
                   : a->condition;
    case V_PART:
        if (is_shape(b) && (a->part->facet == FACET_RESPONSE || a->part->facet == FACET_RESULT))
            return shapes_equal(m, b, a);
        return part_equals(m, a->part, b);
    default:
        if (is_shape(a) && b->kind == V_OBJECT)
            return shapes_equal(m, a, b);
        return is_shape(a) ? shapes_equal(m, a, UNKNOWN) : plain_equal(a, b);
    }
}

const Condition *values_equal(Machine *m, const Value *a, const Value *b)
{
    if (!machine_enter(m))
        return condition_known(MAYBE);
    a = sink_read(a);
    b = sink_read(b);
    const Condition *equal = rank(a) >= rank(b) ? ranked_equal(m, a, b) : ranked_equal(m, b, a);
    if (a->quoted && b->kind != V_NULL)
        equal = condition_either(m, equal, quotes_compared(m, a, b));
    if (b->quoted && a->kind != V_NULL)
        equal = condition_either(m, equal, quotes_compared(m, b, a));
    machine_leave(m);
    return equal;
}

static CsOp mirrored(CsOp op)
{
    static const CsOp mirror[] = {[CS_OP_LESS] = CS_OP_GREATER,
                                  [CS_OP_LESS_EQUAL] = CS_OP_GREATER_EQUAL,
                                  [CS_OP_GREATER] = CS_OP_LESS,
                                  [CS_OP_GREATER_EQUAL] = CS_OP_LESS_EQUAL};
    return mirror[op];
}

static const Condition *compare(Machine *m, CsOp op, const Value *a, const Value *b)
{
    if (a->kind == V_PART)
        return part_compared(m, a->part, op, b);
    if (b->kind == V_PART)
        return part_compared(m, b->part, mirrored(op), a);
    if (a->kind == V_CONDITION && b->kind == V_NUMBER)
        return count_compared(m, a->condition, op, b->number);
    if (a->kind == V_NUMBER && b->kind == V_CONDITION)
        return count_compared(m, b->condition, mirrored(op), a->number);
    if (a->kind != V_NUMBER || b->kind != V_NUMBER)
        return condition_either(m, condition_unsure(m, value_as_condition(m, a)), value_as_condition(m, b));
    if (a->number == b->number)
        return known(op == CS_OP_LESS_EQUAL || op == CS_OP_GREATER_EQUAL);
    return known((a->number < b->number) == (op == CS_OP_LESS || op == CS_OP_LESS_EQUAL));
}

static bool has_text(const Value *value)
{
    if (value->kind == V_CHOICE)
        VEC_EACH (option, value->options)
            if ((*option)->kind == V_TEXT)
                return true;
    return value->kind == V_TEXT;
}

static const Value *calculate(Machine *m, CsOp op, const Value *left, const Value *right)
{
    if (op == CS_OP_ADD && (has_text(left) || has_text(right)))
        return value_concat(m, left, right);
    if (left->kind == V_PART || right->kind == V_PART)
        return part_derived(m, left->kind == V_PART ? left->part : right->part, "calculated");

    if (left->kind == V_NUMBER && right->kind == V_NUMBER && (op == CS_OP_ADD || op == CS_OP_SUBTRACT))
        return value_number(m, op == CS_OP_ADD ? left->number + right->number : left->number - right->number,
                            NULL);
    if (left->kind == V_CLOSURE || right->kind == V_CLOSURE) /* `configure += more` */
        return value_join(m, left, right);
    return UNKNOWN;
}

const Value *operate(Machine *m, CsOp op, const Value *left, const Value *right)
{
    switch (op) {
    case CS_OP_EQUAL:
        return condition_as_value(m, values_equal(m, left, right));
    case CS_OP_NOT_EQUAL:
        return condition_as_value(m, condition_not(m, values_equal(m, left, right)));
    case CS_OP_LESS:
    case CS_OP_LESS_EQUAL:
    case CS_OP_GREATER:
    case CS_OP_GREATER_EQUAL:
        return condition_as_value(m, compare(m, op, left, right));
    default:
        return calculate(m, op, left, right);
    }
}

static const Value *give_value(Machine *m, const Arm *arm)
{
    const Values options = value_options(m, arm->value);
    const Value *value = NULL;
    VEC_EACH (option, options)
        value = value_join(m, value, *option);
    return value;
}

static const Value *evaluate_coalesce(Machine *m, const CsNode *node)
{
    const Value *left = evaluate(m, node->left);
    if (left->kind ==
        V_CONDITION) /* `result?.Success ?? true` lets a missing result pass, not a failed one */
        return left;
    const Arm fallback = arm_of_expression(node->right), kept = {give_value, .value = left};
    const Value *value = branch(m, value_is_null(m, left), &fallback, &kept, machine_at(m, node));
    if (left->kind != V_PART)
        return value ? value : left;
    const Value *either =
        value && value->kind == V_CHOICE ? part_or_else(m, left, value->options.items[0]) : NULL;
    return either ? either : left;
}

static const Value *evaluate_logical(Machine *m, const CsNode *node)
{
    const Condition *left = value_as_condition(m, evaluate(m, node->left));
    const bool is_and = node->op == CS_OP_AND;
    if (is_and && left->truth == NO)
        return value_bool(false);
    const Condition *right = value_as_condition(m, evaluate(m, node->right));
    return condition_as_value(m, is_and ? condition_and(m, left, right) : condition_or(m, left, right));
}

const Value *evaluate_binary(Machine *m, const CsNode *node)
{
    if (node->op == CS_OP_COALESCE)
        return evaluate_coalesce(m, node);
    if (node->op == CS_OP_AND || node->op == CS_OP_OR)
        return evaluate_logical(m, node);
    const Value *left = evaluate(m, node->left);
    return operate(m, node->op, left, evaluate(m, node->right));
}

const Value *count_stepped(const Machine *m, const Value *count)
{
    const bool is_tally = count->kind == V_CONDITION || (count->kind == V_NUMBER && count->number == 0);
    return is_tally && m->guards.count && condition_has_claims(vec_last(&m->guards).condition)
               ? value_bool(true)
               : UNKNOWN;
}

const Value *evaluate_unary(Machine *m, const CsNode *node)
{
    const Value *operand = evaluate(m, node->operand);
    if (node->op == CS_OP_NOT)
        return condition_as_value(m, condition_not(m, value_as_condition(m, operand)));
    if ((node->op == CS_OP_SUBTRACT || node->op == CS_OP_CARET) && operand->kind == V_NUMBER)
        return value_number(m, -operand->number, NULL);
    if (node->op == CS_OP_STEP)
        assign(m, node->operand, count_stepped(m, operand));
    return operand->kind == V_PART ? operand : UNKNOWN;
}

static const Value *member_path_read(Machine *m, const Value *value, const char *path)
{
    const Strings names = text_split(m->pool, path, '.');
    VEC_EACH (name, names)
        value = member_read(m, value, *name);
    return value;
}

static const Condition *match_type(Machine *m, const CsNode *pattern, const Value *value)
{
    const Condition *matches = pattern->conditional ? known(true) : condition_not(m, value_is_null(m, value));
    if (pattern->type && value->kind != V_PART)
        matches = condition_and(m, matches, condition_known(value_fits(m, value, pattern->type)));
    for (uint32_t i = 0; i < pattern->list.count; i++) {
        const CsNode *member = pattern->list.items[i];
        const Value *inner = member->text ? member_path_read(m, value, member->text) : item_at(m, value, i);
        matches = condition_and(m, matches, pattern_match(m, member->value, inner));
    }
    if (pattern->text)
        local_declare(m, pattern->text, value);
    return matches;
}

static const Condition *match_list(Machine *m, const CsNode *pattern, const Value *value)
{
    for (uint32_t i = 0; i < pattern->list.count; i++)
        pattern_match(m, pattern->list.items[i], item_at(m, value, i));
    if (pattern->text)
        local_declare(m, pattern->text, value);
    const Object *list = object_in_role(value, ROLE_LIST);
    return list && list->is_params && !pattern->list.count ? known(!list->items.count)
                                                           : values_equal(m, value, UNKNOWN);
}

/* `x is Name`, where the name may be a type's or a constant's. */
static const Condition *match_constant(Machine *m, const CsNode *pattern, const Value *value)
{
    const Value *constant = evaluate(m, pattern);
    if (constant->kind != V_TYPE)
        return values_equal(m, value, constant);
    const CsTypeRef reference = {.name = constant->type->name};
    return condition_and(m, condition_not(m, value_is_null(m, value)),
                         condition_known(value_fits(m, value, &reference)));
}

const Condition *pattern_match(Machine *m, const CsNode *pattern, const Value *value)
{
    if (!pattern)
        return known(true);
    if (pattern->kind == CS_PATTERN_TYPE)
        return match_type(m, pattern, value);
    if (pattern->kind == CS_PATTERN_LIST)
        return match_list(m, pattern, value);
    if (pattern->kind == CS_PATTERN_COMPARE)
        return value_as_condition(m, operate(m, pattern->op, value, evaluate(m, pattern->operand)));
    if (pattern->kind == CS_UNARY && pattern->op == CS_OP_NOT)
        return condition_not(m, pattern_match(m, pattern->operand, value));
    if (pattern->kind != CS_BINARY || (pattern->op != CS_OP_AND && pattern->op != CS_OP_OR))
        return match_constant(m, pattern, value);
    const Condition *left = pattern_match(m, pattern->left, value),
                    *right = pattern_match(m, pattern->right, value);
    return pattern->op == CS_OP_AND ? condition_and(m, left, right) : condition_or(m, left, right);
}
