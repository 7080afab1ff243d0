#include "core/dotnet/routes/discovery.h"

#include "core/base/str.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/schemas.h"

#include <ctype.h>
#include <strings.h>

#define VERBS "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions"
#define AREA_ROUTES "MapAreaControllerRoute MapAreaRoute"
#define DEFAULT_ROUTE "{controller=Home}/{action=Index}/{id?}"

typedef struct {
    Reader *reader;
    const Conventions *conventions;
    const Typed *type;
    const char *name, *area;
    Attributes attributes; /* its own, then its bases' */
    Strings prefixes;      /* the routes of the nearest class that has any */
    bool is_api, is_odata;
    bool shown; /* an earlier action gives data */
} Controller;

typedef struct {
    const Controller *controller;
    Handler handler;
    const char *name;
} Action;

/* The base may be nested in the class that the tables know, as `EndpointBaseAsync.WithoutRequest` is. */
static bool is_endpoint_base(const CsTypeRef *base)
{
    const char *first = !base ? "" : base->qualifier ? base->qualifier : base->name;
    VEC_EACH (name, *known_list(MEANS_CONTROLLER)) {
        const char *rest = text_after(first, *name);
        if (rest && (!*rest || *rest == '.' || *rest == '<'))
            return true;
    }
    return false;
}

static bool is_controller(CsProgram *program, const CsType *type)
{
    const CsDecl *decl = type->parts.items[0];
    if (!(type->modifiers & CS_PUBLIC) || type->modifiers & (CS_ABSTRACT | CS_STATIC) || decl->outer ||
        decl->type_parameters.count || decl->kind != CS_CLASS)
        return false;
    bool marked = cs_is_a(program, type, "ControllerBase") || cs_is_a(program, type, "Controller");
    for (; type; type = cs_base(program, type).type) {
        VEC_EACH (part, type->parts) {
            VEC_EACH (attribute, (*part)->attributes) {
                if (text_is(attribute->type->name, "NonController"))
                    return false;
                marked |= text_among(attribute->type->name, "ApiController Controller Route");
            }
        }
        /* A package's base class, such as AbpController or ODataController. */
        const CsTypeRef *base = cs_base(program, type).type ? NULL : cs_base(program, type).reference;
        marked |= is_endpoint_base(base) || (base && sounds_like_controller(base->name));
    }
    return marked;
}

static void add_controller(Pool *pool, CsProgram *program, CsTypes *controllers, Map *seen,
                           const CsType *type)
{
    if (!type || map_get_at(seen, type) || !is_controller(program, type))
        return;
    map_put_at(pool, seen, type, type);
    vec_push(pool, controllers, type);
}

CsTypes controllers_find(Pool *pool, CsProgram *program, const Project *project)
{
    CsTypes controllers = {0};
    Map seen = {0};
    const CsTypes *derived[] = {cs_derived(program, project, "ControllerBase"),
                                cs_derived(program, project, "ODataController"),
                                cs_derived(program, project, "Controller")};
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        VEC_EACH (type, *derived[i])
            add_controller(pool, program, &controllers, &seen, *type);

    VEC_EACH (reached, project->reachable) {
        const CsOutlines *outlines =
            cs_mentioning(program, *reached, "ApiController HttpGet HttpPost HttpPut HttpPatch HttpDelete");
        VEC_EACH (outline, *outlines) {
            const CsFile *file = cs_parse(program, *reached, *outline);
            for (size_t i = 0; file && i < file->decls.count; i++)
                add_controller(pool, program, &controllers, &seen,
                               cs_type_of(program, *reached, file->decls.items[i]));
        }
    }
    return controllers;
}

/* An attribute of the repository that gives its own Template stands as a [Route]; `[Api(3)]`, say. So does a
 * package's, below a path that is not known. */
static void take_route_providers(Attributes *attributes, uint32_t first)
{
    for (uint32_t i = first; i < attributes->count; i++) {
        Attribute *attribute = &attributes->items[i];
        const Reader *reader = attribute->frame->reader;
        const CsScope scope = attribute->frame->scope;
        const CsType *source = attribute->type && text_is(attribute->name, attribute->type->name)
                                   ? cs_resolve(reader->program, scope, attribute->type)
                                   : NULL;
        if (source ? !cs_is_a(reader->program, source, "IRouteTemplateProvider")
                   : !sounds_like_route(attribute->name))
            continue;
        const char *text =
            source ? attribute_text(reader->pool, reader->program, scope, attribute->type,
                                    attribute->arguments, "Template")
                   : pattern_join(reader->pool, HOLE, text_of(attribute_argument(attribute, 0, "template")));
        const CsNode literal = {CS_STRING, .text = text ? text : HOLE};
        const CsNode argument = {CS_ARGUMENT, .value = pool_copy(reader->pool, &literal, sizeof literal)};
        CsNodes *arguments = POOL_NEW(reader->pool, CsNodes);
        vec_push(reader->pool, arguments, pool_copy(reader->pool, &argument, sizeof argument));
        attribute->name = "Route";
        attribute->arguments = arguments;
    }
}

