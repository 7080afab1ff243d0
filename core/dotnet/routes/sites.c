/* Tells a site of pages, with a stray helper route or download, from a service that has pages too. */
#include "core/dotnet/routes/discovery.h"

enum { MOST_STRAYS = 5 };

static bool is_page(const Route *route)
{
    const RouteDetail *detail = route->detail;
    return route->kind == ROUTE_OTHER &&
           ((detail && detail->controller) || text_ends_nocase(route->at.path, ".cshtml") ||
            text_ends_nocase(route->at.path, ".razor"));
}

bool site_has_pages(const Routes *routes)
{
    VEC_EACH (route, *routes)
        if (is_page(route))
            return true;
    return false;
}

/* A page or a handler counts once, whatever the number of paths that lead to it. */
bool site_is_mostly_pages(const Routes *routes)
{
    size_t pages = 0, others = 0;
    for (uint32_t i = 0; i < routes->count; i++) {
        const Route *route = &routes->items[i];
        if (i && route->at.line == route[-1].at.line && text_is(route->at.path, route[-1].at.path))
            continue;
        pages += is_page(route);
        others += route->kind == ROUTE_API && route->detail;
    }
    return others <= MOST_STRAYS && pages > others;
}

static bool is_api_like(const Route *route)
{
    bool gives_json = false, gives_other = false;
    VEC_EACH (response, route->responses) {
        const bool has_body = response->status / 100 == 2 && response->body == BODY_VALUE;
        gives_json |= has_body && text_has(response->media_type, "json");
        gives_other |= (has_body && !text_has(response->media_type, "json")) || response->status / 100 == 3;
    }
    if (gives_other && !gives_json)
        return false;
    if (route->request || text_starts_nocase(route->path, "/api/"))
        return true;
    /* What is left of a helper is one fixed value, such as the build's version. */
    bool gives_list = false;
    VEC_EACH (response, route->responses)
        gives_list |= response->schema && response->schema->type == SCHEMA_ARRAY;
    return text_among(route->method, "PUT PATCH DELETE") ||
           (gives_json && (gives_list || route->parameters.count || text_is(route->method, "POST")));
}

bool site_has_api(const Routes *routes)
{
    VEC_EACH (route, *routes)
        if (route->kind == ROUTE_API && route->detail && is_api_like(route))
            return true;
    return false;
}
