/* Pairs of schemas as a graph. Queues take the place of recursion, since schemas chain and cycle at will. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

enum { LONGEST_PATH = 300 };

/* A pair, and the way that a walk came to it. */
typedef struct {
    SchemaPair *pair;
    Whereabouts where;
} Stop;
typedef VEC(Stop) Stops;

static SchemaPair *pair_of(Comparer *comparer, const Schema *old, const Schema *new, Flow flow)
{
    static const Schema anything = {.nullable = true};
    old = old ? old : &anything;
    new = new ? new : &anything;
    void **slot = map_slot_pair(comparer->scratch, &comparer->pairs[flow], old, new);
    if (!*slot) {
        *slot = pool_copy(comparer->scratch, &(SchemaPair){old, new, .flow = flow}, sizeof(SchemaPair));
        if (old != new)
            vec_push(comparer->scratch, &comparer->pending, *slot);
    }
    return *slot;
}

void pair_link(Comparer *comparer, SchemaPair *holder, const Schema *old, const Schema *new, Link link)
{
    link.pair = pair_of(comparer, old, new, holder->flow);
    vec_push(comparer->scratch, &holder->links, link);
    vec_push(comparer->scratch, &link.pair->holders, holder);
}

void pair_note(const Comparer *comparer, SchemaPair *pair, Note note)
{
    if (!comparer->drift || note.impact == IMPACT_BREAKING)
        vec_push(comparer->scratch, &pair->notes, note);
}

Impact impact_of(const SchemaPair *pair, bool narrower)
{
    return narrower == (pair->flow != FLOW_RESPONSE) ? IMPACT_BREAKING : IMPACT_HARMLESS;
}

static const char *why_unknown(const Schema *schema)
{
    const bool dangles = doc_get(schema->source, "$ref") && !schema->source->target;
    return schema->unknown ? schema->unknown : dangles ? "its $ref leads nowhere" : NULL;
}

static bool says_nothing(const Schema *schema)
{
    return schema->type == SCHEMA_ANY && !schema->members.count && !schema->alternatives.count &&
           !schema->variants.count && !doc_get(schema->source, "type");
}

/* In the source, a value of no known type may still be just what it was. */
static bool is_out_of_sight(const Comparer *comparer, SchemaPair *pair)
{
    const bool old =
        says_nothing(pair->old) && (comparer->old_is_source || comparer->drift || why_unknown(pair->old));
    const bool new = says_nothing(pair->new) && (comparer->new_is_source || why_unknown(pair->new));
    if (old != new) {
        const char *reason = why_unknown(new ? pair->new : pair->old);
        pair_note(
            comparer, pair,
            (Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN,
                   .words = pool_format(comparer->scratch, "%s: %s",
                                        new ? "can no longer be followed" : "could not be followed before",
                                        reason ? reason : "its type says nothing of its shape")});
    }
    return old || new;
}

static void compare_pair(Comparer *comparer, SchemaPair *pair)
{
    const Schema *old = pair->old, *new = pair->new;
    if (is_out_of_sight(comparer, pair) || compare_alternatives(comparer, pair))
        return;
    if (!compare_types(comparer, pair)) {
        if (pair->flow == FLOW_TEXT && new->items &&
            old->type != SCHEMA_OBJECT) /* one value is a list of one */
            pair_link(comparer, pair, old, new->items, (Link){.step = ""});
        return;
    }
    compare_nullability(comparer, pair);
    compare_keywords(comparer, pair);
    compare_members(comparer, pair);
    if (old->items || new->items)
        pair_link(comparer, pair, old->items, new->items, (Link){.step = "[]"});
    if (old->additional && new->additional)
        pair_link(comparer, pair, old->additional, new->additional, (Link){.step = "*"});
}

/* Compares every pair that is new, and marks those that lead to a note. */
static void settle(Comparer *comparer)
{
    VEC(SchemaPair *) marked = {0};
    for (uint32_t i = 0; i < comparer->pending.count; i++) {
        SchemaPair *pair = comparer->pending.items[i];
        compare_pair(comparer, pair);
        pair->differs = pair->notes.count > 0;
        VEC_EACH (link, pair->links)
            pair->differs |= link->pair->differs;
        if (pair->differs)
            vec_push(comparer->scratch, &marked, pair);
    }
    comparer->pending.count = 0;
    for (uint32_t i = 0; i < marked.count; i++)
        VEC_EACH (holder, marked.items[i]->holders)
            if (!(*holder)->differs) {
                (*holder)->differs = true;
                vec_push(comparer->scratch, &marked, *holder);
            }
}

static const char *path_to(Pool *pool, const char *path, const char *step)
{
    const size_t length = strlen(path);
    if (length > LONGEST_PATH) {
        const char *rest = strchr(path + length / 2, '.');
        path = rest ? text_concat(pool, "..", rest, NULL) : path;
    }
    return text_concat(pool, path, *path && *step && !text_is(step, "[]") ? "." : "", step, NULL);
}

static Whereabouts beyond(Pool *pool, const Stop *stop, const Link *link)
{
    Whereabouts where = stop->where;
    where.path = path_to(pool, where.path, link->step);
    where.value = link->pair;
    if (*link->step && !text_among(link->step, "[] *"))
        where = (Whereabouts){stop->pair, link->pair, where.path, link->step, link->old_at, link->new_at};
    return where;
}

/* What a value is, is told for each member that holds it; what its members are, only by the shortest way. */
static void visit(Comparer *comparer, const Subject *subject, Stops *stops, Stop stop)
{
    Pool *pool = comparer->scratch;
    const bool first = stop.pair->visit != comparer->visits;
    stop.pair->visit = comparer->visits;
    VEC_EACH (note, stop.pair->notes) {
        if (!note->member)
            note_difference(comparer, subject, note, &stop.where);
        else if (first)
            note_difference(comparer, subject, note,
                            &(Whereabouts){.owner = stop.pair,
                                           .path = path_to(pool, stop.where.path, note->member),
                                           .member = note->member});
    }
    if (first)
        VEC_EACH (link, stop.pair->links)
            if (link->pair->differs)
                vec_push(pool, stops, (Stop){link->pair, beyond(pool, &stop, link)});
}

void compare_schemas(Comparer *comparer, const Subject *subject, const Schema *old, const Schema *new,
                     Flow flow)
{
    SchemaPair *root = pair_of(comparer, old, new, flow);
    settle(comparer);
    if (!root->differs)
        return;
    comparer->visits++;
    Stops stops = {0};
    vec_push(comparer->scratch, &stops, (Stop){root, {.value = root, .path = ""}});
    for (uint32_t i = 0; i < stops.count; i++)
        visit(comparer, subject, &stops, stops.items[i]);
}
