/* How a difference is named, worded and placed. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

static const char *const part_names[PART_COUNT] = {
    [PART_OPERATION] = "operation",
    [PART_SECURITY] = "security",
    [PART_PARAMETER] = "parameter",
    [PART_REQUEST_BODY] = "request-body",
    [PART_REQUEST_MEDIA] = "request-media-type",
    [PART_REQUEST_MEMBER] = "request-member",
    [PART_STATUS] = "status",
    [PART_HEADER] = "response-header",
    [PART_RESPONSE_BODY] = "response-body",
    [PART_RESPONSE_MEDIA] = "response-media-type",
    [PART_RESPONSE_MEMBER] = "response-member",
};

static const char *const verb_names[VERB_COUNT] = {
    [VERB_ADDED] = "added",
    [VERB_REQUIRED_ADDED] = "added-as-required",
    [VERB_REMOVED] = "removed",
    [VERB_RENAMED] = "renamed",
    [VERB_CHANGED] = "changed",
    [VERB_DEPRECATED] = "deprecated",
    [VERB_BECAME_REQUIRED] = "became-required",
    [VERB_BECAME_OPTIONAL] = "became-optional",
    [VERB_BECAME_NULLABLE] = "became-nullable",
    [VERB_BECAME_NON_NULL] = "became-non-null",
    [VERB_TYPE_CHANGED] = "type-changed",
    [VERB_FORMAT_CHANGED] = "format-changed",
    [VERB_DEFAULT_CHANGED] = "default-changed",
    [VERB_VALUE_ADDED] = "value-added",
    [VERB_VALUE_REMOVED] = "value-removed",
    [VERB_ALTERNATIVE_ADDED] = "alternative-added",
    [VERB_ALTERNATIVE_REMOVED] = "alternative-removed",
    [VERB_NARROWED] = "narrowed",
    [VERB_WIDENED] = "widened",
    [VERB_UNVALIDATED] = "unvalidated",
    [VERB_UNFOLLOWED] = "unknown",
};

const char *difference_kind(Pool *pool, const Difference *difference)
{
    return text_concat(pool, part_names[difference->part], "-", verb_names[difference->verb], NULL);
}

const Operation *difference_operation(const Difference *difference)
{
    return difference->old ? difference->old : difference->new;
}

const char *either_words(const Comparer *comparer, const char *change, const char *drift)
{
    return comparer->drift ? drift : change;
}

const char *changed_words(const Comparer *comparer, const char *old, const char *new)
{
    return comparer->drift
               ? pool_format(comparer->scratch, "is %s in the contract, but %s in the source", old, new)
               : pool_format(comparer->scratch, "changes from %s to %s", old, new);
}

static void add_line(Pool *pool, Lines *lines, Location at)
{
    if (at.path)
        vec_push(pool, lines, at);
}

static void add_lines(Difference *difference, Pool *pool, Location old_at, Location new_at)
{
    add_line(pool, &difference->old_lines, old_at);
    add_line(pool, &difference->new_lines, new_at);
}

/* An enum's values are its own, whichever member holds it. */
static bool is_of_values(const Note *note)
{
    return note->verb == VERB_VALUE_ADDED || note->verb == VERB_VALUE_REMOVED;
}

static void place(Difference *difference, Pool *pool, const Subject *subject, const Note *note,
                  const Whereabouts *where)
{
    add_lines(difference, pool, note->old_at, note->new_at);
    if (where->value && is_of_values(note))
        add_lines(difference, pool, where->value->old->at, where->value->new->at);
    add_lines(difference, pool, where->old_at, where->new_at);
    if (!where->owner)
        add_lines(difference, pool, subject->old_at, subject->new_at);
    difference->old_exact = difference->old_lines.count;
    difference->new_exact = difference->new_lines.count;
    if (where->owner) {
        add_lines(difference, pool, where->owner->old->at, where->owner->new->at);
        add_lines(difference, pool, subject->old_at, subject->new_at);
    }
    add_lines(difference, pool, difference->old ? difference->old->at : (Location){0},
              difference->new ? difference->new->at : (Location){0});
    if (subject->part == PART_OPERATION) {
        difference->old_exact = difference->old_lines.count;
        difference->new_exact = difference->new_lines.count;
    }
}

static const char *gist_of(Pool *pool, const Difference *difference, const Note *note,
                           const Whereabouts *where)
{
    if (is_of_values(note) && where->value && where->value->new->type_name)
        return text_concat(pool, where->value->new->type_name, " ", note->words, NULL);
    const char *owner = where->owner && where->member ? where->owner->old->type_name : NULL;
    return owner ? text_concat(pool, owner, ".", where->member, " ", note->words, NULL)
                 : difference->description;
}

static void describe(Difference *difference, Pool *pool, const Subject *subject, const char *words,
                     const char *path)
{
    if (!path || !*path) {
        difference->description = text_concat(pool, subject->label, " ", words, NULL);
        return;
    }
    difference->description = text_is(path, "[]")
                                  ? text_concat(pool, subject->label, ": each item ", words, NULL)
                                  : text_concat(pool, subject->label, ": member '", path, "' ", words, NULL);
    difference->name =
        subject->name ? text_concat(pool, subject->name, ".", path, NULL) : pool_strdup(pool, path);
    if (subject->part == PART_REQUEST_BODY)
        difference->part = PART_REQUEST_MEMBER;
    else if (subject->part == PART_RESPONSE_BODY)
        difference->part = PART_RESPONSE_MEMBER;
}

/* One more way for a handler to refuse is as harmless under an old status as under a new one. */
static bool is_new_refusal(const Comparer *comparer, const Subject *subject, const Note *note,
                           const Whereabouts *where)
{
    return comparer->old_is_source && note->verb == VERB_ALTERNATIVE_ADDED && !where->owner &&
           subject->part == PART_RESPONSE_BODY && *subject->status >= '4';
}

void note_difference(Comparer *comparer, const Subject *subject, const Note *note, const Whereabouts *where)
{
    static const Whereabouts nowhere;
    if (comparer->drift && note->impact != IMPACT_BREAKING)
        return;
    Pool *pool = comparer->pool;
    where = where ? where : &nowhere;
    const SchemaPair *shapes = where->owner ? where->owner : where->value;
    Difference difference = {
        .part = subject->part,
        .verb = note->verb,
        .impact = note->impact,
        .old = comparer->current.old,
        .new = comparer->current.new,
        .status = subject->status,
        .name = subject->name,
        .old_shape = shapes ? shapes->old : NULL,
        .new_shape = shapes ? shapes->new : NULL,
        .exposes = note->exposes,
        .tolerated = note->tolerated,
    };
    if (is_new_refusal(comparer, subject, note, where))
        difference.impact = IMPACT_HARMLESS;
    else if (comparer->in_doubt && note->impact == IMPACT_BREAKING)
        difference.impact = IMPACT_UNKNOWN;
    describe(&difference, pool, subject, note->words, where->path);
    /* Several media types, or several alternatives, often share one schema. */
    if (map_get(&comparer->noted, difference.description))
        return;
    map_put(comparer->scratch, &comparer->noted, difference.description, comparer);
    difference.gist = gist_of(pool, &difference, note, where);
    place(&difference, pool, subject, note, where);
    vec_push(pool, &comparer->differences, difference);
}
