/* The conditions that stand between the start of a handler and a place in it. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

static const Condition *case_applies(Reading *reading, const Place *whole, const CsNode *chosen)
{
    Frame *frame = whole->at.frame;
    const Condition *none_before = condition_constant(true);
    VEC_EACH (arm, whole->at.node->list) {
        const Condition *applies =
            condition_matches(reading, (Expression){whole->at.node->subject, frame}, (*arm)->label);
        if ((*arm)->guard)
            applies = condition_join(reading->pool, WHEN_ALL, applies,
                                     condition_of(reading, (Expression){(*arm)->guard, frame}));
        if (*arm == chosen)
            return condition_is_sure(applies) ? none_before : applies;
        none_before =
            condition_join(reading->pool, WHEN_ALL, none_before, condition_as(reading, applies, false));
    }
    return condition_unknown();
}

/* Each walk has places of its own. */
static bool is_inside(const Place *place, const Place *outer)
{
    while (place && place->at.node != outer->at.node)
        place = place->parent;
    return place != NULL;
}

static bool find_status(void *context, const CsNode *node)
{
    const CsNode **found = context;
    *found = !*found && node->kind == CS_MEMBER && text_is(name_of(node->target), "HttpStatusCode") ? node
                                                                                                    : *found;
    return true;
}

static const Condition *catch_applies(Reading *reading, const Place *clause)
{
    const CsNode *node = clause->at.node, *status = NULL;
    const char *caught = node->type ? node->type->name : "Exception";
    const bool catches_all = text_is(caught, "Exception");
    if (text_is(caught, "DbUpdateConcurrencyException"))
        return condition_unknown();
    if (text_among(
            caught,
            "DbUpdateException PostgresException SqlException SqliteException UniqueConstraintException"))
        return condition_of_fact(
            reading,
            (Condition){.kind = WHEN_FOUND,
                        .lookup = pool_copy(reading->pool, &(Lookup){.inserts = true}, sizeof(Lookup))});
    const bool called_out = is_inside(reading->last_call_out, clause->parent);
    if (called_out &&
        (catches_all || text_among(caught, "HttpRequestException ApiException FlurlHttpException"))) {
        walk_nodes(node->condition, find_status, &status);
        const Term code = meaning_at(reading, (Expression){status, clause->at.frame}).term;
        return condition_of_status(
            reading, code.kind == TERM_CONSTANT ? code : meaning_constant(reading, DOC_NUMBER, "500").term);
    }
    const Condition *any = condition_unknown();
    VEC_EACH (thrown, reading->thrown)
        if (is_inside(thrown->place, clause->parent) &&
            (catches_all || typed_as(clause->at.frame->reader, thrown->type, caught)))
            any = condition_join(reading->pool, WHEN_ANY, any, condition_of_place(reading, thrown->place));
    return any;
}

/* What the node that holds `place` asks before it comes to it; NULL if it asks nothing. */
static const Condition *asked_before(Reading *reading, const Place *place)
{
    const CsNode *node = place->at.node, *parent = place->parent->at.node;
    const Expression first = {parent->first, place->parent->at.frame};
    if (place->parent->at.frame != place->at.frame || node == parent->first)
        return NULL;
    if (parent->kind == CS_IF || parent->kind == CS_CONDITIONAL)
        return condition_as(reading, condition_of(reading, first), node == parent->then);
    if (parent->kind == CS_BINARY && parent->op == CS_OP_COALESCE)
        return condition_is_null(reading, first);
    if (parent->kind == CS_CASE && node == parent->result)
        return case_applies(reading, place->parent->parent, parent);

    /* Such a catch mostly tests by itself what went wrong. */
    const bool tests_itself = parent->kind == CS_CATCH && parent->type &&
                              text_is(parent->type->name, "DbUpdateConcurrencyException");
    return parent->kind == CS_CATCH && !tests_itself ? catch_applies(reading, place->parent) : NULL;
}

