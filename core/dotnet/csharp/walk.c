#include "core/dotnet/csharp/walk.h"

#include "core/dotnet/csharp/instance.h"

#include <limits.h>

enum { WALK_STEPS = 100000, DEEPEST_WALK = 16, DEEPEST_PLACE = 2 * CS_DEEPEST, LONG_METHOD = 400 };

typedef struct {
    size_t entries;
    size_t nodes; /* visited in it, and from it, the last time */
    bool running;
} Entered;

typedef struct {
    bool (*visit)(void *context, const Place *place);
    void *context;
    const Place *start; /* the call that it is made for; or NULL */
    int deepest;        /* the depth of the frames whose calls are not followed */
    bool (*enters)(void *context, const Place *use, Frame *frame); /* may be NULL */
    Map entered;                                                   /* by member */
    size_t nodes;
    int nesting;
    bool cut;
} Walk;

static void walk_node(Walk *walk, const Place *parent, Expression at);

static void walk_if_any(Walk *walk, const Place *parent, const CsNode *node, Frame *frame)
{
    if (node)
        walk_node(walk, parent, (Expression){node, frame});
}

static Entered *entered_of(Walk *walk, Pool *pool, const CsMember *member)
{
    void **slot = map_slot_at(pool, &walk->entered, member);
    *slot = *slot ? *slot : POOL_NEW(pool, Entered);
    return *slot;
}

static bool is_running(const Place *place, const CsMember *member)
{
    for (; place; place = place->parent)
        if (place->at.frame->member == member)
            return true;
    return false;
}

static void enter(Walk *walk, const Place *parent, Frame *frame)
{
    const CsMember *member = frame->member;
    if (parent && walk->enters && !walk->enters(walk->context, parent, frame))
        return;
    Entered *entered = entered_of(walk, frame->reader->pool, member);
    walk->cut |= frame->depth > DEEPEST_WALK;
    if (frame->depth > DEEPEST_WALK || entered->running || is_running(walk->start, member) ||
        (entered->entries >= 2 && entered->nodes > LONG_METHOD))
        return;
    const size_t before = walk->nodes;
    /* No call may use up the steps of those that follow it. */
    const size_t saved = parent ? frame->reader->steps / 3 : 0;
    frame->reader->steps -= saved;
    entered->entries++;
    entered->running = true;
    walk_if_any(walk, parent, member->initializer, frame);
    walk_if_any(walk, parent, cs_body(member), frame);
    entered->running = false;
    entered->nodes = walk->nodes - before;
    frame->reader->steps += saved;
}

/* A function that is an argument, with how often it had been entered before the call. */
typedef struct {
    Frame *frame;
    size_t entries;
} Handed;

static void walk_callees(Walk *walk, const Place *call)
{
    Pool *pool = call->at.frame->reader->pool;
    VEC(Handed) functions = {0};
    VEC_EACH (argument, call->at.node->list) {
        const CsNode *value = (*argument)->value;
        const bool may_be_function =
            value->kind == CS_LAMBDA || value->kind == CS_NAME || value->kind == CS_MEMBER;
        Frame *function = may_be_function ? frame_of_function(call->at, *argument) : NULL;
        if (function)
            vec_push(pool, &functions, (Handed){function, entered_of(walk, pool, function->member)->entries});
    }
    const FrameList callees = frames_of_call(call->at);
    VEC_EACH (callee, callees)
        enter(walk, call, *callee);
    VEC_EACH (function, functions) {
        if (entered_of(walk, pool, function->frame->member)->entries != function->entries)
            continue;
        const FrameList implementations = frames_implementing(function->frame);
        VEC_EACH (implementation, implementations)
            enter(walk, call, *implementation);
        enter(walk, call, function->frame);
    }
}

static bool runs_when_read(const CsMember *member)
{
    return cs_has_body(member) || (member->modifiers & CS_STATIC && !(member->modifiers & CS_CONST));
}

/* The datum, if reading it may run code. For most it does not, and they need no frame. */
static Resolved find_getter(Expression access)
{
    const Datum datum = datum_of(access);
    const bool may_run = datum.frame && !datum.parameter &&
                         (runs_when_read(datum.frame->member) || typed_is_abstract(datum.frame->self));
    return (Resolved){.frame = may_run ? datum.frame : NULL};
}

static void walk_datum(Walk *walk, const Place *access)
{
    const CsNode *parent = access->parent ? access->parent->at.node : NULL;
    const bool read =
        !parent || parent->first != access->at.node || (parent->kind != CS_CALL && parent->kind != CS_ASSIGN);
    Frame *declared = read ? instance_resolve(access->at, ASKS_GETTER, find_getter).frame : NULL;
    if (!declared)
        return;
    const FrameList implementations = frames_implementing(declared);
    VEC_EACH (getter, implementations)
        if (cs_has_body((*getter)->member))
            enter(walk, access, *getter);
    if (runs_when_read(declared->member))
        enter(walk, access, declared);
}

static void walk_parts(Walk *walk, const Place *place)
{
    const CsNode *node = place->at.node;
    Frame *frame = place->at.frame;
    const bool list_first = node->kind == CS_NEW || node->kind == CS_LOOP;
    if (!list_first)
        walk_if_any(walk, place, node->first, frame);
    VEC_EACH (item, node->list)
        walk_node(walk, place, (Expression){*item, frame});
    if (list_first)
        walk_if_any(walk, place, node->first, frame);
    walk_if_any(walk, place, node->second, frame);
    walk_if_any(walk, place, node->third, frame);
}

static void walk_node(Walk *walk, const Place *parent, Expression at)
{
    if (walk->nesting > DEEPEST_PLACE || !frame_step(at.frame)) {
        walk->cut = true;
        return;
    }
    Place *place = POOL_NEW(at.frame->reader->pool, Place);
    *place = (Place){at, parent};
    const CsKind kind = at.node->kind;
    walk->nodes++;
    if (!walk->visit(walk->context, place))
        return;
    walk->nesting++;
    walk_parts(walk, place);
    const bool goes_deeper = at.frame->depth < walk->deepest;
    if (goes_deeper && (kind == CS_CALL || kind == CS_NEW))
        walk_callees(walk, place);
    else if (goes_deeper && (kind == CS_NAME || kind == CS_MEMBER))
        walk_datum(walk, place);
    else if (kind == CS_LAMBDA && !(parent && parent->at.node->kind == CS_ARGUMENT))
        enter(walk, place, frame_inside(at.frame, at.node->function));
    walk->nesting--;
}

static bool run_walk(Walk *walk, Frame *start)
{
    Reader *reader = start->reader;
    const size_t steps = reader->steps;
    reader->steps = WALK_STEPS;
    enter(walk, walk->start, start);
    reader->steps = steps;
    return !walk->cut;
}

bool walk_reached_from(const Place *call, Frame *start, bool (*visit)(void *context, const Place *place),
                       void *context)
{
    return run_walk(&(Walk){visit, context, call, .deepest = INT_MAX}, start);
}

bool walk_reached_if(bool (*enters)(void *context, const Place *use, Frame *frame), int deepest, Frame *start,
                     bool (*visit)(void *context, const Place *place), void *context)
{
    return run_walk(&(Walk){visit, context, .deepest = deepest, .enters = enters}, start);
}

bool walk_reached_within(int deepest, Frame *start, bool (*visit)(void *context, const Place *place),
                         void *context)
{
    return run_walk(&(Walk){visit, context, .deepest = deepest}, start);
}

bool walk_reached(Frame *start, bool (*visit)(void *context, const Place *place), void *context)
{
    return walk_reached_from(NULL, start, visit, context);
}
