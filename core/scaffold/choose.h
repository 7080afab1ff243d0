/* One test case for each response of a service: how to provoke it, and what to assert of it. */
#pragma once

#include "core/scaffold/blueprint.h"

/* In the order of the coverage, with the responses that the framework adds after their operation's own.
 * `vague` counts those left out, as they name no status: a range or `default`. */
TestCases cases_choose(Pool *pool, const ServiceReport *report, Traits *traits, size_t *vague);

/* What to assert of a response that the contract or the source promises. */
Expectation expectation_of(Pool *pool, const Promise *promise);

/* Where the contract's paths start in the service. */
const char *contract_base_path(Pool *pool, const Service *service, const Contract *contract);

/* Fills in the request, and `means` or `arrange`. `creator` is the POST that makes the resource which the
 * path names, or NULL. `usual` says that this is the operation's lowest success. */
void case_provoke(TestCase *test, Pool *pool, Traits *traits, TestCase *creator, bool usual);

/* The status of an APIExamples exchange. */
const char *exchange_status(const ApiExample *exchange);
