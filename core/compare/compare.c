/* Which operation of the one description is which of the other. */
#include "core/base/text.h"
#include "core/compare/comparer.h"
#include "core/lens/router.h"

/* Ways to recognise an operation, surest first. By the last two, it has moved. */
typedef enum { BY_VERSION, BY_PATH, BY_SHAPE, BY_FULL_SHAPE, BY_NAME, BY_LINE, BY_NOTHING } Likeness;

/* For each operation of a contract, its counterpart or NULL. */
typedef struct {
    const Contract *contract;
    const Operation **partners;
} Side;

static const Operation **partner_of(const Side *side, const Operation *operation)
{
    return &side->partners[operation - side->contract->operations.items];
}

static const char *full_shape(Pool *pool, const Contract *contract, const Operation *operation)
{
    const char *base = contract->base_paths.count ? contract->base_paths.items[0] : "";
    return template_shape(pool, text_concat(pool, base, "/", operation->path, NULL));
}

/* NULL where the operation has no such mark. */
static const char *key_of(Pool *pool, const Contract *contract, const Operation *operation, Likeness likeness)
{
    const char *file = operation->at.path && !contract->root ? operation->at.path : "";
    const Route *route = operation->route;
    switch (likeness) {
    case BY_VERSION:
        return route && route->version
                   ? text_concat(pool, operation->method, template_shape(pool, operation->path), " ",
                                 route->version, NULL)
                   : NULL;
    case BY_PATH:
        return text_concat(pool, operation->method, operation->path, NULL);
    case BY_SHAPE:
        return text_concat(pool, operation->method, template_shape(pool, operation->path), NULL);
    case BY_FULL_SHAPE:
        return text_concat(pool, operation->method, full_shape(pool, contract, operation), NULL);
    case BY_NAME:
        return operation->id ? text_concat(pool, file, " ", operation->id, NULL) : NULL;
    default:
        return operation->id || !*file
                   ? NULL
                   : pool_format(pool, "%s %s %d", operation->method, file, operation->at.line);
    }
}

static void match_by(Pool *pool, const Side *old, const Side *new, Likeness likeness)
{
    Map unmatched = {0};
    VEC_EACH (operation, new->contract->operations) {
        const char *key =
            *partner_of(new, operation) ? NULL : key_of(pool, new->contract, operation, likeness);
        if (key && !map_get(&unmatched, key))
            map_put(pool, &unmatched, key, operation);
    }
    VEC_EACH (operation, old->contract->operations) {
        const char *key =
            *partner_of(old, operation) ? NULL : key_of(pool, old->contract, operation, likeness);
        const Operation *found = key ? map_get(&unmatched, key) : NULL;
        if (found && !*partner_of(new, found)) {
            *partner_of(old, operation) = found;
            *partner_of(new, found) = operation;
        }
    }
}

static void begin(Comparer *comparer, const Operation *old, const Operation *new)
{
    comparer->current = (OperationPair){old, new};
    comparer->noted = (Map){0};
}

static void note_operation(Comparer *comparer, Note note)
{
    note_difference(comparer, &(Subject){PART_OPERATION, .label = "the operation"}, &note, NULL);
}

/* A source that was only partly followed before, too, still shows every route of the kinds that it did. */
static bool may_be_hidden(const Comparer *comparer)
{
    return comparer->new->incomplete && !(comparer->new_is_source && comparer->old->incomplete);
}

/* Nobody can rely on a handler that was read in full and only refuses. */
static bool never_served(const Operation *operation)
{
    const Route *route = operation->route;
    if (!route || route->responses_partial)
        return false;
    bool refuses = false;
    VEC_EACH (sent, route->responses) {
        if (sent->status < 400)
            return false;
        refuses |= !sent->implied;
    }
    return refuses;
}

/* A document that names no base path says nothing of where it is served. */
static bool keeps_base(const Contract *old, const Contract *new)
{
    VEC_EACH (base, old->base_paths)
        if (!**base || strings_have(&new->base_paths, *base))
            return true;
    return strings_have(&new->base_paths, "");
}

static void note_move(Comparer *comparer)
{
    Pool *pool = comparer->scratch;
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    const bool same_path = text_is(template_shape(pool, old->path), template_shape(pool, new->path));
    if (text_is(old->method, new->method) &&
        (text_is(full_shape(pool, comparer->old, old), full_shape(pool, comparer->new, new)) ||
         (same_path && keeps_base(comparer->old, comparer->new))))
        return;
    const bool rebased = same_path && text_is(old->method, new->method);
    const Doc *servers = doc_get(comparer->new->root, comparer->new->swagger ? "basePath" : "servers");
    note_operation(comparer, (Note){VERB_RENAMED, IMPACT_BREAKING,
                                    rebased ? pool_format(pool, "is now served under %s",
                                                          comparer->new->base_paths.items[0])
                                            : pool_format(pool, "moves to %s %s", new->method, new->path),
                                    .new_at = rebased && servers ? servers->at : (Location){0}});
}

