#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/constraints.h"
#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/refusals.h"

#define HEALTH_AND_DOCS                                                                                      \
    "health healthz healthcheck healthchecks health-check hc alive livez liveness ready readyz readiness "   \
    "swagger openapi scalar redoc api-docs robots.txt favicon.ico"

static Role role_of(const Handler *handler, const Returns *returns)
{
    bool page = false;
    bool detour = false;
    bool data = false;
    VEC_EACH (answer, returns->returned) {
        const bool leads_away = answer->sends == SENDS_REDIRECT || answer->sends == SENDS_SIGN_IN;
        page |= answer->sends == SENDS_PAGE;
        detour |= leads_away;
        data |= !leads_away && answer->sends != SENDS_PAGE && answer->status / 100 == 2;
    }
    if (!data && handler->frame) {
        const CsNode *body = cs_body(handler->frame->member);
        page = page || node_find(body, node_is_member, "WebSockets AcceptWebSocketAsync");
        detour =
            detour || node_find(body, node_is_member, "SignInAsync SignOutAsync ChallengeAsync Redirect");
    }
    if (page && !(data && handler->api_controller))
        return ROLE_PAGE;
    if (data || (handler->declared.count && !detour))
        return ROLE_DATA;
    return detour ? ROLE_DETOUR : ROLE_UNCLEAR;
}

/* A probe or a document: such a word opens the path, alone or after "api". */
static bool is_plumbing(Pool *pool, const Route *route, Role role)
{
    const Strings segments = text_split(pool, text_lower(pool, route->path), '/');
    if (!segments.count)
        return role == ROLE_DETOUR;
    const size_t first = segments.count > 1 && text_is(segments.items[0], "api");
    return text_among(segments.items[first], HEALTH_AND_DOCS) &&
           (!route->method || text_among(route->method, "GET HEAD")) &&
           (!strchr(route->path, '{') || !text_starts(segments.items[first], "health"));
}

static const PatternParameter *version_segment(Pool *pool, const char *pattern)
{
    const PatternParameters parameters =
        text_has_nocase(pattern, ":apiVersion") ? pattern_parameters(pool, pattern) : (PatternParameters){0};
    VEC_EACH (parameter, parameters)
        if (text_is_nocase(parameter->constraints, "apiVersion"))
            return parameter;
    return NULL;
}

/* `version` may be NULL. In a path, "1.0" can be asked for as "1" too, and is shown that way. */
static Route route_at(Reader *reader, const Handler *handler, const Address *address, const char *version)
{
    Pool *pool = reader->pool;
    const PatternParameter *segment = version ? version_segment(pool, address->pattern) : NULL;
    Route route = {.method = address->method,
                   .pattern = address->pattern,
                   .accepts = constraints_accept,
                   .name = handler->name,
                   .at = address->at,
                   .version = version};
    const char *shown =
        segment && text_ends(version, ".0") ? pool_strndup(pool, version, strlen(version) - 2) : version;
    if (segment)
        route.pattern = pattern_replace(pool, address->pattern, segment, shown);
    route.path = pattern_path(pool, route.pattern);
    if (!handler->sketch)
        parameters_read(&route, reader, handler);
    if (segment && !strchr(shown, '.'))
        route.pattern =
            pattern_replace(pool, address->pattern, segment, pool_format(pool, "%s{minor?}", shown));
    return route;
}

Role handler_add_routes(Findings *findings, Reader *reader, Handler *handler)
{
    reader->wiring = reader->settings->pipeline ? &reader->settings->pipeline->wiring : NULL;
    handler->sketch |= reader->sketches;
    Returns returns = {.opaque = true};
    if (handler->frame && !handler->sketch)
        returns = handler_returns(reader, handler);
    const RouteDetail *detail = handler_keep(reader, handler, &returns);
    const Role role = handler->sketch || handler->promises_data ? ROLE_DATA : role_of(handler, &returns);
    /* Its body was read only to tell whether it is part of an API. */
    handler->sketch |= reader->wanted && detail && !map_get_at(reader->wanted, detail->handler);
    RouteResponses responses = {0};
    if (role != ROLE_PAGE && !handler->sketch)
        responses = responses_of(reader, handler, &returns);
    VEC_EACH (address, handler->addresses) {
        const size_t copies = handler->versions.count && version_segment(reader->pool, address->pattern)
                                  ? handler->versions.count
                                  : 1;
        for (size_t i = 0; i < copies; i++) {
            Route route = route_at(reader, handler, address,
                                   handler->versions.count ? handler->versions.items[i] : NULL);
            route.kind =
                role == ROLE_PAGE || is_plumbing(reader->pool, &route, role) ? ROUTE_OTHER : ROUTE_API;
            route.responses_partial = handler->sketch || returns.opaque || returns.abridged;
            route.detail = detail;
            VEC_EACH (response, responses)
                vec_push(reader->pool, &route.responses, *response);
            if (!handler->sketch)
                responses_add_implied(&route, reader, handler, &returns);
            vec_push(reader->pool, &findings->routes, route);
            findings->partial |= text_has(route.pattern, HOLE);
            if (route.kind == ROUTE_API && role != ROLE_DETOUR && !findings->shown_at.path)
                findings->shown_at = route.at;
        }
    }
    return role;
}

void findings_add_other(Findings *findings, Pool *pool, const char *pattern, Location at)
{
    pattern = pattern_join(pool, pattern, NULL);
    vec_push(pool, &findings->routes,
             (Route){.kind = ROUTE_OTHER,
                     .path = pattern_path(pool, pattern),
                     .pattern = pattern,
                     .accepts = constraints_accept,
                     .at = at});
}

void findings_merge(Findings *findings, Pool *pool, const Findings *more)
{
    VEC_EACH (route, more->routes)
        vec_push(pool, &findings->routes, *route);
    findings->partial |= more->partial;
    if (!findings->shown_at.path)
        findings->shown_at = more->shown_at;
}
