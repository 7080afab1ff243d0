/* Puts together what a handler returns and what the code behind it can fail with. The handler is read once
 * with no outcome known, and then once for each failure. */
#include "core/dotnet/routes/conversions.h"
#include "core/dotnet/routes/exceptions.h"
#include "core/dotnet/routes/failures.h"

typedef struct {
    Reader *reader; /* with a pool that lives for this handler only */
    const Handler *handler;
    Frame *frame;
    Catchers catchers;
    Answers confirmed, unsure;
    bool has_successes; /* several, so it matters which outcome gives which */
} Inquiry;

static Returns returns_supposing(const Inquiry *inquiry, Supposition *supposition)
{
    const Handler *handler = inquiry->handler;
    Frame *frame = inquiry->frame;
    inquiry->reader->supposition = supposition;
    inquiry->reader->steps = HANDLER_STEPS;
    if (!attribute_find(&handler->attributes, "TranslateResultToActionResult") ||
        !typed_is(typed_bind(frame, frame->member->type), "Result"))
        return returns_of(frame, handler->style, handler->response);
    return (Returns){.returned = answers_of_translation(frame)};
}

static void confirm(Inquiry *inquiry, const Failure *failure, Answer answer)
{
    if (answer.status >= 300 || inquiry->has_successes) {
        answer.origin = failure->origin.node;
        answer.origin_frame = failure->origin.frame;
    }
    answer.causes = failure->causes;
    if (answer.status && !(answer.status == 403 && failure->asks_no_right))
        vec_push(inquiry->reader->pool,
                 failure->unsure || answer.status == 500 ? &inquiry->unsure : &inquiry->confirmed, answer);
}

static void follow_exception(Inquiry *inquiry, const Failure *failure)
{
    Reader *reader = inquiry->reader;
    Supposition supposition = failure->supposition;
    reader->supposition = &supposition;
    reader->steps = HANDLER_STEPS;
    const Answers answers = answers_to_exception(reader, &inquiry->catchers);
    reader->supposition = NULL;
    VEC_EACH (answer, answers) {
        Answer thrown = *answer;
        thrown.at = frame_location(failure->origin.frame, failure->origin.node->line);
        if (thrown.status >= 300 && thrown.status != 500)
            confirm(inquiry, failure, thrown);
    }
}

static void follow_failure(Inquiry *inquiry, const Failure *failure)
{
    Supposition supposition = failure->supposition;
    const Returns returns = returns_supposing(inquiry, &supposition);
    inquiry->reader->supposition = NULL;
    VEC_EACH (answer, returns.returned) {
        const bool fits = answer->status >= 300 ? supposition.fails != NEVER
                                                : supposition.fails != ALWAYS || supposition.thrown;
        if (!answer->way.decided || answer->way.undecided || !fits)
            continue;
        Answer mapped = *answer;
        if (mapped.is_shared && mapped.status >= 300)
            mapped.at = frame_location(failure->origin.frame, failure->origin.node->line);
        confirm(inquiry, failure, mapped);
    }
}

static bool has_status(const Answers *answers, int status)
{
    VEC_EACH (answer, *answers)
        if (answer->status == status)
            return true;
    return false;
}

static bool has_unknown_status(const Answers *answers)
{
    VEC_EACH (answer, *answers)
        if (!answer->status && answer->way.undecided)
            return true;
    return false;
}

static bool is_confirmed(const Inquiry *inquiry, const Answer *answer)
{
    VEC_EACH (other, inquiry->confirmed)
        if (other->status == answer->status && other->sends == answer->sends && other->way.decided)
            return true;
    return false;
}

static void add_leads(Pool *pool, Map *leads, const Answers *answers)
{
    VEC_EACH (answer, *answers)
        for (const Frame *at = answer->origin ? answer->origin_frame : NULL; at;
             at = at->caller ? at->caller : at->outer)
            if (at->member)
                map_put_at(pool, leads, at->member, leads);
}

static void keep(Pool *pool, Answers *kept, Answer answer)
{
    answer.origin_frame = NULL;
    answer.value = typed_copy(pool, answer.value);
    answer.media_type = pool_strdup(pool, answer.media_type);
    answer.way.state = NULL;
    vec_push(pool, kept, answer);
}

