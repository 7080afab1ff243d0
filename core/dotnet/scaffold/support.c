#include "core/dotnet/scaffold/support.h"

#include "core/base/text.h"
#include "core/dotnet/scaffold/template.h"

static const char *support_name(const Suite *suite, const char *name)
{
    return pool_format(suite->pool, SUPPORT_FOLDER "/%s", name);
}

const char *support_path(const Suite *suite, const char *name)
{
    return suite_path(suite, support_name(suite, name));
}

void support_add_file(Suite *suite, const char *name, const Map *values)
{
    suite_create_source(suite, support_name(suite, name), LABEL_LAYER_1,
                        template_render(suite->pool, name, values));
}

void support_add_install(Suite *suite, const char *statement)
{
    if (!strings_have(&suite->installs, statement))
        vec_push(suite->pool, &suite->installs, statement);
}

static void add_pair(Pool *pool, Pairs *pairs, const char *name, const char *value)
{
    VEC_EACH (pair, *pairs) {
        if (text_is_nocase(pair->name, name)) {
            pair->value = value;
            return;
        }
    }
    vec_push(pool, pairs, (Pair){name, value});
}

void support_add_setting(Suite *suite, const char *key, const char *value)
{
    add_pair(suite->pool, &suite->settings, key, value);
}

void support_add_package(Suite *suite, const char *name, const char *version)
{
    add_pair(suite->pool, &suite->packages, name, version);
}

void support_add_content(Suite *suite, const char *path, const char *link)
{
    add_pair(suite->pool, &suite->contents, link, path);
}
