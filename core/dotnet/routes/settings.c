#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/type_names.h"
#include "core/dotnet/routes/versions.h"
#include "core/dotnet/routes/wire.h"

/* The calls whose lambdas set options that bear on routes or responses. */
#define CONFIGURING                                                                                          \
    "AddControllers AddControllersWithViews AddMvc AddMvcCore AddMvcOptions AddJsonOptions "                 \
    "AddNewtonsoftJson ConfigureHttpJsonOptions ConfigureApiBehaviorOptions Configure PostConfigure "        \
    "AddAuthorization AddApiVersioning AddFastEndpoints UseFastEndpoints MapFastEndpoints"

typedef struct {
    Settings *settings;
    Frame *frame;
    JsonSettings *json; /* those that the call being read configures; or NULL */
} Scan;

static const char *text_at(const Scan *scan, const CsNode *node)
{
    return text_of((Expression){node, scan->frame});
}

/* MVC, minimal APIs and FastEndpoints each reach their serializer options by another member. */
static JsonSettings *json_behind(const Scan *scan, const CsNode *node)
{
    for (; node && (node->kind == CS_MEMBER || node->kind == CS_CALL); node = node->first) {
        if (text_among(name_of(node), "JsonSerializerOptions SerializerSettings"))
            return &scan->settings->json[STYLE_CONTROLLER];
        if (text_is(name_of(node), "SerializerOptions"))
            return &scan->settings->json[STYLE_MINIMAL];
        if (text_is(name_of(node), "Serializer"))
            return &scan->settings->json[STYLE_FAST];
    }
    return scan->json;
}

static void read_option(Scan *scan, const CsNode *target, const CsNode *value)
{
    Settings *settings = scan->settings;
    const char *option = name_of(target);
    const bool on = value->kind == CS_TRUE;
    JsonSettings *json = json_behind(scan, target);
    if (json)
        wire_read_option(json, option, (Expression){value, scan->frame});
    settings->quiet_bad_requests |= text_is(option, "ThrowOnBadRequest") && !on;
    settings->writes_null |= text_is(option, "TreatNullValueAsNoContent") && !on;
    settings->bare_client_errors |= text_is(option, "SuppressMapClientErrors") && on;
    settings->no_model_state_filter |= text_is(option, "SuppressModelStateInvalidFilter") && on;
    settings->own_model_state_response |= text_is(option, "InvalidModelStateResponseFactory");
    settings->fast.version_first |= text_is(option, "PrependToRoute") && on;
    settings->validation.fast_annotations |= text_is(option, "EnableDataAnnotationsSupport") && on;
    settings->validation.fast_abstract_validators |= text_is(option, "IncludeAbstractValidators") && on;
    settings->validation.no_implicit_required |=
        text_is(option, "SuppressImplicitRequiredAttributeForNonNullableReferenceTypes") && on;
    version_read_option(settings, option, (Expression){value, scan->frame});
    if (text_is(option, "RoutePrefix"))
        settings->fast.prefix = text_at(scan, value) ? text_at(scan, value) : HOLE;
    else if (text_is(option, "Prefix") && text_is(name_of(target->target), "Versioning"))
        settings->fast.version_prefix = text_at(scan, value) ? text_at(scan, value) : HOLE;
    else if (text_is(option, "DefaultVersion"))
        settings->fast.default_version = number_of((Expression){value, scan->frame});
}

/* The type of what `Add<T>()`, `Add(typeof(T))` or `Add(new T())` adds. */
static const Typed *type_added(const Scan *scan, const CsNode *call)
{
    const CsNode *added = call->list.count ? vec_last(&call->list)->value : NULL;
    if (call->callee->type_arguments)
        return typed_bind(scan->frame, call->callee->type_arguments->items[0]);
    return added && added->kind == CS_TYPEOF ? typed_bind(scan->frame, added->type)
                                             : typed_of((Expression){added, scan->frame});
}

static bool find_rewrapping(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_ASSIGN && text_among(name_of(node->left), "Value Result") &&
                        node->left->kind == CS_MEMBER && !node_names(node->right, "ModelState Exception");
    return true;
}

