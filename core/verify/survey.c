#include "core/verify/survey.h"

#include "core/base/text.h"
#include "core/lens/promise.h"
#include "core/openapi/media.h"
#include "core/verify/candidates.h"

Survey survey_new(Pool *pool, const Scan *scan, const Service *service, Measurement *measurement)
{
    Surface *surface = surface_new(pool, service);
    return (Survey){.pool = pool,
                    .scan = scan,
                    .surface = surface,
                    .opinions = opinions_of(pool, scan, surface),
                    .measurement = measurement};
}

/* ---- Responses ---- */

static const Endpoint *endpoint_of(const Survey *survey, const Sent *sent)
{
    return surface_resolve(survey->surface, &(Exchange){.method = sent->method, .path = sent->path});
}

/* Not health, documentation, a page, a file or a preflight. */
static bool is_api(const Survey *survey, const Endpoint *endpoint, const Sent *sent)
{
    if (endpoint->declarations.count)
        return true;
    if (!endpoint->api || text_is(sent->method, "OPTIONS") || sent->status < 200)
        return false;
    return endpoint->routes.count || media_is_json(sent->media_type) ||
           (!survey->surface->mostly_pages && (sent->status >= 400 || !sent->has_body));
}

static MeasuredResponse *response_named(Survey *survey, const char *name, Promise promise)
{
    void **slot = map_slot(survey->pool, &survey->responses, name);
    if (!*slot) {
        MeasuredResponse *response = *slot = POOL_NEW(survey->pool, MeasuredResponse);
        *response = (MeasuredResponse){.name = name, .promise = promise};
        vec_push(survey->pool, &survey->measurement->responses, response);
    }
    return *slot;
}

static MeasuredResponse *response_of(Survey *survey, const Meeting *meeting)
{
    /* A path that no route takes may hold a new id in each run: the lens has a steadier name for it. */
    Endpoint endpoint = *meeting->endpoint;
    if (meeting->foreseen.count && !endpoint.routes.count && !endpoint.declarations.count)
        endpoint = *meeting->foreseen.items[0]->endpoint;
    endpoint.method = endpoint.method ? endpoint.method : meeting->sent->method;
    const Promise promise =
        promise_of(survey->pool, survey->surface->service, &endpoint, meeting->sent->status);
    return response_named(survey, promise_name(survey->pool, &promise), promise);
}

/* ---- Meetings ---- */

static Meeting meet(Survey *survey, const CaseLog *test, const Sent *sent)
{
    Meeting meeting = {.test = test,
                       .opinion = opinion_on(survey->pool, &survey->opinions, test),
                       .sent = sent,
                       .endpoint = endpoint_of(survey, sent)};
    if (meeting.opinion)
        VEC_EACH (request, meeting.opinion->requests)
            if (foreseen_matches(request, meeting.endpoint, sent)) {
                vec_push(survey->pool, &meeting.foreseen, request);
                meeting.subject |= request->subject;
                meeting.unsure |= request->doubted;
            }
    meeting.unsure |= !meeting.foreseen.count || meeting.opinion->doubted;
    if (!is_api(survey, meeting.endpoint, sent))
        return meeting;
    meeting.response = response_of(survey, &meeting);
    if (test->outcome == TEST_PASSED)
        VEC_EACH (request, meeting.foreseen)
            vec_push(survey->pool, &survey->measurement->sightings,
                     (Sighting){(*request)->exchange, sent, meeting.response});
    return meeting;
}

/* One for each signature, in the order in which each came last. */
static Meetings own_meetings(Survey *survey, const CaseLog *test)
{
    Meetings meetings = {0};
    VEC_EACH (sent, test->responses) {
        const Meeting meeting = meet(survey, test, *sent);
        if (!meeting.response)
            continue;
        vec_push(survey->pool, &meeting.response->examples, *sent);
        if (case_response(test, (*sent)->signature) == *sent)
            vec_push(survey->pool, &meetings, meeting);
    }
    return meetings;
}

/* A test may assert on what its class's set-up got, or an earlier test kept. `shared` has those responses. */
static void add_borrowed(Meetings *meetings, Survey *survey, const CaseLog *test, const SentList *shared)
{
    VEC_EACH (sent, *shared) {
        if (case_response(test, (*sent)->signature))
            continue;
        Meeting meeting = meet(survey, test, *sent);
        meeting.borrowed = true;
        if (meeting.response && (meeting.foreseen.count || !meeting.opinion || meeting.opinion->doubted))
            vec_push(survey->pool, meetings, meeting);
    }
}

/* Where the lens cannot say, a test is about its last request, unless that turns out to clean up. */
static void choose_subject(Pool *pool, Measurement *measurement, const Meetings *meetings)
{
    VEC_EACH (meeting, *meetings)
        if (meeting->subject)
            return;
    /* One that sends nothing is far more likely a unit test than about what another test got. */
    if (!meetings->count || (vec_last(meetings).borrowed && vec_last(meetings).sent->test))
        return;
    Meeting *last = &vec_last(meetings);
    last->subject = true;
    if (meetings->count > 1 && text_is(last->sent->method, "DELETE") && last->sent->status < 300) {
        last->is_guess = last[-1].is_guess = last[-1].subject = true;
        vec_push(pool, &measurement->endings, (Ending){last[-1].response, last->response});
    }
}

/* Microcks judges many responses at once, and is no excuse for K4. It must be seen to fail, once. */
static void add_layer_2(Survey *survey, Meeting meeting)
{
    const char *name = pool_format(survey->pool, "the replays of %s", meeting.test->method);
    MeasuredResponse *response = response_named(survey, name, (Promise){.body = BODY_NONE});
    response->subject = true;
    response->test = meeting.test->method;
    response->at = meeting.opinion->at;
    MeasuredPart *part = candidates_part(survey, response, "status");
    part->lens = LENS_UNSURE;
    candidates_add_one(survey->pool, part, &meeting, true);
}

