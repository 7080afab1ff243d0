/* Handlers that need a user, although their route takes anyone. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/scaffold/callers/people.h"

enum { DEEPEST_HELPER = 3 };

static bool throws_for_null(const CsNode *node)
{
    return node && node->kind == CS_BINARY && node->op == CS_OP_COALESCE && node->right->kind == CS_THROW;
}

bool is_relied_on(const Place *found)
{
    const CsNode *user = found->parent ? found->parent->at.node : NULL;
    if (text_among(name_of(found->at.node), "Single First") || throws_for_null(user))
        return true;
    if (user && user->kind == CS_ARGUMENT)
        return text_among(name_of(found->parent->parent->at.node),
                          "Parse FindByIdAsync FindByNameAsync FindByEmailAsync");
    return user && user->kind == CS_MEMBER && text_is(user->text, "Value") &&
           (!user->conditional || (found->parent->parent && throws_for_null(found->parent->parent->at.node)));
}

typedef struct {
    bool found;
    bool checks; /* an earlier statement looks whether there is a user */
} Reliance;

static bool find_check(void *context, const CsNode *node)
{
    ((Reliance *)context)->checks |= text_among(name_of(node), "IsAuthenticated User Identity Claims");
    return true;
}

static bool holds_without_claim(Expression condition)
{
    const CsNode *node = condition.node;
    if (node->kind == CS_BINARY && node->op == CS_OP_OR)
        return holds_without_claim((Expression){node->left, condition.frame});
    const Check check = check_of(condition);
    return check.kind == CHECK_PRESENT && check.negated && check.credential.reads == READS_CLAIM;
}

/* `if (claim is null) throw …;` */
static bool throws_without_claim(Expression choice)
{
    const CsNode *then = choice.node->then;
    if (then && then->kind == CS_BLOCK && then->list.count)
        then = vec_last(&then->list);
    return then && then->kind == CS_THROW &&
           holds_without_claim((Expression){choice.node->condition, choice.frame});
}

static bool find_reliance(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    const bool may_be_skipped = node->kind == CS_IF || node->kind == CS_CONDITIONAL || node->kind == CS_TRY ||
                                (node->kind == CS_BINARY && !throws_for_null(node));
    Reliance *reliance = context;
    reliance->found |= !reliance->checks && node->kind == CS_CALL &&
                       credential_at(place->at).reads == READS_CLAIM && is_relied_on(place);
    reliance->found |= !reliance->checks && node->kind == CS_IF && throws_without_claim(place->at);
    if (node->kind == CS_IF)
        walk_nodes(node->condition, find_check, reliance);
    return !may_be_skipped && !reliance->found && place->at.frame->depth < DEEPEST_HELPER;
}

bool counts_on_user(Frame *handler)
{
    Reliance reliance = {0};
    if (handler->reader->settings->security->schemes.count)
        walk_reached(handler, find_reliance, &reliance);
    return reliance.found;
}
