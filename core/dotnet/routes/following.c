#include "core/dotnet/routes/following.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/conversions.h"
#include "core/dotnet/routes/written.h"

enum { DEEPEST_FOLLOWING = 64, DEEPEST_MISS = 8 };

static bool is_shared(const Following *following)
{
    const Frame *frame = following->frame;
    while (frame && frame != following->handler)
        frame = frame->outer;
    return !frame;
}

void following_add(const Following *following, Answer answer)
{
    Answers *returned = &following->returns->returned;
    if (answer.sends == SENDS_VALUE && !answer.value && answer.status < 300)
        answer.value = following->value;
    answer.way = following->way;
    answer.origin = following->origin.node;
    answer.origin_frame = following->origin.frame;
    answer.causes = answer.way.invalid ? CAUSE_VALIDATION : CAUSE_CODE;
    answer.is_shared = is_shared(following);
    if (answer.is_shared && following->origin.node)
        answer.at = frame_location(following->origin.frame, following->origin.node->line);
    answers_add(returned, following->frame->reader, answer);
    following->returns->opaque |=
        !vec_last(returned).status && !vec_last(returned).way.undecided && answer.sends != SENDS_SIGN_IN;
}

/* Reads a factory, whose arguments may tell the outcome. */
static bool add_factory(Following following, const CsNode *node, bool group)
{
    const Supposition before = supposition_now(following.frame->reader);
    Answer answer;
    if (!answer_of_factory(&answer, (Expression){node, following.frame}, following.style, group))
        return false;
    following.way = way_since(following.way, following.frame->reader, &before);
    following_add(&following, answer);
    return true;
}

void following_add_value(const Following *following, const Typed *type, int line)
{
    following_add(following, (Answer){200, SENDS_VALUE, following->style, type, .is_bare = true,
                                      .at = frame_location(following->frame, line)});
}

Following following_led_by(Following following, Expression statement, Way way)
{
    following.way = way;
    if (way.conditional || !following.origin.node)
        following.origin = statement;
    return following;
}

static void follow_return(void *context, Expression statement, Way way, Ways *onward)
{
    const Following *following = context;
    if (returned_by(statement))
        follow_result(following_led_by(*following, statement, way), returned_by(statement));
    vec_push(statement.frame->reader->pool, onward, way);
}

void follow_returns(Following following, Frame *frame)
{
    following.frame = frame;
    following.returns->opaque |= !cs_body(frame->member) || cs_body(frame->member)->kind == CS_ERROR;
    ways_through(frame, following.way, follow_return, &following);
}

typedef struct {
    const char *name;
    int count;
} Uses;

static bool count_use(void *context, const CsNode *node)
{
    Uses *uses = context;
    uses->count += (node->kind == CS_NAME || node->kind == CS_MEMBER) && text_is(node->text, uses->name);
    return true;
}

static int count_uses(const Frame *frame, const char *name)
{
    Uses uses = {.name = name};
    walk_nodes(cs_body(frame->member), count_use, &uses);
    return uses.count;
}

/* What a local is declared with, if nothing looks at it before it is sent; else no expression. */
static Expression untested_value(Expression name)
{
    const Variable variable = frame_variable(name.frame, name.node);
    if (!variable.local || variable.local->origin || variable.local->values.count != 1)
        return (Expression){0};
    const CsNode *value = variable.local->values.items[0];
    return count_uses(variable.frame, name.node->text) == 1 && value->kind != CS_NAME
               ? (Expression){value, variable.frame}
               : (Expression){0};
}

bool starts_as_null(Expression value)
{
    const CsNode *node = value.node;
    if (!node || node->kind != CS_MEMBER || !value.frame->member ||
        !datum_of((Expression){node->target, value.frame}).frame)
        return false;
    const Datum held = datum_of(value);
    const CsMember *property = held.frame && !held.parameter ? held.frame->member : NULL;
    const Typed *type = property ? typed_bind(held.frame, property->type) : NULL;
    if (!type || !type->nullable || !type->source || property->initializer || cs_has_body(property))
        return false;
    const CsType *owner = held.frame->owner->source;
    return count_uses(value.frame, node->text) == 1 &&
           !cs_members(value.frame->reader->program, owner, owner->name)->count &&
           !typed_is_abstract(held.frame->owner) && !sounds_like_settings(owner->name);
}

static bool may_be_null(Expression value);

typedef struct {
    Frame *frame;
    bool throws, gives_null;
} Miss;

