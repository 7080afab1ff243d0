#include "core/scaffold/request.h"

#include "core/base/text.h"
#include "core/scaffold/excuses.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

bool method_changes_state(const char *method)
{
    return !text_among(method, "GET HEAD OPTIONS TRACE QUERY");
}

bool media_is_form(const char *media_type)
{
    return text_among(media_type, "multipart/form-data application/x-www-form-urlencoded");
}

bool is_named_in_body(const Request *request)
{
    return text_among(request->method, "PUT PATCH DELETE") && !strchr(request->path, '{');
}

/* ---- Examples ---- */

static const Doc *example_named(const Examples *examples, const char *name)
{
    VEC_EACH (example, *examples)
        if (text_is(example->name, name))
            return example->value;
    return NULL;
}

static bool claimed_by_error(const Operation *operation, const char *name)
{
    VEC_EACH (response, operation->responses) {
        if (response->status[0] == '2')
            continue;
        if (strings_have(&response->microcks_refs, name))
            return true;
        VEC_EACH (content, response->contents)
            if (example_named(&content->examples, name))
                return true;
    }
    return false;
}

/* An example that nothing pairs with a response may still say by its name that it is a bad one. */
static bool sounds_bad(const char *name)
{
    static const char *const words[] = {"invalid",  "unknown",   "missing",
                                        "notfound", "not_found", "not-found"};
    for (size_t i = 0; name && i < COUNT_OF(words); i++)
        if (text_has_nocase(name, words[i]))
            return true;
    return false;
}

static const Doc *pick_example(const Operation *operation, const Examples *examples, const char *name)
{
    if (example_named(examples, name))
        return example_named(examples, name);
    VEC_EACH (example, *examples)
        if (!sounds_bad(example->name) && !(operation && claimed_by_error(operation, example->name)))
            return example->value;
    return NULL;
}

bool request_has_example(const Operation *operation, const char *name)
{
    VEC_EACH (parameter, operation->parameters)
        if (example_named(&parameter->examples, name))
            return true;
    VEC_EACH (content, operation->request)
        if (example_named(&content->examples, name))
            return true;
    return false;
}

/* ---- Arguments ---- */

Strings path_parameters(Pool *pool, const char *path)
{
    Strings names = {0};
    for (const char *open = strchr(path, '{'); open; open = strchr(open + 1, '{'))
        vec_push(pool, &names, pool_strndup(pool, open + 1, strcspn(open + 1, "}")));
    return names;
}

/* The parameter of `to` that stands where `name` does in `from`. They may differ by a base path. */
static const char *counterpart(Pool *pool, const char *name, const char *from, const char *to)
{
    const Strings known = path_parameters(pool, from), wanted = path_parameters(pool, to);
    for (uint32_t back = 1; back <= known.count && back <= wanted.count; back++)
        if (text_is_nocase(known.items[known.count - back], name))
            return wanted.items[wanted.count - back];
    return name;
}

const char *request_name_of(Pool *pool, const Request *request, Input input)
{
    return input_in_path(input) && request->route &&
                   !text_has(request->path, text_concat(pool, "{", input.name, "}", NULL))
               ? counterpart(pool, input.name, request->route->path, request->path)
               : input.name;
}

static const char *name_in_route(Pool *pool, const Request *request, ParameterPlace place, const char *name)
{
    return place == IN_PATH && request->route ? counterpart(pool, name, request->path, request->route->path)
                                              : name;
}

const char *request_constraints(Pool *pool, const Request *request, Input input)
{
    const char *name = name_in_route(pool, request, IN_PATH, request_name_of(pool, request, input));
    const char *opening = pool_format(pool, "{%s:", name);
    const char *start =
        request->route && request->route->pattern ? strstr(request->route->pattern, opening) : NULL;
    if (!start)
        return "";
    start += strlen(opening);
    return pool_strndup(pool, start, strcspn(start, "}?="));
}

Argument *request_argument(const Request *request, ParameterPlace place, const char *name)
{
    VEC_EACH (argument, request->arguments)
        if (argument->place == place && text_is_nocase(argument->name, name))
            return argument;
    return NULL;
}

