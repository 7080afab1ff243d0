/* The types of expressions. Where the source does not say, the answer is NULL. */
#include "core/dotnet/csharp/calls.h"
#include "core/dotnet/csharp/instance.h"
#include "core/dotnet/csharp/library_types.h"
#include "core/dotnet/libraries/guesses.h"

static const Typed *named(const Frame *frame, const char *name)
{
    return typed_named(frame->reader->pool, name, NULL);
}

static const Typed *list_of(const Frame *frame, const Typed *item)
{
    return typed_named(frame->reader->pool, "List", item);
}

static const Typed *type_of_call(Expression call)
{
    Frame *callee = frame_as_declared(call);
    const Typed *known = !callee || callee->receiver ? typed_by_library(call) : NULL;
    if (known)
        return known;
    if (callee && callee->member->type)
        return typed_bind(callee, callee->member->type);
    const Typed *delegate =
        call.node->callee->kind == CS_NAME ? typed_of((Expression){call.node->callee, call.frame}) : NULL;
    if (delegate && typed_is(delegate, "Func") && delegate->arguments.count && vec_last(&delegate->arguments))
        return vec_last(&delegate->arguments);
    return callee ? typed_of((Expression){cs_body(callee->member), callee}) : NULL;
}

int element_given(const Local *local)
{
    const CsNodes *elements = &local->origin->left->list;
    VEC_EACH (element, *elements)
        if (*element == local->declaration || (*element)->value == local->declaration)
            return (int)(element - elements->items) + 1;
    return 0;
}

static const Typed *type_of_element(const Local *local, Frame *frame)
{
    const CsNode *given = local->origin->right;
    const int position = element_given(local) - 1;
    if (given->kind == CS_TUPLE)
        return typed_of((Expression){argument_in(&given->list, position, NULL), frame});
    const Typed *tuple = typed_of((Expression){given, frame});
    return position >= 0 && typed_is(tuple, "()") ? typed_argument(tuple, (size_t)position) : NULL;
}

/* In an initializer, a name is a member of the new object. */
static const Typed *type_assigned(Expression assignment)
{
    Frame *frame = assignment.frame;
    const CsNode *target = assignment.node->left;
    const CsNode *list =
        target->kind == CS_NAME && !assignment.node->statement ? parent_of(assignment) : NULL;
    const CsNode *object = list && list->kind == CS_LIST ? parent_of((Expression){list, frame}) : NULL;
    if (!object || object->kind != CS_NEW)
        return typed_of((Expression){target, frame});
    const Datum datum = datum_in(frame->reader, typed_of((Expression){object, frame}), target->text);
    return datum.frame
               ? typed_bind(datum.frame, datum.parameter ? datum.parameter->type : datum.frame->member->type)
               : NULL;
}

/* The type that its place asks of a `new()` or an `out var`. */
static const Typed *type_expected(Expression expression)
{
    Frame *frame = expression.frame;
    const CsNode *parent = parent_of(expression);
    if (!parent || parent->kind == CS_RETURN)
        return frame->member ? typed_bind(frame, frame->member->type) : NULL;
    if (parent->kind == CS_DECLARE)
        return typed_bind(frame, parent->type);
    if (parent->kind == CS_ASSIGN)
        return type_assigned((Expression){parent, frame});
    if (parent->kind == CS_CONDITIONAL || parent->kind == CS_CASE || parent->kind == CS_SWITCH ||
        parent->kind == CS_BINARY)
        return type_expected((Expression){parent, frame});
    if (parent->kind == CS_LIST)
        return typed_item(frame->reader, parent->type ? typed_bind(frame, parent->type)
                                                      : type_expected((Expression){parent, frame}));
    const CsNode *call = parent->kind == CS_ARGUMENT ? parent_of((Expression){parent, frame}) : NULL;
    Frame *callee = call ? frame_as_declared((Expression){call, frame}) : NULL;
    if (call && !callee && call->kind == CS_CALL &&
        text_among(name_of(call), "Add AddAsync TryGetValue TryRemove Remove"))
        return typed_item(frame->reader, typed_of((Expression){call->callee->target, frame}));
    for (uint32_t i = 0; callee && i < callee->member->parameters.count; i++)
        if (frame_argument(callee, &callee->member->parameters.items[i]).node == expression.node)
            return typed_bind(callee, callee->member->parameters.items[i].type);
    return NULL;
}

