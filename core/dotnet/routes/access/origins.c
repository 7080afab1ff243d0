#include "core/dotnet/routes/access/origins.h"

#include "core/lens/facts.h"

#define SAME_TEXTS "ToString ToList ToArray ToHashSet AsEnumerable AsReadOnly Trim Distinct Select Cast"

Expression argument_of(Expression call, int position)
{
    return (Expression){argument_in(&call.node->list, position, NULL), call.frame};
}

Expression receiver_of(Expression access)
{
    const CsNode *node = access.node->kind == CS_CALL ? access.node->callee : access.node;
    return (Expression){node->kind == CS_MEMBER ? node->target : NULL, access.frame};
}

Expression expression_of_text(Frame *frame, const char *text)
{
    const CsNode node = {.kind = CS_STRING, .text = text};
    return (Expression){pool_copy(frame->reader->pool, &node, sizeof node), frame};
}

Frame *frame_given(Frame *function, size_t position, Expression value)
{
    Pool *pool = function->reader->pool;
    if (position >= function->member->parameters.count)
        return function;
    const CsNode argument = {
        .kind = CS_ARGUMENT, .text = function->member->parameters.items[position].name, .value = value.node};
    CsNodes *arguments = POOL_NEW(pool, CsNodes);
    vec_push(pool, arguments, pool_copy(pool, &argument, sizeof argument));
    function->arguments = arguments;
    function->caller = value.frame;
    return function;
}

Frame *frame_of_object(Frame *site, const Typed *type, const CsNodes *arguments)
{
    Frame *object = frame_of_constructor(site, type, arguments);
    if (!object)
        object =
            frame_new(site->reader, (CsScope){type->source->project, type->source->parts.items[0]}, NULL);
    object->self = object->owner = type;
    object->caller = site;
    object->arguments = arguments;
    return object;
}

Frame *frame_of_code(Expression code)
{
    if (!code.node)
        return NULL;
    code = expression_behind(code);
    if (code.node->kind == CS_LAMBDA)
        return frame_inside(code.frame, code.node->function);
    Frame *method = code.node->kind == CS_NAME || code.node->kind == CS_MEMBER ? frame_of_call(code) : NULL;
    const CsMember holder = {.body = code.node, .owner = code.frame->scope.decl};
    return method ? method
                  : frame_inside(code.frame, pool_copy(code.frame->reader->pool, &holder, sizeof holder));
}

typedef struct {
    Frame *frame;
    const CsNode *node;
} Descent;

static bool descend(void *context, const CsNode *node)
{
    Descent *descent = context;
    const bool holds = node->start <= descent->node->start && descent->node->end <= node->end;
    if (holds && node != descent->node && (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION))
        descent->frame = frame_inside(descent->frame, node->function);
    return holds && node != descent->node;
}

Frame *frame_around_node(Reader *reader, CsScope scope, const CsNode *node)
{
    VEC_EACH (member, scope.decl->members) {
        if ((*member)->start > node->start || node->end > (*member)->end)
            continue;
        Descent descent = {frame_new(reader, scope, *member), node};
        walk_nodes(cs_body(*member), descend, &descent);
        return descent.frame;
    }
    return frame_new(reader, scope, NULL);
}

static void add(Origins *found, Expression value)
{
    if (value.node && value.frame)
        vec_push(value.frame->reader->pool, found, value);
}

typedef struct {
    Origins *found;
    Frame *frame;
    const char *member; /* whose assignments are sought; NULL for what is returned */
} Search;

