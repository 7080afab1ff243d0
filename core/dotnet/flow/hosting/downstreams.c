/* Which of the service's own HTTP clients a test's host leaves in place. The service's start-up is run under
 * the host's environment and settings; hosts that agree on those share the run. */
#include "core/base/str.h"
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/workspace.h"
#include "core/lens/hosts.h"

#include <uv.h>

/* One address of one client. */
typedef struct {
    const char *name, *contract, *implementation;
    Value address;
    bool is_lost; /* its address comes from code that cannot be followed */
    bool stubbed, has_handler, in_constructor, outside_factory;
} Downstream;

typedef struct {
    VEC(Downstream) clients;
    Doubt doubt;
} Registered;

struct Downstreams {
    uv_mutex_t lock;
    Pool *pool;
    Map by_host;
    Usage usage;
};

static void release(void *downstreams)
{
    uv_mutex_destroy(&((struct Downstreams *)downstreams)->lock);
}

struct Downstreams *downstreams_new(Pool *pool)
{
    struct Downstreams *downstreams = POOL_NEW(pool, struct Downstreams);
    if (uv_mutex_init(&downstreams->lock) != 0)
        memory_exhausted();
    downstreams->pool = downstreams->usage.pool = pool_child(pool);
    pool_defer(pool, release, downstreams);
    return downstreams;
}

size_t downstreams_count(const struct Downstreams *downstreams)
{
    return downstreams->by_host.count;
}

const Usage *downstreams_used(const struct Downstreams *downstreams)
{
    return &downstreams->usage;
}

static const char *signature_of(Machine *m, const Host *host)
{
    Str text = {0};
    const CsType *startup = host->startup ? host->startup->source : NULL;
    const CsDecl *decl = startup ? startup->parts.items[0] : NULL;
    str_format(&text, "%s:%u\n%s\n%s\n%d", decl ? decl->file->path : "", decl ? decl->start : 0,
               host->service->project, host_environment(host), host->bare);
    VEC_EACH (source, host->sources) {
        str_add_char(&text, (char)('0' + source->layer));
        str_add(&text, source->file ? source->file->path : source->key);
        str_add_char(&text, '=');
        if (source->file || source->value->kind != V_TEXT)
            continue;
        const Value *value = source->value;
        str_add(&text, value->text);
        if (value->foreign || strpbrk(value->text, "." HOLE))
            str_format(&text, "\n%d%s:%d", value->foreign, value->origin.path ? value->origin.path : "",
                       value->origin.line);
        str_add_char(&text, '\n');
    }
    return str_finish(&text, m->pool);
}

static void keep(Pool *pool, Registered *registered, const Registration *client, const Value *address)
{
    Downstream kept = {pool_strdup(pool, client->name),
                       pool_strdup(pool, client->contract ? client->contract->name : client->name),
                       pool_strdup(pool, client->implementation ? client->implementation->name : NULL),
                       *address,
                       !address->origin.path,
                       client->stubbed,
                       client->has_handler,
                       client->in_constructor,
                       client->outside_factory};
    kept.address.text = pool_strdup(pool, address->text);
    kept.address.origin = kept.is_lost ? client->address_at : address->origin;
    kept.address.origin.path = pool_strdup(pool, kept.address.origin.path);
    vec_push(pool, &registered->clients, kept);
}

static const Registered *run_service(Pool *results, const Machine *test, const Host *given)
{
    Pool *pool = pool_new();
    Machine *m = machine_new(pool, test->world, test->lookups,
                             ((const ServiceDetail *)given->service->detail)->project);
    Host *host = POOL_NEW(pool, Host);
    *host = (Host){given->service, .startup = given->startup, .environment = given->environment,
                   .bare = given->bare};
    VEC_EACH (source, given->sources)
        vec_push(pool, &host->sources, *source);
    Registered *registered = POOL_NEW(results, Registered);
    Usage *outer = m->lookups->usage;
    m->lookups->usage = &test->world->downstreams->usage;
    registrations_resolve(m, startup_run(m, host));
    m->lookups->usage = outer;
    VEC_EACH (client, host->clients) {
        const Values addresses =
            (*client)->address ? value_options(m, value_as_text(m, (*client)->address)) : (Values){0};
        VEC_EACH (address, addresses)
            if ((*address)->kind == V_TEXT && *(*address)->text)
                keep(results, registered, *client, *address);
    }
    /* An unread file or start-up matters only to a service that has clients. */
    const Doubt doubt = host->doubt.reason ? host->doubt : m->doubt;
    if (doubt.reason && (host->clients.count || m->doubt.reason))
        registered->doubt =
            (Doubt){{pool_strdup(results, doubt.at.path), doubt.at.line}, pool_strdup(results, doubt.reason)};
    pool_free(pool);
    return registered;
}

static const Registered *registered_for(Machine *m, const Host *host)
{
    struct Downstreams *downstreams = m->world->downstreams;
    const char *signature = signature_of(m, host);
    uv_mutex_lock(&downstreams->lock);
    const Registered *registered = map_get(&downstreams->by_host, signature);
    if (!registered) {
        registered = run_service(downstreams->pool, m, host);
        map_put(downstreams->pool, &downstreams->by_host, pool_strdup(downstreams->pool, signature),
                registered);
    }
    uv_mutex_unlock(&downstreams->lock);
    return registered;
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
    if (client->outside_factory)
        return false;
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

static bool same_place(Location a, Location b)
{
    return a.line == b.line && text_is(a.path, b.path);
}

/* Whether a key that no registered client reads still names where a dependency is. Not so for the addresses
 * that tokens, links and browsers are given, nor for those of databases and vendors' SDKs. */
static bool names_downstream(Machine *m, const char *key)
{
    static const char not_called[] =
        "issuer audience authority redirect callback return origin public front site :app: link logo image "
        "docs help self problem jwt auth oidc cors blob storage s3 vault cosmos elastic otel otlp";
    const Strings endings = text_split(m->pool, "url uri address endpoint host", ' '),
                  parts = text_split(m->pool, not_called, ' ');
    const char *enclosed = pool_format(m->pool, ":%s", key);
    bool is_address = false;
    VEC_EACH (ending, endings)
        is_address |= text_ends_nocase(key, *ending);
    VEC_EACH (part, parts)
        is_address &= !text_has_nocase(enclosed, *part);
    return is_address;
}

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
        names_downstream(m, key))
        trace_target(m, (Target){TARGET_SETTING, .client = key, .service = judging->host->service}, value);
}

static void judge_client(Machine *m, const Judging *judging, const Downstream *client)
{
    const Host *host = judging->host;
    Target target = {TARGET_LEFT_IN_PLACE, .client = *client->name ? client->name : "HttpClient",
                     .host_at = host->at, .service = host->service};
    VEC_EACH (place, judging->given)
        if (same_place(*place, client->address.origin))
            target.kind = TARGET_SETTING;
    if (is_cut_off(host, client) || is_redirected(host, client))
        target.kind = TARGET_GUARDED;
    const char *name = NULL;
    const bool is_left = target.kind == TARGET_LEFT_IN_PLACE;
    if (is_left && client->is_lost)
        target.doubt = "where its address comes from cannot be followed";
    else if (is_left && host->opaque && address_reach(m->pool, client->address.text, &name) == REACH_LIVE)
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
