/* The `api` section: what a change breaks, lets drift, or leaves untested. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/lens/causes.h"
#include "core/lens/review.h"
#include "core/lens/versions.h"

enum { MOST_NAMED = 5 };

typedef struct {
    Pool *pool;
    Report *report;
    const ApiDiff *diff;
    Map broken;   /* by change_spot(): the source's changes that need a reason */
    Map reported; /* by project and subject: what the change already answers for under K4 */
    ApiChanges opened, drift, untested, uncovered;
} Judge;

static const char *some_of(Pool *pool, Strings texts, const char *separator)
{
    const uint32_t all = texts.count;
    texts.count = all < MOST_NAMED ? all : MOST_NAMED;
    const char *named = text_join(pool, &texts, separator);
    return all > texts.count ? pool_format(pool, "%s%sand %u more", named, separator, all - texts.count)
                             : named;
}

static void add_defect(const Judge *judge, DefectKind kind, const Cause *cause)
{
    Pool *pool = judge->pool;
    const ApiChange *first = cause->changes.items[0];
    const Location place = change_comment_place(judge->diff, first);
    const ApiDefectInfo *info = api_defect_info(kind);
    const bool elsewhere = !text_is(place.path, cause->at.path);
    vec_push(
        pool, &judge->report->defects,
        (Defect){
            .identity = pool_format(pool, "api|%s|%s|%s|%s", first->service->name, info->name,
                                    cause->operations.items[0], first->difference.description),
            .gate = GATE_API,
            .kind = kind,
            .service = first->service,
            .at = cause->at,
            .subject = cause_subject(pool, cause),
            .brief = cause_brief(pool, cause),
            .description = pool_format(pool, "%s %s: %s.", info->lead, some_of(pool, cause->operations, ", "),
                                       some_of(pool, cause->gists, "; ")),
            .suggestion =
                pool_format(pool, "%s say why in a comment %s%s: `contract-lens: allow api REASON`.",
                            info->advice, elsewhere ? "in " : "above this line", elsewhere ? place.path : ""),
            .allowed_reason = first->accepted,
            .cause = cause,
            .comment_at = elsewhere ? place : (Location){0},
        });
}

static void add_defects(const Judge *judge, DefectKind kind, const ApiChanges *findings)
{
    changes_trace(judge->diff, findings);
    const Causes causes = causes_of(judge->pool, findings);
    VEC_EACH (cause, causes)
        add_defect(judge, kind, *cause);
}

/* A change that breaks no client, as a finding that needs a reason all the same. */
static ApiChange raised(const Judge *judge, const ApiChange *change)
{
    ApiChange finding = *change;
    finding.difference.impact = IMPACT_BREAKING;
    map_put_at(judge->pool, &judge->report->raised, change, change);
    return finding;
}

static void find_opened(Judge *judge)
{
    VEC_EACH (change, judge->diff->changes) {
        if (change->contract || !change->difference.exposes)
            continue;
        vec_push(judge->pool, &judge->opened, raised(judge, change));
        map_put(judge->pool, &judge->broken, change_spot(judge->pool, change), change);
    }
}

/* ---- New drift ---- */

static ApiChange finding_of(const Service *service, const Drift *drift)
{
    return (ApiChange){*drift->difference, service, .method = drift->method, .path = drift->path,
                       .operation_key = drift->operation_key};
}

static const char *drift_key(Pool *pool, const Service *service, const Drift *drift)
{
    const ApiChange finding = finding_of(service, drift);
    const Verb verb = drift->difference->verb;
    return pool_format(pool, "%d %s\n%s", verb, change_spot(pool, &finding),
                       verb == VERB_VALUE_ADDED || verb == VERB_VALUE_REMOVED ? drift->difference->description
                                                                              : "");
}

