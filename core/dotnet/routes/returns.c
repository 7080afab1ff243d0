#include "core/dotnet/routes/answers.h"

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
} Following;

static void follow(Following following, const CsNode *node);

/* Follows a status such as `error.Kind switch { … }` to the constants that it picks from. */
typedef struct {
    Returns *returns;
    Answer answer;
    Frame *frame;
    int depth;
} Choices;

static void add_choices(Choices choices, const CsNode *node);

static bool add_returned_choices(void *context, const CsNode *node)
{
    if (node->kind == CS_RETURN)
        add_choices(*(const Choices *)context, node->a);
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

static void add_choices(Choices choices, const CsNode *node)
{
    if (!node || ++choices.depth > DEEPEST_FOLLOWING || !frame_step(choices.frame))
        return;
    const Variable variable = node->kind == CS_NAME ? frame_variable(choices.frame, node) : (Variable){0};
    if (node->kind == CS_BLOCK) {
        walk_nodes(node, add_returned_choices, &choices);
    } else if (node->kind == CS_CAST) {
        add_choices(choices, node->a);
    } else if (node->kind == CS_CONDITIONAL) {
        add_choices(choices, node->b);
        add_choices(choices, node->c);
    } else if (node->kind == CS_SWITCH) {
        VEC_EACH (arm, node->list)
            add_choices(choices, (*arm)->c);
    } else if (variable.local) {
        choices.frame = variable.frame;
        VEC_EACH (value, variable.local->values)
            add_choices(choices, *value);
    } else if (node->kind == CS_CALL) {
        choices.frame = frame_of_call((Expression){node, choices.frame});
        add_choices(choices, choices.frame ? cs_body(choices.frame->member) : NULL);
    } else {
        choices.answer.status = number_of((Expression){node, choices.frame});
        if (choices.answer.status >= 400 && choices.answer.status <= 599)
            vec_push(choices.frame->reader->pool, &choices.returns->possible, choices.answer);
    }
}

static void add(const Following *following, Answer answer)
{
    add_choices((Choices){following->returns, answer, answer.computed.frame, 0}, answer.computed.node);
    if (answer.sends == SENDS_VALUE && !answer.value && answer.status < 300)
        answer.value = following->value;
    following->returns->opaque |= !answer.status && answer.sends != SENDS_SIGN_IN;
    vec_push(following->frame->reader->pool, &following->returns->returned, answer);
}

static void add_value(const Following *following, const Typed *type, int line)
{
    add(following, (Answer){200, SENDS_VALUE, following->style, type, .is_bare = true,
                            .at = frame_location(following->frame, line)});
}

static bool follow_return(void *context, const CsNode *node)
{
    if (node->kind == CS_RETURN && node->a)
        follow(*(const Following *)context, node->a);
    return node->statement && node->kind != CS_FUNCTION ? true
                                                        : node->kind == CS_CASE || node->kind == CS_CATCH;
}

static void follow_body(Following following, Frame *frame)
{
    const CsNode *body = cs_body(frame->member);
    following.frame = frame;
    if (body && body->kind == CS_BLOCK)
        walk_nodes(body, follow_return, &following);
    else if (body)
        follow(following, body);
    else
        following.returns->opaque = true;
}

static void follow_other(const Following *following, const CsNode *node)
{
    Reader *reader = following->frame->reader;
    if (following->otherwise == OTHERWISE_IGNORED)
        return;
    const Typed *type = typed_of((Expression){node, following->frame});
    if (node->kind == CS_NULL && following->otherwise == OTHERWISE_VALUE &&
        following->style == STYLE_CONTROLLER) {
        add(following, (Answer){204, SENDS_NOTHING, .at = frame_location(following->frame, node->line)});
    } else if (typed_is(type, "void")) {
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
    if (!callee || !typed_is_result(callee->reader, type) || callee->depth > DEEPEST_CALL)
        return false;
    const bool converts = typed_is(type, "ActionResult") && type->arguments.count;
    following.otherwise = converts ? OTHERWISE_VALUE : OTHERWISE_OPAQUE;
    if (converts && typed_argument(type, 0))
        following.value = typed_argument(type, 0);
    follow_body(following, callee);
    return true;
}

/* In `result.Match(order => Ok(order), Problem)` the functions give the results. */
static bool follow_functions(Following following, const CsNode *call)
{
    const size_t before = following.returns->returned.count;
    following.otherwise = OTHERWISE_IGNORED;
    VEC_EACH (argument, call->list) {
        const Expression function = {(*argument)->a, following.frame};
        Answer answer;
        if (function.node->kind == CS_LAMBDA)
            follow_body(following, frame_inside(following.frame, function.node->function));
        else if (function.node->kind == CS_CALL || !text_starts(name_of(call), "Match") ||
                 follow_helper(following, frame_of_call(function)))
            continue;
        else if (answer_of_factory(&answer, function, following.style, true))
            add(&following, answer);
    }
    return following.returns->returned.count > before;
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
    Answer answer;
    if (!(callee && hides_factory(callee, following.frame)) &&
        answer_of_factory(&answer, expression, following.style, false)) {
        add(&following, answer);
        return;
    }
    const Typed *type = typed_of(expression);
    if (type ? typed_is_result(following.frame->reader, type) : following.otherwise != OTHERWISE_VALUE)
        callee = frame_of_call(expression);
    const bool by_helper = follow_helper(following, callee);
    if (callee && callee->by_mediator && by_helper) {
        following.returns->opaque = true; /* a step of its pipeline may answer first */
        return;
    }
    if (!follow_functions(following, call) && !by_helper)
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
    VEC_EACH (value, variable.local->values)
        if ((*value)->kind != CS_NULL)
            follow(following, *value);
}

static void follow(Following following, const CsNode *node)
{
    Answer answer;
    if (++following.depth > DEEPEST_FOLLOWING || !frame_step(following.frame) || node->kind == CS_ERROR) {
        following.returns->opaque = true;
    } else if (node->kind == CS_AWAIT || node->kind == CS_CAST) {
        follow(following, node->a);
    } else if (node->kind == CS_CONDITIONAL) {
        follow(following, node->b);
        follow(following, node->c);
    } else if (node->kind == CS_BINARY && node->op == CS_OP_COALESCE) {
        follow(following, node->a);
        follow(following, node->b);
    } else if (node->kind == CS_SWITCH) {
        VEC_EACH (arm, node->list)
            follow(following, (*arm)->c);
    } else if (node->kind == CS_CALL) {
        follow_call(following, node);
    } else if (answer_of_factory(&answer, (Expression){node, following.frame}, following.style, false)) {
        add(&following, answer);
    } else if (node->kind == CS_NAME) {
        follow_name(following, node);
    } else if (node->kind != CS_THROW) {
        follow_other(&following, node);
    }
}

/* Finds what a FastEndpoints handler sends, also from its class's other methods. */
static bool follow_send(void *context, const CsNode *node)
{
    Following following = *(const Following *)context;
    Answer answer;
    const CsNode *target = node->kind == CS_ASSIGN ? node->a : NULL;
    while (target && target->kind == CS_MEMBER && target->a->kind != CS_THIS)
        target = target->a;
    if (text_is(name_of(target), "Response"))
        add_value(&following, following.value, node->line);
    if (node->kind != CS_CALL || !frame_step(following.frame))
        return true;
    if (answer_of_send(&answer, (Expression){node, following.frame})) {
        add(&following, answer);
    } else if (text_among(name_of(node), "ResultAsync SendResultAsync") && node->list.count) {
        follow(following, node->list.items[0]->a);
    } else if (node->a->kind == CS_NAME && following.frame->depth < DEEPEST_CALL &&
               (following.frame = frame_of_call((Expression){node, following.frame}))) {
        walk_nodes(cs_body(following.frame->member), follow_send, &following);
    } else if (text_has(name_of(node), "Send") ||
               (node->a->a && text_among(name_of(node->a->a), "Send Response"))) {
        following.returns->opaque |= !text_is(name_of(node), "Send"); /* that one is a mediator's */
    }
    return true;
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
    walk_nodes(cs_body(following.frame->member), follow_send, &following);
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

Returns returns_of(Frame *handler, Style style, const Typed *response)
{
    Returns returns = {0};
    const CsMember *member = handler->member;
    const Typed *type = typed_bind(handler, member->type);
    const bool converts = typed_is(type, "ActionResult") && type->arguments.count;
    Following following = {
        &returns, style, handler, OTHERWISE_OPAQUE, converts ? typed_argument(type, 0) : response, 0};
    if (style == STYLE_FAST)
        follow_fast(following, type);
    if (type && !typed_is(type, "void object dynamic") && !typed_is_result(handler->reader, type)) {
        add_value(&following, type, member->line);
    } else if (!gives_nothing(handler, type)) {
        if (converts || !typed_is_result(handler->reader, type))
            following.otherwise = OTHERWISE_VALUE;
        follow_body(following, handler);
    } else if (style != STYLE_FAST) {
        returns.opaque = writes_response(handler);
        if (!returns.opaque)
            add(&following, (Answer){200, SENDS_NOTHING, style, .at = frame_location(handler, member->line)});
    }
    walk_nodes(cs_body(member), follow_status, &following);
    return returns;
}
