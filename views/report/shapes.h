/* What a difference concerns, before and after, line against line. */
#pragma once

#include "core/compare/compare.h"

typedef struct {
    const char *old, *new; /* NULL on the side that lacks the line */
    bool differs;
} ShapeRow;
typedef VEC(ShapeRow) ShapeRows;

/* The members of the object that differs, or else an outline of the operation. */
ShapeRows shape_rows(Pool *pool, const Difference *difference);
