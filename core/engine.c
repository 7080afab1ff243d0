#include "core/engine.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/blocker.h"
#include "core/lens/diff.h"
#include "core/lens/lens.h"
#include "core/lens/ownership.h"
#include "core/lens/surface.h"
#include "core/openapi/loader.h"

#include <stdlib.h>

/* Prose, pictures and front ends, which no adapter reads. */
#define INERT_EXTENSIONS ".md .txt .png .jpg .svg .ico .css .scss .html .js .jsx .ts .tsx .vue .sql"

struct Engine {
    Repo *repo;
    ContractCache *contracts;
    const Adapter *adapter; /* the one that `cache` belongs to */
    void *cache;
    Scan *base; /* the last base that was judged: it rarely changes between saves */
    uint64_t base_key;
};

static bool reach_stage(const ScanOptions *options, ScanStage stage)
{
    return !options->progress || options->progress(options->context, stage);
}

static void *cache_for(Engine *engine, const Adapter *adapter)
{
    if (engine->adapter != adapter) {
        if (engine->adapter)
            engine->adapter->cache_free(engine->cache);
        engine->adapter = adapter;
        engine->cache = adapter ? adapter->cache_new() : NULL;
    }
    return engine->cache;
}

static Scan *scan_new(const Engine *engine, ScanScope scope)
{
    Pool *pool = pool_new();
    Scan *scan = POOL_NEW(pool, Scan);
    *scan = (Scan){.pool = pool, .root = pool_strdup(pool, repo_root(engine->repo)), .scope = scope};
    return scan;
}

static void find_services(Engine *engine, Scan *scan, OptinRequest optin)
{
    Pool *pool = scan->pool;
    VEC_EACH (unlisted, *snapshot_unlisted(scan->snapshot))
        vec_push(
            pool, &scan->unread,
            (Doubt){{unlisted->path, 0}, pool_format(pool, "it cannot be listed: %s", unlisted->reason)});
    scan->stacks = roster_detect(pool, scan->snapshot);
    scan->adapter = scan->stacks.count ? scan->stacks.items->adapter : NULL;
    scan->optin = optin_resolve(pool, scan->snapshot, optin);
    if (!scan->adapter)
        return;
    scan->adapter->find_services(&scan->facts, &scan->unread, pool, cache_for(engine, scan->adapter),
                                 scan->snapshot);
    VEC_EACH (service, scan->facts.services)
        service->index = surface_index(pool, service);
    if (scan->facts.services.count) {
        const Contracts contracts = contracts_load(pool, engine->contracts, scan->snapshot);
        contracts_assign(&scan->facts, pool, &contracts);
    }
}

/* The path from the root that `typed` names from the current folder, or NULL. */
static const char *seen_from_root(const Scan *scan, const char *typed)
{
    char *real = realpath(typed, NULL);
    const char *path = NULL;
    if (real && path_is_inside(real, scan->root)) {
        const char *rest = real + strlen(scan->root);
        path = pool_strdup(scan->pool, rest + (*rest == '/'));
    }
    free(real);
    return path;
}

static bool is_at(Pool *pool, const Service *service, const char *path)
{
    return text_is_nocase(service->project, path) ||
           text_is_nocase(path_folder(pool, service->project), path);
}

static void select_services(Scan *scan, const char *wanted)
{
    Pool *pool = scan->pool;
    const char *from_root = wanted ? path_resolve(pool, "", wanted) : NULL;
    const char *from_here = wanted ? seen_from_root(scan, wanted) : NULL;
    VEC_EACH (service, scan->facts.services)
        if (!wanted || text_is_nocase(service->name, wanted) ||
            text_is_nocase(path_name(service->project), wanted))
            vec_push(pool, &scan->selected, service);
    const bool is_name = scan->selected.count > 0; /* which goes before a folder that is called the same */
    VEC_EACH (service, scan->facts.services)
        if (!is_name && (is_at(pool, service, from_root) || is_at(pool, service, from_here)))
            vec_push(pool, &scan->selected, service);
    Strings projects = {0};
    VEC_EACH (service, scan->selected)
        vec_push(pool, &projects, (*service)->project);
    scan->optin = optin_for(pool, &scan->optin, &projects);
}

static Report *judge(const Scan *scan)
{
    LensInput input = {
        .facts = &scan->facts,
        .snapshot = scan->snapshot,
        .unread = scan->unread,
        .microcks = scan->optin.microcks,
        .optin_source = optin_source_name(scan->optin.source),
        .optin_at = scan->optin.at,
        .optin = &scan->optin,
    };
    VEC_EACH (service, scan->selected)
        vec_push(scan->pool, &input.services, *service);
    return lens_judge(scan->pool, &input);
}