void request_set_header(Request *request, Pool *pool, const char *name, const char *value)
{
    request_put(request, pool, (Input){.name = name, .place = IN_HEADER},
                doc_scalar(pool, DOC_STRING, value));
}

static const Doc *invent_argument(const Request *request, Sampler *sampler, const Parameter *parameter)
{
    static const Schema text = {.type = SCHEMA_STRING};
    Pool *pool = sampler->pool;
    const bool typed = parameter->schema && parameter->schema->type != SCHEMA_ANY;

    /* A header's id is often that of the request, which must not come twice; a path names what others made.
     */
    Sampler own = {.pool = pool, .variant = parameter->place == IN_PATH ? 0 : sampler->variant};
    if (parameter->place == IN_HEADER)
        own.variant += (unsigned)(hash_more(hash_more(0, request->method), request->path) % 8);
    const Doc *value = value_sample(&own, typed ? parameter->schema : &text, parameter->name);
    sampler->trouble = sampler->trouble ? sampler->trouble : own.trouble;
    if (parameter->place != IN_PATH || !value->text)
        return value;
    if (text_has_nocase(parameter->name, "version"))
        return doc_scalar(pool, DOC_STRING, "1");
    const Input input = {.name = name_in_route(pool, request, IN_PATH, parameter->name), .place = IN_PATH};
    const Strings candidates =
        text_split(pool, pool_format(pool, "%s 1 10 100 2020 ab abc abcdefgh", value->text), ' ');
    VEC_EACH (candidate, candidates)
        if (request_accepts(pool, request, input, doc_scalar(pool, value->kind, *candidate)))
            return doc_scalar(pool, value->kind, *candidate);
    sampler->trouble = pool_format(pool, "give '%s' a value that its route takes", parameter->name);
    return value;
}

/* A number that the source declares without a default is zero when it is left out, and a period null. */
static bool refuses_zero(const Request *request, const Parameter *parameter)
{
    const Schema *schema = parameter->schema;
    if (!schema || schema->nullable || !parameter->code_name || doc_get(schema->source, "default"))
        return false;
    if ((text_among(schema->format, "date date-time") && strchr(parameter->name, '.')) ||
        (schema_is_numeric(schema) &&
         (words_end_with(parameter->name, "year") || words_end_with(parameter->name, "month"))))
        return true;
    const bool bounded =
        schema_is_numeric(schema) && (schema_lowest(schema) > 0 || schema_has_own_rule(schema) ||
                                      (!schema->type_name && doc_get(schema->source, "enum")));
    return (bounded && schema->rules.count) || (name_is_id(parameter->name) && schema->type != SCHEMA_ARRAY &&
                                                method_changes_state(request->method));
}

static void add_parameter(Request *request, Sampler *sampler, const Parameter *parameter, const Doc *example)
{
    const bool needed = parameter->required || parameter->place == IN_PATH || parameter->is_version ||
                        refuses_zero(request, parameter) ||
                        schema_checker(parameter->schema, RULE_NOT_EMPTY) != CHECKED_BY_NOBODY;
    if (!example && !needed)
        return;
    const Doc *given = example ? example : value_given(parameter->schema);
    const Argument argument = {parameter->name, parameter->place,
                               given ? given : invent_argument(request, sampler, parameter),
                               parameter->spelling, given != NULL};
    vec_push(sampler->pool, &request->arguments, argument);
}

static bool is_listed(const Request *request, ParameterPlace place, const char *name)
{
    VEC_EACH (parameter, request->parameters)
        if (parameter->place == place && text_is_nocase(parameter->name, name))
            return true;
    return false;
}

