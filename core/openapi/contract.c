/* An OpenAPI or Swagger document into a Contract. */
#include "core/openapi/reader.h"

#include "core/base/text.h"

#include <ctype.h>
#include <limits.h>

enum { MOST_BASE_PATHS = 64 };

/* An operation while it is read. */
typedef struct {
    ContractReader *reader;
    const Doc *doc;
    Operation operation;
    Map parameters; /* those already taken, by place and name */
    Schema *form;   /* of Swagger's formData parameters */
} OperationReading;

/* ---- Base paths ---- */

static void add_base_path(ContractReader *reader, const char *url)
{
    const char *host = strstr(url, "//");
    if (host && (host == url || host[-1] == ':'))
        url = host + 2 + strcspn(host + 2, "/");
    const Strings steps =
        text_split(reader->scratch, pool_strndup(reader->scratch, url, strcspn(url, "?#")), '/');
    const char *path = "";
    VEC_EACH (step, steps) {
        const bool is_host =
            step == steps.items && *url != '/' && (strchr(*step, ':') || text_is(*step, "localhost"));
        if (!text_is(*step, ".") && !is_host)
            path = pool_format(reader->scratch, "%s/%s", path, *step);
    }
    if (!strings_have(&reader->contract->base_paths, path))
        vec_push(reader->pool, &reader->contract->base_paths, pool_strdup(reader->pool, path));
}

/* The server's URL with each variable at its default, and then at its other values. */
static Strings server_urls(Pool *pool, const Doc *server)
{
    Strings urls = {0};
    if (doc_text(server, "url"))
        vec_push(pool, &urls, doc_text(server, "url"));
    VEC_EACH (variable, doc_as(doc_get(server, "variables"), DOC_MAP)->entries) {
        const char *hole = pool_format(pool, "{%s}", variable->key);
        const char *usual = doc_text(variable->value, "default");
        for (size_t i = 0, count = urls.count; i < count; i++) {
            const char *url = urls.items[i];
            if (!text_has(url, hole) || strlen(url) > PATH_MAX)
                continue;
            urls.items[i] = text_replace(pool, url, hole, usual ? usual : "");
            VEC_EACH (value, doc_as(doc_get(variable->value, "enum"), DOC_LIST)->entries)
                if (value->value->text && urls.count < MOST_BASE_PATHS)
                    vec_push(pool, &urls, text_replace(pool, url, hole, value->value->text));
        }
    }
    return urls;
}

static void read_servers(ContractReader *reader, const Doc *owner)
{
    VEC_EACH (server, doc_as(doc_get(owner, "servers"), DOC_LIST)->entries) {
        const Strings urls = server_urls(reader->scratch, server->value);
        VEC_EACH (url, urls)
            if (strlen(*url) <= PATH_MAX)
                add_base_path(reader, *url);
    }
}

/* ---- Examples and content ---- */

/* Microcks follows a $ref that stands for an example's whole value. */
static const Doc *example_value(ContractReader *reader, const Doc *value)
{
    return value && value->entries.count == 1 ? reader_follow(reader, value) : value;
}

/* OpenAPI 3.2 has `dataValue` for it. */
static const Doc *given_value(const Doc *example)
{
    return doc_get(example, "value") ? doc_get(example, "value") : doc_get(example, "dataValue");
}

static Examples read_examples(ContractReader *reader, const Doc *owner)
{
    Examples examples = {0};
    VEC_EACH (named, doc_as(reader_follow(reader, doc_get(owner, "examples")), DOC_MAP)->entries) {
        const Doc *value = example_value(reader, given_value(reader_follow(reader, named->value)));
        if (value && reader_grow(reader, 1))
            vec_push(reader->pool, &examples, (Example){named->key, value});
    }
    const Doc *single = doc_get(owner, "example");
    single = example_value(reader, single ? single : doc_get(owner, "x-example"));
    if (single)
        vec_push(reader->pool, &examples, (Example){NULL, single});
    return examples;
}

