/* Finds the contracts of a snapshot by their content, and joins Microcks' secondary files to them. */
#pragma once

#include "core/openapi/contract.h"
#include "core/repo/snapshot.h"

/* Keeps what was learnt of each file between scans. One scan at a time may use it. */
typedef struct ContractCache ContractCache;
ContractCache *contract_cache_new(void);
void contract_cache_free(ContractCache *cache);

/* Every OpenAPI document, by path, the broken ones too. They die with `pool`, and may outlive later scans and
 * the cache. `cache` may be NULL. */
Contracts contracts_load(Pool *pool, ContractCache *cache, const Snapshot *snapshot);

/* The contract at that path, whatever its name, with its secondary files. Never NULL: a file that is missing
 * or is no OpenAPI document gives a broken contract. */
const Contract *contract_load(Pool *pool, const Snapshot *snapshot, const char *path);

/* Whether that path is the contract itself, a file that it refers to, or one of its secondary files. */
bool contract_has_file(const Contract *contract, const char *path);
