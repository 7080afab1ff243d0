#include "core/dotnet/flow/machine.h"

const CsNode *node_find(const CsNode *node, bool (*matches)(const CsNode *node, const char *text),
                        const char *text)
{
    if (!node || matches(node, text))
        return node;
    const CsNode *children[] = {node->a, node->b, node->c,
                                node->kind == CS_LAMBDA ? cs_body(node->function) : NULL};
    const CsNode *found = NULL;
    for (size_t i = 0; i < COUNT_OF(children) && !found; i++)
        found = node_find(children[i], matches, text);
    for (uint32_t i = 0; i < node->list.count && !found; i++)
        found = node_find(node->list.items[i], matches, text);
    return found;
}

const CsAttribute *attribute_among(const CsAttributes *attributes, const char *names)
{
    VEC_EACH (attribute, *attributes)
        if (attribute->type && text_among(attribute->type->name, names))
            return attribute;
    return NULL;
}

const CsNode *body_to_search(const Machine *m, const CsMember *member)
{
    lookups_note_code(m->lookups, member->owner);
    return cs_body(member);
}
