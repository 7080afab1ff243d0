/* One test case for each response of a service: how to provoke it, and what to assert of it. */
#pragma once

#include "core/scaffold/actions.h"

/* Responses that get no test. */
typedef struct {
    size_t vague;  /* they name no status: a range or `default` */
    size_t faults; /* a 500 that no request, state or downstream was seen to cause */
} Omissions;

/* In the order of the coverage, with the responses that the framework adds after their operation's own.
 * `whole` says that all are to be written, so that one may rely on another. */
TestCases cases_choose(Pool *pool, const ServiceReport *report, Traits *traits, bool whole,
                       Omissions *omissions);

/* What to assert of a response that the contract or the source promises. */
Expectation expectation_of(Pool *pool, const Promise *promise);

/* Where the contract's paths start in the service. */
const char *contract_base_path(Pool *pool, const Service *service, const Contract *contract);

/* Fills in the steps, the request, and `means` or `arrange`. Of the source's several ways to give the status,
 * the one that is provoked becomes the case's `promise.returned`. */
void case_provoke(TestCase *test, Catalog *catalog, const Action *action);

/* The status of an APIExamples exchange. */
const char *exchange_status(const ApiExample *exchange);
