#include "core/dotnet/csharp/outcomes.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"

enum { LONGEST_TRAIL = 32 };

#define FLAGS "IsSuccess IsFailure StatusCode"

static bool has_member(Reader *reader, const Typed *type, const char *names)
{
    const Strings each = text_split(reader->pool, names, ' ');
    VEC_EACH (name, each)
        if (datum_in(reader, type, *name).frame)
            return true;
    return false;
}

typedef enum { UNASKED, NO_OUTCOME, AN_ERROR, A_RESULT } Sort;

static Sort sort_by_name(Reader *reader, const Typed *type)
{
    if (!type->source) {
        const Means kind = known_type(type->name).means;
        return kind == MEANS_RESULT                                       ? A_RESULT
               : kind == MEANS_ERROR || sounds_like_exception(type->name) ? AN_ERROR
                                                                          : NO_OUTCOME;
    }
    if (sounds_like_result(type->name))
        return typed_is_kind(type, CS_ENUM) || typed_is_abstract(type) ||
                       has_member(reader, type, FLAGS " Success Succeeded Error Errors Status Outcome Kind")
                   ? A_RESULT
                   : NO_OUTCOME;
    if (sounds_like_error(type->name))
        return typed_is_kind(type, CS_ENUM) ? A_RESULT : AN_ERROR;
    return has_member(reader, type, sounds_like_envelope(type->name) ? FLAGS " Success Succeeded" : FLAGS)
               ? A_RESULT
               : NO_OUTCOME;
}

static Sort sort_of(Reader *reader, const Typed *type)
{
    static const Sort sorts[] = {UNASKED, NO_OUTCOME, AN_ERROR, A_RESULT};
    if (!type || !type->source)
        return type ? sort_by_name(reader, type) : NO_OUTCOME;
    Reader *keeper = reader_keeper(reader);
    const Sort *known = usage_recall(&keeper->outcomes, type->source);
    if (known)
        return *known;
    Usage *whole = usage_watch_part();
    Sort sort = NO_OUTCOME;
    const TypedList all = typed_supertypes(reader, type);
    VEC_EACH (supertype, all)
        sort = sort == NO_OUTCOME ? sort_by_name(reader, *supertype) : sort;
    usage_remember(keeper->pool, &keeper->outcomes, type->source, &sorts[sort], whole);
    return sort;
}

bool typed_is_error(Reader *reader, const Typed *type)
{
    return sort_of(reader, type) == AN_ERROR;
}

bool typed_is_outcome(Reader *reader, const Typed *type)
{
    return sort_of(reader, type) != NO_OUTCOME;
}

bool typed_derives(Reader *reader, const Typed *type, const Typed *base)
{
    const TypedList all = base ? typed_supertypes(reader, type) : (TypedList){0};
    VEC_EACH (supertype, all) {
        const char *name = (*supertype)->name;
        if ((*supertype)->source == base->source && text_is(name, base->name))
            return true;
        if ((*supertype)->source || base->source)
            continue;
        if ((text_is(base->name, "Exception") && sounds_like_exception(name)) ||
            known_says(known_member("Heir", name), base->name))
            return true;
    }
    return false;
}

const Typed *outcome_from_library(Expression call)
{
    const CsNode *callee = call.node->kind == CS_CALL ? call.node->callee : NULL;
    if (!callee || callee->kind != CS_MEMBER)
        return NULL;
    const char *owner = callee->target->kind == CS_CALL ? NULL : name_of(callee->target);
    return known_member(owner, callee->text).means == MEANS_MAKES_OUTCOME &&
                   !typed_named_by((Expression){callee->target, call.frame})
               ? typed_named(call.frame->reader->pool, owner, NULL)
               : NULL;
}

bool outcome_passes(const Reader *reader, const CsNode *node)
{
    for (const Place *place = reader->supposition ? reader->supposition->place : NULL; place;
         place = place->parent)
        if (place->at.node == node)
            return true;
    return false;
}

Expression frame_object(const Frame *frame)
{
    while (frame) {
        if (frame->outer)
            frame = frame->outer;
        else if (frame->object && frame->object->kind != CS_THIS && frame->object->kind != CS_BASE)
            return (Expression){frame->object, frame->caller};
        else if (frame->receiver || !frame->member || frame->member->modifiers & CS_STATIC)
            break;
        else
            frame = frame->caller;
    }
    return (Expression){0};
}

static bool holds_outcomes(Reader *reader, const Typed *type)
{
    return typed_is_outcome(reader, type) || typed_is_outcome(reader, typed_item(reader, type));
}

/* What the expression takes its value from; no node where that ends. */
static Expression source_of(Expression expression)
{
    const CsNode *node = expression.node;
    const Variable variable = node->kind == CS_NAME ? frame_variable(expression.frame, node) : (Variable){0};
    const CsNode *origin = variable.local ? variable.local->origin : NULL;
    if (origin)
        return (Expression){origin->kind == CS_ASSIGN ? origin->right : origin->first, variable.frame};
    if (node->kind == CS_THIS || (node->kind == CS_NAME && !variable.frame))
        return frame_object(expression.frame);
    const bool wraps =
        node->kind == CS_AWAIT || node->kind == CS_CAST || node->kind == CS_MEMBER || node->kind == CS_INDEX;
    return (Expression){wraps ? node->first : NULL, expression.frame};
}

