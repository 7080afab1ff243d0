#include "core/dotnet/changes/headers.h"

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/detail.h"
#include "core/dotnet/routes/schemas.h"

/* Helpers that are handed the response lie near the handler. */
enum { DEEPEST_HELPER = 2 };

typedef struct {
    Pool *pool;
    Route *route;
} Search;

static bool is_response_headers(Expression expression)
{
    expression = expression_behind(expression);
    const CsNode *node = expression.node;
    return node && node->kind == CS_MEMBER && text_is(node->text, "Headers") &&
           (text_is(name_of(node->target), "Response") ||
            typed_is(typed_of((Expression){node->target, expression.frame}), "HttpResponse"));
}

/* The framework's own names are spelled without their hyphens: `ETag`, `HeaderNames.RetryAfter`. */
static const char *standard_name(Pool *pool, const char *member)
{
    return text_is(member, "ETag") ? "ETag" : separated_words(pool, member, '-');
}

static const char *name_given(Pool *pool, Expression name)
{
    const char *text = text_of(name);
    if (text && !text_has(text, HOLE))
        return pool_strdup(pool, text);
    return name.node && name.node->kind == CS_MEMBER && text_is(name_of(name.node->target), "HeaderNames")
               ? standard_name(pool, name.node->text)
               : NULL;
}

static const char *header_set(Pool *pool, Expression at)
{
    const CsNode *node = at.node;
    const CsNode *access = node->kind == CS_ASSIGN ? node->left : node->kind == CS_CALL ? node->callee : NULL;
    if (!access || (access->kind != CS_INDEX && access->kind != CS_MEMBER) ||
        (node->kind == CS_CALL && !text_among(access->text, "Add TryAdd Append")) ||
        !is_response_headers((Expression){access->target, at.frame}))
        return NULL;
    if (node->kind == CS_ASSIGN && access->kind == CS_MEMBER)
        return standard_name(pool, access->text);
    const CsNodes *arguments = node->kind == CS_CALL ? &node->list : &access->list;
    return name_given(pool, (Expression){argument_in(arguments, 0, "key"), at.frame});
}

static bool note_header(void *context, const Place *place)
{
    const Search *search = context;
    const char *name = header_set(search->pool, place->at);
    if (name)
        vec_push(search->pool, &search->route->headers,
                 (ResponseHeader){name, .at = frame_location(place->at.frame, place->at.node->line)});
    return true;
}

void headers_add(Pool *pool, Route *route)
{
    Pool *scratch = pool_new();
    Frame *handler = route_source(scratch, route).frame;
    if (handler)
        walk_reached_within(DEEPEST_HELPER, handler, note_header, &(Search){pool, route});
    pool_free(scratch);
}
