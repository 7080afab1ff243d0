/* The members of two objects. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

#include <ctype.h>

/* A member, and its counterpart on the other side. */
typedef struct Slot Slot;
struct Slot {
    const SchemaMember *member;
    Slot *partner;
};
typedef VEC(Slot) Slots;

/* Ways to recognise a member, surest first. */
typedef enum { BY_NAME, BY_CODE_NAME, BY_LETTERS, BY_NOTHING } Likeness;

/* Members with no known name compare only with their like. */
static Slots slots_of(Pool *pool, const Schema *schema, const Schema *other, Flow flow)
{
    Slots slots = {0};
    for (uint32_t i = 0; i < schema->unnamed.count && text_is(schema->unknown, other->unknown); i++)
        vec_push(pool, &slots, (Slot){.member = &schema->unnamed.items[i]});
    VEC_EACH (member, schema->members)
        if (!member->schema ||
            !(flow == FLOW_RESPONSE ? member->schema->write_only : member->schema->read_only))
            vec_push(pool, &slots, (Slot){.member = member});
    return slots;
}

/* "created_at" and "createdAt" give the same. */
static const char *letters_of(Pool *pool, const char *name)
{
    char *letters = pool_strdup(pool, name), *out = letters;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at != '_' && *at != '-')
            *out++ = (char)(*at < 0x80 ? tolower(*at) : *at);
    *out = '\0';
    return letters;
}

static const char *key_of(Pool *pool, const SchemaMember *member, Likeness likeness)
{
    return likeness == BY_NAME        ? member->name
           : likeness == BY_CODE_NAME ? member->code_name
                                      : letters_of(pool, member->name);
}

static void join(Slot *old, Slot *new)
{
    old->partner = new;
    new->partner = old;
}

static void match_by(Pool *pool, const Slots *old, const Slots *new, Likeness likeness)
{
    Map free_slots = {0};
    VEC_EACH (slot, *new) {
        const char *key = slot->partner ? NULL : key_of(pool, slot->member, likeness);
        if (key)
            map_put(pool, &free_slots, key, slot);
    }
    VEC_EACH (slot, *old) {
        const char *key = slot->partner || !free_slots.count ? NULL : key_of(pool, slot->member, likeness);
        Slot *found = key ? map_get(&free_slots, key) : NULL;
        if (found && !found->partner)
            join(slot, found);
    }
}

static bool look_alike(const Schema *a, const Schema *b)
{
    return a && b && a->type == b->type && text_same(a->format, b->format);
}

/* A member that gives its place to a new one of its type was most likely renamed. */
static void match_by_place(const Slots *old, const Slots *new)
{
    uint32_t place = 0;
    VEC_EACH (slot, *old) {
        Slot *next = place < new->count ? &new->items[place] : NULL;
        if (!slot->partner && next && !next->partner &&
            look_alike(slot->member->schema, next->member->schema))
            join(slot, next);
        if (slot->partner)
            place = (uint32_t)(slot->partner - new->items) + 1;
    }
}

static bool is_required(const SchemaMember *member)
{
    return member->required && keyword_holds(member->schema, "required");
}

static Location required_line(const Schema *object, const SchemaMember *member)
{
    VEC_EACH (name, doc_as(doc_get(object->source, "required"), DOC_LIST)->entries)
        if (text_is(name->value->text, member->name))
            return name->value->at;
    const Location at = member->schema && member->schema->rules.count
                            ? keyword_line(member->schema, "required")
                            : (Location){0};
    return at.path ? at : member->at;
}

/* Whether the one side may have members that cannot be seen, and that are not the other's too. */
static bool hides_more(const Schema *one, const Schema *other)
{
    return one->unknown && !text_is(one->unknown, other->unknown);
}

/* The framework and the service add members to it as they please. */
static bool is_frameworks_problem(const Schema *schema)
{
    return !schema->at.path && text_has(schema->type_name, "Problem");
}

static void note_removed(const Comparer *comparer, SchemaPair *pair, const SchemaMember *member)
{
    const bool keyed =
        comparer->new_is_source && !pair->new->type_name && !pair->new->members.count && !pair->new->unknown;
    const bool doubt = keyed || hides_more(pair->new, pair->old);
    const char *why = keyed ? "it may be a key of the dictionary" : pair->new->unknown;
    if (comparer->drift && (pair->new->additional || is_frameworks_problem(pair->new)))
        return;
    pair_note(comparer, pair,
              (Note){doubt ? VERB_UNFOLLOWED : VERB_REMOVED, doubt ? IMPACT_UNKNOWN : IMPACT_BREAKING,
                     doubt
                         ? text_concat(comparer->scratch, "is no longer seen: ", why, NULL)
                         : either_words(comparer, "is removed", "is in the contract, but not in the source"),
                     member->name, member->at,
                     .tolerated = pair->flow == FLOW_RESPONSE ? !member->required : !pair->new->closed});
}

static bool is_write_only(const Schema *object, const char *name)
{
    VEC_EACH (member, object->members)
        if (text_is(member->name, name))
            return member->schema && member->schema->write_only;
    return false;
}

