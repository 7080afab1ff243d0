/* Starter documents. Every name and value from outside is written as JSON, which YAML reads as it is. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/scaffold/microcks.h"
#include "core/scaffold/url.h"
#include "core/scaffold/values.h"

enum { DEEPEST_SCHEMA = 4, MOST_MEMBERS = 200 };

typedef struct {
    Pool *pool;
    Str out;
    unsigned members; /* written of the current schema */
} Draft;

static const char *quoted(Pool *pool, const char *text)
{
    return doc_to_json(pool, value_scalar(pool, DOC_STRING, text), 0);
}

static PRINTF_LIKE(3) void line(Draft *draft, int level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    str_format(&draft->out, "%*s", 2 * level, "");
    str_vformat(&draft->out, format, arguments);
    str_add_char(&draft->out, '\n');
    va_end(arguments);
}

static void add_schema(Draft *draft, int level, const char *key, const Schema *schema, int depth);

static void add_members(Draft *draft, int level, const Schema *schema, int depth)
{
    Strings required = {0};
    VEC_EACH (member, schema->members)
        if (member->required)
            vec_push(draft->pool, &required, quoted(draft->pool, member->name));
    if (required.count)
        line(draft, level, "required: [%s]", text_join(draft->pool, &required, ", "));
    line(draft, level, "properties:");
    draft->members += schema->members.count;
    VEC_EACH (member, schema->members)
        add_schema(draft, level + 1, quoted(draft->pool, member->name), member->schema, depth + 1);
}

static void add_schema(Draft *draft, int level, const char *key, const Schema *schema, int depth)
{
    static const char *const types[] = {
        [SCHEMA_OBJECT] = "object",   [SCHEMA_ARRAY] = "array",   [SCHEMA_STRING] = "string",
        [SCHEMA_INTEGER] = "integer", [SCHEMA_NUMBER] = "number", [SCHEMA_BOOLEAN] = "boolean",
    };
    draft->members = depth ? draft->members : 0;
    if (!schema || schema->type == SCHEMA_ANY) {
        line(draft, level, "%s: {}", key);
        return;
    }
    line(draft, level, "%s:", key);
    line(draft, level + 1, schema->nullable ? "type: [%s, \"null\"]" : "type: %s", types[schema->type]);
    /* Microcks asserts formats, and a DateTime without a kind is sent as no valid date-time. */
    if (schema->format && !text_is(schema->format, "date-time"))
        line(draft, level + 1, "format: %s", quoted(draft->pool, schema->format));
    if (depth >= DEEPEST_SCHEMA || draft->members > MOST_MEMBERS)
        return;
    if (schema->type == SCHEMA_ARRAY)
        add_schema(draft, level + 1, "items", schema->items, depth + 1);
    else if (schema->members.count)
        add_members(draft, level + 1, schema, depth);
}

static void add_content(Draft *draft, int level, const char *media_type, const Schema *schema)
{
    line(draft, level, "content:");
    line(draft, level + 1, "%s:", quoted(draft->pool, media_type));
    add_schema(draft, level + 2, "schema", schema, 0);
}

static void add_operation(Draft *draft, const TestCase *test)
{
    static const char *const places[] = {"path", "query", "header", "cookie"};
    const Route *route = test->promise.route;
    line(draft, 2, "%s:", text_lower(draft->pool, test->request.method));
    if (route->parameters.count)
        line(draft, 3, "parameters:");
    VEC_EACH (parameter, route->parameters) {
        line(draft, 4, "- name: %s", quoted(draft->pool, parameter->name));
        line(draft, 5, "in: %s", places[parameter->place]);
        if (parameter->required || parameter->place == IN_PATH)
            line(draft, 5, "required: true");
        add_schema(draft, 5, "schema", parameter->schema, 0);
    }
    if (route->request) {
        line(draft, 3, "requestBody:");
        add_content(draft, 4, "application/json", route->request);
    }
    line(draft, 3, "responses:");
}

static void add_response(Draft *draft, const TestCase *test)
{
    static const Schema object = {.type = SCHEMA_OBJECT};
    const Expectation *expect = &test->expect;
    line(draft, 4, "\"%d\":", expect->status);
    line(draft, 5, "description: To be described.");
    if (expect->media_type)
        add_content(draft, 5, expect->media_type, expect->body == EXPECT_PROBLEM ? &object : expect->schema);
}

typedef struct {
    const char *name;
    TestCases cases;
} Group;
typedef VEC(Group *) Groups;

