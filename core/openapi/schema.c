/* JSON Schema into Schema. A queue takes the place of recursion, since schemas chain and cycle at will. */
#include "core/openapi/reader.h"

#include "core/base/text.h"

const char *const place_names[] = {
    [IN_PATH] = "path", [IN_QUERY] = "query", [IN_HEADER] = "header", [IN_COOKIE] = "cookie"};

typedef VEC(const Doc *) Docs;

/* The documents that one schema is made of: itself first, then what $ref and `allOf` add. */
typedef struct {
    ContractReader *reader;
    Schema *schema;
    Docs parts;
} Assembly;

/* Whether all that it says of a value is its $ref. */
static bool is_bare_ref(const Doc *doc)
{
    VEC_EACH (entry, doc->entries)
        if (!text_among(entry->key, "$ref description summary title"))
            return false;
    return true;
}

/* "Pet" of "#/components/schemas/Pet"; NULL without a $ref. */
static const char *referred_name(const Doc *doc)
{
    const char *ref = doc_text(doc, "$ref"), *slash = ref ? strrchr(ref, '/') : NULL;
    return slash ? slash + 1 : ref;
}

const Schema *reader_schema(ContractReader *reader, const Doc *doc)
{
    if (!doc)
        return NULL;
    const char *name = NULL;
    for (int steps = 0; steps < LONGEST_REF_CHAIN && is_bare_ref(doc) && reader_step(reader, doc); steps++) {
        name = referred_name(doc);
        doc = doc->target;
    }
    void **slot = map_slot_at(reader->scratch, &reader->schemas, doc);
    if (!*slot) {
        *slot = POOL_NEW(reader->pool, Schema);
        vec_push(reader->scratch, &reader->pending, (PendingSchema){*slot, doc});
    }
    Schema *schema = *slot;
    schema->type_name = schema->type_name ? schema->type_name : name;
    return schema;
}

static void add_part(Assembly *assembly, const Doc *doc)
{
    if (!doc || doc->kind != DOC_MAP || !reader_grow(assembly->reader, 1))
        return;
    VEC_EACH (part, assembly->parts)
        if (*part == doc)
            return;
    if (assembly->parts.count < MOST_SCHEMA_PARTS)
        vec_push(assembly->reader->scratch, &assembly->parts, doc);
    else
        reader_problem(assembly->reader, assembly->parts.items[0]->at,
                       pool_format(assembly->reader->scratch, "this schema joins more than %d others",
                                   MOST_SCHEMA_PARTS));
}

static bool is_null_schema(const Doc *doc)
{
    const Doc *type = doc_get(doc, "type");
    return type && (type->kind == DOC_NULL || text_is(type->text, "null"));
}

/* A choice between null and one schema is that schema, nullable. */
static void add_choice(Assembly *assembly, const Doc *choice)
{
    Docs options = {0};
    VEC_EACH (option, doc_as(choice, DOC_LIST)->entries) {
        if (is_null_schema(option->value))
            assembly->schema->nullable = true;
        else if (reader_grow(assembly->reader, 1))
            vec_push(assembly->reader->scratch, &options, option->value);
    }
    if (options.count == 1) {
        add_part(assembly, options.items[0]);
        return;
    }
    VEC_EACH (option, options)
        vec_push(assembly->reader->pool, &assembly->schema->alternatives,
                 reader_schema(assembly->reader, *option));
}

static void gather_parts(Assembly *assembly, const Doc *doc)
{
    add_part(assembly, doc);
    for (size_t i = 0; i < assembly->parts.count; i++) {
        const Doc *part = assembly->parts.items[i];
        if (reader_follow(assembly->reader, part))
            add_part(assembly, reader_step(assembly->reader, part));
        VEC_EACH (item, doc_as(doc_get(part, "allOf"), DOC_LIST)->entries)
            add_part(assembly, item->value);
        add_choice(assembly, doc_get(part, "oneOf"));
        add_choice(assembly, doc_get(part, "anyOf"));
    }
}

