/* The routes that start-up maps one by one. */
#include "core/dotnet/routes/discovery.h"

#include "core/dotnet/routes/access/identity.h"
#include "core/dotnet/routes/pattern.h"

static Location location_of(const StartupCall *call)
{
    return (Location){call->scope.decl->file->path, call->call->line};
}

static void read_other(Findings *findings, Pool *pool, const MappedRoute *mapped)
{
    const Known known = known_member("IEndpointRouteBuilder", mapped->call.name);
    findings->partial |= !known.means || known.means == MEANS_MAPS_UNSEEN;
    if (known.means != MEANS_MAPS_PLUMBING)
        return;
    const bool given = mapped->pattern && mapped->pattern[strspn(mapped->pattern, "/" HOLE)];
    const char *below = strstr(known.detail, "{**");
    if (given || *known.detail == '/')
        findings_add_other(findings, pool, given ? pattern_join(pool, mapped->pattern, below) : known.detail,
                           location_of(&mapped->call));
}

/* The frame of the member that holds a lambda or a local function, whose other local functions it can call.
 */
static Frame *frame_around(Reader *reader, CsScope scope, const CsMember *function)
{
    const Frame *last = reader->enclosing;
    if (last && last->scope.project == scope.project && last->scope.decl == scope.decl &&
        last->member->start < function->start && function->end <= last->member->end)
        return reader->enclosing;
    VEC_EACH (member, scope.decl->members)
        if (*member != function && (*member)->start <= function->start && function->end <= (*member)->end)
            return reader->enclosing = frame_new(reader, scope, *member);
    return NULL;
}

static Frame *frame_of_handler(Reader *reader, const MappedRoute *mapped)
{
    if (!mapped->handler)
        return NULL;
    const CsScope scope = {mapped->handler_scope.project, mapped->handler->owner};
    Frame *outer = frame_around(reader, scope, mapped->handler);
    return outer ? frame_inside(outer, mapped->handler) : frame_new(reader, scope, mapped->handler);
}

static void add_addresses(Handler *handler, Pool *pool, const MappedRoute *mapped)
{
    Address address = {.pattern = pattern_join(pool, mapped->pattern ? mapped->pattern : HOLE, NULL),
                       .at = location_of(&mapped->call)};
    VEC_EACH (method, mapped->methods) {
        address.method = *method && !text_has(*method, HOLE) ? text_upper(pool, *method) : NULL;
        vec_push(pool, &handler->addresses, address);
    }
    if (handler->addresses.count)
        return;
    const char *verb = text_replace(pool, mapped->call.name + strlen("Map"), "ToWolverine", "");
    address.method = text_among(mapped->call.name, "Map MapMethods") ? NULL : text_upper(pool, verb);
    vec_push(pool, &handler->addresses, address);
}

/* The gRPC template greets a browser at the root, to say that there is no HTTP API. */
static bool is_grpc_greeting(const Startup *startup, const Handler *handler)
{
    return text_is(handler->addresses.items[0].pattern, "/") && startup_find(startup, "MapGrpcService");
}

void mapped_route_read(Findings *findings, Reader *reader, const Startup *startup, const MappedRoute *mapped)
{
    const Means means = known_member("IEndpointRouteBuilder", mapped->call.name).means;
    if (means != MEANS_MAPS_HANDLER && means != MEANS_MAPS_MESSAGE) {
        if (text_is(mapped->call.name, "MapIdentityApi"))
            identity_routes_add(findings, reader, mapped);
        read_other(findings, reader->pool, mapped);
        return;
    }
    reader->steps = HANDLER_STEPS;
    Handler handler = {.style = STYLE_MINIMAL, .frame = frame_of_handler(reader, mapped)};
    add_addresses(&handler, reader->pool, mapped);
    if (is_grpc_greeting(startup, &handler)) {
        findings_add_other(findings, reader->pool, "/", location_of(&mapped->call));
        return;
    }
    if (handler.frame) {
        handler.name = mapped->handler->name;
        attributes_append(&handler.attributes, handler.frame, &mapped->handler->attributes);
    }
    /* The route's own come last, and count first. */
    for (size_t i = mapped->conventions.count; i-- > 0;) {
        const StartupCall *convention = &mapped->conventions.items[i];
        handler_read_convention(&handler,
                                (Expression){convention->call, frame_new(reader, convention->scope, NULL)});
        if (!handler.name && text_is(convention->name, "WithName") && convention->texts.count &&
            !text_has(convention->texts.items[0], HOLE))
            handler.name = convention->texts.items[0];
    }
    handler_read_attributes(&handler, reader);
    handler_add_routes(findings, reader, &handler);
    /* Blazor's template for accounts maps its forms' targets there. */
    if (text_starts(handler.addresses.items[0].pattern, "/Account/") &&
        startup_find(startup, "MapRazorComponents"))
        findings->shown_at = (Location){0};
}
