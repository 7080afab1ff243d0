#include "core/dotnet/routes/conversions.h"

/* How Ardalis.Result sends each of its factories. `minimal` is for one that is given messages. */
static const struct {
    const char *name;
    int status;
    Sends controller, minimal;
    bool needs_messages; /* for a minimal API to send a body */
} ardalis[] = {
    {"Created", 201, SENDS_VALUE, SENDS_VALUE, false},
    {"NoContent", 204, SENDS_NOTHING, SENDS_NOTHING, false},
    {"Invalid", 400, SENDS_PROBLEM, SENDS_VALUE, false},
    {"Unauthorized", 401, SENDS_NOTHING, SENDS_PROBLEM, true},
    {"Forbidden", 403, SENDS_NOTHING, SENDS_PROBLEM, true},
    {"NotFound", 404, SENDS_PROBLEM, SENDS_VALUE, true},
    {"Conflict", 409, SENDS_PROBLEM, SENDS_VALUE, true},
    {"Error", 422, SENDS_PROBLEM, SENDS_VALUE, false},
    {"CriticalError", 500, SENDS_PROBLEM, SENDS_PROBLEM, false},
    {"Unavailable", 503, SENDS_PROBLEM, SENDS_PROBLEM, false},
};

/* `before` is the supposition as it was until `fails` was asked. */
static Answers converted(Reader *reader, const Typed *result, Certainty fails, Supposition before,
                         Style style, Location at)
{
    const Typed *value = typed_argument(result, 0);
    Answer answer = {200,
                     value || !result ? SENDS_VALUE : SENDS_NOTHING,
                     style,
                     value,
                     .at = at,
                     .is_shared = true,
                     .way = way_since((Way){0}, reader, &before)};
    for (size_t i = 0; fails != PERHAPS && i < COUNT_OF(ardalis); i++) {
        if (!text_is(name_of(before.made.node), ardalis[i].name))
            continue;
        answer.status = ardalis[i].status;
        answer.sends = style == STYLE_CONTROLLER                                    ? ardalis[i].controller
                       : ardalis[i].needs_messages && !before.made.node->list.count ? SENDS_NOTHING
                                                                                    : ardalis[i].minimal;
        if (answer.status >= 400)
            answer.value = answer.status == 400 ? typed_named(reader->pool, "List", NULL)
                                                : typed_named(reader->pool, "ProblemDetails", NULL);
    }
    /* FluentResults answers every failure with a list of its errors. */
    if (fails == ALWAYS && answer.status == 200)
        answer = (Answer){400,      SENDS_VALUE,      style, typed_named(reader->pool, "List", NULL),
                          .at = at, .way = answer.way};
    Answers answers = {0};
    vec_push(reader->pool, &answers, answer);
    return answers;
}

Answers answers_of_conversion(Expression call)
{
    const CsNode *callee = call.node->callee;
    if (callee->kind != CS_MEMBER || !text_among(callee->text, "ToActionResult ToMinimalApiResult"))
        return (Answers){0};
    const CsNode *first = argument_in(&call.node->list, 0, NULL);
    const Expression result = {callee->target->kind == CS_THIS && first ? first : callee->target, call.frame};
    const Supposition before = supposition_now(call.frame->reader);
    return converted(call.frame->reader, typed_of(result), outcome_fails(result), before,
                     text_is(callee->text, "ToActionResult") ? STYLE_CONTROLLER : STYLE_MINIMAL,
                     frame_location(call.frame, call.node->line));
}

Answers answers_of_translation(const Frame *action)
{
    Supposition *supposition = action->reader->supposition;
    const Supposition before = *supposition;
    supposition->uses += before.made.node != NULL;
    supposition->misses += !before.made.node;
    return converted(action->reader, typed_bind(action, action->member->type),
                     before.made.node ? before.fails : PERHAPS, before, STYLE_CONTROLLER,
                     frame_location(action, action->member->line));
}