static bool note_miss(void *context, const CsNode *node)
{
    Miss *miss = context;
    const CsNode *then = node->kind == CS_IF && node_of_kind(node->condition, CS_NULL) ? node->then
                         : node->kind == CS_BINARY && node->op == CS_OP_COALESCE       ? node->right
                                                                                       : NULL;
    while (then && then->kind == CS_BLOCK && then->list.count)
        then = vec_last(&then->list);
    miss->throws |= then && then->kind == CS_THROW;
    if (node->kind == CS_RETURN && node->value)
        miss->gives_null |=
            node_of_kind(node->value, CS_NULL) || may_be_null((Expression){node->value, miss->frame});
    return node->kind != CS_LAMBDA;
}

/* Its type allows null, yet it throws for what it does not find. */
static bool throws_for_a_miss(Frame *function)
{
    Miss miss = {function, false, false};
    if (function && frame_step(function) && function->depth < DEEPEST_MISS)
        walk_nodes(cs_body(function->member), note_miss, &miss);
    return miss.throws && !miss.gives_null;
}

/* Whether the value is plainly one that a lookup may not have found. */
static bool may_be_null(Expression value)
{
    const CsNode *node = value.node && value.node->kind == CS_AWAIT ? value.node->operand : value.node;
    if (node && node->kind == CS_MEMBER && node->conditional)
        return may_be_null((Expression){node->target, value.frame});
    if (node && node->kind == CS_NAME)
        return may_be_null(untested_value((Expression){node, value.frame}));
    if (!node || node->kind != CS_CALL)
        return node && (node->kind == CS_NULL || starts_as_null((Expression){node, value.frame}));
    const Frame *callee = frame_as_declared((Expression){node, value.frame});
    const Typed *type = callee ? typed_bind(callee, callee->member->type) : NULL;
    return callee
               ? type && type->nullable && !throws_for_a_miss(frame_of_call((Expression){node, value.frame}))
               : sounds_like_lookup(name_of(node));
}

void following_add_null(const Following *following, const CsNode *value)
{
    if (following->style == STYLE_CONTROLLER && !following->frame->reader->settings->writes_null &&
        may_be_null((Expression){value, following->frame}))
        following_add(following,
                      (Answer){204, SENDS_NOTHING, .at = frame_location(following->frame, value->line)});
}

static void follow_other(const Following *following, const CsNode *node)
{
    Reader *reader = following->frame->reader;
    if (following->otherwise == OTHERWISE_IGNORED)
        return;
    const Typed *type = typed_of((Expression){node, following->frame});
    if (following->otherwise == OTHERWISE_VALUE)
        following_add_null(following, node);
    if (node->kind == CS_NULL && following->otherwise == OTHERWISE_VALUE &&
        following->style == STYLE_CONTROLLER) {
        return;
    }
    if (typed_is(type, "void")) {
        following_add(following, (Answer){200, SENDS_NOTHING, following->style,
                                          .at = frame_location(following->frame, node->line)});
    } else if (following->otherwise == OTHERWISE_VALUE && !typed_is_result(reader, type) &&
               (type || node->kind != CS_CALL)) {
        following_add_value(following, following->value ? following->value : type, node->line);
    } else {
        const size_t before = following->returns->returned.count;
        answers_of_type(&following->returns->returned, reader, type,
                        frame_location(following->frame, node->line));
        following->returns->opaque |= following->returns->returned.count == before;
    }
}

/* Follows a method of the repository if it gives a result. */
static bool follow_helper(Following following, Frame *callee)
{
    const Typed *type = callee ? typed_bind(callee, callee->member->type) : NULL;
    if (callee && !callee->member->type && callee->outer && callee->depth <= DEEPEST_CALL) {
        follow_returns(following, callee);
        return true;
    }
    if (!callee || !typed_is_result(callee->reader, type) || callee->depth > DEEPEST_CALL)
        return false;
    const bool converts = typed_is(type, "ActionResult") && type->arguments.count;
    following.otherwise = converts ? OTHERWISE_VALUE : OTHERWISE_OPAQUE;
    if (converts && typed_argument(type, 0))
        following.value = typed_argument(type, 0);
    follow_returns(following, callee);
    return true;
}

/* Whether `result.Match(…)` can call the function at that position, of which the first is for success. A
 * OneOf has one for each of its types. */
static bool may_match(Expression result, size_t position)
{
    Reader *reader = result.frame->reader;
    const Certainty fails = outcome_fails(result);
    const Typed *root = typed_root(reader, typed_of(result));
    if (typed_is(root, "OneOf OneOfBase") && fails != PERHAPS)
        return typed_derives(reader, reader->supposition->type, typed_argument(root, position));
    return fails == PERHAPS || (fails == ALWAYS) == (position > 0);
}