static Contents read_contents(ContractReader *reader, const Doc *owner)
{
    Contents contents = {0};
    VEC_EACH (entry, doc_as(reader_follow(reader, doc_get(owner, "content")), DOC_MAP)->entries) {
        if (!reader_grow(reader, 1))
            break;
        const Doc *media = reader_follow(reader, entry->value);
        vec_push(reader->pool, &contents,
                 (Content){entry->key, reader_schema(reader, doc_get(media, "schema")),
                           read_examples(reader, media)});
    }
    return contents;
}

/* Swagger has one schema for all the media types that `list`, "consumes" or "produces", names. */
static Contents swagger_contents(const OperationReading *reading, const char *list, const Schema *schema,
                                 const Doc *examples)
{
    ContractReader *reader = reading->reader;
    const Doc *types =
        doc_get(reading->doc, list) ? doc_get(reading->doc, list) : doc_get(reader->contract->root, list);
    Contents contents = {0};
    VEC_EACH (type, doc_as(types, DOC_LIST)->entries)
        if (type->value->text && reader_grow(reader, 1))
            vec_push(reader->pool, &contents, (Content){.media_type = type->value->text, .schema = schema});
    if (!contents.count) {
        const bool form = schema && schema == reading->form;
        vec_push(reader->pool, &contents,
                 (Content){.media_type = form ? "application/x-www-form-urlencoded" : "application/json",
                           .schema = schema});
    }
    VEC_EACH (content, contents) {
        const Doc *example = doc_get(examples, content->media_type);
        if (example)
            vec_push(reader->pool, &content->examples, (Example){NULL, example});
    }
    return contents;
}

/* ---- The request ---- */

static void add_form_field(OperationReading *reading, const char *name, const Doc *doc)
{
    Pool *pool = reading->reader->pool;
    if (!reading->form) {
        reading->form = POOL_NEW(pool, Schema);
        reading->form->type = SCHEMA_OBJECT;
        reading->operation.request = swagger_contents(reading, "consumes", reading->form, NULL);
    }
    const bool required = doc_is_true(doc, "required");
    vec_push(pool, &reading->form->members,
             (SchemaMember){name, reader_schema(reading->reader, doc), required, .at = doc->at});
    reading->operation.request_required |= required;
}

static Spelling spelling_of(const Doc *doc, ParameterPlace place, bool swagger)
{
    const char *style = doc_text(doc, swagger ? "collectionFormat" : "style");
    const bool unexploded = doc_get(doc, "explode") && !doc_is_true(doc, "explode");
    if (doc_get(doc, "content"))
        return SPELLED_JSON;
    if (place == IN_PATH && text_among(style, "label matrix"))
        return text_is(style, "label") ? SPELLED_LABEL : SPELLED_MATRIX;
    if (text_is(style, "deepObject"))
        return SPELLED_DEEP;
    if (text_among(style, "spaceDelimited ssv") && !doc_is_true(doc, "explode"))
        return SPELLED_SPACES;
    if (text_among(style, "pipeDelimited pipes") && !doc_is_true(doc, "explode"))
        return SPELLED_PIPES;
    if (place == IN_PATH || place == IN_HEADER || unexploded || (swagger && !text_is(style, "multi")))
        return SPELLED_COMMAS;
    return SPELLED_EXPLODED;
}

static void add_parameter(OperationReading *reading, const char *name, ParameterPlace place, const Doc *doc)
{
    ContractReader *reader = reading->reader;
    Parameter parameter = {
        .name = name,
        .place = place,
        .required = place == IN_PATH || doc_is_true(doc, "required"),
        .schema = reader_schema(reader, reader->contract->swagger ? doc : doc_get(doc, "schema")),
        .examples = read_examples(reader, doc),
        .spelling = spelling_of(doc, place, reader->contract->swagger),
        .at = doc->at,
    };
    const Contents contents = read_contents(reader, doc);
    if (contents.count && !parameter.schema)
        parameter.schema = contents.items[0].schema;
    if (contents.count && !parameter.examples.count)
        parameter.examples = contents.items[0].examples;
    vec_push(reader->pool, &reading->operation.parameters, parameter);
}

