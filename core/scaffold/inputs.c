#include "core/scaffold/inputs.h"

#include "core/base/text.h"
#include "core/scaffold/excuses.h"
#include "core/scaffold/pattern.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

#include <math.h>
#include <stdlib.h>

/* ---- Finding a value ---- */

static const Doc *first_item(const Doc *value)
{
    return value && value->kind == DOC_LIST ? value->entries.count ? value->entries.items->value : NULL
                                            : value;
}

static const Schema *item_schema(const Schema *schema)
{
    return schema && schema->type == SCHEMA_ARRAY ? schema->items : schema;
}

static Argument *argument_of(Pool *pool, const Request *request, Input input)
{
    return request_argument(request, input.place, request_name_of(pool, request, input));
}

static void add_members(Pool *pool, Inputs *inputs, const Doc *object, const char *prefix)
{
    VEC_EACH (entry, doc_as(first_item(object), DOC_MAP)->entries) {
        const char *name = prefix ? text_concat(pool, prefix, ".", entry->key, NULL) : entry->key;
        const Doc *value = first_item(entry->value);
        if (value && value->kind == DOC_MAP)
            add_members(pool, inputs, value, name);
        else
            vec_push(pool, inputs, (Input){.name = name, .in_body = true});
    }
}

Inputs request_inputs(Pool *pool, const Request *request)
{
    Inputs inputs = {0};
    VEC_EACH (argument, request->arguments)
        vec_push(pool, &inputs, (Input){.name = argument->name, .place = argument->place});
    add_members(pool, &inputs, request->body, NULL);
    return inputs;
}

static const Doc *whole_value(Pool *pool, const Request *request, Input input)
{
    if (!input.in_body) {
        const Argument *argument = argument_of(pool, request, input);
        return argument ? argument->value : NULL;
    }
    const Strings names = text_split(pool, input.name, '.');
    const Doc *value = request->body;
    VEC_EACH (name, names)
        value = doc_get(first_item(value), *name);
    return value;
}

const Doc *request_get(Pool *pool, const Request *request, Input input)
{
    return first_item(whole_value(pool, request, input));
}

size_t request_length(Pool *pool, const Request *request, Input input)
{
    const Doc *value = whole_value(pool, request, input);
    return !value ? 0 : value->text ? strlen(value->text) : value->entries.count;
}

static SchemaMember declaration_of(Pool *pool, const Request *request, Input input)
{
    if (!input.in_body) {
        const char *name = request_name_of(pool, request, input);
        VEC_EACH (parameter, request->parameters)
            if (parameter->place == input.place && text_is_nocase(parameter->name, name))
                return (SchemaMember){.schema = parameter->schema, .required = parameter->required};
        return (SchemaMember){0};
    }
    const Strings names = text_split(pool, input.name, '.');
    SchemaMember found = {.schema = request->schema, .required = true};
    VEC_EACH (name, names) {
        const SchemaMember *member = schema_member(item_schema(found.schema), *name);
        found = member ? *member : (SchemaMember){0};
    }
    return found;
}

const Schema *request_schema(Pool *pool, const Request *request, Input input)
{
    return item_schema(declaration_of(pool, request, input).schema);
}

const char *request_format(Pool *pool, const Request *request, Input input)
{
    const Schema *schema = request_schema(pool, request, input);
    return schema ? schema->format : NULL;
}

bool request_is_list(Pool *pool, const Request *request, Input input)
{
    const Schema *schema = declaration_of(pool, request, input).schema;
    return schema && schema->type == SCHEMA_ARRAY;
}

bool request_requires(Pool *pool, const Request *request, Input input)
{
    const SchemaMember declared = declaration_of(pool, request, input);
    return declared.required || (input_in_path(input)) ||
           schema_checker(declared.schema, RULE_NOT_EMPTY) != CHECKED_BY_NOBODY;
}

bool request_takes_empty(Pool *pool, const Request *request, Input input)
{
    const Schema *list = declaration_of(pool, request, input).schema;
    return schema_bound(list, "minItems", 0) < 1 && schema_checker(list, RULE_NOT_EMPTY) == CHECKED_BY_NOBODY;
}

/* ---- Changing it ---- */

static const Doc *list_of(Pool *pool, const Doc *item)
{
    Doc *list = doc_new(pool, DOC_LIST, (Location){0});
    vec_push(pool, &list->entries, (DocEntry){.value = item});
    return list;
}

static const Doc *without(Pool *pool, const Doc *object, const char *key)
{
    Doc *copy = doc_new(pool, DOC_MAP, (Location){0});
    VEC_EACH (entry, doc_as(object, DOC_MAP)->entries)
        if (!text_is(entry->key, key))
            vec_push(pool, &copy->entries, *entry);
    return copy;
}

static const Doc *replaced(Pool *pool, const Doc *parent, const char *path, const Doc *value)
{
    if (!*path)
        return value;
    if (parent && parent->kind == DOC_LIST)
        return list_of(pool, replaced(pool, first_item(parent), path, value));
    const size_t length = strcspn(path, ".");
    const char *name = pool_strndup(pool, path, length);
    const Doc *member = replaced(pool, doc_get(parent, name), path + length + (path[length] != '\0'), value);
    return member ? doc_with(pool, parent, name, member) : without(pool, parent, name);
}