/* The contract's, with the source's rules; then what only the source shows to pick the version. */
static void list_parameters(Request *request, Pool *pool, const Operation *operation)
{
    static const Parameters none = {0};
    const Parameters *sourced = request->route ? &request->route->parameters : &none;
    VEC_EACH (declared, operation ? operation->parameters : none) {
        Parameter parameter = *declared;
        VEC_EACH (twin, *sourced)
            if (twin->place == declared->place &&
                text_is_nocase(twin->name, name_in_route(pool, request, declared->place, declared->name))) {
                parameter.schema = schema_with_rules(pool, declared->schema, twin->schema);
                parameter.examples = twin->is_version ? twin->examples : declared->examples;
                parameter.is_version = twin->is_version;
                parameter.code_name = twin->code_name;
            }
        vec_push(pool, &request->parameters, parameter);
    }
    VEC_EACH (parameter, *sourced)
        if (!operation || (parameter->is_version && !is_listed(request, parameter->place, parameter->name)))
            vec_push(pool, &request->parameters, *parameter);
}

/* ---- The body ---- */

static const Content *preferred_content(const Operation *operation, const char *example)
{
    const Content *best = NULL;
    int best_score = -1;
    VEC_EACH (content, operation->request) {
        const int score = 4 * (example_named(&content->examples, example) != NULL) +
                          2 * media_is_json(content->media_type) +
                          text_is(content->media_type, "application/json");
        if (score > best_score) {
            best = content;
            best_score = score;
        }
    }
    return best;
}

const Doc *patch_replacing(Pool *pool, const char *member, const Doc *value)
{
    Doc *patch = doc_new(pool, DOC_LIST, (Location){0}), *change = doc_open(pool, patch, NULL, DOC_MAP);
    doc_add_text(pool, change, "op", "replace");
    doc_add_text(pool, change, "path", pool_format(pool, "/%s", member));
    doc_add(pool, change, "value", value);
    return patch;
}

/* One operation that replaces a member with a value that fits it. */
static const Doc *sample_patch(Sampler *sampler, const Schema *patched)
{
    const Doc *whole = patched ? value_sample(sampler, patched, "body") : NULL;
    VEC_EACH (entry, doc_as(whole, DOC_MAP)->entries)
        if (!text_ends_nocase(entry->key, "id"))
            return patch_replacing(sampler->pool, entry->key, entry->value);
    return doc_new(sampler->pool, DOC_LIST, (Location){0});
}

/* Where the source binds no patch, the operation is taken to answer with what it has patched. */
static const Doc *patch_for(Sampler *sampler, const Operation *operation, const Schema *sourced)
{
    if (sourced || !operation)
        return sample_patch(sampler, sourced ? sourced->additional : NULL);
    const Schema *patched = NULL;
    VEC_EACH (response, operation->responses)
        if (text_starts(response->status, "2") && response->contents.count && !patched)
            patched = response->contents.items->schema;
    const Doc *patch = sample_patch(sampler, patched);
    if (!patch->entries.count)
        sampler->trouble = "send a patch operation that the handler takes";
    return patch;
}

/* Microcks' own samples write a JSON example as a string. */
static const Doc *unquoted(Pool *pool, const Doc *example, const Schema *schema)
{
    if (!example || example->kind != DOC_STRING || (schema && schema->type == SCHEMA_STRING))
        return example;
    Error error = {0};
    const Doc *parsed = doc_parse_json(pool, "", example->text, strlen(example->text), &error);
    error_done(&error);
    return parsed ? parsed : example;
}

static void set_body(Request *request, Sampler *sampler, const Operation *operation, const Content *content,
                     const Doc *given)
{
    Pool *pool = sampler->pool;
    const Schema *sourced = request->route ? request->route->request : NULL;
    const char *media_type = media_bare(pool, content->media_type);
    request->media_type = strchr(media_type, '*') ? "application/json" : media_type;
    request->schema =
        content->schema == sourced ? sourced : schema_with_rules(pool, content->schema, sourced);
    request->body_from_example = given != NULL;
    if (!media_is_json(request->media_type) && !media_is_form(request->media_type)) {
        request->body = given && given->kind == DOC_STRING ? given : doc_scalar(pool, DOC_STRING, "sample");
        if (request->body != given && !text_among(media_type, "text/plain application/octet-stream"))
            sampler->trouble = pool_format(pool, "send a body of type %s", media_type);
        return;
    }
    given = unquoted(pool, given, content->schema);
    if (!given && text_is(request->media_type, JSON_PATCH) && request->schema &&
        request->schema->type == SCHEMA_ARRAY)
        given = patch_for(sampler, operation, sourced);
    request->body = given ? given : value_sample(sampler, request->schema, "body");
    if (!given && sampler->creates)
        excuses_take(request, pool);
    const SchemaMember *id = is_named_in_body(request) ? schema_member(request->schema, "id") : NULL;
    if (id && request->body->kind == DOC_MAP && !doc_get(request->body, id->name))
        request->body = doc_with(pool, request->body, id->name, value_sample(sampler, id->schema, id->name));
    if (media_is_form(request->media_type) && !doc_as(request->body, DOC_MAP)->entries.count)
        sampler->trouble = "send the form that the handler reads";
}

