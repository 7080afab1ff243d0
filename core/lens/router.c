#include "core/lens/router.h"

#include "core/base/map.h"
#include "core/base/str.h"
#include "core/base/text.h"

#include <ctype.h>
#include <stdlib.h>

enum { SEGMENTS_MAX = 64 };

/* How well a segment is met, best first. */
typedef enum { FIT_LITERAL = 1, FIT_MIXED, FIT_CONSTRAINED, FIT_PARAMETER, FIT_GUESSED, FIT_CATCH_ALL } Fit;

typedef struct {
    const char *shape; /* in small letters, with a HOLE for each parameter */
    const char *constraints;
    ConstraintCheck *accepts;
    Fit fit;
    bool optional;
} Segment;
typedef VEC(Segment) Segments;

typedef struct {
    const char *method;
    void *value;
} Leaf;

typedef struct Node Node;
struct Node {
    Segment segment;
    Map children; /* a literal by its shape; the others by a key that no request has */
    VEC(Node *) literals, others;
    VEC(Leaf) leaves;
};

struct Router {
    Pool *pool;
    Node root;
};

typedef struct {
    Pool *pool;
    const char *method;
    Strings segments;
    bool guess;
    char fits[SEGMENTS_MAX + 1], best[SEGMENTS_MAX + 1]; /* a Fit for each segment, so strcmp() ranks them */
    bool ambiguous;
    RouterMatch match;
} Search;

/* A segment as routing compares it: without its percent escapes, in small letters. */
static const char *folded(Pool *pool, const char *segment)
{
    char *text = pool_strdup(pool, segment), *out = text;
    for (const char *at = text; *at; at++) {
        const bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        const long code = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        const bool decodes = code >= ' ' && code != '/';
        *out++ = (char)tolower(decodes ? (int)code : (unsigned char)*at);
        at += decodes ? 2 : 0;
    }
    *out = '\0';
    return text;
}

/* Past the parameter that opens at `text`. Braces inside one are doubled, so they balance. */
static const char *parameter_end(const char *text)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (depth == 0)
            return text + 1;
    }
    return text;
}

/* Fills in what a lone parameter's `inside`, such as "id:int?", says. */
static void read_parameter(Segment *segment, char *inside)
{
    char *closed = strrchr(inside, ')');
    char *tail = strpbrk(closed ? closed : inside, "?=");
    if (tail)
        *tail = '\0';
    const char *colon = strchr(inside, ':');
    segment->constraints = colon ? colon + 1 : NULL;
    segment->fit = *inside == '*' ? FIT_CATCH_ALL : colon ? FIT_CONSTRAINED : FIT_PARAMETER;
    segment->optional = tail || *inside == '*';
}

static Segment read_segment(Pool *pool, const char **cursor)
{
    const char *start = *cursor, *at = start;
    Str shape = {0};
    for (; *at && *at != '/'; at = *at == '{' ? parameter_end(at) : at + 1)
        str_add_bytes(&shape, *at == '{' ? HOLE : at, 1);
    *cursor = at;

    Segment segment = {.shape = folded(pool, str_text(&shape))};
    str_done(&shape);
    if (!text_is(segment.shape, HOLE))
        segment.fit = text_has(segment.shape, HOLE) ? FIT_MIXED : FIT_LITERAL;
    else if (*start == '{' && at - start >= 2)
        read_parameter(&segment, pool_strndup(pool, start + 1, (size_t)(at - start) - 2));
    else
        segment.fit = FIT_PARAMETER;
    return segment;
}

static Segments read_template(Pool *pool, const char *template)
{
    Segments segments = {0};
    while (*(template += strspn(template, "/"))) {
        const Segment segment = read_segment(pool, &template);
        vec_push(pool, &segments, segment);
    }
    return segments;
}

static Node *child_for(Pool *pool, Node *parent, const Segment *segment)
{
    const bool literal = segment->fit == FIT_LITERAL;
    const char *key = literal ? segment->shape
                              : pool_format(pool, "/%d%d%s/%s", segment->fit, segment->optional,
                                            segment->shape, segment->constraints ? segment->constraints : "");
    Node *child = map_get(&parent->children, key);
    if (child)
        return child;
    child = POOL_NEW(pool, Node);
    child->segment = *segment;
    map_put(pool, &parent->children, key, child);
    if (literal)
        vec_push(pool, &parent->literals, child);
    else
        vec_push(pool, &parent->others, child);
    return child;
}

/* Whether `text` is `pattern` with some text in place of each HOLE. */
static bool fills(const char *pattern, const char *text)
{
    const char *after_hole = NULL, *resume = NULL;
    while (*text) {
        if (*pattern == *HOLE) {
            after_hole = ++pattern;
            resume = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_hole) {
            pattern = after_hole;
            text = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, HOLE)] == '\0';
}

