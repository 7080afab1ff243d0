#include "core/openapi/media.h"

#include "core/base/text.h"

const char *media_bare(Pool *pool, const char *media_type)
{
    return media_type ? pool_strndup(pool, media_type, strcspn(media_type, "; ")) : NULL;
}

bool media_is_json(const char *media_type)
{
    return text_ends_nocase(media_type, "/json") || text_ends_nocase(media_type, "+json") ||
           text_has_nocase(media_type, "json;");
}

bool problem_has_status(const Schema *schema)
{
    if (!schema || !schema->members.count)
        return true;
    VEC_EACH (member, schema->members)
        if (text_is(member->name, "status"))
            return !member->schema || member->schema->type != SCHEMA_STRING;
    return false;
}
