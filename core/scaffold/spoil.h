/* Requests that a correct service must refuse. Each function gives what it did, such as "a body of the wrong
 * type", or NULL, with the request unchanged, where it can do nothing. */
#pragma once

#include "core/scaffold/request.h"

/* Breaks one rule that this checker applies. */
const char *spoil_rule(Request *request, Pool *pool, Checker checker);

/* Who applies a rule that can be broken here, and leaves the answer to the service's own code. */
Checker own_checker(const Request *request, Pool *pool);

/* Breaks one rule that a schema states, whoever applies it, else leaves out the required members. */
const char *spoil_schema(Request *request, Pool *pool);

/* Sends a body or a parameter of the wrong type. */
const char *spoil_binding(Request *request, Pool *pool);

/* For a JSON Patch: replaces a member with a value that breaks a rule, or one that there is not where such a
 * failure is `reported`. */
const char *spoil_patch(Request *request, Pool *pool, bool reported);
