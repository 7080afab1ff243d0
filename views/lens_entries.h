/* All that could stand under a gate of the live panel, before the room is shared out. */
#pragma once

#include "views/lens.h"
#include "views/marks.h"

typedef struct {
    LensRow kind;
    const void *item;
    const char *key;
    Location at;
    Mark mark;
    const Service *service; /* may be NULL */
    const char *subject;
    Span remark;
    bool to_mend, fresh;
    const char *group; /* the key of the group that it stands in, or NULL */
    int rank;          /* where room is short, the lowest are shown */
} Entry;
typedef VEC(Entry) Entries;

/* In the order of the screen. The evidence for a pass comes only with `all`. */
Entries lens_entries(Pool *pool, const Session *session, Gate gate, bool all);
