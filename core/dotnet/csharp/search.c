#include "core/dotnet/csharp/search.h"

#include "core/base/text.h"

void walk_nodes(const CsNode *node, bool (*visit)(void *context, const CsNode *node), void *context)
{
    if (!node || !visit(context, node))
        return;
    if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION)
        walk_nodes(cs_body(node->function), visit, context);
    walk_nodes(node->first, visit, context);
    VEC_EACH (item, node->list)
        walk_nodes(*item, visit, context);
    walk_nodes(node->second, visit, context);
    walk_nodes(node->third, visit, context);
}

typedef struct {
    bool (*matches)(const CsNode *node, const char *text);
    const char *text;
    CsKind kind; /* where there is no `matches` */
    const CsNode *found;
} Search;

static bool try_node(void *context, const CsNode *node)
{
    Search *search = context;
    if (!search->found &&
        (search->matches ? search->matches(node, search->text) : node->kind == search->kind))
        search->found = node;
    return !search->found;
}

const CsNode *node_find(const CsNode *node, bool (*matches)(const CsNode *node, const char *text),
                        const char *text)
{
    Search search = {.matches = matches, .text = text};
    walk_nodes(node, try_node, &search);
    return search.found;
}

const CsNode *node_of_kind(const CsNode *node, CsKind kind)
{
    Search search = {.kind = kind};
    walk_nodes(node, try_node, &search);
    return search.found;
}

bool node_is_member(const CsNode *node, const char *names)
{
    return node->kind == CS_MEMBER && text_among(node->text, names);
}

const char *name_of(const CsNode *node)
{
    if (node && node->kind == CS_CALL)
        node = node->callee;
    return node && (node->kind == CS_NAME || node->kind == CS_MEMBER) ? node->text : NULL;
}

const CsNode *argument_in(const CsNodes *arguments, int position, const char *name)
{
    if (!arguments)
        return NULL;
    VEC_EACH (argument, *arguments)
        if (text_is((*argument)->text, name))
            return (*argument)->value;
    const bool there = position >= 0 && (size_t)position < arguments->count;
    return there && !arguments->items[position]->text ? arguments->items[position]->value : NULL;
}
