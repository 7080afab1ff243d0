/* What names and types mean, remembered by one thread across its runs: tests ask the same again and again. */
#pragma once

#include "core/base/map.h"
#include "core/dotnet/csharp/program.h"

#include <stdbool.h>

/* A service's start-up whose outcome some work has used; see hosting/launches.h. */
typedef struct {
    const char *signature;
    uint64_t digest;
} UsedLaunch;

/* The source files that some work has depended on. */
typedef struct {
    Pool *pool;
    Map paths; /* any change to one of these matters */
    Map heads; /* of these it only read declarations: from the path to `CsFile.heads_hash` */

    CsWords sought; /* any file that comes to mention one of these matters */
    VEC(UsedLaunch) launches;
    bool is_open; /* it depends on more than source files */
} Usage;

/* `usage` may be NULL. */
void usage_add(Usage *usage, const char *path);
void usage_add_heads(Usage *usage, const CsFile *file);
void usage_add_words(Usage *usage, const CsWords *words);
void usage_add_launch(Usage *usage, const char *signature, uint64_t digest);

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

/* Notes that the work under way runs or reads code of that declaration, which may be NULL. */
void lookups_note_code(Lookups *lookups, const CsDecl *decl);
