/* A test's steps as C#: a call of a method of Given for each request, and of the host's store for each row.
 */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/support.h"
#include "core/dotnet/scaffold/traits.h"
#include "core/scaffold/inputs.h"

#include <ctype.h>

/* Stands for a method's name in its text, until it has one. */
#define UNNAMED "\x02"

#define SKIP_CALL "SkipIfFailedAsync"
#define ROW_CALL "AddInsteadAsync"

typedef VEC(const TestStep *) StepList;

static void add_linked(Pool *pool, StepList *steps, const Request *request, const Doc *value)
{
    const Link *link = value ? request_linked(request, value->text) : NULL;
    VEC_EACH (step, *steps)
        link = link && link->step != *step ? link : NULL;
    if (link && link->step)
        vec_push(pool, steps, link->step);
    if (value)
        VEC_EACH (entry, value->entries)
            add_linked(pool, steps, request, entry->value);
}

/* The steps whose results the request uses. */
static StepList steps_used(Pool *pool, const Request *request, const Doc *key)
{
    StepList steps = {0};
    add_linked(pool, &steps, request, key);
    VEC_EACH (argument, request->arguments)
        add_linked(pool, &steps, request, argument->value);
    add_linked(pool, &steps, request, request->body);
    return steps;
}

static const char *row_values(Method *method, const Request *request, const Doc *values)
{
    Pool *pool = method->suite->pool;
    Strings members = {0};
    VEC_EACH (entry, doc_as(values, DOC_MAP)->entries)
        vec_push(pool, &members,
                 pool_format(pool, "%s = %s", cs_identifier(pool, entry->key),
                             method_value(method, request, entry->value)));
    return members.count ? pool_format(pool, ", new { %s }", text_join(pool, &members, ", ")) : "";
}

/* ---- The methods of Given ---- */

static void write_result(Method *method, const TestStep *step)
{
    static const char *const results[] = {[YIELD_NOTHING] = "ArrangedAsync",
                                          [YIELD_BODY] = "ArrangedAsync",
                                          [YIELD_LOCATION] = "ArrangedIdAsync",
                                          [YIELD_ETAG] = "ArrangedETagAsync"};
    Pool *pool = method->suite->pool;
    const Fallback *fallback = step->fallback;
    if (!fallback || !fallback->entity) {
        if (fallback)
            method_line(method, "await response." SKIP_CALL "(%s);",
                        cs_string_literal(pool, pool_format(pool, "%s %s%s %s", step->request.method,
                                                            step->request.base_path, step->request.path,
                                                            fallback->test->key.status)));
        method_line(method, "return await response.%s();", results[step->yield]);
        return;
    }
    const bool names_key =
        fallback->key &&
        !text_is_nocase(fallback->key, traits_entity(&method->suite->traits, fallback->entity)->key);
    method_line(method, "return response.IsSuccessStatusCode");
    method_line(method, "    ? await response.%s()", results[step->yield]);
    method_line(method, "    : await host.Store." ROW_CALL "(response, %s%s%s%s);",
                cs_string_literal(pool, fallback->entity),
                row_values(method, &step->request, fallback->values), names_key ? ", key: " : "",
                names_key ? cs_string_literal(pool, fallback->key) : "");
}

static const char *given_text(const Method *test, const TestStep *step, const StepList *used)
{
    Pool *pool = test->suite->pool;
    const Request *request = &step->request;
    Str out = {0};
    Method method = {
        .suite = test->suite, .out = &out, .usings = &suite_givens(test->suite)->usings, .level = 2};
    method_use(&method, "System.Text.Json.Nodes");
    method_use(&method, "System.Threading.Tasks");
    str_format(&out, "\n    /// <summary>Sends %s.</summary>\n",
               cs_comment_text(
                   pool, pool_format(pool, "%s %s%s", request->method, request->base_path, request->path)));
    str_add(&out, "    public static async Task<JsonNode> " UNNAMED "(ContractHost host");
    VEC_EACH (other, *used) {
        const char *name = method_local(&method, (*other)->noun);
        map_put_at(pool, &method.results, *other, name);
        str_format(&out, ", JsonNode %s", name);
    }
    str_add(&out, ")\n    {\n");
    method_connect(&method, request, &step->circumstances);
    method_line(&method, "using var response = await %s;",
                method_prepare(&method, request, &step->circumstances));
    write_result(&method, step);
    str_add(&out, "    }\n");
    return str_finish(&out, pool);
}

