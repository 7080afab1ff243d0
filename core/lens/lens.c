/* Deals the tests out to the services, has each service judged, and puts the findings in order. */
#include "core/base/text.h"
#include "core/lens/review.h"

typedef struct {
    Pool *pool;
    const Facts *facts;
    Report *report;
    Review *reviews;   /* one for each of the facts' services; those that are not judged have no `result` */
    Map by_service_id; /* "title:version" to the Owners whose contract has it */
} Panel;

typedef VEC(const Service *) Owners;

static Review *review_of(const Panel *panel, const Service *service)
{
    return &panel->reviews[service - panel->facts->services.items];
}

static void enlist(Pool *pool, TestRuns *tests, const TestRun *test)
{
    if (!tests->count || vec_last(tests) != test)
        vec_push(pool, tests, test);
}

static void watch(const Panel *panel, const char *path, const char *what)
{
    if (path && !map_get(&panel->report->watched, path))
        map_put(panel->pool, &panel->report->watched, path, what);
}

/* A test often shares its files and targets with the one `before` it, which may be NULL. */
static void watch_test(const Panel *panel, const TestRun *test, const TestRun *before, const char *what)
{
    watch(panel, test->at.path, what);
    if (!before || before->files.items != test->files.items)
        VEC_EACH (file, test->files)
            watch(panel, *file, what);
    if (!before || before->targets.items != test->targets.items)
        VEC_EACH (target, test->targets)
            if (target->kind < TARGET_LEFT_IN_PLACE)
                watch(panel, target->at.path, what);
}

/* A response that goes where it cannot be followed may well be asserted there. */
static bool is_examined(const Exchange *exchange)
{
    const Asserted *a = &exchange->asserted;
    return a->status || a->content_type || a->body || a->problem || a->empty || a->whole || a->other ||
           a->headers.count || exchange->doubt.reason;
}

static Request request_of(const Panel *panel, const TestRun *test, const Exchange *exchange)
{
    Review *review = review_of(panel, exchange->service);
    if (!review->surface)
        review->surface = surface_new(panel->pool, exchange->service);
    const Endpoint *endpoint = surface_resolve(review->surface, exchange);
    /* On a web site, a request that leads to no known route is for a page, unless the test reads it as data.
     */
    const bool is_page = review->surface->mostly_pages && !endpoint->routes.count &&
                         !endpoint->declarations.count && !exchange->reads_json &&
                         !text_starts_nocase(exchange->path, "/api/");
    return (Request){test, exchange, endpoint,
                     .api = endpoint->api && !is_page && !text_is(exchange->method, "OPTIONS")};
}

/* The last API request that is examined, else the last; among those of `service`, unless that is NULL. */
static const Exchange *subject_among(const Requests *requests, const Service *service)
{
    const Exchange *subject = NULL;
    VEC_EACH (request, *requests) {
        const Exchange *exchange = request->exchange;
        if (!request->api || (service && exchange->service != service))
            continue;
        const int better = subject ? is_examined(exchange) - is_examined(subject) : 1;
        if (better > 0 || (better == 0 && exchange->turn >= subject->turn))
            subject = exchange;
    }
    return subject;
}

/* A test that signs in at one service, however carefully, and ends at another, is about that other too. */
static void mark_subjects(const Requests *requests)
{
    const Exchange *overall = subject_among(requests, NULL), *last = overall, *own = NULL;
    if (!overall)
        return;
    VEC_EACH (request, *requests)
        if (request->api && request->exchange->turn >= last->turn)
            last = request->exchange;
    VEC_EACH (request, *requests) {
        const Service *service = request->exchange->service;
        if (!request->api)
            continue;
        if (!own || own->service != service)
            own = subject_among(requests, service);
        request->foremost = request->exchange->turn == own->turn;
        request->subject = request->foremost && (service == overall->service || service == last->service);
    }
}

