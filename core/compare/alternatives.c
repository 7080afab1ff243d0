/* Values that take one of several shapes. Each shape that may be sent needs one that takes it. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

/* Beyond so many, shapes that have no name in common are not searched for the most alike. */
enum { MOST_WEIGHED = 64 };

typedef struct Option {
    const Schema *schema;
    const char *name; /* its tag, its type's name or its title; may be NULL */
    bool tagged;
    bool claimed; /* by the option of its name */
    bool used;
    const struct Option *partner; /* of one that is sent */
} Option;
typedef VEC(Option) Options;

static bool has_options(const Schema *schema)
{
    return schema->variants.count || schema->alternatives.count;
}

static Option option_of(const Schema *schema)
{
    return (Option){schema,
                    .name = schema->type_name ? schema->type_name : doc_text(schema->source, "title")};
}

static Options options_of(Pool *pool, const Schema *schema, bool by_tag)
{
    Options options = {0};
    if (by_tag || !schema->alternatives.count)
        VEC_EACH (variant, schema->variants)
            vec_push(pool, &options,
                     by_tag ? (Option){variant->schema, variant->tag->text, .tagged = true}
                            : option_of(variant->schema));
    else
        VEC_EACH (alternative, schema->alternatives)
            vec_push(pool, &options, option_of(*alternative));
    if (!options.count)
        vec_push(pool, &options, option_of(schema));
    return options;
}

static bool is_number(const Schema *schema)
{
    return schema->type == SCHEMA_INTEGER || schema->type == SCHEMA_NUMBER;
}

/* An array stands for its items. */
static const Schema *core_of(const Schema *schema)
{
    return schema->items ? schema->items : schema;
}

static size_t shared_members(Pool *pool, const Schema *a, const Schema *b)
{
    Map names = {0};
    size_t shared = 0;
    VEC_EACH (member, a->members)
        map_put(pool, &names, member->name, member);
    VEC_EACH (member, b->members)
        shared += map_get(&names, member->name) != NULL;
    return shared;
}

/* 0 where the one cannot stand for the other. To be `exact`, it has the same members. */
static size_t likeness(Pool *pool, const Schema *a, const Schema *b, bool exact)
{
    if (a->type != b->type)
        return !exact && (a->type == SCHEMA_ANY || b->type == SCHEMA_ANY || (is_number(a) && is_number(b)));
    a = core_of(a);
    b = core_of(b);
    const size_t shared = shared_members(pool, a, b);
    if (exact && (a->type != b->type || shared != a->members.count || shared != b->members.count))
        return 0;
    const bool same_values = text_is(doc_text(a->source, "const"), doc_text(b->source, "const"));
    return 2 + 4 * shared + same_values + text_same(a->format, b->format);
}

/* An object that another has been paired with takes a second one only if that has all of its members. Of two
 * that are equally alike, the one that is still free. */
static Option *most_alike(Pool *pool, const Option *sent, const Options *taken, size_t place, bool exact)
{
    Option *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < taken->count && i < MOST_WEIGHED; i++) {
        Option *option = &taken->items[(place + i) % taken->count];
        const Schema *core = core_of(option->schema);
        const bool spoken_for =
            option->used && ((option->claimed && sent->name && core->members.count) ||
                             shared_members(pool, core, core_of(sent->schema)) < core->members.count);
        const size_t score = spoken_for ? 0 : 2 * likeness(pool, sent->schema, option->schema, exact);
        if (score && score + !option->used > most) {
            most = score + !option->used;
            best = option;
        }
    }
    return best;
}

static void pair_alike(Pool *pool, const Options *sent, const Options *taken, bool exact)
{
    VEC_EACH (option, *sent) {
        Option *partner =
            option->partner ? NULL : most_alike(pool, option, taken, (size_t)(option - sent->items), exact);
        if (partner) {
            partner->used = true;
            option->partner = partner;
        }
    }
}

/* Such a shape may be just one of the others. */
static bool is_partly_unknown(const Schema *schema)
{
    bool unknown = core_of(schema)->unknown;
    VEC_EACH (member, core_of(schema)->members)
        unknown |= member->schema && core_of(member->schema)->unknown && !core_of(member->schema)->at.path;
    return unknown;
}

