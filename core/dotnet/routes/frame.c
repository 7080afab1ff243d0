#include "core/dotnet/routes/frame.h"

#include <stdlib.h>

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

void walk_nodes(const CsNode *node, bool (*visit)(void *context, const CsNode *node), void *context)
{
    if (!node || !visit(context, node))
        return;
    if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION)
        walk_nodes(cs_body(node->function), visit, context);
    walk_nodes(node->a, visit, context);
    VEC_EACH (item, node->list)
        walk_nodes(*item, visit, context);
    walk_nodes(node->b, visit, context);
    walk_nodes(node->c, visit, context);
}

const char *name_of(const CsNode *node)
{
    if (node && node->kind == CS_CALL)
        node = node->a;
    return node && (node->kind == CS_NAME || node->kind == CS_MEMBER) ? node->text : NULL;
}

static void declare(Frame *frame, const char *name, const CsNode *declaration, const CsNode *origin)
{
    Pool *pool = frame->reader->pool;
    Local **latest = name ? (Local **)map_slot(pool, &frame->locals, name) : NULL;
    if (!latest || (*latest && (*latest)->declaration == declaration))
        return;
    Local *local = POOL_NEW(pool, Local);
    *local = (Local){.declaration = declaration, .origin = origin, .earlier = *latest};
    if (declaration->kind == CS_DECLARE && declaration->a)
        vec_push(pool, &local->values, declaration->a);
    *latest = local;
}

static void declare_pattern(Frame *frame, const CsNode *pattern, const CsNode *origin)
{
    if (pattern->kind == CS_UNARY && pattern->a)
        pattern = pattern->a;
    if (pattern->kind == CS_PATTERN_TYPE)
        declare(frame, pattern->text, pattern, origin);
}

static bool note_local(void *context, const CsNode *node)
{
    Frame *frame = context;
    if (node->kind == CS_DECLARE || node->kind == CS_PATTERN_TYPE || node->kind == CS_CATCH) {
        declare(frame, node->text, node, NULL);
    } else if (node->kind == CS_FUNCTION) {
        declare(frame, node->function->name, node, NULL);
    } else if (node->kind == CS_IS) {
        declare_pattern(frame, node->b, node);
    } else if (node->kind == CS_FOREACH && node->c) {
        declare(frame, node->c->text, node->c, node);
    } else if (node->kind == CS_ASSIGN && node->a->kind == CS_NAME) {
        Local *local = map_get(&frame->locals, node->a->text);
        if (local)
            vec_push(frame->reader->pool, &local->values, node->b);
    }
    VEC_EACH (item, node->list) {
        if ((*item)->kind == CS_CASE)
            declare_pattern(frame, (*item)->a, node);
        else if ((*item)->by_reference && (*item)->a->kind == CS_DECLARE)
            declare(frame, (*item)->a->text, (*item)->a, node);
    }
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

/* Sibling blocks may reuse a name, so the nearest declaration before the use counts. */
static const Local *find_local(Frame *frame, const CsNode *name)
{
    if (!frame->has_locals && frame->member)
        walk_nodes(cs_body(frame->member), note_local, frame);
    frame->has_locals = true;
    const Local *local = map_get(&frame->locals, name->text);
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

const CsNode *argument_in(const CsNodes *arguments, int position, const char *name)
{
    if (!arguments)
        return NULL;
    VEC_EACH (argument, *arguments)
        if (text_is((*argument)->text, name))
            return (*argument)->a;
    const bool there = position >= 0 && (size_t)position < arguments->count;
    return there && !arguments->items[position]->text ? arguments->items[position]->a : NULL;
}

Expression frame_argument(Frame *frame, const CsParameter *parameter)
{
    if (!frame->arguments)
        return (Expression){0};
    const int position = (int)(parameter - frame->member->parameters.items) - (frame->receiver != NULL);
    const CsNode *given =
        position < 0 ? frame->receiver : argument_in(frame->arguments, position, parameter->name);
    return given ? (Expression){given, frame->caller}
                 : (Expression){parameter->default_value, frame_new(frame->reader, frame->scope, NULL)};
}

static const char *text_at_depth(Expression expression, int depth);

/* The value of a constant such as `MediaTypeNames.Application.Json`, or NULL. */
static const char *media_type_named(const CsNode *node)
{
    static const char *const types[][2] = {
        {"Json", "application/json"},
        {"ProblemJson", "application/problem+json"},
        {"Octet", "application/octet-stream"},
        {"Pdf", "application/pdf"},
        {"Zip", "application/zip"},
        {"Plain", "text/plain"},
        {"Html", "text/html"},
        {"Csv", "text/csv"},
        {"Png", "image/png"},
        {"Jpeg", "image/jpeg"},
    };
    if (node->kind != CS_MEMBER || node->a->kind != CS_MEMBER ||
        !text_is(name_of(node->a->a), "MediaTypeNames"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_is(node->text, types[i][0]))
            return types[i][1];
    return NULL;
}

static const char *joined_text(Frame *frame, const CsNode *const *pieces, size_t count, int depth)
{
    Strings texts = {0};
    for (size_t i = 0; i < count; i++) {
        const char *text = text_at_depth((Expression){pieces[i], frame}, depth + 1);
        vec_push(frame->reader->pool, &texts, text ? text : HOLE);
    }
    return text_join(frame->reader->pool, &texts, "");
}

static const char *text_at_depth(Expression expression, int depth)
{
    enum { DEEPEST_TEXT = 32 };
    const CsNode *node = expression.node;
    Frame *frame = expression.frame;
    if (node && node->kind == CS_STRING)
        return node->text;
    if (!node || depth > DEEPEST_TEXT || !frame_step(frame))
        return NULL;
    if (node->kind == CS_CAST)
        return text_at_depth((Expression){node->a, frame}, depth + 1);
    if (node->kind == CS_INTERPOLATED)
        return joined_text(frame, node->list.items, node->list.count, depth);
    if (node->kind == CS_BINARY && node->op == CS_OP_ADD && node->a->kind != CS_NUMBER &&
        node->b->kind != CS_NUMBER)
        return joined_text(frame, (const CsNode *[]){node->a, node->b}, 2, depth);
    /* By far the most common constant, so it is spared the interpreter. */
    if (node->kind == CS_MEMBER && text_is(name_of(node->a), "StatusCodes") &&
        text_starts(node->text, "Status"))
        return pool_strndup(frame->reader->pool, node->text + strlen("Status"),
                            strspn(node->text + strlen("Status"), "0123456789"));
    if (media_type_named(node))
        return media_type_named(node);
    const Variable variable = node->kind == CS_NAME ? frame_variable(frame, node) : (Variable){0};
    if (variable.parameter)
        return text_at_depth(frame_argument(variable.frame, variable.parameter), depth + 1);
    if (variable.local && variable.local->values.count == 1)
        return text_at_depth((Expression){variable.local->values.items[0], variable.frame}, depth + 1);
    return variable.local ? NULL
                          : constant_text(frame->reader->pool, frame->reader->program, frame->scope, node);
}

const char *text_of(Expression expression)
{
    return text_at_depth(expression, 0);
}

int number_of(Expression expression)
{
    enum { MOST_DIGITS = 9 };
    const char *text = text_of(expression);
    const size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits && digits <= MOST_DIGITS && !text[digits] ? (int)strtol(text, NULL, 10) : 0;
}
