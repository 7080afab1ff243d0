/* What really goes out for each answer: ASP.NET Core adds, and leaves out, bodies of its own. */
#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/schemas.h"
#include "core/openapi/media.h"

#define JSON "application/json"
#define PROBLEM_JSON "application/problem+json"
#define PLAIN_TEXT "text/plain"

static RouteResponse with_body(RouteResponse response, BodyKind body, const char *media_type)
{
    response.body = body;
    response.media_type = media_type;
    return response;
}

RouteResponse response_without_body(const Settings *settings, int status, Location at)
{
    const RouteResponse response = {.status = status, .body = BODY_NONE, .at = at, .bare = true};
    if (status < 400 || settings->status_pages == PAGES_NONE)
        return response;
    if (settings->status_pages == PAGES_CUSTOM)
        return with_body(response, BODY_UNKNOWN, NULL);
    return settings->problem_details ? with_body(response, BODY_PROBLEM, PROBLEM_JSON)
                                     : with_body(response, BODY_VALUE, PLAIN_TEXT);
}

/* MVC's writer of problems takes on every controller, and writes only for an
 * [ApiController]. */
RouteResponse response_left_empty(const Settings *settings, const Handler *handler, int status, Location at)
{
    const RouteResponse response = response_without_body(settings, status, at);
    const bool unwritten =
        handler->style == STYLE_CONTROLLER && (!handler->api_controller || settings->bare_client_errors);
    return unwritten && response.body == BODY_PROBLEM ? with_body(response, BODY_NONE, NULL) : response;
}

/* The media type that a [Produces] forces on a controller's objects; HOLE if it is not known; else NULL. */
static const char *forced_media_type(const Reader *reader, const Handler *handler)
{
    VEC_EACH (attribute, handler->attributes) {
        const Expression first = attribute_argument(attribute, 0, "contentType");
        if (text_is(attribute->name, "Produces") && first.node && first.node->kind != CS_TYPEOF)
            return text_of(first) ? text_of(first) : HOLE;
    }
    return reader->settings->produces;
}

static const char *negotiated(const Reader *reader, const Handler *handler, const char *usual)
{
    const char *forced = forced_media_type(reader, handler);
    if (!forced || (text_is(usual, PROBLEM_JSON) && text_is(forced, PROBLEM_JSON)))
        return usual;
    return text_has(forced, HOLE) ? NULL : media_bare(reader->pool, forced);
}

static const char *media_type_of_value(Reader *reader, const Handler *handler, const Answer *answer)
{
    const bool known = answer->value && !typed_is(answer->value, "object dynamic");
    const bool text = typed_is(answer->value, "string");
    if (answer->media_type || answer->is_json || answer->style == STYLE_FAST)
        return answer->media_type ? answer->media_type : JSON;
    if (answer->style == STYLE_MINIMAL && answer->is_bare)
        return text ? PLAIN_TEXT : known ? JSON : NULL;
    if (answer->style == STYLE_MINIMAL)
        return JSON;
    if (typed_is_problem(reader, answer->value))
        return negotiated(reader, handler, PROBLEM_JSON);
    if (typed_is(answer->value, "Stream FileStream MemoryStream"))
        return NULL;
    if (reader->settings->strings_as_json || (known && !text))
        return negotiated(reader, handler, JSON);
    return negotiated(reader, handler, text ? PLAIN_TEXT : NULL);
}

static RouteResponse deliver_value(RouteResponse response, Reader *reader, const Handler *handler,
                                   const Answer *answer)
{
    response.body = typed_is_problem(reader, answer->value) ? BODY_PROBLEM : BODY_VALUE;
    response.media_type = media_type_of_value(reader, handler, answer);
    if (answer->value && response.body == BODY_VALUE && text_has(response.media_type, "json"))
        response.schema = schema_of(reader, answer->style, AS_RESPONSE, answer->value);
    return response;
}

static RouteResponse deliver_errors(RouteResponse response, const Settings *settings)
{
    return with_body(response, settings->fast.problem_details ? BODY_PROBLEM : BODY_VALUE, PROBLEM_JSON);
}

