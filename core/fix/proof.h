/* Whether a plan does what it says: the lens judges the files as the plan would leave them. */
#pragma once

#include "core/fix/fix.h"

/* Sets `refuted[i]` for each of the fix's edits that the lens does not bear out, and says whether any was. */
bool proof_refutes(const Scan *scan, const Fix *fix, bool *refuted);