/* The lens expects a request that the probe never saw, which must not pass for measured. */
static void add_unseen(Survey *survey, const CaseLog *test, const Opinion *opinion)
{
    VEC_EACH (request, opinion->requests) {
        if (!request->subject || test->responses.count)
            continue;
        const Promise promise = promise_of_exchange(survey->surface, request->exchange);
        MeasuredResponse *response = response_named(survey, promise_name(survey->pool, &promise), promise);
        if (!response->subject) {
            response->subject = true;
            response->test = test->method;
            response->at = request->exchange->at;
        }
        candidates_part(survey, response, "status");
    }
}

static void note_test(const Meeting *meeting)
{
    MeasuredResponse *response = meeting->response;
    if (!response->test || (meeting->subject && !response->subject)) {
        response->test = meeting->test->method;
        response->at = meeting->foreseen.count ? vec_last(&meeting->foreseen)->exchange->at
                       : meeting->opinion      ? meeting->opinion->at
                                               : (Location){0};
    }
    response->subject |= meeting->subject && !meeting->is_guess && meeting->test->outcome == TEST_PASSED;
    response->failing |= meeting->test->outcome == TEST_FAILED;
}

static void share(Pool *pool, SentList *shared, const SentList *responses)
{
    VEC_EACH (sent, *responses)
        if (!case_response(&(CaseLog){.responses = *shared}, (*sent)->signature))
            vec_push(pool, shared, *sent);
}

static Meetings meetings_in(Survey *survey, const PassLog *pass)
{
    Meetings all = {0};
    Map classes = {0};
    VEC_EACH (item, pass->cases) {
        const CaseLog *test = *item;
        void **slot = map_slot(survey->pool, &classes, test->owner);
        SentList *shared = *slot ? *slot : (*slot = POOL_NEW(survey->pool, SentList));
        own_meetings(survey, &(CaseLog){.method = "", .responses = test->prepared});
        share(survey->pool, shared, &test->prepared);
        Meetings meetings = own_meetings(survey, test);
        if (!meetings.count)
            add_borrowed(&meetings, survey, test, shared);
        const Opinion *opinion = opinion_on(survey->pool, &survey->opinions, test);
        if (opinion)
            share(survey->pool, shared, &test->responses);
        if (opinion && opinion->layer_2) {
            if (meetings.count && test->outcome == TEST_PASSED)
                add_layer_2(survey, vec_last(&meetings));
            continue;
        }
        if (opinion && !meetings.count && test->outcome == TEST_PASSED)
            add_unseen(survey, test, opinion);
        choose_subject(survey->pool, survey->measurement, &meetings);
        VEC_EACH (meeting, meetings) {
            note_test(meeting);
            if (test->outcome == TEST_PASSED)
                vec_push(survey->pool, &all, *meeting);
        }
    }
    return all;
}

/* ---- The measurement ---- */

static Location location_of(const Survey *survey, const CaseLog *test)
{
    const Opinion *opinion = test ? opinion_on(survey->pool, &survey->opinions, test) : NULL;
    return opinion ? opinion->at : (Location){0};
}

static int compare_tests(const void *left, const void *right)
{
    return strcmp(((const MeasuredTest *)left)->name, ((const MeasuredTest *)right)->name);
}

static int compare_responses(const void *left, const void *right)
{
    const MeasuredResponse *a = *(MeasuredResponse *const *)left, *b = *(MeasuredResponse *const *)right;
    const int order = a->promise.path && b->promise.path ? strcmp(a->promise.path, b->promise.path)
                                                         : !a->promise.path - !b->promise.path;
    return order ? order : strcmp(a->name, b->name);
}

static void add_tests_and_calls(Survey *survey, const PassLog *pass)
{
    Measurement *measurement = survey->measurement;
    VEC_EACH (result, pass->results)
        vec_push(survey->pool, &measurement->tests,
                 (MeasuredTest){.name = result->name,
                                .outcome = result->outcome,
                                .message = result->message,
                                .lacks = result->lacks,
                                .at = location_of(survey, result->log),
                                .log = result->log});
    vec_sort(&measurement->tests, compare_tests);
    Map seen = {0};
    VEC_EACH (call, pass->refused) {
        const char *test = call->log && *call->log->method ? call->log->method : NULL;
        void **slot =
            map_slot(survey->pool, &seen, text_concat(survey->pool, call->address, " ", test, NULL));
        if (!*slot)
            vec_push(survey->pool, &measurement->calls,
                     (LiveCall){call->address, test, location_of(survey, call->log)});
        *slot = call;
    }
}

Schedule survey_add(Survey *survey, const PassLog *pass)
{
    add_tests_and_calls(survey, pass);
    const Meetings meetings = meetings_in(survey, pass);
    candidates_add(survey, &meetings);
    vec_sort(&survey->measurement->responses, compare_responses);

    /* What an earlier suite left of a contest is settled, or will never be. */
    Schedule schedule = {.pool = survey->pool};
    VEC_EACH (log, pass->cases)
        map_put(survey->pool, &schedule.ran, (*log)->id, *log);
    VEC_EACH (response, survey->measurement->responses)
        VEC_EACH (part, (*response)->parts) {
            Contest *own = POOL_NEW(survey->pool, Contest);
            VEC_EACH (trial, (*part)->trials)
                if (map_get(&pass->by_id, (*trial)->test->id) == (*trial)->test)
                    vec_push(survey->pool, own, *trial);
            if (own->count && !contest_find(&(*part)->trials, TRIAL_NOTICED))
                vec_push(survey->pool, &schedule.contests, own);
        }
    return schedule;
}
