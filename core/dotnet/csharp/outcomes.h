/* Outcomes are the errors, results and exceptions that code hands back for others to map. Mapping code is
 * read once for each outcome that can come to it: where it reads one of that type, it gets the supposed one.
 */
#pragma once

#include "core/dotnet/csharp/walk.h"

/* In this order: `and` is the lesser of two, `or` the greater, and `not` the mirror. */
typedef enum { NEVER, PERHAPS, ALWAYS } Certainty;

/* While `Reader.supposition` is set, reading keeps count here of what it has needed. */
typedef struct Supposition {
    Expression made;    /* where the outcome is made; no node supposes nothing, and only counts */
    const Typed *type;  /* exactly */
    const Place *place; /* the way there */
    Certainty fails;
    bool thrown;
    size_t uses;   /* how often it stood in */
    size_t misses; /* how often an outcome was read that is not known */
    size_t finds;  /* how often one was read that is made on the spot */
} Supposition;

/* An error or an exception. */
bool typed_is_error(Reader *reader, const Typed *type);

/* That, or a result that can hold one, or an enum that tells how something went. */
bool typed_is_outcome(Reader *reader, const Typed *type);

/* Whether `type` is, or derives from, `base`. The common exceptions without source are known. */
bool typed_derives(Reader *reader, const Typed *type, const Typed *base);

/* The type that a library's factory makes, as `Error.NotFound()` or `Result.Conflict()` do; else NULL. */
const Typed *outcome_from_library(Expression call);

typedef enum {
    READS_PLAIN,    /* no outcome, or one that is made on the spot */
    READS_UNKNOWN,  /* an outcome that is not the supposed one */
    READS_SUPPOSED, /* `Supposition.made` */
} Reads;
Reads outcome_read(Expression expression);

/* Whether the result, or the list of errors, is the supposed failure. */
Certainty outcome_fails(Expression outcome);

/* Whether an outcome can have a say in the expression. This is cheap beside following its values. */
bool outcome_has_say(Expression expression);

/* Whether the node lies on the way to the supposed outcome. */
bool outcome_passes(const Reader *reader, const CsNode *node);

/* What an instance member's `this` is in its caller; no node where that is not known. */
Expression frame_object(const Frame *frame);
