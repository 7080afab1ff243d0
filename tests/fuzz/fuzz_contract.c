/* Reads the input as JSON, and as the service's contract. */
#include "core/openapi/document.h"
#include "tests/fuzz/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool *pool = pool_new();
    Error error = {0};
    const Doc *doc = doc_parse_json(pool, "file", pool_strndup(pool, (const char *)data, size), size, &error);
    if (doc)
        doc_to_json(pool, doc, 2);
    scan_with_file("contracts/parcels.yaml", data, size);
    error_done(&error);
    pool_free(pool);
    return 0;
}
