/* A Doc as YAML, through libyaml's emitter. */
#include "core/openapi/document.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

#include <ctype.h>
#include <yaml.h>

typedef struct {
    yaml_emitter_t emitter;
    yaml_event_t event;
    Pool *pool;
} Yaml;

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
        (isalpha((unsigned char)*text) || *text == '/' || *text == '$') &&
        !(strlen(text) <= 5 && text_among(text_lower(yaml->pool, text), "true false yes no on off y n null"));
    emit_scalar(yaml, valid,
                word && !strpbrk(text, ":\n") ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void emit_node(Yaml *yaml, const Doc *node)
{
    if (node->kind == DOC_MAP) {
        emit(yaml, yaml_mapping_start_event_initialize(&yaml->event, NULL, NULL, 1, YAML_ANY_MAPPING_STYLE));
        VEC_EACH (entry, node->entries) {
            emit_string(yaml, entry->key);
            emit_node(yaml, entry->value);
        }
        emit(yaml, yaml_mapping_end_event_initialize(&yaml->event));
    } else if (node->kind == DOC_LIST) {
        emit(yaml, yaml_sequence_start_event_initialize(&yaml->event, NULL, NULL, 1,
                                                        node->in_line ? YAML_FLOW_SEQUENCE_STYLE
                                                                      : YAML_ANY_SEQUENCE_STYLE));
        VEC_EACH (entry, node->entries)
            emit_node(yaml, entry->value);
        emit(yaml, yaml_sequence_end_event_initialize(&yaml->event));
    } else if (node->kind == DOC_STRING) {
        emit_string(yaml, node->text);
    } else {
        emit_scalar(yaml, doc_to_json(yaml->pool, node, 0), YAML_PLAIN_SCALAR_STYLE);
    }
}

const char *doc_to_yaml(Pool *pool, const Doc *doc)
{
    Str out = {0};
    Yaml yaml = {.pool = pool_new()};
    if (!yaml_emitter_initialize(&yaml.emitter))
        memory_exhausted();
    yaml_emitter_set_output(&yaml.emitter, collect, &out);
    yaml_emitter_set_unicode(&yaml.emitter, 1);
    yaml_emitter_set_width(&yaml.emitter, -1);
    emit(&yaml, yaml_stream_start_event_initialize(&yaml.event, YAML_UTF8_ENCODING));
    emit(&yaml, yaml_document_start_event_initialize(&yaml.event, NULL, NULL, NULL, 1));
    emit_node(&yaml, doc);
    emit(&yaml, yaml_document_end_event_initialize(&yaml.event, 1));
    emit(&yaml, yaml_stream_end_event_initialize(&yaml.event));
    yaml_emitter_delete(&yaml.emitter);
    pool_free(yaml.pool);
    return str_finish(&out, pool);
}
