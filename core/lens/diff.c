/* Pairs the services and the contracts of both sides, and has each pair compared. */
#include "core/base/text.h"
#include "core/compare/documents.h"
#include "core/lens/causes.h"
#include "core/lens/surface.h"
#include "core/lens/versions.h"

/* One service while it is compared. */
typedef struct {
    ApiDiff *diff;
    ServicePair pair;
    const Surface *old_routes, *new_routes; /* made when a contract differs */
    uint32_t first;                         /* of its changes */
    Map by_spot;                            /* the places of its source's changes among them */
} Subject;

static ApiChange change_of(const Difference *difference, const Service *service, const Contract *contract)
{
    const Operation *operation = difference_operation(difference);
    return (ApiChange){*difference, service, contract, operation->method, .path = operation->path};
}

static const Service *service_of(const Subject *subject)
{
    return subject->pair.new ? subject->pair.new : subject->pair.old;
}

static const char *spot_and_verb(Pool *pool, const ApiChange *change)
{
    return pool_format(pool, "%d %s", change->difference.verb, change_spot(pool, change));
}

/* ---- The source ---- */

static void compare_sources(Subject *subject, const DiffInput *input)
{
    ApiDiff *diff = subject->diff;
    Pool *pool = diff->pool;
    const Service *old = subject->pair.old, *new = subject->pair.new;
    if (old && new && input->refine) {
        Service *before = pool_copy(pool, old, sizeof *old), *after = pool_copy(pool, new, sizeof *new);
        subject->pair.lapses = input->refine(pool, diff->edits, before, after);
        old = before;
        new = after;
    }
    if (old && new && old->routes.items == new->routes.items) /* both scans were given the same reading */
        return;
    const Contract absent = {.incomplete = input->services_hidden};
    const Differences differences = compare_contracts(pool, old ? contract_by_versions(pool, old) : &absent,
                                                      new ? contract_by_versions(pool, new) : &absent);
    VEC_EACH (difference, differences) {
        ApiChange change = change_of(difference, service_of(subject), NULL);
        change.operation_key = operation_key(pool, change.method, change.path);
        map_put(pool, &subject->by_spot, spot_and_verb(pool, &change),
                pool_copy(pool, &diff->changes.count, sizeof diff->changes.count));
        vec_push(pool, &diff->changes, change);
    }
}

/* ---- Its contracts ---- */

static const Contract *contract_like(const Service *service, const Contract *contract, const Service *own)
{
    const Contract *namesake = NULL;
    VEC_EACH (other, service->contracts) {
        if (text_is((*other)->path, contract->path))
            return *other;
        bool taken = (*other)->pinned != contract->pinned;
        VEC_EACH (sibling, own->contracts)
            taken |= text_is((*sibling)->path, (*other)->path);
        if (!taken && (!namesake || text_is((*other)->version, contract->version)))
            namesake = *other;
    }
    return namesake;
}

/* A pinned contract stands in for a document that the build generates, and the other way round. */
static bool is_superseded(const Service *service, const Contract *contract)
{
    return service->contracts.count && service->contracts.items[0]->pinned != contract->pinned;
}

/* Where a contract only follows the source, that is one change. */
static void add_contract_change(Subject *subject, ApiChange change, const char *const bases[2])
{
    ApiDiff *diff = subject->diff;
    const bool was = change.difference.old != NULL;
    change.operation_key = surface_operation_key(was ? subject->old_routes : subject->new_routes, bases[!was],
                                                 difference_operation(&change.difference));
    const uint32_t *place = map_get(&subject->by_spot, spot_and_verb(diff->pool, &change));
    ApiChange *twin = place ? &diff->changes.items[*place] : NULL;
    if (twin && twin->difference.impact >= change.difference.impact)
        twin->echo = change_blame(diff, &change, &(Map){0});
    else
        vec_push(diff->pool, &diff->changes, change);
}

static Differences operations_lost(Pool *pool, const Contract *old, const Contract *new)
{
    const char *words =
        new ? "the contract can no longer be read" : "the service no longer has this contract";
    const Location at = new &&new->problems.count ? new->problems.items->at : (Location){old->path, 1};
    Differences lost = {0};
    VEC_EACH (operation, old->operations) {
        Difference difference = {PART_OPERATION, VERB_UNFOLLOWED,      IMPACT_UNKNOWN,
                                 operation,      .description = words, .gist = words};
        vec_push(pool, new ? &difference.new_lines : &difference.old_lines, at);
        vec_push(pool, &lost, difference);
    }
    return lost;
}

/* The reason that a new major version gives for breaking changes; NULL if there is none. */
static const char *version_reason(Pool *pool, const Contract *old, const Contract *new)
{
    const long major = major_version(old->version);
    return major >= 0 && major_version(new->version) > major
               ? pool_format(pool, "the contract's version goes from %s to %s", old->version, new->version)
               : NULL;
}

/* The version speaks for the operations that its contract had, or for all where that is the service's only
 * contract. */
