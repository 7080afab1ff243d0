#include "core/openapi/writer.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/openapi/components.h"

#include <ctype.h>

typedef struct {
    Pool *pool;
    Components *components;
    Doc *paths, *schemes;
    Map items; /* the position in `paths` of each path's shape */
    Map ids;   /* the operations of each handler's name, or of each id that is taken */
    bool added;
} Writer;

static const char *reason_for(const char *status)
{
    static const char *const reasons[] = {
        "200OK",
        "201Created",
        "202Accepted",
        "204No Content",
        "206Partial Content",
        "301Moved Permanently",
        "302Found",
        "303See Other",
        "304Not Modified",
        "307Temporary Redirect",
        "308Permanent Redirect",
        "400Bad Request",
        "401Unauthorized",
        "402Payment Required",
        "403Forbidden",
        "404Not Found",
        "409Conflict",
        "410Gone",
        "412Precondition Failed",
        "413Content Too Large",
        "415Unsupported Media Type",
        "422Unprocessable Content",
        "428Precondition Required",
        "429Too Many Requests",
        "500Internal Server Error",
        "502Bad Gateway",
        "503Service Unavailable",
        "504Gateway Timeout",
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (text_starts(reasons[i], status))
            return reasons[i] + strlen(status);
    return *status < '4' ? "Success" : "Error";
}

static void add_flag(Pool *pool, Doc *doc, const char *key, bool on)
{
    doc_add(pool, doc, key, on ? doc_scalar(pool, DOC_BOOL, "true") : NULL);
}

/* A copy of a map, which may be NULL, that can be added to. */
static Doc *reopened(Pool *pool, const Doc *map)
{
    Doc *copy = doc_new(pool, DOC_MAP, (Location){0});
    VEC_EACH (entry, doc_as(map, DOC_MAP)->entries)
        doc_add(pool, copy, entry->key, entry->value);
    return copy;
}

/* The path without its parameters' names, which go into `names`. */
static const char *shape_of(Pool *pool, const char *path, Strings *names)
{
    Str shape = {0};
    for (const char *open = strchr(path, '{'); open && strchr(open, '}'); open = strchr(path, '{')) {
        str_add_bytes(&shape, path, (size_t)(open + 1 - path));
        path = strchr(open, '}');
        vec_push(pool, names, pool_strndup(pool, open + 1, (size_t)(path - open - 1)));
    }
    str_add(&shape, path);
    return text_lower(pool, str_finish(&shape, pool));
}

static void note_path(Writer *writer, uint32_t position)
{
    Pool *pool = writer->pool;
    map_put(pool, &writer->items, shape_of(pool, writer->paths->entries.items[position].key, &(Strings){0}),
            pool_copy(pool, &position, sizeof position));
}

/* OpenAPI has one path for all that differ only in their parameters' names. */
static DocEntry *path_item(Writer *writer, const char *path)
{
    const uint32_t *position = map_get(&writer->items, shape_of(writer->pool, path, &(Strings){0}));
    if (position)
        return &writer->paths->entries.items[*position];
    doc_open(writer->pool, writer->paths, path, DOC_MAP);
    note_path(writer, writer->paths->entries.count - 1);
    return &vec_last(&writer->paths->entries);
}

static const char *name_in_path(Pool *pool, const char *name, const char *own_path, const char *path)
{
    Strings own = {0}, written = {0};
    shape_of(pool, own_path, &own);
    shape_of(pool, path, &written);
    for (uint32_t i = 0; i < own.count && i < written.count; i++)
        if (text_is(own.items[i], name))
            return written.items[i];
    return NULL;
}

static void add_parameters(const Writer *writer, Doc *doc, const Operation *operation, const char *path)
{
    static const Schema text = {.type = SCHEMA_STRING};
    Pool *pool = writer->pool;
    Doc *list = doc_new(pool, DOC_LIST, (Location){0});
    Strings seen = {0};
    VEC_EACH (parameter, operation->parameters) {
        const bool in_path = parameter->place == IN_PATH;
        const char *name =
            in_path ? name_in_path(pool, parameter->name, operation->path, path) : parameter->name;
        const char *key =
            name ? text_concat(pool, place_names[parameter->place], " ", text_lower(pool, name), NULL) : NULL;
        if (!name || strings_have(&seen, key))
            continue;
        vec_push(pool, &seen, key);
        Doc *entry = doc_open(pool, list, NULL, DOC_MAP);
        doc_add_text(pool, entry, "name", name);
        doc_add_text(pool, entry, "in", place_names[parameter->place]);
        add_flag(pool, entry, "required", parameter->required || in_path);
        doc_add_text(pool, entry, "style", parameter->spelling == SPELLED_DEEP ? "deepObject" : NULL);
        add_flag(pool, entry, "explode", parameter->spelling == SPELLED_DEEP);
        doc_add(pool, entry, "schema",
                components_write(writer->components, parameter->schema ? parameter->schema : &text, true));
        doc_add(pool, entry, "example", parameter->examples.count ? parameter->examples.items->value : NULL);
    }
    doc_add(pool, doc, "parameters", list->entries.count ? list : NULL);
}

static void add_contents(const Writer *writer, Doc *doc, const Contents *contents, bool of_request)
{
    Pool *pool = writer->pool;
    Doc *map = contents->count ? doc_open(pool, doc, "content", DOC_MAP) : NULL;
    VEC_EACH (content, *contents)
        doc_add(pool, doc_open(pool, map, content->media_type, DOC_MAP), "schema",
                components_write(writer->components, content->schema, of_request));
}

static const Doc *write_response(const Writer *writer, const Response *response)
{
    static const Schema text = {.type = SCHEMA_STRING};
    Pool *pool = writer->pool;
    Doc *doc = reopened(pool, NULL);
    doc_add_text(pool, doc, "description", reason_for(response->status));
    Doc *headers = response->headers.count ? doc_open(pool, doc, "headers", DOC_MAP) : NULL;
    VEC_EACH (header, response->headers) {
        Doc *entry = doc_open(pool, headers, header->name, DOC_MAP);
        add_flag(pool, entry, "required", header->required);
        doc_add(pool, entry, "schema", components_write(writer->components, &text, false));
    }
    add_contents(writer, doc, &response->contents, false);
    add_flag(pool, doc, "x-may-be-empty", response->may_be_empty && response->contents.count);
    add_flag(pool, doc, "x-implied", response->implied);
    doc_add_text(pool, doc, "x-unknown",
                 !response->unfollowed      ? NULL
                 : response->contents.count ? "it may have another body too"
                                            : "its body could not be told");
    return doc;
}

/* The name under which the scheme stands among the components. */
static const char *declare_scheme(const Writer *writer, const SecurityScheme *scheme)
{
    Pool *pool = writer->pool;
    char *name = pool_strdup(pool, *scheme->name ? scheme->name : "Default");
    for (char *at = name; *at; at++)
        if ((unsigned char)*at >= 0x80 || !isalnum((unsigned char)*at))
            *at = '_';
    if (doc_get(writer->schemes, name))
        return name;
    Doc *doc = doc_open(pool, writer->schemes, name, DOC_MAP);
    const bool http = scheme->kind == SECURITY_BEARER || scheme->kind == SECURITY_BASIC;
    doc_add_text(pool, doc, "type", http ? "http" : "apiKey");
    if (http) {
        doc_add_text(pool, doc, "scheme", scheme->kind == SECURITY_BEARER ? "bearer" : "basic");
        return name;
    }
    doc_add_text(pool, doc, "in", place_names[scheme->key ? scheme->place : IN_HEADER]);
    doc_add_text(pool, doc, "name", scheme->key ? scheme->key : "Authorization");
    doc_add_text(pool, doc, "x-unknown", scheme->key ? NULL : "how credentials are sent could not be told");
    return name;
}

static void add_security(const Writer *writer, Doc *doc, const Operation *operation)
{
    static SecurityScheme unknown = {"Default", .kind = SECURITY_OTHER};
    Pool *pool = writer->pool;
    Doc *requirements = doc_open(pool, doc, "security", DOC_LIST);
    const SecuritySchemes schemes =
        operation->security.count ? operation->security : (SecuritySchemes){&unknown, 1, 1};
    for (size_t i = 0; operation->secured && i < schemes.count; i++)
        doc_open(pool, doc_open(pool, requirements, NULL, DOC_MAP), declare_scheme(writer, &schemes.items[i]),
                 DOC_LIST);
}

/* The handler's name where no other operation has it; else "getOrdersById" for `GET /orders/{id}`. */
static const char *operation_id(Writer *writer, const Operation *operation)
{
    Pool *pool = writer->pool;
    if (operation->id && map_get(&writer->ids, operation->id) == operation)
        return operation->id;
    Str words = {0};
    str_add(&words, text_lower(pool, operation->method));
    for (const char *at = operation->path; *at; at++) {
        const unsigned char c = (unsigned char)*at;
        if (c == '{')
            str_add(&words, "By");
        else if (c < 0x80 && isalnum(c))
            str_add_char(&words,
                         (char)(at > operation->path && isalnum((unsigned char)at[-1]) ? c : toupper(c)));
    }
    const char *stem = str_finish(&words, pool), *id = stem;
    for (unsigned number = 2; map_get(&writer->ids, id); number++)
        id = pool_format(pool, "%s%u", stem, number);
    map_put(pool, &writer->ids, id, writer);
    return id;
}

static const Doc *write_operation(Writer *writer, const Operation *operation, const char *path)
{
    Pool *pool = writer->pool;
    Doc *doc = reopened(pool, NULL);
    doc_add_text(pool, doc, "operationId", operation_id(writer, operation));
    doc_add_text(pool, doc, "summary", text_concat(pool, operation->method, " ", path, NULL));
    add_security(writer, doc, operation);
    add_parameters(writer, doc, operation, path);
    if (operation->request.count) {
        Doc *body = doc_open(pool, doc, "requestBody", DOC_MAP);
        add_flag(pool, body, "required", operation->request_required);
        add_contents(writer, body, &operation->request, true);
    }
    doc_add_text(pool, doc, "x-unknown",
                 operation->responses_partial ? "it may give other responses too" : NULL);
    return doc;
}

/* An operation whose successes the source does not show is taken to answer 200, as its test does. */
static Doc *with_responses(const Writer *writer, const Operation *operation, const Doc *existing)
{
    static const Response unseen = {.status = "200", .unfollowed = true, .implied = true};
    Doc *responses = reopened(writer->pool, existing);
    if (!doc_get(responses, unseen.status) &&
        (!operation->responses.count || *operation->responses.items->status >= '4'))
        doc_add(writer->pool, responses, unseen.status, write_response(writer, &unseen));
    VEC_EACH (response, operation->responses)
        if (!doc_get(responses, response->status))
            doc_add(writer->pool, responses, response->status, write_response(writer, response));
    return responses;
}

static void add_operation(Writer *writer, const Operation *operation)
{
    Pool *pool = writer->pool;
    const char *method = text_lower(pool, operation->method);
    if (!text_among(method, "get put post delete options head patch trace"))
        return;
    DocEntry *item = path_item(writer, operation->path);
    const Doc *known = doc_get(item->value, method), *before = doc_as(doc_get(known, "responses"), DOC_MAP);
    const Doc *doc = known ? known : write_operation(writer, operation, item->key);
    const Doc *responses = with_responses(writer, operation, before);
    if (responses->entries.count == before->entries.count)
        return;
    item->value = doc_with(pool, item->value, method, doc_with(pool, doc, "responses", responses));
    writer->added = true;
}

static void note_ids(Writer *writer, const Contract *contract)
{
    VEC_EACH (operation, contract->operations)
        if (operation->id)
            map_put(writer->pool, &writer->ids, operation->id,
                    map_get(&writer->ids, operation->id) ? (const void *)writer : operation);
    VEC_EACH (item, writer->paths->entries)
        VEC_EACH (operation, doc_as(item->value, DOC_MAP)->entries)
            if (doc_text(operation->value, "operationId"))
                map_put(writer->pool, &writer->ids, doc_text(operation->value, "operationId"), writer);
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const DocEntry *)a)->key, ((const DocEntry *)b)->key);
}

