/* The headers that a handler sets on its response. */
#pragma once

#include "core/lens/facts.h"

void headers_add(Pool *pool, Route *route);
