#include "core/verify/candidates.h"

#include "core/base/text.h"
#include "core/lens/promise.h"

/* Of the tests that the lens cannot follow and that only pass by a response, so many are tried. */
enum { MOST_BYSTANDERS = 3 };
enum { TEXT_VARIANTS = 2, JSON_VARIANTS = 3 };

/* What `check` finds lacking of it, among the defects that count or those that are allowed. */
static Strings lacking(const Survey *survey, const MeasuredResponse *response, bool allowed)
{
    const Report *report = survey->scan->unmeasured ? survey->scan->unmeasured : survey->scan->report;
    if (!report)
        return (Strings){0};
    VEC_EACH (defect, *(allowed ? &report->allowed : &report->defects))
        if (defect->gate == GATE_K4 && defect->service == survey->surface->service &&
            text_is(defect->subject, response->name))
            return defect->missing;
    return (Strings){0};
}

MeasuredPart *candidates_part(const Survey *survey, MeasuredResponse *response, const char *name)
{
    VEC_EACH (part, response->parts)
        if (text_is((*part)->name, name))
            return *part;
    const Strings needed = promise_missing(survey->pool, &response->promise, &(Asserted){0});
    const Strings reported = lacking(survey, response, false);
    MeasuredPart *part = POOL_NEW(survey->pool, MeasuredPart);
    *part = (MeasuredPart){.name = name,
                           .needed = strings_have(&needed, name) && !lacking(survey, response, true).count,
                           .reported = strings_have(&reported, name)};
    vec_push(survey->pool, &response->parts, part);
    return part;
}

/* An error's value may be null, which only a run shows. K4 then wants the body asserted to be empty. */
static bool must_stay_empty(const Survey *survey, const MeasuredResponse *response)
{
    const Promise *promise = &response->promise;
    VEC_EACH (sent, response->examples)
        if ((*sent)->has_body)
            return false;
    const Strings reported = lacking(survey, response, false);
    return promise->status >= 400 && !promise->declared && promise->body != BODY_PROBLEM &&
           strings_have(&reported, "body");
}

/* Those that can be corrupted: not a body that is endless or too large to record. */
static Strings parts_sent(const Survey *survey, const Meeting *meeting)
{
    Pool *pool = survey->pool;
    const Sent *sent = meeting->sent;
    const Promise *promise = &meeting->response->promise;
    const bool stays_empty = !sent->has_body && must_stay_empty(survey, meeting->response);
    Strings parts = {0};
    vec_push(pool, &parts, "status");
    if (sent->has_body || stays_empty)
        vec_push(pool, &parts, "content-type");
    if ((sent->has_body && sent->body) || stays_empty)
        vec_push(pool, &parts, "body");
    VEC_EACH (header, promise->headers)
        if (cJSON_GetObjectItem(sent->headers, *header))
            vec_push(pool, &parts, pool_format(pool, "header:%s", *header));
    return parts;
}

static bool is_believed(Pool *pool, const Meeting *meeting, const char *part)
{
    VEC_EACH (request, meeting->foreseen)
        if (foreseen_asserts(pool, *request, &meeting->response->promise, part))
            return true;
    return false;
}

/* A test may arrange with the very kind of response that it is about. */
static int spare_for(const Meeting *meeting)
{
    const int earlier = meeting->sent->earlier;
    if (meeting->borrowed || meeting->foreseen.count == 1)
        return 0;
    if (meeting->foreseen.count == (uint32_t)earlier + 1)
        for (int i = 0; i < earlier; i++)
            if (meeting->foreseen.items[i]->subject)
                return i;
    return earlier;
}

void candidates_add_one(Pool *pool, MeasuredPart *part, const Meeting *meeting, bool believed)
{
    Trial *trial = POOL_NEW(pool, Trial);

    /* What the lens finds asserted may be that something is absent, which one more variant adds. */
    const int variants =
        !text_is(part->name, "body") ? 1 : (meeting->sent->values ? JSON_VARIANTS : TEXT_VARIANTS) + believed;
    *trial = (Trial){.test = meeting->test,
                     .sent = meeting->sent,
                     .part = part->name,
                     .borrowed = meeting->borrowed,
                     .believed = believed,
                     .variants = variants,
                     .of_members = meeting->response->promise.body == BODY_PROBLEM,
                     .spare = believed ? 0 : spare_for(meeting)};
    vec_push(pool, &part->trials, trial);
}

/* In the order in which tests are tried. One that only arranges with a response fails when that is spoiled,
 * without having checked it, so it is not tried at all. */
typedef enum { RANK_BELIEVED, RANK_SUBJECT, RANK_BYSTANDER, RANK_ARRANGING } Rank;

static void add_trials(const Survey *survey, const Meeting *meeting, Rank wanted)
{
    const Strings names = parts_sent(survey, meeting);
    VEC_EACH (name, names) {
        MeasuredPart *part = candidates_part(survey, meeting->response, *name);
        const Rank rank = is_believed(survey->pool, meeting, *name) ? RANK_BELIEVED
                          : meeting->subject                        ? RANK_SUBJECT
                          : meeting->unsure                         ? RANK_BYSTANDER
                                                                    : RANK_ARRANGING;
        if (rank != wanted ||
            (rank == RANK_BYSTANDER && (!meeting->response->subject || part->trials.count > MOST_BYSTANDERS)))
            continue;
        const LensView view = rank == RANK_BELIEVED ? LENS_ASSERTED
                              : meeting->unsure     ? LENS_UNSURE
                                                    : LENS_MISSING;
        part->lens = view > part->lens && !part->reported ? view : part->lens;
        candidates_add_one(survey->pool, part, meeting, rank == RANK_BELIEVED);
    }
}

void candidates_add(const Survey *survey, const Meetings *meetings)
{
    for (Rank rank = RANK_BELIEVED; rank < RANK_ARRANGING; rank++)
        VEC_EACH (meeting, *meetings)
            add_trials(survey, meeting, rank);

    /* `check` may ask for a part that the response does not have. */
    VEC_EACH (meeting, *meetings) {
        const Strings reported = lacking(survey, meeting->response, false);
        VEC_EACH (name, reported)
            if (text_among(*name, "content-type body"))
                candidates_part(survey, meeting->response, *name);
    }
}