static void deal_requests(const Panel *panel, const TestRun *test)
{
    Requests requests = {0};
    VEC_EACH (exchange, test->exchanges)
        if (exchange->service)
            vec_push(panel->pool, &requests, request_of(panel, test, exchange));
    mark_subjects(&requests);
    VEC_EACH (request, requests) {
        Review *review = review_of(panel, request->exchange->service);
        vec_push(panel->pool, &review->requests, *request);
        if (request->api && !test->not_running) {
            enlist(panel->pool, &review->baseline, test);
            enlist(panel->pool, &review->providers, test);
        }
    }
}

static void index_contracts(Panel *panel, const Service *service)
{
    VEC_EACH (contract, service->contracts) {
        if (!(*contract)->title || !(*contract)->version)
            continue;
        void **slot = map_slot(panel->pool, &panel->by_service_id,
                               text_concat(panel->pool, (*contract)->title, ":", (*contract)->version, NULL));
        Owners *owners = *slot ? *slot : (*slot = POOL_NEW(panel->pool, Owners));
        if (!owners->count || vec_last(owners) != service)
            vec_push(panel->pool, owners, service);
    }
}

/* The services whose contract the call names; of those, the ones that it references, if there are any. */
static Owners named_owners(const Panel *panel, const Verification *verification)
{
    const Owners *named =
        verification->service_id ? map_get(&panel->by_service_id, verification->service_id) : NULL;
    Owners referenced = {0};
    for (uint32_t i = 0; named && i < named->count; i++)
        VEC_EACH (service, verification->referenced)
            if (*service == named->items[i])
                vec_push(panel->pool, &referenced, *service);
    return referenced.count || !named ? referenced : *named;
}

static void deal_call(const Panel *panel, const TestRun *test, const Verification *verification)
{
    Owners owners = named_owners(panel, verification);
    Call call = {test, verification, verification->runner_doubt};
    if (!owners.count) {
        VEC_EACH (service, verification->referenced)
            vec_push(panel->pool, &owners, *service);
        if (owners.count > 1 && !call.doubt.reason)
            call.doubt =
                (Doubt){verification->at, "its ServiceId names no contract, and its project references "
                                          "several services"};
    }
    VEC_EACH (owner, owners) {
        Review *review = review_of(panel, *owner);
        vec_push(panel->pool, &review->calls, call);
        if (!test->not_running)
            enlist(panel->pool, &review->providers, test);
    }
}

static void deal_test(const Panel *panel, const TestRun *test)
{
    deal_requests(panel, test);
    VEC_EACH (verification, test->verifications)
        deal_call(panel, test, verification);
    if (test->doubt.reason && !test->not_running)
        VEC_EACH (service, test->doubted)
            enlist(panel->pool, &review_of(panel, *service)->doubted, test);
}

static void watch_service(const Panel *panel, const Review *review)
{
    VEC_EACH (contract, review->service->contracts) {
        watch(panel, (*contract)->path, "a contract");
        VEC_EACH (part, (*contract)->parts)
            watch(panel, *part, "a contract");
        VEC_EACH (secondary, (*contract)->secondaries)
            watch(panel, *secondary, "a contract");
    }
    VEC_EACH (test, review->providers) {
        watch_test(panel, *test, test > review->providers.items ? test[-1] : NULL, "a provider test");
        vec_push(panel->pool, &panel->report->provider_tests, (*test)->name);
    }
    VEC_EACH (call, review->calls)
        watch_test(panel, call->test, NULL, "a Microcks call");
    VEC_EACH (test, review->doubted)
        watch_test(panel, *test, NULL, "a test that cannot be followed");
    VEC_EACH (doubt, review->service->unread)
        watch(panel, doubt->at.path, "a file that cannot be read");
}

static int compare_evidence(const void *left, const void *right)
{
    const Evidence *a = left, *b = right;
    const int order = location_compare(a->at, b->at);
    return order ? order : strcmp(a->subject, b->subject);
}

static void judge_service(const Panel *panel, Review *review)
{
    if (!review->surface)
        review->surface = surface_new(panel->pool, review->service);
    tally_responses(review);
    judge_baseline(review);
    judge_layer_2(review);
    judge_responses(review);
    judge_leaks(review);
    if (!panel->facts->gates_only)
        measure_coverage(review);
    find_drift(review);
    watch_service(panel, review);
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        vec_sort(&review->result->gates[gate].evidence, compare_evidence);
}

