#include "core/dotnet/routes/schemas.h"

#include "core/base/str.h"

#include <ctype.h>

typedef struct {
    const char *names;
    SchemaType type;
    const char *format;
} Scalar;

static const Scalar scalars[] = {
    {"string char Version", SCHEMA_STRING, NULL},
    {"int short byte sbyte ushort uint", SCHEMA_INTEGER, "int32"},
    {"long ulong", SCHEMA_INTEGER, "int64"},
    {"double float decimal", SCHEMA_NUMBER, NULL},
    {"bool", SCHEMA_BOOLEAN, NULL},
    {"Guid", SCHEMA_STRING, "uuid"},
    {"DateTime DateTimeOffset", SCHEMA_STRING, "date-time"},
    {"DateOnly", SCHEMA_STRING, "date"},
    {"TimeOnly TimeSpan", SCHEMA_STRING, "time"},
    {"Uri", SCHEMA_STRING, "uri"},
};

/* An object whose members are still to be read. A queue, as chains of types can be of any length. */
typedef struct {
    Schema *schema;
    const Typed *type;
} Unfilled;

typedef struct {
    Reader *reader;
    Style style;
    Direction direction;
    const JsonSettings *json;
    VEC(Unfilled) queue;
} Builder;

static const Scalar *scalar_of(const Typed *type)
{
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (typed_is(type, scalars[i].names))
            return &scalars[i];
    return NULL;
}

static bool is_kind(const Typed *type, CsDeclKind kind)
{
    return type && type->source && type->source->parts.items[0]->kind == kind;
}

bool typed_is_value(const Typed *type)
{
    return is_kind(type, CS_ENUM) || is_kind(type, CS_STRUCT) ||
           (scalar_of(type) && !typed_is(type, "string Version Uri"));
}

bool typed_is_simple(Reader *reader, const Typed *type)
{
    return scalar_of(type) || is_kind(type, CS_ENUM) ||
           (type && cs_members(reader->program, type->source, "TryParse")->count);
}

const char *separated_words(Pool *pool, const char *name, char separator)
{
    Str words = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        const bool inside = (const char *)at > name && at[-1] != '_';
        if (inside && isupper(*at) && (!isupper(at[-1]) || islower(at[1])))
            str_add_char(&words, separator);
        str_add_char(&words, (char)(*at < 0x80 ? tolower(*at) : *at));
    }
    return str_finish(&words, pool);
}

/* The leading capitals go small, but for one that starts the next word: "URLValue" is "urlValue". */
static const char *camel_case(Pool *pool, const char *name)
{
    char *camel = pool_strdup(pool, name);
    for (size_t i = 0; name[i] >= 'A' && name[i] <= 'Z'; i++) {
        if (i > 0 && name[i + 1] && !(name[i + 1] >= 'A' && name[i + 1] <= 'Z'))
            break;
        camel[i] = (char)(name[i] - 'A' + 'a');
    }
    return camel;
}

/* NULL where the naming policy is not known. */
static const char *wire_name(const Builder *builder, const char *name)
{
    Pool *pool = builder->reader->pool;
    switch (builder->json->naming) {
    case NAMING_CAMEL:
        return camel_case(pool, name);
    case NAMING_AS_DECLARED:
        return name;
    case NAMING_UNKNOWN:
        return NULL;
    default:
        return separated_words(pool, name, builder->json->naming == NAMING_SNAKE ? '_' : '-');
    }
}

static Schema *new_schema(Pool *pool, SchemaType type, bool nullable)
{
    return pool_copy(pool, &(Schema){.type = type, .nullable = nullable}, sizeof(Schema));
}

static Doc *scalar_doc(Pool *pool, DocKind kind, const char *text)
{
    Doc *doc = doc_new(pool, kind, (Location){0});
    doc->text = text;
    return doc;
}

static void add_keyword(Pool *pool, Schema *schema, const char *keyword, const Doc *value)
{
    Doc *source = doc_new(pool, DOC_MAP, (Location){0});
    for (size_t i = 0; schema->source && i < schema->source->entries.count; i++)
        vec_push(pool, &source->entries, schema->source->entries.items[i]);
    vec_push(pool, &source->entries, (DocEntry){.key = keyword, .value = value});
    doc_close_map(pool, source);
    schema->source = source;
}

static void add_bound(Pool *pool, Schema *schema, const char *keyword, Expression value)
{
    const char *text = text_of(value);
    if (text && *text && !text[strspn(text, "-.0123456789")])
        add_keyword(pool, schema, keyword, scalar_doc(pool, DOC_NUMBER, text));
}

