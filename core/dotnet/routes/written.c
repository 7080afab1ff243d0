#include "core/dotnet/routes/written.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/serialized.h"

/* The response so far. It never changes, so that ways can share it. */
typedef struct {
    Expression status;
    Expression origin;
    const char *media_type;
    Answers results; /* of a result that is set or executed */
    Answer body;     /* SENDS_EMPTY for none */
    bool declined;
    bool is_typed; /* some Content-Type is set, read or not */
} State;

typedef struct {
    Style style;
    const Frame *function;
    bool *unfollowed;
} Writer;

/* One statement on one way. */
typedef struct {
    const Writer *writer;
    Frame *frame;
    Way way;
    State state;
    bool changed;
    Frame *helper; /* that it hands the response to */
} Act;

static bool is_response(Expression expression)
{
    const CsNode *node = expression.node ? expression_behind(expression).node : NULL;
    return (node && node->kind != CS_CALL && text_is_nocase(name_of(node), "Response")) ||
           typed_is(typed_of(expression), "HttpResponse");
}

static bool is_response_headers(Expression expression)
{
    const CsNode *node = expression.node;
    return node && node->kind == CS_MEMBER && text_is(node->text, "Headers") &&
           is_response((Expression){node->target, expression.frame});
}

/* The first parameter of a lambda that calls what comes next. */
static bool is_middleware_context(Expression name)
{
    const Variable variable =
        name.node && name.node->kind == CS_NAME ? frame_variable(name.frame, name.node) : (Variable){0};
    const CsMember *function = variable.parameter ? variable.frame->member : NULL;
    return function && variable.parameter == function->parameters.items &&
           hands_on(variable.frame, cs_body(function));
}

/* The response, or a context that holds it. */
static bool leads_to_response(Expression expression)
{
    const Typed *type = typed_of(expression);
    return is_response(expression) ||
           (type ? !type->source && sounds_like_context(type->name)
                 : sounds_like_context(name_of(expression.node)) || is_middleware_context(expression));
}

static const char *media_type_of(Expression text)
{
    const char *whole = text_of(text);
    return whole && strchr(whole, '/') && !text_has(whole, HOLE)
               ? pool_strndup(text.frame->reader->pool, whole, strcspn(whole, "; "))
               : NULL;
}

static void write_json(Act *act, const CsNode *call)
{
    act->state.body =
        (Answer){.sends = SENDS_VALUE,
                 .value = type_written((Expression){argument_in(&call->list, 0, "value"), act->frame})};
    act->state.media_type = "application/json"; /* whatever was set before */
    VEC_EACH (argument, call->list) {
        const char *given =
            argument != call->list.items ? media_type_of((Expression){(*argument)->value, act->frame}) : NULL;
        act->state.media_type = given ? given : act->state.media_type;
        const Expression options = {(*argument)->value, act->frame};
        if (typed_is(typed_of(options), "JsonSerializerOptions"))
            act->state.body.json = json_of_options(options, false);
    }
}

static bool writes_problem(Expression receiver, const CsNode *call)
{
    const Typed *type = typed_of(receiver);
    const Typed *context = typed_of((Expression){argument_in(&call->list, 0, NULL), receiver.frame});
    return text_among(name_of(call), "WriteAsync TryWriteAsync") &&
           (typed_is(type, "IProblemDetailsService") || typed_is(context, "ProblemDetailsContext"));
}

/* The function that a call runs, also where it is picked from a table. */
static Frame *helper_of(Expression call)
{
    Frame *helper = frame_of_call(call);
    if (helper)
        return helper;
    const CsNode *callee = text_is(name_of(call.node), "Invoke") && call.node->callee->target
                               ? call.node->callee->target
                               : call.node->callee;
    const Expressions functions =
        callee->kind != CS_MEMBER ? expression_values((Expression){callee, call.frame}) : (Expressions){0};
    helper = functions.count == 1 ? frame_behind(functions.items[0]) : NULL;
    if (helper) {
        helper->caller = call.frame;
        helper->arguments = &call.node->list;
        helper->depth = call.frame->depth + 1;
    }
    return helper;
}