static int compare_defects(const void *left, const void *right)
{
    const Defect *a = left, *b = right;
    const int order = a->gate != b->gate ? (int)a->gate - (int)b->gate : location_compare(a->at, b->at);
    return order ? order : strcmp(a->identity, b->identity);
}

static int compare_unknowns(const void *left, const void *right)
{
    const Unknown *a = left, *b = right;
    const int order = a->gate != b->gate ? (int)a->gate - (int)b->gate : location_compare(a->at, b->at);
    if (order || a->service != b->service)
        return order ? order : a->service < b->service ? -1 : 1;
    return strcmp(a->subject ? a->subject : a->reason, b->subject ? b->subject : b->reason);
}

static void make_identities_unique(Pool *pool, const Defects *defects)
{
    Map counts = {0};
    VEC_EACH (defect, *defects) {
        void **slot = map_slot(pool, &counts, defect->identity);
        size_t *count = *slot ? *slot : (*slot = POOL_NEW(pool, size_t));
        if (++*count > 1)
            defect->identity = pool_format(pool, "%s|#%zu", defect->identity, *count);
    }
}

static void number(Pool *pool, const Defects *defects, char letter)
{
    for (uint32_t i = 0; i < defects->count; i++)
        defects->items[i].id = pool_format(pool, "%c%u", letter, i + 1);
}

void report_order(Report *report, Pool *pool, const Snapshot *snapshot)
{
    vec_sort(&report->defects, compare_defects);
    vec_sort(&report->unknowns, compare_unknowns);
    make_identities_unique(pool, &report->defects);
    if (snapshot)
        report_annotate(report, pool, snapshot);
    number(pool, &report->defects, 'D');
    number(pool, &report->allowed, 'A');
    report_settle(report);
}

/* Each component of a repository may have an opt-in of its own. */
static const LensInput *input_for(Pool *pool, const LensInput *input, const Service *service)
{
    if (!input->optin || !input->optin->components.count)
        return input;
    const Optin optin = optin_for(pool, input->optin, &(Strings){(const char *[]){service->project}, 1, 1});
    LensInput *own = pool_copy(pool, input, sizeof *input);
    own->microcks = optin.microcks;
    own->optin_source = optin_source_name(optin.source);
    own->optin_at = optin.at;
    return own;
}

Report *lens_judge(Pool *pool, const LensInput *input)
{
    const Facts *facts = input->facts;
    Report *report = POOL_NEW(pool, Report);
    report->triggered = true;
    Panel panel = {pool, facts, report, .reviews = pool_alloc(pool, facts->services.count * sizeof(Review))};
    VEC_EACH (service, facts->services)
        index_contracts(&panel, service);
    VEC_EACH (service, facts->services)
        *review_of(&panel, service) = (Review){
            .pool = pool, .input = input_for(pool, input, service), .service = service, .report = report};
    VEC_EACH (test, facts->tests)
        deal_test(&panel, test);

    VEC_EACH (service, input->services)
        vec_push(pool, &report->services, (ServiceReport){.service = *service});
    VEC_EACH (result, report->services) {
        Review *review = review_of(&panel, result->service);
        review->result = result;
        result->review = review;
        map_put(pool, &report->by_project, result->service->project, result);
        judge_service(&panel, review);
    }
    VEC_EACH (test, facts->tests)
        if (test->verifies_mock)
            watch_test(&panel, test, NULL, "a Microcks call");
    VEC_EACH (doubt, input->unread) {
        vec_push(pool, &report->unknowns,
                 (Unknown){.gate = GATE_K1, .at = doubt->at, .reason = doubt->reason});
        watch(&panel, doubt->at.path, "a file that cannot be read");
    }
    report_order(report, pool, input->snapshot);
    report_mention(report, pool, &report->allowed, "allowed");
    return report;
}
