/* What a run of the tests adds to the lens's report. */
#pragma once

#include "core/verify/verify.h"

/* A copy of `read` in which the run's results replace what was inconclusive, what failed is a defect, and
 * defects that the run disputes say so. It lives in `pool`, and borrows from `read` alone. */
const Report *report_settled(Pool *pool, const Report *read, const VerifyReport *run);
