#include "core/scaffold/values.h"

#include "core/base/text.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST = 6, MOST_VALUES = 400, LONGEST_TEXT = 2000, MOST_ITEMS = 20 };

#define SAMPLE_WORD "sample"

static const Schema any_schema = {.type = SCHEMA_ANY};

const Doc *value_scalar(Pool *pool, DocKind kind, const char *text)
{
    Doc *doc = doc_new(pool, kind, (Location){0});
    doc->text = text;
    return doc;
}

const Doc *value_with(Pool *pool, const Doc *object, const char *key, const Doc *value)
{
    Doc *copy = doc_new(pool, DOC_MAP, object->at);
    if (!doc_get(object, key))
        vec_push(pool, &copy->entries, (DocEntry){.key = key, .value = value});
    VEC_EACH (entry, object->entries)
        vec_push(pool, &copy->entries,
                 (DocEntry){entry->key, entry->line, text_is(entry->key, key) ? value : entry->value});
    return copy;
}

const Doc *value_varied(Pool *pool, const Doc *value, unsigned number)
{
    /* As long as the word that they replace, so that they keep to the same bounds. */
    static const char *const words[] = {"almond", "banana", "carrot", "cherry",
                                        "ginger", "orange", "pepper", "walnut"};
    if (value->kind != DOC_STRING || value->at.path || !text_starts(value->text, SAMPLE_WORD))
        return value;
    return value_scalar(
        pool, DOC_STRING,
        pool_format(pool, "%s%s", words[number % COUNT_OF(words)], value->text + strlen(SAMPLE_WORD)));
}

bool name_is_id(const char *name)
{
    return text_is_nocase(name, "id") || text_ends(name, "Id") || text_ends(name, "ID") ||
           text_ends_nocase(name, "_id") || text_ends_nocase(name, "-id");
}

static const Doc *first_of(const Doc *list)
{
    VEC_EACH (entry, doc_as(list, DOC_LIST)->entries)
        if (entry->value->kind != DOC_NULL)
            return entry->value;
    return NULL;
}

const Doc *value_given(const Schema *schema)
{
    const Doc *source = schema ? schema->source : NULL;
    const Doc *const candidates[] = {doc_get(source, "const"), doc_get(source, "example"),
                                     first_of(doc_get(source, "examples")), doc_get(source, "default"),
                                     first_of(doc_get(source, "enum"))};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && candidates[i]->kind != DOC_NULL)
            return candidates[i];
    return NULL;
}

static double bound(const Schema *schema, const char *keyword, double otherwise)
{
    const Doc *value = doc_get(schema->source, keyword);
    const double number = value && value->kind == DOC_NUMBER ? strtod(value->text, NULL) : otherwise;
    return fabs(number) < 1e15 ? number : otherwise;
}

/* OpenAPI 3.0 has a flag beside the bound where 3.1 has a bound of its own. */
static double limit(const Schema *schema, const char *keyword, const char *exclusive, double inwards)
{
    const double inclusive = bound(schema, keyword, -inwards * INFINITY);
    if (doc_is_true(schema->source, exclusive))
        return inclusive + inwards;
    return bound(schema, exclusive, inclusive - inwards) + inwards;
}

static double lowest(const Schema *schema)
{
    return limit(schema, "minimum", "exclusiveMinimum", 1);
}

static double highest(const Schema *schema)
{
    return limit(schema, "maximum", "exclusiveMaximum", -1);
}

static const Doc *number(Pool *pool, double value)
{
    return value_scalar(pool, DOC_NUMBER, pool_format(pool, "%.15g", value));
}

static const Doc *sample_number(Pool *pool, const Schema *schema, const char *name)
{
    const double low = lowest(schema), high = highest(schema), step = bound(schema, "multipleOf", 0);
    if (low > high) /* open bounds less than two apart */
        return number(pool, (low + high) / 2);
    const double value = fmin(fmax(text_ends_nocase(name, "year") ? 2020 : 1, ceil(low)), high);
    return number(pool, step > 0 ? ceil(value / step) * step : value);
}

static const char *of_length(Pool *pool, const char *text, double wanted)
{
    const size_t length = (size_t)fmax(0, fmin(wanted, LONGEST_TEXT));
    char *result = memset(pool_alloc(pool, length + 1), 'x', length);
    return memcpy(result, text, strnlen(text, length));
}

