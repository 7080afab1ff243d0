/* libyaml's events into a Doc. An alias shares its anchor's node, so the tree costs no more than the file. */
#include "core/openapi/document.h"

#include "core/base/text.h"
#include "core/base/utf8.h"

#include <yaml.h>

enum { NODE_WEIGHT = 16 };

/* A node, with what it would amount to if its aliases were written out. */
typedef struct {
    const Doc *doc;
    size_t weight;
    int height;
} Node;

typedef struct {
    Pool *pool, *scratch;
    const char *path;
    Error *error;
    yaml_parser_t parser;
    yaml_event_t event;
    Map anchors; /* to Node */
    size_t aliased;
} Reader;

static bool advance(Reader *reader)
{
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event))
        return true;
    if (!parser->problem)
        memory_exhausted();
    int line = (int)parser->problem_mark.line + 1;
    const char *text = (const char *)parser->input.string.start;
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++)
        line += text[i] == '\n';
    /* An unclosed quote or bracket is noticed late, and mended where it opens. */
    if (text_has(parser->context, "flow") || text_has(parser->context, "quoted") ||
        text_has(parser->context, "simple key"))
        line = (int)parser->context_mark.line + 1;
    return error_at(reader->error, reader->path, line, "not valid YAML: %s%s%s", parser->problem,
                    parser->context ? " " : "", parser->context ? parser->context : "");
}

static Location here(const Reader *reader)
{
    return (Location){reader->path, (int)reader->event.start_mark.line + 1};
}

/* A decimal number. One with a leading zero, such as a postal code, stays text. */
static bool is_number(const char *text)
{
    static const char digits[] = "0123456789";
    text += *text == '-' || *text == '+';
    size_t count = strspn(text, digits);
    if (count > 1 && *text == '0')
        return false;
    text += count;
    if (*text == '.') {
        count += strspn(text + 1, digits);
        text += 1 + strspn(text + 1, digits);
    }
    if (count && (*text == 'e' || *text == 'E')) {
        text += 1 + (text[1] == '-' || text[1] == '+');
        count = strspn(text, digits);
        text += count;
    }
    return count && !*text;
}

static DocKind scalar_kind(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
        text_is((const char *)event->data.scalar.tag, YAML_STR_TAG))
        return DOC_STRING;
    if (!*text || text_is(text, "~") || text_is_nocase(text, "null"))
        return DOC_NULL;
    if (text_is_nocase(text, "true") || text_is_nocase(text, "false"))
        return DOC_BOOL;
    return is_number(text) ? DOC_NUMBER : DOC_STRING;
}

static bool too_deep(Reader *reader)
{
    return error_at(reader->error, reader->path, here(reader).line, "nested more than %d levels deep",
                    DOC_DEEPEST);
}

static bool read_alias(Node *node, Reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Node *anchored = map_get(&reader->anchors, name);
    if (!anchored)
        return error_at(reader->error, reader->path, here(reader).line,
                        "not valid YAML: the alias *%s has no finished anchor above it", name);
    *node = *anchored;
    reader->aliased += node->weight;
    if (reader->aliased > DOC_MOST_ALIASED)
        return error_at(reader->error, reader->path, here(reader).line,
                        "its aliases expand to more than %d MB", DOC_MOST_ALIASED >> 20);
    return depth + node->height <= DOC_DEEPEST || too_deep(reader);
}

static void merge_map(Reader *reader, Doc *map, Map *present, const Doc *from)
{
    VEC_EACH (entry, doc_as(from, DOC_MAP)->entries) {
        if (map_get(present, entry->key))
            continue;
        map_put(reader->scratch, present, entry->key, entry->value);
        vec_push(reader->pool, &map->entries, *entry);
    }
}

/* A map's own keys win over merged ones, and an earlier merged map over a later one. */
static void merge(Reader *reader, Doc *map, const Doc *sources)
{
    Map present = {0};
    VEC_EACH (entry, map->entries)
        map_put(reader->scratch, &present, entry->key, entry->value);
    VEC_EACH (source, sources->entries) {
        merge_map(reader, map, &present, source->value);
        VEC_EACH (item, doc_as(source->value, DOC_LIST)->entries)
            merge_map(reader, map, &present, item->value);
    }
}

