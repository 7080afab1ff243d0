/* Looking through one syntax tree. */
#pragma once

#include "core/dotnet/csharp/syntax.h"

/* Calls visit() on the node and all that it holds, lambdas and local functions included, but not on what a
 * node holds if that gave false. The node may be NULL. */
void walk_nodes(const CsNode *node, bool (*visit)(void *context, const CsNode *node), void *context);

/* The first of those nodes that matches; or NULL. */
const CsNode *node_find(const CsNode *node, bool (*matches)(const CsNode *node, const char *text),
                        const char *text);

/* The first of those nodes that is of that kind; or NULL. */
const CsNode *node_of_kind(const CsNode *node, CsKind kind);

/* Whether it is a member access with one of the space-separated names. It serves node_find(). */
bool node_is_member(const CsNode *node, const char *names);

/* The name that a call, a member access or a simple name ends with; else NULL. */
const char *name_of(const CsNode *node);

/* The value of the argument with that name, or else of the one at that position; or NULL. A negative position
 * or a NULL name matches nothing. */
const CsNode *argument_in(const CsNodes *arguments, int position, const char *name);
