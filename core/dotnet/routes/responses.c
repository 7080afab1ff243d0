/* What really goes out for each answer: ASP.NET Core adds, and leaves out, bodies of its own. */
#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/refusals.h"
#include "core/dotnet/routes/schemas.h"
#include "core/openapi/choice.h"
#include "core/openapi/media.h"

#define JSON "application/json"

static RouteResponse with_body(RouteResponse response, BodyKind body, const char *media_type)
{
    response.body = body;
    response.media_type = media_type;
    return response;
}

RouteResponse response_without_body(const Settings *settings, int status, Location at)
{
    const RouteResponse response = {.status = status, .body = BODY_NONE, .at = at, .bare = true};
    if (status >= 400 && settings->pipeline && settings->pipeline->fills_errors)
        return with_body(response, BODY_PROBLEM, PROBLEM_JSON);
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
static const char *forced_media_type(const Reader *reader, const Handler *handler, const char *usual)
{
    VEC_EACH (attribute, handler->attributes) {
        const Expression first = attribute_argument(attribute, 0, "contentType");
        if (!text_is(attribute->name, "Produces") || !first.node || first.node->kind == CS_TYPEOF)
            continue;
        /* MVC passes over a type for which it has no formatter. */
        const char *type = text_of(first), *next = text_of(attribute_argument(attribute, 1, NULL));
        const bool unwritten = text_ends(type, "xml")
                                   ? !reader->settings->writes_xml
                                   : text_is(type, PLAIN_TEXT) && !text_is(usual, PLAIN_TEXT);
        return unwritten && next ? next : type ? type : HOLE;
    }
    return reader->settings->produces;
}

static const char *negotiated(const Reader *reader, const Handler *handler, const char *usual)
{
    const char *forced = forced_media_type(reader, handler, usual);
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
    /* A success in a class that derives from ProblemDetails is an envelope around its data. */
    const bool is_envelope =
        response.status && response.status < 400 && answer->value && answer->value->source;
    response.body = typed_is_problem(reader, answer->value) && !is_envelope ? BODY_PROBLEM : BODY_VALUE;
    response.media_type = media_type_of_value(reader, handler, answer);
    if (answer->value && response.body == BODY_VALUE && text_has(response.media_type, "json"))
        response.schema = answer->json ? schema_by_hand(reader, answer->json, AS_RESPONSE, answer->value)
                                       : schema_of(reader, answer->style, AS_RESPONSE, answer->value);
    /* Where MVC answers 204, a minimal handler writes null. */
    const bool writes_null = answer->style == STYLE_CONTROLLER
                                 ? reader->settings->writes_null
                                 : answer->style == STYLE_MINIMAL && answer->is_bare;
    if (response.schema && answer->value && writes_null && answer->value->nullable)
        response.schema = schema_or_null(reader->pool, response.schema);
    return response;
}

/* FastEndpoints' ErrorResponse, unless the service has picked another body. */
static RouteResponse deliver_errors(RouteResponse response, Reader *reader)
{
    static const char *const members[][2] = {
        {"StatusCode", "int"}, {"Message", "string"}, {"Errors", "IDictionary"}};
    const Pipeline *pipeline = reader->settings->pipeline ? reader->settings->pipeline : &(const Pipeline){0};
    Typed usual = {.name = "{}"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        vec_push(reader->pool, &usual.labels, members[i][0]);
        vec_push(reader->pool, &usual.arguments, typed_named(reader->pool, members[i][1], NULL));
    }
    const Typed *body = pipeline->errors.is_own ? pipeline->errors.body : typed_copy(reader->pool, &usual);
    const bool is_problem = reader->settings->fast.problem_details || typed_is_problem(reader, body);
    response.schema = body && !is_problem ? schema_of(reader, STYLE_FAST, AS_RESPONSE, body) : NULL;
    return with_body(response, is_problem ? BODY_PROBLEM : BODY_VALUE,
                     pipeline->errors.media_type ? pipeline->errors.media_type : PROBLEM_JSON);
}

static RouteResponse deliver(Reader *reader, const Handler *handler, const Answer *answer)
{
    const Settings *settings = reader->settings;
    const bool by_mvc = answer->style == STYLE_CONTROLLER;
    const RouteResponse response = {.status = answer->status,
                                    .at = answer->at,
                                    .has_location = answer->has_location,
                                    .untyped = answer->untyped};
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
        return deliver_errors(response, reader);
    case SENDS_SIGN_IN:
        return with_body(response, BODY_VALUE, JSON);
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

RouteResponse response_of_answer(Reader *reader, const Handler *handler, const Answer *answer)
{
    RouteResponse response = deliver(reader, handler, answer);
    static const Schema any_object = {.type = SCHEMA_OBJECT};
    if (response.body == BODY_PROBLEM && reader->settings->json[answer->style].numbers_as_text)
        response.schema = &any_object; /* its status is text too, unlike the usual problem's */
    response.causes = answer->causes;
    if (answer->origin)
        vec_push(reader->pool, &response.origins, answer->origin);
    return response;
}

bool responses_have(const RouteResponses *responses, int status)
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

static void add_origins(Pool *pool, RouteResponse *response, const RouteResponse *more)
{
    response->origins.capacity = response->origins.count; /* the routes of one handler share the array */
    VEC_EACH (origin, more->origins) {
        bool known = false;
        VEC_EACH (other, response->origins)
            known |= *other == *origin;
        if (!known)
            vec_push(pool, &response->origins, *origin);
    }
}

void responses_add(Pool *pool, RouteResponses *responses, RouteResponse response)
{
    VEC_EACH (other, *responses) {
        if (other->status != response.status || other->body != response.body ||
            (other->media_type != response.media_type && !text_is(other->media_type, response.media_type)))
            continue;
        other->has_location &= response.has_location;
        other->causes |= response.causes;
        add_origins(pool, other, &response);
        other->schema =
            other->schema && response.schema ? schema_either(pool, other->schema, response.schema) : NULL;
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

/* An empty list fits any other list of its status. */
static const Typed *fuller_value(const Answers *answers, const Answer *empty)
{
    VEC_EACH (answer, *answers)
        if (answer->status == empty->status && !answer->is_empty && typed_is_collection(answer->value))
            return answer->value;
    return empty->value;
}

/* A declaration is a claim: it tells that an error has a body, but not how that is written. An answer whose
 * status is computed tells that. */
static RouteResponse deliver_declared(Reader *reader, const Handler *handler, const Returns *returns,
                                      const Answer *answer)
{
    const Answers *const seen[] = {&returns->possible, &returns->returned};
    for (size_t i = 0; answer->status >= 400 && i < COUNT_OF(seen); i++) {
        VEC_EACH (other, *seen[i]) {
            Answer computed = *other;
            computed.status = answer->status;
            computed.at = answer->at;
            computed.origin = NULL;
            computed.causes = 0;
            if (other->status ? other->status == answer->status
                              : other->sends == SENDS_PROBLEM || typed_is_problem(reader, other->value))
                return response_of_answer(reader, handler, &computed);
        }
    }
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
        if (answer.is_empty)
            answer.value = fuller_value(&returns->returned, &answer);
        if (answer.way.invalid && model_is_checked_first(reader, handler))
            add_model_refusal(&responses, reader, handler, answer.at);
        else if (answer.status)
            responses_add(reader->pool, &responses, response_of_answer(reader, handler, &answer));
    }
    VEC_EACH (answer, typed) {
        if (!answer->status || responses_have(&responses, answer->status))
            continue;
        RouteResponse response = response_of_answer(reader, handler, answer);
        response.only_declared = !returns->opaque && !returns->abridged;
        responses_add(reader->pool, &responses, response);
    }
    const bool settled = has_success(&responses) && !returns->opaque;
    const Typed *value = typed_is(type, "ActionResult") ? typed_argument(type, 0) : handler->response;
    VEC_EACH (declared, handler->declared) {
        Answer answer = *declared;
        if (answer.sends == SENDS_UNKNOWN && answer.status == 200 && value) {
            answer.sends = SENDS_VALUE;
            answer.value = value;
        }
        if (responses_have(&responses, answer.status))
            continue;
        RouteResponse response = deliver_declared(reader, handler, returns, &answer);
        response.implied = answer.status == 500; /* the usual claim of a catch-all, which nothing provokes */
        response.only_declared = true;
        response.contradicted = settled && answer.status / 100 == 2;
        responses_add(reader->pool, &responses, response);
    }
    if (frame && value && returns->opaque && !has_success(&responses))
        responses_add(reader->pool, &responses,
                      response_of_answer(reader, handler,
                                         &(Answer){200, SENDS_VALUE, handler->style, value,
                                                   .at = frame_location(frame, frame->member->line)}));
    return responses;
}
