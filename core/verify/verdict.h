/* From a finished measurement to a verdict. */
#pragma once

#include "core/verify/verify.h"

/* Sets the verdict and the summary of a report whose suites have all had their turn. */
void verdict_reach(VerifyReport *report, Pool *pool);

void verdict_set(VerifyReport *report, Pool *pool, VerifyVerdict verdict, const char *format, ...)
    PRINTF_LIKE(4);
