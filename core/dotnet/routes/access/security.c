#include "core/dotnet/routes/access/security.h"

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/access/credentials.h"

#include <stdlib.h>

#define SETS_OPTIONS                                                                                         \
    "AddAuthentication AddAuthorization AddAuthorizationCore AddJwtBearer AddAuthenticationJwtBearer "       \
    "AddCookie ConfigureApplicationCookie AddControllers AddControllersWithViews AddMvc AddMvcCore "         \
    "AddMvcOptions UseFastEndpoints MapFastEndpoints AddIdentity AddIdentityCore AddIdentityApiEndpoints"
#define OPTIONS                                                                                              \
    "AuthenticationOptions AuthorizationOptions JwtBearerOptions CookieAuthenticationOptions MvcOptions "    \
    "IdentityOptions"
#define FILTERS                                                                                              \
    "OnAuthorization OnAuthorizationAsync OnResourceExecuting OnResourceExecutionAsync OnActionExecuting "   \
    "OnActionExecutionAsync Invoke InvokeAsync PreProcessAsync"

typedef struct {
    Security *security;
    Reader *reader;
    SignIn kind; /* of the options being set */
} Scan;

bool is_requirement(Expression value)
{
    const Typed *type = value.node->kind == CS_NEW ? typed_bind(value.frame, value.node->type) : NULL;
    const Typed *root = typed_root(value.frame->reader, type);
    return typed_as(value.frame->reader, type, "IAuthorizationRequirement") ||
           (root && sounds_like_requirement(root->name));
}

static bool read_rule(void *context, const Place *place)
{
    Policy *policy = context;
    const CsNode *node = place->at.node;
    const char *name = node->kind == CS_NEW && node->type ? node->type->name : name_of(node);
    if (node->kind != CS_CALL && node->kind != CS_NEW)
        return true;
    const bool names_schemes = text_among(name, "AuthorizationPolicyBuilder AddAuthenticationSchemes") ||
                               text_is(name_of(receiver_of(place->at).node), "AuthenticationSchemes");
    if (names_schemes && node->list.count)
        policy->scheme = scheme_name_of((Expression){vec_last(&node->list)->value, place->at.frame});
    const bool restricts =
        text_is(name, "AddRequirements") || is_requirement(place->at) || sounds_like_demand(name);
    policy->restricts |= restricts;
    return !(restricts && node->kind == CS_NEW) && !text_is(name, "RequireAssertion");
}

Policy policy_of(Expression definition)
{
    Policy policy = {.definition = definition};
    walk_reached(frame_of_code(definition), read_rule, &policy);
    return policy;
}

static Policy *new_policy(Expression definition)
{
    if (!definition.node || definition.node->kind == CS_NULL)
        return NULL;
    const Policy policy = policy_of(definition);
    return pool_copy(definition.frame->reader->pool, &policy, sizeof policy);
}

static void add_policy(Security *security, const StartupCall *noted, Expression call)
{
    Pool *pool = call.frame->reader->pool;
    Policy *policy = new_policy((Expression){vec_last(&call.node->list)->value, call.frame});
    if (text_among(noted->name, "AddDefaultPolicy SetDefaultPolicy"))
        security->default_policy = policy;
    else if (text_among(noted->name, "AddFallbackPolicy SetFallbackPolicy"))
        security->fallback_policy = policy;
    if (!policy || call.node->list.count < 2)
        return;
    policy->name = argument_of(call, 0);
    policy->noted = noted;
    const char *name = noted->texts.count ? noted->texts.items[0] : NULL;
    if (name && !text_has(name, HOLE))
        map_put(pool, &security->policies, text_lower(pool, name), policy);
    else if (policy->restricts)
        vec_push(pool, &security->unnamed, policy);
}

const Typed *type_given(Frame *frame, const CsTypeRefs *type_arguments, const CsNodes *arguments)
{
    if (type_arguments && type_arguments->count)
        return typed_bind(frame, vec_last(type_arguments));
    VEC_EACH (argument, *arguments) {
        const CsNode *value = (*argument)->value;
        if (value->kind == CS_TYPEOF || value->kind == CS_NEW)
            return typed_bind(frame, value->type);
    }
    return NULL;
}

Frame *guard_method(Frame *site, const Typed *type, const CsNodes *arguments)
{
    Frame *method = type && type->source ? frame_of_method(site->reader, type, FILTERS) : NULL;
    if (!method || !refusal_anywhere(method, 0).found)
        return NULL;
    method->caller = frame_of_object(site, type, arguments);
    return method;
}

