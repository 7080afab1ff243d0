/* The test classes: one for each resource, created or added to. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/support.h"
#include "core/dotnet/scaffold/traits.h"

#include <ctype.h>

enum { LONGEST_NAME = 80 };

typedef struct {
    const char *name, *resource, *path;
    size_t end; /* of an existing class, the offset of its closing brace; else 0 */
    Str methods;
    Strings usings;
} TestClass;

typedef struct {
    Suite *suite;
    Map markers; /* of the tests that exist */
    Map methods; /* by "path name": `marked` or `unmarked` */
    Map by_name;

    VEC(TestClass *) classes;
} Classes;

static const char marked[] = "marked", unmarked[] = "unmarked";

static const char *method_key(Pool *pool, const char *path, const char *name)
{
    return pool_format(pool, "%s %s", path, name);
}

static void index_file(Classes *classes, const char *path)
{
    Pool *pool = classes->suite->pool;
    const char *text = suite_read(classes->suite, path);
    const Strings lines = text_split(pool, text ? text : "", '\n');
    const char *state = unmarked;
    VEC_EACH (line, lines) {
        const char *marker = strstr(*line, "<c>"), *method = strstr(*line, " Task ");
        if (marker) {
            marker += strlen("<c>");
            map_put(pool, &classes->markers, pool_strndup(pool, marker, strcspn(marker, "<")), path);
            state = marked;
        } else if (method) {
            method += strlen(" Task ");
            map_put(pool, &classes->methods,
                    method_key(pool, path, pool_strndup(pool, method, strcspn(method, "("))), state);
            state = unmarked;
        }
    }
}

static bool is_prefix_segment(const char *segment)
{
    const bool version =
        tolower((unsigned char)*segment) == 'v' && (isdigit((unsigned char)segment[1]) || segment[1] == '{');
    return version || text_is_nocase(segment, "api");
}

static const char *identifier(Pool *pool, const char *words, const char *prefix)
{
    const char *name = cs_pascal_case(pool, words);
    return pool_format(pool, "%s%.*s", isalpha((unsigned char)*name) ? "" : prefix, LONGEST_NAME, name);
}

static const char *resource_of(Pool *pool, const char *path)
{
    const Strings segments = text_split(pool, pool_strndup(pool, path, strcspn(path, "#")), '/');
    VEC_EACH (segment, segments)
        if (**segment != '{' && !is_prefix_segment(*segment))
            return *segment;
    return "root";
}

static const char *method_name(Pool *pool, const TestCase *test)
{
    const Operation *operation = test->promise.operation;
    const char *words =
        operation && operation->id && *cs_pascal_case(pool, operation->id) ? operation->id : NULL;
    if (!words) {
        words = text_lower(pool, test->request.method);
        const Strings segments = text_split(pool, test->request.path, '/');
        VEC_EACH (segment, segments)
            if (!text_is_nocase(*segment, "api"))
                words = pool_format(pool, "%s %s%s", words, **segment == '{' ? "by " : "", *segment);
    }
    return pool_format(pool, "%sReturns%d", identifier(pool, words, "Operation"), test->expect.status);
}

/* Where the class of that name closes in an existing file; 0 if it is not there, or is not whole. */
static size_t class_end(Suite *suite, const char *path, const char *name)
{
    CsProgram *program = suite->workspace->program;
    const char *text = suite_read(suite, path);
    VEC_EACH (outline, *cs_outlines(program, suite->project)) {
        const CsFile *file = text && text_is(cs_outline_path(*outline), path)
                                 ? cs_parse(program, suite->project, *outline)
                                 : NULL;
        for (uint32_t i = 0; file && !file->error_line && i < file->decls.count; i++) {
            const CsDecl *decl = file->decls.items[i];
            if (text_is(decl->name, name) && decl->end <= strlen(text) && text[decl->end - 1] == '}')
                return decl->end - 1;
        }
    }
    return 0;
}

static TestClass *class_for(Classes *classes, const TestCase *test)
{
    Suite *suite = classes->suite;
    Pool *pool = suite->pool;
    const char *resource = resource_of(pool, test->request.path);
    const char *base = pool_format(pool, "%sContractTests", identifier(pool, resource, "Api"));
    void **slot = map_slot(pool, &classes->by_name, text_lower(pool, base));
    if (*slot)
        return *slot;
    TestClass *class = *slot = POOL_NEW(pool, TestClass);
    class->resource = resource;
    for (int number = 1; !class->path; number++) {
        class->name = number == 1 ? base : pool_format(pool, "%s%d", base, number);
        const char *path = suite_path(suite, pool_format(pool, "%s.cs", class->name));
        const bool exists = snapshot_find(suite->workspace->snapshot, path) != NULL;
        class->end = exists ? class_end(suite, path, class->name) : 0;
        class->path = !exists || class->end ? path : NULL;
    }
    vec_push(pool, &classes->classes, class);
    return class;
}