/* Whether the filter takes an action's value, and sends something else in its place. */
static bool wraps_results(Reader *reader, const Typed *filter)
{
    const Frame *method =
        frame_of_method(reader, filter, "OnResultExecuting OnResultExecutionAsync OnActionExecuted");
    bool assigns = false;
    if (method && node_names(cs_body(method->member), "Value"))
        walk_nodes(cs_body(method->member), find_rewrapping, &assigns);
    return assigns;
}

static void read_filter(const Scan *scan, const CsNode *call)
{
    Settings *settings = scan->settings;
    const Typed *type = type_added(scan, call);
    const CsNode *added = argument_in(&call->list, 0, NULL);
    settings->maps_exceptions |=
        type &&
        (type->source ? frame_of_method(scan->frame->reader, type, "OnException OnExceptionAsync") != NULL
                      : sounds_like_error_handling(type->name));
    if (type && type->source && wraps_results(scan->frame->reader, type))
        settings->json[STYLE_CONTROLLER].reshaped =
            pool_format(scan->frame->reader->pool, "%s wraps the value", type->name);
    if (typed_is(type, "ProducesAttribute") && added && added->kind == CS_NEW)
        settings->produces = text_at(scan, argument_in(&added->list, 0, NULL));
}

static void read_convention(const Scan *scan, const CsNode *call)
{
    const Typed *type = type_added(scan, call);
    const CsNode *added = call->list.count ? vec_last(&call->list)->value : NULL;
    const CsNode *given = added && added->kind == CS_NEW ? argument_in(&added->list, 0, NULL) : NULL;
    const Frame *apply = frame_of_method(scan->frame->reader, type, "Apply");
    const CsNode *code = apply ? cs_body(apply->member) : NULL;
    if (typed_is(type, "RouteTokenTransformerConvention")) {
        scan->settings->slugs = true;
    } else if ((given && node_names(code, "CombineAttributeRouteModel")) ||
               (type && sounds_like_route_prefix(type->name))) {
        const char *prefix =
            text_at(scan, given && given->kind == CS_NEW ? argument_in(&given->list, 0, NULL) : given);
        scan->settings->controller_prefix = prefix ? prefix : HOLE;
    } else {
        scan->settings->rewrites_routes |= node_names(code, "AttributeRouteModel");
    }
}

static bool read_node(void *context, const CsNode *node);

/* Reads a method of the repository that is handed the options. */
static void read_helper(const Scan *scan, const CsNode *call)
{
    Scan inner = *scan;
    inner.frame = scan->frame->depth < DEEPEST_CALL && frame_step(scan->frame)
                      ? frame_of_call((Expression){call, scan->frame})
                      : NULL;
    inner.json = json_behind(scan, call);
    VEC_EACH (argument, call->list)
        inner.json = inner.json ? inner.json : json_behind(scan, (*argument)->value);
    if (inner.frame)
        walk_nodes(cs_body(inner.frame->member), read_node, &inner);
}

static void note_removed_formatter(Settings *settings, const Typed *formatter)
{
    settings->strings_as_json |= typed_is(formatter, "StringOutputFormatter");
    settings->writes_null |= typed_is(formatter, "HttpNoContentOutputFormatter");
}

static void read_call(const Scan *scan, const CsNode *call)
{
    const char *name = name_of(call);
    const char *list = call->callee->kind == CS_MEMBER && text_among(name, "Add Insert RemoveType")
                           ? name_of(call->callee->target)
                           : NULL;
    JsonSettings *json = json_behind(scan, call);
    if (text_is(list, "Converters") && json && call->list.count)
        wire_read_converter(json, (Expression){vec_last(&call->list)->value, scan->frame});
    else if (text_is(list, "Filters"))
        read_filter(scan, call);
    else if (text_is(list, "Conventions"))
        read_convention(scan, call);
    else if (text_is(list, "OutputFormatters") && text_is(name, "RemoveType"))
        note_removed_formatter(scan->settings, type_added(scan, call));
    else if (text_is(name, "UseProblemDetails"))
        scan->settings->fast.problem_details = true;
    else if (text_is(name, "UseMemberCasing"))
        scan->settings->json[STYLE_CONTROLLER].naming = NAMING_AS_DECLARED;
    else
        read_helper(scan, call);
}

