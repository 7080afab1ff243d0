/* Answers that move from one status to another in the source, where the statuses alone need not show it: a
 * 422 that joins the 400 which the framework gives anyway. */
#include "core/base/text.h"
#include "core/compare/comparer.h"
#include "core/lens/facts.h"

/* How many places give the status for that cause. */
static int ways_to(const Route *route, int status, ResponseCause cause)
{
    int ways = 0;
    VEC_EACH (sent, route->responses)
        if (sent->status == status && sent->causes & cause)
            ways += cause == CAUSE_CODE && sent->origins.count ? (int)sent->origins.count : 1;
    return ways;
}

static int growth(const Route *old, const Route *new, int status, ResponseCause cause)
{
    return ways_to(new, status, cause) - ways_to(old, status, cause);
}

/* It takes just as many new places to tell a move from two edits, unless one status gives way to a new one.
 */
static const RouteResponse *heir_of(const Route *old, const Route *new, int status, ResponseCause cause)
{
    const int lost = -growth(old, new, status, cause);
    const bool gone = !ways_to(new, status, cause);
    if (lost <= 0 || (!gone && cause == CAUSE_BINDING))
        return NULL;
    VEC_EACH (sent, new->responses) {
        const int gained = sent->causes & cause ? growth(old, new, sent->status, cause) : 0;
        if (gained == lost ? gone || !sent->implied || (cause == CAUSE_CODE && sent->status != 500)
                           : gone && gained > 0 && !ways_to(old, sent->status, cause))
            return sent;
    }
    return NULL;
}

/* Without its refusal, the same request against the same store gets another answer. */
static bool note_lost_refusal(Comparer *comparer, const Subject *subject, int status)
{
    const Route *old = comparer->current.old->route, *new = comparer->current.new->route;
    if (growth(old, new, status, CAUSE_CODE) >= 0 || !ways_to(old, status, CAUSE_STATE) || status == 401 ||
        status == 403)
        return false;
    const bool gone = !ways_to(new, status, CAUSE_CODE);
    /* Two checks may as well have been joined. */
    note_difference(comparer, subject,
                    gone ? &(Note){VERB_REMOVED, IMPACT_BREAKING, .words = "is no longer sent by the handler"}
                         : &(Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN, .words = "is sent from fewer places"},
                    NULL);
    return gone;
}

bool note_moved_status(Comparer *comparer, const Subject *subject, int status)
{
    static const ResponseCause causes[] = {CAUSE_CODE, CAUSE_VALIDATION, CAUSE_BINDING};
    const Route *old = comparer->current.old->route, *new = comparer->current.new->route;
    if (!old || !new || status == 500 || old->responses_partial != new->responses_partial)
        return false;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        const RouteResponse *heir = heir_of(old, new, status, causes[i]);
        if (!heir)
            continue;
        const char *when = ways_to(new, status, causes[i]) ? " in some cases" : "";
        note_difference(comparer, subject,
                        &(Note){VERB_CHANGED, IMPACT_BREAKING,
                                pool_format(comparer->scratch, "becomes %d%s", heir->status, when),
                                .new_at = heir->at},
                        NULL);
        return true;
    }
    return note_lost_refusal(comparer, subject, status);
}

/* ---- Rules that stand, and that nothing applies any more ---- */

enum { DEEPEST_RULE = 3 };

typedef struct {
    int applied, idle;
} RuleCount;

static void count_rules(RuleCount *count, const Schema *schema, int depth)
{
    if (!schema || depth > DEEPEST_RULE)
        return;
    VEC_EACH (rule, schema->rules)
        ++*(rule->checker == CHECKED_BY_NOBODY ? &count->idle : &count->applied);
    VEC_EACH (member, schema->members)
        count_rules(count, member->schema, depth + 1);
    count_rules(count, schema->items, depth + 1);
}

static RuleCount rules_of(const Route *route)
{
    RuleCount count = {0};
    count_rules(&count, route->request, 0);
    VEC_EACH (parameter, route->parameters)
        count_rules(&count, parameter->schema, 1);
    return count;
}

/* To delete a rule is to take more. To switch validation off lets through what the code behind still counts
 * on being refused. */
void note_lost_validation(Comparer *comparer)
{
    const Route *old = comparer->current.old->route, *new = comparer->current.new->route;
    const RuleCount now = old && new ? rules_of(new) : (RuleCount){0};
    const RuleCount before = now.idle ? rules_of(old) : now;
    if (now.idle <= before.idle || now.applied >= before.applied)
        return;
    /* What the handler now answers unseen may be a refusal, and a package may have taken the work over. */
    bool doubt = new->responses_partial && !old->responses_partial;
    VEC_EACH (name, new->validators)
        doubt |= !strings_have(&old->validators, *name);
    note_difference(comparer, &(Subject){PART_REQUEST_BODY, .label = "a request that breaks the rules"},
                    doubt
                        ? &(Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN, .words = "is no longer seen to be refused"}
                        : &(Note){VERB_UNVALIDATED, IMPACT_BREAKING,
                                  .words = "is no longer refused: validation is switched off"},
                    NULL);
}
