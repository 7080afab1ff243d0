/* What the writers of several formats say alike. */
#pragma once

#include "core/engine.h"

/* What a heading says: "GET /orders 200 lacks body". */
const char *defect_headline(Pool *pool, const Defect *defect);
const char *unknown_headline(Pool *pool, const Unknown *unknown);

/* "2 defects, 1 inconclusive, 3 allowed"; "" if there is nothing to count. */
const char *findings_count(Pool *pool, const Report *report);

/* What could not be read of the selected services' contracts and tests, or could hide a service. */
Doubts scan_problems(Pool *pool, const Scan *scan);
size_t api_route_count(const Service *service);

/* Past the last section to show of a service: `api` has something to say only of a change, or of drift. */
Gate section_end(const Report *report, const ServiceReport *result);