static bool read_node(Node *node, Reader *reader, int depth);

/* Reads the entry that starts at the current event. */
static bool read_entry(DocEntry *entry, Node *parent, Reader *reader, int depth)
{
    Node child = {0};
    entry->line = here(reader).line;
    if (parent->doc->kind == DOC_MAP) {
        if (!read_node(&child, reader, depth) || !advance(reader))
            return false;
        entry->key = child.doc->text;
        parent->weight += child.weight;
        if (!child.doc->text)
            return error_at(
                reader->error, reader->path, entry->line,
                "not valid here: a key is a list or a map; put text that starts with { in quotes");
    }
    if (!read_node(&child, reader, depth))
        return false;
    entry->value = child.doc;
    parent->weight += child.weight;
    if (child.height >= parent->height)
        parent->height = child.height + 1;
    return true;
}

static bool read_collection(Node *node, Reader *reader, DocKind kind, int depth)
{
    Doc *doc = doc_new(reader->pool, kind, here(reader));
    doc->in_line = kind == DOC_LIST && reader->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    Doc merged = {0};
    *node = (Node){doc, NODE_WEIGHT, 1};
    if (depth >= DOC_DEEPEST)
        return too_deep(reader);
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT || reader->event.type == YAML_SEQUENCE_END_EVENT) {
            if (merged.entries.count)
                merge(reader, doc, &merged);
            if (kind == DOC_MAP)
                doc_close_map(reader->pool, doc);
            return true;
        }
        DocEntry entry = {0};
        if (!read_entry(&entry, node, reader, depth + 1))
            return false;
        Doc *owner = text_is(entry.key, "<<") && entry.value->kind >= DOC_LIST ? &merged : doc;
        vec_push(reader->pool, &owner->entries, entry);
    }
    return false;
}

static const char *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                  : event->data.sequence_start.anchor);
}

/* Reads the node that starts at the current event, and stops on its last one. */
static bool read_node(Node *node, Reader *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(node, reader, depth);
    const char *anchor = pool_strdup(reader->scratch, anchor_of(event));
    if (event->type == YAML_SCALAR_EVENT) {
        Doc *doc = doc_new(reader->pool, scalar_kind(event), here(reader));
        doc->text = pool_strdup(reader->pool, (const char *)event->data.scalar.value);
        *node = (Node){doc, NODE_WEIGHT + event->data.scalar.length, 0};
    } else if (!read_collection(node, reader, event->type == YAML_MAPPING_START_EVENT ? DOC_MAP : DOC_LIST,
                                depth)) {
        return false;
    }
    if (anchor)
        map_put(reader->scratch, &reader->anchors, anchor, pool_copy(reader->scratch, node, sizeof *node));
    return true;
}

/* The first document that is not empty. */
static const Doc *read_stream(Reader *reader)
{
    while (advance(reader)) {
        Node node = {0};
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return doc_new(reader->pool, DOC_NULL, (Location){reader->path, 1});
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (!advance(reader) || !read_node(&node, reader, 0) || !advance(reader))
            return NULL;
        /* Text after the document is an error that only the next event shows. */
        if (node.doc && node.doc->kind != DOC_NULL)
            return advance(reader) ? node.doc : NULL;
    }
    return NULL;
}

const Doc *doc_parse_yaml(Pool *pool, const char *path, const char *text, size_t size, Error *error)
{
    Reader reader = {.pool = pool, .scratch = pool_new(), .path = pool_strdup(pool, path), .error = error};
    const char *repaired = utf8_repair(reader.scratch, text, size);
    if (!yaml_parser_initialize(&reader.parser))
        memory_exhausted();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)repaired, strlen(repaired));
    const Doc *doc = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    pool_free(reader.scratch);
    return doc;
}
