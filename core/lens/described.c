#include "core/lens/described.h"

#include "core/base/text.h"
#include "core/lens/router.h"
#include "core/openapi/choice.h"

typedef struct {
    Pool *pool;
    Contract *contract;
    Map positions; /* of the operations, by method and path */
    const Schema *problem, *loose_problem;
} Description;

/* ASP.NET Core always writes `status` into what it sends as a problem. Which of the others are set is not
 * followed. */
static const Schema *problem_schema(Pool *pool, bool has_status)
{
    static const Schema text = {.type = SCHEMA_STRING, .nullable = true};
    static const Schema code = {.type = SCHEMA_INTEGER, .format = "int32"};
    static const char *const names[] = {"type", "title", "status", "detail", "instance"};
    Schema *schema = POOL_NEW(pool, Schema);
    *schema = (Schema){.type = SCHEMA_OBJECT, .type_name = has_status ? "ProblemDetails" : "Problem"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const bool status = text_is(names[i], "status");
        vec_push(pool, &schema->members,
                 (SchemaMember){names[i], status ? &code : &text, .required = status && has_status,
                                .null_unproven = !status});
    }
    return schema;
}

static const Schema *body_schema(const Description *description, const RouteResponse *sent)
{
    static const Schema text = {.type = SCHEMA_STRING};
    static const Schema file = {.type = SCHEMA_STRING, .format = "binary"};
    static const Schema unknown = {.nullable = true, .unknown = "the type of the value could not be told"};
    if (sent->schema)
        return sent->schema;
    if (sent->body == BODY_PROBLEM)
        return text_has(sent->media_type, "problem+") ? description->problem : description->loose_problem;
    if (!sent->media_type || text_has(sent->media_type, "json"))
        return &unknown;
    return text_starts(sent->media_type, "text/") ? &text : &file;
}

static void add_content(Pool *pool, Contents *contents, const char *media_type, const Schema *schema)
{
    VEC_EACH (content, *contents) {
        if (text_is(content->media_type, media_type)) {
            content->schema = schema_either(pool, content->schema, schema);
            return;
        }
    }
    vec_push(pool, contents, (Content){.media_type = media_type, .schema = schema});
}

static Response *response_for(Pool *pool, Operation *operation, const RouteResponse *sent)
{
    const char *status = pool_format(pool, "%d", sent->status);
    VEC_EACH (response, operation->responses)
        if (text_is(response->status, status))
            return response;
    Response response = {.status = status, .at = sent->at, .implied = true};
    if (sent->has_location)
        vec_push(pool, &response.headers, (ResponseHeader){"Location", true, .at = sent->at});
    vec_push(pool, &operation->responses, response);
    return &vec_last(&operation->responses);
}

static void add_response(const Description *description, Operation *operation, const RouteResponse *sent)
{
    Response *response = response_for(description->pool, operation, sent);
    if (response->implied && !sent->implied)
        response->at = sent->at;
    response->implied &= sent->implied;
    if (!sent->has_location)
        response->headers.count = 0;
    if (sent->body == BODY_UNKNOWN)
        response->unfollowed = true;
    else if (sent->body == BODY_NONE || text_is(operation->method, "HEAD"))
        response->may_be_empty = true;
    else
        add_content(description->pool, &response->contents, sent->media_type ? sent->media_type : "*/*",
                    body_schema(description, sent));
}

static Operation *operation_for(Description *description, const Route *route)
{
    Pool *pool = description->pool;
    Contract *contract = description->contract;
    const char *method = route->method ? route->method : "GET";
    void **slot = map_slot(pool, &description->positions,
                           text_concat(pool, method, template_shape(pool, route->path), NULL));
    if (!*slot) {
        *slot = pool_copy(pool, &contract->operations.count, sizeof contract->operations.count);
        vec_push(pool, &contract->operations,
                 (Operation){.method = method,
                             .path = route->path,
                             .id = route->name,
                             .at = route->at,
                             .parameters = route->parameters,
                             .request_required = route->request && !route->request_optional,
                             .secured = route->secured,
                             .security = route->security,
                             .route = route});
    }
    return &contract->operations.items[*(const uint32_t *)*slot];
}

static void add_route(Description *description, const Route *route)
{
    Operation *operation = operation_for(description, route);
    if (route->request)
        add_content(description->pool, &operation->request,
                    route->request_media_type ? route->request_media_type : "application/json",
                    route->request);
    bool answers = false;
    VEC_EACH (sent, route->responses) {
        if (!sent->contradicted)
            add_response(description, operation, sent);
        answers |= sent->status < 400 && !sent->contradicted;
    }
    operation->responses_partial |= !answers || route->responses_partial;
}

static int by_status(const void *a, const void *b)
{
    return strcmp(((const Response *)a)->status, ((const Response *)b)->status);
}

const Contract *contract_of_service(Pool *pool, const Service *service)
{
    Description description = {pool, POOL_NEW(pool, Contract), .problem = problem_schema(pool, true),
                               .loose_problem = problem_schema(pool, false)};
    Contract *contract = description.contract;
    *contract = (Contract){.title = service->name, .version = "1.0.0", .incomplete = service->routes_partial};
    vec_push(pool, &contract->base_paths, "");
    VEC_EACH (route, service->routes)
        if (route->kind == ROUTE_API && !text_has(route->path, HOLE))
            add_route(&description, route);
    VEC_EACH (operation, contract->operations)
        vec_sort(&operation->responses, by_status);
    return contract;
}
