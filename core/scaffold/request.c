#include "core/scaffold/request.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/lens/constraint.h"
#include "core/scaffold/values.h"

#include <ctype.h>

bool method_changes_state(const char *method)
{
    return !text_among(method, "GET HEAD OPTIONS TRACE QUERY");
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

static const char *argument_text(Pool *pool, const Doc *value)
{
    return value->kind == DOC_NULL ? "" : value->text ? value->text : doc_to_json(pool, value, 0);
}

static void add_argument(Request *request, Pool *pool, Argument argument, const Doc *value)
{
    Strings items = {0};
    VEC_EACH (item, doc_as(value, DOC_LIST)->entries)
        vec_push(pool, &items, argument_text(pool, item->value));
    if (value->kind != DOC_LIST || argument.place != IN_QUERY) {
        argument.value = value->kind == DOC_LIST ? text_join(pool, &items, ",") : argument_text(pool, value);
        vec_push(pool, &request->arguments, argument);
        return;
    }
    VEC_EACH (item, items) {
        argument.value = *item;
        vec_push(pool, &request->arguments, argument);
    }
}

/* The `int:min(1)` of `{id:int:min(1)}`; "" for none. */
static const char *constraints_of(Pool *pool, const Route *route, const char *name)
{
    const char *opening = pool_format(pool, "{%s:", name);
    const char *start = route && route->pattern ? strstr(route->pattern, opening) : NULL;
    if (!start)
        return "";
    start += strlen(opening);
    return pool_strndup(pool, start, strcspn(start, "}?="));
}

/* The first of the space-separated candidates that the constraints take, or NULL. */
static const char *first_accepted(Pool *pool, const char *constraints, const char *candidates)
{
    const Strings values = text_split(pool, candidates, ' ');
    VEC_EACH (value, values)
        if (!text_has(constraints, "regex") && constraints_accept(pool, constraints, *value))
            return *value;
    return NULL;
}

static const Doc *invent_argument(Sampler *sampler, const Promise *promise, const Parameter *parameter)
{
    static const Schema text = {.type = SCHEMA_STRING};
    Pool *pool = sampler->pool;
    const bool typed = parameter->schema && parameter->schema->type != SCHEMA_ANY;
    const Doc *value = value_sample(sampler, typed ? parameter->schema : &text, parameter->name);
    if (parameter->place != IN_PATH || !value->text)
        return value;
    const char *constraints = constraints_of(pool, promise->route, parameter->name);
    if (text_has_nocase(parameter->name, "version"))
        return value_scalar(pool, DOC_STRING, "1");
    const char *accepted =
        first_accepted(pool, constraints, pool_format(pool, "%s 1 10 100 2020 ab abc abcdefgh", value->text));
    if (!accepted && !sampler->trouble)
        sampler->trouble = pool_format(pool, "give '%s' a value that its route takes", parameter->name);
    return accepted ? value_scalar(pool, DOC_STRING, accepted) : value;
}

static void add_parameter(Request *request, Sampler *sampler, const Promise *promise,
                          const Parameter *parameter, const Doc *given)
{
    Argument argument = {.name = parameter->name, .place = parameter->place, .schema = parameter->schema};
    if (!given && !parameter->required && parameter->place != IN_PATH)
        return;
    given = given ? given : value_given(parameter->schema);
    argument.invented = !given;
    add_argument(request, sampler->pool, argument,
                 given ? given : invent_argument(sampler, promise, parameter));
}

static Argument *find_argument(const Request *request, ParameterPlace place, const char *name)
{
    VEC_EACH (argument, request->arguments)
        if (argument->place == place && text_is_nocase(argument->name, name))
            return argument;
    return NULL;
}

/* A template may name a parameter that nothing declares. */
static void add_undeclared(Request *request, Sampler *sampler, const Promise *promise)
{
    for (const char *open = strchr(request->path, '{'); open; open = strchr(open + 1, '{')) {
        const char *name = pool_strndup(sampler->pool, open + 1, strcspn(open + 1, "}"));
        if (!find_argument(request, IN_PATH, name))
            add_parameter(request, sampler, promise, &(Parameter){.name = name, .place = IN_PATH}, NULL);
    }
}

void request_set_header(Request *request, Pool *pool, const char *name, const char *value)
{
    Argument *header = find_argument(request, IN_HEADER, name);
    if (header)
        header->value = value;
    else
        vec_push(pool, &request->arguments, (Argument){.name = name, .place = IN_HEADER, .value = value});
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

static void set_body(Request *request, Sampler *sampler, const Content *content, const Doc *given)
{
    Pool *pool = sampler->pool;
    const char *media_type = media_bare(pool, content->media_type);
    request->media_type = strchr(media_type, '*') ? "application/json" : media_type;
    request->schema = content->schema;
    if (!media_is_json(request->media_type)) {
        request->body = given && given->kind == DOC_STRING ? given : NULL;
        if (!request->body)
            sampler->trouble = pool_format(pool, "send a body of type %s", media_type);
        return;
    }
    /* Microcks' own samples write a JSON example as a string. */
    if (given && given->kind == DOC_STRING && !(content->schema && content->schema->type == SCHEMA_STRING)) {
        Error error = {0};
        const Doc *parsed = doc_parse_json(pool, "", given->text, strlen(given->text), &error);
        error_done(&error);
        given = parsed ? parsed : given;
    }
    request->body = given ? given : value_sample(sampler, content->schema, "body");
}

/* ---- Whole requests ---- */

static Request begin(const Promise *promise, const char *base_path)
{
    return (Request){.method = text_is(promise->method, "ANY") ? "GET" : promise->method,
                     .base_path = base_path,
                     .path = promise->operation ? promise->operation->path : promise->path};
}

static Request finish(Request request, Sampler *sampler, const Promise *promise)
{
    add_undeclared(&request, sampler, promise);
    request.trouble = sampler->trouble;
    return request;
}

bool request_wants_text(const Route *route)
{
    const Parameter *only = route->parameters.count == 1 && !route->request ? route->parameters.items : NULL;
    if (!only || only->required || only->place != IN_QUERY || !only->schema ||
        only->schema->type != SCHEMA_STRING)
        return false;
    VEC_EACH (response, route->responses)
        if (response->status == 400 && !response->implied)
            return true;
    return false;
}

const Request *request_varied(Pool *pool, const Request *request, unsigned number)
{
    Request *varied = pool_copy(pool, request, sizeof *request);
    VEC_EACH (entry, doc_as(request->body, DOC_MAP)->entries)
        varied->body = value_with(pool, varied->body, entry->key, value_varied(pool, entry->value, number));
    return varied;
}

Request request_new(Pool *pool, const Promise *promise, const char *base_path, const char *example)
{
    const Operation *operation = promise->operation;
    Request request = begin(promise, base_path);
    Sampler sampler = {.pool = pool, .every_member = !operation};
    const Parameters *parameters = operation ? &operation->parameters : &promise->route->parameters;
    VEC_EACH (parameter, *parameters) {
        /* An optional filter's lone example belongs to no exchange, and may not combine with the others. */
        const bool needed =
            parameter->required || parameter->place == IN_PATH || (parameter->place == IN_HEADER && !example);
        Parameter sent = *parameter;
        sent.required = sent.required || (!operation && request_wants_text(promise->route));
        add_parameter(&request, &sampler, promise, &sent,
                      needed ? pick_example(operation, &parameter->examples, example)
                             : example_named(&parameter->examples, example));
    }
    const Content *content = operation ? preferred_content(operation, example) : NULL;
    if (content)
        set_body(&request, &sampler, content, pick_example(operation, &content->examples, example));
    else if (!operation && promise->route->request)
        set_body(&request, &sampler, &(Content){"application/json", promise->route->request, {0}}, NULL);
    return finish(request, &sampler, promise);
}

Request request_of_exchange(Pool *pool, const Promise *promise, const char *base_path, const Doc *exchange)
{
    Request request = begin(promise, base_path);
    Sampler sampler = {.pool = pool};
    VEC_EACH (entry, doc_as(doc_get(exchange, "parameters"), DOC_MAP)->entries) {
        const bool in_path = text_has(request.path, pool_format(pool, "{%s}", entry->key));
        add_argument(&request, pool, (Argument){.name = entry->key, .place = in_path ? IN_PATH : IN_QUERY},
                     entry->value);
    }
    const Content *declared = preferred_content(promise->operation, NULL);
    Content content = declared ? *declared : (Content){.media_type = "application/json"};
    VEC_EACH (entry, doc_as(doc_get(exchange, "headers"), DOC_MAP)->entries) {
        if (text_is_nocase(entry->key, "Content-Type") && entry->value->text)
            content.media_type = entry->value->text;
        else
            add_argument(&request, pool, (Argument){.name = entry->key, .place = IN_HEADER}, entry->value);
    }
    if (doc_get(exchange, "body"))
        set_body(&request, &sampler, &content, doc_get(exchange, "body"));
    return finish(request, &sampler, promise);
}

Argument *request_resource(const Request *request)
{
    Argument *last = NULL;
    VEC_EACH (argument, request->arguments) {
        const Schema *schema = argument->schema;
        const bool closed = schema && (schema->type == SCHEMA_BOOLEAN || doc_get(schema->source, "enum"));
        if (argument->place == IN_PATH && !closed && !text_has_nocase(argument->name, "version"))
            last = argument;
    }
    return last;
}

void request_identify(Request *request, Pool *pool, Argument *argument, const char *value)
{
    argument->value = value;
    argument->invented = false;
    if (!request->schema || !request->body || request->body->kind != DOC_MAP)
        return;
    VEC_EACH (member, request->schema->members) {
        const bool same = text_is_nocase(member->name, argument->name) ||
                          (text_is(member->name, "id") && name_is_id(argument->name));
        if (!same || !member->schema || member->schema->read_only)
            continue;
        const bool digits = *value && !value[strspn(value, "0123456789")];
        const bool text = member->schema->type == SCHEMA_STRING || text_is(value, CREATED_ID);
        if (text || digits)
            request->body = value_with(pool, request->body, member->name,
                                       value_scalar(pool, text ? DOC_STRING : DOC_NUMBER, value));
    }
}

bool request_identify_unknown(Request *request, Pool *pool, Argument *argument, const Route *route)
{
    static const Schema text = {.type = SCHEMA_STRING};
    const Schema *schema = argument->schema ? argument->schema : &text;
    const char *maximum = doc_text(schema->source, "maximum");
    const char *candidates = "unknown-id unknown 999999999 999 zz zzz ffffffff-ffff-4fff-bfff-ffffffffffff";
    if (schema->type == SCHEMA_INTEGER || schema->type == SCHEMA_NUMBER)
        candidates = maximum                                      ? maximum
                     : text_among(schema->format, "int16 uint16") ? "32767"
                                                                  : "999999999 9999 999 99";
    else if (text_among(schema->format, "uuid guid"))
        candidates = strrchr(candidates, ' ');
    else if (text_among(schema->format, "date date-time"))
        candidates = "1901-01-01";
    else if (doc_get(schema->source, "pattern") || doc_get(schema->source, "maxLength") || schema->format)
        candidates = argument->invented && !request->trouble ? argument->value : "";

    /* The source may be stricter than a contract that calls the id a string. */
    const char *value = first_accepted(pool, constraints_of(pool, route, argument->name), candidates);
    if (value)
        request_identify(request, pool, argument, value);
    return value != NULL;
}

static void add_escaped(Str *url, const char *text, size_t length, const char *kept)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = (unsigned char)text[i];
        if ((c < 0x80 && isalnum(c)) || strchr("-._~", c) || strchr(kept, c))
            str_add_char(url, (char)c);
        else
            str_format(url, "%%%02X", c);
    }
}

