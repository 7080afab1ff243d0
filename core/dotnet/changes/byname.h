/* What a handler reads from its request, or sets on its response, by name and not through its signature. */
#pragma once

#include "core/lens/facts.h"

/* Adds those headers and query parameters to both states of a route, whose parameters it must own. */
void byname_add(Pool *pool, Route *old, Route *new);
