#include "core/lens/surface.h"

#include "core/base/text.h"
#include "core/lens/versions.h"

/* Paths that are no API by convention, for requests that match no known route. */
#define PLUMBING_FIRST                                                                                       \
    "health healthz healthcheck healthchecks health-check hc alive live livez liveness ready readyz "        \
    "readiness metrics swagger swagger-ui openapi scalar redoc api-docs docs .well-known _framework "        \
    "_content _blazor"
#define PLUMBING_ANYWHERE "healthz swagger openapi api-docs"
#define PLUMBING_LAST "health healthcheck swagger.json swagger.yaml openapi.json openapi.yaml"
#define STATIC_EXTENSIONS                                                                                    \
    "html htm css js mjs map ico png jpg jpeg gif svg webp woff woff2 ttf otf eot wasm webmanifest xsl xslt"
#define ROOT_FILE_EXTENSIONS "txt xml json yaml yml"

enum { MOST_PREFIX_SEGMENTS = 2, MOST_HIDDEN_SEGMENTS = 2 };

bool path_is_plumbing(Pool *pool, const char *path)
{
    const Strings segments = text_split(pool, text_lower(pool, path), '/');
    if (!segments.count)
        return true;
    const char *first = segments.items[0], *last = vec_last(&segments), *dot = strrchr(last, '.');
    VEC_EACH (segment, segments)
        if (text_among(*segment, PLUMBING_ANYWHERE))
            return true;
    if (text_among(first, PLUMBING_FIRST) || (segments.count <= 2 && text_among(last, PLUMBING_LAST)))
        return true;
    return dot && !text_is(first, "api") &&
           (text_among(dot + 1, STATIC_EXTENSIONS) ||
            (segments.count == 1 && text_among(dot + 1, ROOT_FILE_EXTENSIONS)));
}

/* The endpoint with that key; a new one joins `list`. */
static Endpoint *endpoint_for(Surface *surface, Endpoints *list, const char *key, const char *method,
                              const char *path)
{
    Endpoint *endpoint = map_get(&surface->by_key, key);
    if (!endpoint) {
        endpoint = POOL_NEW(surface->pool, Endpoint);
        *endpoint = (Endpoint){.key = key, .method = method, .path = path};
        map_put(surface->pool, &surface->by_key, key, endpoint);
        vec_push(surface->pool, list, endpoint);
    }
    return endpoint;
}

static const char *with_holes_shown(Pool *pool, const char *path)
{
    return text_has(path, HOLE) ? text_replace(pool, path, HOLE, "{?}") : path;
}

static void add_route(Surface *surface, Router *router, const Route *route)
{
    Pool *pool = surface->pool;
    const char *pattern = route->pattern ? route->pattern : route->path;
    const char *key = pool_format(pool, "route %s %s", route->method ? route->method : "ANY",
                                  with_holes_shown(pool, text_lower(pool, pattern)));
    Endpoint *endpoint =
        endpoint_for(surface, &surface->routed, key, route->method, with_holes_shown(pool, route->path));
    if (!endpoint->routes.count) {
        endpoint->shape = template_shape(pool, pattern);
        router_add(router, route->method, pattern, route->accepts, endpoint);
    }
    endpoint->api |= route->kind == ROUTE_API;
    vec_push(pool, &endpoint->routes, route);
}

static void add_operation(Surface *surface, const Contract *contract, const char *base,
                          const Operation *operation)
{
    Pool *pool = surface->pool;
    const Endpoint *served = surface_serving(surface, base, operation);
    const char *full = pool_format(pool, "%s/%s", base, operation->path);
    const char *key =
        pool_format(pool, "%s %s", operation->method, with_holes_shown(pool, template_shape(pool, full)));
    Endpoint *endpoint = endpoint_for(surface, &surface->declared, key, operation->method, operation->path);
    if (!endpoint->declarations.count) {
        endpoint->api = served ? served->api : !path_is_plumbing(pool, operation->path);
        if (served) {
            endpoint->shape = served->shape;
            VEC_EACH (route, served->routes)
                vec_push(pool, &endpoint->routes, *route);
        }
        router_add(surface->operations, operation->method, full, NULL, endpoint);
    }
    VEC_EACH (other, contract->base_paths)
        if (!text_is(*other, base))
            router_add(surface->operations, operation->method,
                       pool_format(pool, "%s/%s", *other, operation->path), NULL, endpoint);
    vec_push(pool, &endpoint->declarations, (Declaration){contract, operation});
}

