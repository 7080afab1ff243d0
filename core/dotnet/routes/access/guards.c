/* Follows a request through a filter or middleware of the service's own. */
#include "core/dotnet/routes/access/conditions.h"
#include "core/dotnet/routes/access/protection.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/rules.h"

static Holds truth_is(bool holds)
{
    return holds ? HOLDS_YES : HOLDS_NO;
}

static Holds opposite(Holds truth)
{
    return truth ? truth_is(truth == HOLDS_NO) : truth;
}

static bool has_metadata(const Visit *visit, const char *type)
{
    VEC_EACH (attribute, *visit->attributes) {
        const CsNode *given =
            text_is(attribute->name, "WithMetadata") ? argument_in(attribute->arguments, 0, NULL) : NULL;
        const char *name = given && given->kind == CS_NEW && given->type ? given->type->name
                           : attribute->type                             ? attribute->type->name
                                                                         : attribute->name;
        const char *rest =
            text_after(type, name) ? text_after(type, name) : text_after(text_after(type, "I"), name);
        if (rest && (!*rest || text_among(rest, "Attribute Data Metadata")))
            return true;
    }
    return false;
}

static Holds truth_about_route(const Visit *visit, const Check *check)
{
    const char *actual = check->credential.reads == READS_PATH ? visit->route->path : visit->route->method;
    if (check->kind == CHECK_PRESENT)
        return HOLDS_YES;
    const Strings texts = texts_of(check->right);
    if (!actual || !texts.count)
        return HOLDS_MAYBE;
    VEC_EACH (text, texts)
        if (check->kind == CHECK_STARTS ? text_starts_nocase(actual, *text) : text_is_nocase(actual, *text))
            return HOLDS_YES;
    /* It may be sought anywhere in the path. */
    VEC_EACH (text, texts)
        if (check->kind != CHECK_STARTS && strlen(*text) > 1 && text_has_nocase(actual, *text))
            return HOLDS_MAYBE;
    return HOLDS_NO;
}

/* What a function returns, where the branches before it are all decided. `done` says that it returns here. */
static Holds truth_returned(const Visit *visit, Expression code, bool *done)
{
    const CsNode *node = code.node;
    Holds truth = HOLDS_MAYBE;
    if (node && node->kind == CS_BLOCK) {
        for (size_t i = 0; i < node->list.count && !*done; i++)
            truth = truth_returned(visit, (Expression){node->list.items[i], code.frame}, done);
    } else if (node && node->kind == CS_IF) {
        const Holds taken = holds_for(visit, (Expression){node->condition, code.frame});
        *done = !taken;
        if (taken)
            truth = truth_returned(
                visit, (Expression){taken == HOLDS_YES ? node->then : node->otherwise, code.frame}, done);
    } else if (node && (node->kind == CS_RETURN || !node->statement) && node->kind != CS_DECLARE) {
        *done = true;
        truth = holds_for(visit, (Expression){node->kind == CS_RETURN ? node->value : node, code.frame});
    }
    return truth;
}

static Holds truth_of_function(const Visit *visit, Frame *function)
{
    return truth_returned(visit, (Expression){cs_body(function->member), function}, &(bool){false});
}

static Holds truth_of_check(const Visit *visit, const Check *check)
{
    if (check->kind == CHECK_BOTH || check->kind == CHECK_EITHER) {
        const Holds decisive = truth_is(check->kind == CHECK_EITHER);
        const Holds left = holds_for(visit, check->left), right = holds_for(visit, check->right);
        return left == decisive || right == decisive ? decisive : left == right ? left : HOLDS_MAYBE;
    }
    if (check->kind == CHECK_UNKNOWN || check->kind == CHECK_TRUE)
        return check->kind == CHECK_TRUE ? HOLDS_YES : HOLDS_MAYBE;
    if (check->kind == CHECK_RESULT)
        return truth_of_function(visit, check->function);
    if (check->credential.reads == READS_METADATA)
        return truth_is(has_metadata(visit, check->credential.name));
    if (check->credential.reads >= READS_PATH)
        return truth_about_route(visit, check);
    if (visit->by == BY_PLAIN_USER && check->kind == CHECK_SIGNED_IN)
        return HOLDS_YES;
    const bool may_be_usual =
        visit->by == BY_PLAIN_USER && check->kind == CHECK_PRESENT && check->credential.reads != READS_HEADER;
    return visit->by == BY_ANYONE || may_be_usual ? HOLDS_MAYBE : HOLDS_NO;
}

