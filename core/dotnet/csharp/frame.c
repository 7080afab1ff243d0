#include "core/dotnet/csharp/frame.h"

#include "core/dotnet/csharp/index.h"
#include "core/dotnet/csharp/instance.h"

Frame *frame_new(Reader *reader, CsScope scope, const CsMember *member)
{
    Frame *frame = POOL_NEW(reader->pool, Frame);
    *frame = (Frame){.reader = reader, .scope = scope, .member = member};
    return frame;
}

Frame *frame_inside(Frame *outer, const CsMember *function)
{
    Frame *frame = frame_new(outer->reader, outer->scope, function);
    frame->self = outer->self;
    frame->owner = outer->owner;
    frame->outer = outer;
    frame->depth = outer->depth;
    return frame;
}

Frame *frame_of_member(Reader *reader, const Typed *self, const Typed *owner, const CsMember *member)
{
    Frame *frame = frame_new(reader, (CsScope){owner->source->project, member->owner}, member);
    frame->self = self;
    frame->owner = owner;
    return frame;
}

Frame *frame_copy(Reader *reader, const Frame *frame)
{
    if (!frame)
        return NULL;
    Frame *copy = pool_copy(reader->pool, frame, sizeof *frame);
    copy->reader = reader;
    copy->outer = frame_copy(reader, frame->outer);
    copy->caller = frame_copy(reader, frame->caller);
    copy->locals = NULL;
    copy->types = (Map){0};
    copy->instance = NULL;
    return copy;
}

bool frame_runs(const Frame *frame, const CsMember *member)
{
    for (; frame; frame = frame->caller ? frame->caller : frame->outer) {
        if (frame->member == member)
            return true;
        instance_depends_on(frame);
    }
    return false;
}

Location frame_location(const Frame *frame, int line)
{
    return (Location){frame->scope.decl->file->path, line};
}

bool frame_step(const Frame *frame)
{
    if (!frame->reader->steps)
        return false;
    frame->reader->steps--;
    return true;
}

typedef struct {
    Pool *pool;
    Map *locals;
} Collector;

static void declare(Collector *collector, const char *name, const CsNode *declaration, const CsNode *origin)
{
    Pool *pool = collector->pool;
    Local **latest = name ? (Local **)map_slot(pool, collector->locals, name) : NULL;
    if (!latest || (*latest && (*latest)->declaration == declaration))
        return;
    Local *local = POOL_NEW(pool, Local);
    *local = (Local){.declaration = declaration, .origin = origin, .earlier = *latest};
    if (declaration->kind == CS_DECLARE && declaration->value)
        vec_push(pool, &local->values, declaration->value);
    *latest = local;
}

static void declare_pattern(Collector *collector, const CsNode *pattern, const CsNode *origin)
{
    if (pattern->kind == CS_UNARY && pattern->operand)
        pattern = pattern->operand;
    if (pattern->kind == CS_PATTERN_TYPE)
        declare(collector, pattern->text, pattern, origin);
}