static size_t count_served(const Surface *surface, const Contract *contract, const char *base)
{
    size_t count = 0;
    VEC_EACH (operation, contract->operations) {
        const Endpoint *served = surface_serving(surface, base, operation);
        count += served && served->api;
    }
    return count;
}

static bool has_literal_segment(Pool *pool, const char *path)
{
    const Strings segments = text_split(pool, path, '/');
    VEC_EACH (segment, segments)
        if (**segment != *HOLE)
            return true;
    return !segments.count;
}

/* A fallback page takes every path that is left, also those of API routes that could not be followed. */
static bool is_mere_fallback(const Surface *surface, RouterMatch route, const char *path)
{
    const Endpoint *endpoint = route.value;
    return route.catch_all && !route.anchored && !endpoint->api &&
           (surface->service->routes_partial || text_starts_nocase(path, "/api/"));
}

/* Middleware answers `/metrics` and its like before a route such as `/{id}` can. */
static bool is_taken_by_middleware(Pool *pool, RouterMatch route, const char *path)
{
    return !route.anchored && !route.catch_all &&
           text_among(text_lower(pool, path + (*path == '/')), PLUMBING_FIRST);
}

static const Endpoint *match(const Surface *surface, const char *method, const char *path,
                             const Endpoint **elsewhere)
{
    const RouterMatch route = router_match(surface->routes, method, path, true);
    const RouterMatch operation = router_match(surface->operations, method, path, true);
    if (!operation.anchored && is_taken_by_middleware(surface->pool, route, path))
        return *elsewhere = NULL;
    const Endpoint *routed = route.value, *declared = operation.value;
    *elsewhere = operation.elsewhere ? operation.elsewhere : route.elsewhere;
    if (declared && (!routed || route.catch_all || text_is(declared->shape, routed->shape)))
        return declared;
    return routed && !is_mere_fallback(surface, route, path) ? routed : NULL;
}

/* For a request that no route or operation takes. `elsewhere` takes its path under another method. */
static const Endpoint *stray(Surface *surface, const char *method, const char *path,
                             const Endpoint *elsewhere)
{
    Pool *pool = surface->pool;
    Endpoint *endpoint = POOL_NEW(pool, Endpoint);
    *endpoint = (Endpoint){.method = method, .path = with_holes_shown(pool, path), .api = true};
    if (!path || !has_literal_segment(pool, path)) {
        endpoint->anonymous = true;
        return endpoint;
    }
    if (elsewhere) {
        endpoint->path = elsewhere->path;
        endpoint->api = elsewhere->api;
    } else {
        endpoint->api = !path_is_plumbing(pool, path);
        endpoint->unrouted = !surface->service->routes_partial && !text_has(path, HOLE);
    }
    endpoint->anonymous = !method;
    if (method)
        endpoint->key = pool_format(pool, "stray %s %s", method, text_lower(pool, endpoint->path));
    return endpoint;
}

/* The endpoint under the part of `path` that comes before `rest`: each version is judged apart. */
static const Endpoint *prefixed(const Surface *surface, const Endpoint *endpoint, const char *path,
                                const char *rest)
{
    if (!endpoint)
        return NULL;
    Pool *pool = surface->pool;
    Endpoint *copy = pool_copy(pool, endpoint, sizeof *endpoint);
    copy->prefix = with_holes_shown(pool, text_lower(pool, pool_strndup(pool, path, (size_t)(rest - path))));
    copy->path = pool_format(pool, "%s%s", copy->prefix, endpoint->path);
    return copy;
}

/* What is known only at run time may be a composite id, such as "owner/guid". The route must spell out the
 * segment after it. */
static const Endpoint *match_widened(const Surface *surface, const char *method, const char *path)
{
    const char *hole = strstr(path + 1, "/" HOLE "/");
    if (!hole || !hole[3])
        return NULL;
    const int before = (int)(hole - path);
    const char *next = pool_strndup(surface->pool, hole + 2, 1 + strcspn(hole + 3, "/"));
    for (int added = 0; added < MOST_HIDDEN_SEGMENTS; added++) {
        path = pool_format(surface->pool, "%.*s/" HOLE "%s", before, path, path + before);
        const Endpoint *unused = NULL, *found = match(surface, method, path, &unused);
        if (found && text_has_nocase(found->path, next))
            return found;
    }
    return NULL;
}

