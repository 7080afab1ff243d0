/* What a response must have asserted, from its contract, else from the source. */
#pragma once

#include "core/lens/report.h"
#include "core/lens/surface.h"

/* The code that a request stands for: the one that it pins, else the error that it names, else the endpoint's
 * lowest 2xx. 0 if it cannot be told. */
int promise_status(const Endpoint *endpoint, const Exchange *exchange);

/* `surface` is that of the exchange's service; the promise lives in its pool. */
Promise promise_of_exchange(Surface *surface, const Exchange *exchange);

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
