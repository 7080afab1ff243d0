/* What restricts a value within its type: enums, bounds, patterns and the rarer keywords of JSON Schema. */
#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/compare/comparer.h"
#include "core/scaffold/pattern.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_SHOWN = 60, MOST_VALUES_SHOWN = 6, PATTERN_SAMPLES = 8 };

static const struct {
    const char *keyword, *exclusive;
    bool upper;
    double usual; /* where it is left out */
} bounds[] = {
    {"minimum", "exclusiveMinimum", false, -INFINITY},
    {"maximum", "exclusiveMaximum", true, INFINITY},
    {"minLength", NULL, false, 0},
    {"maxLength", NULL, true, INFINITY},
    {"minItems", NULL, false, 0},
    {"maxItems", NULL, true, INFINITY},
    {"minProperties", NULL, false, 0},
    {"maxProperties", NULL, true, INFINITY},
    {"minContains", NULL, false, 1},
    {"maxContains", NULL, true, INFINITY},
};

/* Keywords that narrow a value by being there. */
static const struct {
    const char *keyword;
    Impact changed; /* when it says something else than before */
    bool by_entry;  /* each of its entries narrows by itself */
    bool vague;     /* it may not refuse anything that clients send */
} restrictions[] = {
    {"pattern", .changed = IMPACT_UNKNOWN},
    {"multipleOf", .changed = IMPACT_BREAKING},
    {"uniqueItems", .changed = IMPACT_UNKNOWN},
    {"not", .changed = IMPACT_UNKNOWN},
    {"if", .changed = IMPACT_UNKNOWN},
    {"then", .changed = IMPACT_UNKNOWN},
    {"else", .changed = IMPACT_UNKNOWN},
    {"contains", .changed = IMPACT_UNKNOWN},
    {"prefixItems", .changed = IMPACT_BREAKING},
    {"propertyNames", .changed = IMPACT_UNKNOWN},
    {"patternProperties", IMPACT_UNKNOWN, .by_entry = true},
    {"dependentRequired", IMPACT_BREAKING, .by_entry = true},
    {"dependentSchemas", IMPACT_UNKNOWN, .by_entry = true},
    {"unevaluatedItems", .changed = IMPACT_UNKNOWN},
    {"unevaluatedProperties", .changed = IMPACT_UNKNOWN},
    {"contentSchema", .changed = IMPACT_UNKNOWN},
    {"contentMediaType", .changed = IMPACT_BREAKING},
    {"contentEncoding", .changed = IMPACT_BREAKING},
    {RULE_NOT_EMPTY, .changed = IMPACT_UNKNOWN},
    {RULE_AFTER, .changed = IMPACT_UNKNOWN},
    {RULE_BEFORE, .changed = IMPACT_UNKNOWN},
    {RULE_EQUALS, .changed = IMPACT_UNKNOWN},
    {RULE_DIFFERS, .changed = IMPACT_UNKNOWN},
    {RULE_SOMETIMES, IMPACT_UNKNOWN, .vague = true},
    {RULE_UNREAD, IMPACT_UNKNOWN, .vague = true},
};

bool keyword_holds(const Schema *schema, const char *keyword)
{
    for (size_t i = 0; schema && i < schema->rules.count; i++)
        if (text_is(schema->rules.items[i].keyword, keyword))
            return schema_checker(schema, keyword) != CHECKED_BY_NOBODY;
    return true;
}

Location keyword_line(const Schema *schema, const char *keyword)
{
    for (size_t i = 0; schema && i < schema->rules.count; i++)
        if (text_is(schema->rules.items[i].keyword, keyword))
            return schema->rules.items[i].at;
    const Doc *value = schema ? doc_get(schema->source, keyword) : NULL;
    return value ? value->at : (Location){0};
}

static const Doc *keyword_of(const Schema *schema, const char *keyword)
{
    const Doc *value = keyword ? doc_get(schema->source, keyword) : NULL;
    return value && keyword_holds(schema, keyword) ? value : NULL;
}

static Note note_on(const SchemaPair *pair, const char *keyword, Verb verb, Impact impact, const char *words)
{
    return (Note){verb, impact, words, .old_at = keyword_line(pair->old, keyword),
                  .new_at = keyword_line(pair->new, keyword)};
}

static const char *shown(Pool *pool, const Doc *value)
{
    const char *json = doc_to_json(pool, value, 0);
    return strlen(json) <= LONGEST_SHOWN ? json
           : value->kind == DOC_LIST     ? "[...]"
           : value->text                 ? "\"...\""
                                         : "{...}";
}

/* Whatever the order of their keys, the spelling of their numbers, and their prose. */
static bool docs_equal(const Doc *a, const Doc *b);

