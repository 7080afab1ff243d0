/* Where each of a handler's inputs is bound from. */
#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/schemas.h"

typedef struct {
    Route *route;
    Reader *reader;
    const Handler *handler;
} Binding;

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
    return schema_of_text(reader, typed_named(reader->pool, name, NULL), &(Attributes){0});
}

static Parameter *path_parameter(const Route *route, const char *name)
{
    VEC_EACH (parameter, route->parameters)
        if (parameter->place == IN_PATH && text_is_nocase(parameter->name, name))
            return parameter;
    return NULL;
}

static bool takes_body(const Route *route)
{
    return !text_among(route->method, "GET HEAD DELETE OPTIONS");
}

static bool is_required(const Binding *binding, const Property *input)
{
    if (input->is_required || attribute_find(&input->attributes, "Required BindRequired"))
        return true;
    if (input->has_default || !input->type || input->type->nullable || typed_is_collection(input->type))
        return false;
    if (binding->handler->style == STYLE_FAST)
        return false;
    return typed_is_value(input->type) ? binding->handler->style == STYLE_MINIMAL : input->knows_nulls;
}

static void add_text_input(const Binding *binding, const Property *input, const Attribute *source)
{
    const char *renamed =
        text_of(attribute_argument(source, binding->handler->style == STYLE_FAST ? 0 : -1, "Name"));
    Parameter parameter = {
        .name = renamed ? renamed : input->name,
        .place = source && text_is(source->name, "FromHeader") ? IN_HEADER : IN_QUERY,
        .required = is_required(binding, input),
        .schema = schema_of_text(binding->reader, input->type, &input->attributes),
    };
    Parameter *in_path = !source || text_among(source->name, "FromRoute BindFrom RouteParam")
                             ? path_parameter(binding->route, parameter.name)
                             : NULL;
    if (in_path && parameter.schema &&
        (parameter.schema->type != SCHEMA_STRING || parameter.schema->format || parameter.schema->source))
        in_path->schema = parameter.schema;
    if (!in_path && !(source && text_is(source->name, "FromRoute")))
        vec_push(binding->reader->pool, &binding->route->parameters, parameter);
}

/* Whether a parameter without a binding attribute comes from the container or the request itself. */
static bool is_supplied(const Binding *binding, const Typed *type)
{
    Reader *reader = binding->reader;
    if (!type || map_get(&reader->settings->services, type->name))
        return true;
    if (!type->source)
        return !typed_is(type, "JsonElement JsonObject JsonNode JsonDocument object") &&
               !typed_is_dictionary(type) &&
               !(typed_is_collection(type) && !is_supplied(binding, typed_argument(type, 0))) &&
               !typed_is_simple(reader, type);
    const Typed *root = typed_root(reader, type);
    return type->source->parts.items[0]->kind == CS_INTERFACE ||
           cs_members(reader->program, type->source, "BindAsync")->count ||
           (root && text_ends(root->name, "DbContext")) || text_ends(type->name, "Service") ||
           text_ends(type->name, "Handler") || text_ends(type->name, "Repository");
}

static void read_input(const Binding *binding, const Property *input, bool nested);

static void read_properties(const Binding *binding, const Typed *type)
{
    const Properties properties = properties_of(binding->reader, type);
    VEC_EACH (property, properties)
        if (!property->is_computed)
            read_input(binding, property, true);
}

static void read_input(const Binding *binding, const Property *input, bool nested)
{
    const Handler *handler = binding->handler;
    const Attribute *source =
        attribute_find(&input->attributes,
                       "FromRoute FromQuery FromHeader FromBody AsParameters BindFrom QueryParam RouteParam");
    const char *place = source ? source->name : NULL;
    if (attribute_find(&input->attributes,
                       "FromServices FromKeyedServices FromForm FromClaim BindNever DontBind"))
        return;
    const bool listed =
        typed_is_collection(input->type) && typed_is_simple(binding->reader, typed_argument(input->type, 0));
    const bool infers_body =
        handler->api_controller || (handler->style == STYLE_MINIMAL && takes_body(binding->route));
    const bool simple = typed_is_simple(binding->reader, input->type) ||
                        (listed && (source || !infers_body)) ||
                        (!source && path_parameter(binding->route, input->name));
    if (text_is(place, "FromBody") ||
        (!source && !simple && infers_body && !(nested && handler->api_controller) &&
         !is_supplied(binding, input->type)))
        binding->route->request = schema_of(binding->reader, handler->style, AS_REQUEST, input->type);
    else if (simple || text_among(place, "FromRoute FromHeader"))
        add_text_input(binding, input, source);
    else if (!nested && (source || (handler->style == STYLE_CONTROLLER && !takes_body(binding->route) &&
                                    !is_supplied(binding, input->type))))
        read_properties(binding, input->type);
}

/* FastEndpoints binds one object from everywhere: with a body, only marked members come from elsewhere. */
static void read_fast_request(const Binding *binding)
{
    const Typed *type = binding->handler->request;
    const Properties properties = properties_of(binding->reader, type);
    size_t in_body = !properties.count && typed_is_collection(type);
    VEC_EACH (property, properties) {
        if (!takes_body(binding->route) || path_parameter(binding->route, property->name) ||
            attribute_find(&property->attributes,
                           "FromHeader FromBody FromQuery QueryParam RouteParam FromClaim"))
            read_input(binding, property, true);
        else
            in_body++;
    }
    if (in_body && !binding->route->request &&
        !attribute_find(&binding->handler->attributes, "AllowFileUploads AllowFormData"))
        binding->route->request = schema_of(binding->reader, STYLE_FAST, AS_REQUEST, type);
}

void parameters_read(Route *route, Reader *reader, const Handler *handler)
{
    const Binding binding = {route, reader, handler};
    const PatternParameters in_path = pattern_parameters(reader->pool, route->pattern);
    VEC_EACH (parameter, in_path)
        vec_push(reader->pool, &route->parameters,
                 (Parameter){.name = parameter->name,
                             .place = IN_PATH,
                             .required = !parameter->optional,
                             .schema = schema_of_constraint(reader, parameter->constraints)});
    if (handler->style == STYLE_FAST)
        read_fast_request(&binding);
    if (handler->style == STYLE_FAST || !handler->frame)
        return;
    const bool knows_nulls = project_knows_nulls(handler->frame->scope.project);
    VEC_EACH (parameter, handler->frame->member->parameters) {
        Property input = {.name = parameter->name,
                          .type = typed_bind(handler->frame, parameter->type),
                          .has_default = parameter->default_value,
                          .knows_nulls = knows_nulls};
        attributes_append(&input.attributes, handler->frame, &parameter->attributes);
        read_input(&binding, &input, false);
    }
}
