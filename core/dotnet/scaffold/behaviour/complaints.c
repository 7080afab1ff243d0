/* Code that gathers what is wrong with a request, and answers once at the end. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

typedef struct {
    Pool *pool;
    const Frame *function;
    const char *list; /* the local; NULL for the framework's own errors */
    uint32_t before;
    Places found;
} ComplaintSearch;

static bool adds_to(const CsNode *node, const char *list)
{
    if (node->kind == CS_ASSIGN)
        return list && node->left->kind == CS_INDEX && text_is(name_of(node->left->target), list);
    if (node->kind != CS_CALL)
        return false;
    return list ? text_among(name_of(node), "Add TryAdd") && text_is(name_of(node->callee->target), list)
                : text_among(name_of(node), "AddError AddModelError");
}

static bool note_complaint(void *context, const Place *place)
{
    ComplaintSearch *search = context;
    if (place->at.frame != search->function || place->at.node->start >= search->before)
        return false;
    if (adds_to(place->at.node, search->list))
        vec_push(search->pool, &search->found, place);
    return place->at.node->kind >= CS_BLOCK || place->at.node->kind == CS_CASE;
}

const Condition *condition_of_complaints(Reading *reading, Expression use, const char *list)
{
    ComplaintSearch search = {use.frame->reader->pool, use.frame, list, .before = use.node->start};
    if (reading->steps && use.frame->depth <= DEEPEST_CALL)
        walk_reached(use.frame, note_complaint, &search);
    const Condition *any = NULL;
    VEC_EACH (place, search.found) {
        const Condition *guard = condition_guarding(reading, *place);
        if (condition_is_sure(guard))
            return NULL;
        any = any ? condition_join(reading->pool, WHEN_ANY, any, guard) : guard;
    }
    return any;
}

static bool is_new_and_empty(const CsNode *value)
{
    return (value->kind == CS_NEW && !value->initializer) || (value->kind == CS_LIST && !value->list.count);
}

const Condition *condition_of_filled(Reading *reading, Expression list)
{
    if (!reading_step(reading, list))
        return NULL;
    const Expression value = value_behind(list);
    if (list.node->kind == CS_NAME && value.frame == list.frame && is_new_and_empty(value.node))
        return condition_of_complaints(reading, list, list.node->text);
    Frame *callee = value.node->kind == CS_CALL ? frame_of_call(value) : NULL;
    const Places returns = callee && cs_has_body(callee->member) ? returns_in(reading, callee) : (Places){0};
    return returns.count == 1 ? condition_of_filled(reading, returns.items[0]->at) : NULL;
}
