/* Layer 2's files. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/assertion.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/support.h"
#include "core/dotnet/scaffold/template.h"
#include "core/scaffold/microcks.h"

#define TESTS_FILE "MicrocksTests.cs"
#define IMAGE_TAG "1.14.0" /* the newest that the client library's own tests use */
#define MICROCKS_PACKAGE "Microcks.Testcontainers"
#define MICROCKS_VERSION "0.3.4"

/* What the test class is to gain. */
typedef struct {
    Suite *suite;
    const char *existing; /* its text; "" for a new one */
    Str files, replays, methods;
    Strings usings;
    Map by_body, taken; /* the methods' names */
} Additions;

static const char *sender_body(Additions *additions, const Rehearsal *rehearsal)
{
    const TestCase *test = rehearsal->test;
    Str out = {0};
    Method method = {.suite = additions->suite, .out = &out, .usings = &additions->usings, .level = 2};
    method_local(&method, "example");
    method_arrange(&method, test);
    method_connect(&method, &test->request, &test->circumstances);
    method_line(&method, "return await %s;",
                rehearsal->example ? method_send(&method, &test->request, "example")
                                   : method_prepare(&method, &test->request, &test->circumstances));
    return str_finish(&out, additions->suite->pool);
}

/* The method that arranges and sends. Replays that need the same share one. */
static const char *sender_name(Additions *additions, const Rehearsal *rehearsal)
{
    static const char *const callers[] = {[CALLER_ANONYMOUS] = "Anonymously",
                                          [CALLER_ALLOWED] = "SignedIn",
                                          [CALLER_FORBIDDEN] = "WithoutTheRight",
                                          [CALLER_STRANGER] = "AsAStranger",
                                          [CALLER_NEWCOMER] = "AsANewcomer"};
    Pool *pool = additions->suite->pool;
    const TestCase *test = rehearsal->test;
    const char *body = sender_body(additions, rehearsal), *name = map_get(&additions->by_body, body);
    if (name)
        return name;
    const bool plain = rehearsal->example && !test->steps.count && !test->circumstances.stubs.count;
    const char *stem =
        plain ? pool_format(pool, "Send%s", callers[test->circumstances.caller])
              : pool_format(pool, "%.80s%d",
                            cs_pascal_case(
                                pool, text_lower(pool, text_replace(pool, rehearsal->operation, "{", "by "))),
                            test->expect.status);
    for (int number = 1; !name || map_get(&additions->taken, name) || text_has(additions->existing, name);
         number++)
        name = number > 1 ? pool_format(pool, "%sCase%dAsync", stem, number)
                          : pool_format(pool, "%sAsync", stem);
    map_put(pool, &additions->taken, name, name);
    map_put(pool, &additions->by_body, body, name);
    str_format(
        &additions->methods,
        "\n    private static async Task<HttpResponseMessage> %s(ContractHost host%s)\n    {\n%s    }\n",
        name, rehearsal->example ? ", HttpRequestMessage example" : "", body);
    return name;
}

/* What the developer commented out stays out. */
static void gather(Additions *additions, const MicrocksRun *run)
{
    Pool *pool = additions->suite->pool;
    VEC_EACH (path, run->example_files)
        if (!text_has(additions->existing, cs_string_literal(pool, *path)))
            str_format(&additions->files, "\n        %s,", cs_string_literal(pool, *path));
    VEC_EACH (rehearsal, run->rehearsals) {
        const char *start = pool_format(
            pool, "Replay.%s(%s, %d,%s%s", rehearsal->example ? "Example" : "Arranged",
            cs_string_literal(pool, rehearsal->operation), rehearsal->test->expect.status,
            rehearsal->example ? " " : "",
            rehearsal->example ? text_concat(pool, cs_string_literal(pool, rehearsal->example), ",", NULL)
                               : "");
        if (!text_has(additions->existing, start))
            str_format(&additions->replays, "\n        %s %s),", start, sender_name(additions, rehearsal));
    }
}

static const char *using_lines(Additions *additions)
{
    Suite *suite = additions->suite;
    Str lines = {0};
    vec_sort(&additions->usings, cs_compare_namespaces);
    VEC_EACH (space, additions->usings) {
        const char *line = pool_format(suite->pool, "using %s;", *space);
        if (!text_has(additions->existing, line) && !suite_uses_globally(suite, *space))
            str_format(&lines, "%s\n", line);
    }
    return str_finish(&lines, suite->pool);
}

/* Where the list that initialises that field opens, or NULL. */
static const char *list_in(const char *text, const char *field)
{
    const char *name = strstr(text, field);
    return name ? strchr(name, '[') : NULL;
}

