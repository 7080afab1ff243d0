/* Paths that part and meet again. */
#include "core/dotnet/flow/outside.h"

/* How one arm ended. */
typedef struct {
    Flow flow;
    const Value *value;
    Writes writes;
    int turn;
} Outcome;

static const Value *run_statement(Machine *m, const Arm *arm)
{
    execute(m, arm->node);
    return NULL;
}

static const Value *run_expression(Machine *m, const Arm *arm)
{
    return evaluate(m, arm->node);
}

Arm arm_of_statement(const CsNode *node)
{
    return (Arm){run_statement, node, .value = NULL};
}

Arm arm_of_expression(const CsNode *node)
{
    return (Arm){run_expression, node, .value = NULL};
}

void guard_push(Machine *m, const Condition *condition, Location at, Flow left)
{
    vec_push(
        m->pool, &m->guards,
        (Guard){condition, at, left, left == FLOW_RETURN && m->frame->caller && !m->frame->caller->caller});
}

void path_fail(Machine *m)
{
    /* A failure that nothing guards would end every run of the test. It is likelier that a value was
     * misjudged, so the path goes on. */
    if (m->guards.count > 0)
        m->flow = FLOW_FAIL;
}

/* After `if (ok) return;`, a failure asserts `ok`, and what is left is the path that returned. */
static void absorb_failure(Machine *m, uint32_t first)
{
    if (m->flow != FLOW_FAIL || m->guards.count <= first)
        return;
    const Guard last = vec_last(&m->guards);
    const Condition *escapes = condition_known(NO);
    while (m->guards.count > first) {
        const Condition *taken = m->guards.items[--m->guards.count].condition;
        if (condition_has_claims(taken))
            escapes = condition_or(m, escapes, condition_not(m, taken));
    }
    ledger_assert(m, escapes, last.at);
    m->flow = last.left;
}

void guards_close(Machine *m, uint32_t first, Flow left)
{
    absorb_failure(m, first);
    uint32_t kept = first;
    for (uint32_t i = first; i < m->guards.count; i++)
        if (m->guards.items[i].left > left)
            m->guards.items[kept++] = m->guards.items[i];
    m->guards.count = kept;
}

static Write *find_write(const Writes *writes, const Cell *cell)
{
    VEC_EACH (write, *writes)
        if (write->cell == cell)
            return write;
    return NULL;
}

/* Undoes the writes since `mark`, and gives each cell's last value. */
static Writes rewind_journal(Machine *m, uint32_t mark)
{
    Writes writes = {0};
    while (m->journal.count > mark) {
        const Write old = m->journal.items[--m->journal.count];
        if (!find_write(&writes, old.cell))
            vec_push(m->pool, &writes, (Write){old.cell, old.cell->value});
        old.cell->value = old.value;
    }
    return writes;
}

static Outcome follow(Machine *m, const Condition *condition, const Arm *arm, Location at)
{
    const uint32_t mark = m->journal.count, outer = m->branch, own = m->guards.count;
    const int turn = m->turn;
    m->branch = ++m->clock;
    guard_push(m, condition, at, FLOW_NEXT);
    const Value *value = arm && arm->run ? arm->run(m, arm) : NULL;
    absorb_failure(m, own + 1);
    /* Guards left by an early exit inside the arm outlive it. */
    m->guards.count--;
    memmove(&m->guards.items[own], &m->guards.items[own + 1], (m->guards.count - own) * sizeof(Guard));
    const Outcome outcome = {m->flow, m->flow == FLOW_FAIL ? NULL : value, rewind_journal(m, mark), m->turn};
    m->branch = outer;
    m->flow = FLOW_NEXT;
    m->turn = turn;
    return outcome;
}

static bool is_truth(const Value *value)
{
    return value->kind == V_BOOL || value->kind == V_CONDITION;
}

/* A count that the other path has stepped; see count_stepped(). */
static const Value *zero_as_false(const Value *value, const Value *other)
{
    return value->kind == V_NUMBER && value->number == 0 && other->kind == V_BOOL ? value_bool(false) : value;
}

