/* All of a handler's inputs, for each style of handler. */
#include "core/dotnet/routes/binding.h"
#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/serialized.h"
#include "core/dotnet/routes/validators.h"
#include "core/dotnet/routes/versions.h"

static const Schema *schema_of_constraint(Reader *reader, const char *constraints)
{
    static const char *const types[][2] = {
        {"int", "int"},       {"long", "long"},    {"min(", "int"},          {"max(", "int"},
        {"range(", "int"},    {"guid", "Guid"},    {"bool", "bool"},         {"decimal", "double"},
        {"double", "double"}, {"float", "double"}, {"datetime", "DateTime"},
    };
    const char *name = "string";
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_starts_nocase(constraints, types[i][0]))
            name = types[i][1];
    return schema_of_text(reader, typed_named(reader->pool, name, NULL));
}

static bool names_its_source(const Property *property)
{
    return attribute_find(&property->attributes,
                          "FromHeader FromBody FromQuery QueryParam RouteParam FromClaim HasPermission");
}

/* FastEndpoints binds one object from everywhere: with a body, only marked members and the path's come from
 * elsewhere. Up to 8.2 it answers 415 without JSON unless every member is marked, so `{}` is a body too. */
static void read_fast_request(Binding *binding)
{
    Pool *pool = binding->reader->pool;
    Route *route = binding->route;
    const Typed *type = binding->handler->request;
    const bool form = attribute_find(&binding->handler->attributes, "AllowFileUploads AllowFormData");
    if (form || !route_takes_body(route)) {
        bind_members(binding, type, form ? AS_FORM_MEMBER : AS_MEMBER);
        return;
    }
    const Properties properties = properties_of(binding->reader, type);
    Strings elsewhere = {0};
    size_t marked = 0;
    VEC_EACH (property, properties) {
        marked += names_its_source(property);
        if (names_its_source(property) || route_path_parameter(route, bound_name(binding, property, NULL))) {
            bind_input(binding, property, AS_MEMBER);
            vec_push(pool, &elsewhere, property->name);
        }
    }
    if (route->request || (marked == properties.count && !typed_is_collection(type))) {
        vec_push(pool, &binding->bound, type);
        return;
    }
    const CsParameters *parameters = &binding->handler->frame->member->parameters;
    bind_body(binding, &(Property){.name = parameters->items->name, .type = type});
    const Schema *whole = route->request;
    if (!whole || !elsewhere.count)
        return;
    Schema *body = schema_copy(pool, whole);
    body->members.count = 0;
    /* The serializer demands a `required` member, wherever its value then comes from. */
    VEC_EACH (member, whole->members)
        if (member->required || !strings_have(&elsewhere, member->code_name))
            vec_push(pool, &body->members, *member);
    route->request = body;
    route->request_optional = body->members.count == 0;
}

/* FastEndpoints' `Query<T>("name")` and `Route<T>("name")` refuse a request without it, unless told not to.
 */
static bool read_asked(void *context, const CsNode *node)
{
    Binding *binding = context;
    Frame *frame = binding->handler->frame;
    if (node->kind != CS_CALL || node->callee->kind != CS_NAME || !text_among(name_of(node), "Query Route") ||
        !node->callee->type_arguments)
        return true;
    const CsNode *required = argument_in(&node->list, 1, "isRequired");
    const Property input = {.name = text_of((Expression){argument_in(&node->list, 0, "paramName"), frame}),
                            .type = typed_bind(frame, node->callee->type_arguments->items[0]),
                            .is_required = !required || required->kind == CS_TRUE,
                            .at = frame_location(frame, node->line)};
    const Attribute source = {text_is(name_of(node), "Route") ? "FromRoute" : "FromQuery",
                              &(const CsNodes){0}, .frame = frame};
    if (input.name && !text_has(input.name, HOLE))
        bind_text(binding, &input, &source);
    return true;
}

