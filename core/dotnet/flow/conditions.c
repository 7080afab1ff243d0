/* The algebra of conditions: which claims follow from one being true, and which from its being false. */
#include "core/dotnet/flow/machine.h"
#include "core/dotnet/flow/outside.h"

enum { MOST_CLAIMS = 64 };

static const Condition known[] = {[MAYBE] = {.truth = MAYBE}, [NO] = {.truth = NO}, [YES] = {.truth = YES}};

Claim claim_about(const Part *part, ClaimKind kind)
{
    return (Claim){part->probe, kind, part->facet, .header = part->header, .path = part->path};
}

const Condition *condition_known(Truth truth)
{
    return &known[truth];
}

static Condition *condition_new(Machine *m, Truth truth)
{
    Condition *condition = POOL_NEW(m->pool, Condition);
    condition->truth = truth;
    return condition;
}

static bool same_claim(const Claim *a, const Claim *b)
{
    return a->probe == b->probe && a->kind == b->kind && a->facet == b->facet && a->code == b->code &&
           a->excluded == b->excluded && (a->kind != CLAIM_HEADER || text_is_nocase(a->header, b->header)) &&
           (a->kind != CLAIM_NOT_NULL || a->path == b->path);
}

static void add_claim(Machine *m, Claims *claims, Claim claim)
{
    VEC_EACH (present, *claims)
        if (same_claim(present, &claim))
            return;
    if (claim.probe && claims->count < MOST_CLAIMS)
        vec_push(m->pool, claims, claim);
}

static Claims both(Machine *m, Claims a, Claims b)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    a.capacity = a.count;
    VEC_EACH (claim, b)
        add_claim(m, &a, *claim);
    return a;
}

static bool is_success(const Claim *claim)
{
    return claim->kind == CLAIM_SUCCESS || (claim->code >= 200 && claim->code < 300);
}

/* What is still known of a probe when only one of two claims about it is. */
static Claim weaker(const Claim *a, const Claim *b)
{
    Claim claim = *a;
    if (same_claim(a, b))
        return claim;
    claim.excluded = 0;
    if (a->facet == FACET_STATUS && b->facet == FACET_STATUS) {
        const bool fails = (a->code >= 400 || a->kind == CLAIM_FAILURE) && !is_success(b);
        claim.kind = is_success(a) && is_success(b) ? CLAIM_SUCCESS : CLAIM_STATUS_NAMED;
        claim.code = fails && b->kind != CLAIM_FAILURE ? a->code : 0;
        if (fails && !claim.code)
            claim.kind = CLAIM_FAILURE;
    } else if (a->kind >= CLAIM_FILLED && a->kind <= CLAIM_PROBLEM && b->kind >= CLAIM_FILLED &&
               b->kind <= CLAIM_PROBLEM) {
        claim.kind = a->kind < b->kind ? a->kind : b->kind;
    } else {
        claim.kind = CLAIM_OTHER;
    }
    return claim;
}

static Claims one_of(Machine *m, const Claims *a, const Claims *b)
{
    Claims claims = {0};
    VEC_EACH (left, *a)
        VEC_EACH (right, *b)
            if (left->probe == right->probe)
                add_claim(m, &claims, weaker(left, right));
    return claims;
}

const Condition *condition_of_claims(Machine *m, Claim when_true, Claim when_false)
{
    Condition *condition = condition_new(m, MAYBE);
    add_claim(m, &condition->when_true, when_true);
    add_claim(m, &condition->when_false, when_false);
    return condition;
}

bool condition_has_claims(const Condition *condition)
{
    return condition->when_true.count || condition->when_false.count || condition->mentions.count;
}

static Claims outcomes_among(Machine *m, const Claims *claims)
{
    Claims kept = {0};
    VEC_EACH (claim, *claims)
        if (claim->kind == CLAIM_FAILURE || claim->kind >= CLAIM_CONFORMS || claim->code)
            add_claim(m, &kept, *claim);
    return kept;
}

const Condition *condition_of_outcomes(Machine *m, const Condition *condition)
{
    const Condition kept = {
        MAYBE, outcomes_among(m, &condition->when_true), outcomes_among(m, &condition->when_false), {0}};
    return condition_has_claims(&kept) ? pool_copy(m->pool, &kept, sizeof kept) : NULL;
}

const Condition *condition_not(Machine *m, const Condition *condition)
{
    static const Truth opposite[] = {[MAYBE] = MAYBE, [NO] = YES, [YES] = NO};
    if (!condition_has_claims(condition))
        return &known[opposite[condition->truth]];
    Condition *negation = condition_new(m, opposite[condition->truth]);
    negation->when_true = condition->when_false;
    negation->when_false = condition->when_true;
    negation->mentions = condition->mentions;
    return negation;
}

const Condition *condition_or(Machine *m, const Condition *a, const Condition *b)
{
    if (a->truth == NO || b->truth == NO)
        return a->truth == NO ? b : a;
    const Truth truth = a->truth == YES || b->truth == YES ? YES : MAYBE;
    if (!condition_has_claims(a) && !condition_has_claims(b))
        return &known[truth];
    Condition *either = condition_new(m, truth);
    either->mentions = both(m, both(m, a->mentions, b->mentions), both(m, a->when_true, b->when_true));
    if (truth == MAYBE) {
        either->when_true = one_of(m, &a->when_true, &b->when_true);
        either->when_false = both(m, a->when_false, b->when_false);
    }
    return either;
}

const Condition *condition_and(Machine *m, const Condition *a, const Condition *b)
{
    return condition_not(m, condition_or(m, condition_not(m, a), condition_not(m, b)));
}

const Condition *condition_either(Machine *m, const Condition *a, const Condition *b)
{
    if (!a || !b)
        return a ? a : b;
    Condition *either = condition_new(m, a->truth == b->truth ? a->truth : MAYBE);
    either->when_true = both(m, a->when_true, b->when_true);
    either->when_false = both(m, a->when_false, b->when_false);
    either->mentions = both(m, a->mentions, b->mentions);
    return either;
}

const Condition *condition_unsure(Machine *m, const Condition *condition)
{
    return condition_either(m, condition, &known[MAYBE]);
}

const Condition *value_as_condition(Machine *m, const Value *value)
{
    const Condition *joined = NULL;
    switch (value->kind) {
    case V_BOOL:
        return &known[value->truth ? YES : NO];
    case V_CONDITION:
        return value->condition;
    case V_PART:
        return part_examined(m, value->part);
    case V_CHOICE:
        VEC_EACH (option, value->options)
            joined = condition_either(m, joined, value_as_condition(m, *option));
        return joined ? joined : &known[MAYBE];
    default:
        return &known[MAYBE];
    }
}

const Value *condition_as_value(Machine *m, const Condition *condition)
{
    if (!condition_has_claims(condition))
        return condition->truth == MAYBE ? UNKNOWN : value_bool(condition->truth == YES);
    Value *value = value_new(m, V_CONDITION);
    value->condition = condition;
    return value;
}