/* In the future, as deadlines must be, unless it is a birth; and an end comes after a start. */
static const char *sample_date(const char *name)
{
    if (text_has_nocase(name, "birth") || text_has_nocase(name, "born"))
        return "1990-01-15";
    const bool end = text_starts_nocase(name, "end") || text_starts_nocase(name, "to") ||
                     text_has_nocase(name, "until") || text_ends_nocase(name, "out");
    return end ? "2099-01-16" : "2099-01-15";
}

static const char *sample_text(Pool *pool, const Schema *schema, const char *name)
{
    static const struct {
        const char *formats, *name_ends, *text;
    } known[] = {
        {"uuid guid", "uuid", "3f2504e0-4f89-41d3-9a0c-0305e82c3301"},
        {"email", "email", SAMPLE_WORD "@example.test"},
        {"uri url", "url", "https://example.test/"},
        {"tel phone", "phone", "+15555550100"},
        {"time", NULL, "12:00:00"},
        {"duration date-span", NULL, "00:30:00"},
        {"byte", NULL, "c2FtcGxl"},
        {"char", NULL, "a"},
        {"ipv4", NULL, "192.0.2.1"},
        {"", "currency", "EUR"},
        {"", "version", "1.0"},
    };
    if (text_is(schema->format, "date"))
        return sample_date(name);
    if (text_is(schema->format, "date-time"))
        return pool_format(pool, "%sT12:00:00Z", sample_date(name));
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (schema->format ? text_among(schema->format, known[i].formats)
                           : known[i].name_ends && text_ends_nocase(name, known[i].name_ends))
            return known[i].text;
    const char *text = SAMPLE_WORD;
    const double length = fmax((double)strlen(text), bound(schema, "minLength", 0));
    return of_length(pool, text, fmin(length, bound(schema, "maxLength", INFINITY)));
}

static void give_up(Sampler *sampler, const char *what, const char *name)
{
    if (!sampler->trouble)
        sampler->trouble = pool_format(sampler->pool, "give '%s' %s", name, what);
}

static const Doc *sample(Sampler *sampler, const Schema *schema, const char *name, unsigned depth);

static bool is_sent(const Sampler *sampler, const Schema *object, const SchemaMember *member)
{
    const Schema *schema = member->schema ? member->schema : &any_schema;
    if (schema->read_only)
        return false;
    if (!schema->nullable &&
        (member->required || (sampler->every_member && !text_is_nocase(member->name, "id"))))
        return true;
    if (!sampler->every_member)
        VEC_EACH (other, object->members)
            if (other->required)
                return member->required;
    const bool risky =
        name_is_id(member->name) || schema->type == SCHEMA_OBJECT || schema->type == SCHEMA_ANY;
    return !risky || (member->required && !sampler->every_member);
}

static const Doc *sample_member(Sampler *sampler, const SchemaMember *member, unsigned depth)
{
    const bool own_id = text_is_nocase(member->name, "id");
    if (own_id && sampler->every_member && member->schema && member->schema->type == SCHEMA_INTEGER)
        return number(sampler->pool, 0); /* the store assigns it */
    if (!value_given(member->schema)) {
        if (!own_id && name_is_id(member->name))
            give_up(sampler, "the id of something that exists", member->name);
        if (text_has_nocase(member->name, "password") || text_ends_nocase(member->name, "token"))
            give_up(sampler, "a value that the service accepts", member->name);
    }
    return sample(sampler, member->schema, member->name, depth + 1);
}

static const Doc *sample_container(Sampler *sampler, const Schema *schema, const char *name, unsigned depth)
{
    Doc *doc = doc_new(sampler->pool, schema->type == SCHEMA_ARRAY ? DOC_LIST : DOC_MAP, (Location){0});
    if (depth >= DEEPEST || sampler->made > MOST_VALUES)
        return doc;
    if (schema->type == SCHEMA_ARRAY) {
        const DocEntry item = {.value = sample(sampler, schema->items, name, depth + 1)};
        const double count = fmin(fmax(1, bound(schema, "minItems", 1)), depth > 1 ? 2 : MOST_ITEMS);
        while (doc->entries.count < count)
            vec_push(sampler->pool, &doc->entries, item);
    }
    VEC_EACH (member, schema->members) {
        if (doc->kind == DOC_MAP && is_sent(sampler, schema, member)) {
            const DocEntry entry = {.key = member->name, .value = sample_member(sampler, member, depth)};
            vec_push(sampler->pool, &doc->entries, entry);
        }
    }
    return doc;
}

