/* Who may call an operation. */
#include "core/base/text.h"
#include "core/compare/comparer.h"
#include "core/lens/facts.h"

/* Any one of these lets a caller in. Each lists all that it takes: schemes, and scopes of those. */
typedef VEC(Strings) Ways;

static const Doc *requirements_of(const Contract *contract, const Operation *operation)
{
    const Doc *own = doc_get(operation->source, "security");
    return own ? own : doc_get(contract->root, "security");
}

/* A scheme's name is the document's own affair: what a client sends is what counts. */
static const char *scheme_words(Pool *pool, const Operation *operation, const char *name)
{
    VEC_EACH (scheme, operation->security) {
        if (!text_is(scheme->name, name) || scheme->kind == SECURITY_OTHER)
            continue;
        return scheme->kind == SECURITY_BEARER ? "a bearer token"
               : scheme->kind == SECURITY_BASIC
                   ? "basic authentication"
                   : pool_format(pool, "the key '%s'", text_lower(pool, scheme->key ? scheme->key : name));
    }
    return name;
}

static Ways ways_of(Pool *pool, const Contract *contract, const Operation *operation)
{
    Ways ways = {0};
    for (uint32_t i = 0; operation->route && i < operation->security.count; i++) {
        Strings needs = {0};
        vec_push(pool, &needs, scheme_words(pool, operation, operation->security.items[i].name));
        vec_push(pool, &ways, needs);
    }
    VEC_EACH (requirement, doc_as(requirements_of(contract, operation), DOC_LIST)->entries) {
        Strings needs = {0};
        VEC_EACH (scheme, doc_as(requirement->value, DOC_MAP)->entries) {
            vec_push(pool, &needs, scheme_words(pool, operation, scheme->key));
            VEC_EACH (scope, doc_as(scheme->value, DOC_LIST)->entries)
                if (scope->value->text)
                    vec_push(pool, &needs, pool_format(pool, "the scope '%s'", scope->value->text));
        }
        vec_push(pool, &ways, needs);
    }
    return ways;
}

static bool suffices(const Strings *held, const Ways *ways)
{
    VEC_EACH (way, *ways) {
        bool met = true;
        VEC_EACH (need, *way)
            met = met && strings_have(held, *need);
        if (met)
            return true;
    }
    return !ways->count;
}

/* Those of `these` by which a caller would get in by none of `those`. */
static Ways ways_lost(Pool *pool, const Ways *these, const Ways *those)
{
    Ways lost = {0};
    VEC_EACH (way, *these)
        if (!suffices(way, those))
            vec_push(pool, &lost, *way);
    return lost;
}

static const char *ways_words(Pool *pool, const Ways *ways)
{
    Strings words = {0};
    VEC_EACH (way, *ways)
        vec_push(pool, &words, way->count ? text_join(pool, way, " and ") : "signing in");
    return text_join(pool, &words, ", or ");
}

static Note note_on_ways(const Comparer *comparer)
{
    Pool *pool = comparer->scratch;
    const Ways old = ways_of(pool, comparer->old, comparer->current.old);
    const Ways new = ways_of(pool, comparer->new, comparer->current.new);
    const Ways lost = ways_lost(pool, &old, &new);
    const bool kept = !lost.count;
    if (!old.count || !new.count || (kept && !ways_lost(pool, &new, &old).count))
        return (Note){0};
    /* The source shows which schemes a service registers, and not which of them a route takes. */
    if (!kept && comparer->new_is_source && lost.count < old.count)
        return (Note){
            VERB_UNFOLLOWED, IMPACT_UNKNOWN,
            .words = text_concat(pool, "may have lost a way to sign in: ", ways_words(pool, &lost), NULL)};
    return (Note){kept ? VERB_WIDENED : VERB_NARROWED, kept ? IMPACT_HARMLESS : IMPACT_BREAKING,
                  .words = pool_format(pool, "needed %s, and now needs %s", ways_words(pool, &old),
                                       ways_words(pool, &new))};
}

/* ---- What the source demands of a caller who is signed in ---- */

