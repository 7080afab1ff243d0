#pragma once

#include "core/repo/plan.h"
#include "views/report/format.h"

/* The plan as a patch: for a terminal, coloured on request and with users' text made harmless; else byte for
 * byte, for `git apply`. */
void format_plan(Str *out, const Plan *plan, Style style, bool for_terminal);
