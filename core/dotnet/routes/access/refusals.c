#include "core/dotnet/routes/access/refusals.h"

#include "core/dotnet/csharp/walk.h"

enum { DEEPEST_HELPER = 2 };

typedef struct {
    Refusal refusal;
    const Frame *start;
    bool enters_branches;
    bool writes;
} Reading;

static void take_status(Reading *reading, int status, Expression at)
{
    if (status < 300 || reading->refusal.found)
        return;
    reading->refusal.found = true;
    reading->refusal.answer.status = status;
    reading->refusal.answer.at = frame_location(at.frame, at.node->line);
}

static void read_assignment(Reading *reading, Expression at)
{
    const CsNode *target = at.node->a;
    const Expression value = {at.node->b, at.frame};
    if (!target || target->kind != CS_MEMBER || !text_is_nocase(name_of(target->a), "Response"))
        return;
    const char *text = text_is(target->text, "ContentType") ? text_of(value) : NULL;
    if (text_is(target->text, "StatusCode"))
        take_status(reading, number_of(value), at);
    else if (text && !text_has(text, HOLE) && !reading->writes)
        reading->refusal.answer.media_type = pool_strndup(at.frame->reader->pool, text, strcspn(text, "; "));
}

static void read_write(Reading *reading, Expression call)
{
    Answer *answer = &reading->refusal.answer;
    const Expression first = argument_of(call, 0);
    const Expression behind = first.node ? expression_behind(first) : first;
    reading->writes = true;
    if (text_is(name_of(call.node), "WriteAsJsonAsync")) {
        const char *given =
            text_of((Expression){argument_in(&call.node->list, 2, "contentType"), call.frame});
        answer->media_type = text_has(given, "/") ? given : "application/json";
        answer->sends = SENDS_VALUE;
        answer->value = typed_of(first);
    } else if (text_has_nocase(name_of(receiver_of(call).node), "problem")) {
        answer->sends = SENDS_PROBLEM;
    } else if (answer->media_type && behind.node && text_starts(name_of(behind.node), "Serialize")) {
        answer->sends = SENDS_FILE; /* by a serializer's own naming, so its members are not known */
    } else {
        answer->sends = answer->media_type ? SENDS_TEXT : SENDS_FILE;
    }
}

/* The status that a name such as `ForbidAsync`, `SendUnauthorizedAsync` or `ChallengeResult` stands for, or
 * 0. */
static int status_in_name(const char *name)
{
    if (text_has(name, "Forbid"))
        return 403;
    return text_has(name, "Unauthorized") || text_has(name, "Unauthenticated") || text_has(name, "Challenge")
               ? 401
               : 0;
}

static void read_result(Reading *reading, Expression at)
{
    const char *name = at.node->kind == CS_NEW && at.node->type ? at.node->type->name : name_of(at.node);
    const bool by_scheme =
        text_among(name, "ChallengeAsync ForbidAsync Challenge Forbid ChallengeResult ForbidResult");
    Answer answer;
    if (reading->refusal.found) {
        return;
    } else if (by_scheme || text_among(name, "SendUnauthorizedAsync SendForbiddenAsync")) {
        take_status(reading, status_in_name(name), at);
        reading->refusal.by_scheme = by_scheme;
        reading->refusal.answer.sends = by_scheme ? SENDS_EMPTY : SENDS_NOTHING;
        reading->refusal.answer.style = STYLE_FAST;
    } else if (text_is(name, "Redirect") && text_is(name_of(receiver_of(at).node), "Response")) {
        take_status(reading, 302, at);
        reading->refusal.answer.has_location = true;
    } else if (answer_of_factory(&answer, at, STYLE_MINIMAL, false) && answer.status >= 400) {
        answer.computed = (Expression){0};
        reading->refusal = (Refusal){answer, .found = true};
    }
}

static void read_throw(Reading *reading, Expression at)
{
    const CsNode *made = at.node->a;
    const int status = made && made->kind == CS_NEW && made->type ? status_in_name(made->type->name) : 0;
    reading->refusal.thrown |= status && !reading->refusal.found;
    take_status(reading, status, at);
}

static bool read_place(void *context, const Place *place)
{
    Reading *reading = context;
    const CsNode *node = place->at.node;
    const Frame *frame = place->at.frame;
    const bool own_class = frame->scope.decl == reading->start->scope.decl;
    if (frame->depth > reading->start->depth + DEEPEST_HELPER ||
        !(own_class || frame->member->modifiers & CS_STATIC))
        return false;
    if (node->kind == CS_IF || node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH_STATEMENT)
        return reading->enters_branches;
    if (node->kind == CS_ASSIGN)
        read_assignment(reading, place->at);
    else if (node->kind == CS_THROW)
        read_throw(reading, place->at);
    else if (node->kind == CS_CALL &&
             text_among(name_of(node), "WriteAsync WriteAsJsonAsync TryWriteAsync") && !reading->writes &&
             !frame_as_declared(place->at))
        read_write(reading, place->at);
    else if (node->kind == CS_CALL || node->kind == CS_NEW)
        read_result(reading, place->at);
    /* What a local is given is not worth following, and may lead far. */
    return node->kind != CS_CATCH && node->kind != CS_DECLARE;
}

static Reading read_function(Frame *function, bool enters_branches)
{
    Reading reading = {
        {{.sends = SENDS_EMPTY, .style = STYLE_MINIMAL}, .found = false}, function, enters_branches, false};
    if (function)
        walk_reached(function, read_place, &reading);
    return reading;
}

Refusal refusal_in(Expression code)
{
    const Refusal refusal = read_function(frame_of_code(code), false).refusal;
    return refusal.answer.status >= 400 ? refusal : (Refusal){0};
}

Refusal refusal_anywhere(Frame *function, int usual)
{
    Reading reading = read_function(function, true);
    if (reading.writes && !reading.refusal.found)
        take_status(&reading, usual, (Expression){cs_body(function->member), function});
    return reading.refusal;
}

static bool find_next(void *context, const CsNode *node)
{
    const CsNode *callee = node->kind != CS_CALL              ? NULL
                           : text_is(name_of(node), "Invoke") ? node->a->a
                                                              : node->a;
    *(bool *)context |= text_ends_nocase(name_of(callee), "next");
    return true;
}

bool hands_on(const CsNode *statement)
{
    bool found = false;
    walk_nodes(statement, find_next, &found);
    return found;
}

const CsNode *choice_in(const CsNode *statement)
{
    while (statement && (statement->kind == CS_RETURN || statement->kind == CS_AWAIT))
        statement = statement->a;
    return statement && (statement->kind == CS_IF || statement->kind == CS_CONDITIONAL) ? statement : NULL;
}
