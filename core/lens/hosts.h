/* Whether an address stays on the machine. */
#pragma once

#include "core/base/pool.h"

typedef enum {
    REACH_NONE, /* not an http or https address */
    REACH_LOCAL,
    REACH_SUPPLIED, /* its host is supplied at run time, which counts as local */
    REACH_UNCLEAR,  /* the end of its host is not known */
    REACH_LIVE,
} Reach;

/* `address` may have HOLEs. `*host` gets the host alone, in small letters, with "*" for a HOLE. */
Reach address_reach(Pool *pool, const char *address, const char **host);
