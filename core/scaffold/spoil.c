#include "core/scaffold/spoil.h"

#include "core/base/text.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/pattern.h"
#include "core/scaffold/values.h"

#include <math.h>

static const Doc *empty_value(Pool *pool, const Schema *schema)
{
    if (doc_get(schema->source, "enum"))
        return NULL;
    if (schema_is_numeric(schema))
        return value_of_number(pool, 0);
    if (text_is(schema->format, "uuid"))
        return doc_scalar(pool, DOC_STRING, "00000000-0000-0000-0000-000000000000");
    return schema->type == SCHEMA_STRING &&
                   !text_among(schema->format, "date date-time time date-span byte binary")
               ? doc_scalar(pool, DOC_STRING, "")
               : NULL;
}

/* Validators pass an empty text as one that is missing, so this has at least one character. */
static const Doc *too_short(Pool *pool, const Schema *schema)
{
    const double shortest = schema_bound(schema, "minLength", 0);
    return schema->type == SCHEMA_STRING && shortest > 0 ? value_of_length(pool, "", shortest > 1) : NULL;
}

static const Doc *too_long(Pool *pool, const Schema *schema)
{
    return value_of_length(pool, "", schema_bound(schema, "maxLength", INFINITY) + 1);
}

/* A bound that is the type's own cannot be passed without failing to bind. */
static const Doc *too_small(Pool *pool, const Schema *schema)
{
    const double lowest = schema_lowest(schema);
    return fabs(lowest) < INT32_MAX ? value_of_number(pool, floor(lowest) - 1) : NULL;
}

static const Doc *too_large(Pool *pool, const Schema *schema)
{
    const double highest = schema_highest(schema);
    return fabs(highest) < INT32_MAX ? value_of_number(pool, ceil(highest) + 1) : NULL;
}

static const Doc *malformed(Pool *pool, const Schema *schema)
{
    return text_among(schema->format, "email uri") ? doc_scalar(pool, DOC_STRING, "not an address") : NULL;
}

static const Doc *unmatched(Pool *pool, const Schema *schema)
{
    const char *pattern = doc_text(schema->source, "pattern");
    return pattern && schema->type == SCHEMA_STRING && !pattern_matches(pool, pattern, "~")
               ? doc_scalar(pool, DOC_STRING, "~")
               : NULL;
}

static const Doc *in_the_past(Pool *pool, const Schema *schema)
{
    return text_among(schema->format, "date date-time") ? value_date(pool, schema, "1901-01-01") : NULL;
}

static const struct {
    const char *keyword;
    const Doc *(*broken)(Pool *pool, const Schema *schema);
    const char *means;
} breaches[] = {
    {RULE_NOT_EMPTY, empty_value, "empty"}, {"minLength", too_short, "too short"},
    {"minimum", too_small, "too small"},    {"exclusiveMinimum", too_small, "too small"},
    {"maximum", too_large, "too large"},    {"exclusiveMaximum", too_large, "too large"},
    {"format", malformed, "malformed"},     {"pattern", unmatched, "malformed"},
    {RULE_AFTER, in_the_past, "too early"}, {"maxLength", too_long, "too long"},
};

/* Everything that could be sent, optional values included. A path that breaks a rule may match no route. */
static Inputs breakable_inputs(Pool *pool, const Request *request)
{
    const Inputs sent = request_inputs(pool, request);
    Inputs inputs = {0};
    VEC_EACH (input, sent)
        if (input->in_body && !text_is_nocase(input->name, "id")) /* a handler may take it from the path */
            vec_push(pool, &inputs, *input);
    if (request->schema && request->body && request->body->kind == DOC_MAP)
        VEC_EACH (member, request->schema->members)
            if (!doc_get(request->body, member->name))
                vec_push(pool, &inputs, (Input){.name = member->name, .in_body = true});
    VEC_EACH (parameter, request->parameters)
        if (parameter->place != IN_PATH && !parameter->is_version)
            vec_push(pool, &inputs, (Input){.name = parameter->name, .place = parameter->place});
    return inputs;
}

static bool is_typed(const Schema *schema)
{
    return schema && (schema_is_numeric(schema) || schema->type == SCHEMA_BOOLEAN ||
                      text_among(schema->format, "uuid date date-time") || doc_get(schema->source, "enum"));
}

static const char *put_breach(Request *request, Pool *pool, Input input, const Doc *value, const char *means)
{
    request_put(request, pool, input, value);
    return pool_format(pool, "a request whose '%s' is %s", input_leaf(input), means);
}

