#pragma once

#include "core/lens/diff.h"
#include "views/report/page.h"

/* Adds an entry for each cause, from those of that standing on. */
void page_put_changes(const Page *page, const ApiDiff *diff, Standing first);