/* False where it plainly comes from a call that does not lead to the supposed outcome. */
static bool may_be_supposed(Expression expression)
{
    Reader *reader = expression.frame->reader;
    for (int step = 0; expression.node && step < LONGEST_TRAIL; step++) {
        expression = expression_behind(expression);
        if (outcome_passes(reader, expression.node))
            return true;
        if (expression.node->kind != CS_CALL) {
            expression = source_of(expression);
            continue;
        }
        expression.node = expression.node->callee->kind == CS_MEMBER ? expression.node->callee->target : NULL;
        if (!holds_outcomes(reader, typed_of(expression)))
            return false;
    }
    return true;
}

/* A static member, or a static method of one statement: a name for a `new`. */
static bool is_made_here(Expression expression)
{
    if (expression.node->kind != CS_CALL) {
        const Datum datum = datum_of(expression);
        return datum.frame && !datum.parameter &&
               (datum.frame->member->modifiers & CS_STATIC || typed_is_kind(datum.frame->owner, CS_ENUM));
    }
    const Frame *callee = frame_as_declared(expression);
    const CsNode *body = callee && callee->member->modifiers & CS_STATIC ? cs_body(callee->member) : NULL;
    return body ? !callee->receiver && !(callee->member->modifiers & CS_ASYNC) &&
                      (body->kind != CS_BLOCK || body->list.count == 1)
                : outcome_from_library(expression) != NULL;
}

static Reads read_thrown(Supposition *supposition, Expression expression, const Typed *type)
{
    /* An exception context's `Exception`, and the `Error` of IExceptionHandlerFeature. */
    const bool is_it = type ? typed_derives(expression.frame->reader, supposition->type, type)
                            : expression.node->kind == CS_MEMBER &&
                                  text_among(expression.node->text, "Exception Error SourceException");
    supposition->uses += is_it;
    return is_it ? READS_SUPPOSED : READS_PLAIN;
}

Reads outcome_read(Expression expression)
{
    Reader *reader = expression.frame->reader;
    Supposition *supposition = reader->supposition;
    const Typed *type = supposition ? typed_of(expression) : NULL;
    const bool is_member = expression.node->kind == CS_MEMBER;
    if (supposition && supposition->thrown)
        return read_thrown(supposition, expression, type);
    if (!supposition || !typed_is_outcome(reader, type) || (is_member && typed_is_kind(type, CS_ENUM)) ||
        is_made_here(expression))
        return READS_PLAIN;
    if (supposition->made.node && !may_be_supposed(expression))
        return READS_UNKNOWN;
    if (typed_derives(reader, supposition->type, type)) {
        supposition->uses++;
        return READS_SUPPOSED;
    }
    /* The supposed result may hold this error. */
    if (supposition->made.node && is_member)
        return READS_PLAIN;
    supposition->misses++;
    return READS_UNKNOWN;
}

Certainty outcome_fails(Expression outcome)
{
    Reader *reader = outcome.frame->reader;
    Supposition *supposition = reader->supposition;
    if (!supposition || supposition->thrown || !holds_outcomes(reader, typed_of(outcome)))
        return PERHAPS;
    supposition->misses += !supposition->made.node;
    if (!supposition->made.node || !may_be_supposed(outcome))
        return PERHAPS;
    supposition->uses++;
    return supposition->fails;
}

typedef struct {
    Frame *frame;
    int depth;
    bool found;
} Relevance;

static bool find_outcome(void *context, const CsNode *node);

static bool mentions_outcome(Expression expression, int depth)
{
    Relevance relevance = {expression.frame, depth, false};
    if (depth < DEEPEST_CALL)
        walk_nodes(expression.node, find_outcome, &relevance);
    return relevance.found;
}

static bool variable_holds_outcome(Variable variable, int depth)
{
    if (variable.parameter)
        return mentions_outcome(frame_argument(variable.frame, variable.parameter), depth + 1);
    const CsNode *origin = variable.local->origin;
    bool found =
        origin && mentions_outcome(
                      (Expression){origin->kind == CS_ASSIGN ? origin->right : origin->first, variable.frame},
                      depth + 1);
    VEC_EACH (value, variable.local->values)
        found = found || mentions_outcome((Expression){*value, variable.frame}, depth + 1);
    return found;
}

static bool find_outcome(void *context, const CsNode *node)
{
    Relevance *relevance = context;
    Frame *frame = relevance->frame;
    if (relevance->found || node->kind == CS_LAMBDA || !frame_step(frame))
        return false;
    if (node->kind != CS_NAME && node->kind != CS_MEMBER && node->kind != CS_CALL && node->kind != CS_THIS)
        return true;
    const Typed *type = typed_of((Expression){node, frame});
    const Variable variable = node->kind == CS_NAME ? frame_variable(frame, node) : (Variable){0};
    relevance->found =
        holds_outcomes(frame->reader, type) ||
        (node->kind == CS_MEMBER && text_among(node->text, "Exception Error SourceException")) ||
        (variable.frame ? !(type && type->source && !typed_is_kind(type, CS_ENUM)) &&
                              variable_holds_outcome(variable, relevance->depth)
                        : node->kind == CS_NAME && typed_is_outcome(frame->reader, frame->self));
    return true;
}

bool outcome_has_say(Expression expression)
{
    return expression.frame->reader->supposition && mentions_outcome(expression, 0);
}