static uint64_t base_key(Pool *pool, const Snapshot *snapshot, const ScanOptions *options)
{
    const char *asked = pool_format(pool, "%d %d %s\n%s", options->depth, options->optin.choice,
                                    options->optin.prompt ? options->optin.prompt : "",
                                    options->service ? options->service : "");
    uint64_t key = hash_bytes(asked, strlen(asked));
    VEC_EACH (file, *snapshot_files(snapshot)) {
        const uint64_t parts[] = {key, file->stamp, hash_bytes(file->path, strlen(file->path))};
        key = hash_bytes(parts, sizeof parts);
    }
    return key;
}

/* Takes `base`, which has only its snapshot so far. A base is never blocked: it just has less to judge. */
static const Scan *scan_base(Engine *engine, Scan *base, uint64_t key, const ScanOptions *options)
{
    if (engine->base && engine->base_key == key) {
        scan_free(base);
        return engine->base;
    }
    scan_free(engine->base);
    engine->base = base;
    engine->base_key = key;
    base->facts.is_base = true;
    find_services(engine, base, options->optin);
    select_services(base, options->service);
    if (options->depth == DEPTH_CHANGES)
        return base;
    if (base->selected.count)
        base->adapter->find_tests(&base->facts, base->pool);
    base->report = judge(base);
    return base;
}

/* Whether it takes no look at the tests, or at the base, to know that the lens is not triggered. */
static bool is_inert(const Scan *scan, const Strings *changes)
{
    Map changed = {0};
    VEC_EACH (path, *changes) {
        if (!text_among(strrchr(*path, '.'), INERT_EXTENSIONS) || optin_is_file(*path))
            return false;
        map_put(scan->pool, &changed, *path, *path);
    }
    /* A $ref can lead to a file of any name. */
    VEC_EACH (service, scan->selected)
        VEC_EACH (contract, (*service)->contracts)
            VEC_EACH (part, (*contract)->parts)
                if (map_get(&changed, *part))
                    return false;
    return true;
}

static bool judge_tree(Scan *scan, const ScanOptions *options)
{
    if (!reach_stage(options, STAGE_TESTS))
        return false;
    if (scan->adapter)
        scan->adapter->find_tests(&scan->facts, scan->pool);
    if (!reach_stage(options, STAGE_GATES))
        return false;
    scan->report = judge(scan);
    return true;
}

/* Sets `*base` to NULL if it takes it. */
static bool judge_change(Engine *engine, Scan *scan, Scan **base, const ScanOptions *options)
{
    snapshot_keep(scan->pool, (*base)->snapshot);
    DiffInput input = {.edits = edits_between(scan->pool, (*base)->snapshot, scan->snapshot),
                       .clues = scan->adapter ? scan->adapter->clues : NULL,
                       .refine = scan->adapter ? scan->adapter->refine : NULL,
                       .services_hidden = scan->unread.count > 0};
    const bool inert = is_inert(scan, &input.edits->paths);
    if (!reach_stage(options, STAGE_TESTS))
        return false;
    if (scan->adapter && (options->depth == DEPTH_REPORT || (options->depth == DEPTH_GATES && !inert)))
        scan->adapter->find_tests(&scan->facts, scan->pool);
    if (!reach_stage(options, STAGE_BASE))
        return false;
    const Scan *before = NULL;
    if (!inert) {
        before = scan_base(engine, *base, scan->base_key, options);
        *base = NULL;
        pool_share(scan->pool, before->pool);
        input.old = (ServiceList){before->selected.items, .count = before->selected.count};
        input.new = (ServiceList){scan->selected.items, .count = scan->selected.count};
    }
    scan->diff = api_diff(scan->pool, &input);
    if (options->depth == DEPTH_CHANGES)
        return true;
    Report *report = judge(scan);
    report_narrow(report, scan->pool, before ? before->report : NULL, scan->diff);
    scan->report = report;
    return true;
}

static bool take_snapshots(const Engine *engine, Scan *scan, Scan *base, const ScanOptions *options,
                           Error *error)
{
    const bool staged = options->scope == SCOPE_STAGED;
    if (base && options->touched && engine->base && engine->base_key == options->known_base) {
        base->snapshot = engine->base->snapshot;
        snapshot_keep(base->pool, base->snapshot);
    } else if (base) {
        base->snapshot = staged ? snapshot_of_head(base->pool, engine->repo, error)
                                : snapshot_of_merge_base(base->pool, engine->repo, options->since, error);
        if (!base->snapshot)
            return false;
    }
    if (options->known && options->touched)
        scan->snapshot = snapshot_after_saves(scan->pool, options->known, options->touched);
    if (!scan->snapshot)
        scan->snapshot = staged ? snapshot_of_index(scan->pool, engine->repo, error)
                                : snapshot_of_work_tree(scan->pool, engine->repo, error);
    return scan->snapshot != NULL;
}

