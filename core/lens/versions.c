#include "core/lens/versions.h"

#include "core/base/text.h"
#include "core/lens/described.h"
#include "core/lens/router.h"

#include <ctype.h>
#include <stdlib.h>

/* Where the handler gives a status itself, the body that the framework gives with it would only blur that. */
static Route without_echoes(Pool *pool, const Route *route)
{
    Route plain = *route;
    plain.responses = (RouteResponses){0};
    VEC_EACH (sent, route->responses) {
        RouteResponse kept = *sent;
        VEC_EACH (other, route->responses)
            if (sent->implied && other->status == sent->status && !other->implied && !other->only_declared)
                kept = (RouteResponse){other->status,
                                       other->body,
                                       other->media_type,
                                       other->schema,
                                       other->at,
                                       .implied = true,
                                       .has_location = other->has_location,
                                       .causes = sent->causes};
        vec_push(pool, &plain.responses, kept);
    }
    return plain;
}

static void add_headers(Pool *pool, const Operation *operation)
{
    const Route *route = operation->route;
    VEC_EACH (response, operation->responses) {
        VEC_EACH (header, route->headers) {
            bool known = *response->status != '2';
            VEC_EACH (other, response->headers)
                known |= text_is_nocase(other->name, header->name);
            ResponseHeader sent = *header;
            sent.required = text_is_nocase(sent.name, "Location"); /* as where a result sets it */
            if (!known)
                vec_push(pool, &response->headers, sent);
        }
    }
}

const Contract *contract_by_versions(Pool *pool, const Service *service)
{
    VEC(Service *) parts = {0};
    Map by_version = {0};
    Map gets = {0};
    VEC_EACH (route, service->routes)
        if (text_is(route->method, "GET"))
            map_put(pool, &gets, route->path, route);
    VEC_EACH (route, service->routes) {
        if (!route->method && map_get(&gets, route->path)) /* routing prefers the one that names its method */
            continue;
        const char *version = route->version ? route->version : "";
        Service *part = map_get(&by_version, version);
        if (!part) {
            part = pool_copy(pool, service, sizeof *service);
            part->routes = (Routes){0};
            map_put(pool, &by_version, version, part);
            vec_push(pool, &parts, part);
        }
        vec_push(pool, &part->routes, without_echoes(pool, route));
    }
    if (!parts.count)
        return contract_of_service(pool, service);
    Contract *whole = pool_copy(pool, contract_of_service(pool, parts.items[0]), sizeof *whole);
    for (uint32_t i = 1; i < parts.count; i++) {
        const Contract *part = contract_of_service(pool, parts.items[i]);
        VEC_EACH (operation, part->operations)
            vec_push(pool, &whole->operations, *operation);
    }
    VEC_EACH (operation, whole->operations)
        add_headers(pool, operation);
    return whole;
}

long major_version(const char *version)
{
    if (text_starts_nocase(version, "v"))
        version++;
    if (!version || !isdigit((unsigned char)*version))
        return -1;
    char *end = NULL;
    const long major = strtol(version, &end, 10);
    return *end == '-' && isdigit((unsigned char)end[1]) ? -1 : major;
}

const char *operation_key(Pool *pool, const char *method, const char *path)
{
    return text_concat(pool, method ? method : "GET", " ", template_shape(pool, path), NULL);
}