/* A method that the file has already is called as it is, if it still takes the same parameters. */
static const char *given_name(const Method *test, const TestStep *step, const StepList *used)
{
    Pool *pool = test->suite->pool;
    Givens *givens = suite_givens(test->suite);
    const char *text = given_text(test, step, used);
    if (map_get(&givens->names, text))
        return map_get(&givens->names, text);
    const char *file = suite_read(test->suite, suite_path(test->suite, GIVEN_CLASS ".cs"));
    const char *words = cs_pascal_case(pool, step->name), *parameters = strstr(text, UNNAMED) + 1;
    parameters = pool_strndup(pool, parameters, strcspn(parameters, "\n"));
    for (int number = 1;; number++) {
        const char *name =
            pool_format(pool, "%s%.80s%s%.0dAsync", isalpha((unsigned char)*words) ? "" : "Resource", words,
                        step->yield == YIELD_LOCATION ? "Id" : "", number > 1 ? number : 0);
        const bool present = text_has(file, pool_format(pool, " %s(", name));
        if (map_get(&givens->taken, name) ||
            (present && !text_has(file, text_concat(pool, " ", name, parameters, NULL))))
            continue;
        if (!present)
            str_add(&givens->methods, text_replace(pool, text, UNNAMED, name));
        map_put(pool, &givens->taken, name, name);
        map_put(pool, &givens->names, text, name);
        return name;
    }
}

void givens_add_support(Suite *suite)
{
    static const char *const files[][2] = {
        {"Arranged.cs", "response.Arranged"}, {SKIPPING_FILE, SKIP_CALL}, {"RowInstead.cs", ROW_CALL}};
    const Str *methods = &suite_givens(suite)->methods;
    Map values = suite_values(suite);
    map_put(suite->pool, &values, "skip_call", suite->framework->skip_call);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if ((methods->length && text_has(methods->data, files[i][1])) || support_has_file(suite, files[i][0]))
            support_add_file(suite, files[i][0], &values);
}

/* ---- Steps ---- */

static bool is_found_or_added(const TestStep *step)
{
    return step->kind == STEP_ADD_ROW && step->may_exist && step->request.body && !step->request.links.count;
}

static const char *step_call(Method *method, const TestStep *step)
{
    Pool *pool = method->suite->pool;
    if (is_found_or_added(step)) {
        const char *row = text_concat(pool, cs_string_literal(pool, step->entity),
                                      row_values(method, &step->request, step->request.body), NULL);
        return pool_format(pool, "host.Store.FindAsync(%s) ?? await host.Store.AddAsync(%s)", row, row);
    }
    if (step->kind != STEP_REQUEST)
        return pool_format(pool, "host.Store.%sAsync(%s%s%s%s)",
                           step->kind == STEP_ADD_ROW    ? "Add"
                           : step->kind == STEP_LAST_ROW ? "Last"
                                                         : "Update",
                           cs_string_literal(pool, step->entity), step->key ? ", " : "",
                           step->key ? method_value(method, &step->request, step->key) : "",
                           row_values(method, &step->request, step->request.body));
    const StepList used = steps_used(pool, &step->request, NULL);
    const char *call = pool_format(pool, GIVEN_CLASS ".%s(host", given_name(method, step, &used));
    VEC_EACH (other, used)
        call = text_concat(pool, call, ", ", (const char *)map_get_at(&method->results, *other), NULL);
    return text_concat(pool, call, ")", NULL);
}

static void mark_used(Pool *pool, Map *needed, const Request *request, const Doc *key)
{
    const StepList used = steps_used(pool, request, key);
    VEC_EACH (step, used)
        map_put_at(pool, needed, *step, *step);
}

void method_arrange(Method *method, const TestCase *test)
{
    Pool *pool = method->suite->pool;
    Map needed = {0};
    mark_used(pool, &needed, &test->request, NULL);
    VEC_EACH (step, test->steps)
        mark_used(pool, &needed, &(*step)->request, (*step)->key);
    VEC_EACH (step, test->steps) {
        const bool only_reads = (*step)->kind == STEP_LAST_ROW || (*step)->yield == YIELD_ETAG;
        if ((*step)->times) {
            const char *count = method_local(method, "count");
            method_line(method, "for (var %s = 0; %s < %u; %s++)", count, count, (*step)->times, count);
            method_line(method, "{");
            method_line(method, "    await %s;", step_call(method, *step));
            method_line(method, "}");
            str_add_char(method->out, '\n');
        } else if (map_get_at(&needed, *step)) {
            const char *local = method_local(method, (*step)->noun);
            method_line(method, "var %s = await %s;", local, step_call(method, *step));
            map_put_at(pool, &method->results, *step, local);
        } else if (!only_reads) {
            method_line(method, "%sawait %s;", is_found_or_added(*step) ? "_ = " : "",
                        step_call(method, *step));
        }
    }
}
