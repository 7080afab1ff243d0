/* What some work has read of the source, so that a later scan can tell whether its result still stands. */
#pragma once

#include "core/base/map.h"
#include "core/dotnet/csharp/program.h"

/* A search of one project's files for those that mention one of the words. */
typedef struct {
    size_t project; /* its index */
    CsWords words;
} Sought;

/* Starts zeroed but for `pool` and `reads_places`. */
typedef struct Usage {
    Pool *pool;
    bool reads_places; /* it takes code and places from any type that it looks up, with no further notice */

    Map paths;          /* any change to one of these matters */
    Map heads;          /* of these it only read declarations: from the path to `CsFile.heads_hash` */
    VEC(Sought) sought; /* any file that one of these finds, or found, matters */
    Map bases;          /* any new heir of a type with one of these names matters */
    VEC(const struct Usage *) parts; /* of earlier work, whose results it has taken over */
    bool is_open;                    /* it depends on more than these can say */
    Map noted;                       /* by address: what need not be noted again */
} Usage;

/* Has the program note in `usage` what this thread asks it from now on; NULL ends that. Gives the usage that
 * was watched before. */
Usage *usage_watch(Usage *usage);

/* The one that this thread notes in, or NULL. */
Usage *usage_watched(void);

/* ---- An answer that later work shares brings along what it was read from ---- */

/* Watches a new part of the usage that is watched, if one is. Gives that one, for usage_watch() to end the
 * part with. */
Usage *usage_watch_part(void);

/* An entry of a cache. Whoever reuses the answer adds the usage as a part of its own. */
typedef struct {
    void *answer;
    const Usage *used;
} Remembered;

/* For a cache by address. The first gives NULL for no answer. The second ends the part that made one. */
const void *usage_recall(const Map *cache, const void *key);
void usage_remember(Pool *pool, Map *cache, const void *key, const void *answer, Usage *whole);

/* ---- Noting ---- */

/* Each of these does nothing where `usage` is NULL. */
void usage_add(Usage *usage, const char *path);
void usage_add_heads(Usage *usage, const CsFile *file);
void usage_add_words(Usage *usage, const Project *project, const CsWords *words);
void usage_add_part(Usage *usage, const Usage *part);
void usage_add_heirs(Usage *usage, const char *base, const CsTypes *heirs);

/* Gives the type, which may be NULL. */
const CsType *usage_add_type(Usage *usage, const CsType *type);

/* Whether this is the first time that `usage`, which may be NULL, meets that answer of the program's. */
bool usage_is_new(Usage *usage, const void *answer);