/* ---- Whole requests ---- */

static Request begin(Pool *pool, const Promise *promise, const char *base_path)
{
    Request request = {.method = text_is(promise->method, "ANY") ? "GET" : promise->method,
                       .base_path = base_path,
                       .path = promise->operation ? promise->operation->path : promise->path,
                       .route = promise->route};
    list_parameters(&request, pool, promise->operation);
    return request;
}

/* A template may name a parameter that nothing declares. */
static Request finish(Request request, Sampler *sampler)
{
    const Strings names = path_parameters(sampler->pool, request.path);
    VEC_EACH (name, names)
        if (!request_argument(&request, IN_PATH, *name))
            add_parameter(&request, sampler, &(Parameter){.name = *name, .place = IN_PATH}, NULL);
    request.trouble = sampler->trouble;
    return request;
}

Request request_new(Pool *pool, const Promise *promise, const char *base_path, const char *example,
                    unsigned variant)
{
    const Operation *operation = promise->operation;
    const Route *route = promise->route;
    Request request = begin(pool, promise, base_path);
    Sampler sampler = {.pool = pool, .creates = text_is(request.method, "POST"), .variant = variant};
    VEC_EACH (parameter, request.parameters) {
        /* An optional filter's lone example belongs to no exchange, and may not combine with the others. */
        const bool needed = parameter->required || parameter->is_version || parameter->place == IN_PATH ||
                            (parameter->place == IN_HEADER && !example);
        add_parameter(&request, &sampler, parameter,
                      needed ? pick_example(operation, &parameter->examples, example)
                             : example_named(&parameter->examples, example));
    }
    const Content *content = operation ? preferred_content(operation, example) : NULL;
    if (content)
        set_body(&request, &sampler, operation, content,
                 variant ? NULL : pick_example(operation, &content->examples, example));
    else if (!operation && route->request)
        set_body(&request, &sampler, NULL,
                 &(Content){.media_type =
                                route->request_media_type ? route->request_media_type : "application/json",
                            .schema = route->request},
                 NULL);
    return finish(request, &sampler);
}

Request request_of_exchange(Pool *pool, const Promise *promise, const char *base_path, const Doc *exchange)
{
    Request request = begin(pool, promise, base_path);
    Sampler sampler = {.pool = pool};
    VEC_EACH (entry, doc_as(doc_get(exchange, "parameters"), DOC_MAP)->entries) {
        const bool in_path = text_has(request.path, pool_format(pool, "{%s}", entry->key));
        add_parameter(&request, &sampler,
                      &(Parameter){.name = entry->key, .place = in_path ? IN_PATH : IN_QUERY}, entry->value);
    }
    const Content *declared = preferred_content(promise->operation, NULL);
    Content content = declared ? *declared : (Content){.media_type = "application/json"};
    VEC_EACH (entry, doc_as(doc_get(exchange, "headers"), DOC_MAP)->entries) {
        if (text_is_nocase(entry->key, "Content-Type") && entry->value->text)
            content.media_type = entry->value->text;
        else
            add_parameter(&request, &sampler, &(Parameter){.name = entry->key, .place = IN_HEADER},
                          entry->value);
    }
    if (doc_get(exchange, "body"))
        set_body(&request, &sampler, promise->operation, &content, doc_get(exchange, "body"));
    return finish(request, &sampler);
}