/* The value that is `yes` where the condition is true, else `no`. A flag so set tells of that condition. */
static const Value *choose(Machine *m, const Condition *condition, const Value *yes, const Value *no)
{
    if (!yes || !no || yes == no || !condition_has_claims(condition))
        return value_join(m, yes, no);
    const Value *status = no->kind == V_PART ? no : yes;
    if (status->kind == V_PART && status->part->facet == FACET_STATUS &&
        (status == no ? yes : no)->kind == V_NUMBER)
        return part_or_else(m, status, status == no ? yes : no);
    const Condition *otherwise = condition_not(m, condition);
    yes = zero_as_false(yes, no);
    no = zero_as_false(no, yes);
    if (!is_truth(yes) || !is_truth(no))
        return value_join(m, value_under(m, yes, condition), value_under(m, no, otherwise));
    const Condition *first = value_as_condition(m, yes), *second = value_as_condition(m, no);
    if (first->truth == YES || second->truth == YES)
        return condition_as_value(m, first->truth == YES ? condition_or(m, condition, second)
                                                         : condition_or(m, otherwise, first));
    return condition_as_value(
        m, condition_or(m, condition_and(m, condition, first), condition_and(m, otherwise, second)));
}

/* Applies the writes of `a`, the arm that `condition` leads to. */
static void merge_writes(Machine *m, const Condition *condition, const Outcome *a, const Outcome *b)
{
    if (a->flow == FLOW_FAIL)
        return;
    VEC_EACH (write, a->writes) {
        const Write *other = find_write(&b->writes, write->cell);
        const Value *instead = other ? other->value : write->cell->value;
        cell_write(m, write->cell,
                   b->flow == FLOW_FAIL ? write->value
                                        : choose(m, condition_not(m, condition), instead, write->value));
    }
}

static void merge_flows(Machine *m, const Condition *condition, Flow yes, Flow no, Location at)
{
    m->flow = yes < no ? yes : no;
    if (yes == no)
        return;
    const Condition *goes_on = yes < no ? condition : condition_not(m, condition);
    const Flow left = yes < no ? no : yes;
    if (left == FLOW_FAIL)
        ledger_assert(m, goes_on, at);
    else if (m->flow == FLOW_NEXT)
        guard_push(m, goes_on, at, left);
}

/* Notes the error codes under which the test goes on, in an arm that does not fail. */
static void note_tolerated(const Condition *condition, Flow flow)
{
    VEC_EACH (claim, condition->when_true)
        if (flow != FLOW_FAIL && claim->kind == CLAIM_STATUS && claim->code >= 400 && claim->probe->exchange)
            claim->probe->exchange->tolerated = claim->code;
}

const Value *branch(Machine *m, const Condition *condition, const Arm *yes, const Arm *no, Location at)
{
    if (condition->truth != MAYBE) {
        const Arm *taken = condition->truth == YES ? yes : no;
        return taken && taken->run ? taken->run(m, taken) : NULL;
    }
    const Outcome first = follow(m, condition, yes, at);
    const Outcome second = follow(m, condition_not(m, condition), no, at);
    merge_writes(m, condition, &first, &second);
    merge_writes(m, condition_not(m, condition), &second, &first);
    note_tolerated(condition, first.flow);
    note_tolerated(condition_not(m, condition), second.flow);
    m->turn = first.turn > second.turn ? first.turn : second.turn;
    merge_flows(m, condition, first.flow, second.flow, at);
    return choose(m, condition, first.value, second.value);
}

Flow attempt(Machine *m, const Arm *arm, const Value **result)
{
    const Flow before = m->flow;
    m->flow = FLOW_NEXT;
    const Outcome outcome = follow(m, condition_known(MAYBE), arm, (Location){0});
    const Outcome skipped = {.flow = FLOW_NEXT};
    merge_writes(m, condition_known(MAYBE), &outcome, &skipped);
    m->turn = outcome.turn;
    m->flow = before;
    if (result)
        *result = outcome.value;
    return outcome.flow;
}