/* `request.ReadFromJsonAsync<T>()`, which the client's own responses have only on their Content. */
static bool reads_request(const CsNode *node, const char *method)
{
    return node->kind == CS_CALL && text_is(name_of(node), method) && node->callee->kind == CS_MEMBER &&
           node->callee->type_arguments && !text_is(name_of(node->callee->target), "Content");
}

static bool is_request_body(const CsNode *node, const char *names)
{
    return node_is_member(node, names) && text_is_nocase(name_of(node->target), "Request");
}

static bool deserializes(const CsNode *node, const char *names)
{
    return node->kind == CS_CALL && node->callee->kind == CS_MEMBER && node->callee->type_arguments &&
           text_among(name_of(node), names) && node->list.count;
}

/* The serializer is handed the request's stream, or all that a reader of it gives. */
static void read_deserialized_body(Binding *binding)
{
    Frame *frame = binding->handler->frame;
    const CsNode *code = cs_body(frame->member);
    const CsNode *call = node_find(code, is_request_body, "Body")
                             ? node_find(code, deserializes, "Deserialize DeserializeAsync DeserializeObject")
                             : NULL;
    if (!call || !node_names(expression_behind((Expression){call->list.items[0]->value, frame}).node,
                             "Body ReadToEnd ReadToEndAsync"))
        return;
    Route *route = binding->route;
    route->request = schema_by_hand(binding->reader, json_of_call((Expression){call, frame}, 1), AS_REQUEST,
                                    typed_bind(frame, call->callee->type_arguments->items[0]));
    route->request_media_type = "application/json";
    route->request_by_hand = true;
}

static void read_own_body(Binding *binding)
{
    Frame *frame = binding->handler->frame;
    const CsNode *call = node_find(cs_body(frame->member), reads_request, "ReadFromJsonAsync");
    const Expression receiver = {call ? call->callee->target : NULL, frame};
    if (!call || !(text_is(name_of(receiver.node), "Request") || typed_is(typed_of(receiver), "HttpRequest")))
        return;
    binding->checker = CHECKED_BY_NOBODY;
    bind_body(binding, &(Property){.type = typed_bind(frame, call->callee->type_arguments->items[0])});
    binding->route->request_by_hand = true;
}

/* An override's parameter has the attributes of those that it overrides too. */
static void add_inherited(Attributes *attributes, const Frame *frame, size_t position)
{
    Reader *reader = frame->reader;
    const Typed *base = frame->member->modifiers & CS_OVERRIDE ? typed_base(reader, frame->owner) : NULL;
    for (; base && base->source; base = typed_base(reader, base))
        VEC_EACH (symbol, *cs_members(reader->program, base->source, frame->member->name))
            if (symbol->member->parameters.count == frame->member->parameters.count)
                attributes_append(attributes, frame_of_member(reader, frame->self, base, symbol->member),
                                  &symbol->member->parameters.items[position].attributes);
}

static void read_handler_parameters(Binding *binding)
{
    Frame *frame = binding->handler->frame;
    const bool knows_nulls = project_knows_nulls(frame->scope.project);
    VEC_EACH (parameter, frame->member->parameters) {
        Property input = {.name = parameter->name,
                          .type = typed_bind(frame, parameter->type),
                          .at = frame_location(frame, frame->member->line),
                          .initial = {parameter->default_value, frame},
                          .has_default = parameter->default_value,
                          .knows_nulls = knows_nulls};
        attributes_append(&input.attributes, frame, &parameter->attributes);
        add_inherited(&input.attributes, frame, (size_t)(parameter - frame->member->parameters.items));
        bind_input(binding, &input, AS_PARAMETER);
    }
}

static bool needs_a_member(const Schema *schema)
{
    for (size_t i = 0; schema && i < schema->members.count; i++)
        if (schema->members.items[i].required)
            return true;
    return false;
}