/* An error that turns on an outcome counts if some failure leads to it, or if the handler itself spells it
 * out. */
static Returns settle(Pool *pool, const Inquiry *inquiry, const Returns *open)
{
    Returns returns = {.opaque = open->opaque};
    VEC_EACH (answer, open->returned) {
        const bool turns = (answer->way.undecided || answer->way.caught) && answer->status >= 300;
        const bool last_resort = turns && answer->status == 500;
        if (turns && is_confirmed(inquiry, answer))
            continue;
        keep(pool, last_resort || (turns && answer->is_shared) ? &returns.possible : &returns.returned,
             *answer);
    }
    VEC_EACH (answer, inquiry->confirmed)
        if (answer->status >= 300 || inquiry->has_successes || !has_status(&open->returned, answer->status))
            keep(pool, &returns.returned, *answer);
    returns.opaque |= has_unknown_status(&open->returned) && !inquiry->confirmed.count;
    VEC_EACH (answer, inquiry->unsure)
        keep(pool, &returns.possible, *answer);
    return returns;
}

static bool has_success(const Answers *answers)
{
    VEC_EACH (answer, *answers)
        if (answer->status / 100 == 2)
            return true;
    return false;
}

static bool has_successes(const Answers *answers)
{
    int first = 0;
    VEC_EACH (answer, *answers) {
        if (answer->status / 100 == 2 && answer->way.undecided && first && answer->status != first)
            return true;
        first = !first && answer->status / 100 == 2 ? answer->status : first;
    }
    return false;
}

static bool has_catch(const Answers *answers)
{
    VEC_EACH (answer, *answers)
        if (answer->way.caught)
            return true;
    return false;
}

/* Whether the failures behind the handler decide which answers there are, and not only where they come from.
 */
static bool needs_failures(const Answers *answers)
{
    VEC_EACH (answer, *answers)
        if ((answer->way.undecided || answer->way.caught) && (answer->is_shared || !answer->status))
            return true;
    return false;
}

/* Stands in `Reader.wanted` for a handler whose errors nobody asks about. */
static const char success_only;

void handler_want(Pool *pool, Map *wanted, const RouteDetail *detail, int status)
{
    /* These are taken to have no body, whoever sends them. */
    const bool needs_errors = !status || (status >= 300 && status != 401 && status != 403);
    if (needs_errors || !map_get_at(wanted, detail->handler))
        map_put_at(pool, wanted, detail->handler, needs_errors ? (const void *)detail : &success_only);
}

Returns handler_returns(Reader *reader, const Handler *handler)
{
    const void *wish = reader->wanted ? map_get_at(reader->wanted, handler->frame->member) : reader;
    if (!wish)
        return returns_of(handler->frame, handler->style, handler->response);
    Reader brief = reader_brief(pool_new(), reader);
    Inquiry inquiry = {&brief, handler, frame_copy(&brief, handler->frame), .confirmed = {0}};
    Supposition nothing = {0};
    Returns open = returns_supposing(&inquiry, &nothing);
    brief.supposition = NULL;
    brief.steps = HANDLER_STEPS;
    const bool is_settled =
        wish == &success_only && has_success(&open.returned) && !has_status(&open.returned, 0);
    inquiry.has_successes = has_successes(&open.returned);
    inquiry.catchers = catchers_of(&brief, handler);
    const bool maps = inquiry.catchers.count, catches = has_catch(&open.returned);
    const bool explains = !reader->wanted && (catches || nothing.misses);
    const bool needed = maps || explains || needs_failures(&open.returned);
    const Failures failures = needed && !is_settled ? failures_reached(inquiry.frame) : (Failures){0};
    VEC_EACH (failure, failures) {
        if (failure->escapes && maps)
            follow_exception(&inquiry, failure);
        if (failure->supposition.thrown ? failure->meets_catch && catches : nothing.misses > 0)
            follow_failure(&inquiry, failure);
    }
    Returns returns = settle(reader->pool, &inquiry, &open);
    returns.abridged = needed && is_settled;
    if (reader->is_compared) {
        add_leads(reader->pool, &returns.leads, &open.returned);
        add_leads(reader->pool, &returns.leads, &inquiry.confirmed);
    }
    pool_free(brief.pool);
    return returns;
}
