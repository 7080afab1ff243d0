#include "core/dotnet/routes/access/identity.h"

#include "core/dotnet/routes/access/protect.h"
#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/routes/pattern.h"

#define TOKENS "tokenType accessToken expiresIn:integer refreshToken"
#define INFO "email isEmailConfirmed:boolean"

typedef enum {
    REFUSES_NOT,
    REFUSES_INVALID,
    REFUSES_WITH_PROBLEM,
    REFUSES_BARELY,
    REFUSES_BY_SCHEME
} Refuses;

/* A shape is its members: text unless a type follows, and required unless `?` comes first. */
typedef struct {
    const char *method, *path, *name;
    const char *request, *response;
    Refuses refuses;
    bool needs_code; /* it succeeds only with a code that was sent by mail, or a token */
} IdentityRoute;

static const IdentityRoute identity_routes[] = {
    {"POST", "register", "Register", "email password", NULL, REFUSES_INVALID, false},
    {"POST", "login", "Login", "email password ?twoFactorCode ?twoFactorRecoveryCode", TOKENS,
     REFUSES_WITH_PROBLEM, false},
    {"POST", "refresh", "Refresh", "refreshToken", TOKENS, REFUSES_BY_SCHEME, true},
    {"GET", "confirmEmail", "ConfirmEmail", "userId code ?changedEmail", NULL, REFUSES_BARELY, true},
    {"POST", "resendConfirmationEmail", "ResendConfirmationEmail", "email", NULL, REFUSES_NOT, false},
    {"POST", "forgotPassword", "ForgotPassword", "email", NULL, REFUSES_NOT, false},
    {"POST", "resetPassword", "ResetPassword", "email resetCode newPassword", NULL, REFUSES_INVALID, true},
    {"POST", "manage/2fa", "ManageTwoFactor",
     "?enable:boolean ?twoFactorCode ?resetSharedKey:boolean ?resetRecoveryCodes:boolean "
     "?forgetMachine:boolean",
     "sharedKey recoveryCodesLeft:integer ?recoveryCodes:list isTwoFactorEnabled:boolean "
     "isMachineRemembered:boolean",
     REFUSES_INVALID, false},
    {"GET", "manage/info", "GetInfo", NULL, INFO, REFUSES_NOT, false},
    {"POST", "manage/info", "UpdateInfo", "?newEmail ?newPassword ?oldPassword", INFO, REFUSES_INVALID,
     false},
};

static const Schema *schema_of_member(Pool *pool, const char *member)
{
    static const Schema text = {.type = SCHEMA_STRING}, list = {SCHEMA_ARRAY, true, .items = &text};
    if (text_ends(member, ":list"))
        return &list;
    Schema *schema = POOL_NEW(pool, Schema);
    schema->type = text_ends(member, ":boolean")   ? SCHEMA_BOOLEAN
                   : text_ends(member, ":integer") ? SCHEMA_INTEGER
                                                   : SCHEMA_STRING;
    if (schema->type == SCHEMA_BOOLEAN && *member == '?')
        schema->source = doc_with(pool, NULL, "default", doc_scalar(pool, DOC_BOOL, "false"));
    return schema;
}

static const Schema *schema_of_shape(Pool *pool, const char *shape)
{
    Schema *schema = pool_copy(pool, &(Schema){.type = SCHEMA_OBJECT}, sizeof(Schema));
    const Strings members = text_split(pool, shape, ' ');
    VEC_EACH (member, members) {
        const char *name = *member + (**member == '?');
        vec_push(pool, &schema->members,
                 (SchemaMember){pool_strndup(pool, name, strcspn(name, ":")), schema_of_member(pool, *member),
                                .required = name == *member});
    }
    return schema;
}

static void add_request(Route *route, Pool *pool, const char *shape)
{
    const Schema *schema = schema_of_shape(pool, shape);
    if (text_is(route->method, "POST")) {
        route->request = schema;
        route->request_media_type = "application/json";
        return;
    }
    VEC_EACH (member, schema->members)
        vec_push(pool, &route->parameters,
                 (Parameter){member->name, IN_QUERY, member->required, .schema = member->schema});
}