static const Doc *sample(Sampler *sampler, const Schema *schema, const char *name, unsigned depth)
{
    schema = schema ? schema : &any_schema;
    sampler->made++;
    if (value_given(schema))
        return value_given(schema);
    if (schema->alternatives.count && !schema->members.count && depth < DEEPEST)
        return sample(sampler, schema->alternatives.items[0], name, depth + 1);
    switch (schema->type) {
    case SCHEMA_OBJECT:
    case SCHEMA_ARRAY:
        return sample_container(sampler, schema, name, depth);
    case SCHEMA_INTEGER:
    case SCHEMA_NUMBER:
        return sample_number(sampler->pool, schema, name);
    case SCHEMA_BOOLEAN:
        return value_scalar(sampler->pool, DOC_BOOL, "true");
    case SCHEMA_ANY:
        if (sampler->every_member)
            give_up(sampler, "a value of its type", name);
        break;
    case SCHEMA_STRING:
        if (doc_get(schema->source, "pattern"))
            give_up(sampler, "a value that matches its pattern", name);
        break;
    }
    return value_scalar(sampler->pool, DOC_STRING, sample_text(sampler->pool, schema, name));
}

const Doc *value_sample(Sampler *sampler, const Schema *schema, const char *name)
{
    return sample(sampler, schema, name, 0);
}

static const Doc *out_of_bounds(Pool *pool, const Schema *schema)
{
    const double longest = bound(schema, "maxLength", INFINITY);
    if (schema->type == SCHEMA_STRING && bound(schema, "minLength", 0) > 0)
        return value_scalar(pool, DOC_STRING, "");
    if (schema->type == SCHEMA_STRING && text_is(schema->format, "email"))
        return value_scalar(pool, DOC_STRING, "not-an-address");
    if (schema->type == SCHEMA_STRING && longest < 100)
        return value_scalar(pool, DOC_STRING, of_length(pool, "", longest + 1));
    if (schema->type == SCHEMA_ARRAY && bound(schema, "minItems", 0) > 0)
        return doc_new(pool, DOC_LIST, (Location){0});
    if (schema->type != SCHEMA_INTEGER && schema->type != SCHEMA_NUMBER)
        return NULL;
    /* A bound that is the type's own cannot be passed without failing to bind. */
    if (fabs(lowest(schema)) < INT32_MAX)
        return number(pool, floor(lowest(schema)) - 1);
    return fabs(highest(schema)) < INT32_MAX ? number(pool, ceil(highest(schema)) + 1) : NULL;
}

static const Doc *blank_value(Pool *pool, const SchemaMember *member)
{
    const Schema *schema = member->schema;
    if (doc_get(schema->source, "enum") || name_is_id(member->name))
        return NULL;
    if (schema->type == SCHEMA_STRING && !schema->format)
        return value_scalar(pool, DOC_STRING, "");
    if (schema->type == SCHEMA_ARRAY)
        return doc_new(pool, DOC_LIST, (Location){0});
    return schema->type == SCHEMA_INTEGER || schema->type == SCHEMA_NUMBER ? number(pool, -1) : NULL;
}

const Doc *value_spoiled(Pool *pool, const Schema *schema, const Doc *valid, bool blank)
{
    Map members = {0};
    VEC_EACH (member, schema->members)
        if (member->schema)
            map_put(pool, &members, member->name, member);
    Doc *result = doc_new(pool, DOC_MAP, (Location){0});
    bool spoiled = false;
    VEC_EACH (entry, doc_as(valid, DOC_MAP)->entries) {
        const SchemaMember *member = map_get(&members, entry->key);
        const Doc *value = member ? out_of_bounds(pool, member->schema) : NULL;
        if (member && !value && blank)
            value = blank_value(pool, member);
        spoiled = spoiled || value;
        vec_push(pool, &result->entries,
                 (DocEntry){.key = entry->key, .value = value ? value : entry->value});
    }
    return spoiled ? result : NULL;
}
