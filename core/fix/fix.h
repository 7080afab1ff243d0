/* From defects to edits. Nothing is written here: the caller previews the plan and applies it. */
#pragma once

#include "core/engine.h"
#include "core/repo/plan.h"

typedef enum {
    MEND_NONE,     /* no edit is offered */
    MEND_PARTLY,   /* the plan adds what is known, and the defect stays */
    MEND_WHOLE,    /* the plan mends it */
    MEND_SCAFFOLD, /* the scaffold writes what is missing */
} MendKind;

typedef struct {
    const Defect *defect;
    MendKind kind;
    const char *edit;   /* what the plan does: "asserts content type, body"; NULL if nothing */
    const char *reason; /* why it does not do more; NULL for MEND_WHOLE */
    size_t parts;       /* of a weak response, how many it asserts */
    bool observed;      /* it asserts something that only a run of the tests showed */
} Mend;

typedef struct {
    Plan plan;       /* empty where no edit is offered; plan_reverse() undoes it */
    VEC(Mend) mends; /* one for each defect, in their order */
} Fix;

/* Plans the edits for `count` defects of the scan's report: one, or an array such as `report->defects.items`.
 * An edit is offered only if the lens, judging the edited text, finds that it does what it says.
 * The plan lives in `pool` alone and may outlive the scan. Any one thread may call it while the engine scans.
 */
Fix fix_plan(Pool *pool, const Scan *scan, const Defect *defects, size_t count);

/* Plans the `// contract-lens: allow` comment above the defect's line. Fails on an empty reason, and where
 * the file takes no such comment there. */
bool fix_plan_allow(Plan *plan, Pool *pool, const Scan *scan, const Defect *defect, const char *reason,
                    Error *error);
