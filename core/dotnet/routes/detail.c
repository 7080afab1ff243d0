#include "core/dotnet/routes/detail.h"

#include "core/dotnet/csharp/instance.h"
#include "core/dotnet/routes/handler.h"

typedef struct {
    RouteDetail detail; /* first, so that each leads to the other */
    RouteSource source; /* its frames are only copied: their reader may be gone */
    CsProgram *program;
    const Settings *settings;
    const Wiring *wiring;
} Kept;

const RouteDetail *handler_keep(Reader *reader, const Handler *handler, const Returns *returns)
{
    if (!handler->frame)
        return NULL;
    Kept *kept = POOL_NEW(reader->pool, Kept);
    *kept = (Kept){{handler->frame->member, handler->frame->scope, handler->style == STYLE_CONTROLLER},
                   {handler->frame, handler->style, handler->attributes, handler->request, handler->response,
                    handler->api_controller, returns->leads},
                   reader->program,
                   reader->settings,
                   reader->wiring};
    return &kept->detail;
}

RouteSource route_source_copy(Reader *reader, const RouteSource *source)
{
    RouteSource copy = *source;
    copy.frame = frame_copy(reader, source->frame);
    copy.attributes = (Attributes){0};
    VEC_EACH (attribute, source->attributes) {
        vec_push(reader->pool, &copy.attributes, *attribute);
        vec_last(&copy.attributes).frame = frame_copy(reader, attribute->frame);
    }
    return copy;
}

RouteSource route_source_with(Pool *pool, Reader *keeper, const Route *route)
{
    const Kept *kept = route->detail;
    if (!kept)
        return (RouteSource){0};
    if (!keeper->instances)
        *keeper = (Reader){keeper->pool, kept->program, kept->settings, .wiring = kept->wiring,
                           .instances = instances_new(keeper->pool)};
    Reader *reader = POOL_NEW(pool, Reader);
    *reader = reader_brief(pool, keeper);
    reader->steps = HANDLER_STEPS;
    return route_source_copy(reader, &kept->source);
}

RouteSource route_source(Pool *pool, const Route *route)
{
    return route_source_with(pool, pool_copy(pool, &(Reader){.pool = pool}, sizeof(Reader)), route);
}
