/* The conditions that stand between the start of a handler and a place in it. */
#include "core/dotnet/scaffold/behaviour/meaning.h"

bool place_is_inside(const Place *place, const Place *outer)
{
    while (place && place->at.node != outer->at.node)
        place = place->parent;
    return place != NULL;
}

static const Condition *version_is_old(const Reading *reading)
{
    return condition_compare(reading->pool, reading->version, IS_UNEQUAL,
                             (Term){.kind = TERM_FIELD, .name = input_leaf(reading->version.input)});
}

static const Condition *catch_applies(Reading *reading, const Place *clause)
{
    const CsNode *node = clause->at.node;
    const char *caught = node->type ? node->type->name : "Exception";
    const bool catches_all = text_is(caught, "Exception");
    if (text_is(caught, "DbUpdateConcurrencyException"))
        return reading->version.kind ? version_is_old(reading) : condition_unknown();
    if (text_among(
            caught,
            "DbUpdateException PostgresException SqlException SqliteException UniqueConstraintException"))
        return condition_of_fact(
            reading,
            (Condition){.kind = WHEN_FOUND,
                        .lookup = pool_copy(reading->pool, &(Lookup){.inserts = true}, sizeof(Lookup))});
    const Condition *failed = condition_of_caught_call(reading, clause);
    if (failed)
        return failed;
    const Condition *any = condition_unknown();
    VEC_EACH (thrown, reading->thrown) /* once the steps are gone, more would only be unknown too */
        if (reading->steps && place_is_inside(thrown->place, clause->parent) &&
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
        return condition_of_arm(reading, place->parent->parent->at, parent);

    /* Without a version in the request, such a catch mostly tests by itself what went wrong. */
    const bool tests_itself = parent->kind == CS_CATCH && parent->type && !reading->version.kind &&
                              text_is(parent->type->name, "DbUpdateConcurrencyException");
    if (tests_itself && parent->condition)
        return condition_of(reading, first);
    return parent->kind == CS_CATCH && !tests_itself ? catch_applies(reading, place->parent) : NULL;
}

static bool leaves(const CsNode *statement)
{
    while (statement->kind == CS_BLOCK && statement->list.count)
        statement = vec_last(&statement->list);
    return statement->kind == CS_RETURN || statement->kind == CS_THROW;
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
            (*loop)->end <= value->at.node->start && node_of_kind(*loop, CS_RETURN))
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

const Condition *condition_of_reaching(Reading *reading, const Place *place)
{
    const Condition *all = condition_constant(true);
    for (; place->parent; place = place->parent) {
        const Expression outer = place->parent->at;
        const Meaning list = outer.node->kind == CS_FOREACH && outer.node->body == place->at.node
                                 ? meaning_at(reading, (Expression){outer.node->subject, outer.frame})
                                 : (Meaning){0};
        const Condition *asked = list.kind == MEANS_FOUND       ? condition_of_found(reading, list)
                                 : outer.node->kind == CS_CATCH ? NULL
                                                                : asked_before(reading, place);
        if (asked && !condition_has(asked, WHEN_UNKNOWN) && !condition_is_never(asked))
            all = condition_join(reading->pool, WHEN_ALL, all, asked);
    }
    return all;
}

/* The guards of .NET and of Ardalis on a method's argument. */
static const Condition *guard_throws(Reading *reading, Expression call)
{
    static const struct {
        const char *names;
        Relation relation;
    } guards[] = {{"ThrowIfNegative Negative ThrowIfLessThan", IS_LESS},
                  {"ThrowIfNegativeOrZero NegativeOrZero ThrowIfLessThanOrEqual", IS_AT_MOST},
                  {"ThrowIfZero Zero ThrowIfEqual", IS_EQUAL},
                  {"ThrowIfGreaterThan", IS_GREATER},
                  {"ThrowIfGreaterThanOrEqual", IS_AT_LEAST}};
    const char *name = name_of(call.node);
    const Expression value = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression limit = {argument_in(&call.node->list, 1, NULL), call.frame};
    if (!value.node || !text_among(name_of(call.node->callee->target),
                                   "Against ArgumentException ArgumentOutOfRangeException"))
        return NULL;
    if (text_has(name, "NullOr"))
        return condition_is_blank(reading, value);
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        if (text_among(name, guards[i].names))
            return text_has(name, "Negative") || text_has(name, "Zero")
                       ? condition_of_meaning(reading, meaning_at(reading, value), guards[i].relation,
                                              meaning_constant(reading, DOC_NUMBER, "0").term)
                       : condition_comparing(reading, value, guards[i].relation, limit);
    return NULL;
}

const Condition *condition_as_read(Reading *reading, const Condition *condition)
{
    const bool half_read = condition->kind == WHEN_COMPARED && condition->right.kind == TERM_UNKNOWN;
    if (half_read || condition->kind == WHEN_UNKNOWN || condition->kind == WHEN_VALID)
        return condition_unknown();
    Condition *copy = pool_copy(reading->pool, condition, sizeof *condition);
    copy->parts = (Conditions){0};
    VEC_EACH (part, condition->parts) {
        const Condition *read = condition_as_read(reading, *part);
        vec_push(reading->pool, &copy->parts, read);
    }
    return copy;
}

const Condition *condition_past_guards(Reading *reading, const Place *place)
{
    const Condition *all = condition_of_reaching(reading, place);
    for (; place->parent; place = place->parent) {
        if (place->parent->at.node->kind != CS_BLOCK || place->parent->at.frame != place->at.frame)
            continue;
        VEC_EACH (guard, place->parent->at.node->list)
            if ((*guard)->end <= place->at.node->start && (*guard)->kind == CS_IF && leaves((*guard)->then))
                all = condition_join(
                    reading->pool, WHEN_ALL, all,
                    condition_as(reading,
                                 condition_of(reading, (Expression){(*guard)->condition, place->at.frame}),
                                 false));
    }
    return condition_as_read(reading, all);
}

/* When a library's call throws; NULL for any other node. */
static const Condition *library_throws(Reading *reading, Expression call)
{
    const CsNode *node = call.node;
    const char *name = node->kind == CS_CALL ? name_of(node) : NULL;
    if (text_is(name, "ThrowIfAnyErrors"))
        return condition_of_complaints(reading, call, NULL);
    if (text_starts(name, "SaveChanges") && reading->version.kind)
        return version_is_old(reading);
    if (text_starts(name, "ValidateAndThrow"))
        return condition_of_fact(reading, (Condition){.kind = WHEN_VALID, .negated = true});
    if (text_among(name, "NotFound Null") && text_is(name_of(node->callee->target), "Against"))
        return condition_is_null(
            reading, (Expression){argument_in(&node->list, text_is(name, "NotFound"), NULL), call.frame});
    return name ? guard_throws(reading, call) : NULL;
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
        condition = condition_join(reading->pool, WHEN_ALL, condition,
                                   condition_of_arm(reading, place->parent->at, node));
    reading->depth -= DEEPEST_QUESTION / 8;
    return condition;
}
