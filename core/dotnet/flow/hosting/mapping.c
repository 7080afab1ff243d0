/* MapGroup, MapGet and their kin. */
#include "core/dotnet/flow/hosting/hosts.h"

/* A group or a route. Conventions may be added to a group after its routes, so they are gathered last. */
typedef struct RouteNode {
    const struct RouteNode *parent;
    MappedRoute route;
} RouteNode;

static const char *join_pattern(Machine *m, const RouteNode *parent, const Value *pattern)
{
    const Values options = value_options(m, value_as_text(m, pattern));
    const char *own = options.count && options.items[0]->kind == V_TEXT ? options.items[0]->text : HOLE;
    const char *prefix = parent ? parent->route.pattern : "";
    own += strspn(own, "~/");
    const size_t length = strlen(prefix) - text_ends(prefix, "/");
    return pool_format(m->pool, "%.*s%s%s", (int)length, prefix, *own || !length ? "/" : "", own);
}

static RouteNode *node_new(Machine *m, const Value *builder, const Value *pattern)
{
    RouteNode *node = POOL_NEW(m->pool, RouteNode);
    node->parent = builder_state(builder)->route;
    node->route.pattern = join_pattern(m, node->parent, pattern);
    return node;
}

const Value *mapping_group(Machine *m, const Value *builder, const Value *prefix)
{
    return builder_of(m, builder->object->host, (Builder){.route = node_new(m, builder, prefix)});
}

static void set_handler(Machine *m, MappedRoute *route, const Call *call)
{
    const Value *handler = argument_of_kind(&call->arguments, V_CLOSURE);
    if (!handler)
        return;
    const Closure *closure = handler->closure;
    vec_push(m->pool, &m->start->handlers, handler);
    route->handler = closure->member;
    route->handler_scope = closure->home ? closure->home->scope
                                         : (CsScope){closure->type->source->project, route->handler->owner};
}

static bool is_compiled_out(const Machine *m)
{
    const World *world = m->world;
    for (const Activation *frame = m->frame; frame && world->is_left_out; frame = frame->caller) {
        if (frame->member && attribute_among(&frame->member->attributes, "Conditional"))
            return true;
        if (frame->node && frame->scope.decl &&
            world->is_left_out(world->context, (Location){frame->scope.decl->file->path, frame->node->line}))
            return true;
    }
    return false;
}

static const Value *map_route(Machine *m, const Call *call)
{
    const bool is_named_route =
        text_among(call->name, "MapRoute MapAreaRoute MapControllerRoute MapAreaControllerRoute");
    const size_t place = is_named_route + text_is(call->name, "MapAreaControllerRoute");
    const Value *pattern =
        argument_named(&call->arguments, text_is(call->name, "MapRoute") ? "template" : "pattern", place);
    if (call->arguments.count == 0 || pattern->kind == V_CLOSURE || pattern->kind == V_OBJECT)
        pattern = NULL_VALUE;
    RouteNode *node = node_new(m, call->receiver, pattern);
    node->route.call = startup_call(m, call);
    set_handler(m, &node->route, call);
    if (text_is(call->name, "MapMethods")) {
        const Values methods = items_of(m, argument_named(&call->arguments, "httpMethods", 1));
        VEC_EACH (method, methods)
            if (value_known_text(*method))
                vec_push(m->pool, &node->route.methods, text_upper(m->pool, (*method)->text));
    }
    if (!is_compiled_out(m))
        vec_push(m->pool, &m->start->routes, node);
    return builder_of(m, call->receiver->object->host, (Builder){.route = node});
}

static bool builds_pipeline(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_MEMBER && sounds_like_middleware(node->text);
}

/* `app.Map("/admin", branch => branch.UseEndpoints(…))` rather than a route for every method. */
static bool is_branch(const Call *call)
{
    const Value *lambda = argument_of_kind(&call->arguments, V_CLOSURE);
    const CsMember *member = lambda ? lambda->closure->member : NULL;
    if (!text_is(call->name, "Map") || !member || member->parameters.count != 1 ||
        (member->modifiers & CS_ASYNC))
        return false;
    const CsTypeRef *type = member->parameters.items[0].type;
    return type ? text_is(type->name, "IApplicationBuilder")
                : node_find(cs_body(member), builds_pipeline, NULL) != NULL;
}

const Value *mapping_call(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    RouteNode *node = builder_state(call->receiver)->route;
    if (text_is(call->name, "MapGroup"))
        return mapping_group(m, call->receiver, first);
    if (text_is(call->name, "UseHealthChecks")) {
        Call mapped = *call;
        mapped.name = "MapHealthChecks";
        map_route(m, &mapped);
        return call->receiver;
    }
    if (is_branch(call)) {
        builder_configure(m, call,
                          value_known_text(first) ? mapping_group(m, call->receiver, first) : call->receiver);
        return call->receiver;
    }
    const bool maps_modules = known_member("IEndpointRouteBuilder", call->name).means == MEANS_MAPS_MODULES;
    m->start->finds_modules |= maps_modules;
    if (maps_modules && node)
        m->start->module_builder = call->receiver;
    if (sounds_like_one_route(call->name) && !maps_modules &&
        !text_among(call->name, "MapWhen MapToApiVersion"))
        return map_route(m, call);
    if (node) {
        const StartupCall convention = startup_call(m, call);
        vec_push(m->pool, &node->route.conventions, convention);
    }
    return NULL;
}

static void gather(Machine *m, StartupCalls *conventions, const RouteNode *node)
{
    if (!node)
        return;
    gather(m, conventions, node->parent);
    VEC_EACH (convention, node->route.conventions)
        vec_push(m->pool, conventions, *convention);
}

void mapping_finish(Machine *m)
{
    Map seen = {0}; /* by call, to a Map of its patterns */
    VEC_EACH (node, m->start->routes) {
        MappedRoute route = (*node)->route;
        void **patterns = map_slot_at(m->pool, &seen, route.call.call);
        *patterns = *patterns ? *patterns : POOL_NEW(m->pool, Map);
        void **slot = map_slot(m->pool, *patterns, route.pattern);
        if (*slot)
            continue;
        *slot = *node;
        route.conventions = (StartupCalls){0};
        gather(m, &route.conventions, *node);
        vec_push(m->pool, &m->start->result->routes, route);
    }
}
