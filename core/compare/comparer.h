/* What the parts of this folder share during one comparison. */
#pragma once

#include "core/compare/compare.h"

/* Which way a value travels. What narrows a request breaks clients, as does what widens a response. */
typedef enum {
    FLOW_REQUEST,
    FLOW_TEXT, /* a request's parameter or form field, which is text whatever its type */
    FLOW_RESPONSE,
} Flow;

/* A difference, before it is known in which operations it shows. */
typedef struct {
    Verb verb;
    Impact impact;
    const char *words;  /* "is renamed to 'title'" */
    const char *member; /* of the pair's object; NULL for the value itself */
    Location old_at, new_at;
    bool tolerated, exposes;
} Note;

typedef struct SchemaPair SchemaPair;

/* The way from a pair to one that it holds. */
typedef struct {
    SchemaPair *pair;
    const char *step; /* a member's name, "[]" for items, "*" for other members, "" for an alternative */
    Location old_at, new_at;
} Link;

/* Two schemas for one value. Each pair is compared once, however many operations share it. */
struct SchemaPair {
    const Schema *old, *new;
    Flow flow;
    VEC(Note) notes;
    VEC(Link) links;
    VEC(SchemaPair *) holders;
    bool differs; /* it has notes, or holds a pair that does */
    size_t visit; /* the last walk that went through it */
};

typedef struct {
    Pool *pool;    /* of the result */
    Pool *scratch; /* dies with the comparison */
    const Contract *old, *new;
    bool old_is_source, new_is_source;
    bool drift;                   /* a contract against its source: only certain breaches are wanted */
    bool states_security;         /* the older side secures some operation */
    bool checks_credentials;      /* in drift, so does the source */
    bool reversed;                /* the current operation is a webhook or a callback */
    bool in_doubt;                /* nothing that is noted now is sure to break */
    OperationPair current;        /* being compared */
    Map pairs[FLOW_RESPONSE + 1]; /* by the addresses of the old and the new schema */
    Map without_null;             /* by a schema's address: its copy that is not nullable */
    VEC(SchemaPair *) pending;
    size_t visits;
    Map noted; /* the current operation's descriptions so far */
    Differences differences;
} Comparer;

/* A part of the current operation. */
typedef struct {
    Part part;
    const char *status, *name; /* as in a Difference */
    const char *label;         /* "query parameter 'page'", "response 200" */
    Location old_at, new_at;
} Subject;

/* What holds a member, for its gist and its lines. */
typedef struct {
    const SchemaPair *owner; /* NULL for a body's or a parameter's own value */
    const SchemaPair *value; /* NULL where the note is about the member's presence */
    const char *path, *member;
    Location old_at, new_at;
} Whereabouts;

/* difference.c. `where` may be NULL. */
void note_difference(Comparer *comparer, const Subject *subject, const Note *note, const Whereabouts *where);

/* Words for a change between versions, or those for drift. */
const char *either_words(const Comparer *comparer, const char *change, const char *drift);

/* "changes from integer to string", or its like for drift. */
const char *changed_words(const Comparer *comparer, const char *old, const char *new);

/* operations.c */
void compare_operation(Comparer *comparer);
void compare_call(Comparer *comparer);

/* responses.c */
void compare_responses(Comparer *comparer);

/* statuses.c. Returns whether what gave that error now gives another status. */
bool note_moved_status(Comparer *comparer, const Subject *subject, int status);
void note_lost_validation(Comparer *comparer);

/* contents.c. `doubt` says that a media type which is gone may only have gone out of sight. */
void compare_contents(Comparer *comparer, const Subject *body, const Contents *old, const Contents *new,
                      bool doubt);

/* security.c */
void compare_security(Comparer *comparer);

/* schemas.c. Either schema may be NULL, for one that says nothing. */
void compare_schemas(Comparer *comparer, const Subject *subject, const Schema *old, const Schema *new,
                     Flow flow);
void pair_link(Comparer *comparer, SchemaPair *holder, const Schema *old, const Schema *new, Link link);
void pair_note(const Comparer *comparer, SchemaPair *pair, Note note);

/* The impact of taking fewer values than before, or more. */
Impact impact_of(const SchemaPair *pair, bool narrower);

/* members.c */
void compare_members(Comparer *comparer, SchemaPair *pair);

/* alternatives.c. Returns whether that is all there is to compare of the pair. */
bool compare_alternatives(Comparer *comparer, SchemaPair *pair);

/* types.c. Returns whether the two are of one type, so that their keywords compare. */
bool compare_types(const Comparer *comparer, SchemaPair *pair);
void compare_nullability(const Comparer *comparer, SchemaPair *pair);

/* keywords.c */
void compare_keywords(const Comparer *comparer, SchemaPair *pair);

/* False where the source writes the rule down and nothing applies it. `schema` may be NULL. */
bool keyword_holds(const Schema *schema, const char *keyword);

/* The line of that keyword or of its rule; maybe nowhere. */
Location keyword_line(const Schema *schema, const char *keyword);
