#include "core/dotnet/changes/envelopes.h"

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/detail.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/schemas.h"

/* A factory such as `ApiResponse.Ok(dto)` may stand behind a helper of the controller. */
enum { DEEPEST_FILLING = 2 };

typedef struct {
    const Schema *envelope;
    const char *member;
    const Typed *content;
    bool varies; /* it is given several types, or one that is not known */
} Filling;

/* The type of the object whose member the assignment sets. */
static const Typed *owner_of(const Place *assignment)
{
    const CsNode *target = assignment->at.node->left;
    const Place *list = assignment->parent;
    if (target->kind == CS_MEMBER)
        return typed_of((Expression){target->target, assignment->at.frame});
    return list && list->parent && list->at.node->kind == CS_LIST ? typed_of(list->parent->at)
                                                                  : typed_of_self(assignment->at.frame);
}

static bool note_filling(void *context, const Place *place)
{
    Filling *filling = context;
    const CsNode *node = place->at.node;
    if (node->kind != CS_ASSIGN || !text_is(name_of(node->left), filling->member))
        return true;
    const Typed *owner = owner_of(place);
    const Expression value = expression_behind((Expression){node->right, place->at.frame});
    if (!owner || !text_is(owner->name, filling->envelope->type_name) || value.node->kind == CS_NULL)
        return true;
    const Typed *type = typed_of(value);
    filling->varies |= !type || (filling->content && !typed_agree(type, filling->content));
    filling->content = type;
    return true;
}

static bool is_open(const SchemaMember *member)
{
    const Schema *schema = member->schema;
    return schema && schema->type == SCHEMA_ANY && !schema->unknown && !schema->alternatives.count;
}

static void open_member(Pool *pool, const Route *route, RouteResponse *response, uint32_t place)
{
    const RouteSource source = route_source(pool, route);
    Filling filling = {response->schema, .member = response->schema->members.items[place].code_name};
    if (source.frame)
        walk_reached_within(DEEPEST_FILLING, source.frame, note_filling, &filling);
    if (!filling.content || filling.varies)
        return;
    Schema *envelope = schema_copy(pool, response->schema);
    envelope->members.items[place].schema =
        schema_of(source.frame->reader, source.style, AS_RESPONSE, filling.content);
    response->schema = envelope;
}

void envelopes_open(Pool *pool, Route *route)
{
    VEC_EACH (response, route->responses)
        for (uint32_t i = 0;
             response->status < 300 && response->schema && i < response->schema->members.count; i++)
            if (is_open(&response->schema->members.items[i]))
                open_member(pool, route, response, i);
}