static bool note_local(void *context, const CsNode *node)
{
    Collector *collector = context;
    if (node->kind == CS_DECLARE || node->kind == CS_PATTERN_TYPE || node->kind == CS_CATCH) {
        declare(collector, node->text, node, NULL);
    } else if (node->kind == CS_FUNCTION) {
        declare(collector, node->function->name, node, NULL);
    } else if (node->kind == CS_IS) {
        declare_pattern(collector, node->pattern, node);
    } else if (node->kind == CS_FOREACH && node->variable) {
        declare(collector, node->variable->text, node->variable, node);
    } else if (node->kind == CS_ASSIGN && node->left->kind == CS_NAME) {
        Local *local = map_get(collector->locals, node->left->text);
        if (local)
            vec_push(collector->pool, &local->values, node->right);
    } else if (node->kind == CS_ASSIGN && node->left->kind == CS_TUPLE) {
        VEC_EACH (item, node->left->list) {
            const CsNode *element = (*item)->kind == CS_ARGUMENT ? (*item)->value : *item;
            if (element->kind == CS_DECLARE)
                declare(collector, element->text, element, node);
        }
    }
    VEC_EACH (item, node->list) {
        if ((*item)->kind == CS_CASE)
            declare_pattern(collector, (*item)->label, node);
        else if ((*item)->by_reference && (*item)->value->kind == CS_DECLARE)
            declare(collector, (*item)->value->text, (*item)->value, node);
    }
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

static const Map *collect_locals(Pool *pool, const CsNode *body)
{
    Collector collector = {pool, POOL_NEW(pool, Map)};
    walk_nodes(body, note_local, &collector);
    return collector.locals;
}

/* A method has many frames, so the program remembers its locals. A member with no extent in a file is made up
 * by a reader, and does not live that long. */
static const Map *locals_of(const Reader *reader, const CsMember *member)
{
    const CsNode *body = cs_body(member);
    if (!member->end)
        return collect_locals(reader->pool, body);
    CsProgram *program = reader->program;
    const MemoKey key = {member, NULL, "", NULL, 0};
    const void *locals = NULL;
    if (memo_get(&locals, &program->locals, &key))
        return locals;
    program_lock(program);
    locals = memo_put(program->pool, &program->locals, &key, collect_locals(program->pool, body));
    uv_mutex_unlock(&program->lock);
    return locals;
}

/* Sibling blocks may reuse a name, so the nearest declaration before the use counts. */
static const Local *find_local(Frame *frame, const CsNode *name)
{
    if (!frame->member || !cs_has_body(frame->member))
        return NULL;
    if (!frame->locals)
        frame->locals = locals_of(frame->reader, frame->member);
    const Local *local = map_get(frame->locals, name->text);
    while (local && local->declaration->kind != CS_FUNCTION && local->declaration->start > name->start)
        local = local->earlier;
    return local;
}

Variable frame_variable(Frame *frame, const CsNode *name)
{
    for (; frame; frame = frame->outer) {
        for (size_t i = 0; frame->member && i < frame->member->parameters.count; i++)
            if (text_is(frame->member->parameters.items[i].name, name->text))
                return (Variable){frame, NULL, &frame->member->parameters.items[i]};
        const Local *local = find_local(frame, name);
        if (local)
            return (Variable){frame, local, NULL};
    }
    return (Variable){0};
}

Expression frame_argument(Frame *frame, const CsParameter *parameter)
{
    if (frame->arguments || !frame->outer)
        instance_depends_on(frame);
    if (!frame->arguments)
        return (Expression){0};
    const int position = (int)(parameter - frame->member->parameters.items) - (frame->receiver != NULL);
    const CsNode *given =
        position < 0 ? frame->receiver : argument_in(frame->arguments, position, parameter->name);
    return given ? (Expression){given, frame->caller}
                 : (Expression){parameter->default_value, frame_new(frame->reader, frame->scope, NULL)};
}

Expression expression_behind(Expression expression)
{
    for (int step = 0; expression.node && expression.node->kind == CS_NAME && step < 4 * DEEPEST_CALL;
         step++) {
        const Variable variable = frame_variable(expression.frame, expression.node);
        Expression next = {0};
        if (variable.parameter)
            next = frame_argument(variable.frame, variable.parameter);
        else if (variable.local && variable.local->values.count == 1)
            next = (Expression){variable.local->values.items[0], variable.frame};
        if (!next.node)
            break;
        expression = next;
    }
    return expression;
}

typedef struct {
    const CsNode *sought, *parent;
    size_t passed;
} Descent;

static bool find_parent(void *context, const CsNode *node)
{
    Descent *descent = context;
    const CsNode *sought = descent->sought;
    bool holds = node->first == sought || node->second == sought || node->third == sought;
    VEC_EACH (item, node->list)
        holds |= *item == sought;
    descent->passed += node->list.count;
    if (holds)
        descent->parent = node;
    return !descent->parent && node->start <= sought->start && sought->end <= node->end;
}

const CsNode *parent_of(Expression expression)
{
    const CsMember *member = expression.frame->member;
    Descent descent = {expression.node, NULL, 0};
    if (member && frame_step(expression.frame)) {
        walk_nodes(cs_body(member), find_parent, &descent);
        walk_nodes(member->initializer, find_parent, &descent);
    }
    /* A long list is passed once for each of its items. */
    size_t *steps = &expression.frame->reader->steps;
    *steps -= descent.passed / 16 < *steps ? descent.passed / 16 : *steps;
    return descent.parent;
}
