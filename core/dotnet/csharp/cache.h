/* Outlines by path, stamp and symbols. Any thread may call these. */
#pragma once

#include "core/dotnet/csharp/outline.h"

/* Starts a scan, and forgets the files that the last few did not use. The scan ends with cs_cache_free(). */
void cache_begin_scan(CsCache *cache);

/* The outline, held for the caller, or NULL. `symbols` is a hash of the project's. */
CsOutline *cache_find(CsCache *cache, const SourceFile *file, uint64_t symbols);
void cache_keep(CsCache *cache, CsOutline *outline, uint64_t symbols);

Phrasebook *cache_phrasebook(const CsCache *cache);
