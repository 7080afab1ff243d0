/* A value's type, its format, and whether it may be null. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

#define BIT(type) (1U << (type))

enum {
    NUMBERS = BIT(SCHEMA_INTEGER) | BIT(SCHEMA_NUMBER),
    SCALARS = NUMBERS | BIT(SCHEMA_STRING) | BIT(SCHEMA_BOOLEAN),
    EVERY_TYPE = SCALARS | BIT(SCHEMA_OBJECT) | BIT(SCHEMA_ARRAY),
    DEEPEST_SUMMARY = 3,
};

static const char *const type_names[] = {
    [SCHEMA_ANY] = "any value",   [SCHEMA_OBJECT] = "object",   [SCHEMA_ARRAY] = "array",
    [SCHEMA_STRING] = "string",   [SCHEMA_INTEGER] = "integer", [SCHEMA_NUMBER] = "number",
    [SCHEMA_BOOLEAN] = "boolean",
};

/* Each format, and those that hold all of its values. */
static const struct {
    const char *format, *wider;
} formats[] = {
    {"int8", "int16 int32 int64 float double decimal"},
    {"uint8", "int16 uint16 int32 uint32 int64 uint64 float double decimal"},
    {"int16", "int32 int64 float double decimal"},
    {"uint16", "int32 uint32 int64 uint64 float double decimal"},
    {"int32", "int64 bigint double decimal"},
    {"uint32", "int64 uint64 bigint double decimal"},
    {"int64", "bigint decimal"},
    {"float", "double decimal"},
    {"double", "decimal"},
    {"decimal", "double"},
    {"uri", "uri-reference iri"},
};

static unsigned listed_types(const Schema *schema)
{
    unsigned types = 0;
    VEC_EACH (item, doc_as(doc_get(schema->source, "type"), DOC_LIST)->entries)
        for (unsigned type = SCHEMA_OBJECT; type < COUNT_OF(type_names); type++)
            if (text_is(item->value->text, type_names[type]))
                types |= BIT(type);
    return types;
}

static unsigned types_of(const Schema *schema)
{
    const unsigned types = schema->type != SCHEMA_ANY ? BIT(schema->type) : listed_types(schema);
    return !types ? EVERY_TYPE : types & BIT(SCHEMA_NUMBER) ? types | NUMBERS : types;
}

static const char *type_words(Pool *pool, const Schema *schema)
{
    Strings names = {0};
    const unsigned types = schema->type == SCHEMA_ANY ? listed_types(schema) : 0;
    for (unsigned type = SCHEMA_OBJECT; type < COUNT_OF(type_names); type++)
        if (types & BIT(type))
            vec_push(pool, &names, type_names[type]);
    return names.count ? text_join(pool, &names, " or ") : type_names[schema->type];
}

static const char *summary_at(Pool *pool, const Schema *schema, int depth)
{
    if (!schema || depth > DEEPEST_SUMMARY)
        return type_names[schema ? schema->type : SCHEMA_ANY];
    if (schema->type == SCHEMA_ARRAY)
        return text_concat(pool, "array of ", summary_at(pool, schema->items, depth + 1), NULL);
    if (schema->type_name && (schema->type == SCHEMA_OBJECT || schema->type == SCHEMA_ANY))
        return schema->type_name;
    if (schema->alternatives.count)
        return pool_format(pool, "one of %u shapes", schema->alternatives.count);
    if (schema->type == SCHEMA_ANY && schema->unknown)
        return "unknown";
    const char *detail = schema->format ? schema->format : schema->type_name;
    return detail ? pool_format(pool, "%s (%s)", type_words(pool, schema), detail) : type_words(pool, schema);
}

const char *schema_summary(Pool *pool, const Schema *schema)
{
    const char *summary = summary_at(pool, schema, 0);
    return schema && schema->nullable && schema->type != SCHEMA_ANY
               ? text_concat(pool, summary, " or null", NULL)
               : summary;
}

static const char *format_of(const Schema *schema)
{
    return text_is(schema->format, "password") || !keyword_holds(schema, "format") ? NULL : schema->format;
}

static bool format_holds(const char *wide, const char *narrow)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_is(formats[i].format, narrow) && text_among(wide, formats[i].wider))
            return true;
    return !wide;
}