static void hand_over(Act *act, const CsNode *call, Expression receiver)
{
    bool handed = receiver.node && leads_to_response(receiver);
    bool as_argument = false;
    VEC_EACH (argument, call->list)
        as_argument |= leads_to_response((Expression){(*argument)->value, act->frame});
    const bool own = !receiver.node || receiver.node->kind == CS_THIS;
    Frame *helper = handed || as_argument || own ? helper_of((Expression){call, act->frame}) : NULL;
    const char *called = name_of(receiver.node && text_is(name_of(call), "Invoke") ? receiver.node : call);
    *act->writer->unfollowed |=
        !helper && as_argument && !sounds_like_logging(called) && !calls_next(act->frame, call);
    const Typed *type = helper ? typed_bind(helper, helper->member->type) : NULL;
    if (helper && (!type || typed_is(type, "void bool")) && helper->depth <= DEEPEST_CALL &&
        !frame_runs(act->frame, helper->member))
        act->helper = helper;
    else if (!helper && act->state.status.node && act->state.body.sends == SENDS_EMPTY &&
             (is_response(receiver) || (as_argument && !sounds_like_logging(name_of(call))))) {
        act->state.body.sends = SENDS_UNKNOWN;
        act->changed = true;
    }
}

static void set_media_type(Act *act, Expression value)
{
    act->state.media_type = media_type_of(value);
    act->state.is_typed = true;
}

static void set_header(Act *act, const CsNode *name, Expression value)
{
    if (text_is_nocase(text_of((Expression){name, act->frame}), "Content-Type") ||
        text_is(name_of(name), "ContentType"))
        set_media_type(act, value);
}

static bool read_call(Act *act, const CsNode *call)
{
    const char *name = name_of(call);
    const Expression receiver = {call->callee->kind == CS_MEMBER ? call->callee->target : NULL, act->frame};
    Answer sent;
    if (receiver.node && is_response(receiver) && answer_of_send(&sent, (Expression){call, act->frame})) {
        act->state.results = (Answers){0};
        sent.origin = call;
        sent.origin_frame = act->frame;
        answers_add(&act->state.results, act->frame->reader, sent);
    } else if (receiver.node && writes_problem(receiver, call)) {
        act->state.body = (Answer){.sends = SENDS_PROBLEM};
    } else if (text_is(name, "WriteAsJsonAsync")) {
        write_json(act, call);
    } else if (text_is(name, "WriteAsync") && is_response(receiver)) {
        act->state.body = (Answer){.sends = SENDS_FILE};
        answer_of_serialized(&act->state.body, (Expression){argument_in(&call->list, 0, "text"), act->frame});
    } else if (text_among(name, "Add Append TryAdd") && is_response_headers(receiver) &&
               call->list.count == 2) {
        set_header(act, call->list.items[0]->value, (Expression){call->list.items[1]->value, act->frame});
    } else if ((text_is(name, "Redirect") && is_response(receiver)) ||
               (text_is(name, "ChallengeAsync") && challenge_redirects((Expression){call, act->frame}))) {
        act->state.results = (Answers){0};
        vec_push(act->frame->reader->pool, &act->state.results,
                 (Answer){302, SENDS_REDIRECT, .has_location = true,
                          .at = frame_location(act->frame, call->line)});
    } else if (text_among(name, "ExecuteAsync ExecuteResultAsync") && receiver.node &&
               call->list.count == 1 &&
               leads_to_response((Expression){call->list.items[0]->value, act->frame})) {
        act->state.results = returns_of_result(receiver, STYLE_MINIMAL).returned;
    } else {
        hand_over(act, call, receiver);
        return false;
    }
    return true;
}

static bool read_assignment(Act *act, const CsNode *target, Expression value)
{
    const Expression owner = {target->target, act->frame};
    if (text_is(target->text, "StatusCode") && is_response(owner)) {
        act->state.status = value;
        act->state.origin = value;
    } else if (text_is(target->text, "ContentType") && (is_response(owner) || is_response_headers(owner))) {
        set_media_type(act, value);
    } else if (text_is(target->text, "Result") && leads_to_response(owner)) {
        act->state.results = returns_of_result(value, act->writer->style).returned;
    } else {
        return false;
    }
    return true;
}

/* `JsonSerializer.SerializeAsync(Response.Body, value)`. */
static bool serializes_into(Act *act, const CsNode *call)
{
    const CsNode *stream =
        text_is(name_of(call), "SerializeAsync") ? argument_in(&call->list, 0, NULL) : NULL;
    if (!stream || stream->kind != CS_MEMBER || !is_response((Expression){stream->target, act->frame}))
        return false;
    act->state.body =
        (Answer){.sends = SENDS_VALUE,
                 .value = type_written((Expression){argument_in(&call->list, 1, "value"), act->frame}),
                 .json = json_of_call((Expression){call, act->frame}, 2)};
    return act->changed = true;
}

