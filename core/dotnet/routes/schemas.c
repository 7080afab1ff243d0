#include "core/dotnet/routes/schemas.h"

#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/type_names.h"
#include "core/dotnet/routes/wire.h"

typedef struct {
    const char *names;
    SchemaType type;
    const char *format;
} Scalar;

static const Scalar scalars[] = {
    {"string Version", SCHEMA_STRING, NULL},
    {"char", SCHEMA_STRING, "char"},
    {"int short byte sbyte ushort", SCHEMA_INTEGER, "int32"},
    {"long ulong uint", SCHEMA_INTEGER, "int64"},
    {"double float decimal Half", SCHEMA_NUMBER, NULL},
    {"bool", SCHEMA_BOOLEAN, NULL},
    {"Guid", SCHEMA_STRING, "uuid"},
    {"DateTime DateTimeOffset", SCHEMA_STRING, "date-time"},
    {"DateOnly", SCHEMA_STRING, "date"},
    {"TimeOnly", SCHEMA_STRING, "time"},
    {"TimeSpan", SCHEMA_STRING, "date-span"},
    {"Uri", SCHEMA_STRING, "uri"},
};

/* An object whose members are still to be read. A queue, as chains of types can be of any length. */
typedef struct {
    Schema *schema;
    const Typed *type;
    const char *discriminator; /* of a variant, with its tag; else NULL */
    const Doc *tag;
} Unfilled;

typedef struct {
    Reader *reader;
    Style style;
    Direction direction;
    const JsonSettings *json;
    Checker checker; /* of a request's annotations */
    VEC(Unfilled) queue;
} Builder;

static const Scalar *scalar_of(const Typed *type)
{
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (typed_is(type, scalars[i].names))
            return &scalars[i];
    return NULL;
}

bool typed_is_simple(Reader *reader, const Typed *type)
{
    return scalar_of(type) || typed_is_kind(type, CS_ENUM) ||
           (type && cs_members(reader->program, type->source, "TryParse")->count);
}

static Schema *new_schema(Pool *pool, SchemaType type, bool nullable)
{
    return pool_copy(pool, &(Schema){.type = type, .nullable = nullable}, sizeof(Schema));
}

static const Schema *unknown_schema(Pool *pool, const char *why)
{
    return pool_copy(pool, &(Schema){.nullable = true, .unknown = why}, sizeof(Schema));
}

static const Schema *enum_schema(const Builder *builder, const Typed *type, const Attribute *converter,
                                 bool nullable)
{
    Pool *pool = builder->reader->pool;
    JsonSettings json = *builder->json;
    /* A converter in an attribute does not take the policy of the one in the options. */
    if (converter) {
        const Expression policy = attribute_argument(converter, 1, NULL);
        json.renames_enums = policy.node;
        json.enum_naming = policy.node ? naming_of(policy) : NAMING_AS_DECLARED;
    }
    const bool as_text = converter || json.enums_as_text || strings_have(&json.text_enums, type->name);
    Schema *schema = new_schema(pool, as_text ? SCHEMA_STRING : SCHEMA_INTEGER, nullable);
    const Doc *values = wire_enum_values(builder->reader, &json, type, as_text);
    schema_name_after(schema, pool, type);
    if (values)
        schema_set(pool, schema, "enum", values);
    const CsDecl *declared = type->source ? type->source->parts.items[0] : NULL;
    schema->starts_with_none =
        declared && declared->members.count &&
        text_among(declared->members.items[0]->name, "None Unknown Undefined Unspecified NotSet Invalid");
    return schema;
}

static const Attribute *converter_in(const Builder *builder, const Attributes *attributes)
{
    const Attribute *generated = attribute_find(attributes, "ValueObject StronglyTypedId");
    return generated ? generated : wire_attribute(builder->json, attributes, "JsonConverter");
}

static bool converter_is(const Attribute *converter, const char *names)
{
    const CsNode *type = attribute_argument(converter, 0, NULL).node;
    return type && type->kind == CS_TYPEOF && type->type && text_among(type->type->name, names);
}

static const Schema *build(Builder *builder, const Typed *type, bool nullable, const Attribute *converter);

