#include "core/dotnet/projects/xml.h"

#include "core/base/str.h"
#include "core/base/text.h"

#include <ctype.h>
#include <expat.h>

enum { DEEPEST_NESTING = 256 };

typedef struct {
    XmlElement *element;
    size_t text_start; /* where its character data begins in Reader.characters */
} OpenElement;

typedef struct {
    Pool *pool;
    XML_Parser parser;
    VEC(OpenElement) open;
    Str characters;
    const XmlElement *root;
    bool too_deep;
} Reader;

static size_t event_start(const Reader *reader)
{
    return (size_t)XML_GetCurrentByteIndex(reader->parser);
}

static size_t event_end(const Reader *reader)
{
    return event_start(reader) + (size_t)XML_GetCurrentByteCount(reader->parser);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Reader *reader = context;
    Pool *pool = reader->pool;
    XmlElement *element = POOL_NEW(pool, XmlElement);
    element->name = pool_strdup(pool, name);
    element->line = (int)XML_GetCurrentLineNumber(reader->parser);
    element->start = event_start(reader);
    element->content_start = event_end(reader);
    for (; *attributes; attributes += 2)
        vec_push(pool, &element->attributes,
                 (XmlAttribute){pool_strdup(pool, attributes[0]), pool_strdup(pool, attributes[1])});
    if (reader->open.count)
        vec_push(pool, &vec_last(&reader->open).element->children, element);
    else
        reader->root = element;
    vec_push(pool, &reader->open, (OpenElement){element, reader->characters.length});
    if (reader->open.count > DEEPEST_NESTING) {
        reader->too_deep = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Reader *reader = context;
    const OpenElement open = reader->open.items[--reader->open.count];
    const char *text = str_text(&reader->characters);
    size_t from = open.text_start, to = reader->characters.length;
    while (from < to && isspace((unsigned char)text[from]))
        from++;
    while (from < to && isspace((unsigned char)text[to - 1]))
        to--;
    open.element->text = from < to ? pool_strndup(reader->pool, text + from, to - from) : "";
    open.element->content_end = event_start(reader);
    open.element->end = event_end(reader);
    reader->characters.length = open.text_start;
}

static void on_characters(void *context, const char *text, int length)
{
    str_add_bytes(&((Reader *)context)->characters, text, (size_t)length);
}

/* The same length of text in ASCII: what is not UTF-8 in a project file is a comment or an author's name. */
static const char *as_ascii(Pool *pool, const Text *text)
{
    char *copy = pool_copy(pool, text->data, text->size);
    for (size_t i = 0; i < text->size; i++)
        if ((unsigned char)copy[i] >= 0x80)
            copy[i] = '?';
    return copy;
}

static const XmlElement *parse(Pool *pool, const char *data, size_t size, const char *path, Error *error)
{
    /* The text is UTF-8 by now, whatever its declaration says. */
    Reader reader = {.pool = pool, .parser = XML_ParserCreate("UTF-8")};
    if (!reader.parser)
        memory_exhausted();
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_characters);
    const bool parsed = XML_Parse(reader.parser, data, (int)size, XML_TRUE) == XML_STATUS_OK;
    const int line = (int)XML_GetCurrentLineNumber(reader.parser);
    if (reader.too_deep)
        error_at(error, path, line, "elements are nested more than %d deep", DEEPEST_NESTING);
    else if (!parsed)
        error_at(error, path, line, "broken XML: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    str_done(&reader.characters);
    return parsed ? reader.root : NULL;
}

const XmlElement *xml_parse(Pool *pool, const Text *text, const char *path, Error *error)
{
    Error first = {0};
    const XmlElement *root = parse(pool, text->data, text->size, path, &first);
    error_done(&first);
    return root ? root : parse(pool, as_ascii(pool, text), text->size, path, error);
}

const char *xml_attribute(const XmlElement *element, const char *name)
{
    if (!element)
        return NULL;
    VEC_EACH (attribute, element->attributes)
        if (text_is_nocase(attribute->name, name))
            return attribute->value;
    return NULL;
}

const XmlElement *xml_child(const XmlElement *element, const char *name)
{
    if (!element)
        return NULL;
    VEC_EACH (child, element->children)
        if (text_is_nocase((*child)->name, name))
            return *child;
    return NULL;
}