/* Drift that only repeats a breaking change is that one defect. */
static void find_new_drift(Judge *judge, const ServiceReport *old, const ServiceReport *new)
{
    Pool *pool = judge->pool;
    Map had = {0};
    for (uint32_t i = 0; old && i < old->drift.count; i++)
        map_put(pool, &had, drift_key(pool, new->service, &old->drift.items[i]), old);
    VEC_EACH (drift, new->drift) {
        ApiChange finding = finding_of(new->service, drift);
        if (map_get(&had, drift_key(pool, new->service, drift)) ||
            map_get(&judge->broken, change_spot(pool, &finding)))
            continue;
        /* Both the source's lines and the contract's are of the tree as it is now. */
        Lines lines = {0};
        VEC_EACH (at, drift->difference->new_lines)
            vec_push(pool, &lines, *at);
        VEC_EACH (at, drift->difference->old_lines)
            vec_push(pool, &lines, *at);
        finding.difference.new_lines = lines;
        finding.difference.old_lines = (Lines){0};
        finding.difference.old_exact = 0;
        finding.difference.new_exact = lines.count;
        vec_push(pool, &judge->drift, finding);
    }
}

static void index_breaks(Judge *judge)
{
    Pool *pool = judge->pool;
    VEC_EACH (change, judge->diff->changes) {
        const Difference *difference = &change->difference;
        if (difference->impact != IMPACT_BREAKING || change->by_version)
            continue;
        ApiChange same = *change;
        map_put(pool, &judge->broken, change_spot(pool, &same), change);
        if (difference->part == PART_OPERATION && difference->new &&
            !change->contract) { /* where it moved to */
            same.operation_key = operation_key(pool, difference->new->method, difference->new->path);
            map_put(pool, &judge->broken, change_spot(pool, &same), change);
        }
    }
}

/* ---- Tests ---- */

static const char *endpoint_key(Pool *pool, const Endpoint *endpoint)
{
    return endpoint->routes.count ? operation_key(pool, endpoint->method, endpoint->routes.items[0]->path)
                                  : NULL;
}

static const char *subject_key(Pool *pool, const Service *service, const char *subject)
{
    return text_concat(pool, service->project, "\n", subject ? subject : "", NULL);
}

static void index_reported(Judge *judge)
{
    Pool *pool = judge->pool;
    VEC_EACH (defect, judge->report->defects)
        if (defect->gate == GATE_K4 && !defect->preexisting)
            map_put(pool, &judge->reported, subject_key(pool, defect->service, defect->subject), judge);
    VEC_EACH (defect, judge->report->allowed)
        if (defect->gate == GATE_K4)
            map_put(pool, &judge->reported, subject_key(pool, defect->service, defect->subject), judge);
    VEC_EACH (unknown, judge->report->unknowns)
        if (unknown->service && unknown->gate == GATE_K4 && !unknown->preexisting)
            map_put(pool, &judge->reported, subject_key(pool, unknown->service, unknown->subject), judge);
}

/* A test that the change makes impossible to follow may hold what seems to be missing. */
static bool is_in_doubt(const Judge *judge, const Service *service)
{
    return map_get(&judge->reported, subject_key(judge->pool, service, NULL));
}

static void find_untested(Judge *judge)
{
    Pool *pool = judge->pool;
    Map tested = {0};
    VEC_EACH (result, judge->report->services)
        VEC_EACH (tally, result->review->tallies)
            if ((*tally)->endpoint->routes.count)
                map_put(pool, &tested,
                        subject_key(pool, result->service, endpoint_key(pool, (*tally)->endpoint)), *tally);
    VEC_EACH (change, judge->diff->changes) {
        const ServiceReport *result = report_on(judge->report, change->service);
        if (change->contract || change->difference.old || text_is(change->method, "OPTIONS") ||
            !result->review->baseline.count || is_in_doubt(judge, change->service) ||
            map_get(&tested, subject_key(pool, change->service, change->operation_key)))
            continue;
        ApiChange finding = raised(judge, change);
        finding.difference.description = finding.difference.gist =
            change->difference.new->secured ? "the operation is new, and has no test"
                                            : "the operation is new, open to anyone, and has no test";
        vec_push(pool, &judge->untested, finding);
    }
}

static const char *tally_key(Pool *pool, const Tally *tally)
{
    const Endpoint *endpoint = tally->endpoint;
    return endpoint->routes.count && tally->promise.status
               ? pool_format(pool, "%s %s %d", endpoint->prefix ? endpoint->prefix : "",
                             endpoint_key(pool, endpoint), tally->promise.status)
               : NULL;
}

static bool is_promised(const Promise *promise)
{
    return promise->declared || (promise->returned && !promise->returned->contradicted);
}

