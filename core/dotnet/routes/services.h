/* Which projects are services, and what each one serves. */
#pragma once

#include "core/dotnet/workspace.h"

/* Fills `facts->services`. What could hide a service goes to `unread`. */
void services_find(Facts *facts, Doubts *unread, Pool *pool, const Workspace *workspace);