static Frame *guard_of_call(Expression call)
{
    static const CsNodes none;
    const CsNode *last = call.node->list.count ? vec_last(&call.node->list)->value : NULL;
    if (!text_is(name_of(call.node), "Use"))
        return guard_method(call.frame,
                            type_given(call.frame, call.node->callee->type_arguments, &call.node->list),
                            last && last->kind == CS_NEW ? &last->list : &none);
    Frame *function = frame_of_code((Expression){last, call.frame});
    return refusal_anywhere(function, 0).found ? function : NULL;
}

static void add_everywhere(Scan *scan, Style style, const char *name, Expression call)
{
    vec_push(scan->reader->pool, &scan->security->everywhere[style],
             (Attribute){.name = name, .arguments = &call.node->list, .frame = call.frame});
}

static void add_filter(Scan *scan, Style style, Expression call)
{
    const Typed *type = type_given(call.frame, call.node->callee->type_arguments, &call.node->list);
    const Expression first = argument_of(call, 0);
    Frame *guard = guard_of_call(call);
    if (typed_is(type, "AuthorizeFilter"))
        add_everywhere(scan, style, "RequireAuthorization",
                       first.node && first.node->kind == CS_NEW
                           ? first
                           : expression_of_text(call.frame, "")); /* which has no arguments */
    else if (guard)
        vec_push(scan->reader->pool, &scan->security->guards[style], (Guard){.frame = guard});
}

/* FastEndpoints' configurator is run for every endpoint. What it does only for some is left out. */
static bool read_configurator(void *context, const Place *place)
{
    const char *name = place->at.node->kind == CS_CALL ? name_of(place->at.node) : NULL;
    if (text_among(name, "PreProcessor PreProcessors"))
        add_filter(context, STYLE_FAST, place->at);
    else if (name)
        add_everywhere(context, STYLE_FAST, name, place->at);
    return place->at.node->kind != CS_IF;
}

static bool read_option(void *context, const Place *place)
{
    Scan *scan = context;
    const CsNode *node = place->at.node;
    if (node->kind == CS_CALL && text_is(name_of(receiver_of(place->at).node), "Filters") &&
        text_among(name_of(node), "Add AddService Insert")) {
        add_filter(scan, STYLE_CONTROLLER, place->at);
        return false;
    }
    if (node->kind != CS_ASSIGN)
        return node->kind != CS_NEW || !node->type ||
               text_among(node->type->name, "JwtBearerEvents CookieAuthenticationEvents");
    const char *option = name_of(node->left);
    const Expression value = {node->right, place->at.frame};
    if (text_is(option, "DefaultPolicy"))
        scan->security->default_policy = new_policy(value);
    else if (text_is(option, "FallbackPolicy"))
        scan->security->fallback_policy =
            text_is(name_of(node->right), "DefaultPolicy") && scan->security->default_policy
                ? scan->security->default_policy
                : new_policy(value);
    else if (text_among(option, "PermissionsClaimType ScopeClaimType"))
        *(text_is(option, "ScopeClaimType") ? &scan->security->scope_claim
                                            : &scan->security->permission_claim) = claim_type_of(value);
    else if (text_among(option, "RequireConfirmedAccount RequireConfirmedEmail RequireConfirmedPhoneNumber"))
        scan->security->confirms_accounts |= node->right->kind != CS_FALSE;
    else if (text_is(option, "Configurator"))
        walk_reached(frame_of_code(value), read_configurator, scan);
    else
        security_set_scheme_option(scan->security, scan->kind, place->at);
    return text_is(option, "Events") || node->right->kind == CS_ASSIGN;
}

static void read_options(Scan *scan, Expression call, const char *configured)
{
    scan->kind = sign_in_configured_by(configured);
    VEC_EACH (argument, call.node->list) {
        Frame *function = frame_of_function(call, *argument);
        if (function)
            walk_reached(function, read_option, scan);
    }
}

/* A class such as `JwtSetup : IConfigureNamedOptions<JwtBearerOptions>`. */
static void read_options_class(Scan *scan, const Typed *type)
{
    if (!type || !type->source)
        return;
    VEC_EACH (base, type->source->parts.items[0]->bases) {
        const char *options = (*base)->arguments.count ? (*base)->arguments.items[0]->name : NULL;
        scan->kind = sign_in_configured_by(options);
        if (text_among(options, OPTIONS))
            VEC_EACH (method, *cs_members(scan->reader->program, type->source, "Configure"))
                walk_reached(frame_of_member(scan->reader, type, type, method->member), read_option, scan);
    }
}

