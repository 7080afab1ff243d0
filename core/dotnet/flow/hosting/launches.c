#include "core/dotnet/flow/hosting/launches.h"

#include "core/base/str.h"
#include "core/dotnet/workspace.h"
#include "core/lens/hosts.h"

static bool is_written(const SettingSource *source)
{
    return !source->file && source->value->kind == V_TEXT;
}

static const char *signature_of(Pool *pool, const Recipe *recipe)
{
    Str text = {0};
    str_format(&text, "%zu %d %zu %s %s\n%s\n", recipe->service, recipe->bare, recipe->startup_project,
               recipe->startup_path ? recipe->startup_path : "",
               recipe->startup_name ? recipe->startup_name : "",
               recipe->environment ? recipe->environment : "");
    VEC_EACH (source, recipe->sources) {
        str_add_char(&text, (char)('0' + 4 * source->layer + 2 * source->is_late + source->is_tests_own));
        str_add(&text, source->file ? source->file->path : source->key);
        str_add_char(&text, '=');
        if (is_written(source)) {
            str_add_char(&text, source->value->foreign ? '?' : '"');
            str_add(&text, source->value->text);
        }
        str_add_char(&text, '\n');
    }
    return str_finish(&text, pool);
}

Recipe recipe_of(Machine *m, const Host *host)
{
    Recipe recipe = {.service = (size_t)(host->service - m->world->facts->services.items),
                     .environment = host->environment,
                     .bare = host->bare,
                     .sources = {host->sources.items, host->sources.count, 0}};
    const CsType *startup = host->startup ? host->startup->source : NULL;
    if (startup) {
        recipe.startup_project = startup->project->index;
        recipe.startup_path = startup->parts.items[0]->file->path;
        recipe.startup_name = startup->name;
    }
    recipe.signature = signature_of(m->pool, &recipe);
    return recipe;
}

static SettingSource copy_source(Pool *pool, const SettingSource *source)
{
    SettingSource copy = {source->layer, pool_strdup(pool, source->key), .is_tests_own = source->is_tests_own,
                          .is_late = source->is_late};
    if (source->file) {
        copy.file =
            pool_copy(pool, &(SourceFile){.path = pool_strdup(pool, source->file->path)}, sizeof(SourceFile));
    } else if (source->value->kind == V_TEXT) {
        Value *value = pool_copy(pool, source->value, sizeof *value);
        value->text = pool_strdup(pool, value->text);
        value->origin.path = pool_strdup(pool, value->origin.path);
        value->quoted = NULL; /* a response dies with its test */
        copy.value = value;
    } else {
        copy.value = NULL_VALUE;
    }
    return copy;
}

Recipe recipe_copy(Pool *pool, const Recipe *recipe)
{
    Recipe copy = {pool_strdup(pool, recipe->signature),
                   recipe->service,
                   recipe->startup_project,
                   pool_strdup(pool, recipe->startup_path),
                   pool_strdup(pool, recipe->startup_name),
                   pool_strdup(pool, recipe->environment),
                   .bare = recipe->bare};
    VEC_EACH (source, recipe->sources)
        vec_push(pool, &copy.sources, copy_source(pool, source));
    return copy;
}

bool recipe_is_same(const Recipe *a, const Recipe *b)
{
    bool same = a->sources.count == b->sources.count && text_is(a->signature, b->signature);
    for (uint32_t i = 0; same && i < a->sources.count; i++)
        same = !is_written(&a->sources.items[i]) ||
               location_is(a->sources.items[i].value->origin, b->sources.items[i].value->origin);
    return same;
}

/* A launch serves hosts that write the same settings in different places. So in it, each stands in a file
 * without a name, on the line of its index. */
static const Value *with_index(Machine *m, const Value *setting, uint32_t index)
{
    Value *value = pool_copy(m->pool, setting, sizeof *setting);
    value->origin = (Location){"", (int)index};
    return value;
}

Location recipe_place(const Recipe *recipe, Location found)
{
    return text_is(found.path, "") ? recipe->sources.items[found.line].value->origin : found;
}

static const Typed *startup_class(Machine *m, const Recipe *recipe)
{
    CsProgram *program = m->world->program;
    const Project *project =
        ((const Workspace *)m->world->facts->workspace)->projects->projects.items[recipe->startup_project];
    VEC_EACH (outline, *cs_mentioning(program, project, recipe->startup_name)) {
        const CsFile *file = text_is(cs_outline_path(*outline), recipe->startup_path)
                                 ? cs_parse(program, project, *outline)
                                 : NULL;
        for (uint32_t i = 0; file && i < file->decls.count; i++)
            if (text_is(file->decls.items[i]->name, recipe->startup_name))
                return type_from_source(m, cs_type_of(program, project, file->decls.items[i]),
                                        (TypedList){0});
    }
    return NULL;
}

static Host *launch_host(const Launch *launch, Machine *m)
{
    const Recipe *recipe = &launch->recipe;
    Host *host = POOL_NEW(m->pool, Host);
    *host = (Host){&m->world->facts->services.items[recipe->service], .environment = recipe->environment,
                   .bare = recipe->bare, .startup = recipe->startup_path ? startup_class(m, recipe) : NULL};
    VEC_EACH (source, recipe->sources) {
        SettingSource own = *source;
        own.value = is_written(source) ? with_index(m, source->value, host->sources.count) : source->value;
        vec_push(m->pool, &host->sources, own);
    }
    return host;
}

static void add_client(Launch *launch, Machine *m, const Registration *client, const Value *address)
{
    Pool *pool = launch->pool;
    const char *host = NULL;
    Downstream kept = {pool_strdup(pool, client->name),
                       pool_strdup(pool, client->contract ? client->contract->name : client->name),
                       pool_strdup(pool, client->implementation ? client->implementation->name : NULL),
                       pool_strdup(pool, client->via),
                       *address,
                       !address->origin.path,
                       address_reach(m->pool, address->text, &host) == REACH_LIVE,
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
    VEC_EACH (setting, m->start->overruled)
        if (location_is(setting->at, kept.address.origin))
            kept.override = setting->why;
    vec_push(pool, &launch->clients, kept);
}

Launch *launch_new(Pool *holder, const Recipe *recipe)
{
    Pool *pool = pool_child(holder);
    return pool_copy(pool, &(Launch){pool, recipe_copy(pool, recipe), .usage.pool = pool}, sizeof(Launch));
}

void launch_run(Launch *launch, const World *world, Lookups *lookups)
{
    Pool *pool = pool_new();
    const ServiceDetail *service = world->facts->services.items[launch->recipe.service].detail;
    Machine *m = machine_new(pool, world, lookups, service->project);
    lookups_watch(lookups, &launch->usage);
    Host *host = launch_host(launch, m);
    registrations_resolve(m, startup_run(m, host));
    VEC_EACH (client, host->clients) {
        const Values addresses =
            (*client)->address ? value_options(m, value_as_text(m, (*client)->address)) : (Values){0};
        VEC_EACH (address, addresses)
            if ((*address)->kind == V_TEXT && *(*address)->text)
                add_client(launch, m, *client, *address);
    }
    lookups_watch(lookups, NULL);
    machine_doubt(m, m->start->result->lost.at, m->start->result->lost.reason);
    /* An unread file or start-up matters only to a service that has clients. */
    const Doubt doubt = host->doubt.reason ? host->doubt : m->doubt;
    if (doubt.reason && (host->clients.count || m->doubt.reason))
        launch->doubt = (Doubt){{pool_strdup(launch->pool, doubt.at.path), doubt.at.line},
                                pool_strdup(launch->pool, doubt.reason)};
    pool_free(pool);
}
