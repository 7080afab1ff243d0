/* An XML document as a tree of elements: project files, solutions and test results. */
#pragma once

#include "core/repo/snapshot.h"

typedef struct {
    const char *name, *value;
} XmlAttribute;

typedef struct XmlElement XmlElement;
struct XmlElement {
    const char *name; /* as written, with any prefix */
    const char *text; /* its own character data, trimmed; never NULL */
    VEC(XmlAttribute) attributes;
    VEC(const XmlElement *) children;
    int line;
    /* Byte offsets into the Text. For <Empty />, the last three are equal. */
    size_t start;         /* of its `<` */
    size_t content_start; /* just past its start tag */
    size_t content_end;   /* of its end tag's `<` */
    size_t end;           /* just past its end tag */
};

/* The root element. `path` only names the document in an error. */
const XmlElement *xml_parse(Pool *pool, const Text *text, const char *path, Error *error);

/* Names are matched in any letter case. A missing one, or a NULL element, gives NULL. */
const char *xml_attribute(const XmlElement *element, const char *name);
const XmlElement *xml_child(const XmlElement *element, const char *name);
