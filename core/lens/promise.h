/* What a response must have asserted, from its contract, else from the source. */
#pragma once

#include "core/lens/report.h"
#include "core/lens/surface.h"

/* The endpoint's lowest declared 2xx code, or 200. */
int promise_usual_status(const Endpoint *endpoint);

/* `status` is 0 where the code is not known. */
Promise promise_of(Pool *pool, const Service *service, const Endpoint *endpoint, int status);

/* For a response that a contract declares, a range or `default` too. */
Promise promise_declared(Pool *pool, const Service *service, const Endpoint *endpoint,
                         Declaration declaration, const Response *response);

/* What is left to assert: "status", "content-type", "body", "header:NAME". */
Strings promise_missing(Pool *pool, const Promise *promise, const Asserted *asserted);

/* "GET /orders/{id} 404". */
const char *promise_name(Pool *pool, const Promise *promise);

/* "content type, body, header Location", from what promise_missing() gives. */
const char *missing_words(Pool *pool, const Strings *missing);
