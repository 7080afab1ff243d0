#include "core/dotnet/scaffold/method.h"

#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"

enum { LONGEST_INLINE_JSON = 30, LONGEST_DESCRIPTION = 100 };

/* How doc_to_json() prints CREATED_ID. */
#define CREATED_ID_JSON "\"\\u0001\""

void method_line(Method *method, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    str_format(method->out, "%*s", 4 * method->level, "");
    str_vformat(method->out, format, arguments);
    str_add_char(method->out, '\n');
    va_end(arguments);
}

void method_use(Method *method, const char *space)
{
    if (!strings_have(method->usings, space))
        vec_push(method->suite->pool, method->usings, space);
}

const char *method_local(Method *method, const char *wanted)
{
    Pool *pool = method->suite->pool;
    const char *base = cs_local_name(pool, wanted), *name = base;
    for (int number = 2;
         strings_have(&method->locals, name) || text_among(name, "host client response body id"); number++)
        name = pool_format(pool, "%s%d", base, number);
    vec_push(pool, &method->locals, name);
    return name;
}

const char *method_marker(Pool *pool, const TestCase *test)
{
    const Request *request = &test->request;
    return cs_comment_text(pool, pool_format(pool, "%s %s%s %s", request->method, request->base_path,
                                             request->path, test->key.status));
}

/* ---- The request ---- */

/* One more than the longest run of that character. */
static size_t beyond_longest_run(const char *text, const char *character)
{
    size_t longest = 0;
    for (text += strcspn(text, character); *text; text += strcspn(text, character)) {
        const size_t run = strspn(text, character);
        longest = run > longest ? run : longest;
        text += run;
    }
    return longest + 1;
}

static const char *repeated(Pool *pool, char character, size_t count)
{
    return memset(pool_alloc(pool, count + 1), character, count);
}

/* A raw string literal, whose fences outnumber the quotes and braces in the JSON. */
static const char *json_literal(Method *method, const Request *request)
{
    Pool *pool = method->suite->pool;
    const char *json = doc_to_json(pool, request->body, 0);
    if (strlen(json) > LONGEST_INLINE_JSON)
        json = doc_to_json(pool, request->body, 2);
    if (*json == '"' || !strchr(json, '"'))
        return cs_string_literal(pool, json);
    const size_t quotes = beyond_longest_run(json, "\""), braces = beyond_longest_run(json, "{}");
    const char *fence = repeated(pool, '"', quotes < 3 ? 3 : quotes), *dollars = "";
    if (strings_have(&method->locals, "id") && text_has(json, CREATED_ID_JSON)) {
        dollars = repeated(pool, '$', braces);
        json = text_replace(pool, json, CREATED_ID_JSON,
                            pool_format(pool, "%sid.GetRawText()%s", repeated(pool, '{', braces),
                                        repeated(pool, '}', braces)));
    }
    if (!strchr(json, '\n'))
        return pool_format(pool, "%s%s%s%s", dollars, fence, cs_json_line(pool, json), fence);
    Str out = {0};
    const int indent = 4 * (method->level + 1);
    const Strings lines = text_split(pool, json, '\n');
    str_format(&out, "%s%s\n", dollars, fence);
    VEC_EACH (line, lines)
        str_format(&out, "%*s%s\n", indent, "", cs_json_line(pool, *line));
    str_format(&out, "%*s%s", indent, "", fence);
    return str_finish(&out, pool);
}

static const char *content_of(Method *method, const Request *request)
{
    Pool *pool = method->suite->pool;
    method_use(method, "System.Net.Http");
    method_use(method, "System.Text");
    return pool_format(pool, "new StringContent(%s, Encoding.UTF8, %s)",
                       media_is_json(request->media_type) ? json_literal(method, request)
                                                          : cs_string_literal(pool, request->body->text),
                       cs_string_literal(pool, request->media_type));
}

static const char *url_of(Pool *pool, const Request *request)
{
    const char *url = request_url(pool, request);
    const char *id = strstr(url, CREATED_ID);
    if (!id)
        return cs_string_literal(pool, url);
    return pool_format(pool, "$\"%s{id}%s\"",
                       cs_interpolated_text(pool, pool_strndup(pool, url, (size_t)(id - url))),
                       cs_interpolated_text(pool, id + strlen(CREATED_ID)));
}

static const char *with_token(const Method *method, const char *arguments)
{
    const char *token = method->suite->framework->token;
    return token ? pool_format(method->suite->pool, "%s%s%s", arguments, *arguments ? ", " : "", token)
                 : arguments;
}

static bool has_headers(const Request *request)
{
    VEC_EACH (argument, request->arguments)
        if (argument->place == IN_HEADER || argument->place == IN_COOKIE)
            return true;
    return false;
}

static const char *write_message(Method *method, const Request *request, const char *verb, const char *prefix)
{
    Pool *pool = method->suite->pool;
    const char *message = method_local(method, pool_format(pool, "%s request", prefix));
    method_use(method, "System.Net.Http");
    method_line(method, "using var %s = new HttpRequestMessage(%s, %s);", message,
                text_among(verb, "Get Post Put Patch Delete Head Options Trace")
                    ? pool_format(pool, "HttpMethod.%s", verb)
                    : pool_format(pool, "new HttpMethod(%s)", cs_string_literal(pool, request->method)),
                url_of(pool, request));
    VEC_EACH (argument, request->arguments) {
        const bool cookie = argument->place == IN_COOKIE;
        if (cookie || argument->place == IN_HEADER)
            method_line(
                method, "%s.Headers.TryAddWithoutValidation(%s, %s);", message,
                cs_string_literal(pool, cookie ? "Cookie" : argument->name),
                cs_string_literal(pool, cookie ? pool_format(pool, "%s=%s", argument->name, argument->value)
                                               : argument->value));
    }
    if (request->body)
        method_line(method, "%s.Content = %s;", message, content_of(method, request));
    return message;
}

