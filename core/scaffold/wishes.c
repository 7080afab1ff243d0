#include "core/scaffold/wishes.h"

#include "core/base/text.h"
#include "core/scaffold/excuses.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

/* What a fact costs: of several ways to meet a condition, the cheapest is taken. */
enum {
    FREE = 0,
    EASY = 1,
    LABORIOUS = 2,
    HOPED_FOR = 3,
    UNREAD = 7,
    UNNATURAL = 8,
    DOUBTFUL = 40,
    IMPOSSIBLE = 1000
};

typedef struct {
    Pool *pool;
    const Catalog *catalog;
    const Action *action;
    Wishes *wishes;
    bool decides; /* what cannot be read is then not taken to hold */
} Wisher;

static bool same_term(Term a, Term b)
{
    if (a.kind != b.kind || a.measured != b.measured || a.call != b.call || a.of_caller != b.of_caller ||
        a.seconds != b.seconds)
        return false;
    if (a.entity && b.entity && !text_is(a.entity, b.entity))
        return false;
    if (a.kind == TERM_PATTERN)
        return text_is(a.value->text, b.value->text);
    if (a.kind == TERM_CALENDAR)
        return a.part == b.part && a.values == b.values;
    if (a.kind == TERM_CONSTANT)
        return values_relate(a.value, IS_EQUAL, b.value) == TRUTH_TRUE;
    return a.kind == TERM_INPUT ? input_is(a.input, b.input) : text_same(a.name, b.name);
}

static bool same_lookup(const Lookup *a, const Lookup *b)
{
    if (a == b || (a->entity != b->entity && !text_is(a->entity, b->entity)) || a->inserts != b->inserts ||
        a->least != b->least || a->keys.count != b->keys.count)
        return a == b;
    for (uint32_t i = 0; i < a->keys.count; i++)
        if (!input_is(a->keys.items[i].input, b->keys.items[i].input))
            return false;
    return true;
}

/* An input that must name no user names the caller only if that is a newcomer. */
static bool needs_newcomer(const Traits *traits, const Condition *absence, const Condition *fact)
{
    if (absence->kind != WHEN_FOUND || !absence->negated || fact->kind != WHEN_COMPARED ||
        fact->left.kind != TERM_INPUT || fact->right.kind != TERM_CALLER || fact->relation != IS_EQUAL)
        return false;
    if (traits_entity(traits, absence->lookup->entity) &&
        !text_is(absence->lookup->entity, traits->user_entity))
        return false;
    return absence->lookup->keys.count == 1 && input_is(absence->lookup->keys.items->input, fact->left.input);
}

static bool contradicts(const Condition *a, const Condition *b)
{
    if (a->kind != b->kind || a->kind == WHEN_UNKNOWN)
        return false;
    if (a->kind != WHEN_COMPARED)
        return a->negated != b->negated && (a->kind != WHEN_FOUND || same_lookup(a->lookup, b->lookup));
    if (!same_term(a->left, b->left) || a->right.kind == TERM_UNKNOWN)
        return false;
    if (a->relation == IS_EQUAL && a->right.kind == TERM_CONSTANT && b->right.kind == TERM_CONSTANT)
        return values_relate(a->right.value, b->relation, b->right.value) == TRUTH_FALSE;
    return same_term(a->right, b->right) && (a->relation ^ 1U) == b->relation;
}

static bool is_about_caller(const Condition *fact)
{
    return fact->kind == WHEN_COMPARED && fact->left.kind == TERM_CALLER &&
           !text_is(fact->left.name, CALLER_ROW);
}

bool is_doubtful(const Condition *fact)
{
    return fact->kind == WHEN_UNKNOWN &&
           (fact->odds == ODDS_OPEN || (fact->odds == ODDS_SELDOM && !fact->negated));
}

/* Whether the first search by that input is for something else, which this search's rows then only refer to.
 */
static bool names_other(const Wisher *wisher, const Lookup *lookup, Input input)
{
    VEC_EACH (first, wisher->action->behaviour->lookups)
        VEC_EACH (key, (*first)->keys)
            if ((*first)->entity && input_is(key->input, input))
                return lookup->entity && !text_is((*first)->entity, lookup->entity);
    return false;
}

