/* From a name to the value that it was given, and from a function to those that it returns. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

/* The last value before the use, unless that is given in a branch which the use is not in. */
static Expression local_value(Variable variable, const CsNode *use)
{
    const Local *local = variable.local;
    const CsNode *chosen = NULL;
    VEC_EACH (value, local->values) {
        const CsNode *assignment = chosen ? parent_of((Expression){*value, variable.frame}) : NULL;
        const CsNode *block = assignment ? parent_of((Expression){assignment, variable.frame}) : NULL;
        if ((*value)->end <= use->start &&
            (!chosen || chosen->kind == CS_NULL || (block && block->end >= use->end)))
            chosen = *value;
    }
    const CsNode *origin = local->origin;
    if (!chosen && origin && origin->kind != CS_ASSIGN)
        chosen = origin->kind == CS_CALL ? origin : origin->a;
    return (Expression){chosen, variable.frame};
}

static Expression step_behind(Expression expression)
{
    const CsNode *node = expression.node;
    if (node->kind == CS_AWAIT || node->kind == CS_CAST)
        return (Expression){node->a, expression.frame};
    if (node->kind != CS_NAME && node->kind != CS_MEMBER)
        return (Expression){0};
    const Variable variable = node->kind == CS_NAME ? frame_variable(expression.frame, node) : (Variable){0};
    if (variable.frame)
        return variable.local ? local_value(variable, node)
                              : frame_argument(variable.frame, variable.parameter);
    const Datum datum = datum_of(expression);
    const CsNode *body = datum.frame && !datum.parameter ? cs_body(datum.frame->member) : NULL;
    if (body && body->kind == CS_BLOCK)
        body =
            body->list.count == 1 && body->list.items[0]->kind == CS_RETURN ? body->list.items[0]->a : NULL;
    return (Expression){body, datum.frame};
}

Expression value_behind(Expression expression)
{
    for (int steps = 0; expression.node && steps < DEEPEST_QUESTION && frame_step(expression.frame);
         steps++) {
        const Expression next = step_behind(expression);
        if (!next.node)
            break;
        expression = next;
    }
    return expression;
}

typedef struct {
    Pool *pool;
    const Frame *function;
    Places returns;
} ReturnSearch;

static bool note_return(void *context, const Place *place)
{
    ReturnSearch *search = context;
    const CsNode *node = place->at.node, *parent = place->parent ? place->parent->at.node : NULL;
    if (place->at.frame != search->function)
        return false;
    if (parent ? parent->kind == CS_RETURN : node->kind != CS_BLOCK)
        vec_push(search->pool, &search->returns, place);
    return node->kind >= CS_BLOCK || node->kind == CS_CASE;
}

Places returns_in(Reading *reading, Frame *function)
{
    ReturnSearch search = {.pool = function->reader->pool, .function = function};
    if (reading->steps && function->depth <= DEEPEST_CALL)
        walk_reached(function, note_return, &search);
    return search.returns;
}
