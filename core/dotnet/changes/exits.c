#include "core/dotnet/changes/exits.h"

#include "core/lens/report.h"

static bool is_stored_or_replied(Term term)
{
    return term.kind == TERM_FIELD || term.kind == TERM_REPLY || term.kind == TERM_REPLY_STATUS;
}

bool condition_is_of_state(const Condition *when)
{
    VEC_EACH (part, when->parts)
        if (condition_is_of_state(*part))
            return true;
    return when->kind == WHEN_FOUND || (when->kind == WHEN_COMPARED && (is_stored_or_replied(when->left) ||
                                                                        is_stored_or_replied(when->right)));
}

static RouteResponse as_decided(const Behaviour *behaviour, const RouteResponse *response)
{
    RouteResponse decided = *response;
    uint32_t unreachable = 0;
    VEC_EACH (exit, behaviour->exits) {
        if (exit->response != response || response->status < 400)
            continue;
        unreachable += condition_is_never(exit->when);
        decided.causes |= condition_is_of_state(exit->when) ? CAUSE_STATE : 0;
    }
    decided.origins.count -= unreachable < decided.origins.count ? unreachable : decided.origins.count;
    if (unreachable && !decided.origins.count) {
        decided.only_declared = true;
        decided.causes = 0;
    }
    return decided;
}

void exits_add(Pool *pool, Route *route, const Behaviour *behaviour)
{
    RouteResponses decided = {0};
    VEC_EACH (response, route->responses)
        vec_push(pool, &decided, as_decided(behaviour, response));
    RouteResponse fault = {500, .implied = true, .causes = CAUSE_CODE};
    VEC_EACH (exit, behaviour->exits)
        if (!exit->response && !condition_is_never(exit->when))
            vec_push(pool, &fault.origins, exit);
    if (fault.origins.count)
        vec_push(pool, &decided, fault);
    route->responses = decided;
}

void exits_imply_challenges(const Edits *edits, const Route *route, const Route *other)
{
    VEC_EACH (response, route->responses) {
        bool certain = response->status != 401 || !route->secured || edit_of(edits, response->at.path);
        VEC_EACH (twin, other->responses)
            certain |= !location_compare(twin->at, response->at);
        response->implied |= !certain;
        response->causes = certain ? response->causes : 0;
    }
}
