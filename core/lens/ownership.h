/* Which contract is whose. */
#pragma once

#include "core/lens/facts.h"

/* Fills each service's `contracts` with those whose operations match its routes. A downstream's document is
 * nobody's. A broken one has no operations to go by, so it goes to the services that it could belong to. */
void contracts_assign(Facts *facts, Pool *pool, const Contracts *contracts);
