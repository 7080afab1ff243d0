#include "core/dotnet/csharp/arguments.h"
#include "core/dotnet/libraries/tables.h"

static bool assigns(const CsNode *node, const char *name)
{
    const bool writes = node->kind == CS_ASSIGN || (node->kind == CS_ARGUMENT && node->by_reference);
    return writes && node->first->kind == CS_NAME && text_is(node->first->text, name);
}

static Expression only_member(Expression object, const char *name)
{
    object = expression_behind(object);
    const Expressions values =
        object.node && object.node->kind == CS_NEW ? member_values(object, name) : (Expressions){0};
    return values.count == 1 ? values.items[0] : (Expression){0};
}

/* What is written for a parameter that keeps its value, for a member of a mediator's message, or for one of a
 * result that is being executed. These do not change on the way, as other objects may. */
static Expression written_for(Expression read)
{
    const CsNode *name = read.node->kind == CS_MEMBER ? read.node->target : read.node;
    if (name->kind != CS_NAME)
        return (Expression){0};
    const Variable variable = frame_variable(read.frame, name);
    if (!variable.frame)
        return name == read.node && typed_as(read.frame->reader, read.frame->self, "IResult IActionResult")
                   ? only_member(frame_object(read.frame), name->text)
                   : (Expression){0};
    const Expression argument =
        variable.parameter ? frame_argument(variable.frame, variable.parameter) : (Expression){0};
    if (!argument.node || variable.parameter->is_params)
        return (Expression){0};
    if (name != read.node)
        return variable.frame->by_mediator ? only_member(argument, read.node->text) : (Expression){0};
    const bool is_plain = argument.node->kind != CS_CALL && argument.node->kind != CS_MEMBER;
    if (!is_plain || !frame_step(read.frame) ||
        node_find(cs_body(variable.frame->member), assigns, name->text))
        return (Expression){0};
    return argument.node->kind == CS_NAME ? written_for(argument) : argument;
}

Certainty argument_is_null(Expression read)
{
    const CsNode *given = written_for(read).node;
    if (given && given->kind == CS_NULL)
        return ALWAYS;
    return given && ((given->kind == CS_STRING && *given->text) || given->kind == CS_INTERPOLATED) ? NEVER
                                                                                                   : PERHAPS;
}

Certainty certainty_by_argument(Expression condition)
{
    const CsNode *node = condition.node;
    if (node->kind == CS_CALL && known_member("OfPart", name_of(node)).means == MEANS_IS_BLANK &&
        node->list.count == 1)
        return argument_is_null((Expression){node->list.items[0]->value, condition.frame});
    if (node->kind == CS_BINARY && node->right->kind == CS_NULL &&
        (node->op == CS_OP_EQUAL || node->op == CS_OP_NOT_EQUAL)) {
        const Certainty is_null = argument_is_null((Expression){node->left, condition.frame});
        return node->op == CS_OP_EQUAL ? is_null : (Certainty)(ALWAYS - is_null);
    }
    const CsNode *given = written_for(condition).node;
    return given && given->kind == CS_TRUE ? ALWAYS : given && given->kind == CS_FALSE ? NEVER : PERHAPS;
}