static bool entries_within(const Doc *a, const Doc *b)
{
    VEC_EACH (entry, a->entries)
        if (!(entry->value->text && text_among(entry->key, "description title")) &&
            !docs_equal(entry->value, doc_get(b, entry->key)))
            return false;
    return true;
}

static bool docs_equal(const Doc *a, const Doc *b)
{
    if (!a || !b || a->kind != b->kind)
        return a == b;
    if (a->kind == DOC_NUMBER && a->text && b->text)
        return strtod(a->text, NULL) == strtod(b->text, NULL);
    if (a->kind == DOC_MAP) {
        VEC_EACH (entry, b->entries)
            if (!doc_get(a, entry->key) && !text_among(entry->key, "description title"))
                return false;
        return entries_within(a, b);
    }
    if (a->kind != DOC_LIST)
        return a->kind == DOC_NULL || (a->kind == DOC_BOOL ? text_is_nocase : text_is)(a->text, b->text);
    bool equal = a->entries.count == b->entries.count;
    for (uint32_t i = 0; equal && i < a->entries.count; i++)
        equal = docs_equal(a->entries.items[i].value, b->entries.items[i].value);
    return equal;
}

/* ---- Enums ---- */

typedef VEC(const Doc *) Values;

static Values values_of(Pool *pool, const Schema *schema, const char *keyword)
{
    Values values = {0};
    const Doc *only = text_is(keyword, "enum") ? keyword_of(schema, "const") : NULL;
    if (only)
        vec_push(pool, &values, only);
    else
        VEC_EACH (entry, doc_as(keyword_of(schema, keyword), DOC_LIST)->entries)
            if (entry->value->kind != DOC_NULL)
                vec_push(pool, &values, entry->value);
    return values;
}

/* A service reads an enum's name in any letter case. */
static const char *value_key(const Comparer *comparer, const SchemaPair *pair, const Doc *value)
{
    Pool *pool = comparer->scratch;
    if (value->kind == DOC_NUMBER && strpbrk(value->text, ".eE"))
        return pool_format(pool, "%.17g", strtod(value->text, NULL));
    if (!value->text)
        return doc_to_json(pool, value, 0);
    return comparer->new_is_source && pair->flow != FLOW_RESPONSE ? text_lower(pool, value->text)
                                                                  : value->text;
}

static Values values_beyond(const Comparer *comparer, const SchemaPair *pair, const Values *values,
                            const Values *others)
{
    Map known = {0};
    Values beyond = {0};
    VEC_EACH (other, *others)
        map_put(comparer->scratch, &known, value_key(comparer, pair, *other), *other);
    VEC_EACH (value, *values)
        if (!map_get(&known, value_key(comparer, pair, *value)))
            vec_push(comparer->scratch, &beyond, *value);
    return beyond;
}

static const char *values_shown(Pool *pool, const Values *values)
{
    Strings words = {0};
    for (uint32_t i = 0; i < values->count && i < MOST_VALUES_SHOWN; i++)
        vec_push(pool, &words, shown(pool, values->items[i]));
    const char *list = text_join(pool, &words, ", ");
    return values->count > words.count
               ? pool_format(pool, "%s and %u more", list, values->count - words.count)
               : list;
}

/* One side lists the values, and the other takes any. The source may well keep to a list that it does not
 * show, and check what it is sent. */
static void note_listing(const Comparer *comparer, SchemaPair *pair, const Values *old, const Values *new)
{
    Pool *pool = comparer->scratch;
    if (comparer->drift)
        return;
    const char *words = new->count ? pool_format(pool, "is now limited to %s", values_shown(pool, new))
                                   : pool_format(pool, "is no longer limited to %s", values_shown(pool, old));
    pair_note(
        comparer, pair,
        note_on(pair, "enum", new->count ? VERB_NARROWED : VERB_WIDENED, impact_of(pair, new->count), words));
}

/* Clients of an `open` list must expect values that it does not have yet. */
static void compare_values(const Comparer *comparer, SchemaPair *pair, const char *keyword, bool open)
{
    Pool *pool = comparer->scratch;
    const Values old = values_of(pool, pair->old, keyword), new = values_of(pool, pair->new, keyword);
    if (!old.count || !new.count) {
        if (!open && old.count + new.count)
            note_listing(comparer, pair, &old, &new);
        return;
    }
    const Values lost = values_beyond(comparer, pair, &old, &new),
                 gained = values_beyond(comparer, pair, &new, &old);
    if (lost.count)
        pair_note(
            comparer, pair,
            (Note){VERB_VALUE_REMOVED, impact_of(pair, true),
                   text_concat(pool, either_words(comparer, "can no longer be ", "can be "),
                               values_shown(pool, &lost),
                               either_words(comparer, "", " in the contract, but not in the source"), NULL),
                   .old_at = lost.items[0]->at, .new_at = keyword_line(pair->new, keyword)});
    if (gained.count)
        pair_note(
            comparer, pair,
            (Note){VERB_VALUE_ADDED, open ? IMPACT_HARMLESS : impact_of(pair, false),
                   text_concat(pool, either_words(comparer, "can now be ", "can be "),
                               values_shown(pool, &gained),
                               either_words(comparer, "", " in the source, but not in the contract"), NULL),
                   .old_at = keyword_line(pair->old, keyword), .new_at = gained.items[0]->at});
}