static void insert(Suite *suite, size_t offset, const char *text)
{
    if (*text)
        suite_insert(suite, suite_path(suite, TESTS_FILE), LABEL_LAYER_2, offset, text);
}

/* From the end of the file backwards, so that the offsets hold. */
static void extend(Additions *additions)
{
    Suite *suite = additions->suite;
    const char *text = additions->existing;
    const char *files = list_in(text, " ExampleFiles ="), *replays = list_in(text, " Replays =");
    insert(suite, (size_t)(strrchr(text, '}') - text), str_text(&additions->methods));
    insert(suite, (size_t)(replays + 1 - text), str_text(&additions->replays));
    insert(suite, (size_t)(files + 1 - text), str_text(&additions->files));
    insert(suite, 0, using_lines(additions));
}

static bool can_be_extended(const char *text)
{
    const char *files = list_in(text, " ExampleFiles ="), *replays = list_in(text, " Replays =");
    return files && replays && files < replays && strrchr(replays, '}');
}

static const char *without_break(Pool *pool, const Str *lines)
{
    return text_concat(pool, str_text(lines) + (lines->length > 0), NULL);
}

static void create(Additions *additions, const MicrocksRun *run)
{
    Suite *suite = additions->suite;
    Pool *pool = suite->pool;
    const Framework *framework = suite->framework;
    const Strings spaces = text_split(pool,
                                      "System System.Linq System.Net.Http System.Threading.Tasks "
                                      "DotNet.Testcontainers.Configurations Microcks.Testcontainers",
                                      ' ');
    Method method = {.suite = suite, .usings = &additions->usings};
    VEC_EACH (space, spaces)
        method_use(&method, *space);
    method_use(&method, framework->space);

    Map values = suite_values(suite);
    map_put(pool, &values, "usings",
            text_concat(pool, using_lines(additions), "using Model = Microcks.Testcontainers.Model;", NULL));
    map_put(pool, &values, "example_files", without_break(pool, &additions->files));
    map_put(pool, &values, "replays", without_break(pool, &additions->replays));
    map_put(pool, &values, "methods", str_text(&additions->methods));
    map_put(pool, &values, "test_attributes", framework_test_attributes(suite, NULL));
    map_put(pool, &values, "token_alone", framework->token);
    map_put(pool, &values, "token", framework->token ? pool_format(pool, ", %s", framework->token) : NULL);
    map_put(pool, &values, "image_tag", IMAGE_TAG);
    map_put(pool, &values, "document",
            cs_string_literal(pool, run->main ? run->main : contract_document(suite)));
    map_put(pool, &values, "service_id", cs_string_literal(pool, run->service_id));
    map_put(pool, &values, "base_path", cs_interpolated_text(pool, run->base_path));
    map_put(
        pool, &values, "assert_success",
        framework_assert(pool, framework->is_true, "result.Success", "Describe(result) + relay.Troubles"));
    map_put(pool, &values, "assert_replayed",
            framework_assert(pool, framework->is_true, "relay.IsComplete", "relay.Troubles"));
    suite_create_source(suite, TESTS_FILE, LABEL_LAYER_2, template_render(pool, TESTS_FILE, &values));
    scaffold_note(suite->result, pool,
                  "Layer 2 needs Docker, and pulls the Microcks image on its first run.");
}

static void add_support(Suite *suite)
{
    static const char *const names[] = {"Replay.cs", "ReplayRelay.cs", "MicrocksArtifacts.cs"};
    const Map values = suite_values(suite);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        support_add_labelled_file(suite, names[i], LABEL_LAYER_2, &values);
    support_add_package(suite, MICROCKS_PACKAGE, MICROCKS_VERSION);
}

bool suite_has_layer_2(Suite *suite)
{
    return suite_read(suite, suite_path(suite, TESTS_FILE)) != NULL;
}

bool suite_write_layer_2(Suite *suite, const MicrocksRun *run)
{
    const char *path = suite_path(suite, TESTS_FILE), *text = suite_read(suite, path);
    if (text && !can_be_extended(text)) {
        scaffold_note(
            suite->result, suite->pool,
            "%s is left as it is, since it has no list of Replays. For one whose replays are signed in and "
            "arranged, delete it with LoopbackRelay.cs and scaffold again.",
            path);
        return false;
    }
    Additions additions = {suite, .existing = text ? text : ""};
    gather(&additions, run);
    if (text)
        extend(&additions);
    else
        create(&additions, run);
    add_support(suite);
    str_done(&additions.files);
    str_done(&additions.replays);
    str_done(&additions.methods);
    return true;
}