/* The types that [JsonDerivedType] lists, each with the discriminator as its first member. */
static void add_variants(Builder *builder, Schema *schema, const Attributes *attributes)
{
    Pool *pool = builder->reader->pool;
    const char *name = text_of(attribute_argument(attribute_find(attributes, "JsonPolymorphic"), -1,
                                                  "TypeDiscriminatorPropertyName"));
    VEC_EACH (attribute, *attributes) {
        const CsNode *derived = attribute_argument(attribute, 0, "derivedType").node;
        if (!text_is(attribute->name, "JsonDerivedType") || !derived || derived->kind != CS_TYPEOF)
            continue;
        const Typed *type = typed_bind(attribute->frame, derived->type);
        const Doc *tag = constant_doc(attribute_argument(attribute, 1, "typeDiscriminator"));
        if (!type || !tag)
            continue;
        Schema *variant = new_schema(pool, SCHEMA_OBJECT, false);
        schema_name_after(variant, pool, type);
        schema->discriminator = name ? name : "$type";
        vec_push(pool, &schema->variants, (Variant){tag, variant});
        vec_push(pool, &schema->alternatives, variant);
        vec_push(pool, &builder->queue, (Unfilled){variant, type, schema->discriminator, tag});
    }
}

/* Where the schema of a type with source is remembered; else NULL. */
static void **slot_of(const Builder *builder, const Typed *type, bool nullable)
{
    Pool *pool = builder->reader->pool;
    const char *arguments = type->source ? type_arguments_key(pool, type) : NULL;
    if (!arguments)
        return NULL;
    void **owner = map_slot_pair(pool, &builder->reader->schemas, type->source,
                                 builder->json->is_own ? builder->json->made_at : NULL);
    Map *uses = *owner ? *owner : (*owner = POOL_NEW(pool, Map));
    void **slot =
        map_slot(pool, uses,
                 pool_format(pool, "%d%d%d%d%d%d%d%s", builder->json->is_own, builder->json->newtonsoft,
                             builder->style, builder->direction, builder->checker,
                             builder->json->ignores_attributes, nullable, arguments));
    Remembered *remembered = *slot ? *slot : (*slot = POOL_NEW(pool, Remembered));
    remembered->used = remembered->answer ? remembered->used : usage_watched();
    usage_add_part(usage_watched(), remembered->used);
    usage_add_type(usage_watched(), type->source);
    return &remembered->answer;
}

static const Schema *object_schema(Builder *builder, const Typed *type, const Attributes *attributes,
                                   bool nullable)
{
    Reader *reader = builder->reader;
    void **slot = slot_of(builder, type, nullable);
    if (slot && *slot)
        return *slot;
    const bool keyed = slot;
    Schema *schema = new_schema(reader->pool, SCHEMA_OBJECT, nullable);
    schema_name_after(schema, reader->pool, type);
    if (slot)
        *slot = schema;
    if (keyed && !builder->json->newtonsoft)
        add_variants(builder, schema, attributes);
    const bool instantiable =
        type->source && !(type->source->modifiers & CS_ABSTRACT) && !typed_is_kind(type, CS_INTERFACE);
    /* The base type itself goes out with no discriminator, so a response has only its members for sure. */
    if (instantiable && builder->direction == AS_RESPONSE) {
        schema->variants.count = schema->alternatives.count = 0;
        schema->discriminator = NULL;
    }
    if (!keyed && type->source)
        schema->unknown = "its type arguments nest too deeply";
    else if (!schema->variants.count)
        vec_push(reader->pool, &builder->queue, (Unfilled){schema, .type = type});
    return schema;
}

static const Schema *scalar_schema(const Builder *builder, const Typed *type, bool nullable)
{
    Pool *pool = builder->reader->pool;
    const Scalar *scalar = scalar_of(type);
    Schema *schema = new_schema(pool, scalar->type, nullable);
    schema->format = scalar->format;
    if (typed_is(type, "DateTime"))
        schema_set(pool, schema, OFFSET_OPTIONAL, doc_scalar(pool, DOC_BOOL, "true"));
    if (builder->direction == AS_REQUEST)
        return schema;
    if (typed_is(type, "Uri"))
        schema->format = "uri-reference";
    if (builder->json->numbers_as_text && (scalar->type == SCHEMA_INTEGER || scalar->type == SCHEMA_NUMBER))
        schema->type = SCHEMA_STRING;
    return schema;
}

/* A list's items or a dictionary's values. Those of a type that holds itself are left open. */
static const Schema *element_schema(Builder *builder, const Typed *type, const Typed *element)
{
    if (type->source && (!element || element->source == type->source || element->arguments.count))
        return NULL;
    const bool cut = builder->json->cuts_cycles && element && element->source && !typed_is_value(element);
    return build(builder, element, element && (element->nullable || cut), NULL);
}

static bool is_keyed(const Typed *type)
{
    return typed_is_dictionary(type) || typed_is(type, "SortedList");
}

/* The dictionary or else the list that a type derives from or implements, as which it is written; else its
 * root. */
