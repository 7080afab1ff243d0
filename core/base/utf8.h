/* Text for libraries and formats that take only valid UTF-8. */
#pragma once

#include "core/base/pool.h"

/* A copy, closed by a NUL, in which U+FFFD stands for each NUL and each byte that is not valid UTF-8. */
char *utf8_repair(Pool *pool, const char *text, size_t size);
