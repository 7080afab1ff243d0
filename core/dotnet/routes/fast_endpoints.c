/* FastEndpoints: one class for each endpoint, described by its Configure() or its attributes. */
#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/pattern.h"

typedef struct {
    Handler handler;
    Frame *frame; /* of the method being read */
    Strings methods, patterns;
    const char *group, *prefix;
    int version;
    Location at;
} Endpoint;

CsTypes fast_endpoints_find(Pool *pool, CsProgram *program, const Project *project)
{
    static const char *const bases[] = {"Endpoint", "EndpointWithoutRequest", "EndpointWithMapping", "Res",
                                        "NoRes"};
    CsTypes endpoints = {0};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        const CsTypes *derived = cs_derived(program, project, bases[i]);
        VEC_EACH (type, *derived) {
            CsBase root = cs_base(program, *type);
            while (root.type)
                root = cs_base(program, root.type);
            if (!((*type)->modifiers & CS_ABSTRACT) && !(*type)->parts.items[0]->type_parameters.count &&
                root.reference && text_is(root.reference->name, bases[i]))
                vec_push(pool, &endpoints, *type);
        }
    }
    return endpoints;
}

/* The frame of the nearest method of that name, in the type or its bases; or NULL. */
static Frame *method_of(Reader *reader, const Typed *type, const char *name)
{
    for (const Typed *owner = type; owner && owner->source; owner = typed_base(reader, owner)) {
        const CsSymbols *symbols = cs_members(reader->program, owner->source, name);
        if (symbols->count)
            return frame_of_member(reader, type, owner, symbols->items[0].member);
    }
    return NULL;
}

static void add_patterns(Endpoint *endpoint, const CsNodes *arguments, Frame *frame)
{
    VEC_EACH (argument, *arguments) {
        const char *pattern = text_of((Expression){(*argument)->value, frame});
        if ((*argument)->value->kind != CS_LAMBDA)
            vec_push(frame->reader->pool, &endpoint->patterns, pattern ? pattern : HOLE);
    }
}

static bool read_setting(void *context, const CsNode *node);

static void read_method(Endpoint *endpoint, Frame *frame)
{
    Frame *caller = endpoint->frame;
    if (!frame || frame->depth > DEEPEST_CALL)
        return;
    endpoint->frame = frame;
    walk_nodes(cs_body(frame->member), read_setting, endpoint);
    endpoint->frame = caller;
}

/* A group's constructor calls Configure(prefix, …); a SubGroup<T> lies inside the group T. */
static void read_group(Endpoint *endpoint, const Typed *group)
{
    Reader *reader = endpoint->frame->reader;
    for (int step = 0; group && step < DEEPEST_CALL; step++) {
        Frame *constructor = method_of(reader, group, group->name);
        if (constructor)
            constructor->depth = endpoint->frame->depth + 1;
        else
            endpoint->group = pattern_join(reader->pool, HOLE, endpoint->group);
        read_method(endpoint, constructor);
        group = typed_argument(typed_root(reader, group), 0);
    }
}

static bool read_setting(void *context, const CsNode *node)
{
    Endpoint *endpoint = context;
    Frame *frame = endpoint->frame;
    Pool *pool = frame->reader->pool;
    const char *name = node->kind == CS_CALL && frame_step(frame) ? name_of(node) : NULL;
    if (!name)
        return true;
    const bool own = node->callee->kind == CS_NAME || node->callee->target->kind == CS_THIS ||
                     node->callee->target->kind == CS_BASE;
    const Expression first = {argument_in(&node->list, 0, NULL), frame};
    if (own && text_among(name, "Get Post Put Patch Delete Head Routes")) {
        if (!text_is(name, "Routes"))
            vec_push(pool, &endpoint->methods, text_upper(pool, name));
        add_patterns(endpoint, &node->list, frame);
        endpoint->at = frame_location(frame, node->line);
    } else if (own && text_is(name, "Verbs")) {
        VEC_EACH (verb, node->list)
            if ((*verb)->value->text)
                vec_push(pool, &endpoint->methods, text_upper(pool, (*verb)->value->text));
    } else if (own && text_is(name, "Group") && node->callee->type_arguments) {
        read_group(endpoint, typed_bind(frame, node->callee->type_arguments->items[0]));
    } else if (own && text_is(name, "Configure") && first.node) {
        endpoint->group = pattern_join(pool, text_of(first) ? text_of(first) : HOLE, endpoint->group);
    } else if (text_among(name, "Version EndpointVersion")) {
        endpoint->version = number_of(first);
    } else if (text_is(name, "RoutePrefixOverride")) {
        endpoint->prefix = text_of(first) ? text_of(first) : HOLE;
    } else {
        handler_read_convention(&endpoint->handler, (Expression){node, frame});
        if (own)
            read_method(endpoint, frame_of_call((Expression){node, frame}));
    }
    return true;
}