static void note_added(const Comparer *comparer, SchemaPair *pair, const SchemaMember *member)
{
    Note note = {VERB_ADDED, IMPACT_HARMLESS, "is new", member->name, .new_at = member->at};
    if (pair->flow != FLOW_RESPONSE && is_required(member)) {
        note.verb = VERB_REQUIRED_ADDED;
        note.impact = hides_more(pair->old, pair->new) || doc_get(pair->old->source, "x-unknown")
                          ? IMPACT_UNKNOWN
                          : IMPACT_BREAKING;
        note.words = either_words(comparer, "is new and required",
                                  "is required by the source, but not in the contract");
    } else if (pair->flow == FLOW_RESPONSE && comparer->drift && member->required &&
               is_write_only(pair->old, member->name)) {
        note.impact = IMPACT_BREAKING;
        note.words = "is writeOnly in the contract, but the source sends it";
    } else if (pair->flow == FLOW_RESPONSE && comparer->drift && pair->old->closed) {
        note.impact = IMPACT_BREAKING;
        note.words = "is in the source, but the contract allows no other members";
    }
    pair_note(comparer, pair, note);
}

static void note_presence(const Comparer *comparer, SchemaPair *pair, const SchemaMember *old,
                          const SchemaMember *new)
{
    const bool required = is_required(new);
    /* That the source cannot rule out null, which it would leave out, is no proof that it ever does. */
    const bool unproven = !required && new->null_unproven && !old->null_unproven;
    if (required == is_required(old) || unproven)
        return;
    const char *words =
        required
            ? either_words(comparer, pair->flow == FLOW_RESPONSE ? "is now always there" : "is now required",
                           "is required by the source, but optional in the contract")
        : pair->flow == FLOW_RESPONSE
            ? either_words(comparer, "may now be left out",
                           "is required by the contract, but the source may leave it out")
            : "is no longer required";
    pair_note(comparer, pair,
              (Note){required ? VERB_BECAME_REQUIRED : VERB_BECAME_OPTIONAL, impact_of(pair, required), words,
                     old->name, .old_at = required_line(pair->old, old),
                     .new_at = required_line(pair->new, new)});
}

/* No null goes out where the serializer leaves such members out, nor is one to be feared where the source
 * merely does not show what sets the member. */
static const Schema *as_sent(Comparer *comparer, const SchemaPair *pair, const SchemaMember *old,
                             const SchemaMember *new)
{
    const bool no_null =
        comparer->new_is_source && pair->flow == FLOW_RESPONSE && (new->null_unproven || !new->required);
    if (!no_null || !new->schema || !new->schema->nullable || !old->schema || old->schema->nullable)
        return new->schema;
    void **slot = map_slot_at(comparer->scratch, &comparer->without_null, new->schema);
    if (!*slot) {
        Schema *copy = *slot = pool_copy(comparer->pool, new->schema, sizeof *copy);
        copy->nullable = false;
    }
    return *slot;
}

static bool is_unnamed(const Schema *object, const SchemaMember *member)
{
    VEC_EACH (other, object->unnamed)
        if (other == member)
            return true;
    return false;
}

static void compare_partners(Comparer *comparer, SchemaPair *pair, const SchemaMember *old,
                             const SchemaMember *new)
{
    /* A service binds what it is sent in any letter case. */
    const bool lenient = comparer->new_is_source && pair->flow != FLOW_RESPONSE;
    if (is_unnamed(pair->old, old) != is_unnamed(pair->new, new))
        pair_note(comparer, pair,
                  (Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN,
                         text_concat(comparer->scratch, "may be renamed: ", pair->new->unknown, NULL),
                         old->name, old->at, .new_at = new->at});
    else if (!(lenient ? text_is_nocase : text_is)(old->name, new->name))
        pair_note(comparer, pair,
                  (Note){VERB_RENAMED, IMPACT_BREAKING,
                         pool_format(comparer->scratch,
                                     comparer->drift ? "is called '%s' in the source" : "is renamed to '%s'",
                                     new->name),
                         old->name, old->at, new->at,
                         .tolerated = pair->flow == FLOW_RESPONSE ? !old->required && !pair->old->closed
                                                                  : !is_required(new)});
    else
        note_presence(comparer, pair, old, new);
    pair_link(comparer, pair, old->schema, as_sent(comparer, pair, old, new),
              (Link){.step = old->name, .old_at = old->at, .new_at = new->at});
}

/* Clients are taken to pass over members that they do not know, so only a request can be closed on them. */
static void compare_closure(const Comparer *comparer, SchemaPair *pair)
{
    const bool closed = pair->new->closed;
    if (pair->old->closed != closed && pair->flow != FLOW_RESPONSE && !comparer->drift)
        pair_note(comparer, pair,
                  (Note){closed ? VERB_NARROWED : VERB_WIDENED, impact_of(pair, closed),
                         closed ? "now refuses other members" : "now takes other members",
                         .old_at = keyword_line(pair->old, "additionalProperties"),
                         .new_at = keyword_line(pair->new, "additionalProperties")});
}

void compare_members(Comparer *comparer, SchemaPair *pair)
{
    Pool *pool = comparer->scratch;
    const Slots old = slots_of(pool, pair->old, pair->new, pair->flow),
                new = slots_of(pool, pair->new, pair->old, pair->flow);
    for (Likeness likeness = BY_NAME; likeness < BY_NOTHING; likeness++)
        match_by(pool, &old, &new, likeness);
    if (!hides_more(pair->new, pair->old))
        match_by_place(&old, &new);
    VEC_EACH (slot, old) {
        if (slot->partner)
            compare_partners(comparer, pair, slot->member, slot->partner->member);
        else
            note_removed(comparer, pair, slot->member);
    }
    VEC_EACH (slot, new)
        if (!slot->partner)
            note_added(comparer, pair, slot->member);
    compare_closure(comparer, pair);
}
