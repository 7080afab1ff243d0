/* One tree, written as JSON or as YAML. */
#include "views/report/writers.h"

#include <string.h>

static void add_json(Str *out, const cJSON *tree)
{
    char *json = cJSON_Print(tree);
    if (!json)
        memory_exhausted();
    add_harmless(out, json, true);
    str_add_char(out, '\n');
    cJSON_free(json);
}

static void add_yaml(Str *out, const cJSON *tree)
{
    Pool *pool = pool_new();
    Error error = {0};
    char *json = cJSON_PrintUnformatted(tree);
    const Doc *doc = json ? doc_parse_json(pool, "", json, strlen(json), &error) : NULL;
    if (!doc)
        memory_exhausted();
    str_add(out, doc_to_yaml(pool, doc));
    cJSON_free(json);
    pool_free(pool);
}

void format_tree(Str *out, cJSON *tree, Format format)
{
    if (format == FORMAT_YAML)
        add_yaml(out, tree);
    else
        add_json(out, tree);
    cJSON_Delete(tree);
}

void tree_add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void tree_add_strings(cJSON *object, const char *key, const Strings *strings)
{
    cJSON *array = cJSON_AddArrayToObject(object, key);
    VEC_EACH (text, *strings)
        cJSON_AddItemToArray(array, cJSON_CreateString(*text));
}

void tree_add_location(cJSON *object, const char *key, Location at)
{
    Pool *pool = pool_new();
    tree_add_text(object, key, at.path ? location_text(pool, at) : NULL);
    pool_free(pool);
}

cJSON *tree_append(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
