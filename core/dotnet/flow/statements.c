#include "core/dotnet/flow/outside.h"

/* Enough for every endpoint class of a service that maps them in a loop. */
enum { MOST_ROUNDS = 2000 };

static const char void_swallowed[] = "a catch swallows the assertion's failure";

static void declare_function(Machine *m, const CsMember *function)
{
    Closure *closure = POOL_NEW(m->pool, Closure);
    *closure = (Closure){function, m->frame, NULL, m->frame->type, m->frame->self, NULL};
    Value *value = value_new(m, V_CLOSURE);
    value->closure = closure;
    local_declare(m, function->name, value);
}

static void execute_block(Machine *m, const CsNode *block)
{
    Cell *outer = m->frame->locals;
    const bool is_body = m->frame->member && cs_body(m->frame->member) == block;
    VEC_EACH (statement, block->list)
        if ((*statement)->kind == CS_FUNCTION)
            declare_function(m, (*statement)->function);
    for (uint32_t i = 0; i < block->list.count && m->flow == FLOW_NEXT; i++)
        execute(m, block->list.items[i]);
    if (!block->flat && !is_body)
        m->frame->locals = outer;
}

/* Voids what the call asserted if its task is dropped; gives those entries. */
static Span drop_task(Machine *m, const CsNode *expression)
{
    if (!expression || m->task.call != expression)
        return (Span){0};
    m->task.call = NULL;
    ledger_void(m, m->task.span, void_unawaited);
    return m->task.span;
}

static void execute_declaration(Machine *m, const CsNode *node)
{
    const Value *value = node->value ? coerce(m, evaluate(m, node->value), node->type) : NULL_VALUE;
    Cell *cell = local_declare(m, node->text, value);
    cell->declared = node->type;
    cell->is_awaited = node->value && node->value->kind == CS_AWAIT;
    cell->unawaited = drop_task(m, node->value);
}

static void execute_expression(Machine *m, const CsNode *node)
{
    evaluate(m, node);
    const bool discards = node->kind == CS_ASSIGN && node->left && node->left->kind == CS_NAME &&
                          text_is(node->left->text, "_");
    drop_task(m, discards ? node->right : node);
}

static void execute_if(Machine *m, const CsNode *node)
{
    const Arm yes = arm_of_statement(node->then), no = arm_of_statement(node->otherwise);
    const unsigned asked = environment_questions(m);
    const Condition *condition = value_as_condition(m, evaluate(m, node->condition));
    const bool by_environment = environment_questions(m) != asked;
    if (by_environment)
        environment_branch(m, true);
    branch(m, condition, &yes, &no, machine_at(m, node));
    if (by_environment)
        environment_branch(m, false);
}

static bool is_default_case(const CsNode *pattern)
{
    if (pattern && pattern->kind == CS_BINARY && pattern->op == CS_OP_OR)
        return is_default_case(pattern->left) || is_default_case(pattern->right);
    return pattern && pattern->kind == CS_PATTERN_TYPE && pattern->conditional;
}

static const Value *run_case_body(Machine *m, const Arm *arm)
{
    const uint32_t first = m->guards.count;
    execute(m, arm->node);
    guards_close(m, first, FLOW_NEXT);
    if (m->flow == FLOW_BREAK)
        m->flow = FLOW_NEXT;
    return NULL;
}

/* Tries the cases from `arm->index` on; `default` is tried last, wherever it stands. */
static const Value *run_cases(Machine *m, const Arm *arm)
{
    const CsNodes *cases = &arm->node->list;
    const bool is_expression = arm->node->kind == CS_SWITCH;
    for (size_t index = arm->index; index < 2 * (size_t)cases->count; index++) {
        const CsNode *option = cases->items[index < cases->count ? index : index - cases->count];
        const bool last = !is_expression && !option->guard && is_default_case(option->label);
        if (option->kind != CS_CASE || last != (index >= cases->count) || !machine_enter(m))
            continue;
        const Condition *matches = pattern_match(m, option->label, arm->value);
        if (option->guard && matches->truth != NO)
            matches = condition_and(m, matches, value_as_condition(m, evaluate(m, option->guard)));
        const Arm yes = is_expression ? arm_of_expression(option->result)
                                      : (Arm){run_case_body, option->result, .index = 0};
        const Arm no = {run_cases, arm->node, arm->value, .index = index + 1};
        const Value *value = branch(m, matches, &yes, &no, machine_at(m, option));
        machine_leave(m);
        return value;
    }
    if (is_expression)
        path_fail(m);
    return NULL;
}

