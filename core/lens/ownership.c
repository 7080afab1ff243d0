#include "core/lens/ownership.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/lens/surface.h"

#include <ctype.h>

/* How well one contract fits one service. */
typedef struct {
    const Contract *contract;
    Map served;     /* the keys of the API routes that its operations meet */
    size_t matched; /* operations */
    bool named;     /* after the service */
    size_t kinship; /* how near the two are, by folder and by name */
} Claim;
typedef VEC(Claim) Claims;

typedef struct {
    Service *service;
    const Surface *surface;
    size_t api_routes;
    Claims claims;
} Candidate;
typedef VEC(Candidate) Candidates;
typedef VEC(Candidate *) Shortlist;

/* There are no operations to go by. */
static bool is_unreadable(const Contract *contract)
{
    return contract->broken || (contract->incomplete && !contract->operations.count);
}

/* "Orders API v2" and "Orders.Api" both give "orders". */
static const char *bare_name(Pool *pool, const char *name)
{
    char *words = text_lower(pool, name ? name : "");
    for (char *at = words; *at; at++)
        if (!isalpha((unsigned char)*at))
            *at = ' ';
    const Strings all = text_split(pool, words, ' ');
    Strings kept = {0};
    VEC_EACH (word, all)
        if (!text_among(*word, "v api apis http rest web service openapi swagger contract"))
            vec_push(pool, &kept, *word);
    return text_join(pool, &kept, "");
}

static bool is_named_after(Pool *pool, const Contract *contract, const Service *service)
{
    const char *name = bare_name(pool, service->name);
    return *name && (text_has(bare_name(pool, contract->title), name) ||
                     text_has(bare_name(pool, contract->path), name));
}

static size_t shared_folders(const Contract *contract, const Service *service)
{
    size_t count = 0;
    for (size_t i = 0; contract->path[i] && contract->path[i] == service->project[i]; i++)
        count += contract->path[i] == '/';
    return count;
}

static Claim weigh(Pool *scratch, const Candidate *candidate, const Contract *contract)
{
    Claim claim = {.contract = contract};
    claim.named = is_named_after(scratch, contract, candidate->service);
    claim.kinship = shared_folders(contract, candidate->service) * 2 + claim.named;
    const char *base = surface_base_path(candidate->surface, contract);
    VEC_EACH (operation, contract->operations) {
        const Endpoint *route = surface_serving(candidate->surface, base, operation);
        if (route && route->api) {
            claim.matched++;
            map_put(scratch, &claim.served, route->key, route);
        }
    }
    return claim;
}

/* Either side may be ahead of the other, so most of one of them is enough, or half of both, or half of one
 * and the name. */
static bool is_plausible(const Claim *claim, const Candidate *candidate)
{
    const size_t operations = claim->contract->operations.count, routes = candidate->api_routes;
    const size_t matched = claim->matched * 2, served = claim->served.count * 2;
    if (claim->named && (matched >= operations || served >= routes))
        return matched > 0;
    return matched > operations || served > routes || (matched && matched == operations && served == routes);
}

static int compare_claims(const Claim *a, const Claim *b)
{
    if (a->matched != b->matched)
        return a->matched < b->matched ? -1 : 1;
    return (a->kinship > b->kinship) - (a->kinship < b->kinship);
}

/* A route serves only paths that have each of its literal segments. So a service is filed under the last one
 * of each route, or under "" for a route with none, and a contract is weighed only where it could fit. */
static void file_candidate(Pool *scratch, Map *by_segment, Candidate *candidate)
{
    VEC_EACH (route, candidate->surface->routed) {
        const Strings segments = text_split(scratch, (*route)->shape, '/');
        const char *last = "";
        VEC_EACH (segment, segments)
            last = text_has(*segment, HOLE) ? last : *segment;
        void **slot = map_slot(scratch, by_segment, last);
        Shortlist *filed = *slot ? *slot : (*slot = POOL_NEW(scratch, Shortlist));
        if (!filed->count || vec_last(filed) != candidate)
            vec_push(scratch, filed, candidate);
    }
}

static Shortlist shortlist_for(Pool *scratch, const Map *by_segment, const Contract *contract)
{
    Strings paths = {0};
    Shortlist list = {0};
    Map seen = {0}, listed = {0};
    vec_push(scratch, &paths, "/api");
    VEC_EACH (base, contract->base_paths)
        vec_push(scratch, &paths, *base);
    VEC_EACH (operation, contract->operations)
        vec_push(scratch, &paths, operation->path);
    Strings segments = text_split(scratch, text_lower(scratch, text_join(scratch, &paths, "/")), '/');
    vec_push(scratch, &segments, "");
    VEC_EACH (segment, segments) {
        const Shortlist *filed = map_get(&seen, *segment) ? NULL : map_get(by_segment, *segment);
        map_put(scratch, &seen, *segment, contract);
        for (uint32_t i = 0; filed && i < filed->count; i++) {
            if (!map_get_at(&listed, filed->items[i]))
                vec_push(scratch, &list, filed->items[i]);
            map_put_at(scratch, &listed, filed->items[i], contract);
        }
    }
    return list;
}

