#include "core/dotnet/routes/conversions.h"
#include "core/dotnet/routes/written.h"

enum { DEEPEST_FOLLOWING = 64 };

/* What a returned expression that is no result stands for. */
typedef enum {
    OTHERWISE_OPAQUE,  /* a result that could not be followed */
    OTHERWISE_VALUE,   /* the body of a 200 */
    OTHERWISE_IGNORED, /* nothing: it is a lambda's, which may serve another purpose */
} Otherwise;

typedef struct {
    Returns *returns;
    Style style;
    Frame *frame;
    Otherwise otherwise;
    const Typed *value; /* the declared type of a value */
    int depth;
    Way way;
    Expression origin;    /* what the last condition has picked */
    const Frame *handler; /* NULL where all that is followed is shared */
} Following;

static void follow(Following following, const CsNode *node);

static bool is_shared(const Following *following)
{
    const Frame *frame = following->frame;
    while (frame && frame != following->handler)
        frame = frame->outer;
    return !frame;
}

static void add(const Following *following, Answer answer)
{
    Answers *returned = &following->returns->returned;
    if (answer.sends == SENDS_VALUE && !answer.value && answer.status < 300)
        answer.value = following->value;
    answer.way = following->way;
    answer.origin = following->origin.node;
    answer.causes = answer.way.invalid ? CAUSE_VALIDATION : CAUSE_CODE;
    answer.is_shared = is_shared(following);
    if (answer.is_shared && following->origin.node)
        answer.at = frame_location(following->origin.frame, following->origin.node->line);
    answers_add(returned, following->frame->reader, answer);
    following->returns->opaque |= !vec_last(returned).status && answer.sends != SENDS_SIGN_IN;
}

/* Reads a factory, whose arguments may tell the outcome. */
static bool add_factory(Following following, const CsNode *node, bool group)
{
    const Supposition before = supposition_now(following.frame->reader);
    Answer answer;
    if (!answer_of_factory(&answer, (Expression){node, following.frame}, following.style, group))
        return false;
    following.way = way_since(following.way, following.frame->reader, &before);
    add(&following, answer);
    return true;
}

static void add_value(const Following *following, const Typed *type, int line)
{
    add(following, (Answer){200, SENDS_VALUE, following->style, type, .is_bare = true,
                            .at = frame_location(following->frame, line)});
}

static Following led_by(Following following, Expression statement, Way way)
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
        follow(led_by(*following, statement, way), returned_by(statement));
    vec_push(statement.frame->reader->pool, onward, way);
}

static void follow_body(Following following, Frame *frame)
{
    following.frame = frame;
    following.returns->opaque |= !cs_body(frame->member) || cs_body(frame->member)->kind == CS_ERROR;
    ways_through(frame, following.way, follow_return, &following);
}

/* Whether the value is plainly one that a lookup may not have found. */
static bool may_be_null(Expression value)
{
    const CsNode *node = value.node && value.node->kind == CS_AWAIT ? value.node->a : value.node;
    if (!node || node->kind != CS_CALL)
        return node && node->kind == CS_NULL;
    const Frame *callee = frame_as_declared((Expression){node, value.frame});
    const Typed *type = callee ? typed_bind(callee, callee->member->type) : NULL;
    return callee ? type && type->nullable
                  : text_has(name_of(node), "OrDefault") || text_among(name_of(node), "Find FindAsync");
}

/* MVC answers a null value with 204. */
static void add_null(const Following *following, const CsNode *value)
{
    if (following->style == STYLE_CONTROLLER && may_be_null((Expression){value, following->frame}))
        add(following, (Answer){204, SENDS_NOTHING, .at = frame_location(following->frame, value->line)});
}