/* A parameter that was already read wins, so the operation's come before its path item's. */
static void read_parameters(OperationReading *reading, const Doc *owner)
{
    ContractReader *reader = reading->reader;
    VEC_EACH (item, doc_as(reader_follow(reader, doc_get(owner, "parameters")), DOC_LIST)->entries) {
        const Doc *doc = reader_follow(reader, item->value);
        const char *name = doc_text(doc, "name");
        const char *in = doc_text(doc, "in");
        if (!name || !in || !reader_grow(reader, 1))
            continue;
        void **taken =
            map_slot(reader->scratch, &reading->parameters, pool_format(reader->scratch, "%s %s", in, name));
        if (*taken)
            continue;
        *taken = reading;
        if (text_is(in, "body")) {
            reading->operation.request =
                swagger_contents(reading, "consumes", reader_schema(reader, doc_get(doc, "schema")),
                                 doc_get(doc, "x-examples"));
            reading->operation.request_required = doc_is_true(doc, "required");
        } else if (text_is(in, "formData")) {
            add_form_field(reading, name, doc);
        }
        for (size_t place = 0; place < COUNT_OF(place_names); place++)
            if (text_is_nocase(in, place_names[place]))
                add_parameter(reading, name, (ParameterPlace)place, doc);
    }
}

static SecurityScheme scheme_named(ContractReader *reader, const char *name)
{
    const Doc *root = reader->contract->root;
    const Doc *schemes = reader->contract->swagger ? doc_get(root, "securityDefinitions")
                                                   : doc_get(doc_get(root, "components"), "securitySchemes");
    const Doc *doc = reader_follow(reader, doc_get(schemes, name));
    const char *type = doc_text(doc, "type"), *in = doc_text(doc, "in");
    if (text_is(type, "apiKey"))
        return (SecurityScheme){name, SECURITY_KEY, doc_text(doc, "name"),
                                text_is(in, "query")    ? IN_QUERY
                                : text_is(in, "cookie") ? IN_COOKIE
                                                        : IN_HEADER};
    if (text_is(type, "basic") || text_is_nocase(doc_text(doc, "scheme"), "basic"))
        return (SecurityScheme){name, .kind = SECURITY_BASIC};
    const bool bearer =
        text_among(type, "oauth2 openIdConnect") || text_is_nocase(doc_text(doc, "scheme"), "bearer");
    return (SecurityScheme){name, .kind = bearer ? SECURITY_BEARER : SECURITY_OTHER};
}

/* An empty requirement in the list makes credentials optional. */
static void read_security(OperationReading *reading)
{
    ContractReader *reader = reading->reader;
    const Doc *own = doc_get(reading->doc, "security");
    const Doc *requirements = doc_as(own ? own : doc_get(reader->contract->root, "security"), DOC_LIST);
    reading->operation.secured = requirements->entries.count > 0;
    VEC_EACH (requirement, requirements->entries) {
        if (!requirement->value->entries.count)
            reading->operation.secured = false;
        VEC_EACH (entry, doc_as(requirement->value, DOC_MAP)->entries)
            if (reader_grow(reader, 1))
                vec_push(reader->pool, &reading->operation.security, scheme_named(reader, entry->key));
    }
}

/* ---- Responses ---- */

/* Follows the $ref, if any, and sets `*lost` where that fails. */
static const Doc *follow_needed(ContractReader *reader, const Doc *doc, bool *lost)
{
    const Doc *target = reader_follow(reader, doc);
    *lost = *lost || (doc && !target);
    return doc_as(target, DOC_MAP);
}

