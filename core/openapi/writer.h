/* A contract that was read from source, as an OpenAPI 3.1 document. What the source could not tell is marked
 * with `x-unknown`. The same contract always gives the same document. */
#pragma once

#include "core/openapi/contract.h"

/* `description` may be NULL. */
const Doc *contract_to_doc(Pool *pool, const Contract *contract, const char *description);

/* The document with the contract's operations and statuses that it lacks added, and all else as it was; NULL
 * if it lacks none. */
const Doc *contract_extend_doc(Pool *pool, const Contract *contract, const Doc *existing);