static const Endpoint *resolve(Surface *surface, const char *method, const char *path)
{
    const Endpoint *found = NULL, *elsewhere = NULL, *unused = NULL;
    if (path && has_literal_segment(surface->pool, path)) {
        found = match(surface, method, path, &elsewhere);
        if (!found && text_starts(path, "/" HOLE "/")) /* a base address known only at run time */
            found = match(surface, method, path + 2, &unused);
        const char *rest = surface->service->routes_prefixed ? path : NULL;
        for (int dropped = 0; !found && rest && dropped < MOST_PREFIX_SEGMENTS; dropped++) {
            rest = strchr(rest + 1, '/');
            found = rest ? prefixed(surface, match(surface, method, rest, &unused), path, rest) : NULL;
        }
        if (!found && !elsewhere && *path)
            found = match_widened(surface, method, path);
    }
    return found ? found : stray(surface, method, path, elsewhere);
}

const Surface *surface_index(Pool *pool, const Service *service)
{
    Surface *surface = POOL_NEW(pool, Surface);
    Router *router = router_new(pool);
    *surface = (Surface){.pool = pool, .service = service, .routes = router};
    size_t pages = 0, api = 0;
    VEC_EACH (route, service->routes) {
        add_route(surface, router, route);
        pages += text_ends_nocase(route->at.path, ".cshtml") || text_ends_nocase(route->at.path, ".razor");
        api += route->kind == ROUTE_API;
    }
    surface->mostly_pages = pages > api;
    return surface;
}

Surface *surface_of_routes(Pool *pool, const Service *service)
{
    const Surface *index = service->index ? service->index : surface_index(pool, service);
    const Surface surface = {pool,
                             service,
                             index->routed,
                             .routes = router_borrow(pool, index->routes),
                             .operations = router_new(pool),
                             .mostly_pages = index->mostly_pages};
    return pool_copy(pool, &surface, sizeof surface);
}

Surface *surface_new(Pool *pool, const Service *service)
{
    Surface *surface = surface_of_routes(pool, service);
    VEC_EACH (contract, service->contracts) {
        if ((*contract)->pinned) /* it only repeats the source, which may have grown since */
            continue;
        const char *base = surface_base_path(surface, *contract);
        VEC_EACH (operation, (*contract)->operations)
            add_operation(surface, *contract, base, operation);
    }
    return surface;
}

const char *surface_base_path(const Surface *surface, const Contract *contract)
{
    Strings candidates = {0};
    VEC_EACH (base, contract->base_paths)
        vec_push(surface->pool, &candidates, *base);
    vec_push(surface->pool, &candidates, "");
    /* Microcks ignores `servers`, so contracts written for it often leave the customary prefix out. */
    if (contract->base_paths.count <= 1 && !*candidates.items[0])
        vec_push(surface->pool, &candidates, "/api");

    const char *best = candidates.items[0];
    size_t most = 0;
    VEC_EACH (candidate, candidates) {
        const size_t count = count_served(surface, contract, *candidate);
        if (count > most) {
            most = count;
            best = *candidate;
        }
    }
    return best;
}

const Endpoint *surface_serving(const Surface *surface, const char *base, const Operation *operation)
{
    const char *shape =
        template_shape(surface->pool, pool_format(surface->pool, "%s/%s", base, operation->path));
    const RouterMatch found = router_match(surface->routes, operation->method, shape, false);
    const Endpoint *endpoint = found.value;
    /* A proxy's or a fallback's catch-all would make every contract look like the service's own. */
    if (endpoint && !text_is(endpoint->shape, shape) && (!found.anchored || found.catch_all))
        return NULL;
    return endpoint;
}

const char *surface_operation_key(const Surface *surface, const char *base, const Operation *operation)
{
    const Endpoint *served = surface_serving(surface, base, operation);
    return served ? operation_key(surface->pool, served->method, served->routes.items[0]->path)
                  : operation_key(surface->pool, operation->method,
                                  text_concat(surface->pool, base, "/", operation->path, NULL));
}

static const Endpoint *remembered(Surface *surface, const char *method, const char *path)
{
    const char *key = text_concat(surface->pool, method ? method : "", " ", path ? path : "", NULL);
    const Endpoint *endpoint = map_get(&surface->resolved, key);
    if (!endpoint) {
        endpoint = resolve(surface, method, path);
        map_put(surface->pool, &surface->resolved, key, endpoint);
    }
    return endpoint;
}

const Endpoint *surface_resolve(Surface *surface, const Exchange *exchange)
{
    const Endpoint *endpoint = remembered(surface, exchange->method, exchange->path);
    const bool is_known = endpoint->routes.count || endpoint->declarations.count;
    return is_known || !exchange->path_is_guessed ? endpoint : remembered(surface, exchange->method, NULL);
}
