/* The files as they would be once a plan is applied. */
#pragma once

#include "core/repo/plan.h"

/* It dies with `pool`, and borrows from both. */
const Snapshot *snapshot_after_plan(Pool *pool, const Snapshot *snapshot, const Plan *plan);
