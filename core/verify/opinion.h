/* What the lens makes of each test, to set beside what the test really does. */
#pragma once

#include "core/engine.h"
#include "core/lens/surface.h"
#include "core/verify/pass.h"

/* A request that the lens sees a test make. */
typedef struct {
    const Exchange *exchange;
    const Endpoint *endpoint;
    bool subject;
    bool doubted; /* the lens cannot tell what is asserted of it */
} Foreseen;

/* Of all the tests of one name. */
typedef struct {
    Location at;
    VEC(Foreseen) requests;
    bool doubted; /* it may do more than the lens can see */
    bool layer_2;
} Opinion;

Map opinions_of(Pool *pool, const Scan *scan, Surface *surface);

/* NULL where the lens knows nothing of the test. */
const Opinion *opinion_on(Pool *pool, const Map *opinions, const CaseLog *test);

/* Whether that request could be the one that got this response, which `endpoint` sent. */
bool foreseen_matches(const Foreseen *request, const Endpoint *endpoint, const Sent *sent);

/* Whether, by K4's rules, it asserts that part of such a response. */
bool foreseen_asserts(Pool *pool, const Foreseen *request, const Promise *promise, const char *part);
