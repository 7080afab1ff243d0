/* The ways through a body's statements. */
#include "core/dotnet/csharp/values.h"

enum { MOST_WAYS = 24 };

typedef struct {
    Frame *frame;
    WayStep *step;
    void *context;
    Ways returned;
    Ways broken; /* out of the innermost switch or loop */
} Run;

static Ways run_statement(Run *run, const CsNode *node, Ways ways);

static void join(const Run *run, Ways *ways, const Ways *more)
{
    VEC_EACH (way, *more) {
        Way *same = NULL;
        VEC_EACH (known, *ways)
            same = known->state == way->state ? known : same;
        if (same)
            *same = (Way){way->state,
                          same->conditional || way->conditional,
                          same->decided || way->decided,
                          same->undecided || way->undecided,
                          same->invalid && way->invalid,
                          same->caught && way->caught};
        else if (ways->count < MOST_WAYS)
            vec_push(run->frame->reader->pool, ways, *way);
    }
}

static Ways take_step(const Run *run, const CsNode *node, Ways ways)
{
    Ways onward = {0}, joined = {0};
    if (!node)
        return ways;
    VEC_EACH (way, ways)
        run->step(run->context, (Expression){node, run->frame}, *way, &onward);
    join(run, &joined, &onward);
    return joined;
}

static Ways run_choice(Run *run, const CsNode *node, Ways ways)
{
    Ways after = {0};
    const Branches branches =
        ways.count ? branches_of((Expression){node, run->frame}, (Way){0}) : (Branches){0};
    VEC_EACH (branch, branches) {
        const Way *turn = &branch->way;
        Ways entering = {0};
        VEC_EACH (way, ways)
            vec_push(run->frame->reader->pool, &entering,
                     (Way){way->state, way->conditional || turn->conditional, way->decided || turn->decided,
                           way->undecided || turn->undecided, way->invalid || turn->invalid,
                           way->caught || turn->caught});
        const Ways leaving = run_statement(run, branch->body, entering);
        join(run, &after, &leaving);
    }
    return after;
}

static Ways run_breakable(Run *run, const CsNode *node, Ways ways)
{
    const Ways outer = run->broken;
    run->broken = (Ways){0};
    ways = take_step(run, node->first, ways);
    Ways after = node->kind == CS_SWITCH_STATEMENT ? run_choice(run, node, ways)
                                                   : run_statement(run, node->body, ways);
    if (node->kind != CS_SWITCH_STATEMENT)
        join(run, &after, &ways);
    join(run, &after, &run->broken);
    run->broken = outer;
    return after;
}

static Ways run_by_kind(Run *run, const CsNode *node, Ways ways)
{
    switch (node->kind) {
    case CS_BLOCK:
    case CS_OTHER:
        VEC_EACH (statement, node->list)
            ways = run_statement(run, *statement, ways);
        return ways;
    case CS_IF:
        return run_choice(run, node, take_step(run, node->condition, ways));
    case CS_TRY:
        return run_statement(run, node->finally, run_choice(run, node, ways));
    case CS_SWITCH_STATEMENT:
    case CS_LOOP:
    case CS_FOREACH:
        return run_breakable(run, node, ways);
    case CS_BREAK:
    case CS_CONTINUE:
        join(run, &run->broken, &ways);
        return (Ways){0};
    case CS_FUNCTION:
        return ways;
    default:
        ways = take_step(run, node, ways);
        if (node->kind == CS_RETURN)
            join(run, &run->returned, &ways);
        return node->kind == CS_RETURN || node->kind == CS_THROW ? (Ways){0} : ways;
    }
}

/* Past a bound no way goes on, and the reader is left without steps. */
static Ways run_statement(Run *run, const CsNode *node, Ways ways)
{
    Reader *reader = run->frame->reader;
    if (!node || !ways.count)
        return ways;
    if (reader->running > CS_DEEPEST)
        reader->steps = 0;
    if (!frame_step(run->frame))
        return (Ways){0};
    reader->running++;
    ways = run_by_kind(run, node, ways);
    reader->running--;
    return ways;
}

Ways ways_through(Frame *frame, Way way, WayStep *step, void *context)
{
    Run run = {frame, step, context, .returned = {0}};
    Ways start = {0};
    way.conditional = false;
    vec_push(frame->reader->pool, &start, way);
    const Ways ends = run_statement(&run, frame->member ? cs_body(frame->member) : NULL, start);
    join(&run, &run.returned, &ends);
    return run.returned;
}

const CsNode *returned_by(Expression statement)
{
    const CsNode *node = statement.node;
    if (node->kind == CS_RETURN)
        return node->value;
    return node == cs_body(statement.frame->member) ? node : NULL;
}