const Value *evaluate_switch(Machine *m, const CsNode *node)
{
    const uint32_t first = m->guards.count;
    const Arm cases = {run_cases, node, evaluate(m, node->subject), .index = 0};
    const Value *value = run_cases(m, &cases);
    if (node->kind == CS_SWITCH_STATEMENT && m->flow != FLOW_FAIL) {
        /* Only the guards of a `break` end here: those of a `continue` belong to the loop around. */
        for (uint32_t i = first; i < m->guards.count; i++)
            if (m->guards.items[i].left == FLOW_BREAK)
                m->guards.items[i].left = FLOW_NEXT;
        guards_close(m, first, FLOW_NEXT);
    }
    /* A constant chosen by something in the body still tells of the body. */
    if (value && value->kind == V_CHOICE && value->options.items[0]->kind == V_SYMBOL &&
        cases.value->kind == V_PART)
        return part_derived(m, cases.value->part, "switch");
    return value ? value : UNKNOWN;
}

/* Runs a loop's body once; tells whether the loop goes on. */
static bool run_round(Machine *m, const CsNode *body)
{
    const uint32_t first = m->guards.count;
    execute(m, body);
    guards_close(m, first, FLOW_BREAK);
    const bool goes_on = m->flow <= FLOW_CONTINUE;
    if (m->flow <= FLOW_BREAK)
        m->flow = FLOW_NEXT;
    return goes_on;
}

static const Value *run_unsure_round(Machine *m, const Arm *arm)
{
    run_round(m, arm->node);
    return NULL;
}

/* Runs the body of a loop that may have no round at all. A failure in it stands: nobody writes a loop that is
 * meant never to run. */
static void run_possible_round(Machine *m, const CsNode *body)
{
    const Arm round = {run_unsure_round, body, .index = 0};
    if (attempt(m, &round, NULL) == FLOW_FAIL)
        path_fail(m);
}

static void execute_loop(Machine *m, const CsNode *node)
{
    Cell *outer = m->frame->locals;
    VEC_EACH (start, node->list)
        execute(m, *start);
    const Truth enters = node->conditional && node->condition
                             ? value_as_condition(m, evaluate(m, node->condition))->truth
                             : YES;
    /* The counter stands for every round, so it is not known. */
    bool counts = false;
    for (Cell *cell = m->frame->locals; cell != outer; cell = cell->next) {
        counts |= cell->value->kind == V_NUMBER;
        cell->value = cell->value->kind == V_NUMBER ? UNKNOWN : cell->value;
    }
    if (enters == YES && !(counts && node->condition))
        run_round(m, node->body);
    else if (enters != NO)
        run_possible_round(m, node->body);
    m->frame->locals = outer;
}

static void execute_foreach(Machine *m, const CsNode *node)
{
    Cell *outer = m->frame->locals;
    const Value *collection = evaluate(m, node->subject);
    const Object *list = object_in_role(collection, ROLE_LIST);
    const Values items = items_of(m, collection);
    for (uint32_t i = 0; i < items.count && i < MOST_ROUNDS && m->flow == FLOW_NEXT; i++) {
        assign(m, node->variable, items.items[i]);
        if (!list || list->open)
            run_possible_round(m, node->body);
        else if (!run_round(m, node->body))
            break;
        m->frame->locals = outer;
    }
    m->frame->locals = outer;
}

static bool catches_assertions(Machine *m, const CsNode *clause)
{
    return (!clause->condition || clause->condition->kind == CS_TRUE) &&
           is_assertion_failure(type_from(m, clause->type));
}

static bool throws_type(const CsNode *node, const char *name)
{
    return node->kind == CS_THROW && node->value && node->value->kind == CS_NEW && node->value->type &&
           text_is(node->value->type->name, name);
}

static bool ends_in_failure(const CsNode *block)
{
    const CsNode *last = block && block->list.count ? vec_last(&block->list) : NULL;
    return last && last->kind == CS_CALL && last->callee && text_is(last->callee->text, "Fail");
}

/* `arm->index` is set where the try block can only end in this clause or in a failure. */
static const Value *run_catch(Machine *m, const Arm *arm)
{
    Cell *outer = m->frame->locals;
    if (arm->node->text)
        local_declare(m, arm->node->text, arm->value);
    if (arm->index && arm->node->condition) /* the test fails unless the filter lets the exception in */
        ledger_assert(m, value_as_condition(m, evaluate(m, arm->node->condition)), machine_at(m, arm->node));
    execute(m, arm->node->body);
    m->frame->locals = outer;
    return NULL;
}

/* Where the test passes whether or not the clause is reached, a success slips by the error that it names. */
static void unpin_errors(Machine *m, Span span)
{
    for (uint32_t i = span.from; i < span.to; i++) {
        Claim *claim = &m->ledger.items[i].claim;
        if (claim->kind == CLAIM_STATUS && claim->code >= 400)
            claim->kind = CLAIM_STATUS_NAMED;
    }
}