static bool leaves(const CsNode *statement)
{
    while (statement->kind == CS_BLOCK && statement->list.count)
        statement = vec_last(&statement->list);
    return statement->kind == CS_RETURN || statement->kind == CS_THROW;
}

static bool is_return(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_RETURN;
}

/* The `return false` after a loop is where a search that finds nothing ends. */
static const Condition *loop_passed(Reading *reading, const Place *value)
{
    const Place *statement = value->parent, *block = statement ? statement->parent : NULL;
    if (!block || statement->at.node->kind != CS_RETURN ||
        (value->at.node->kind != CS_TRUE && value->at.node->kind != CS_FALSE))
        return NULL;
    VEC_EACH (loop, block->at.node->list)
        if (((*loop)->kind == CS_FOREACH || (*loop)->kind == CS_LOOP) &&
            (*loop)->end <= value->at.node->start && node_find(*loop, is_return, NULL))
            return condition_unread(reading, (Expression){*loop, value->at.frame}, ODDS_SELDOM, true);
    return NULL;
}

/* What follows `if (…) return` stands under the opposite of that condition. */
static const Condition *last_guard_passed(Reading *reading, const Place *place)
{
    const CsNode *guard = NULL;
    for (; !guard && place->parent && place->parent->at.frame == place->at.frame; place = place->parent)
        VEC_EACH (statement, place->parent->at.node->list)
            if ((*statement)->end <= place->at.node->start && (*statement)->kind == CS_IF &&
                leaves((*statement)->then))
                guard = *statement;
    return guard ? condition_as(reading,
                                condition_of(reading, (Expression){guard->condition, place->at.frame}), false)
                 : NULL;
}

const Condition *condition_guarding(Reading *reading, const Place *place)
{
    const Condition *all = loop_passed(reading, place);
    for (const Place *inner = place; inner->parent; inner = inner->parent) {
        const Condition *asked = asked_before(reading, inner);
        all = !asked ? all : all ? condition_join(reading->pool, WHEN_ALL, asked, all) : asked;
        if (!all && (!inner->parent->parent || inner->parent->parent->at.frame != inner->parent->at.frame) &&
            inner->parent->at.frame == place->at.frame)
            all = last_guard_passed(reading, place);
    }
    return all ? all : condition_constant(true);
}

/* When a library's call throws; NULL for any other node. */
static const Condition *library_throws(Reading *reading, Expression call)
{
    const CsNode *node = call.node;
    const char *name = node->kind == CS_CALL ? name_of(node) : NULL;
    if (text_starts(name, "EnsureSuccessStatusCode") || (name && is_call_out(call)))
        return condition_of_status(reading, meaning_constant(reading, DOC_NUMBER, "500").term);
    if (text_is(name, "ThrowIfAnyErrors"))
        return condition_of_complaints(reading, call, NULL);
    if (text_starts(name, "ValidateAndThrow"))
        return condition_of_fact(reading, (Condition){.kind = WHEN_VALID, .negated = true});
    if (text_among(name, "NotFound Null") && text_is(name_of(node->callee->target), "Against"))
        return condition_is_null(
            reading, (Expression){argument_in(&node->list, text_is(name, "NotFound"), NULL), call.frame});
    return NULL;
}

const Condition *condition_of_place(Reading *reading, const Place *place)
{
    const CsNode *node = place->at.node;
    if (reading->depth > DEEPEST_QUESTION)
        return condition_unknown();
    reading->depth += DEEPEST_QUESTION / 8;
    const Condition *condition = library_throws(reading, place->at);
    condition = condition ? condition : condition_guarding(reading, place);
    if (node->kind == CS_CASE)
        condition =
            condition_join(reading->pool, WHEN_ALL, condition, case_applies(reading, place->parent, node));
    reading->depth -= DEEPEST_QUESTION / 8;
    return condition;
}
