/* Which checked-in documents a build writes anew. */
#pragma once

#include "core/lens/facts.h"
#include "core/repo/snapshot.h"

/* By Microsoft.Extensions.ApiDescription.Server, NSwag or Swashbuckle's command line. */
bool build_regenerates(const Snapshot *snapshot, const Service *service, const Contract *contract);
