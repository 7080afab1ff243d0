/* Why a scan can give no result. */
#pragma once

#include "core/engine.h"

/* The first of stack, services and opt-in that stands in the way, or NULL. `usual` is the adapter to name
 * where the stack has none. */
const Blocker *blocker_find(const Scan *scan, const Adapter *usual);

/* "Catalog.Api, Basket.Api"; by path where a name is not unique. */
const char *service_names(Pool *pool, const Scan *scan);