/* `cause` may be nowhere, for the test's own lines. */
static void add_loss(Judge *judge, const Service *service, const Tally *old, const char *words,
                     Location cause)
{
    Pool *pool = judge->pool;
    const char *status = pool_format(pool, "%d", old->promise.status);
    words = text_concat(pool, "response ", status, " ", words, NULL);
    Difference difference = {PART_STATUS,      VERB_REMOVED,         IMPACT_BREAKING,
                             .status = status, .description = words, .gist = words};
    if (cause.path) {
        vec_push(pool, &difference.new_lines, cause);
        difference.new_exact = 1;
    }
    for (int subjects = 1; !cause.path && subjects >= 0; subjects--)
        VEC_EACH (request, old->requests)
            if (request->subject == subjects) {
                vec_push(pool, &difference.old_lines, request->exchange->at);
                vec_push(pool, &difference.new_lines, request->test->at);
            }
    difference.old_exact = !cause.path;
    vec_push(pool, &judge->uncovered,
             (ApiChange){difference, service, .method = old->promise.method ? old->promise.method : "ANY",
                         .path = old->promise.path, .in_tests = true});
}

static bool has_mark(const Judge *judge, const char *path, const Strings *marks)
{
    const Snapshot *snapshot = judge->diff->edits->after;
    const SourceFile *file = snapshot_find(snapshot, path);
    Text text;
    Error error = {0};
    const bool is_read = file && snapshot_read(&text, judge->pool, snapshot, file, &error);
    error_done(&error);
    if (is_read)
        VEC_EACH (mark, *marks)
            if (text_has(text.data, *mark))
                return true;
    return false;
}

static bool is_lapsed(const Judge *judge, const Lapse *lapse, const Tally *tally)
{
    VEC_EACH (request, tally->requests) {
        bool marked = !lapse->marks.count;
        VEC_EACH (path, request->test->files)
            marked = marked || has_mark(judge, *path, &lapse->marks);
        if (!marked || !path_is_inside(request->test->at.path, lapse->folder))
            return false;
    }
    return true;
}

/* By a snapshot, or against the contract, which takes in every header. */
static bool is_whole(const Asserted *asserted)
{
    return asserted->whole || strings_have(&asserted->headers, "*");
}

static Escapes fewest_escapes(const Tally *tally, Aspect kind)
{
    Escapes fewest = {0};
    VEC_EACH (request, tally->requests) {
        const Escapes escapes = request->exchange->escapes[kind];
        if (escapes.asserted && (!fewest.asserted || escapes.count < fewest.count))
            fewest = escapes;
    }
    return fewest;
}

/* A condition under which every test of the response now passes over what one of them came to; or nowhere. */
static Location new_escape(const Tally *old, const Tally *new)
{
    for (Aspect kind = 0; kind < ASPECT_COUNT; kind++) {
        const Escapes had = fewest_escapes(old, kind), has = fewest_escapes(new, kind);
        if (had.asserted && has.count > had.count)
            return has.at;
    }
    return (Location){0};
}

static void compare_tallies(Judge *judge, const ServicePair *pair, const Tally *old, const Tally *new)
{
    Pool *pool = judge->pool;
    if (map_get(&judge->reported, subject_key(pool, pair->new, promise_name(pool, &new->promise))))
        return;
    const Location escape = new_escape(old, new);
    Strings lost = {0};
    VEC_EACH (part, new->missing)
        if (!strings_have(&old->missing, *part))
            vec_push(pool, &lost, *part);
    /* What it lacks only since the contract asks for more was never there to lose. */
    if (lost.count && promise_missing(pool, &new->promise, &old->sum).count < new->missing.count)
        add_loss(judge, pair->new, old,
                 pool_format(pool, "no longer has its %s asserted", missing_words(pool, &lost)),
                 (Location){0});
    else if (is_whole(&old->sum) && !is_whole(&new->sum))
        add_loss(judge, pair->new, old, "is no longer asserted as a whole", (Location){0});
    else if (escape.path)
        add_loss(judge, pair->new, old, "is now asserted only under a condition", escape);
    VEC_EACH (lapse, pair->lapses)
        if (is_lapsed(judge, lapse, new))
            add_loss(judge, pair->new, old, text_concat(pool, "has only a test ", lapse->why, NULL),
                     lapse->at);
}