static const Typed *type_of_local(const Local *local, Frame *frame)
{
    const CsNode *declaration = local->declaration;
    const CsNode *origin = local->origin;
    if (declaration->kind == CS_FUNCTION)
        return NULL;
    if (declaration->type)
        return typed_bind(frame, declaration->type);
    if (!origin)
        return local->values.count ? typed_of((Expression){local->values.items[0], frame}) : NULL;
    if (origin->kind == CS_ASSIGN)
        return type_of_element(local, frame);
    if (origin->kind == CS_CALL)
        return type_expected((Expression){declaration, frame});
    const Typed *subject = origin->kind == CS_NEW ? NULL : typed_of((Expression){origin->subject, frame});
    if (origin->kind != CS_FOREACH)
        return subject;
    return typed_is_dictionary(subject) ? NULL : typed_item(frame->reader, subject);
}

static const Typed *type_of_data(Expression access)
{
    const Datum datum = datum_of(access);
    if (!datum.frame)
        return NULL;
    return typed_is_kind(datum.frame->owner, CS_ENUM)
               ? datum.frame->owner
               : typed_bind(datum.frame, datum.parameter ? datum.parameter->type : datum.frame->member->type);
}

static const Typed *type_of_name(Frame *frame, const CsNode *name)
{
    const Variable variable = frame_variable(frame, name);
    if (variable.local)
        return type_of_local(variable.local, variable.frame);
    if (!variable.parameter) {
        const Typed *member = type_of_data((Expression){name, frame});
        return member || !text_is(name->text, "ModelState") ? member : named(frame, "IDictionary");
    }
    if (variable.parameter == variable.frame->member->parameters.items && !variable.parameter->type &&
        variable.frame->item)
        return variable.frame->item;
    const Typed *type = typed_bind(variable.frame, variable.parameter->type);
    return type && !typed_is(type, "object") ? type
                                             : typed_of(frame_argument(variable.frame, variable.parameter));
}

static const Typed *type_of_access(Frame *frame, const CsNode *node)
{
    const Typed *receiver = typed_of((Expression){node->target, frame});
    for (size_t i = 0; receiver && i < receiver->labels.count; i++)
        if (text_is(receiver->labels.items[i], node->text))
            return receiver->arguments.items[i];
    const Typed *member = type_of_data((Expression){node, frame});
    if (member)
        return member;
    if (text_is(node->text, "Value") && receiver && receiver->nullable && !receiver->arguments.count)
        return typed_nullable(frame->reader->pool, receiver, false);
    const Typed *root = typed_root(frame->reader, receiver);
    return text_is(node->text, "Message") && root && sounds_like_exception(root->name)
               ? named(frame, "string")
               : typed_by_library((Expression){node, frame});
}

static const Typed *type_of_anonymous(Frame *frame, const CsNode *node)
{
    Pool *pool = frame->reader->pool;
    Typed *type = pool_copy(pool, &(Typed){.name = "{}"}, sizeof(Typed));
    VEC_EACH (member, node->list) {
        if (!(*member)->text)
            continue;
        const CsNode *value = (*member)->value;
        const bool may_be_skipped =
            value->conditional || (value->kind == CS_CALL && value->callee->conditional);
        vec_push(pool, &type->labels, (*member)->text);
        vec_push(pool, &type->arguments, may_be_skipped ? NULL : typed_of((Expression){value, frame}));
    }
    return type;
}

static const Typed *type_of_number(const Frame *frame, const char *text)
{
    if (text_starts_nocase(text, "0x") || !strpbrk(text, ".eEfFdDmM"))
        return named(frame, strpbrk(text, "lL") ? "long" : "int");
    return named(frame, strpbrk(text, "mM") ? "decimal" : "double");
}

/* The type of one of several values, any of which may be null. */
static const Typed *type_of_choice(Frame *frame, const CsNodes *values)
{
    const Typed *type = NULL;
    bool nullable = false;
    VEC_EACH (item, *values) {
        const CsNode *value = (*item)->kind == CS_CASE ? (*item)->result : *item;
        const Typed *given = typed_of((Expression){value, frame});
        if (type && !typed_agree(type, given) && (*item)->kind == CS_CASE)
            return NULL;
        nullable |= value->kind == CS_NULL || (given && given->nullable);
        type = type ? type : given;
    }
    return nullable ? typed_nullable(frame->reader->pool, type, true) : type;
}