static Frame *predicate_around(Reader *reader, const Startup *startup, const StartupCall *inner)
{
    VEC_EACH (call, startup->calls)
        if (text_among(call->name, "UseWhen MapWhen") && call->scope.decl == inner->scope.decl &&
            call->call->list.count == 2 && call->call->list.items[1]->start <= inner->call->start &&
            inner->call->end <= call->call->end)
            return frame_of_code(
                argument_of((Expression){call->call, frame_around_node(reader, call->scope, call->call)}, 0));
    return NULL;
}

static void add_middleware(Scan *scan, const StartupCall *noted, Expression call)
{
    const Startup *startup = scan->security->startup;
    Guard guard = {.frame = guard_of_call(call)};
    if (!guard.frame)
        return;
    guard.when = predicate_around(scan->reader, startup, noted);
    guard.early = startup_find(startup, "UseAuthorization") > noted;
    for (Style style = 0; style < STYLE_COUNT; style++)
        vec_push(scan->reader->pool, &scan->security->guards[style], guard);
}

static Expression expression_of_call(Reader *reader, const StartupCall *call)
{
    reader->steps = HANDLER_STEPS;
    return (Expression){call->call, frame_around_node(reader, call->scope, call->call)};
}

static void read_call(Scan *scan, const StartupCall *call)
{
    const CsTypeRefs *types = name_of(call->call) ? call->call->callee->type_arguments : NULL;
    const char *options =
        types && text_among(call->name, "Configure PostConfigure") ? types->items[0]->name : NULL;
    if (!text_among(call->name, "AddScoped AddSingleton AddTransient"))
        security_add_scheme(scan->security,
                            (Expression){call->call, frame_new(scan->reader, call->scope, NULL)});
    if (text_among(call->name,
                   "AddPolicy AddDefaultPolicy SetDefaultPolicy AddFallbackPolicy SetFallbackPolicy")) {
        /* CORS has a default policy too, but gives it no name. */
        if (call->call->list.count >=
            (text_among(call->name, "SetDefaultPolicy SetFallbackPolicy") ? 1U : 2U))
            add_policy(scan->security, call, expression_of_call(scan->reader, call));
    } else if (text_among(call->name, SETS_OPTIONS) || text_among(options, OPTIONS)) {
        read_options(scan, expression_of_call(scan->reader, call), options ? options : call->name);
    } else if (text_is(call->name, "ConfigureOptions") && types) {
        read_options_class(scan, typed_bind(frame_new(scan->reader, call->scope, NULL), types->items[0]));
    } else if (text_among(call->name, "UseMiddleware Use")) {
        add_middleware(scan, call, expression_of_call(scan->reader, call));
    }
}

static void read_mapping(Scan *scan, const MappedRoute *mapped)
{
    VEC_EACH (convention, mapped->conventions)
        if (known_member("IEndpointRouteBuilder", mapped->call.name).means == MEANS_MAPS_CONTROLLERS &&
            text_is(convention->name, "RequireAuthorization"))
            add_everywhere(scan, STYLE_CONTROLLER, convention->name,
                           expression_of_call(scan->reader, convention));
}

/* Without a UseAuthorization, the framework puts it before all of the service's middleware. */
static bool precedes_error_pages(const Startup *startup)
{
    const StartupCall *authorizing = startup_find(startup, "UseAuthorization");
    const StartupCall *pages =
        startup_find(startup, "UseStatusCodePages UseStatusCodePagesWithReExecute UseProblemDetails");
    return pages && (authorizing ? authorizing < pages : !startup->partial);
}

const Security *security_of(Reader *reader, const Project *project, const Startup *startup)
{
    enum { SPARES_APIS_FROM = 10 };
    Scan scan = {POOL_NEW(reader->pool, Security), reader, SIGN_IN_OTHER};
    scan.security->startup = startup;
    scan.security->precedes_error_pages = precedes_error_pages(startup);
    VEC_EACH (framework, project->frameworks)
        scan.security->spares_apis |= text_starts(*framework, "net") && strchr(*framework, '.') &&
                                      strtol(*framework + strlen("net"), NULL, 10) >= SPARES_APIS_FROM;
    VEC_EACH (call, startup->calls)
        if (call->call && call->call->kind == CS_CALL)
            read_call(&scan, call);
    VEC_EACH (mapped, startup->routes)
        read_mapping(&scan, mapped);
    return scan.security;
}
