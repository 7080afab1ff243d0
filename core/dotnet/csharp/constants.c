/* The text of constants. */
#include "core/dotnet/csharp/typed.h"
#include "core/dotnet/flow/startup.h"
#include "core/dotnet/status_names.h"

#include <stdlib.h>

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
    if (node->kind != CS_MEMBER || node->target->kind != CS_MEMBER ||
        !text_is(name_of(node->target->target), "MediaTypeNames"))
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
        return text_at_depth((Expression){node->operand, frame}, depth + 1);
    if (node->kind == CS_INTERPOLATED)
        return joined_text(frame, node->list.items, node->list.count, depth);
    if (node->kind == CS_BINARY && node->op == CS_OP_ADD && node->left->kind != CS_NUMBER &&
        node->right->kind != CS_NUMBER)
        return joined_text(frame, (const CsNode *[]){node->left, node->right}, 2, depth);
    /* By far the most common constant, so it is spared the interpreter. */
    const char *code = node->kind == CS_MEMBER && text_is(name_of(node->target), "StatusCodes")
                           ? text_after(node->text, "Status")
                           : NULL;
    if (code)
        return pool_strndup(frame->reader->pool, code, strspn(code, "0123456789"));
    if (node->kind == CS_MEMBER && text_is(name_of(node->target), "HttpStatusCode") &&
        status_of_name(node->text))
        return pool_format(frame->reader->pool, "%d", status_of_name(node->text));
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

/* What a member of one of the repository's enumerations is given; else the expression itself. */
static Expression enum_value(Expression expression)
{
    const CsNode *node =
        expression.node && expression.node->kind == CS_CAST ? expression.node->operand : expression.node;
    const Typed *type =
        node && node->kind == CS_MEMBER ? typed_named_by((Expression){node->target, expression.frame}) : NULL;
    if (type && typed_is_kind(type, CS_ENUM))
        VEC_EACH (member, type->source->parts.items[0]->members)
            if (text_is((*member)->name, node->text) && (*member)->initializer &&
                (*member)->initializer->kind == CS_NUMBER)
                return (Expression){(*member)->initializer, expression.frame};
    return expression;
}

int number_of(Expression expression)
{
    enum { MOST_DIGITS = 9 };
    const char *text = text_of(expression);
    text = text && *text >= '0' && *text <= '9' ? text : text_of(enum_value(expression));
    const size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits && digits <= MOST_DIGITS && !text[digits] ? (int)strtol(text, NULL, 10) : 0;
}
