/* What a test does when a request that only arranges for it fails. */
#pragma once

#include "core/scaffold/actions.h"

/* Where one of these tests sends the very same request for its success, that test alone is to fail. Such a
 * step gets its `fallback`; any other fails its test, as nothing else would show the fault. */
void fallbacks_plan(Catalog *catalog, const TestCases *cases);