RouteResponse response_of_answer(Reader *reader, const Handler *handler, const Answer *answer)
{
    const Settings *settings = reader->settings;
    const bool by_mvc = answer->style == STYLE_CONTROLLER;
    const RouteResponse response = {
        .status = answer->status, .at = answer->at, .has_location = answer->has_location};
    if (answer->status == 204 || answer->status / 100 == 3 ||
        (answer->status < 400 && answer->sends == SENDS_EMPTY))
        return with_body(response, BODY_NONE, NULL);
    switch (answer->sends) {
    case SENDS_VALUE:
        return deliver_value(response, reader, handler, answer);
    case SENDS_PROBLEM:
        return with_body(response, BODY_PROBLEM,
                         by_mvc ? negotiated(reader, handler, PROBLEM_JSON) : PROBLEM_JSON);
    case SENDS_ERRORS:
        return deliver_errors(response, settings);
    case SENDS_TEXT:
        return with_body(response, BODY_VALUE, answer->media_type ? answer->media_type : PLAIN_TEXT);
    case SENDS_FILE:
    case SENDS_PAGE:
        return with_body(response, BODY_VALUE, answer->media_type);
    case SENDS_EMPTY:
        return response_left_empty(settings, handler, answer->status, answer->at);
    case SENDS_NOTHING:
        /* FastEndpoints starts the response, so no middleware can add to it. */
        if (answer->status < 400 || answer->style == STYLE_FAST)
            return with_body(response, BODY_NONE, NULL);
        if (by_mvc && handler->api_controller && !settings->bare_client_errors)
            return with_body(response, BODY_PROBLEM, negotiated(reader, handler, PROBLEM_JSON));
        return response_left_empty(settings, handler, answer->status, answer->at);
    default:
        return response;
    }
}

static bool has_status(const RouteResponses *responses, int status)
{
    VEC_EACH (response, *responses)
        if (response->status == status)
            return true;
    return false;
}

static bool has_success(const RouteResponses *responses)
{
    VEC_EACH (response, *responses)
        if (response->status / 100 == 2)
            return true;
    return false;
}

/* Keeps them by status, and once each: a status has several only where their bodies differ. */
static void add_response(Pool *pool, RouteResponses *responses, RouteResponse response)
{
    VEC_EACH (other, *responses) {
        if (other->status != response.status || other->body != response.body ||
            (other->media_type != response.media_type && !text_is(other->media_type, response.media_type)))
            continue;
        other->has_location &= response.has_location;
        if (other->schema != response.schema &&
            !(other->schema && response.schema && other->schema->type == response.schema->type &&
              other->schema->type != SCHEMA_OBJECT &&
              (!other->schema->items || other->schema->items == response.schema->items)))
            other->schema = NULL;
        return;
    }
    vec_push(pool, responses, response);
    for (RouteResponse *at = &vec_last(responses); at > responses->items && at[-1].status > response.status;
         at--) {
        at[0] = at[-1];
        at[-1] = response;
    }
}

/* The type that a declaration gives a value whose own type is not known. */
static const Typed *declared_value(const Answers *answers, int status)
{
    VEC_EACH (answer, *answers)
        if (answer->status == status && answer->sends == SENDS_VALUE && answer->value)
            return answer->value;
    return NULL;
}

/* A declaration is a claim: it tells that an error has a body, but not how that is written. */
static RouteResponse deliver_declared(Reader *reader, const Handler *handler, const Answer *answer)
{
    RouteResponse response = response_of_answer(reader, handler, answer);
    if (answer->status >= 400 && answer->sends == SENDS_NOTHING) {
        response.body = BODY_UNKNOWN;
        response.bare = false;
    }
    if (answer->status >= 400 || typed_is(answer->value, "string"))
        response.media_type = answer->media_type;
    return response;
}