static void note_option(const Comparer *comparer, SchemaPair *pair, const Option *option, bool added)
{
    Pool *pool = comparer->scratch;
    const char *name = option->tagged ? pool_format(pool, "of the kind '%s'", option->name)
                       : option->name ? option->name
                                      : schema_summary(pool, option->schema);
    const char *words =
        comparer->drift
            ? pool_format(pool, "can be %s in the %s", name,
                          added ? "source, but not in the contract" : "contract, but not in the source")
            : pool_format(pool, "can %s be %s", added ? "now" : "no longer", name);
    const Impact impact = impact_of(pair, !added);
    pair_note(comparer, pair,
              (Note){added ? VERB_ALTERNATIVE_ADDED : VERB_ALTERNATIVE_REMOVED,
                     impact == IMPACT_BREAKING && is_partly_unknown(option->schema) ? IMPACT_UNKNOWN : impact,
                     words, .old_at = added ? (Location){0} : option->schema->at,
                     .new_at = added ? option->schema->at : (Location){0}});
}

static const char *full_name(Pool *pool, const Option *option)
{
    return text_concat(pool, option->name, "\n", option->schema->at.path, NULL);
}

/* Two types of the source may share a name, which their files tell apart. */
static void pair_namesakes(Pool *pool, const Options *sent, const Options *taken)
{
    Map by_name = {0};
    VEC_EACH (option, *taken) {
        if (option->name) {
            map_put(pool, &by_name, option->name, option);
            map_put(pool, &by_name, full_name(pool, option), option);
        }
    }
    VEC_EACH (option, *sent) {
        Option *namesake = option->name ? map_get(&by_name, full_name(pool, option)) : NULL;
        namesake = namesake || !option->name ? namesake : map_get(&by_name, option->name);
        if (namesake)
            namesake->claimed = namesake->used = true;
        option->partner = namesake;
    }
}

static void compare_options(Comparer *comparer, SchemaPair *pair)
{
    Pool *pool = comparer->scratch;
    const bool response = pair->flow == FLOW_RESPONSE;
    const bool by_tag = pair->old->variants.count && pair->new->variants.count;
    const Options sent = options_of(pool, response ? pair->new : pair->old, by_tag);
    const Options taken = options_of(pool, response ? pair->old : pair->new, by_tag);
    pair_namesakes(pool, &sent, &taken);
    if (!by_tag) {
        pair_alike(pool, &sent, &taken, true);
        pair_alike(pool, &sent, &taken, false);
    }
    VEC_EACH (option, sent) {
        if (option->partner)
            pair_link(comparer, pair, (response ? option->partner : option)->schema,
                      (response ? option : option->partner)->schema, (Link){.step = ""});
        else
            note_option(comparer, pair, option, response);
    }
    VEC_EACH (option, taken)
        if (!option->used)
            note_option(comparer, pair, option, !response);
}

/* An object with members of its own gains, or loses, a choice on top of them. A base type that gains derived
 * ones still takes what it took. */
static void note_choice(const Comparer *comparer, SchemaPair *pair)
{
    const bool gained = has_options(pair->new);
    const bool derived = (gained ? pair->new : pair->old)->variants.count > 0;
    if (!comparer->drift)
        pair_note(
            comparer, pair,
            (Note){gained ? VERB_ALTERNATIVE_ADDED : VERB_ALTERNATIVE_REMOVED,
                   derived && gained ? IMPACT_HARMLESS
                   : derived         ? IMPACT_BREAKING
                                     : impact_of(pair, gained),
                   .words = gained ? "is now one of several shapes" : "is no longer one of several shapes"});
}

bool compare_alternatives(Comparer *comparer, SchemaPair *pair)
{
    const Schema *old = pair->old, *new = pair->new;
    if (!has_options(old) && !has_options(new))
        return false;
    if (old->discriminator && new->discriminator && !text_is(old->discriminator, new->discriminator))
        pair_note(comparer, pair,
                  (Note){VERB_RENAMED, IMPACT_BREAKING,
                         text_concat(comparer->scratch, "(the discriminator) ",
                                     changed_words(comparer, old->discriminator, new->discriminator), NULL),
                         .member = old->discriminator});
    const bool both = has_options(old) && has_options(new);
    if (!both && (has_options(old) ? old : new)->members.count) {
        note_choice(comparer, pair);
        return false;
    }
    compare_options(comparer, pair);
    return !both || !old->members.count || !new->members.count;
}
