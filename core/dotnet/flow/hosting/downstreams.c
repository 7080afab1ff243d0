/* Which of the service's own HTTP clients a test's host leaves in place. The service's start-up is run under
 * the host's environment and settings; hosts that agree on those share the run. */
#include "core/dotnet/flow/hosting/launches.h"
#include "core/dotnet/workspace.h"
#include "core/lens/hosts.h"

/* One address of one client. */
typedef struct {
    const char *name, *contract, *implementation, *via;
    Value address;
    bool is_lost; /* its address comes from code that cannot be followed */
    bool stubbed, has_handler, in_constructor, outside_factory, is_use, is_unsure;
    bool read_too_early;
} Downstream;

typedef struct Registered {
    VEC(Downstream) clients;
    Doubt doubt;
} Registered;

static void keep(Pool *pool, Registered *registered, const Registration *client, const Value *address)
{
    Downstream kept = {pool_strdup(pool, client->name),
                       pool_strdup(pool, client->contract ? client->contract->name : client->name),
                       pool_strdup(pool, client->implementation ? client->implementation->name : NULL),
                       pool_strdup(pool, client->via),
                       *address,
                       !address->origin.path,
                       client->stubbed,
                       client->has_handler,
                       client->in_constructor,
                       client->outside_factory,
                       client->is_use,
                       client->is_unsure,
                       false};
    kept.address.text = pool_strdup(pool, address->text);
    kept.address.origin = kept.is_lost ? client->address_at : address->origin;
    kept.address.origin.path = pool_strdup(pool, kept.address.origin.path);
    vec_push(pool, &registered->clients, kept);
}

static bool same_place(Location a, Location b)
{
    return a.line == b.line && text_is(a.path, b.path);
}

static const Registered *run_service(Launch *launch, const World *world, Lookups *lookups)
{
    Pool *pool = pool_new(), *results = launch->pool;
    const ServiceDetail *service = world->facts->services.items[launch->recipe.service].detail;
    Machine *m = machine_new(pool, world, lookups, service->project);
    Registered *registered = POOL_NEW(results, Registered);
    Usage *outer = lookups_watch(lookups, &launch->usage);
    Host *host = launch_host(launch, m);
    registrations_resolve(m, startup_run(m, host));
    lookups_watch(lookups, outer);
    VEC_EACH (client, host->clients) {
        const Values addresses =
            (*client)->address ? value_options(m, value_as_text(m, (*client)->address)) : (Values){0};
        VEC_EACH (address, addresses)
            if ((*address)->kind == V_TEXT && *(*address)->text)
                keep(results, registered, *client, *address);
    }
    VEC_EACH (client, registered->clients)
        VEC_EACH (place, m->start->read_too_early)
            client->read_too_early |= same_place(*place, client->address.origin);
    machine_doubt(m, m->start->result->lost.at, m->start->result->lost.reason);
    /* An unread file or start-up matters only to a service that has clients. */
    const Doubt doubt = host->doubt.reason ? host->doubt : m->doubt;
    if (doubt.reason && (host->clients.count || m->doubt.reason))
        registered->doubt =
            (Doubt){{pool_strdup(results, doubt.at.path), doubt.at.line}, pool_strdup(results, doubt.reason)};
    pool_free(pool);
    return registered;
}

static uint64_t hash_fact(uint64_t hash, const char *text, int number)
{
    return hash_more(hash * 2 + (text != NULL), text ? text : "") * 31 + (unsigned)number;
}

static uint64_t digest_of(const Registered *registered)
{
    const Doubt *doubt = &registered->doubt;
    uint64_t hash = hash_fact(hash_fact(0, doubt->reason, 0), doubt->at.path, doubt->at.line);
    VEC_EACH (client, registered->clients) {
        const Value *address = &client->address;
        const bool flags[] = {client->is_lost,        client->stubbed,         client->has_handler,
                              client->in_constructor, client->outside_factory, address->foreign,
                              address->guessed,       client->is_use,          client->read_too_early,
                              client->is_unsure};
        const char *const texts[] = {client->name, client->contract, client->implementation, client->via,
                                     address->text};
        hash = hash_fact(hash + hash_bytes(flags, sizeof flags), address->origin.path, address->origin.line);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            hash = hash_fact(hash, texts[i], 0);
    }
    return hash;
}

void launch_run(Launch *launch, const World *world, Lookups *lookups)
{
    uv_mutex_lock(&launch->lock);
    if (!launch->registered) {
        launch->registered = run_service(launch, world, lookups);
        launch->digest = digest_of(launch->registered);
    }
    uv_mutex_unlock(&launch->lock);
}

