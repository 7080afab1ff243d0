/* Which branches can be taken. */
#include "core/dotnet/csharp/conditions.h"

bool tests_validity(bool *valid, const CsNode *condition)
{
    const bool negates = (condition->kind == CS_UNARY && condition->op == CS_OP_NOT) ||
                         ((condition->kind == CS_BINARY || condition->kind == CS_IS) &&
                          condition->op != CS_OP_NOT_EQUAL && condition->second->kind == CS_FALSE);
    if (negates || condition->kind == CS_AWAIT) {
        const bool tests = tests_validity(valid, condition->first);
        *valid ^= negates;
        return tests;
    }
    *valid = true;
    return (condition->kind == CS_MEMBER && text_is(condition->text, "IsValid")) ||
           text_among(name_of(condition), "TryValidate TryValidateAsync TryValidateModel TryValidateObject");
}

static void add_branch(Branches *branches, const Frame *frame, const CsNode *body, Way way)
{
    way.conditional = true;
    vec_push(frame->reader->pool, branches, (Branch){body, way});
}

static Branches branches_of_test(Expression choice, Way way)
{
    const CsNode *node = choice.node;
    const Supposition before = supposition_now(choice.frame->reader);
    const Certainty holds = certainty_of((Expression){node->condition, choice.frame});
    bool valid = false;
    const bool validates = node->condition && tests_validity(&valid, node->condition);
    Branches branches = {0};
    Way taken = way_since(way, choice.frame->reader, &before), other = taken;
    taken.invalid |= validates && !valid;
    other.invalid |= validates && valid;
    if (holds != NEVER)
        add_branch(&branches, choice.frame, node->then, taken);
    if (holds != ALWAYS)
        add_branch(&branches, choice.frame, node->otherwise, other);
    return branches;
}

static Branches branches_of_switch(Expression choice, Way way)
{
    const CsNode *node = choice.node;
    Reader *reader = choice.frame->reader;
    const Supposition before = supposition_now(reader);
    const CsNode *otherwise = NULL;
    Branches branches = {0};
    VEC_EACH (arm, node->list) {
        const CsNode *pattern = (*arm)->label;
        /* `default:` comes last wherever it stands. */
        if (!pattern || (pattern->kind == CS_PATTERN_TYPE && pattern->conditional && !(*arm)->guard)) {
            otherwise = (*arm)->result;
            continue;
        }
        Certainty taken = certainty_of_match((Expression){node->subject, choice.frame}, pattern);
        if (taken != NEVER && (*arm)->guard)
            taken =
                certainty_joined(CS_OP_AND, taken, certainty_of((Expression){(*arm)->guard, choice.frame}));
        if (taken != NEVER)
            add_branch(&branches, choice.frame, (*arm)->result, way_since(way, reader, &before));
        if (taken == ALWAYS)
            return branches;
    }
    if (otherwise || node->kind == CS_SWITCH_STATEMENT)
        add_branch(&branches, choice.frame, otherwise, way_since(way, reader, &before));
    return branches;
}

/* Where the supposed exception is thrown inside, only the clause that catches it runs. */
static Branches branches_of_try(Expression choice, Way way)
{
    Reader *reader = choice.frame->reader;
    Supposition *supposition = reader->supposition;
    const bool thrown = supposition && supposition->thrown && outcome_passes(reader, choice.node);
    Branches branches = {0};
    if (!thrown)
        vec_push(reader->pool, &branches, (Branch){choice.node->attempt, way});
    way.caught = true;
    way.decided |= thrown;
    VEC_EACH (clause, choice.node->list) {
        Certainty taken = !thrown ? PERHAPS
                          : (*clause)->type
                              ? value_has_type(supposition->made, typed_bind(choice.frame, (*clause)->type))
                              : ALWAYS;
        if (thrown && taken != NEVER && (*clause)->condition)
            taken = certainty_joined(CS_OP_AND, taken,
                                     certainty_of((Expression){(*clause)->condition, choice.frame}));
        if (taken != NEVER)
            add_branch(&branches, choice.frame, (*clause)->body, way);
        if (taken == ALWAYS)
            break;
    }
    return branches;
}

Branches branches_of(Expression choice, Way way)
{
    const CsKind kind = choice.node->kind;
    if (kind == CS_TRY)
        return branches_of_try(choice, way);
    return kind == CS_IF || kind == CS_CONDITIONAL ? branches_of_test(choice, way)
                                                   : branches_of_switch(choice, way);
}