static const char *template_of(const Attribute *attribute)
{
    const bool lists_verbs = text_is(attribute->name, "AcceptVerbs");
    const Expression template =
        attribute_argument(attribute, lists_verbs ? -1 : 0, lists_verbs ? "Route" : "template");
    const char *text = text_of(template);
    return text || !template.node || template.node->kind == CS_NULL ? text : HOLE;
}

static const char *token_value(const Action *action, const char *token, size_t length)
{
    const Controller *controller = action->controller;
    const char *const values[][2] = {
        {"controller", controller->name}, {"action", action->name}, {"area", controller->area}};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (length == strlen(values[i][0]) && strncasecmp(token, values[i][0], length) == 0)
            return values[i][1];
    return NULL;
}

/* A transformer that cannot be followed is taken to write kebab case, as nearly all do. */
static const char *transformed(const Controller *controller, const char *value)
{
    const Reader *reader = controller->reader;
    const CsType *transformer = controller->conventions->transformer;
    const char *text =
        transformer ? method_text(reader->pool, reader->program, transformer, "TransformOutbound", value)
                    : NULL;
    return text ? text : reader->settings->slugs ? separated_words(reader->pool, value, '-') : value;
}

/* Replaces `[controller]` and its like; doubled brackets stand for single ones. */
static const char *with_tokens(const Action *action, const char *template)
{
    const Reader *reader = action->controller->reader;
    Str pattern = {0};
    for (const char *at = template; *at; at++) {
        const bool doubled = (*at == '[' || *at == ']') && at[1] == *at;
        const char *end = *at == '[' && !doubled ? strchr(at, ']') : NULL;
        if (!end) {
            str_add_char(&pattern, *at);
            at += doubled;
            continue;
        }
        const char *value = token_value(action, at + 1, (size_t)(end - at - 1));
        str_add(&pattern, value ? transformed(action->controller, value) : HOLE);
        at = end;
    }
    return str_finish(&pattern, reader->pool);
}

static void add_address(Action *action, const char *method, const char *pattern, Location at)
{
    VEC_EACH (address, action->handler.addresses)
        if (text_is_nocase(address->pattern, pattern) &&
            (address->method == method || text_is(address->method, method)))
            return;
    vec_push(action->controller->reader->pool, &action->handler.addresses, (Address){method, pattern, at});
}

/* What a conventional route's `defaults: new { … }` gives that name, or NULL. */
static const char *route_default(const Action *action, const StartupCall *call, const char *name)
{
    const bool in_area = text_among(call->name, AREA_ROUTES);
    const CsNode *defaults = argument_in(&call->call->list, 2 + in_area, "defaults");
    Frame *frame = frame_new(action->controller->reader, call->scope, NULL);
    if (in_area && text_is(name, "area"))
        return text_of((Expression){argument_in(&call->call->list, 1, "areaName"), frame});
    return defaults && defaults->kind == CS_ANONYMOUS
               ? text_of((Expression){argument_in(&defaults->list, -1, name), frame})
               : NULL;
}

/* `{controller:slug}` names a transformer, which is known if the service has only one. */
static const char *constrained(const Action *action, const PatternParameter *parameter, const char *value)
{
    const Reader *reader = action->controller->reader;
    if (!parameter->constraints || !*parameter->constraints || text_is(parameter->constraints, "exists"))
        return value;
    const CsTypes *all =
        cs_derived(reader->program, action->handler.frame->scope.project, "IOutboundParameterTransformer");
    if (all->count != 1)
        return value;
    const char *text = method_text(reader->pool, reader->program, all->items[0], "TransformOutbound", value);
    return text ? text : separated_words(reader->pool, value, '-');
}

/* Fills in {area}, {controller} and {action}. While the end of the pattern can be left out, each shorter form
 * leads to the action too. */
