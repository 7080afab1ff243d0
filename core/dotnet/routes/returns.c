/* What a handler of each style answers: by returning, by sending, or by writing to the response. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/following.h"
#include "core/dotnet/routes/written.h"

static void follow_sends(Following following, Frame *frame);

/* A CommandHandler's ThrowError answers for the endpoint that runs the command. */
static Frame *command_handler(Expression call)
{
    Frame *handler = message_of_call(call).node ? frame_of_call(call) : NULL;
    return handler && typed_is(typed_root(handler->reader, handler->self), "CommandHandler") ? handler : NULL;
}

/* Finds what a FastEndpoints handler sends, also from its class's other methods and from extensions. */
static bool follow_send(void *context, const CsNode *node)
{
    Following following = *(const Following *)context;
    const Expression expression = {node, following.frame};
    Answer answer;
    const CsNode *target = node->kind == CS_ASSIGN ? node->left : NULL;
    while (target && target->kind == CS_MEMBER && target->target->kind != CS_THIS)
        target = target->target;
    if (text_is(name_of(target), "Response"))
        following_add_value(&following, following.value, node->line);
    if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of(expression, following.way);
        VEC_EACH (branch, branches) {
            Following led =
                following_led_by(following, (Expression){branch->body, following.frame}, branch->way);
            walk_nodes(branch->body, follow_send, &led);
        }
        return false;
    }
    if (node->kind != CS_CALL || !frame_step(following.frame))
        return true;
    const CsNode *receiver = node->callee->kind == CS_MEMBER ? node->callee->target : NULL;
    const bool may_send = !receiver || receiver->kind == CS_THIS || text_is(name_of(receiver), "Send");
    Frame *callee = may_send && following.frame->depth < DEEPEST_CALL ? frame_of_call(expression) : NULL;
    if (!callee && following.frame->depth < DEEPEST_CALL)
        callee = command_handler(expression);
    if (callee) {
        follow_sends(following, callee);
    } else if (answer_of_send(&answer, expression)) {
        following_add(&following, answer);
    } else if (text_among(name_of(node), "ResultAsync SendResultAsync") && node->list.count) {
        follow_result(following, node->list.items[0]->value);
    } else if (sounds_like_answering(name_of(node)) || text_among(name_of(receiver), "Send Response")) {
        following.returns->opaque |= !text_is(name_of(node), "Send") && !message_of_call(expression).node;
    }
    return true;
}

static void follow_sending(void *context, Expression statement, Way way, Ways *onward)
{
    Following following = following_led_by(*(const Following *)context, statement, way);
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
    *(bool *)context |= (node->kind == CS_NAME || node->kind == CS_MEMBER) &&
                        text_among(node->text, "Response WebSockets ChallengeAsync");
    return true;
}

static bool find_return(void *context, const CsNode *node)
{
    *(bool *)context |=
        node->kind == CS_RETURN && node->value && !text_is(name_of(node->value), "CompletedTask");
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
        following_add(&following,
                      (Answer){204, SENDS_NOTHING, STYLE_FAST,
                               .at = frame_location(following.frame, following.frame->member->line)});
}

/* The value of `Response.StatusCode = value`, or NULL. */
static const CsNode *status_assigned(const CsNode *node)
{
    const bool assigns =
        node->kind == CS_ASSIGN && node->left->kind == CS_MEMBER && text_is(node->left->text, "StatusCode");
    return assigns && text_is_nocase(name_of(node->left->target), "Response") ? node->right : NULL;
}

/* Beside a result that adds nothing, such as Results.Empty, a status has the body that is written by hand. */
static bool add_written(const Following *following, int status)
{
    bool is_empty = false, found = false;
    VEC_EACH (answer, following->returns->returned) {
        if (answer->status == 200 && answer->sends != SENDS_EMPTY)
            return false;
        is_empty |= answer->status == 200;
    }
    const Answers written =
        is_empty ? answers_written(following->frame, following->style).answers : (Answers){0};
    VEC_EACH (answer, written)
        if (answer->status == status) {
            following_add(following, *answer);
            found = true;
        }
    return found;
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
    if (!taken && !add_written(following, status))
        following_add(following, (Answer){status, SENDS_UNKNOWN, following->style,
                                          .at = frame_location(following->frame, node->line)});
    return false;
}

static void find_null(void *context, Expression statement, Way way, Ways *onward)
{
    const Following following = following_led_by(*(const Following *)context, statement, way);
    const CsNode *value = returned_by(statement);
    const bool chooses = value && (value->kind == CS_CONDITIONAL || value->kind == CS_SWITCH);
    const Branches branches =
        chooses ? branches_of((Expression){value, statement.frame}, way) : (Branches){0};
    VEC_EACH (branch, branches) {
        const Following led =
            following_led_by(following, (Expression){branch->body, statement.frame}, branch->way);
        following_add_null(&led, branch->body);
    }
    following_add_null(&following, value);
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
        following_add(following, (Answer){200, SENDS_NOTHING, following->style,
                                          .at = frame_location(handler, handler->member->line)});
        return;
    }
    const Written written = answers_written(handler, following->style);
    following->returns->returned = written.answers;
    following->returns->opaque = written.silent;
    VEC_EACH (answer, written.answers) {
        if (!answer->status && !answer->origin && answer->media_type && !written.unfollowed)
            answer->status = 200; /* content is written, and no status is set */
        following->returns->opaque |= !answer->status;
    }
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
        following_add_value(&following, type, member->line);
        if (style == STYLE_CONTROLLER)
            ways_through(handler, (Way){0}, find_null, &following);
    } else if (!gives_nothing(handler, type)) {
        if (converts || !typed_is_result(handler->reader, type))
            following.otherwise = OTHERWISE_VALUE;
        follow_returns(following, handler);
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
    follow_result((Following){&returns, style, result.frame, OTHERWISE_OPAQUE, .handler = result.frame},
                  result.node);
    return returns;
}
