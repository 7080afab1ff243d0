#pragma once

#include "core/fix/fix.h"
#include "views/report/format.h"

/* What became of each defect. As text it can follow the patch, since `git apply` passes over it. */
void format_fix(Str *out, const Fix *fix, bool written, Style style);
