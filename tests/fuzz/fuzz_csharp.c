/* Reads the input as a file of tests, and as the service's start-up. */
#include "tests/fuzz/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    scan_with_file("tests/Parcels.Tests/ParcelTests.cs", data, size);
    scan_with_file("src/Parcels.Api/Program.cs", data, size);
    return 0;
}
