#include "core/openapi/components.h"

#include "core/base/text.h"

#include <ctype.h>
#include <inttypes.h>

#define REF_PREFIX "#/components/schemas/"

/* One named schema. Many may turn out to be the same: a type is built for each thread, use and validator. */
typedef struct Component Component;
struct Component {
    const Schema *schema;
    bool of_request;
    Doc *body;
    Doc *ref; /* the text that refers to it, which all of its uses share */
    VEC(Component *) uses;
    uint64_t hash, next_hash;
    Component *first; /* of those that are the same */
    const char *name;
};

struct Components {
    Pool *pool;
    VEC(Component *) all;
    Map by_schema;
    Component *writing; /* or NULL */
    bool of_request;
};

Components *components_new(Pool *pool)
{
    return pool_copy(pool, &(Components){.pool = pool}, sizeof(Components));
}

static Doc *new_map(Pool *pool)
{
    return doc_new(pool, DOC_MAP, (Location){0});
}

static const Doc *reference_to(Components *components, const Schema *schema)
{
    Pool *pool = components->pool;
    Component *component = map_get_at(&components->by_schema, schema);
    if (!component) {
        component = POOL_NEW(pool, Component);
        *component = (Component){schema, components->of_request, .ref = doc_scalar(pool, DOC_STRING, "")};
        map_put_at(pool, &components->by_schema, schema, component);
        vec_push(pool, &components->all, component);
    }
    if (components->writing)
        vec_push(pool, &components->writing->uses, component);
    return component->ref;
}

static const Doc *write_use(Components *components, const Schema *schema);

static void add_type(Pool *pool, Doc *doc, SchemaType type, bool nullable)
{
    static const char *const names[] = {
        [SCHEMA_OBJECT] = "object",   [SCHEMA_ARRAY] = "array",   [SCHEMA_STRING] = "string",
        [SCHEMA_INTEGER] = "integer", [SCHEMA_NUMBER] = "number", [SCHEMA_BOOLEAN] = "boolean",
    };
    if (!nullable || type == SCHEMA_ANY) {
        doc_add_text(pool, doc, "type", names[type]);
        return;
    }
    Doc *types = doc_open(pool, doc, "type", DOC_LIST);
    types->in_line = true;
    doc_add_text(pool, types, NULL, names[type]);
    doc_add_text(pool, types, NULL, "null");
}

static void add_keywords(Pool *pool, Doc *doc, const Schema *schema, bool nullable)
{
    VEC_EACH (keyword, doc_as(schema->source, DOC_MAP)->entries) {
        if (!text_is(keyword->key, "enum")) {
            doc_add(pool, doc, keyword->key, keyword->value);
            continue;
        }
        Doc *values = doc_open(pool, doc, "enum", DOC_LIST);
        Map seen = {0};
        values->in_line = true;
        VEC_EACH (value, keyword->value->entries) {
            if (!map_get(&seen, value->value->text))
                doc_add(pool, values, NULL, value->value);
            map_put(pool, &seen, value->value->text, value);
        }
        doc_add(pool, values, NULL, nullable ? doc_scalar(pool, DOC_NULL, NULL) : NULL);
    }
}

static void add_members(Components *components, Doc *doc, const Schema *schema)
{
    Pool *pool = components->pool;
    Doc *required = doc_new(pool, DOC_LIST, (Location){0}), *properties = new_map(pool);
    Map seen = {0};
    required->in_line = true;
    VEC_EACH (member, schema->members) {
        if (map_get(&seen, member->name) ||
            (member->undocumented && !(components->of_request && member->required)))
            continue;
        map_put(pool, &seen, member->name, member);
        doc_add_text(pool, required, NULL, member->required ? member->name : NULL);
        doc_add(pool, properties, member->name, write_use(components, member->schema));
    }
    doc_close_map(pool, properties);
    doc_add(pool, doc, "required", required->entries.count ? required : NULL);
    doc_add(pool, doc, "properties", properties->entries.count ? properties : NULL);
    if (schema->closed)
        doc_add(pool, doc, "additionalProperties", doc_scalar(pool, DOC_BOOL, "false"));
    else if (schema->additional)
        doc_add(pool, doc, "additionalProperties", write_use(components, schema->additional));
}

static void add_choice(Components *components, Doc *doc, const Schema *schema)
{
    Pool *pool = components->pool;
    Doc *options = doc_open(pool, doc, schema->discriminator ? "oneOf" : "anyOf", DOC_LIST);
    VEC_EACH (option, schema->alternatives)
        doc_add(pool, options, NULL, write_use(components, *option));
    if (!schema->discriminator)
        return;
    Doc *discriminator = doc_open(pool, doc, "discriminator", DOC_MAP);
    doc_add_text(pool, discriminator, "propertyName", schema->discriminator);
    Doc *mapping = doc_open(pool, discriminator, "mapping", DOC_MAP);
    VEC_EACH (variant, schema->variants)
        if (variant->schema->type_name)
            doc_add(pool, mapping, variant->tag->text, reference_to(components, variant->schema));
}

