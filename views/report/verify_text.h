#pragma once

#include "core/verify/verify.h"
#include "views/report/format.h"

/* A report that has its verdict. */
void format_verify(Str *out, const VerifyReport *report, Style style);