/* A contract's format is rarely one that a type in the source could confirm or deny, but for those of time.
 */
static void compare_formats(const Comparer *comparer, SchemaPair *pair)
{
    const char *old = format_of(pair->old), *new = format_of(pair->new);
    const bool of_time = text_among(old, "date date-time time") && text_among(new, "date date-time time");
    if ((comparer->drift && !(of_time && pair->flow == FLOW_RESPONSE)) || text_same(old, new))
        return;
    const bool kept = pair->flow == FLOW_RESPONSE ? format_holds(old, new) : format_holds(new, old);
    pair_note(comparer, pair,
              (Note){VERB_FORMAT_CHANGED, kept ? IMPACT_HARMLESS : IMPACT_BREAKING,
                     comparer->drift ? changed_words(comparer, old, new)
                                     : pool_format(comparer->scratch, "changes its format from %s to %s",
                                                   old ? old : "none", new ? new : "none"),
                     .old_at = keyword_line(pair->old, "format"),
                     .new_at = keyword_line(pair->new, "format")});
}

/* Whether every value that the writer may send is one that the reader takes. */
static bool types_fit(const SchemaPair *pair, bool drift)
{
    const bool response = pair->flow == FLOW_RESPONSE;
    const Schema *reader = response ? pair->old : pair->new;
    unsigned sent = types_of(response ? pair->new : pair->old), taken = types_of(reader);
    if (pair->flow == FLOW_TEXT) {
        if (reader->type == SCHEMA_ARRAY && reader->items) /* one value is a list of one */
            taken |= types_of(reader = reader->items);
        if (taken & BIT(SCHEMA_STRING) && !reader->format && !doc_get(reader->source, "enum"))
            taken |= drift ? EVERY_TYPE : SCALARS; /* a handler may take a list or an object apart itself */
    }
    return !(sent & ~taken);
}

bool compare_types(const Comparer *comparer, SchemaPair *pair)
{
    const unsigned old = types_of(pair->old), new = types_of(pair->new);
    if (old == new) {
        compare_formats(comparer, pair);
        return true;
    }
    /* From text, an enum binds by name and by number, whichever of them a contract lists. */
    if (comparer->drift && pair->flow == FLOW_TEXT && doc_get(pair->new->source, "enum"))
        return false;
    const bool fit = types_fit(pair, comparer->drift);
    pair_note(comparer, pair,
              (Note){VERB_TYPE_CHANGED, fit ? IMPACT_HARMLESS : IMPACT_BREAKING,
                     changed_words(comparer, summary_at(comparer->scratch, pair->old, 0),
                                   summary_at(comparer->scratch, pair->new, 0)),
                     .old_at = keyword_line(pair->old, "type"), .new_at = keyword_line(pair->new, "type")});
    return fit && (old & new);
}

/* A serializer refuses null only for a number, a date and the like. For the rest it takes a rule, which makes
 * the member required. */
static bool refuses_null(const Schema *schema)
{
    return schema->type > SCHEMA_STRING || doc_get(schema->source, "enum") ||
           text_among(schema->format, "uuid date date-time time date-span");
}

void compare_nullability(const Comparer *comparer, SchemaPair *pair)
{
    const Schema *old = pair->old, *new = pair->new;
    if (old->nullable == new->nullable || old->type == SCHEMA_ANY || new->type == SCHEMA_ANY)
        return;
    if (comparer->new_is_source && pair->flow == FLOW_TEXT)
        return;
    if (comparer->new_is_source && pair->flow != FLOW_RESPONSE && !refuses_null(new))
        return;
    /* OpenAPI 3.0 cannot say "or null" beside a $ref, so its generators do not. */
    if (comparer->drift && old->type_name && text_starts(doc_text(comparer->old->root, "openapi"), "3.0"))
        return;
    pair_note(comparer, pair,
              (Note){new->nullable ? VERB_BECAME_NULLABLE : VERB_BECAME_NON_NULL,
                     impact_of(pair, old->nullable),
                     new->nullable ? either_words(comparer, "may now be null",
                                                  "may be null in the source, but not in the contract")
                                   : either_words(comparer, "may no longer be null",
                                                  "may be null in the contract, but not in the source"),
                     .old_at = keyword_line(old, "nullable"), .new_at = keyword_line(new, "nullable")});
}