static void read_headers(Response *response, ContractReader *reader, const Doc *doc)
{
    VEC_EACH (entry, follow_needed(reader, doc_get(doc, "headers"), &response->unfollowed)->entries) {
        /* OpenAPI says to ignore a header of this name. */
        if (text_is_nocase(entry->key, "Content-Type") || !reader_grow(reader, 1))
            continue;
        const Doc *header = follow_needed(reader, entry->value, &response->unfollowed);
        vec_push(reader->pool, &response->headers,
                 (ResponseHeader){
                     entry->key,
                     doc_is_true(header, "required"),
                     reader_schema(reader, reader->contract->swagger ? header : doc_get(header, "schema")),
                     {entry->value->at.path, entry->line}});
    }
}

static Response read_response(const OperationReading *reading, const DocEntry *entry, const char *path)
{
    ContractReader *reader = reading->reader;
    Response response = {.status = entry->key, .at = {path, entry->line}};
    const Doc *doc = follow_needed(reader, entry->value, &response.unfollowed);
    response.unfollowed |= doc_get(doc, "x-unknown") != NULL;
    response.may_be_empty = doc_is_true(doc, "x-may-be-empty");
    response.implied = doc_is_true(doc, "x-implied");
    response.description = doc_text(doc, "description");
    follow_needed(reader, doc_get(doc, "content"), &response.unfollowed);
    response.contents = read_contents(reader, doc);
    if (reader->contract->swagger && (doc_get(doc, "schema") || doc_get(doc, "examples")))
        response.contents = swagger_contents(
            reading, "produces", reader_schema(reader, doc_get(doc, "schema")), doc_get(doc, "examples"));
    read_headers(&response, reader, doc);
    VEC_EACH (name, doc_as(doc_get(doc, "x-microcks-refs"), DOC_LIST)->entries)
        if (name->value->text && reader_grow(reader, 1))
            vec_push(reader->pool, &response.microcks_refs, name->value->text);
    return response;
}

static void read_responses(OperationReading *reading)
{
    ContractReader *reader = reading->reader;
    const Doc *responses =
        follow_needed(reader, doc_get(reading->doc, "responses"), &reader->contract->incomplete);
    VEC_EACH (entry, responses->entries) {
        const bool is_status = isdigit((unsigned char)*entry->key) || text_is(entry->key, "default");
        if (is_status && doc_get(responses, entry->key) == entry->value && reader_grow(reader, 1))
            vec_push(reader->pool, &reading->operation.responses,
                     read_response(reading, entry, responses->at.path));
    }
}

/* ---- Operations ---- */

#define METHODS "get put post delete options head patch trace query"

static Operation read_operation(ContractReader *reader, const char *path, const Doc *item,
                                const DocEntry *entry)
{
    Contract *contract = reader->contract;
    OperationReading reading = {.reader = reader,
                                .doc = follow_needed(reader, entry->value, &contract->incomplete)};
    reading.operation = (Operation){
        .method = text_upper(reader->pool, entry->key),
        .path = path,
        .id = doc_text(reading.doc, "operationId"),
        .at = {item->at.path, entry->line},
        .source = reading.doc,
    };
    read_security(&reading);
    const Doc *body = reader_follow(reader, doc_get(reading.doc, "requestBody"));
    reading.operation.request = read_contents(reader, body);
    reading.operation.request_required = doc_is_true(body, "required");
    read_parameters(&reading, reading.doc);
    read_parameters(&reading, item);
    reading.operation.responses_partial = doc_get(reading.doc, "x-unknown");
    read_responses(&reading);
    return reading.operation;
}

/* A path item that the service calls. What is wrong with it leaves the service's own operations whole. */
static void read_calls(ContractReader *reader, const char *name, const Doc *item)
{
    Contract *contract = reader->contract;
    const bool incomplete = contract->incomplete;
    item = doc_as(reader_follow(reader, item), DOC_MAP);
    VEC_EACH (entry, item->entries)
        if (text_among(entry->key, METHODS) && reader_grow(reader, 1))
            vec_push(reader->pool, &contract->calls, read_operation(reader, name, item, entry));
    contract->incomplete = incomplete;
}

