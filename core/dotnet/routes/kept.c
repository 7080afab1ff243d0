#include "core/dotnet/routes/kept.h"

#include "core/dotnet/csharp/changes.h"

/* Reusing routes keeps their whole scan in memory, so one that has less than this share of them is let go. */
enum { SMALLEST_SHARE = 8 };

typedef struct {
    const char *key;
    const KeptRoutes *routes;
} Entry;

typedef struct {
    const Project *project;
    const Startup *startup;
    const Usage *used;
    VEC(Entry) entries;
} KeptService;

struct RouteStore {
    Pool *pool, *holder;
    CsProgram *program;
    RouteReading *for_comparison;
    const CsBaseline *baseline;
    Map services; /* by project path */
    size_t route_count;
    const RouteStore *earlier; /* NULL once `standing` is filled */
    Map standing;              /* by key */
};

RouteStore *route_store_new(Pool *pool, Pool *holder, CsProgram *program, const RouteStore *earlier,
                            RouteReading *for_comparison)
{
    return pool_copy(pool, &(RouteStore){pool, holder, program, for_comparison, .earlier = earlier},
                     sizeof(RouteStore));
}

RouteReading *route_store_for_comparison(const RouteStore *store)
{
    return store->for_comparison;
}

bool route_store_is_warm(const RouteStore *store)
{
    return store->earlier;
}

/* A file that has not changed keeps its tree, so nodes are compared by address. */
static bool same_call(const StartupCall *a, const StartupCall *b)
{
    return a->call == b->call && a->scope.decl == b->scope.decl && text_is(a->name, b->name) &&
           a->by_environment == b->by_environment && strings_same(&a->texts, &b->texts);
}

static bool same_calls(const StartupCalls *a, const StartupCalls *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = same_call(&a->items[i], &b->items[i]);
    return same;
}

static bool same_mapping(const MappedRoute *a, const MappedRoute *b)
{
    return same_call(&a->call, &b->call) && text_same(a->pattern, b->pattern) &&
           strings_same(&a->methods, &b->methods) && a->handler == b->handler &&
           same_calls(&a->conventions, &b->conventions);
}

static const CsDecl *transformer_of(const Startup *startup)
{
    return startup->token_transformer ? startup->token_transformer->parts.items[0] : NULL;
}

static bool same_startup(const Startup *a, const Startup *b)
{
    bool same = a->partial == b->partial && transformer_of(a) == transformer_of(b) &&
                a->routes.count == b->routes.count && same_calls(&a->calls, &b->calls);
    for (uint32_t i = 0; same && i < a->routes.count; i++)
        same = same_mapping(&a->routes.items[i], &b->routes.items[i]);
    return same;
}

static void add_decl(Usage *used, const CsDecl *decl)
{
    if (decl)
        usage_add_heads(used, decl->file);
}

/* Readers take these nodes and types as given, without asking the program for them. */
static void add_startup_files(Usage *used, const Startup *startup)
{
    usage_add_type(used, startup->token_transformer);
    VEC_EACH (call, startup->calls)
        add_decl(used, call->scope.decl);
    VEC_EACH (mapped, startup->routes) {
        add_decl(used, mapped->call.scope.decl);
        add_decl(used, mapped->handler ? mapped->handler->owner : NULL);
        VEC_EACH (call, mapped->conventions)
            add_decl(used, call->scope.decl);
    }
}

void route_store_add_service(RouteStore *store, const Project *project, const Startup *startup, Usage *used)
{
    add_startup_files(used, startup);
    map_put(store->pool, &store->services, project->path,
            pool_copy(store->pool, &(KeptService){project, startup, .used = used}, sizeof(KeptService)));
}

/* What stands of one earlier scan. */
typedef struct {
    size_t route_count;
    VEC(Entry) entries;
} Share;

static void add_standing(Pool *pool, Map *shares, const KeptService *service, CsChanges *changes)
{
    VEC_EACH (entry, service->entries) {
        if (cs_outdates(changes, &entry->routes->used))
            continue;
        void **slot = map_slot_at(pool, shares, entry->routes->origin);
        Share *share = *slot ? *slot : (*slot = POOL_NEW(pool, Share));
        share->route_count += entry->routes->findings.routes.count;
        vec_push(pool, &share->entries, *entry);
    }
}

static void find_standing(RouteStore *store, const RouteStore *earlier)
{
    Pool *scratch = pool_new();
    CsChanges *changes = cs_changes(scratch, earlier->baseline, store->program);
    Map shares = {0};
    for (size_t i = 0; i < earlier->services.capacity; i++) {
        const KeptService *old = earlier->services.entries[i].value;
        const KeptService *new = old ? map_get(&store->services, old->project->path) : NULL;
        if (new && !cs_outdates(changes, old->used) && same_startup(old->startup, new->startup))
            add_standing(scratch, &shares, old, changes);
    }
    for (size_t i = 0; i < shares.capacity; i++) {
        const Share *share = shares.entries[i].value;
        if (!share || share->route_count * SMALLEST_SHARE <= earlier->route_count)
            continue;
        pool_share(store->holder, share->entries.items[0].routes->origin);
        VEC_EACH (entry, share->entries)
            map_put(store->pool, &store->standing, pool_strdup(store->pool, entry->key), entry->routes);
    }
    pool_free(scratch);
}

const KeptRoutes *route_store_find(RouteStore *store, const char *key)
{
    if (store->earlier)
        find_standing(store, store->earlier);
    store->earlier = NULL;
    return map_get(&store->standing, key);
}

void route_store_put(RouteStore *store, const Project *project, const char *key, const KeptRoutes *routes)
{
    KeptService *service = map_get(&store->services, project->path);
    vec_push(store->pool, &service->entries, (Entry){key, routes});
    store->route_count += routes->findings.routes.count;
}

void route_store_close(RouteStore *store)
{
    store->baseline = cs_baseline(store->pool, store->program);
}