static bool takes(const Search *search, const Segment *segment, const char *text)
{
    if (text_has(text, HOLE))
        return segment->fit != FIT_MIXED || fills(segment->shape, text) || fills(text, segment->shape);
    if (segment->fit == FIT_MIXED)
        return fills(segment->shape, text);
    return !segment->constraints || !segment->accepts ||
           segment->accepts(search->pool, segment->constraints, text);
}

static const Leaf *leaf_for(const Node *node, const char *method)
{
    if (!method)
        return node->leaves.count == 1 ? node->leaves.items : NULL;
    const Leaf *any = NULL;
    VEC_EACH (leaf, node->leaves) {
        if (text_is(leaf->method, method))
            return leaf;
        if (!leaf->method && !any)
            any = leaf;
    }
    return any;
}

/* Weighs a template that takes the whole path, having met `depth` segments. */
static void arrive(Search *search, const Node *node, size_t depth)
{
    const Leaf *leaf = leaf_for(node, search->method);
    if (!leaf) {
        if (node->leaves.items && !search->match.elsewhere)
            search->match.elsewhere = node->leaves.items->value;
        return;
    }
    search->fits[depth] = '\0';
    const int order = search->match.value ? strcmp(search->fits, search->best) : -1;
    if (order == 0 && leaf->value != search->match.value && strchr(search->fits, FIT_GUESSED))
        search->ambiguous = true;
    if (order >= 0)
        return;
    memcpy(search->best, search->fits, depth + 1);
    search->ambiguous = false;
    search->match.value = leaf->value;
    search->match.catch_all = node->segment.fit == FIT_CATCH_ALL;
}

static void descend(Search *search, const Node *node, size_t depth);

static void enter(Search *search, const Node *child, size_t depth, Fit fit)
{
    search->fits[depth] = (char)fit;
    if (fit == FIT_CATCH_ALL)
        arrive(search, child, depth + 1);
    else
        descend(search, child, depth + 1);
}

static void descend_literals(Search *search, const Node *node, size_t depth)
{
    const char *text = search->segments.items[depth];
    const size_t known = strcspn(text, HOLE);
    /* What follows the last segment's text, as in "/orders" + filter, is most likely a query. */
    const bool last = depth + 1 == search->segments.count && !text[known + strspn(text + known, HOLE)];
    if (!text[known] || last) {
        const Node *same = map_get(&node->children, pool_strndup(search->pool, text, known));
        if (same)
            enter(search, same, depth, FIT_LITERAL);
    }
    if (text[known] && search->guess)
        VEC_EACH (child, node->literals)
            if (fills(text, (*child)->segment.shape))
                enter(search, *child, depth, FIT_GUESSED);
}

static void descend(Search *search, const Node *node, size_t depth)
{
    const bool ended = depth >= search->segments.count;
    if (ended)
        arrive(search, node, depth);
    else
        descend_literals(search, node, depth);
    if (depth >= SEGMENTS_MAX)
        return;
    VEC_EACH (child, node->others) {
        const Segment *segment = &(*child)->segment;
        const size_t judged = segment->fit == FIT_CATCH_ALL ? search->segments.count - 1 : depth;
        if (ended ? !segment->optional : !takes(search, segment, search->segments.items[judged]))
            continue;
        /* A value that is wholly unknown is likelier a parameter than a parameter with its affixes. */
        const bool guessed =
            !ended && segment->fit == FIT_MIXED && text_is(search->segments.items[depth], HOLE);
        enter(search, *child, depth, guessed ? FIT_GUESSED : segment->fit);
    }
}

Router *router_new(Pool *pool)
{
    Router *router = POOL_NEW(pool, Router);
    router->pool = pool;
    return router;
}

const Router *router_borrow(Pool *pool, const Router *router)
{
    Router *copy = pool_copy(pool, router, sizeof *router);
    copy->pool = pool;
    return copy;
}

void router_add(Router *router, const char *method, const char *template, ConstraintCheck *accepts,
                void *value)
{
    const Segments segments = read_template(router->pool, template);
    Node *node = &router->root;
    VEC_EACH (segment, segments) {
        segment->accepts = accepts;
        node = child_for(router->pool, node, segment);
    }
    vec_push(router->pool, &node->leaves, (Leaf){method, value});
}

RouterMatch router_match(const Router *router, const char *method, const char *path, bool guess)
{
    Pool *pool = router->pool;
    Search search = {.pool = pool, .method = method, .guess = guess};
    search.segments = text_split(pool, folded(pool, path), '/');
    if (search.segments.count <= SEGMENTS_MAX)
        descend(&search, &router->root, 0);
    if (search.ambiguous)
        return (RouterMatch){0};
    search.match.anchored = strchr(search.best, FIT_LITERAL) != NULL;
    return search.match;
}

const char *template_shape(Pool *pool, const char *template)
{
    const Segments segments = read_template(pool, template);
    Str shape = {0};
    VEC_EACH (segment, segments) {
        str_add_char(&shape, '/');
        str_add(&shape, segment->shape);
    }
    return segments.count ? str_finish(&shape, pool) : "/";
}
