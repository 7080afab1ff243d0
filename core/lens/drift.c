#include "core/lens/drift.h"

#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/lens/review.h"
#include "core/lens/versions.h"

#define OPERATION "the operation"

typedef VEC(const Operation *) Operations;

typedef struct {
    Review *review;
    const Contract *source;
    Map versions; /* by operation_key(): the source's Operations */
    Map declared; /* the keys of the contracts' operations so far */
} Survey;

static void add_lone(const Survey *survey, Drift drift, const Operation *operation)
{
    Pool *pool = survey->review->pool;
    const bool in_source = drift.kind == DRIFT_NOT_IN_CONTRACT;
    const char *words = in_source ? OPERATION " is in the source, but not in the contract"
                                  : OPERATION " is in the contract, but not in the source";
    Difference *difference = POOL_NEW(pool, Difference);
    *difference = (Difference){PART_OPERATION,       in_source ? VERB_ADDED : VERB_REMOVED,
                               IMPACT_BREAKING,      .old = operation,
                               .description = words, .gist = words};
    vec_push(pool, in_source ? &difference->new_lines : &difference->old_lines, drift.at);
    drift.difference = difference;
    drift.description = words;
    vec_push(pool, &survey->review->result->drift, drift);
}

/* Of an operation's several versions, the contract's own; NULL if that cannot be told. */
static const Operation *version_for(const Survey *survey, const char *key, const Contract *contract)
{
    const Operations *versions = map_get(&survey->versions, key);
    if (!versions || versions->count == 1)
        return versions ? versions->items[0] : NULL;
    const Operation *found = NULL;
    VEC_EACH (operation, *versions) {
        const char *version = ((const Route *)(*operation)->route)->version;
        if (text_is(version, contract->version))
            return *operation;
        if (!found && major_version(version) >= 0 &&
            major_version(version) == major_version(contract->version))
            found = *operation;
    }
    return found;
}

static void survey_contract(Survey *survey, const Contract *contract)
{
    const Review *review = survey->review;
    Pool *pool = review->pool;
    const char *base = surface_base_path(review->surface, contract);
    OperationPairs pairs = {0};
    VEC_EACH (operation, contract->operations) {
        const char *key = surface_operation_key(review->surface, base, operation);
        const Operation *served = version_for(survey, key, contract);
        if (served)
            vec_push(pool, &pairs, (OperationPair){operation, served});
        else if (!map_get(&survey->declared, key) && !review->service->routes_partial &&
                 !surface_serving(review->surface, base, operation) &&
                 !path_is_plumbing(pool, operation->path))
            add_lone(survey,
                     (Drift){DRIFT_NOT_IN_SOURCE, operation->method, operation->path, operation->at,
                             .operation_key = key},
                     operation);
        map_put(pool, &survey->declared, key, operation);
    }
    const Differences breaches = compare_with_source(pool, contract, survey->source, &pairs);
    VEC_EACH (breach, breaches)
        vec_push(pool, &review->result->drift,
                 (Drift){DRIFT_WITHIN, breach->old->method, breach->old->path,
                         breach->new_lines.count ? breach->new_lines.items[0] : breach->old->at,
                         operation_key(pool, breach->new->method, breach->new->path), breach,
                         breach->description});
}

/* A contract that is read only in part may declare the rest, and a pinned one forbids no addition. */
static bool lists_every_operation(const Service *service)
{
    bool pinned = true;
    VEC_EACH (contract, service->contracts) {
        if ((*contract)->broken || (*contract)->incomplete)
            return false;
        pinned = pinned && (*contract)->pinned;
    }
    return !pinned && service->contracts.count;
}

static void survey_routes(const Survey *survey)
{
    VEC_EACH (item, survey->review->surface->routed) {
        const Endpoint *endpoint = *item;
        const Route *route = endpoint->routes.items[0];
        const char *key = operation_key(survey->review->pool, endpoint->method, route->path);
        if (endpoint->api && !map_get(&survey->declared, key))
            add_lone(survey,
                     (Drift){DRIFT_NOT_IN_CONTRACT, endpoint->method ? endpoint->method : "ANY",
                             endpoint->path, route->at, .operation_key = key},
                     NULL);
    }
}

void find_drift(Review *review)
{
    Pool *pool = review->pool;
    review_skipped(review, GATE_API, "it judges only a change");
    if (!review->service->contracts.count)
        return;
    Survey survey = {review, .source = contract_by_versions(pool, review->service)};
    VEC_EACH (operation, survey.source->operations) {
        void **slot =
            map_slot(pool, &survey.versions, operation_key(pool, operation->method, operation->path));
        Operations *versions = *slot ? *slot : (*slot = POOL_NEW(pool, Operations));
        vec_push(pool, versions, operation);
    }
    VEC_EACH (contract, review->service->contracts)
        survey_contract(&survey, *contract);
    if (lists_every_operation(review->service))
        survey_routes(&survey);
    if (review->result->drift.count)
        review_skipped(review, GATE_API,
                       pool_format(pool, "source and contract differ in %s",
                                   counted(pool, review->result->drift.count, "place")));
}

/* A request that the source refuses, or does not find, fails every test of the operation but a refusal's. */
static bool fails_test(const Drift *drift, const char *status)
{
    const Difference *difference = drift->difference;
    if (difference->tolerated)
        return false;
    return difference->status
               ? text_is(difference->status, status)
               : drift->kind == DRIFT_NOT_IN_SOURCE || (*status < '4' && difference->verb != VERB_NARROWED &&
                                                        difference->verb != VERB_BECAME_NON_NULL);
}

const Drift *drift_of_response(const ServiceReport *result, const Operation *operation, const char *status)
{
    VEC_EACH (drift, result->drift)
        if (operation && drift->difference->old == operation && fails_test(drift, status))
            return drift;
    return NULL;
}

const char *drift_headline(Pool *pool, const Drift *drift)
{
    const char *description = drift->description;
    return drift->kind == DRIFT_WITHIN
               ? text_concat(pool, drift->method, " ", drift->path, ": ", description, NULL)
               : text_concat(pool, drift->method, " ", drift->path, description + strlen(OPERATION), NULL);
}
