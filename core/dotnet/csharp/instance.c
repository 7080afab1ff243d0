#include "core/dotnet/csharp/instance.h"

#include <limits.h>

enum { DEEPEST_RESOLVING = 200, RESOLVING_STEPS = 4000 };

/* A member with its type parameters filled in. */
struct Instance {
    const Typed *self, *owner, *item;
    TypedList type_arguments;
    bool is_called;              /* a lambda's parameters have their types from its arguments */
    Map answers[QUESTION_COUNT]; /* by node: a Typed, or a Target */
    Instance *next;              /* of the same member, inside the same instance */
};

struct Instances {
    Pool *pool;
    Map first; /* by the member and the instance around it */
};

/* A frame, but for its caller. */
typedef struct {
    const CsMember *member;
    const Typed *self, *owner;
    TypedList type_arguments;
    const CsNodes *arguments;
    const CsNode *receiver, *object;
    const CsParameter *parameter;
} Target;

/* Stands in a Map for an answer that is NULL. */
static const char nothing;

Instances *instances_new(Pool *pool)
{
    return pool_copy(pool, &(Instances){.pool = pool}, sizeof(Instances));
}

static bool are_same(const TypedList *a, const TypedList *b);

static bool is_same(const Typed *a, const Typed *b)
{
    if (a == b || !a || !b)
        return a == b;
    return a->source == b->source && (a->source || text_is(a->name, b->name)) && a->nullable == b->nullable &&
           strings_same(&a->labels, &b->labels) && are_same(&a->arguments, &b->arguments);
}

static bool are_same(const TypedList *a, const TypedList *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = is_same(a->items[i], b->items[i]);
    return same;
}

static TypedList copy_all(Pool *pool, const TypedList *types)
{
    TypedList copy = {0};
    VEC_EACH (type, *types)
        vec_push(pool, &copy, typed_copy(pool, *type));
    return copy;
}

/* NULL where nothing is shared. What a reader makes up has no extent in a file, and does not live long. */
static Instance *instance_of(Frame *frame)
{
    Instances *instances = frame->reader->keeper ? frame->reader->keeper->instances : NULL;
    if (frame->instance || !instances || !frame->member || !frame->member->end ||
        (frame->outer && !instance_of(frame->outer)))
        return frame->instance;
    Pool *pool = instances->pool;
    const void *around = frame->outer ? (const void *)frame->outer->instance : frame->scope.project;
    Instance **first = (Instance **)map_slot_pair(pool, &instances->first, frame->member, around);
    const bool is_called = frame->outer && frame->arguments;
    for (Instance *known = *first; known; known = known->next)
        if (known->is_called == is_called && is_same(known->self, frame->self) &&
            is_same(known->owner, frame->owner) && is_same(known->item, frame->item) &&
            are_same(&known->type_arguments, &frame->type_arguments))
            return frame->instance = known;
    const Instance instance = {typed_copy(pool, frame->self),
                               typed_copy(pool, frame->owner),
                               typed_copy(pool, frame->item),
                               copy_all(pool, &frame->type_arguments),
                               is_called,
                               .next = *first};
    return frame->instance = *first = pool_copy(pool, &instance, sizeof instance);
}

static const void *answer_for(Pool *pool, Resolved resolved)
{
    const Frame *frame = resolved.frame;
    if (!frame)
        return resolved.type ? (const void *)typed_copy(pool, resolved.type) : &nothing;
    const Typed *self = typed_copy(pool, frame->self);
    const Target target = {frame->member,
                           self,
                           frame->owner == frame->self ? self : typed_copy(pool, frame->owner),
                           copy_all(pool, &frame->type_arguments),
                           frame->arguments,
                           frame->receiver,
                           frame->object,
                           resolved.parameter};
    return pool_copy(pool, &target, sizeof target);
}

static Resolved recalled(Frame *caller, Asks asks, const void *answer)
{
    if (answer == &nothing || asks == ASKS_TYPE)
        return (Resolved){.type = answer == &nothing ? NULL : answer};
    const Target *target = answer;
    Frame *frame = frame_of_member(caller->reader, target->self, target->owner, target->member);
    frame->caller = caller;
    frame->depth = caller->depth + 1;
    frame->type_arguments = target->type_arguments;
    frame->arguments = target->arguments;
    frame->receiver = target->receiver;
    frame->object = target->object;
    return (Resolved){.frame = frame, .parameter = target->parameter};
}

void instance_depends_on(const Frame *frame)
{
    if (frame->depth < frame->reader->shallowest)
        frame->reader->shallowest = frame->depth;
}

/* Sets `holds_for_all` unless the answer depends on the frame's callers, or a bound has cut it short. */
static Resolved work_out(bool *holds_for_all, Expression at, Resolved (*resolve)(Expression at))
{
    Reader *reader = at.frame->reader;
    const size_t steps = reader->steps;
    const int shallowest = reader->shallowest;
    reader->steps = reader->nesting ? steps - 1 : RESOLVING_STEPS;
    reader->shallowest = INT_MAX;
    reader->nesting++;
    const Resolved resolved = resolve(at);
    reader->nesting--;
    *holds_for_all = reader->steps && reader->shallowest > at.frame->depth;
    reader->shallowest = shallowest < reader->shallowest ? shallowest : reader->shallowest;
    reader->steps = reader->nesting || !reader->steps ? reader->steps : steps;
    return resolved;
}

Resolved instance_resolve(Expression at, Asks asks, Resolved (*resolve)(Expression at))
{
    Reader *reader = at.frame->reader;
    if (!reader->steps || reader->nesting > DEEPEST_RESOLVING) {
        reader->shallowest = 0;
        return (Resolved){0};
    }
    Instance *instance = at.node->end ? instance_of(at.frame) : NULL;
    const void *answer = instance ? map_get_at(&instance->answers[asks], at.node) : NULL;
    if (answer)
        return recalled(at.frame, asks, answer);
    bool holds_for_all = false;
    const Resolved resolved = work_out(&holds_for_all, at, resolve);
    /* A lambda or a local function lies inside this very frame. */
    if (instance && holds_for_all && !(resolved.frame && resolved.frame->outer)) {
        Pool *pool = reader->keeper->instances->pool;
        map_put_at(pool, &instance->answers[asks], at.node, answer_for(pool, resolved));
    }
    return resolved;
}
