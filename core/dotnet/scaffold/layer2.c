/* Layer 2's files. */
#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/dotnet/scaffold/template.h"

#define TESTS_FILE "MicrocksTests.cs"
#define IMAGE_TAG "1.14.0" /* the newest that the client library's own tests use */

const char *artifact_name(Pool *pool, const MicrocksRun *run, const char *path)
{
    bool shared = path != run->main && text_is_nocase(path_name(path), path_name(run->main));
    VEC_EACH (other, run->secondaries)
        shared = shared || (*other != path && text_is_nocase(path_name(path), path_name(*other)));
    return shared ? text_replace(pool, path, "/", ".") : path_name(path);
}

/* One line for each operation that `known` does not name. */
static const char *operation_lines(Pool *pool, const Strings *operations, const char *known)
{
    Str lines = {0};
    VEC_EACH (operation, *operations) {
        const char *literal = cs_string_literal(pool, *operation);
        if (!text_has(known, literal))
            str_format(&lines, "        %s,\n", literal);
    }
    return str_finish(&lines, pool);
}

/* One that the developer commented out stays out. */
static void extend_list(Suite *suite, const char *field, const Strings *operations)
{
    const char *path = suite_path(suite, TESTS_FILE), *text = suite_read(suite, path);
    const char *lines = operation_lines(suite->pool, operations, text);
    const char *list = strstr(text, pool_format(suite->pool, " %s =", field));
    const char *open = list ? strchr(list, '[') : NULL;
    if (*lines && open)
        suite_insert(suite, path, LABEL_LAYER_2, (size_t)(open + 1 - text),
                     pool_format(suite->pool, "\n%.*s", (int)strlen(lines) - 1, lines));
}

static const char *artifact_call(Pool *pool, const MicrocksRun *run, const char *path)
{
    return pool_format(pool, "Artifact(%s)", cs_string_literal(pool, artifact_name(pool, run, path)));
}

static void extend(Suite *suite, const MicrocksRun *run)
{
    const char *path = suite_path(suite, TESTS_FILE);
    extend_list(suite, "Operations", &run->operations);
    extend_list(suite, "StatefulOperations", &run->stateful);
    VEC_EACH (secondary, run->secondaries) {
        const char *text = suite_read(suite, path), *build = strstr(text, ".Build();");
        const char *call = artifact_call(suite->pool, run, *secondary);
        if (build && !text_has(text, call))
            suite_insert(suite, path, LABEL_LAYER_2, (size_t)(build - text),
                         pool_format(suite->pool, ".WithSecondaryArtifacts(%s)\n            ", call));
    }
    if (!text_has(suite_read(suite, path), cs_string_literal(suite->pool, run->service_id)))
        scaffold_note(suite->result, suite->pool,
                      "The contract's title or version has changed: set ServiceId in %s to '%s'.", path,
                      run->service_id);
}

static void create(Suite *suite, const MicrocksRun *run)
{
    Pool *pool = suite->pool;
    const Framework *framework = suite->framework;
    Strings secondaries = {0};
    VEC_EACH (path, run->secondaries)
        vec_push(pool, &secondaries, artifact_call(pool, run, *path));

    Map values = suite_values(suite);
    map_put(pool, &values, "operations", operation_lines(pool, &run->operations, ""));
    map_put(pool, &values, "stateful_operations", operation_lines(pool, &run->stateful, ""));
    map_put(pool, &values, "test_attributes", framework_test_attributes(suite, NULL));
    map_put(pool, &values, "token_alone", framework->token);
    map_put(pool, &values, "token", framework->token ? pool_format(pool, ", %s", framework->token) : NULL);
    map_put(pool, &values, "image_tag", IMAGE_TAG);
    map_put(pool, &values, "main_artifact", artifact_call(pool, run, run->main));
    map_put(pool, &values, "secondary_artifacts", text_join(pool, &secondaries, ", "));
    map_put(pool, &values, "service_id", cs_string_literal(pool, run->service_id));
    map_put(pool, &values, "base_path", cs_interpolated_text(pool, run->base_path));
    map_put(pool, &values, "assert_success",
            framework_assert(pool, framework->is_true, "result.Success", "Describe(result)"));
    suite_create_source(suite, TESTS_FILE, LABEL_LAYER_2, template_render(pool, TESTS_FILE, &values));
    suite_create_source(suite, "LoopbackRelay.cs", LABEL_LAYER_2,
                        template_render(pool, "LoopbackRelay.cs", &values));
    scaffold_note(suite->result, pool,
                  "Layer 2 needs Docker, and pulls the Microcks image on its first run.");
}

bool suite_has_layer_2(Suite *suite)
{
    return suite_read(suite, suite_path(suite, TESTS_FILE)) != NULL;
}

void suite_write_layer_2(Suite *suite, const MicrocksRun *run)
{
    if (suite_has_layer_2(suite))
        extend(suite, run);
    else
        create(suite, run);
}