/* Whether a new entity has the wanted value, by its creator or its own default. */
static bool is_made_so(const Wisher *wisher, const Condition *fact)
{
    VEC_EACH (action, wisher->catalog->actions)
        if (strings_have(&(*action)->behaviour->creates, fact->left.entity))
            VEC_EACH (write, (*action)->behaviour->writes)
                if (write->value.kind == TERM_CONSTANT && text_is(write->entity, fact->left.entity) &&
                    text_is(write->field, fact->left.name))
                    return values_relate(write->value.value, IS_EQUAL, fact->right.value) == TRUTH_TRUE;
    return values_relate(fact->left.value, IS_EQUAL, fact->right.value) == TRUTH_TRUE;
}

static int cost_of_search(const Wisher *wisher, const Condition *fact)
{
    const Lookup *lookup = fact->lookup;
    if (!fact->negated) /* a success that finds what the handler would add only replays an earlier one */
        return !wisher->decides && strings_have(&wisher->action->behaviour->creates, lookup->entity)
                   ? UNNATURAL
                   : EASY;
    if (lookup->caller_fields.count && !lookup->keys.count && wisher->decides &&
        !strings_have(&wisher->action->behaviour->creates, lookup->entity))
        return LABORIOUS;
    VEC_EACH (key, lookup->keys)
        if (!wisher->decides && !lookup->inserts && input_in_path(key->input) &&
            key_is_own(wisher->catalog, lookup, key) && !names_other(wisher, lookup, key->input))
            return UNNATURAL;
    return wisher->decides ? EASY : FREE;
}

bool wants_huge_upload(Pool *pool, const Request *request, const Condition *fact)
{
    return fact->left.measured && text_is(request_format(pool, request, fact->left.input), "binary") &&
           (fact->relation == IS_GREATER || fact->relation == IS_AT_LEAST) &&
           !(fact->right.kind == TERM_CONSTANT && text_is(fact->right.value->text, "0"));
}

static int cost_of_withholding(const Wisher *wisher, Input input)
{
    if (request_requires(wisher->pool, &wisher->action->request, input))
        return IMPOSSIBLE;
    const Schema *schema = request_schema(wisher->pool, &wisher->action->request, input);
    return wisher->decides ? EASY : schema && schema->nullable ? LABORIOUS : UNNATURAL;
}

static int cost_of_input(const Wisher *wisher, const Condition *fact)
{
    const Term left = fact->left, right = fact->right;
    const Request *request = &wisher->action->request;
    const Doc *sent = request_get(wisher->pool, request, left.input);
    const bool withheld = fact->relation == IS_EQUAL && right.kind == TERM_CONSTANT &&
                          (right.value->kind == DOC_NULL || text_is(right.value->text, ""));
    if (withheld)
        return sent ? cost_of_withholding(wisher, left.input) : FREE;
    if (right.kind == TERM_UNKNOWN && !wants_huge_upload(wisher->pool, request, fact))
        return wisher->decides ? IMPOSSIBLE : HOPED_FOR;
    const bool met = (right.kind == TERM_CONSTANT || right.kind == TERM_CALENDAR) && !left.measured &&
                     value_relates(wisher->pool, sent, fact->relation, right) == TRUTH_TRUE;
    return met ? FREE : EASY;
}

static int cost_of_comparison(const Wisher *wisher, const Condition *fact)
{
    const Term left = fact->left, right = fact->right;
    /* Where nobody signs in, the caller has no name. */
    if (is_about_caller(fact) && !wisher->decides && !wisher->action->admission.has_caller &&
        fact->relation == IS_EQUAL && right.kind == TERM_CONSTANT && right.value->kind == DOC_NULL)
        return FREE;
    /* Where no role is asked for at the door, the caller has none. */
    if (is_about_caller(fact) && wisher->decides && wisher->action->admission.has_caller &&
        !wisher->action->admission.can_forbid && text_is(left.name, CALLER_ROLE) &&
        fact->relation == IS_UNEQUAL && right.kind == TERM_CONSTANT && right.value->kind == DOC_STRING)
        return LABORIOUS;
    if (is_about_caller(fact) || (right.kind == TERM_UNKNOWN && left.kind != TERM_INPUT))
        return wisher->decides ? IMPOSSIBLE : HOPED_FOR;
    /* A downstream that answers well is the usual case, and decides nothing. */
    if (left.kind == TERM_REPLY_STATUS && wisher->decides && fact->relation == IS_EQUAL && right.value &&
        text_is(right.value->text, "200"))
        return UNNATURAL;
    if (left.kind == TERM_FIELD && right.kind == TERM_CALLER && fact->relation == IS_UNEQUAL &&
        !wisher->decides)
        return HOPED_FOR;
    if (left.kind == TERM_FIELD && right.ordinal && fact->relation == IS_EQUAL && is_made_so(wisher, fact))
        return EASY;
    if (left.kind != TERM_INPUT)
        return right.kind == TERM_CALLER || left.kind != TERM_FIELD ? EASY : LABORIOUS;
    return cost_of_input(wisher, fact);
}