static void accept_by_version(const Subject *subject, const Contract *old, const Contract *new,
                              const char *base)
{
    ApiDiff *diff = subject->diff;
    const char *reason = version_reason(diff->pool, old, new);
    Map declared = {0};
    VEC_EACH (operation, old->operations)
        map_put(diff->pool, &declared, surface_operation_key(subject->old_routes, base, operation),
                operation);
    for (uint32_t i = subject->first; i < diff->changes.count; i++) {
        ApiChange *change = &diff->changes.items[i];
        const bool covered = change->contract ? change->contract == new
                                              : subject->pair.old->contracts.count == 1 ||
                                                    map_get(&declared, change->operation_key);
        if (covered && change->difference.impact == IMPACT_BREAKING) {
            change->accepted = reason;
            change->by_version = true;
        }
    }
}

static void compare_contract(Subject *subject, const Contract *old)
{
    Pool *pool = subject->diff->pool;
    const Contract *new = contract_like(subject->pair.new, old, subject->pair.old);
    if (old->broken ||
        (new &&new->root == old->root)) /* the second: both scans were given the same reading */
        return;
    if (!new &&is_superseded(subject->pair.new, old))
        return;
    const bool readable = new && !new->broken;
    const Differences differences =
        readable ? compare_contracts(pool, old, new) : operations_lost(pool, old, new);
    const bool is_major = readable && version_reason(pool, old, new);
    if (!differences.count && !is_major)
        return;
    if (!subject->old_routes) {
        subject->old_routes = surface_of_routes(pool, subject->pair.old);
        subject->new_routes = surface_of_routes(pool, subject->pair.new);
    }
    const char *const bases[] = {surface_base_path(subject->old_routes, old),
                                 readable ? surface_base_path(subject->new_routes, new) : ""};
    VEC_EACH (difference, differences) {
        ApiChange change = change_of(difference, subject->pair.new, new ? new : old);
        change.contract_lost = !new;
        add_contract_change(subject, change, bases);
    }
    if (is_major)
        accept_by_version(subject, old, new, bases[0]);
}

/* ---- Services ---- */

/* Ways to recognise a service, surest first. */
typedef enum { BY_PROJECT, BY_NAME, BY_ROUTE, BY_NOTHING } Likeness;

static Strings marks_of(Pool *pool, const Service *service, Likeness likeness)
{
    Strings marks = {0};
    if (likeness != BY_ROUTE)
        vec_push(pool, &marks, likeness == BY_PROJECT ? service->project : service->name);
    else
        VEC_EACH (route, service->routes)
            if (route->kind == ROUTE_API)
                vec_push(pool, &marks, operation_key(pool, route->method, route->path));
    return marks;
}

/* Gives the new services that have no base yet one from `unpaired`, and takes it out of that. */
static void pair_by(ApiDiff *diff, const ServiceList *unpaired, Likeness likeness)
{
    Map by_mark = {0};
    VEC_EACH (old, *unpaired) {
        const Strings marks = *old ? marks_of(diff->pool, *old, likeness) : (Strings){0};
        VEC_EACH (mark, marks)
            map_put(diff->pool, &by_mark, *mark, old);
    }
    VEC_EACH (pair, diff->services) {
        const Strings marks =
            pair->old || !by_mark.count ? (Strings){0} : marks_of(diff->pool, pair->new, likeness);
        VEC_EACH (mark, marks) {
            const Service **old = pair->old ? NULL : map_get(&by_mark, *mark);
            if (old) {
                pair->old = *old;
                *old = NULL;
            }
        }
    }
}

static void pair_services(ApiDiff *diff, const DiffInput *input)
{
    ServiceList unpaired = {0};
    VEC_EACH (old, input->old)
        vec_push(diff->pool, &unpaired, *old);
    VEC_EACH (new, input->new)
        vec_push(diff->pool, &diff->services, (ServicePair){.new = *new});
    for (Likeness likeness = BY_PROJECT; likeness < BY_NOTHING; likeness++)
        pair_by(diff, &unpaired, likeness);
    VEC_EACH (old, unpaired)
        if (*old)
            vec_push(diff->pool, &diff->services, (ServicePair){.old = *old});
}

const ApiDiff *api_diff(Pool *pool, const DiffInput *input)
{
    ApiDiff *diff = POOL_NEW(pool, ApiDiff);
    *diff = (ApiDiff){pool, input->edits, .clues = input->clues};
    pair_services(diff, input);
    VEC_EACH (pair, diff->services) {
        Subject subject = {diff, *pair, .first = diff->changes.count};
        compare_sources(&subject, input);
        pair->lapses = subject.pair.lapses;
        if (pair->old && pair->new)
            VEC_EACH (contract, pair->old->contracts)
                compare_contract(&subject, *contract);
    }
    changes_trace(diff, &diff->changes);
    diff->causes = causes_of(pool, &diff->changes);
    return diff;
}

const ApiDiff *api_diff_of_documents(Pool *pool, const Contract *old, const Contract *new)
{
    ApiDiff *diff = POOL_NEW(pool, ApiDiff);
    diff->pool = pool;
    const char *reason = version_reason(pool, old, new);
    const Differences differences = compare_contracts(pool, old, new);
    VEC_EACH (difference, differences) {
        ApiChange change = change_of(difference, NULL, new);
        const bool gone = difference->verb == VERB_REMOVED || !difference->new;
        change.at = document_location(pool, (gone ? difference->old_lines : difference->new_lines).items[0]);
        change.accepted = difference->impact == IMPACT_BREAKING ? reason : NULL;
        vec_push(pool, &diff->changes, change);
    }
    diff->causes = causes_of(pool, &diff->changes);
    return diff;
}
