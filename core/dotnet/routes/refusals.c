#include "core/dotnet/routes/refusals.h"

#include "core/dotnet/csharp/usage.h"
#include "core/dotnet/routes/access/protect.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/written.h"

enum { DEEPEST_RULE = 6 };

static bool is_parsed(const Schema *schema)
{
    if (schema && schema->items)
        return is_parsed(schema->items);
    return schema && (schema->type != SCHEMA_STRING ||
                      text_among(schema->format, "uuid date date-time time date-span") ||
                      (schema->source && doc_get(schema->source, "enum")));
}

/* A constraint keeps a value that does not fit from the route, which gives 404. */
static bool can_fail_binding(Pool *pool, const Route *route)
{
    VEC_EACH (parameter, route->parameters)
        if (parameter->place == IN_PATH
                ? is_parsed(parameter->schema) &&
                      !text_has_nocase(route->pattern, text_concat(pool, "{", parameter->name, ":", NULL))
                : parameter->required || is_parsed(parameter->schema))
            return true;
    return route->request && !route->request_by_hand;
}

static bool has_framework_rule(const Schema *schema, int depth)
{
    if (!schema || depth > DEEPEST_RULE)
        return false;
    VEC_EACH (rule, schema->rules)
        if (rule->checker == CHECKED_BY_FRAMEWORK)
            return true;
    VEC_EACH (member, schema->members)
        if (has_framework_rule(member->schema, depth + 2))
            return true;
    return has_framework_rule(schema->items, depth + 1);
}

static bool can_fail_validation(const Route *route)
{
    VEC_EACH (parameter, route->parameters)
        if (has_framework_rule(parameter->schema, 0))
            return true;
    return has_framework_rule(route->request, 0);
}

bool checks_model(const Reader *reader, const Handler *handler)
{
    return handler->style == STYLE_CONTROLLER && handler->api_controller &&
           !reader->settings->no_model_state_filter;
}

static bool tests_only_model(const Frame *function)
{
    const CsNode *body = cs_body(function->member);
    return node_names(body, "ModelState") &&
           !node_names(body, "AddModelError ApplyTo TryValidateModel Validate ValidateAsync");
}

bool model_is_checked_first(Reader *reader, const Handler *handler)
{
    return checks_model(reader, handler) && tests_only_model(handler->frame);
}

static RouteResponse model_refusal(Reader *reader, const Handler *handler, Location at)
{
    const Pipeline *pipeline = reader->settings->pipeline;
    Answer answer = {400, SENDS_PROBLEM, STYLE_CONTROLLER, .at = at};
    if (reader->settings->own_model_state_response) {
        const Answers own =
            pipeline && pipeline->invalid_model && !handler->sketch
                ? returns_of(frame_copy(reader, pipeline->invalid_model), STYLE_CONTROLLER, NULL).returned
                : (Answers){0};
        answer.sends = SENDS_UNKNOWN;
        if (own.count && vec_last(&own).status >= 400)
            answer = vec_last(&own);
    }
    answer.at = at;
    answer.origin = NULL;
    answer.causes = CAUSE_BINDING | CAUSE_VALIDATION;
    return response_of_answer(reader, handler, &answer);
}

void add_model_refusal(RouteResponses *responses, Reader *reader, const Handler *handler, Location at)
{
    responses_add(reader->pool, responses, model_refusal(reader, handler, at));
}

/* The answer to a request that cannot be bound; status 0 where the handler runs all the same. */
static RouteResponse binding_failure(Reader *reader, const Handler *handler, Location at)
{
    if (handler->style == STYLE_FAST)
        return response_of_answer(reader, handler,
                                  &(Answer){errors_status(reader), SENDS_ERRORS, STYLE_FAST, .at = at});
    if (handler->style == STYLE_CONTROLLER)
        return checks_model(reader, handler) ? model_refusal(reader, handler, at) : (RouteResponse){0};
    /* Only in Development does the binder throw, and that page is no part of the API. */
    return response_without_body(reader->settings, 400, at);
}

static void add_implied(Route *route, Pool *pool, RouteResponse response, unsigned causes)
{
    response.implied = true;
    response.causes = causes;
    if (response.status)
        vec_push(pool, &route->responses, response);
}

/* A filter that refuses a request's body is as good as the handler's own check. */
static void add_filtered(Route *route, Reader *reader, const Handler *handler, const Answer *answer,
                         bool always)
{
    RouteResponse response = response_of_answer(reader, handler, answer);
    const bool refuses_body = route->request && (answer->status == 400 || answer->status == 422);
    response.implied = !refuses_body && !always;
    /* What is seen to be sent takes the place of what is only claimed. */
    uint32_t kept = 0;
    VEC_EACH (other, route->responses) {
        if (other->only_declared && other->status == response.status)
            response.implied = false;
        else
            route->responses.items[kept++] = *other;
    }
    route->responses.count = kept;
    responses_add(reader->pool, &route->responses, response);
}

/* Answers that refuse a caller are read with the rest of what guards a route. */
static bool refuses_request(const Answer *answer)
{
    return answer->status >= 400 && answer->status != 401 && answer->status != 403 && answer->status != 500;
}