static int by_address(const void *a, const void *b)
{
    const Operation *left = *(const Operation *const *)a, *right = *(const Operation *const *)b;
    const int order = strcmp(left->path, right->path);
    return order ? order : strcmp(left->method, right->method);
}

static const Doc *extend(Writer *writer, const Contract *contract, const Doc *root)
{
    Pool *pool = writer->pool;
    const Doc *components = doc_get(root, "components");
    writer->components = components_new(pool);
    writer->paths = reopened(pool, doc_get(root, "paths"));
    writer->schemes = reopened(pool, doc_get(components, "securitySchemes"));
    for (uint32_t i = 0; i < writer->paths->entries.count; i++)
        note_path(writer, i);
    note_ids(writer, contract);
    /* In an order of their own, so that moving code changes nothing. */
    VEC(const Operation *) operations = {0};
    VEC_EACH (operation, contract->operations)
        vec_push(pool, &operations, operation);
    vec_sort(&operations, by_address);
    VEC_EACH (operation, operations)
        add_operation(writer, *operation);
    vec_sort(&writer->paths->entries, by_key);
    doc_close_map(pool, writer->paths);
    const Doc *schemas = components_finish(writer->components, doc_get(components, "schemas"));
    if (schemas->entries.count)
        components = doc_with(pool, components, "schemas", schemas);
    if (writer->schemes->entries.count)
        components = doc_with(pool, components, "securitySchemes", writer->schemes);
    root = doc_with(pool, root, "paths", writer->paths);
    return components ? doc_with(pool, root, "components", components) : root;
}

const Doc *contract_to_doc(Pool *pool, const Contract *contract, const char *description)
{
    Doc *root = reopened(pool, NULL);
    doc_add_text(pool, root, "openapi", "3.1.0");
    Doc *info = doc_open(pool, root, "info", DOC_MAP);
    doc_add_text(pool, info, "title", contract->title);
    doc_add_text(pool, info, "version", contract->version);
    doc_add_text(pool, info, "description", description);
    doc_add_text(pool, doc_open(pool, doc_open(pool, root, "servers", DOC_LIST), NULL, DOC_MAP), "url", "/");
    doc_add_text(pool, root, "x-unknown", contract->incomplete ? "some routes could not be followed" : NULL);
    return extend(&(Writer){.pool = pool}, contract, root);
}

const Doc *contract_extend_doc(Pool *pool, const Contract *contract, const Doc *existing)
{
    Writer writer = {.pool = pool};
    const Doc *extended = extend(&writer, contract, existing);
    return writer.added ? extended : NULL;
}
