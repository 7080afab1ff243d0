/* One test case as a whole method: its comment, its arranging, its request and its assertions. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/assertion.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"

enum { LONGEST_DESCRIPTION = 100 };

const char *method_marker(Pool *pool, const TestCase *test)
{
    const Request *request = &test->request;
    return cs_comment_text(pool, pool_format(pool, "%s %s%s %s", request->method, request->base_path,
                                             request->path, test->key.status));
}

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

/* For a response that the contract does not declare, which leaves nothing to validate it against. */
static void assert_undeclared_body(Method *method, const Expectation *expect)
{
    Pool *pool = method->suite->pool;
    const Framework *framework = method->suite->framework;
    const char *text =
        pool_format(pool, "await response.Content.ReadAsStringAsync(%s)", method_with_token(method, ""));
    if (expect->body != EXPECT_PROBLEM) {
        write_assert(method, expect->body == EXPECT_EMPTY ? framework->is_empty : framework->not_empty, text,
                     "");
        return;
    }
    method_use(method, "System.Text.Json");
    method_line(method, "using var body = JsonDocument.Parse(%s);", text);
    write_assert(method, framework->equal, pool_format(pool, "%d", expect->status),
                 "body.RootElement.GetProperty(\"status\").GetInt32()");
}

static void assert_response(Method *method, const TestCase *test)
{
    Pool *pool = method->suite->pool;
    const Expectation *expect = &test->expect;
    const Framework *framework = method->suite->framework;
    method_use(method, "System.Net");
    write_assert(method, framework->equal, cs_status_code(pool, expect->status), "response.StatusCode");
    if (expect->media_type)
        write_assert(method, framework->equal, cs_string_literal(pool, expect->media_type),
                     "response.Content.Headers.ContentType?.MediaType");
    else if (expect->untyped)
        write_assert(method, framework->is_null, "response.Content.Headers.ContentType", "");
    VEC_EACH (header, expect->headers)
        assert_header(method, *header);
    const char *validation = contract_assertion(method->suite, test);
    /* The pinned contract leaves a body open where the status has several causes; this test knows its own. */
    const bool only_here_empty =
        expect->body == EXPECT_EMPTY &&
        (test->promise.body != BODY_NONE || test->promise.returned->causes & CAUSE_BINDING);
    if (validation ? only_here_empty || expect->untyped : expect->body != EXPECT_NOTHING)
        assert_undeclared_body(method, expect);
    if (validation)
        method_line(method, "%s", validation);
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

void method_write(Method *method, const TestCase *test, const char *name)
{
    Suite *suite = method->suite;
    Str *out = method->out;
    const char *skip = test->arrange ? pool_format(suite->pool, "Arrange: %s.", test->arrange) : NULL;
    write_comment(out, suite->pool, test);
    str_format(out, "%s\n    public async Task %s()\n    {\n", framework_test_attributes(suite, skip), name);
    method_use(method, "System.Threading.Tasks");
    method_use(method, suite->framework->space);
    method_line(method, "using var host = new ContractHost();");
    method_arrange(method, test);
    method_connect(method, &test->request, &test->circumstances);
    const char *call = method_prepare(method, &test->request, &test->circumstances);
    str_add_char(out, '\n');
    method_line(method, "using var response = await %s;", call);
    str_add_char(out, '\n');
    assert_response(method, test);
    str_add(out, "    }\n");
}