/* With its contract go the drift that would show, and whatever is asserted against it. */
static void find_lost_contracts(Judge *judge)
{
    VEC_EACH (change, judge->diff->changes) {
        if (!change->contract_lost || !edit_of(judge->diff->edits, change->contract->path))
            continue;
        vec_push(judge->pool, &judge->uncovered, raised(judge, change));
    }
}

static void find_lost_coverage(Judge *judge, const ServicePair *pair, const Review *old, const Review *new)
{
    Pool *pool = judge->pool;
    Map tallies = {0}, endpoints = {0};
    VEC_EACH (tally, new->tallies) {
        const char *key = tally_key(pool, *tally);
        if (key)
            map_put(pool, &tallies, key, *tally);
    }
    VEC_EACH (endpoint, new->surface->routed)
        map_put(pool, &endpoints, endpoint_key(pool, *endpoint), *endpoint);
    VEC_EACH (endpoint, new->surface->declared)
        if ((*endpoint)->routes.count)
            map_put(pool, &endpoints, endpoint_key(pool, *endpoint), *endpoint);
    VEC_EACH (item, old->tallies) {
        const char *key = tally_key(pool, *item);
        const Endpoint *endpoint = key ? map_get(&endpoints, endpoint_key(pool, (*item)->endpoint)) : NULL;
        if (!endpoint)
            continue;
        const Tally *tally = map_get(&tallies, key);
        const Promise promise = promise_of(pool, new->service, endpoint, (*item)->promise.status);
        if (tally)
            compare_tallies(judge, pair, *item, tally);
        else if (is_promised(&promise) || !is_promised(&(*item)->promise))
            add_loss(judge, new->service, *item, "no longer has a test", (Location){0});
    }
}

/* ---- The section ---- */

static void summarise(const Judge *judge)
{
    Pool *pool = judge->pool;
    const Report *report = judge->report;
    Causes *causes = pool_alloc(pool, report->services.count * sizeof *causes);
    size_t *others = pool_alloc(pool, report->services.count * sizeof *others);
    VEC_EACH (cause, judge->diff->causes) {
        const ServiceReport *result = report_on(report, (*cause)->changes.items[0]->service);
        if (result)
            vec_push(pool, &causes[result - report->services.items], *cause);
    }
    VEC_EACH (defect, report->defects)
        if (defect->kind > DEFECT_BREAKING_CHANGE && !defect->allowed_reason)
            others[report_on(report, defect->service) - report->services.items]++;
    for (uint32_t i = 0; i < report->services.count; i++) {
        const char *changes = causes[i].count
                                  ? text_concat(pool, "changes: ", causes_count(pool, &causes[i]), NULL)
                                  : "no change to the API";
        report->services.items[i].gates[GATE_API] = (GateResult){
            OUTCOME_PASS, .summary = others[i] ? pool_format(pool, "%s; %s in access, drift or tests",
                                                             changes, counted(pool, others[i], "defect"))
                                               : changes};
    }
}

void judge_api(Report *report, Pool *pool, const Report *base, const ApiDiff *diff)
{
    Judge judge = {pool, report, .diff = diff};
    index_breaks(&judge);
    find_opened(&judge);
    index_reported(&judge);
    VEC_EACH (pair, diff->services) {
        const ServiceReport *old = report_on(base, pair->old), *new = report_on(report, pair->new);
        if (new)
            find_new_drift(&judge, old, new);
        if (old && new && !is_in_doubt(&judge, new->service))
            find_lost_coverage(&judge, pair, old->review, new->review);
    }
    find_untested(&judge);
    find_lost_contracts(&judge);
    VEC_EACH (cause, diff->causes)
        if (cause_standing(*cause) <= STANDING_ACCEPTED)
            add_defect(&judge, DEFECT_BREAKING_CHANGE, *cause);
    add_defects(&judge, DEFECT_OPENED_OPERATION, &judge.opened);
    add_defects(&judge, DEFECT_NEW_DRIFT, &judge.drift);
    add_defects(&judge, DEFECT_UNTESTED_OPERATION, &judge.untested);
    add_defects(&judge, DEFECT_LOST_COVERAGE, &judge.uncovered);
    summarise(&judge);
}
