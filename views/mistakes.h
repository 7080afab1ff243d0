/* The mistakes that the tour makes in the sample's real files. */
#pragma once

#include "core/lens/report.h"

typedef struct {
    Gate gate; /* that catches it */
    const char *name, *lesson;
    const char *path;                                   /* NULL for the file of the Layer 1 tests */
    const char *(*spoil)(Pool *pool, const char *text); /* NULL removes the file */
} Mistake;

enum { CLASSIC_MISTAKES = 3 };

/* The one in the service, then the classic ones in its tests. */
extern const Mistake mistakes[1 + CLASSIC_MISTAKES];
