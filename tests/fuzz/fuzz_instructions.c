/* Reads an instructions file; where the key can be saved into it, it must read back as saved. */
#include "core/optin/instructions.h"
#include "tests/fuzz/scratch.h"

#include <stdlib.h>
#include <string.h>

static OptinAnswer answer_of(Pool *pool, const char *text, size_t size)
{
    const Instructions instructions = instructions_read(pool, text, size);
    return instructions_level(pool, &instructions, "file").answer;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool *pool = pool_new();
    Error error = {0};
    const Text text = {pool_strndup(pool, (const char *)data, size), size, ENCODING_UTF8};
    answer_of(pool, text.data, text.size);
    const char *saved = instructions_set(pool, "file", &text, true, &error);
    if (saved && answer_of(pool, saved, strlen(saved)) != OPTIN_YES)
        abort();
    error_done(&error);
    pool_free(pool);
    return 0;
}