static const Registered *registered_for(Machine *m, const Host *host)
{
    Launch *launch = launches_open(m->world->launches, m, host);
    launch_run(launch, m->world, m->lookups);
    usage_add_result(m->lookups->usage, launch->signature, launch->digest);
    return launch->registered;
}

static const Registration *test_registration(const Host *host, const char *name)
{
    VEC_EACH (client, host->clients)
        if (text_is((*client)->name, name))
            return *client;
    return NULL;
}

static bool is_cut_off(const Host *host, const Downstream *client)
{
    const Registration *again = test_registration(host, client->name);
    if (client->stubbed || (*client->contract && strings_have(&host->replaced, client->contract)))
        return true;
    if (client->is_use &&
        (strings_have(&host->replaced, client->implementation) || strings_have(&host->replaced, client->via)))
        return true;
    if (client->outside_factory)
        return host->sealed;
    return host->guarded || strings_have(&host->replaced, "IHttpClientFactory") ||
           (again && again->stubbed) || (host->default_stubbed && !client->has_handler);
}

static bool is_redirected(const Host *host, const Downstream *client)
{
    if (test_registration(host, EVERY_CLIENT) && !client->in_constructor && !client->outside_factory)
        return true;
    const Registration *again = test_registration(host, client->name);
    return again && ((again->address && !client->in_constructor) ||
                     (again->implementation && client->implementation &&
                      !text_is(again->implementation->name, client->implementation)));
}

typedef struct {
    Host *host;
    const Registered *registered;
    VEC(Location) given; /* where the addresses that the test sets are written */
} Judging;

static void judge_setting(Machine *m, void *context, const char *key)
{
    Judging *judging = context;
    const Value *value = host_setting(m, judging->host, key);
    if (!value || !value->origin.path)
        return;
    vec_push(m->pool, &judging->given, value->origin);
    VEC_EACH (client, judging->registered->clients)
        if (same_place(client->address.origin, value->origin))
            return; /* it is judged with the client that reads it */
    if (!judging->host->guarded && (value->foreign || text_has(value->text, "://")) &&
        sounds_like_downstream(m->pool, key))
        trace_target(m, (Target){TARGET_SETTING, .client = key, .service = judging->host->service}, value);
}

static void judge_client(Machine *m, const Judging *judging, const Downstream *client)
{
    const Host *host = judging->host;
    Target target = {TARGET_LEFT_IN_PLACE, .client = *client->name ? client->name : "HttpClient",
                     .host_at = host->at, .service = host->service, .read_too_early = client->read_too_early};
    VEC_EACH (place, judging->given)
        if (same_place(*place, client->address.origin))
            target.kind = TARGET_SETTING;
    if (is_cut_off(host, client) || is_redirected(host, client))
        target.kind = TARGET_GUARDED;
    const char *name = NULL;
    const Registration *again = test_registration(host, client->name);
    const bool is_left = target.kind == TARGET_LEFT_IN_PLACE;
    const bool is_live = is_left && address_reach(m->pool, client->address.text, &name) == REACH_LIVE;
    if (is_left && client->is_lost)
        target.doubt = "where its address comes from cannot be followed";
    else if (is_live && client->is_unsure)
        target.doubt = "it is live, in a class that a scan of assemblies may register";
    else if (is_live && (host->opaque || (again && again->may_be_stubbed) ||
                         strings_have(&host->named, client->contract)))
        target.doubt = "it is live, and the test's host is set up by code that has no source here";
    target.at = client->address.origin;
    if (target.doubt)
        vec_push(m->pool, &m->trace->targets, target);
    else
        trace_target(m, target, &client->address);
}

void downstreams_judge(Machine *m, Host *host)
{
    host_take_environment(m, host);
    Judging judging = {host, registered_for(m, host), .given = {0}};
    host_each_test_setting(m, host, judge_setting, &judging);
    VEC_EACH (client, judging.registered->clients)
        judge_client(m, &judging, client);
    VEC_EACH (client, host->clients)
        if ((*client)->address && !(*client)->stubbed && !host->guarded &&
            !strings_have(&host->replaced, (*client)->name))
            trace_target(m, (Target){TARGET_SETTING, .client = (*client)->name, .service = host->service},
                         (*client)->address);
    const Doubt doubt = host->doubt.reason ? host->doubt : judging.registered->doubt;
    if (doubt.reason && !host->guarded)
        vec_push(m->pool, &m->trace->targets,
                 (Target){TARGET_LEFT_IN_PLACE, .at = doubt.at, .client = "the service's clients",
                          .doubt = doubt.reason, .service = host->service});
}