/* ---- Bounds ---- */

typedef struct {
    double limit; /* turned so that greater is narrower */
    bool exclusive;
    const char *keyword, *text; /* NULL where there is none */
} Bound;

static Bound bound_of(const Schema *schema, size_t row)
{
    const double sign = bounds[row].upper ? -1 : 1;
    const Doc *plain = keyword_of(schema, bounds[row].keyword),
              *strict = keyword_of(schema, bounds[row].exclusive);
    Bound bound = {.limit = sign * bounds[row].usual};
    if (plain && plain->kind == DOC_NUMBER)
        bound = (Bound){sign * strtod(plain->text, NULL), strict && text_is_nocase(strict->text, "true"),
                        bounds[row].keyword, plain->text};
    if (strict && strict->kind == DOC_NUMBER && sign * strtod(strict->text, NULL) >= bound.limit)
        bound = (Bound){sign * strtod(strict->text, NULL), true, bounds[row].exclusive, strict->text};
    if (bound.exclusive && schema->type == SCHEMA_INTEGER) /* above 0 is from 1 */
        bound = (Bound){bound.limit + 1, false, bounds[row].exclusive, bound.text};
    return bound;
}

static const char *bound_words(Pool *pool, const Bound *bound, size_t row)
{
    if (!bound->text)
        return text_concat(pool, "no ", bounds[row].keyword, NULL);
    return text_concat(pool, bound->exclusive ? bounds[row].exclusive : bound->keyword, " ", bound->text,
                       NULL);
}

/* Whether the side that sends lists its values, and the other side's bound takes each of them. */
static bool spares_listed_values(Pool *pool, const SchemaPair *pair, const Bound *bound, size_t row)
{
    const Values values = values_of(pool, pair->flow == FLOW_RESPONSE ? pair->new : pair->old, "enum");
    const bool of_length = text_ends(bounds[row].keyword, "Length");
    VEC_EACH (item, values) {
        const char *text = (*item)->text;
        if (!text || (!of_length && (!bounds[row].exclusive || (*item)->kind != DOC_NUMBER)))
            return false;
        double size = of_length ? (double)utf8_count(text) : strtod(text, NULL);
        size *= bounds[row].upper ? -1 : 1;
        if (size < bound->limit || (bound->exclusive && size == bound->limit))
            return false;
    }
    return values.count > 0;
}

static void compare_bound(const Comparer *comparer, SchemaPair *pair, size_t row)
{
    Pool *pool = comparer->scratch;
    const Bound old = bound_of(pair->old, row), new = bound_of(pair->new, row);
    if ((old.limit == new.limit &&old.exclusive == new.exclusive) || (comparer->drift && !old.text))
        return;
    const bool narrower = old.limit == new.limit ? new.exclusive : new.limit > old.limit;
    const bool spared = spares_listed_values(pool, pair, pair->flow == FLOW_RESPONSE ? &old : &new, row);
    const char *was = bound_words(pool, &old, row), *now = bound_words(pool, &new, row);
    pair_note(
        comparer, pair,
        (Note){narrower ? VERB_NARROWED : VERB_WIDENED, spared ? IMPACT_HARMLESS : impact_of(pair, narrower),
               comparer->drift ? pool_format(pool, "has %s in the contract, but %s in the source", was, now)
                               : pool_format(pool, "had %s, and now has %s", was, now),
               .old_at = keyword_line(pair->old, old.keyword),
               .new_at = keyword_line(pair->new, new.keyword)});
}

/* ---- The rest ---- */

/* NULL too where it lets everything pass. ASP.NET Core gives numbers a pattern, for when they come as text.
 */
static const Doc *restriction_of(const Schema *schema, const char *keyword)
{
    const Doc *value = keyword_of(schema, keyword);
    if (value && text_is(keyword, "pattern"))
        return schema->type == SCHEMA_INTEGER || schema->type == SCHEMA_NUMBER || text_is(value->text, "") ||
                       text_among(value->text, ".* ^.* .*$ ^.*$")
                   ? NULL
                   : value;
    if (value && value->kind == DOC_BOOL)
        return doc_is_true(schema->source, keyword) == text_starts(keyword, "unevaluated") ? NULL : value;
    return value;
}

