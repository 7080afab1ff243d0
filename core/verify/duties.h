/* Which corruptions each test must notice. */
#pragma once

#include "core/verify/verify.h"

typedef struct {
    Location at;
    bool must_fail[VERIFY_STAGE_COUNT];
} Duty;

/* Duties by "Class.Method", for the tests that the scan could follow. Only those that run the code of
 * `switch_file`, which may be NULL, must fail. It is all copied into `pool`. */
Map duties_of(Pool *pool, const Scan *scan, const Service *service, const char *switch_file);