static void follow_other(const Following *following, const CsNode *node)
{
    Reader *reader = following->frame->reader;
    if (following->otherwise == OTHERWISE_IGNORED)
        return;
    const Typed *type = typed_of((Expression){node, following->frame});
    if (following->otherwise == OTHERWISE_VALUE)
        add_null(following, node);
    if (node->kind == CS_NULL && following->otherwise == OTHERWISE_VALUE &&
        following->style == STYLE_CONTROLLER) {
        return;
    }
    if (typed_is(type, "void")) {
        add(following, (Answer){200, SENDS_NOTHING, following->style,
                                .at = frame_location(following->frame, node->line)});
    } else if (following->otherwise == OTHERWISE_VALUE && !typed_is_result(reader, type) &&
               (type || node->kind != CS_CALL)) {
        add_value(following, following->value ? following->value : type, node->line);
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
        follow_body(following, callee);
        return true;
    }
    if (!callee || !typed_is_result(callee->reader, type) || callee->depth > DEEPEST_CALL)
        return false;
    const bool converts = typed_is(type, "ActionResult") && type->arguments.count;
    following.otherwise = converts ? OTHERWISE_VALUE : OTHERWISE_OPAQUE;
    if (converts && typed_argument(type, 0))
        following.value = typed_argument(type, 0);
    follow_body(following, callee);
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
    following.origin = (Expression){argument->a, call.frame};
    if (argument->a->kind == CS_LAMBDA) {
        follow_body(following, function);
    } else if (argument->a->kind != CS_CALL && text_starts(name_of(call.node), "Match") &&
               !follow_helper(following, function)) {
        following.value = following.value
                              ? following.value
                              : typed_argument(typed_of((Expression){call.node->a->a, call.frame}), 0);
        add_factory(following, argument->a, true);
    }
}

/* In `result.Match(order => Ok(order), Problem)` the functions give the results. */
static bool follow_functions(Following following, const CsNode *call)
{
    Reader *reader = following.frame->reader;
    const size_t before = following.returns->returned.count;
    const bool matches = text_starts(name_of(call), "Match") && call->a->kind == CS_MEMBER;
    const Way way = following.way;
    following.otherwise = OTHERWISE_IGNORED;
    for (uint32_t i = 0; i < call->list.count; i++) {
        const Supposition earlier = supposition_now(reader);
        if (matches && !may_match((Expression){call->a->a, following.frame}, i))
            continue;
        following.way = way_since(way, reader, &earlier);
        follow_function(following, (Expression){call, following.frame}, call->list.items[i]);
    }
    return following.returns->returned.count > before;
}

static bool follow_conversion(const Following *following, const CsNode *call)
{
    const Answers answers = answers_of_conversion((Expression){call, following->frame});
    VEC_EACH (answer, answers) {
        Following converted = *following;
        converted.way.decided |= answer->way.decided;
        converted.way.undecided |= answer->way.undecided;
        converted.handler = NULL;
        add(&converted, *answer);
    }
    return answers.count;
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
    return !callee->receiver && (!given || !wanted || typed_is(wanted, "object") ||
                                 typed_is(given, "string") == typed_is(wanted, "string"));
}

static void follow_call(Following following, const CsNode *call)
{
    const Expression expression = {call, following.frame};
    const char *name = name_of(call);
    if (text_is(name, "FromResult") && call->list.count == 1) {
        follow(following, call->list.items[0]->a);
        return;
    }
    if (text_is(name, "ConfigureAwait") && call->a->a) {
        follow(following, call->a->a);
        return;
    }
    Frame *callee = frame_as_declared(expression);
    if (!(callee && hides_factory(callee, following.frame)) && add_factory(following, call, false)) {
        if (text_is(name, "Ok") && vec_last(&following.returns->returned).style == STYLE_CONTROLLER &&
            call->list.count && call->list.items[0]->a->kind != CS_NULL)
            add_null(&following, call->list.items[0]->a);
        return;
    }
    if (!callee && follow_conversion(&following, call))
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

static void follow_name(Following following, const CsNode *name)
{
    const Variable variable = frame_variable(following.frame, name);
    const Expression argument =
        variable.parameter ? frame_argument(variable.frame, variable.parameter) : (Expression){0};
    if (argument.node) {
        following.frame = argument.frame;
        follow(following, argument.node);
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
            follow(following, *value);
    }
}

static void follow(Following following, const CsNode *node)
{
    if (!node || ++following.depth > DEEPEST_FOLLOWING || !frame_step(following.frame) ||
        node->kind == CS_ERROR) {
        following.returns->opaque = true;
    } else if (node->kind == CS_AWAIT || node->kind == CS_CAST) {
        follow(following, node->a);
    } else if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of((Expression){node, following.frame}, following.way);
        VEC_EACH (branch, branches)
            follow(led_by(following, (Expression){branch->body, following.frame}, branch->way), branch->body);
    } else if (node->kind == CS_BINARY && node->op == CS_OP_COALESCE) {
        follow(following, node->a);
        following.origin = (Expression){node->b, following.frame};
        follow(following, node->b);
    } else if (node->kind == CS_CALL) {
        follow_call(following, node);
    } else if (add_factory(following, node, false)) {
        return;
    } else if (node->kind == CS_NAME) {
        follow_name(following, node);
    } else if (node->kind != CS_THROW) {
        follow_other(&following, node);
    }
}

