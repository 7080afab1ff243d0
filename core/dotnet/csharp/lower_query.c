/* A query over one source, as the calls that the compiler makes of it. */
#include "core/dotnet/csharp/lower.h"

static const char *method_of(const Phrase *clause)
{
    return clause->rule == RULE_where_clause      ? "Where"
           : clause->rule == RULE_order_by_clause ? "OrderBy"
           : clause->rule == RULE_select_clause   ? "Select"
                                                  : NULL;
}

static const CsNode *function_of(const Lowering *lowering, const Phrase *clause, const char *variable)
{
    CsNode *lambda = lower_node(lowering, CS_LAMBDA, clause);
    CsMember function = {.kind = CS_METHOD,
                         .body = lower_expression(lowering, clause->child),
                         .owner = lowering->owner,
                         .line = lambda->line,
                         .start = lambda->start,
                         .end = lambda->end};
    vec_push(lowering->pool, &function.parameters, (CsParameter){.name = variable});
    lambda->function = pool_copy(lowering->pool, &function, sizeof function);
    return lambda;
}

static CsNode *call_for(const Lowering *lowering, const Phrase *from, const Phrase *clause,
                        const CsNode *source)
{
    CsNode *method = lower_node(lowering, CS_MEMBER, &(Phrase){.first = from->first, .last = clause->first});
    CsNode *call = lower_node(lowering, CS_CALL, &(Phrase){.first = from->first, .last = clause->last});
    CsNode *argument = lower_node(lowering, CS_ARGUMENT, clause);
    method->target = source;
    method->text = method_of(clause);
    argument->value = function_of(lowering, clause, lower_name(lowering, child_in(from, FIELD_name)));
    call->callee = method;
    call->line = method->line = argument->line;
    lower_append(lowering, call, argument);
    return call;
}

CsNode *lower_query(const Lowering *lowering, const Phrase *phrase)
{
    enum { MOST_CLAUSES = 32 };
    const Phrase *from = phrase->child;
    unsigned clauses = 0;
    if (!child_in(from, FIELD_name) || from->broken)
        return NULL;
    for (const Phrase *clause = from->next; clause; clause = clause->next)
        if (!method_of(clause) || !clause->child || clause->broken || ++clauses > MOST_CLAUSES)
            return NULL;
    CsNode *query = lower_expression(lowering, last_child(from));
    for (const Phrase *clause = from->next; clause; clause = clause->next)
        query = call_for(lowering, from, clause, query);
    return query;
}
