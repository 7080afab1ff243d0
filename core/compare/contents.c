/* A body in each of its media types. */
#include "core/base/text.h"
#include "core/compare/comparer.h"
#include "core/openapi/media.h"

static bool covers(const char *range, const char *media)
{
    return text_is(range, "*/*") || text_is_nocase(range, media) ||
           (text_ends(range, "/*") && !strncmp(range, media, strlen(range) - 1)) ||
           (text_is(range, "application/*+json") && text_ends_nocase(media, "+json"));
}

static const Content *content_for(Pool *pool, const Contents *contents, const char *media_type)
{
    const char *wanted = media_bare(pool, media_type);
    const Content *ranged = NULL;
    VEC_EACH (content, *contents) {
        const char *type = media_bare(pool, content->media_type);
        if (text_is_nocase(type, wanted))
            return content;
        if (!ranged && (covers(type, wanted) || covers(wanted, type)))
            ranged = content;
    }
    return ranged;
}

static Flow flow_of(const Comparer *comparer, const Subject *body, const Content *content)
{
    return (body->part == PART_RESPONSE_BODY) != comparer->reversed ? FLOW_RESPONSE
           : text_has_nocase(content->media_type, "form-")          ? FLOW_TEXT
                                                                    : FLOW_REQUEST;
}

static const char *media_types(Pool *pool, const Contents *contents)
{
    Strings types = {0};
    VEC_EACH (content, *contents)
        vec_push(pool, &types, content->media_type);
    return text_join(pool, &types, " or ");
}

static void note_media(Comparer *comparer, const Subject *body, Verb verb, Impact impact, const char *words)
{
    Subject subject = *body;
    subject.part = body->part == PART_RESPONSE_BODY ? PART_RESPONSE_MEDIA : PART_REQUEST_MEDIA;
    note_difference(comparer, &subject, &(Note){verb, impact, .words = words}, NULL);
}

/* Returns how many of the old media types are still there. */
static size_t compare_shared(Comparer *comparer, const Subject *body, const Contents *old,
                             const Contents *new)
{
    size_t shared = 0;
    VEC_EACH (content, *old) {
        const Content *kept = content_for(comparer->scratch, new, content->media_type);
        if (kept)
            compare_schemas(comparer, body, content->schema, kept->schema, flow_of(comparer, body, kept));
        shared += kept != NULL;
    }
    return shared;
}

void compare_contents(Comparer *comparer, const Subject *body, const Contents *old, const Contents *new,
                      bool doubt)
{
    Pool *pool = comparer->scratch;
    const Impact lost = doubt ? IMPACT_UNKNOWN : IMPACT_BREAKING;
    if (!compare_shared(comparer, body, old, new)) {
        note_media(comparer, body, VERB_CHANGED, lost,
                   changed_words(comparer, media_types(pool, old), media_types(pool, new)));
        if (media_is_json(old->items->media_type) && media_is_json(new->items->media_type))
            compare_schemas(comparer, body, old->items->schema, new->items->schema,
                            flow_of(comparer, body, new->items));
        return;
    }
    /* Contracts list whatever a client could negotiate, of which the source shows only the usual one. */
    if (comparer->drift)
        return;
    VEC_EACH (content, *old)
        if (!content_for(pool, new, content->media_type))
            note_media(comparer, body, VERB_REMOVED, lost,
                       pool_format(pool, "can no longer be %s", content->media_type));
    VEC_EACH (content, *new)
        if (!content_for(pool, old, content->media_type))
            note_media(comparer, body, VERB_ADDED, IMPACT_HARMLESS,
                       pool_format(pool, "can now be %s", content->media_type));
}
