#include "core/dotnet/routes/attributes.h"

/* Follows constructors up to the framework's attribute, and takes the arguments that reach it. */
static void climb(Attribute *attribute, const Typed *type)
{
    static const CsNodes none;
    Reader *reader = attribute->frame->reader;
    const Typed *root = typed_root(reader, type);
    const char *name = root ? text_before(reader->pool, root->name, "Attribute") : NULL;
    if (!name || !*name)
        return;
    attribute->name = name;
    for (int step = 0; type->source && step < DEEPEST_CALL; step++) {
        Frame *constructor = frame_of_constructor(attribute->frame, type, attribute->arguments);
        const CsNode *chained = constructor ? constructor->member->initializer : NULL;
        if (chained)
            attribute->frame = constructor;
        attribute->arguments = chained ? &chained->list : &none;
        if (!chained || chained->callee->kind == CS_BASE)
            type = typed_base(reader, type);
    }
}

void attributes_append(Attributes *attributes, Frame *frame, const CsAttributes *written)
{
    Reader *reader = frame->reader;
    if (!written->count)
        return;
    /* Without the member, so that no name in an argument makes its body be parsed. */
    Frame *outside = frame_new(reader, frame->scope, NULL);
    outside->owner = frame->owner;
    VEC_EACH (item, *written) {
        const CsType *source = cs_resolve(reader->program, frame->scope, item->type);
        Attribute attribute = {item->type->name,
                               &item->arguments,
                               outside,
                               item->type,
                               frame_location(frame, item->line),
                               .source = source,
                               .written = &item->arguments};
        if (source)
            climb(&attribute, typed_of_source(reader->pool, source));
        vec_push(reader->pool, attributes, attribute);
    }
}

void attributes_append_type(Attributes *attributes, Reader *reader, const Typed *type)
{
    VEC_EACH (decl, type->source->parts) {
        Frame frame = {.reader = reader, .scope = {type->source->project, *decl}, .owner = type};
        attributes_append(attributes, &frame, &(*decl)->attributes);
    }
}

const Attribute *attribute_find(const Attributes *attributes, const char *names)
{
    VEC_EACH (attribute, *attributes)
        if (text_among(attribute->name, names))
            return attribute;
    return NULL;
}

Expression attribute_argument(const Attribute *attribute, int position, const char *name)
{
    return attribute ? (Expression){argument_in(attribute->arguments, position, name), attribute->frame}
                     : (Expression){0};
}
