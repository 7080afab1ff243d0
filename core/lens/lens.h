/* From facts to a report. Nothing here knows a programming language. */
#pragma once

#include "core/lens/report.h"
#include "core/repo/snapshot.h"

typedef struct {
    const Facts *facts;            /* with contracts assigned */
    VEC(const Service *) services; /* those to judge */
    const Snapshot *snapshot;      /* for excerpts and allow comments; without one there are none */
    Doubts unread;                 /* what could hide a service */
    bool microcks;
    const char *optin_source; /* the level that decided it */
    Location optin_at;        /* where a file decided it */
} LensInput;

Report *lens_judge(Pool *pool, const LensInput *input);

/* Works out every outcome and verdict from the findings that count. */
void report_settle(Report *report);

/* Whether the changed paths touch something that `report` watches; if so, says so in its `trigger`. */
bool report_is_touched(Report *report, Pool *pool, const Strings *changes);

/* Narrows `report` to a change: decides the trigger, and marks what `base` had too. `base` is the report from
 * before the change, or NULL if there was nothing to judge. Nothing of it is kept. */
void report_narrow(Report *report, Pool *pool, const Report *base, const Strings *changes);