static Doc *write_body(Components *components, const Schema *schema, bool nullable)
{
    Pool *pool = components->pool;
    Doc *doc = new_map(pool);
    add_type(pool, doc, schema->type, nullable);
    doc_add_text(pool, doc, "format", schema->format);
    add_keywords(pool, doc, schema, nullable);
    if (schema->type == SCHEMA_ARRAY)
        doc_add(pool, doc, "items", write_use(components, schema->items));
    if (schema->type == SCHEMA_OBJECT)
        add_members(components, doc, schema);
    if (schema->alternatives.count)
        add_choice(components, doc, schema);
    doc_add_text(pool, doc, "x-unknown", schema->unknown);
    return doc;
}

static const Doc *write_use(Components *components, const Schema *schema)
{
    Pool *pool = components->pool;
    if (!schema)
        return new_map(pool);
    /* An enum with rules of its own is no longer the plain type. */
    if (!schema->type_name ||
        (schema->type != SCHEMA_OBJECT && schema->source && schema->source->entries.count > 1))
        return write_body(components, schema, schema->nullable);
    Doc *doc = new_map(pool);
    Doc *options = schema->nullable ? doc_open(pool, doc, "oneOf", DOC_LIST) : NULL;
    doc_add(pool, options ? doc_open(pool, options, NULL, DOC_MAP) : doc, "$ref",
            reference_to(components, schema));
    if (options)
        doc_add_text(pool, doc_open(pool, options, NULL, DOC_MAP), "type", "null");
    return doc;
}

const Doc *components_write(Components *components, const Schema *schema, bool of_request)
{
    size_t next = components->all.count;
    components->of_request = of_request;
    const Doc *use = write_use(components, schema);
    for (; next < components->all.count; next++) {
        Component *component = components->writing = components->all.items[next];
        component->body = write_body(components, component->schema, false);
    }
    components->writing = NULL;
    return use;
}

/* Points each component at the first with its hash, and counts those. */
static size_t group(const Components *components)
{
    Pool *scratch = pool_new();
    Map firsts = {0};
    VEC_EACH (component, components->all) {
        void **first = map_slot(scratch, &firsts, pool_format(scratch, "%" PRIx64, (*component)->hash));
        (*component)->first = *first ? *first : (*first = *component);
    }
    pool_free(scratch);
    return firsts.count;
}

/* Two are the same if their own text is, and what they refer to is the same in turn. */
static void find_duplicates(const Components *components)
{
    Pool *scratch = pool_new();
    VEC_EACH (component, components->all)
        (*component)->hash = hash_more(hash_more(0, (*component)->schema->type_name),
                                       doc_to_json(scratch, (*component)->body, 0));
    pool_free(scratch);
    for (size_t before = 0, now = group(components); now != before; before = now, now = group(components)) {
        VEC_EACH (component, components->all) {
            (*component)->next_hash = (*component)->hash;
            VEC_EACH (used, (*component)->uses) {
                const uint64_t pair[] = {(*component)->next_hash, (*used)->hash};
                (*component)->next_hash = hash_bytes(pair, sizeof pair);
            }
        }
        VEC_EACH (component, components->all)
            (*component)->hash = (*component)->next_hash;
    }
}

/* The first of "Order", "OrderInput" for a request, "Order2" and so on that `taken` lacks. */
static void give_name(Pool *pool, Component *component, Map *taken)
{
    char *stem = pool_strdup(pool, component->schema->type_name);
    for (char *at = stem; *at; at++)
        if ((unsigned char)*at >= 0x80 || !isalnum((unsigned char)*at))
            *at = '_';
    const char *name =
        map_get(taken, stem) && component->of_request ? text_concat(pool, stem, "Input", NULL) : stem;
    component->name = name;
    for (unsigned number = 2; map_get(taken, component->name); number++)
        component->name = pool_format(pool, "%s%u", name, number);
    map_put(pool, taken, component->name, component);
}

static void spell_references(const Components *components)
{
    VEC_EACH (component, components->all)
        (*component)->ref->text = text_concat(components->pool, REF_PREFIX, (*component)->first->name, NULL);
}

/* Renames those whose name `existing` has for another schema. False if there was none. */
static bool avoid_clashes(const Components *components, Map *taken, const Doc *existing)
{
    Pool *pool = components->pool;
    bool renamed = false;
    VEC_EACH (component, components->all) {
        const Doc *other = (*component)->name ? doc_get(existing, (*component)->name) : NULL;
        if (other && !text_is(doc_to_json(pool, other, 0), doc_to_json(pool, (*component)->body, 0))) {
            give_name(pool, *component, taken);
            renamed = true;
        }
    }
    return renamed;
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const DocEntry *)a)->key, ((const DocEntry *)b)->key);
}

const Doc *components_finish(Components *components, const Doc *existing)
{
    Pool *pool = components->pool;
    Map taken = {0};
    find_duplicates(components);
    for (int of_request = 0; of_request <= 1; of_request++)
        VEC_EACH (component, components->all)
            if ((*component)->of_request == of_request && !(*component)->first->name) {
                (*component)->first->of_request = of_request;
                give_name(pool, (*component)->first, &taken);
            }
    do
        spell_references(components);
    while (avoid_clashes(components, &taken, existing));
    Doc *schemas = new_map(pool);
    VEC_EACH (entry, doc_as(existing, DOC_MAP)->entries)
        doc_add(pool, schemas, entry->key, entry->value);
    VEC_EACH (component, components->all)
        if ((*component)->name && !doc_get(existing, (*component)->name))
            doc_add(pool, schemas, (*component)->name, (*component)->body);
    vec_sort(&schemas->entries, by_key);
    doc_close_map(pool, schemas);
    return schemas;
}
