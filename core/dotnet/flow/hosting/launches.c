#include "core/dotnet/flow/hosting/launches.h"

#include "core/base/lock.h"
#include "core/base/str.h"
#include "core/dotnet/workspace.h"

struct Launches {
    uv_mutex_t lock;
    Pool *pool;
    Map by_signature;
};

Launches *launches_new(Pool *pool)
{
    Launches *launches = POOL_NEW(pool, Launches);
    launches->pool = pool_child(pool);
    lock_init_in(pool, &launches->lock);
    return launches;
}

static Recipe recipe_of(const Machine *m, const Host *host)
{
    Recipe recipe = {(size_t)(host->service - m->world->facts->services.items),
                     .environment = host->environment, .bare = host->bare,
                     .sources = {host->sources.items, host->sources.count, 0}};
    const CsType *startup = host->startup ? host->startup->source : NULL;
    if (startup) {
        recipe.startup_project = startup->project->index;
        recipe.startup_path = startup->parts.items[0]->file->path;
        recipe.startup_name = startup->name;
    }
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

static Recipe copy_recipe(Pool *pool, const Recipe *recipe)
{
    Recipe copy = {recipe->service,
                   recipe->startup_project,
                   pool_strdup(pool, recipe->startup_path),
                   pool_strdup(pool, recipe->startup_name),
                   pool_strdup(pool, recipe->environment),
                   .bare = recipe->bare};
    VEC_EACH (source, recipe->sources)
        vec_push(pool, &copy.sources, copy_source(pool, source));
    return copy;
}

/* Where a value is written matters only if it can become part of an address. */
static bool may_hold_host(const Value *value)
{
    const char *text = value->text;
    return value->foreign || (text[strspn(text, "0123456789")] && !text_is_nocase(text, "true") &&
                              !text_is_nocase(text, "false"));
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
        if (source->file || source->value->kind != V_TEXT)
            continue;
        const Value *value = source->value;
        str_add(&text, value->text);
        if (may_hold_host(value))
            str_format(&text, "\n%d%s:%d", value->foreign, value->origin.path ? value->origin.path : "",
                       value->origin.line);
        str_add_char(&text, '\n');
    }
    return str_finish(&text, pool);
}

static Launch *find_or_add(Launches *launches, const char *signature, const Recipe *recipe)
{
    uv_mutex_lock(&launches->lock);
    Launch *launch = map_get(&launches->by_signature, signature);
    if (!launch) {
        Pool *pool = pool_child(launches->pool);
        launch = POOL_NEW(pool, Launch);
        *launch = (Launch){pool, pool_strdup(pool, signature), copy_recipe(pool, recipe), .usage.pool = pool};
        lock_init_in(pool, &launch->lock);
        map_put(launches->pool, &launches->by_signature, launch->signature, launch);
    }
    uv_mutex_unlock(&launches->lock);
    return launch;
}

Launch *launches_open(Launches *launches, Machine *m, const Host *host)
{
    const Recipe recipe = recipe_of(m, host);
    return find_or_add(launches, signature_of(m->pool, &recipe), &recipe);
}

Launch *launches_repeat(Launches *launches, const Launch *earlier)
{
    return find_or_add(launches, earlier->signature, &earlier->recipe);
}

Launch *launches_find(Launches *launches, const char *signature)
{
    uv_mutex_lock(&launches->lock);
    Launch *launch = map_get(&launches->by_signature, signature);
    uv_mutex_unlock(&launches->lock);
    return launch;
}

void launches_adopt(Launches *launches, Launch *launch)
{
    uv_mutex_lock(&launches->lock);
    pool_share(launches->pool, launch->pool);
    map_put(launches->pool, &launches->by_signature, launch->signature, launch);
    uv_mutex_unlock(&launches->lock);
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

Host *launch_host(const Launch *launch, Machine *m)
{
    const Recipe *recipe = &launch->recipe;
    Host *host = POOL_NEW(m->pool, Host);
    *host = (Host){&m->world->facts->services.items[recipe->service], .environment = recipe->environment,
                   .bare = recipe->bare, .startup = recipe->startup_path ? startup_class(m, recipe) : NULL};
    VEC_EACH (source, recipe->sources)
        vec_push(m->pool, &host->sources, *source);
    return host;
}