/* Whether a text can be found that the one pattern lets through and the other refuses. */
static bool pattern_escapes(Pool *pool, const char *sent, const char *taken)
{
    Regex *writer = sent ? regex_new(pool, sent) : NULL, *reader = taken ? regex_new(pool, taken) : NULL;
    for (unsigned variant = 0; writer && reader && variant < PATTERN_SAMPLES; variant++) {
        const char *sample = pattern_sample(pool, sent, (size_t)variant * variant, variant);
        for (size_t length = sample ? strlen(sample) : 0; length; length /= 2) {
            const char *start = pool_strndup(pool, sample, length);
            if (regex_match(writer, start, pool, NULL) && !regex_match(reader, start, pool, NULL))
                return true;
        }
    }
    return false;
}

static Impact impact_of_rewording(Pool *pool, const SchemaPair *pair, size_t row, const Doc *old,
                                  const Doc *new)
{
    const bool response = pair->flow == FLOW_RESPONSE;
    return text_is(restrictions[row].keyword, "pattern") &&
                   pattern_escapes(pool, (response ? new : old)->text, (response ? old : new)->text)
               ? IMPACT_BREAKING
               : restrictions[row].changed;
}

static void compare_restriction(const Comparer *comparer, SchemaPair *pair, size_t row, const Doc *old,
                                const Doc *new)
{
    Pool *pool = comparer->scratch;
    const char *keyword = restrictions[row].keyword, *name = keyword + (text_starts(keyword, "x-") ? 2 : 0);
    if ((!old && !new) || docs_equal(old, new))
        return;
    if (text_is(keyword, RULE_SOMETIMES)) {
        pair_note(
            comparer, pair,
            note_on(pair, keyword, new ? VERB_CHANGED : VERB_WIDENED, new ? IMPACT_UNKNOWN : IMPACT_HARMLESS,
                    new ? "has a new rule that holds only under a condition" : "loses its conditional rule"));
        return;
    }
    if (old && new) {
        pair_note(comparer, pair,
                  note_on(pair, keyword, VERB_CHANGED, impact_of_rewording(pool, pair, row, old, new),
                          pool_format(pool, "changes its rule %s from %s to %s", name, shown(pool, old),
                                      shown(pool, new))));
        return;
    }
    const Impact impact = impact_of(pair, new != NULL);
    const Doc *value = new ? new : old;
    pair_note(comparer, pair,
              note_on(pair, keyword, new ? VERB_NARROWED : VERB_WIDENED,
                      restrictions[row].vague && impact == IMPACT_BREAKING ? IMPACT_UNKNOWN : impact,
                      pool_format(pool, "%s the rule %s%s%s", new ? "gains" : "loses", name,
                                  value->kind == DOC_BOOL ? "" : " ",
                                  value->kind == DOC_BOOL ? "" : shown(pool, value))));
}

static void compare_restrictions(const Comparer *comparer, SchemaPair *pair)
{
    for (size_t row = 0; row < COUNT_OF(restrictions); row++) {
        const Doc *old = restriction_of(pair->old, restrictions[row].keyword);
        const Doc *new = restriction_of(pair->new, restrictions[row].keyword);
        if (!restrictions[row].by_entry) {
            compare_restriction(comparer, pair, row, old, new);
            continue;
        }
        VEC_EACH (entry, doc_as(old, DOC_MAP)->entries)
            compare_restriction(comparer, pair, row, entry->value, doc_get(new, entry->key));
        VEC_EACH (entry, doc_as(new, DOC_MAP)->entries)
            if (!doc_get(old, entry->key))
                compare_restriction(comparer, pair, row, NULL, entry->value);
    }
}

/* A request that leaves the parameter out now means something else. */
static void compare_defaults(const Comparer *comparer, SchemaPair *pair)
{
    Pool *pool = comparer->scratch;
    const Doc *old = doc_get(pair->old->source, "default"), *new = doc_get(pair->new->source, "default");
    if (pair->flow != FLOW_RESPONSE && !docs_equal(old, new))
        pair_note(comparer, pair,
                  note_on(pair, "default", VERB_DEFAULT_CHANGED,
                          old && new && pair->flow == FLOW_TEXT ? IMPACT_BREAKING : IMPACT_HARMLESS,
                          pool_format(pool, "changes its default from %s to %s",
                                      old ? shown(pool, old) : "none", new ? shown(pool, new) : "none")));
}

void compare_keywords(const Comparer *comparer, SchemaPair *pair)
{
    if (!pair->old->source && !pair->new->source)
        return;
    compare_values(comparer, pair, "enum", false);
    compare_values(comparer, pair, "x-extensible-enum", true);
    /* Nothing holds a service to the bounds that its own responses' types carry. */
    if (comparer->new_is_source && pair->flow == FLOW_RESPONSE)
        return;
    for (size_t row = 0; row < COUNT_OF(bounds); row++)
        compare_bound(comparer, pair, row);
    if (comparer->drift)
        return;
    compare_restrictions(comparer, pair);
    compare_defaults(comparer, pair);
}