static void add_conventional(Action *action, const StartupCall *call, const char *pattern, const char *method,
                             Location at)
{
    static const char *const tokens[] = {"area", "controller", "action"};
    Pool *pool = action->controller->reader->pool;
    for (size_t i = 0; i < COUNT_OF(tokens); i++) {
        const char *value = token_value(action, tokens[i], strlen(tokens[i]));
        const char *fixed = route_default(action, call, tokens[i]);
        const bool open = text_has_nocase(pattern, pool_format(pool, "{%s", tokens[i]));
        if (open ? !value : (value || fixed) && !text_is_nocase(value, fixed))
            return;
    }
    const PatternParameters parameters = pattern_parameters(pool, pattern);
    Strings forms = {0};
    size_t omissible = strlen(pattern); /* where the end that can be left out starts */
    vec_push(pool, &forms, pattern);
    for (size_t i = parameters.count; i-- > 0;) {
        const PatternParameter *parameter = &parameters.items[i];
        const char *value = token_value(action, parameter->name, strlen(parameter->name));
        const char *preset = parameter->default_value ? parameter->default_value
                                                      : route_default(action, call, parameter->name);
        for (size_t form = 0; value && form < forms.count; form++)
            forms.items[form] =
                pattern_replace(pool, forms.items[form], parameter, constrained(action, parameter, value));
        if (parameter->end + 1 < omissible || !(value ? text_is_nocase(value, preset) : parameter->optional))
            continue;
        omissible = parameter->start;
        if (value)
            vec_push(pool, &forms, pool_strndup(pool, pattern, omissible));
    }
    VEC_EACH (form, forms)
        add_address(action, method, pattern_join(pool, *form, NULL), at);
}

static void add_conventional_call(Action *action, const StartupCall *call, const char *method, Location at)
{
    if (text_among(call->name, "MapDefaultControllerRoute UseMvcWithDefaultRoute")) {
        add_conventional(action, call, DEFAULT_ROUTE, method, at);
    } else {
        const CsNodes *arguments = &call->call->list;
        const CsNode *given =
            argument_in(arguments, 1 + text_among(call->name, AREA_ROUTES),
                        text_among(call->name, "MapRoute MapAreaRoute") ? "template" : "pattern");
        const char *pattern =
            text_of((Expression){given, frame_new(action->controller->reader, call->scope, NULL)});
        if (pattern)
            add_conventional(action, call, pattern, method, at);
    }
}

/* Adds one template of the action, which may be NULL, under each of the controller's. */
static void add_template(Action *action, const char *method, const char *template, Location at)
{
    const Controller *controller = action->controller;
    Pool *pool = controller->reader->pool;
    const char *global = controller->reader->settings->controller_prefix;
    if (text_starts(template, "/") || text_starts(template, "~/")) {
        add_address(action, method, with_tokens(action, pattern_join(pool, template, NULL)), at);
    } else if (template && !controller->prefixes.count) {
        add_address(action, method, with_tokens(action, pattern_join(pool, global, template)), at);
    } else if (controller->prefixes.count) {
        VEC_EACH (prefix, controller->prefixes)
            add_address(
                action, method,
                with_tokens(action, pattern_join(pool, global, pattern_join(pool, *prefix, template))), at);
    } else if (controller->is_odata) {
        const ODataAddresses addresses = odata_addresses(pool, controller->conventions, controller->name,
                                                         action->handler.frame->member, method);
        VEC_EACH (address, addresses)
            add_address(action, address->method, address->pattern, at);
    } else {
        VEC_EACH (call, controller->reader->settings->controller_routes)
            add_conventional_call(action, call, method, at);
    }
}

static Strings methods_of(Pool *pool, const Attribute *attribute)
{
    Strings methods = {0};
    if (text_among(attribute->name, VERBS))
        vec_push(pool, &methods, text_upper(pool, attribute->name + strlen("Http")));
    for (int i = 0;
         text_is(attribute->name, "AcceptVerbs") && text_of(attribute_argument(attribute, i, NULL)); i++)
        vec_push(pool, &methods, text_upper(pool, text_of(attribute_argument(attribute, i, NULL))));
    return methods;
}

/* A verb with a template is a route by itself. Verbs without one share each [Route], or else the class's. */
static void add_addresses(Action *action, const Attributes *own, Location at)
{
    Pool *pool = action->controller->reader->pool;
    Strings shared = {0};
    bool routed = false;
    VEC_EACH (attribute, *own) {
        const Strings methods = methods_of(pool, attribute);
        const char *template = methods.count ? template_of(attribute) : NULL;
        routed |= template != NULL;
        VEC_EACH (method, methods) {
            if (template)
                add_template(action, *method, template, attribute->at);
            else
                vec_push(pool, &shared, *method);
        }
    }
    const bool has_routes = attribute_find(own, "Route");
    if (!shared.count && (has_routes || !routed))
        vec_push(pool, &shared, NULL);
    const Attribute *verb = attribute_find(own, VERBS);
    VEC_EACH (method, shared) {
        VEC_EACH (attribute, *own)
            if (text_is(attribute->name, "Route"))
                add_template(action, *method, template_of(attribute), attribute->at);
        if (!has_routes)
            add_template(action, *method, NULL, verb ? verb->at : at);
    }
}

