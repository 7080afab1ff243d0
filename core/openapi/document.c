#include "core/openapi/document.h"

#include "core/base/str.h"
#include "core/base/text.h"

#include <cjson/cJSON.h>
#include <ctype.h>

enum { SMALL_MAP = 16 };

typedef struct {
    Str out;
    int indent;
} Printer;

static void print_string(Printer *printer, const char *text)
{
    cJSON *string = cJSON_CreateStringReference(text);
    char *printed = cJSON_PrintUnformatted(string);
    if (!printed)
        memory_exhausted();
    str_add(&printer->out, printed);
    cJSON_free(printed);
    cJSON_Delete(string);
}

/* YAML also takes "+1", ".5" and "1.". */
static void print_number(Printer *printer, const char *text)
{
    for (const char *at = text + (*text == '+'); *at; at++) {
        if (*at == '.' && (at == text || !isdigit((unsigned char)at[-1])))
            str_add_char(&printer->out, '0');
        str_add_char(&printer->out, *at);
        if (*at == '.' && !isdigit((unsigned char)at[1]))
            str_add_char(&printer->out, '0');
    }
}

static void print_break(Printer *printer, int depth)
{
    if (printer->indent)
        str_format(&printer->out, "\n%*s", depth * printer->indent, "");
}

static void print_value(Printer *printer, const Doc *doc, int depth);

static void print_entries(Printer *printer, const Doc *doc, int depth)
{
    bool empty = true;
    str_add_char(&printer->out, doc->kind == DOC_MAP ? '{' : '[');
    VEC_EACH (entry, doc->entries) {
        if (entry->key && doc_get(doc, entry->key) != entry->value)
            continue;
        str_add(&printer->out, empty ? "" : ",");
        print_break(printer, depth + 1);
        if (entry->key) {
            print_string(printer, entry->key);
            str_add(&printer->out, printer->indent ? ": " : ":");
        }
        print_value(printer, entry->value, depth + 1);
        empty = false;
    }
    if (!empty)
        print_break(printer, depth);
    str_add_char(&printer->out, doc->kind == DOC_MAP ? '}' : ']');
}

static void print_value(Printer *printer, const Doc *doc, int depth)
{
    if (!doc || doc->kind == DOC_NULL)
        str_add(&printer->out, "null");
    else if (doc->kind == DOC_BOOL)
        str_add(&printer->out, text_is_nocase(doc->text, "true") ? "true" : "false");
    else if (doc->kind == DOC_NUMBER)
        print_number(printer, doc->text);
    else if (doc->kind == DOC_STRING)
        print_string(printer, doc->text);
    else
        print_entries(printer, doc, depth);
}

const char *doc_to_json(Pool *pool, const Doc *doc, int indent)
{
    Printer printer = {.indent = indent};
    print_value(&printer, doc, 0);
    return str_finish(&printer.out, pool);
}

const Doc *doc_parse(Pool *pool, const char *path, const char *text, size_t size, Error *error)
{
    return (text_ends_nocase(path, ".json") ? doc_parse_json : doc_parse_yaml)(pool, path, text, size, error);
}

const Doc *doc_get(const Doc *map, const char *key)
{
    if (!map || map->kind != DOC_MAP)
        return NULL;
    if (map->index)
        return map_get(map->index, key);
    for (size_t i = map->entries.count; i > 0; i--)
        if (text_is(map->entries.items[i - 1].key, key))
            return map->entries.items[i - 1].value;
    return NULL;
}

const char *doc_text(const Doc *map, const char *key)
{
    const Doc *value = doc_get(map, key);
    return value && value->kind != DOC_NULL ? value->text : NULL;
}

bool doc_is_true(const Doc *map, const char *key)
{
    return text_is_nocase(doc_text(map, key), "true");
}

const Doc *doc_as(const Doc *doc, DocKind kind)
{
    static const Doc nothing = {0};
    return doc && doc->kind == kind ? doc : &nothing;
}

Doc *doc_new(Pool *pool, DocKind kind, Location at)
{
    Doc *doc = POOL_NEW(pool, Doc);
    doc->kind = kind;
    doc->at = at;
    return doc;
}

void doc_close_map(Pool *pool, Doc *map)
{
    if (map->entries.count <= SMALL_MAP)
        return;
    Map *index = POOL_NEW(pool, Map);
    VEC_EACH (entry, map->entries)
        map_put(pool, index, entry->key, entry->value);
    map->index = index;
}

Doc *doc_scalar(Pool *pool, DocKind kind, const char *text)
{
    Doc *doc = doc_new(pool, kind, (Location){0});
    doc->text = text;
    return doc;
}

void doc_add(Pool *pool, Doc *doc, const char *key, const Doc *value)
{
    if (value)
        vec_push(pool, &doc->entries, (DocEntry){.key = key, .value = value});
}

void doc_add_text(Pool *pool, Doc *doc, const char *key, const char *text)
{
    doc_add(pool, doc, key, text ? doc_scalar(pool, DOC_STRING, text) : NULL);
}

Doc *doc_open(Pool *pool, Doc *doc, const char *key, DocKind kind)
{
    Doc *inner = doc_new(pool, kind, (Location){0});
    doc_add(pool, doc, key, inner);
    return inner;
}

const Doc *doc_with(Pool *pool, const Doc *map, const char *key, const Doc *value)
{
    map = doc_as(map, DOC_MAP);
    Doc *copy = doc_new(pool, DOC_MAP, map->at);
    VEC_EACH (entry, map->entries)
        vec_push(pool, &copy->entries,
                 (DocEntry){entry->key, entry->line, strcmp(entry->key, key) == 0 ? value : entry->value});
    if (!doc_get(map, key))
        vec_push(pool, &copy->entries, (DocEntry){key, value->at.line, value});
    doc_close_map(pool, copy);
    return copy;
}