/* The keywords of every part, an outer one's winning. An inner part's example shows only that part. */
static const Doc *merged_source(const Assembly *assembly)
{
    if (assembly->parts.count <= 1)
        return assembly->parts.count ? assembly->parts.items[0] : NULL;
    Pool *pool = assembly->reader->pool;
    size_t with_members = 0;
    VEC_EACH (part, assembly->parts)
        with_members += doc_get(*part, "properties") != NULL;
    Doc *merged = doc_new(pool, DOC_MAP, assembly->parts.items[0]->at);
    for (size_t i = assembly->parts.count; i > 0; i--)
        VEC_EACH (entry, assembly->parts.items[i - 1]->entries)
            if ((i == 1 || with_members < 2 || !text_among(entry->key, "example examples")) &&
                reader_grow(assembly->reader, 1))
                vec_push(pool, &merged->entries, *entry);
    doc_close_map(pool, merged);
    return merged;
}

static SchemaType type_named(const char *name)
{
    static const char *const names[] = {
        [SCHEMA_OBJECT] = "object",   [SCHEMA_ARRAY] = "array",   [SCHEMA_STRING] = "string",
        [SCHEMA_INTEGER] = "integer", [SCHEMA_NUMBER] = "number", [SCHEMA_BOOLEAN] = "boolean",
    };
    for (size_t type = 0; type < COUNT_OF(names); type++)
        if (text_is(name, names[type]))
            return (SchemaType)type;
    return SCHEMA_ANY;
}

/* One of OpenAPI 3.1's lists of types. */
static SchemaType type_among(Schema *schema, const Doc *list)
{
    unsigned types = 0;
    SchemaType last = SCHEMA_ANY;
    VEC_EACH (item, list->entries) {
        if (item->value->kind == DOC_NULL || text_is(item->value->text, "null")) {
            schema->nullable = true;
        } else {
            last = type_named(item->value->text);
            types |= 1U << last;
        }
    }
    /* ASP.NET Core adds "string" and a pattern to numbers, as it reads them from strings too. */
    const unsigned rest = doc_get(schema->source, "pattern") ? types & ~(1U << SCHEMA_STRING) : types;
    if (rest == 1U << SCHEMA_INTEGER)
        return SCHEMA_INTEGER;
    if ((rest & ~(1U << SCHEMA_INTEGER)) == 1U << SCHEMA_NUMBER)
        return SCHEMA_NUMBER;
    return types == 1U << last ? last : SCHEMA_ANY;
}

static SchemaType type_of(Schema *schema)
{
    const Doc *type = doc_get(schema->source, "type");
    if (type)
        return type->kind == DOC_LIST ? type_among(schema, type) : type_named(type->text);
    if (doc_get(schema->source, "properties"))
        return SCHEMA_OBJECT;
    if (doc_get(schema->source, "items"))
        return SCHEMA_ARRAY;
    /* ASP.NET Core gives an enum of names no type. */
    bool names = false, has_null = false;
    VEC_EACH (item, doc_as(doc_get(schema->source, "enum"), DOC_LIST)->entries) {
        if (item->value->kind != DOC_STRING && item->value->kind != DOC_NULL)
            return SCHEMA_ANY;
        names |= item->value->kind == DOC_STRING;
        has_null |= item->value->kind == DOC_NULL;
    }
    schema->nullable |= has_null;
    return names ? SCHEMA_STRING : SCHEMA_ANY;
}

static SchemaMember *member_named(const Assembly *assembly, Map *positions, const char *name)
{
    Schema *schema = assembly->schema;
    void **slot = map_slot(assembly->reader->scratch, positions, name);
    if (!*slot) {
        *slot = pool_copy(assembly->reader->scratch, &schema->members.count, sizeof schema->members.count);
        vec_push(assembly->reader->pool, &schema->members, (SchemaMember){.name = name});
    }
    return &schema->members.items[*(const uint32_t *)*slot];
}

static void add_members(const Assembly *assembly)
{
    static const Schema anything = {.nullable = true};
    Map positions = {0};
    VEC_EACH (part, assembly->parts) {
        const Doc *properties =
            doc_as(reader_follow(assembly->reader, doc_get(*part, "properties")), DOC_MAP);
        if (!reader_grow(assembly->reader, properties->entries.count))
            return;
        VEC_EACH (property, properties->entries) {
            SchemaMember *member = member_named(assembly, &positions, property->key);
            if (member->schema)
                continue;
            member->schema = reader_schema(assembly->reader, property->value);
            member->at = (Location){properties->at.path, property->line};
        }
    }
    VEC_EACH (part, assembly->parts) {
        VEC_EACH (name, doc_as(doc_get(*part, "required"), DOC_LIST)->entries) {
            if (!name->value->text || !reader_grow(assembly->reader, 1))
                continue;
            SchemaMember *member = member_named(assembly, &positions, name->value->text);
            member->required = true;
            member->schema = member->schema ? member->schema : &anything;
        }
    }
}