static bool find_value(void *context, const CsNode *node)
{
    const Search *search = context;
    if (search->member ? node->kind == CS_ASSIGN && text_is(name_of(node->left), search->member)
                       : node->kind == CS_RETURN)
        add(search->found, (Expression){search->member ? node->right : node->value, search->frame});
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

static void add_results(Origins *found, Frame *function)
{
    const CsNode *body = function && function->depth <= DEEPEST_CALL ? cs_body(function->member) : NULL;
    if (body && body->kind == CS_BLOCK)
        walk_nodes(body, find_value, &(Search){found, function, NULL});
    else
        add(found, (Expression){body, function});
}

static void add_arguments(Origins *found, Frame *frame, const CsParameter *parameter)
{
    if (!parameter->is_params || !frame->arguments) {
        add(found, frame_argument(frame, parameter));
        return;
    }
    const size_t first = (size_t)(parameter - frame->member->parameters.items) - (frame->receiver != NULL);
    for (size_t i = first; i < frame->arguments->count; i++)
        if (frame->arguments->items[i]->op != CS_OP_ASSIGN)
            add(found, (Expression){frame->arguments->items[i]->value, frame->caller});
}

static void add_local(Origins *found, Frame *frame, const Local *local)
{
    const CsNode *origin = local->origin;
    add(found, (Expression){!origin || origin->kind == CS_CALL ? origin : origin->first, frame});
    VEC_EACH (value, local->values)
        add(found, (Expression){*value, frame});
}

static bool is_object(const Frame *frame)
{
    return frame->owner && frame->arguments && (!frame->member || frame->member->kind == CS_CONSTRUCTOR);
}

/* The object whose member is read, where its making can be seen. */
static Frame *object_behind(Expression access, const Frame *member)
{
    Reader *reader = access.frame->reader;
    Expression receiver = receiver_of(access);
    if (!receiver.node || receiver.node->kind == CS_THIS) {
        for (Frame *frame = access.frame; frame; frame = frame->outer ? frame->outer : frame->caller)
            if (is_object(frame) && cs_is_a(reader->program, frame->owner->source, member->scope.decl->name))
                return frame;
        return NULL;
    }
    for (int step = 0; step < DEEPEST_CALL && receiver.node->kind == CS_NAME; step++) {
        const Origins origins = origins_of(receiver);
        if (origins.count != 1)
            return NULL;
        receiver = origins.items[0];
    }
    const Typed *type = receiver.node->kind == CS_NEW ? typed_of(receiver) : NULL;
    return type && type->source ? frame_of_object(receiver.frame, type, &receiver.node->list) : NULL;
}

static void add_assigned(Origins *found, Frame *object, const char *name)
{
    VEC_EACH (argument, *object->arguments)
        if ((*argument)->op == CS_OP_ASSIGN && text_is((*argument)->text, name))
            add(found, (Expression){(*argument)->value, object->caller});
    if (found->count || !object->member)
        return;
    walk_nodes(cs_body(object->member), find_value, &(Search){found, object, name});
    VEC_EACH (parameter, object->member->parameters)
        if (!found->count && text_is(parameter->name, name))
            add_arguments(found, object, parameter);
}

Origins object_member(Frame *object, const char *name)
{
    Origins found = {0};
    add_assigned(&found, object, name);
    return found;
}

/* The `Type` or the `Value` of a `new Claim(type, value)`. */
static void add_part_of_claim(Origins *found, Expression access)
{
    Expression claim = text_among(access.node->text, "Type Value") ? receiver_of(access) : (Expression){0};
    for (int step = 0; step < DEEPEST_CALL && claim.node && claim.node->kind == CS_NAME; step++) {
        const Origins origins = origins_of(claim);
        claim = origins.count == 1 ? origins.items[0] : (Expression){0};
    }
    if (claim.node && claim.node->kind == CS_NEW && typed_is(typed_of(claim), "Claim"))
        add(found, argument_of(claim, text_is(access.node->text, "Value")));
}

static void add_datum(Origins *found, Expression access)
{
    const Datum datum = datum_of(access);
    if (!datum.frame) {
        add_part_of_claim(found, access);
        return;
    }
    Frame *object = object_behind(access, datum.frame);
    if (object)
        add_assigned(found, object, access.node->text);
    if (found->count || datum.parameter)
        return;
    if (object)
        datum.frame->caller = object;
    /* What some other object starts with says nothing of what it holds now. */
    const CsNode *receiver = receiver_of(access).node;
    const bool known =
        object || !receiver || receiver->kind == CS_THIS || datum.frame->member->modifiers & CS_STATIC;
    if (known)
        add(found, (Expression){datum.frame->member->initializer, datum.frame});
    add_results(found, datum.frame);
    const FrameList implementations = frames_implementing(datum.frame);
    VEC_EACH (getter, implementations)
        add_results(found, *getter);
    const Typed *owner = datum.frame->owner;
    if (known && !found->count && owner && owner->source)
        VEC_EACH (constructor, *cs_members(access.frame->reader->program, owner->source, owner->name))
            walk_nodes(cs_body(constructor->member), find_value,
                       &(Search){found,
                                 frame_of_member(access.frame->reader, owner, owner, constructor->member),
                                 access.node->text});
}

Origins origins_of(Expression value)
{
    Origins found = {0};
    const CsNode *node = value.node;
    if (!node || !frame_step(value.frame))
        return found;
    const Variable variable = node->kind == CS_NAME ? frame_variable(value.frame, node) : (Variable){0};
    if (variable.parameter) {
        add_arguments(&found, variable.frame, variable.parameter);
    } else if (variable.local) {
        add_local(&found, variable.frame, variable.local);
    } else if (node->kind == CS_NAME || node->kind == CS_MEMBER) {
        add_datum(&found, value);
    } else if (node->kind == CS_CALL) {
        add_results(&found, frame_of_call(value));
    } else if (node->kind == CS_CONDITIONAL) {
        add(&found, (Expression){node->then, value.frame});
        add(&found, (Expression){node->otherwise, value.frame});
    } else if (node->kind == CS_AWAIT || node->kind == CS_CAST || node->kind == CS_SPREAD ||
               node->kind == CS_ARGUMENT || (node->kind == CS_BINARY && node->op == CS_OP_COALESCE)) {
        add(&found, (Expression){node->first, value.frame});
    }
    return found;
}

static bool add_texts(Strings *texts, Expression value, int depth);

static bool add_each(Strings *texts, const CsNode *const *nodes, size_t count, Frame *frame, int depth)
{
    for (size_t i = 0; i < count; i++)
        if (!add_texts(texts, (Expression){nodes[i], frame}, depth))
            return false;
    return true;
}

static bool add_joined(Strings *texts, const CsNode *const *nodes, size_t count, Frame *frame, int depth,
                       const char *separator)
{
    Strings pieces = {0};
    if (!separator || !add_each(&pieces, nodes, count, frame, depth))
        return false;
    const char *joined = text_join(frame->reader->pool, &pieces, separator);
    vec_push(frame->reader->pool, texts, joined);
    return true;
}

static bool add_split(Strings *texts, Expression call, int depth)
{
    Pool *pool = call.frame->reader->pool;
    const char *separator = text_of(argument_of(call, 0));
    Strings wholes = {0};
    if (!add_texts(&wholes, receiver_of(call), depth))
        return false;
    VEC_EACH (whole, wholes) {
        const Strings pieces = text_split(pool, *whole, *(separator ? separator : " "));
        VEC_EACH (piece, pieces)
            vec_push(pool, texts, *piece);
    }
    return true;
}

static bool is_enum_member(Expression value)
{
    const Datum datum = value.node->kind == CS_MEMBER ? datum_of(value) : (Datum){0};
    return datum.frame && datum.frame->scope.decl->kind == CS_ENUM;
}

static bool add_named(Strings *texts, Expression value, int depth)
{
    const CsNode *node = value.node;
    const bool named = is_enum_member(value);
    const Origins origins = named ? (Origins){0} : origins_of(value);
    VEC_EACH (origin, origins)
        if (!add_texts(texts, *origin, depth))
            return false;
    if (origins.count || node->kind == CS_CALL)
        return origins.count;
    const char *text = named ? node->text : node->kind == CS_TRUE ? "true" : text_of(value);
    if (!text || text_has(text, HOLE))
        return false;
    vec_push(value.frame->reader->pool, texts, text);
    return true;
}

static bool add_texts(Strings *texts, Expression value, int depth)
{
    const CsNode *node = value.node;
    if (!node || ++depth > FURTHEST_ORIGIN)
        return false;
    Frame *frame = value.frame;
    const char *called = node->kind == CS_CALL ? name_of(node) : NULL;
    if (node->kind == CS_LIST)
        return add_each(texts, node->list.items, node->list.count, frame, depth);
    if (node->kind == CS_NEW && node->initializer)
        return add_texts(texts, (Expression){node->initializer, frame}, depth);
    if (node->kind == CS_BINARY && node->op == CS_OP_OR)
        return add_each(texts, (const CsNode *[]){node->left, node->right}, 2, frame, depth);
    if (node->kind == CS_BINARY && node->op == CS_OP_ADD)
        return add_joined(texts, (const CsNode *[]){node->left, node->right}, 2, frame, depth, "");
    if (node->kind == CS_INTERPOLATED)
        return add_joined(texts, node->list.items, node->list.count, frame, depth, "");
    if (text_is(called, "Join") && node->list.count > 1)
        return add_joined(texts, node->list.items + 1, node->list.count - 1, frame, depth,
                          text_of(argument_of(value, 0)));
    if (text_is(called, "Split"))
        return add_split(texts, value, depth);
    if (text_among(called, SAME_TEXTS))
        return add_texts(texts, receiver_of(value), depth);
    return add_named(texts, value, depth);
}

Strings texts_of(Expression value)
{
    Strings texts = {0};
    return add_texts(&texts, value, 0) ? texts : (Strings){0};
}