static int cost_of(const Wisher *wisher, const Condition *condition);

/* Beside a fact that can be brought about, what is asked of the caller's rights is taken to hold. */
static int cost_of_all(const Wisher *wisher, const Condition *condition)
{
    int sum = 0;
    bool only_caller = true;
    VEC_EACH (part, condition->parts) {
        const int cost = is_about_caller(*part) ? HOPED_FOR : cost_of(wisher, *part);
        sum += cost == UNREAD && (*part)->kind == WHEN_UNKNOWN ? EASY : cost;
        only_caller = only_caller && is_about_caller(*part);
    }
    return sum >= IMPOSSIBLE || (only_caller && wisher->decides && sum) ? IMPOSSIBLE : sum;
}

static const Condition *cheapest(const Wisher *wisher, const Condition *condition, int *least)
{
    const Condition *best = NULL;
    *least = IMPOSSIBLE;
    VEC_EACH (part, condition->parts) {
        const int cost = cost_of(wisher, *part);
        best = cost < *least ? *part : best;
        *least = cost < *least ? cost : *least;
    }
    return best;
}

static int cost_of(const Wisher *wisher, const Condition *condition)
{
    int least = IMPOSSIBLE;
    if (condition->kind == WHEN_ANY)
        cheapest(wisher, condition, &least);
    if (condition->kind == WHEN_ANY || condition->kind == WHEN_ALL)
        return condition->kind == WHEN_ANY ? least : cost_of_all(wisher, condition);
    VEC_EACH (wish, *wisher->wishes) {
        if (contradicts(wish->fact, condition))
            return IMPOSSIBLE;
        if (wish->decides && needs_newcomer(wisher->catalog->traits, wish->fact, condition))
            return UNNATURAL;
    }
    if (!wisher->decides && is_doubtful(condition))
        return DOUBTFUL;
    switch (condition->kind) {
    case WHEN_FOUND:
        return cost_of_search(wisher, condition);
    case WHEN_COMPARED:
        return cost_of_comparison(wisher, condition);
    case WHEN_VALID:
        return condition->negated ? LABORIOUS : FREE;
    case WHEN_VERIFIED:
        return LABORIOUS;
    default:
        return wisher->decides ? IMPOSSIBLE : UNREAD;
    }
}

static bool is_wished(const Wisher *wisher, const Condition *fact)
{
    const Condition *opposite = condition_opposite(wisher->pool, fact);
    VEC_EACH (wish, *wisher->wishes)
        if (contradicts(wish->fact, opposite))
            return true;
    return false;
}

static void add(const Wisher *wisher, const Condition *condition)
{
    if (condition->kind == WHEN_ALL) {
        VEC_EACH (part, condition->parts)
            if (cost_of(wisher, *part) < IMPOSSIBLE)
                add(wisher, *part);
    } else if (condition->kind == WHEN_ANY) {
        const Condition *best = cheapest(wisher, condition, &(int){0});
        if (best)
            add(wisher, best);
    } else if ((condition->kind != WHEN_UNKNOWN || is_doubtful(condition)) && !is_wished(wisher, condition) &&
               cost_of(wisher, condition) < IMPOSSIBLE) {
        vec_push(wisher->pool, wisher->wishes, (Wish){condition, wisher->decides});
    }
}

/* Whether what is wished so far makes it true. */
static bool follows(const Wisher *wisher, const Condition *condition)
{
    size_t following = 0;
    VEC_EACH (part, condition->parts)
        following += follows(wisher, *part);
    if (condition->kind == WHEN_ALL || condition->kind == WHEN_ANY)
        return following && (condition->kind == WHEN_ANY || following == condition->parts.count);
    return is_wished(wisher, condition);
}

/* False if the condition cannot be met, or an exit with another response takes the request first. */
static bool wish_exit(const Wisher *wisher, const Exit *exit)
{
    if (condition_is_sure(exit->when))
        return wisher->action->behaviour->exits.count == 1 &&
               (!wisher->action->expect.status || wisher->action->behaviour->obstacle);
    if (cost_of(wisher, exit->when) >= IMPOSSIBLE)
        return false;
    add(wisher, exit->when);
    for (const Exit *other = wisher->action->behaviour->exits.items; other < exit; other++)
        if (other->response != exit->response && follows(wisher, other->when))
            return false;
    return wisher->wishes->count && !follows(wisher, condition_opposite(wisher->pool, exit->when));
}

