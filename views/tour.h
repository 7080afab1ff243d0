/* The demo's guide: a word on each screen, and the keys that make and repair its mistakes. */
#pragma once

#include "views/view.h"

Tour *tour_new(void);

/* NULL is harmless. */
void tour_free(Tour *tour);

/* What the guide says now; NULL for nothing. */
const char *tour_advice(Pool *pool, Session *session);

extern const Offer tour_offers[];
