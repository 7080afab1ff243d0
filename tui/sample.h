/* A throwaway copy of the sample service, for the demo. */
#pragma once

#include "core/base/error.h"
#include "core/base/pool.h"

/* The copy's folder, which is removed with the pool; NULL on an error. */
const char *sample_copy(Pool *pool, Error *error);