/* The cases by path, or by operation, in their order. */
static Groups group_cases(Pool *pool, const TestCases *cases, bool by_operation)
{
    Groups groups = {0};
    Map by_name = {0};
    VEC_EACH (test, *cases) {
        const Request *request = &(*test)->request;
        const char *name =
            by_operation ? pool_format(pool, "%s %s", request->method, request->path) : request->path;
        Group *group = map_get(&by_name, name);
        if (!group) {
            group = pool_copy(pool, &(Group){.name = name}, sizeof *group);
            map_put(pool, &by_name, name, group);
            vec_push(pool, &groups, group);
        }
        vec_push(pool, &group->cases, *test);
    }
    return groups;
}

const char *draft_contract(Pool *pool, const char *title, const char *version, const TestCases *cases)
{
    Draft draft = {.pool = pool};
    line(&draft, 0,
         "# DRAFT, written from the service's routes. It says what the service does, which is not yet");
    line(&draft, 0, "# a promise: review it, then delete this comment.");
    line(&draft, 0, "openapi: 3.1.0\ninfo:\n  title: %s\n  version: %s\npaths:", quoted(pool, title),
         quoted(pool, version));
    const Groups paths = group_cases(pool, cases, false);
    VEC_EACH (path, paths) {
        line(&draft, 1, "%s:", quoted(pool, (*path)->name));
        const Groups operations = group_cases(pool, &(*path)->cases, true);
        VEC_EACH (operation, operations) {
            add_operation(&draft, (*operation)->cases.items[0]);
            VEC_EACH (test, (*operation)->cases)
                add_response(&draft, *test);
        }
    }
    return str_finish(&draft.out, pool);
}

/* Microcks sends a string body without its quotes, and cannot make a resource first. */
bool draft_can_replay(const TestCase *test)
{
    const Doc *body = test->request.body;
    return !test->arrange && !test->steps.count && !test->request.links.count &&
           !test->circumstances.stubs.count && test->circumstances.caller == CALLER_ANONYMOUS &&
           (!test->promise.operation || test->promise.declared) &&
           test->key.status[strspn(test->key.status, "0123456789")] == '\0' &&
           (!body || (body->kind != DOC_STRING && !media_is_form(test->request.media_type)));
}

const char *draft_example_name(Pool *pool, const TestCase *test)
{
    return pool_format(pool, "returns-%d", test->expect.status);
}

static void add_arguments(Draft *draft, const char *key, const Request *request, bool headers)
{
    bool opened = false;
    VEC_EACH (argument, request->arguments) {
        if (argument->place == IN_COOKIE || (argument->place == IN_HEADER) != headers)
            continue;
        if (!opened)
            line(draft, 4, "%s:", key);
        opened = true;
        line(draft, 5, "%s: %s", quoted(draft->pool, argument->name),
             quoted(draft->pool, argument_text(draft->pool, argument)));
    }
}

static void add_exchange(Draft *draft, const TestCase *test)
{
    /* The format adds no Content-Type of its own. */
    Request request = test->request;
    request.arguments.capacity = request.arguments.count;
    if (request.body)
        request_set_header(&request, draft->pool, "Content-Type", request.media_type);
    line(draft, 2, "%s:", draft_example_name(draft->pool, test));
    line(draft, 3, request.arguments.count ? "request:" : "request: {}");
    add_arguments(draft, "parameters", &request, false);
    add_arguments(draft, "headers", &request, true);
    if (request.body)
        line(draft, 4, "body: %s", doc_to_json(draft->pool, request.body, 0));
    line(draft, 3, "response:");
    line(draft, 4, "status: \"%d\"", test->expect.status);
    if (test->expect.media_type)
        line(draft, 4, "mediaType: %s", quoted(draft->pool, test->expect.media_type));
}

const char *draft_examples(Pool *pool, const char *title, const char *version, const TestCases *cases)
{
    Draft draft = {.pool = pool};
    line(&draft, 0,
         "# DRAFT: the requests that Microcks replays. Review their values, then delete this comment.");
    line(&draft, 0, "apiVersion: mocks.microcks.io/v1alpha1\nkind: APIExamples");
    line(&draft, 0, "metadata:\n  name: %s\n  version: %s", quoted(pool, title), quoted(pool, version));
    line(&draft, 0, cases->count ? "operations:" : "operations: {}");
    const Groups operations = group_cases(pool, cases, true);
    VEC_EACH (operation, operations) {
        line(&draft, 1, "%s:", quoted(pool, (*operation)->name));
        VEC_EACH (test, (*operation)->cases)
            add_exchange(&draft, *test);
    }
    return str_finish(&draft.out, pool);
}
