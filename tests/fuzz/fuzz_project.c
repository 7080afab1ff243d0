/* Reads the input as both kinds of solution, and as a test project. */
#include "core/dotnet/projects/project.h"
#include "tests/fuzz/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool *pool = pool_new();
    Error error = {0};
    Strings paths;
    const Text text = {pool_strndup(pool, (const char *)data, size), size, ENCODING_UTF8};
    solution_projects(&paths, pool, &text, "All.sln", &error);
    solution_projects(&paths, pool, &text, "All.slnx", &error);
    scan_with_file("tests/Parcels.Tests/Parcels.Tests.csproj", data, size);
    error_done(&error);
    pool_free(pool);
    return 0;
}