/* "claim tenant" is met by "claim tenant 7". */
static bool meets(const char *held, const Strings *choices)
{
    VEC_EACH (choice, *choices)
        if (text_starts(held, *choice) && (!held[strlen(*choice)] || held[strlen(*choice)] == ' '))
            return true;
    return false;
}

static bool is_ensured(const Route *route, const Strings *demand)
{
    VEC_EACH (other, route->demands) {
        bool ensures = true;
        VEC_EACH (choice, *other)
            ensures = ensures && meets(*choice, demand);
        if (ensures)
            return true;
    }
    return false;
}

/* What `route` demands that a caller of `other` may lack. */
static Strings demands_beyond(Pool *pool, const Route *route, const Route *other)
{
    Strings beyond = {0};
    VEC_EACH (demand, route->demands) {
        const char *words = text_join(pool, demand, " or ");
        if (!is_ensured(other, demand) && !strings_have(&beyond, words))
            vec_push(pool, &beyond, words);
    }
    return beyond;
}

/* Whether a demand is gone outright, and has not merely gained a further way to meet it. */
static bool drops_demand(const Route *old, const Route *new)
{
    VEC_EACH (demand, old->demands) {
        bool kept = is_ensured(new, demand);
        VEC_EACH (other, new->demands)
            VEC_EACH (choice, *demand)
                kept |= meets(*choice, other);
        if (!kept)
            return true;
    }
    return false;
}

static Note note_on_demands(Pool *pool, const Route *old, const Route *new)
{
    const Strings gained = demands_beyond(pool, new, old), lost = demands_beyond(pool, old, new);
    const char *now = text_join(pool, &gained, " and "), *was = text_join(pool, &lost, " and ");
    if (!gained.count)
        return lost.count ? (Note){VERB_WIDENED, IMPACT_HARMLESS,
                                   .words = text_concat(pool, "no longer needs ", was, NULL),
                                   .exposes = drops_demand(old, new)}
                          : (Note){0};
    if (!lost.count)
        return (Note){VERB_NARROWED, IMPACT_BREAKING,
                      .words = text_concat(pool, "now also needs ", now, NULL)};
    /* A policy that is not followed may be the other under a new name. */
    return (Note){VERB_CHANGED,
                  text_has(now, "policy ") || text_has(was, "policy ") ? IMPACT_UNKNOWN : IMPACT_BREAKING,
                  .words = pool_format(pool, "needed %s, and now needs %s", was, now)};
}

void compare_security(Comparer *comparer)
{
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    Note note = {0};
    /* A contract that secures nothing has left the matter out, as generated ones often do. */
    if (new->secured && !old->secured && (!comparer->drift || comparer->states_security))
        note = (Note){VERB_ADDED, IMPACT_BREAKING,
                      .words = either_words(comparer, "now needs credentials",
                                            "needs credentials in the source, but not in the contract")};
    /* Credentials that a whole contract asks for may be checked before the service. */
    else if (old->secured && !new->secured && comparer->drift &&
             comparer->checks_credentials &&doc_get(old->source, "security"))
        note = (Note){VERB_REMOVED, IMPACT_BREAKING,
                      .words = "needs credentials in the contract, but is open to anyone in the source"};
    else if (old->secured && !new->secured)
        note = (Note){VERB_REMOVED, IMPACT_HARMLESS, .words = "is now open to anyone", .exposes = true};
    else if (old->secured && !comparer->drift)
        note = note_on_ways(comparer);
    if (old->secured && new->secured && old->route &&new->route &&note.impact != IMPACT_BREAKING) {
        const Note demands = note_on_demands(comparer->scratch, old->route, new->route);
        note = demands.words ? demands : note;
    }
    const Doc *was = requirements_of(comparer->old, old), *now = requirements_of(comparer->new, new);
    const Subject subject = {PART_SECURITY, .label = "the operation", .old_at = was ? was->at : (Location){0},
                             .new_at = now ? now->at : (Location){0}};
    if (note.words)
        note_difference(comparer, &subject, &note, NULL);
}
