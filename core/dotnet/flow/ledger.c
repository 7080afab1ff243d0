#include "core/dotnet/flow/trace.h"

const char void_unawaited[] = "the task that asserts it is never awaited";
static const char void_tautology[] = "the assertion holds whatever the result is";

static bool is_about_result(const Claim *claim)
{
    return claim->probe->verification;
}

/* Whether a path that takes `assumed` for granted steers around the failure of `claim`. */
static bool avoids(const Guard *guard, const Claim *assumed, const Claim *claim)
{
    if (assumed->probe != claim->probe)
        return false;
    if (is_about_result(claim))
        return claim->kind == CLAIM_CONFORMS && assumed->kind != CLAIM_DEVIATES;
    if (claim->facet == FACET_STATUS)
        return assumed->kind == CLAIM_SUCCESS || assumed->kind == CLAIM_STATUS ||
               (assumed->kind == CLAIM_FAILURE && claim->code >= 400) ||
               (guard->ends_test && assumed->excluded && claim->kind == CLAIM_STATUS);
    if (assumed->kind == CLAIM_NOT_NULL)
        return assumed->facet == claim->facet &&
               (claim->facet != FACET_HEADER || assumed->path == claim->path ||
                text_is_nocase(assumed->header, claim->header));
    if (claim->kind == CLAIM_HEADER)
        return assumed->kind == CLAIM_HEADER && text_is_nocase(assumed->header, claim->header);
    return claim->kind == CLAIM_CONTENT_TYPE && assumed->kind == CLAIM_CONTENT_TYPE;
}

static bool has_kind(const Claims *claims, const Probe *probe, ClaimKind kind)
{
    VEC_EACH (claim, *claims)
        if (claim->probe == probe && claim->kind == kind)
            return true;
    return false;
}

static Escapes escapes_here(const Machine *m)
{
    Escapes escapes = m->trace ? m->trace->skips : (Escapes){0};
    VEC_EACH (guard, m->guards)
        if (guard->at.path && !condition_has_claims(guard->condition))
            escapes = (Escapes){.count = escapes.count + 1, .at = guard->at};
    escapes.asserted = true;
    return escapes;
}

static void enter(Machine *m, Claim claim, Location at, const char *voided)
{
    const Facet facet = is_about_result(&claim) ? FACET_RESULT : claim.facet;
    Entry entry = {claim, at,
                   claim.probe->overwritten & 1U << facet ? "the test overwrites Success before it asserts it"
                                                          : voided,
                   .escapes = escapes_here(m), .is_unconditional = m->branch == 0};
    VEC_EACH (guard, m->guards) {
        const Claims *assumed = &guard->condition->when_true;
        if (has_kind(assumed, claim.probe, CLAIM_DEVIATES) && claim.kind == CLAIM_CONFORMS) {
            entry.unproved_guards.count =
                0; /* it is reached on failure, whatever else was tested on the way */
            break;
        }
        /* `if (!IsSuccessStatusCode) Assert.Equal(OK, StatusCode)` lets every success pass. */
        if (claim.kind == CLAIM_STATUS && claim.code / 100 == 2 &&
            has_kind(assumed, claim.probe, CLAIM_FAILURE))
            entry.claim.kind = CLAIM_SUCCESS;
        VEC_EACH (taken, *assumed)
            if (taken->probe == claim.probe && taken->facet == FACET_STATUS && claim.facet != FACET_STATUS) {
                vec_push(m->pool, &entry.given, *taken);
            } else if (avoids(guard, taken, &claim)) {
                vec_push(m->pool, &entry.unproved_guards, *taken);
                entry.guarded_at = guard->at;
            }
    }
    vec_push(m->pool, &m->ledger, entry);
}

void ledger_assert(Machine *m, const Condition *condition, Location at)
{
    VEC_EACH (claim, condition->when_true)
        enter(m, *claim, at, NULL);
    VEC_EACH (claim, condition->mentions)
        if (claim->kind == CLAIM_CONFORMS && !has_kind(&condition->when_true, claim->probe, CLAIM_CONFORMS))
            enter(m, *claim, at, void_tautology);
}

