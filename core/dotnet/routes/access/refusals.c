#include "core/dotnet/routes/access/refusals.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/written.h"

typedef struct {
    Refusal refusal;
    Frame *frame;
    bool enters_branches;
} Reading;

static const char *name_made_or_called(const CsNode *node)
{
    if (node && node->kind == CS_NEW)
        return node->type ? node->type->name : NULL;
    return node && node->kind == CS_CALL ? name_of(node) : NULL;
}

/* The refusals that are not written to the response on the spot: those returned, thrown, or left to a
 * library. */
static bool find_unwritten(void *context, const CsNode *node)
{
    Reading *reading = context;
    Reader *reader = reading->frame->reader;
    const Expression at = {node, reading->frame};
    const char *name = name_made_or_called(node->kind == CS_THROW ? node->value : node);
    Refusal refusal = {
        {sounds_like_refusal(name), SENDS_NOTHING, STYLE_FAST, .at = frame_location(at.frame, node->line)},
        .by_scheme =
            text_among(name, "ChallengeAsync ForbidAsync Challenge Forbid ChallengeResult ForbidResult"),
        .thrown = node->kind == CS_THROW};
    Answer result;
    Answers results = {0};
    if (reading->refusal.found)
        return false;
    if (refusal.by_scheme || refusal.thrown ||
        text_among(name, "SendUnauthorizedAsync SendForbiddenAsync UnauthorizedAsync ForbiddenAsync"))
        vec_push(reader->pool, &results, refusal.answer);
    else if (node->kind == CS_CALL && answer_of_factory(&result, at, STYLE_CONTROLLER, false))
        answers_add(&results, reader, result);
    refusal.found = results.count && results.items[0].status >= 400;
    if (refusal.found) {
        refusal.answer = results.items[0];
        reading->refusal = refusal;
    }
    const bool branches =
        node->kind == CS_IF || node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH_STATEMENT;
    return node->kind != CS_CATCH && (reading->enters_branches || !branches);
}

static Refusal unwritten_in(Frame *function, bool enters_branches)
{
    Reading reading = {.frame = function, .enters_branches = enters_branches};
    walk_nodes(cs_body(function->member), find_unwritten, &reading);
    return reading.refusal;
}

/* Start-up keeps refusals for longer than the reader that their frames belong to. */
static Refusal kept(Refusal refusal)
{
    refusal.answer.computed = (Expression){0};
    refusal.answer.way = (Way){0};
    refusal.answer.origin = NULL;
    refusal.answer.causes = 0;
    return refusal;
}

Refusal refusal_in(Expression code)
{
    Frame *function = frame_of_code(code);
    if (!function || code.node->kind == CS_DECLARE)
        return (Refusal){0};
    const Refusal unwritten = unwritten_in(function, false);
    const Written written = unwritten.found ? (Written){0} : answers_written(function, STYLE_CONTROLLER);
    /* The last way through is the one that takes no branch. */
    const bool refuses = written.answers.count && vec_last(&written.answers).status >= 400 &&
                         (!written.silent || code.node->kind == CS_BLOCK);
    return kept(refuses ? (Refusal){vec_last(&written.answers), .found = true} : unwritten);
}

Refusal refusal_anywhere(Frame *function, int usual)
{
    const Written written = function ? answers_written(function, STYLE_CONTROLLER) : (Written){0};
    VEC_EACH (answer, written.answers) {
        answer->status = answer->status ? answer->status : usual;
        if ((usual || answer->status >= 400) && !answer->way.caught && answer->sends != SENDS_SIGN_IN)
            return kept((Refusal){*answer, .found = true});
    }
    return function ? kept(unwritten_in(function, true)) : (Refusal){0};
}

const CsNode *choice_in(const CsNode *statement)
{
    while (statement && (statement->kind == CS_RETURN || statement->kind == CS_AWAIT))
        statement = statement->first;
    return statement && (statement->kind == CS_IF || statement->kind == CS_CONDITIONAL) ? statement : NULL;
}
