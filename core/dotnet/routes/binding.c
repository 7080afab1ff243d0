#include "core/dotnet/routes/binding.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/type_names.h"

#define JSON "application/json"
#define FORM "application/x-www-form-urlencoded"
#define MULTIPART "multipart/form-data"
#define SOURCES "FromRoute FromQuery FromHeader FromBody FromForm AsParameters BindFrom QueryParam RouteParam"

Parameter *route_path_parameter(const Route *route, const char *name)
{
    VEC_EACH (parameter, route->parameters)
        if (parameter->place == IN_PATH && text_is_nocase(parameter->name, name))
            return parameter;
    return NULL;
}

bool route_takes_body(const Route *route)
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

const char *bound_name(const Binding *binding, const Property *input, const Attribute *source)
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

void bind_text(const Binding *binding, const Property *input, const Attribute *source)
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
                             ? route_path_parameter(binding->route, parameter.name)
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

void bind_body(Binding *binding, const Property *input)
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
           sounds_like_service(type->name, root ? root->name : NULL);
}

void bind_members(Binding *binding, const Typed *type, Standing standing)
{
    const Properties properties = properties_of(binding->reader, type);
    vec_push(binding->reader->pool, &binding->bound, type);
    VEC_EACH (property, properties)
        if (!property->is_computed && !property->is_field)
            bind_input(binding, property, standing);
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
        bind_members(binding, input->type, AS_MEMBER);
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
        bind_text(binding, input, source);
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
        bind_members(binding, input->type, AS_FORM_MEMBER);
    else
        open_form(binding);
}

/* An object that is not the body. */
static void read_object(Binding *binding, const Property *input, const Attribute *source, bool nested)
{
    const bool is_named =
        nested || typed_is_dictionary(input->type) || attribute_argument(source, -1, "Name").node;
    if (is_named && has_fields(binding, input->type) && (!source || text_is(source->name, "FromQuery")))
        read_query_object(binding, input, source, nested);
    else if (!nested && (source || binding->handler->style == STYLE_CONTROLLER))
        bind_members(binding, input->type,
                     !source && route_takes_body(binding->route) ? AS_FORM_MEMBER : AS_MEMBER);
}

/* Whether an object without a binding attribute is read from the body. */
static bool body_is_inferred(const Binding *binding, Standing standing)
{
    if (binding->handler->api_controller)
        return standing == AS_PARAMETER;
    return standing != AS_FORM_MEMBER && binding->handler->style == STYLE_MINIMAL &&
           route_takes_body(binding->route);
}

void bind_input(Binding *binding, const Property *input, Standing standing)
{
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
                         route_path_parameter(binding->route, bound_name(binding, input, source));
    const bool simple =
        typed_is_simple(binding->reader, input->type) || (listed && (source || !infers_body)) || in_path;
    const bool complex = !source && !simple && !is_supplied(binding, input->type);
    if (text_is(place, "FromForm") || is_upload(input->type) || typed_is(input->type, "IFormCollection") ||
        (standing == AS_FORM_MEMBER && !in_path && (!source || text_is(place, "BindFrom"))))
        read_form_input(binding, input, source, simple, standing);
    else if (text_is(place, "FromBody") || (complex && infers_body && !binds_by_member(binding, input->type)))
        bind_body(binding, input);
    else if (simple || (text_is(place, "FromHeader") && !binds_by_member(binding, input->type)) ||
             (text_is(place, "FromRoute") && !has_fields(binding, input->type)))
        bind_text(binding, input, source);
    else if (source || complex)
        read_object(binding, input, source, nested);
}
