/* The one place where the developer names a test store, kept in step with the service's settings. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/dotnet/scaffold/template.h"

/* One line for each connection string that `known` does not name. */
static const char *setting_lines(const Suite *suite, const char *known)
{
    Str lines = {0};
    VEC_EACH (key, suite->store_keys) {
        const char *literal = cs_string_literal(suite->pool, *key);
        if (!text_has_nocase(known, literal))
            str_format(&lines, "        [%s] = null,\n", literal);
    }
    return str_finish(&lines, suite->pool);
}

static void create_store(Suite *suite)
{
    Pool *pool = suite->pool;
    const StartupCall *builder = suite_startup_call(suite, "CreateBuilder CreateSlimBuilder");
    const bool ignores_arguments =
        builder && (!builder->call->list.count || builder->call->list.items[0]->a->kind != CS_NAME);
    Map values = suite_values(suite);
    map_put(pool, &values, "settings", setting_lines(suite, ""));
    map_put(pool, &values, "ignores_arguments", ignores_arguments ? "yes" : NULL);
    map_put(pool, &values, "skip_call", suite->framework->skip_call);
    suite_create_source(suite, STORE_FILE, LABEL_LAYER_1, template_render(pool, STORE_FILE, &values));
}

/* A connection string that is new turns the tests that change state off again. */
static void extend_store(Suite *suite, const char *text)
{
    const char *lines = setting_lines(suite, text);
    const char *table = strstr(text, " Settings = new()"), *open = table ? strchr(table, '{') : NULL;
    const char *first = open ? strchr(open, '\n') : NULL;
    if (*lines && first)
        suite_insert(suite, suite_path(suite, STORE_FILE), LABEL_LAYER_1, (size_t)(first + 1 - text), lines);
}

/* The service may have gained a store since its host was written. */
static void connect_store(Suite *suite, const char *host)
{
    const char *path = suite_path(suite, HOST_FILE), *anchor = strstr(host, "builder.ConfigureTestServices(");
    if (text_has(host, "TestStore.Apply"))
        return;
    if (anchor)
        suite_insert(suite, path, LABEL_LAYER_1, (size_t)(anchor - host),
                     "TestStore.Apply(builder);\n        ");
    else
        suite->result->blocker = pool_format(
            suite->pool,
            "The service has a store now. Call TestStore.Apply(builder) where %s sets up the host.", path);
}

void suite_write_store(Suite *suite)
{
    const char *host = suite_read(suite, suite_path(suite, HOST_FILE));
    const char *store = suite_read(suite, suite_path(suite, STORE_FILE));
    if (!host || !suite->traits.has_store)
        return;
    if (store) {
        extend_store(suite, store);
    } else {
        connect_store(suite, host);
        create_store(suite);
    }
}