/* Runs the catch clauses; gives the one that swallows the try block's assertions, or NULL. */
static const CsNode *run_catches(Machine *m, const CsNode *node, const Condition *passed, TraceMark before)
{
    const CsNode *swallower = NULL;
    bool decided = false;
    VEC_EACH (clause, node->list) {
        const CsTypeRef *type = (*clause)->type;
        const bool catches =
            catches_assertions(m, *clause) || (type && node_find(node->attempt, throws_type, type->name));
        const Arm arm = {run_catch, *clause, exception_caught(m, type_from(m, type), passed, before),
                         .index = node->list.count == 1 && ends_in_failure(node->attempt)};
        const uint32_t from = m->ledger.count;
        const Flow flow = attempt(m, &arm, NULL);
        if (flow == FLOW_NEXT && m->flow != FLOW_FAIL && !ends_in_failure(node->attempt) &&
            !node_of_kind((*clause)->body, CS_ASSIGN))
            unpin_errors(m, ledger_since(m, from));
        if (catches && !decided && flow != FLOW_FAIL)
            swallower = *clause;
        decided |= catches;
    }
    return swallower;
}

static void execute_try(Machine *m, const CsNode *node)
{
    const uint32_t from = m->ledger.count, first = m->guards.count;
    const TraceMark before = trace_mark(m);
    execute(m, node->attempt);
    const Span span = ledger_since(m, from);
    const Condition *passed = ledger_condition(m, span);
    const CsNode *swallower = run_catches(m, node, passed, before);
    if (swallower) {
        ledger_void(m, span, void_swallowed);
        if (m->flow == FLOW_RETURN &&
            m->frame->verdict) /* `try { assert; return true; } catch { return false; }` */
            m->frame->verdict = condition_and(m, passed, m->frame->verdict);
        if (m->flow == FLOW_FAIL)
            m->guards.count = first;
        else if (m->flow !=
                 FLOW_NEXT) /* a retry: `try { assert; return; } catch { }`, with a failure later */
            guard_push(m, condition_not(m, passed), machine_at(m, swallower), m->flow);
        m->flow = FLOW_NEXT;
    }
    const Flow flow = m->flow;
    m->flow = FLOW_NEXT;
    execute(m, node->finally);
    if (m->flow == FLOW_NEXT)
        m->flow = flow;
}

/* Adds a returned value to the method's, under the conditions that led to it. */
static void note_result(Machine *m, const Value *value)
{
    Activation *frame = m->frame;
    const Condition *reached = condition_known(YES);
    for (uint32_t i = frame->first_guard; i < m->guards.count; i++)
        reached = condition_and(m, m->guards.items[i].condition, reached);
    frame->result = value_join(m, frame->result, value_under(m, value, reached));
    const Condition *verdict = condition_and(m, reached, value_as_condition(m, value));
    frame->verdict = frame->verdict ? condition_or(m, frame->verdict, verdict) : verdict;
}

static void execute_return(Machine *m, const CsNode *node)
{
    if (node->value) {
        const CsTypeRef *type = m->frame->member ? m->frame->member->type : NULL;
        const Value *value = coerce(m, evaluate(m, node->value), type);
        if (m->flow == FLOW_FAIL)
            return;
        note_result(m, value);
    }
    m->flow = FLOW_RETURN;
}

static void execute_yield(Machine *m, const CsNode *node)
{
    const Value *value = evaluate(m, node->value);
    vec_push(m->pool, &m->frame->yielded, value);
}

static void dispatch(Machine *m, const CsNode *node)
{
    switch (node->kind) {
    case CS_BLOCK:
        execute_block(m, node);
        break;
    case CS_DECLARE:
        execute_declaration(m, node);
        break;
    case CS_IF:
        execute_if(m, node);
        break;
    case CS_SWITCH_STATEMENT:
        evaluate_switch(m, node);
        break;
    case CS_LOOP:
        execute_loop(m, node);
        break;
    case CS_FOREACH:
        execute_foreach(m, node);
        break;
    case CS_TRY:
        execute_try(m, node);
        break;
    case CS_RETURN:
        execute_return(m, node);
        break;
    case CS_YIELD:
        execute_yield(m, node);
        break;
    case CS_BREAK:
        m->flow = FLOW_BREAK;
        break;
    case CS_CONTINUE:
        m->flow = FLOW_CONTINUE;
        break;
    case CS_FUNCTION:
        break;
    default:
        if (node->op == CS_OP_GOTO && m->trace) /* what it jumps over does not run on this path */
            m->flow = FLOW_RETURN;
        else
            execute_expression(m, node);
    }
}

void execute(Machine *m, const CsNode *node)
{
    if (!node || !machine_enter(m))
        return;
    m->frame->node = node;
    dispatch(m, node);
    machine_leave(m);
}