void request_put(Request *request, Pool *pool, Input input, const Doc *value)
{
    const Schema *schema = declaration_of(pool, request, input).schema;
    if (value && value->kind != DOC_LIST && schema && schema->type == SCHEMA_ARRAY)
        value = list_of(pool, value);
    if (input.in_body) {
        request->body = replaced(pool, request->body, input.name, value);
        excuses_review(request, pool, input.name);
        return;
    }

    /* Copies of a request share its arguments, so those are never changed in place. */
    const Argument *old = argument_of(pool, request, input);
    Arguments arguments = {0};
    VEC_EACH (argument, request->arguments)
        if (argument != old || value)
            vec_push(pool, &arguments,
                     argument != old ? *argument
                                     : (Argument){old->name, old->place, value, old->spelling, false});
    if (!old && value)
        vec_push(pool, &arguments, (Argument){.name = input.name, .place = input.place, .value = value});
    request->arguments = arguments;
}

const Doc *request_link(Request *request, Pool *pool, Link link, Input input)
{
    const Schema *schema = request_schema(pool, request, input);
    link.bare = schema_is_numeric(schema);
    link.may_be_null = schema && schema->nullable && link.step && link.member && !name_is_id(link.member);
    request->links.capacity = request->links.count; /* copies of the request share them */
    vec_push(pool, &request->links, link);
    return doc_scalar(pool, DOC_STRING, pool_format(pool, HOLE "%u" HOLE, request->links.count - 1));
}

Link link_to_caller(const char *name)
{
    return (Link){.kind = LINK_CALLER,
                  .member = words_end_with(name, "email")    ? "email"
                            : text_ends_nocase(name, "name") ? "name"
                                                             : "id"};
}

const Link *request_linked(const Request *request, const char *text)
{
    char *end = NULL;
    const unsigned long index = text && *text == *HOLE ? strtoul(text + 1, &end, 10) : 0;
    return end && *end == *HOLE && index < request->links.count ? &request->links.items[index] : NULL;
}

bool request_routes(Pool *pool, const Request *request, Input input, const char *text)
{
    ConstraintCheck *accepts = request->route ? request->route->accepts : NULL;
    return *text && (!accepts || accepts(pool, request_constraints(pool, request, input), text));
}

bool request_accepts(Pool *pool, const Request *request, Input input, const Doc *value)
{
    const Schema *schema = request_schema(pool, request, input);
    if (!value || !value->text)
        return value != NULL;
    if (input_in_path(input) && !request_routes(pool, request, input, value->text))
        return false;
    if (schema_is_numeric(schema))
        return strtod(value->text, NULL) >= schema_lowest(schema) &&
               strtod(value->text, NULL) <= schema_highest(schema);
    const char *pattern = schema ? doc_text(schema->source, "pattern") : NULL;
    if (pattern && *value->text && value->kind == DOC_STRING && !pattern_matches(pool, pattern, value->text))
        return false;
    if (schema && text_is(schema->format, "email") && *value->text && !strpbrk(value->text, "@" HOLE))
        return false;
    const double length = (double)strlen(value->text);
    return length >= schema_bound(schema, "minLength", 0) &&
           length <= schema_bound(schema, "maxLength", INFINITY);
}

bool request_put_unknown(Request *request, Pool *pool, Input input)
{
    enum { UNUSED_VARIANT = 7 };
    const Schema *schema = request_schema(pool, request, input);
    const bool numeric = schema_is_numeric(schema);
    const char *candidates = "unknown-id unknown 999999999 999 zz zzz ffffffff-ffff-4fff-bfff-ffffffffffff";
    Sampler sampler = {.pool = pool, .variant = UNUSED_VARIANT};
    if (numeric)
        candidates = pool_format(pool, "%s 9999 999 99 %.0f",
                                 text_among(schema->format, "int16 uint16 uint8") ? "250" : "999999999",
                                 schema_highest(schema));
    else if (schema && text_among(schema->format, "uuid guid"))
        candidates = strrchr(candidates, ' ');
    else if (schema && text_among(schema->format, "date date-time"))
        candidates = "1901-01-01";
    else if (schema && (doc_get(schema->source, "enum") || schema->type == SCHEMA_BOOLEAN))
        return false;
    else if (schema && !doc_get(schema->source, "pattern") &&
             (!schema->format || text_is(schema->format, "byte")) && words_end_with(input.name, "version"))
        candidates = "99999999"; /* a number, and Base64 too */
    else if (schema && (doc_get(schema->source, "pattern") || schema->format))
        candidates = value_given(schema) ? "" : value_sample(&sampler, schema, input_leaf(input))->text;
    Strings texts = text_split(pool, candidates ? candidates : "", ' ');
    const Doc *fitted = schema && schema->type == SCHEMA_STRING && !schema->format
                            ? value_of_length(pool, "unknown", schema_bound(schema, "minLength", -1))
                            : NULL;
    if (fitted)
        vec_push(pool, &texts, fitted->text);
    VEC_EACH (text, texts) {
        const Doc *value = doc_scalar(pool, numeric ? DOC_NUMBER : DOC_STRING, *text);
        if (!sampler.trouble && request_accepts(pool, request, input, value)) {
            request_put(request, pool, input, value);
            return true;
        }
    }
    return false;
}