RouteResponses responses_of(Reader *reader, const Handler *handler, const Returns *returns)
{
    RouteResponses responses = {0};
    Answers typed = {0};
    const Frame *frame = handler->frame;
    const Typed *type = frame ? typed_bind(frame, frame->member->type) : NULL;
    if (frame)
        answers_of_type(&typed, reader, type, frame_location(frame, frame->member->line));
    VEC_EACH (returned, returns->returned) {
        Answer answer = *returned;
        const Typed *exact = declared_value(&typed, answer.status);
        if (answer.sends == SENDS_VALUE && !answer.value)
            answer.value = exact ? exact : declared_value(&handler->declared, answer.status);
        if (answer.status)
            add_response(reader->pool, &responses, response_of_answer(reader, handler, &answer));
    }
    VEC_EACH (answer, typed)
        if (answer->status && !has_status(&responses, answer->status))
            add_response(reader->pool, &responses, response_of_answer(reader, handler, answer));
    const bool settled = has_success(&responses) && !returns->opaque;
    const Typed *value = typed_is(type, "ActionResult") ? typed_argument(type, 0) : handler->response;
    VEC_EACH (declared, handler->declared) {
        Answer answer = *declared;
        if (answer.sends == SENDS_UNKNOWN && answer.status == 200 && value) {
            answer.sends = SENDS_VALUE;
            answer.value = value;
        }
        if (has_status(&responses, answer.status))
            continue;
        RouteResponse response = deliver_declared(reader, handler, &answer);
        response.only_declared = true;
        response.contradicted = settled && answer.status / 100 == 2;
        add_response(reader->pool, &responses, response);
    }
    if (frame && value && returns->opaque && !has_success(&responses))
        add_response(reader->pool, &responses,
                     response_of_answer(reader, handler,
                                        &(Answer){200, SENDS_VALUE, handler->style, value,
                                                  .at = frame_location(frame, frame->member->line)}));
    return responses;
}

static bool can_fail_binding(const Route *route)
{
    VEC_EACH (parameter, route->parameters)
        if (parameter->place == IN_PATH
                ? parameter->schema &&
                      (parameter->schema->type != SCHEMA_STRING || parameter->schema->format) &&
                      !text_has(route->pattern, ":")
                : parameter->required || (parameter->schema && parameter->schema->type != SCHEMA_STRING))
            return true;
    return route->request;
}

/* The answer to a request that cannot be bound, in Development; status 0 where that is no 400. */
static RouteResponse binding_failure(Reader *reader, const Handler *handler, Location at)
{
    const Settings *settings = reader->settings;
    const RouteResponse response = {.status = 400, .at = at};
    if (handler->style == STYLE_FAST)
        return deliver_errors(response, settings);
    if (handler->style == STYLE_CONTROLLER) {
        if (!handler->api_controller || settings->no_model_state_filter)
            return (RouteResponse){0};
        return settings->own_model_state_response
                   ? response
                   : with_body(response, BODY_PROBLEM, negotiated(reader, handler, PROBLEM_JSON));
    }
    if (settings->quiet_bad_requests)
        return response_without_body(settings, 400, at);
    if (settings->exception_handler || settings->maps_exceptions)
        return (RouteResponse){0};
    return settings->problem_details ? with_body(response, BODY_PROBLEM, PROBLEM_JSON)
                                     : with_body(response, BODY_VALUE, PLAIN_TEXT);
}

static void add_implied(Route *route, Pool *pool, RouteResponse response)
{
    response.implied = true;
    if (response.status)
        vec_push(pool, &route->responses, response);
}

void responses_add_implied(Route *route, Reader *reader, const Handler *handler, const Returns *returns)
{
    /* A filter that refuses a request's body is as good as the handler's own check. */
    VEC_EACH (answer, handler->filtered) {
        RouteResponse response = response_of_answer(reader, handler, answer);
        response.implied = !route->request || (answer->status != 400 && answer->status != 422) ||
                           has_status(&route->responses, answer->status);
        add_response(reader->pool, &route->responses, response);
    }
    const RouteResponse unbound =
        can_fail_binding(route) ? binding_failure(reader, handler, route->at) : (RouteResponse){0};
    add_implied(route, reader->pool, unbound);
    /* A test's 400 may as well come from code that was not followed, with a body of another kind. */
    if (unbound.body != BODY_UNKNOWN && (returns->opaque || reader->settings->maps_exceptions))
        add_implied(route, reader->pool, (RouteResponse){.status = 400, .at = route->at});
    if (route->secured && !reader->settings->challenges_with_redirect)
        add_implied(route, reader->pool, response_left_empty(reader->settings, handler, 401, route->at));
    /* Not 400: an implied one means the binder's. */
    VEC_EACH (answer, returns->possible)
        if (answer->status != 400 && !has_status(&route->responses, answer->status))
            add_implied(route, reader->pool, response_of_answer(reader, handler, answer));
}