static bool read_node(void *context, const CsNode *node)
{
    Act *act = context;
    if (node->kind == CS_CALL && serializes_into(act, node))
        return false;
    if (node->kind == CS_ASSIGN && node->left->kind == CS_MEMBER) {
        act->changed |= read_assignment(act, node->left, (Expression){node->right, act->frame});
    } else if (node->kind == CS_ASSIGN && node->left->kind == CS_INDEX && node->left->list.count == 1 &&
               is_response_headers((Expression){node->left->target, act->frame})) {
        set_header(act, node->left->list.items[0]->value, (Expression){node->right, act->frame});
        act->changed = true;
    } else if (node->kind == CS_CALL) {
        act->changed |= read_call(act, node);
    } else if (node->kind == CS_MEMBER && text_among(node->text, "Body BodyWriter") &&
               is_response((Expression){node->target, act->frame})) {
        act->state.body = (Answer){.sends = SENDS_FILE};
        act->changed = true;
    } else if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of((Expression){node, act->frame}, act->way);
        if (branches.count == 1)
            walk_nodes(branches.items[0].body, read_node, act);
        return branches.count > 1;
    }
    return node->kind != CS_LAMBDA;
}

static bool returns_false(Expression statement)
{
    const CsNode *value = returned_by(statement);
    if (value && (value->kind == CS_CALL || value->kind == CS_NEW) && value->list.count == 1)
        value = value->list.items[0]->value;
    return value && value->kind == CS_FALSE;
}

static void take_statement(void *context, Expression statement, Way way, Ways *onward)
{
    const Writer *writer = context;
    Reader *reader = statement.frame->reader;
    const Supposition before = supposition_now(reader);
    Act act = {writer, statement.frame, way, *(const State *)way.state, .changed = false};
    walk_nodes(statement.node, read_node, &act);
    act.state.declined = statement.frame == writer->function && returns_false(statement);
    way = way_since(way, reader, &before);
    if (act.changed || act.state.declined)
        way.state = pool_copy(reader->pool, &act.state, sizeof act.state);
    if (!act.helper) {
        vec_push(reader->pool, onward, way);
        return;
    }
    const Ways ends = ways_through(act.helper, way, take_statement, context);
    VEC_EACH (end, ends)
        vec_push(reader->pool, onward, *end);
}

static void add_answer(Written *written, const Frame *function, const Way *way, Answer answer)
{
    const State *state = way->state;
    /* A result that names no status leaves the one that is set. */
    if (state->status.node && (!state->results.count || answer.status == 200)) {
        answer.status = 0;
        answer.computed = state->status;
        answer.origin = state->origin.node;
        answer.origin_frame = state->origin.frame;
        answer.at = frame_location(state->origin.frame, state->origin.node->line);
    }
    if (!answer.at.path)
        answer.at = frame_location(function, function->member->line);
    const Way own = answer.way;
    answer.way = *way;
    answer.way.decided |= own.decided;
    answer.way.undecided |= own.undecided;
    answer.causes = way->invalid ? CAUSE_VALIDATION : CAUSE_CODE;
    answers_add(&written->answers, function->reader, answer);
}

Written answers_written(Frame *function, Style style)
{
    static const State untouched = {.body = {.sends = SENDS_EMPTY}};
    Written written = {0};
    const Ways ends = ways_through(function, (Way){.state = &untouched}, take_statement,
                                   &(Writer){style, function, &written.unfollowed});
    written.silent = !ends.count;
    VEC_EACH (way, ends) {
        const State *state = way->state;
        const bool streams = text_is(state->media_type, "text/event-stream");
        if (state->declined ||
            (!state->status.node && !state->results.count && state->body.sends == SENDS_EMPTY && !streams)) {
            written.silent = true;
            continue;
        }
        VEC_EACH (result, state->results)
            add_answer(&written, function, way, *result);
        Answer answer = state->body;
        answer.style = STYLE_MINIMAL;
        /* A stream of events has its media type before any is written. */
        if (answer.sends == SENDS_EMPTY && streams)
            answer.sends = SENDS_FILE;
        answer.media_type = answer.sends == SENDS_PROBLEM ? NULL : state->media_type;
        /* Text goes out with no media type unless one is set. */
        if (answer.sends == SENDS_VALUE && !answer.media_type)
            answer.sends = SENDS_FILE;
        answer.untyped = answer.sends == SENDS_FILE && !state->is_typed;
        if (!state->results.count)
            add_answer(&written, function, way, answer);
    }
    return written;
}