static void follow_function(Following following, Expression call, const CsNode *argument)
{
    Frame *function = frame_of_function(call, argument);
    following.origin = (Expression){argument->value, call.frame};
    if (argument->value->kind == CS_LAMBDA) {
        follow_returns(following, function);
    } else if (argument->value->kind != CS_CALL && known_member("Outcome", name_of(call.node)).means &&
               !follow_helper(following, function)) {
        following.value =
            following.value
                ? following.value
                : typed_argument(typed_of((Expression){call.node->callee->target, call.frame}), 0);
        add_factory(following, argument->value, true);
    }
}

/* In `result.Match(order => Ok(order), Problem)` the functions give the results. */
static bool follow_functions(Following following, const CsNode *call)
{
    Reader *reader = following.frame->reader;
    const size_t before = following.returns->returned.count;
    const bool matches = known_member("Outcome", name_of(call)).means && call->callee->kind == CS_MEMBER;
    const Way way = following.way;
    following.otherwise = OTHERWISE_IGNORED;
    for (uint32_t i = 0; i < call->list.count; i++) {
        const Supposition earlier = supposition_now(reader);
        if (matches && !may_match((Expression){call->callee->target, following.frame}, i))
            continue;
        following.way = way_since(way, reader, &earlier);
        follow_function(following, (Expression){call, following.frame}, call->list.items[i]);
    }
    return following.returns->returned.count > before;
}

/* Adds what shared code has been found to answer. */
static bool add_shared(const Following *following, Answers answers)
{
    VEC_EACH (answer, answers) {
        Following shared = *following;
        shared.way.decided |= answer->way.decided;
        shared.way.undecided |= answer->way.undecided;
        shared.handler = NULL;
        following_add(&shared, *answer);
    }
    return answers.count;
}

/* A result class of the repository writes the response itself. */
static bool follow_own_result(const Following *following, const CsNode *creation)
{
    Frame *frame = following->frame;
    const Typed *type = creation->kind == CS_NEW ? typed_of((Expression){creation, frame}) : NULL;
    Frame *execute = typed_is_result(frame->reader, type)
                         ? frame_of_method(frame->reader, type, "ExecuteAsync ExecuteResultAsync")
                         : NULL;
    if (!execute || frame->depth >= DEEPEST_CALL)
        return false;
    execute->caller = frame;
    execute->object = creation;
    execute->depth = frame->depth + 1;
    return add_shared(following, answers_written(execute, following->style).answers);
}

/* The handler's result class may take the value by an implicit conversion. */
static bool follow_implicit(Following following, const CsNode *value)
{
    static const CsNodes none;
    Frame *frame = following.frame;
    Reader *reader = frame->reader;
    const Typed *wanted = frame->member ? typed_bind(frame, frame->member->type) : NULL;
    const Typed *given = wanted && wanted->source ? typed_of((Expression){value, frame}) : NULL;
    if (!given || !typed_is_result(reader, wanted) || typed_is_result(reader, given) ||
        frame->depth >= DEEPEST_CALL)
        return false;
    VEC_EACH (symbol, *cs_members(reader->program, wanted->source, CS_CONVERSION)) {
        Frame *conversion = frame_of_member(reader, wanted, wanted, symbol->member);
        if (!symbol->member->parameters.count ||
            !typed_derives(reader, given, typed_bind(conversion, symbol->member->parameters.items[0].type)))
            continue;
        conversion->caller = frame;
        conversion->receiver = value;
        conversion->arguments = &none;
        conversion->depth = frame->depth + 1;
        follow_returns(following, conversion);
        return true;
    }
    return false;
}

/* A controller's own `Problem(errors)` hides the framework's; `Problem(statusCode: 404)` does not. */
static bool hides_factory(const Frame *callee, const Frame *caller)
{
    if (frame_runs(caller, callee->member))
        return false;
    VEC_EACH (argument, *callee->arguments) {
        bool known = !(*argument)->text;
        VEC_EACH (parameter, callee->member->parameters)
            known |= text_is(parameter->name, (*argument)->text);
        if (!known)
            return false;
    }
    const CsParameter *first = callee->member->parameters.items;
    const Typed *given = first ? typed_of(frame_argument((Frame *)callee, first)) : NULL;
    const Typed *wanted = first ? typed_bind(callee, first->type) : NULL;
    if (given && wanted && !typed_is(wanted, "object") &&
        (typed_is_collection(given) != typed_is_collection(wanted) ||
         (given->source && !typed_is_collection(given) && !typed_derives(callee->reader, given, wanted))))
        return false;
    return !callee->receiver && (!given || !wanted || typed_is(wanted, "object") ||
                                 typed_is(given, "string") == typed_is(wanted, "string"));
}