/* An override has the attributes of what it overrides, but for routes where it has its own. */
static Attributes attributes_of_action(Frame *frame)
{
    Reader *reader = frame->reader;
    Attributes attributes = {0};
    attributes_append(&attributes, frame, &frame->member->attributes);
    take_route_providers(&attributes, 0);
    const Typed *base = frame->member->modifiers & CS_OVERRIDE ? typed_base(reader, frame->owner) : NULL;
    for (; base && base->source; base = typed_base(reader, base)) {
        const bool routed = attribute_find(&attributes, "Route AcceptVerbs " VERBS);
        const CsSymbols *symbols = cs_members(reader->program, base->source, frame->member->name);
        Attributes inherited = {0};
        VEC_EACH (symbol, *symbols)
            if (symbol->member->parameters.count == frame->member->parameters.count)
                attributes_append(&inherited, frame_of_member(reader, frame->self, base, symbol->member),
                                  &symbol->member->attributes);
        take_route_providers(&inherited, 0);
        VEC_EACH (attribute, inherited)
            if (!routed || !text_among(attribute->name, "Route AcceptVerbs " VERBS))
                vec_push(reader->pool, &attributes, *attribute);
    }
    return attributes;
}

static const CsTypeRef *awaited(const CsTypeRef *type)
{
    return type && text_among(type->name, "Task ValueTask") && type->arguments.count
               ? type->arguments.items[0]
               : type;
}

/* Whether its signature alone shows that it gives data. */
static bool promises_data(const Controller *controller, const CsMember *method)
{
    const CsTypeRef *type = awaited(method->type);
    if (!type || text_among(type->name, "void Task ValueTask object dynamic"))
        return false;
    return !sounds_like_action_result(type->name) ||
           (controller->is_api && text_is(type->name, "ActionResult") && type->arguments.count);
}

/* Whether the action's body can be left unread: nobody needs its responses, and it cannot change whether the
 * project is a service, or the controller one of pages. */
static bool may_sketch(const Controller *controller, const Handler *handler)
{
    const Reader *reader = controller->reader;
    const CsMember *method = handler->frame->member;
    if (!reader->wanted || !method->type || map_get_at(reader->wanted, method))
        return false;
    return handler->promises_data ||
           (controller->shown &&
            (controller->is_api || !sounds_like_action_result(awaited(method->type)->name)));
}

static Role read_action(Findings *findings, const Controller *controller, Frame *frame)
{
    Reader *reader = controller->reader;
    const CsMember *method = frame->member;
    const Attributes own = attributes_of_action(frame);
    Action action = {controller,
                     {.style = STYLE_CONTROLLER,
                      .frame = frame,
                      .name = method->name,
                      .attributes = own,
                      .api_controller = controller->is_api},
                     method->name};
    const char *renamed = text_of(attribute_argument(attribute_find(&own, "ActionName"), 0, "name"));
    action.name = renamed ? renamed : text_without(reader->pool, method->name, "Async");
    if (!attribute_find(&own, "NonAction"))
        add_addresses(&action, &own, frame_location(frame, method->line));
    if (!action.handler.addresses.count)
        return ROLE_UNCLEAR;
    VEC_EACH (attribute, controller->attributes)
        vec_push(reader->pool, &action.handler.attributes, *attribute);
    action.handler.promises_data = promises_data(controller, method);
    action.handler.sketch = may_sketch(controller, &action.handler);
    handler_read_attributes(&action.handler, reader);
    const Role role = handler_add_routes(findings, reader, &action.handler);
    return action.handler.promises_data && !controller->is_odata &&
                   !attribute_find(&own, "Route AcceptVerbs " VERBS)
               ? ROLE_UNCLEAR
               : role;
}

static bool is_action(const CsMember *member)
{
    return member->kind == CS_METHOD && member->modifiers & CS_PUBLIC &&
           !(member->modifiers & (CS_STATIC | CS_ABSTRACT)) && !member->type_parameters.count &&
           !text_among(member->name, "OnActionExecuting OnActionExecuted OnActionExecutionAsync Dispose "
                                     "ToString Equals GetHashCode");
}

