/* From a name to the value that it was given, and from a function to those that it returns. */
#include "core/dotnet/csharp/outcomes.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"

/* `query.Where(…)`, given to `query` again. */
static bool refines(const CsNode *value, const char *local)
{
    while (value->kind == CS_CALL || value->kind == CS_MEMBER)
        value = value->first;
    return value->kind == CS_NAME && text_is(value->text, local);
}

/* The last value before the use, unless that is given in a branch which the use is not in. A running total
 * has none. */
static Expression local_value(Variable variable, const CsNode *use)
{
    const Local *local = variable.local;
    const CsNode *chosen = NULL;
    VEC_EACH (value, local->values) {
        const CsNode *assignment = chosen ? parent_of((Expression){*value, variable.frame}) : NULL;
        if (assignment && assignment->op != CS_OP_ASSIGN && assignment->op != CS_OP_COALESCE &&
            (*value)->end <= use->start)
            return (Expression){0};
        const CsNode *block = assignment ? parent_of((Expression){assignment, variable.frame}) : NULL;
        if ((*value)->end <= use->start && (!chosen || chosen->kind == CS_NULL ||
                                            refines(*value, use->text) || (block && block->end >= use->end)))
            chosen = *value;
    }
    const CsNode *origin = local->origin;
    if (!chosen && origin && origin->kind != CS_ASSIGN)
        chosen = origin->kind == CS_CALL ? origin : origin->subject;
    if (!chosen && origin && origin->kind == CS_ASSIGN && origin->right->kind == CS_TUPLE)
        chosen = argument_in(&origin->right->list, element_given(local) - 1, NULL);
    return (Expression){chosen, variable.frame};
}

/* What the `new` of the object that the code runs on has given its primary constructor. */
static Expression argument_of_object(Frame *frame, Datum datum)
{
    const Expression object = expression_behind(frame_object(frame));
    Frame *constructor = object.node && object.node->kind == CS_NEW ? frame_as_declared(object) : NULL;
    return constructor && constructor->member == datum.frame->member
               ? frame_argument(constructor, datum.parameter)
               : (Expression){0};
}

static Expression step_behind(Expression expression)
{
    const CsNode *node = expression.node;
    if (node->kind == CS_AWAIT || node->kind == CS_CAST)
        return (Expression){node->operand, expression.frame};
    if (node->kind != CS_NAME && node->kind != CS_MEMBER)
        return (Expression){0};
    const Variable variable = node->kind == CS_NAME ? frame_variable(expression.frame, node) : (Variable){0};
    if (variable.frame)
        return variable.local ? local_value(variable, node)
                              : frame_argument(variable.frame, variable.parameter);
    const Datum datum = datum_of(expression);
    if (datum.frame && datum.parameter && node->kind == CS_NAME)
        return argument_of_object(expression.frame, datum);
    const CsNode *body = datum.frame && !datum.parameter ? cs_body(datum.frame->member) : NULL;
    if (body && body->kind == CS_BLOCK)
        body = body->list.count == 1 && body->list.items[0]->kind == CS_RETURN ? body->list.items[0]->value
                                                                               : NULL;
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
    const char *local, *member; /* whose assignments are sought; NULL for the returns */
    Places found;
} PlaceSearch;

static bool note_place(void *context, const Place *place)
{
    PlaceSearch *search = context;
    const CsNode *node = place->at.node, *parent = place->parent ? place->parent->at.node : NULL;
    if (place->at.frame != search->function)
        return false;
    const bool returned = parent ? parent->kind == CS_RETURN : node->kind != CS_BLOCK;
    const bool assigns = node->kind == CS_ASSIGN && node->left->kind == CS_MEMBER &&
                         text_is(node->left->text, search->member) &&
                         text_is(name_of(node->left->target), search->local);
    if (search->local ? assigns : returned)
        vec_push(search->pool, &search->found, place);
    return node->kind >= CS_BLOCK || node->kind == CS_CASE; /* the statements come last among the kinds */
}

Places assignments_in(Reading *reading, Frame *function, const char *local, const char *member)
{
    PlaceSearch search = {
        .pool = function->reader->pool, .function = function, .local = local, .member = member};
    if (reading->steps && function->depth <= DEEPEST_CALL)
        walk_reached(function, note_place, &search);
    return search.found;
}

static const Place *place_in(Pool *pool, Frame *frame, const Place *place)
{
    return place ? pool_copy(pool, &(Place){{place->at.node, frame}, place_in(pool, frame, place->parent)},
                             sizeof *place)
                 : NULL;
}

static Places places_in(Pool *pool, Frame *frame, const Places *places)
{
    Places copies = {0};
    VEC_EACH (place, *places)
        vec_push(pool, &copies, place_in(pool, frame, *place));
    return copies;
}

/* They are the same in each of a function's frames, so a long one is searched only once. */
Places returns_in(Reading *reading, Frame *function)
{
    if (!reading->steps || function->depth > DEEPEST_CALL)
        return (Places){0};
    Reader *keeper = reader_keeper(function->reader);
    Places **known = (Places **)map_slot_at(keeper->pool, &keeper->returns, function->member);
    if (!*known) {
        const Places found = assignments_in(reading, function, NULL, NULL);
        *known = POOL_NEW(keeper->pool, Places);
        **known = places_in(keeper->pool, NULL, &found);
    }
    return places_in(function->reader->pool, function, *known);
}
