/* A response's member that is declared as `object`, which has the shape of what the handler puts there. */
#pragma once

#include "core/lens/facts.h"

/* The route must own its responses. */
void envelopes_open(Pool *pool, Route *route);