/* The frames of its actions, its own first, without those that are overridden or hidden. */
typedef VEC(Frame *) Frames;
static Frames actions_of(const Controller *controller)
{
    Reader *reader = controller->reader;
    Frames actions = {0};
    Map nearest = {0};
    for (const Typed *owner = controller->type; owner && owner->source; owner = typed_base(reader, owner)) {
        VEC_EACH (decl, owner->source->parts) {
            VEC_EACH (member, (*decl)->members) {
                if (!is_action(*member))
                    continue;
                void **first = map_slot(
                    reader->pool, &nearest,
                    pool_format(reader->pool, "%s/%u", (*member)->name, (*member)->parameters.count));
                *first = *first ? *first : (void *)owner;
                if (*first == owner)
                    vec_push(reader->pool, &actions,
                             frame_of_member(reader, controller->type, owner, *member));
            }
        }
    }
    return actions;
}

static void read_classes(Controller *controller, const Project *project)
{
    Reader *reader = controller->reader;
    for (const Typed *owner = controller->type; owner && owner->source; owner = typed_base(reader, owner)) {
        const size_t start = controller->attributes.count;
        const bool routed = controller->prefixes.count;
        const CsBase base = cs_base(reader->program, owner->source);
        controller->is_api = !base.type && is_endpoint_base(base.reference);
        attributes_append_type(&controller->attributes, reader, owner);
        take_route_providers(&controller->attributes, (uint32_t)start);
        for (size_t i = start; !routed && i < controller->attributes.count; i++)
            if (text_is(controller->attributes.items[i].name, "Route") &&
                template_of(&controller->attributes.items[i]))
                vec_push(reader->pool, &controller->prefixes, template_of(&controller->attributes.items[i]));
    }
    controller->area =
        text_of(attribute_argument(attribute_find(&controller->attributes, "Area"), 0, "areaName"));
    controller->is_api |=
        attribute_find(&controller->attributes, "ApiController") || reader->settings->api_assembly == project;
}

/* API versioning drops the digits that end a name, so that Orders2Controller serves /orders too. */
static const char *name_of_controller(const Controller *controller, const char *name)
{
    size_t length = strlen(name) - (text_ends_nocase(name, "controller") ? strlen("controller") : 0);
    if (controller->conventions->is_versioned) {
        const char *given =
            text_of(attribute_argument(attribute_find(&controller->attributes, "ControllerName"), 0, "name"));
        if (given)
            return given;
        const bool is_versioned = controller->is_api || attribute_find(&controller->attributes, "ApiVersion");
        while (is_versioned && length > 1 && isdigit((unsigned char)name[length - 1]))
            length--;
    }
    return pool_strndup(controller->reader->pool, name, length);
}

void controller_routes_read(Findings *findings, Reader *reader, const Conventions *conventions,
                            const CsType *type)
{
    Controller controller = {reader, conventions, typed_of_source(reader->pool, type), .area = NULL};
    reader->steps = HANDLER_STEPS;
    read_classes(&controller, type->project);
    controller.name = name_of_controller(&controller, type->name);
    controller.is_odata =
        conventions->odata_prefixes.count && (strings_have(&conventions->entity_sets, controller.name) ||
                                              cs_is_a(reader->program, type, "ODataController"));
    /* OData has more conventions than are read here, and routes of its own. */
    findings->partial |= controller.is_odata;
    const Frames actions = actions_of(&controller);
    Findings *each = pool_alloc(reader->pool, actions.count * sizeof(Findings));
    Role *roles = pool_alloc(reader->pool, actions.count * sizeof(Role));
    bool has_pages = false;
    for (size_t i = 0; i < actions.count; i++) {
        reader->steps = HANDLER_STEPS;
        roles[i] = read_action(&each[i], &controller, actions.items[i]);
        controller.shown |= roles[i] == ROLE_DATA && each[i].shown_at.path;
        has_pages |= roles[i] == ROLE_PAGE && !controller.is_api;
    }
    /* Beside pages, an action that gives no data is a form's target or a step of signing in, and one that
     * gives a plain value under no attribute is a helper that was left public. */
    for (size_t i = 0; i < actions.count; i++) {
        if (has_pages && roles[i] != ROLE_DATA) {
            each[i].shown_at = (Location){0};
            VEC_EACH (route, each[i].routes)
                route->kind = ROUTE_OTHER;
        }
        findings_merge(findings, reader->pool, &each[i]);
    }
}