static const Typed *container_of(Reader *reader, const Typed *type)
{
    const Typed *list = NULL;
    const TypedList supertypes = typed_supertypes(reader, type);
    VEC_EACH (supertype, supertypes) {
        if (is_keyed(*supertype))
            return *supertype;
        if (!list && typed_is_collection(*supertype) && (*supertype)->arguments.count)
            list = *supertype;
    }
    return list ? list : typed_root(reader, type);
}

/* Whether a converter that does not name its types could be meant for this one: ids, options and enums. */
static bool may_be_converted(const Builder *builder, const Typed *type)
{
    if (strings_have(&builder->json->converted, type->name))
        return true;
    VEC_EACH (family, builder->json->families)
        if (typed_as(builder->reader, type, *family))
            return true;
    return builder->json->unknown_converter && type->source &&
           (typed_is_value(type) || properties_of(builder->reader, type).count <= 1 ||
            (typed_root(builder->reader, type) && !typed_is_collection(typed_root(builder->reader, type))));
}

/* NULL unless a converter that is known, or a format of the settings, writes the date. */
static const Schema *converted_date(Builder *builder, const Attribute *converter, bool nullable)
{
    Pool *pool = builder->reader->pool;
    if (converter ? converter_is(converter, "UnixDateTimeConverter") : builder->json->dates == DATES_UNIX)
        return scalar_schema(builder, typed_named(pool, "long", NULL), nullable);
    if (!converter && builder->json->dates == DATES_OWN && builder->direction == AS_RESPONSE)
        return new_schema(pool, SCHEMA_STRING, nullable);
    return NULL;
}

static const Schema *build(Builder *builder, const Typed *type, bool nullable, const Attribute *converter)
{
    Reader *reader = builder->reader;
    Pool *pool = reader->pool;
    if (!type)
        return unknown_schema(pool, "the type of the value could not be told");
    Attributes attributes = {0};
    if (type->source)
        attributes_append_type(&attributes, reader, type);
    /* A member's converter comes before those of the options, and they before the type's. */
    if (!converter &&
        !(typed_is_kind(type, CS_ENUM) && builder->json->enums_as_text && !builder->json->newtonsoft))
        converter = converter_in(builder, &attributes);
    if (typed_is_kind(type, CS_ENUM) &&
        converter_is(converter, "JsonStringEnumConverter StringEnumConverter"))
        return enum_schema(builder, type, converter, nullable);
    const Schema *date =
        typed_is(type, "DateTime DateTimeOffset") ? converted_date(builder, converter, nullable) : NULL;
    if (date)
        return date;
    if (converter || may_be_converted(builder, type))
        return unknown_schema(pool, pool_format(pool, "a converter writes %s", type->name));
    if (typed_is_kind(type, CS_ENUM))
        return enum_schema(builder, type, NULL, nullable);
    if (scalar_of(type))
        return scalar_schema(builder, type, nullable);
    const Typed *root = container_of(reader, type);
    Schema *schema = new_schema(pool, SCHEMA_OBJECT, nullable);
    if (typed_is(type, "[]") && typed_is(typed_argument(type, 0), "byte")) {
        schema->type = SCHEMA_STRING;
        schema->format = "byte";
    } else if (typed_is_collection(root)) {
        schema->type = SCHEMA_ARRAY;
        schema->items = element_schema(builder, type, typed_argument(root, 0));
    } else if (is_keyed(root)) {
        schema->additional = element_schema(builder, type, typed_argument(root, 1));
    } else if (typed_is(type, "{}") || typed_is_problem(reader, type) ||
               (type->source && !cs_is_a(reader->program, type->source, "IEnumerable"))) {
        return object_schema(builder, type, &attributes, nullable);
    } else if (typed_is(type, "object dynamic JsonElement JsonNode JsonDocument JToken")) {
        *schema = (Schema){.nullable = true};
    } else if (!typed_is(root, "IDictionary JsonObject JObject")) {
        return unknown_schema(pool, pool_format(pool, "the shape of %s is not in the source", type->name));
    }
    return schema;
}

/* What refuses a request that lacks the member. Annotations see the initializer's value in its place. */
static Checker demand_of(const Builder *builder, const Property *property)
{
    const Typed *type = property->type;
    if (wire_demands(builder->json, property))
        return CHECKED_BY_FRAMEWORK;
    if (!type || (typed_is_value(type) && !type->nullable))
        return CHECKED_BY_NOBODY;
    const CsNode *initial = property->initial.node;
    const bool blank =
        initial && (text_is(name_of(initial), "Empty") || (initial->kind == CS_STRING && !*initial->text));
    if (attribute_find(&property->attributes, "Required"))
        return !property->has_default || blank ? builder->checker : CHECKED_BY_NOBODY;
    const bool implicit = builder->style == STYLE_CONTROLLER && property->knows_nulls && !type->nullable &&
                          !builder->reader->settings->validation.no_implicit_required;
    return implicit && !property->has_default ? builder->checker : CHECKED_BY_NOBODY;
}