/* Without a body, the first parameter holds the checks of the object that they are all bound to. */
static void check_parameters(const Binding *binding, Schema *inputs)
{
    Pool *pool = binding->reader->pool;
    VEC_EACH (type, binding->bound)
        rule_add_class_checks(&(Ruling){pool, inputs, .checker = binding->checker}, binding->reader, *type);
    VEC_EACH (check, inputs->checks) {
        Parameter *first = binding->route->parameters.items;
        const Ruling ruling = {pool, schema_copy(pool, first->schema), (*check)->checker, .at = (*check)->at};
        OwnCheck whole = **check;
        whole.of_whole = true;
        rule_add_check(&ruling, whole);
        first->schema = ruling.schema;
    }
}

/* Validators see parameters and the body's members as one object, which is taken apart again. */
static void apply_validators(const Binding *binding)
{
    Pool *pool = binding->reader->pool;
    Route *route = binding->route;
    Schema *inputs = schema_copy(pool, route->request);
    const uint32_t in_body = inputs->members.count;
    VEC_EACH (parameter, route->parameters)
        vec_push(pool, &inputs->members,
                 (SchemaMember){parameter->name, parameter->schema, parameter->required, parameter->code_name,
                                .at = parameter->at});
    validators_apply(inputs, binding->reader, binding->handler, &binding->bound, binding->body_name);
    bool changed = route->request && (inputs->source != route->request->source ||
                                      inputs->checks.count != route->request->checks.count);
    for (uint32_t i = 0; route->request && i < in_body; i++)
        changed |= inputs->members.items[i].schema != route->request->members.items[i].schema;
    for (uint32_t i = 0; i < route->parameters.count; i++) {
        const SchemaMember *member = &inputs->members.items[in_body + i];
        route->parameters.items[i].schema = member->schema;
        route->parameters.items[i].required |=
            (member->required && !doc_get(member->schema ? member->schema->source : NULL, "default")) ||
            (route->parameters.items[i].spelling == SPELLED_EXPLODED && needs_a_member(member->schema));
    }
    inputs->members.count = in_body;
    if (!route->request && route->parameters.count)
        check_parameters(binding, inputs);
    if (changed)
        route->request = inputs;
}

/* [Consumes] and Accepts() may name another spelling of the same kind of body. */
static void read_consumed(Route *route, const Handler *handler)
{
    const Attribute *consumes = attribute_find(&handler->attributes, "Consumes Accepts");
    for (int i = 0; route->request && consumes && i < 2; i++) {
        const char *type = text_of(attribute_argument(consumes, i, "contentType"));
        if (type && strchr(type, '/') && !strpbrk(type, HOLE "*") &&
            (text_has(type, "json") == text_has(route->request_media_type, "json") ||
             (text_has(type, "xml") && consumes->arguments->count == 1))) {
            route->request_media_type = type;
            return;
        }
    }
}

void parameters_read(Route *route, Reader *reader, const Handler *handler)
{
    Binding binding = {route, reader, handler, .checker = annotations_checker(reader, handler)};
    const PatternParameters in_path = pattern_parameters(reader->pool, route->pattern);
    VEC_EACH (parameter, in_path)
        vec_push(reader->pool, &route->parameters,
                 (Parameter){.name = parameter->name,
                             .place = IN_PATH,
                             .required = !parameter->optional,
                             .schema = schema_of_constraint(reader, parameter->constraints),
                             .spelling = SPELLED_COMMAS,
                             .at = route->at});
    if (handler->style == STYLE_FAST)
        read_fast_request(&binding);
    else if (handler->frame)
        read_handler_parameters(&binding);
    if (handler->style == STYLE_FAST && handler->frame)
        walk_nodes(cs_body(handler->frame->member), read_asked, &binding);
    if (handler->frame && !route->request && route_takes_body(route))
        read_own_body(&binding);
    if (handler->frame && !route->request && route_takes_body(route))
        read_deserialized_body(&binding);
    read_consumed(route, handler);
    apply_validators(&binding);
    route->validators = validation_names(reader, handler);
    version_add_parameter(route, reader, handler);
}