/* Offers the contract to the services that it fits best. */
static void offer(Pool *scratch, const Map *by_segment, const Contract *contract)
{
    const Shortlist candidates = shortlist_for(scratch, by_segment, contract);
    Claim *claims = pool_alloc(scratch, candidates.count * sizeof *claims);
    Claim best = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        const Claim claim = weigh(scratch, candidates.items[i], contract);
        if (is_plausible(&claim, candidates.items[i]))
            claims[i] = claim;
        if (compare_claims(&claims[i], &best) > 0)
            best = claims[i];
    }
    for (size_t i = 0; best.matched && i < candidates.count; i++)
        if (compare_claims(&claims[i], &best) == 0)
            vec_push(scratch, &candidates.items[i]->claims, claims[i]);
}

static bool serves_more(const Claim *claim, const Claim *best)
{
    for (size_t i = 0; i < claim->served.capacity; i++) {
        const char *key = claim->served.entries[i].key;
        if (key && !map_get(&best->served, key))
            return true;
    }
    return false;
}

/* Beside a service's main contract, another is its own if it is a version of it or describes other routes. */
static bool complements(Pool *scratch, const Claim *claim, const Claim *best)
{
    if (claim->matched * 2 <= claim->contract->operations.count)
        return false;
    return serves_more(claim, best) ||
           text_is(bare_name(scratch, claim->contract->title), bare_name(scratch, best->contract->title));
}

static void accept_claims(Pool *pool, Pool *scratch, const Candidate *candidate)
{
    const Claim *best = candidate->claims.items;
    VEC_EACH (claim, candidate->claims)
        if (compare_claims(claim, best) > 0)
            best = claim;
    VEC_EACH (claim, candidate->claims)
        if (claim == best || complements(scratch, claim, best))
            vec_push(pool, &candidate->service->contracts, claim->contract);
}

/* 3 in the service's folder, 2 named after it, 1 for a service with no sound contract, else 0. */
static int suspicion(Pool *scratch, const Contract *broken, const Service *service)
{
    const char *folder = path_folder(scratch, service->project);
    if (*folder && path_is_inside(broken->path, folder))
        return 3;
    if (is_named_after(scratch, broken, service))
        return 2;
    return !service->contracts.count || is_unreadable(service->contracts.items[0]);
}

static void assign_broken(Facts *facts, Pool *pool, Pool *scratch, const Contract *broken)
{
    int most = 1;
    VEC_EACH (service, facts->services) {
        const int level = suspicion(scratch, broken, service);
        most = level > most ? level : most;
    }
    VEC_EACH (service, facts->services)
        if (suspicion(scratch, broken, service) == most)
            vec_push(pool, &service->contracts, broken);
}

static bool is_pinned_for(const Contract *contract, const Service *service)
{
    return contract->pinned &&
           text_is(doc_text(doc_get(contract->root, PINNED_KEY), "service"), service->project);
}

/* The contracts that are left to be told by their operations: a pinned one names its service, and the
 * documents that it stands in for. One whose project has moved is among those left. */
static Contracts assign_pinned(Facts *facts, Pool *pool, Pool *scratch, const Contracts *contracts)
{
    Map settled = {0};
    VEC_EACH (contract, *contracts) {
        VEC_EACH (service, facts->services) {
            if (is_pinned_for(*contract, service)) {
                vec_push(pool, &service->contracts, *contract);
                map_put(scratch, &settled, (*contract)->path, *contract);
            }
        }
        const Doc *replaced = doc_get(doc_get((*contract)->root, PINNED_KEY), "replaces");
        VEC_EACH (path, doc_as(replaced, DOC_LIST)->entries)
            if (path->value->text)
                map_put(scratch, &settled, path->value->text, *contract);
    }
    Contracts left = {0};
    VEC_EACH (contract, *contracts)
        if (!map_get(&settled, (*contract)->path))
            vec_push(scratch, &left, *contract);
    return left;
}

void contracts_assign(Facts *facts, Pool *pool, const Contracts *contracts)
{
    if (!contracts->count)
        return;
    Pool *scratch = pool_new();
    Candidates candidates = {0};
    VEC_EACH (service, facts->services) {
        Candidate candidate = {.service = service, .surface = surface_of_routes(scratch, service)};
        VEC_EACH (route, candidate.surface->routed)
            candidate.api_routes += (*route)->api;
        vec_push(scratch, &candidates, candidate);
    }
    Map by_segment = {0};
    VEC_EACH (candidate, candidates)
        file_candidate(scratch, &by_segment, candidate);
    const Contracts left = assign_pinned(facts, pool, scratch, contracts);
    VEC_EACH (contract, left)
        if (!is_unreadable(*contract))
            offer(scratch, &by_segment, *contract);
    VEC_EACH (candidate, candidates)
        accept_claims(pool, scratch, candidate);
    VEC_EACH (contract, left)
        if (is_unreadable(*contract))
            assign_broken(facts, pool, scratch, *contract);
    pool_free(scratch);
}