void ledger_claim(Machine *m, Claim claim)
{
    enter(m, claim, machine_here(m), NULL);
}

Span ledger_since(const Machine *m, uint32_t from)
{
    return (Span){from, m->ledger.count};
}

void ledger_void(Machine *m, Span span, const char *reason)
{
    for (uint32_t i = span.from; i < span.to; i++)
        if (!m->ledger.items[i].voided)
            m->ledger.items[i].voided = reason;
}

void ledger_restore(Machine *m, Span span, const char *reason)
{
    for (uint32_t i = span.from; i < span.to; i++)
        if (m->ledger.items[i].voided == reason)
            m->ledger.items[i].voided = NULL;
}

const Condition *ledger_condition(Machine *m, Span span)
{
    Condition *condition = POOL_NEW(m->pool, Condition);
    for (uint32_t i = span.from; i < span.to; i++) {
        const Entry *entry = &m->ledger.items[i];
        if (!entry->voided && entry->unproved_guards.count == 0)
            vec_push(m->pool, &condition->when_true, entry->claim);
    }
    return condition;
}

static bool implies(const Claim *claim, const Claim *need)
{
    if (claim->probe != need->probe)
        return false;
    switch (need->kind) {
    case CLAIM_NOT_NULL:
        return claim->kind == CLAIM_NOT_NULL &&
               (claim->path == need->path ||
                (claim->facet == FACET_CONTENT_TYPE && need->facet == claim->facet));
    case CLAIM_SUCCESS:
        return claim->kind == CLAIM_SUCCESS || (claim->kind == CLAIM_STATUS && claim->code / 100 == 2);
    case CLAIM_FAILURE:
        return claim->kind == CLAIM_FAILURE || claim->code >= 400;
    case CLAIM_HEADER:
        return claim->kind == CLAIM_HEADER && text_is_nocase(claim->header, need->header);
    case CLAIM_OTHER:
        return claim->kind == CLAIM_OTHER && claim->path == need->path && claim->excluded == need->excluded;
    default:
        return claim->kind == need->kind && claim->code == need->code;
    }
}

/* Whether the entry pins the status of a success, so that with one that pins a failure's no code slips
 * through. */
static bool pins_the_other_arm(const Entry *other, const Claim *need)
{
    return need->kind == CLAIM_FAILURE && !other->voided && other->claim.kind == CLAIM_STATUS &&
           has_kind(&other->unproved_guards, need->probe, CLAIM_SUCCESS);
}

static bool guards_are_proved(const Entry *entry)
{
    VEC_EACH (need, entry->unproved_guards) {
        bool met = false;
        VEC_EACH (other, need->probe->entries)
            met |= ((*other)->holds && implies(&(*other)->claim, need)) || pins_the_other_arm(*other, need);
        if (!met)
            return false;
    }
    return true;
}

/* Whether a test that pins one status can never take a path that assumes `given`. */
static bool rules_out(const Claim *pinned, const Claim *given)
{
    if (pinned->kind != CLAIM_SUCCESS && (pinned->kind != CLAIM_STATUS || !pinned->code))
        return false;
    const bool succeeds = pinned->kind == CLAIM_SUCCESS || pinned->code < 300;
    if (given->excluded)
        return given->excluded == pinned->code;
    if (given->kind == CLAIM_STATUS && given->code)
        return pinned->code ? pinned->code != given->code : given->code >= 300;
    return given->kind == (succeeds ? CLAIM_FAILURE : CLAIM_SUCCESS);
}

static bool is_reachable(const Entry *entry)
{
    VEC_EACH (given, entry->given)
        VEC_EACH (other, given->probe->entries)
            if (!(*other)->voided && (*other)->is_unconditional && rules_out(&(*other)->claim, given))
                return false;
    return true;
}

void ledger_settle(Machine *m)
{
    VEC_EACH (entry, m->ledger)
        vec_push(m->pool, &entry->claim.probe->entries, entry);
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (entry, m->ledger)
            if (!entry->holds && !entry->voided && guards_are_proved(entry) && is_reachable(entry))
                entry->holds = changed = true;
    }
}
