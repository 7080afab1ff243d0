/* What the fuzz targets share. */
#pragma once

#include "core/engine.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Makes the input the content of `path` in a copy of tests/support/sample, scans that from nothing, renders
 * the result in every format, and puts the file back. */
void scan_with_file(const char *path, const uint8_t *data, size_t size);
