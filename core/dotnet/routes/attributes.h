/* Attributes, with their arguments where they can be evaluated. */
#pragma once

#include "core/dotnet/routes/typed.h"

/* An attribute of the repository stands as the one without source that it derives from. */
typedef struct {
    const char *name; /* without "Attribute" */
    const CsNodes *arguments;
    Frame *frame;
    const CsTypeRef *type;
    Location at;
    const CsNode
        *call; /* of a convention such as `.RequireAuthorization()`, which has no `type`; else NULL */
    const CsType *source;   /* of an attribute of the repository; else NULL */
    const CsNodes *written; /* its arguments where it is used; NULL for a convention */
} Attribute;
typedef VEC(Attribute) Attributes;

void attributes_append(Attributes *attributes, Frame *frame, const CsAttributes *written);

/* Those of all the type's own parts. */
void attributes_append_type(Attributes *attributes, Reader *reader, const Typed *type);

/* The first with one of those space-separated names, or NULL. */
const Attribute *attribute_find(const Attributes *attributes, const char *names);

/* As argument_in(); `attribute` may be NULL. */
Expression attribute_argument(const Attribute *attribute, int position, const char *name);
