/* The test that would cover a response, were it not skipped. */
#pragma once

#include "core/lens/report.h"

/* NULL where there is none. */
const TestRun *skipped_test_of(Pool *pool, const Facts *facts, const Service *service, const CoverageRow *row);