bool wishes_add(Wishes *wishes, const Catalog *catalog, const Action *action, const Condition *condition)
{
    const Wisher wisher = {catalog->pool, catalog, action, wishes, false};
    if (cost_of(&wisher, condition) >= DOUBTFUL)
        return false;
    add(&wisher, condition);
    return true;
}

/* The cheapest way to an exit may be the very one to an earlier refusal, so those are ruled out first. */
static bool wish_exit_last(const Wisher *wisher, const Exit *exit)
{
    Wisher earlier = *wisher;
    earlier.decides = false;
    if (!condition_has(exit->when, WHEN_ANY))
        return false;
    wisher->wishes->count = 0;
    for (const Exit *other = wisher->action->behaviour->exits.items; other < exit; other++)
        if (other->response != exit->response && (!other->response || other->response->status >= 400))
            add(&earlier, condition_opposite(wisher->pool, other->when));
    return wish_exit(wisher, exit) && vec_last(wisher->wishes).decides;
}

static bool is_avoided(const Exit *other, int status)
{
    return !other->response || other->response->status != status;
}

static const Exit *last_success(const Action *action)
{
    const Exit *last = NULL;
    VEC_EACH (exit, action->behaviour->exits)
        last = is_avoided(exit, action->expect.status) ? last : exit;
    return last;
}

/* Takes the request past the exits before `exit` that have a response, or past those that have none. */
static void pass_exits(const Wisher *wisher, const Exit *exit, bool answered)
{
    const Action *action = wisher->action;
    const Exit *success = exit ? NULL : last_success(action);
    VEC_EACH (other, action->behaviour->exits) {
        if (other == exit)
            break;
        if ((other->response != NULL) != answered ||
            (exit && other->response == exit->response && condition_has(other->when, WHEN_UNKNOWN)))
            continue;
        if (exit || is_avoided(other, action->expect.status))
            add(wisher, condition_opposite(wisher->pool, other->when));
        else if (other == success)
            add(wisher, other->when);
    }
}

static bool refuses_anything(const Behaviour *behaviour)
{
    VEC_EACH (exit, behaviour->exits)
        if (exit->response && exit->response->status / 100 == 4 && exit->when->kind != WHEN_VALID)
            return true;
    return false;
}

bool wishes_add_rules(Wishes *wishes, const Catalog *catalog, const Action *action)
{
    const Wisher wisher = {catalog->pool, catalog, action, wishes, false};
    bool possible = true;
    VEC_EACH (rule, action->behaviour->rules) {
        if (!rule_applies(catalog->pool, rule, &action->request))
            continue;
        possible = possible && cost_of(&wisher, rule->holds) < IMPOSSIBLE;
        add(&wisher, rule->holds);
    }
    return possible;
}

bool wishes_against(Wishes *wishes, const Catalog *catalog, const Action *action, const OwnRule *rule)
{
    const Wisher wisher = {catalog->pool, catalog, action, wishes, true};
    const Condition *broken = condition_opposite(catalog->pool, rule->holds);
    if (!rule_applies(catalog->pool, rule, &action->request) || condition_has(broken, WHEN_UNKNOWN) ||
        cost_of(&wisher, broken) >= IMPOSSIBLE)
        return false;
    add(&wisher, broken);
    return wishes->count;
}

bool wishes_for(Wishes *wishes, const Catalog *catalog, const Action *action, const Exit *exit)
{
    Wisher wisher = {catalog->pool, catalog, action, wishes, exit != NULL};
    if (exit && !wish_exit(&wisher, exit) && !wish_exit_last(&wisher, exit))
        return false;
    wisher.decides = false;
    if (!wishes_add_rules(wishes, catalog, action))
        return false;
    /* A throw that nothing answers may guard the very way to the response, so that way is settled first. */
    pass_exits(&wisher, exit, true);
    pass_exits(&wisher, exit, false);

    /* A handler that answers 200 whatever happens tells a refusal only by what it leaves undone. */
    if (!exit && action->behaviour->adds && !refuses_anything(action->behaviour))
        add(&wisher, action->behaviour->adds);
    return true;
}

void wishes_add_admission(Wishes *wishes, const Catalog *catalog, const Action *action, Input spared)
{
    Wishes all = {0};
    wishes_for(&all, catalog, action, NULL);
    VEC_EACH (wish, all)
        if (wish->fact->left.kind == TERM_INPUT && wish->fact->right.kind == TERM_CALLER &&
            !input_is(wish->fact->left.input, spared))
            vec_push(catalog->pool, wishes, *wish);
}