static void add_validation(Pool *pool, Schema *schema, const Attribute *attribute)
{
    const char *least = schema->type == SCHEMA_ARRAY ? "minItems" : "minLength";
    const char *most = schema->type == SCHEMA_ARRAY ? "maxItems" : "maxLength";
    const Expression first = attribute_argument(attribute, 0, NULL);
    if (text_is(attribute->name, "Range")) {
        const int start = first.node && first.node->kind == CS_TYPEOF;
        add_bound(pool, schema, "minimum", attribute_argument(attribute, start, "minimum"));
        add_bound(pool, schema, "maximum", attribute_argument(attribute, start + 1, "maximum"));
    } else if (text_among(attribute->name, "MinLength Length")) {
        add_bound(pool, schema, least, first);
        add_bound(pool, schema, most, attribute_argument(attribute, 1, NULL));
    } else if (text_among(attribute->name, "MaxLength StringLength")) {
        add_bound(pool, schema, most, first);
        add_bound(pool, schema, least, attribute_argument(attribute, -1, "MinimumLength"));
    } else if (text_is(attribute->name, "RegularExpression") && text_of(first)) {
        add_keyword(pool, schema, "pattern", scalar_doc(pool, DOC_STRING, text_of(first)));
    } else if (text_among(attribute->name, "EmailAddress Url")) {
        schema->format = text_is(attribute->name, "Url") ? "uri" : "email";
    }
}

/* Objects are shared, and take no bounds. */
static const Schema *with_validation(Pool *pool, const Schema *schema, const Attributes *attributes)
{
    if (!attributes->count || schema->type == SCHEMA_OBJECT)
        return schema;
    Schema *bounded = pool_copy(pool, schema, sizeof *schema);
    VEC_EACH (attribute, *attributes)
        add_validation(pool, bounded, attribute);
    return bounded;
}

static const Schema *enum_schema(Reader *reader, const Typed *type, bool as_text, bool nullable)
{
    Pool *pool = reader->pool;
    Schema *schema = new_schema(pool, as_text ? SCHEMA_STRING : SCHEMA_INTEGER, nullable);
    Doc *values = doc_new(pool, DOC_LIST, (Location){0});
    long next = 0;
    VEC_EACH (member, type->source->parts.items[0]->members) {
        const CsNode *given = (*member)->initializer;
        if (!as_text && given && (given->kind != CS_NUMBER || given->text[strspn(given->text, "0123456789")]))
            return schema;
        if (!as_text && given)
            next = number_of((Expression){given, frame_of_member(reader, type, type, *member)});
        const Doc *value = as_text ? scalar_doc(pool, DOC_STRING, (*member)->name)
                                   : scalar_doc(pool, DOC_NUMBER, pool_format(pool, "%ld", next++));
        vec_push(pool, &values->entries, (DocEntry){.value = value});
    }
    add_keyword(pool, schema, "enum", values);
    return schema;
}

/* The name of the converter that a [JsonConverter] gives; "" if it cannot be told, NULL if there is none. */
static const char *converter_in(const Attributes *attributes)
{
    const Attribute *attribute = attribute_find(attributes, "JsonConverter ValueObject StronglyTypedId");
    const CsNode *type = attribute_argument(attribute, 0, NULL).node;
    if (!attribute)
        return NULL;
    return type && type->kind == CS_TYPEOF && type->type ? type->type->name : "";
}

/* Tells instances of a generic type apart. Stops growing at a limit, which types that expand for ever reach.
 */
static bool add_key(Str *key, const Typed *type)
{
    enum { LONGEST_KEY = 400 };
    if (type)
        str_format(key, "%p%s%s<", (const void *)type->source, type->source ? "" : type->name,
                   type->nullable ? "?" : "");
    for (size_t i = 0; type && i < type->arguments.count && key->length < LONGEST_KEY; i++) {
        str_add(key, type->labels.count ? type->labels.items[i] : "");
        add_key(key, type->arguments.items[i]);
    }
    str_add(key, ">");
    return key->length < LONGEST_KEY;
}

static const Schema *object_schema(Builder *builder, const Typed *type, bool nullable)
{
    Reader *reader = builder->reader;
    Str key = {0};
    str_format(&key, "%d%d%d", builder->style, builder->direction, nullable);
    const bool keyed = type->source && add_key(&key, type);
    Schema *schema = keyed ? map_get(&reader->schemas, str_text(&key)) : NULL;
    if (!schema) {
        schema = new_schema(reader->pool, SCHEMA_OBJECT, nullable);
        if (keyed)
            map_put(reader->pool, &reader->schemas, str_finish(&key, reader->pool), schema);
        if (keyed || !type->source)
            vec_push(reader->pool, &builder->queue, (Unfilled){schema, type});
    }
    str_done(&key);
    return schema;
}

