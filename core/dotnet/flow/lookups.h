/* What names and types mean, remembered by one thread across its runs: tests ask the same again and again. */
#pragma once

#include "core/dotnet/csharp/usage.h"

/* Starts zeroed apart from `pool`, which holds the table and every answer. */
typedef struct {
    Pool *pool;
    Map answers;
    Map library_types; /* by name */
    Usage *usage;      /* of the work under way; may be NULL. No two that a thread uses share an address */
} Lookups;

/* The answer for that place in the source, or NULL. Both keys are compared as pointers. */
const void *lookup_get(const Lookups *lookups, const void *place, const void *context);
const void *lookup_put(Lookups *lookups, const void *place, const void *context, const void *answer);

/* Starts work that notes what it reads in `usage`, which may be NULL. Gives that of the work before. */
Usage *lookups_watch(Lookups *lookups, Usage *usage);

/* Notes that the work under way runs or reads code of that declaration, which may be NULL. */
void lookups_note_code(Lookups *lookups, const CsDecl *decl);