Holds holds_for(const Visit *visit, Expression condition)
{
    const Check check = check_of(condition);
    const Holds truth = truth_of_check(visit, &check);
    return check.negated ? opposite(truth) : truth;
}

bool guard_applies(const Guard *guard, const Visit *visit)
{
    return !guard->when || truth_of_function(visit, guard->when) != HOLDS_NO;
}

typedef struct {
    const Visit *visit;
    Refusals *met;
    bool *succeeds; /* where a call of Succeed is sought, and not refusals */
    bool doubtful;  /* under a condition that is not decided */
} Passage;

/* Whether the request is sure to get no further than this code. `block` is the one that holds it. */
static bool pass_through(Passage passage, Expression code, const CsNode *block)
{
    const CsNode *node = code.node;
    const CsNode *choice = choice_in(node);
    if (!node)
        return false;
    if (choice) {
        const Holds truth = holds_for(passage.visit, (Expression){choice->condition, code.frame});
        passage.doubtful |= !truth;
        const bool first =
            truth == HOLDS_NO || pass_through(passage, (Expression){choice->then, code.frame}, choice->then);
        const bool second =
            truth == HOLDS_YES ||
            pass_through(passage, (Expression){choice->otherwise, code.frame}, choice->otherwise);
        return first && second;
    }
    if (node->kind == CS_TRY)
        return pass_through(passage, (Expression){node->attempt, code.frame}, node->attempt);
    if (node->kind == CS_BLOCK) {
        VEC_EACH (statement, node->list)
            if (pass_through(passage, (Expression){*statement, code.frame}, node))
                return true;
        return false;
    }
    if (passage.succeeds) {
        *passage.succeeds |= node_names(node, "Succeed");
        return node->kind == CS_RETURN || node->kind == CS_THROW;
    }
    Refusal refusal = refusal_in(code);
    if (!refusal.found)
        return node->kind == CS_RETURN || hands_on(code.frame, node);
    const Refusal with_body = refusal_in((Expression){block, code.frame});
    refusal = with_body.answer.status == refusal.answer.status ? with_body : refusal;
    /* Only a 401 is taken to be about the caller, whatever its condition. */
    if (!passage.doubtful || passage.visit->by != BY_NOBODY || refusal.answer.status == 401)
        vec_push(code.frame->reader->pool, passage.met, refusal);
    return true;
}

bool may_succeed(const Visit *visit, Frame *handler)
{
    bool succeeds = false;
    pass_through((Passage){visit, .succeeds = &succeeds}, (Expression){cs_body(handler->member), handler},
                 NULL);
    return succeeds;
}

static Refusals refusals_met(const Guard *guard, const Visit *visit)
{
    Refusals met = {0};
    const CsNode *body = cs_body(guard->frame->member);
    pass_through((Passage){visit, .met = &met}, (Expression){body, guard->frame}, body);
    return met;
}

Refusal guard_refusal(const Guard *guard, const Visit *visit)
{
    const Visit anonymous = visit_by(visit, BY_NOBODY);
    const Refusals met = refusals_met(guard, &anonymous);
    return met.count ? met.items[0] : (Refusal){0};
}

void guard_add_refusals(Refusals *refusals, const Guard *guard, const Visit *visit)
{
    const Refusals met = refusals_met(guard, visit);
    VEC_EACH (refusal, met)
        if (refusal->answer.status == 401 || refusal->answer.status == 403)
            vec_push(guard->frame->reader->pool, refusals, *refusal);
}