/* Writes what the request needs, and gives the call that sends it. */
static const char *prepare_request(Method *method, const Request *request, const char *prefix)
{
    Pool *pool = method->suite->pool;
    const char *verb = cs_pascal_case(pool, text_lower(pool, request->method));
    const bool takes_body = text_among(verb, "Post Put Patch");
    if (has_headers(request) || (!takes_body && (request->body || !text_among(verb, "Get Delete"))))
        return pool_format(pool, "client.SendAsync(%s)",
                           with_token(method, write_message(method, request, verb, prefix)));
    const char *arguments = url_of(pool, request);
    if (request->body) {
        const char *content = method_local(method, pool_format(pool, "%s content", prefix));
        method_line(method, "using var %s = %s;", content, content_of(method, request));
        arguments = pool_format(pool, "%s, %s", arguments, content);
    } else if (takes_body) {
        arguments = pool_format(pool, "%s, null", arguments);
    }
    return pool_format(pool, "client.%sAsync(%s)", verb, with_token(method, arguments));
}

static void write_creation(Method *method, const TestCase *test)
{
    const char *call = prepare_request(method, test->creation, "creation");
    const char *created = method_local(method, "created");
    method_line(method, "using var %s = await %s;", created, call);
    vec_push(method->suite->pool, &method->locals, "id");
    method_line(method, "%s.EnsureSuccessStatusCode();", created);
    method_line(method, "var id = (await %s.ReadJsonAsync()).GetProperty(%s);", created,
                cs_string_literal(method->suite->pool, test->id_member->name));
}

/* ---- The response ---- */

static void write_assert(Method *method, const char *assertion, const char *first, const char *second)
{
    method_line(method, "%s", framework_assert(method->suite->pool, assertion, first, second));
}

static void assert_header(Method *method, const char *name)
{
    Pool *pool = method->suite->pool;
    const bool of_content = cs_is_content_header(pool, name);
    write_assert(method, method->suite->framework->is_true,
                 pool_format(pool, "response.%sHeaders.Contains(%s)", of_content ? "Content." : "",
                             cs_string_literal(pool, name)),
                 cs_string_literal(pool, pool_format(pool, "The header %s is missing.", name)));
}

static void assert_response(Method *method, const Expectation *expect)
{
    Pool *pool = method->suite->pool;
    const Framework *framework = method->suite->framework;
    method_use(method, "System.Net");
    write_assert(method, framework->equal, cs_status_code(pool, expect->status), "response.StatusCode");
    if (expect->media_type)
        write_assert(method, framework->equal, cs_string_literal(pool, expect->media_type),
                     "response.Content.Headers.ContentType?.MediaType");
    VEC_EACH (header, expect->headers)
        assert_header(method, *header);
    if (expect->body == EXPECT_EMPTY || expect->body == EXPECT_CONTENT)
        write_assert(
            method, expect->body == EXPECT_EMPTY ? framework->is_empty : framework->not_empty,
            pool_format(pool, "await response.Content.ReadAsStringAsync(%s)", with_token(method, "")), "");
    if (expect->body != EXPECT_JSON && expect->body != EXPECT_PROBLEM)
        return;
    method_line(method, "var body = await response.ReadJsonAsync();");
    if (expect->body == EXPECT_PROBLEM)
        write_assert(method, framework->equal, pool_format(pool, "%d", expect->status),
                     "JsonAssert.Has(body, \"status\", JsonType.Integer).GetInt32()");
    method_assert_schema(method, expect->schema, expect->body == EXPECT_PROBLEM ? "status" : NULL);
}

static void write_comment(Str *out, Pool *pool, const TestCase *test)
{
    const char *description = test->promise.declared ? test->promise.declared->description : NULL;
    size_t length = description ? strcspn(description, "\r\n") : 0;
    length = length > LONGEST_DESCRIPTION ? 0 : length;
    while (length && strchr(". ", description[length - 1]))
        length--;
    str_format(out, "    /// <summary><c>%s</c>", method_marker(pool, test));
    if (test->means)
        str_format(out, ", for %s", cs_comment_text(pool, test->means));
    if (length)
        str_format(out, ": %s", cs_comment_text(pool, pool_strndup(pool, description, length)));
    str_add(out, ".</summary>\n");
}

void method_write(Str *out, Strings *usings, Suite *suite, const TestCase *test, const char *name)
{
    Pool *pool = suite->pool;
    Method method = {.suite = suite, .out = out, .usings = usings, .level = 2};
    const char *skip = test->arrange ? pool_format(pool, "Arrange: %s.", test->arrange) : NULL;
    write_comment(out, pool, test);
    str_format(out, "%s\n    public async Task %s()\n    {\n",
               framework_test_attributes(suite, skip, test->held), name);
    method_use(&method, "System.Threading.Tasks");
    method_use(&method, suite->framework->space);
    if (test->held && suite->framework->skip_call)
        method_line(&method, "TestStore.Require();");
    if (test->changes_state)
        method_line(&method, "using var host = new ContractHost();");
    method_line(&method, "using var client = %s.CreateClient();",
                test->changes_state ? "host" : "ContractHost.Shared");
    if (test->creation)
        write_creation(&method, test);
    const char *call = prepare_request(&method, &test->request, "");
    str_add_char(out, '\n');
    method_line(&method, "using var response = await %s;", call);
    str_add_char(out, '\n');
    assert_response(&method, &test->expect);
    str_add(out, "    }\n");
}