static const Typed *type_of_arithmetic(Frame *frame, const CsNode *node)
{
    static const char *const widest_first[] = {"decimal", "double", "float", "long", "int"};
    const Typed *left = typed_of((Expression){node->left, frame});
    const Typed *right = typed_is(left, "string") ? left : typed_of((Expression){node->right, frame});
    if (typed_is(right, "string"))
        return typed_nullable(frame->reader->pool, right, false);
    if (!left || !right)
        return NULL;
    const Typed *type = NULL;
    if (typed_is(left, "bool") ||
        (typed_is(left, "DateTime DateTimeOffset TimeSpan") && typed_is(right, "TimeSpan")))
        type = left;
    else if (typed_is(left, "DateTime DateTimeOffset") && node->op == CS_OP_SUBTRACT)
        type = named(frame, "TimeSpan");
    for (size_t i = 0; !type && !left->source && !right->source && i < COUNT_OF(widest_first); i++)
        type = typed_is(left, widest_first[i]) ? left : typed_is(right, widest_first[i]) ? right : NULL;
    return typed_nullable(frame->reader->pool, type, left->nullable || right->nullable);
}

static const Typed *type_of_binary(Frame *frame, const CsNode *node)
{
    if (node->op >= CS_OP_EQUAL && node->op <= CS_OP_GREATER_EQUAL)
        return named(frame, "bool");
    if (node->op != CS_OP_COALESCE)
        return type_of_arithmetic(frame, node);
    const Typed *left = typed_of((Expression){node->left, frame}),
                *right = typed_of((Expression){node->right, frame});
    const bool never_null = node->right->kind == CS_THROW || (right && !right->nullable);
    return !left ? right : never_null ? typed_nullable(frame->reader->pool, left, false) : left;
}

static const Typed *infer(Expression expression)
{
    const CsNode *node = expression.node;
    Frame *frame = expression.frame;
    switch (node->kind) {
    case CS_STRING:
    case CS_INTERPOLATED:
        return named(frame, "string");
    case CS_NUMBER:
        return type_of_number(frame, node->text);
    case CS_TRUE:
    case CS_FALSE:
    case CS_IS:
        return named(frame, "bool");
    case CS_NEW:
        return node->type ? typed_bind(frame, node->type) : type_expected(expression);
    case CS_CAST:
        return typed_bind(frame, node->type);
    case CS_LIST:
        return node->type
                   ? typed_bind(frame, node->type)
                   : list_of(frame,
                             node->list.count ? typed_of((Expression){node->list.items[0], frame}) : NULL);
    case CS_ANONYMOUS:
        return type_of_anonymous(frame, node);
    case CS_THIS:
        return typed_of_self(frame);
    case CS_BASE:
        return typed_base(frame->reader, frame->owner ? frame->owner : typed_of_self(frame));
    case CS_NAME:
        return type_of_name(frame, node);
    case CS_MEMBER:
        return type_of_access(frame, node);
    case CS_CALL:
        return type_of_call(expression);
    case CS_INDEX:
        return typed_item(frame->reader, typed_of((Expression){node->target, frame}));
    case CS_AWAIT:
    case CS_WITH:
    case CS_ASSIGN:
        return typed_of((Expression){node->first, frame});
    case CS_UNARY:
        return node->op == CS_OP_NOT     ? named(frame, "bool")
               : node->op == CS_OP_CARET ? NULL
                                         : typed_of((Expression){node->operand, frame});
    case CS_CONDITIONAL:
        return type_of_choice(frame, &(CsNodes){(const CsNode *[]){node->then, node->otherwise}, 2, 2});
    case CS_SWITCH:
        return type_of_choice(frame, &node->list);
    case CS_BINARY:
        return type_of_binary(frame, node);
    default:
        return NULL;
    }
}

static Resolved infer_once(Expression expression)
{
    static const Typed unknown;
    Frame *frame = expression.frame;
    Reader *reader = frame->reader;
    const Typed *type = map_get_at(&frame->types, expression.node);
    if (type) { /* it is the frame's own, or else its instance would have known */
        reader->shallowest = 0;
        return (Resolved){.type = type == &unknown ? NULL : type};
    }
    /* An expression whose type depends on itself has none. */
    map_put_at(reader->pool, &frame->types, expression.node, &unknown);
    type = infer(expression);
    if (type || !reader->steps)
        map_put_at(reader->pool, &frame->types, expression.node, type);
    return (Resolved){.type = type};
}

const Typed *typed_of(Expression expression)
{
    return expression.node ? instance_resolve(expression, ASKS_TYPE, infer_once).type : NULL;
}

const Typed *typed_of_object(Expression expression)
{
    const Typed *type = typed_of(expression);
    if (type && type->source && !typed_is_abstract(type))
        return type;
    const Typed *behind = typed_of(expression_behind(expression));
    return behind && behind->source ? behind : type;
}