static void add_request_rules(Builder *builder, SchemaMember *member, const Attributes *owner,
                              const Properties *siblings, const Property *property)
{
    Pool *pool = builder->reader->pool;
    const Checker demand = demand_of(builder, property);
    const Attribute *compare = attribute_find(&property->attributes, "Compare");
    member->required = demand != CHECKED_BY_NOBODY;
    member->schema = with_annotations(pool, member->schema, &property->attributes, builder->checker);
    /* An object's schema is shared, and may still be waiting for its members. */
    if (member->schema->type == SCHEMA_OBJECT || (!member->required && !compare))
        return;
    Ruling ruling = {pool, schema_copy(pool, member->schema), demand, .at = property->at};
    member->schema = ruling.schema;
    if (member->required)
        vec_push(pool, &ruling.schema->rules, (Rule){"required", demand, property->at});
    ruling.checker = builder->checker;
    VEC_EACH (other, *siblings)
        if (text_is(other->name, text_of(attribute_argument(compare, 0, NULL))))
            rule_add_text(&ruling, RULE_EQUALS, wire_name(pool, builder->json, owner, other));
}

static bool may_be_null(const Builder *builder, const Property *property)
{
    const Typed *type = property->type;
    if (!type || type->nullable)
        return true;
    if (builder->direction == AS_REQUEST || typed_is_value(type))
        return false;
    return !(property->knows_nulls && property->is_set) || (builder->json->cuts_cycles && !scalar_of(type));
}

static const Schema *member_schema(Builder *builder, const Attributes *owner, const Property *property)
{
    const Attribute *own = wire_attribute(builder->json, &property->attributes, "JsonNumberHandling");
    const Attribute *handling = own ? own : wire_attribute(builder->json, owner, "JsonNumberHandling");
    const JsonSettings *usual = builder->json;
    JsonSettings json = *usual;
    /* Other objects keep their own handling, as they are filled later. */
    if (handling)
        json.numbers_as_text = node_names(attribute_argument(handling, 0, NULL).node, "WriteAsString");
    builder->json = &json;
    const Schema *schema = build(builder, property->type, may_be_null(builder, property),
                                 converter_in(builder, &property->attributes));
    builder->json = usual;
    return schema;
}

static Properties members_of(Reader *reader, const Typed *type)
{
    Properties properties = properties_of(reader, type);
    for (size_t i = 0; i < type->labels.count; i++)
        vec_push(reader->pool, &properties,
                 (Property){.name = type->labels.items[i], .type = type->arguments.items[i]});
    return properties;
}

static void add_tag(Pool *pool, Unfilled object)
{
    Schema *tag = new_schema(pool, object.tag->kind == DOC_STRING ? SCHEMA_STRING : SCHEMA_INTEGER, false);
    schema_set(pool, tag, "const", object.tag);
    vec_push(pool, &object.schema->members,
             (SchemaMember){object.discriminator, tag, true, .at = object.schema->at});
}

static void fill(Builder *builder, Unfilled object)
{
    Reader *reader = builder->reader;
    const JsonSettings *json = builder->json;
    const bool request = builder->direction == AS_REQUEST;
    const Properties properties = members_of(reader, object.type);
    const Typed *root = object.type->source ? typed_root(reader, object.type) : NULL;
    Attributes owner = {0};
    if (object.type->source)
        attributes_append_type(&owner, reader, object.type);
    if (root)
        object.schema->unknown =
            pool_format(reader->pool, "the members of %s are not in the source", root->name);
    object.schema->closed =
        request &&
        (json->refuses_unmapped ||
         node_names(
             attribute_argument(wire_attribute(json, &owner, "JsonUnmappedMemberHandling"), 0, NULL).node,
             "Disallow"));
    if (object.tag)
        add_tag(reader->pool, object);
    if (request)
        rule_add_class_checks(&(Ruling){reader->pool, object.schema, .checker = builder->checker}, reader,
                              object.type);
    VEC_EACH (property, properties) {
        if (!wire_has_member(json, &owner, property) ||
            (request ? property->is_read_only : property->is_write_only))
            continue;
        SchemaMember member = {wire_name(reader->pool, json, &owner, property), .code_name = property->name,
                               .nulls_declared = property->knows_nulls, .at = property->at};
        const bool named = member.name;
        if (!named) {
            object.schema->unknown = "the serializer's naming policy could not be read";
            member.name = property->name;
        } else if (text_is(member.name, object.discriminator)) {
            continue;
        }
        member.schema = member_schema(builder, &owner, property);
        member.undocumented =
            attribute_find(&property->attributes, "SwaggerIgnore OpenApiIgnore JsonSchemaIgnore");
        member.null_unproven = member.schema->nullable && property->type && !property->type->nullable;
        if (request)
            add_request_rules(builder, &member, &owner, &properties, property);
        else
            member.required =
                !wire_may_omit(json, &owner, property, member.schema->nullable) &&
                !(json->newtonsoft && json->cuts_cycles && member.schema->type == SCHEMA_OBJECT);
        if (named)
            vec_push(reader->pool, &object.schema->members, member);
        else
            vec_push(reader->pool, &object.schema->unnamed, member);
    }
}

