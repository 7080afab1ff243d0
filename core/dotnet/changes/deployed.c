#include "core/dotnet/changes/deployed.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/directives.h"
#include "core/dotnet/routes/detail.h"
#include "core/dotnet/routes/reader.h"
#include "core/dotnet/workspace.h"
#include "core/lens/report.h"

#define SERVES_FAST "UseFastEndpoints MapFastEndpoints"

typedef VEC(bool) Flags;

/* One state of a service. */
typedef struct {
    Pool *pool;
    const Snapshot *snapshot;
    const ServiceDetail *service;
    Map files;     /* by path: for each line, whether only a Debug build compiles it */
    Map unmapped;  /* by location_text(): the calls that map a route, and not in a deployment */
    bool by_build; /* a Release build leaves out some call that maps */
    bool unserved[STYLE_COUNT];
} Deployment;

static Strings release_symbols(Pool *pool, const Project *project)
{
    Strings symbols = {0};
    VEC_EACH (symbol, project->symbols)
        vec_push(pool, &symbols, text_is(*symbol, "DEBUG") ? "RELEASE" : *symbol);
    return symbols;
}

/* None where a Release build has routes of its own in the file, since those are not read. */
static Flags debug_lines(Pool *pool, const Project *project, const char *text)
{
    const Strings symbols = release_symbols(pool, project);
    Directives debug = {.symbols = &project->symbols}, release = {.symbols = &symbols};
    Flags lines = {0};
    bool has_own = false;
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const char *line = text_trimmed(pool, text, length);
        if (*line == '#') {
            directives_read(&debug, line);
            directives_read(&release, line);
        } else if (directives_skip(&debug) && !directives_skip(&release)) {
            has_own |= text_has(line, ".Map") || text_has(line, "[Http") || text_has(line, "[Route");
        }
        vec_push(pool, &lines, directives_skip(&release));
        text += length + (text[length] != '\0');
    }
    directives_done(&debug);
    directives_done(&release);
    return has_own ? (Flags){0} : lines;
}

static Flags debug_lines_of(const Deployment *deployment, const char *path)
{
    const SourceFile *file = snapshot_find(deployment->snapshot, path);
    Text text;
    Error error = {0};
    const bool is_read = file && snapshot_read(&text, deployment->pool, deployment->snapshot, file, &error);
    error_done(&error);
    return is_read && text_has(text.data, "#if")
               ? debug_lines(deployment->pool, deployment->service->project, text.data)
               : (Flags){0};
}

static bool is_debug_only(void *context, Location at)
{
    Deployment *deployment = context;
    void **slot = map_slot(deployment->pool, &deployment->files, at.path);
    if (!*slot) {
        const Flags lines = debug_lines_of(deployment, at.path);
        *slot = pool_copy(deployment->pool, &lines, sizeof lines);
    }
    const Flags *lines = *slot;
    const bool only = at.line > 0 && (uint32_t)at.line <= lines->count && lines->items[at.line - 1];
    deployment->by_build |= only;
    return only;
}

static const char *call_place(Pool *pool, const StartupCall *call)
{
    return location_text(pool, (Location){call->scope.decl->file->path, call->call->line});
}

static void follow_deployed(Deployment *deployment)
{
    Pool *pool = deployment->pool;
    const ServiceDetail *service = deployment->service;
    const Startup *usual = service->startup;
    const Startup *deployed = startup_follow_deployed(pool, service->program, deployment->snapshot,
                                                      service->project, is_debug_only, deployment);
    if (deployed->partial && !usual->partial)
        return;
    Map kept = {0}; /* by its call, and by what it maps: another branch may map the same */
    VEC_EACH (mapped, deployed->routes) {
        map_put(pool, &kept, call_place(pool, &mapped->call), mapped);
        map_put(pool, &kept, text_concat(pool, mapped->call.name, mapped->pattern, NULL), mapped);
    }
    VEC_EACH (mapped, usual->routes)
        if (!map_get(&kept, call_place(pool, &mapped->call)) &&
            !map_get(&kept, text_concat(pool, mapped->call.name, mapped->pattern, NULL)))
            map_put(pool, &deployment->unmapped, call_place(pool, &mapped->call), mapped);
    deployment->unserved[STYLE_CONTROLLER] =
        startup_find(usual, SERVES_CONTROLLERS) && !startup_find(deployed, SERVES_CONTROLLERS);
    deployment->unserved[STYLE_FAST] =
        startup_find(usual, SERVES_FAST) && !startup_find(deployed, SERVES_FAST);
}

/* Whether the change edits the settings, or a file in which the start-up does something. */
static bool edits_startup(const Edits *edits, const Startup *startup)
{
    VEC_EACH (path, edits->paths)
        if (text_starts(path_name(*path), "appsettings"))
            return true;
    VEC_EACH (call, startup->calls)
        if (call->scope.decl && map_get(&edits->by_path, call->scope.decl->file->path))
            return true;
    VEC_EACH (mapped, startup->routes)
        if (map_get(&edits->by_path, mapped->call.scope.decl->file->path))
            return true;
    return false;
}

static const char *confinement(Deployment *deployment, const Edits *edits, const Route *route)
{
    static const char in_release[] = "by a Release build", in_production[] = "in Production";
    if (map_get(&edits->by_path, route->at.path) && is_debug_only(deployment, route->at))
        return in_release;
    const bool lacks_style = deployment->unserved[STYLE_CONTROLLER] || deployment->unserved[STYLE_FAST];
    if ((lacks_style && route->detail && deployment->unserved[route_source(deployment->pool, route).style]) ||
        (deployment->unmapped.count &&
         map_get(&deployment->unmapped, location_text(deployment->pool, route->at))))
        return deployment->by_build ? in_release : in_production;
    return NULL;
}

/* Returns whether any route is confined. */
static bool confine(Pool *pool, const Edits *edits, const Snapshot *snapshot, Service *service)
{
    Deployment deployment = {pool_new(), snapshot, .service = service->detail};
    if (edits_startup(edits, deployment.service->startup))
        follow_deployed(&deployment);
    bool any = false;
    for (uint32_t i = 0; i < service->routes.count; i++) {
        const Route *route = &service->routes.items[i];
        const char *unserved = route->kind == ROUTE_API ? confinement(&deployment, edits, route) : NULL;
        if (!unserved)
            continue;
        if (!any)
            service->routes.items =
                pool_copy(pool, service->routes.items, service->routes.count * sizeof *route);
        service->routes.items[i].unserved = unserved;
        any = true;
    }
    pool_free(deployment.pool);
    return any;
}

void deployed_compare(Pool *pool, const Edits *edits, Service *old, Service *new)
{
    if (confine(pool, edits, edits->after, new))
        confine(pool, edits, edits->before, old);
}
