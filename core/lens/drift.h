/* Where the source no longer keeps the contract. */
#pragma once

#include "core/lens/report.h"

/* Why a test of that response, held to the contract, will fail; NULL if the source keeps it. The operation is
 * one of the service's contracts'. */
const Drift *drift_of_response(const ServiceReport *result, const Operation *operation, const char *status);

/* "GET /orders/{id}: response 200: member 'total' is in the contract, but not in the source". */
const char *drift_headline(Pool *pool, const Drift *drift);
