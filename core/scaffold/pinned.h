/* The pinned contract: the document that `openapi` prints, kept in the repository for the tests to hold the
 * service to. It stands in where a service has no contract, or only ones that its build writes anew. */
#pragma once

#include "core/engine.h"
#include "core/repo/plan.h"

/* The service's pinned contract, or NULL. */
const Contract *pinned_contract(const Service *service);

/* The first of its contracts that is neither pinned nor written by its build, or NULL. */
const Contract *handwritten_contract(const Scan *scan, const Service *service);

/* Whether the promise's contract, or else the one that is pinned from the source, declares that response. */
bool contract_declares(const Promise *promise);

/* The report to choose tests from: where the build writes every contract, one that goes by the source alone.
 */
const ServiceReport *pinned_report(Pool *pool, const Scan *scan, const ServiceReport *report);

/* The service's OpenAPI document as its source describes it now. */
const char *source_document(Pool *pool, const Service *service, bool json);

/* Plans that document as the pinned contract at `path`, in YAML or JSON as its name says. With `keep`, a file
 * that is there gains the operations and statuses that it lacks, and nothing else changes. `after` is NULL
 * where the file would stay as it is, or with `error` set. */
FileChange pinned_change(Pool *pool, const Scan *scan, const Service *service, const char *path, bool keep,
                         Error *error);