static void follow_sends(Following following, Frame *frame);

/* Finds what a FastEndpoints handler sends, also from its class's other methods and from extensions. */
static bool follow_send(void *context, const CsNode *node)
{
    Following following = *(const Following *)context;
    const Expression expression = {node, following.frame};
    Answer answer;
    const CsNode *target = node->kind == CS_ASSIGN ? node->a : NULL;
    while (target && target->kind == CS_MEMBER && target->a->kind != CS_THIS)
        target = target->a;
    if (text_is(name_of(target), "Response"))
        add_value(&following, following.value, node->line);
    if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of(expression, following.way);
        VEC_EACH (branch, branches) {
            Following led = led_by(following, (Expression){branch->body, following.frame}, branch->way);
            walk_nodes(branch->body, follow_send, &led);
        }
        return false;
    }
    if (node->kind != CS_CALL || !frame_step(following.frame))
        return true;
    const CsNode *receiver = node->a->kind == CS_MEMBER ? node->a->a : NULL;
    const bool may_send = !receiver || receiver->kind == CS_THIS || text_is(name_of(receiver), "Send");
    Frame *callee = may_send && following.frame->depth < DEEPEST_CALL ? frame_of_call(expression) : NULL;
    if (callee) {
        follow_sends(following, callee);
    } else if (answer_of_send(&answer, expression)) {
        add(&following, answer);
    } else if (text_among(name_of(node), "ResultAsync SendResultAsync") && node->list.count) {
        follow(following, node->list.items[0]->a);
    } else if (text_has(name_of(node), "Send") || text_among(name_of(receiver), "Send Response")) {
        following.returns->opaque |= !text_is(name_of(node), "Send") && !message_of_call(expression).node;
    }
    return true;
}

static void follow_sending(void *context, Expression statement, Way way, Ways *onward)
{
    Following following = led_by(*(const Following *)context, statement, way);
    walk_nodes(statement.node, follow_send, &following);
    vec_push(statement.frame->reader->pool, onward, way);
}

static void follow_sends(Following following, Frame *frame)
{
    following.frame = frame;
    ways_through(frame, following.way, follow_sending, &following);
}

static bool find_response_use(void *context, const CsNode *node)
{
    *(bool *)context |=
        (node->kind == CS_NAME || node->kind == CS_MEMBER) && text_among(node->text, "Response WebSockets");
    return true;
}

