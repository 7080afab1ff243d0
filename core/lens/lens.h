/* From facts to a report. Nothing here knows a programming language. */
#pragma once

#include "core/lens/report.h"
#include "core/optin/optin.h"

typedef struct {
    const Facts *facts;            /* with contracts assigned */
    VEC(const Service *) services; /* those to judge */
    const Snapshot *snapshot;      /* for excerpts and allow comments; without one there are none */
    Doubts unread;                 /* what could hide a service */
    bool microcks;
    const char *optin_source; /* the level that decided it */
    Location optin_at;        /* where a file decided it */
    const Optin *optin;       /* where it is given, it says those three anew for each service */
} LensInput;

struct ApiDiff;

Report *lens_judge(Pool *pool, const LensInput *input);

/* Works out every outcome and verdict from the findings that count. */
void report_settle(Report *report);

/* Narrows `report` to a change: marks what `base` had too, judges what the change does to the API, and
 * decides the trigger. `base` is the report from before the change, or NULL where the change can alter
 * nothing. The report points into it from then on. */
void report_narrow(Report *report, Pool *pool, const Report *base, const struct ApiDiff *diff);
