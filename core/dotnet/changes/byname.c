#include "core/dotnet/changes/byname.h"

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/detail.h"
#include "core/dotnet/routes/schemas.h"

#define BODY_READERS "Body BodyReader Form ReadFormAsync ReadFromJsonAsync"

/* Helpers that are handed the response lie near the handler. */
enum { DEEPEST_HELPER = 2 };

typedef struct {
    Pool *pool;
    Route *route;
    ReadByName read;
} Search;

/* `Request.Query`, for the owner "Request" and the part "Query". */
static bool is_part(Expression expression, const char *owner, const char *part)
{
    expression = expression_behind(expression);
    const CsNode *node = expression.node;
    if (!node || node->kind != CS_MEMBER || !text_is(node->text, part))
        return false;
    const Typed *type = typed_of((Expression){node->target, expression.frame});
    return type ? text_is(text_after(type->name, "Http"), owner) : text_is(name_of(node->target), owner);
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
        !is_part((Expression){access->target, at.frame}, "Response", "Headers"))
        return NULL;
    if (node->kind == CS_ASSIGN && access->kind == CS_MEMBER)
        return standard_name(pool, access->text);
    const CsNodes *arguments = node->kind == CS_CALL ? &node->list : &access->list;
    return name_given(pool, (Expression){argument_in(arguments, 0, "key"), at.frame});
}

/* The name that `part[name]` or `part.TryGetValue(name, …)` asks for; or NULL. */
static const char *name_asked(Pool *pool, const Place *part)
{
    const Place *use = part->parent;
    if (use && use->at.node->kind == CS_MEMBER && text_among(use->at.node->text, "TryGetValue ContainsKey"))
        use = use->parent;
    return use && (use->at.node->kind == CS_INDEX || use->at.node->kind == CS_CALL)
               ? name_given(pool, (Expression){argument_in(&use->at.node->list, 0, "key"), use->at.frame})
               : NULL;
}

static bool has_parameter(const Route *route, const Parameter *parameter)
{
    VEC_EACH (other, route->parameters)
        if (other->place == parameter->place && text_is_nocase(other->name, parameter->name))
            return true;
    return false;
}

static void add_query(Search *search, Expression at, const char *name)
{
    const Parameter parameter = {name, IN_QUERY, .at = frame_location(at.frame, at.node->line)};
    if (!name)
        search->read.more = true;
    else if (!has_parameter(search->route, &parameter))
        vec_push(search->pool, &search->route->parameters, parameter);
}

static void add_header(Search *search, const char *name)
{
    if (name)
        vec_push(search->pool, &search->read.headers, text_lower(search->pool, name));
}

static bool note_use(void *context, const Place *place)
{
    Search *search = context;
    Pool *pool = search->pool;
    const Expression at = place->at;
    const char *name = header_set(pool, at);
    if (name)
        vec_push(pool, &search->route->headers,
                 (ResponseHeader){name, .at = frame_location(at.frame, at.node->line)});
    else if (at.node->kind == CS_NEW)
        VEC_EACH (argument, at.node->list)
            search->read.more |=
                typed_is(typed_of((Expression){(*argument)->value, at.frame}), "HttpContext HttpRequest");
    else if (at.node->kind == CS_MEMBER && text_among(at.node->text, BODY_READERS))
        search->read.body |= is_part(at, "Request", at.node->text);
    else if (at.node->kind == CS_MEMBER && is_part(at, "Request", "Query"))
        add_query(search, at, name_asked(pool, place));
    else if (at.node->kind == CS_MEMBER && is_part(at, "Request", "Headers"))
        add_header(search, name_asked(pool, place));
    return true;
}

ReadByName byname_read(Reader *keeper, Route *route)
{
    Search search = {keeper->pool, .route = route};
    Pool *scratch = pool_new();
    Frame *handler = route_source_with(scratch, keeper, route).frame;
    if (handler)
        walk_reached_within(DEEPEST_HELPER, handler, note_use, &search);
    pool_free(scratch);
    return search.read;
}

void byname_keep_inputs(Pool *pool, const Route *old, Route *new, const ReadByName *read)
{
    static const Schema unseen = {.nullable = true, .unknown = "the handler may read it by itself"};
    if (old->request && !new->request && (read->body || read->more)) {
        new->request = &unseen;
        new->request_media_type = old->request_media_type;
        new->request_optional = old->request_optional;
    }
    VEC_EACH (parameter, old->parameters) {
        const bool is_read = read->more || (parameter->place == IN_HEADER &&
                                            strings_have(&read->headers, text_lower(pool, parameter->name)));
        if (is_read && parameter->place != IN_PATH && !has_parameter(new, parameter))
            vec_push(pool, &new->parameters,
                     (Parameter){parameter->name, parameter->place, .schema = &unseen, .at = new->at});
    }
}