static bool read_node(void *context, const CsNode *node)
{
    if (node->kind == CS_ASSIGN)
        read_option(context, node->left, node->right);
    else if (node->kind == CS_CALL)
        read_call(context, node);
    if (node->kind != CS_LAMBDA)
        return true;
    Scan inner = *(const Scan *)context;
    inner.frame = frame_inside(inner.frame, node->function);
    walk_nodes(cs_body(node->function), read_node, &inner);
    return false;
}

static void read_options(Scan *scan, const StartupCall *call)
{
    VEC_EACH (argument, call->call->list) {
        const CsNode *value = (*argument)->value;
        if (value->kind == CS_NAME || value->kind == CS_MEMBER)
            read_helper(scan, value);
        else
            walk_nodes(value, read_node, scan);
    }
}

static void read_startup_call(Scan *scan, const StartupCall *call)
{
    Settings *settings = scan->settings;
    const CsNode *callee = call->call->callee;
    const CsTypeRefs *types = name_of(callee) ? callee->type_arguments : NULL;
    const CsNode *first = argument_in(&call->call->list, 0, NULL);
    if (text_among(call->name,
                   "UseStatusCodePages UseStatusCodePagesWithRedirects UseStatusCodePagesWithReExecute")) {
        settings->status_pages = text_is(call->name, "UseStatusCodePages") && !first && !call->by_environment
                                     ? PAGES_DEFAULT
                                     : PAGES_CUSTOM;
    } else if (text_among(call->name, "UseMiddleware AddExceptionHandler") && types) {
        const Typed *type = typed_bind(scan->frame, types->items[0]);
        settings->maps_exceptions |=
            text_is(call->name, "AddExceptionHandler") ||
            (type && type->source
                 ? attempt_in(frame_of_method(scan->frame->reader, type, "Invoke InvokeAsync")) != NULL
                 : sounds_like_error_handling(types->items[0]->name));
    } else if (text_among(call->name, REGISTERS)) {
        const char *name = types                                           ? types->items[0]->name
                           : first && first->kind == CS_NEW && first->type ? first->type->name
                                                                           : NULL;
        /* A `List<Track>` in the container says nothing of other lists. */
        if (types && types->items[0]->arguments.count)
            name = service_name(scan->frame->reader->pool, typed_bind(scan->frame, types->items[0]));
        if (name)
            map_put(scan->frame->reader->pool, &settings->services, name, name);
    } else if (text_among(call->name, CONFIGURING)) {
        read_options(scan, call);
    }
}

const StartupCall *startup_find(const Startup *startup, const char *names)
{
    VEC_EACH (call, startup->calls)
        if (text_among(call->name, names))
            return call;
    VEC_EACH (route, startup->routes)
        if (text_among(route->call.name, names))
            return &route->call;
    return NULL;
}

static void note_controller_route(Settings *settings, Pool *pool, const StartupCall *call)
{
    if (text_among(call->name, "MapControllerRoute MapAreaControllerRoute MapDefaultControllerRoute MapRoute "
                               "MapAreaRoute UseMvcWithDefaultRoute"))
        vec_push(pool, &settings->controller_routes, *call);
}

static void read_mappings(Settings *settings, Pool *pool, const Startup *startup)
{
    VEC_EACH (mapped, startup->routes) {
        note_controller_route(settings, pool, &mapped->call);
        if (text_is(mapped->call.name, "MapControllers") && !text_is(mapped->pattern, "/") &&
            !settings->controller_prefix)
            settings->controller_prefix = mapped->pattern;
    }
    VEC_EACH (call, startup->calls)
        note_controller_route(settings, pool, call);
}

static bool marks_assembly(CsProgram *program, const Project *project)
{
    VEC_EACH (outline, *cs_mentioning(program, project, "assembly")) {
        const CsFile *file =
            cs_outline_mentions(*outline, "ApiController") ? cs_parse(program, project, *outline) : NULL;
        for (size_t i = 0; file && i < file->attributes.count; i++)
            if (text_is(file->attributes.items[i].type->name, "ApiController"))
                return true;
    }
    return false;
}