static void follow_call(Following following, const CsNode *call)
{
    const Expression expression = {call, following.frame};
    const char *name = name_of(call);
    if (text_is(name, "FromResult") && call->list.count == 1) {
        follow_result(following, call->list.items[0]->value);
        return;
    }
    if (text_is(name, "ConfigureAwait") && call->callee->target) {
        follow_result(following, call->callee->target);
        return;
    }
    Frame *callee = frame_as_declared(expression);
    if (!(callee && hides_factory(callee, following.frame)) && add_factory(following, call, false)) {
        if (text_is(name, "Ok") && vec_last(&following.returns->returned).style == STYLE_CONTROLLER &&
            call->list.count && call->list.items[0]->value->kind != CS_NULL)
            following_add_null(&following, call->list.items[0]->value);
        return;
    }
    if (!callee && add_shared(&following, answers_of_conversion(expression)))
        return;
    const Typed *type = typed_of(expression);
    if (type ? typed_is_result(following.frame->reader, type) : following.otherwise != OTHERWISE_VALUE)
        callee = frame_of_call(expression);
    const bool by_helper = follow_helper(following, callee);
    if (callee && callee->by_mediator && by_helper) {
        following.returns->opaque = true; /* a step of its pipeline may answer first */
        return;
    }
    if (!by_helper && !follow_functions(following, call))
        follow_other(&following, call);
}

/* `var (item, error) = Find(id)` gives `error` the results that the helper's tuples hold in that place. */
static bool follow_element(Following following, Expression name, const Local *local)
{
    if (!local || !local->origin || local->origin->kind != CS_ASSIGN ||
        (following.otherwise != OTHERWISE_OPAQUE && !typed_is_result(name.frame->reader, typed_of(name))))
        return false;
    const Expressions values = expression_values(name);
    VEC_EACH (value, values)
        if (value->node == name.node)
            return false;
    VEC_EACH (value, values) {
        following.frame = value->frame;
        following.origin = *value;
        if (value->node->kind != CS_NULL)
            follow_result(following, value->node);
    }
    return values.count;
}

static void follow_name(Following following, const CsNode *name)
{
    const Variable variable = frame_variable(following.frame, name);
    if (follow_element(following, (Expression){name, following.frame}, variable.local))
        return;
    const Expression argument =
        variable.parameter ? frame_argument(variable.frame, variable.parameter) : (Expression){0};
    if (argument.node) {
        following.frame = argument.frame;
        follow_result(following, argument.node);
        return;
    }
    const Typed *type = variable.local ? typed_of((Expression){name, following.frame}) : NULL;
    if (!variable.local || !variable.local->values.count ||
        (type && !typed_is_result(following.frame->reader, type))) {
        follow_other(&following, name);
        return;
    }
    following.frame = variable.frame;
    VEC_EACH (value, variable.local->values) {
        if (variable.local->values.count > 1)
            following.origin = (Expression){*value, variable.frame};
        if ((*value)->kind != CS_NULL)
            follow_result(following, *value);
    }
}

/* A result that a property makes, or that a static field holds. */
static bool follow_datum(Following following, const CsNode *access)
{
    const Datum datum = access->kind == CS_NAME || access->kind == CS_MEMBER
                            ? datum_of((Expression){access, following.frame})
                            : (Datum){0};
    const CsMember *member = datum.frame && !datum.parameter ? datum.frame->member : NULL;
    if (!member || cs_has_body(member))
        return member && follow_helper(following, datum.frame);
    if (!(member->modifiers & CS_STATIC) || !member->initializer ||
        !typed_is_result(datum.frame->reader, typed_bind(datum.frame, member->type)))
        return false;
    following.frame = datum.frame;
    follow_result(following, member->initializer);
    return true;
}

void follow_result(Following following, const CsNode *node)
{
    if (!node || ++following.depth > DEEPEST_FOLLOWING || !frame_step(following.frame) ||
        node->kind == CS_ERROR) {
        following.returns->opaque = true;
    } else if (node->kind == CS_AWAIT || node->kind == CS_CAST) {
        follow_result(following, node->operand);
    } else if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of((Expression){node, following.frame}, following.way);
        VEC_EACH (branch, branches)
            follow_result(
                following_led_by(following, (Expression){branch->body, following.frame}, branch->way),
                branch->body);
    } else if (node->kind == CS_BINARY && node->op == CS_OP_COALESCE) {
        follow_result(following, node->left);
        following.origin = (Expression){node->right, following.frame};
        follow_result(following, node->right);
    } else if (follow_implicit(following, node) || follow_own_result(&following, node) ||
               follow_datum(following, node) ||
               (node->kind != CS_CALL && add_factory(following, node, false))) {
        return;
    } else if (node->kind == CS_CALL) {
        follow_call(following, node);
    } else if (node->kind == CS_NAME) {
        follow_name(following, node);
    } else if (node->kind != CS_THROW) {
        follow_other(&following, node);
    }
}
