/* From defects on any screen to the preview of one write that mends them. */
#pragma once

#include "views/session.h"

typedef struct {
    VEC(const Defect *) defects;
} DefectGroup;

/* Whether it is neither allowed nor preexisting. */
bool defect_counts(const Defect *defect);

/* Opens the preview, or the scaffold where that is the remedy, or says why there is neither. */
void mend_propose(Session *session, const DefectGroup *group);
