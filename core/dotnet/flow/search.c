#include "core/dotnet/flow/machine.h"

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