static void read_attributes(Endpoint *endpoint, Reader *reader, const Typed *type)
{
    attributes_append_type(&endpoint->handler.attributes, reader, type);
    VEC_EACH (attribute, endpoint->handler.attributes) {
        if (text_among(attribute->name, "HttpGet HttpPost HttpPut HttpPatch HttpDelete")) {
            vec_push(reader->pool, &endpoint->methods,
                     text_upper(reader->pool, attribute->name + strlen("Http")));
            add_patterns(endpoint, attribute->arguments, attribute->frame);
            endpoint->at = attribute->at;
        }
    }
}

static const char *full_pattern(const Endpoint *endpoint, const Reader *reader, const char *pattern)
{
    Pool *pool = reader->pool;
    const int number = endpoint->version ? endpoint->version : reader->settings->fast.default_version;
    const char *version =
        number ? pool_format(pool, "%s%d", reader->settings->fast.version_prefix, number) : NULL;
    pattern = pattern_join(pool, endpoint->group, text_replace(pool, pattern, "{@", "{"));
    pattern = reader->settings->fast.version_first ? pattern_join(pool, version, pattern)
                                                   : pattern_join(pool, pattern, version);
    return pattern_join(pool, endpoint->prefix ? endpoint->prefix : reader->settings->fast.prefix, pattern);
}

/* The base class's type arguments name the request and the response; the handler's parameter does too. */
static void read_types(Handler *handler, Reader *reader, const Typed *type)
{
    const Typed *root = typed_root(reader, type);
    const Typed *response = typed_argument(root, typed_is(root, "Endpoint EndpointWithMapping") ? 1 : 0);
    handler->response =
        typed_is_result(reader, response) || typed_is(response, "EmptyResponse object") ? NULL : response;
    if (handler->frame && handler->frame->member->parameters.count > 1)
        handler->request = typed_bind(handler->frame, handler->frame->member->parameters.items[0].type);
}

void fast_endpoint_read(Findings *findings, Reader *reader, const CsType *source)
{
    const Typed *type = typed_of_source(reader->pool, source);
    Frame *execute = method_of(reader, type, "ExecuteAsync");
    Endpoint endpoint = {.handler = {.style = STYLE_FAST, .name = source->name}};
    endpoint.handler.frame = execute ? execute : method_of(reader, type, "HandleAsync");
    reader->steps = HANDLER_STEPS;
    read_types(&endpoint.handler, reader, type);
    read_attributes(&endpoint, reader, type);
    if (attribute_find(&endpoint.handler.attributes, "DontRegister"))
        return;
    read_method(&endpoint, method_of(reader, type, "Configure"));
    VEC_EACH (pattern, endpoint.patterns)
        VEC_EACH (method, endpoint.methods)
            vec_push(reader->pool, &endpoint.handler.addresses,
                     (Address){*method, full_pattern(&endpoint, reader, *pattern), endpoint.at});
    findings->partial |= !endpoint.handler.addresses.count;
    handler_read_attributes(&endpoint.handler, reader);
    handler_add_routes(findings, reader, &endpoint.handler);
}
