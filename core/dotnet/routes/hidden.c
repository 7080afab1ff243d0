/* Why a web project in which no API is seen may have one all the same. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/discovery.h"

#define MAPPERS "MapGet MapPost MapPut MapPatch MapDelete MapMethods"

static Doubt doubt_at(const StartupCall *call, const char *reason)
{
    return (Doubt){{call->scope.decl->file->path, call->call->line}, reason};
}

static Doubt mapped_without_source(Pool *pool, const StartupCall *call)
{
    return doubt_at(call,
                    pool_format(pool, "its routes are mapped by %s, which has no source here", call->name));
}

const StartupCall *package_mapping(const Startup *startup)
{
    VEC_EACH (call, startup->calls)
        if (sounds_like_mapping(call->name) && !known_member("IEndpointRouteBuilder", call->name).means)
            return call;
    return startup_meaning(startup, MEANS_MAPS_GENERATED);
}

static Doubt unread_mapping(Pool *pool, const Startup *startup)
{
    VEC_EACH (route, startup->routes)
        if (!known_member("IEndpointRouteBuilder", route->call.name).means)
            return mapped_without_source(pool, &route->call);
    const StartupCall *call = startup_meaning(startup, MEANS_MAPS_MODULES);
    call = call ? call : package_mapping(startup);
    return call ? mapped_without_source(pool, call) : (Doubt){0};
}

static bool has_generator(const Project *project)
{
    VEC_EACH (reached, project->reachable)
        VEC_EACH (package, (*reached)->packages)
            if (sounds_like_generator(package->name) ||
                (*reached != project &&
                 text_among(package->name, "Microsoft.CodeAnalysis.CSharp Microsoft.CodeAnalysis.Common "
                                           "Microsoft.CodeAnalysis.CSharp.Workspaces")))
                return true;
    return false;
}

static bool is_hosted_by_tests(const ProjectSet *projects, const Project *project)
{
    VEC_EACH (other, projects->projects)
        VEC_EACH (reference, (*other)->references)
            if (*reference == project && project_package(*other, "Microsoft.AspNetCore.Mvc.Testing"))
                return true;
    return false;
}

/* A project that maps controllers and shows none, not even a page's, often has only a template's leftover. */
static Doubt unread_controllers(Pool *pool, const Workspace *workspace, const ServiceDetail *service)
{
    const StartupCall *mapping = startup_meaning(service->startup, MEANS_MAPS_CONTROLLERS);
    const StartupCall *adding = startup_meaning(service->startup, MEANS_ADDS_CONTROLLERS);
    if (adding)
        return doubt_at(adding,
                        pool_format(pool, "its controllers come from %s, and cannot be read", adding->name));
    if (mapping && (has_generator(service->project) ||
                    cs_mentioning(workspace->program, service->project, "ApiController")->count))
        return doubt_at(mapping, "it maps controllers that a generator may write");
    if (mapping && is_hosted_by_tests(workspace->projects, service->project))
        return doubt_at(mapping, "tests host it, and the controllers that it maps have no source here");
    return (Doubt){0};
}

/* Routes that are written, where the start-up calls methods by reflection. */
static Doubt unreached_routes(CsProgram *program, const ServiceDetail *service)
{
    const StartupCall *call = startup_find(service->startup, "GetMethod GetMethods");
    VEC_EACH (project, service->project->reachable)
        if (call && cs_mentioning(program, *project, MAPPERS)->count)
            return doubt_at(call, "its routes may be mapped by reflection, which is not followed");
    return (Doubt){0};
}

Doubt hidden_api(Pool *pool, const Workspace *workspace, const ServiceDetail *service, const Routes *seen)
{
    const Startup *startup = service->startup;
    if (!service->project->web_sdk || startup->lost.reason)
        return service->project->web_sdk ? startup->lost : (Doubt){0};
    Doubt doubt = unread_mapping(pool, startup);
    if (!doubt.reason && !site_has_pages(seen))
        doubt = unread_controllers(pool, workspace, service);
    if (!doubt.reason && !site_has_pages(seen))
        doubt = unreached_routes(workspace->program, service);
    if (!doubt.reason && startup->partial)
        doubt = (Doubt){{service->project->path, 1}, "its start-up cannot be followed to its end"};
    return doubt;
}

Location framework_api(const Startup *startup)
{
    const StartupCall *call = startup_meaning(startup, MEANS_MAPS_GENERATED);
    return call ? doubt_at(call, NULL).at : (Location){0};
}
