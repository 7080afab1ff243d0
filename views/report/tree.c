/* One tree, written as JSON or as YAML. */
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "views/report/writers.h"

#include <ctype.h>
#include <yaml.h>

typedef struct {
    yaml_emitter_t emitter;
    yaml_event_t event;
    Pool *pool;
} Yaml;

static void add_json(Str *out, const cJSON *tree)
{
    char *json = cJSON_Print(tree);
    if (!json)
        memory_exhausted();
    add_harmless(out, json, true);
    str_add_char(out, '\n');
    cJSON_free(json);
}

static int collect(void *out, unsigned char *bytes, size_t size)
{
    str_add_bytes(out, (const char *)bytes, size);
    return 1;
}

/* With valid text and a writer that cannot fail, libyaml fails only for lack of memory. */
static void emit(Yaml *yaml, int made)
{
    if (!made || !yaml_emitter_emit(&yaml->emitter, &yaml->event))
        memory_exhausted();
}

static void emit_scalar(Yaml *yaml, const char *text, yaml_scalar_style_t style)
{
    emit(yaml, yaml_scalar_event_initialize(&yaml->event, NULL, NULL, (const yaml_char_t *)text,
                                            (int)strlen(text), 1, 1, style));
}

/* Quotes whatever a reader could take for a number, a date, a truth value or null. */
static void emit_string(Yaml *yaml, const char *text)
{
    const char *valid = utf8_repair(yaml->pool, text, strlen(text));
    const bool word =
        (isalpha((unsigned char)*text) || *text == '/') &&
        !(strlen(text) <= 5 && text_among(text_lower(yaml->pool, text), "true false yes no on off y n null"));
    emit_scalar(yaml, valid,
                word && !strpbrk(text, ":\n") ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void emit_node(Yaml *yaml, const cJSON *node)
{
    if (cJSON_IsObject(node)) {
        emit(yaml, yaml_mapping_start_event_initialize(&yaml->event, NULL, NULL, 1, YAML_ANY_MAPPING_STYLE));
        for (const cJSON *member = node->child; member; member = member->next) {
            emit_string(yaml, member->string);
            emit_node(yaml, member);
        }
        emit(yaml, yaml_mapping_end_event_initialize(&yaml->event));
    } else if (cJSON_IsArray(node)) {
        emit(yaml,
             yaml_sequence_start_event_initialize(&yaml->event, NULL, NULL, 1, YAML_ANY_SEQUENCE_STYLE));
        for (const cJSON *item = node->child; item; item = item->next)
            emit_node(yaml, item);
        emit(yaml, yaml_sequence_end_event_initialize(&yaml->event));
    } else if (cJSON_IsString(node)) {
        emit_string(yaml, node->valuestring);
    } else {
        const char *text = cJSON_IsNumber(node) ? pool_format(yaml->pool, "%.15g", node->valuedouble)
                           : cJSON_IsNull(node) ? "null"
                           : cJSON_IsTrue(node) ? "true"
                                                : "false";
        emit_scalar(yaml, text, YAML_PLAIN_SCALAR_STYLE);
    }
}

static void add_yaml(Str *out, const cJSON *tree)
{
    Yaml yaml = {.pool = pool_new()};
    if (!yaml_emitter_initialize(&yaml.emitter))
        memory_exhausted();
    yaml_emitter_set_output(&yaml.emitter, collect, out);
    yaml_emitter_set_unicode(&yaml.emitter, 1);
    yaml_emitter_set_width(&yaml.emitter, -1);
    emit(&yaml, yaml_stream_start_event_initialize(&yaml.event, YAML_UTF8_ENCODING));
    emit(&yaml, yaml_document_start_event_initialize(&yaml.event, NULL, NULL, NULL, 1));
    emit_node(&yaml, tree);
    emit(&yaml, yaml_document_end_event_initialize(&yaml.event, 1));
    emit(&yaml, yaml_stream_end_event_initialize(&yaml.event));
    yaml_emitter_delete(&yaml.emitter);
    pool_free(yaml.pool);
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
