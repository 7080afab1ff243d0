/* From differences to the lines that cause them. Private to the lens. */
#pragma once

#include "core/lens/diff.h"
#include "core/lens/report.h"

/* Sets each change's `at`, and accepts those that would fail a review and have a new allow comment. */
void changes_trace(const ApiDiff *diff, const ApiChanges *changes);

Causes causes_of(Pool *pool, const ApiChanges *changes);

/* Where an allow comment for the change belongs: its line, or the project file if that can hold none. */
Location change_comment_place(const ApiDiff *diff, const ApiChange *change);

/* blame.c. `found` remembers searches from one call to the next. */
Location change_blame(const ApiDiff *diff, const ApiChange *change, Map *found);

/* Equal for one difference, whether the source shows it, a contract, or the drift between them. */
const char *change_spot(Pool *pool, const ApiChange *change);

/* Whether the change itself gives that reason of an allow comment in the file. */
bool reason_is_new(const Edits *edits, const char *path, const char *reason);