/* Without a bearer scheme, signing in works only with a cookie, which has to be asked for. */
static void add_cookie_switch(Route *route, Pool *pool, bool required)
{
    Parameter parameter = {"useCookies", IN_QUERY, required, .schema = schema_of_member(pool, ":boolean")};
    if (required)
        vec_push(pool, &parameter.examples, (Example){.value = doc_scalar(pool, DOC_BOOL, "true")});
    vec_push(pool, &route->parameters, parameter);
}

static bool has_bearer(const Reader *reader)
{
    return startup_find(reader->settings->security->startup, "AddIdentityApiEndpoints AddBearerToken");
}

static void add_refusal(Route *route, Reader *reader, const Handler *handler, Refuses refuses)
{
    Answer answer = {refuses == REFUSES_INVALID ? 400 : 401,
                     refuses == REFUSES_BARELY ? SENDS_EMPTY : SENDS_PROBLEM, STYLE_MINIMAL, .at = route->at};
    if (refuses == REFUSES_BY_SCHEME)
        answer = scheme_answer(reader->settings->security, NULL, 401, true);
    RouteResponse response = response_of_answer(reader, handler, &answer);
    response.at = route->at;
    response.causes = CAUSE_CODE;
    vec_push(reader->pool, &route->responses, response);
}

static void describe(Route *route, Reader *reader, const Handler *handler, const IdentityRoute *known)
{
    Pool *pool = reader->pool;
    const Security *security = reader->settings->security;
    const bool signs_in = text_is(known->path, "login");
    RouteResponse success = {200, BODY_NONE, .at = route->at, .causes = CAUSE_CODE};
    if (known->response && (has_bearer(reader) || !signs_in))
        success = (RouteResponse){
            200,       BODY_VALUE,          "application/json", schema_of_shape(pool, known->response),
            route->at, .causes = CAUSE_CODE};
    else if (text_is(known->path, "confirmEmail"))
        success = (RouteResponse){200, BODY_VALUE, "text/plain", .at = route->at};
    success.implied = known->needs_code || (signs_in && security->confirms_accounts);
    vec_push(pool, &route->responses, success);
    if (known->request)
        add_request(route, pool, known->request);
    if (signs_in)
        add_cookie_switch(route, pool, !has_bearer(reader));
    if (known->refuses)
        add_refusal(route, reader, handler, known->refuses);
}

/* The store throws on an id that is not of its key's type. */
static void add_id_example(Route *route, Reader *reader, const StartupCall *call)
{
    const CsTypeRefs *types = call->call->callee->type_arguments;
    const Typed *user = types ? typed_bind(frame_new(reader, call->scope, NULL), types->items[0]) : NULL;
    const bool counted = typed_is(typed_argument(typed_root(reader, user), 0), "int long");
    VEC_EACH (parameter, route->parameters)
        if (text_is(parameter->name, "userId"))
            vec_push(reader->pool, &parameter->examples,
                     (Example){.value = doc_scalar(reader->pool, DOC_STRING,
                                                   counted ? "1" : "00000000-0000-4000-8000-000000000001")});
}

void identity_routes_add(Findings *findings, Reader *reader, const MappedRoute *mapped)
{
    static const CsNodes none;
    const Location at = {mapped->call.scope.decl->file->path, mapped->call.call->line};
    for (const IdentityRoute *known = identity_routes; known < identity_routes + COUNT_OF(identity_routes);
         known++) {
        Handler handler = {.style = STYLE_MINIMAL, .api_controller = true};
        findings_add_other(findings, reader->pool, pattern_join(reader->pool, mapped->pattern, known->path),
                           at);
        if (known->refuses == REFUSES_BY_SCHEME && !has_bearer(reader)) /* it can only fail */
            continue;
        Route *route = &vec_last(&findings->routes);
        route->kind = ROUTE_API;
        route->method = known->method;
        route->name = known->name;
        VEC_EACH (convention, mapped->conventions)
            handler_read_convention(
                &handler, (Expression){convention->call, frame_new(reader, convention->scope, NULL)});
        if (text_starts(known->path, "manage/"))
            vec_push(reader->pool, &handler.attributes,
                     (Attribute){"RequireAuthorization", .arguments = &none});
        describe(route, reader, &handler, known);
        add_id_example(route, reader, &mapped->call);
        route_protect(route, reader, &handler);
    }
}