const char *request_url(Pool *pool, const Request *request)
{
    Str url = {0};
    /* Some documents tell operations on one path apart by a fragment. */
    const char *rest =
        pool_format(pool, "%s%.*s", request->base_path, (int)strcspn(request->path, "#?"), request->path);
    rest += strspn(rest, "/"); /* two slashes would name a host */
    str_add_char(&url, '/');
    while (*rest) {
        const size_t literal = strcspn(rest, "{"), whole = literal + strcspn(rest + literal, "}");
        add_escaped(&url, rest, literal, "/:@$(),=;%");
        const Argument *argument =
            rest[literal]
                ? find_argument(request, IN_PATH, pool_strndup(pool, rest + literal + 1, whole - literal - 1))
                : NULL;
        if (argument)
            add_escaped(&url, argument->value, strlen(argument->value),
                        text_is(argument->value, CREATED_ID) ? CREATED_ID : ",");
        rest += whole + (rest[whole] != '\0');
    }
    char separator = '?';
    VEC_EACH (argument, request->arguments) {
        if (argument->place != IN_QUERY)
            continue;
        str_add_char(&url, separator);
        add_escaped(&url, argument->name, strlen(argument->name), "$");
        str_add_char(&url, '=');
        add_escaped(&url, argument->value, strlen(argument->value), ",");
        separator = '&';
    }
    return str_finish(&url, pool);
}