static const Schema *build(Builder *builder, const Typed *type, bool nullable, const char *converter)
{
    Reader *reader = builder->reader;
    Attributes attributes = {0};
    if (type && type->source)
        attributes_append_type(&attributes, reader, type);
    converter = converter ? converter : converter_in(&attributes);
    const bool as_text = text_ends(converter, "StringEnumConverter");
    if (!type || (converter && !as_text) || strings_have(&builder->json->converted, type->name))
        return new_schema(reader->pool, SCHEMA_ANY, true);
    if (is_kind(type, CS_ENUM) && (as_text || !builder->json->unknown_converter))
        return enum_schema(reader, type, as_text || builder->json->enums_as_text, nullable);
    const Typed *root = typed_root(reader, type);
    const Scalar *scalar = scalar_of(type);
    Schema *schema = new_schema(reader->pool, scalar ? scalar->type : SCHEMA_ANY, nullable);
    if (scalar) {
        schema->format = scalar->format;
    } else if (typed_is(type, "[]") && typed_is(typed_argument(type, 0), "byte")) {
        schema->type = SCHEMA_STRING;
        schema->format = "byte";
    } else if (typed_is_collection(root)) {
        const Typed *item = typed_argument(root, 0);
        schema->type = SCHEMA_ARRAY;
        schema->items = root == type || !item || item->source != type->source
                            ? build(builder, item, item && item->nullable, NULL)
                            : NULL;
    } else if (typed_is_dictionary(root) || typed_is(root, "IDictionary")) {
        schema->type = SCHEMA_OBJECT;
    } else if (typed_is(type, "{}") || typed_is_problem(reader, type) ||
               (type->source && !is_kind(type, CS_ENUM) &&
                !cs_is_a(reader->program, type->source, "IEnumerable"))) {
        return object_schema(builder, type, nullable);
    }
    return schema;
}

/* Whether the serializer can leave the member out of a response. */
static bool may_be_omitted(const Builder *builder, const Property *property, bool nullable)
{
    const Attribute *ignore = attribute_find(&property->attributes, "JsonIgnore");
    const char *condition = name_of(attribute_argument(ignore, -1, "Condition").node);
    if (ignore)
        return text_is(condition, "WhenWritingNull") ? nullable : !text_is(condition, "Never");
    return (nullable && builder->json->omits_nulls) || builder->json->omits_defaults;
}

static bool is_demanded(const Builder *builder, const Property *property)
{
    if (property->is_required || attribute_find(&property->attributes, "JsonRequired"))
        return true;
    if (builder->style != STYLE_CONTROLLER || !property->type ||
        (typed_is_value(property->type) && !property->type->nullable))
        return false;
    return !property->has_default && (attribute_find(&property->attributes, "Required") ||
                                      (property->knows_nulls && !property->type->nullable));
}

static void add_member(Builder *builder, Schema *object, const Property *property)
{
    Pool *pool = builder->reader->pool;
    const bool request = builder->direction == AS_REQUEST;
    const Attribute *ignore =
        attribute_find(&property->attributes, "JsonIgnore JsonExtensionData IgnoreDataMember");
    const Attribute *renamed = attribute_find(&property->attributes, "JsonPropertyName JsonProperty");
    const char *name = text_of(attribute_argument(renamed, 0, "PropertyName"));
    name = name ? name : wire_name(builder, property->name);
    if (!name || (ignore && !ignore->arguments->count) || (request && property->is_computed))
        return;
    const Typed *type = property->type;
    const bool nullable = !type || type->nullable ||
                          (!request && !typed_is_value(type) && !(property->knows_nulls && property->is_set));
    const Schema *schema = build(builder, type, nullable, converter_in(&property->attributes));
    const SchemaMember member = {
        .name = name,
        .schema = request ? with_validation(pool, schema, &property->attributes) : schema,
        .required = request ? is_demanded(builder, property) : !may_be_omitted(builder, property, nullable),
    };
    vec_push(pool, &object->members, member);
}

static void fill(Builder *builder, Unfilled object)
{
    const Properties properties = properties_of(builder->reader, object.type);
    VEC_EACH (property, properties)
        add_member(builder, object.schema, property);
    for (size_t i = 0; i < object.type->labels.count; i++)
        add_member(
            builder, object.schema,
            &(Property){.name = object.type->labels.items[i], .type = object.type->arguments.items[i]});
}

const Schema *schema_of(Reader *reader, Style style, Direction direction, const Typed *type)
{
    Builder builder = {reader, style, direction, &reader->settings->json[style], {0}};
    const Schema *schema = build(&builder, type, false, NULL);
    const size_t steps = reader->steps;
    for (size_t i = 0; i < builder.queue.count; i++) {
        reader->steps = SIZE_MAX; /* a shared schema must not depend on which handler met it first */
        fill(&builder, builder.queue.items[i]);
    }
    reader->steps = steps;
    return schema;
}

const Schema *schema_of_text(Reader *reader, const Typed *type, const Attributes *attributes)
{
    static const JsonSettings as_text = {.enums_as_text = true};
    Builder builder = {.reader = reader, .json = &as_text};
    const Typed *item = typed_is_collection(type) ? typed_argument(type, 0) : type;
    if (!scalar_of(item) && !is_kind(item, CS_ENUM))
        return NULL;
    return with_validation(reader->pool, build(&builder, type, type->nullable, NULL), attributes);
}