static bool find_return(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_RETURN && node->a;
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

/* Whether the handler can write the response by hand. */
static bool writes_response(const Frame *handler)
{
    bool found = false;
    walk_nodes(cs_body(handler->member), find_response_use, &found);
    VEC_EACH (parameter, handler->member->parameters)
        found |= !parameter->type || text_among(parameter->type->name, "HttpResponse HttpContext");
    return found;
}

static bool gives_nothing(const Frame *handler, const Typed *type)
{
    const CsNode *body = cs_body(handler->member);
    bool returns = false;
    if (handler->member->type || !body || body->kind != CS_BLOCK)
        return typed_is(type, "void");
    walk_nodes(body, find_return, &returns);
    return !returns;
}

static void follow_fast(Following following, const Typed *type)
{
    const Returns *returns = following.returns;
    follow_sends(following, following.frame);
    bool succeeds = returns->opaque || !typed_is(type, "void");
    VEC_EACH (answer, returns->returned)
        succeeds |= answer->status < 400;
    if (!succeeds)
        add(&following, (Answer){204, SENDS_NOTHING, STYLE_FAST,
                                 .at = frame_location(following.frame, following.frame->member->line)});
}

/* The value of `Response.StatusCode = value`, or NULL. */
static const CsNode *status_assigned(const CsNode *node)
{
    const bool assigns =
        node->kind == CS_ASSIGN && node->a->kind == CS_MEMBER && text_is(node->a->text, "StatusCode");
    return assigns && text_is_nocase(name_of(node->a->a), "Response") ? node->b : NULL;
}

/* A status that is set by hand stays where the result sets none. Set on every path, it replaces 200. */
static bool follow_status(void *context, const CsNode *node)
{
    const Following *following = context;
    if (!status_assigned(node))
        return node->kind != CS_LAMBDA;
    const int number = number_of((Expression){status_assigned(node), following->frame});
    const int status = number >= 100 && number <= 599 ? number : 0;
    bool always = false;
    bool taken = false;
    VEC_EACH (statement, cs_body(following->frame->member)->list)
        always |= *statement == node;
    VEC_EACH (answer, following->returns->returned) {
        if (always && answer->status == 200 &&
            (answer->is_bare || answer->is_json || answer->sends == SENDS_TEXT)) {
            answer->status = status;
            taken = true;
        }
    }
    if (!taken)
        add(following, (Answer){status, SENDS_UNKNOWN, following->style,
                                .at = frame_location(following->frame, node->line)});
    return false;
}

static void find_null(void *context, Expression statement, Way way, Ways *onward)
{
    const Following following = led_by(*(const Following *)context, statement, way);
    add_null(&following, returned_by(statement));
    vec_push(statement.frame->reader->pool, onward, way);
}

static bool find_error(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_ERROR;
    return true;
}

/* A handler that returns nothing answers 200, or what it writes by hand. */
static void follow_written(const Following *following)
{
    Frame *handler = following->frame;
    if (!writes_response(handler)) {
        add(following, (Answer){200, SENDS_NOTHING, following->style,
                                .at = frame_location(handler, handler->member->line)});
        return;
    }
    const Written written = answers_written(handler, following->style);
    following->returns->returned = written.answers;
    following->returns->opaque = written.silent;
    VEC_EACH (answer, written.answers)
        following->returns->opaque |= !answer->status;
}

Returns returns_of(Frame *handler, Style style, const Typed *response)
{
    Returns returns = {0};
    const CsMember *member = handler->member;
    const Typed *type = typed_bind(handler, member->type);
    const bool converts = typed_is(type, "ActionResult") && type->arguments.count;
    Following following = {
        &returns,          style, handler, OTHERWISE_OPAQUE, converts ? typed_argument(type, 0) : response,
        .handler = handler};
    if (style == STYLE_FAST)
        follow_fast(following, type);
    if (type && !typed_is(type, "void object dynamic") && !typed_is_result(handler->reader, type)) {
        add_value(&following, type, member->line);
        if (style == STYLE_CONTROLLER)
            ways_through(handler, (Way){0}, find_null, &following);
    } else if (!gives_nothing(handler, type)) {
        if (converts || !typed_is_result(handler->reader, type))
            following.otherwise = OTHERWISE_VALUE;
        follow_body(following, handler);
    } else if (style != STYLE_FAST) {
        follow_written(&following);
        return returns;
    }
    walk_nodes(cs_body(member), follow_status, &following);
    walk_nodes(cs_body(member), find_error, &returns.opaque);
    returns.opaque |= !handler->reader->steps;
    return returns;
}

Returns returns_of_result(Expression result, Style style)
{
    Returns returns = {0};
    follow((Following){&returns, style, result.frame, OTHERWISE_OPAQUE, .handler = result.frame},
           result.node);
    return returns;
}