/* `checker` is NULL for any rule that is stated. */
static const char *break_one(Request *request, Pool *pool, const Checker *checker)
{
    const Inputs inputs = breakable_inputs(pool, request);
    const Schema **schemas = pool_alloc(pool, inputs.count * sizeof(const Schema *));
    VEC_EACH (input, inputs)
        schemas[input - inputs.items] = request_schema(pool, request, *input);
    for (size_t i = 0; i < COUNT_OF(breaches); i++) {
        VEC_EACH (input, inputs) {
            const Schema *schema = schemas[input - inputs.items];
            const bool stated = schema && (doc_get(schema->source, breaches[i].keyword) ||
                                           text_is(breaches[i].keyword, "format"));
            const bool applied =
                stated && (!checker || schema_checker(schema, breaches[i].keyword) == *checker);
            const Doc *value = applied ? breaches[i].broken(pool, schema) : NULL;
            if (value)
                return put_breach(request, pool, *input, value, breaches[i].means);
        }
    }
    VEC_EACH (input, inputs) {
        const bool applied =
            checker ? schema_checker(request_schema(pool, request, *input), "required") == *checker
                    : request_requires(pool, request, *input);
        /* A number or a flag that is left out is zero, which passes for being there. */
        const Doc *sent = request_get(pool, request, *input);
        if (applied && sent &&
            (!checker || (sent->kind == DOC_STRING && !is_typed(request_schema(pool, request, *input))))) {
            request_put(request, pool, *input, NULL);
            return pool_format(pool, "a request without '%s'", input_leaf(*input));
        }
    }
    return NULL;
}

const char *spoil_patch(Request *request, Pool *pool, bool reported)
{
    if (reported) {
        request->body = patch_replacing(pool, "unknown", doc_scalar(pool, DOC_STRING, "sample"));
        return "a patch of an unknown member";
    }
    const Schema *patched =
        request->route && request->route->request ? request->route->request->additional : NULL;
    const Doc *nothing = doc_new(pool, DOC_MAP, (Location){0});
    Request whole = {.path = "", .schema = patched, .body = nothing};
    const char *means = patched ? break_one(&whole, pool, NULL) : NULL;
    if (!means || !whole.body->entries.count)
        return NULL;
    request->body = patch_replacing(pool, whole.body->entries.items->key, whole.body->entries.items->value);
    return text_replace(pool, means, "request", "patch");
}

/* A wrong value in the path must still match the route. */
static const char *break_key(Request *request, Pool *pool)
{
    VEC_EACH (parameter, request->parameters) {
        const Input input = {.name = parameter->name, .place = parameter->place};
        for (size_t i = 0; input_in_path(input) && i < COUNT_OF(breaches); i++) {
            const Doc *value = schema_checker(parameter->schema, breaches[i].keyword) == CHECKED_BY_SERVICE
                                   ? breaches[i].broken(pool, parameter->schema)
                                   : NULL;
            if (value && request_routes(pool, request, input, value->text))
                return put_breach(request, pool, input, value, breaches[i].means);
        }
    }
    return NULL;
}

const char *spoil_rule(Request *request, Pool *pool, Checker checker)
{
    const char *means = break_one(request, pool, &checker);
    return means || checker != CHECKED_BY_SERVICE ? means : break_key(request, pool);
}

Checker own_checker(const Request *request, Pool *pool)
{
    Request probe = *request;
    return spoil_rule(&probe, pool, CHECKED_BY_SERVICE) ? CHECKED_BY_SERVICE : CHECKED_BY_BINDER;
}

const char *spoil_schema(Request *request, Pool *pool)
{
    return break_one(request, pool, NULL);
}

const char *spoil_binding(Request *request, Pool *pool)
{
    const Schema *bound =
        request->route && request->route->request ? request->route->request : request->schema;
    if (request->body && bound && media_is_json(request->media_type) && bound->type != SCHEMA_ANY &&
        bound->type != SCHEMA_STRING) {
        request->body = doc_scalar(pool, DOC_STRING, "not the expected type");
        return "a body of the wrong type";
    }
    const Doc *nonsense = doc_scalar(pool, DOC_STRING, "not-valid");
    for (uint32_t i = 0;
         bound && text_is(request->media_type, "multipart/form-data") && i < bound->members.count; i++) {
        const SchemaMember *file = &bound->members.items[i];
        if (file->required && file->schema && text_is(file->schema->format, "binary")) {
            request_put(request, pool, (Input){.name = file->name, .in_body = true}, NULL);
            request_put(request, pool, (Input){.name = "other", .in_body = true}, nonsense);
            return pool_format(pool, "a form without '%s'", file->name);
        }
    }
    VEC_EACH (parameter, request->parameters) {
        const Input input = {.name = parameter->name, .place = parameter->place};
        const bool routed = parameter->place != IN_PATH || !*request_constraints(pool, request, input);
        if (routed && !parameter->is_version && is_typed(request_schema(pool, request, input))) {
            request_put(request, pool, input, nonsense);
            return pool_format(pool, "a request whose '%s' has the wrong type", parameter->name);
        }
    }
    return NULL;
}
