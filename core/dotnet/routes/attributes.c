#include "core/dotnet/routes/attributes.h"

/* The constructor that takes those arguments, or NULL. */
static const CsMember *constructor_for(CsProgram *program, const CsType *type, const CsNodes *arguments)
{
    size_t given = 0;
    VEC_EACH (argument, *arguments)
        given += (*argument)->op != CS_OP_ASSIGN;
    const CsMember *found = NULL;
    VEC_EACH (decl, type->parts)
        found = (*decl)->primary ? (*decl)->primary : found;
    const CsSymbols *constructors = cs_members(program, type, type->name);
    VEC_EACH (symbol, *constructors)
        if (!found || symbol->member->parameters.count == given)
            found = symbol->member;
    return found;
}

/* Follows constructors up to the framework's attribute, and takes the arguments that reach it. */
static void climb(Attribute *attribute, const Typed *type)
{
    static const CsNodes none;
    Reader *reader = attribute->frame->reader;
    const Typed *root = typed_root(reader, type);
    if (!root || !text_ends(root->name, "Attribute") || text_is(root->name, "Attribute"))
        return;
    attribute->name = pool_strndup(reader->pool, root->name, strlen(root->name) - strlen("Attribute"));
    for (int step = 0; type->source && step < DEEPEST_CALL; step++) {
        const CsMember *constructor = constructor_for(reader->program, type->source, attribute->arguments);
        const CsNode *chained = constructor ? constructor->initializer : NULL;
        if (chained) {
            Frame *frame = frame_of_member(reader, type, type, constructor);
            frame->caller = attribute->frame;
            frame->arguments = attribute->arguments;
            attribute->frame = frame;
        }
        attribute->arguments = chained ? &chained->list : &none;
        if (!chained || chained->a->kind == CS_BASE)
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
        Attribute attribute = {item->type->name, &item->arguments, outside, item->type,
                               frame_location(frame, item->line)};
        const CsType *source = cs_resolve(reader->program, frame->scope, item->type);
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
