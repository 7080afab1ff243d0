/* Made-up dates. They are fixed, so that a test does not age, unless a service takes only the near future. */
#pragma once

#include "core/scaffold/request.h"

/* That date, or date and time, so many seconds later; NULL if it is neither. */
const Doc *date_after(Pool *pool, const Doc *date, double seconds);

/* Moves the request's made-up future dates together, so that the first comes that many days after the day on
 * which the test runs. */
void dates_bring_near(Request *request, Pool *pool, int days);
