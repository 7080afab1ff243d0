/* From a row of the coverage to what is, or would be, its test. */
#pragma once

#include "core/lens/report.h"

/* Whether that row stands for the response. */
bool promise_is_row(const Promise *promise, const CoverageRow *row);

/* The test that would cover the row were it not skipped, or NULL. */
const TestRun *skipped_test_of(const Facts *facts, const Service *service, const CoverageRow *row);
