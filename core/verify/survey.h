/* From a suite's first pass to the responses that there are, and the trials that will measure them. */
#pragma once

#include "core/verify/measurement.h"
#include "core/verify/opinion.h"

/* One service's, over all of its suites. */
typedef struct {
    Pool *pool;
    const Scan *scan;
    Surface *surface;
    Map opinions;
    Map responses; /* by name */
    Measurement *measurement;
} Survey;

Survey survey_new(Pool *pool, const Scan *scan, const Service *service, Measurement *measurement);

/* Adds the pass's tests, responses and calls to the measurement, and gives the trials to run. */
Schedule survey_add(Survey *survey, const PassLog *pass);