static void add_test(Classes *classes, const TestCase *test)
{
    Suite *suite = classes->suite;
    Scaffold *result = suite->result;
    Pool *pool = suite->pool;
    TestClass *class =
        map_get(&classes->markers, method_marker(pool, test)) ? NULL : class_for(classes, test);
    const char *base = method_name(pool, test), *name = base;

    /* A test whose comment was removed is still known by its name. */
    if (!class || map_get(&classes->methods, method_key(pool, class->path, name)) == unmarked) {
        result->kept++;
        return;
    }
    for (int number = 2; map_get(&classes->methods, method_key(pool, class->path, name)); number++)
        name = pool_format(pool, "%sCase%d", base, number);
    map_put(pool, &classes->methods, method_key(pool, class->path, name), marked);
    str_add_char(&class->methods, '\n');
    Method method = {.suite = suite,

                     .out = &class->methods,
                     .usings = &class->usings,
                     .level = 2,
                     .in_test = true};
    method_write(&method, test, name);

    const char *arrange = test->arrange ? test->arrange : suite->not_isolated;
    vec_push(pool, &result->tests,
             (PlannedTest){pool_format(pool, "%s.%s", class->name, name), class->path, test->key, arrange});
    ++*(arrange ? &result->skipped : &result->running);
}

/* `heading` is what stands before its body: its comment, attributes and name. */
static void write_class(Suite *suite, TestClass *class, const char *heading)
{
    Pool *pool = suite->pool;
    const char *methods = str_finish(&class->methods, pool);
    const char *existing = class->end ? suite_read(suite, class->path) : "";
    if (!*methods)
        return;
    Str usings = {0};
    vec_sort(&class->usings, cs_compare_namespaces);
    VEC_EACH (space, class->usings) {
        const char *line = pool_format(pool, "using %s;", *space);
        if (!text_has(existing, line) && !suite_uses_globally(suite, *space))
            str_format(&usings, "%s\n", line);
    }
    const char *header = str_finish(&usings, pool);
    if (class->end) {
        suite_insert(suite, class->path, LABEL_LAYER_1, class->end, methods);
        suite_insert(suite, class->path, LABEL_LAYER_1, 0, header);
        return;
    }
    suite_create_source(
        suite, path_name(class->path), LABEL_LAYER_1,
        pool_format(pool, "%s\nnamespace %s;\n\n%s\n{%s}\n", header, suite->space, heading, methods));
}

void givens_write(Suite *suite)
{
    const Givens *givens = suite_givens(suite);
    givens_add_support(suite);
    if (!givens->methods.length)
        return;
    const char *path = suite_path(suite, GIVEN_CLASS ".cs");
    const bool exists = snapshot_find(suite->workspace->snapshot, path) != NULL;
    TestClass class = {.path = path,
                       .end = exists ? class_end(suite, path, GIVEN_CLASS) : 0,
                       .methods = givens->methods,
                       .usings = givens->usings};

    if (exists && !class.end) {
        suite->result->blocker = pool_format(
            suite->pool, "%s has no whole class " GIVEN_CLASS " to add to. Mend or move it first.", path);
        suite->result->blocker_at = (Location){path, 1};
    }
    write_class(suite, &class,
                "/// <summary>What the tests arrange through the API.</summary>\n"
                "internal static class " GIVEN_CLASS);
}

void suite_write_tests(Suite *suite, const TestCases *cases)
{
    Classes classes = {.suite = suite};
    if (!suite->is_new)
        VEC_EACH (source, suite->project->sources)
            if (path_is_inside((*source)->path, suite->folder))
                index_file(&classes, (*source)->path);
    VEC_EACH (test, *cases)
        add_test(&classes, *test);
    VEC_EACH (class, classes.classes)
        write_class(
            suite, *class,
            pool_format(
                suite->pool,
                "/// <summary>What the API promises its callers of %s.</summary>\n%s\npublic sealed class %s",
                cs_comment_text(suite->pool, (*class)->resource), suite->framework->class_attributes,
                (*class)->name));
}