/* Before the first commit, what is staged need not show a stack yet. */
static bool is_yet_empty(const Scan *scan, const Scan *base)
{
    return base && scan->scope == SCOPE_STAGED && !scan->stacks.count &&
           !snapshot_files(base->snapshot)->count;
}

/* By stamp alone: what the earlier listing saw can no longer be read. */
static bool same_listing(const Snapshot *earlier, const Snapshot *later)
{
    const SourceFiles *before = snapshot_files(earlier), *now = snapshot_files(later);
    bool same = snapshot_has_same_paths(earlier, later) &&
                snapshot_folders(earlier)->count == snapshot_folders(later)->count &&
                snapshot_unlisted(earlier)->count == snapshot_unlisted(later)->count;
    for (uint32_t i = 0; same && i < now->count; i++)
        same = before->items[i].stamp == now->items[i].stamp;
    return same;
}

static bool run_scan(Engine *engine, Scan *scan, Scan **base, const ScanOptions *options, Error *error)
{
    if (!reach_stage(options, STAGE_FILES) || !take_snapshots(engine, scan, *base, options, error) ||
        !reach_stage(options, STAGE_SERVICES))
        return false;
    scan->base_key = *base ? base_key(scan->pool, (*base)->snapshot, options) : 0;
    scan->unchanged = options->known && !options->touched && scan->base_key == options->known_base &&
                      same_listing(options->known, scan->snapshot);
    if (scan->unchanged)
        return true;
    scan->facts.gates_only = (options->depth == DEPTH_GATES && !*base) || options->depth >= DEPTH_SERVICES;
    scan->facts.uncompared = !*base;
    find_services(engine, scan, options->optin);
    select_services(scan, options->service);
    if (scan->facts.services.count && !scan->selected.count)
        return error_set(error, "no service is called '%s'; choose from: %s", options->service,
                         service_names(scan->pool, scan));
    scan->blocker = is_yet_empty(scan, *base) ? NULL : blocker_find(scan, roster_first());
    if (!scan->blocker && options->depth == DEPTH_SERVICES)
        VEC_EACH (service, scan->selected)
            scan->adapter->describe(&scan->facts, *service);
    if (scan->blocker || options->depth >= DEPTH_SERVICES)
        return true;
    return *base ? judge_change(engine, scan, base, options) : judge_tree(scan, options);
}

Engine *engine_open(const char *path, Error *error)
{
    Repo *repo = repo_open(path, error);
    if (!repo)
        return NULL;
    Engine *engine = memory_alloc(sizeof *engine);
    *engine = (Engine){.repo = repo, .contracts = contract_cache_new()};
    return engine;
}

void engine_free(Engine *engine)
{
    if (!engine)
        return;
    scan_free(engine->base);
    cache_for(engine, NULL);
    contract_cache_free(engine->contracts);
    repo_free(engine->repo);
    free(engine);
}

Repo *engine_repo(const Engine *engine)
{
    return engine->repo;
}

Scan *engine_scan(Engine *engine, const ScanOptions *options, Error *error)
{
    Scan *scan = scan_new(engine, options->scope);
    const bool compared = options->scope != SCOPE_TREE && options->depth < DEPTH_SERVICES;
    Scan *base = compared ? scan_new(engine, SCOPE_TREE) : NULL;
    const bool done = run_scan(engine, scan, &base, options, error);
    scan_free(base);
    if (done)
        return scan;
    scan_free(scan);
    return NULL;
}

static void free_own_engine(void *engine)
{
    engine_free(engine);
}

Scan *scan_again(const Scan *scan, const Snapshot *snapshot)
{
    Pool *pool = pool_new();
    Engine *engine = memory_alloc(sizeof *engine);
    engine->contracts = contract_cache_new();
    pool_defer(pool, free_own_engine, engine);
    Scan *again = POOL_NEW(pool, Scan);
    *again = (Scan){.pool = pool, .root = scan->root, .snapshot = snapshot, .facts.gates_only = true};
    find_services(engine, again, (OptinRequest){0});
    again->optin = scan->optin;
    Map chosen = {0};
    VEC_EACH (service, scan->selected)
        map_put(pool, &chosen, (*service)->project, *service);
    VEC_EACH (service, again->facts.services)
        if (map_get(&chosen, service->project))
            vec_push(pool, &again->selected, service);
    if (again->adapter && again->selected.count)
        again->adapter->find_tests(&again->facts, pool);
    again->report = judge(again);
    return again;
}

void scan_free(Scan *scan)
{
    if (scan)
        pool_free(scan->pool);
}

const char *scan_stage_name(ScanStage stage)
{
    static const char *const names[STAGE_COUNT] = {
        [STAGE_FILES] = "Listing the files",   [STAGE_SERVICES] = "Finding the services",
        [STAGE_TESTS] = "Following the tests", [STAGE_BASE] = "Comparing with the base",
        [STAGE_GATES] = "Judging the gates",
    };
    return names[stage];
}