static void note_confinement(Comparer *comparer)
{
    const Route *old = comparer->current.old->route, *new = comparer->current.new->route;
    if (old && new &&new->unserved && !old->unserved)
        note_operation(comparer, (Note){VERB_REMOVED, IMPACT_BREAKING,
                                        .words = text_concat(comparer->scratch, "is no longer served ",
                                                             new->unserved, NULL)});
}

static Comparer comparer_new(Pool *pool, const Contract *old, const Contract *new)
{
    return (Comparer){pool, pool_new(), old, new, .old_is_source = !old->root, .new_is_source = !new->root};
}

static Side side_of(Pool *pool, const Contract *contract)
{
    return (Side){contract, pool_alloc(pool, contract->operations.count * sizeof(Operation *))};
}

static const char *call_key(Pool *pool, const Operation *call)
{
    return text_concat(pool, call->method, call->path, NULL);
}

static Map calls_of(Pool *pool, const Contract *contract)
{
    Map calls = {0};
    VEC_EACH (call, contract->calls)
        map_put(pool, &calls, call_key(pool, call), call);
    return calls;
}

/* Here the service sends the request, and its clients answer. */
static void compare_calls(Comparer *comparer)
{
    Pool *pool = comparer->scratch;
    const Map had = calls_of(pool, comparer->old), has = calls_of(pool, comparer->new);
    comparer->reversed = true;
    VEC_EACH (call, comparer->old->calls) {
        begin(comparer, call, map_get(&has, call_key(pool, call)));
        if (comparer->current.new)
            compare_call(comparer);
        else
            note_operation(comparer, (Note){VERB_REMOVED, IMPACT_BREAKING, .words = "is no longer called"});
    }
    VEC_EACH (call, comparer->new->calls) {
        begin(comparer, NULL, call);
        if (!map_get(&had, call_key(pool, call)))
            note_operation(comparer, (Note){VERB_ADDED, IMPACT_HARMLESS, .words = "is new"});
    }
}

Differences compare_contracts(Pool *pool, const Contract *old, const Contract *new)
{
    static const Note removed = {VERB_REMOVED, IMPACT_BREAKING, .words = "is removed"};
    static const Note idle = {VERB_REMOVED, IMPACT_HARMLESS, .words = "is removed, and only ever refused"};
    static const Note hidden = {VERB_UNFOLLOWED, IMPACT_UNKNOWN,
                                .words = "is no longer seen, but not every operation can be followed"};
    Comparer comparer = comparer_new(pool, old, new);
    const Side had = side_of(comparer.scratch, old), has = side_of(comparer.scratch, new);
    for (Likeness likeness = BY_VERSION; likeness < BY_NOTHING; likeness++)
        match_by(comparer.scratch, &had, &has, likeness);
    VEC_EACH (operation, old->operations) {
        begin(&comparer, operation, *partner_of(&had, operation));
        if (!comparer.current.new) {
            note_operation(&comparer, never_served(operation)    ? idle
                                      : may_be_hidden(&comparer) ? hidden
                                                                 : removed);
            continue;
        }
        note_move(&comparer);
        note_confinement(&comparer);
        compare_operation(&comparer);
    }
    VEC_EACH (operation, new->operations) {
        begin(&comparer, NULL, operation);
        if (!*partner_of(&has, operation))
            note_operation(&comparer,
                           (Note){VERB_ADDED, IMPACT_HARMLESS,
                                  .words = operation->secured ? "is new" : "is new, and open to anyone"});
    }
    compare_calls(&comparer);
    pool_free(comparer.scratch);
    return comparer.differences;
}

Differences compare_with_source(Pool *pool, const Contract *contract, const Contract *source,
                                const OperationPairs *pairs)
{
    Comparer comparer = comparer_new(pool, contract, source);
    comparer.drift = true;
    VEC_EACH (operation, contract->operations)
        comparer.states_security |= operation->secured;
    VEC_EACH (operation, source->operations)
        comparer.checks_credentials |= operation->secured;
    VEC_EACH (pair, *pairs) {
        begin(&comparer, pair->old, pair->new);
        compare_operation(&comparer);
    }
    pool_free(comparer.scratch);
    return comparer.differences;
}
