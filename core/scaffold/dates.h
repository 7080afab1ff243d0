/* Dates as a request spells them. Made-up ones are fixed, so that a test does not age. */
#pragma once

#include "core/scaffold/behaviour.h"

/* Since 1970. False if the value, which may be NULL, is no date, nor a date and time. */
bool date_seconds(const Doc *date, double *seconds);
double day_seconds(const char *day);

/* NULL if it cannot be written. */
const Doc *date_at(Pool *pool, double seconds, bool timed);

/* That date, or date and time, so many seconds later; NULL if it is neither. */
const Doc *date_after(Pool *pool, const Doc *date, double seconds);

/* Whether the part of that moment which a TERM_CALENDAR is about has one of its values. */
bool date_is_among(double seconds, Term calendar);
