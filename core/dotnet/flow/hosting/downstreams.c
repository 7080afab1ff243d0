#include "core/dotnet/flow/hosting/downstreams.h"

typedef struct {
    Host *host;
    TestHost *noted;
} Noting;

static void note_setting(Machine *m, void *context, const char *key)
{
    const Noting *noting = context;
    const Value *value = host_setting(m, noting->host, key);
    if (!value || !value->origin.path)
        return;
    vec_push(m->pool, &noting->noted->given, value->origin);
    if (!noting->host->guarded && (value->foreign || text_has(value->text, "://")) &&
        sounds_like_downstream(m->pool, key))
        targets_add(&noting->noted->settings, m, (Target){TARGET_SETTING, .client = key}, value);
}

TestHost test_host_of(Machine *m, Host *host)
{
    host_take_environment(m, host);
    TestHost noted = {recipe_of(m, host),
                      host->at,
                      .guarded = host->guarded,
                      .sealed = host->sealed,
                      .default_stubbed = host->default_stubbed,
                      .opaque = host->opaque,
                      .replaced = host->replaced,
                      .named = host->named};
    host_each_test_setting(m, host, note_setting, &(Noting){host, &noted});
    noted.doubt = host->doubt;
    VEC_EACH (item, host->clients) {
        const Registration *client = *item;
        vec_push(m->pool, &noted.clients,
                 (TestClient){client->name, client->implementation ? client->implementation->name : NULL,
                              client->address != NULL, client->stubbed, client->may_be_stubbed});
        if (client->address && !client->stubbed && !host->guarded &&
            !strings_have(&host->replaced, client->name))
            targets_add(&noted.addresses, m, (Target){TARGET_SETTING, .client = client->name},
                        client->address);
    }
    return noted;
}

static const TestClient *test_registration(const TestHost *host, const char *name)
{
    VEC_EACH (client, host->clients)
        if (text_is(client->name, name))
            return client;
    return NULL;
}

static bool is_cut_off(const TestHost *host, const Downstream *client)
{
    const TestClient *again = test_registration(host, client->name);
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

static bool is_redirected(const TestHost *host, const Downstream *client)
{
    if (test_registration(host, EVERY_CLIENT) && !client->in_constructor && !client->outside_factory)
        return true;
    const TestClient *again = test_registration(host, client->name);
    return again && ((again->has_address && !client->in_constructor) ||
                     (again->implementation && client->implementation &&
                      !text_is(again->implementation, client->implementation)));
}

static void judge_client(Targets *targets, Pool *pool, const TestHost *host, const Downstream *client)
{
    Target target = {TARGET_LEFT_IN_PLACE, .at = recipe_place(&host->recipe, client->address.origin),
                     .client = *client->name ? client->name : "HttpClient", .host_at = host->at,
                     .override = client->override};
    VEC_EACH (place, host->given)
        if (location_is(*place, target.at))
            target.kind = TARGET_SETTING;
    if (is_cut_off(host, client) || is_redirected(host, client))
        target.kind = TARGET_GUARDED;
    const TestClient *again = test_registration(host, client->name);
    const bool is_left = target.kind == TARGET_LEFT_IN_PLACE, is_live = is_left && client->is_live;
    if (is_left && client->is_lost)
        target.doubt = "where its address comes from cannot be followed";
    else if (is_live && client->is_unsure)
        target.doubt = "it is live, in a class that a scan of assemblies may register";
    else if (is_live && (host->opaque || (again && again->may_be_stubbed) ||
                         strings_have(&host->named, client->contract)))
        target.doubt = "it is live, and the test's host is set up by code that has no source here";
    if (target.doubt || target_aim(&target, pool, &client->address))
        vec_push(pool, targets, target);
}

static bool is_read_by_client(const TestHost *host, const Launch *launch, Location setting)
{
    VEC_EACH (client, launch->clients)
        if (location_is(recipe_place(&host->recipe, client->address.origin), setting))
            return true;
    return false;
}

void downstreams_judge(Targets *targets, Pool *pool, const TestHost *host, const Launch *launch)
{
    VEC_EACH (setting, host->settings)
        if (!is_read_by_client(host, launch, setting->at)) /* else it is judged with that */
            vec_push(pool, targets, *setting);
    VEC_EACH (client, launch->clients)
        judge_client(targets, pool, host, client);
    VEC_EACH (address, host->addresses)
        vec_push(pool, targets, *address);
    const Doubt doubt = host->doubt.reason ? host->doubt : launch->doubt;
    if (doubt.reason && !host->guarded)
        vec_push(pool, targets,
                 (Target){TARGET_LEFT_IN_PLACE, .at = doubt.at, .client = "the service's clients",
                          .doubt = doubt.reason});
}
