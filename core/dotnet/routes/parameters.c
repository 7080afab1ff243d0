/* Where each of a handler's inputs is bound from. */
#include "core/dotnet/routes/handler.h"

#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/schemas.h"
#include "core/dotnet/routes/type_names.h"
#include "core/dotnet/routes/validators.h"
#include "core/dotnet/routes/versions.h"

#define JSON "application/json"
#define FORM "application/x-www-form-urlencoded"
#define MULTIPART "multipart/form-data"
#define SOURCES "FromRoute FromQuery FromHeader FromBody FromForm AsParameters BindFrom QueryParam RouteParam"

typedef struct {
    Route *route;
    Reader *reader;
    const Handler *handler;
    Checker checker;       /* of annotations */
    TypedList bound;       /* the types whose members are inputs */
    const char *body_name; /* of the parameter that takes the body */
    Schema *form;          /* NULL until a field is found */
    const char *prefix;    /* of the members being read, with its dot; else NULL */
    bool excused;          /* MVC passes over those unless the request names one */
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
    return schema_of_text(reader, typed_named(reader->pool, name, NULL));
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

/* An object, a dictionary or a list of objects, whose parts are bound one by one. */
static bool has_fields(const Binding *binding, const Typed *type)
{
    const Typed *item = typed_is_collection(type) ? typed_argument(type, 0) : type;
    return typed_is_dictionary(type) ||
           (item && item->source && !typed_is_abstract(item) && !typed_is_simple(binding->reader, item));
}

static const Schema *text_schema(const Binding *binding, const Property *input)
{
    Pool *pool = binding->reader->pool;
    const Schema *schema = schema_of_text(binding->reader, input->type);
    if (!schema && has_fields(binding, input->type))
        return schema_of_fields(binding->reader, binding->handler->style, input->type, binding->checker);
    const Doc *usual = schema && !schema->type_name ? constant_doc(input->initial) : NULL;
    if (usual && *usual->text) {
        Schema *copy = schema_copy(pool, schema);
        schema_set(pool, copy, "default", usual);
        schema = copy;
    }
    return with_annotations(pool, schema, &input->attributes, binding->checker);
}

static const char *bound_name(const Binding *binding, const Property *input, const Attribute *source)
{
    const bool fast = binding->handler->style == STYLE_FAST;
    const Attribute *binder = attribute_find(&input->attributes, "ModelBinder BindProperty BindFrom");
    const char *renamed = text_of(attribute_argument(source, fast ? 0 : -1, fast ? "headerName" : "Name"));
    renamed = renamed ? renamed : text_of(attribute_argument(binder, fast ? 0 : -1, "Name"));
    const char *name = renamed && !text_has(renamed, HOLE) ? renamed : input->name;
    return binding->prefix ? text_concat(binding->reader->pool, binding->prefix, name, NULL) : name;
}

/* A list or a dictionary that is left out is bound as an empty one. */
static bool refuses_empty(const Binding *binding, const Property *input)
{
    return binding->checker != CHECKED_BY_NOBODY && !input->has_default &&
           (typed_is_collection(input->type) || typed_is_dictionary(input->type)) &&
           number_of(
               attribute_argument(attribute_find(&input->attributes, "MinLength Length"), 0, "length")) > 0;
}

static void add_text_input(const Binding *binding, const Property *input, const Attribute *source)
{
    const bool header = source && text_is(source->name, "FromHeader");
    const Schema *schema = text_schema(binding, input);
    const bool required = is_required(binding, input) || refuses_empty(binding, input) ||
                          (header && binding->handler->style == STYLE_FAST && source->arguments->count < 2 &&
                           !attribute_argument(source, -1, "IsRequired").node);
    const Parameter parameter = {
        .name = bound_name(binding, input, source),
        .place = header ? IN_HEADER : IN_QUERY,
        .required = required && !binding->excused,
        .schema = schema && binding->excused ? schema_or_null(binding->reader->pool, schema) : schema,
        .spelling = header                             ? SPELLED_COMMAS
                    : typed_is_dictionary(input->type) ? SPELLED_DEEP
                                                       : SPELLED_EXPLODED,
        .code_name =
            text_concat(binding->reader->pool, binding->prefix ? binding->prefix : "", input->name, NULL),
        .at = input->at,
    };
    Parameter *in_path = !source || text_among(source->name, "FromRoute BindFrom RouteParam")
                             ? path_parameter(binding->route, parameter.name)
                             : NULL;
    if (in_path) {
        in_path->code_name = input->name;
        if (parameter.schema &&
            (parameter.schema->type != SCHEMA_STRING || parameter.schema->format || parameter.schema->source))
            in_path->schema = parameter.schema;
    } else if (!(source && text_is(source->name, "FromRoute"))) {
        vec_push(binding->reader->pool, &binding->route->parameters, parameter);
    }
}

static bool is_upload(const Typed *type)
{
    return typed_is(type, "IFormFile IFormFileCollection") ||
           (typed_is_collection(type) && typed_is(typed_argument(type, 0), "IFormFile"));
}

static void open_form(Binding *binding)
{
    if (binding->form)
        return;
    binding->form = POOL_NEW(binding->reader->pool, Schema);
    binding->form->type = SCHEMA_OBJECT;
    binding->route->request = binding->form;
    binding->route->request_media_type =
        attribute_find(&binding->handler->attributes, "AllowFileUploads") ? MULTIPART : FORM;
}

static void add_form_field(Binding *binding, const Property *input, const Attribute *source)
{
    static const Schema file = {.type = SCHEMA_STRING, .format = "binary"};
    static const Schema files = {.type = SCHEMA_ARRAY, .items = &file};
    open_form(binding);
    const bool upload = is_upload(input->type);
    if (upload)
        binding->route->request_media_type = MULTIPART;
    const SchemaMember field = {
        .name = bound_name(binding, input, source),
        .schema = !upload                              ? text_schema(binding, input)
                  : typed_is(input->type, "IFormFile") ? &file
                                                       : &files,
        .required = is_required(binding, input) || refuses_empty(binding, input),
        .code_name = input->name,
        .at = input->at,
    };
    vec_push(binding->reader->pool, &binding->form->members, field);
}

/* A list of operations, whose `additional` is the schema of what they change. */
static const Schema *patch_schema(const Binding *binding, const Typed *patched)
{
    static const char *const verbs[] = {"replace", "add", "remove", "copy", "move", "test"};
    static const Schema text = {.type = SCHEMA_STRING}, anything = {.nullable = true};
    Pool *pool = binding->reader->pool;
    Doc *values = doc_new(pool, DOC_LIST, (Location){0});
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        vec_push(pool, &values->entries, (DocEntry){.value = doc_scalar(pool, DOC_STRING, verbs[i])});
    Schema *verb = schema_copy(pool, &text);
    schema_set(pool, verb, "enum", values);
    Schema *step = schema_copy(pool, &(Schema){.type = SCHEMA_OBJECT, .type_name = "JsonPatchOperation"});
    vec_push(pool, &step->members, (SchemaMember){"op", verb, .required = true});
    vec_push(pool, &step->members, (SchemaMember){"path", &text, .required = true});
    vec_push(pool, &step->members, (SchemaMember){"from", .schema = &text});
    vec_push(pool, &step->members, (SchemaMember){"value", .schema = &anything});
    const Schema *target =
        patched ? schema_of_request(binding->reader, binding->handler->style, patched, binding->checker)
                : NULL;
    return schema_copy(pool, &(Schema){.type = SCHEMA_ARRAY, .items = step, .additional = target});
}

static void set_body(Binding *binding, const Property *input)
{
    Route *route = binding->route;
    const bool patch = typed_is(input->type, "JsonPatchDocument");
    route->request =
        patch ? patch_schema(binding, typed_argument(input->type, 0))
              : schema_of_request(binding->reader, binding->handler->style, input->type, binding->checker);
    route->request_media_type = patch ? "application/json-patch+json" : JSON;
    route->request_optional = input->has_default || (input->type && input->type->nullable);
    binding->body_name = input->name;
    vec_push(binding->reader->pool, &binding->bound, input->type);
}

/* Whether a parameter without a binding attribute comes from the container or the request itself. */
static bool is_supplied(const Binding *binding, const Typed *type)
{
    Reader *reader = binding->reader;
    if (!type || map_get(&reader->settings->services, service_name(reader->pool, type)))
        return true;
    if (!type->source)
        return !typed_is(type, "JsonElement JsonObject JsonNode JsonDocument JsonPatchDocument object") &&
               !typed_is_dictionary(type) &&
               !(typed_is_collection(type) && !is_supplied(binding, typed_argument(type, 0))) &&
               !typed_is_simple(reader, type);
    const Typed *root = typed_root(reader, type);
    Attributes attributes = {0};
    attributes_append_type(&attributes, reader, type);
    return (typed_is_kind(type, CS_INTERFACE) && !attribute_find(&attributes, "JsonDerivedType")) ||
           cs_members(reader->program, type->source, "BindAsync")->count ||
           (root && text_ends(root->name, "DbContext")) || text_ends(type->name, "Service") ||
           text_ends(type->name, "Handler") || text_ends(type->name, "Repository");
}

/* Where an input's value comes from unless an attribute says otherwise. */
typedef enum { AS_PARAMETER, AS_MEMBER, AS_FORM_MEMBER } Standing;

static void read_input(Binding *binding, const Property *input, Standing standing);

static void read_properties(Binding *binding, const Typed *type, Standing standing)
{
    const Properties properties = properties_of(binding->reader, type);
    vec_push(binding->reader->pool, &binding->bound, type);
    VEC_EACH (property, properties)
        if (!property->is_computed && !property->is_field)
            read_input(binding, property, standing);
}

/* MVC names the members of an object within another, or of one that is given a name, "Window.From". */
static void read_prefixed(Binding *binding, const Property *input, const Attribute *source, bool nested)
{
    enum { LONGEST_PREFIX = 60 };
    const Binding outer = *binding;
    const uint32_t first = binding->route->parameters.count;
    const bool demanded = is_required(binding, input) && !binding->excused;
    binding->prefix = text_concat(binding->reader->pool, bound_name(binding, input, source), ".", NULL);
    binding->excused |= nested && !demanded;
    bool met = strlen(binding->prefix) > LONGEST_PREFIX;
    VEC_EACH (type, binding->bound)
        met |= nested && *type && (*type)->source == input->type->source;
    if (!met)
        read_properties(binding, input->type, AS_MEMBER);
    bool named = !nested || !demanded;
    for (uint32_t i = first; i < binding->route->parameters.count; i++)
        named |= binding->route->parameters.items[i].required;
    if (!named && first < binding->route->parameters.count)
        binding->route->parameters.items[first].required = true;
    binding->prefix = outer.prefix;
    binding->excused = outer.excused;
    if (nested)
        binding->bound.count = outer.bound.count;
}

/* An object or a dictionary in the query. FastEndpoints takes its members with no prefix. */
static void read_query_object(Binding *binding, const Property *input, const Attribute *source, bool nested)
{
    const bool mvc = binding->handler->style == STYLE_CONTROLLER;
    if (typed_is_collection(input->type) || attribute_find(&input->attributes, "ModelBinder"))
        return;
    if (mvc && !typed_is_dictionary(input->type))
        read_prefixed(binding, input, source, nested);
    else if (mvc || (source && binding->handler->style == STYLE_FAST))
        add_text_input(binding, input, source);
}

/* MVC takes no body for a type whose members say where they come from. */
static bool binds_by_member(const Binding *binding, const Typed *type)
{
    if (binding->handler->style != STYLE_CONTROLLER)
        return false;
    const Properties properties = properties_of(binding->reader, type);
    VEC_EACH (property, properties)
        if (is_upload(property->type) || attribute_find(&property->attributes, SOURCES))
            return true;
    return false;
}

static void read_form_input(Binding *binding, const Property *input, const Attribute *source, bool simple,
                            Standing standing)
{
    if (simple || is_upload(input->type) || (standing == AS_FORM_MEMBER && has_fields(binding, input->type)))
        add_form_field(binding, input, source);
    else if (standing == AS_PARAMETER && input->type && input->type->source)
        read_properties(binding, input->type, AS_FORM_MEMBER);
    else
        open_form(binding);
}

/* Whether an object without a binding attribute is read from the body. */
static bool body_is_inferred(const Binding *binding, Standing standing)
{
    if (binding->handler->api_controller)
        return standing == AS_PARAMETER;
    return standing != AS_FORM_MEMBER && binding->handler->style == STYLE_MINIMAL &&
           takes_body(binding->route);
}

static void read_input(Binding *binding, const Property *input, Standing standing)
{
    const Handler *handler = binding->handler;
    const Attribute *source = attribute_find(&input->attributes, SOURCES);
    const char *place = source ? source->name : NULL;
    const bool nested = standing != AS_PARAMETER;
    if (attribute_find(&input->attributes,
                       "FromServices FromKeyedServices FromClaim HasPermission BindNever DontBind"))
        return;
    const bool listed =
        typed_is_collection(input->type) && typed_is_simple(binding->reader, typed_argument(input->type, 0));
    const bool infers_body = body_is_inferred(binding, standing);
    const bool in_path = (!source || text_is(place, "BindFrom")) &&
                         path_parameter(binding->route, bound_name(binding, input, source));
    const bool simple =
        typed_is_simple(binding->reader, input->type) || (listed && (source || !infers_body)) || in_path;
    const bool complex = !source && !simple && !is_supplied(binding, input->type);
    if (text_is(place, "FromForm") || is_upload(input->type) || typed_is(input->type, "IFormCollection") ||
        (standing == AS_FORM_MEMBER && !in_path && (!source || text_is(place, "BindFrom"))))
        read_form_input(binding, input, source, simple, standing);
    else if (text_is(place, "FromBody") || (complex && infers_body && !binds_by_member(binding, input->type)))
        set_body(binding, input);
    else if (simple || text_among(place, "FromRoute FromHeader"))
        add_text_input(binding, input, source);
    else if (has_fields(binding, input->type) && (complex || text_is(place, "FromQuery")) &&
             (nested || typed_is_dictionary(input->type) || attribute_argument(source, -1, "Name").node))
        read_query_object(binding, input, source, nested);
    else if (!nested && (source || (complex && handler->style == STYLE_CONTROLLER)))
        read_properties(binding, input->type,
                        !source && takes_body(binding->route) ? AS_FORM_MEMBER : AS_MEMBER);
}

static bool is_bound_elsewhere(const Binding *binding, const Property *property)
{
    return path_parameter(binding->route, bound_name(binding, property, NULL)) ||
           attribute_find(&property->attributes,
                          "FromHeader FromBody FromQuery QueryParam RouteParam FromClaim HasPermission");
}

/* FastEndpoints binds one object from everywhere: with a body, only marked members come from elsewhere. */
static void read_fast_request(Binding *binding)
{
    Pool *pool = binding->reader->pool;
    Route *route = binding->route;
    const Typed *type = binding->handler->request;
    const bool form = attribute_find(&binding->handler->attributes, "AllowFileUploads AllowFormData");
    if (form || !takes_body(route)) {
        read_properties(binding, type, form ? AS_FORM_MEMBER : AS_MEMBER);
        return;
    }
    const Properties properties = properties_of(binding->reader, type);
    Strings elsewhere = {0};
    VEC_EACH (property, properties) {
        if (is_bound_elsewhere(binding, property)) {
            read_input(binding, property, AS_MEMBER);
            vec_push(pool, &elsewhere, property->name);
        }
    }
    if (route->request || (elsewhere.count == properties.count && !typed_is_collection(type))) {
        vec_push(pool, &binding->bound, type);
        return;
    }
    const CsParameters *parameters = &binding->handler->frame->member->parameters;
    set_body(binding, &(Property){.name = parameters->items->name, .type = type});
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
        add_text_input(binding, &input, &source);
    return true;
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
        read_input(binding, &input, AS_PARAMETER);
    }
}

static bool needs_a_member(const Schema *schema)
{
    for (size_t i = 0; schema && i < schema->members.count; i++)
        if (schema->members.items[i].required)
            return true;
    return false;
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
    bool changed = route->request && inputs->source != route->request->source;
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
            text_has(type, "json") == text_has(route->request_media_type, "json")) {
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
    read_consumed(route, handler);
    apply_validators(&binding);
    version_add_parameter(route, reader, handler);
}