static const Doc *text_at(Pool *pool, const char *text, Location at)
{
    Doc *doc = doc_new(pool, DOC_STRING, at);
    doc->text = text;
    return doc;
}

/* A mapping's value is a reference, or the name of a component. */
static const Schema *mapped_schema(ContractReader *reader, const Doc *value)
{
    const char *ref = strpbrk(value->text, "#/") || text_ends(value->text, ".yaml")
                          ? value->text
                          : pool_format(reader->pool, "#/components/schemas/%s", value->text);
    Doc *doc = doc_new(reader->pool, DOC_MAP, value->at);
    vec_push(reader->pool, &doc->entries,
             (DocEntry){"$ref", value->at.line, text_at(reader->pool, ref, value->at)});
    return reader_schema(reader, doc);
}

/* An alternative that no mapping names goes by the name of its component. */
static void add_variants(ContractReader *reader, Schema *schema)
{
    const Doc *discriminator = doc_get(schema->source, "discriminator");
    if (!discriminator)
        return;
    schema->discriminator =
        discriminator->text ? discriminator->text : doc_text(discriminator, "propertyName");
    Map mapped = {0};
    VEC_EACH (entry, doc_as(doc_get(discriminator, "mapping"), DOC_MAP)->entries) {
        if (!entry->value->text || !reader_grow(reader, 1))
            continue;
        const Variant variant = {text_at(reader->pool, entry->key, entry->value->at),
                                 mapped_schema(reader, entry->value)};
        vec_push(reader->pool, &schema->variants, variant);
        if (variant.schema->type_name)
            map_put(reader->scratch, &mapped, variant.schema->type_name, variant.schema);
    }
    VEC_EACH (option, schema->alternatives)
        if ((*option)->type_name && !map_get(&mapped, (*option)->type_name))
            vec_push(reader->pool, &schema->variants,
                     (Variant){text_at(reader->pool, (*option)->type_name, discriminator->at), *option});
}

static void fill(ContractReader *reader, Schema *schema, const Doc *doc)
{
    Assembly assembly = {.reader = reader, .schema = schema};
    gather_parts(&assembly, doc);
    const Doc *source = merged_source(&assembly);
    schema->source = source;
    schema->type = type_of(schema);
    schema->format = doc_text(source, "format");
    schema->nullable =
        schema->nullable || doc_is_true(source, "nullable") || doc_is_true(source, "x-nullable");
    schema->read_only = doc_is_true(source, "readOnly");
    schema->write_only = doc_is_true(source, "writeOnly");
    schema->items = reader_schema(reader, doc_get(source, "items"));
    schema->unique_items = doc_is_true(source, "uniqueItems");
    schema->at = doc->at;
    schema->unknown = doc_text(source, "x-unknown");
    const Doc *additional = doc_get(source, "additionalProperties");
    if (additional && additional->kind == DOC_MAP)
        schema->additional = reader_schema(reader, additional);
    schema->closed =
        additional && additional->kind == DOC_BOOL && !doc_is_true(source, "additionalProperties");
    add_members(&assembly);
    add_variants(reader, schema);
}

void reader_finish_schemas(ContractReader *reader)
{
    while (reader->pending.count && reader_grow(reader, 1)) {
        const PendingSchema next = reader->pending.items[--reader->pending.count];
        fill(reader, next.schema, next.doc);
    }
}

Checker schema_checker(const Schema *schema, const char *keyword)
{
    Checker checker = CHECKED_BY_NOBODY;
    for (size_t i = 0; schema && i < schema->rules.count; i++)
        if (text_is(schema->rules.items[i].keyword, keyword) && checker != CHECKED_BY_FRAMEWORK &&
            schema->rules.items[i].checker != CHECKED_BY_NOBODY)
            checker = schema->rules.items[i].checker;
    return checker;
}