/* Most filters never do, and one may stand before hundreds of routes. */
static bool may_refuse_request(Reader *reader, const Typed *filter, const Frame *function)
{
    static const bool truths[] = {false, true};
    Reader *keeper = reader_keeper(reader);
    const bool *known =
        filter->arguments.count ? &truths[true] : usage_recall(&keeper->filters, filter->source);
    if (known)
        return *known;
    Usage *whole = usage_watch_part();
    Reader brief = reader_brief(pool_new(), keeper);
    brief.steps = HANDLER_STEPS;
    const Answers answers = answers_written(frame_copy(&brief, function), STYLE_CONTROLLER).answers;
    bool refuses = false;
    VEC_EACH (answer, answers)
        refuses |= refuses_request(answer);
    pool_free(brief.pool);
    usage_remember(keeper->pool, &keeper->filters, filter->source, &truths[refuses], whole);
    return refuses;
}

static void add_action_filters(Route *route, Reader *reader, const Handler *handler)
{
    const TypedList filters = handler->sketch ? (TypedList){0} : handler_filters(reader, handler);
    VEC_EACH (filter, filters) {
        Frame *function = frame_of_method(reader, *filter, "OnActionExecuting OnActionExecutionAsync");
        if (!function || (checks_model(reader, handler) && tests_only_model(function)) ||
            !may_refuse_request(reader, *filter, function))
            continue;
        const Answers answers = answers_written(function, STYLE_CONTROLLER).answers;
        VEC_EACH (written, answers) {
            Answer answer = *written;
            if (answer.way.invalid && tests_only_model(function))
                answer.causes |= CAUSE_BINDING;
            if (refuses_request(&answer) && (!answer.way.invalid || can_fail_binding(reader->pool, route)))
                add_filtered(route, reader, handler, &answer, answer.status == 404);
        }
    }
}

/* Whether it is a refusal of the request that this route gives no cause for. */
static bool is_idle(Pool *pool, const Route *route, const RouteResponse *response)
{
    if (response->causes & CAUSE_BINDING && !(response->causes & CAUSE_CODE))
        return !can_fail_binding(pool, route) && !can_fail_validation(route);
    return !route->request && !route->parameters.count && response->status == 400 &&
           (response->only_declared ? !route->responses_partial : response->causes == CAUSE_VALIDATION);
}

static void drop_idle_refusals(Pool *pool, Route *route)
{
    uint32_t kept = 0;
    VEC_EACH (response, route->responses)
        if (!is_idle(pool, route, response))
            route->responses.items[kept++] = *response;
    route->responses.count = kept;
}

static void add_binding(Route *route, Reader *reader, const Handler *handler, const Returns *returns)
{
    const Settings *settings = reader->settings;
    const bool binds = can_fail_binding(reader->pool, route), validates = can_fail_validation(route);
    const bool apart = handler->style == STYLE_MINIMAL; /* AddValidation answers in a way of its own */
    const RouteResponse unbound =
        binds || (validates && !apart) ? binding_failure(reader, handler, route->at) : (RouteResponse){0};
    /* A test's 400 may as well have a body of another kind: from code that was not followed, or from the page
     * that Development shows for the binder's exception. The first one tells whether a 400 is bare. */
    bool others = returns->opaque || settings->maps_exceptions ||
                  (unbound.body == BODY_NONE && !settings->quiet_bad_requests);
    VEC_EACH (answer, returns->possible)
        others |= answer->status == 400;
    const RouteResponse other = {.status = others && unbound.body != BODY_UNKNOWN ? 400 : 0, .at = route->at};
    add_implied(route, reader->pool, unbound.bare ? other : (RouteResponse){0}, 0);
    /* FastEndpoints answers a body that is not its JSON with 400, whatever its other errors have. */
    if (handler->style == STYLE_FAST && route->request && unbound.status != 400) {
        RouteResponse unread = unbound;
        unread.status = 400;
        add_implied(route, reader->pool, unread, CAUSE_BINDING);
        add_implied(route, reader->pool, unbound, validates ? CAUSE_VALIDATION : 0);
        return;
    }
    add_implied(route, reader->pool, unbound,
                (binds ? CAUSE_BINDING : 0) | (validates && !apart ? CAUSE_VALIDATION : 0));
    if (validates && apart && settings->validation.annotations)
        add_implied(route, reader->pool,
                    (RouteResponse){400, BODY_PROBLEM,
                                    settings->problem_details ? PROBLEM_JSON : "application/json",
                                    .at = route->at},
                    CAUSE_VALIDATION);
    add_implied(route, reader->pool, unbound.bare ? (RouteResponse){0} : other, 0);
}

void responses_add_implied(Route *route, Reader *reader, const Handler *handler, const Returns *returns)
{
    VEC_EACH (answer, handler->filtered)
        add_filtered(route, reader, handler, answer, false);
    add_action_filters(route, reader, handler);
    if (!handler->sketch)
        drop_idle_refusals(reader->pool, route);
    add_binding(route, reader, handler, returns);
    route_protect(route, reader, handler);
    VEC_EACH (answer, returns->possible) {
        RouteResponse response = response_of_answer(reader, handler, answer);
        response.origins.count = 0;
        if (answer->status != 400 && !responses_have(&route->responses, answer->status))
            add_implied(route, reader->pool, response, 0);
    }
}