static const char *type_named_in(const CsNode *node)
{
    return node->kind == CS_TYPEOF || node->kind == CS_NEW   ? (node->type ? node->type->name : NULL)
           : node->kind == CS_MEMBER && node->type_arguments ? vec_last(node->type_arguments)->name
                                                             : NULL;
}

static void note_validation_name(Settings *settings, Pool *pool, const char *name)
{
    if (sounds_like_validation(name))
        vec_push(pool, &settings->validation.names, name);
}

static void read_validation(Settings *settings, Pool *pool, const Startup *startup)
{
    settings->validation.annotations = startup_find(startup, "AddValidation");
    settings->validation.fluent =
        startup_find(startup, "AddFluentValidationAutoValidation AddFluentValidation");
    settings->validation.messages = startup_find(startup, "UseFluentValidation");
    settings->validation.is_explicit =
        !startup->partial && startup_find(startup, "AddMediatR AddFluentValidationAutoValidation") &&
        !startup_find(startup, "Scan UseServiceProviderFactory GetTypes GetExportedTypes AddFastEndpoints");
    settings->validation.finds_validators =
        settings->validation.messages || map_get(&settings->services, "IValidator");
    VEC_EACH (call, startup->calls) {
        settings->validation.finds_validators |= sounds_like_finding_validators(call->name);
        note_validation_name(settings, pool, call->name);
        if (!call->call || call->call->kind != CS_CALL)
            continue;
        note_validation_name(settings, pool, type_named_in(call->call->callee));
        VEC_EACH (argument, call->call->list)
            note_validation_name(settings, pool, type_named_in((*argument)->value));
    }
}

const Settings *settings_of(Pool *pool, CsProgram *program, const Project *project, const Startup *startup)
{
    Settings *settings = POOL_NEW(pool, Settings);
    Reader reader = {.pool = pool, .program = program, .settings = settings, .steps = HANDLER_STEPS};
    Scan scan = {.settings = settings};
    settings->project = project;
    settings->fast.version_prefix = "v";
    settings->version.name = startup_find(startup, "AddApiVersioning") ? "api-version" : NULL;
    settings->version.place = IN_QUERY;
    settings->version.usual = "1.0";
    settings->json[STYLE_CONTROLLER].newtonsoft = startup_find(startup, "AddNewtonsoftJson");
    settings->schemes = schemes_of(&reader, startup);
    VEC_EACH (call, startup->calls) {
        scan.frame = frame_new(&reader, call->scope, NULL);
        if (call->call && call->call->kind == CS_CALL)
            read_startup_call(&scan, call);
    }
    read_mappings(settings, pool, startup);
    settings->pipeline = pipeline_of(&reader, project, startup);
    settings->security = security_of(&reader, project, startup);
    settings->api_assembly = marks_assembly(program, project) ? project : NULL;
    settings->writes_xml =
        startup_find(startup, "AddXmlSerializerFormatters AddXmlDataContractSerializerFormatters");
    settings->problem_details = startup_find(startup, "AddProblemDetails");
    settings->version.covers_controllers =
        startup_find(startup, "AddMvc AddApiExplorer AddVersionedApiExplorer") ||
        project_package(project, "Microsoft.AspNetCore.Mvc.Versioning");
    if (startup_find(startup, "UseApiResponseAndExceptionWrapper UseAutoWrapper"))
        settings->json[STYLE_CONTROLLER].reshaped = settings->json[STYLE_MINIMAL].reshaped =
            "AutoWrapper wraps the value";
    read_validation(settings, pool, startup);
    /* FastEndpoints starts from the options of minimal APIs. */
    const JsonSettings *fast = &settings->json[STYLE_FAST];
    if (!fast->naming && !fast->enums_as_text && !fast->omits_nulls && !fast->converted.count &&
        !fast->families.count && !fast->unknown_converter)
        settings->json[STYLE_FAST] = settings->json[STYLE_MINIMAL];
    return settings;
}