static void read_callbacks(ContractReader *reader, const Operation *operation)
{
    VEC_EACH (callback, doc_as(doc_get(operation->source, "callbacks"), DOC_MAP)->entries) {
        const char *name = pool_format(reader->pool, "callback %s of %s %s", callback->key, operation->method,
                                       operation->path);
        const Doc *addresses = doc_as(reader_follow(reader, callback->value), DOC_MAP);
        VEC_EACH (address, addresses->entries)
            if (reader_grow(reader, 1))
                read_calls(reader,
                           addresses->entries.count > 1
                               ? text_concat(reader->pool, name, " at ", address->key, NULL)
                               : name,
                           address->value);
    }
}

static void read_once(ContractReader *reader, Map *seen, const char *path, const Doc *item,
                      const DocEntry *entry)
{
    if (!reader_grow(reader, 1))
        return;
    const char *name = pool_format(reader->scratch, "%s %s", text_lower(reader->scratch, entry->key), path);
    if (map_get(seen, name)) {
        reader_problem(reader, (Location){item->at.path, entry->line},
                       pool_format(reader->scratch, "%s is declared twice; only the first is read", name));
        return;
    }
    map_put(reader->scratch, seen, name, entry);
    const Operation operation = read_operation(reader, path, item, entry);
    read_servers(reader, operation.source);
    read_callbacks(reader, &operation);
    vec_push(reader->pool, &reader->contract->operations, operation);
}

static void read_path_item(ContractReader *reader, Map *seen, const char *path, const Doc *item)
{
    read_servers(reader, item);
    VEC_EACH (entry, item->entries)
        if (text_among(text_lower(reader->scratch, entry->key), METHODS))
            read_once(reader, seen, path, item, entry);
    VEC_EACH (entry, doc_as(doc_get(item, "additionalOperations"), DOC_MAP)->entries)
        read_once(reader, seen, path, item, entry);
}

static void read_paths(ContractReader *reader)
{
    Contract *contract = reader->contract;
    const Doc *paths = doc_get(contract->root, "paths");
    if (paths && paths->kind != DOC_MAP && paths->kind != DOC_NULL) {
        reader_problem(reader, paths->at, "`paths` must be a map from each path to its operations");
        contract->broken = true;
    }
    Map seen = {0};
    VEC_EACH (entry, follow_needed(reader, paths, &contract->incomplete)->entries) {
        if (text_starts(entry->key, "x-"))
            continue;
        /* A path item may have operations of its own beside its $ref. */
        const Doc *target = follow_needed(reader, entry->value, &contract->incomplete);
        if (doc_text(entry->value, "$ref"))
            read_path_item(reader, &seen, entry->key, doc_as(entry->value, DOC_MAP));
        read_path_item(reader, &seen, entry->key, target);
    }
}

ContractInputs contract_read(Contract *contract, Pool *pool, const Snapshot *snapshot)
{
    ContractReader reader = {.pool = pool, .scratch = pool_new(), .snapshot = snapshot, .contract = contract};
    const Doc *info = reader_follow(&reader, doc_get(contract->root, "info"));
    contract->title = doc_text(info, "title");
    contract->version = doc_text(info, "version");
    contract->swagger = !doc_text(contract->root, "openapi");
    contract->pinned = doc_get(contract->root, PINNED_KEY);
    read_servers(&reader, contract->root);
    if (!contract->base_paths.count) {
        const char *base = doc_text(contract->root, "basePath");
        add_base_path(&reader, base && strlen(base) <= PATH_MAX ? base : "");
    }
    read_paths(&reader);
    VEC_EACH (webhook, doc_as(doc_get(contract->root, "webhooks"), DOC_MAP)->entries)
        read_calls(&reader, text_concat(pool, "webhook ", webhook->key, NULL), webhook->value);
    reader_finish_schemas(&reader);
    if (!reader_grow(&reader, 0)) {
        contract->problems.count = 0;
        contract->operations.count = contract->calls.count = 0;
        contract->broken = true;
        reader_problem(
            &reader, contract->root->at,
            pool_format(reader.scratch, "with every $ref followed it has more than %d parts", LARGEST_MODEL));
    }
    pool_free(reader.scratch);
    return reader.inputs;
}
