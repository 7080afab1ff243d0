#pragma once

#include "core/scaffold/scaffold.h"
#include "views/report/format.h"

/* The structured result; as text, what the plan holds and what to do next. `scaffold` is not blocked. */
void format_scaffold(Str *out, const Scan *scan, const Scaffold *scaffold, bool written, Style style);