static const Schema *build_whole(Builder *builder, const Typed *type)
{
    Reader *reader = builder->reader;
    const size_t steps = reader->steps;
    reader->steps = SIZE_MAX; /* a shared schema must not depend on which handler met it first */
    Usage *whole = usage_watch_part();
    const Schema *schema = build(builder, type, false, NULL);
    for (size_t i = 0; i < builder->queue.count; i++)
        fill(builder, builder->queue.items[i]);
    usage_watch(whole);
    reader->steps = steps;
    return schema;
}

const Schema *schema_of(Reader *reader, Style style, Direction direction, const Typed *type)
{
    if (reader->settings->json[style].reshaped)
        return unknown_schema(reader->pool, reader->settings->json[style].reshaped);
    return build_whole(&(Builder){reader, style, direction, .json = &reader->settings->json[style]}, type);
}

const Schema *schema_by_hand(Reader *reader, const JsonSettings *json, Direction direction, const Typed *type)
{
    return json->reshaped ? unknown_schema(reader->pool, json->reshaped)
                          : build_whole(&(Builder){reader, STYLE_MINIMAL, direction, .json = json}, type);
}

const Schema *schema_or_null(Pool *pool, const Schema *schema)
{
    Schema *copy = schema_copy(pool, schema);
    copy->nullable = true;
    return copy;
}

const Schema *schema_of_request(Reader *reader, Style style, const Typed *type, Checker checker)
{
    return build_whole(
        &(Builder){reader, style, AS_REQUEST, &reader->settings->json[style], .checker = checker}, type);
}

static const JsonSettings as_text = {
    .naming = NAMING_AS_DECLARED, .enums_as_text = true, .ignores_attributes = true};

const Schema *schema_of_fields(Reader *reader, Style style, const Typed *type, Checker checker)
{
    return build_whole(&(Builder){reader, style, AS_REQUEST, &as_text, .checker = checker}, type);
}

static bool parses_whole(const CsNode *node, const char *parameter)
{
    const CsNode *given = node->kind == CS_CALL ? argument_in(&node->list, 0, NULL) : NULL;
    return given && given->kind == CS_NAME && text_is(given->text, parameter) &&
           node->callee->kind == CS_MEMBER && text_among(name_of(node), "TryParse Parse");
}

/* A type with a TryParse of its own is spelled as the one that it hands the text to, such as an id's Guid. */
static const Schema *parsed_schema(Reader *reader, const Typed *type)
{
    if (!type)
        return NULL;
    VEC_EACH (method, *cs_members(reader->program, type->source, "TryParse")) {
        const CsNode *body = cs_body(method->member);
        const CsParameters *parameters = &method->member->parameters;
        const CsNode *call =
            parameters->count ? node_find(body, parses_whole, parameters->items->name) : NULL;
        const char *inner = call ? name_of(call->callee->target) : NULL;
        if (inner && scalar_of(&(Typed){.name = inner}))
            return schema_of_text(reader, &(Typed){.name = inner, .nullable = type->nullable});
        if (node_names(body, "Split IndexOf Match IsMatch")) {
            Schema *schema = new_schema(reader->pool, SCHEMA_STRING, type->nullable);
            schema_set(reader->pool, schema, RULE_UNREAD, doc_scalar(reader->pool, DOC_STRING, "TryParse"));
            return schema;
        }
    }
    return NULL;
}

const Schema *schema_of_text(Reader *reader, const Typed *type)
{
    Builder builder = {.reader = reader, .direction = AS_REQUEST, .json = &as_text};
    const Typed *item = typed_is_collection(type) ? typed_argument(type, 0) : type;
    return scalar_of(item) || typed_is_kind(item, CS_ENUM) ? build(&builder, type, type->nullable, NULL)
                                                           : parsed_schema(reader, type);
}
