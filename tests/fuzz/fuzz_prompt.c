#include "core/optin/prompt.h"
#include "tests/fuzz/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool *pool = pool_new();
    prompt_read(pool, pool_strndup(pool, (const char *)data, size));
    pool_free(pool);
    return 0;
}
