#pragma once

#include "core/lens/diff.h"
#include "views/report/page.h"

/* Adds an entry for each cause, but for those that `review`, which may be NULL, lists as its defects. */
void page_put_changes(const Page *page, const ApiDiff *diff, const Report *review);
