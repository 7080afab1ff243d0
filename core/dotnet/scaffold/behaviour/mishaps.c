/* How a downstream must fail for a handler to give one of its answers. */
#include "core/dotnet/routes/exceptions.h"
#include "core/dotnet/routes/failures.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"

#define LATENESS "TaskCanceledException OperationCanceledException TimeoutException"
#define OUTAGES "HttpRequestException ApiRequestException"
#define REFUSALS "ApiException ApiExceptionBase FlurlHttpException"

/* What a catch or a branch of one asks of a failure. */
typedef struct {
    Frame *frame;
    int status;
    bool late, outage, refusal;
} Asked;

static bool note_asked(void *context, const CsNode *node)
{
    Asked *asked = context;
    const char *name = node->kind == CS_PATTERN_TYPE || node->kind == CS_CATCH
                           ? (node->type ? node->type->name : NULL)
                           : node->text;
    asked->late |= text_among(name, LATENESS);
    asked->outage |= text_among(name, OUTAGES);
    asked->refusal |= text_among(name, REFUSALS);
    const bool is_status =
        node->kind == CS_NUMBER ||
        (node->kind == CS_MEMBER && text_among(name_of(node->target), "HttpStatusCode StatusCodes"));
    const int number = is_status ? number_of((Expression){node, asked->frame}) : 0;
    asked->status = !asked->status && number >= 400 && number <= 599 ? number : asked->status;
    return node->kind != CS_CATCH && !(node->kind == CS_BINARY && node->op == CS_OP_NOT_EQUAL) &&
           node->kind != CS_PATTERN_COMPARE;
}

/* The reply that takes that branch; 0 if it is not about one. `around` is that of the branch which holds it.
 */
static int reply_taking(Expression branch, int around)
{
    const CsNode *node = branch.node;
    Asked asked = {.frame = branch.frame};
    if (node->kind == CS_CATCH)
        note_asked(&asked, node);
    walk_nodes(node->first, note_asked, &asked);
    walk_nodes(node->kind == CS_CASE ? node->guard : NULL, note_asked, &asked);
    if (asked.status && (around || asked.outage || asked.refusal))
        return asked.status;
    return asked.refusal ? 500 : asked.outage ? REPLY_NONE : asked.late ? REPLY_LATE : 0;
}

typedef struct {
    Reading *reading;
    Frame *frame;
    int reply; /* that leads to the code being read; or 0 */
} Mapping;

static int status_given(Expression at, Style style)
{
    const CsKind kind = at.node->kind;
    if (kind != CS_CALL && kind != CS_MEMBER && kind != CS_NAME && kind != CS_NUMBER && kind != CS_NEW)
        return 0;
    if (kind != CS_CALL && kind != CS_NEW && number_of(at))
        return number_of(at);
    const Answers answers = kind == CS_CALL || typed_is_result(at.frame->reader, typed_of(at))
                                ? returns_of_result(at, style).returned
                                : (Answers){0};
    return answers.count ? answers.items->status : 0;
}

static bool read_mapping(void *context, const CsNode *node)
{
    const Mapping *mapping = context;
    const Expression at = {node, mapping->frame};
    if (node->kind == CS_CATCH || node->kind == CS_CASE || node->kind == CS_IF ||
        node->kind == CS_CONDITIONAL) {
        Mapping taken = *mapping;
        const int reply = reply_taking(at, mapping->reply);
        taken.reply = reply ? reply : taken.reply;
        walk_nodes(node->kind == CS_CASE ? node->result : node->second, read_mapping, &taken);
        walk_nodes(node->kind == CS_CASE ? NULL : node->otherwise, read_mapping, context);
        return false;
    }
    const int status = mapping->reply ? status_given(at, mapping->reading->source.style) : 0;
    const bool counts = status >= (mapping->reply == REPLY_LATE ? 500 : 400) && status <= 599;
    if (counts)
        vec_push(mapping->reading->pool, &mapping->reading->behaviour->mishaps,
                 (Mishap){mapping->reply, status});
    return !counts;
}

/* The body of a catcher, or of a helper that it calls. */
static bool read_catcher(void *context, const Place *place)
{
    if (!place->parent || place->parent->at.frame != place->at.frame)
        walk_nodes(place->at.node, read_mapping, &(Mapping){context, place->at.frame, 0});
    return true;
}

void mishaps_note(Reading *reading, const Place *call)
{
    for (const Place *place = call; place->parent; place = place->parent)
        if (place->parent->at.node->kind == CS_TRY && place->parent->at.node->attempt == place->at.node)
            VEC_EACH (clause, place->parent->at.node->list)
                walk_nodes(*clause, read_mapping, &(Mapping){reading, place->at.frame, 0});
    if (reading->last_call_out)
        return;
    const RouteSource *source = &reading->source;
    Reader *reader = source->frame->reader;
    const Catchers catchers =
        catchers_of(reader, &(Handler){source->style, source->frame, .attributes = source->attributes});
    VEC_EACH (catcher, catchers)
        if (catcher->function)
            walk_reached_within(1, frame_copy(reader, catcher->function), read_catcher, reading);
}

static const Condition *reply_is(Reading *reading, const Place *call, int reply)
{
    const Term status = {.kind = TERM_CONSTANT, .value = value_of_number(reading->pool, reply)};
    return condition_join(reading->pool, WHEN_ALL, condition_of_status(reading, status),
                          condition_of_reaching(reading, call));
}

const Condition *condition_of_mishap(Reading *reading, const Place *call, int status)
{
    const CsNode *node = call->at.node;
    if (node->kind != CS_CALL || !(text_starts(name_of(node), "EnsureSuccess") || is_call_out(call->at)))
        return NULL;
    int reply = 0;
    VEC_EACH (mishap, reading->behaviour->mishaps)
        if (!reply && mishap->status == status && mishap->reply >= 400)
            reply = mishap->reply;
    return reply_is(reading, call, reply ? reply : 500);
}

const Condition *condition_of_caught_call(Reading *reading, const Place *clause)
{
    const CsNode *node = clause->at.node;
    if (!place_is_inside(reading->last_call_out, clause->parent))
        return NULL;
    int reply = reply_taking(clause->at, 0);
    if (!reply && (!node->type || text_is(node->type->name, "Exception")))
        reply = REPLY_NONE;
    if (reply == REPLY_NONE && place_is_inside(reading->last_thrower, clause->parent))
        reply = 500;
    return reply ? reply_is(reading, reading->last_call_out, reply) : NULL;
}
